"""Protects the parts of one word that must not be translated, and masks them for the tokeniser.

In text of unknown syntax, patterns guess the spans: code, URLs, numbers and tags.

A literal is a lone word in emphasis or in quotes, which one corpus copies and another translates.
`*key*` may name a parameter and `'always'` a value, while `*not*` is only stressed.
"""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

import regex

from nmtkit.markup.patterns import ARGUMENT, ORDINARY, PROTECTED, UNNUMBERED, is_plural_number
from nmtkit.markup.segment import (
    Kind,
    LocatedPart,
    Segment,
    Span,
    build_segment,
    is_tag,
    list_spans,
    splice_parts,
)
from nmtkit.text.sentence_ends import LETTERS, MASK, find_final_stop

_TAG_NAME = regex.compile(r"<(/?)([A-Za-z][\w:-]*|\d+(?=/?>))")

Copied = Callable[[str, str], bool | None]  # the type of `Conventions.is_copied`

_WORD = r"[\p{Lu}\p{Ll}][\p{Lu}\p{Ll}\d_-]*+"
_LONE_WORD = regex.compile(_WORD)
_STARRED = regex.compile(rf"\*({_WORD})\*")
_QUOTED = regex.compile(rf"(?<=(?<!\w)['\"‘“„«`]){_WORD}(?=['\"’”“»](?!\w))")
_EMPHASIS = ("*", "_", "<em>", "<i>", "<var>")

_OPENING = regex.compile(r"[\"'“‘«„]*")
_CLOSING = regex.compile(r"(?r)[\"'”’».,;:!?]{0,6}")


def guess_spans(
    text: str, terms: Iterable[LocatedPart] = (), protect: bool = True, tags: bool = False
) -> Segment:
    """Cut a word into text and spans: its glossary `terms`, and what the patterns find.

    The patterns apply only if `protect` is set. With `tags`, any word in angle brackets is a tag.
    """
    found = list(terms)
    if protect and not ORDINARY.fullmatch(text):
        for match in PROTECTED.finditer(text):
            found.append(LocatedPart(match.start(), match.end(), _build_guessed_span(match, tags)))
    if MASK in text:
        literal = Span("code", MASK, guessed=True)
        found += [LocatedPart(i, i + 1, literal) for i, letter in enumerate(text) if letter == MASK]
    if not found:
        return (text,) if text else ()
    found.sort(key=lambda one: (one.start, -one.end))
    return _detach_trailing_symbols(_unmark_code_brackets(text, splice_parts(text, found)))


def _build_guessed_span(match: "regex.Match[str]", tags: bool) -> Span:
    """Turn a match of `PROTECTED` into a span of the right kind."""
    text, group = match[0], match.lastgroup
    if group in ("open", "close"):
        return Span(group, text, text, guessed=True)
    if group == "tag" and (tags or not ARGUMENT.match(match.string, match.start())):
        kind, name = _classify_tag(text)
        return Span(kind, text, name, guessed=True)
    if group == "symbol" or (group == "number" and is_plural_number(text)):
        return Span(group, text, guessed=True)
    ordered = ("%" in text or "{" in text) and bool(UNNUMBERED.search(text.replace("%%", "")))
    return Span("code", text, ordered=ordered, guessed=True)


def _classify_tag(text: str) -> tuple[Kind, str]:
    """Return whether a guessed tag opens, closes or is void, and the name that pairs it."""
    if tag := _TAG_NAME.match(text):
        return "close" if tag[1] else "void" if text.endswith("/>") else "open", tag[2].lower()
    if text.startswith("\x1b") and text.endswith("m"):
        return "open" if text.strip("\x1b[0m") else "close", "colour"
    if text.startswith("]"):
        return "close", "["
    return ("open", "[") if text in ("[", "![") else ("void", "")


def _unmark_code_brackets(text: str, parts: Segment) -> Segment:
    """Turn square brackets back into text if the word has no letters, as in `%s[%d]`."""
    if "[" not in text or "]" not in text or "](" in text:
        return parts
    if any(isinstance(part, str) and LETTERS.search(part) for part in parts):
        return parts
    return build_segment(
        part.text if isinstance(part, Span) and part.text in "[]" else part for part in parts
    )


def _detach_trailing_symbols(parts: Segment) -> Segment:
    """Make symbols after a full stop, such as emoji, void tags, which are outside the sentence."""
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


def identify_literal(span: Span) -> tuple[str, str] | None:
    """Return the setting (`emphasis` or `quotes`) and word of a span that is a literal, or None."""
    if span.kind != "code":
        return None
    if span.name in ("emphasis", "quotes"):
        return span.name, span.text
    starred = None if span.guessed else _STARRED.fullmatch(span.text)
    return ("emphasis", starred[1]) if starred else None


def protect_literals(word: Segment, copied: Copied) -> Segment:
    """Protect a word's literals if the corpus copies them, and unprotect those it translates."""
    parts: list[str | Span] = []
    for place, part in enumerate(word):
        if isinstance(part, Span):
            parts += _unprotect_literal(part, copied)
        elif _is_emphasised(word, place) and copied("emphasis", part):
            parts.append(Span("code", part, "emphasis", guessed=True))
        else:
            parts += _protect_quoted(part, copied)
    return build_segment(parts)


def _unprotect_literal(span: Span, copied: Copied) -> Segment:
    """Turn the span `*word*` into emphasis round text, if the corpus translates that word."""
    literal = identify_literal(span)
    if literal and not span.guessed and copied(*literal) is False:
        return Span("open", "*", "*"), literal[1], Span("close", "*", "*")
    return (span,)


def _is_emphasised(word: Segment, place: int) -> bool:
    """Return whether the part at `place` is a lone word between two marks of emphasis."""
    if not 0 < place < len(word) - 1:
        return False
    opening, text, closing = word[place - 1 : place + 2]
    opens = isinstance(opening, Span) and opening.kind == "open" and opening.text in _EMPHASIS
    closes = isinstance(closing, Span) and closing.kind == "close"
    return opens and closes and bool(_LONE_WORD.fullmatch(str(text)))


def _protect_quoted(text: str, copied: Copied) -> Segment:
    """Make a span of a lone word in quotes, if the corpus copies that word."""
    found = _QUOTED.search(text)
    if not (found and copied("quotes", found[0])):
        return (text,)
    literal = Span("code", found[0], "quotes", guessed=True)
    return text[: found.start()], literal, text[found.end() :]


class MaskedRun(NamedTuple):
    """A word's text between tags, with a `MASK` for each protected span, and those spans."""

    text: str
    masked: tuple[Segment, ...] = ()


def split_masked_runs(word: Segment) -> list[MaskedRun | Span]:
    """Split a word into its tags and the runs of masked text between them."""
    found: list[MaskedRun | Span] = []
    for are_tags, group in groupby(word, is_tag):
        parts = tuple(group)
        found += list_spans(parts) if are_tags else [_mask_run(parts)]
    return found


def _mask_run(parts: Segment) -> MaskedRun:
    """Replace each span among these parts by `MASK`, or all by one if no letters part them."""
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
    """Return the kind of span that one mask stands for. A mixture of spans is `code`."""
    kinds = [span.kind for span in list_spans(masked)]
    return kinds[0] if len(kinds) == 1 or set(kinds) == {"symbol"} else "code"
