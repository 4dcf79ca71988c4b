"""All that the search knows of a model. NumPy arrays go in and come out, a row a hypothesis.

The bookkeeping of an engine that runs one network, whichever library holds the arrays.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.vocabulary import END_ID, EPSILON_ID

Scores = NDArray[np.floating[Any]]
IdSequences = Sequence[Sequence[int]]


class StepQuery(NamedTuple):
    """What the search wants to know of the next token."""

    asked: Ints  # (rows, n): tokens whose scores are wanted whatever they are
    best: int  # how many of the likeliest words are wanted too
    first_word: int  # lower ids are never among those
    normalised: bool = True  # if not, a row's scores may all be off by one amount
    policy: bool = False  # whether the policy's opinion is wanted
    greedy: bool = False  # whether each sentence has just one row, from its start to its end


class Candidates(NamedTuple):
    """The answer: the tokens that were asked for, and then the best words, the likeliest first."""

    tokens: Ints  # (rows, n + best)
    scores: Scores  # their log-probabilities
    change: Scores | None = None  # (rows,): the policy's log-odds that reading on would matter


class Runtime(ABC):
    """Steps a model. Its state is its own business, and is never changed in place.

    A step's `source` is the token that each row reads or, for a model with a policy, how many
    tokens it may see. Only such a model has `read`, `policy_step` and `hold`.
    """

    @abstractmethod
    def start(self, sources: IdSequences) -> Any:
        """A state with one row for each source."""

    @abstractmethod
    def distribution(
        self, state: Any, source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, Any]:
        """(rows, outputs) log-probabilities, which the caller may overwrite, and the new state."""

    @abstractmethod
    def skip(self, state: Any, source: Ints, previous: Ints) -> Any:
        """The new state alone, for a step whose token is forced."""

    @abstractmethod
    def reorder(self, state: Any, rows: Ints) -> Any:
        """The state of these rows. They may repeat; with an encoder, they keep their order."""

    @abstractmethod
    def read(self, state: Any, tokens: Sequence[int]) -> Any:
        """The state of one live sentence after these further tokens. None begins a sentence."""

    @abstractmethod
    def policy_step(self, state: Any, source: Ints, previous: Ints) -> tuple[Scores, Scores, Any]:
        """As `distribution`, with the policy's log-odds in the middle."""

    @abstractmethod
    def hold(self, rows: NDArray[np.bool_], before: Any, after: Any) -> Any:
        """The state `after` a step, but for these rows, which stay as `before`."""

    def step(
        self, state: Any, source: Ints, previous: Ints, query: StepQuery
    ) -> tuple[Candidates, Any]:
        """The candidates for the next token, and the new state."""
        if query.policy:
            table, change, state = self.policy_step(state, source, previous)
            return select_candidates(table, query)._replace(change=change), state
        table, state = self.distribution(state, source, previous, query.normalised)
        return select_candidates(table, query), state


def select_candidates(table: Scores, query: StepQuery) -> Candidates:
    """Pick from (rows, outputs) scores, which are overwritten."""
    rows, asked = np.arange(len(table)), query.asked.shape[1]
    best = min(query.best, table.shape[1] - query.first_word)
    tokens = np.empty((len(table), asked + best), np.int64)
    scores = np.empty(tokens.shape)
    tokens[:, :asked], scores[:, :asked] = query.asked, table[rows[:, None], query.asked]
    table[:, : query.first_word] = -np.inf
    # For the usual beams, argmax again and again is faster than a partition or torch's topk.
    for column in range(asked, asked + best):
        tokens[:, column] = found = table.argmax(1)
        scores[:, column], table[rows, found] = table[rows, found], -np.inf
    return Candidates(tokens, scores)


Parts = tuple[Any, ...]  # arrays of the engine's library


class SearchState(NamedTuple):
    """Only `rows` is copied when hypotheses are reordered."""

    rows: Parts  # the network's state, with a row for each hypothesis
    memory: Parts  # the encoder's output, with a row for each sentence; empty if there is none
    owners: Ints  # each hypothesis's sentence
    encoder: Parts = ()  # its state, while a live sentence is being read


def arrange_in_grid(state: SearchState, greedy: bool = False) -> tuple[Ints, Ints]:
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


class NetworkRuntime(Runtime):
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
