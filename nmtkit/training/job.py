"""What a training run is asked to do."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import claim
from nmtkit.models.settings import Preset
from nmtkit.text.conventions import Conventions


@dataclass(frozen=True)
class Job:
    data: str | None
    output: Path
    preset: Preset
    valid: str | None = None
    codes: str | None = None  # the text, not the path
    languages: tuple[str, ...] | None = None
    init_from: str | None = None
    log: Path | None = None
    checkpoint_seconds: float = 60
    automatic: frozenset[str] = frozenset()  # those that are left to follow the data
    conventions: Conventions = field(default_factory=Conventions)  # from `mask`


@contextmanager
def exclusive(output: Path) -> Iterator[None]:
    """Refuse a second run on this output, and an output that could not be written in the end."""
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        raise NmtkitError(f"cannot write {output}; -o needs a file in a writable folder")
    leads = os.environ.get("RANK", "0") == "0"
    with claim(Path(f"{output}.lock"), output) if leads else nullcontext():
        yield
