"""Validation pairs, prepared once so that `tune` can translate them again and again."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import bleu_metric
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.text import bpe
from nmtkit.text.detokenizer import Detokenizer
from nmtkit.text.records import split_pair
from nmtkit.translate.lines import Lines
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.scoring import Preparer
from nmtkit.translate.sentence import Sentence

_MOST_TOKENS = 16_000  # of the sources; more would only take longer


T = TypeVar("T")


def _sample(items: list[T], share: float) -> list[T]:
    """That share of them, evenly spread."""
    count = min(max(round(share * len(items)), 1), len(items))
    return [items[n * len(items) // count] for n in range(count)]


class Validation:
    """A model that takes raw text gets the sources as raw text, the way `translate` gives them."""

    def __init__(self, decoder: Decoder, reader: Reader, raw: bool, force: bool) -> None:
        card, self._decoder = decoder.card, decoder
        pairs = [p for w in Preparer(decoder, raw, force).pairs(reader) for p in w if p[0] and p[1]]
        if not pairs:
            raise NmtkitError(f"{reader.name} holds no pairs to tune on")
        pairs = _sample(pairs, _MOST_TOKENS / sum(len(source) for source, *_ in pairs))
        texts = [split_pair(line) for *_, line in pairs]
        joiners: list[Callable[[str], str]] = [*map(Detokenizer, card.languages or ())]
        joiners = joiners or [str, str]
        self._join = joiners[1]
        if not raw:
            texts = [(joiners[0](bpe.undo(a)), self._join(bpe.undo(b))) for a, b in texts]
        self.sources, self.references = zip(*texts, strict=True)
        self._metric = bleu_metric(self.references)
        self.preprocessor = Preprocessor(card) if card.languages and card.codes else None
        self._lines = [[Sentence(ids=source)] for source, *_ in pairs]
        self._raw = self.preprocessor and Lines(decoder, self.preprocessor)
        if self._raw:
            self._lines = list(map(self._raw.prepare, self.sources))

    def search(self) -> list[Hypothesis]:
        """The best translation of each sentence of each line."""
        sentences = [sentence for line in self._lines for sentence in line]
        found = self._decoder.search([s.ids for s in sentences], 1, [s.slots for s in sentences])
        return [best for best, *_ in found]

    def bleu(self, found: Sequence[Hypothesis]) -> float:
        if not self._raw:
            decode = self._decoder.card.vocabulary.decode
            return self.score([self._join(bpe.join(decode(best.tokens))) for best in found])
        each = iter(found)
        lines = ([(sentence, next(each)) for sentence in line] for line in self._lines)
        return self.score([self._raw.spell(line) for line in lines])

    def score(self, texts: Sequence[str]) -> float:
        return float(self._metric.corpus_score(texts, None).score)
