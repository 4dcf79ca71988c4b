"""Measures an adaptive model's curve of BLEU against lag, from which `--latency` chooses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from nmtkit.backends.base import DecodeOptions
from nmtkit.backends.native.backend import NativeBackend
from nmtkit.backends.native.stream import NativeStream
from nmtkit.metrics.latency import LatencyInstance, measure_corpus_latency
from nmtkit.models.settings import Decoding, Policy
from nmtkit.report import log
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.decoder import EMPTY_HYPOTHESIS
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.live import WrittenToken
from nmtkit.training.tune.validation import ValidationSet
from nmtkit.translate.live import LiveSession
from nmtkit.translate.translator import TranslateOptions, Translator

_LOOSE_PULL, _FIRM_PULL = 0.45, 1.3  # two values of `Policy.pull`, for each target word of lead
# A firm pull keeps the lag of long sentences nearer to the mean, so a loose one must gain BLEU.
_MIN_LOOSE_GAIN = 0.3
_COMPARED_POINTS = 4  # of each pull's curve
_TARGET_LAGS = (2.1, 2.6, 3.3, 4.3, 5.5, 7.0)  # in target words, for the points after the first
_SLOPE_BOUNDS = (-3.0, -0.4)  # of the threshold's change for one more word of lag


class _ReplayedSearch:
    """A substitute for one sentence's live search, which records its input and replays `best`."""

    def __init__(self, best: Hypothesis = EMPTY_HYPOTHESIS) -> None:
        self._best, self._released = best, 0
        self.ids: Sequence[int] = ()
        self.constraints: Sequence[PlaceholderConstraint] = ()
        self.reads: list[int] = []  # source words read at each id, and at the end marker

    def feed(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        """Record the source so far, and return the new tokens that `best` wrote by this point."""
        self.reads += [words] * (len(ids) - len(self.reads))
        return self._release_tokens(sum(seen < len(ids) for seen in self._best.seen))

    def finish(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint]
    ) -> tuple[list[WrittenToken], Hypothesis]:
        """Record the whole source, and return the rest of the tokens and the hypothesis."""
        self.ids, self.constraints = ids, constraints
        self.reads += [max(self.reads, default=0) + 1] * (len(ids) + 1 - len(self.reads))
        return self._release_tokens(len(self._best.tokens)), self._best

    def _release_tokens(self, end: int) -> list[WrittenToken]:
        """Return the tokens of `best` before position `end` that have not been returned yet."""
        start, self._released = self._released, end
        return list(zip(self._best.tokens[start:end], self._best.seen[start:end], strict=True))


class LiveSimulation:
    """Simulates live translation of the validation pairs, but runs the searches in batches.

    A first live session records when each source token arrives. For each policy the decoder then
    searches all sentences at once, and another session replays the results to time each word.
    """

    def __init__(self, backend: NativeBackend, validation: ValidationSet) -> None:
        self._backend, self._validation = backend, validation
        self._segmenter = Translator(backend).get_segmenter(TranslateOptions())
        self._sentences: list[_ReplayedSearch] = []

        def record_sentence() -> _ReplayedSearch:
            self._sentences.append(_ReplayedSearch())
            return self._sentences[-1]

        instances = self._run_session(record_sentence)
        self.source_words = sum(instance.source_length for instance in instances)

    def _run_session(self, new_search: Callable[[], _ReplayedSearch]) -> list[LatencyInstance]:
        """Feed all sources to a live session, and return each line's translation and delays."""
        language = self._backend.languages[1]
        stream = NativeStream(self._backend.preprocessor, DecodeOptions(), new_search)
        instances: list[LatencyInstance] = []
        session = LiveSession(self._segmenter, stream, language, report=instances.append)
        session.feed("".join(f"{line}\n" for line in self._validation.sources))
        return instances

    def measure_policy(self, policy: Policy) -> Policy:
        """Translate under a policy, and return it with its LAAL and its BLEU filled in."""
        recorded = ((search.ids, search.constraints, search.reads) for search in self._sentences)
        sources, constraints, reads = zip(*recorded, strict=True)
        hypotheses = self._backend.decoder.simulate(sources, constraints, reads, policy)
        replays = map(_ReplayedSearch, hypotheses)
        lines = zip(self._run_session(replays.__next__), self._validation.references, strict=True)
        instances = [replace(instance, reference=reference) for instance, reference in lines]
        bleu = self._validation.compute_bleu([instance.prediction for instance in instances])
        latency = measure_corpus_latency(instances)["LAAL"]
        return replace(policy, latency=round(latency, 2), bleu=round(bleu, 2))


def _trace_curve(simulation: LiveSimulation, pull: float, pace: float) -> Iterator[Policy]:
    """Yield measured policies of ever longer lag. `pace` is source words for each target word."""
    last = simulation.measure_policy(Policy(round(-0.8 - 0.8 * pull, 3), round(pull / pace, 3)))
    slope = -2.5
    yield last
    for lag in _TARGET_LAGS:
        change = slope * max(lag - last.latency / pace, 0.3)
        found = simulation.measure_policy(Policy(round(last.threshold + change, 3), last.pull))
        if found.latency <= last.latency:  # the policy waits for whole sentences already
            return
        slope = float(np.clip(change * pace / (found.latency - last.latency), *_SLOPE_BOUNDS))
        yield (last := found)


def _measure_bleu_gain(curve: list[Policy], other: list[Policy]) -> float:
    """Return the mean BLEU by which `curve` lies above `other`, at the lags that both reach."""
    shortest = max(curve[0].latency, other[0].latency)
    lags = np.linspace(shortest, min(curve[-1].latency, other[-1].latency))
    a, b = (np.interp(lags, [p.latency for p in c], [p.bleu for p in c]) for c in (curve, other))
    return float((a - b).mean())


def measure_latency_curve(backend: NativeBackend, validation: ValidationSet) -> Decoding:
    """Measure a policy for each of several lags, and return the decoder's settings with them."""
    decoder, simulation = backend.decoder, LiveSimulation(backend, validation)
    target_words = sum(len(reference.split()) for reference in validation.references)
    pace = round(simulation.source_words / target_words, 3)
    decoder.settings = replace(decoder.settings, pace=pace)
    loose = _trace_curve(simulation, _LOOSE_PULL, max(pace, 1))
    firm = _trace_curve(simulation, _FIRM_PULL, max(pace, 1))
    loose_start, firm_start = (list(islice(points, _COMPARED_POINTS)) for points in (loose, firm))
    loose_wins = _measure_bleu_gain(loose_start, firm_start) > _MIN_LOOSE_GAIN
    curve = (*loose_start, *loose) if loose_wins else (*firm_start, *firm)
    log.info("live: BLEU %s", ", ".join(f"{p.bleu:.1f} at {p.latency:.1f} words" for p in curve))
    return replace(decoder.settings, curve=curve)
