"""Training for one domain, whose few pairs would be drowned by the many from elsewhere.

The domain's pairs are repeated throughout. The run then closes on them, mixed with the other pairs
that are most like them, by the difference of cross-entropies (Moore and Lewis 2010).
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints, SentenceSpool
from nmtkit.training.data.store import TrainingCorpus

_FOCUS_SHARE = 0.2  # further pairs of the domain in an epoch, for each pair of the corpus
_MOST_REPEATS = 4  # of a pair of the domain in one epoch
_KEPT_SHARE = 1.0
_CLOSING_SIZE = 2.0  # pairs that a run closes on, for each pair of the domain
_FEWEST_CLOSING = 5000  # pairs; fewer would be learned by heart
_SMOOTHING = 0.3


def split_into_phases(corpus: TrainingCorpus, focus: Ints) -> tuple[TrainingCorpus, TrainingCorpus]:
    """Return the corpus for most of a run, and that for its close.

    `focus` has the indices of the domain's pairs, which are stored beside the chosen ones.
    """
    size = len(corpus.words)
    scores = sum(
        _score_likeness(s, corpus.chosen, focus, size) for s in (corpus.source, corpus.target)
    )
    ranked = corpus.chosen[np.argsort(-scores, kind="stable")]

    def select(count: float, repeats: float) -> TrainingCorpus:
        chosen = np.concatenate([ranked[: int(count)], np.tile(focus, round(repeats))])
        variants = corpus.variants_per_epoch * len(chosen) // len(ranked)
        return replace(corpus, chosen=chosen, variants_per_epoch=variants)

    repeats = min(_FOCUS_SHARE * len(ranked) / len(focus), _MOST_REPEATS)
    closing = max(_CLOSING_SIZE * len(focus), _FEWEST_CLOSING)
    return select(_KEPT_SHARE * len(ranked), repeats), select(closing, 1)


def _score_likeness(
    side: SentenceSpool, pairs: Ints, focus: Ints, size: int
) -> NDArray[np.float64]:
    """Return by how much each sentence's tokens are likelier in the domain, as a mean logarithm."""
    ids = side.gather_ids(pairs)
    general, own = (np.bincount(i, minlength=size) / len(i) for i in (ids, side.gather_ids(focus)))
    gain = np.log(_SMOOTHING + (1 - _SMOOTHING) * own / np.maximum(general, 1e-12))
    lengths = side.lengths[pairs]
    return np.add.reduceat(gain[ids], np.cumsum(lengths) - lengths) / lengths
