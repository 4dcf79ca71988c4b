"""Looks a text up, whole and sentence by sentence, and decides what the backend must translate."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import InvalidTranslation, list_spans
from nmtkit.memory.lookup import TmMatch, TranslationMemory, UnitContext, VerbatimMatch
from nmtkit.memory.repair import FuzzyMatch, RepairBase, Translations, draft_of
from nmtkit.memory.store import describe_grammar
from nmtkit.quality.spans import check_fit
from nmtkit.segment.pairs import join_sentences
from nmtkit.segment.sentences import Sentence
from nmtkit.translate.units import ParsedUnit

_LEAST, _MOST_MATCHES = 25, 3  # the similarity and the number of those that steer the search
_WHOLE, _LEAD = 75, 10  # a paragraph that is so alike, and so far above its sentences, stays whole
_MOST_WORDS = 300  # a longer sentence gets an exact match or none


class LookedUp(NamedTuple):
    """A request, with what the memory has for it."""

    request: Sentence
    found: TmMatch | None = None  # the best
    draft: RepairBase | None = None  # of a match that is not exact
    matches: tuple[FuzzyMatch, ...] = ()

    @property
    def is_exact(self) -> bool:
        return bool(self.found and not self.draft)

    @property
    def similarity(self) -> int:
        return self.found.similarity if self.found else 0


class Plan(NamedTuple):
    job: ParsedUnit
    sentences: Sequence[LookedUp] = ()  # one for each of the job's requests
    verbatim: str = ""  # or else people's translation of just this text
    misfit: str = ""  # why a translation of theirs could not be used


class Planner:
    def __init__(self, memory: TranslationMemory, translations: Translations) -> None:
        self._memory, self._translations = memory, translations

    def plan(self, job: ParsedUnit, place: UnitContext) -> Plan:
        verbatim, misfit = self._memory.verbatim(job.source, place), ""
        is_corrected = self._is_corrected(job, place)
        if verbatim and (verbatim.corrects or not is_corrected) and _reads_alike(job, verbatim):
            try:
                is_foreign = verbatim.grammar != describe_grammar(job.syntax)
                check_fit(job.source, verbatim.target, job.syntax, tags=is_foreign)
                return Plan(job, verbatim=verbatim.target)
            except InvalidTranslation as reason:
                misfit = str(reason)
        plan = Plan(job, [self._look_up(r, place) for r in job.requests()], misfit=misfit)
        return plan if is_corrected else self._as_a_whole(plan, place) or plan

    def _is_corrected(self, job: ParsedUnit, place: UnitContext) -> bool:
        """Whether a correction covers one of its sentences, and so outdates the whole."""
        corrections = self._memory.corrections
        if not corrections:
            return False
        return any(corrections.exact(request.segment, place) for request in job.requests())

    def _as_a_whole(self, plan: Plan, place: UnitContext) -> Plan | None:
        """The plan for several sentences in a row as one, if the memory knows them better so."""
        job, pieces = plan.job, plan.job.pieces
        places = [n for n, piece in enumerate(pieces) if isinstance(piece, Sentence)]
        if len(places) < 2 or places[-1] - places[0] >= len(places) or job.flows:
            return None
        sizes = [len(sentence.request.words) for sentence in plan.sentences]
        apart = fmean([sentence.similarity for sentence in plan.sentences], sizes)
        request = join_sentences(list(job.requests()))
        whole = self._look_up(request, place, least=max(_WHOLE, int(apart) + _LEAD))
        if not whole.found:
            return None
        job = job._replace(pieces=[*pieces[: places[0]], request, *pieces[places[-1] + 1 :]])
        return plan._replace(job=job, sentences=[whole])

    def _look_up(self, request: Sentence, place: UnitContext, least: int = _LEAST) -> LookedUp:
        source = request.segment
        if not any(word.letters for word in request.words) and not terms_of(request):
            return LookedUp(request)
        if exact := self._memory.exact(source, place):
            return LookedUp(request, exact)
        is_short = len(request.words) <= _MOST_WORDS
        near = self._memory.near(source, least, _MOST_MATCHES, place) if is_short else []
        if not near:
            return LookedUp(request)
        drafts = [draft_of(old.source, old.target, source, self._translations) for old in near]
        matches = (
            FuzzyMatch(old.similarity / 100, draft.pieces(source))
            for old, draft in zip(near, drafts, strict=True)
        )
        return LookedUp(request, near[0], drafts[0], tuple(matches))


def terms_of(request: Sentence) -> list[str]:
    """The translations that the glossary asks for."""
    return [span.text for span in list_spans(request.segment) if span.kind == "term"]


def _reads_alike(job: ParsedUnit, verbatim: VerbatimMatch) -> bool:
    """Whether people's very string will do. One from another syntax may need escapes."""
    grammar, text = job.syntax.grammar, verbatim.target
    try:
        is_native = verbatim.grammar == describe_grammar(job.syntax)
        return is_native or grammar.write(grammar.parse(text)) == text
    except (InvalidTranslation, NmtkitError):
        return False
