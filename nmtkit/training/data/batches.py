"""Training batches. Each is a function of its epoch and index, so a run can resume anywhere."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.vocabulary import END_ID, Vocabulary
from nmtkit.training.data.store import TrainingCorpus
from nmtkit.training.profile.word_links import is_inside_word

IGNORED = -1  # a target id that adds nothing to the loss


class TrainingBatch(NamedTuple):
    """The token ids of one batch. Every array has the shape (rows, time)."""

    source: Ints
    previous: Ints  # the target token before each step
    target: Ints
    given: Ints  # each step's input: the source id, or how many source tokens are visible

    def select_shard(self, rank: int, ranks: int) -> "TrainingBatch":
        """Return the rows for one of `ranks` processes, or a row without loss if none is left."""
        if rank >= len(self.source):
            first = TrainingBatch(*(part[:1] for part in self))
            return first._replace(target=np.full_like(first.target, IGNORED))
        return TrainingBatch(*(part[rank::ranks] for part in self))


@dataclass
class Batcher(ABC):
    """Cuts each epoch of a corpus into batches, in an order that follows from the seed."""

    corpus: TrainingCorpus
    vocabulary: Vocabulary
    rows: int
    seed: int

    def __post_init__(self) -> None:
        corpus = self.corpus
        self._ids = corpus.map_ids(self.vocabulary)
        self._epoch = -1
        scored = corpus.target.lengths[corpus.chosen] - corpus.start_pads
        self.tokens_per_epoch = int(scored.sum() * (1 + corpus.variants_per_epoch / len(scored)))

    def count(self, epoch: int) -> int:
        """Return the number of batches in an epoch, and make that epoch the current one."""
        if epoch != self._epoch:
            self._count = self._arrange_epoch(np.random.default_rng([self.seed, epoch]))
            self._epoch = epoch
        return self._count

    def get(self, epoch: int, index: int) -> TrainingBatch:
        """Build the batch with this index in an epoch."""
        self.count(epoch)
        source_at, target_at, is_first, is_real = self._locate_batch(index)
        ids = self.corpus.target.ids
        target = self._ids[ids[target_at]]
        # Start pads and tokens that the model cannot write lie beyond the outputs.
        target[~is_real | (target >= self.vocabulary.outputs)] = IGNORED
        previous = np.where(is_first, END_ID, self._ids[ids[target_at - 1]])
        source = self._ids[self.corpus.source.ids[source_at]]
        return TrainingBatch(source, previous, target, source)

    @abstractmethod
    def _arrange_epoch(self, random: np.random.Generator) -> int:
        """Shuffle the pairs and divide them into batches. Return the number of batches."""

    @abstractmethod
    def _locate_batch(self, index: int) -> tuple[Ints, Ints, np.ndarray, np.ndarray]:
        """Return where a batch's source and target tokens lie in the corpus, and two masks.

        The first mask marks the start of each sentence, and the second all that is not padding.
        """


@dataclass
class StreamBatcher(Batcher):
    """Batches for eager models: the shuffled pairs form one stream, which is cut into rows."""

    bptt: int  # the time steps in a batch; a row's recurrent state passes on to the next batch

    def _arrange_epoch(self, random: np.random.Generator) -> int:
        self._order = self.corpus.shuffle_epoch(random)
        self._starts = np.append(0, np.cumsum(self.corpus.target.lengths[self._order]))
        even = np.linspace(0, self._starts[-1], self.rows + 1)
        self._edges = self._starts[np.searchsorted(self._starts, even)]  # rows hold whole pairs
        return -(-int(np.diff(self._edges).max()) // self.bptt)

    def _locate_batch(self, index: int) -> tuple[Ints, Ints, np.ndarray, np.ndarray]:
        places = self._edges[:-1, None] + index * self.bptt + np.arange(self.bptt)
        real = places < self._edges[1:, None]
        places %= self._starts[-1]
        pair = np.searchsorted(self._starts, places, "right") - 1
        offset = places - self._starts[pair]
        at = self.corpus.target.starts[self._order[pair]] + offset
        return at, at, offset == 0, real

    def build_opening(self) -> TrainingBatch:
        """Return one row of a few whole pairs, from which an eager model takes its first state."""
        pairs = self.corpus.chosen[:: -(-len(self.corpus.chosen) // 4)]
        source = self._ids[self.corpus.source.gather_ids(pairs)][None]
        target = self._ids[self.corpus.target.gather_ids(pairs)][None]
        return TrainingBatch(source, np.roll(target, 1), target, source)


class BucketBatcher(Batcher):
    """Batches of pairs whose sources have one length, and whose targets have similar lengths.

    A batch has as many tokens as `rows` average pairs, so long sentences need no more memory.
    """

    def _arrange_epoch(self, random: np.random.Generator) -> int:
        """Group an epoch's pairs into shuffled batches of one source length, and count those."""
        pairs, lengths = self.corpus.shuffle_epoch(random), self.corpus.target.lengths
        n, m = self.corpus.source.lengths[pairs], lengths[pairs]
        # A little noise, so that a batch's sentences do not all end at the same step.
        pairs = pairs[np.lexsort((m + 3 * random.random(len(m)), n))]
        tokens, parts = self.rows * m.mean(), []
        for group in np.split(pairs, np.flatnonzero(np.diff(np.sort(n))) + 1):
            count = round(lengths[group].sum() / tokens)
            parts += np.array_split(group, min(max(count, 1), len(group)))
        self._batches = [parts[i] for i in random.permutation(len(parts))]
        return len(parts)

    def _locate_batch(self, index: int) -> tuple[Ints, Ints, np.ndarray, np.ndarray]:
        pairs = self._batches[index]
        source, target = self.corpus.source, self.corpus.target
        lengths = target.lengths[pairs, None]
        steps = np.arange(lengths.max())
        at = target.starts[pairs, None] + np.minimum(steps, lengths - 1)
        source_at = source.starts[pairs, None] + np.arange(source.lengths[pairs[0]])
        return source_at, at, steps == 0, steps < lengths


