"""Measures how an adaptive model's lag and BLEU follow from its policy's settings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from nmtkit.metrics.latency import Timeline, corpus_latency
from nmtkit.models.settings import Decoding, Policy
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.sentence import Sentence
from nmtkit.translate.source.arriving import ArrivingLine
from nmtkit.translate.target.line import TargetLine
from nmtkit.translate.validation import Validation

_LOOSE, _FIRM = 0.45, 1.3  # pulls, for each target word of lead
_WORTH_LOOSENING = 0.3  # BLEU; a firm pull keeps the lag of long sentences nearer to the mean
_LAGS = (2.1, 2.6, 3.3, 4.3, 5.5, 7.0)  # aimed at after the first point, in target words
_COMPARED = 4  # points
_SLOPES = (-3.0, -0.4)  # bounds on the threshold's change for a word of lag


class _Arrival(NamedTuple):
    """A sentence, and when it came, in words of its line."""

    sentence: Sentence
    before: int  # the words of the earlier sentences
    reads: list[int]  # the words that had been read when each id came, and then the end marker


def _arrivals(preprocessor: Preprocessor, line: str) -> list[_Arrival]:
    source, chunks = ArrivingLine(preprocessor), preprocessor.chunker.cut(line)
    found: list[_Arrival] = []
    reads: list[int] = []
    for number, chunk in enumerate(chunks, 1):
        for sentence in source.add([chunk], complete=number == len(chunks)):
            # A closed sentence has its end marker too.
            reads += [source.read] * (sentence.ready + sentence.closed - len(reads))
            if sentence.closed:
                found.append(_Arrival(sentence, source.before, reads))
                reads = []
    return found


class Simulation:
    """Live translation of the validation pairs, run in batches."""

    def __init__(
        self, decoder: Decoder, validation: Validation, preprocessor: Preprocessor
    ) -> None:
        self._decoder, self._validation, self._preprocessor = decoder, validation, preprocessor
        self._lines = [_arrivals(preprocessor, line) for line in validation.sources]
        self.source_words = sum(line[-1].reads[-1] for line in self._lines)

    def measured(self, policy: Policy) -> Policy:
        """The policy with its lag and its BLEU."""
        flat = [arrival for line in self._lines for arrival in line]
        sources, slots = [a.sentence.ids for a in flat], [a.sentence.slots for a in flat]
        reads = [[read - a.before for read in a.reads] for a in flat]
        found = iter(self._decoder.simulate(sources, slots, reads, policy))
        instances = []
        for line, reference in zip(self._lines, self._validation.references, strict=True):
            target, timeline = TargetLine(self._preprocessor), Timeline()
            for (sentence, _, own), best in zip(line, found, strict=False):
                for token, seen in zip(best.tokens, best.seen, strict=True):
                    timeline.add(target.add(token, seen, sentence), own[seen])
                timeline.add(target.close(sentence), own[-1])
            instances.append(replace(timeline.instance(line[-1].reads[-1]), reference=reference))
        bleu = self._validation.score([instance.prediction for instance in instances])
        latency = corpus_latency(instances)["LAAL"]
        return replace(policy, latency=round(latency, 2), bleu=round(bleu, 2))


def _points(simulation: Simulation, pull: float, unit: float) -> Iterator[Policy]:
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


def measure_curve(decoder: Decoder, validation: Validation, preprocessor: Preprocessor) -> Decoding:
    """The decoder's settings, with the better pull and a policy for each of several lags."""
    simulation = Simulation(decoder, validation, preprocessor)
    target_words = sum(len(reference.split()) for reference in validation.references)
    pace = round(simulation.source_words / target_words, 3)
    decoder.settings = replace(decoder.settings, pace=pace)
    loose, firm = (_points(simulation, pull, max(pace, 1)) for pull in (_LOOSE, _FIRM))
    first, second = list(islice(loose, _COMPARED)), list(islice(firm, _COMPARED))
    curve = (*first, *loose) if _lead(first, second) > _WORTH_LOOSENING else (*second, *firm)
    log.info("live: BLEU %s", ", ".join(f"{p.bleu:.1f} at {p.latency:.1f} words" for p in curve))
    return replace(decoder.settings, curve=curve)
