"""Joins tokens into text. It never looks ahead, so it also serves live translation."""

import re
from functools import cached_property
from typing import Any, NamedTuple

from nmtkit.text.records import Memo, tokens
from nmtkit.text.scripts import UNSPACED_LANGUAGES

AT_SIGN = "&#64;"  # the one escape that Moses lacks
# Each opening quote and the marks that may close it.
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“”", "‚": "‘’"}
_GUILLEMETS = {"«": "»", "»": "«", "‹": "›", "›": "‹"}  # French sets these off with spaces
QUOTE_MARKS = frozenset("".join([*_QUOTES, *_QUOTES.values(), *_GUILLEMETS]))
_CLOSING = frozenset("”’…،؛؟।")
_ELIDED = re.compile("([A-Za-z]+)&apos;")


class Spacing(NamedTuple):
    """What the tokens so far mean for the space before the next."""

    quotes: str = ""  # those that are open
    joins: str = "any"  # which tokens follow without a space: any, none, letter, digit or cjk


class _Shape(NamedTuple):
    text: str
    leans_left: bool
    kind: str
    joins: str


class Detokenizer:
    def __init__(self, language: str) -> None:
        self._language = language
        self._unspaced = language in UNSPACED_LANGUAGES
        self._quotes = _QUOTES if language == "fr" else _QUOTES | _GUILLEMETS
        self._shapes = Memo(self._shape)

    @cached_property
    def _library(self) -> Any:
        from sacremoses import MosesDetokenizer  # slow, and a plain sentence does without it

        return MosesDetokenizer(self._language)

    def __call__(self, line: str) -> str:
        pieces = []
        spacing = Spacing()
        for token in tokens(line):
            piece, spacing = self.step(token, spacing)
            pieces.append(piece)
        return "".join(pieces)

    def step(self, token: str, spacing: Spacing) -> tuple[str, Spacing]:
        """The text to append for a token, with the space before it if one is due."""
        text, leans_left, kind, joins = self._shapes[token]
        quotes = spacing.quotes
        if text in QUOTE_MARKS:
            opened = next((q for q in reversed(quotes) if text in self._quotes[q]), None)
            if opened:
                quotes, leans_left = quotes.replace(opened, ""), True
            elif text in self._quotes:
                quotes, joins = quotes.replace(text, "") + text, "any"
        joined = leans_left or spacing.joins in ("any", kind)
        return text if joined else " " + text, Spacing(quotes, joins)

    def _shape(self, token: str) -> _Shape:
        if token in (".", ",", "?", "!"):
            return _Shape(token, token in ".," or self._language != "fr", "other", "none")
        if self._language in ("fr", "it") and (elided := _ELIDED.fullmatch(token)):
            return _Shape(elided[1] + "'", False, "letter", "letter")
        text = self._library.unescape_xml(token.replace(AT_SIGN, "@")) if "&" in token else token
        kind = "letter" if text[0].isalpha() else "digit" if text[0].isdigit() else "other"
        leans_left, joins = text in _CLOSING, "none"
        asks = not (text.replace("-", "").isalnum() or text in QUOTE_MARKS or text == "@-@")
        if asks and not text.strip(self._library.IsSc):  # a currency
            joins = "digit"
        elif asks:
            # Ask sacremoses which side of a neighbour this token clings to.
            probe = self._library.detokenize(["a", text, "a"], unescape=False)
            leans_left |= not probe.startswith("a ")
            if not probe.endswith(" a"):
                joins = "letter" if text.endswith("'") else "any"
        if self._unspaced:
            from sacremoses.util import is_cjk

            kind = "cjk" if is_cjk(text[0]) else kind
            joins = "cjk" if is_cjk(text[-1]) else joins
        return _Shape(text, leans_left, kind, joins)
