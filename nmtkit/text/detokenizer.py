"""Joins tokens into text. It never looks ahead, so it also serves live translation."""

import re
from typing import NamedTuple

from sacremoses import MosesDetokenizer
from sacremoses.util import is_cjk

from nmtkit.text.records import Memo, tokens
from nmtkit.text.scripts import UNSPACED_LANGUAGES

AT_SIGN = "&#64;"  # the one escape that Moses lacks
# Each opening quote and the marks that may close it.
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“”", "‚": "‘’"}
_GUILLEMETS = {"«": "»", "»": "«", "‹": "›", "›": "‹"}  # French sets these off with spaces
QUOTE_MARKS = frozenset("".join([*_QUOTES, *_QUOTES.values(), *_GUILLEMETS]))
_CLOSING = frozenset("”’…،؛؟।")
_CURRENCY = re.compile(f"[{re.escape(MosesDetokenizer.IsSc)}]+")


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
        self._library = MosesDetokenizer(language)
        self._unspaced = language in UNSPACED_LANGUAGES
        self._quotes = _QUOTES if language == "fr" else _QUOTES | _GUILLEMETS
        self._shapes = Memo(self._shape)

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
        text = self._library.unescape_xml(token.replace(AT_SIGN, "@")) if "&" in token else token
        kind = "letter" if text[0].isalpha() else "digit" if text[0].isdigit() else "other"
        leans_left, joins = text in _CLOSING, "none"
        if _CURRENCY.fullmatch(text):
            joins = "digit"
        elif not (text.isalnum() or text in QUOTE_MARKS or text == "@-@"):
            # Ask sacremoses which side of a neighbour this token clings to.
            probe = self._library.detokenize(["a", text, "a"], unescape=False)
            leans_left |= not probe.startswith("a ")
            if not probe.endswith(" a"):
                joins = "letter" if text.endswith("'") else "any"
        if self._unspaced:
            kind = "cjk" if is_cjk(text[0]) else kind
            joins = "cjk" if is_cjk(text[-1]) else joins
        return _Shape(text, leans_left, kind, joins)
