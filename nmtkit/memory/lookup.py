"""The translation memory: looks a source up in several indexes, and ranks what they have."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from nmtkit.formats.document import EXACT_SIMILARITY
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import Segment, flatten_segment
from nmtkit.memory.index import IndexRow, TmIndex, decode_segment
from nmtkit.memory.substitution import fit_exact_match
from nmtkit.memory.tokens import build_match_key, unmark_terms
from nmtkit.segment.pairs import SentenceAligner, join_sentences
from nmtkit.text.languages import GENERIC

# Similarities are percentages. An exact match, which needs a substitution, lies between these two.
VERBATIM_SIMILARITY, MAX_FUZZY_SIMILARITY = 100, EXACT_SIMILARITY - 1

_DAY = 86_400  # seconds; outside the corrections, the pairs of one day are equally new


class UnitContext(NamedTuple):
    """What tells two units with the same source apart: a context such as `msgctxt`, and a key."""

    context: str = ""
    name: str = ""


NO_CONTEXT = UnitContext()


class VerbatimMatch(NamedTuple):
    """The stored translation of a whole unit whose source is the very same string."""

    target: str  # as it was written, with its markup and escapes
    grammar: str
    is_correction: bool


class TmMatch(NamedTuple):
    """A stored pair of segments whose source is an exact or a fuzzy match for a new source."""

    similarity: int
    source: Segment
    target: Segment
    unit_source: str  # the source of the unit that the pair is from
    is_correction: bool
    adapted_target: Segment = ()  # for an exact match: with the new spans, case and stop


class TranslationMemory:
    """Several indexes that are searched as one.

    Of several translations, a correction wins. Next comes one of the very same source, then one
    with the same context or key, one from a later index, the newest, and the commonest.
    """

    def __init__(self, indexes: Sequence[TmIndex], corrections: Sequence[TmIndex] = ()) -> None:
        self._indexes, self._first_correction = [*indexes, *corrections], len(indexes)
        self.corrections = TranslationMemory(corrections) if corrections else None
        self._stops = {stop: end for index in self._indexes for stop, end in index.stops.items()}

    def find_verbatim(self, source: str, context: UnitContext = NO_CONTEXT) -> VerbatimMatch | None:
        """Return the best translation of a whole unit that has exactly this source string."""
        for row, is_correction in self._rank_rows(lambda index: index.find_units(source), context):
            return VerbatimMatch(row.target, row.grammar, is_correction)
        return None

    def find_exact(self, source: Segment, context: UnitContext = NO_CONTEXT) -> TmMatch | None:
        """Return the best pair whose source differs at most in its spans, case and final stop."""
        text = flatten_segment(unmark_terms(source))
        matches = list(self._find_by_key(build_match_key(source), context, EXACT_SIMILARITY))
        matches.sort(key=lambda one: (not one.is_correction, flatten_segment(one.source) != text))
        for match in matches:
            if flatten_segment(match.source) == text:
                return match._replace(similarity=VERBATIM_SIMILARITY, adapted_target=match.target)
            if adapted_target := fit_exact_match(match.source, match.target, source, self._stops):
                return match._replace(adapted_target=adapted_target)
        return None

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
            matches += islice(self._find_by_key(other, context, similarity), 1)
        return sorted(matches, key=lambda match: (-match.similarity, not match.is_correction))

    def _find_by_key(self, key: str, context: UnitContext, similarity: int) -> Iterator[TmMatch]:
        """Yield the distinct pairs that have a match key, the best first, with this similarity."""
        seen = set()
        for row, is_correction in self._rank_rows(lambda index: index.find_pairs(key), context):
            if (encoded := (row.source, row.target)) not in seen:
                seen.add(encoded)
                source, target = map(decode_segment, encoded)
                yield TmMatch(similarity, source, target, row.unit_source, is_correction)

    def _rank_rows(
        self, query: Callable[[TmIndex], list[IndexRow]], context: UnitContext
    ) -> list[tuple[IndexRow, bool]]:
        """Query every index, and return each row and whether it is a correction, the best first."""
        ranks = {}
        for number, index in enumerate(self._indexes):
            rows, is_correction = query(index), number >= self._first_correction
            counts = Counter(row.target for row in rows)
            for row in rows:
                agreements = [row.context == context.context, row.name == context.name != ""]
                merit = (row.date, 0) if is_correction else (row.date // _DAY, counts[row.target])
                rank = is_correction, agreements.count(True), number, merit, row.position
                ranks[row, is_correction] = rank
        return sorted(ranks, key=ranks.__getitem__, reverse=True)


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
        verbatim, exact = self._memory.find_verbatim(line), self._memory.find_exact(segment)
        if verbatim and (verbatim.is_correction or not (exact and exact.is_correction)):
            return VERBATIM_SIMILARITY, line, verbatim.target
        matches = [exact] if exact else self._memory.find_fuzzy(segment, min_similarity=1, limit=1)
        for match in matches:
            return match.similarity, flatten_segment(match.source), flatten_segment(match.target)
        return 0, "", ""
