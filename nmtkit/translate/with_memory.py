"""The stage around the backend: people's translations come back, and near ones are mended.

The part of the memory that costs a live translation no lag.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, Request, Result
from nmtkit.errors import quote
from nmtkit.formats.document import Unit
from nmtkit.markup.segment import flatten_segment, list_spans
from nmtkit.memory.loader import MemoryLoader
from nmtkit.memory.lookup import (
    MAX_FUZZY_SIMILARITY,
    NO_CONTEXT,
    VERBATIM_SIMILARITY,
    TmMatch,
    TranslationMemory,
    UnitContext,
)
from nmtkit.memory.repair import Mending
from nmtkit.memory.tokens import tokenize_segment
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.spans import check_pieced, check_spans, has_term, lacking_placeholders
from nmtkit.segment.sentences import Sentence
from nmtkit.segment.words import Word
from nmtkit.translate.planning import LookedUp, Plan, Planner, terms_of
from nmtkit.translate.units import ParsedUnit, assemble_translation

_MENDED = 60  # the least similarity of a match that is mended; a lesser one only steers the search
_NEAR = 50  # that of a unit that is said to come from the memory


class Remembering:
    def __init__(self, memory: TranslationMemory, backend: Backend, search: DecodeOptions) -> None:
        self._memory, self._translations = memory, backend.translations
        self._backend, self._search = backend, search

    def translate(
        self, jobs: Sequence[ParsedUnit], units: Sequence[Unit] = ()
    ) -> list[Translation]:
        """What fails the check with people's text in it is translated again without."""
        places = [UnitContext(unit.context, unit.id) for unit in units] or [NO_CONTEXT] * len(jobs)
        plans = list(map(Planner(self._memory, self._translations).plan, jobs, places))
        if not self._translations and (glosses := self._backend.glosses(_near_words(plans))):
            self._translations = glosses
            plans = list(map(Planner(self._memory, glosses).plan, jobs, places))
        found = self._carry_out(plans)
        again = {
            n: Plan(
                job,
                list(map(LookedUp, job.requests())),
                misfit="".join(i.detail for i in found[n].issues[:1]),
            )
            for n, job in enumerate(jobs)
            if not found[n].text and any(sentence.found for sentence in plans[n].sentences)
        }
        for n, translation in zip(again, self._carry_out(list(again.values())), strict=True):
            found[n] = translation
        return found if units else list(map(_as_a_line, jobs, found))

    def _carry_out(self, plans: Sequence[Plan]) -> list[Translation]:
        requests = [
            Request(one.request, one.matches)
            for plan in plans
            for one in plan.sentences
            if not one.is_exact
        ]
        fresh = iter(self._backend.translate(requests, self._search) if requests else ())
        return [self._translation(plan, fresh) for plan in plans]

    def _translation(self, plan: Plan, fresh: Iterator[Result]) -> Translation:
        if plan.verbatim:
            doubts = _lacking(list(plan.job.requests()), plan.verbatim)
            return Translation(
                plan.verbatim, doubts, "memory", VERBATIM_SIMILARITY, plan.job.source
            )
        results = [self._result(sentence, fresh) for sentence in plan.sentences]
        judge = (
            check_pieced if any(result.origin == "memory" for result in results) else check_spans
        )
        translation = assemble_translation(
            plan.job, iter(results), self._backend.languages[1], judge
        )
        if plan.misfit:
            doubt = Issue("match-unusable", plan.misfit)
            translation = translation._replace(issues=(*translation.issues, doubt))
        return _with_origin(translation, plan.sentences, results)

    def _result(self, sentence: LookedUp, fresh: Iterator[Result]) -> Result:
        request, found, draft, _ = sentence
        if found and not draft:
            return remembered(request, found)
        result = next(fresh)
        if not draft:
            return result
        mending = Mending(draft, request.segment, result.segment, self._translations)
        if sentence.similarity < _MENDED:
            return result._replace(issues=(*result.issues, *mending.doubts_if_unchanged()))
        doubts = *(result.issues if draft.has_new_words else ()), *mending.doubts()
        return Result(mending.mended(), result.score, doubts, "memory")


