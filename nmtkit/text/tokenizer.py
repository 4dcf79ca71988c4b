"""Joins tokens into text. It never looks ahead, so it also serves live translation.

Moses' tokens, except for the cuts that could not be undone.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from nmtkit.text.moses import MosesRules
from nmtkit.text.patterns import UNSPACED_LANGUAGES, UNSPLITTABLE, LazyPattern
from nmtkit.text.records import PLACEHOLDER, Memo, split_tokens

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
        for token in split_tokens(line):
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


_ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;"}
    | {"'": "&apos;", '"': "&quot;", "[": "&#91;", "]": "&#93;"}
)
_UNESCAPES = {escaped: chr(code) for code, escaped in _ESCAPES.items()} | {AT_SIGN: "@"}
_ESCAPED = regex.compile("|".join(_UNESCAPES))
# Control characters other than white space, and stray byte order marks.
_JUNK = regex.compile(r"[\x00-\x08\x0e-\x1b\ufeff]")
_UNCUT = LazyPattern(rf"{UNSPLITTABLE.pattern}|.[\p{{M}}\p{{Cf}}]+|\w(?:’\w+)+|^’\w+", regex.V1)
_STAND_IN = "ǂ"  # a letter, so that the punctuation around it is cut as around a word
_FRENCH_SPACED = frozenset("?!:;%«»")


def escape(token: str) -> str:
    if token.isalpha():
        return token
    token = token.translate(_ESCAPES)
    return token[:-1] + AT_SIGN if token.endswith("@@") else token  # or it would mark a subword


def unescape(token: str) -> str:
    return _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], token) if "&" in token else token


def _split_raw_words(text: str) -> list[str]:
    """The words of raw text, composed. Any white space separates them."""
    if not text.isprintable():
        text = _JUNK.sub("", text)
    return (text if text.isascii() else unicodedata.normalize("NFC", text)).split()


class Tokenizer:
    def __init__(self, language: str) -> None:
        self._rules = MosesRules(language)
        self._detokenizer = Detokenizer(language)
        self._spaced = _FRENCH_SPACED if language == "fr" else frozenset()
        self._cached = lru_cache(20_000)(self._cut)
        self._plain = Memo(self._without_context)

    def __call__(self, line: str) -> str:
        found = _split_raw_words(line)
        parts = list(map(self._plain.__getitem__, found))
        found.append("")
        position, quotes = -1, ""
        for _ in range(parts.count("")):
            position = parts.index("", position + 1)
            parts[position], quotes = self.word(found[position], found[position + 1], quotes)
        return " ".join(parts)

    def word(self, word: str, following: str, quotes: str) -> tuple[str, str]:
        """A word's tokens, and the quotes that are open after it.

        `following` is the next word, and matters only if this one ends in a full stop.
        """
        context = self._rules.context(following) if word.endswith(".") else "A"
        return self._cached(word, context, quotes)

    def _without_context(self, word: str) -> str:
        if word.endswith(".") or not QUOTE_MARKS.isdisjoint(word):
            return ""
        return self._cut(word, "A", "")[0]

    def _cut(self, word: str, context: str, quotes: str) -> tuple[str, str]:
        # Only the places of the cuts are taken from sacremoses, which reads DOTMULTI as a dot.
        cut = self._rules.word(word.replace("MULTI", "MULTJ"), context, escape=False)
        if len(cut) == 1 and word not in QUOTE_MARKS:
            return escape(word), quotes
        if len(cut) == 2 and cut[0].isalpha() and cut[1] in ".,;:!?":  # these cling to any word
            return f"{word[:-1]} {cut[1]}", quotes
        inside = {i for m in _UNCUT.finditer(word) for i in range(m.start() + 1, m.end())}
        starts: list[int] = []  # of each part
        outlines: list[str] = []
        states = [Spacing(quotes)]  # before each part, and after the last
        end = 0
        for token in cut:
            start, end = end, end + len(token)
            part, rejoin = word[start:end], start in inside
            while True:
                if rejoin:
                    start, part = starts.pop(), _outline(outlines.pop() + part)
                    states.pop()
                text, state = self._detokenizer.step(escape(part), states[-1])
                rejoin = text[0] == " " and part not in self._spaced and outlines[-1] != "«"
                if not rejoin:
                    break
            starts.append(start)
            outlines.append(part)
            states.append(state)
        parts = (word[a:b] for a, b in pairwise([*starts, end]))
        return " ".join(map(escape, parts)), states[-1].quotes


def tokenize_keeping_placeholders(tokenize: Callable[[str], str], line: str) -> str:
    """The line's tokens, among which each of `mask`'s placeholders is one."""
    if "<" not in line or _STAND_IN in line or not (names := PLACEHOLDER.findall(line)):
        return tokenize(line)
    first, *rest = tokenize(PLACEHOLDER.sub(_STAND_IN, line)).split(_STAND_IN)
    parts = [part for name, after in zip(names, rest, strict=True) for part in (name, after)]
    return " ".join(" ".join([first, *parts]).split())


def _outline(token: str) -> str:
    """A short token that is spaced like this one, so that a long word takes linear time.

    Spacing depends on a token's ends, and on which kinds of character lie between them.
    """
    if len(token) <= 24:
        return token
    kinds = {"a" if character.isalnum() else character for character in token[4:-4]}
    return token[:4] + "".join(sorted(kinds)) + token[-4:]
