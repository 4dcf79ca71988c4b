"""Cuts a line into the pieces in which it is read: words, or parts of text without spaces."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex

from nmtkit.text.records import Memo
from nmtkit.text.scripts import UNSPACED

TAKE_OUT = "take it out of the text"  # the cure for a word that is too long

_WORDS = re.compile(r"\s*\S+|\s+")
_CUTS = regex.compile(
    rf"(?<=[{UNSPACED}])(?=[{UNSPACED}])(?!\p{{M}})(?<inside>)"
    r"|(?<=[。！？][\p{Pe}\p{Pf}]{0,4})(?![。！？\p{Pe}\p{Pf}<\"]|$)"
)
_CHARACTER = regex.compile(rf"(?!\p{{M}})[{UNSPACED}]")


@dataclass(frozen=True)
class Chunk:
    space: str  # the white space before it
    text: str
    goes_on: bool = False  # the next chunk is part of the same word
    counted: bool = True  # false for the rest of a word that was counted when it came

    @cached_property
    def size(self) -> int:
        """How many words it counts for in a lag. Without spaces, each character is one."""
        if not self.counted:
            return 0
        if self.text.isascii():
            return len(self.text.split())
        return len(_CHARACTER.findall(self.text)) or len(self.text.split())


def _chunk(spaced: str) -> Chunk:
    word = spaced.lstrip()
    return Chunk(spaced.removesuffix(word), word)


class Chunker:
    """Where it cuts depends on the text alone, and not on how the text arrives."""

    def __init__(self, alphabet: frozenset[str], joined: Iterable[str]) -> None:
        """No subword or term in `joined` is ever cut."""
        self._alphabet = alphabet
        texts = (text for text in joined if not text.isascii())
        self._bonds = {a + b for text in texts for a, b in pairwise(text)}
        self._chunks = Memo(_chunk, 50_000)

    def cut(self, text: str) -> list[Chunk]:
        """The last chunk may be unfinished, or hold only the white space at the end."""
        found = list(map(self._chunks.__getitem__, _WORDS.findall(text) or [""]))
        if not text.isascii() and _CUTS.search(text):
            found = [part for chunk in found for part in self._parts(chunk)]
        return found

    def _parts(self, chunk: Chunk) -> list[Chunk]:
        space, word, start, parts = chunk.space, chunk.text, 0, []
        for match in _CUTS.finditer(word):
            end, inside = match.start(), match["inside"] is not None
            pair = word[end - 1 : end + 1]
            if not inside or (pair not in self._bonds and not self._alphabet.isdisjoint(pair)):
                parts.append(Chunk(space, word[start:end], inside))
                space, start = "", end
        return [*parts, Chunk(space, word[start:])]
