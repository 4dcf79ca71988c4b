"""Reading a model file of either kind: one that nmtkit has trained, or a pretrained one."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from nmtkit.models.config import ModelConfig
from nmtkit.models.file import load_model, read_config
from nmtkit.models.pretrained.file import (
    PretrainedConfig,
    is_pretrained,
    load_pretrained,
    read_pretrained_config,
)


def read_any_config(path: str | Path) -> ModelConfig | PretrainedConfig:
    """Return the config of a model file of either kind, without reading its weights."""
    return read_pretrained_config(path)[0] if is_pretrained(path) else read_config(path)[0]


def export_model(path: Path, notes: Mapping[str, object]) -> bytes:
    """Return the content of a standalone copy of a model, with `notes` in its training record."""
    if is_pretrained(path):
        pretrained = load_pretrained(path)
        config = replace(pretrained.config, training={**pretrained.config.training, **notes})
        return replace(pretrained, config=config).to_bytes()
    if not notes:
        return path.read_bytes()
    model = load_model(path)
    training = {**model.config.training, **notes}
    return replace(model, config=replace(model.config, training=training)).encoded()
