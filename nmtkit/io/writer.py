"""Writing output: to standard output, or to a file that appears whole or not at all.

The permission helpers keep a derived file from being more readable than its sources.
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

_MOST_LINKS = 40


def compute_umask(sources: Iterable[str | Path | int]) -> int:
    """Return a umask that shuts out the group, or others, if they cannot read every source file."""
    mask = 0
    for source in sources:
        with suppress(OSError):  # the code that reads the file reports the error
            mode = os.stat(source).st_mode  # noqa: PTH116
            if stat.S_ISREG(mode) or stat.S_ISDIR(mode):
                mask |= 0 if mode & stat.S_IRGRP else stat.S_IRWXG
                mask |= 0 if mode & stat.S_IROTH else stat.S_IRWXO
    return mask


def compute_derived_umask(sources: Iterable[str | Path], destination: str | Path) -> int:
    """Return the umask for a file that is made from these sources.

    A closed folder around a source counts too, unless the destination lies in it as well.
    """
    files = {Path(os.path.realpath(source)) for source in sources if os.path.isfile(source)}  # noqa: PTH113
    around = {folder for file in files for folder in file.parents}
    mask = compute_umask(files)
    for folder in around - set(Path(os.path.realpath(destination)).parents):
        mode = folder.stat().st_mode
        mask |= 0 if mode & stat.S_IXGRP else stat.S_IRWXG
        mask |= 0 if mode & stat.S_IXOTH else stat.S_IRWXO
    return mask


def apply_umask(file: int | Path, umask: int) -> None:
    """Remove the permission bits in `umask` from a file, given by its path or its descriptor."""
    if (mode := os.stat(file).st_mode) & umask:  # noqa: PTH116
        os.chmod(file, mode & ~umask)  # noqa: PTH101


def tighten_umask(mask: int) -> int:
    """Add the bits of `mask` to this process's umask, and return the new umask."""
    mask |= os.umask(0o077)
    os.umask(mask)
    return mask


@contextmanager
def restrict_new_files(umask: int) -> Iterator[None]:
    """Keep the permission bits of `umask` from the files that the `with` block creates."""
    before = tighten_umask(0)
    tighten_umask(umask)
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


@contextmanager
def lock_scratch_file(path: Path, owner: str | Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Create and lock the scratch file `path` for the `with` block, and remove it afterwards.

    `owner` is the output that an error names. The lock dies with its process, so a file left by a
    killed run is simply taken over.
    """
    while True:
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, mode), "wb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise NmtkitError(
                    f"another run is writing {owner}; wait for it, or choose another output"
                ) from None
            if not _is_open_at(file, path):
                continue  # its last holder removed it between the open and the lock
            try:
                file.truncate()
                yield file
            finally:
                if _is_open_at(file, path):
                    path.unlink()
            return


def _is_open_at(file: BinaryIO, path: Path) -> bool:
    """Return whether `path` still names this open file."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def find_descriptor(path: str | Path) -> int | None:
    """Return the file descriptor that a path such as /dev/stderr or /dev/fd/3 names, or None."""
    path = Path(path)
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not os.path.islink(path):  # noqa: PTH114
            break
        path = path.parent / path.readlink()
    return None


def stamp_file(path: Path) -> tuple[int, int, int]:
    """Return a file's inode, size and change time, which together reveal any write to it."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_ctime_ns


def locate_cache(name: str) -> Path:
    """Return the path of a folder in the user's cache."""
    home = os.path.expanduser("~/.cache")  # noqa: PTH111  # pathlib's raises without a home
    return Path(os.environ.get("XDG_CACHE_HOME") or home, "nmtkit", name)


def locate_scratch_file(target: Path) -> Path:
    """Return the path at which a file's new content is written, before it replaces the file."""
    target = target.resolve()
    return target.with_name(f".{target.name}.part")


def check_writable(file: Path, name: str | Path) -> None:
    """Refuse an existing file that is read-only, even for root. The error calls it `name`."""
    if not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
        raise NmtkitError(f"{name} is read-only; allow writing with chmod, or name another output")


@contextmanager
def _open_replacement(target: Path, name: str | Path) -> Iterator[BinaryIO]:
    """Open a scratch file that is renamed to `target` if the `with` block succeeds."""
    old = target.stat() if target.exists() else None
    if old:
        check_writable(target, name)
    scratch = locate_scratch_file(target)
    with lock_scratch_file(scratch, name, 0o600 if old else 0o666) as file:
        if old:
            _copy_permissions(file.fileno(), old)
        yield file
        file.flush()
        os.fsync(file.fileno())
        scratch.replace(target)


@contextmanager
def open_atomic(path: str | Path) -> Iterator[BinaryIO]:
    """Open a binary file that replaces `path` only once the `with` block has succeeded.

    A device, a FIFO or an inherited descriptor cannot be replaced, and is written to directly.
    """
    opened: AbstractContextManager[BinaryIO]
    try:
        if (descriptor := find_descriptor(path)) is not None:  # the shell may be appending to it
            opened = os.fdopen(os.dup(descriptor), "wb")
        elif Path(path).exists() and not Path(path).is_file():  # /dev/null, a FIFO
            opened = Path(path).open("wb")  # noqa: SIM115
        else:
            opened = _open_replacement(Path(path).resolve(), path)
        with opened as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NmtkitError(f"cannot write {path}: {error.strerror}") from None


class Writer:
    """An output that writes UTF-8 with `\\n` line ends, whatever the locale."""

    def __init__(self, file: BinaryIO, flush: bool) -> None:
        self._file = file
        self._flush = flush
        self._buffer: list[str] = []

    @property
    def is_terminal(self) -> bool:
        return self._file.isatty()

    def write_text(self, text: str) -> None:
        self.write_bytes(text.encode())

    def write_bytes(self, data: bytes) -> None:
        """Write bytes, and flush them at once unless the output is compressed."""
        self._file.write(data)
        if self._flush:
            self._file.flush()

    def write_lines(self, lines: Iterable[str]) -> None:
        """Write each line with a line end, a few thousand at a time."""
        for line in lines:
            self._buffer.append(line)
            if len(self._buffer) == 4096:
                self.flush()
        self.flush()

    def flush(self) -> None:
        """Write the lines that are buffered. This can serve as a reader's `drained`."""
        lines, self._buffer = self._buffer, []
        if lines:
            self.write_text("\n".join(lines) + "\n")


@contextmanager
def open_writer(path: str | Path | None) -> Iterator[Writer]:
    """Open a `Writer` on a file, atomically, or on standard output for no path or `-`.

    A name that ends in `.gz`, `.bz2`, `.xz` or `.zst` is compressed accordingly.
    """
    if path is None or str(path) == "-" or find_descriptor(path) == 1:
        yield Writer(sys.stdout.buffer, flush=True)
        return
    with ExitStack() as stack:
        file = stack.enter_context(open_atomic(path))
        extension = Path(path).suffix[1:]
        if extension in COMPRESSIONS:
            from xopen import xopen

            # No threads means no outside program, so the same text gives the same bytes.
            level = 6 if extension == "gz" else None
            file = stack.enter_context(xopen(file, "wb", level, threads=0, format=extension))
        yield Writer(file, flush=extension not in COMPRESSIONS)


def write_lines(path: str | Path | None, lines: Iterable[str]) -> None:
    with open_writer(path) as writer:
        writer.write_lines(lines)
