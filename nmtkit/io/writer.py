"""Keeps a copy from being more open than its source.

The one writer: standard output, or a file that appears whole or not at all.
"""

import fcntl
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import COMPRESSIONS


def compute_umask(sources: Iterable[str | Path | int]) -> int:
    """The mode bits of the group, and of others, if they cannot read one of these files."""
    mask = 0
    for source in sources:
        with suppress(OSError):  # its reader will say why
            mode = os.stat(source).st_mode  # noqa: PTH116
            if stat.S_ISREG(mode) or stat.S_ISDIR(mode):
                mask |= 0 if mode & stat.S_IRGRP else stat.S_IRWXG
                mask |= 0 if mode & stat.S_IROTH else stat.S_IRWXO
    return mask


def tighten_umask(mask: int) -> int:
    """Withhold these bits too from this process's new files. Gives the whole umask."""
    mask |= os.umask(0o077)
    os.umask(mask)
    return mask


@contextmanager
def restrict_new_files(sources: Iterable[str | Path]) -> Iterator[None]:
    """The files that the block makes are no more open than these."""
    before = tighten_umask(0)
    tighten_umask(compute_umask(sources))
    try:
        yield
    finally:
        os.umask(before)


def _copy_permissions(descriptor: int, old: os.stat_result) -> None:
    """Give a new file the owner, the group and the mode of the one that it replaces."""
    for owner, group in (-1, old.st_gid), (old.st_uid, -1):
        with suppress(OSError):  # only root may give a file away
            os.fchown(descriptor, owner, group)
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))


_MOST_LINKS = 40


@contextmanager
def lock_scratch_file(path: Path, owner: str | Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Hold the scratch file `path` against other processes, and remove it afterwards.

    The lock dies with its process, so a file left by a killed run is simply taken over.
    """
    while True:
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, mode), "wb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise NmtkitError(
                    f"another run is writing {owner}; wait for it, or choose another output"
                ) from None
            if not _is_at(file, path):
                continue  # its last holder removed it between our open and our lock
            try:
                file.truncate()
                yield file
            finally:
                if _is_at(file, path):
                    path.unlink()
            return


def _is_at(file: BinaryIO, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def find_descriptor(path: str | Path) -> int | None:
    """The open file that a name such as /dev/stderr or /dev/fd/3, or a link to one, stands for."""
    path = Path(path)
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not os.path.islink(path):  # noqa: PTH114
            break
        path = path.parent / path.readlink()
    return None


@contextmanager
def _replacing(target: Path, name: str | Path) -> Iterator[BinaryIO]:
    old = target.stat() if target.exists() else None
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise NmtkitError(f"{name} is read-only; allow writing with chmod, or name another output")
    scratch = target.with_name(f".{target.name}.part")
    with lock_scratch_file(scratch, name, 0o600 if old else 0o666) as file:
        if old:
            _copy_permissions(file.fileno(), old)
        yield file
        file.flush()
        os.fsync(file.fileno())
        scratch.replace(target)


@contextmanager
def open_atomic(path: str | Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` once the block has succeeded. A stream is just written to."""
    opened: AbstractContextManager[BinaryIO]
    try:
        if (descriptor := find_descriptor(path)) is not None:  # the shell may be appending to it
            opened = os.fdopen(os.dup(descriptor), "wb")
        elif Path(path).exists() and not Path(path).is_file():  # /dev/null, a FIFO
            opened = Path(path).open("wb")  # noqa: SIM115
        else:
            opened = _replacing(Path(path).resolve(), path)
        with opened as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NmtkitError(f"cannot write {path}: {error.strerror}") from None


class Writer:
    """UTF-8 with `\\n` line ends, whatever the locale."""

    def __init__(self, file: BinaryIO, flush: bool) -> None:
        self._file = file
        self._flush = flush
        self._held: list[str] = []

    @property
    def shown(self) -> bool:
        """Whether the output is a terminal."""
        return self._file.isatty()

    def text(self, text: str) -> None:
        self.data(text.encode())

    def data(self, data: bytes) -> None:
        self._file.write(data)
        if self._flush:
            self._file.flush()

    def lines(self, lines: Iterable[str]) -> None:
        """Write lines, gathered into bounded pieces."""
        for line in lines:
            self._held.append(line)
            if len(self._held) == 4096:
                self.flush()
        self.flush()

    def flush(self) -> None:
        """Write what `lines` has gathered so far. Give this to a reader as its `drained`."""
        held, self._held = self._held, []
        if held:
            self.text("\n".join(held) + "\n")


@contextmanager
def open_writer(path: str | Path | None) -> Iterator[Writer]:
    """No path, or `-`, is standard output. `.gz`, `.bz2`, `.xz` and `.zst` are compressed."""
    if path is None or str(path) == "-" or find_descriptor(path) == 1:
        yield Writer(sys.stdout.buffer, flush=True)
        return
    with ExitStack() as stack:
        file = stack.enter_context(open_atomic(path))
        ending = Path(path).suffix[1:]
        if ending in COMPRESSIONS:
            from xopen import xopen

            # No threads means no outside program, so the same text gives the same bytes.
            level = 6 if ending == "gz" else None
            file = stack.enter_context(xopen(file, "wb", level, threads=0, format=ending))
        yield Writer(file, flush=ending not in COMPRESSIONS)


def write_lines(path: str | Path | None, lines: Iterable[str]) -> None:
    with open_writer(path) as writer:
        writer.lines(lines)
