"""Measuring text and breaking it into lines, in scripts with spaces and without."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import regex

from nmtkit.text import patterns

_UNSPACED = rf"[{patterns.UNSPACED}\u3000-\u303f\uff00-\uffef]"
UNSPACED = regex.compile(_UNSPACED)
# Where a line may break in a script without spaces: before a letter that may begin a line.
UNSPACED_BREAK = (
    rf"(?<={_UNSPACED})(?<![\p{{Ps}}\p{{Logical_Order_Exception}}\p{{ccc=Virama}}])"
    r"(?=[\p{Ps}\p{L}])(?![\p{Line_Break=CJ}\p{Line_Break=NS}\u0e30-\u0e33\u0eb0-\u0eb3])"
)
# A line may begin with a letter, after any opening marks. Signs and numbers stay with the word
# before them, so that no line is a lone `?`, a dialogue dash, or a number that SRT would misread.
_BREAK = regex.compile(
    r"(?:<[^\s<>][^<>]*>|\{[^{}]*\})(*SKIP)(*FAIL)"
    r"|(?<=[^ ])(?<![«‹„¿¡(\[] ?) ++\K(?=[«‹] |[^ \p{L}]*+\p{L}|\d[\d.,]* \p{L})(?!</)"
    rf"|{UNSPACED_BREAK}"
)
_LINE_BREAKS = re.compile(r"[\x00-\x08\n-\x1f\x85\u2028\u2029]+")
# Every character before the combining marks takes one column, except the soft hyphen.
_ONE_COLUMN = re.compile(r"[\x00-\xac\xae-\u02ff]+")
_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}…][\p{Pe}\p{Pf}\"' ]*$")
_PAUSE_BONUS = 8  # columns of imbalance that a break after punctuation makes up for
_SPACE_BONUS = 4  # likewise for a space, which in Thai is the only sure end of a word


def measure_width(text: str) -> int:
    """Return the number of columns that the text takes on a screen."""
    text = text.expandtabs()
    others = "" if text.isascii() else _ONE_COLUMN.sub("", text)
    return len(text) - len(others) + sum(map(_measure_character, others))


@lru_cache(10_000)
def _measure_character(character: str) -> int:
    """Return a character's columns: none if it is invisible or combining, and two if it is wide."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def to_one_line(text: str) -> str:
    """Replace line breaks and control characters by a space, and strip the text."""
    return _LINE_BREAKS.sub(" ", text).strip()


def split_at_breaks(text: str) -> list[str]:
    """Cut text wherever a line may break. Each word keeps the spaces that follow it."""
    cuts = sorted({0, len(text), *(found.end() for found in _BREAK.finditer(text))})
    words = [text[start:end] for start, end in pairwise(cuts)]
    if len(words) > 1 and not any(map(str.isalpha, words[0])):
        words[:2] = [words[0] + words[1]]
    return words


def join_lines(lines: Sequence[str]) -> str:
    """Join lines into running text, with a space between them unless their script has none."""
    if len(lines) == 1:
        return lines[0]
    spaced = [
        line if UNSPACED.match(line[-1:]) and UNSPACED.match(following) else line + " "
        for line, following in pairwise(lines)
    ]
    return "".join([*spaced, *lines[-1:]])


def wrap_text(text: str, first_width: int, later_width: int) -> list[str]:
    """Wrap text into lines, of which the first has its own width. A longer word is not cut."""
    lines, room = [""], first_width
    for word in split_at_breaks(text):
        if lines[-1] and measure_width(word.rstrip(" ")) > room:
            lines.append("")
            room = later_width
        lines[-1] += word
        room -= measure_width(word)
    return [line.rstrip(" ") for line in lines]


def distribute_words(words: list[str], weights: Sequence[int]) -> list[list[str]]:
    """Cut words into consecutive groups whose widths are in proportion to the weights.

    A cut moves to punctuation that is near. If there are fewer words than groups, the last groups
    stay empty.
    """
    if len(words) <= len(weights):
        return [words[index : index + 1] for index in range(len(weights))]
    ends = [0, *accumulate(map(measure_width, words))]
    scale = ends[-1] / sum(weights)
    cuts = [0]
    for index, weight in enumerate(accumulate(weights[:-1]), 1):
        low, high = cuts[-1] + 1, len(words) - len(weights) + index
        near = bisect_left(ends, weight * scale, low, high)
        choices = range(max(low, near - _PAUSE_BONUS), min(high, near + _PAUSE_BONUS) + 1)
        costs = [abs(ends[cut] - weight * scale) - _rate_break(words[cut - 1]) for cut in choices]
        cuts.append(choices[costs.index(min(costs))])
    return [words[start:end] for start, end in pairwise([*cuts, len(words)])]


def _rate_break(word: str) -> int:
    """Return the bonus for breaking after this word, which punctuation and a space both raise."""
    bonus = _PAUSE_BONUS if _PAUSE.search(word[-8:]) else 0
    return bonus + _SPACE_BONUS if word.endswith(" ") else bonus
