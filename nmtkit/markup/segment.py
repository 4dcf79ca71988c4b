"""A string parsed into text and spans, and the `Syntax` that parses and writes such strings.

Syntaxes can be stacked, as for HTML in a string that `printf` reads first.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

Kind = Literal["code", "number", "symbol", "term", "open", "close", "void", "boundary"]

PROTECTED_KINDS = frozenset({"code", "number", "symbol", "term"})  # spans that stand for a word

_FIRST_PRIVATE = 0xF0000
_PRIVATE = re.compile("([\U000f0000-\U0010ffff])")


class InvalidTranslation(Exception):
    """The error for a translation that would break its source's markup. The message says how."""


class Flow(NamedTuple):
    """A range of a span's text that is translated by itself, such as an image's `alt`."""

    start: int
    end: int
    syntax: "Syntax"


class Span(NamedTuple):
    """A part of a string that is not language, such as a tag, a placeholder or code."""

    kind: Kind  # a `boundary` stays in place, and no sentence crosses it
    text: str  # the text that is written into the translation
    name: str = ""  # what an opening tag shares with its closing one; for a term, its source
    ordered: bool = False  # it takes an argument by position, so such spans keep their order
    guessed: bool = False  # a pattern found it in plain text, so it is escaped like text
    flows: tuple[Flow, ...] = ()
    samples: tuple[str, ...] = ()  # for a plural form's count, the numbers that it may stand for


Segment = tuple[str | Span, ...]


class LocatedPart(NamedTuple):
    """A part of a segment, and the range of a string that it stands for."""

    start: int
    end: int
    part: str | Span


def build_segment(parts: Iterable[str | Span]) -> Segment:
    """Build a segment from parts, joining neighbouring texts and leaving out empty ones."""
    joined: list[str | Span] = []
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part
        elif text:
            joined += text, part
            text = ""
        else:
            joined.append(part)
    return (*joined, text) if text else tuple(joined)


def splice_parts(text: str, located: Iterable[LocatedPart]) -> Segment:
    """Replace ranges of a text, given in order, by parts. Of two that overlap, the first wins."""
    parts: list[str | Span] = []
    position = 0
    for start, end, part in located:
        if start >= position:
            parts += text[position:start], part
            position = end
    return build_segment([*parts, text[position:]])


def is_tag(part: str | Span) -> bool:
    """Return whether a part is a span that stands between or around words, and not for one."""
    return isinstance(part, Span) and part.kind not in PROTECTED_KINDS


def list_spans(segment: Iterable[str | Span]) -> list[Span]:
    return [part for part in segment if isinstance(part, Span)]


def flatten_segment(segment: Iterable[str | Span]) -> str:
    """Concatenate a segment's texts and the texts of its spans, without escaping anything."""
    return "".join([part if isinstance(part, str) else part.text for part in segment])


def extract_own_text(segment: Segment) -> str:
    """Return the text between a segment's spans, with a space where they stood."""
    return " ".join([part for part in segment if isinstance(part, str)])


def extract_text(segment: Segment) -> str:
    """Return a segment's text and that inside its spans, without placeholders, tags and code."""
    own = extract_own_text(segment)
    flows = ((span.text[a:b], inner) for span in list_spans(segment) for a, b, inner in span.flows)
    return " \n ".join([own, *(extract_text(inner.parse(text)) for text, inner in flows)])


@dataclass(frozen=True)
class Syntax:
    """The markup language inside a string. This base class is plain text.

    A memory index stores `repr(syntax.grammar)`, so subclasses keep their names and fields.
    """

    @property
    def grammar(self) -> "Syntax":
        """The syntax by which a translation is checked: this one, less anything it only infers."""
        return self

    def parse(self, text: str) -> Segment:
        """Parse a string into its spans, as they are written, and the text between, as it reads.

        Escapes are resolved, and a line break that only wraps becomes a space. Any string parses,
        since malformed markup is text.
        """
        return (text,) if text else ()

    def write(self, segment: Segment) -> str:
        """Serialise a translated segment, escaping its text so that none of it becomes markup.

        Raise `InvalidTranslation` where that cannot be done.
        """
        return flatten_segment(segment)


PLAIN = Syntax()


def stack_syntaxes(first: Syntax, then: Syntax) -> Syntax:
    """Return the syntax of a string that a program reads by `first`, and the result by `then`.

    The text of each span of `first` must parse, by itself, into that one span.
    """
    if first == PLAIN:
        return then
    return first if then == PLAIN else Layered(first, then)


def list_layers(syntax: Syntax) -> list[Syntax]:
    """Return the syntaxes that are stacked in one, in the order in which they are read."""
    if isinstance(syntax, Layered):
        return [*list_layers(syntax.first), *list_layers(syntax.then)]
    return [syntax]


