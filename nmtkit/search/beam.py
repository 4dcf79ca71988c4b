"""The one beam search for every architecture, and its variant that scores given targets.

The hypotheses of all sentences are rows of the same arrays, in order of sentence and then of score.
A row that is finished or hopeless is dropped, and costs nothing more.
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
from nmtkit.search.biases import LogitBias, LogitBiases
from nmtkit.search.constraints import BatchConstraints, ConstraintLists
from nmtkit.search.hypotheses import Floats, Hypotheses, Hypothesis, locate_in_runs, merge_paths
from nmtkit.search.rules import UNLIMITED, SearchRules, StepContext, build_rules

_FORCED_BEAM = 16  # how many different numbers of ε are followed at once in scoring


def pad_rows(rows: IdSequences, padding: int) -> Ints:
    """Stack sequences into a table, in which each is followed by at least one `padding`."""
    table = np.full((len(rows), max(map(len, rows)) + 1), padding, np.int64)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return table


class Beam:
    """A beam search over one batch of sources."""

    def __init__(
        self,
        runtime: Runtime,
        state: Any,
        rules: SearchRules,
        settings: Decoding,
        constraints: ConstraintLists,
        keep: int = 1,
        identify: Callable[[list[int]], Hashable] = tuple,
        scored: bool = True,
        biases: Sequence[Sequence[LogitBias]] = (),
    ) -> None:
        """Set up a search for the `keep` best translations of each source.

        `state` is the runtime's state for these sources. `constraints` and `biases` have a list for
        each source. Two translations count as one if `identify` gives them the same key. Unless
        `scored` is set, the scores that come with the translations may mean nothing.
        """
        self._is_greedy = settings.beam == 1 and rules.stops_early
        # A greedy search only compares tokens within a row, for which logits will do.
        self._normalise = scored or any(biases) or not self._is_greedy
        self._biases = LogitBiases(biases) if any(biases) else None
        self._runtime, self._rules, self._settings = runtime, rules, settings
        self._keep, self._identify = keep, identify
        self.state = state
        self.set_constraints(constraints)
        self.step = 0
        self.live = Hypotheses.start(len(constraints))
        self._finished: list[dict[Hashable, Hypothesis]] = [{} for _ in constraints]
        self._to_beat = np.full(len(constraints), -np.inf)

    def set_constraints(self, constraints: ConstraintLists) -> None:
        """Replace each sentence's constraints, which in live translation grow with the source."""
        self._constraints = BatchConstraints(self._rules, constraints)

    def run(self, sources: IdSequences) -> list[list[Hypothesis]]:
        """Search to the end, and return each source's translations, the best first."""
        lengths = np.array([len(source) for source in sources])
        padded = pad_rows(sources, END_ID).T
        while len(self.live):
            self.advance(padded[min(self.step, len(padded) - 1)], lengths)
        return self.get_results()

    def get_results(self) -> list[list[Hypothesis]]:
        """Return the best finished translations of each source, the best first."""
        ranked = (sorted(found.values(), key=lambda h: -h.score) for found in self._finished)
        return [hypotheses[: self._keep] for hypotheses in ranked]

    def advance(self, tokens: Ints, lengths: Ints) -> None:
        """Take one step of the search, given each source's current token and its length so far."""
        context = self._build_context(lengths)
        rows, given = self._rules.choose_inputs(context, tokens[self.live.sentence])
        if rows is not None:
            self.select(rows)
        if (forced := self._rules.get_forced_token(self.step)) is not None:
            self.state = self._runtime.skip(self.state, given, self.live.previous)
            self.live.previous = np.full(len(self.live), forced)
        else:
            found = self._propose(given)
            self._take_step(found.tokens, self._score_candidates(found, given, lengths))
        self.step += 1

    def select(self, rows: Ints) -> None:
        """Keep only these rows, in this order, of the hypotheses and of the runtime's state."""
        if len(rows) != len(self.live) or (rows != np.arange(len(rows))).any():
            self.live = self.live[rows]
            self.state = self._runtime.reorder(self.state, rows)

    def _build_context(self, lengths: Ints) -> StepContext:
        live = self.live
        return StepContext(self.step, lengths[live.sentence], live.written, live.epsilons)

    def _get_last_read(self) -> Ints:
        """Return the last source position that each row has read."""
        return np.full(len(self.live), self._rules.get_last_read(self.step))

    def _get_beam_widths(self, sentences: Ints) -> Ints | int:
        """Return how many hypotheses each of these sentences may keep."""
        return self._settings.beam

    def _build_query(self, policy: bool) -> StepQuery:
        """Build the query for a step: the end marker, ε, constrained tokens and the best words."""
        best = max(self._settings.beam, 2)  # a constraint may rule the first out
        asked = self._constraints.get_required_tokens(self.live)
        first_word = self._rules.first_word
        return StepQuery(asked, best, first_word, self._normalise, policy, self._is_greedy)

    def _propose(self, given: Ints, policy: bool = False) -> Candidates:
        """Step the runtime, and return each row's candidates with the logit biases applied."""
        query = self._build_query(policy)
        if biased := self._biases and self._biases.compute_for_step(self.live):
            query = query._replace(asked=np.hstack([query.asked, biased.tokens]))
        found, self.state = self._runtime.step(self.state, given, self.live.previous, query)
        if biased:
            biased.apply(found, MARKERS + self._constraints.width)
        return found

    def _score_candidates(self, found: Candidates, given: Ints, lengths: Ints) -> Floats:
        """Return each row's total score after each candidate, or minus infinity if it is barred."""
        context = self._build_context(lengths)
        allowed = self._rules.find_allowed(context, given)
        self._constraints.apply(found, self.live, self._get_last_read(), context.source_length)
        totals: Floats = found.scores + self.live.score[:, None]
        totals[:, MARKERS:] += self._settings.reward
        totals[~allowed.end, END_ID] = totals[~allowed.epsilon, EPSILON_ID] = -np.inf
        if not allowed.word.all():  # a search that can stop early may still meet its constraints
            spared = self._constraints.width if self._rules.stops_early else 0
            totals[~allowed.word, MARKERS + spared :] = -np.inf
        return totals

    def _take_step(self, tokens: Ints, totals: Floats) -> None:
        """Extend the hypotheses, given the candidate tokens and totals as (rows, candidates)."""
        if self._is_greedy:
            self._take_greedy_step(tokens, totals)
        else:
            usable = np.isfinite(totals)
            self._take_beam_step(usable.nonzero()[0], tokens[usable], totals[usable])

    def _take_greedy_step(self, tokens: Ints, totals: Floats) -> None:
        """Extend each row by its best candidate: a beam step of width one, without the sorting."""
        written = self.live.written[:, None] + (tokens >= MARKERS)
        standing = totals - self._rules.compute_lag_penalty(self.step, written)
        best = np.arange(len(totals)), standing.argmax(1)
        tokens, totals = tokens[best], totals[best]
        if (ending := tokens == END_ID).any():
            for row in np.flatnonzero(ending).tolist():
                self._finish(row, totals[row])
            going = np.flatnonzero(~ending)
            self.select(going)
            tokens, totals = tokens[going], totals[going]
        self._write(tokens, totals, self.live.hash)

    def _take_beam_step(self, rows: Ints, tokens: Ints, totals: Floats) -> None:
        """Finish the candidates that end a translation, prune the others, and append the rest.

        The three arrays have one entry for each candidate, and `rows` is the hypothesis it extends.
        """
        hashes = self.live.compute_hashes(rows, tokens)
        if self._rules.sums_paths and len(self.live) > 1:
            kept, totals = merge_paths(hashes, totals)
            rows, tokens, hashes = rows[kept], tokens[kept], hashes[kept]
        sentences = self.live.sentence[rows]
        written = self.live.written[rows] + (tokens >= MARKERS)
        standing = totals - self._rules.compute_lag_penalty(self.step, written)
        order = np.lexsort((-standing, sentences))
        if (ending := tokens[order] == END_ID).any():
            _, ranks = locate_in_runs(sentences[order])
            near_the_top = ranks < self._get_beam_widths(sentences[order])
            for i in order[ending & near_the_top].tolist():
                self._finish(rows[i], totals[i])
            order = order[~ending]
        leaders, ranks = locate_in_runs(sentences[order])
        best = order[leaders]
        wanted = ranks < self._get_beam_widths(sentences[order])
        if self._settings.margin is not None:
            wanted &= standing[order] >= standing[best] - self._settings.margin
        if self._rules.stops_early:
            wanted &= totals[best] > self._to_beat[sentences[order]]
        order = order[wanted]
        self.select(rows[order])
        self._write(tokens[order], totals[order], hashes[order])

    def _write(self, tokens: Ints, totals: Floats, hashes: Ints) -> None:
        """Append one token to each hypothesis, and record the constraints that it meets."""
        seen = self._get_last_read()
        self._constraints.mark_met(self.live, tokens, seen)
        self.live.write(tokens, totals, hashes, seen)

    def _finish(self, row: int, total: float) -> None:
        """Store a row as a finished translation, and update the score that others must beat."""
        sentence = self.live.sentence[row]
        tokens, seen = self.live.get_output(row)
        found = self._finished[sentence]
        key = self._identify(tokens)
        earlier = found.get(key)
        bonus = self._constraints.compute_bonus(self.live, row)
        reward = self._settings.reward * len(tokens) + bonus
        same_path = earlier and self._rules.sums_paths and earlier.tokens == tokens
        if earlier and same_path:
            total = np.logaddexp(total, earlier.log_probability + reward)
        score = self._rules.compute_final_score(float(total), self.step + 1)
        if not earlier or same_path or score > earlier.score:
            found[key] = Hypothesis(tokens, seen, float(total) - reward, score)
        if len(found) >= self._keep:
            self._to_beat[sentence] = sorted(h.score for h in found.values())[-self._keep]


