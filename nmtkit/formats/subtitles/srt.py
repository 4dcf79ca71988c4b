"""SubRip files. They have no specification, so this takes what players take."""

import re

from nmtkit.errors import LineError
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.subtitles.cues import Cue, Line, make_cue, no_timing, read_lines
from nmtkit.formats.subtitles.document import Subtitles
from nmtkit.formats.subtitles.syntax import CueSyntax
from nmtkit.io.reader import Source

_EXAMPLE = "00:01:02,000 --> 00:01:04,500"
_DAMAGED_TIMING = re.compile(
    r"\s*-?\d+:\d+:\d+[.,]\d+\s*(?:[-–—>→]|\d+:\d)|.*\d:\d[\d:.,\s]{0,20}-->"
)
_SYNTAX = CueSyntax(
    tag=re.compile(
        r"</?[a-z][^<>]*>|<\s*+/?\s*+(?:[ibus]|font\b[^<>]*)\s*+>|\{(?:\\|[a-z]:)[^{}]*\}",
        re.IGNORECASE,
    ),
    escapes=False,
    reserved=re.compile(r"<\s*+/?[A-Za-z]|\{\\|\\[Nnh]|\d:\d\d?:\d\d?[.,]\d"),
    arrow="→",
)


def read(source: Source, reading: ReadOptions) -> Subtitles:
    text, lines = read_lines(source, reading.encoding)
    return Subtitles(text, _cues(lines, source.name), _SYNTAX, reading)


def _cues(lines: list[Line], name: str) -> list[Cue]:
    """A cue's text runs to the next cue's number or timing, even over a blank line."""
    if lines[0].text.startswith("WEBVTT"):
        raise LineError("this is WebVTT, not SRT; give --format vtt").at(name, 1)
    lines = [line for line in lines if not line.blank]
    found: list[tuple[Line, Line, list[Line]]] = []
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else Line(line.number + 1, 0, "")
        before = lines[index - 1] if index else None
        after_blank = before is None or before.number < line.number - 1
        if line.is_loose_timing:
            found.append((before if before and _numbers(before, line) else line, line, []))
        elif _numbers(line, following):
            continue
        elif after_blank and line.text.strip().isdecimal():
            raise no_timing(name, following, _EXAMPLE)
        elif not found or _DAMAGED_TIMING.match(line.text):
            raise no_timing(name, line, _EXAMPLE)
        else:
            found[-1][2].append(line)
    return [make_cue(*parts) for parts in found]


def _numbers(line: Line, following: Line) -> bool:
    """Whether the line is the number of a cue."""
    return line.text.strip().isdecimal() and following.is_loose_timing
