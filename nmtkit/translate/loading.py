"""Opens model files as the backend that runs them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.models.pretrained.file import is_pretrained, load_pretrained
from nmtkit.search.decoder import Decoder
from nmtkit.translate.backend import Backend
from nmtkit.translate.network.backend import NetworkBackend

Models = str | Path | Sequence[str | Path]


def load_backend(models: Models, device: str | None = None, **settings: Any) -> Backend:
    """`settings` are those of `Decoder`."""
    several = isinstance(models, Iterable) and not isinstance(models, str)
    paths: list[Any] = [*models] if several else [models]  # type: ignore[misc]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise NmtkitError(f"`model` is a model file or a list of them, not {models!r}")
    if len(paths) == 1 and is_pretrained(paths[0]):
        return _load_pretrained(paths[0], device, **settings)
    return NetworkBackend(Decoder.load(paths, device, **settings))


def _load_pretrained(
    path: str | Path,
    device: str | None,
    beam: int | None = None,
    precision: str | None = None,
    exact: bool = False,
    batch_size: int | None = None,
    **others: Any,
) -> Backend:
    for name, value in others.items():
        if value is not None:
            option = f"--{name.replace('_', '-')}"
            raise NmtkitError(f"{path} is a pretrained model, so leave out {option}")
    model = load_pretrained(path)
    from nmtkit.translate.pretrained.backend import PretrainedBackend

    model = replace(model, config=replace(model.config, beam=beam or model.config.beam))
    return PretrainedBackend(model, device, "float32" if exact else precision, batch_size)
