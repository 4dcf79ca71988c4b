"""The validation and test sets that make draws from the corpus when the user names none."""

import os
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.project.settings import Settings


def size(settings: Settings, pairs: Path) -> str:
    """HELD_OUT, or else a twentieth of the pairs, up to 1,000."""
    with pairs.open("rb") as file:
        count = sum(1 for _ in file)
    if not count:
        raise NmtkitError(f"TRAIN holds no pairs; it is {settings.train}")
    return settings.held_out or str(min(max(count // 20, 1), 1000))


def content(settings: Settings, path: Path) -> bytes:
    """A set that was drawn earlier, if the corpus is still read in the same way."""
    flags = Path(f"{path}.flags")
    if flags.exists() and os.fsdecode(flags.read_bytes()).strip() != settings.reading:
        raise NmtkitError(
            f"{path} was drawn with other options for pair; "
            f"remove {path.parent} to draw it again, or {flags} to keep it"
        )
    return path.read_bytes()
