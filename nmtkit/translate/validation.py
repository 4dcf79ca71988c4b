"""Validation pairs, prepared once so that `tune` can translate them again and again."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import bleu_metric
from nmtkit.models.config import ModelConfig
from nmtkit.search.decoder import NOTHING, Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.text import bpe
from nmtkit.text.detokenizer import Detokenizer
from nmtkit.text.records import split_pair
from nmtkit.translate.lines import Lines
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.segmented import SubwordEncoder, check_prepared, subwords
from nmtkit.translate.sentence import Sentence

_FEWEST_TOKENS, _MOST_TOKENS = 5_000, 16_000  # of the sources; fewer are noise, more add nothing
# For each second of training, so that tuning takes under a twentieth of that time.
_TOKENS_A_SECOND, _WITH_POLICY = 30, 12

T = TypeVar("T")


class _Pair(NamedTuple):
    given: str  # the source as it is in the file
    source: str
    reference: str
    sentences: list[Sentence]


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


class Validation:
    """A model that takes raw text gets the sources as raw text, the way `translate` gives them."""

    def __init__(self, decoder: Decoder, reader: Reader, raw: bool, force: bool) -> None:
        config, self._decoder, self._segmented = decoder.config, decoder, not raw
        joiners: list[Callable[[str], str]] = [*map(Detokenizer, config.languages or ())]
        self._join_source, self._join = joiners or [str, str]
        self._encoder = SubwordEncoder(config)
        self.preprocessor = (
            Preprocessor(config) if raw or (config.languages and config.codes) else None
        )
        self._raw = self.preprocessor and Lines(decoder, self.preprocessor)
        pairs = list(reader.parsed(self._prepared))
        if not (raw or force):
            check_prepared([pair.given for pair in pairs], reader.name, config, self._encoder)
        pairs = [pair for pair in pairs if pair.source.strip() and pair.reference.strip()]
        if not (tokens := sum(len(s.ids) for pair in pairs for s in pair.sentences)):
            raise NmtkitError(f"{reader.name} holds no pairs to tune on")
        _, self.sources, self.references, self._lines = zip(
            *_sample(pairs, _affordable(config) / tokens), strict=True
        )
        self._metric = bleu_metric(self.references)
        self._warn()

    def _prepared(self, line: str) -> _Pair:
        given, reference = split_pair(line)
        source = given
        if self._segmented:
            source = self._join_source(bpe.join(subwords(given)))
            reference = self._join(bpe.join(subwords(reference)))
        if self._raw:
            return _Pair(given, source, reference, self._raw.prepare(source))
        self._decoder.check_length(ids := self._encoder.encode(subwords(given)))
        return _Pair(given, source, reference, [Sentence(ids=ids)])

    def _warn(self) -> None:
        """Of what `translate` would warn of, or else of what `decode` would."""
        if not self._raw:
            self._encoder.warn()
            return
        for sentence in chain.from_iterable(self._lines):
            self._raw.doubts.of(sentence, NOTHING)
        self._raw.doubts.warn()

    def search(self) -> list[Hypothesis]:
        """The best translation of each sentence of each line."""
        sentences = [sentence for line in self._lines for sentence in line]
        found = self._decoder.search([s.ids for s in sentences], 1, [s.slots for s in sentences])
        return [best for best, *_ in found]

    def bleu(self, found: Sequence[Hypothesis]) -> float:
        if not self._raw:
            decode = self._decoder.config.vocabulary.decode
            return self.score([self._join(bpe.join(decode(best.tokens))) for best in found])
        each = iter(found)
        lines = ([(sentence, next(each)) for sentence in line] for line in self._lines)
        return self.score([self._raw.spell(line) for line in lines])

    def score(self, texts: Sequence[str]) -> float:
        return float(self._metric.corpus_score(texts, None).score)
