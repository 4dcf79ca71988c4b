"""What a translation must hold before it may end: its placeholders, and enough tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.runtime import Candidates
from nmtkit.models.vocabulary import END_ID, MARKERS
from nmtkit.search.hypotheses import Hypotheses
from nmtkit.search.rules import UNLIMITED, Mask, Rules

MAX_CONSTRAINTS = 62  # of a sentence: one bit each

# Finite, so that a search which has no other way still ends.
_FORBIDDEN = 1000.0
_BONUS = (
    1.5  # every hypothesis must pay for a slot in the end, so paying early is not held against it
)
_DETOUR = 3.0  # a slot costs at most this much more than the ending that it holds up


class PlaceholderConstraint(NamedTuple):
    """A token that the translation must hold exactly once."""

    token: int
    position: int  # in the source; it cannot be written before that is read
    after: int = 0  # a bit for each slot of the sentence that must be written first
    part: int = 0  # of a term, counted from 1. Each later part follows the one before it at once


def find_met_constraint(
    token: int, seen: int, slots: Sequence[PlaceholderConstraint], filled: int
) -> int | None:
    """The slot that a written token fills, as `Constraints.fill` decides it for a batch."""
    found = None
    for number, slot in enumerate(slots):
        if slot.token == token and slot.position <= seen and not filled >> number & 1:
            if slot.part > 1 and not slot.after & ~filled:
                return number
            if slot.part <= 1 and found is None:
                found = number
    return found


class Constraints:
    """The constraints on one batch of sentences. Candidates are: end marker, ε, slots, words."""

    def __init__(self, rules: Rules, slots: Sequence[Sequence[PlaceholderConstraint]]) -> None:
        self._rules = rules
        self.width = min(max(map(len, slots)), MAX_CONSTRAINTS)
        table = np.tile(PlaceholderConstraint(END_ID, UNLIMITED + 1), (len(slots), self.width, 1))
        for row, own in enumerate(slots):
            if own:
                table[row, : len(own)] = own[:MAX_CONSTRAINTS]
        self._tokens, self._positions, self._after, self._parts = table.transpose(2, 0, 1)
        self._bits = 1 << np.arange(self.width)
        self._asked = np.concatenate([np.tile(range(MARKERS), (len(slots), 1)), self._tokens], 1)

    def asked(self, live: Hypotheses) -> Ints:
        """The tokens whose scores are needed, however unlikely they are."""
        return self._asked[live.owner]

    def apply(self, found: Candidates, live: Hypotheses, seen: Ints, lengths: Ints) -> None:
        """Change the candidates' scores. `seen` is the last source position each row has read."""
        first_word = MARKERS + self.width
        early = (seen >= lengths) & (live.written < self._rules.fewest_tokens(lengths))
        if self.width:
            early |= self._apply_slots(found, live, seen)
        if early.any():
            found.scores[early, END_ID] -= _FORBIDDEN
            stops = self._rules.stops[found.tokens[:, first_word:]]
            found.scores[:, first_word:][stops & early[:, None]] -= _FORBIDDEN

    def _apply_slots(self, found: Candidates, live: Hypotheses, seen: Ints) -> Mask:
        """Gives the rows that owe a slot."""
        first_word = MARKERS + self.width
        words, scores = found.tokens[:, first_word:], found.scores[:, first_word:]
        read = self._positions[live.owner] <= seen[:, None]
        owed = read & (live.filled[:, None] & self._bits == 0)
        due = owed & (self._after[live.owner] & ~live.filled[:, None] == 0)
        ending = np.where(self._rules.stops[words], scores, -np.inf).max(1)
        ending = np.maximum(ending, found.scores[:, END_ID])[:, None]
        own = found.scores[:, MARKERS:first_word]
        own[:] = np.where(due, np.maximum(own, ending - _DETOUR) + _BONUS, -np.inf)
        # A slot's token may be an ordinary word, which must not be written a second time.
        # The parts of a term are free for other words, but not while they would begin the term.
        parts = self._parts[live.owner]
        taken = np.where(
            read & (parts == 0) | owed & (parts == 1), self._tokens[live.owner], END_ID
        )
        scores[(words[:, :, None] == taken[:, None]).any(2)] -= _FORBIDDEN
        following = due & (parts > 1)
        if (inside_term := following.any(1)).any():
            scores[inside_term] -= _FORBIDDEN
            own[inside_term[:, None] & ~following] = -np.inf
        result: Mask = owed.any(1)
        return result

    def fill(self, live: Hypotheses, tokens: Ints, seen: Ints) -> None:
        """Note the slots that these tokens fill. Of those with one token, the first is first."""
        if self.width:
            read = self._positions[live.owner] <= seen[:, None]
            fits = read & (self._tokens[live.owner] == tokens[:, None])
            later = self._parts[live.owner] > 1
            ready = self._after[live.owner] & ~live.filled[:, None] == 0
            following = (fits & later & ready) @ self._bits & ~live.filled
            fitting = np.where(following, following, (fits & ~later) @ self._bits & ~live.filled)
            live.filled = live.filled | fitting & -fitting

    def bonus(self, live: Hypotheses, row: int) -> float:
        """What a row's score holds beyond its log-probability."""
        return _BONUS * int(live.filled[row]).bit_count()
