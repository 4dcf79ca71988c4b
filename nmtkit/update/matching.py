"""Finding the same parts in two versions of a file, in linear time.

A part with a key is found by that key. The others lie in *sequences*, such as a page or a list,
which are aligned: equal parts anchor the alignment, as in patience diff, and the changed parts
between two anchors are paired by a score.
"""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise, product
from math import log10
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from nmtkit.formats.record import ANY_PLACE

Pair = tuple[int, int]
Scorer = Callable[[int, int], float]  # how well two parts fit; they do not if it is 0 or less
_Chain = tuple[Pair, "_Chain"] | None

SIMILAR = 0.5  # the least likeness of a text to an edited version of it
_CHANCE = 0.05  # what the best of unrelated texts gains in likeness with ten times the choice
_RELATED = 0.2  # on average, unrelated texts stay well below this likeness
_CLEAR_GAIN = 0.45  # in likeness, for which a part is taken to have left its place
_SAME_PLACE = 0.3  # the score for two parts in the same place of a gap that has kept its length
_CHUNK = 1000  # parts that are diffed at once, where none is unique
_BAND = 20  # how far from a gap's diagonal a changed part is looked for
_MOST_CHOICES = 10_000  # of pairs among parts that are all equal
_MOST_COMPARISONS = 100_000  # in the search for parts that were both moved and changed


def get_sequence(key: str) -> str | None:
    """Return the name of the sequence that holds a part, or None if its key identifies it."""
    name, mark, _ = key.partition(ANY_PLACE)
    return name if mark else None


def group_items(keys: Mapping[int, str]) -> dict[int, dict[str, int]]:
    """Map each field of a list's item, such as `steps/*/title`, to all its fields by their names.

    An item's fields are listed in the order of their names, which shows where the next one begins.
    """
    items: dict[int, dict[str, int]] = {}
    current: dict[str, dict[str, int]] = {}  # by list
    for index, key in keys.items():
        name, mark, field = key.rpartition(f"{ANY_PLACE}/")
        if mark and ANY_PLACE not in field:
            last = next(reversed(current.get(name, {})), None)
            if last is None or field.split("/") <= last.split("/"):
                current[name] = {}
            current[name][field], items[index] = index, current[name]
    return items


