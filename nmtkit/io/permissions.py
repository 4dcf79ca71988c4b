"""Keeps a copy from being more open than its source."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def closed_by(sources: Iterable[str | Path | int]) -> int:
    """The mode bits of the group, and of others, if they cannot read one of these files."""
    mask = 0
    for source in sources:
        with suppress(OSError):  # its reader will say why
            mode = os.stat(source).st_mode  # noqa: PTH116
            if stat.S_ISREG(mode) or stat.S_ISDIR(mode):
                mask |= 0 if mode & stat.S_IRGRP else stat.S_IRWXG
                mask |= 0 if mode & stat.S_IROTH else stat.S_IRWXO
    return mask


def restrict(mask: int) -> int:
    """Withhold these bits too from this process's new files. Gives the whole umask."""
    mask |= os.umask(0o077)
    os.umask(mask)
    return mask


@contextmanager
def restricted(sources: Iterable[str | Path]) -> Iterator[None]:
    """The files that the block makes are no more open than these."""
    before = restrict(0)
    restrict(closed_by(sources))
    try:
        yield
    finally:
        os.umask(before)


def inherit(descriptor: int, old: os.stat_result) -> None:
    """Give a new file the owner, the group and the mode of the one that it replaces."""
    for owner, group in (-1, old.st_gid), (old.st_uid, -1):
        with suppress(OSError):  # only root may give a file away
            os.fchown(descriptor, owner, group)
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
