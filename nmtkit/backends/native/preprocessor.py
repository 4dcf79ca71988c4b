"""The text stages of one network, with their caches. All its sentences share them."""

from itertools import pairwise

from nmtkit.backends.native.casing import Casing
from nmtkit.backends.native.encoding import PlaceholderTokens
from nmtkit.backends.native.spelling import Speller
from nmtkit.backends.native.subwords import SubwordEncoder
from nmtkit.backends.native.words import WordEncoder
from nmtkit.errors import NmtkitError
from nmtkit.models.config import ModelConfig
from nmtkit.quality.coverage import Coverage
from nmtkit.segment.words import normalize_text
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.records import split_tokens
from nmtkit.text.speech import BoundaryClassifier
from nmtkit.text.tokenizer import Tokenizer, escape

_SHORTEST_CUT = 64  # subwords


class Preprocessor(Lexicon):
    def __init__(self, config: ModelConfig) -> None:
        if config.languages is None or config.codes is None:
            raise NmtkitError(
                "the model was trained without --langs or --codes, so it cannot prepare raw text; "
                "pipe through `tokenize` and `bpe apply` and use `decode`, or train with both"
            )
        self.config, profile = config, config.profile
        self.languages = config.languages[0], config.languages[1]
        self.longest = max(config.longest_source, _SHORTEST_CUT)
        self.subwords = SubwordEncoder(config)
        self.casing = Casing(config, lambda word: len(self.subwords.word(escape(word))))
        self.words = WordEncoder(config, self.subwords, self.casing)
        self.placeholders = PlaceholderTokens(config, lambda term: self.encode(term, 1))
        self.conventions = profile.conventions
        self.speller = Speller(config.languages[1], profile.conventions)
        self.coverage = Coverage(profile, self)
        self.prose, self.full_stop = profile.capitalised > 0.8, profile.full_stop
        self.boundaries = BoundaryClassifier(profile.boundaries) if profile.boundaries else None
        merges = (
            merge for merge in config.codes.replace(" ", "").split("\n") if not merge.isascii()
        )
        self._inside_subwords = {a + b for merge in merges for a, b in pairwise(merge)}
        self._tokenizers = list(map(Tokenizer, config.languages))

    def knows(self, word: str) -> bool:
        return self.casing.knows(word)

    def is_everyday(self, word: str, among: int) -> bool:
        return self.casing.is_everyday(word, among)

    def translates(self, word: str) -> bool:
        return word.isalnum() and not word.isdigit() and word in self.config.vocabulary.ids

    def may_cut(self, pair: str) -> bool:
        return pair not in self._inside_subwords and not self.subwords.alphabet.isdisjoint(pair)

    def encode(self, text: str, side: int) -> list[int]:
        """A source (0) or a target (1) as it stands, for scoring: nothing is taken out of it."""
        text = normalize_text(text) if side else self.words.normalised(normalize_text(text))
        found = split_tokens(self._tokenizers[side](text))
        return [i for token in found for i in self.subwords.word(token)]
