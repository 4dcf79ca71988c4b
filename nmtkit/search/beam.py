"""One beam search for every architecture, for batches and for live text.

The hypotheses of all sentences are rows of the same arrays, in order of sentence and then of
score. A row that is finished or hopeless is dropped, and costs nothing more.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nmtkit.io.spool import Ints
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, FIRST_WORD
from nmtkit.search.protocol import Stepper
from nmtkit.search.rules import Rules, Situation

Floats = NDArray[np.float64]

# Columns of `Beam.facts`. The print is a hash of the sentence's number and the tokens written.
OWNER, PREVIOUS, WRITTEN, WAITS, PRINT = range(5)
_MIX, _SPREAD = 0x5851F42D4C957F2D, 0x2545F4914F6CDD1D  # unrelated, so that prints do not collide


class Hypothesis(NamedTuple):
    tokens: list[int]  # without pads and ε
    steps: list[int]  # when each was written
    log_probability: float
    score: float  # what it is ranked by


class Beam:
    def __init__(
        self,
        model: Stepper,
        rules: Rules,
        settings: Decoding,
        sources: Sequence[Sequence[int]],
        keep: int = 1,
        identify: Callable[[list[int]], Hashable] = tuple,
        scored: bool = True,
    ) -> None:
        """Finds `keep` translations of each source that `identify` tells apart.

        Without `scored`, the scores that come with them may mean nothing.
        """
        # A greedy search only compares tokens within a row, for which logits will do.
        self._normalise = scored or settings.beam > 1 or not rules.stops_early
        self._model, self._rules, self._settings = model, rules, settings
        self._keep, self._identify = keep, identify
        self._sums_paths = rules.sums_paths
        self._device = model.device
        self._state = model.start(sources)
        count = len(sources)
        self.step = 0
        self.facts = np.zeros((count, 5), np.int64)
        self.facts[:, OWNER] = np.arange(count)
        self.facts[:, PRINT] = self.facts[:, OWNER] * _SPREAD
        self.scores: Floats = np.zeros(count)  # log-probability and rewards
        self.history = np.zeros((count, 32, 2), np.int32)  # (row, position, token and step)
        self._finished: list[dict[Hashable, Hypothesis]] = [{} for _ in sources]
        self._to_beat = np.full(count, -np.inf)

    @torch.inference_mode()
    def run(self, sources: Sequence[Sequence[int]]) -> list[list[Hypothesis]]:
        """Search to the end, and give each source's translations, the best first."""
        lengths = np.array([len(source) for source in sources])
        padded = np.zeros((lengths.max() + 1, len(sources)), np.int64)
        for column, source in enumerate(sources):
            padded[: len(source), column] = source
        while len(self.facts):
            self.advance(padded[min(self.step, len(padded) - 1)], lengths)
        ranked = (sorted(found.values(), key=lambda h: -h.score) for found in self._finished)
        return [hypotheses[: self._keep] for hypotheses in ranked]

    def advance(self, tokens: Ints, lengths: Ints) -> None:
        """One step, given each source's token at this step and its length so far."""
        rows, given = self._rules.read(self._situation(lengths), tokens[self.facts[:, OWNER]])
        if rows is not None:
            self.select(rows)
        inputs = self._state, self._tensor(given), self._tensor(self.facts[:, PREVIOUS])
        if (forced := self._rules.forced(self.step)) is not None:
            self._state = self._model.skip(*inputs)
            self.facts[:, PREVIOUS] = forced
        else:
            scores, self._state = self._model.step(*inputs)
            if self._normalise:
                torch.log_softmax(scores, 1, out=scores)
            self._extend(*self._candidates(scores, given, lengths))
        self.step += 1

    def select(self, rows: Ints) -> None:
        """Go on with these rows only."""
        if len(rows) != len(self.facts) or (rows != np.arange(len(rows))).any():
            self.facts, self.scores = self.facts[rows], self.scores[rows]
            self.history = self.history[rows]
            self._state = self._model.reorder(self._state, self._tensor(rows))

    def _tensor(self, array: Ints) -> Tensor:
        return torch.from_numpy(array).to(self._device)

    def _situation(self, lengths: Ints) -> Situation:
        facts = self.facts
        return Situation(self.step, lengths[facts[:, OWNER]], facts[:, WRITTEN], facts[:, WAITS])

    def propose(self, scores: Tensor) -> tuple[Ints, NDArray[Any]]:
        """Each row's candidates and their log-probabilities: the end, ε, and the best words."""
        width = min(self._settings.beam, scores.shape[1] - FIRST_WORD)
        tokens = np.empty((len(scores), FIRST_WORD + width), np.int64)
        tokens[:, :FIRST_WORD] = END_ID, EPSILON_ID
        if scores.is_cuda or width > 8:
            values, words = scores[:, FIRST_WORD:].topk(width)
            tokens[:, FIRST_WORD:] = words.cpu().numpy() + FIRST_WORD
            return tokens, torch.cat([scores[:, :FIRST_WORD], values], 1).cpu().numpy()
        # For a narrow beam, NumPy's argmax again and again is faster than torch's topk.
        table, rows = scores.numpy(), np.arange(len(scores))
        found = np.empty(tokens.shape)
        found[:, :FIRST_WORD], table[:, :FIRST_WORD] = table[:, :FIRST_WORD], -np.inf
        for column in range(FIRST_WORD, FIRST_WORD + width):
            tokens[:, column] = best = table.argmax(1)
            found[:, column], table[rows, best] = table[rows, best], -np.inf
        return tokens, found

    def _candidates(self, scores: Tensor, given: Ints, lengths: Ints) -> tuple[Ints, Ints, Floats]:
        """The row, token and score of every continuation that the rules allow."""
        tokens, values = self.propose(scores)
        allowed = self._rules.allowed(self._situation(lengths), given)
        totals = values + self.scores[:, None]
        totals[:, FIRST_WORD:] += self._settings.reward
        usable = np.isfinite(totals)
        usable[:, END_ID] &= allowed.end
        usable[:, EPSILON_ID] &= allowed.epsilon
        usable[:, FIRST_WORD:] &= allowed.word[:, None]
        return usable.nonzero()[0], tokens[usable], totals[usable]

    def _extend(self, rows: Ints, tokens: Ints, totals: Floats) -> None:
        prints = self.facts[rows, PRINT]
        prints = np.where(tokens == EPSILON_ID, prints, (prints + tokens + 1) * _MIX)
        if self._sums_paths and len(self.facts) > 1:
            kept, totals = _merge(prints, totals)
            rows, tokens, prints = rows[kept], tokens[kept], prints[kept]
        owners = self.facts[rows, OWNER]
        order = np.lexsort((-totals, owners))
        width = self._settings.beam
        if (ending := tokens[order] == END_ID).any():
            for i in order[ending & (_places(owners[order])[1] < width)].tolist():
                self._finish(rows[i], totals[i])
            order = order[~ending]
        leaders, places = _places(owners[order])
        best = totals[order[leaders]]
        wanted = places < width
        if self._settings.margin is not None:
            wanted &= totals[order] >= best - self._settings.margin
        if self._rules.stops_early:
            wanted &= best > self._to_beat[owners[order]]
        order = order[wanted]
        self.select(rows[order])
        self.scores = totals[order]
        self._write(tokens[order], prints[order])

    def _write(self, tokens: Ints, prints: Ints) -> None:
        facts = self.facts
        if self.step >= self.history.shape[1]:
            self.history = np.pad(self.history, ((0, 0), (0, self.step), (0, 0)))
        # An ε lands beyond the tokens that count, and the next token overwrites it.
        at = np.arange(len(facts)), facts[:, WRITTEN]
        self.history[(*at, 0)], self.history[(*at, 1)] = tokens, self.step
        waiting = tokens == EPSILON_ID
        facts[:, WAITS] += waiting
        facts[:, WRITTEN] += ~waiting
        facts[:, PREVIOUS], facts[:, PRINT] = tokens, prints

    def _finish(self, row: int, total: float) -> None:
        owner, _, written = self.facts[row, :3].tolist()
        tokens, steps = self.history[row, :written].T.tolist()
        found = self._finished[owner]
        key = self._identify(tokens)
        earlier = found.get(key)
        reward = self._settings.reward * written
        if earlier and self._sums_paths and earlier.tokens == tokens:
            total = np.logaddexp(total, earlier.log_probability + reward)
        score = self._rules.rank(float(total), self.step + 1)
        if not earlier or score > earlier.score or self._sums_paths and earlier.tokens == tokens:  # noqa: RUF021
            found[key] = Hypothesis(tokens, steps, float(total) - reward, score)
        if len(found) >= self._keep:
            self._to_beat[owner] = sorted(h.score for h in found.values())[-self._keep]


def _places(owners: Ints) -> tuple[Ints, Ints]:
    """For sorted owners: where each one's run starts, and each one's place within its run."""
    leaders = owners.searchsorted(owners)
    return leaders, np.arange(len(owners)) - leaders


def _merge(prints: Ints, totals: Floats) -> tuple[Ints, Floats]:
    """Of candidates with the same tokens, the best goes on, with the probability of all."""
    order = np.lexsort((-totals, prints))
    starts = np.flatnonzero(_places(prints[order])[1] == 0)
    return order[starts], np.logaddexp.reduceat(totals[order], starts)
