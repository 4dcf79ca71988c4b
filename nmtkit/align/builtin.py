"""The built-in aligner: IBM Model 2 with a prior for the diagonal, in NumPy.

The model is that of fast_align (Dyer, Chahuneau and Smith 2013). A key is one pair of a source word
and a target word, packed into an integer.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.align.bitext import NULL, AlignmentTable, Bitext
from nmtkit.io.spool import Ints, concatenate_ranges
from nmtkit.report import Progress

Floats = NDArray[np.float32]

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # the multiplier of Fibonacci hashing
_PIECE = 1 << 20  # keys that are indexed at once
NULL_PRIOR = 0.08  # the probability that a target token has no source
DIRICHLET = 0.01  # the concentration of the sparse prior on a word's translations
FIRST_TENSION = 4.0
EM_PASSES = 4
_UNSEEN = 1e-9  # the probability of a pair of words that is not in the table
_FLOOR = 1e-30  # keeps products clear of denormal numbers, which are slow
BLOCK_CELLS = 1 << 16  # small enough for the processor's cache
CACHED_CELLS = 1 << 25  # look-ups that are cached between passes; the rest are repeated


def collect_distinct_keys(blocks: Iterable[Ints]) -> Ints:
    """Return the distinct keys of all blocks, sorted, without holding all blocks in memory."""
    pending = [np.empty(0, np.int64)]
    size = 0
    for block in blocks:
        pending.append(_merge_keys([block.ravel()]))
        size += len(pending[-1])
        if size > max(len(pending[0]) // 2, 4 * _PIECE):
            pending, size = [_merge_keys(pending)], 0
    return _merge_keys(pending)


def _merge_keys(arrays: list[Ints]) -> Ints:
    """Return the distinct keys of these arrays, sorted. The list is emptied to free memory."""
    keys = np.concatenate(arrays)
    arrays.clear()
    keys.sort()  # several times faster than np.unique, which hashes
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return keys[first]


class KeyIndex:
    """A hash table that finds many integer keys at once, with array operations.

    It uses open addressing with linear probing. The keys must be distinct and not negative.
    """

    def __init__(self, keys: Ints) -> None:
        self._missing = len(keys)
        self._keys = np.append(keys, -1)
        bits = max(4, (3 * len(keys)).bit_length())
        self._shift, self._mask = np.uint64(64 - bits), (1 << bits) - 1
        self._slots = np.full(1 << bits, self._missing, np.int32)
        for start in range(0, len(keys), _PIECE):
            waiting = np.arange(start, min(start + _PIECE, len(keys)), dtype=np.int32)
            at = self._hash(keys[waiting])
            while len(waiting):
                free = self._slots[at] == self._missing
                self._slots[at[free]] = waiting[free]
                lost = self._slots[at] != waiting
                waiting, at = waiting[lost], (at[lost] + 1) & self._mask

    def _hash(self, keys: Ints) -> Ints:
        mixed = keys.view(np.uint64) * _GOLDEN
        mixed ^= mixed >> np.uint64(32)
        mixed *= _GOLDEN
        mixed >>= self._shift
        return mixed.view(np.int64)

    def find(self, keys: Ints) -> NDArray[np.int32]:
        """Return each key's position among the indexed keys, or their number if it is absent."""
        flat = keys.ravel()
        at = self._hash(flat)
        found = self._slots.take(at)
        others = np.flatnonzero(self._keys.take(found) != flat)
        while len(others := others[found[others] != self._missing]):
            at[others] = (at[others] + 1) & self._mask
            found[others] = self._slots[at[others]]
            others = others[self._keys[found[others]] != flat[others]]
        return found.reshape(keys.shape)


@dataclass(frozen=True)
class _Block:
    """Sentence pairs whose sources have one length. Arrays are (source position, target token)."""

    bitext: Bitext
    pairs: Ints

    def build_keys(self) -> Ints:
        """Return the key of each source word with each target token. Row 0 is the NULL word."""
        source = self.bitext.source.gather_ids(self.pairs).reshape(len(self.pairs), -1)
        words = np.full((source.shape[1] + 1, len(source)), NULL, np.int64)
        words[1:] = source.T
        keys = np.repeat(words << 32, self.bitext.target.lengths[self.pairs], axis=1)
        keys |= self.bitext.target.gather_ids(self.pairs)
        return keys

    def compute_prior(self, tension: float) -> tuple[Floats, Floats]:
        """Return each link's prior if it is not NULL, and its distance from the diagonal."""
        n = self.bitext.source.lengths[self.pairs[0]]
        m = self.bitext.target.lengths[self.pairs]
        # The middles of the positions, so that neither end of a sentence is favoured.
        rows = (np.arange(n) + 0.5) / n
        columns = (concatenate_ranges(np.zeros_like(m), m) + 0.5) / np.repeat(m, m)
        distance = np.abs(rows.astype(np.float32)[:, None] - columns.astype(np.float32))
        prior = np.exp(distance * np.float32(-tension))
        prior /= prior.sum(0)
        return prior, distance


