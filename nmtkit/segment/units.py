"""A unit's text, parsed by its syntax and cut into layout and sentences."""

from collections.abc import Callable
from typing import NamedTuple

from nmtkit.markup.segment import Segment, Span, Syntax, list_spans
from nmtkit.segment.sentences import LinePart, Sentence


class ParsedUnit(NamedTuple):
    """A text that is ready to be translated sentence by sentence."""

    source: str
    syntax: Syntax
    parts: list[LinePart]
    flows: dict[Span, list["ParsedUnit"]]  # the texts inside its spans, such as an image's `alt`
    is_checked: bool = True  # a line of plain text has no syntax that a translation could break

    def list_sentences(self) -> list[Sentence]:
        """List all that must be translated: the sentences inside its spans, and then its own."""
        sentences = [part for part in self.parts if isinstance(part, Sentence)]
        if not self.flows:
            return sentences
        inner = (unit for units in self.flows.values() for unit in units)
        return [sentence for unit in inner for sentence in unit.list_sentences()] + sentences


def parse_unit(
    source: str, syntax: Syntax, split: Callable[[Segment], list[LinePart]]
) -> ParsedUnit:
    """Parse a text and the texts inside its spans, and `split` each into layout and sentences."""
    segment = syntax.parse(source)
    flows = {
        span: [parse_unit(span.text[start:end], inner, split) for start, end, inner in span.flows]
        for span in list_spans(segment)
        if span.flows
    }
    return ParsedUnit(source, syntax, split(segment), flows)
