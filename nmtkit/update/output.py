"""The one way in which a translated file, or a copy of a linked file, is written."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.record import RecordRow, update_record
from nmtkit.io.writer import find_descriptor, open_atomic, open_writer, restrict_new_files


class OutputFile:
    """The destination of a translation. No path, or `-`, is standard output.

    Make it before reading or translating anything, since it notes what the file holds at that time.
    """

    def __init__(self, path: str | Path | None) -> None:
        self._path = str(path or "-")
        self._is_file = is_regular_file(self._path)
        self._digest = _compute_digest(self._path) if self._is_file else None

    def write(
        self,
        content: bytes,
        source: str | Path,
        rows: Sequence[RecordRow] | None = None,
        *,
        old: bytes | None = None,
        verbatim: bool = False,
    ) -> None:
        """Write the content whole or not at all, with its folder and a record of any `rows`.

        New files are no more open than `source`. A file that has changed since this object was
        made is refused, and one whose `old` content is already right is not touched. A name such as
        `.gz` compresses the content, unless it is to be written `verbatim`.
        """
        path = Path(self._path)
        with ExitStack() as stack:
            if self._is_file:
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise NmtkitError(f"cannot write {path}: {error.strerror}") from None
                stack.enter_context(restrict_new_files([source, path]))
                if rows is not None:
                    stack.enter_context(update_record(path, content, rows))
                if content == old and path.exists():
                    return
            write_bytes: Callable[[bytes], object]
            if verbatim:
                write_bytes = stack.enter_context(open_atomic(self._path)).write
            else:
                writer = stack.enter_context(open_writer(self._path))
                write_bytes = writer.write_bytes
            # The check comes last, while the writer's lock keeps other runs out.
            if self._is_file and _compute_digest(self._path) != self._digest:
                raise NmtkitError(f"{path} was changed during the run; run this again")
            write_bytes(content)


def is_regular_file(path: str) -> bool:
    """Tell whether an output is or will be a regular file, and not a stream or a device."""
    if path == "-" or find_descriptor(path) is not None:
        return False
    # Unlike pathlib's, these tests do not raise in a closed folder, which the writer reports.
    return os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113


def _compute_digest(path: str) -> bytes | None:
    """Return a hash of a file's bytes, or None if it is missing or cannot be read."""
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "blake2b").digest()
    except OSError:
        return None
