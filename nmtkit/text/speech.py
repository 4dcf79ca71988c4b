"""Finds sentence ends in text without case or punctuation, as speech recognisers write it.

A logistic regression looks at two words on each side of a gap, and at the sentence's length.
"""

from collections.abc import Mapping, Sequence
from sys import intern

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints, make_id_map

_MOST_GAPS = 400_000
_MOST_WEIGHTS = 40_000
_PASSES, _BATCH, _RATE = 3, 512, 0.4
_SURELY_NOT = -4.0  # log-odds below which the second word after the gap is not waited for
_THRESHOLD = 0.0
# What the features of `_near` and `_far` are made of, in their order.
_FEATURES = ("n", "a", "b", "c", "ab", "bc", "ac", "sc", "d", "cd", "bcd")


def _length_class(length: int) -> int:
    return min(length if length < 8 else 6 + length // 4, 24)


def _near(before: Sequence[str], length: int, first: str) -> list[str]:
    """The features that need only the first word after the gap. `before` has two words."""
    a, b = before
    return [
        f"n{_length_class(length)}",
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


def list_feature_words(feature: str) -> list[str]:
    """The whole words that a feature names."""
    kind, *words = feature.split(" ")
    return words[1:] if kind == "sc" else words


class BoundaryClassifier:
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
    """The weights for `BoundaryClassifier`, from tokenised sentences joined end to end."""
    random = np.random.default_rng(0)
    words: list[str] = []
    lengths: list[int] = []  # of the sentence so far, after each word
    for number in random.permutation(len(sentences)):
        if len(words) < _MOST_GAPS:
            words += (spoken := _spoken(sentences[number]))
            lengths += range(1, len(spoken) + 1)
    if len(words) < 5:
        return {}
    features, examples = _numbered_features(words, lengths)
    weights = _fit(features, np.array(lengths[2:-1]) == 1, random)

    def spelled(feature: int) -> str:
        gap, column = divmod(examples[feature - 1], len(_FEATURES))
        *before, first, second = words[gap : gap + 4]
        return (_near(before, lengths[gap + 1], first) + _far(before, first, second))[column]

    strongest = np.argsort(-np.abs(weights), kind="stable")[:_MOST_WEIGHTS].tolist()
    return {spelled(i): round(float(weights[i]), 2) for i in strongest if abs(weights[i]) > 0.05}


def _spoken(tokens: Sequence[str]) -> list[str]:
    """The words as a recogniser would write them, with `it &apos;s` joined again."""
    text = " ".join(tokens).replace(" &apos;", "'").replace("&apos; ", "'").replace("&quot;", "")
    return [intern(word.rstrip(".")) for word in text.lower().split() if word[0].isalnum()]


def _numbered_features(words: list[str], lengths: list[int]) -> tuple[NDArray[np.int32], list[int]]:
    """A row of feature numbers for each gap, and for each number from 1, a cell that has it.

    A feature that is seen once would only learn its one gap, so all such get the number 0.
    """
    numbers = make_id_map()
    ids = np.array(list(map(numbers.__getitem__, words)))
    endings = np.unique([word[-3:] for word in numbers], return_inverse=True)[1]
    classes = np.array(list(map(_length_class, range(max(lengths) + 1))))
    parts: dict[str, Ints] = {"a": ids[:-3], "b": ids[1:-2], "c": ids[2:-1], "d": ids[3:]}
    parts |= {"n": classes[lengths[1:-2]], "s": endings[parts["b"]]}
    features = np.empty((len(words) - 3, len(_FEATURES)), np.int32)
    examples: list[int] = []
    for column, names in enumerate(_FEATURES):
        keys = sum(parts[name] * len(numbers) ** place for place, name in enumerate(names))
        _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
        repeated, gaps = counts > 1, np.empty_like(counts)
        features[:, column] = np.where(repeated, len(examples) + repeated.cumsum(), 0)[kinds]
        gaps[kinds] = np.arange(len(kinds))
        examples += (gaps[repeated] * len(_FEATURES) + column).tolist()
    return features, examples


def _fit(
    features: NDArray[np.int32], ends: NDArray[np.bool_], random: "np.random.Generator"
) -> NDArray[np.float64]:
    """Each feature's weight, by AdaGrad. That of number 0 stays 0."""
    size = int(features.max()) + 1
    weights, gradients, squares = np.zeros(size), np.zeros(size), np.full(size, 0.5)
    for _ in range(_PASSES):
        for batch in np.array_split(random.permutation(len(ends)), len(ends) // _BATCH + 1):
            rows = features[batch].astype(np.intp)
            errors = 1 / (1 + np.exp(-weights[rows].sum(1))) - ends[batch]
            seen = rows.ravel()  # one that is there twice is still assigned to once
            np.add.at(gradients, seen, errors.repeat(len(_FEATURES)))
            gradients[0] = 0
            gradient, gradients[seen] = gradients[seen], 0
            squares[seen] = squared = squares[seen] + gradient**2
            weights[seen] -= _RATE * gradient / np.sqrt(squared)
    return weights
