"""Simultaneous translation: the search over a sentence that is still arriving.

An eager model takes one step for each source token. For an adaptive model, a policy decides at each
step whether to read or to write. A token that has been given out is never taken back.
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
from nmtkit.search.beam import Beam, pad_rows
from nmtkit.search.constraints import ConstraintLists, PlaceholderConstraint
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.rules import UNLIMITED, Mask, SearchRules

WrittenToken = tuple[int, int]  # a token, and the last source position read when it was written

_UNTUNED_POLICY = Policy(threshold=-4.0, pull=0.45)
_RIGID_PULL = 1e6  # so strong that the model's own opinion counts for nothing
_BLEU_TOLERANCE = 1.0  # the default policy scores at most this much below the best
_MAX_LENGTH_RATIO = 3  # target tokens for each source token that has been read


def build_wait_k_policy(k: int) -> Policy:
    """Return the wait-k policy: read `k` words ahead, and then keep pace (Ma et al. 2019)."""
    return Policy(threshold=-_RIGID_PULL * (k - 0.5), pull=_RIGID_PULL)


def choose_policy(decoding: Decoding, latency: float | None) -> Policy:
    """Return the policy with this mean lag in words, interpolated on the model's tuned curve.

    Without a latency, return the quickest policy whose BLEU is close to the best.
    """
    curve = decoding.curve
    if latency is None:
        best = max((point.bleu for point in curve), default=0)
        good = (point for point in curve if point.bleu >= best - _BLEU_TOLERANCE)
        return next(good, _UNTUNED_POLICY)
    if not curve:
        raise NmtkitError("the model's lag has not been measured; run `nmtkit tune` on it first")
    lags = [point.latency for point in curve]
    if not lags[0] - 0.25 <= latency <= lags[-1] + 0.25:
        log.warning("the model's lag ranges from %.1f to %.1f words only", lags[0], lags[-1])
    threshold = float(np.interp(latency, lags, [point.threshold for point in curve]))
    return Policy(threshold, curve[0].pull)


class PrefixBeam(Beam):
    """The search for an adaptive model, under a read/write policy.

    It is greedy while a source is being read, and a beam search from the source's end marker on.
    """

    def __init__(
        self,
        runtime: Runtime,
        state: Any,
        rules: SearchRules,
        settings: Decoding,
        constraints: ConstraintLists,
        policy: Policy,
    ) -> None:
        super().__init__(runtime, state, rules, settings, constraints)
        self._policy = policy
        self.visible = np.zeros(len(constraints), np.int64)  # source tokens, the end marker too
        self.words_read = np.zeros(len(constraints))
        self._words_written = np.zeros(len(constraints))
        self._reading = np.ones(len(constraints), bool)

    def simulate(self, arrivals: Sequence[Sequence[int]]) -> list[Hypothesis]:
        """Translate whole sources as if they arrived word by word, and return the best of each.

        For each token of a source, and last for its end marker, `arrivals` says how many words had
        been read when it arrived.
        """
        lengths = np.array([len(row) - 1 for row in arrivals])
        table = pad_rows(arrivals, UNLIMITED)
        waiting = np.arange(len(arrivals))
        while len(self.live):
            self.words_read[waiting] = table[waiting, self.visible[waiting]]
            self.visible[waiting] = (table[waiting] <= self.words_read[waiting, None]).sum(1)
            waiting = self.write_or_wait(lengths)
        return [found[0] for found in self.get_results()]

    def write_or_wait(self, lengths: Ints) -> Ints:
        """Take one step, given each source's length so far, and return the sentences that wait."""
        before, policy = self.state, bool((self.visible <= lengths)[self.live.sentence].any())
        found = self._propose(self.visible[self.live.sentence], policy)
        return self._apply_policy(found, before, lengths)

    def _apply_policy(self, found: Candidates, before: Any, lengths: Ints) -> Ints:
        """Let each row write a candidate or wait for input, and return the sentences that wait.

        `before` is the runtime's state before this step, to which the waiting rows go back.
        """
        sentences = self.live.sentence
        self._reading = self.visible <= lengths
        given, reading = self.visible[sentences], self._reading[sentences]
        waiting = reading & self._find_waiting_rows(found) if reading.any() else reading
        if waiting.all():
            self.state = before
            return sentences
        found.scores[reading, END_ID] = -np.inf
        totals = self._score_candidates(found, given, lengths)
        if waiting.any():  # as if it wrote an ε, but the network's step is taken back
            totals[waiting] = -np.inf
            totals[waiting, EPSILON_ID] = self.live.score[waiting]
            self.state = self._runtime.restore_rows(waiting, before, self.state)
        self._take_step(found.tokens, totals)
        live = self.live
        self._words_written[live.sentence] += self._rules.word_ends[live.previous]
        live.previous = live.get_last_tokens()
        return sentences[waiting]

    def write_until_waiting(self, length: int) -> None:
        """Translate a live sentence of `length` tokens so far, until it must wait or has ended."""
        reading = self.visible.item() <= length
        if not self._constraints.width and (reading or self._is_greedy):
            self._write_greedily(length, reading)
            if reading:
                return
        while len(self.live) and not len(self.write_or_wait(np.array([length]))):
            pass

    def _write_greedily(self, length: int, reading: bool) -> None:
        """Write the best tokens of one unconstrained hypothesis, until it must wait or may end.

        This fast path computes with Python's numbers, which for one row is far quicker than NumPy.
        """
        live, query, seen = self.live, self._build_query(reading), self.visible.item() - 1
        for _ in range(_MAX_LENGTH_RATIO * length - live.written.item()):
            before = self.state
            found, after = self._runtime.step(before, self.visible, live.previous, query)
            token, score = found.tokens.item(MARKERS), found.scores.item(MARKERS)
            ending = found.scores.item(END_ID) >= score or self._rules.stops[token]
            change = found.change
            if change is not None and (ending or self._prefers_reading(change.item(), 0)):
                return
            self.state = after
            if ending:  # the minimum length may forbid ending here
                self._apply_policy(found, before, np.array([length]))
                return
            live.write_one(token, score + self._settings.reward, seen)
            self._words_written[0] += self._rules.word_ends[token]

    def _prefers_reading(self, change: Scores | float, sentences: Ints | int) -> Any:
        """Tell whether the policy would read on in these sentences, given the model's log-odds."""
        lead = self.words_read[sentences] - self._settings.pace * self._words_written[sentences]
        return change - self._policy.pull * lead > self._policy.threshold

    def _find_waiting_rows(self, found: Candidates) -> Mask:
        """Return the rows whose policy prefers reading, or that have nothing more to write yet."""
        assert found.change is not None
        sentences = self.live.sentence
        first_word = MARKERS + self._constraints.width
        ending = found.scores[:, END_ID] > found.scores[:, MARKERS:].max(1)
        ending |= self._rules.stops[found.tokens[:, first_word]]
        spent = self.live.written >= _MAX_LENGTH_RATIO * self.visible[sentences]
        result: Mask = ending | spent | self._prefers_reading(found.change, sentences)
        return result

    def _get_last_read(self) -> Ints:
        return self.visible[self.live.sentence] - 1

    def _get_beam_widths(self, sentences: Ints) -> Ints | int:
        return np.where(self._reading[sentences], 1, self._settings.beam)


