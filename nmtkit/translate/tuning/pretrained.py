"""`tune` for a pretrained model: its beam, and the confidence below which it is doubted."""

from dataclasses import replace

import numpy as np

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import bleu_metric
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.report import log
from nmtkit.text.records import split_pair
from nmtkit.translate.backend import Result, Search
from nmtkit.translate.jobs import finish
from nmtkit.translate.pretrained.backend import PretrainedBackend
from nmtkit.translate.translator import Options, Translator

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
    translator, metric = Translator(PretrainedBackend(model, device)), bleu_metric(references)
    jobs = [translator.line_job(source, Options()) for source in sources]
    requests = [request for job in jobs for request in job.requests()]
    outcomes: list[tuple[float, int, list[Result]]] = []
    for width in [beam] if beam else _BEAMS:
        results = translator.backend.translate(requests, Search(width))
        each = iter(results)
        texts = [finish(job, each, model.config.languages[1]).text for job in jobs]
        bleu = metric.corpus_score(texts, None).score
        log.info("beam %d: BLEU %.1f", width, bleu)
        outcomes.append((bleu - _WORTHWHILE * len(outcomes), width, results))
    _, beam, results = max(outcomes, key=lambda outcome: outcome[0])
    scores = [result.score for result in results if result.origin == "model"]
    confidence = round(float(np.clip(np.quantile(scores or [-1], _DOUBTED), -100, -0.2)), 3)
    return replace(model, config=replace(model.config, beam=beam, confidence=confidence))
