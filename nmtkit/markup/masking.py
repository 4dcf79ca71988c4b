"""Finds the spans in one word of text whose syntax is unknown.

Lone words in emphasis or in quotes, which one corpus copies and another translates.

`*key*` may name a parameter and `'always'` a value, while `*not*` is only stressed.

A word as a tokeniser may see it: without its tags, and with a mask for what is protected.
"""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

import regex

from nmtkit.markup.patterns import ARGUMENT, ORDINARY, PROTECTED, UNNUMBERED, is_plural_number
from nmtkit.markup.segment import PROTECTED_KINDS, Kind, Segment, Span, build_segment, list_spans
from nmtkit.text.sentence_ends import LETTERS, MASK, find_final_stop

_TAG_NAME = regex.compile(r"<(/?)([A-Za-z][\w:-]*|\d+(?=/?>))")


class LocatedSpan(NamedTuple):
    """A span, and the stretch of a text that it stands for."""

    start: int
    end: int
    span: Span


def guess_spans(
    text: str, terms: Iterable[LocatedSpan] = (), protect: bool = True, tags: bool = False
) -> Segment:
    """The word with its `terms` and, if it is to `protect`, with what the patterns find.

    With `tags`, a word in angle brackets is a tag, whatever its name.
    """
    found = list(terms)
    if protect and not ORDINARY.fullmatch(text):
        found += [LocatedSpan(m.start(), m.end(), _span(m, tags)) for m in PROTECTED.finditer(text)]
    if MASK in text:
        literal = Span("code", MASK, guessed=True)
        found += [
            LocatedSpan(at, at + 1, literal) for at, letter in enumerate(text) if letter == MASK
        ]
    if not found:
        return (text,) if text else ()
    return _symbols_outside(_without_idle_brackets(text, _parts(text, found)))


def _parts(text: str, found: list[LocatedSpan]) -> Segment:
    """Of two that overlap, the earlier counts, or else the longer, or else the term."""
    parts: list[str | Span] = []
    position = 0
    for start, end, span in sorted(found, key=lambda one: (one.start, -one.end)):
        if start >= position:
            parts += text[position:start], span
            position = end
    return build_segment([*parts, text[position:]])


def _span(match: "regex.Match[str]", tags: bool) -> Span:
    text, group = match[0], match.lastgroup
    if group in ("open", "close"):
        return Span(group, text, text, guessed=True)
    if group == "tag" and (tags or not ARGUMENT.match(match.string, match.start())):
        kind, name = _tag(text)
        return Span(kind, text, name, guessed=True)
    if group == "symbol" or (group == "number" and is_plural_number(text)):
        return Span(group, text, guessed=True)
    ordered = "%" in text or "{" in text
    ordered = ordered and bool(UNNUMBERED.search(text.replace("%%", "")))
    return Span("code", text, ordered=ordered, guessed=True)


def _tag(text: str) -> tuple[Kind, str]:
    """Whether it opens a stretch or closes one, and the name that both share."""
    if tag := _TAG_NAME.match(text):
        return "close" if tag[1] else "void" if text.endswith("/>") else "open", tag[2].lower()
    if text.startswith("\x1b") and text.endswith("m"):
        return "open" if text.strip("\x1b[0m") else "close", "colour"
    if text.startswith("]"):
        return "close", "["
    return ("open", "[") if text in ("[", "![") else ("void", "")


def _without_idle_brackets(text: str, parts: Segment) -> Segment:
    """Without a word, as in `%s[%d]`, a pair of brackets is part of the code and no markup."""
    if "[" not in text or "]" not in text or "](" in text:
        return parts
    if any(isinstance(part, str) and LETTERS.search(part) for part in parts):
        return parts
    return build_segment(
        part.text if isinstance(part, Span) and part.text in "[]" else part for part in parts
    )


def _symbols_outside(parts: Segment) -> Segment:
    """Symbols after a full stop, such as emoji, are no part of the sentence."""
    result: list[str | Span] = []
    outside = False
    for part in parts:
        if isinstance(part, str):
            outside = bool(find_final_stop(part))
        elif part.kind == "symbol" and outside:
            part = part._replace(kind="void")
        else:
            outside = part.kind in ("void", "close") and not part.text.endswith(">")
        result.append(part)
    return tuple(result)


Copied = Callable[[str, str], bool | None]  # as `Conventions.copied`

_WORD = r"[\p{Lu}\p{Ll}][\p{Lu}\p{Ll}\d_-]*+"
_LONE_WORD = regex.compile(_WORD)
_STARRED = regex.compile(rf"\*({_WORD})\*")
_QUOTED = regex.compile(rf"(?<=(?<!\w)['\"‘“„«`]){_WORD}(?=['\"’”“»](?!\w))")
_EMPHASIS = ("*", "_", "<em>", "<i>", "<var>")


def identify_literal(span: Span) -> tuple[str, str] | None:
    """The setting and the word, if that is what the span protects."""
    if span.kind != "code":
        return None
    if span.name in ("emphasis", "quotes"):
        return span.name, span.text
    starred = None if span.guessed else _STARRED.fullmatch(span.text)
    return ("emphasis", starred[1]) if starred else None


def protect_literals(word: Segment, copied: Copied) -> Segment:
    """The word's parts, with what the corpus copies protected and what it translates laid open."""
    parts: list[str | Span] = []
    for place, part in enumerate(word):
        if isinstance(part, Span):
            parts += _opened(part, copied)
        elif _is_emphasised(word, place) and copied("emphasis", part):
            parts.append(Span("code", part, "emphasis", guessed=True))
        else:
            parts += _with_quoted(part, copied)
    return build_segment(parts)


def _opened(span: Span, copied: Copied) -> Segment:
    literal = identify_literal(span)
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


_OPENING = regex.compile(r"[\"'“‘«„]*")
_CLOSING = regex.compile(r"(?r)[\"'”’».,;:!?]{0,6}")


class MaskedRun(NamedTuple):
    """Text between tags, and what each `MASK` in it stands for."""

    text: str
    masked: tuple[Segment, ...] = ()


def _is_tag(part: str | Span) -> bool:
    return isinstance(part, Span) and part.kind not in PROTECTED_KINDS


def split_masked_runs(word: Segment) -> list[MaskedRun | Span]:
    """The word's tags, and the runs between them."""
    found: list[MaskedRun | Span] = []
    for are_tags, group in groupby(word, _is_tag):
        parts = tuple(group)
        found += list_spans(parts) if are_tags else [_run(parts)]
    return found


def _run(parts: Segment) -> MaskedRun:
    spans = list_spans(parts)
    text = "".join([part if isinstance(part, str) else MASK for part in parts])
    if len(spans) < 2 or LETTERS.search(text) or any(span.kind == "term" for span in spans):
        return MaskedRun(text, tuple((span,) for span in spans))
    # Without a word between them, as in (%d/%d), they move as one.
    opening, closing = _OPENING.match(text)[0], _CLOSING.match(text)[0]
    first, *inner, last = parts
    first = first.removeprefix(opening) if isinstance(first, str) else first
    last = last.removesuffix(closing) if isinstance(last, str) else last
    return MaskedRun(opening + MASK + closing, (build_segment([first, *inner, last]),))


def classify_masked(masked: Segment) -> str:
    """The kind of span that a mask stands for. A mixture is code."""
    kinds = [span.kind for span in list_spans(masked)]
    return kinds[0] if len(kinds) == 1 or set(kinds) == {"symbol"} else "code"
