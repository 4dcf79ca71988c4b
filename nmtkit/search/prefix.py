"""The search of a model that translates from a prefix: a policy decides to read or to write."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Candidates, Engine, Scores
from nmtkit.models.settings import Decoding, Policy
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, MARKERS
from nmtkit.search.beam import Beam
from nmtkit.search.constraints import Slot
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.rules import UNLIMITED, Mask, Rules

_MOST_TOKENS = 3  # for each source token that has been read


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
        before, policy = self.state, bool((self.visible <= lengths)[self.live.owner].any())
        return self._decide(self._propose(self.visible[self.live.owner], policy), before, lengths)

    def _decide(self, found: Candidates, before: Any, lengths: Ints) -> Ints:
        owners = self.live.owner
        self._reading = self.visible <= lengths
        given, reading = self.visible[owners], self._reading[owners]
        waiting = reading & self._unready(found) if reading.any() else reading
        if waiting.all():
            self.state = before
            return owners
        found.scores[reading, END_ID] = -np.inf
        totals = self._totals(found, given, lengths)
        if waiting.any():  # as if it wrote an ε, but the network's step is taken back
            totals[waiting] = -np.inf
            totals[waiting, EPSILON_ID] = self.live.score[waiting]
            self.state = self._engine.hold(waiting, before, self.state)
        self._go_on(found.tokens, totals)
        live = self.live
        self._words_written[live.owner] += self._rules.word_ends[live.previous]
        live.previous = live.last_tokens()
        return owners[waiting]

    def write_on(self, length: int) -> None:
        """`write_or_wait` until one live sentence, of that length so far, wants a word or ends."""
        reading = self.visible.item() <= length
        if not self._constraints.width and (reading or self._greedy):
            self._write_plain_words(length, reading)
            if reading:
                return
        while len(self.live) and not len(self.write_or_wait(np.array([length]))):
            pass

    def _write_plain_words(self, length: int, reading: bool) -> None:
        """With one row and no slots, the best word is taken. Plain numbers are far quicker."""
        live, query, seen = self.live, self._query(reading), self.visible.item() - 1
        for _ in range(_MOST_TOKENS * length - live.written.item()):
            before = self.state
            found, after = self._engine.step(before, self.visible, live.previous, query)
            token, score = found.tokens.item(MARKERS), found.scores.item(MARKERS)
            ending = found.scores.item(END_ID) >= score or self._rules.stops[token]
            if found.change is not None and (ending or self._would_read(found.change.item(), 0)):
                return
            self.state = after
            if ending:  # the constraints have a say in that
                self._decide(found, before, np.array([length]))
                return
            live.write_one(token, score + self._settings.reward, seen)
            self._words_written[0] += self._rules.word_ends[token]

    def _would_read(self, change: Scores | float, owners: Ints | int) -> Any:
        lead = self.words_read[owners] - self._settings.pace * self._words_written[owners]
        return change - self._policy.pull * lead > self._policy.threshold

    def _unready(self, found: Candidates) -> Mask:
        """Whether the policy would rather read, or there is nothing more to write yet."""
        assert found.change is not None
        owners = self.live.owner
        first_word = MARKERS + self._constraints.width
        ending = found.scores[:, END_ID] > found.scores[:, MARKERS:].max(1)
        ending |= self._rules.stops[found.tokens[:, first_word]]
        spent = self.live.written >= _MOST_TOKENS * self.visible[owners]
        result: Mask = ending | spent | self._would_read(found.change, owners)
        return result

    def _seen(self) -> Ints:
        return self.visible[self.live.owner] - 1

    def _widths(self, owners: Ints) -> Ints | int:
        return np.where(self._reading[owners], 1, self._settings.beam)