def _split_into_blocks(bitext: Bitext, pairs: Ints) -> Iterator[_Block]:
    """Group pairs by the length of their sources, into blocks of about `BLOCK_CELLS` links."""
    pairs = pairs[np.argsort(bitext.source.lengths[pairs], kind="stable")]
    n = bitext.source.lengths[pairs]
    cells = np.cumsum((n + 1) * bitext.target.lengths[pairs])
    cuts = np.flatnonzero(np.diff(n) | np.diff(cells // BLOCK_CELLS)) + 1
    return (_Block(bitext, group) for group in np.split(pairs, cuts) if len(group))


def _compute_joint(lexical: Floats, prior: Floats) -> Floats:
    """Return p(link, target token) up to a constant, overwriting the lexical probabilities."""
    lexical[0] *= NULL_PRIOR / (1 - NULL_PRIOR)
    lexical[1:] *= prior
    return lexical


def _compute_digamma(x: NDArray[Any]) -> NDArray[Any]:
    """Compute the digamma function, by four steps of its recurrence and then its series."""
    y = x + 4
    series = np.log(y) - 1 / (2 * y) - 1 / (12 * y**2) + 1 / (120 * (y * y) ** 2)
    return np.asarray(series - 1 / x - 1 / (x + 1) - 1 / (x + 2) - 1 / (x + 3))


def _maximise(keys: Ints, counts: NDArray[np.float64], probabilities: Floats) -> None:
    """Take the M step: update `probabilities` from the expected counts, by variational Bayes."""
    counts += DIRICHLET
    firsts = np.searchsorted(keys, np.arange((keys[-1] >> 32) + 2) << 32)
    totals = np.diff(np.append(0.0, np.cumsum(counts))[firsts])
    normalisers = _compute_digamma(np.maximum(totals, DIRICHLET))
    for start in range(0, len(keys), BLOCK_CELLS):  # in pieces, to keep temporary arrays small
        piece = slice(start, start + BLOCK_CELLS)
        logs = _compute_digamma(counts[piece]) - normalisers[keys[piece] >> 32]
        probabilities[piece] = np.maximum(np.exp(logs), _FLOOR)


def learn_table(bitext: Bitext, words: Sequence[str]) -> AlignmentTable:
    """Learn the translation probabilities and the tension by expectation maximisation."""
    pairs = bitext.find_complete_pairs(range(len(bitext)))
    blocks = list(_split_into_blocks(bitext, pairs))
    keys = collect_distinct_keys(block.build_keys() for block in blocks)
    index = KeyIndex(keys)
    cached: dict[int, NDArray[np.int32]] = {}
    cache_room = CACHED_CELLS
    probabilities = np.ones(len(keys), np.float32)
    tension = FIRST_TENSION
    progress = Progress("aligning")
    for iteration in range(EM_PASSES):
        counts = np.zeros(len(keys))
        slope = curvature = 0.0
        for number, block in enumerate(blocks):
            positions = cached[number] if number in cached else index.find(block.build_keys())
            if not iteration and (cache_room := cache_room - positions.size) > 0:
                cached[number] = positions
            prior, distance = block.compute_prior(tension)
            posterior = _compute_joint(probabilities.take(positions), prior)
            posterior /= posterior.sum(0)
            np.add.at(counts, positions.ravel(), posterior.ravel().astype(np.float64))
            if iteration:  # until the table has been estimated, the posterior is the prior
                linked = 1 - posterior[0]
                prior *= distance
                mean = prior.sum(0)
                slope += float((linked * mean).sum() - (posterior[1:] * distance).sum())
                curvature += float((linked * ((prior * distance).sum(0) - mean**2)).sum())
            progress.update((iteration + number / len(blocks)) / EM_PASSES)
        _maximise(keys, counts, probabilities)
        if curvature > 0:  # one Newton step towards the tension that fits the posteriors
            tension = float(np.clip(tension + slope / curvature, 0.1, 14))
    progress.close()
    ratio = float(np.mean(bitext.target.lengths[pairs] / bitext.source.lengths[pairs]))
    return AlignmentTable("builtin", tuple(words), keys, probabilities, tension, ratio)


class Linker:
    """An aligner under a learned table. Calling it yields each pair's links as Pharaoh text.

    Each target token is linked to its likeliest source token, or to none.
    """

    def __init__(self, table: AlignmentTable) -> None:
        self._index = KeyIndex(table.keys)
        self._probabilities = np.append(table.probabilities, np.float32(_UNSEEN))
        self._tension = table.tension

    def __call__(self, bitext: Bitext) -> Iterator[str]:
        for part in bitext.split():
            lengths = bitext.target.lengths[part.start : part.stop]
            starts = np.cumsum(lengths) - lengths
            best = np.zeros(lengths.sum(), np.int64)  # source position + 1, or 0 for NULL
            for block in _split_into_blocks(bitext, bitext.find_complete_pairs(part)):
                lexical = self._probabilities.take(self._index.find(block.build_keys()))
                local = block.pairs - part.start
                joint = _compute_joint(lexical, block.compute_prior(self._tension)[0])
                best[concatenate_ranges(starts[local], lengths[local])] = joint.argmax(0)
            linked = np.flatnonzero(best)
            targets = concatenate_ranges(np.zeros_like(lengths), lengths)[linked]
            codes = (best[linked] - 1) << 16 | targets
            kinds, which = np.unique(codes, return_inverse=True)
            texts = [f"{code >> 16}-{code & 0xFFFF}" for code in kinds.tolist()]
            links = list(map(texts.__getitem__, which.tolist()))
            ends = np.searchsorted(linked, starts + lengths).tolist()
            yield from (" ".join(links[a:b]) for a, b in zip([0, *ends], ends, strict=False))
