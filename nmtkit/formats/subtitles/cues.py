"""What SRT and WebVTT files have in common."""

import re
from typing import NamedTuple

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.document import read_whole
from nmtkit.io.reader import Source, decode_whole

_TIME = r"(?:\d{1,9}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*--?>\s*({_TIME})(?:\s.*)?")
_SHORT_ARROW = re.compile(r"[\s\d:]+[.,]\d+\s*->")
_LINE = re.compile(r"\ufeff*([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_CONVERT = "convert it, as with `iconv -f cp1252 -t utf-8` for Western European Windows"


class Line(NamedTuple):
    number: int
    start: int  # its place in the file's text
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip()

    @property
    def is_timing(self) -> bool:
        return "-->" in self.text and bool(_TIMING.fullmatch(self.text))

    @property
    def is_loose_timing(self) -> bool:
        """With a short arrow, only times to the millisecond make one."""
        return self.is_timing or bool(
            _SHORT_ARROW.match(self.text) and _TIMING.fullmatch(self.text)
        )


class Cue(NamedTuple):
    line: int
    shown: float  # seconds
    hidden: float
    start: int  # its text's place in the file's text
    end: int


def read_lines(source: Source, encoding: str | None) -> tuple[str, list[Line]]:
    """A file's text and its lines. The last line is empty."""
    text = decode_whole([read_whole(source)], encoding, _CONVERT, source.name)
    found = enumerate(_LINE.finditer(text), 1)
    return text, [Line(number, line.start(1), line[1]) for number, line in found]


def make_cue(first: Line, timing: Line, lines: list[Line]) -> Cue:
    """The cue that begins at `first` and has these lines of text."""
    times = _TIMING.fullmatch(timing.text)
    assert times
    start, end = (lines[0].start, lines[-1].start + len(lines[-1].text)) if lines else (0, 0)
    return Cue(first.number, _seconds(times[1]), _seconds(times[2]), start, end)


def _seconds(time: str) -> float:
    fields = reversed(time.replace(",", ".").split(":"))
    return float(sum(float(field) * 60**place for place, field in enumerate(fields)))


def no_timing(name: str, line: Line, example: str) -> NmtkitError:
    found = "nothing" if line.blank else quote(line.text, 60)
    return LineError(f"expected a cue's timing, such as {example}, but found {found}").at(
        name, line.number
    )
