"""Batches as a function of the epoch and an index, so that a run can resume anywhere."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.vocabulary import END_ID, Vocabulary
from nmtkit.text.bpe import MARKER
from nmtkit.text.patterns import starts_with_unspaced_script
from nmtkit.training.data.store import TrainingCorpus

IGNORED = -1


class TrainingBatch(NamedTuple):
    """(rows, time) ids."""

    source: Ints
    previous: Ints
    target: Ints  # IGNORED where there is no loss
    given: Ints  # what each step gets of the source: its ids again, or how many of them it sees

    def share(self, rank: int, ranks: int) -> "TrainingBatch":
        """One process's rows. If none is left for it, it gets a row without loss."""
        if rank >= len(self.source):
            first = TrainingBatch(*(part[:1] for part in self))
            return first._replace(target=np.full_like(first.target, IGNORED))
        return TrainingBatch(*(part[rank::ranks] for part in self))


class Batcher(ABC):
    carries_state: bool

    def __init__(
        self, corpus: TrainingCorpus, vocabulary: Vocabulary, rows: int, seed: int
    ) -> None:
        self._corpus = corpus
        self._ids = corpus.renumbering(vocabulary)
        self._outputs = vocabulary.outputs
        self._rows = rows
        self._seed = seed
        self._epoch = -1
        self._count = 0
        scored = corpus.target.lengths[corpus.chosen] - corpus.start_pads
        self.tokens = int(scored.sum() * (1 + corpus.drawn / len(scored)))

    def count(self, epoch: int) -> int:
        """The number of batches in that epoch."""
        if epoch != self._epoch:
            self._count = self._arrange(np.random.default_rng([self._seed, epoch]))
            self._epoch = epoch
        return self._count

    def get(self, epoch: int, index: int) -> TrainingBatch:
        self.count(epoch)
        source, at, first, real = self._positions(index)
        ids = self._corpus.target.ids
        target = self._ids[ids[at]]
        # Start pads and tokens that the model cannot write lie beyond the outputs.
        target[~real | (target >= self._outputs)] = IGNORED
        previous = np.where(first, END_ID, self._ids[ids[at - 1]])
        source = self._ids[self._corpus.source.ids[source]]
        return TrainingBatch(source, previous, target, source)

    @abstractmethod
    def _arrange(self, random: np.random.Generator) -> int: ...

    @abstractmethod
    def _positions(self, index: int) -> tuple[Ints, Ints, np.ndarray, np.ndarray]:
        """Places in the source and the target, which open a sentence, and which are no filler."""


class StreamBatcher(Batcher):
    """Aligned batching: the shuffled pairs are joined into one stream, cut into rows."""

    carries_state = True

    def __init__(
        self, corpus: TrainingCorpus, vocabulary: Vocabulary, rows: int, seed: int, bptt: int
    ) -> None:
        super().__init__(corpus, vocabulary, rows, seed)
        self._bptt = bptt

    def _arrange(self, random: np.random.Generator) -> int:
        self._order = self._corpus.epoch(random)
        self._starts = np.append(0, np.cumsum(self._corpus.target.lengths[self._order]))
        even = np.linspace(0, self._starts[-1], self._rows + 1)
        self._edges = self._starts[np.searchsorted(self._starts, even)]  # rows hold whole pairs
        return -(-int(np.diff(self._edges).max()) // self._bptt)

    def _positions(self, index: int) -> tuple[Ints, Ints, np.ndarray, np.ndarray]:
        places = self._edges[:-1, None] + index * self._bptt + np.arange(self._bptt)
        real = places < self._edges[1:, None]
        places %= self._starts[-1]
        pair = np.searchsorted(self._starts, places, "right") - 1
        offset = places - self._starts[pair]
        at = self._corpus.target.starts[self._order[pair]] + offset
        return at, at, offset == 0, real

    def opening(self) -> TrainingBatch:
        """One row of a few whole pairs."""
        pairs = self._corpus.chosen[:: -(-len(self._corpus.chosen) // 4)]
        source, target = (
            self._ids[side.joined(pairs)][None]
            for side in (self._corpus.source, self._corpus.target)
        )
        return TrainingBatch(source, np.roll(target, 1), target, source)


class BucketBatcher(Batcher):
    """Pairs whose sources have one length and whose targets have similar lengths.

    A batch has the tokens of `rows` average pairs, so long sentences need no more memory.
    """

    carries_state = False

    def _arrange(self, random: np.random.Generator) -> int:
        pairs, lengths = self._corpus.epoch(random), self._corpus.target.lengths
        n, m = self._corpus.source.lengths[pairs], lengths[pairs]
        # A little noise, so that a batch's sentences do not all end at the same step.
        pairs = pairs[np.lexsort((m + 3 * random.random(len(m)), n))]
        tokens, parts = self._rows * m.mean(), []
        for group in np.split(pairs, np.flatnonzero(np.diff(np.sort(n))) + 1):
            count = round(lengths[group].sum() / tokens)
            parts += np.array_split(group, min(max(count, 1), len(group)))
        self._parts = [parts[i] for i in random.permutation(len(parts))]
        return len(parts)

    def _positions(self, index: int) -> tuple[Ints, Ints, np.ndarray, np.ndarray]:
        pairs = self._parts[index]
        source, target = self._corpus.source, self._corpus.target
        lengths = target.lengths[pairs, None]
        steps = np.arange(lengths.max())
        at = target.starts[pairs, None] + np.minimum(steps, lengths - 1)
        reading = source.starts[pairs, None] + np.arange(source.lengths[pairs[0]])
        return reading, at, steps == 0, steps < lengths


class PrefixBatcher(BucketBatcher):
    """Buckets in which half the pairs see only a growing prefix of their source."""

    def __init__(
        self,
        corpus: TrainingCorpus,
        vocabulary: Vocabulary,
        rows: int,
        seed: int,
        whole: float = 0.5,
    ) -> None:
        super().__init__(corpus, vocabulary, rows, seed)
        self._whole = whole
        inside = [
            token.endswith(MARKER) and not starts_with_unspaced_script(token)
            for token in vocabulary.tokens
        ]
        self._inside_word = np.array(inside)

    def get(self, epoch: int, index: int) -> TrainingBatch:
        return self.with_lags(epoch, index, (0.0, 7.0), self._whole)

    def with_lags(
        self, epoch: int, index: int, lags: tuple[float, float], whole: float
    ) -> TrainingBatch:
        """Each pair runs a random number of tokens ahead of the diagonal, in whole words."""
        batch = super().get(epoch, index)
        random = np.random.default_rng([self._seed, epoch, index, 2])
        rows, n = batch.source.shape
        m = self._corpus.target.lengths[self._parts[index], None]
        steps = np.arange(1, batch.target.shape[1] + 1)
        lag = np.where(random.random((rows, 1)) < whole, n + 1, random.uniform(*lags, (rows, 1)))
        path = steps * n / m + lag + random.uniform(-1, 1, batch.target.shape)
        seen = np.maximum.accumulate(path, 1).astype(np.int64).clip(1, n)
        # A word's last subword is read with its first, and the end marker with the last token.
        ends = np.where(self._inside_word[batch.source], n, np.arange(1, n + 1))
        ends[:, -2:] = n
        ends = np.minimum.accumulate(ends[:, ::-1], 1)[:, ::-1]
        return batch._replace(given=np.where(steps < m, np.take_along_axis(ends, seen - 1, 1), n))
