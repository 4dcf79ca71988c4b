"""Spearman's rank correlation, by which a quality estimate is judged."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def compute_spearman(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Return the correlation of two series' ranks, or None if one of them does not vary."""
    if min(len(set(first)), len(set(second))) < 2:
        return None
    return float(np.corrcoef(_rank(first), _rank(second))[0, 1])


def _rank(values: Sequence[float]) -> NDArray[np.float64]:
    """Return each value's rank. Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[np.float64] = (counts.cumsum() - (counts - 1) / 2)[places]
    return ranks
