"""Spells the words and the punctuation of a translation. Results are cached."""

from functools import lru_cache

from nmtkit.markup.patterns import MACHINE_TEXT
from nmtkit.segment.tags import SpacedToken
from nmtkit.text.lexicon import Conventions
from nmtkit.text.tokenizer import Detokenizer, Spacing, unescape

_CACHED = 50_000


class Speller:
    def __init__(self, language: str, conventions: Conventions) -> None:
        self._detokenizer, self._conventions = Detokenizer(language), conventions
        self.token = lru_cache(_CACHED)(self._token)
        self.is_machine_text = lru_cache(_CACHED)(_is_machine_text)

    def _token(self, word: str, before: Spacing, curly_quotes: bool) -> tuple[SpacedToken, Spacing]:
        """The token as it is written, and the spacing after it."""
        spelled, after = self._detokenizer.step(word, before)
        text = spelled.lstrip(" ")
        key = text.lower()
        if text == '"' and curly_quotes:
            text = "”" if '"' in before.quotes else "“"
        return SpacedToken(
            spelled[: spelled.startswith(" ")], (self._conventions.typeset(text),), key
        ), after


def _is_machine_text(word: str) -> bool:
    return len(word) > 1 and bool(MACHINE_TEXT.search(unescape(word)))
