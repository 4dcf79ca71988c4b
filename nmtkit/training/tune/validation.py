"""Validation pairs, prepared once so that `tune` can translate them again and again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from nmtkit.backends.base import Request
from nmtkit.backends.native.backend import NativeBackend
from nmtkit.backends.native.doubts import measure_confidence
from nmtkit.backends.native.subwords import SubwordEncoder, check_prepared, split_subwords
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import build_bleu_metric
from nmtkit.models.config import ModelConfig
from nmtkit.search.decoder import Decoder
from nmtkit.text import bpe
from nmtkit.text.records import split_pair
from nmtkit.text.tokenizer import Detokenizer
from nmtkit.translate.translator import TranslateOptions, Translator
from nmtkit.translate.units import assemble_translation

_FEWEST_TOKENS, _MOST_TOKENS = 5_000, 16_000  # of the sources; fewer are noise, more add nothing
# For each second of training, so that tuning takes under a twentieth of that time.
_TOKENS_A_SECOND, _WITH_POLICY = 30, 12

T = TypeVar("T")


class ValidationResult(NamedTuple):
    bleu: float
    confidences: list[float]  # in each sentence
    listed: float = 0.0  # the share of sentences that are in doubt for other reasons


class _Pair(NamedTuple):
    given: str  # the source as it is in the file
    source: str
    reference: str
    ids: list[int]


def _sample(items: list[T], share: float) -> list[T]:
    """That share of them, evenly spread."""
    count = min(max(round(share * len(items)), 1), len(items))
    return [items[n * len(items) // count] for n in range(count)]


def _affordable(config: ModelConfig) -> float:
    """How many source tokens to tune on."""
    seconds = config.training.get("seconds")
    if not isinstance(seconds, float):
        return _MOST_TOKENS
    tokens = seconds * (_WITH_POLICY if config.architecture.has_policy else _TOKENS_A_SECOND)
    return min(max(_FEWEST_TOKENS, tokens), _MOST_TOKENS)


class ValidationSet:
    """A model that takes raw text gets the sources as raw text, the way `translate` gives them."""

    def __init__(self, decoder: Decoder, reader: Reader, raw: bool, force: bool) -> None:
        config, self._decoder, self._raw = decoder.config, decoder, raw
        joiners: list[Callable[[str], str]] = [*map(Detokenizer, config.languages or ())]
        self._join_source, self._join = joiners or [str, str]
        self._encoder = SubwordEncoder(config)
        self.backend = (
            NativeBackend(decoder) if raw or (config.languages and config.codes) else None
        )
        pairs = list(reader.parsed(self._pair))
        if not (raw or force):
            check_prepared([pair.given for pair in pairs], reader.name, config, self._encoder)
        pairs = [pair for pair in pairs if pair.ids and pair.reference.strip()]
        if not pairs:
            raise NmtkitError(f"{reader.name} holds no pairs to tune on")
        sample = _sample(pairs, _affordable(config) / sum(len(pair.ids) for pair in pairs))
        _, self.sources, self.references, self._ids = zip(*sample, strict=True)
        self._metric = build_bleu_metric(self.references)
        self._encoder.warn(of_unknown=not self.backend)  # `translate` would copy those
        if self.backend:
            translator = Translator(self.backend)
            self._jobs = [
                translator.line_job(source, TranslateOptions()) for source in self.sources
            ]

    def _pair(self, line: str) -> _Pair:
        given, reference = split_pair(line)
        if self.backend and self._raw:
            ids = self.backend.preprocessor.encode(given, 0)
            return _Pair(given, given, reference, self._encoder.counted(ids))
        source, ids = (
            self._join_source(bpe.join(split_subwords(given))),
            self._encoder.encode(split_subwords(given)),
        )
        if not self.backend:
            self._decoder.check_length(ids)
        return _Pair(given, source, self._join(bpe.join(split_subwords(reference))), ids)

    def outcome(self) -> ValidationResult:
        """Under the decoder's present settings."""
        if not self.backend:
            found = [best for best, *_ in self._decoder.search(self._ids, 1)]
            decode = self._decoder.config.vocabulary.decode
            texts = [self._join(bpe.join(decode(best.tokens))) for best in found]
            return ValidationResult(self.score(texts), list(map(measure_confidence, found)))
        requests = [Request(request) for job in self._jobs for request in job.requests()]
        results = self.backend.translate(requests, TranslateOptions().search)
        each, language = iter(results), self.backend.languages[1]
        texts = [assemble_translation(job, each, language).text for job in self._jobs]
        confidences = [result.score for result in results if result.origin == "model"]
        listed = sum(
            bool({issue.kind for issue in result.issues} - {"low-confidence"}) for result in results
        ) / max(len(results), 1)
        return ValidationResult(self.score(texts), confidences, listed)

    def score(self, texts: Sequence[str]) -> float:
        return float(self._metric.corpus_score(texts, None).score)
