"""The search of a model that translates from a prefix: a policy decides to read or to write."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Candidates, Engine
from nmtkit.models.settings import Decoding, Policy
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, MARKERS
from nmtkit.search.beam import Beam, Continuations
from nmtkit.search.constraints import Slot
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.rules import UNLIMITED, Mask, Rules


class PrefixBeam(Beam):
    """It is greedy while a source is being read, and a beam search from its end marker on."""

    def __init__(
        self,
        engine: Engine,
        state: Any,
        rules: Rules,
        settings: Decoding,
        slots: Sequence[Sequence[Slot]],
        policy: Policy,
    ) -> None:
        super().__init__(engine, state, rules, settings, slots)
        self._policy = policy
        self.visible = np.zeros(len(slots), np.int64)  # tokens, the end marker included
        self.words_read = np.zeros(len(slots))
        self._words_written = np.zeros(len(slots))
        self._reading = np.ones(len(slots), bool)

    def simulate(self, arrivals: Sequence[Sequence[int]]) -> list[Hypothesis]:
        """Translate whole sources as if they came live.

        `arrivals` has the words read when each token of a source came, and last its end marker.
        """
        lengths = np.array([len(own) - 1 for own in arrivals])
        table = np.full((len(arrivals), lengths.max() + 1), UNLIMITED)
        for row, own in enumerate(arrivals):
            table[row, : len(own)] = own
        waiting = np.arange(len(arrivals))
        while len(self.live):
            self.words_read[waiting] = table[waiting, self.visible[waiting]]
            self.visible[waiting] = (table[waiting] <= self.words_read[waiting, None]).sum(1)
            waiting = self.write_or_wait(lengths)
        return [found[0] for found in self.results()]

    def write_or_wait(self, lengths: Ints) -> Ints:
        """One step, given each source's length so far. Gives the sources that want a word."""
        before, owners = self.state, self.live.owner
        self._reading = self.visible <= lengths
        given, reading = self.visible[owners], self._reading[owners]
        found = self._propose(given, policy=bool(reading.any()))
        waiting = reading & self._unready(found) if reading.any() else reading
        if waiting.all():
            self.state = before
            return owners
        found.scores[reading, END_ID] = -np.inf
        ways = self._allowed(found, given, lengths)
        if waiting.any():  # as if it wrote an ε, but the network's step is taken back
            rows, goes = np.flatnonzero(waiting), ~waiting[ways.rows]
            stay = Continuations(rows, np.full(len(rows), EPSILON_ID), self.live.score[rows])
            ways = Continuations(*(np.append(a[goes], b) for a, b in zip(ways, stay, strict=True)))
            self.state = self._engine.hold(waiting, before, self.state)
        self._extend(*ways)
        live = self.live
        self._words_written[live.owner] += self._rules.word_ends[live.previous]
        live.previous = live.last_tokens()
        return owners[waiting]

    def _unready(self, found: Candidates) -> Mask:
        """Whether the policy would rather read, or there is nothing more to write yet."""
        assert found.change is not None
        owners, policy = self.live.owner, self._policy
        lead = self.words_read[owners] - self._settings.pace * self._words_written[owners]
        first_word = MARKERS + self._constraints.width
        ending = found.scores[:, END_ID] > found.scores[:, MARKERS:].max(1)
        ending |= self._rules.stops[found.tokens[:, first_word]]
        spent = self.live.written >= 3 * self.visible[owners]
        result: Mask = ending | spent | (found.change - policy.pull * lead > policy.threshold)
        return result

    def _seen(self) -> Ints:
        return self.visible[self.live.owner] - 1

    def _widths(self, owners: Ints) -> Ints | int:
        return np.where(self._reading[owners], 1, self._settings.beam)
