"""Notices a sentence in capitals or in Title Case, whose case says nothing about its words."""

from collections.abc import Callable

from nmtkit.translate.network.casing import Casing
from nmtkit.translate.source.pieces import Look

_MINOR = 4  # letters; such a word may be in lower case in a title
_AHEAD = 4  # words that must bear a title out

Peek = Callable[[int], Look | None]  # the chunk that many further on


class Heading:
    """`kind` is upper or title while the sentence so far is written so, and otherwise empty."""

    def __init__(self, casing: Casing) -> None:
        self._casing = casing
        self.kind = ""
        self.begun = False  # a word with case has come

    def kind_with(self, look: Look, peek: Peek) -> str:
        """What `kind` becomes with this chunk."""
        if look.case == "none" or (self.begun and not self.kind):
            return self.kind
        if not self.begun:
            return self._opening(look, peek)
        if look.case == "lower":
            return self.kind_with_lower(look.word)
        if look.case == "upper":
            return self.kind
        return "title" if self._borne_out(look, peek) else ""

    def kind_with_lower(self, word: str) -> str:
        return "title" if self.kind == "title" and len(word) <= _MINOR else ""

    def _opening(self, look: Look, peek: Peek) -> str:
        if look.case != "upper":
            return "title" if look.case == "title" else ""
        later = look  # one word in capitals proves nothing
        for distance in range(1, _AHEAD + 1):
            if later.masked.stop or (found := peek(distance)) is None:
                break
            if (later := found).case != "none":
                return "upper" if later.case == "upper" else "title"
        return "upper" if len(look.word) > 1 and not self._casing.has_form(look.word) else "title"

    def _borne_out(self, look: Look, peek: Peek) -> bool:
        """`The White House stands` is no title. It only matters where a capital would be lost."""
        if not (self._casing.has_form(look.word) and self._casing.usual(look.word).islower()):
            return True
        for distance in range(1, _AHEAD + 1):
            if look.masked.stop or (later := peek(distance)) is None:
                break
            look = later
            if look.case == "lower" and len(look.word) > _MINOR:
                return False
        return True

    def folds(self, kind: str, look: Look) -> bool:
        """Whether to read the chunk in its usual case. An acronym in a title keeps its own."""
        return kind == "upper" or (
            kind == "title" and (look.case == "title" or len(look.word) == 1)
        )
