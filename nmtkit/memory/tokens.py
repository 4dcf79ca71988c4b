"""Segments as the memory compares them: as tokens, whatever their case and typography."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import regex

from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, build_segment
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.sentence_ends import MASK

_LETTER = rf"[[\w\p{{M}}]--[{UNSPACED}{MASK}]]"
_TOKEN = regex.compile(
    rf"""(?V1x)
    {_LETTER}+ (?: ['’] (?={_LETTER}) )?    # word, l’
    | \.\.\. | --+                          # ... --
    | \S                                    # , 猫
    """
)
_STOP = regex.compile(
    r"""(?rx)
    \s* (?: \.\.\. | :: | [.:;…。：；।۔] )?   # A question or an exclamation is another sentence.
    \s* \Z
    """
)
_PLAIN = dict.fromkeys("‘’ʼ", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑", "-")
_TYPOGRAPHY = str.maketrans(_PLAIN | dict.fromkeys("–—", "--") | {"…": "...", "\u00ad": ""})


class TmToken(NamedTuple):
    """A word, a mark or a span."""

    key: str  # equal for tokens that read alike
    part: str | Span  # as it is written
    space: str = ""  # before it; the space before an opening tag goes with the next token

    @property
    def kind(self) -> str:
        if isinstance(self.part, Span):
            return self.part.kind
        return "word" if self.key[:1].isalnum() else "mark"

    @property
    def is_tag(self) -> bool:
        return isinstance(self.part, Span) and self.part.kind not in PROTECTED_KINDS

    @property
    def text(self) -> str:
        return self.part if isinstance(self.part, str) else self.part.text


def folded(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
    return text.casefold()


def build_span_token(span: Span, space: str = "") -> TmToken:
    return TmToken(folded(span.text) if span.kind == "term" else MASK + span.text, span, space)


def tokenize_segment(segment: Segment) -> list[TmToken]:
    tokens, space = [], ""
    for part in segment:
        if isinstance(part, str):
            end = 0
            for found in _TOKEN.finditer(part):
                tokens.append(
                    TmToken(folded(found[0]), found[0], space + part[end : found.start()])
                )
                space, end = "", found.end()
            space += part[end:]
        elif part.kind == "open":
            tokens.append(build_span_token(part))
        else:
            tokens.append(build_span_token(part, space))
            space = ""
    return tokens


def join_tokens(tokens: Iterable[TmToken]) -> Segment:
    """The reverse of `tokenize_segment`, without white space at either end."""
    parts: list[str | Span] = []
    opening: list[str | Span] = []
    for token in tokens:
        if token.kind == "open":
            opening.append(token.part)
        else:
            parts += [token.space if parts else "", *opening, token.part]
            opening = []
    return build_segment(parts + opening)


def unmark_terms(segment: Segment) -> Segment:
    """A source as it was before the glossary's terms were found in it."""
    return build_segment(
        part.name if isinstance(part, Span) and part.kind == "term" else part for part in segment
    )


def split_stop(segment: Segment) -> tuple[Segment, str]:
    """A segment without its final stop, and that stop with the space around it."""
    if not segment or not isinstance(last := segment[-1], str):
        return segment, ""
    start = _STOP.match(last).start()
    return build_segment([*segment[:-1], last[:start]]), last[start:]


def build_match_key(source: Segment) -> str:
    """Equal for sources that differ only in their spans, case, typography and final stop."""
    body = split_stop(unmark_terms(source))[0]
    text = "".join([part if isinstance(part, str) else _mask(part) for part in body])
    return " ".join(_TOKEN.findall(folded(text)))


def _mask(span: Span) -> str:
    return MASK if span.kind in PROTECTED_KINDS else "" if span.kind in ("open", "close") else " "
