"""The bookkeeping of an engine that runs one network, whichever library holds the arrays."""

from abc import abstractmethod
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Engine, Sentences

Parts = tuple[Any, ...]  # arrays of the engine's library


class SearchState(NamedTuple):
    """Only `rows` is copied when hypotheses are reordered."""

    rows: Parts  # the network's state, with a row for each hypothesis
    memory: Parts  # the encoder's output, with a row for each sentence; empty if there is none
    owners: Ints  # each hypothesis's sentence
    encoder: Parts = ()  # its state, while a live sentence is being read


def arrange(state: SearchState) -> tuple[Ints, Ints]:
    """A (sentences, width) grid of the hypotheses' numbers, and each one's flat place in it.

    With owners 0, 0, 2 the grid is [[0, 1], [0, 0], [2, 0]], and the places are 0, 1, 4. The
    other cells are filler. So attention can take a sentence's hypotheses as its time steps.
    """
    numbers = np.arange(len(state.owners))
    columns = numbers - state.owners.searchsorted(state.owners)
    grid = np.zeros((len(state.memory[0]), columns.max() + 1), np.int64)
    grid[state.owners, columns] = numbers
    return grid, state.owners * grid.shape[1] + columns


def by_length(sources: Sentences) -> list[list[int]]:
    """The numbers of the sources of each length, the longest first."""
    groups = defaultdict(list)
    for number, source in enumerate(sources):
        groups[len(source)].append(number)
    return [groups[length] for length in sorted(groups, reverse=True)]


class NetworkEngine(Engine):
    """An engine whose state is a `SearchState`."""

    @abstractmethod
    def take(self, parts: Parts, rows: Ints) -> Parts:
        """These rows of each array."""

    def reorder(self, state: SearchState, rows: Ints) -> SearchState:
        memory, owners = state.memory, state.owners[rows]
        # Finished sentences still cost attention, so they are dropped once they are the most.
        if memory and len(memory[0]) > 1 and 2 * len(live := np.unique(owners)) < len(memory[0]):
            memory, owners = self.take(memory, live), live.searchsorted(owners)
        return SearchState(self.take(state.rows, rows), memory, owners, state.encoder)
