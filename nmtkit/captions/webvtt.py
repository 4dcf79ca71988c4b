"""Writing cues to a WebVTT file that is valid at any moment, and that a restarted run continues.

A note in the header holds the time of day of time zero. A later run reads it, so that its cues
still match a recording that went on in between.
"""

import fcntl
import html
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from io import FileIO
from pathlib import Path

from nmtkit.captions.timing import TimedCue
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import COMPRESSIONS
from nmtkit.io.writer import check_writable, find_descriptor, open_atomic, open_writer
from nmtkit.report import notify

_LONGEST_BREAK = 3600  # seconds after its last cue, beyond which a file is another talk's
_LONGEST_LEAD = 15  # seconds; cues that end further in the future were not spoken, but piped in
_HEADER = "WEBVTT\n\nNOTE Time zero is "
_CUE_END = re.compile(r"(?m)^[\d:.]+ --> (\d+):(\d\d):(\d\d\.\d{3})")


class VttWriter:
    """Writes each cue whole, with `offset` seconds added to its times.

    No cue begins before `last_end`, which is where the cues of an earlier run end.
    """

    def __init__(
        self, write: Callable[[bytes], None], offset: float = 0.0, last_end: float = 0.0
    ) -> None:
        self._write, self._offset = write, offset
        self._end = round(last_end * 1000)  # of the last cue, in milliseconds

    def write_cues(self, cues: Iterable[TimedCue]) -> None:
        for cue in cues:
            start = max(self._end, round((cue.start + self._offset) * 1000))
            # A cue that has to begin late gives up at most half its time to catch up.
            shortest = max(1, round((cue.end - cue.start) * 1000 / 2))
            self._end = max(start + shortest, round((cue.end + self._offset) * 1000))
            text = html.escape("\n".join(cue.lines), quote=False)  # which also disarms -->
            self._write(f"{_format_time(start)} --> {_format_time(self._end)}\n{text}\n\n".encode())


def _format_time(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def _build_header() -> bytes:
    return f"{_HEADER}{datetime.now(UTC).isoformat(timespec='milliseconds')}\n\n".encode()


@contextmanager
def open_vtt(path: str | None) -> Iterator[VttWriter]:
    """Open a new WebVTT file, or continue the talk in one. No path, or `-`, is standard output."""
    if path is None or _is_stream(path):
        with open_writer(path) as writer:
            writer.write_bytes(_build_header())
            yield VttWriter(writer.write_bytes)
        return
    if Path(path).suffix[1:].lower() in ("srt", *COMPRESSIONS):
        raise NmtkitError(f"{path} would hold plain WebVTT; give it a name that ends in .vtt")
    if not Path(path).exists():
        with open_atomic(path) as new:
            new.write(_build_header())
    check_writable(Path(path), path)
    with FileIO(path, "r+") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            message = f"another run is writing {path}; stop it, or choose another output"
            raise NmtkitError(message) from None
        yield VttWriter(partial(_write_whole, file), *_prepare_file(file))


def _is_stream(path: str) -> bool:
    """Return whether an output is a pipe, a device or the like, which cannot be read back."""
    is_special = Path(path).exists() and not Path(path).is_file()
    return path == "-" or is_special or find_descriptor(path) is not None


def _prepare_file(file: FileIO) -> tuple[float, float]:
    """Make a file ready for more cues. Return the time on its clock, and the end of its cues."""
    text = file.readall().decode(errors="replace")
    if not text or re.fullmatch(rf"{_HEADER}\S+\n\n", text):  # there is nothing to keep
        file.seek(0)
        _write_whole(file, _build_header())
        file.truncate()
        return 0.0, 0.0
    advice = "choose another output, or remove it"
    try:
        zero = datetime.fromisoformat(text.removeprefix(_HEADER).partition("\n")[0])
    except ValueError:
        raise NmtkitError(
            f"{file.name} exists, and `captions` did not write it; {advice}"
        ) from None
    ends = (int(h) * 3600 + int(m) * 60 + float(s) for h, m, s in _CUE_END.findall(text))
    elapsed, last_end = time.time() - zero.timestamp(), max(ends, default=0.0)
    if elapsed - last_end > _LONGEST_BREAK:
        raise NmtkitError(f"{file.name} holds a talk that ended over an hour ago; {advice}")
    if not text.endswith("\n\n"):  # an editor has trimmed it
        _write_whole(file, b"\n\n")
    offset = last_end if last_end - elapsed > _LONGEST_LEAD else elapsed
    notify("continuing the talk in %s at %s", file.name, _format_time(round(offset * 1000)))
    return offset, last_end


def _write_whole(file: FileIO, data: bytes) -> None:
    """Write data in one call. If the disk takes only a part of it, remove that part."""
    start = file.tell()
    try:
        while data:  # after a short write, the next one raises the reason
            data = data[os.write(file.fileno(), data) :]
    except OSError as error:
        file.truncate(start)
        raise NmtkitError(f"cannot write {file.name}: {error.strerror}") from None
