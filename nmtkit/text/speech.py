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
# The features, in their order. a and b are the words before a gap, and c and d are those after
# it; s is the ending of b, and n the length of the sentence so far.
_FEATURES = ("n", "a", "b", "c", "ab", "bc", "ac", "sc", "d", "cd", "bcd")


def _bucket_length(length: int) -> int:
    """Map a sentence length to one of 25 classes, which are coarser for longer sentences."""
    return min(length if length < 8 else 6 + length // 4, 24)


def _list_features(before: Sequence[str], length: int, c: str, d: str | None = None) -> list[str]:
    """Name a gap's `_FEATURES`. Without the second word after it, the last three are left out."""
    a, b = before
    near = [f"n{_bucket_length(length)}", f"a {a}", f"b {b}", f"c {c}"]
    near += [f"ab {a} {b}", f"bc {b} {c}", f"ac {a} {c}", f"sc {b[-3:]} {c}"]
    return near if d is None else [*near, f"d {d}", f"cd {c} {d}", f"bcd {b} {c} {d}"]


def list_feature_words(feature: str) -> list[str]:
    """Return the whole words that the name of a feature spells out."""
    kind, *words = feature.split(" ")
    return words[1:] if kind == "sc" else words


class BoundaryClassifier:
    """A classifier for whether a sentence ends at a gap between two spoken words.

    `before` is the two words before the gap, and `length` the number of words in the sentence so
    far. `first` and `second` are the words after the gap.
    """

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights

    def _sum_weights(self, features: list[str]) -> float:
        return sum(self._weights.get(feature, 0.0) for feature in features)

    def may_end(self, before: Sequence[str], length: int, first: str) -> bool:
        """Return whether a sentence end is likely enough here to wait for the second word."""
        features = _list_features(before, length, first)
        return bool(self._weights) and self._sum_weights(features) > _SURELY_NOT

    def is_end(self, before: Sequence[str], length: int, first: str, second: str) -> bool:
        """Return whether a sentence ends at this gap, given both words after it."""
        return self._sum_weights(_list_features(before, length, first, second)) > 0


def learn_boundaries(sentences: Sequence[Sequence[str]]) -> dict[str, float]:
    """Learn the weights of a `BoundaryClassifier` from tokenised sentences, joined end to end."""
    random = np.random.default_rng(0)
    words: list[str] = []
    lengths: list[int] = []  # of the sentence so far, after each word
    for number in random.permutation(len(sentences)):
        if len(words) < _MOST_GAPS:
            words += (spoken := _to_spoken_words(sentences[number]))
            lengths += range(1, len(spoken) + 1)
    if len(words) < 5:
        return {}
    features, examples = _number_features(words, lengths)
    weights = _fit_weights(features, np.array(lengths[2:-1]) == 1, random)

    def name_feature(feature: int) -> str:
        gap, column = divmod(examples[feature - 1], len(_FEATURES))
        *before, first, second = words[gap : gap + 4]
        return _list_features(before, lengths[gap + 1], first, second)[column]

    strongest = np.argsort(-np.abs(weights), kind="stable")[:_MOST_WEIGHTS].tolist()
    kept = [i for i in strongest if abs(weights[i]) > 0.05]
    return {name_feature(i): round(float(weights[i]), 2) for i in kept}


def _to_spoken_words(tokens: Sequence[str]) -> list[str]:
    """Turn tokens into a speech recogniser's words: lower case, and without punctuation."""
    text = " ".join(tokens).replace(" &apos;", "'").replace("&apos; ", "'").replace("&quot;", "")
    return [intern(word.rstrip(".")) for word in text.lower().split() if word[0].isalnum()]


def _number_features(words: list[str], lengths: list[int]) -> tuple[NDArray[np.int32], list[int]]:
    """Number the features of every gap between words.

    Return a matrix with a row of feature numbers for each gap, and for each number from 1 the flat
    index of a cell that has it. A feature that is seen once would only learn its one gap, so all
    such features get the number 0.
    """
    numbers = make_id_map()
    ids = np.array(list(map(numbers.__getitem__, words)))
    endings = np.unique([word[-3:] for word in numbers], return_inverse=True)[1]
    classes = np.array(list(map(_bucket_length, range(max(lengths) + 1))))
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


def _fit_weights(
    features: NDArray[np.int32], ends: NDArray[np.bool_], random: "np.random.Generator"
) -> NDArray[np.float64]:
    """Fit the logistic regression by AdaGrad, and return each feature's weight. Number 0 has 0."""
    size = int(features.max()) + 1
    weights, gradients, squares = np.zeros(size), np.zeros(size), np.full(size, 0.5)
    for _ in range(_PASSES):
        for batch in np.array_split(random.permutation(len(ends)), len(ends) // _BATCH + 1):
            rows = features[batch].astype(np.intp)
            errors = 1 / (1 + np.exp(-weights[rows].sum(1))) - ends[batch]
            seen = rows.ravel()  # a feature that occurs twice is still updated once
            np.add.at(gradients, seen, errors.repeat(len(_FEATURES)))
            gradients[0] = 0
            gradient, gradients[seen] = gradients[seen], 0
            squares[seen] = squared = squares[seen] + gradient**2
            weights[seen] -= _RATE * gradient / np.sqrt(squared)
    return weights
