"""The order in which fine-tuning meets its pairs, and their batches."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from nmtkit.training.fine_tuning.network import Batch

_WINDOW = 8  # batches whose pairs are sorted by length together


class Example(NamedTuple):
    """A pair's ids, each side with its end marker."""

    source: tuple[int, ...]
    target: tuple[int, ...]


class Batches:
    """The first epoch keeps the order given. Each follows from the seed and its number."""

    def __init__(self, examples: Sequence[Example], size: int, seed: int) -> None:
        self.examples, self._size, self._seed = examples, size, seed
        self.count = math.ceil(len(examples) / size)
        self._epoch, self._parts = 0, self._arrange(0)

    def get(self, epoch: int, index: int) -> list[Example]:
        if epoch != self._epoch:
            self._epoch, self._parts = epoch, self._arrange(epoch)
        return self._parts[index]

    def _arrange(self, epoch: int) -> list[list[Example]]:
        random = np.random.default_rng([self._seed, epoch])
        order = random.permutation(len(self.examples)) if epoch else range(len(self.examples))
        examples = [self.examples[i] for i in order]
        parts = []
        for start in range(0, len(examples), _WINDOW * self._size):
            window = sorted(examples[start : start + _WINDOW * self._size], key=lambda e: len(e[1]))
            cut = [window[i : i + self._size] for i in range(0, len(window), self._size)]
            parts += [cut[i] for i in random.permutation(len(cut))]
        return parts


def packed(examples: Sequence[Example], start: int, device: torch.device) -> Batch:
    sources, targets = zip(*examples, strict=True)
    parts = (
        chain.from_iterable(sources),
        map(len, sources),
        chain.from_iterable((start, *target[:-1]) for target in targets),
        chain.from_iterable(targets),
        map(len, targets),
    )
    return Batch(*(torch.tensor(list(part), device=device) for part in parts))
