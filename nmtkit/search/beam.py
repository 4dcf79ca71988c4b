"""One beam search for every architecture, for batches and for live text.

The hypotheses of all sentences are rows of the same arrays, in order of sentence and then of
score. A row that is finished or hopeless is dropped, and costs nothing more.

The log-probability of given translations.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.runtime import Candidates, IdSequences, Runtime, StepQuery
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, MARKERS
from nmtkit.search.biases import LogitBiases, MatchBias, WordBias
from nmtkit.search.constraints import Constraints, PlaceholderConstraint
from nmtkit.search.hypotheses import Floats, Hypotheses, Hypothesis, merge_paths, places
from nmtkit.search.rules import UNLIMITED, Allowed, Rules, Situation, build_rules


class Beam:
    """The search over one batch of sources."""

    def __init__(
        self,
        engine: Runtime,
        state: Any,
        rules: Rules,
        settings: Decoding,
        slots: Sequence[Sequence[PlaceholderConstraint]],
        keep: int = 1,
        identify: Callable[[list[int]], Hashable] = tuple,
        scored: bool = True,
        hints: Sequence[Sequence[MatchBias | WordBias]] = (),
    ) -> None:
        """Finds `keep` translations of each source that `identify` tells apart.

        `state` is the engine's for these sources, and `slots` says what each must hold.
        Without `scored`, the scores that come with the translations may mean nothing.
        `hints` has the pieces of earlier translations that each source leans towards.
        """
        self._greedy = settings.beam == 1 and rules.stops_early
        # A greedy search only compares tokens within a row, for which logits will do.
        self._normalise = scored or any(hints) or not self._greedy
        self._steering = LogitBiases(hints) if any(hints) else None
        self._engine, self._rules, self._settings = engine, rules, settings
        self._keep, self._identify = keep, identify
        self.state = state
        self.require(slots)
        self.step = 0
        self.live = Hypotheses.empty(len(slots))
        self._finished: list[dict[Hashable, Hypothesis]] = [{} for _ in slots]
        self._to_beat = np.full(len(slots), -np.inf)

    def require(self, slots: Sequence[Sequence[PlaceholderConstraint]]) -> None:
        """Live sentences gain slots as they are read."""
        self._constraints = Constraints(self._rules, slots)

    def run(self, sources: IdSequences) -> list[list[Hypothesis]]:
        """Search to the end, and give each source's translations, the best first."""
        lengths = np.array([len(source) for source in sources])
        padded = np.zeros((lengths.max() + 1, len(sources)), np.int64)
        for column, source in enumerate(sources):
            padded[: len(source), column] = source
        while len(self.live):
            self.advance(padded[min(self.step, len(padded) - 1)], lengths)
        return self.results()

    def results(self) -> list[list[Hypothesis]]:
        ranked = (sorted(found.values(), key=lambda h: -h.score) for found in self._finished)
        return [hypotheses[: self._keep] for hypotheses in ranked]

    def advance(self, tokens: Ints, lengths: Ints) -> None:
        """One step, given each source's token at this step and its length so far."""
        rows, given = self._rules.read(self._situation(lengths), tokens[self.live.owner])
        if rows is not None:
            self.select(rows)
        if (forced := self._rules.forced(self.step)) is not None:
            self.state = self._engine.skip(self.state, given, self.live.previous)
            self.live.previous = np.full(len(self.live), forced)
        else:
            found = self._propose(given)
            self._go_on(found.tokens, self._totals(found, given, lengths))
        self.step += 1

    def select(self, rows: Ints) -> None:
        """Go on with these rows only."""
        if len(rows) != len(self.live) or (rows != np.arange(len(rows))).any():
            self.live = self.live[rows]
            self.state = self._engine.reorder(self.state, rows)

    def _situation(self, lengths: Ints) -> Situation:
        return Situation(self.step, lengths[self.live.owner], self.live.written, self.live.waits)

    def _seen(self) -> Ints:
        """The last source position that each row has read."""
        return np.full(len(self.live), self._rules.seen(self.step))

    def _widths(self, owners: Ints) -> Ints | int:
        return self._settings.beam

    def _query(self, policy: bool) -> StepQuery:
        """Each row's candidates are the end marker, ε, its slots, and then words."""
        best = max(self._settings.beam, 2)  # a constraint may rule the first out
        asked = self._constraints.asked(self.live)
        return StepQuery(asked, best, self._rules.first_word, self._normalise, policy, self._greedy)

    def _propose(self, given: Ints, policy: bool = False) -> Candidates:
        query = self._query(policy)
        if favoured := self._steering and self._steering.favoured(self.live):
            query = query._replace(asked=np.hstack([query.asked, favoured.tokens]))
        found, self.state = self._engine.step(self.state, given, self.live.previous, query)
        if favoured:
            favoured.apply(found, MARKERS + self._constraints.width)
        return found

    def _totals(self, found: Candidates, given: Ints, lengths: Ints) -> Floats:
        """Each row's score after each of its candidates, or minus infinity if that is barred."""
        now = self._situation(lengths)
        allowed = self._rules.allowed(now, given)
        self._constraints.apply(found, self.live, self._seen(), now.source_length)
        totals: Floats = found.scores + self.live.score[:, None]
        totals[:, MARKERS:] += self._settings.reward
        totals[~allowed.end, END_ID] = totals[~allowed.epsilon, EPSILON_ID] = -np.inf
        if not allowed.word.all():  # a search that can stop early may still fill its slots
            slots = self._constraints.width if self._rules.stops_early else 0
            totals[~allowed.word, MARKERS + slots :] = -np.inf
        return totals

    def _go_on(self, tokens: Ints, totals: Floats) -> None:
        """Take the next step, given (rows, candidates) tokens and totals."""
        if self._greedy:
            self._take_best(tokens, totals)
        else:
            usable = np.isfinite(totals)
            self._extend(usable.nonzero()[0], tokens[usable], totals[usable])

    def _take_best(self, tokens: Ints, totals: Floats) -> None:
        """What `_extend` does when each sentence has one row, without its sorting."""
        written = self.live.written[:, None] + (tokens >= MARKERS)
        best = np.arange(len(totals)), (totals - self._rules.arrears(self.step, written)).argmax(1)
        tokens, totals = tokens[best], totals[best]
        if (ending := tokens == END_ID).any():
            for row in np.flatnonzero(ending).tolist():
                self._finish(row, totals[row])
            going = np.flatnonzero(~ending)
            self.select(going)
            tokens, totals = tokens[going], totals[going]
        self._write(tokens, totals, self.live.hash)

    def _extend(self, rows: Ints, tokens: Ints, totals: Floats) -> None:
        """Finish the continuations that end, and keep the best of the others."""
        hashes = self.live.hashes_after(rows, tokens)
        if self._rules.sums_paths and len(self.live) > 1:
            kept, totals = merge_paths(hashes, totals)
            rows, tokens, hashes = rows[kept], tokens[kept], hashes[kept]
        owners = self.live.owner[rows]
        written = self.live.written[rows] + (tokens >= MARKERS)
        standing = totals - self._rules.arrears(self.step, written)
        order = np.lexsort((-standing, owners))
        if (ending := tokens[order] == END_ID).any():
            near_the_top = places(owners[order])[1] < self._widths(owners[order])
            for i in order[ending & near_the_top].tolist():
                self._finish(rows[i], totals[i])
            order = order[~ending]
        leaders, ranks = places(owners[order])
        best = order[leaders]
        wanted = ranks < self._widths(owners[order])
        if self._settings.margin is not None:
            wanted &= standing[order] >= standing[best] - self._settings.margin
        if self._rules.stops_early:
            wanted &= totals[best] > self._to_beat[owners[order]]
        order = order[wanted]
        self.select(rows[order])
        self._write(tokens[order], totals[order], hashes[order])

    def _write(self, tokens: Ints, totals: Floats, hashes: Ints) -> None:
        seen = self._seen()
        self._constraints.fill(self.live, tokens, seen)
        self.live.write(tokens, totals, hashes, seen)

    def _finish(self, row: int, total: float) -> None:
        owner = self.live.owner[row]
        tokens, seen = self.live.output(row)
        found = self._finished[owner]
        key = self._identify(tokens)
        earlier = found.get(key)
        reward = self._settings.reward * len(tokens) + self._constraints.bonus(self.live, row)
        same_path = earlier and self._rules.sums_paths and earlier.tokens == tokens
        if earlier and same_path:
            total = np.logaddexp(total, earlier.log_probability + reward)
        score = self._rules.rank(float(total), self.step + 1)
        if not earlier or same_path or score > earlier.score:
            found[key] = Hypothesis(tokens, seen, float(total) - reward, score)
        if len(found) >= self._keep:
            self._to_beat[owner] = sorted(h.score for h in found.values())[-self._keep]


_PLACEMENTS = 16  # different numbers of ε followed at once


class ForcedBeam(Beam):
    """A search that may only write the given targets, and sums over where their ε stand."""

    def __init__(
        self, engine: Runtime, config: ModelConfig, sources: IdSequences, targets: IdSequences
    ) -> None:
        settings = Decoding(beam=_PLACEMENTS, spi=1_000_000)
        rules = _Exhaustive(build_rules(config, settings))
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