class Matching:
    """A growing one-to-one map from the parts of an old version to those of a new one.

    Parts are given by their indices, and only the ones that `old` and `new` have keys for count.
    The new parts in `minor` are paired only through another field of their list item.
    """

    def __init__(
        self, old: Mapping[int, str], new: Mapping[int, str], minor: Set[int] = frozenset()
    ) -> None:
        self.old, self.new = old, {n: key for n, key in new.items() if n not in minor}
        self._items = group_items(old), group_items(new)
        self.forward: dict[int, int] = {}
        self.backward: dict[int, int] = {}
        self.sequences: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, keys in enumerate((old, self.new)):
            for index, key in keys.items():
                if (name := get_sequence(key)) is not None:
                    self.sequences[name][side].append(index)
        by_key = {key: n for n, key in old.items() if ANY_PLACE not in key}
        self.same_key = {n: by_key[key] for n, key in new.items() if key in by_key}  # new to old

    def add(self, pairs: Iterable[Pair]) -> None:
        """Add those of the pairs whose two parts are still free."""
        for old, new in pairs:
            if old not in self.forward and new not in self.backward:
                self.forward[old], self.backward[new] = new, old

    def pair_fields(self) -> None:
        """Pair the other fields of each two list items that have a pair of fields."""
        for old, new in list(self.forward.items()):
            if (fields := self._items[0].get(old)) and (others := self._items[1].get(new)):
                self.add((fields[name], others[name]) for name in fields if name in others)

    def list_free(self) -> tuple[list[int], list[int]]:
        """Return the old and the new parts that have no partner yet."""
        old = [index for index in self.old if index not in self.forward]
        return old, [index for index in self.new if index not in self.backward]

    def pair_unchanged(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Pair the parts that have the same fingerprint, under one key or in one order."""
        self.add((a, b) for b, a in self.same_key.items() if old[a] == new[b])
        items = self._items[0].keys() & self.old, self._items[1].keys() & self.new
        fields = {n: (self.old[n], old[n]) for n in sorted(items[0])}
        self.add(pair_unique(fields, {n: (self.new[n], new[n]) for n in items[1]}))
        self.pair_fields()
        for olds, news in self.sequences.values():
            left, right = (
                [(self.old[a], old[a]) for a in olds],
                [(self.new[b], new[b]) for b in news],
            )
            self.add((olds[a], news[b]) for a, b in diff(left, right))
        self.pair_fields()

    def pair_same_keys(self) -> None:
        self.add((a, b) for b, a in self.same_key.items())

    def list_displaced(self) -> Iterator[int]:
        """Yield the old parts that have not kept their order in their sequence."""
        for olds, _ in self.sequences.values():
            pairs = [(index, self.forward[index]) for index in olds if index in self.forward]
            yield from (index for index, _ in set(pairs).difference(keep_in_order(pairs)))

    def list_gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """Yield the free parts between each two pairs that kept their order in a sequence."""
        for olds, news in self.sequences.values():
            places = {index: place for place, index in enumerate(news)}
            pairs = [
                (place, places[self.forward[index]])
                for place, index in enumerate(olds)
                if self.forward.get(index) in places
            ]
            anchors = [(-1, -1), *keep_in_order(pairs), (len(olds), len(news))]
            for (a, b), (c, d) in pairwise(anchors):
                left = [index for index in olds[a + 1 : c] if index not in self.forward]
                right = [index for index in news[b + 1 : d] if index not in self.backward]
                if left and right:
                    yield left, right

    def pair_changed(self, score: Scorer, likeness: Scorer) -> None:
        """Pair the changed parts: similar ones in a gap, then moved ones, then any in a gap."""
        aligned = list(self._align_gaps(score, likeness))
        self.add(pair for pair in aligned if likeness(*pair) >= SIMILAR)
        self.pair_fields()
        by_old, by_new = ({pair[side]: likeness(*pair) for pair in aligned} for side in (0, 1))
        moved = [
            (a, b)
            for a, b in self._find_similar(likeness, _CHANCE)
            if likeness(a, b) - (by_old.get(a, 0) + by_new.get(b, 0)) / 2 >= _CLEAR_GAIN
        ]
        if moved:
            self.add(moved)
            self.pair_fields()
            aligned = list(self._align_gaps(score, likeness))
        self.add(aligned)
        self.pair_fields()
        self.add(self._find_similar(likeness, 0))
        self.pair_fields()

    def _align_gaps(self, score: Scorer, likeness: Scorer) -> Iterator[Pair]:
        """Yield each gap's best pairs. Parts that fit their places leave only for a clear gain.

        Among many texts, or among ones as alike as `Step 1` and `Step 2`, some fit by chance.
        """
        for olds, news in self.list_gaps():
            pairs = align(olds, news, score)
            places = dict(zip(olds, news, strict=True)) if len(olds) == len(news) else {}
            if shifted := [(a, b) for a, b in pairs if places.get(a, b) != b]:
                in_place = fmean(likeness(a, places[a]) for a, _ in shifted)
                found = [likeness(*pair) for pair in shifted]
                excess = sum(value - SIMILAR for value in found if value > SIMILAR)
                is_chance = max(found) >= SIMILAR and excess < _CHANCE * log10(len(olds) ** 2)
                if is_chance or (in_place >= _RELATED and fmean(found) - in_place < _CLEAR_GAIN):
                    pairs = [pair for pair in places.items() if score(*pair) > 0]
            yield from pairs

    def _find_similar(self, likeness: Scorer, chance: float) -> list[Pair]:
        """Return the similar free parts of any gaps, the most alike first."""
        found = []
        for olds, news in self.sequences.values():
            left = [index for index in olds if index not in self.forward]
            right = [index for index in news if index not in self.backward]
            if 0 < (count := len(left) * len(right)) <= _MOST_COMPARISONS:
                least = SIMILAR + chance * log10(count)
                found += [(a, b) for a in left for b in right if likeness(a, b) >= least]
        return sorted(found, key=lambda pair: -likeness(*pair))


def pair_equal(old: Mapping[int, Hashable], new: Mapping[int, Hashable]) -> list[Pair]:
    """Pair the indices that have equal values, the first with the first, wherever they stand."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, value in old.items():
        waiting[value].append(index)
    return [(waiting[value].popleft(), index) for index, value in new.items() if waiting[value]]


def pair_nearest(
    old: Mapping[int, Hashable], new: Mapping[int, Hashable], score: Scorer
) -> list[Pair]:
    """Pair the indices that have equal values. Where there is a choice, high scores come first."""
    groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, values in enumerate((old, new)):
        for index, value in values.items():
            groups[value][side].append(index)
    found = Matching({}, {})
    for olds, news in groups.values():
        if 1 < len(olds) * len(news) <= _MOST_CHOICES:
            found.add(sorted(product(olds, news), key=lambda pair: -score(*pair)))
        found.add(zip(olds, news, strict=False))
    return list(found.forward.items())


def pair_unique(old: Mapping[int, Hashable], new: Mapping[int, Hashable]) -> list[Pair]:
    """Pair the indices whose value occurs just once on each side, in the old order."""
    counts = Counter(old.values()), Counter(new.values())
    places = {value: index for index, value in new.items()}
    return [(n, places[v]) for n, v in old.items() if counts[0][v] == counts[1][v] == 1]


def diff(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    """Yield the places of the items that two sequences have in common, in order."""
    anchors = keep_in_order(pair_unique(dict(enumerate(old)), dict(enumerate(new))))
    for (a, b), (c, d) in pairwise([(-1, -1), *anchors, (len(old), len(new))]):
        if c - a > 1 and d - b > 1:
            common = _diff_repeated(old[a + 1 : c], new[b + 1 : d])
            yield from ((a + 1 + x, b + 1 + y) for x, y in common)
        if c < len(old):
            yield c, d


def _diff_repeated(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[Pair]:
    """Diff two stretches without anchors, a chunk at a time, since that takes quadratic time."""
    numbers: dict[Hashable, int] = {}
    left, right = ([numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new))
    a = b = 0
    while a < len(left) and b < len(right):
        steps = Levenshtein.opcodes(left[a : a + 2 * _CHUNK], right[b : b + 2 * _CHUNK])
        is_last = max(len(left) - a, len(right) - b) <= 2 * _CHUNK
        found = [
            (step.src_start + n, step.dest_start + n)
            for step in steps
            if step.tag == "equal"
            for n in range(step.src_end - step.src_start)
        ]
        # The second half is diffed again, with what follows it.
        found = [pair for pair in found if is_last or max(pair) < _CHUNK]
        yield from ((a + x, b + y) for x, y in found)
        if is_last:
            return
        x, y = found[-1] if found and max(found[-1]) > _CHUNK // 2 else (_CHUNK - 1, _CHUNK - 1)
        a, b = a + x + 1, b + y + 1


def keep_in_order(pairs: Sequence[Pair]) -> list[Pair]:
    """Return the most pairs whose second places rise, as their first ones do."""
    ends: list[int] = []  # for each length, the lowest second place that a chain can end in
    lengths = []
    for _, place in pairs:
        length = bisect_left(ends, place)
        ends[length : length + 1] = [place]
        lengths.append(length)
    kept: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]


def align(old: Sequence[int], new: Sequence[int], score: Scorer) -> list[Pair]:
    """Return the pairs in order that have the highest sum of scores. Of equals, early ones win."""
    # Each cell has the best sum for the two rests from there, and the chain of pairs that gives it.
    below: dict[int, tuple[float, _Chain]] = {}
    width = _BAND + len(new) // len(old)
    for row in reversed(range(len(old))):
        middle = row * len(new) // len(old)
        cells: dict[int, tuple[float, _Chain]] = {}
        first, last = max(0, middle - width), min(len(new), middle + width + 1)
        lowest = min(below, default=0)
        for column in reversed(range(first, last)):
            best = below.get(max(column, lowest), (0.0, None))
            if (beside := cells.get(column + 1)) and beside[0] > best[0]:
                best = beside
            if (fit := score(old[row], new[column])) > 0:
                fit += _SAME_PLACE if row == column and len(old) == len(new) else 0
                total, chain = below.get(max(column + 1, lowest), (0.0, None))
                if total + fit >= best[0] - 1e-9:
                    best = total + fit, ((old[row], new[column]), chain)
            cells[column] = best
        below = cells
    pairs, chain = [], below[min(below)][1]
    while chain:
        pair, chain = chain
        pairs.append(pair)
    return pairs
