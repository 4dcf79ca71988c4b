"""Opens model files and outside engines with the backend that runs them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nmtkit.backends.base import Backend
from nmtkit.backends.engines.settings import EngineSettings
from nmtkit.errors import NmtkitError
from nmtkit.memory.loader import MODEL_FILE
from nmtkit.models.pretrained.file import is_pretrained, load_pretrained

ModelPaths = str | Path | Sequence[str | Path]


def load_backend(models: ModelPaths, device: str | None = None, **settings: Any) -> Backend:
    """Load a model file, an ensemble or a folder from `init`. `settings` are those of `Decoder`."""
    paths = _list_paths(models)
    files = list(map(locate_model_file, paths))
    if len(files) == 1 and is_pretrained(files[0]):
        backend = _load_pretrained(files[0], device, **settings)
    else:
        backend = _load_native(files, device, **settings)
    backend.folder = next(filter(Path.is_dir, paths), None)
    return backend


def open_engine(settings: EngineSettings, locales: tuple[str, str]) -> Backend:
    """Open an engine for two locales. It is neither run nor asked until there is a sentence."""
    if settings.is_server:
        from nmtkit.backends.engines.chat import ChatBackend

        return ChatBackend(settings, locales)
    from nmtkit.backends.engines.command import CommandBackend

    return CommandBackend(settings, locales)


def locate_model_file(path: Path) -> Path:
    """Return a model file itself, or the one that a folder from `init` has published."""
    if path.is_dir() and not (path / MODEL_FILE).exists():
        raise NmtkitError(
            f"{path} has no {MODEL_FILE}; name a model file, or first run `make publish`"
        )
    return path / MODEL_FILE if path.is_dir() else path


def _list_paths(models: ModelPaths) -> list[Path]:
    """Make a list of the `model` argument, and refuse anything that is not paths."""
    several = isinstance(models, Iterable) and not isinstance(models, str)
    paths: list[Any] = [*models] if several else [models]  # type: ignore[misc]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise NmtkitError(f"`model` is a model file or a list of them, not {models!r}")
    return list(map(Path, paths))


def _load_native(paths: list[Path], device: str | None, **settings: Any) -> Backend:
    # Each kind of model imports only its own backend, since starting must be quick.
    from nmtkit.backends.native.backend import NativeBackend
    from nmtkit.search.decoder import Decoder

    return NativeBackend(Decoder.load(paths, device, **settings))


def _load_pretrained(
    path: str | Path,
    device: str | None,
    beam: int | None = None,
    precision: str | None = None,
    exact: bool = False,
    batch_size: int | None = None,
    **others: Any,
) -> Backend:
    """Load a pretrained model, and refuse the settings that only nmtkit's own search has."""
    for name, value in others.items():
        if value is not None:
            option = f"--{name.replace('_', '-')}"
            raise NmtkitError(f"{path} is a pretrained model, so leave out {option}")
    model = load_pretrained(path)
    from nmtkit.backends.ct2.backend import CTranslate2Backend

    model = replace(model, config=replace(model.config, beam=beam or model.config.beam))
    return CTranslate2Backend(model, device, "float32" if exact else precision, batch_size)
