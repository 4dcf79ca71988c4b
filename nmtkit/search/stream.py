"""The search over a source that is still arriving."""

from collections.abc import Iterator

import numpy as np

from nmtkit.models.engine import Engine
from nmtkit.models.settings import Decoding
from nmtkit.search.beam import Beam
from nmtkit.search.rules import Rules

Written = tuple[int, int]  # a token, and the step that wrote it


class SentenceStream:
    """The live search for one sentence. What it has given out is never taken back."""

    def __init__(self, engine: Engine, rules: Rules, settings: Decoding, max_lag: int) -> None:
        self._beam = Beam(engine, rules, settings, [[]], scored=False)
        self._max_lag = max_lag
        self._source: list[int] = []
        self._given = 0

    def feed(self, token: int) -> list[Written]:
        """Read one source token, and give the target tokens that it settles."""
        self._source.append(token)
        self._beam.advance(np.array([token]), np.array([len(self._source)]))
        return list(self._settle())

    def finish(self) -> list[Written]:
        """The source has ended: give the rest."""
        best = self._beam.run([self._source])[0][0]
        return list(zip(best.tokens, best.steps, strict=True))[self._given :]

    def _settle(self) -> Iterator[Written]:
        beam = self._beam
        while (lag := beam.live.written[0] - self._given) > 0:
            token, step = beam.live.history[0, self._given].tolist()
            there = beam.live.written > self._given
            agree = there & (beam.live.history[:, self._given, 0] == token)
            if not agree.all():
                if lag <= self._max_lag:
                    return
                beam.select(np.flatnonzero(agree))
            self._given += 1
            yield token, step
