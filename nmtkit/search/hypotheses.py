"""The hypotheses of a beam search: the finished ones, and the arrays of those still growing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.vocabulary import END_ID, EPSILON_ID

Floats = NDArray[np.float64]

_MIX, _SPREAD = 0x5851F42D4C957F2D, 0x2545F4914F6CDD1D  # unrelated, so that hashes do not collide


class Hypothesis(NamedTuple):
    """A finished translation."""

    tokens: list[int]  # without start pads and ε
    seen: list[int]  # for each token, the last source position that had been read
    log_probability: float
    score: float  # what it is ranked by, which includes any rewards


@dataclass
class Hypotheses:
    """The unfinished hypotheses of a batch. Every array has one row for each hypothesis."""

    sentence: Ints  # the index of its sentence in the batch
    previous: Ints  # the last token, ε and pads included
    written: Ints  # how many tokens it has, without start pads and ε
    epsilons: Ints  # how many ε it has
    met: Ints  # a bit for each placeholder constraint that it has met
    hash: Ints  # of the sentence's index and the tokens written
    score: Floats  # the log-probability and the rewards
    history: NDArray[np.int32]  # (rows, positions, 2): each token, and its `seen`

    @classmethod
    def start(cls, count: int) -> "Hypotheses":
        """Create one empty hypothesis for each of `count` sentences."""
        sentence = np.arange(count)
        return cls(
            sentence=sentence,
            previous=np.full(count, END_ID),
            written=np.zeros_like(sentence),
            epsilons=np.zeros_like(sentence),
            met=np.zeros_like(sentence),
            hash=sentence * _SPREAD,
            score=np.zeros(count),
            history=np.zeros((count, 32, 2), np.int32),
        )

    def __len__(self) -> int:
        return len(self.sentence)

    def __getitem__(self, rows: Ints) -> "Hypotheses":
        return Hypotheses(*[array[rows] for array in vars(self).values()])

    def get_output(self, row: int) -> tuple[list[int], list[int]]:
        """Return a row's tokens, and the last source position read when each was written."""
        tokens, seen = self.history[row, : self.written[row]].T.tolist()
        return tokens, seen

    def get_last_tokens(self) -> Ints:
        """Return each row's last token other than ε, or the end marker if it has none."""
        last = self.history[np.arange(len(self)), self.written - 1, 0]
        return np.where(self.written > 0, last, END_ID).astype(np.int64)

    def compute_hashes(self, rows: Ints, tokens: Ints) -> Ints:
        """Return the hash that each of `rows` would have after its token. An ε changes no hash."""
        before = self.hash[rows]
        return np.where(tokens == EPSILON_ID, before, (before + tokens + 1) * _MIX)

    def write(self, tokens: Ints, scores: Floats, hashes: Ints, seen: Ints) -> None:
        """Append one token to each row, and set the rows' new scores and hashes."""
        self._make_room(self.written.max(initial=0))
        # An ε lands beyond the tokens that count, and the next token overwrites it.
        rows = np.arange(len(self))
        self.history[rows, self.written, 0], self.history[rows, self.written, 1] = tokens, seen
        waiting = tokens == EPSILON_ID
        self.epsilons += waiting
        self.written += ~waiting
        self.previous, self.score, self.hash = tokens, scores, hashes

    def write_one(self, token: int, gain: float, seen: int) -> None:
        """Append a token other than ε to the only row, and add `gain` to its score."""
        self._make_room(written := self.written.item())
        self.history[0, written] = token, seen
        self.written[0] = written + 1
        self.score[0] += gain
        self.previous = np.array([token])

    def _make_room(self, position: int) -> None:
        """Double the length of `history` if `position` lies beyond its end."""
        if position >= (room := self.history.shape[1]):
            self.history = np.pad(self.history, ((0, 0), (0, room), (0, 0)))


def locate_in_runs(keys: Ints) -> tuple[Ints, Ints]:
    """Return, for each sorted key, where its run of equal keys starts and its offset in the run."""
    starts = keys.searchsorted(keys)
    return starts, np.arange(len(keys)) - starts


def merge_paths(hashes: Ints, totals: Floats) -> tuple[Ints, Floats]:
    """Merge the hypotheses that differ only in where their ε stand, and so have equal hashes.

    Return the index of each group's best member, and the log of the group's summed probability. If
    `ε un` has the probability 0.3 and `un ε` has 0.2, then `ε un` goes on with 0.5.
    """
    order = np.lexsort((-totals, hashes))
    starts = np.flatnonzero(locate_in_runs(hashes[order])[1] == 0)
    return order[starts], np.logaddexp.reduceat(totals[order], starts)
