"""The search over a sentence that is still arriving. What it gives out is never taken back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from nmtkit.models.engine import Engine
from nmtkit.models.settings import Decoding, Policy
from nmtkit.models.vocabulary import END_ID
from nmtkit.search.beam import Beam
from nmtkit.search.constraints import Slot
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.prefix import PrefixBeam
from nmtkit.search.rules import Rules

Written = tuple[int, int]  # a token, and the last source position read when it was written


class SentenceStream(ABC):
    """Each call is given all of the sentence's ids and slots so far."""

    def __init__(self, beam: Beam) -> None:
        self._beam = beam
        self._read = self._slots = self._given = 0

    @abstractmethod
    def feed(self, ids: Sequence[int], slots: Sequence[Slot], words: int) -> list[Written]:
        """Read on to here, which is that many words, and give the tokens that this settles."""

    @abstractmethod
    def _search_on(self, ids: Sequence[int]) -> Hypothesis: ...

    def finish(self, ids: Sequence[int], slots: Sequence[Slot]) -> tuple[list[Written], Hypothesis]:
        """The source has ended: give the remaining tokens, and the whole translation."""
        self._require(slots)
        best = self._search_on(ids)
        return list(zip(best.tokens, best.seen, strict=True))[self._given :], best

    def _require(self, slots: Sequence[Slot]) -> None:
        if len(slots) > self._slots:
            self._slots = len(slots)
            self._beam.require([slots])


class EagerStream(SentenceStream):
    """One step for each source token. A beam may hold `max_lag` tokens back."""

    def __init__(self, engine: Engine, rules: Rules, settings: Decoding, max_lag: int) -> None:
        super().__init__(Beam(engine, engine.start([[]]), rules, settings, [()]))
        self._max_lag = max_lag

    def feed(self, ids: Sequence[int], slots: Sequence[Slot], words: int) -> list[Written]:
        self._require(slots)
        written: list[Written] = []
        for token in ids[self._read :]:
            self._read += 1
            self._beam.advance(np.array([token]), np.array([self._read]))
            written += self._settle()
        return written

    def _search_on(self, ids: Sequence[int]) -> Hypothesis:
        return self._beam.run([ids])[0][0]

    def _settle(self) -> Iterator[Written]:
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

    def __init__(self, engine: Engine, rules: Rules, settings: Decoding, policy: Policy) -> None:
        super().__init__(PrefixBeam(engine, None, rules, settings, [()], policy))
        self._engine = engine

    def _take(self, ids: Sequence[int]) -> None:
        self._beam.state = self._engine.read(self._beam.state, ids[self._read :])
        self._read = self._beam.visible[0] = len(ids)

    def feed(self, ids: Sequence[int], slots: Sequence[Slot], words: int) -> list[Written]:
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
