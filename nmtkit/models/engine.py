"""All that the search knows of a model. NumPy arrays go in and come out, a row a hypothesis."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints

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


class Engine(ABC):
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
