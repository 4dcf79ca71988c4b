"""The translation memory: looks a source up in several indexes, and ranks what they have."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import Levenshtein

from nmtkit.errors import quote
from nmtkit.formats.document import EXACT_SIMILARITY
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import Segment, flatten_segment, list_spans
from nmtkit.memory.context import NO_CONTEXT, UnitContext, compare_plural_forms
from nmtkit.memory.index import IndexRow, TmIndex, decode_segment
from nmtkit.memory.meaning import find_number_issues, find_word_issues, has_rewritten_number
from nmtkit.memory.substitution import fit_exact_match
from nmtkit.memory.tokens import build_match_key, unmark_terms
from nmtkit.quality.issues import Issue, has_issue
from nmtkit.segment.pairs import SentenceAligner, join_sentences
from nmtkit.segment.words import count_words
from nmtkit.text.languages import GENERIC

if TYPE_CHECKING:
    from nmtkit.memory.terms import TermFinder
    from nmtkit.quality.concordance import Concordance

# Similarities are percentages. An exact match, which needs a substitution, lies between these two.
VERBATIM_SIMILARITY, MAX_FUZZY_SIMILARITY = 100, EXACT_SIMILARITY - 1

_DAY = 86_400  # seconds; outside the corrections, the pairs of one day are equally new
_MAX_AMBIGUOUS_WORDS = 3  # a longer source is taken to mean the same in every context
_CLEAR_MAJORITY = 3  # a translation that is this many times commoner than another has no rival


class VerbatimMatch(NamedTuple):
    """The stored translation of a whole unit whose source is the very same string."""

    target: str  # as it was written, with its markup and escapes
    grammar: str
    is_correction: bool  # it is a correction, and not one for another context or plural form
    issues: tuple[Issue, ...] = ()


class TmMatch(NamedTuple):
    """A stored pair of segments whose source is an exact or a fuzzy match for a new source."""

    similarity: int
    source: Segment
    target: Segment
    unit_source: str  # the source of the unit that the pair is from
    is_correction: bool  # it is a correction, and not one for another context or plural form
    is_own_context: bool  # it is not for another context
    issues: tuple[Issue, ...] = ()  # why it may not fit a source with the same match key
    adapted_target: Segment = ()  # for such a source: with the new spans, case and stop

    @property
    def is_exact(self) -> bool:
        return self.similarity >= EXACT_SIMILARITY


class _Rank(NamedTuple):
    """A stored translation's claims to be chosen for a unit, from the strongest to the weakest."""

    fits_form: bool  # it is not for another plural form
    is_own_correction: bool
    agreements: int  # in context and in key
    is_own_context: bool  # it has the unit's context or none
    is_same_form: bool
    is_correction: bool
    index_number: int
    date: float
    frequency: int
    position: int


class _Candidate(NamedTuple):
    rank: _Rank
    row: IndexRow
    context: UnitContext


