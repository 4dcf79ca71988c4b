"""The text tools of one network, with their caches. All its sentences share them."""

from functools import cache, lru_cache
from itertools import pairwise

from nmtkit.backends.native.encoding import EncodedSentence, PlaceholderTokens
from nmtkit.backends.native.subwords import SubwordEncoder
from nmtkit.backends.native.words import Truecaser, WordEncoder
from nmtkit.errors import NmtkitError
from nmtkit.markup.patterns import MACHINE_TEXT
from nmtkit.models.config import ModelConfig
from nmtkit.quality.coverage import CoverageCheck
from nmtkit.quality.issues import Issue
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.segment.tags import SpacedToken
from nmtkit.segment.words import normalise_text
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.records import CACHE_SIZE, split_tokens
from nmtkit.text.speech import BoundaryClassifier
from nmtkit.text.tokenizer import Detokenizer, Spacing, Tokenizer, escape, unescape

_SHORTEST_CUT = 64  # subwords
_OTHER_LANGUAGE_SHARE = 0.6  # of the words, which the model never saw


class Preprocessor(Lexicon):
    """Turns raw words into a network's ids and its tokens into text, and checks its sources."""

    def __init__(self, config: ModelConfig) -> None:
        if config.languages is None or config.codes is None:
            raise NmtkitError(
                "the model was trained without --langs or --codes, so it cannot prepare raw text; "
                "pipe through `tokenize` and `bpe apply` and use `decode`, or train with both"
            )
        self.config, profile = config, config.profile
        self.languages = config.languages[0], config.languages[1]
        self.conventions = profile.conventions
        self.prose, self.full_stop = profile.capitalised > 0.8, profile.full_stop
        self.boundaries = BoundaryClassifier(profile.boundaries) if profile.boundaries else None

        self.longest = max(config.longest_source, _SHORTEST_CUT)
        self.subwords = SubwordEncoder(config)
        self.truecaser = Truecaser(
            profile, lambda word: len(self.subwords.encode_word(escape(word)))
        )
        self.words = WordEncoder(config, self.subwords, self.truecaser)
        self.placeholder_tokens = PlaceholderTokens(config, lambda term: self.encode(term, 1))
        merges = config.codes.replace(" ", "").split("\n")
        self._inside_subwords = {a + b for m in merges if not m.isascii() for a, b in pairwise(m)}
        self._tokenizers = list(map(Tokenizer, config.languages))

        self._detokenizer = Detokenizer(config.languages[1])
        self.detokenize = lru_cache(CACHE_SIZE)(self._detokenize)
        self.detokenize_plain_word = cache(self._detokenize_plain_word)
        self.coverage = CoverageCheck(profile, self.languages[0], self)
        self._target_only = frozenset(config.vocabulary.target_only)

    def knows(self, word: str) -> bool:
        return self.truecaser.knows(word)

    def is_everyday(self, word: str, among: int) -> bool:
        return self.truecaser.is_everyday(word, among)

    def translates(self, word: str) -> bool:
        return word.isalnum() and not word.isdigit() and word in self.config.vocabulary.ids

    def may_cut(self, pair: str) -> bool:
        return pair not in self._inside_subwords and not self.subwords.alphabet.isdisjoint(pair)

    def encode(self, text: str, side: int) -> list[int]:
        """Return the ids of a source (side 0) or a target (1), with nothing taken out of it."""
        text = normalise_text(text) if side else self.words.normalise(normalise_text(text))
        tokens = split_tokens(self._tokenizers[side](text))
        return [i for token in tokens for i in self.subwords.encode_word(token)]

    def _detokenize(
        self, word: str, before: Spacing, curly_quotes: bool
    ) -> tuple[SpacedToken, Spacing]:
        """Return an output token as it is written, and the state of the spacing after it."""
        spelled, after = self._detokenizer.step(word, before)
        text = spelled.lstrip(" ")
        space, key = " " if spelled.startswith(" ") else "", text.lower()
        if text == '"' and curly_quotes:
            text = "”" if '"' in before.quotes else "“"
        return SpacedToken(space, (self.conventions.typeset(text),), key), after

    def _detokenize_plain_word(self, token: int) -> SpacedToken | None:
        """Return an id's token between two words, if it is a whole word that nothing clings to."""
        word, between_words = self.config.vocabulary.tokens[token], Spacing(joins="none")
        if not word.isalpha():
            return None
        spaced, after = self._detokenize(word, between_words, False)
        return spaced if after == between_words else None

    def find_source_issues(self, sentence: EncodedSentence) -> list[Issue]:
        """Report a source that seems to be in another language."""
        unknown, ids = sentence.unknown, sentence.ids
        words = max(sentence.word_count, len(unknown), 1)
        is_target_language = sum(map(self._target_only.__contains__, ids)) > len(ids) / 4 + 1
        if is_target_language or len(unknown) > max(2, _OTHER_LANGUAGE_SHARE * words):
            return [Issue("other-language")]
        return []


def measure_confidence(hypothesis: Hypothesis) -> float:
    """Return the mean log-probability of a translation's tokens and its end marker."""
    return hypothesis.log_probability / (len(hypothesis.tokens) + 1)


@lru_cache(CACHE_SIZE)
def is_machine_text(token: str) -> bool:
    """Say whether an output token looks like a format string, an address or other code."""
    return len(token) > 1 and bool(MACHINE_TEXT.search(unescape(token)))
