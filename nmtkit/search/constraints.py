"""The constraints on a translation: it may end only with all placeholders and enough tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.runtime import Candidates
from nmtkit.models.vocabulary import END_ID, MARKERS
from nmtkit.search.hypotheses import Hypotheses
from nmtkit.search.rules import UNLIMITED, Mask, SearchRules

MAX_CONSTRAINTS = 62  # for one sentence, since each takes a bit of an int64

# The penalty is finite, so that a search which has no other choice still ends.
_FORBIDDEN = 1000.0
# Every hypothesis must write an unlikely placeholder in the end, so one that does so early gets
# this bonus, lest it be pruned for that.
_BONUS = 1.5
_MAX_DETOUR = 3.0  # a placeholder costs at most this much more than the ending that it delays


class PlaceholderConstraint(NamedTuple):
    """A token that the translation must hold exactly once: a placeholder, or a part of a term."""

    token: int
    position: int  # in the source; the token cannot be written before that position is read
    after: int = 0  # a bit for each constraint of the sentence that must be met first
    part: int = 0  # its place in a term, from 1; each later part follows the one before it at once


ConstraintLists = Sequence[Sequence[PlaceholderConstraint]]  # one list for each sentence


def find_met_constraint(
    token: int, seen: int, constraints: Sequence[PlaceholderConstraint], met: int
) -> int | None:
    """Return the index of the constraint that a written token meets, if it meets one.

    Continuing a term takes priority, and otherwise the first that fits wins. `seen` is the last
    source position read, and `met` has a bit for each constraint met so far.
    `BatchConstraints.mark_met` makes the same choice for a whole batch.
    """
    found = None
    for number, constraint in enumerate(constraints):
        if constraint.token == token and constraint.position <= seen and not met >> number & 1:
            if constraint.part > 1 and not constraint.after & ~met:
                return number
            if constraint.part <= 1 and found is None:
                found = number
    return found


class BatchConstraints:
    """The placeholder and length constraints of one batch of sentences.

    A row's candidates are the end marker, ε, `width` constrained tokens, and then the best words.
    """

    def __init__(self, rules: SearchRules, constraints: ConstraintLists) -> None:
        self._rules = rules
        self.width = min(max(map(len, constraints)), MAX_CONSTRAINTS)
        never_read = PlaceholderConstraint(END_ID, UNLIMITED + 1)  # pads the shorter lists
        table = np.tile(never_read, (len(constraints), self.width, 1))
        for row, required in enumerate(constraints):
            if required:
                table[row, : len(required)] = required[:MAX_CONSTRAINTS]
        self._tokens, self._positions, self._after, self._parts = table.transpose(2, 0, 1)
        self._bits = 1 << np.arange(self.width)
        markers = np.tile(range(MARKERS), (len(constraints), 1))
        self._required = np.concatenate([markers, self._tokens], 1)

    def get_required_tokens(self, live: Hypotheses) -> Ints:
        """Return the tokens whose scores each row needs, however unlikely they are."""
        return self._required[live.sentence]

    def apply(self, found: Candidates, live: Hypotheses, seen: Ints, lengths: Ints) -> None:
        """Penalise, in place, the candidates that would break a constraint or end too early.

        `seen` is the last source position that each row has read, and `lengths` is the length of
        each row's source.
        """
        first_word = MARKERS + self.width
        early = (seen >= lengths) & (live.written < self._rules.compute_min_length(lengths))
        if self.width:
            early |= self._apply_placeholders(found, live, seen)
        if early.any():
            found.scores[early, END_ID] -= _FORBIDDEN
            stops = self._rules.stops[found.tokens[:, first_word:]]
            found.scores[:, first_word:][stops & early[:, None]] -= _FORBIDDEN

    def _apply_placeholders(self, found: Candidates, live: Hypotheses, seen: Ints) -> Mask:
        """Favour the placeholders that are due and bar the others, in the candidates' scores.

        Return which rows have read a placeholder that they have yet to write.
        """
        first_word = MARKERS + self.width
        words, scores = found.tokens[:, first_word:], found.scores[:, first_word:]
        read = self._positions[live.sentence] <= seen[:, None]
        unmet = read & (live.met[:, None] & self._bits == 0)
        due = unmet & (self._after[live.sentence] & ~live.met[:, None] == 0)
        ending = np.where(self._rules.stops[words], scores, -np.inf).max(1)
        ending = np.maximum(ending, found.scores[:, END_ID])[:, None]
        constrained = found.scores[:, MARKERS:first_word]
        raised = np.maximum(constrained, ending - _MAX_DETOUR) + _BONUS
        constrained[:] = np.where(due, raised, -np.inf)
        # A constrained token may be an ordinary word, which must not be written a second time.
        # The parts of a term are free for other words, but not while they would begin the term.
        parts = self._parts[live.sentence]
        reserved = read & (parts == 0) | unmet & (parts == 1)
        taken = np.where(reserved, self._tokens[live.sentence], END_ID)
        scores[(words[:, :, None] == taken[:, None]).any(2)] -= _FORBIDDEN
        following = due & (parts > 1)
        if (inside_term := following.any(1)).any():
            scores[inside_term] -= _FORBIDDEN
            constrained[inside_term[:, None] & ~following] = -np.inf
        result: Mask = unmet.any(1)
        return result

    def mark_met(self, live: Hypotheses, tokens: Ints, seen: Ints) -> None:
        """Record which constraint each row's new token meets: the first, if several would fit."""
        if self.width:
            read = self._positions[live.sentence] <= seen[:, None]
            fits = read & (self._tokens[live.sentence] == tokens[:, None])
            later = self._parts[live.sentence] > 1
            ready = self._after[live.sentence] & ~live.met[:, None] == 0
            following = (fits & later & ready) @ self._bits & ~live.met
            fitting = np.where(following, following, (fits & ~later) @ self._bits & ~live.met)
            live.met = live.met | fitting & -fitting  # the lowest bit

    def compute_bonus(self, live: Hypotheses, row: int) -> float:
        """Return the part of a row's score that is the bonus for the constraints it has met."""
        return _BONUS * int(live.met[row]).bit_count()
