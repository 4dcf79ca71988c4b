"""Measures how an adaptive model's lag and BLEU follow from its policy's settings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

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

_LOOSE, _FIRM = 0.45, 1.3  # pulls, for each target word of lead
_WORTH_LOOSENING = 0.3  # BLEU; a firm pull keeps the lag of long sentences nearer to the mean
_LAGS = (2.1, 2.6, 3.3, 4.3, 5.5, 7.0)  # aimed at after the first point, in target words
_COMPARED = 4  # points
_SLOPES = (-3.0, -0.4)  # bounds on the threshold's change for a word of lag


class _Replay:
    """Stands in for one sentence's live search. It notes what arrives, and gives out `best`."""

    def __init__(self, best: Hypothesis = EMPTY_HYPOTHESIS) -> None:
        self._best, self._given = best, 0
        self.ids: Sequence[int] = ()
        self.slots: Sequence[PlaceholderConstraint] = ()
        self.reads: list[int] = []  # the words heard when each id came, and then the end marker

    def feed(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]:
        self.reads += [words] * (len(ids) - len(self.reads))
        return self._written(sum(seen < len(ids) for seen in self._best.seen))

    def finish(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint]
    ) -> tuple[list[WrittenToken], Hypothesis]:
        self.ids, self.slots = ids, slots
        self.reads += [max(self.reads, default=0) + 1] * (len(ids) + 1 - len(self.reads))
        return self._written(len(self._best.tokens)), self._best

    def _written(self, end: int) -> list[WrittenToken]:
        start, self._given = self._given, end
        return list(zip(self._best.tokens[start:end], self._best.seen[start:end], strict=True))


class LiveSimulation:
    """Live translation of the validation pairs, whose searches are run in batches."""

    def __init__(self, backend: NativeBackend, validation: ValidationSet) -> None:
        self._backend, self._validation = backend, validation
        self._frontend = Translator(backend).frontend(TranslateOptions())
        self._sentences: list[_Replay] = []
        self.source_words = sum(one.source_length for one in self._instances(self._listening))

    def _listening(self) -> _Replay:
        self._sentences.append(_Replay())
        return self._sentences[-1]

    def _instances(self, new_search: Callable[[], _Replay]) -> list[LatencyInstance]:
        backend = self._backend
        stream = NativeStream(
            backend.preprocessor, backend.doubts, TranslateOptions().search, new_search
        )
        instances: list[LatencyInstance] = []
        session = LiveSession(self._frontend, stream, backend.languages[1], report=instances.append)
        session.feed("".join(f"{line}\n" for line in self._validation.sources))
        return instances

    def measured(self, policy: Policy) -> Policy:
        """The policy with its lag and its BLEU."""
        sources, slots, reads = zip(
            *((s.ids, s.slots, s.reads) for s in self._sentences), strict=True
        )
        replays = map(_Replay, self._backend.decoder.simulate(sources, slots, reads, policy))
        lines = zip(self._instances(replays.__next__), self._validation.references, strict=True)
        instances = [replace(instance, reference=reference) for instance, reference in lines]
        bleu = self._validation.score([instance.prediction for instance in instances])
        latency = measure_corpus_latency(instances)["LAAL"]
        return replace(policy, latency=round(latency, 2), bleu=round(bleu, 2))


def _points(simulation: LiveSimulation, pull: float, unit: float) -> Iterator[Policy]:
    """Policies of ever longer lag. `unit` is the source words that a target word stands for."""
    last = simulation.measured(Policy(round(-0.8 - 0.8 * pull, 3), round(pull / unit, 3)))
    slope = -2.5
    yield last
    for lag in _LAGS:
        change = slope * max(lag - last.latency / unit, 0.3)
        found = simulation.measured(Policy(round(last.threshold + change, 3), last.pull))
        if found.latency <= last.latency:  # it waits for whole sentences already
            return
        slope = float(np.clip(change * unit / (found.latency - last.latency), *_SLOPES))
        yield (last := found)


def _lead(ours: list[Policy], theirs: list[Policy]) -> float:
    """How much BLEU one curve lies above another, at the lags that both reach."""
    lags = np.linspace(
        max(ours[0].latency, theirs[0].latency), min(ours[-1].latency, theirs[-1].latency)
    )
    a, b = (np.interp(lags, [p.latency for p in c], [p.bleu for p in c]) for c in (ours, theirs))
    return float((a - b).mean())


def measure_latency_curve(backend: NativeBackend, validation: ValidationSet) -> Decoding:
    """The decoder's settings, with the better pull and a policy for each of several lags."""
    decoder, simulation = backend.decoder, LiveSimulation(backend, validation)
    target_words = sum(len(reference.split()) for reference in validation.references)
    pace = round(simulation.source_words / target_words, 3)
    decoder.settings = replace(decoder.settings, pace=pace)
    loose, firm = (_points(simulation, pull, max(pace, 1)) for pull in (_LOOSE, _FIRM))
    first, second = list(islice(loose, _COMPARED)), list(islice(firm, _COMPARED))
    curve = (*first, *loose) if _lead(first, second) > _WORTH_LOOSENING else (*second, *firm)
    log.info("live: BLEU %s", ", ".join(f"{p.bleu:.1f} at {p.latency:.1f} words" for p in curve))
    return replace(decoder.settings, curve=curve)
