"""Finds sentence ends in text without case or punctuation, as speech recognisers write it.

A logistic regression looks at two words on each side of a gap, and at the sentence's length.
"""

from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np

_MOST_GAPS = 400_000
_MOST_WEIGHTS = 40_000
_PASSES, _BATCH, _RATE = 3, 512, 0.4
_SURELY_NOT = -4.0  # log-odds below which the second word after the gap is not waited for
_THRESHOLD = 0.0


def _near(before: Sequence[str], length: int, first: str) -> list[str]:
    """The features that need only the first word after the gap. `before` has two words."""
    a, b = before
    return [
        f"n{min(length if length < 8 else 6 + length // 4, 24)}",
        f"a {a}",
        f"b {b}",
        f"c {first}",
        f"ab {a} {b}",
        f"bc {b} {first}",
        f"ac {a} {first}",
        f"sc {b[-3:]} {first}",
    ]


def _far(before: Sequence[str], first: str, second: str) -> list[str]:
    return [f"d {second}", f"cd {first} {second}", f"bcd {before[1]} {first} {second}"]


class Boundaries:
    """Decides whether a sentence ends between `before`, its last two words, and `first`."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights

    def _sum(self, features: list[str]) -> float:
        return sum(self._weights.get(feature, 0.0) for feature in features)

    def possible(self, before: Sequence[str], length: int, first: str) -> bool:
        return bool(self._weights) and self._sum(_near(before, length, first)) > _SURELY_NOT

    def ends(self, before: Sequence[str], length: int, first: str, second: str) -> bool:
        return self._sum(_near(before, length, first) + _far(before, first, second)) > _THRESHOLD


def learn_boundaries(sentences: Sequence[Sequence[str]]) -> dict[str, float]:
    """The weights for `Boundaries`, from sentences of lower-case words joined end to end."""
    random = np.random.default_rng(0)
    words: list[str] = []
    lengths: list[int] = []  # of the sentence so far, after each word
    for number in random.permutation(len(sentences)):
        if len(words) < _MOST_GAPS:
            words += sentences[number]
            lengths += range(1, len(sentences[number]) + 1)
    if len(words) < 5:
        return {}
    numbers: dict[str, int] = {}
    fresh, rows = count(), []
    for i in range(2, len(words) - 1):
        before = words[i - 2 : i]
        names = _near(before, lengths[i - 1], words[i]) + _far(before, words[i], words[i + 1])
        rows.append(list(map(numbers.setdefault, names, fresh)))
    kinds, features = np.unique(np.array(rows), return_inverse=True)
    ends = np.array(lengths[2:-1]) == 1
    usable = np.bincount(features.ravel()) > 1  # a feature seen once only learns its one gap
    weights, squares = np.zeros(len(kinds)), np.full(len(kinds), 0.5)
    for _ in range(_PASSES):  # AdaGrad
        for batch in np.array_split(random.permutation(len(ends)), len(ends) // _BATCH + 1):
            errors = 1 / (1 + np.exp(-weights[features[batch]].sum(1))) - ends[batch]
            seen, where = np.unique(features[batch], return_inverse=True)
            gradient = np.bincount(where.ravel(), errors.repeat(features.shape[1])) * usable[seen]
            squares[seen] += gradient**2
            weights[seen] -= _RATE * gradient / np.sqrt(squares[seen])
    spelled, strongest = list(numbers), np.argsort(-np.abs(weights))[:_MOST_WEIGHTS]
    return {spelled[i]: round(float(weights[i]), 2) for i in strongest if abs(weights[i]) > 0.05}
