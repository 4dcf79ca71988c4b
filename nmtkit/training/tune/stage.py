"""The `tune` stage, which finds a model's search settings and fits its quality estimate."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from nmtkit.backends.base import DecodeOptions
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.models.file import Model
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.profile import QualityFit
from nmtkit.models.settings import Decoding
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.text.records import split_pair
from nmtkit.training.tune.latency import measure_latency_curve
from nmtkit.training.tune.quality import Pairs, fit_quality
from nmtkit.training.tune.validation import RawValidationSet, ValidationSet

_MIN_GAIN = 0.1  # BLEU that a change must gain; less is noise, and a wider beam is also slower
_MARGINS, _RETRY_BEAMS = [1.5, 2.0, 2.5, 4.0, None], [1, 2, None]
_MAX_PRUNING_COST = 0.15  # BLEU

_PRETRAINED_BEAMS = 2, 4
_PRETRAINED_MIN_GAIN = 0.5  # BLEU, for a beam that takes twice as long
_PRETRAINED_PAIRS = 200

_Evaluate = Callable[[Decoding], float]  # which returns the BLEU


def tune(
    model: Model,
    reader: Reader,
    raw: bool,
    force: bool,
    beam: int | None,
    device: str | None,
    memory: Pairs,
) -> Model:
    """Return the model with the search settings that score the best BLEU on validation pairs.

    It makes one pass over the settings, and changes one at a time. A given `beam` is kept.
    The quality estimate is then fitted on the same pairs, without and with those in `memory`.
    """
    decoder = Decoder([model], device=device, beam=beam)
    validation = ValidationSet(decoder, reader, raw, force)

    @cache
    def evaluate(settings: Decoding) -> float:
        decoder.settings = settings
        return validation.evaluate()

    settings = decoder.settings
    before = evaluate(settings)
    for name, values in _list_candidates(model, beam):
        settings = _climb_setting(settings, name, values, evaluate)
    if settings.margin is not None:
        settings = _narrow_setting(settings, "margin", _MARGINS, evaluate)
    # Only a few sentences are searched again, so a small set cannot show what that gains.
    if validation.is_large and model.config.profile.source_counterparts and settings.beam > 1:
        settings = _narrow_setting(settings, "retry_beam", _RETRY_BEAMS, evaluate)
    after, decoder.settings = evaluate(settings), settings
    pairs = validation.pairs_to_fit
    quality = fit_quality(validation.backend, pairs, memory) if validation.backend else QualityFit()
    if model.config.architecture.has_policy and validation.backend:
        decoder.settings = measure_latency_curve(validation.backend, validation)
    scores = {"before": round(before, 2), "after": round(after, 2)}
    record = model.config.training | {"tuning": scores}
    config = replace(model.config, decoding=decoder.settings, quality=quality, training=record)
    return replace(model, config=config)


def tune_pretrained(
    model: PretrainedModel,
    reader: Reader,
    raw: bool,
    beam: int | None,
    device: str | None,
    memory: Pairs,
) -> PretrainedModel:
    """Return a pretrained model with the beam and the quality estimate that suit raw pairs."""
    from nmtkit.backends.ct2.backend import CTranslate2Backend

    if not raw:
        raise NmtkitError(f"{model.name} is a pretrained model; give it raw pairs, and --raw")
    pairs = [pair for pair in reader.parse_lines(split_pair) if all(pair)]
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs to tune on")
    pairs = pairs[:: (len(pairs) - 1) // _PRETRAINED_PAIRS + 1]
    sources, references = zip(*pairs, strict=True)
    backend = CTranslate2Backend(model, device)
    validation = RawValidationSet(backend, sources, references)
    trials = []
    for doublings, width in enumerate([beam] if beam else _PRETRAINED_BEAMS):
        bleu = validation.evaluate(DecodeOptions(width))
        log.info("beam %d: BLEU %.1f", width, bleu)
        trials.append((bleu - _PRETRAINED_MIN_GAIN * doublings, width))
    backend.config = replace(model.config, beam=max(trials, key=lambda trial: trial[0])[1])
    quality = fit_quality(backend, pairs, memory)
    return replace(model, config=replace(backend.config, quality=quality))


def _list_candidates(model: Model, beam: int | None) -> Iterator[tuple[str, list[Any]]]:
    """Yield the name of each search setting to tune, with the values to try in rising order."""
    shape, eager = model.config.shape, model.config.architecture.writes_epsilon
    if eager and not shape.early_marker:
        yield "spi", [pad + shape.start_pads for pad in (1, 3, 5, 8, 12)]
    yield "reward", [-0.5, 0.0, 0.3, 0.6, 0.9, 1.3, 1.8]
    if eager:
        yield "padding_limit", [1, 3, 6, None]
    if beam is None:
        yield "beam", [2, 5, 10]


def _climb_setting(
    settings: Decoding, name: str, values: list[Any], evaluate: _Evaluate
) -> Decoding:
    """Return the settings with the best of the `values` for one setting, found by hill climbing.

    The search goes up and then down from the present value, each time until BLEU falls.
    """
    start = getattr(settings, name)
    scores = {start: evaluate(settings)}
    place = values.index(start) if start in values else None
    for direction in [values] if place is None else [values[place + 1 :], values[:place][::-1]]:
        for value in direction:
            scores[value] = evaluate(replace(settings, **{name: value}))
            if scores[value] < max(scores.values()) - _MIN_GAIN:
                break
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= scores[start] + _MIN_GAIN:
        settings = replace(settings, **{name: best})
    tried = ", ".join(f"{_format_value(value)}: {score:.1f}" for value, score in scores.items())
    log.info("%s %s (BLEU at %s)", name, _format_value(getattr(settings, name)), tried)
    return settings


def _narrow_setting(
    settings: Decoding, name: str, values: list[Any], evaluate: _Evaluate
) -> Decoding:
    """Set a limit on the search to the first, and so fastest, of the `values` that costs little.

    The last value is None, which lifts the limit.
    """
    choices = [replace(settings, **{name: value}) for value in values]
    unlimited = evaluate(choices[-1])
    for settings in choices:
        if (limited := evaluate(settings)) >= unlimited - _MAX_PRUNING_COST:
            break
    shown = _format_value(getattr(settings, name))
    log.info("%s %s (BLEU %.1f, and %.1f without one)", name, shown, limited, unlimited)
    return settings


def _format_value(value: object) -> str:
    return "unlimited" if value is None else str(value)
