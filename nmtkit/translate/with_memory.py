"""Translates with a translation memory: exact matches come back, and fuzzy ones are repaired."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, FuzzyMatch, Request, Result
from nmtkit.errors import quote
from nmtkit.markup.segment import flatten_segment, list_spans
from nmtkit.memory.loader import MemoryLoader
from nmtkit.memory.lookup import (
    MAX_FUZZY_SIMILARITY,
    VERBATIM_SIMILARITY,
    TmMatch,
    TranslationMemory,
)
from nmtkit.memory.meaning import find_number_issues, find_word_issues, has_rewritten_number
from nmtkit.memory.planning import SentencePlan, UnitPlan, list_terms, plan_unit
from nmtkit.memory.repair import MatchRepair, PreparedMatch
from nmtkit.memory.tokens import tokenize_segment
from nmtkit.quality.issues import Issue, Translation, has_issue
from nmtkit.quality.meaning import has_term
from nmtkit.quality.spans import find_missing_format_strings
from nmtkit.segment.sentences import ParsedUnit, Sentence
from nmtkit.segment.words import Word
from nmtkit.translate.assembly import assemble_translation

_MIN_REPAIRED = 60  # a less similar match is not repaired, and only biases the search
_MIN_CREDITED = 50  # the least similarity of a unit that is said to come from the memory
_MAX_LIVE_WORDS = 200  # of a live sentence that is looked up; a longer one is not kept


class MemoryStep:
    """The step around a backend that uses the memory, for one batch of units."""

    def __init__(self, memory: TranslationMemory, backend: Backend, options: DecodeOptions) -> None:
        self._memory, self._backend, self._options = memory, backend, options
        self._table = backend.lexical_table
        self._refusals: set[Issue] = set()  # the backend's own, for which no match is to blame

    def translate(self, units: Sequence[ParsedUnit]) -> list[Translation]:
        """Translate units. One that fails the checks with people's text is redone without it."""
        plans = [plan_unit(self._memory, unit) for unit in units]
        if not self._table:
            self._table = self._backend.build_lexical_table(_collect_words_to_align(plans))
        found = self._carry_out(plans)
        again = {
            n: UnitPlan(
                unit, list(map(SentencePlan, unit.list_sentences())), "", failure.issues[0].detail
            )
            for n, (unit, failure) in enumerate(zip(units, found, strict=True))
            if not failure.text
            and any(sentence.matches for sentence in plans[n].sentences)
            and failure.issues[0] not in self._refusals
        }
        for n, translation in zip(again, self._carry_out(list(again.values())), strict=True):
            found[n] = translation
        return found

    def _carry_out(self, plans: Sequence[UnitPlan]) -> list[Translation]:
        """Translate all sentences without an exact match in one batch, and assemble the units."""
        wanted = [one for plan in plans for one in plan.sentences if not one.is_adapted]
        parents = [plan.unit for plan in plans for one in plan.sentences if not one.is_adapted]
        prepared = [one.prepare_matches(self._table) for one in wanted]
        requests = list(map(_build_request, wanted, prepared, parents))
        if self._backend.reads_terms:
            requests = [
                r._replace(terms=self._memory.terms.find_terms(r.segment)) for r in requests
            ]
        results = self._backend.translate(requests, self._options) if requests else []
        repaired = map(self._repair, wanted, prepared, results)
        return [self._assemble(plan, repaired) for plan in plans]

    def _repair(self, plan: SentencePlan, matches: list[PreparedMatch], fresh: Result) -> Result:
        """Merge a sentence's best fuzzy match, if it is close enough, with the backend's result."""
        if fresh.has_failed:
            self._refusals.update(fresh.issues)
            return fresh
        if not matches:
            return fresh._replace(issues=(*fresh.issues, *plan.issues)) if plan.issues else fresh
        repair = MatchRepair(matches[0], plan.sentence.segment, fresh.segment, self._table)
        if plan.similarity >= _MIN_REPAIRED:
            issues = *(fresh.issues if matches[0].has_new_words else ()), *repair.find_issues()
            issues += self._find_meaning_issues(plan, matches[0])
            return Result(repair.repair(), fresh.score, issues, "memory")
        if repair.has_new_wording:
            return fresh
        return fresh._replace(issues=(*fresh.issues, *repair.find_issues()))

    def _find_meaning_issues(self, plan: SentencePlan, match: PreparedMatch) -> tuple[Issue, ...]:
        """Report the changes from a sentence's best match that a repair does not see."""
        best, new = plan.matches[0], plan.sentence.segment
        issues = [*best.issues, *find_word_issues(best.source, best.target, new)]
        if has_rewritten_number(best.source, best.target, new):
            return *issues, Issue("match-number-rewritten")
        language = self._backend.languages[1]
        return *issues, *find_number_issues(best.source, best.target, match.swaps, language)

    def _assemble(self, plan: UnitPlan, repaired: Iterator[Result]) -> Translation:
        """Build a unit's translation from its exact matches and the next `repaired` results."""
        unit = plan.unit
        if plan.verbatim:
            issues = plan.issues + _find_omissions(unit.list_sentences(), plan.verbatim)
            match = VERBATIM_SIMILARITY, unit.source
            return Translation(plan.verbatim, issues, "memory", *match, score=0.0)
        results = [
            _use_exact_match(one.sentence, one.matches[0]) if one.is_adapted else next(repaired)
            for one in plan.sentences
        ]
        uses_memory = any(result.origin == "memory" for result in results)
        translation = assemble_translation(
            unit, iter(results), self._backend.languages[1], "repaired" if uses_memory else "model"
        )
        if plan.misfit:
            issues = *translation.issues, Issue("match-unusable", plan.misfit)
            translation = translation._replace(issues=issues)
        return _credit_memory(translation, plan.sentences, results)


