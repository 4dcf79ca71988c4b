"""One text on its way through the translator: taken apart, and put together again."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nmtkit.backends.base import Result
from nmtkit.errors import quote
from nmtkit.formats.document import Edit, Origin, apply_edits
from nmtkit.markup.segment import (
    InvalidTranslation,
    Segment,
    Span,
    Syntax,
    build_segment,
    list_spans,
)
from nmtkit.quality.issues import Translation
from nmtkit.quality.spans import check_spans
from nmtkit.segment.sentences import LineAssembler, LinePart, Sentence

Judge = Callable[[str, str, Syntax], None]  # as `check`


class ParsedUnit(NamedTuple):
    source: str
    syntax: Syntax
    pieces: list[LinePart]
    flows: dict[Span, list["ParsedUnit"]]  # the texts inside its spans
    checked: bool = True  # a line without a syntax has none to break

    def requests(self) -> Iterator[Sentence]:
        for jobs in self.flows.values():
            for job in jobs:
                yield from job.requests()
        yield from (piece for piece in self.pieces if isinstance(piece, Sentence))


def parse_unit(source: str, syntax: Syntax, cut: Callable[[Segment], list[LinePart]]) -> ParsedUnit:
    segment = syntax.parse(source)
    flows = {
        span: [parse_unit(span.text[start:end], inner, cut) for start, end, inner in span.flows]
        for span in list_spans(segment)
        if span.flows
    }
    return ParsedUnit(source, syntax, cut(segment), flows)


def assemble_translation(
    job: ParsedUnit, results: Iterator[Result], language: str, judge: Judge = check_spans
) -> Translation:
    """The checked translation. It takes a result for each of the job's requests."""
    inner = {
        span: [assemble_translation(one, results, language, judge) for one in own]
        for span, own in job.flows.items()
    }
    sentences = [(piece, next(results)) for piece in job.pieces if isinstance(piece, Sentence)]
    outcomes: list[Translation | Result] = [one for own in inner.values() for one in own]
    outcomes += [result for _, result in sentences]
    doubts = tuple(dict.fromkeys([doubt for outcome in outcomes for doubt in outcome.issues]))
    origins = {outcome.origin for outcome in outcomes}
    try:
        spans = {span: _with_flows(span, own) for span, own in inner.items()}
        if all(a == b for a, b in spans.items()) and all(_is_copy(*pair) for pair in sentences):
            return Translation(job.source, doubts, "model" if "model" in origins else "source")
        for request, result in sentences:
            _check_spans(request, result)
        segment = _assembled(job.pieces, (result for _, result in sentences), language)
        text = job.syntax.write(_written(segment, spans))
        if not text:
            raise InvalidTranslation("the translation is empty")
        if job.checked:
            judge(job.source, text, job.syntax)
    except InvalidTranslation as reason:
        return Translation.from_failure(str(reason))
    origin: Origin = "memory" if "memory" in origins else "source"
    return Translation(text, doubts, "model" if "model" in origins else origin)


def _is_copy(request: Sentence, result: Result) -> bool:
    """Whether nothing was translated, so that the source can keep its very bytes."""
    first, segment = request.words[0].parts[0], build_segment(result.segment)
    if isinstance(first, str) and not str(segment[0] if segment else "").startswith(first):
        return False
    return segment == request.segment and all(span.kind != "term" for span in list_spans(segment))


def _check_spans(request: Sentence, result: Result) -> None:
    """The patterns' spans become text, so the check by the syntax would not miss them."""
    wanted = [part for word in request.words for part in word.parts if isinstance(part, Span)]
    if wanted and result.origin == "model":
        for span in Counter(wanted) - Counter(list_spans(result.segment)):
            raise InvalidTranslation(f"it lacks {quote(span.text)}")


def _with_flows(span: Span, translations: list[Translation]) -> Span:
    edits = []
    for flow, translation in zip(span.flows, translations, strict=True):
        if not translation.text and flow.end > flow.start:
            raise InvalidTranslation(translation.issues[0].detail)
        edits.append(Edit(flow.start, flow.end, translation.text))
    text = apply_edits(span.text, edits)
    return span if text == span.text else span._replace(text=text, flows=())


def _assembled(
    pieces: list[LinePart], results: Iterator[Result], language: str
) -> list[str | Span]:
    assembler = LineAssembler(language)
    parts: list[str | Span] = []
    for piece in pieces:
        if isinstance(piece, Sentence):
            parts += assembler.sentence(
                piece.words[0], (r := next(results)).segment, r.origin != "source"
            )
        else:
            parts += assembler.layout(piece)
    return parts


def _written(parts: list[str | Span], translated: dict[Span, Span]) -> Segment:
    """As a syntax writes it: what was guessed is text again, and the flows are translated."""
    return build_segment(
        [
            part
            if isinstance(part, str)
            else part.text
            if part.guessed
            else translated.get(part, part)
            for part in parts
        ]
    )