class TranslationMemory:
    """Several indexes that are searched as one. `_Rank` orders the translations of one source."""

    def __init__(
        self,
        indexes: Sequence[TmIndex],
        corrections: Sequence[TmIndex] = (),
        language: str = GENERIC,
    ) -> None:
        """Take the indexes of corpora and of corrections, and their target language."""
        self._indexes, self._first_correction = [*indexes, *corrections], len(indexes)
        self.language = language
        self._stops = {stop: end for index in self._indexes for stop, end in index.stops.items()}
        self.corrections: TranslationMemory | None = None  # a memory of these alone
        if corrections:
            self.corrections = TranslationMemory([], corrections, language) if indexes else self

    @cached_property
    def concordance(self) -> "Concordance":
        from nmtkit.quality.concordance import Concordance

        return Concordance([index.counts for index in self._indexes])

    @cached_property
    def terms(self) -> "TermFinder":
        from nmtkit.memory.terms import TermFinder

        return TermFinder(self._indexes, self.concordance)

    def find_verbatim(self, source: str, context: UnitContext = NO_CONTEXT) -> VerbatimMatch | None:
        """Return the best translation of a whole unit that has exactly this source string."""
        ranked = self._rank_rows(lambda index: index.find_units(source), context)
        if not ranked or not (best := ranked[0]).rank.fits_form:
            return None
        issues = _find_choice_issues(best, ranked, context, source, str)
        return VerbatimMatch(best.row.target, best.row.grammar, best.rank.is_own_correction, issues)

    def find_adapted(self, source: Segment, context: UnitContext = NO_CONTEXT) -> TmMatch | None:
        """Return the best pair whose source differs at most in its spans, case and final stop.

        It is an exact match unless that difference, or its plural form, may change the meaning.
        """
        text = flatten_segment(unmark_terms(source))
        matches = list(self._find_by_key(build_match_key(source), context, EXACT_SIMILARITY))
        matches.sort(
            key=lambda match: (
                not match.is_correction,
                not match.is_own_context,
                flatten_segment(match.source) != text,
            )
        )
        doubtful = None
        for match in filter(None, (self._adapt(match, source) for match in matches)):
            if match.is_exact:
                return match
            doubtful = doubtful or match
        return doubtful

    def _adapt(self, match: TmMatch, source: Segment) -> TmMatch | None:
        """Fit a match to a source with the same match key, or return None if it needs repair."""
        old, target, new = match.source, match.target, unmark_terms(source)
        similarity, changes = VERBATIM_SIMILARITY, []
        if flatten_segment(old) != flatten_segment(new):
            fitted = fit_exact_match(old, target, new, self._stops)
            if not fitted or has_rewritten_number(old, target, new):
                return None
            swaps = zip(list_spans(old), list_spans(new), strict=True)
            changes = find_word_issues(old, target, new)
            changes += find_number_issues(old, target, swaps, self.language)
            similarity, target = EXACT_SIMILARITY, fitted
        if changes or has_issue(match.issues, "match-plural-form"):
            similarity = MAX_FUZZY_SIMILARITY
        issues = *changes, *match.issues
        return match._replace(similarity=similarity, issues=issues, adapted_target=target)

    def find_fuzzy(
        self, source: Segment, min_similarity: int, limit: int, context: UnitContext = NO_CONTEXT
    ) -> list[TmMatch]:
        """Return up to `limit` fuzzy matches of at least `min_similarity`, the best first."""
        if min_similarity > MAX_FUZZY_SIMILARITY:
            return []
        key = build_match_key(source)
        keys = {other for index in self._indexes for other in index.find_similar_keys(key)}
        scored = [(_compute_similarity(key, other), other) for other in keys]
        matches: list[TmMatch] = []
        for similarity, other in sorted(scored, reverse=True):
            if similarity < min_similarity or len(matches) == limit:
                break
            for match in islice(self._find_by_key(other, context, similarity), 1):
                matches.append(match if other == key else match._replace(issues=()))
        return sorted(matches, key=lambda match: (-match.similarity, not match.is_correction))

    def _find_by_key(self, key: str, context: UnitContext, similarity: int) -> Iterator[TmMatch]:
        """Yield the distinct pairs that have a match key, the best first, with this similarity."""
        ranked, seen = self._rank_rows(lambda index: index.find_pairs(key), context), set()
        for candidate in ranked:
            rank, row, _ = candidate
            if (encoded := (row.source, row.target)) not in seen:
                seen.add(encoded)
                source, target = map(decode_segment, encoded)
                text = flatten_segment(source)
                issues = _find_choice_issues(candidate, ranked, context, text, _decode_text)
                flags = rank.is_own_correction, rank.is_own_context
                yield TmMatch(similarity, source, target, row.unit_source, *flags, issues)

    def _rank_rows(
        self, query: Callable[[TmIndex], list[IndexRow]], unit: UnitContext
    ) -> list[_Candidate]:
        """Query every index, and rank the rows for a unit, the best first."""
        candidates = []
        for number, index in enumerate(self._indexes):
            rows, is_correction = query(index), number >= self._first_correction
            counts = Counter(row.target for row in rows)
            for row in rows:
                stored = UnitContext(row.context, row.name, row.unit_source)
                form = compare_plural_forms(unit, stored, self.language)
                is_own_context = row.context in ("", unit.context)
                rank = _Rank(
                    fits_form=form >= 0,
                    is_own_correction=is_correction and is_own_context and form >= 0,
                    agreements=[row.context == unit.context, row.name == unit.name != ""].count(
                        True
                    ),
                    is_own_context=is_own_context,
                    is_same_form=form > 0,
                    is_correction=is_correction,
                    index_number=number,
                    date=row.date if is_correction else row.date // _DAY,
                    frequency=0 if is_correction else counts[row.target],
                    position=row.position,
                )
                candidates.append(_Candidate(rank, row, stored))
        return sorted(candidates, key=lambda candidate: candidate.rank, reverse=True)


