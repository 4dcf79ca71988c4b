"""Looks a unit up, whole and sentence by sentence, and decides what a backend must translate."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from nmtkit.align.lexical import LexicalTable
from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import InvalidTranslation, Segment, flatten_segment, list_spans
from nmtkit.memory.context import NO_CONTEXT, UnitContext
from nmtkit.memory.lookup import TmMatch, TranslationMemory, VerbatimMatch
from nmtkit.memory.repair import PreparedMatch, prepare_match
from nmtkit.memory.store import describe_grammar
from nmtkit.quality.issues import Issue, has_issue
from nmtkit.quality.spans import check_translation
from nmtkit.segment.pairs import join_sentences
from nmtkit.segment.sentences import ParsedUnit, Sentence

_MIN_SIMILARITY, _MAX_MATCHES = 50, 3  # of fuzzy matches; less similar ones do not help the search
# Several sentences stay together if their match is this similar, and this far above their own.
_WHOLE_SIMILARITY, _WHOLE_LEAD = 75, 10
_MAX_WORDS = 300  # a longer sentence gets an exact match or none


class SentencePlan(NamedTuple):
    """A sentence with the memory's matches for it, the best first."""

    sentence: Sentence
    matches: Sequence[TmMatch] = ()
    is_adapted: bool = False  # its one match needs no backend
    issues: tuple[Issue, ...] = ()  # why a match was set aside

    @property
    def similarity(self) -> int:
        return self.matches[0].similarity if self.matches else 0

    def prepare_matches(self, table: LexicalTable) -> list[PreparedMatch]:
        """Find what the sentence changes in each of its fuzzy matches."""
        source = self.sentence.segment if self.matches else ()
        return [prepare_match(old.source, old.target, source, table) for old in self.matches]


class UnitPlan(NamedTuple):
    """How a unit is to be translated: by people's very string, or sentence by sentence."""

    unit: ParsedUnit
    sentences: Sequence[SentencePlan] = ()  # one for each of the unit's sentences
    verbatim: str = ""  # or else people's translation of just this text
    misfit: str = ""  # why people's translation could not be used
    issues: tuple[Issue, ...] = ()  # of the verbatim translation


def plan_unit(memory: TranslationMemory, unit: ParsedUnit) -> UnitPlan:
    """Choose the memory's matches for a unit. A correction of one sentence outdates the whole."""
    context = _get_context(unit)
    verbatim, misfit = memory.find_verbatim(unit.source, context), ""
    is_corrected = bool(memory.corrections and _find_corrections(memory.corrections, unit, context))
    if (
        verbatim
        and (verbatim.is_correction or not is_corrected)
        and not (verbatim.issues and _has_surer_match(memory, unit, context))
        and _needs_no_escapes(unit, verbatim)
    ):
        try:
            is_other_syntax = verbatim.grammar != describe_grammar(unit.syntax)
            texts = unit.source, verbatim.target
            check_translation(*texts, unit.syntax, "person", is_other_syntax, memory.language)
            return UnitPlan(unit, verbatim=verbatim.target, issues=verbatim.issues)
        except InvalidTranslation as reason:
            misfit = str(reason)
    sentences = [_plan_sentence(memory, sentence, context) for sentence in unit.list_sentences()]
    plan = UnitPlan(unit, sentences, misfit=misfit)
    if any(one.is_adapted and _is_correction(one.matches[0]) for one in sentences):
        return plan
    return _plan_as_one_sentence(memory, plan, context) or plan


def describe_corrections(memory: TranslationMemory, unit: ParsedUnit) -> str:
    """Join the corrections that apply to a unit, as a whole or to a sentence, into one string."""
    context = _get_context(unit)
    verbatim = memory.find_verbatim(unit.source, context)
    texts = [verbatim.target] if verbatim and verbatim.is_correction else []
    texts += [flatten_segment(match.target) for match in _find_corrections(memory, unit, context)]
    return "\n".join(dict.fromkeys(texts))


