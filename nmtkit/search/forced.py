"""The log-probability of given translations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nmtkit.io.spool import Ints
from nmtkit.models.card import Card
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.beam import OWNER, WRITTEN, Beam
from nmtkit.search.protocol import Stepper
from nmtkit.search.rules import UNLIMITED, Allowed, Rules, Situation, rules_for

_PLACEMENTS = 16  # different numbers of ε followed at once


class ForcedBeam(Beam):
    """A search that may only write the given targets, and sums over where their ε stand."""

    def __init__(
        self,
        model: Stepper,
        card: Card,
        sources: Sequence[Sequence[int]],
        targets: Sequence[Sequence[int]],
    ) -> None:
        settings = Decoding(beam=_PLACEMENTS, spi=1_000_000)
        super().__init__(model, _Exhaustive(rules=rules_for(card, settings)), settings, sources)
        self._targets = np.zeros((len(targets), max(map(len, targets)) + 1), np.int64)
        for row, target in enumerate(targets):
            self._targets[row, : len(target)] = target

    def propose(self, scores: Tensor) -> tuple[Ints, NDArray[Any]]:
        due = self._targets[self.facts[:, OWNER], self.facts[:, WRITTEN]]
        tokens = np.stack([np.full_like(due, END_ID), np.full_like(due, EPSILON_ID), due], 1)
        unwritable = due >= scores.shape[1]
        columns = torch.from_numpy(np.minimum(tokens, scores.shape[1] - 1)).to(scores.device)
        values = scores.gather(1, columns).cpu().numpy()
        # A token that the model cannot write costs as much as its least likely word.
        values[unwritable, 2] = scores[unwritable.nonzero()[0]].amin(1).cpu().numpy()
        values[due != END_ID, 0] = values[due == END_ID, 2] = -np.inf
        return tokens, values


class _Exhaustive(Rules):
    """Another family's rules, without the limits that only keep a free search in bounds."""

    sums_paths = True
    stops_early = False

    def __init__(self, rules: Rules) -> None:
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
