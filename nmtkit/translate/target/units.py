"""Spells the words and the punctuation of a translation. Results are cached."""

from functools import lru_cache
from typing import NamedTuple

from nmtkit.text.detokenizer import Detokenizer, Spacing
from nmtkit.text.protected import MACHINE_TEXT
from nmtkit.text.records import Memo
from nmtkit.text.tokenizer import unescape

_AFTER_WORD = Spacing(joins="none")
_CACHED = 50_000


class Unit(NamedTuple):
    """A word, a piece of punctuation or a slot of the translation."""

    space: str
    text: str
    key: str  # as among a sentence's units

    def in_capitals(self, letters: int | None = None) -> "Unit":
        """With so many letters in upper case, or all. A slot's text is never changed."""
        if self.key.startswith("\0"):
            return self
        head = self.text[:letters]
        return Unit(self.space, head.upper() + self.text[len(head) :], self.key)


class Speller:
    def __init__(self, language: str) -> None:
        self._detokenizer = Detokenizer(language)
        self.unit = lru_cache(_CACHED)(self._unit)
        self.plain_words = Memo(self._plain_word)
        self.is_machine_text = lru_cache(_CACHED)(_is_machine_text)

    def _plain_word(self, subword: str) -> Unit | None:
        """Its unit after an ordinary word, if it is one too, and so leaves the spacing alone."""
        if not subword.isalpha():
            return None
        unit, after = self._unit(subword, _AFTER_WORD, False)
        return unit if after == _AFTER_WORD else None

    def _unit(self, token: str, before: Spacing, curly_quotes: bool) -> tuple[Unit, Spacing]:
        """The token's unit, and the spacing after it."""
        spelled, after = self._detokenizer.step(token, before)
        text = spelled.lstrip(" ")
        key = text.lower()
        if text == '"' and curly_quotes:
            text = "”" if '"' in before.quotes else "“"
        return Unit(spelled[: spelled.startswith(" ")], text, key), after


def _is_machine_text(token: str) -> bool:
    return len(token) > 1 and bool(MACHINE_TEXT.search(unescape(token)))
