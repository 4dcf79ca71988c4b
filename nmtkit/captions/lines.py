"""Filling live text into lines, and lines into cues of two, without knowing what text will follow.

A word is placed as soon as it arrives. Only the last word can still move, if it grows too long for
its line. The result is the same however the text is cut into bursts.
"""

from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import NamedTuple

import regex

from nmtkit.formats.line_breaking import UNSPACED_BREAK, measure_width
from nmtkit.text.sentence_ends import find_final_stop

_MARGIN = 2  # columns that letters leave free, for punctuation that comes later, such as " ?"
_CHARACTERS_PER_COLUMN = 8  # at most, since combining marks alone would never fill a line

_PIECE = regex.compile(r"\n|[^\n]{1,200}")  # short, so that a huge word takes linear time
_SPACES = regex.compile(r"(?:(?![\xa0\u202f])[\s\p{Cc}])+")  # no-break spaces stay
_BREAK = regex.compile(
    r"(?<= )(?<![«‹] )(?=[^\s\p{Pe}\p{Pf}\p{Terminal_Punctuation}…%])" rf"|{UNSPACED_BREAK}"
)
_TRAILING_SIGNS = regex.compile(r"(?r)[^\p{L}\p{M}\p{N}]*")
_ABBREVIATION = regex.compile(r"(?:\p{Lu}\p{Ll}{0,2}|\S+\.\p{L})\.")  # Dr. and e.g.
_GRAPHEME = regex.compile(r"\X")


class CaptionLine(NamedTuple):
    """One line of captions. While it grows, it keeps its number."""

    number: int
    text: str
    opens_cue: bool


class LineFiller:
    """A greedy line breaker for text that arrives in bursts."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._number = 0
        self._is_first = True  # whether the current line is the first of its cue
        self._settled = ""  # the current line before its last word
        self._word = ""  # the last word, which the next burst may continue, with any space after it
        self._has_paused = False

    def add(self, text: str) -> Iterator[CaptionLine]:
        """Yield each line that this text changes or begins, whenever it does so."""
        for piece in _PIECE.findall(text.replace("\ufeff", "")):
            if piece == "\n":
                self.end_cue()
            elif joined := _SPACES.sub(" ", self._word + piece).lstrip():
                continued, *words = _BREAK.split(joined)
                yield from self._place(continued)
                for word in words:
                    self._settle_word(following=word)
                    yield from self._place(word)

    def note_pause(self) -> None:
        """Treat the end of the last word like the end of a sentence."""
        self._has_paused = bool(self._word)

    def end_cue(self) -> None:
        """Make any further text begin a new cue."""
        if self._word:
            self._start_line(opens_cue=True)

    def _settle_word(self, following: str) -> None:
        """Fix the last word in its line, and end the cue there if that is a good place."""
        is_end = self._has_paused or _is_sentence_end(self._word, following)
        self._settled += self._word
        self._word, self._has_paused = "", False
        # A cue of a word or two would only flash by.
        if is_end and (not self._is_first or measure_width(self._settled) > self._width / 2):
            self._start_line(opens_cue=True)

    def _place(self, word: str) -> Iterator[CaptionLine]:
        """Make this the last word: on the current line, on the next, or cut over several."""
        if self._settled and not self._has_room_for(word):
            yield self._build_line(self._settled)
            self._start_line(opens_cue=not self._is_first)
        while not self._fits(word):
            head = self._cut_word(word)
            yield self._build_line(head)
            self._start_line(opens_cue=not self._is_first)
            word = word[len(head) :].lstrip()
        self._word = word
        if word:
            yield self._build_line(self._settled + word)

    def _has_room_for(self, word: str) -> bool:
        line = self._settled + word
        letters = line[: _TRAILING_SIGNS.match(line).start()]
        return self._fits(line) and measure_width(letters) <= self._width - _MARGIN

    def _fits(self, text: str) -> bool:
        is_short = len(text.rstrip(" ")) <= self._width * _CHARACTERS_PER_COLUMN
        return is_short and measure_width(text.rstrip(" ")) <= self._width

    def _cut_word(self, word: str) -> str:
        """Return as much of a word as fills a line. Marks stay with their letter if they fit."""
        graphemes = _GRAPHEME.findall(word)
        parts = graphemes if self._fits(graphemes[0]) else word
        head: str = max(takewhile(self._fits, accumulate(parts)), key=len)
        return head

    def _build_line(self, text: str) -> CaptionLine:
        return CaptionLine(self._number, text.rstrip(), self._is_first)

    def _start_line(self, opens_cue: bool) -> None:
        self._number += 1
        self._is_first, self._has_paused = opens_cue, False
        self._settled = self._word = ""


def _is_sentence_end(word: str, following: str) -> bool:
    """Guess whether a sentence ends with `word`, in any language. A mistake only moves a break."""
    word = "".join(word.split())  # French has spaces before ? and »
    goes_on = following[0].islower() or _ABBREVIATION.fullmatch(word)
    return bool(find_final_stop(word)) and not goes_on
