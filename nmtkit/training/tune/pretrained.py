"""`tune` for a pretrained model: its beam, and the confidence below which it is doubted."""

from dataclasses import replace

import numpy as np

from nmtkit.backends.base import DecodeOptions, Request, Result
from nmtkit.backends.ct2.backend import CTranslate2Backend
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import build_bleu_metric
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.report import log
from nmtkit.text.records import split_pair
from nmtkit.translate.translator import TranslateOptions, Translator
from nmtkit.translate.units import assemble_translation

_BEAMS = 2, 4
_WORTHWHILE = 0.5  # BLEU, for a beam that takes twice as long
_PAIRS = 200
_DOUBTED = 0.05  # of the validation sentences


def tune_pretrained(
    model: PretrainedModel, reader: Reader, raw: bool, beam: int | None, device: str | None
) -> PretrainedModel:
    if not raw:
        raise NmtkitError(f"{model.name} is a pretrained model; give it raw pairs, and --raw")
    pairs = [pair for pair in reader.parsed(split_pair) if all(pair)]
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs to tune on")
    sources, references = zip(*pairs[:: (len(pairs) - 1) // _PAIRS + 1], strict=True)
    translator, metric = (
        Translator(CTranslate2Backend(model, device)),
        build_bleu_metric(references),
    )
    jobs = [translator.line_job(source, TranslateOptions()) for source in sources]
    requests = [Request(request) for job in jobs for request in job.requests()]
    outcomes: list[tuple[float, int, list[Result]]] = []
    for width in [beam] if beam else _BEAMS:
        results = translator.backend.translate(requests, DecodeOptions(width))
        each = iter(results)
        texts = [assemble_translation(job, each, model.config.languages[1]).text for job in jobs]
        bleu = metric.corpus_score(texts, None).score
        log.info("beam %d: BLEU %.1f", width, bleu)
        outcomes.append((bleu - _WORTHWHILE * len(outcomes), width, results))
    _, beam, results = max(outcomes, key=lambda outcome: outcome[0])
    scores = [result.score for result in results if result.origin == "model"]
    confidence = round(float(np.clip(np.quantile(scores or [-1], _DOUBTED), -100, -0.2)), 3)
    return replace(model, config=replace(model.config, beam=beam, confidence=confidence))