def _near_words(plans: Iterable[Plan]) -> set[str]:
    """The words of the sentences that are to be mended, and of their matches."""
    return {
        token.key
        for plan in plans
        for request, found, draft, _ in plan.sentences
        if found and draft and found.similarity >= _MENDED
        for token in [*tokenize_segment(found.source), *tokenize_segment(request.segment)]
        if token.kind == "word"
    }


def _as_a_line(job: ParsedUnit, translation: Translation) -> Translation:
    """People may have broken their translation of one line into several."""
    if "\n" in job.source or "\n" not in translation.text:
        return translation
    return translation._replace(text=unbroken(translation.text))


def unbroken(text: str) -> str:
    return re.sub(r" *\r?\n\s*", " ", text.strip("\r\n"))


def remembered(request: Sentence, found: TmMatch) -> Result:
    """The result of an exact match."""
    return Result(found.fitted, 0.0, _lacking([request], flatten_segment(found.fitted)), "memory")


def _lacking(requests: Sequence[Sentence], text: str) -> tuple[Issue, ...]:
    """People's wording wins over the glossary's, and over a guess, but a reviewer is told."""
    terms = (term for request in requests for term in terms_of(request))
    lacking = [f"the term {quote(term)}" for term in terms if not has_term(text, term)]
    spans = (span for request in requests for span in list_spans(request.segment))
    guessed = " ".join(span.text for span in spans if span.guessed)
    lacking += map(quote, lacking_placeholders(guessed, text))
    return tuple(Issue("match-incomplete", what) for what in lacking)


def _with_origin(
    translation: Translation, sentences: Sequence[LookedUp], results: Sequence[Result]
) -> Translation:
    """A unit's similarity is the mean of its sentences', and its match the one that gave most."""
    shares: Counter[str] = Counter()
    words = 0
    most = VERBATIM_SIMILARITY
    for (request, found, draft, _), result in zip(sentences, results, strict=True):
        words += len(request.words) * (result.origin != "source")
        most = MAX_FUZZY_SIMILARITY if draft or result.origin == "model" else most
        if found and result.origin == "memory":
            shares[found.whole] += found.similarity * len(request.words)
    if not (shares and translation.text):
        return translation
    if (similarity := min(shares.total() // words, most)) < _NEAR:
        return translation._replace(origin="model")
    ((match, _),) = shares.most_common(1)
    return translation._replace(origin="memory", similarity=similarity, match=match)


_MOST_WORDS = 200  # of a sentence that is looked up; a longer one is not kept


class RememberingStream(BackendStream):
    """At its end, a sentence is finished as people did, if what has been written allows that."""

    def __init__(self, stream: BackendStream, memories: MemoryLoader) -> None:
        self._stream, self._memories = stream, memories
        self._words: list[Word] = []
        self._written = ""
        memories.current()  # so that no word waits for an index to open

    def feed(self, request: Sentence, ahead: int) -> Result:
        result = self._stream.feed(request, ahead)
        if len(self._words) <= _MOST_WORDS:
            self._words += request.words
            self._written += "" if request.complete else flatten_segment(result.segment)
        if not request.complete:
            return result
        sentence, written = Sentence(self._words), self._written
        self._words, self._written = [], ""
        memory = result.origin != "source" and self._memories.current()
        found = memory and memory.exact(sentence.segment)
        if not found or len(sentence.words) > _MOST_WORDS:
            return result
        if (text := unbroken(flatten_segment(found.fitted))).startswith(written):
            return remembered(sentence, found)._replace(segment=(text.removeprefix(written),))
        return result._replace(issues=(*result.issues, Issue("match-unused", quote(text, 200))))
