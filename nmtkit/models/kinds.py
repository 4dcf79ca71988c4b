"""For the commands that take a model file of either kind: nmtkit's own, or a pretrained one."""

from pathlib import Path

from nmtkit.models.config import ModelConfig
from nmtkit.models.file import Model, load_model, read_config
from nmtkit.models.pretrained.file import (
    PretrainedConfig,
    PretrainedModel,
    is_pretrained,
    load_pretrained,
    read_pretrained_config,
)


def read_any_config(path: str | Path) -> ModelConfig | PretrainedConfig:
    return read_pretrained_config(path)[0] if is_pretrained(path) else read_config(path)[0]


def load_any_model(path: str | Path) -> Model | PretrainedModel:
    return load_pretrained(path) if is_pretrained(path) else load_model(path)