def _get_context(parsed: ParsedUnit) -> UnitContext:
    unit = parsed.unit
    return UnitContext(unit.context, unit.id, unit.source) if unit else NO_CONTEXT


def _find_corrections(
    memory: TranslationMemory, unit: ParsedUnit, context: UnitContext
) -> list[TmMatch]:
    """Return the corrections that match a unit's sentences exactly, one by one or all together."""
    sentences = unit.list_sentences()
    if _can_join(unit):
        sentences = [*sentences, join_sentences(sentences)]
    matches = (memory.find_adapted(sentence.segment, context) for sentence in sentences)
    return [match for match in matches if match and _is_correction(match)]


def _is_correction(match: TmMatch) -> bool:
    return match.is_correction and match.is_exact


def _has_surer_match(memory: TranslationMemory, unit: ParsedUnit, context: UnitContext) -> bool:
    """Say whether each of a unit's sentences has an exact match without any issue."""
    matches = [memory.find_adapted(one.segment, context) for one in unit.list_sentences()]
    return bool(matches) and all(match and not match.issues for match in matches)


def _can_join(unit: ParsedUnit) -> bool:
    """Say whether a unit has several sentences, with no layout between them."""
    places = _locate_sentences(unit)
    return len(places) > 1 and places[-1] - places[0] < len(places) and not unit.flows


def _locate_sentences(unit: ParsedUnit) -> list[int]:
    return [place for place, part in enumerate(unit.parts) if isinstance(part, Sentence)]


def _plan_as_one_sentence(
    memory: TranslationMemory, plan: UnitPlan, context: UnitContext
) -> UnitPlan | None:
    """Join a unit's adjacent sentences into one, if the memory matches them better that way."""
    unit, parts, places = plan.unit, plan.unit.parts, _locate_sentences(plan.unit)
    if not _can_join(unit):
        return None
    sizes = [len(one.sentence.words) for one in plan.sentences]
    apart = fmean([one.similarity for one in plan.sentences], sizes)
    joined = join_sentences(unit.list_sentences())
    whole = _plan_sentence(
        memory, joined, context, max(_WHOLE_SIMILARITY, int(apart) + _WHOLE_LEAD)
    )
    if not whole.matches or (not whole.matches[0].is_exact and whole.similarity < apart):
        return None
    unit = unit._replace(parts=[*parts[: places[0]], joined, *parts[places[-1] + 1 :]])
    return plan._replace(unit=unit, sentences=[whole])


def _plan_sentence(
    memory: TranslationMemory,
    sentence: Sentence,
    context: UnitContext,
    min_similarity: int = _MIN_SIMILARITY,
) -> SentencePlan:
    """Look a sentence up: for an exact match, or else for a few fuzzy ones."""
    source = sentence.segment
    if not any(word.letters for word in sentence.words) and not list_terms(source):
        return SentencePlan(sentence)
    if match := memory.find_adapted(source, context):
        if len(sentence.words) == 1 and has_issue(match.issues, "match-abbreviation"):
            return SentencePlan(sentence, issues=match.issues[:1])  # `No.` says nothing about `No`
        return SentencePlan(sentence, [match], is_adapted=True)
    if len(sentence.words) > _MAX_WORDS:
        return SentencePlan(sentence)
    return SentencePlan(sentence, memory.find_fuzzy(source, min_similarity, _MAX_MATCHES, context))


def list_terms(source: Segment) -> list[str]:
    """List the translations that the glossary asks for in a source."""
    return [span.text for span in list_spans(source) if span.kind == "term"]


def _needs_no_escapes(unit: ParsedUnit, verbatim: VerbatimMatch) -> bool:
    """Say whether people's string, perhaps from another syntax, reads the same in the unit's."""
    grammar, text = unit.syntax.grammar, verbatim.target
    try:
        is_same_syntax = verbatim.grammar == describe_grammar(unit.syntax)
        return is_same_syntax or grammar.write(grammar.parse(text)) == text
    except (InvalidTranslation, NmtkitError):
        return False
