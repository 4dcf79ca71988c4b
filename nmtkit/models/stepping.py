"""The bookkeeping of an engine that runs one network, whichever library holds the arrays."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.engine import Engine, IdSequences, Scores
from nmtkit.models.vocabulary import END_ID, EPSILON_ID

Parts = tuple[Any, ...]  # arrays of the engine's library


class SearchState(NamedTuple):
    """Only `rows` is copied when hypotheses are reordered."""

    rows: Parts  # the network's state, with a row for each hypothesis
    memory: Parts  # the encoder's output, with a row for each sentence; empty if there is none
    owners: Ints  # each hypothesis's sentence
    encoder: Parts = ()  # its state, while a live sentence is being read


def arrange(state: SearchState, greedy: bool = False) -> tuple[Ints, Ints]:
    """A (sentences, width) grid of the hypotheses' numbers, and each one's flat place in it.

    With owners 0, 0, 2 the grid is [[0, 1], [0, 0], [2, 0]], and the places are 0, 1, 4. The
    other cells are filler. So attention can take a sentence's hypotheses as its time steps.
    A product with one row is summed in another order, and int8 would magnify the last bit of
    difference until a line depended on its batch. So the width is one always, or never.
    """
    numbers = np.arange(len(state.owners))
    columns = numbers - state.owners.searchsorted(state.owners)
    grid = np.zeros((len(state.memory[0]), max(columns.max() + 1, 1 if greedy else 2)), np.int64)
    grid[state.owners, columns] = numbers
    return grid, state.owners * grid.shape[1] + columns


def _by_length(sources: IdSequences) -> Iterator[tuple[list[int], Ints]]:
    """The numbers of the sources of each length, the longest first, and their closed ids."""
    groups = defaultdict(list)
    for number, source in enumerate(sources):
        groups[len(source)].append(number)
    for _, numbers in sorted(groups.items(), reverse=True):
        yield numbers, np.array([[*sources[number], END_ID] for number in numbers], np.int64)


class NetworkEngine(Engine):
    """An engine whose state is a `SearchState`."""

    def __init__(self, config: ModelConfig) -> None:
        self._config = config

    @abstractmethod
    def encode(self, source: Ints) -> tuple[Parts, Parts]:
        """As `Network.encode`."""

    @abstractmethod
    def summarise(self, source: Ints) -> Scores:
        """As `Network.summarise`."""

    @abstractmethod
    def zeros(self, like: Any, shape: Sequence[int]) -> Any:
        """An array of that one's type."""

    @abstractmethod
    def fetch(self, part: Any) -> Scores:
        """An array as NumPy's."""

    @abstractmethod
    def take(self, parts: Parts, rows: Ints) -> Parts:
        """These rows of each array."""

    def start(self, sources: IdSequences) -> SearchState:
        """Encode each length's sources, and join the results, padded with zeros."""
        joined: list[Any] = []
        for rows, ids in _by_length(sources):
            state, memory = self.encode(ids)
            parts = (*state, *memory)
            joined = joined or [self.zeros(p, (len(sources), *p.shape[1:])) for p in parts]
            for whole, part in zip(joined, parts, strict=True):
                (whole[:, : part.shape[1]] if part.ndim > 1 else whole)[rows] = part
        rest = tuple(joined[len(state) :])
        return SearchState(tuple(joined[: len(state)]), rest, np.arange(len(sources)))

    def sentence_vectors(self, sources: IdSequences) -> Scores:
        """(sentences, hidden)"""
        summarise = (
            self._mean_output if self._config.architecture.writes_epsilon else self.summarise
        )
        vectors = np.zeros((len(sources), self._config.shape.hidden), np.float32)
        for rows, ids in _by_length(sources):
            vectors[rows] = summarise(ids)
        return vectors

    def _mean_output(self, source: Ints) -> Scores:
        """An eager model has no encoder, so: its last layer's output while translating greedily."""
        shape, outputs = self._config.shape, []
        state, previous = self.start([[]] * len(source)), np.full(len(source), END_ID)
        for t, column in enumerate(source.T[:-1]):
            scores, state = self.distribution(state, column, previous)
            outputs.append(self.fetch(state.rows[2 * shape.layers - 2]))
            previous = scores[:, EPSILON_ID:].argmax(1) + EPSILON_ID
            if t < shape.start_pads:
                previous.fill(self._config.vocabulary.start)
        mean: Scores = np.mean(outputs, 0)
        return mean

    def reorder(self, state: SearchState, rows: Ints) -> SearchState:
        memory, owners = state.memory, state.owners[rows]
        # Finished sentences still cost attention, so they are dropped once they are a fifth.
        if memory and len(memory[0]) > 1 and len(live := np.unique(owners)) < 0.8 * len(memory[0]):
            memory, owners = self.take(memory, live), live.searchsorted(owners)
        return SearchState(self.take(state.rows, rows), memory, owners, state.encoder)
