"""Finds the spans in one word of text whose syntax is unknown."""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from nmtkit.markup.patterns import ARGUMENT, ORDINARY, PROTECTED, UNNUMBERED, is_plural
from nmtkit.markup.segment import Kind, Segment, Span, segment_of
from nmtkit.text.sentence_ends import LETTERS, MASK, stop_of

_TAG_NAME = regex.compile(r"<(/?)([A-Za-z][\w:-]*|\d+(?=/?>))")


class Found(NamedTuple):
    """A span, and the stretch of a text that it stands for."""

    start: int
    end: int
    span: Span


def guessed(
    text: str, terms: Iterable[Found] = (), protect: bool = True, tags: bool = False
) -> Segment:
    """The word with its `terms` and, if it is to `protect`, with what the patterns find.

    With `tags`, a word in angle brackets is a tag, whatever its name.
    """
    found = list(terms)
    if protect and not ORDINARY.fullmatch(text):
        found += [Found(m.start(), m.end(), _span(m, tags)) for m in PROTECTED.finditer(text)]
    if MASK in text:
        literal = Span("code", MASK, guessed=True)
        found += [Found(at, at + 1, literal) for at, letter in enumerate(text) if letter == MASK]
    if not found:
        return (text,) if text else ()
    return _symbols_outside(_without_idle_brackets(text, _parts(text, found)))


def _parts(text: str, found: list[Found]) -> Segment:
    """Of two that overlap, the earlier counts, or else the longer, or else the term."""
    parts: list[str | Span] = []
    position = 0
    for start, end, span in sorted(found, key=lambda one: (one.start, -one.end)):
        if start >= position:
            parts += text[position:start], span
            position = end
    return segment_of([*parts, text[position:]])


def _span(match: "regex.Match[str]", tags: bool) -> Span:
    text, group = match[0], match.lastgroup
    if group in ("open", "close"):
        return Span(group, text, text, guessed=True)
    if group == "tag" and (tags or not ARGUMENT.match(match.string, match.start())):
        kind, name = _tag(text)
        return Span(kind, text, name, guessed=True)
    if group == "symbol" or (group == "number" and is_plural(text)):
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
    return segment_of(
        part.text if isinstance(part, Span) and part.text in "[]" else part for part in parts
    )


def _symbols_outside(parts: Segment) -> Segment:
    """Symbols after a full stop, such as emoji, are no part of the sentence."""
    result: list[str | Span] = []
    outside = False
    for part in parts:
        if isinstance(part, str):
            outside = bool(stop_of(part))
        elif part.kind == "symbol" and outside:
            part = part._replace(kind="void")
        else:
            outside = part.kind in ("void", "close") and not part.text.endswith(">")
        result.append(part)
    return tuple(result)
