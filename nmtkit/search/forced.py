"""The log-probability of given translations."""

from dataclasses import replace

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.engine import Candidates, Engine, IdSequences
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.beam import Beam
from nmtkit.search.rules import UNLIMITED, Allowed, Rules, Situation, rules_for

_PLACEMENTS = 16  # different numbers of ε followed at once


class ForcedBeam(Beam):
    """A search that may only write the given targets, and sums over where their ε stand."""

    def __init__(
        self, engine: Engine, config: ModelConfig, sources: IdSequences, targets: IdSequences
    ) -> None:
        settings = Decoding(beam=_PLACEMENTS, spi=1_000_000)
        rules = _Exhaustive(rules_for(config, settings))
        super().__init__(engine, engine.start(sources), rules, settings, [()] * len(sources))
        self._targets = np.zeros((len(targets), max(map(len, targets)) + 1), np.int64)
        for row, target in enumerate(targets):
            self._targets[row, : len(target)] = target

    def _propose(self, given: Ints, policy: bool = False) -> Candidates:
        live = self.live
        due = self._targets[live.owner, live.written]
        table, self.state = self._engine.distribution(self.state, given, live.previous)
        tokens = np.stack([np.full_like(due, END_ID), np.full_like(due, EPSILON_ID), due], 1)
        scores = np.take_along_axis(table, np.minimum(tokens, table.shape[1] - 1), 1)
        # A token that the model cannot write costs as much as its least likely word.
        unwritable = due >= table.shape[1]
        scores[unwritable, 2] = table[unwritable].min(1)
        scores[due != END_ID, 0] = scores[due == END_ID, 2] = -np.inf
        return Candidates(tokens, scores)


class _Exhaustive(Rules):
    """Another family's rules, without the limits that only keep a free search in bounds."""

    sums_paths = True
    stops_early = False

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules.first_word, rules.stops, rules.word_ends, 1, least_share=0)
        self._rules = replace(rules, slack=UNLIMITED)

    def forced(self, step: int) -> int | None:
        return self._rules.forced(step)

    def read(self, now: Situation, token: Ints) -> tuple[Ints | None, Ints]:
        return self._rules.read(self._never_empty(now), token)

    def allowed(self, now: Situation, given: Ints) -> Allowed:
        end, epsilon, word = self._rules.allowed(self._never_empty(now), given)
        # No training pair waits once its source has ended.
        return Allowed(end, epsilon & (now.step < now.source_length), word)

    def _never_empty(self, now: Situation) -> Situation:
        """An empty target has a probability too."""
        return now._replace(written=now.written + (self.forced(now.step) is None))