def _find_choice_issues(
    chosen: _Candidate,
    ranked: Sequence[_Candidate],
    unit: UnitContext,
    source: str,
    decode: Callable[[str], str],
) -> tuple[Issue, ...]:
    """Report a translation that is for another plural form or context, or that has a rival.

    `decode` turns a row's target into text.
    """
    rank, row, stored = chosen
    if not rank.fits_form:
        return (Issue("match-plural-form"),)
    if rank.is_own_correction or count_words(source) > _MAX_AMBIGUOUS_WORDS:
        return ()
    others = [one for one in ranked if one.row.source == row.source and one.rank.fits_form]
    wordings = {target: _list_letters(decode(target)) for target in {o.row.target for o in others}}
    rivals = [one for one in others if wordings[one.row.target] != wordings[row.target]]
    if not rank.is_own_context and stored.has_stated_meaning:
        # A translation that serves several contexts will serve this one too.
        is_general = not rivals and len({one.row.context for one in others}) > 1
        if not is_general and (rivals or unit.context or unit.is_msgid):
            return (Issue("match-context", quote(row.context)),)
    for rival in rivals:
        is_tied = rival.rank._replace(frequency=rank.frequency, position=rank.position) == rank
        if is_tied and _CLEAR_MAJORITY * rival.rank.frequency > rank.frequency:
            return (Issue("match-ambiguous", quote(decode(rival.row.target))),)
    return ()


def _decode_text(encoded: str) -> str:
    return flatten_segment(decode_segment(encoded))


def _list_letters(text: str) -> list[str]:
    """List a text's letters, so that case, punctuation and accelerators make no other wording."""
    return list(filter(str.isalpha, text.casefold()))


def _compute_similarity(key: str, other: str) -> int:
    """Return the fuzzy-match percentage of two keys, by the edit distance between their tokens."""
    similarity = Levenshtein.normalized_similarity(key.split(), other.split())
    return min(int(100 * similarity), MAX_FUZZY_SIMILARITY)


class LineMatcher:
    """The `match` stage, which looks lines up in a translation memory and needs no model."""

    def __init__(self, memory: TranslationMemory | None, languages: Sequence[str]) -> None:
        self._memory = memory or TranslationMemory([])
        self._aligner = SentenceAligner(languages or (GENERIC, GENERIC))

    def __call__(self, line: str) -> str:
        """Return the similarity, source and target of a line's best match, separated by tabs."""
        if not line.strip():
            return ""
        similarity, *texts = self._find_best_match(line)
        source, target = (" ".join(text.replace("\t", " ").splitlines()) for text in texts)
        return f"{similarity}\t{source}\t{target}"

    def _find_best_match(self, line: str) -> tuple[int, str, str]:
        """Return the similarity, source and target of a line's best match, or 0 and no text."""
        sentences = self._aligner.split_sentences(detect_syntax(line).parse(line), 0)
        segment = join_sentences(sentences).segment if sentences else ()
        verbatim, adapted = self._memory.find_verbatim(line), self._memory.find_adapted(segment)
        is_corrected = adapted and adapted.is_exact and adapted.is_correction
        if verbatim and (verbatim.is_correction or not is_corrected):
            return VERBATIM_SIMILARITY, line, verbatim.target
        matches = [adapted] if adapted else self._memory.find_fuzzy(segment, 1, limit=1)
        for match in matches:
            return match.similarity, flatten_segment(match.source), flatten_segment(match.target)
        return 0, "", ""
