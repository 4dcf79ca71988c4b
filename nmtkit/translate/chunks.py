"""Cuts a line into the pieces in which it is read: words, or parts of text without spaces."""

import re
from collections.abc import Callable
from typing import NamedTuple

import regex

from nmtkit.text.records import Memo
from nmtkit.text.scripts import UNSPACED

_SPACED = re.compile(r"\s*\S+|\s+")
_CUTS = regex.compile(
    rf"(?<=[{UNSPACED}])(?=[{UNSPACED}])(?!\p{{M}})(?<inside>)"
    r"|(?<=[。！？][\p{Pe}\p{Pf}]{0,4})(?![。！？\p{Pe}\p{Pf}<\"]|$)"
)
_CHARACTER = regex.compile(rf"(?!\p{{M}})[{UNSPACED}]")
_COLUMN = re.compile(r"[\t\n\r\v\f\u2028\u2029]|\s{3}")


class Chunk(NamedTuple):
    space: str  # the white space before it
    text: str
    goes_on: bool = False  # the next chunk is part of the same word


def size_of(text: str) -> int:
    """How many words it counts for in a lag. Without spaces, each character is one."""
    words = text.split()
    if text.isascii():
        return len(words)
    return sum(len(_CHARACTER.findall(word)) or 1 for word in words)


def opens_column(space: str) -> bool:
    return space != " " and bool(_COLUMN.search(space))


def _chunk(spaced: str) -> Chunk:
    word = spaced.lstrip()
    return Chunk(spaced.removesuffix(word), word)


class Chunker:
    """Where it cuts depends on the text alone, and not on how the text arrives."""

    def __init__(self, may_cut: Callable[[str], bool]) -> None:
        """`may_cut` is asked about two characters of a script without spaces."""
        self._may_cut = may_cut
        self._chunks = Memo(_chunk, 50_000)

    def cut(self, text: str) -> list[Chunk]:
        """The last chunk may be unfinished, or hold only the white space at the end."""
        found = list(map(self._chunks.__getitem__, _SPACED.findall(text)))
        if not text.isascii() and _CUTS.search(text):
            found = [part for chunk in found for part in self._parts(chunk)]
        return found

    def _parts(self, chunk: Chunk) -> list[Chunk]:
        space, word, start, parts = chunk.space, chunk.text, 0, []
        for match in _CUTS.finditer(word):
            end, inside = match.start(), match["inside"] is not None
            if not inside or self._may_cut(word[end - 1 : end + 1]):
                parts.append(Chunk(space, word[start:end], inside))
                space, start = "", end
        return [*parts, Chunk(space, word[start:])]
