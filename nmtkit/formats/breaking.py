"""Breaks a translation into lines, in scripts with spaces and without."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

import regex

from nmtkit.text import patterns

_UNSPACED = rf"[{patterns.UNSPACED}\u3000-\u303f\uff00-\uffef]"
UNSPACED = regex.compile(_UNSPACED)
# A line may begin with a letter, after any opening marks. Signs and numbers stay with the word
# before them, so that no line is a lone `?`, a dialogue dash, or a number that SRT would misread.
_BREAK = regex.compile(
    r"(?:<[^\s<>][^<>]*>|\{[^{}]*\})(*SKIP)(*FAIL)"
    r"|(?<=[^ ])(?<![«‹„¿¡(\[] ?) ++\K(?=[«‹] |[^ \p{L}]*+\p{L}|\d[\d.,]* \p{L})(?!</)"
    rf"|(?<={_UNSPACED})(?<![\p{{Ps}}\p{{Logical_Order_Exception}}\p{{ccc=Virama}}])"
    r"(?=[\p{Ps}\p{L}])(?![\p{Line_Break=CJ}\p{Line_Break=NS}\u0e30-\u0e33\u0eb0-\u0eb3])"
)
_LINE_BREAKS = re.compile(r"[\x00-\x08\n-\x1f\x85\u2028\u2029]+")
_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}…][\p{Pe}\p{Pf}\"' ]*$")
_PAUSE_WORTH = 8  # columns of imbalance that a break after punctuation makes up for
_SPACE_WORTH = 4  # likewise for a space, which in Thai is the only sure end of a word


def width(text: str) -> int:
    """The columns that the text takes on a screen."""
    if text.isascii():
        return len(text.expandtabs())
    spacing = (c for c in text.expandtabs() if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def one_line(text: str) -> str:
    """Without line breaks or control characters, and without white space at its ends."""
    return _LINE_BREAKS.sub(" ", text).strip()


def words(text: str) -> list[str]:
    """The pieces between the places where a line may break, each with the spaces after it."""
    cuts = sorted({0, len(text), *(found.end() for found in _BREAK.finditer(text))})
    pieces = [text[start:end] for start, end in pairwise(cuts)]
    if len(pieces) > 1 and not any(map(str.isalpha, pieces[0])):
        pieces[:2] = [pieces[0] + pieces[1]]
    return pieces


def joined(lines: Sequence[str]) -> str:
    """Lines as running text: with a space between them, unless their script has none."""
    spaced = [
        line if UNSPACED.match(line[-1:]) and UNSPACED.match(following) else line + " "
        for line, following in pairwise(lines)
    ]
    return "".join([*spaced, *lines[-1:]])


def wrap(text: str, first: int, rest: int) -> list[str]:
    """Lines of at most `first` columns and then `rest`. A longer word is not cut."""
    lines, room = [""], first
    for word in words(text):
        if lines[-1] and width(word.rstrip(" ")) > room:
            lines.append("")
            room = rest
        lines[-1] += word
        room -= width(word)
    return [line.rstrip(" ") for line in lines]


def share(pieces: list[str], weights: Sequence[int]) -> list[list[str]]:
    """Deal out words in proportion to the weights, and cut after punctuation where it is near.

    Every share gets a word if there are enough. If not, the last ones go without.
    """
    if len(pieces) <= len(weights):
        return [pieces[index : index + 1] for index in range(len(weights))]
    ends = [0, *accumulate(map(width, pieces))]
    scale = ends[-1] / sum(weights)
    cuts = [0]
    for index, weight in enumerate(accumulate(weights[:-1]), 1):
        low, high = cuts[-1] + 1, len(pieces) - len(weights) + index
        near = bisect_left(ends, weight * scale, low, high)
        choices = range(max(low, near - _PAUSE_WORTH), min(high, near + _PAUSE_WORTH) + 1)
        costs = [abs(ends[cut] - weight * scale) - _worth(pieces[cut - 1]) for cut in choices]
        cuts.append(choices[costs.index(min(costs))])
    return [pieces[start:end] for start, end in pairwise([*cuts, len(pieces)])]


def _worth(word: str) -> int:
    """How good a place the end of this word is for a break."""
    return _PAUSE_WORTH * bool(_PAUSE.search(word[-8:])) + _SPACE_WORTH * word.endswith(" ")
