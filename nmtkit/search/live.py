"""From what a user asks for to the policy of a live search.

The search of a model that translates from a prefix: a policy decides to read or to write.

The search over a sentence that is still arriving. What it gives out is never taken back.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nmtkit.errors import NmtkitError
from nmtkit.io.spool import Ints
from nmtkit.models.runtime import Candidates, Runtime, Scores
from nmtkit.models.settings import Decoding, Policy
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, MARKERS
from nmtkit.report import log
from nmtkit.search.beam import Beam
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.rules import UNLIMITED, Mask, Rules

_UNTUNED = Policy(threshold=-4.0, pull=0.45)
_RIGID = 1e6  # a pull against which the model's own opinion counts for nothing
_CLOSE = 1.0  # BLEU


def build_wait_k_policy(k: int) -> Policy:
    """Read until `k` words ahead of the translation, and then keep pace (Ma et al. 2019)."""
    return Policy(threshold=-_RIGID * (k - 0.5), pull=_RIGID)


def choose_policy(decoding: Decoding, latency: float | None) -> Policy:
    """The policy with that mean lag, or else the quickest that is close to the best."""
    curve = decoding.curve
    if latency is None:
        best = max((point.bleu for point in curve), default=0)
        return next((point for point in curve if point.bleu >= best - _CLOSE), _UNTUNED)
    if not curve:
        raise NmtkitError("the model's lag has not been measured; run `nmtkit tune` on it first")
    lags = [point.latency for point in curve]
    if not lags[0] - 0.25 <= latency <= lags[-1] + 0.25:
        log.warning("the model's lag ranges from %.1f to %.1f words only", lags[0], lags[-1])
    threshold = float(np.interp(latency, lags, [point.threshold for point in curve]))
    return Policy(threshold, curve[0].pull)


_MOST_TOKENS = 3  # for each source token that has been read


class PrefixBeam(Beam):
    """It is greedy while a source is being read, and a beam search from its end marker on."""

    def __init__(
        self,
        engine: Runtime,
        state: Any,
        rules: Rules,
        settings: Decoding,
        slots: Sequence[Sequence[PlaceholderConstraint]],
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


WrittenToken = tuple[int, int]  # a token, and the last source position read when it was written


class SentenceStream(ABC):
    """Each call is given all of the sentence's ids and slots so far."""

    def __init__(self, beam: Beam) -> None:
        self._beam = beam
        self._read = self._slots = self._given = 0

    @abstractmethod
    def feed(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        """Read on to here, which is that many words, and give the tokens that this settles."""

    @abstractmethod
    def _search_on(self, ids: Sequence[int]) -> Hypothesis: ...

    def finish(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint]
    ) -> tuple[list[WrittenToken], Hypothesis]:
        """The source has ended: give the remaining tokens, and the whole translation."""
        self._require(slots)
        best = self._search_on(ids)
        return list(zip(best.tokens, best.seen, strict=True))[self._given :], best

    def _require(self, slots: Sequence[PlaceholderConstraint]) -> None:
        if len(slots) > self._slots:
            self._slots = len(slots)
            self._beam.require([slots])


class EagerStream(SentenceStream):
    """One step for each source token. A beam may hold `max_lag` tokens back."""

    def __init__(self, engine: Runtime, rules: Rules, settings: Decoding, max_lag: int) -> None:
        super().__init__(Beam(engine, engine.start([[]]), rules, settings, [()]))
        self._max_lag = max_lag

    def feed(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        self._require(slots)
        written: list[WrittenToken] = []
        for token in ids[self._read :]:
            self._read += 1
            self._beam.advance(np.array([token]), np.array([self._read]))
            written += self._settle()
        return written

    def _search_on(self, ids: Sequence[int]) -> Hypothesis:
        return self._beam.run([ids])[0][0]

    def _settle(self) -> Iterator[WrittenToken]:
        beam = self._beam
        while (lag := beam.live.written[0] - self._given) > 0:
            token, seen = beam.live.history[0, self._given].tolist()
            there = beam.live.written > self._given
            agree = there & (beam.live.history[:, self._given, 0] == token)
            if not agree.all():
                if lag <= self._max_lag:
                    return
                beam.select(np.flatnonzero(agree))
            self._given += 1
            yield token, seen


class PrefixStream(SentenceStream):
    """After each word it writes until the policy wants another."""

    _beam: PrefixBeam

    def __init__(self, engine: Runtime, rules: Rules, settings: Decoding, policy: Policy) -> None:
        super().__init__(PrefixBeam(engine, None, rules, settings, [()], policy))
        self._engine = engine

    def _take(self, ids: Sequence[int]) -> None:
        self._beam.state = self._engine.read(self._beam.state, ids[self._read :])
        self._read = self._beam.visible[0] = len(ids)

    def feed(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        self._require(slots)
        self._take(ids)
        beam = self._beam
        beam.words_read[0] = words
        beam.write_on(len(ids))
        given, self._given = self._given, int(beam.live.written[0])
        return [(token, seen) for token, seen in beam.live.history[0, given : self._given].tolist()]

    def _search_on(self, ids: Sequence[int]) -> Hypothesis:
        self._take([*ids, END_ID])
        self._beam.write_on(len(ids))
        return self._beam.results()[0][0]