@dataclass
class PrefixBatcher(BucketBatcher):
    """Buckets for the adaptive model, in which a pair may see only a growing source prefix."""

    whole: float  # the share of the pairs that see their whole source from the first step

    def __post_init__(self) -> None:
        super().__post_init__()
        self._inside_word = np.array([is_inside_word(token) for token in self.vocabulary.tokens])

    def get(self, epoch: int, index: int) -> TrainingBatch:
        return self.get_with_lags(epoch, index, (0.0, 7.0), self.whole)

    def get_with_lags(
        self, epoch: int, index: int, lags: tuple[float, float], whole: float
    ) -> TrainingBatch:
        """Return a batch in which each target step sees only a prefix of the source.

        Each pair reads ahead of the diagonal by a number of tokens drawn from the range `lags`, and
        always reads whole words. The share `whole` of the pairs see their whole source.
        """
        batch = super().get(epoch, index)
        random = np.random.default_rng([self.seed, epoch, index, 2])
        rows, n = batch.source.shape
        m = self.corpus.target.lengths[self._batches[index], None]
        steps = np.arange(1, batch.target.shape[1] + 1)
        lag = np.where(random.random((rows, 1)) < whole, n + 1, random.uniform(*lags, (rows, 1)))
        path = steps * n / m + lag + random.uniform(-1, 1, batch.target.shape)
        seen = np.maximum.accumulate(path, 1).astype(np.int64).clip(1, n)
        # A word's last subword is read with its first, and the end marker with the last token.
        ends = np.where(self._inside_word[batch.source], n, np.arange(1, n + 1))
        ends[:, -2:] = n
        ends = np.minimum.accumulate(ends[:, ::-1], 1)[:, ::-1]
        return batch._replace(given=np.where(steps < m, np.take_along_axis(ends, seen - 1, 1), n))
