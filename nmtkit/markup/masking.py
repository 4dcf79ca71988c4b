"""A word as a tokeniser may see it: without its tags, and with a mask for what is protected."""

from itertools import groupby
from typing import NamedTuple

import regex

from nmtkit.markup.segment import PROTECTED, Segment, Span, segment_of, spans_of
from nmtkit.text.sentence_ends import LETTERS, MASK

_OPENING = regex.compile(r"[\"'“‘«„]*")
_CLOSING = regex.compile(r"(?r)[\"'”’».,;:!?]{0,6}")


class Run(NamedTuple):
    """Text between tags, and what each `MASK` in it stands for."""

    text: str
    masked: tuple[Segment, ...] = ()


def _is_tag(part: str | Span) -> bool:
    return isinstance(part, Span) and part.kind not in PROTECTED


def runs_of(word: Segment) -> list[Run | Span]:
    """The word's tags, and the runs between them."""
    found: list[Run | Span] = []
    for are_tags, group in groupby(word, _is_tag):
        parts = tuple(group)
        found += spans_of(parts) if are_tags else [_run(parts)]
    return found


def _run(parts: Segment) -> Run:
    spans = spans_of(parts)
    text = "".join([part if isinstance(part, str) else MASK for part in parts])
    if len(spans) < 2 or LETTERS.search(text) or any(span.kind == "term" for span in spans):
        return Run(text, tuple((span,) for span in spans))
    # Without a word between them, as in (%d/%d), they move as one.
    opening, closing = _OPENING.match(text)[0], _CLOSING.match(text)[0]
    first, *inner, last = parts
    first = first.removeprefix(opening) if isinstance(first, str) else first
    last = last.removesuffix(closing) if isinstance(last, str) else last
    return Run(opening + MASK + closing, (segment_of([first, *inner, last]),))


def kind_of(masked: Segment) -> str:
    """The kind of span that a mask stands for. A mixture is code."""
    kinds = [span.kind for span in spans_of(masked)]
    return kinds[0] if len(kinds) == 1 or set(kinds) == {"symbol"} else "code"