class SentenceStream(ABC):
    """The search over one live sentence. Each call takes all its ids and constraints so far."""

    def __init__(self, beam: Beam) -> None:
        self._beam = beam
        self._read = self._constraint_count = 0
        self._committed = 0  # how many target tokens have been given out

    @abstractmethod
    def feed(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        """Read on in `ids`, which make `words` words, and return the tokens that become final."""

    @abstractmethod
    def _search_to_end(self, ids: Sequence[int]) -> Hypothesis:
        """Finish the search over the complete source, and return the best translation."""

    def finish(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint]
    ) -> tuple[list[WrittenToken], Hypothesis]:
        """End the source, and return the tokens not yet given out and the whole translation."""
        self._update_constraints(constraints)
        best = self._search_to_end(ids)
        return list(zip(best.tokens, best.seen, strict=True))[self._committed :], best

    def _update_constraints(self, constraints: Sequence[PlaceholderConstraint]) -> None:
        """Pass the sentence's constraints on to the beam, if there are new ones."""
        if len(constraints) > self._constraint_count:
            self._constraint_count = len(constraints)
            self._beam.set_constraints([constraints])


class EagerStream(SentenceStream):
    """The live search for an eager model. Its beam may hold back up to `max_lag` tokens."""

    def __init__(
        self, runtime: Runtime, rules: SearchRules, settings: Decoding, max_lag: int
    ) -> None:
        super().__init__(Beam(runtime, runtime.start([[]]), rules, settings, [()]))
        self._max_lag = max_lag

    def feed(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        self._update_constraints(constraints)
        written: list[WrittenToken] = []
        for token in ids[self._read :]:
            self._read += 1
            self._beam.advance(np.array([token]), np.array([self._read]))
            written += self._commit_tokens()
        return written

    def _search_to_end(self, ids: Sequence[int]) -> Hypothesis:
        return self._beam.run([ids])[0][0]

    def _commit_tokens(self) -> Iterator[WrittenToken]:
        """Yield the next tokens on which all hypotheses agree.

        Where the best hypothesis is more than `max_lag` tokens ahead of the output, its next token
        is given out anyway, and the hypotheses that disagree are dropped.
        """
        beam = self._beam
        while (lag := beam.live.written[0] - self._committed) > 0:
            token, seen = beam.live.history[0, self._committed].tolist()
            long_enough = beam.live.written > self._committed
            agree = long_enough & (beam.live.history[:, self._committed, 0] == token)
            if not agree.all():
                if lag <= self._max_lag:
                    return
                beam.select(np.flatnonzero(agree))
            self._committed += 1
            yield token, seen


class PrefixStream(SentenceStream):
    """The live search for an adaptive model. It writes until its policy wants another word."""

    _beam: PrefixBeam

    def __init__(
        self, runtime: Runtime, rules: SearchRules, settings: Decoding, policy: Policy
    ) -> None:
        super().__init__(PrefixBeam(runtime, None, rules, settings, [()], policy))
        self._runtime = runtime

    def _read_source(self, ids: Sequence[int]) -> None:
        """Encode the ids that are new, and make them visible to the decoder."""
        self._beam.state = self._runtime.read(self._beam.state, ids[self._read :])
        self._read = self._beam.visible[0] = len(ids)

    def feed(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        self._update_constraints(constraints)
        self._read_source(ids)
        beam = self._beam
        beam.words_read[0] = words
        beam.write_until_waiting(len(ids))
        first, self._committed = self._committed, int(beam.live.written[0])
        return list(map(tuple, beam.live.history[0, first : self._committed].tolist()))

    def _search_to_end(self, ids: Sequence[int]) -> Hypothesis:
        self._read_source([*ids, END_ID])
        self._beam.write_until_waiting(len(ids))
        return self._beam.get_results()[0][0]
