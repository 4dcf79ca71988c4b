"""Opens model files as the backend that runs them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nmtkit.backends.base import Backend
from nmtkit.backends.native.backend import NativeBackend
from nmtkit.errors import NmtkitError
from nmtkit.memory.loader import MODEL_FILE
from nmtkit.models.pretrained.file import is_pretrained, load_pretrained
from nmtkit.search.decoder import Decoder

Models = str | Path | Sequence[str | Path]


def load_backend(models: Models, device: str | None = None, **settings: Any) -> Backend:
    """A model may be a folder from `init`. `settings` are those of `Decoder`."""
    paths = _paths(models)
    files = list(map(_model_file, paths))
    if len(files) == 1 and is_pretrained(files[0]):
        backend = _load_pretrained(files[0], device, **settings)
    else:
        backend = NativeBackend(Decoder.load(files, device, **settings))
    backend.folder = next(filter(Path.is_dir, paths), None)
    return backend


def _model_file(path: Path) -> Path:
    if path.is_dir() and not (path / MODEL_FILE).exists():
        raise NmtkitError(
            f"{path} has no {MODEL_FILE}; name a model file, or first run `make publish`"
        )
    return path / MODEL_FILE if path.is_dir() else path


def _paths(models: Models) -> list[Path]:
    several = isinstance(models, Iterable) and not isinstance(models, str)
    paths: list[Any] = [*models] if several else [models]  # type: ignore[misc]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise NmtkitError(f"`model` is a model file or a list of them, not {models!r}")
    return list(map(Path, paths))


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
    from nmtkit.backends.ct2.backend import CTranslate2Backend

    model = replace(model, config=replace(model.config, beam=beam or model.config.beam))
    return CTranslate2Backend(model, device, "float32" if exact else precision, batch_size)
