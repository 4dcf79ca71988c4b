"""Carries URLs, addresses, numbers and placeholders through a model that has never seen them.

The model reads a stand-in, a word that it has learned to copy. Where it writes that word, the
original goes back in. An original whose stand-in is not written goes at the sentence's end.
"""

from typing import NamedTuple

from nmtkit.models.card import Card


class _Copy(NamedTuple):
    stand_in: str
    original: str
    position: int  # in the source's subwords
    owed: bool  # false for a stand-in's own occurrence in the source


class Copies:
    """One sentence's."""

    def __init__(self, card: Card) -> None:
        self._stand_ins = card.stand_ins
        self._waiting: list[_Copy] = []
        self._used: dict[str, int] = {}  # each stand-in's first position

    def hide(self, token: str, position: int) -> str | None:
        """The word to read in the token's place, if the model has any."""
        number = token[0].isdigit() and "@" not in token
        pool = [s for s in self._stand_ins if s.isdigit() == number] or self._stand_ins or ("",)
        free = [stand_in for stand_in in pool if stand_in not in self._used]
        stand_in = token if token in pool else free[0] if free else pool[position % len(pool)]
        self._used.setdefault(stand_in, position)
        self._waiting.append(_Copy(stand_in, token, position, owed=True))
        return stand_in or None

    def notice(self, token: str, position: int) -> None:
        """Note an ordinary token, in case it is spelled like a stand-in."""
        if token in self._stand_ins:
            self._waiting.append(_Copy(token, token, position, owed=False))

    def restore(self, token: str, seen: int) -> list[str]:
        """What to write for a token that the model wrote after reading up to position `seen`."""
        for copy in self._waiting:
            if copy.position <= seen and token in (copy.stand_in, copy.original):
                self._waiting.remove(copy)
                return [copy.original]
        if self._used.get(token, seen + 1) <= seen:
            return []  # a stand-in written once too often
        return [*self.owed(seen), token] if token in (".", "!", "?") else [token]

    def owed(self, seen: int) -> list[str]:
        due = [copy for copy in self._waiting if copy.owed and copy.position <= seen]
        self._waiting = [copy for copy in self._waiting if copy not in due]
        return [copy.original for copy in due]
