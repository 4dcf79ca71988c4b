"""A string with its markup parsed, and the syntax that reads and writes such strings.

One syntax inside another, such as HTML in a string that `printf` reads first.

What Markdown and reStructuredText share: marks that count only when they touch their words.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

Kind = Literal["code", "number", "symbol", "term", "open", "close", "void", "boundary"]

PROTECTED_KINDS = frozenset({"code", "number", "symbol", "term"})  # these stand where a word would
TAG_KINDS = frozenset({"open", "close", "void"})  # these stand between words, or around them


class InvalidTranslation(Exception):
    """A translation cannot stand for its source. The message is the reason, for the review."""


class Flow(NamedTuple):
    """A part of a span's text that is translated by itself, such as an image's `alt`."""

    start: int
    end: int
    syntax: "Syntax"


class Span(NamedTuple):
    """A stretch that is no language. A `boundary` stays in place, and no sentence crosses it."""

    kind: Kind
    text: str  # what the translation gets
    name: str = ""  # what an opening tag shares with its closing one; for a term, its source
    ordered: bool = False  # it takes an argument by position, so such spans keep their order
    guessed: bool = False  # it was found in the text, and is written as text
    flows: tuple[Flow, ...] = ()


Segment = tuple[str | Span, ...]


def build_segment(parts: Iterable[str | Span]) -> Segment:
    """These parts, with neighbouring texts joined and empty ones left out."""
    joined: list[str | Span] = []
    for part in filter(None, parts):
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return tuple(joined)


def list_spans(segment: Iterable[str | Span]) -> list[Span]:
    return [part for part in segment if isinstance(part, Span)]


def flatten_segment(segment: Iterable[str | Span]) -> str:
    """All of it as one string, with nothing escaped."""
    return "".join([part if isinstance(part, str) else part.text for part in segment])


@dataclass(frozen=True)
class Syntax:
    """The grammar inside a string. This base class is text without any."""

    @property
    def grammar(self) -> "Syntax":
        """What a translation is checked by. It leaves out any layout that is only inferred."""
        return self

    def parse(self, text: str) -> Segment:
        """The spans as they are written, and the text between them as it reads.

        So escapes are resolved, and a line break that only wraps becomes a space. Any string
        parses: what is malformed is text.
        """
        return (text,) if text else ()

    def write(self, segment: Segment) -> str:
        """The reverse of `parse`, for a translation. Its text is escaped, so that it stays text.

        It raises `InvalidTranslation` where that cannot be done.
        """
        return flatten_segment(segment)


PLAIN = Syntax()


_FIRST_PRIVATE = 0xF0000
_PRIVATE = re.compile("([\U000f0000-\U0010ffff])")


def stack_syntaxes(first: Syntax, then: Syntax) -> Syntax:
    """The syntax of a string that a program reads by `first`, and the result of that by `then`.

    The text of each span of `first` must parse, by itself, into that one span.
    """
    if first == PLAIN:
        return then
    return first if then == PLAIN else Layered(first, then)


@dataclass(frozen=True)
class Layered(Syntax):
    """To `then`, each span of `first` is one letter, so it may stand inside a tag or a link."""

    first: Syntax
    then: Syntax

    @property
    def grammar(self) -> Syntax:
        return Layered(self.first.grammar, self.then.grammar)

    def parse(self, text: str) -> Segment:
        letters = _Letters(text)
        parts: list[str | Span] = []
        for part in self.then.parse(letters.hide(self.first.parse(text))):
            if isinstance(part, str):
                parts += map(self._from_first, letters.reveal(part))
            else:
                parts.append(self._from_then(part, letters))
        return build_segment(parts)

    def write(self, segment: Segment) -> str:
        letters = _Letters(flatten_segment(segment))
        hidden = build_segment(self._hidden(part, letters) for part in segment)
        return self.first.write(letters.reveal(self.then.write(hidden)))

    def _from_first(self, part: str | Span) -> str | Span:
        if isinstance(part, str):
            return part
        flows = [
            flow._replace(syntax=stack_syntaxes(flow.syntax, self.then)) for flow in part.flows
        ]
        return part._replace(flows=tuple(flows))

    def _from_then(self, span: Span, letters: "_Letters") -> Span:
        """The span as `first` writes it, with what it holds of that syntax put back."""

        def written(end: int) -> str:
            return self.first.write(letters.reveal(span.text[:end]))

        flows = [
            Flow(len(written(start)), len(written(end)), stack_syntaxes(self.first, syntax))
            for start, end, syntax in span.flows
        ]
        ordered = any(held.ordered for held in [span, *list_spans(letters.reveal(span.text))])
        return span._replace(text=written(len(span.text)), ordered=ordered, flows=tuple(flows))

    def _hidden(self, part: str | Span, letters: "_Letters") -> str | Span:
        """A part as `then` gave it."""
        if isinstance(part, str):
            return part
        inside = self.first.parse(part.text)
        if len(inside) == 1 and isinstance(inside[0], Span):
            return letters.hide((part,))
        return part._replace(text=letters.hide(inside))


class _Letters:
    """Stands a private-use character, which the text does not have, in for each span."""

    def __init__(self, text: str) -> None:
        taken = set(_PRIVATE.findall(text))
        self._free = (letter for letter in map(chr, count(_FIRST_PRIVATE)) if letter not in taken)
        self._letters: dict[Span, str] = {}
        self._spans: dict[str, Span] = {}

    def hide(self, segment: Segment) -> str:
        for span in list_spans(segment):
            if span not in self._letters:
                self._letters[span] = next(self._free)
                self._spans[self._letters[span]] = span
        return "".join(part if isinstance(part, str) else self._letters[part] for part in segment)

    def reveal(self, text: str) -> Segment:
        return build_segment(self._spans.get(piece, piece) for piece in _PRIVATE.split(text))


def move_spaces_outside_marks(segment: Segment, is_mark: Callable[[Span], bool]) -> Segment:
    """The segment with the spaces just inside each pair of marks moved outside it."""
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
    """Its texts and its spans' texts, without white space, by which to compare two segments."""
    parts: list[str | Span] = []
    for part in segment:
        if isinstance(part, str):
            parts.append("".join(part.split()))
        elif part.text.strip():
            parts.append(Span("code", "".join(part.text.split())))
    return build_segment(parts)
