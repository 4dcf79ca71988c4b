"""Finds many integer keys at once: a hash table whose probes are array operations.

IBM Model 2 with a prior for the diagonal (Dyer, Chahuneau and Smith 2013), in NumPy.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.align.bitext import NULL, AlignmentTable, Bitext
from nmtkit.io.spool import Ints, concatenate_ranges
from nmtkit.report import Progress

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_PIECE = 1 << 20


def distinct(blocks: Iterable[Ints]) -> Ints:
    """The sorted keys of all blocks, in memory that follows their number, not the blocks'."""
    held = [np.empty(0, np.int64)]
    size = 0
    for block in blocks:
        held.append(_unique([block.ravel()]))
        size += len(held[-1])
        if size > max(len(held[0]) // 2, 4 * _PIECE):
            held, size = [_unique(held)], 0
    return _unique(held)


def _unique(arrays: list[Ints]) -> Ints:
    keys = np.concatenate(arrays)
    arrays.clear()
    keys.sort()  # several times faster than np.unique, which hashes
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return keys[first]


class KeyIndex:
    """Open addressing with linear probing, over distinct keys that are not negative."""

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
        """Each key's position, or the number of keys where it is absent."""
        flat = keys.ravel()
        at = self._hash(flat)
        found = self._slots.take(at)
        others = np.flatnonzero(self._keys.take(found) != flat)
        while len(others := others[found[others] != self._missing]):
            at[others] = (at[others] + 1) & self._mask
            found[others] = self._slots[at[others]]
            others = others[self._keys[found[others]] != flat[others]]
        return found.reshape(keys.shape)


Floats = NDArray[np.float32]

NULL_PRIOR = 0.08
DIRICHLET = 0.01
FIRST_TENSION = 4.0
EM_PASSES = 4
_UNSEEN = 1e-9
_FLOOR = 1e-30  # keeps products clear of denormal numbers, which are slow
_BLOCK_CELLS = 1 << 16  # small enough for the processor's cache
_KEPT_CELLS = 1 << 25  # look-ups kept between passes; the rest are repeated


@dataclass(frozen=True)
class _Block:
    """Pairs with sources of one length. Arrays are (source position, target token)."""

    bitext: Bitext
    pairs: Ints

    def keys(self) -> Ints:
        """Row 0 is the NULL word."""
        source = self.bitext.source.joined(self.pairs).reshape(len(self.pairs), -1)
        words = np.full((source.shape[1] + 1, len(source)), NULL, np.int64)
        words[1:] = source.T
        keys = np.repeat(words << 32, self.bitext.target.lengths[self.pairs], axis=1)
        keys |= self.bitext.target.joined(self.pairs)
        return keys

    def prior(self, tension: float) -> tuple[Floats, Floats]:
        """Each source position's probability if the link is not NULL, and its distance."""
        n = self.bitext.source.lengths[self.pairs[0]]
        m = self.bitext.target.lengths[self.pairs]
        # The middles of the positions, so that neither end of a sentence is favoured.
        columns = ((concatenate_ranges(np.zeros_like(m), m) + 0.5) / np.repeat(m, m)).astype(
            np.float32
        )
        distance = np.abs(((np.arange(n) + 0.5) / n).astype(np.float32)[:, None] - columns)
        prior = np.exp(distance * np.float32(-tension))
        prior /= prior.sum(0)
        return prior, distance


def _blocks(bitext: Bitext, pairs: Ints) -> Iterator[_Block]:
    pairs = pairs[np.argsort(bitext.source.lengths[pairs], kind="stable")]
    n = bitext.source.lengths[pairs]
    cells = np.cumsum((n + 1) * bitext.target.lengths[pairs])
    cuts = np.flatnonzero(np.diff(n) | np.diff(cells // _BLOCK_CELLS)) + 1
    return (_Block(bitext, group) for group in np.split(pairs, cuts) if len(group))


def _joint(lexical: Floats, prior: Floats) -> Floats:
    """p(link, target token), up to a constant. It overwrites `lexical`."""
    lexical[0] *= NULL_PRIOR / (1 - NULL_PRIOR)
    lexical[1:] *= prior
    return lexical


def _digamma(x: NDArray[Any]) -> NDArray[Any]:
    """Four steps of the recurrence, then the asymptotic series."""
    y = x + 4
    series = np.log(y) - 1 / (2 * y) - 1 / (12 * y**2) + 1 / (120 * (y * y) ** 2)
    return np.asarray(series - 1 / x - 1 / (x + 1) - 1 / (x + 2) - 1 / (x + 3))


def _maximise(keys: Ints, counts: NDArray[np.float64], probabilities: Floats) -> None:
    """The variational Bayes update, a piece at a time to keep temporaries small."""
    counts += DIRICHLET
    firsts = np.searchsorted(keys, np.arange((keys[-1] >> 32) + 2) << 32)
    totals = np.diff(np.append(0.0, np.cumsum(counts))[firsts])
    normalisers = _digamma(np.maximum(totals, DIRICHLET))
    for start in range(0, len(keys), _BLOCK_CELLS):
        piece = slice(start, start + _BLOCK_CELLS)
        logs = _digamma(counts[piece]) - normalisers[keys[piece] >> 32]
        probabilities[piece] = np.maximum(np.exp(logs), _FLOOR)


def learn_table(bitext: Bitext, words: Sequence[str]) -> AlignmentTable:
    """Estimate the table and the tension by expectation maximisation."""
    pairs = bitext.usable(range(len(bitext)))
    blocks = list(_blocks(bitext, pairs))
    keys = distinct(block.keys() for block in blocks)
    index = KeyIndex(keys)
    kept: dict[int, NDArray[np.int32]] = {}
    room = _KEPT_CELLS
    probabilities = np.ones(len(keys), np.float32)
    tension = FIRST_TENSION
    progress = Progress("aligning")
    for iteration in range(EM_PASSES):
        counts = np.zeros(len(keys))
        slope = curvature = 0.0
        for number, block in enumerate(blocks):
            slots = kept[number] if number in kept else index.find(block.keys())
            if not iteration and (room := room - slots.size) > 0:
                kept[number] = slots
            prior, distance = block.prior(tension)
            posterior = _joint(probabilities.take(slots), prior)
            posterior /= posterior.sum(0)
            np.add.at(counts, slots.ravel(), posterior.ravel().astype(np.float64))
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
    """Picks each target token's best link under a table."""

    def __init__(self, table: AlignmentTable) -> None:
        self._index = KeyIndex(table.keys)
        self._probabilities = np.append(table.probabilities, np.float32(_UNSEEN))
        self._tension = table.tension

    def __call__(self, bitext: Bitext) -> Iterator[str]:
        for part in bitext.parts():
            lengths = bitext.target.lengths[part.start : part.stop]
            starts = np.cumsum(lengths) - lengths
            best = np.zeros(lengths.sum(), np.int64)  # source position + 1, or 0 for NULL
            for block in _blocks(bitext, bitext.usable(part)):
                lexical = self._probabilities.take(self._index.find(block.keys()))
                local = block.pairs - part.start
                joint = _joint(lexical, block.prior(self._tension)[0])
                best[concatenate_ranges(starts[local], lengths[local])] = joint.argmax(0)
            linked = np.flatnonzero(best)
            codes = (best[linked] - 1) << 16 | concatenate_ranges(np.zeros_like(lengths), lengths)[
                linked
            ]
            kinds, which = np.unique(codes, return_inverse=True)
            spelled = [f"{code >> 16}-{code & 0xFFFF}" for code in kinds.tolist()]
            links = list(map(spelled.__getitem__, which.tolist()))
            ends = np.searchsorted(linked, starts + lengths).tolist()
            yield from (" ".join(links[a:b]) for a, b in zip([0, *ends], ends, strict=False))
