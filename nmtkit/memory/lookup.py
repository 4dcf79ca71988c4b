"""Several indexes as one memory, and which of their translations wins."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from nmtkit.formats.document import EXACT_SIMILARITY
from nmtkit.markup.segment import Segment, flatten_segment
from nmtkit.memory.index import IndexRow, TmIndex, decode_segment
from nmtkit.memory.substitution import carried
from nmtkit.memory.tokens import build_match_key, unmark_terms

# Similarities: of the very same source, of one whose differences can be carried over, and the next.
VERBATIM_SIMILARITY, CARRIED, MAX_FUZZY_SIMILARITY = 100, EXACT_SIMILARITY, EXACT_SIMILARITY - 1

_DAY = 86_400  # seconds; outside the corrections, the pairs of one day are equally new


class TmSource(NamedTuple):
    pairs: TmIndex
    corrects: bool = False  # its pairs win over all others, and its last over its commonest


class UnitContext(NamedTuple):
    """Where a source stands, as its unit tells it."""

    context: str = ""
    name: str = ""


NO_CONTEXT = UnitContext()


class VerbatimMatch(NamedTuple):
    """The translation of a whole unit, as it was written."""

    target: str
    grammar: str
    corrects: bool


class TmMatch(NamedTuple):
    """An old pair of segments that is like a source."""

    similarity: int
    source: Segment
    target: Segment
    whole: str  # the source of the unit that it is from
    corrects: bool
    fitted: Segment = ()  # in an exact match, the target with the differences carried over


def similarity_of(key: str, other: str) -> int:
    """By the edit distance between the tokens of two keys."""
    return min(
        int(100 * Levenshtein.normalized_similarity(key.split(), other.split())),
        MAX_FUZZY_SIMILARITY,
    )


class TranslationMemory:
    """Of several translations, a correction wins. Then comes one of the very same source, of the
    same context or key, of a later index, the newest and the commonest.
    """

    def __init__(self, layers: Sequence[TmSource]) -> None:
        self._layers = layers
        own = [layer for layer in layers if layer.corrects]
        self.corrections = (
            TranslationMemory([TmSource(layer.pairs) for layer in own]) if own else None
        )
        self._stops = {stop: end for layer in layers for stop, end in layer.pairs.stops.items()}

    def verbatim(self, source: str, place: UnitContext = NO_CONTEXT) -> VerbatimMatch | None:
        for layer, row in self._ranked(lambda index: index.verbatim(source), place):
            return VerbatimMatch(row.target, row.grammar, layer.corrects)
        return None

    def exact(self, source: Segment, place: UnitContext = NO_CONTEXT) -> TmMatch | None:
        """A pair whose source differs at most in its spans, its case and its final stop."""
        found, text = (
            self._alike(build_match_key(source), place, CARRIED),
            flatten_segment(unmark_terms(source)),
        )
        for pair in sorted(
            found, key=lambda p: (not p.corrects, flatten_segment(p.source) != text)
        ):
            if flatten_segment(pair.source) == text:
                return pair._replace(similarity=VERBATIM_SIMILARITY, fitted=pair.target)
            if fitted := carried(pair.source, pair.target, source, self._stops):
                return pair._replace(fitted=fitted)
        return None

    def near(
        self, source: Segment, least: int, most: int, place: UnitContext = NO_CONTEXT
    ) -> list[TmMatch]:
        """The `most` nearest pairs of that `least` similarity, the best first."""
        if least > MAX_FUZZY_SIMILARITY:
            return []
        key = build_match_key(source)
        keys = {other for layer in self._layers for other in layer.pairs.candidates(key)}
        found: list[TmMatch] = []
        for similarity, other in sorted([(similarity_of(key, k), k) for k in keys], reverse=True):
            if similarity < least or len(found) == most:
                break
            found += islice(self._alike(other, place, similarity), 1)
        return sorted(found, key=lambda pair: (-pair.similarity, not pair.corrects))

    def _alike(self, key: str, place: UnitContext, similarity: int) -> Iterator[TmMatch]:
        seen = set()
        for layer, row in self._ranked(lambda index: index.alike(key), place):
            if (stored := (row.source, row.target)) not in seen:
                seen.add(stored)
                source, target = map(decode_segment, stored)
                yield TmMatch(similarity, source, target, row.whole, layer.corrects)

    def _ranked(
        self, ask: Callable[[TmIndex], list[IndexRow]], place: UnitContext
    ) -> list[tuple[TmSource, IndexRow]]:
        """The rows of all layers, the best first."""
        ranks = {}
        for number, layer in enumerate(self._layers):
            rows = ask(layer.pairs)
            counts = Counter(row.target for row in rows)
            for row in rows:
                same = (row.context == place.context) + (row.name == place.name != "")
                merit = (row.date, 0) if layer.corrects else (row.date // _DAY, counts[row.target])
                ranks[layer, row] = layer.corrects, same, number, merit, row.place
        return sorted(ranks, key=ranks.__getitem__, reverse=True)
