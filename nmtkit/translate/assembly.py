"""Puts the translations of a unit's sentences together again, escapes them and checks them."""

from collections.abc import Iterator, Mapping, Sequence

from nmtkit.backends.base import Result
from nmtkit.formats.document import Edit, Origin, apply_edits
from nmtkit.markup.segment import InvalidTranslation, Span, build_segment, list_spans
from nmtkit.quality.issues import Issue, Translation, merge_issues
from nmtkit.quality.plurals import flag_shared_forms
from nmtkit.quality.spans import Author, check_spans, check_translation
from nmtkit.segment.sentences import LineAssembler, LinePart, ParsedUnit, Sentence
from nmtkit.text.plurals import has_several_plurals


def assemble_translation(
    unit: ParsedUnit, results: Iterator[Result], language: str, author: Author = "model"
) -> Translation:
    """Build a unit's translation, taking one of the `results` for each of `list_sentences`.

    A translation that fails the checks for this `author` has no text, and the reason as its issue.
    """
    flows = {
        span: flag_shared_forms(
            units, [assemble_translation(inner, results, language, author) for inner in units]
        )
        for span, units in unit.flows.items()
    }
    pairs = [(part, next(results)) for part in unit.parts if isinstance(part, Sentence)]
    outcomes: list[Translation | Result] = [one for own in flows.values() for one in own]
    outcomes += [result for _, result in pairs]
    if failed := next((result for _, result in pairs if result.has_failed), None):
        return Translation("", failed.issues[:1])
    issues = merge_issues(*[outcome.issues for outcome in outcomes])
    if any(span.name == "|" for span in flows) and has_several_plurals(language):
        issues += (
            Issue("plural-wording", "it keeps its source's branches, but the language has more"),
        )
    origins = {outcome.origin for outcome in outcomes}
    scored = [(len(one.text.split()), one.score) for own in flows.values() for one in own]
    score = average_scores([*scored, *((len(part.words), result.score) for part, result in pairs)])
    try:
        spans = {span: _translate_flows(span, own) for span, own in flows.items()}
        is_kept = all(old == new and new.text in unit.source for old, new in spans.items())
        if is_kept and all(_is_copy(*p) for p in pairs):
            origin: Origin = "model" if "model" in origins else "source"
            return Translation(unit.source, issues, origin, score=score)
        for sentence, result in pairs:
            _check_sentence(sentence, result)
        parts = build_segment(
            _join_sentences(unit.parts, (result for _, result in pairs), language)
        )
        text = unit.syntax.write(build_segment([_finish_part(part, spans) for part in parts]))
        if unit.is_checked:
            check_translation(unit.source, text, unit.syntax, author, language=language)
        if not text:
            raise InvalidTranslation("the translation is empty")
    except InvalidTranslation as reason:
        return Translation.from_failure(str(reason))
    origin = "memory" if "memory" in origins else "source"
    return Translation(text, issues, "model" if "model" in origins else origin, score=score)


def average_scores(parts: Sequence[tuple[int, float | None]]) -> float | None:
    """Return the mean score of parts with these sizes and scores, or None if one has no score."""
    weighted = [size * score for size, score in parts if score is not None]
    return sum(weighted) / (sum(n for n, _ in parts) or 1) if len(weighted) == len(parts) else None


def _is_copy(sentence: Sentence, result: Result) -> bool:
    """Say whether a result equals its source, which can then keep its very bytes."""
    first = sentence.words[0].parts[0]
    opening = next(filter(None, result.segment), "")
    if isinstance(first, str) and str(opening)[:1] != first[:1]:  # the usual, quick answer
        return False
    segment = build_segment(result.segment)
    return segment == sentence.segment and all(span.kind != "term" for span in list_spans(segment))


def _check_sentence(sentence: Sentence, result: Result) -> None:
    """Check that a model kept a sentence's spans, of which the unit's syntax knows only some."""
    if result.origin == "model":
        wanted = [part for word in sentence.words for part in word.parts if isinstance(part, Span)]
        if wanted:
            check_spans(wanted, list_spans(result.segment))


def _translate_flows(span: Span, translations: list[Translation]) -> Span:
    """Return a span with the texts inside it, such as an image's `alt`, replaced."""
    edits = []
    for flow, translation in zip(span.flows, translations, strict=True):
        if not translation.text and flow.end > flow.start:
            raise InvalidTranslation(translation.issues[0].detail)
        edits.append(Edit(flow.start, flow.end, translation.text))
    text = apply_edits(span.text, edits)
    return span if text == span.text else span._replace(text=text, flows=())


def _join_sentences(
    parts: Sequence[LinePart], results: Iterator[Result], language: str
) -> list[str | Span]:
    """Put each sentence's translation in its place among the unit's layout."""
    assembler = LineAssembler(language)
    joined: list[str | Span] = []
    for part in parts:
        if isinstance(part, Sentence):
            result = next(results)
            joined += assembler.add_sentence(part.words[0], result.segment, result.is_translated)
        else:
            joined += assembler.add_layout(part)
    return joined


def _finish_part(part: str | Span, translated: Mapping[Span, Span]) -> str | Span:
    """Make a part ready for a syntax: a guessed span is text again, and flows are translated."""
    if isinstance(part, str):
        return part
    return part.text if part.guessed else translated.get(part, part)
