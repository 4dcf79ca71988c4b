"""Training pairs as ids in a memory-mapped file."""

import hashlib
from collections.abc import Iterable, Sequence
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
from nmtkit.text.records import (
    END,
    EPSILON,
    PLACEHOLDER_KINDS,
    START,
    check_unreserved,
    split_token_pair,
)

_START_ID = 2  # in the order of reading; the vocabulary has its own
_MOST_REPEATS = 5  # of a variant in one epoch
_CURE = "`nmtkit align | nmtkit epsilon-insert` makes eager pairs"


@dataclass(frozen=True)
class TrainingCorpus:
    """Both sides close with the end marker. Ids number `words`, in the order they were met."""

    source: SentenceSpool
    target: SentenceSpool
    words: list[str]
    chosen: Ints  # the pairs in use
    start_pads: int
    variants: Ints = field(default_factory=lambda: np.arange(0))  # pairs from `augment`
    drawn: int = 0  # how many of those an epoch has

    def vocabulary(self, kinds: Sequence[str] = ()) -> Vocabulary:
        """With the placeholders that the pairs hold, and with all those of these kinds."""
        placeholders = [
            name for name, kind in PLACEHOLDER_KINDS.items() if kind in kinds or name in self.words
        ]
        source, target = (
            side.counts(len(self.words)).tolist() for side in (self.source, self.target)
        )
        return Vocabulary.from_counts(self.words, source, target, placeholders)

    def with_variants(
        self, pairs: Iterable[TokenPair], shape: NetworkShape, share: float
    ) -> "TrainingCorpus":
        """The same corpus, whose store has grown by these pairs."""
        encoder, first = _Encoder(shape, self.start_pads, self.words), len(self.source)
        for source, target in map(encoder.encode, pairs):
            self.source.append(source)
            self.target.append(target)
        self.source.finish()
        self.target.finish()
        variants = np.arange(first, len(self.source))
        drawn = min(int(share * len(self.chosen)), _MOST_REPEATS * len(variants))
        return replace(self, words=list(encoder.ids), variants=variants, drawn=drawn)

    def epoch(self, random: np.random.Generator) -> Ints:
        """The pairs of one epoch, shuffled."""
        if not self.drawn:
            return random.permutation(self.chosen)
        variants = np.resize(random.permutation(self.variants), self.drawn)
        return random.permutation(np.concatenate([self.chosen, variants]))

    def renumbering(self, vocabulary: Vocabulary) -> Ints:
        return np.array(vocabulary.encode(self.words))

    def hold_out(self) -> tuple["TrainingCorpus", "TrainingCorpus"]:
        """Training pairs and a sample, the same for every seed so that runs can be compared."""
        size = min(1000, max(1, len(self.chosen) // 20))
        order = np.random.default_rng(0).permutation(self.chosen)
        rest = order[size:] if len(order) > 1 else order
        return replace(self, chosen=np.sort(rest)), replace(self, chosen=np.sort(order[:size]))

    def sample(self, size: int) -> list[TokenPair]:
        """Pairs from all over the corpus, without markers or padding."""
        pairs = self.chosen[:: -(-len(self.chosen) // size)]
        source, target = (
            [
                [self.words[i] for i in side.ids[start : start + n].tolist() if i > _START_ID]
                for start, n in zip(side.starts[pairs], side.lengths[pairs], strict=True)
            ]
            for side in (self.source, self.target)
        )
        return list(zip(source, target, strict=True))

    def digest(self) -> str:
        digest = hashlib.sha256("\n".join(self.words).encode())
        for array in (self.source.ids, self.target.ids, self.chosen):
            digest.update(array.data)
        return digest.hexdigest()


class _Encoder:
    def __init__(
        self,
        shape: NetworkShape,
        start_pads: int | None,
        words: Sequence[str] = (END, EPSILON, START),
    ) -> None:
        self.ids = make_id_map(words)
        self.start_pads = start_pads
        self._shape = shape
        self._eager_pairs = get_architecture(shape.arch).trains_on == "eager"

    def __call__(self, line: str) -> tuple[list[int], list[int]] | None:
        sides = split_token_pair(line)
        return self.encode(sides) if all(sides) else None

    def encode(self, sides: TokenPair) -> tuple[list[int], list[int]]:
        source, target = (list(map(self.ids.__getitem__, side)) for side in sides)
        if self._eager_pairs:
            return self._eager(source, target)
        check_unreserved(sides[0] + sides[1])
        if max(len(source), len(target)) > MAX_SOURCE:
            raise LineError(f"a side has over {MAX_SOURCE:,} tokens; `nmtkit clean` drops these")
        return [*source, END_ID], [*target, END_ID]

    def _eager(self, source: list[int], target: list[int]) -> tuple[list[int], list[int]]:
        if len(source) != len(target):
            raise LineError(
                f"the sides have {len(source)} and {len(target)} tokens, but an eager model needs "
                f"them padded with {EPSILON} to equal length; {_CURE}"
            )
        pads = target.count(_START_ID)
        length = len(source) - source.count(EPSILON_ID)
        misplaced = EPSILON_ID in source[:length] or target[:pads] != [_START_ID] * pads
        if misplaced or END_ID in target or not length or min(source[:length]) <= _START_ID:
            raise LineError(f"{START}, {EPSILON} or {END} is out of place; {_CURE}")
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
    encoder = _Encoder(shape, start_pads)
    source, target = SentenceSpool(), SentenceSpool()
    skipped = 0
    for pair in reader.parsed(encoder):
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
    return TrainingCorpus(
        source, target, list(encoder.ids), np.arange(len(source)), encoder.start_pads or 0
    )
