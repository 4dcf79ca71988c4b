"""The tokens and keys by which the memory compares segments, ignoring case and typography."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import regex

from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, build_segment, is_tag
from nmtkit.segment.case import MATCH_STOP, find_ending
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.records import CACHE_SIZE, Memo
from nmtkit.text.sentence_ends import MASK

_LETTER = rf"[[\w\p{{M}}]--[{UNSPACED}{MASK}]]"
_TOKEN = regex.compile(
    rf"""(?V1x)
    {_LETTER}+ (?: ['’] (?={_LETTER}) )?    # word, l’
    | \.\.\. | --+                          # ... --
    | \S                                    # , 猫
    """
)
_PLAIN = dict.fromkeys("‘’ʼ", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑", "-")
_TYPOGRAPHY = str.maketrans(_PLAIN | dict.fromkeys("–—", "--") | {"…": "...", "\u00ad": ""})


class TmToken(NamedTuple):
    """A word, a punctuation mark or a span, as the translation memory compares it."""

    key: str  # equal for tokens that differ only in case and typography
    part: str | Span  # the token as it is written
    space: str = ""  # before the token; the space before an opening tag goes with the next token

    @property
    def kind(self) -> str:
        """The span's kind, or else "word" or "mark"."""
        if isinstance(self.part, Span):
            return self.part.kind
        return "word" if self.key[:1].isalnum() else "mark"

    @property
    def is_tag(self) -> bool:
        return is_tag(self.part)

    @property
    def text(self) -> str:
        return self.part if isinstance(self.part, str) else self.part.text


def _fold_text(text: str) -> str:
    """Fold the case of text, and replace typographic quotes, dashes and ellipses with ASCII."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    return text.casefold()


def build_span_token(span: Span, space: str = "") -> TmToken:
    """Build a span's token. A term is compared as a word is, and any other span as written."""
    return TmToken(_fold_text(span.text) if span.kind == "term" else MASK + span.text, span, space)


def tokenize_segment(segment: Segment) -> list[TmToken]:
    """Split a segment into words, punctuation marks and spans."""
    tokens, space = [], ""
    for part in segment:
        if isinstance(part, str):
            end = 0
            for found in _TOKEN.finditer(part):
                space += part[end : found.start()]
                tokens.append(TmToken(_fold_text(found[0]), found[0], space))
                space, end = "", found.end()
            space += part[end:]
        elif part.kind == "open":
            tokens.append(build_span_token(part))
        else:
            tokens.append(build_span_token(part, space))
            space = ""
    return tokens


def join_tokens(tokens: Iterable[TmToken]) -> Segment:
    """Join tokens into a segment, without white space at either end."""
    parts: list[str | Span] = []
    opening_tags: list[str | Span] = []
    for token in tokens:
        if token.kind == "open":
            opening_tags.append(token.part)
        else:
            parts += [token.space if parts else "", *opening_tags, token.part]
            opening_tags = []
    return build_segment(parts + opening_tags)


def unmark_terms(segment: Segment) -> Segment:
    """Replace each glossary term in a source with the text in which it was found."""
    return build_segment(
        [part.name if isinstance(part, Span) and part.kind == "term" else part for part in segment]
    )


# Corpora repeat their words, so each one is folded and tokenised once.
_WORD_KEYS = Memo(lambda word: " ".join(_TOKEN.findall(_fold_text(word))), CACHE_SIZE)


def build_match_key(source: Segment) -> str:
    """Build the key under which a source is indexed: its tokens, separated by spaces.

    Sources have the same key if they differ only in their spans, case, typography and final stop.
    """
    source = unmark_terms(source)
    text = "".join([part if isinstance(part, str) else _mask_span(part) for part in source])
    words = text.removesuffix(find_ending(source, MATCH_STOP)).split(" ")
    return " ".join(filter(None, map(_WORD_KEYS.__getitem__, words)))


def _mask_span(span: Span) -> str:
    """Return what stands for a span in a key: `MASK` if it is protected, and otherwise no token."""
    if span.kind in PROTECTED_KINDS:
        return MASK
    return "" if span.kind in ("open", "close") else " "