class ForcedBeam(Beam):
    """A search that scores given targets, summing over the places where their ε may stand."""

    def __init__(
        self, runtime: Runtime, config: ModelConfig, sources: IdSequences, targets: IdSequences
    ) -> None:
        settings = Decoding(beam=_FORCED_BEAM, spi=1_000_000)
        # Only a free search needs the limits on a translation's length and lag.
        rules = replace(build_rules(config, settings), slack=UNLIMITED, length_ratio=0)
        rules = replace(rules, sums_paths=True, stops_early=False)
        super().__init__(runtime, runtime.start(sources), rules, settings, [()] * len(sources))
        self._targets = pad_rows(targets, END_ID)

    def _build_context(self, lengths: Ints) -> StepContext:
        """Count one more token as written, so that the rules let an empty target be scored too."""
        context = super()._build_context(lengths)
        if self._rules.get_forced_token(self.step) is not None:
            return context
        return context._replace(written=context.written + 1)

    def _score_candidates(self, found: Candidates, given: Ints, lengths: Ints) -> Floats:
        totals = super()._score_candidates(found, given, lengths)
        # No training pair waits once its source has ended.
        totals[self.step >= lengths[self.live.sentence], EPSILON_ID] = -np.inf
        return totals

    def _propose(self, given: Ints, policy: bool = False) -> Candidates:
        """Step the runtime, and offer each row only ε and the next token of its target."""
        live = self.live
        due = self._targets[live.sentence, live.written]
        table, self.state = self._runtime.compute_distribution(self.state, given, live.previous)
        tokens = np.stack([np.full_like(due, END_ID), np.full_like(due, EPSILON_ID), due], 1)
        scores = np.take_along_axis(table, np.minimum(tokens, table.shape[1] - 1), 1)
        # A token that the model cannot write costs as much as its least likely word.
        unwritable = due >= table.shape[1]
        scores[unwritable, 2] = table[unwritable].min(1)
        scores[due != END_ID, 0] = scores[due == END_ID, 2] = -np.inf
        return Candidates(tokens, scores)
