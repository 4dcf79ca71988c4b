"""The training corpus: reads and checks BPE pairs, and keeps them as ids in memory-mapped files."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from nmtkit.align.bitext import TokenPair
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.spool import Ints, SentenceSpool, make_id_map
from nmtkit.models.registry import MAX_SOURCE, get_architecture
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, Vocabulary
from nmtkit.report import log
from nmtkit.text import records
from nmtkit.text.records import END, EPSILON, PLACEHOLDER_KINDS, START

_START_ID = 2  # in the corpus's own numbering; the model's vocabulary has another
_MAX_REPEATS = 5  # of a variant in one epoch
_EAGER_ADVICE = "`nmtkit align | nmtkit epsilon-insert` makes eager pairs"

_IdPair = tuple[list[int], list[int]]


@dataclass(frozen=True)
class TrainingCorpus:
    """Pairs of id sequences, each of which closes with the end marker.

    The ids index `words`, and are not those of a model's vocabulary. `map_ids` converts them.
    """

    source: SentenceSpool
    target: SentenceSpool
    words: list[str]
    chosen: Ints  # the indices of the pairs in use
    start_pads: int
    variants: Ints = field(default_factory=lambda: np.arange(0))  # indices of augmented pairs
    variants_per_epoch: int = 0

    def build_vocabulary(self, kinds: Sequence[str] = ()) -> Vocabulary:
        """Build a vocabulary of the corpus's tokens, and of all placeholders of these `kinds`."""
        placeholders = [
            name for name, kind in PLACEHOLDER_KINDS.items() if kind in kinds or name in self.words
        ]
        size = len(self.words)
        source, target = self.source.count_ids(size).tolist(), self.target.count_ids(size).tolist()
        return Vocabulary.from_counts(self.words, source, target, placeholders)

    def add_variants(
        self, pairs: Iterable[TokenPair], shape: NetworkShape, share: float
    ) -> "TrainingCorpus":
        """Append augmented pairs to the store, and return a corpus that also trains on them.

        Each epoch draws `share` times as many variants as there are original pairs.
        """
        encoder = _PairEncoder(shape, self.start_pads, self.words)
        variants = self._store(map(encoder.encode, pairs))
        drawn = min(int(share * len(self.chosen)), _MAX_REPEATS * len(variants))
        return replace(self, words=list(encoder.ids), variants=variants, variants_per_epoch=drawn)

    def read_beside(self, reader: Reader, shape: NetworkShape) -> tuple["TrainingCorpus", Ints]:
        """Store a file's pairs without choosing them. Return the new corpus and their indices."""
        encoder = _PairEncoder(shape, self.start_pads, self.words)
        added = self._store(filter(None, reader.parse_lines(encoder.parse_line)))
        return replace(self, words=list(encoder.ids)), added

    def _store(self, pairs: Iterable[_IdPair]) -> Ints:
        first = len(self.source)
        for source, target in pairs:
            self.source.append(source)
            self.target.append(target)
        self.source.finish()
        self.target.finish()
        return np.arange(first, len(self.source))

    def shuffle_epoch(self, random: np.random.Generator) -> Ints:
        """Return the indices of one epoch's pairs and variants, in random order."""
        if not self.variants_per_epoch:
            return random.permutation(self.chosen)
        variants = np.resize(random.permutation(self.variants), self.variants_per_epoch)
        return random.permutation(np.concatenate([self.chosen, variants]))

    def map_ids(self, vocabulary: Vocabulary) -> Ints:
        """Return the array that maps each of the corpus's ids to its id in the vocabulary."""
        return np.array(vocabulary.encode(self.words))

    def hold_out(self) -> tuple["TrainingCorpus", "TrainingCorpus"]:
        """Split off a validation sample, which is the same for all seeds. Return both parts."""
        size = min(1000, max(1, len(self.chosen) // 20))
        order = np.random.default_rng(0).permutation(self.chosen)
        rest = order[size:] if len(order) > 1 else order
        return replace(self, chosen=np.sort(rest)), replace(self, chosen=np.sort(order[:size]))

    def sample_pairs(self, size: int) -> list[TokenPair]:
        """Return at most `size` evenly spaced pairs as tokens, without markers or padding."""
        pairs = self.chosen[:: -(-len(self.chosen) // size)]

        def decode(side: SentenceSpool) -> Iterator[list[str]]:
            for start, n in zip(side.starts[pairs], side.lengths[pairs], strict=True):
                yield [self.words[i] for i in side.ids[start : start + n].tolist() if i > _START_ID]

        return list(zip(decode(self.source), decode(self.target), strict=True))

    def compute_digest(self) -> str:
        """Return a hash of the pairs, by which a checkpoint recognises its data."""
        digest = hashlib.sha256("\n".join(self.words).encode())
        for array in (self.source.ids, self.target.ids, self.chosen):
            digest.update(array.data)
        return digest.hexdigest()


class _PairEncoder:
    """Numbers the tokens of pairs, and checks that the architecture can train on each pair."""

    def __init__(self, shape: NetworkShape, start_pads: int | None, words: Sequence[str]) -> None:
        self.ids = make_id_map(words)
        self.start_pads = start_pads
        self._shape = shape
        self._eager_pairs = get_architecture(shape.arch).writes_epsilon

    def parse_line(self, line: str) -> _IdPair | None:
        """Return the ids of both sides of a line, or None if a side is blank."""
        sides = records.split_token_pair(line)
        return self.encode(sides) if all(sides) else None

    def encode(self, sides: TokenPair) -> _IdPair:
        """Return the ids of both sides of a pair, with their end markers."""
        source, target = (list(map(self.ids.__getitem__, side)) for side in sides)
        if self._eager_pairs:
            return self._finish_eager_pair(source, target)
        records.check_unreserved(sides[0] + sides[1])
        if max(len(source), len(target)) > MAX_SOURCE:
            raise LineError(f"a side has over {MAX_SOURCE:,} tokens; `nmtkit clean` drops these")
        return [*source, END_ID], [*target, END_ID]

    def _finish_eager_pair(self, source: list[int], target: list[int]) -> _IdPair:
        """Check an eager pair's ε and start pads, and add the end marker to both sides."""
        if len(source) != len(target):
            raise LineError(
                f"the sides have {len(source)} and {len(target)} tokens, but an eager model needs "
                f"them padded with {EPSILON} to equal length; {_EAGER_ADVICE}"
            )
        pads = target.count(_START_ID)
        length = len(source) - source.count(EPSILON_ID)
        misplaced = EPSILON_ID in source[:length] or target[:pads] != [_START_ID] * pads
        if misplaced or END_ID in target or not length or min(source[:length]) <= _START_ID:
            raise LineError(f"{START}, {EPSILON} or {END} is out of place; {_EAGER_ADVICE}")
        if self.start_pads is None:
            self.start_pads = pads
        if pads != self.start_pads:
            raise LineError(
                f"{pads} start pads, where the model or the pairs before have {self.start_pads}; "
                "give `epsilon-insert` the same --start-pads for all"
            )
        source.insert(length if self._shape.early_marker else len(source), END_ID)
        return source, [*target, END_ID]


def read_corpus(
    reader: Reader, shape: NetworkShape, start_pads: int | None = None
) -> TrainingCorpus:
    """Read BPE pairs, or eager pairs if the architecture needs those, into a corpus.

    All eager pairs must have `start_pads` start pads, or else as many as the first pair.
    """
    encoder = _PairEncoder(shape, start_pads, (END, EPSILON, START))
    source, target = SentenceSpool(), SentenceSpool()
    skipped = 0
    for pair in reader.parse_lines(encoder.parse_line):
        if pair is None:
            skipped += 1
        else:
            source.append(pair[0])
            target.append(pair[1])
    source.finish()
    target.finish()
    if skipped:
        log.warning("%s: skipped %d pair(s) with a blank side", reader.name, skipped)
    if not len(source) or target.ids.max() <= _START_ID:
        raise NmtkitError(f"{reader.name} holds no pairs; did an earlier stage fail?")
    indices = np.arange(len(source))
    return TrainingCorpus(source, target, list(encoder.ids), indices, encoder.start_pads or 0)
