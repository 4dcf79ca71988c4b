"""Translations, finished and under way."""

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

    tokens: list[int]  # without pads and ε
    seen: list[int]  # for each, the last source position that had been read
    log_probability: float
    score: float  # what it is ranked by


@dataclass
class Hypotheses:
    """The translations under way. Each array has a row for each."""

    owner: Ints  # the number of its sentence
    previous: Ints  # the last token, ε and pads included
    written: Ints  # how many tokens it has, without pads and ε
    waits: Ints  # how many ε
    filled: Ints  # a bit for each slot that it has written
    hash: Ints  # of the owner and the tokens written
    score: Floats  # the log-probability and the rewards
    history: NDArray[np.int32]  # (rows, positions, 2): each token, and the position seen by then

    @classmethod
    def empty(cls, sentences: int) -> "Hypotheses":
        """One for each sentence, with nothing written."""
        owner = np.arange(sentences)
        return cls(
            owner=owner,
            previous=np.full(sentences, END_ID),
            written=np.zeros_like(owner),
            waits=np.zeros_like(owner),
            filled=np.zeros_like(owner),
            hash=owner * _SPREAD,
            score=np.zeros(sentences),
            history=np.zeros((sentences, 32, 2), np.int32),
        )

    def __len__(self) -> int:
        return len(self.owner)

    def __getitem__(self, rows: Ints) -> "Hypotheses":
        return Hypotheses(*[array[rows] for array in vars(self).values()])

    def output(self, row: int) -> tuple[list[int], list[int]]:
        """A row's tokens, and the source position that each had seen."""
        tokens, seen = self.history[row, : self.written[row]].T.tolist()
        return tokens, seen

    def last_tokens(self) -> Ints:
        """Each row's last token but for ε, or the end marker if it has none."""
        last = self.history[np.arange(len(self)), self.written - 1, 0]
        return np.where(self.written > 0, last, END_ID).astype(np.int64)

    def hashes_after(self, rows: Ints, tokens: Ints) -> Ints:
        before = self.hash[rows]
        return np.where(tokens == EPSILON_ID, before, (before + tokens + 1) * _MIX)

    def write(self, tokens: Ints, scores: Floats, hashes: Ints, seen: Ints) -> None:
        """Append one token to each row."""
        self._make_room(self.written.max(initial=0))
        # An ε lands beyond the tokens that count, and the next token overwrites it.
        rows = np.arange(len(self))
        self.history[rows, self.written, 0], self.history[rows, self.written, 1] = tokens, seen
        waiting = tokens == EPSILON_ID
        self.waits += waiting
        self.written += ~waiting
        self.previous, self.score, self.hash = tokens, scores, hashes

    def write_one(self, token: int, gain: float, seen: int) -> None:
        """Append a word to the only row."""
        self._make_room(written := self.written.item())
        self.history[0, written] = token, seen
        self.written[0] = written + 1
        self.score[0] += gain
        self.previous = np.array([token])

    def _make_room(self, position: int) -> None:
        if position >= (room := self.history.shape[1]):
            self.history = np.pad(self.history, ((0, 0), (0, room), (0, 0)))


def places(owners: Ints) -> tuple[Ints, Ints]:
    """For sorted owners: where each one's run starts, and each one's place within its run."""
    leaders = owners.searchsorted(owners)
    return leaders, np.arange(len(owners)) - leaders


def merge_paths(hashes: Ints, totals: Floats) -> tuple[Ints, Floats]:
    """Of the paths that spell the same tokens, the best goes on, with the probability of all.

    If `ε un` has the probability 0.3 and `un ε` has 0.2, then `ε un` goes on with 0.5.
    """
    order = np.lexsort((-totals, hashes))
    starts = np.flatnonzero(places(hashes[order])[1] == 0)
    return order[starts], np.logaddexp.reduceat(totals[order], starts)
