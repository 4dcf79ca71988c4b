"""Fits the weights of the quality estimate to a model's drafts of held-out pairs."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nmtkit.backends.base import Backend
from nmtkit.corpus.preparation import hash_source
from nmtkit.formats.document import Unit
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import compute_sentence_chrf
from nmtkit.models.profile import QualityFit
from nmtkit.quality.concordance import MAX_PAIRS, Concordance
from nmtkit.quality.estimate import INTERCEPT, Evidence, is_settled, load_general_weights
from nmtkit.report import log
from nmtkit.text.records import split_pair
from nmtkit.training.profile.privacy import MIN_USES
from nmtkit.translate.translator import TranslateOptions, Translator

Pairs = Sequence[Sequence[str]]

_FEWEST_TO_FIT = 20  # pairs
# The general weights count for about so many of a model's own drafts, and their intercept for less.
_PRIOR_DRAFTS, _INTERCEPT_DRAFTS = 300, 10
_LEAST_VARIANCE = 0.01  # a signal that hardly varies among the drafts keeps its general weight
_NEWTON_STEPS = 12


class ScoredDraft(NamedTuple):
    """What was measured of a draft, and its chrF against people's translation."""

    evidence: Evidence
    chrf: float


def read_memory(path: Path) -> Pairs:
    """Read as many of a file's pairs as the quality estimate looks at."""
    return deque(Reader(path).parse_lines(split_pair), MAX_PAIRS)


def hide_held_out(corpus: Iterable[Sequence[str]], held_out: Pairs) -> Iterator[Unit]:
    """Yield pairs as approved units for a memory, less those with a held-out source."""
    hidden = {hash_source(source) for source, _ in held_out}
    for source, target in corpus:
        if hash_source(source) not in hidden:
            yield Unit("", source, target=target, state="approved")


def fit_quality(backend: Backend, pairs: Pairs, corpus: Pairs) -> QualityFit:
    """Fit a model's estimate on raw validation pairs, without and with a `corpus` as its memory."""
    options = Translator(backend).options
    with_memory = options.add_to_memory(hide_held_out(corpus, pairs))
    backend.quality = QualityFit(corpus=redact_counts(with_memory.load_concordance()))
    if len(pairs) < _FEWEST_TO_FIT:
        log.info("quality estimate: general weights, as it takes %d pairs to fit", _FEWEST_TO_FIT)
        return backend.quality
    translator, by_kind = Translator(backend), defaultdict(list)
    for own in [options, with_memory] if corpus else [options]:
        for draft in score_drafts(translator, own, pairs):
            by_kind[draft.evidence.kind].append(draft)
    log.info("quality estimate: fitted on %d pairs", len(pairs))
    general = load_general_weights()
    weights = {
        kind: fit_weights(own, general[kind], _PRIOR_DRAFTS) for kind, own in by_kind.items()
    }
    return replace(backend.quality, weights=weights)


def redact_counts(memory: Concordance | None) -> bytes:
    """Return the counts of a memory of one corpus, less those that a model file may not hold."""
    return memory.corpora[0].drop_rare(MIN_USES).to_bytes() if memory and memory.corpora else b""


def score_drafts(
    translator: Translator, options: TranslateOptions, pairs: Pairs
) -> list[ScoredDraft]:
    """Draft the pairs' sources, and measure each draft that there is something to estimate of."""
    lines = [translator.parse_line(source, options) for source, _ in pairs]
    memory, scored = options.load_concordance(), []
    drafts = translator.translate_lines(lines, options)
    for line, draft, (_, reference) in zip(lines, drafts, pairs, strict=True):
        is_estimated = draft.quality is not None and not is_settled(draft)
        if is_estimated and (evidence := translator.estimator.measure(line, draft, memory)):
            scored.append(ScoredDraft(evidence, compute_sentence_chrf(draft.text, reference)))
    return scored


def fit_weights(
    drafts: Iterable[ScoredDraft], prior: Mapping[str, float], strength: float
) -> dict[str, float]:
    """Fit a logistic regression to the drafts' chrF, with a ridge penalty towards `prior`.

    The prior counts for as much as `strength` drafts do.
    """
    evidence, scores = zip(*drafts, strict=True)
    names = sorted({name for one in evidence for name in one.signals}.union(prior) - {INTERCEPT})
    signals = np.array([[one.signals.get(name, 0) for name in names] for one in evidence])
    start = np.array([prior.get(name, 0) for name in names])
    offset, mean = prior.get(INTERCEPT, 0) + signals @ start, signals.mean(0)
    # Centred, so that the intercept alone moves the mean.
    design = np.column_stack([np.ones(len(signals)), signals - mean])
    variances = signals.var(0) + _LEAST_VARIANCE
    penalty = np.array([_INTERCEPT_DRAFTS, *(strength * variances)]) / 4  # the logistic's top slope
    change, wanted = np.zeros(len(penalty)), np.array(scores) / 100
    for _ in range(_NEWTON_STEPS):
        found = 0.5 + 0.5 * np.tanh((offset + design @ change) / 2)
        # The slope is bounded from below, so that a far-off prior cannot make a step overshoot.
        slopes = np.maximum(found * (1 - found), 0.15)
        curvature = (design.T * slopes) @ design + np.diag(penalty)
        change += np.linalg.solve(curvature, design.T @ (wanted - found) - penalty * change)
    intercept = prior.get(INTERCEPT, 0) + change[0] - mean @ change[1:]
    weights = zip([INTERCEPT, *names], [intercept, *(start + change[1:])], strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}