class MemoryStream(BackendStream):
    """A live stream that ends a sentence as people did, if what is already written allows that."""

    def __init__(self, stream: BackendStream, loader: MemoryLoader) -> None:
        self._stream, self._loader, self.is_slow = stream, loader, stream.is_slow
        self._words: list[Word] = []
        self._written = ""
        loader.load()  # so that no word waits for an index to open

    def feed(self, sentence: Sentence, ahead: int) -> Result:
        """Pass words to the stream, and at the sentence's end look for an exact match."""
        result = self._stream.feed(sentence, ahead)
        if len(self._words) <= _MAX_LIVE_WORDS:
            self._words += sentence.words
            self._written += "" if sentence.complete else flatten_segment(result.segment)
        if not sentence.complete:
            return result
        whole, written = Sentence(self._words), self._written
        self._words, self._written = [], ""
        memory = result.is_translated and self._loader.load()
        match = memory and memory.find_adapted(whole.segment)
        if not match or len(whole.words) > _MAX_LIVE_WORDS:
            return result
        if has_issue(match.issues, "match-abbreviation"):
            return result._replace(issues=(*result.issues, *match.issues))
        if (text := join_lines(flatten_segment(match.adapted_target))).startswith(written):
            return _use_exact_match(whole, match)._replace(segment=(text.removeprefix(written),))
        return result._replace(issues=(*result.issues, Issue("match-unused", quote(text, 200))))


def join_lines(text: str) -> str:
    """Make one line of a translation that people have broken into several."""
    return re.sub(r" *\r?\n\s*", " ", text.strip("\r\n"))


def _collect_words_to_align(plans: Iterable[UnitPlan]) -> set[str]:
    """Collect the words of the sentences that will be repaired, and those of their matches."""
    return {
        token.key
        for plan in plans
        for one in plan.sentences
        if not one.is_adapted and one.similarity >= _MIN_REPAIRED
        for source in (one.matches[0].source, one.sentence.segment)
        for token in tokenize_segment(source)
        if token.kind == "word"
    }


def _build_request(
    plan: SentencePlan, prepared: list[PreparedMatch], parent: ParsedUnit
) -> Request:
    """Make the backend's request for a sentence, with what still holds of its fuzzy matches."""
    matches = (
        FuzzyMatch(
            match.similarity / 100,
            own.cut_at_changes(plan.sentence.segment),
            match.source,
            match.target,
        )
        for match, own in zip(plan.matches, prepared, strict=True)
    )
    return Request(plan.sentence, tuple(matches), parent)


def _use_exact_match(sentence: Sentence, match: TmMatch) -> Result:
    """Make a sentence's result from the memory's translation of it."""
    issues = match.issues + _find_omissions([sentence], flatten_segment(match.adapted_target))
    return Result(match.adapted_target, 0.0, issues, "memory")


def _find_omissions(sentences: Sequence[Sentence], text: str) -> tuple[Issue, ...]:
    """Report the glossary's terms and likely placeholders that people's translation lacks.

    Their wording is used all the same.
    """
    sources = [sentence.segment for sentence in sentences]
    terms = (term for source in sources for term in list_terms(source))
    lacking = [f"the term {quote(term)}" for term in terms if not has_term(text, term)]
    guessed = " ".join(span.text for one in sources for span in list_spans(one) if span.guessed)
    lacking += map(quote, find_missing_format_strings(guessed, text))
    return tuple(Issue("match-incomplete", what) for what in lacking)


def _credit_memory(
    translation: Translation, plans: Sequence[SentencePlan], results: Sequence[Result]
) -> Translation:
    """Give a translation its sentences' mean similarity, and the match that contributed most."""
    shares: Counter[str] = Counter()
    words, highest = 0, VERBATIM_SIMILARITY
    for (sentence, matches, is_adapted, _), result in zip(plans, results, strict=True):
        if result.is_translated:
            words += len(sentence.words)
        if not (is_adapted and matches[0].is_exact) and (matches or result.is_translated):
            highest = MAX_FUZZY_SIMILARITY
        if matches and result.origin == "memory":
            shares[matches[0].unit_source] += matches[0].similarity * len(sentence.words)
    if not (shares and translation.text):
        return translation
    if (similarity := min(shares.total() // words, highest)) < _MIN_CREDITED:
        return translation._replace(origin="model")
    ((match, _),) = shares.most_common(1)
    return translation._replace(origin="memory", similarity=similarity, match=match)
