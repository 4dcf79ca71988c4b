"""The runtime interface, which is all that the search knows of a model.

NumPy arrays go in and come out, with one row for each hypothesis. `NetworkRuntime` holds the
bookkeeping that the torch and ONNX runtimes share.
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
Parts = tuple[Any, ...]  # torch tensors or NumPy arrays, as the runtime has them


class StepQuery(NamedTuple):
    """What the search wants to know about the next token."""

    asked: Ints  # (rows, n): tokens whose scores are wanted, however unlikely they are
    best: int  # how many of the likeliest words are wanted too
    first_word: int  # lower ids are markers and placeholders, which do not count as words
    normalised: bool = True  # if not, a row's scores may all be off by one amount
    policy: bool = False  # whether the read/write policy's log-odds are wanted
    greedy: bool = False  # whether each sentence has just one row, from its start to its end


class Candidates(NamedTuple):
    """The answer to a `StepQuery`: the tokens asked for, and then the best words in order."""

    tokens: Ints  # (rows, n + best)
    scores: Scores  # their log-probabilities
    change: Scores | None = None  # (rows,): the policy's log-odds that reading on would matter


class Runtime(ABC):
    """Something that runs a model one step at a time. Its state is opaque, and never mutated.

    In a step, `previous` is the token that each row wrote last. `source` is the token that each row
    reads or, for an adaptive model, how many source tokens it may see. Only an adaptive model
    supports `read`, `step_with_policy` and `restore_rows`.
    """

    @abstractmethod
    def start(self, sources: IdSequences) -> Any:
        """Encode the sources, and return a state with one row for each."""

    @abstractmethod
    def compute_distribution(
        self, state: Any, source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, Any]:
        """Take a step, and return the next token's log-probabilities and the new state.

        The scores are (rows, outputs), and the caller may overwrite them.
        """

    @abstractmethod
    def skip(self, state: Any, source: Ints, previous: Ints) -> Any:
        """Take a step whose token is forced, and return the new state without any scores."""

    @abstractmethod
    def reorder(self, state: Any, rows: Ints) -> Any:
        """Return the state of these rows, which may repeat.

        If the model has an encoder, the rows must stay in order of sentence.
        """

    @abstractmethod
    def read(self, state: Any, tokens: Sequence[int]) -> Any:
        """Encode further tokens of one live sentence. A state of None begins a new sentence."""

    @abstractmethod
    def step_with_policy(
        self, state: Any, source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, Any]:
        """Take a step, and return the log-probabilities, the policy's log-odds and the state."""

    @abstractmethod
    def restore_rows(self, rows: NDArray[np.bool_], before: Any, after: Any) -> Any:
        """Return the state `after` a step, with the step undone for the rows in the mask."""

    def step(
        self, state: Any, source: Ints, previous: Ints, query: StepQuery
    ) -> tuple[Candidates, Any]:
        """Take a step, and return the candidates for the next token and the new state."""
        if query.policy:
            table, change, state = self.step_with_policy(state, source, previous)
            return select_candidates(table, query)._replace(change=change), state
        table, state = self.compute_distribution(state, source, previous, query.normalised)
        return select_candidates(table, query), state


def select_candidates(table: Scores, query: StepQuery) -> Candidates:
    """Answer a query from a full (rows, outputs) table of scores, which is overwritten."""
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


class SearchState(NamedTuple):
    """The state of one network during a search. Reordering hypotheses copies only `rows`."""

    rows: Parts  # the network's state, with a row for each hypothesis
    memory: Parts  # the encoder's output, with a row for each sentence; empty if there is none
    sentences: Ints  # the index of each hypothesis's sentence
    encoder: Parts = ()  # the encoder's state, while a live sentence is being read


def arrange_in_grid(state: SearchState, greedy: bool = False) -> tuple[Ints, Ints]:
    """Return a (sentences, width) grid of the hypotheses' rows, and each row's flat index in it.

    If the rows belong to sentences 0, 0 and 2, the grid is [[0, 1], [0, 0], [2, 0]], and the
    indices are 0, 1 and 4. The other cells are padding. With the grid, attention can treat a
    sentence's hypotheses as time steps, and the encoder's output need not be copied for each.

    A product with one row is summed in another order, and int8 would magnify the last bit of
    difference until a line depended on its batch. So the width is one always, or never.
    """
    numbers = np.arange(len(state.sentences))
    columns = numbers - state.sentences.searchsorted(state.sentences)
    grid = np.zeros((len(state.memory[0]), max(columns.max() + 1, 1 if greedy else 2)), np.int64)
    grid[state.sentences, columns] = numbers
    return grid, state.sentences * grid.shape[1] + columns


