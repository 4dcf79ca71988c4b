"""Validation pairs, prepared once so that `tune` can translate them again and again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nmtkit.backends.base import Backend, DecodeOptions
from nmtkit.backends.native.backend import NativeBackend
from nmtkit.backends.native.subwords import SubwordEncoder, split_subwords
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import build_bleu_metric
from nmtkit.models.config import ModelConfig
from nmtkit.search.decoder import Decoder
from nmtkit.text import bpe
from nmtkit.text.records import split_pair
from nmtkit.text.tokenizer import Detokenizer
from nmtkit.translate.translator import TranslateOptions, Translator

_MIN_TOKENS, _MAX_TOKENS = 5_000, 16_000  # of the sources; fewer are noise, more add nothing
# Tokens for each second of training, so that tuning takes under a twentieth of that time.
_TOKENS_PER_SECOND, _TOKENS_PER_SECOND_WITH_POLICY = 30, 12
_MAX_FITTED = 600  # pairs for the quality estimate, which are translated only twice


class RawValidationSet:
    """Raw validation pairs, which any backend translates as it would for `translate`."""

    def __init__(self, backend: Backend, sources: Sequence[str], references: Sequence[str]) -> None:
        self._translator, self._metric = Translator(backend), build_bleu_metric(references)
        self._units = [self._translator.parse_line(line, TranslateOptions()) for line in sources]

    def evaluate(self, options: DecodeOptions) -> float:
        """Translate the sources with these options, and return the BLEU."""
        found = self._translator.translate_sentences(self._units, options)
        texts = [translation.text for translation in found]
        return float(self._metric.corpus_score(texts, None).score)


class _ValidationPair(NamedTuple):
    given: str  # the source as it is in the file
    source: str  # raw text, like the reference
    reference: str
    ids: list[int]  # of the source


class ValidationSet:
    """A sample of the raw or BPE validation pairs of one of nmtkit's own networks.

    A model that can take raw text is tuned on raw text, since that is what `translate` gives it.
    """

    def __init__(self, decoder: Decoder, reader: Reader, raw: bool, force: bool) -> None:
        config, self._decoder, self._raw = decoder.config, decoder, raw
        detokenizers: list[Callable[[str], str]] = [*map(Detokenizer, config.languages or ())]
        self._detokenize_source, self._detokenize_target = detokenizers or [str, str]
        self._encoder = SubwordEncoder(config)
        takes_raw_text = raw or (config.languages and config.codes)
        self.backend = NativeBackend(decoder) if takes_raw_text else None
        pairs = list(reader.parse_lines(self._parse_pair))
        if not (raw or force):
            self._encoder.check_prepared([pair.given for pair in pairs], reader.name)
        pairs = [pair for pair in pairs if pair.ids and pair.reference.strip()]
        if not pairs:
            raise NmtkitError(f"{reader.name} holds no pairs to tune on")
        self.is_large = sum(len(pair.ids) for pair in pairs) >= _MIN_TOKENS
        spaced = pairs[:: (len(pairs) - 1) // _MAX_FITTED + 1]
        self.pairs_to_fit = [(pair.source, pair.reference) for pair in spaced]
        _, self.sources, self.references, self._ids = zip(
            *_sample_evenly(pairs, config), strict=True
        )
        self._metric = build_bleu_metric(self.references)
        self._encoder.warn(of_unknown=not self.backend)  # `translate` copies unknown words
        self._raw_set = None
        if self.backend:
            self._raw_set = RawValidationSet(self.backend, self.sources, self.references)

    def _parse_pair(self, line: str) -> _ValidationPair:
        """Parse a line into raw text and source ids, undoing any BPE and tokenisation."""
        given, reference = split_pair(line)
        if self.backend and self._raw:
            ids = self.backend.preprocessor.encode(given, 0)
            return _ValidationPair(given, given, reference, self._encoder.count_tokens(ids))
        subwords = split_subwords(given)
        source, ids = self._detokenize_source(bpe.join(subwords)), self._encoder.encode(subwords)
        if not self.backend:
            self._decoder.check_length(ids)
        reference = self._detokenize_target(bpe.join(split_subwords(reference)))
        return _ValidationPair(given, source, reference, ids)

    def evaluate(self) -> float:
        """Translate the sources under the decoder's present settings, and return the BLEU."""
        if self._raw_set:
            return self._raw_set.evaluate(DecodeOptions())
        found = [best for best, *_ in self._decoder.search(self._ids, 1)]
        decode = self._decoder.config.vocabulary.decode
        texts = [self._detokenize_target(bpe.join(decode(best.tokens))) for best in found]
        return self.compute_bleu(texts)

    def compute_bleu(self, translations: Sequence[str]) -> float:
        return float(self._metric.corpus_score(translations, None).score)


def _sample_evenly(pairs: list[_ValidationPair], config: ModelConfig) -> list[_ValidationPair]:
    """Return evenly spaced pairs to tune on, the more the longer the model's training took."""
    rate = _TOKENS_PER_SECOND_WITH_POLICY if config.architecture.has_policy else _TOKENS_PER_SECOND
    seconds = config.training.get("seconds")
    affordable = seconds * rate if isinstance(seconds, float) else _MAX_TOKENS
    share = min(max(_MIN_TOKENS, affordable), _MAX_TOKENS) / sum(len(pair.ids) for pair in pairs)
    count = min(max(round(share * len(pairs)), 1), len(pairs))
    return [pairs[n * len(pairs) // count] for n in range(count)]
