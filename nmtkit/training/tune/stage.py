"""The `tune` stage: finds a model's search settings on validation pairs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from nmtkit.io.reader import Reader
from nmtkit.models.file import Model
from nmtkit.models.settings import Decoding
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.training.tune.latency import measure_latency_curve
from nmtkit.training.tune.validation import ValidationResult, ValidationSet

# A change must gain this much BLEU. Less is noise, and a wider beam is also slower.
_WORTHWHILE = 0.1
_MARGINS = 1.5, 2.0, 2.5, 4.0, None
_PRUNING_COST = 0.15  # BLEU
# Shares of the validation sentences: all that a review should list, and those for low confidence.
_LISTED, _FEWEST_DOUBTED, _MOST_DOUBTED = 0.1, 0.01, 0.04


def _choices(model: Model, beam: int | None) -> Iterator[tuple[str, list[Any]]]:
    """Each setting's values in order, so that the search for it can go uphill."""
    shape, eager = model.config.shape, model.config.architecture.writes_epsilon
    if eager and not shape.early_marker:
        yield "spi", [pad + shape.start_pads for pad in (1, 3, 5, 8, 12)]
    yield "reward", [-0.5, 0.0, 0.3, 0.6, 0.9, 1.3, 1.8]
    if eager:
        yield "padding_limit", [1, 3, 6, None]
    if beam is None:
        yield "beam", [2, 5, 10]


def tune(
    model: Model, reader: Reader, raw: bool, force: bool, beam: int | None, device: str | None
) -> Model:
    """One pass over the settings, changing one at a time. A given `beam` stays as it is."""
    decoder = Decoder([model], device=device, beam=beam)
    validation = ValidationSet(decoder, reader, raw, force)

    @cache
    def outcome(settings: Decoding) -> ValidationResult:
        decoder.settings = settings
        return validation.outcome()

    def quality(settings: Decoding) -> float:
        return outcome(settings).bleu

    settings = decoder.settings
    before = quality(settings)
    for name, values in _choices(model, beam):
        scores = {getattr(settings, name): quality(settings)}
        for way in _ways(values, getattr(settings, name)):
            for value in way:
                scores[value] = quality(replace(settings, **{name: value}))
                if scores[value] < max(scores.values()) - _WORTHWHILE:
                    break
        winner = max(scores, key=scores.__getitem__)
        if scores[winner] >= quality(settings) + _WORTHWHILE:
            settings = replace(settings, **{name: winner})
        tried = ", ".join(f"{_shown(value)}: {score:.1f}" for value, score in scores.items())
        log.info("%s %s (BLEU at %s)", name, _shown(getattr(settings, name)), tried)
    if settings.margin is not None:  # the narrowest is the fastest, so take it if it costs little
        exact = quality(replace(settings, margin=None))
        for margin in _MARGINS:
            settings = replace(settings, margin=margin)
            if quality(settings) >= exact - _PRUNING_COST:
                break
        pruned = quality(settings)
        log.info("margin %s (BLEU %.1f, and %.1f without one)", _shown(margin), pruned, exact)
    after, confidences, listed = outcome(settings)
    doubted = np.clip(_LISTED - listed, _FEWEST_DOUBTED, _MOST_DOUBTED)
    threshold = round(float(np.clip(np.quantile(confidences or [-1], doubted), -100, -0.2)), 3)
    decoder.settings = replace(settings, confidence=threshold)
    if model.config.architecture.has_policy and validation.backend:
        decoder.settings = measure_latency_curve(validation.backend, validation)
    record = model.config.training | {
        "tuning": {"before": round(before, 2), "after": round(after, 2)}
    }
    return replace(model, config=replace(model.config, decoding=decoder.settings, training=record))


def _shown(value: object) -> object:
    return "unlimited" if value is None else value


def _ways(values: list[Any], start: Any) -> list[list[Any]]:
    """The values above the present one and those below it, each going away from it."""
    if start not in values:
        return [values]
    at = values.index(start)
    return [values[at + 1 :], values[:at][::-1]]