def _group_by_length(sources: IdSequences) -> Iterator[tuple[list[int], Ints]]:
    """For each length, longest first, yield the sources' indices and their ids with end markers."""
    groups = defaultdict(list)
    for number, source in enumerate(sources):
        groups[len(source)].append(number)
    for _, numbers in sorted(groups.items(), reverse=True):
        yield numbers, np.array([[*sources[number], END_ID] for number in numbers], np.int64)


class NetworkRuntime(Runtime):
    """A runtime for a single network, whose state is a `SearchState`."""

    def __init__(self, config: ModelConfig) -> None:
        self._config = config

    @abstractmethod
    def encode(self, source: Ints) -> tuple[Parts, Parts]:
        """Encode sources of one length, and return the decoder's first state and the memory."""

    @abstractmethod
    def summarise(self, source: Ints) -> Scores:
        """Return the encoder's final output for sources of one length, as (sentences, hidden)."""

    @abstractmethod
    def make_zeros(self, like: Any, shape: Sequence[int]) -> Any:
        """Return an array of zeros with this shape, and the type and device of `like`."""

    @abstractmethod
    def to_numpy(self, part: Any) -> Scores:
        """Convert one of the runtime's arrays to NumPy."""

    @abstractmethod
    def take(self, parts: Parts, rows: Ints) -> Parts:
        """Return these rows of each array."""

    def start(self, sources: IdSequences) -> SearchState:
        """Encode the sources in groups of one length, and join the results, padded with zeros."""
        if self._config.architecture.has_policy:
            # Its encoder reads forwards and each step is told how much it may see, so no padding
            # counts. One pass spares a small batch of mixed lengths a pass for each sentence.
            longest = max(map(len, sources))
            sources = [[*source, *[END_ID] * (longest - len(source))] for source in sources]
        joined: list[Any] = []
        for rows, ids in _group_by_length(sources):
            state, memory = self.encode(ids)
            parts = (*state, *memory)
            joined = joined or [self.make_zeros(p, (len(sources), *p.shape[1:])) for p in parts]
            for whole, part in zip(joined, parts, strict=True):
                unpadded = whole[:, : part.shape[1]] if part.ndim > 1 else whole
                unpadded[rows] = part
        state, memory = tuple(joined[: len(state)]), tuple(joined[len(state) :])
        return SearchState(state, memory, np.arange(len(sources)))

    def embed_sentences(self, sources: IdSequences) -> Scores:
        """Return a vector for each source, as (sentences, hidden)."""
        is_eager = self._config.architecture.writes_epsilon
        summarise = self._average_decoder_output if is_eager else self.summarise
        vectors = np.zeros((len(sources), self._config.shape.hidden), np.float32)
        for rows, ids in _group_by_length(sources):
            vectors[rows] = summarise(ids)
        return vectors

    def _average_decoder_output(self, source: Ints) -> Scores:
        """Return the mean output of an eager model's last layer while it translates greedily.

        This serves as the sentence vector, since an eager model has no encoder.
        """
        shape, outputs = self._config.shape, []
        state, previous = self.start([[]] * len(source)), np.full(len(source), END_ID)
        for t, column in enumerate(source.T[:-1]):
            scores, state = self.compute_distribution(state, column, previous)
            outputs.append(self.to_numpy(state.rows[2 * shape.layers - 2]))
            previous = scores[:, EPSILON_ID:].argmax(1) + EPSILON_ID
            if t < shape.start_pads:
                previous.fill(self._config.vocabulary.start)
        mean: Scores = np.mean(outputs, 0)
        return mean

    def reorder(self, state: SearchState, rows: Ints) -> SearchState:
        memory, sentences = state.memory, state.sentences[rows]
        # Finished sentences still cost attention, so they are dropped once they are a fifth.
        encoded = len(memory[0]) if memory else 0
        if encoded > 1 and len(live := np.unique(sentences)) < 0.8 * encoded:
            memory, sentences = self.take(memory, live), live.searchsorted(sentences)
        return SearchState(self.take(state.rows, rows), memory, sentences, state.encoder)
