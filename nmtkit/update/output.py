"""The one way in which a translated file, or a copy of a linked file, is written."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.record import (
    Record,
    is_pending_record_due,
    locate_pending_record,
    locate_record,
)
from nmtkit.io.writer import (
    apply_umask,
    compute_derived_umask,
    compute_umask,
    find_descriptor,
    locate_scratch_file,
    lock_scratch_file,
    open_atomic,
    open_writer,
    restrict_new_files,
    tighten_umask,
)


class OutputFile:
    """The destination of a translation of `source`. No path, or `-`, is standard output.

    Make it before reading or translating anything, since it notes what the file holds at that time.
    """

    def __init__(self, path: str | Path | None, source: str | Path) -> None:
        self._name, self._path = str(path or "-"), Path(path or "-")
        self._is_file = is_regular_file(self._name)
        self._digests = self._compute_digests() if self._is_file else None
        self._umask = compute_derived_umask([source], self._path)

    def restrict_to(self, source: Path) -> None:
        """Make the file no more readable than a further file that its text comes from."""
        self._umask |= compute_derived_umask([source], self._path)

    def is_closed_by(self, umask: int) -> bool:
        """Tell whether the written file will be unreadable for all whom a umask shuts out."""
        if not self._is_file:
            return not umask
        own = compute_umask([self._path]) if self._path.exists() else tighten_umask(0)
        return not umask & (stat.S_IRGRP | stat.S_IROTH) & ~(own | self._umask)

    def write(
        self, content: bytes | None, record: Record | None = None, verbatim: bool = False
    ) -> None:
        """Write new content and its record, both or neither. None leaves the content as it is.

        Neither is more readable than the source afterwards. A file that has changed since this
        object was made is refused. A name such as `.gz` compresses content that is not `verbatim`.
        """
        if not self._is_file:
            with open_writer(self._name) as writer:
                writer.write_bytes(content or b"")
            return
        lines = None if record is None else "".join(f"{line}\n" for line in record.to_lines())
        if content is None and not self._needs_record(record, lines):
            return
        try:
            with restrict_new_files(self._umask):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._lock():
                    if content is not None:
                        self._replace(content, lines, verbatim)
                    elif lines is not None:
                        self._write_record(locate_record(self._path), lines)
        except OSError as error:
            raise NmtkitError(f"cannot write {self._path}: {error.strerror}") from None

    def _needs_record(self, record: Record | None, lines: str | None) -> bool:
        """Tell whether there is a record to write or to repair, for a file whose content stays."""
        if any(path.exists() for path in list_leftovers(self._path)):
            return True
        if record is None:
            return False
        path = locate_record(self._path)
        if not path.is_file():
            return bool(record.rows)
        return path.read_text("utf-8-sig", "replace") != lines

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Keep other runs out, finish what a killed one began, and refuse a file that changed."""
        lock, pending = list_leftovers(self._path)
        with lock_scratch_file(lock, self._path):
            self._check_unchanged()
            if is_pending_record_due(self._path):
                pending.replace(locate_record(self._path))
            pending.unlink(missing_ok=True)
            written = self._path, locate_record(self._path), pending
            for scratch in filter(Path.exists, map(locate_scratch_file, written)):
                with lock_scratch_file(scratch, self._path):
                    pass  # which removes it
            self._digests = self._compute_digests()
            yield

    def _compute_digests(self) -> tuple[bytes | None, bytes | None]:
        return _compute_digest(self._name), _compute_digest(locate_record(self._path))

    def _check_unchanged(self) -> None:
        if self._compute_digests() != self._digests:
            raise NmtkitError(f"{self._path} was changed during the run; run this again")

    def _replace(self, content: bytes, lines: str | None, verbatim: bool) -> None:
        """Write the content's scratch file and then the pending record, and rename both in turn."""
        path, pending = self._path, locate_pending_record(self._path)
        inode = path.stat().st_ino if path.exists() else None
        try:
            with ExitStack() as stack:
                write: Callable[[bytes], object]
                if verbatim:
                    write = stack.enter_context(open_atomic(self._name)).write
                else:
                    write = stack.enter_context(open_writer(self._name)).write_bytes
                apply_umask(locate_scratch_file(path), self._umask)
                write(content)
                self._check_unchanged()
                if lines is not None:
                    self._write_record(pending, lines)
        finally:  # a signal may come just before the renaming, or just after it
            if not path.exists() or path.stat().st_ino == inode:
                pending.unlink(missing_ok=True)
        if lines is not None:
            pending.replace(locate_record(path))

    def _write_record(self, path: Path, lines: str) -> None:
        """Write a record with the mode of the old one, but no more readable than its file."""
        old, umask = locate_record(self._path), self._umask | compute_umask([self._path])
        with restrict_new_files(umask), open_atomic(path) as file:
            if old.is_file():
                os.fchmod(file.fileno(), stat.S_IMODE(old.stat().st_mode) & ~umask)
            file.write(lines.encode())


def list_leftovers(target: Path) -> tuple[Path, Path]:
    """Return a file's lock file and pending record, which only a killed run leaves behind."""
    return Path(f"{locate_record(target)}.lock"), locate_pending_record(target)


def is_regular_file(path: str) -> bool:
    """Tell whether an output is or will be a regular file, and not a stream or a device."""
    if path == "-" or find_descriptor(path) is not None:
        return False
    # Unlike pathlib's, these tests do not raise in a closed folder, which the writer reports.
    return os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113


def _compute_digest(path: str | Path) -> bytes | None:
    """Return a hash of a file's bytes, or None if it is missing or cannot be read."""
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "blake2b").digest()
    except OSError:
        return None
