"""The reversible tokeniser and its detokeniser.

The tokeniser gives Moses' tokens, except for cuts that could not be undone. The detokeniser never
looks ahead, so it also serves live translation.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from nmtkit.text.moses import ESCAPES, MosesRules
from nmtkit.text.patterns import UNSPACED_LANGUAGES, UNSPLITTABLE, LazyPattern
from nmtkit.text.records import CACHE_SIZE, PLACEHOLDER, Memo, split_tokens

_AT_SIGN = "&#64;"  # the one escape that Moses lacks
# Each opening quote and the marks that may close it.
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“”", "‚": "‘’"}
_GUILLEMETS = {"«": "»", "»": "«", "‹": "›", "›": "‹"}  # French sets these off with spaces
_QUOTE_MARKS = frozenset("".join([*_QUOTES, *_QUOTES.values(), *_GUILLEMETS]))
_CLOSING = frozenset("”’…،؛؟।")
_LEGACY_ESCAPES = {"&bar;": "|", "&bra;": "[", "&ket;": "]"}  # Moses still reads these
_LEGACY_ESCAPE = re.compile("|".join(_LEGACY_ESCAPES))
_ELIDED = re.compile("([A-Za-z]+)&apos;")

_UNESCAPES = {escaped: chr(code) for code, escaped in ESCAPES.items()} | {_AT_SIGN: "@"}
_ESCAPED = regex.compile("|".join(_UNESCAPES))
# Control characters other than white space, and stray byte order marks.
_JUNK = regex.compile(r"[\x00-\x08\x0e-\x1b\ufeff]")
_UNCUT = LazyPattern(rf"{UNSPLITTABLE.pattern}|.[\p{{M}}\p{{Cf}}]+|\w(?:’\w+)+|^’\w+", regex.V1)
_MASK = "ǂ"  # stands for a placeholder; as a letter, it has punctuation cut off it like a word
_FRENCH_SPACED = frozenset("?!:;%«»")


class Spacing(NamedTuple):
    """The detokeniser's state: what the tokens so far mean for the space before the next."""

    quotes: str = ""  # the quotation marks that are open
    joins: str = "any"  # which tokens follow without a space: any, none, letter, digit or cjk


class _Shape(NamedTuple):
    """A token's unescaped text, and how it attaches to its neighbours."""

    text: str
    leans_left: bool  # no space stands before it
    kind: str  # of its first character: letter, digit, cjk or other
    joins: str  # as in `Spacing`


class Detokenizer:
    """A callable that joins a line of tokens into text, by the spacing rules of one language."""

    def __init__(self, language: str) -> None:
        self._language, self._rules = language, MosesRules(language)
        self._unspaced = language in UNSPACED_LANGUAGES
        self._quotes = _QUOTES if language == "fr" else _QUOTES | _GUILLEMETS
        self._shapes = Memo(self._describe_token)

    def __call__(self, line: str) -> str:
        pieces = []
        spacing = Spacing()
        for token in split_tokens(line):
            piece, spacing = self.step(token, spacing)
            pieces.append(piece)
        return "".join(pieces)

    def step(self, token: str, spacing: Spacing) -> tuple[str, Spacing]:
        """Detokenise one token. Return its text, after a space if one is due, and the state."""
        text, leans_left, kind, joins = self._shapes[token]
        quotes = spacing.quotes
        if text in _QUOTE_MARKS:
            opened = next((q for q in reversed(quotes) if text in self._quotes[q]), None)
            if opened:
                quotes, leans_left = quotes.replace(opened, ""), True
            elif text in self._quotes:
                quotes, joins = quotes.replace(text, "") + text, "any"
        joined = leans_left or spacing.joins in ("any", kind)
        return text if joined else " " + text, Spacing(quotes, joins)

    def _describe_token(self, token: str) -> _Shape:
        """Unescape a token, and work out how it attaches to its neighbours."""
        if self._language in ("fr", "it") and (elided := _ELIDED.fullmatch(token)):
            return _Shape(elided[1] + "'", False, "letter", "letter")
        text = unescape(_LEGACY_ESCAPE.sub(lambda match: _LEGACY_ESCAPES[match[0]], token))
        kind = "letter" if text[0].isalpha() else "digit" if text[0].isdigit() else "other"
        leans_left, joins = text in _CLOSING, "none"
        may_attach = not (text.replace("-", "").isalnum() or text in _QUOTE_MARKS or text == "@-@")
        if may_attach and self._rules.is_currency(text):
            joins = "digit"
        elif may_attach:
            attaches_left, attaches_right = self._rules.find_attachment(text)
            leans_left |= attaches_left
            if attaches_right:
                joins = "letter" if text.endswith("'") else "any"
        if self._unspaced and not text.isascii():
            from sacremoses.util import is_cjk

            kind = "cjk" if is_cjk(text[0]) else kind
            joins = "cjk" if is_cjk(text[-1]) else joins
        return _Shape(text, leans_left, kind, joins)


