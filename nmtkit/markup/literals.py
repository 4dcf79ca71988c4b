"""Lone words in emphasis or in quotes, which one corpus copies and another translates.

`*key*` may name a parameter and `'always'` a value, while `*not*` is only stressed.
"""

from collections.abc import Callable

import regex

from nmtkit.markup.segment import Segment, Span, segment_of

Copied = Callable[[str, str], bool | None]  # as `Conventions.copied`

_WORD = r"[\p{Lu}\p{Ll}][\p{Lu}\p{Ll}\d_-]*+"
_LONE_WORD = regex.compile(_WORD)
_STARRED = regex.compile(rf"\*({_WORD})\*")
_QUOTED = regex.compile(rf"(?<=(?<!\w)['\"‘“„«`]){_WORD}(?=['\"’”“»](?!\w))")
_EMPHASIS = ("*", "_", "<em>", "<i>", "<var>")


def literal_of(span: Span) -> tuple[str, str] | None:
    """The setting and the word, if that is what the span protects."""
    if span.kind != "code":
        return None
    if span.name in ("emphasis", "quotes"):
        return span.name, span.text
    starred = None if span.guessed else _STARRED.fullmatch(span.text)
    return ("emphasis", starred[1]) if starred else None


def with_literals(word: Segment, copied: Copied) -> Segment:
    """The word's parts, with what the corpus copies protected and what it translates laid open."""
    parts: list[str | Span] = []
    for place, part in enumerate(word):
        if isinstance(part, Span):
            parts += _opened(part, copied)
        elif _is_emphasised(word, place) and copied("emphasis", part):
            parts.append(Span("code", part, "emphasis", guessed=True))
        else:
            parts += _with_quoted(part, copied)
    return segment_of(parts)


def _opened(span: Span, copied: Copied) -> Segment:
    literal = literal_of(span)
    if literal and not span.guessed and copied(*literal) is False:
        return Span("open", "*", "*"), literal[1], Span("close", "*", "*")
    return (span,)


def _is_emphasised(word: Segment, place: int) -> bool:
    if not 0 < place < len(word) - 1:
        return False
    opening, text, closing = word[place - 1 : place + 2]
    opens = isinstance(opening, Span) and opening.kind == "open" and opening.text in _EMPHASIS
    closes = isinstance(closing, Span) and closing.kind == "close"
    return opens and closes and bool(_LONE_WORD.fullmatch(str(text)))


def _with_quoted(text: str, copied: Copied) -> Segment:
    found = _QUOTED.search(text)
    if not (found and copied("quotes", found[0])):
        return (text,)
    return (
        text[: found.start()],
        Span("code", found[0], "quotes", guessed=True),
        text[found.end() :],
    )
