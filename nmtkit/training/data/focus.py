"""Training for one domain, whose few pairs would be drowned by the many from elsewhere.

The domain's pairs are repeated throughout. The run then closes on them, mixed with the other pairs
that are most like them, by the difference of cross-entropies (Moore and Lewis 2010).
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints, SentenceSpool, make_id_map
from nmtkit.training.data.store import TrainingCorpus

Pair = TypeVar("Pair", bound=tuple[str, str])

_WORD = re.compile(r"[a-z]+|\S")  # without spaces between words, each character counts
_FOCUS_SHARE = 0.2  # further pairs of the domain in an epoch, for each pair of the corpus
_MOST_REPEATS = 4  # of a pair of the domain in one epoch
_CLOSING_SIZE = 2.0  # pairs that a run closes on, for each pair of the domain
_FEWEST_CLOSING = 5000  # pairs; fewer would be learned by heart
_SMOOTHING = 0.3  # the weight of the whole corpus in the model of the domain


def split_into_phases(corpus: TrainingCorpus, focus: Ints) -> list[TrainingCorpus]:
    """Return the corpus for most of a run, and that for its close.

    `focus` has the indices of the domain's pairs, which are stored beside the chosen ones. If
    they are most of the corpus, there is only one phase.
    """
    if not 0 < len(focus) < len(corpus.chosen) / 2:
        return [corpus]
    ranked = _rank([corpus.source, corpus.target], corpus.chosen, focus, len(corpus.words))

    def select(count: float, repeats: float) -> TrainingCorpus:
        chosen = np.concatenate([ranked[: int(count)], np.tile(focus, round(repeats))])
        variants = corpus.variants_per_epoch * len(chosen) // len(ranked)
        return replace(corpus, chosen=chosen, variants_per_epoch=variants)

    repeats = min(_FOCUS_SHARE * len(ranked) / len(focus), _MOST_REPEATS)
    closing = max(_CLOSING_SIZE * len(focus), _FEWEST_CLOSING)
    return [select(len(ranked), repeats), select(closing, 1)]


def select_nearest(pairs: Sequence[Pair], focus: Sequence[Pair], count: int) -> list[Pair]:
    """Return the `count` pairs of text that are most like the domain's, and are not among them."""
    others = list(filterfalse(set(focus).__contains__, pairs))
    if not (others and count > 0):
        return []
    ids, sides = make_id_map(), [SentenceSpool(), SentenceSpool()]
    for number, side in enumerate(sides):
        for pair in chain(others, focus):
            side.append([ids[word] for word in _WORD.findall(pair[number].lower())])
        side.finish()
    indices = np.split(np.arange(len(sides[0])), [len(others)])
    return [others[index] for index in _rank(sides, indices[0], indices[1], len(ids))[:count]]


def _rank(sides: Sequence[SentenceSpool], pairs: Ints, focus: Ints, size: int) -> Ints:
    """Sort the indices of pairs, with those first that are most like the domain's."""
    scores = np.sum([_score_likeness(side, pairs, focus, size) for side in sides], axis=0)
    return pairs[np.argsort(-scores, kind="stable")]


def _score_likeness(
    side: SentenceSpool, pairs: Ints, focus: Ints, size: int
) -> NDArray[np.float64]:
    """Return by how much each sentence's tokens are likelier in the domain, as a mean logarithm."""
    ids = side.gather_ids(pairs)
    general, own = (np.bincount(i, minlength=size) / len(i) for i in (ids, side.gather_ids(focus)))
    gain = np.log(_SMOOTHING + (1 - _SMOOTHING) * own / np.maximum(general, 1e-12))
    lengths = side.lengths[pairs]
    return np.add.reduceat(gain[ids], np.cumsum(lengths) - lengths) / lengths