def escape(token: str) -> str:
    """Escape the characters that are special to Moses in a token, and a final `@@`."""
    if token.isalpha():
        return token
    token = token.translate(ESCAPES)
    return token[:-1] + _AT_SIGN if token.endswith("@@") else token  # or it would mark a subword


def unescape(token: str) -> str:
    return _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], token) if "&" in token else token


def _split_raw_words(text: str) -> list[str]:
    """Split raw text at any white space, after removing control characters and applying NFC."""
    if not text.isprintable():
        text = _JUNK.sub("", text)
    return (text if text.isascii() else unicodedata.normalize("NFC", text)).split()


class Tokenizer:
    """A callable that turns a line of raw text into escaped tokens with spaces between them."""

    def __init__(self, language: str) -> None:
        self._rules = MosesRules(language)
        self._detokenizer = Detokenizer(language)
        self._spaced = _FRENCH_SPACED if language == "fr" else frozenset()
        self._cached = lru_cache(CACHE_SIZE // 2)(self._cut)
        self._plain = Memo(self._tokenize_alone)

    def __call__(self, line: str) -> str:
        found = _split_raw_words(line)
        # Words that depend on their context come back blank, and are then filled in order.
        parts = list(map(self._plain.__getitem__, found))
        found.append("")
        position, quotes = -1, ""
        for _ in range(parts.count("")):
            position = parts.index("", position + 1)
            parts[position], quotes = self.tokenize_word(
                found[position], found[position + 1], quotes
            )
        return " ".join(parts)

    def tokenize_word(self, word: str, following: str, quotes: str) -> tuple[str, str]:
        """Tokenise one word, and return its tokens with the quotes that are open after it.

        `quotes` are those open before it. `following` is the next word, which matters only if this
        one ends in a full stop.
        """
        context = self._rules.classify_context(following) if word.endswith(".") else "A"
        return self._cached(word, context, quotes)

    def _tokenize_alone(self, word: str) -> str:
        """Return a word's tokens, or "" if they depend on the next word or on open quotes."""
        if word.endswith(".") or not _QUOTE_MARKS.isdisjoint(word):
            return ""
        return self._cut(word, "A", "")[0]

    def _cut(self, word: str, context: str, quotes: str) -> tuple[str, str]:
        """Cut a word as Moses does, and rejoin the parts that the detokeniser would set apart.

        Return the escaped tokens, and the quotes that are open after the word.
        """
        # Only the places of the cuts are taken from sacremoses, which reads DOTMULTI as a dot.
        cut = self._rules.cut_word(word.replace("MULTI", "MULTJ"), context)
        if len(cut) == 1 and word not in _QUOTE_MARKS:
            return escape(word), quotes
        if len(cut) == 2 and cut[0].isalpha() and cut[1] in ".,;:!?":  # these cling to any word
            return f"{word[:-1]} {cut[1]}", quotes
        inside = {i for m in _UNCUT.finditer(word) for i in range(m.start() + 1, m.end())}
        starts: list[int] = []  # of each part
        abridged: list[str] = []
        states = [Spacing(quotes)]  # before each part, and after the last
        end = 0
        for token in cut:
            start, end = end, end + len(token)
            part, rejoin = word[start:end], start in inside
            while True:
                if rejoin:
                    start, part = starts.pop(), _abridge(abridged.pop() + part)
                    states.pop()
                text, state = self._detokenizer.step(escape(part), states[-1])
                rejoin = text[0] == " " and part not in self._spaced and abridged[-1] != "«"
                if not rejoin:
                    break
            starts.append(start)
            abridged.append(part)
            states.append(state)
        parts = (word[a:b] for a, b in pairwise([*starts, end]))
        return " ".join(map(escape, parts)), states[-1].quotes


def tokenize_keeping_placeholders(tokenize: Callable[[str], str], line: str) -> str:
    """Tokenise a line, keeping each placeholder such as `<copy1>` as one token."""
    if "<" not in line or _MASK in line or not (names := PLACEHOLDER.findall(line)):
        return tokenize(line)
    first, *rest = tokenize(PLACEHOLDER.sub(_MASK, line)).split(_MASK)
    parts = [part for name, after in zip(names, rest, strict=True) for part in (name, after)]
    return " ".join(" ".join([first, *parts]).split())


def _abridge(token: str) -> str:
    """Shorten a long token to one with the same spacing, so that a long word takes linear time.

    Spacing depends on a token's ends, and on which kinds of character lie between them.
    """
    if len(token) <= 24:
        return token
    kinds = {"a" if character.isalnum() else character for character in token[4:-4]}
    return token[:4] + "".join(sorted(kinds)) + token[-4:]
