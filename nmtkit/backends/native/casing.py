"""Which words a model knows, and in which case it knows them."""

from collections.abc import Callable

from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import hash_word

_SHORTEST_STEM, _LONGEST_ENDING = 4, 3


class Casing:
    def __init__(self, config: ModelConfig, subwords: Callable[[str], int]) -> None:
        """`subwords` says into how many a token is cut."""
        self._profile, self._subwords = config.profile, subwords
        self._spelled: dict[str, tuple[str, ...]] = {}
        for word in config.profile.words:
            self._spelled[word.lower()] = (*self._spelled.get(word.lower(), ()), word)

    def _forms(self, word: str) -> tuple[str, ...]:
        """How the corpus writes it, the usual way first."""
        lower = word.lower()
        return self._spelled.get(lower) or tuple(
            "".join(c.upper() if i in capitals else c for i, c in enumerate(lower))
            for capitals in self._profile.rare_words.get(hash_word(lower), ())
        )

    def knows(self, word: str) -> bool:
        """Whether it was seen in training, in any case."""
        most = self._profile.known_subwords
        return bool(self._forms(word) or (most and self._subwords(word.lower()) <= most))

    def has_form(self, word: str) -> bool:
        return word in self._forms(word)

    def usual(self, word: str, default: str = "") -> str:
        forms = self._forms(word)
        return forms[0] if forms else default or word.lower()

    def is_everyday(self, word: str, among: int) -> bool:
        """Whether it is among so many commonest words, and has a capital only when it opens."""
        return self._profile.ranks.get(word.lower(), among) < among and self.usual(word).islower()

    def opening(self, word: str) -> str:
        """The form for the start of a sentence: the corpus's, unless that would break it up."""
        share, lower = self._profile.capitalised, word.lower()
        if share < 0.05:
            return self.usual(word)
        if share > 0.8 and word == lower:
            word = word[0].upper() + word[1:]
        plain = self._profile.lowers_openings and self._forms(word)[:1] == (lower,)
        return lower if plain and self._subwords(lower) < self._subwords(word) else word

    def is_name(self, word: str, first: bool) -> bool:
        """Whether a word with a capital should be copied, since the model could only garble it."""
        profile, lower = self._profile, word.lower()
        if profile.names_copied < 0.5 or self._subwords(self.usual(word, default=word)) == 1:
            return False
        if not self.knows(word):
            return not (first and self._has_known_stem(lower))
        if self.usual(word).islower():
            return False
        if translations := profile.translations.get(lower):
            return translations[0] == lower
        return profile.rare_copied.get(hash_word(word), not first)

    def _has_known_stem(self, word: str) -> bool:
        lengths = range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word))
        stems = [word[:length] for length in lengths] + word.split("-")
        return any(form.islower() for stem in stems for form in self._forms(stem)[:1])
