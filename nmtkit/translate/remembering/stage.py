"""The stage around the backend: people's translations come back, and near ones are mended."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from nmtkit.errors import quote
from nmtkit.formats.document import Translation, Unit
from nmtkit.markup.check import check
from nmtkit.markup.segment import spans_of, text_of
from nmtkit.memory.fitting import check_pieced, has_term, lacking_placeholders
from nmtkit.memory.lookup import NEAREST, NOWHERE, VERBATIM, Found, Memory, Place
from nmtkit.memory.mending import Mending
from nmtkit.memory.tokens import tokens_of
from nmtkit.translate.backend import Backend, Request, Result, Search
from nmtkit.translate.jobs import Job, finish
from nmtkit.translate.remembering.planning import LookedUp, Plan, Planner, terms_of

_MENDED = 60  # the least similarity of a match that is mended; a lesser one only steers the search
_NEAR = 50  # that of a unit that is said to come from the memory


class Remembering:
    def __init__(self, memory: Memory, backend: Backend, search: Search) -> None:
        self._memory, self._translations = memory, backend.translations
        self._backend, self._search = backend, search

    def translate(self, jobs: Sequence[Job], units: Sequence[Unit] = ()) -> list[Translation]:
        """What fails the check with people's text in it is translated again without."""
        places = [Place(unit.context, unit.id) for unit in units] or [NOWHERE] * len(jobs)
        plans = list(map(Planner(self._memory, self._translations).plan, jobs, places))
        if not self._translations and (glosses := self._backend.glosses(_near_words(plans))):
            self._translations = glosses
            plans = list(map(Planner(self._memory, glosses).plan, jobs, places))
        found = self._carry_out(plans)
        again = {
            n: Plan(job, list(map(LookedUp, job.requests())), misfit="; ".join(found[n].doubts[:1]))
            for n, job in enumerate(jobs)
            if not found[n].text and any(sentence.found for sentence in plans[n].sentences)
        }
        for n, translation in zip(again, self._carry_out(list(again.values())), strict=True):
            found[n] = translation
        return found if units else list(map(_as_a_line, jobs, found))

    def _carry_out(self, plans: Sequence[Plan]) -> list[Translation]:
        requests = [one.request for plan in plans for one in plan.sentences if not one.is_exact]
        fresh = iter(self._backend.translate(requests, self._search) if requests else ())
        return [self._translation(plan, fresh) for plan in plans]

    def _translation(self, plan: Plan, fresh: Iterator[Result]) -> Translation:
        if plan.verbatim:
            doubts = _lacking(list(plan.job.requests()), plan.verbatim)
            return Translation(plan.verbatim, doubts, "memory", VERBATIM, plan.job.source)
        results = [self._result(sentence, fresh) for sentence in plan.sentences]
        judge = check_pieced if any(result.origin == "memory" for result in results) else check
        translation = finish(plan.job, iter(results), self._backend.languages[1], judge)
        if plan.misfit:
            doubt = f"the memory's translation does not fit: {plan.misfit}"
            translation = translation._replace(doubts=(*translation.doubts, doubt))
        return _with_origin(translation, plan.sentences, results)

    def _result(self, sentence: LookedUp, fresh: Iterator[Result]) -> Result:
        request, found, draft = sentence
        if found and not draft:
            return remembered(request, found)
        result = next(fresh)
        if not draft:
            return result
        mending = Mending(draft, request.segment, result.segment, self._translations)
        if sentence.similarity < _MENDED:
            return result._replace(doubts=(*result.doubts, *mending.doubts_if_unchanged()))
        doubts = *(result.doubts if draft.has_new_words else ()), *mending.doubts()
        return Result(mending.mended(), result.score, doubts, "memory")


def _near_words(plans: Iterable[Plan]) -> set[str]:
    """The words of the sentences that are to be mended, and of their matches."""
    return {
        token.key
        for plan in plans
        for request, found, draft in plan.sentences
        if found and draft and found.similarity >= _MENDED
        for token in [*tokens_of(found.source), *tokens_of(request.segment)]
        if token.kind == "word"
    }


def _as_a_line(job: Job, translation: Translation) -> Translation:
    """People may have broken their translation of one line into several."""
    if "\n" in job.source or "\n" not in translation.text:
        return translation
    return translation._replace(text=unbroken(translation.text))


def unbroken(text: str) -> str:
    return re.sub(r" *\r?\n\s*", " ", text.strip("\r\n"))


def remembered(request: Request, found: Found) -> Result:
    """The result of an exact match."""
    return Result(found.fitted, 0.0, _lacking([request], text_of(found.fitted)), "memory")


def _lacking(requests: Sequence[Request], text: str) -> tuple[str, ...]:
    """People's wording wins over the glossary's, and over a guess, but a reviewer is told."""
    terms = (term for request in requests for term in terms_of(request))
    lacking = [f"the term {quote(term)}" for term in terms if not has_term(text, term)]
    spans = (span for request in requests for span in spans_of(request.segment))
    guessed = " ".join(span.text for span in spans if span.guessed)
    lacking += map(quote, lacking_placeholders(guessed, text))
    return tuple(f"the memory's translation lacks {what}" for what in lacking)


def _with_origin(
    translation: Translation, sentences: Sequence[LookedUp], results: Sequence[Result]
) -> Translation:
    """A unit's similarity is the mean of its sentences', and its match the one that gave most."""
    shares: Counter[str] = Counter()
    words = 0
    most = VERBATIM
    for (request, found, draft), result in zip(sentences, results, strict=True):
        words += len(request.words) * (result.origin != "source")
        most = NEAREST if draft or result.origin == "model" else most
        if found and result.origin == "memory":
            shares[found.whole] += found.similarity * len(request.words)
    if not (shares and translation.text):
        return translation
    if (similarity := min(shares.total() // words, most)) < _NEAR:
        return translation._replace(origin="model")
    ((match, _),) = shares.most_common(1)
    return translation._replace(origin="memory", similarity=similarity, match=match)