@dataclass(frozen=True)
class Layered(Syntax):
    """Two stacked syntaxes, such as a format string whose result is HTML.

    `then` sees each span of `first` as one letter, so a placeholder may stand in a tag or a link.
    """

    first: Syntax
    then: Syntax

    @property
    def grammar(self) -> Syntax:
        return Layered(self.first.grammar, self.then.grammar)

    def parse(self, text: str) -> Segment:
        letters = _SpanLetters(text)
        parts: list[str | Span] = []
        for part in self.then.parse(letters.hide(self.first.parse(text))):
            if isinstance(part, str):
                parts += map(self._stack_flows, letters.reveal(part))
            else:
                parts.append(self._restore_span(part, letters))
        return build_segment(parts)

    def write(self, segment: Segment) -> str:
        letters = _SpanLetters(flatten_segment(segment))
        hidden = build_segment(self._hide_first_spans(part, letters) for part in segment)
        return self.first.write(letters.reveal(self.then.write(hidden)))

    def _stack_flows(self, part: str | Span) -> str | Span:
        """Make the flows in a span of `first` use both syntaxes. Text is returned unchanged."""
        if isinstance(part, str):
            return part
        flows = [Flow(a, b, stack_syntaxes(syntax, self.then)) for a, b, syntax in part.flows]
        return part._replace(flows=tuple(flows))

    def _restore_span(self, span: Span, letters: "_SpanLetters") -> Span:
        """Rewrite a span of `then` as the string has it, with the spans of `first` put back."""

        def write_up_to(end: int) -> str:
            return self.first.write(letters.reveal(span.text[:end]))

        flows = [
            Flow(len(write_up_to(start)), len(write_up_to(end)), stack_syntaxes(self.first, syntax))
            for start, end, syntax in span.flows
        ]
        ordered = any(held.ordered for held in [span, *list_spans(letters.reveal(span.text))])
        return span._replace(text=write_up_to(len(span.text)), ordered=ordered, flows=tuple(flows))

    def _hide_first_spans(self, part: str | Span, letters: "_SpanLetters") -> str | Span:
        """Return a part as `then` saw it, with a letter in place of each span of `first`."""
        if isinstance(part, str):
            return part
        inside = self.first.parse(part.text)
        if len(inside) == 1 and isinstance(inside[0], Span):
            return letters.hide((part,))
        return part._replace(text=letters.hide(inside))


class _SpanLetters:
    """A two-way map between spans and private-use characters that the text does not contain."""

    def __init__(self, text: str) -> None:
        taken = set(_PRIVATE.findall(text))
        self._free = (letter for letter in map(chr, count(_FIRST_PRIVATE)) if letter not in taken)
        self._letters: dict[Span, str] = {}
        self._spans: dict[str, Span] = {}

    def hide(self, segment: Segment) -> str:
        """Flatten a segment into a string in which each span is one private-use character."""
        for span in list_spans(segment):
            if span not in self._letters:
                self._letters[span] = next(self._free)
                self._spans[self._letters[span]] = span
        return "".join(part if isinstance(part, str) else self._letters[part] for part in segment)

    def reveal(self, text: str) -> Segment:
        """Undo `hide`, by replacing each character that stands for a span with that span."""
        return build_segment(self._spans.get(piece, piece) for piece in _PRIVATE.split(text))


def move_spaces_outside_marks(segment: Segment, is_mark: Callable[[Span], bool]) -> Segment:
    """Move white space from just inside each pair of marks, such as `*`, to outside them.

    In Markdown and reStructuredText, a mark counts only when it touches its words.
    """
    parts = list(segment)

    def is_edge(index: int, kind: str) -> bool:
        part = parts[index] if 0 <= index < len(parts) else ""
        return isinstance(part, Span) and part.kind == kind and is_mark(part)

    before, after = [""] * len(parts), [""] * len(parts)
    for index, text in enumerate(segment):
        if not isinstance(text, str):
            continue
        first = last = index
        while is_edge(first - 1, "open"):
            first -= 1
        while is_edge(last + 1, "close"):
            last += 1
        words = text.lstrip() if first < index else text
        before[first] += text[: len(text) - len(words)]
        parts[index] = core = words.rstrip() if last > index else words
        after[last] += words[len(core) :]
    return build_segment(part for three in zip(before, parts, after, strict=True) for part in three)


def normalise_for_comparison(segment: Segment) -> Segment:
    """Strip all white space and span kinds from a segment, so that two parses can be compared."""
    parts: list[str | Span] = []
    for part in segment:
        if isinstance(part, str):
            parts.append("".join(part.split()))
        elif part.text.strip():
            parts.append(Span("code", "".join(part.text.split())))
    return build_segment(parts)
