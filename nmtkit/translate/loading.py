"""Opens model files as the backend that runs them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from nmtkit.errors import NmtkitError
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
    return NetworkBackend(Decoder.load(paths, device, **settings))
