"""The `tune` stage: finds the search settings with the best BLEU on validation pairs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import bleu_metric
from nmtkit.models.file import Model
from nmtkit.models.settings import Decoding
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.text import bpe
from nmtkit.text.detokenizer import Detokenizer
from nmtkit.text.records import split_pair
from nmtkit.translate.scoring import Preparer

# A change must gain this much BLEU. Less is noise, and a wider beam is also slower.
_WORTHWHILE = 0.1


def _choices(model: Model, beam: int | None) -> Iterator[tuple[str, list[Any]]]:
    shape, eager = model.card.shape, model.card.architecture.writes_epsilon
    if eager and not shape.early_marker:
        yield "spi", [pad + shape.start_pads for pad in (1, 3, 5, 8, 12)]
    yield "reward", [-0.5, 0.0, 0.3, 0.6, 0.9, 1.3]
    if eager:
        yield "padding_limit", [None, 1, 3, 6]
    if beam is None:
        yield "beam", [2, 5, 10]


def tune(
    model: Model, reader: Reader, raw: bool, force: bool, beam: int | None, device: str | None
) -> Model:
    """One pass over the settings, changing one at a time. A given `beam` stays as it is."""
    card = model.card
    decoder = Decoder([model], device=device, beam=beam)
    pairs = [p for w in Preparer(decoder, raw, force).pairs(reader) for p in w if p[0] and p[1]]
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs to tune on")
    detokenize = Detokenizer(card.languages[1]) if card.languages else str
    targets = [split_pair(line)[1] for *_, line in pairs]
    references = targets if raw else [detokenize(bpe.undo(target)) for target in targets]
    metric = bleu_metric(references)

    @cache
    def quality(settings: Decoding) -> float:
        decoder.settings = settings
        found = decoder.search([source for source, *_ in pairs])
        texts = [detokenize(bpe.join(card.vocabulary.decode(f[0].tokens))) for f in found]
        return float(metric.corpus_score(texts, None).score)

    settings = decoder.settings
    before = best = quality(settings)
    for name, values in _choices(model, beam):
        scores = {getattr(settings, name): best}
        for value in values:
            if value not in scores:
                scores[value] = quality(replace(settings, **{name: value}))
        winner = max(scores, key=scores.__getitem__)
        if scores[winner] >= best + _WORTHWHILE:
            settings, best = replace(settings, **{name: winner}), scores[winner]
        tried = ", ".join(f"{value}: {score:.1f}" for value, score in scores.items())
        log.info("%s %s (BLEU at %s)", name, getattr(settings, name), tried)
    if settings.margin is not None:  # the narrowest is the fastest, so take it if it costs nothing
        exact = quality(replace(settings, margin=None))
        for margin in (1.5, 2.0, 3.0, 5.0, None):
            settings = replace(settings, margin=margin)
            if (best := quality(settings)) >= exact - _WORTHWHILE:
                break
        log.info("margin %s (BLEU %.1f, and %.1f without one)", margin, best, exact)
    record = card.training | {"tuning": {"before": round(before, 2), "after": round(best, 2)}}
    return replace(model, card=replace(card, decoding=settings, training=record))
