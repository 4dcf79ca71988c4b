"""One syntax inside another, such as HTML in a string that `printf` reads first."""

import re
from dataclasses import dataclass
from itertools import count

from nmtkit.markup.segment import PLAIN, Flow, Segment, Span, Syntax, segment_of, spans_of, text_of

_FIRST_PRIVATE = 0xF0000
_PRIVATE = re.compile("([\U000f0000-\U0010ffff])")


def layered(first: Syntax, then: Syntax) -> Syntax:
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
        return segment_of(parts)

    def write(self, segment: Segment) -> str:
        letters = _Letters(text_of(segment))
        hidden = segment_of(self._hidden(part, letters) for part in segment)
        return self.first.write(letters.reveal(self.then.write(hidden)))

    def _from_first(self, part: str | Span) -> str | Span:
        if isinstance(part, str):
            return part
        flows = [flow._replace(syntax=layered(flow.syntax, self.then)) for flow in part.flows]
        return part._replace(flows=tuple(flows))

    def _from_then(self, span: Span, letters: "_Letters") -> Span:
        """The span as `first` writes it, with what it holds of that syntax put back."""

        def written(end: int) -> str:
            return self.first.write(letters.reveal(span.text[:end]))

        flows = [
            Flow(len(written(start)), len(written(end)), layered(self.first, syntax))
            for start, end, syntax in span.flows
        ]
        ordered = any(held.ordered for held in [span, *spans_of(letters.reveal(span.text))])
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
        for span in spans_of(segment):
            if span not in self._letters:
                self._letters[span] = next(self._free)
                self._spans[self._letters[span]] = span
        return "".join(part if isinstance(part, str) else self._letters[part] for part in segment)

    def reveal(self, text: str) -> Segment:
        return segment_of(self._spans.get(piece, piece) for piece in _PRIVATE.split(text))
