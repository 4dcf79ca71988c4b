"""One beam search for every architecture, for batches and for live text.

The hypotheses of all sentences are rows of the same arrays, in order of sentence and then of
score. A row that is finished or hopeless is dropped, and costs nothing more.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Candidates, Engine, Request, Sentences
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, FIRST_WORD
from nmtkit.search.hypotheses import Floats, Hypotheses, Hypothesis, merge_paths, places
from nmtkit.search.rules import Rules, Situation


class Continuations(NamedTuple):
    """The ways in which hypotheses may go on. Each array has one entry for each way."""

    rows: Ints
    tokens: Ints
    totals: Floats


class Beam:
    """The search over one batch of sources."""

    def __init__(
        self,
        engine: Engine,
        rules: Rules,
        settings: Decoding,
        sources: Sentences,
        keep: int = 1,
        identify: Callable[[list[int]], Hashable] = tuple,
        scored: bool = True,
    ) -> None:
        """Finds `keep` translations of each source that `identify` tells apart.

        Without `scored`, the scores that come with them may mean nothing.
        """
        # A greedy search only compares tokens within a row, for which logits will do.
        self._normalise = scored or settings.beam > 1 or not rules.stops_early
        self._engine, self._rules, self._settings = engine, rules, settings
        self._keep, self._identify = keep, identify
        self._state = engine.start(sources)
        self.step = 0
        self.live = Hypotheses.empty(len(sources))
        self._finished: list[dict[Hashable, Hypothesis]] = [{} for _ in sources]
        self._to_beat = np.full(len(sources), -np.inf)

    def run(self, sources: Sentences) -> list[list[Hypothesis]]:
        """Search to the end, and give each source's translations, the best first."""
        lengths = np.array([len(source) for source in sources])
        padded = np.zeros((lengths.max() + 1, len(sources)), np.int64)
        for column, source in enumerate(sources):
            padded[: len(source), column] = source
        while len(self.live):
            self.advance(padded[min(self.step, len(padded) - 1)], lengths)
        ranked = (sorted(found.values(), key=lambda h: -h.score) for found in self._finished)
        return [hypotheses[: self._keep] for hypotheses in ranked]

    def advance(self, tokens: Ints, lengths: Ints) -> None:
        """One step, given each source's token at this step and its length so far."""
        rows, given = self._rules.read(self._situation(lengths), tokens[self.live.owner])
        if rows is not None:
            self.select(rows)
        if (forced := self._rules.forced(self.step)) is not None:
            self._state = self._engine.skip(self._state, given, self.live.previous)
            self.live.previous = np.full(len(self.live), forced)
        else:
            self._extend(*self._allowed(self._propose(given), given, lengths))
        self.step += 1

    def select(self, rows: Ints) -> None:
        """Go on with these rows only."""
        if len(rows) != len(self.live) or (rows != np.arange(len(rows))).any():
            self.live = self.live[rows]
            self._state = self._engine.reorder(self._state, rows)

    def _situation(self, lengths: Ints) -> Situation:
        return Situation(self.step, lengths[self.live.owner], self.live.written, self.live.waits)

    def _ask(self, given: Ints, request: Request) -> Candidates:
        found, self._state = self._engine.step(self._state, given, self.live.previous, request)
        return found

    def _propose(self, given: Ints) -> Candidates:
        """Each row's candidates: the end marker, ε, and then words."""
        asked = np.tile([END_ID, EPSILON_ID], (len(given), 1))
        return self._ask(given, Request(asked, self._settings.beam, FIRST_WORD, self._normalise))

    def _allowed(self, found: Candidates, given: Ints, lengths: Ints) -> Continuations:
        allowed = self._rules.allowed(self._situation(lengths), given)
        totals = found.scores + self.live.score[:, None]
        totals[:, FIRST_WORD:] += self._settings.reward
        usable = np.isfinite(totals)
        usable[:, END_ID] &= allowed.end
        usable[:, EPSILON_ID] &= allowed.epsilon
        usable[:, FIRST_WORD:] &= allowed.word[:, None]
        return Continuations(usable.nonzero()[0], found.tokens[usable], totals[usable])

    def _extend(self, rows: Ints, tokens: Ints, totals: Floats) -> None:
        """Finish the continuations that end, and keep the best of the others."""
        hashes = self.live.hashes_after(rows, tokens)
        if self._rules.sums_paths and len(self.live) > 1:
            kept, totals = merge_paths(hashes, totals)
            rows, tokens, hashes = rows[kept], tokens[kept], hashes[kept]
        owners = self.live.owner[rows]
        order = np.lexsort((-totals, owners))
        width = self._settings.beam
        if (ending := tokens[order] == END_ID).any():
            for i in order[ending & (places(owners[order])[1] < width)].tolist():
                self._finish(rows[i], totals[i])
            order = order[~ending]
        leaders, ranks = places(owners[order])
        best = totals[order[leaders]]
        wanted = ranks < width
        if self._settings.margin is not None:
            wanted &= totals[order] >= best - self._settings.margin
        if self._rules.stops_early:
            wanted &= best > self._to_beat[owners[order]]
        order = order[wanted]
        self.select(rows[order])
        self.live.write(tokens[order], totals[order], hashes[order], self.step)

    def _finish(self, row: int, total: float) -> None:
        owner = self.live.owner[row]
        tokens, steps = self.live.output(row)
        found = self._finished[owner]
        key = self._identify(tokens)
        earlier = found.get(key)
        reward = self._settings.reward * len(tokens)
        same_path = earlier and self._rules.sums_paths and earlier.tokens == tokens
        if earlier and same_path:
            total = np.logaddexp(total, earlier.log_probability + reward)
        score = self._rules.rank(float(total), self.step + 1)
        if not earlier or same_path or score > earlier.score:
            found[key] = Hypothesis(tokens, steps, float(total) - reward, score)
        if len(found) >= self._keep:
            self._to_beat[owner] = sorted(h.score for h in found.values())[-self._keep]
