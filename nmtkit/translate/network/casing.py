"""Which words a model knows, and in which case it knows them."""

from collections.abc import Callable

from nmtkit.models.config import ModelConfig

_COMMON = 400  # words whose rank is kept
_SHORTEST_STEM, _LONGEST_ENDING = 4, 3


class Casing:
    def __init__(self, config: ModelConfig, subwords: Callable[[str], int]) -> None:
        """`subwords` says into how many a token is cut."""
        self._profile, self._subwords = config.profile, subwords
        words = config.profile.words
        if not words:  # an older file: the words common enough to be one token are all there is
            tokens, foreign = config.vocabulary.tokens, set(config.vocabulary.target_only)
            whole = [
                token for i, token in enumerate(tokens) if token.isalpha() and i not in foreign
            ]
            words = tuple(sorted(whole, key=lambda word: not word.islower()))
        self._forms = frozenset(words)
        self._usual = {word.lower(): word for word in reversed(words)}
        self._ranks = {word: rank for rank, word in enumerate(words[:_COMMON])}
        if not config.profile.words:  # their order says nothing of the source
            self._ranks = dict.fromkeys(words, _COMMON // 2)

    def knows(self, word: str) -> bool:
        """Whether it was seen in training, in any case."""
        lower = word.lower()
        return lower in self._usual or (not self._profile.words and self._subwords(lower) <= 2)

    def has_form(self, word: str) -> bool:
        return word in self._forms

    def usual(self, word: str) -> str:
        return self._usual.get(word.lower(), word.lower())

    def is_everyday(self, word: str, among: int) -> bool:
        """Whether it is among so many commonest words, and has a capital only when it opens."""
        return self._ranks.get(word.lower(), among) < among and self.usual(word).islower()

    def opening(self, word: str) -> str:
        """The form for the start of a sentence: the corpus's, unless that would break it up."""
        share, lower = self._profile.capitalised, word.lower()
        if share < 0.05:
            return self.usual(word)
        if share > 0.8 and word == lower:
            word = word[0].upper() + word[1:]
        plain = self._profile.words and self._usual.get(lower) == lower
        return lower if plain and self._subwords(lower) < self._subwords(word) else word

    def is_name(self, word: str, first: bool) -> bool:
        """Whether a word with a capital should be copied, since the model could only garble it."""
        if (
            self._profile.names_copied < 0.5
            or self._subwords(self._usual.get(word.lower(), word)) == 1
        ):
            return False
        lower = word.lower()
        if not self.knows(word):
            return not (first and self._has_known_stem(lower))
        translations = self._profile.translations.get(lower, ("",) if first else (lower,))
        return (
            bool(self._profile.words)
            and not self.usual(word).islower()
            and translations[0] == lower
        )

    def _has_known_stem(self, word: str) -> bool:
        lengths = range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word))
        stems = [word[:length] for length in lengths] + word.split("-")
        return any(self._usual.get(stem, "").islower() for stem in stems)
