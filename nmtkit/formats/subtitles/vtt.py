"""WebVTT files. A block that a browser would skip in silence is an error here."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nmtkit.errors import LineError
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.subtitles.cues import Cue, Line, make_cue, no_timing, read_lines
from nmtkit.formats.subtitles.document import Subtitles
from nmtkit.formats.subtitles.syntax import CueSyntax
from nmtkit.io.reader import Source

_EXAMPLE = "00:01:02.000 --> 00:01:04.500"
_SIGNATURE = re.compile(r"WEBVTT(?:[ \t]|$)")
_NO_CUE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)\s*$")
_SYNTAX = CueSyntax(
    # A ruby annotation spells out a pronunciation, so it is kept with its tags.
    tag=re.compile(r"<rt\b[^<>]*>[^<]*(?:</rt>)?|<[^\s<>][^<>]*>"),
    escapes=True,
    arrow="--&gt;",
)


def read(source: Source, reading: ReadOptions) -> Subtitles:
    text, lines = read_lines(source, reading.encoding)
    return Subtitles(text, _cues(lines, source.name), _SYNTAX, reading)


def _cues(lines: list[Line], name: str) -> Iterator[Cue]:
    if not _SIGNATURE.match(lines[0].text):
        raise LineError("a WebVTT file begins with WEBVTT; for SRT, give --format srt").at(name, 1)
    header, *blocks = _blocks(lines)
    _refuse_arrows(header[1:], name)
    for block in blocks:
        timing = next((index for index, line in enumerate(block[:2]) if line.is_timing), None)
        if timing is not None:
            _refuse_arrows(block[:timing] + block[timing + 1 :], name)
            yield make_cue(block[0], block[timing], block[timing + 1 :])
        elif not _NO_CUE.match(block[0].text):
            _refuse_arrows(block, name)
            raise no_timing(name, block[0], _EXAMPLE)


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """The header, and then each cue, note, style and region."""
    block = lines[:1]
    ended = False
    for line, following in pairwise([*lines[1:], lines[-1]]):
        if line.blank:
            # A line of spaces may stand inside a block, as it does in automatic captions.
            ended = ended or not line.text
            continue
        spaced = block[-1].number < line.number - 1
        if line.is_timing:
            identified = len(block) == 1 and block[0].number > 1 and not block[0].is_timing
            ended = spaced or not identified
        elif spaced:
            opens = following.is_timing or bool(_NO_CUE.match(line.text))
            # Text that a blank line parts from its timing is still that cue's.
            ended = (ended and opens) if block[-1].is_timing else (ended or opens)
        if ended:
            yield block
            block, ended = [], False
        block.append(line)
    yield block


def _refuse_arrows(lines: list[Line], name: str) -> None:
    """Only a timing may hold an arrow, so any other line with one is a damaged timing."""
    for line in lines:
        if "-->" in line.text:
            raise no_timing(name, line, _EXAMPLE)
