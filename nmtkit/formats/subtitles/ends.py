"""Puts captions to the one rule for sentence ends, with what their own words tell."""

import re
from collections import Counter

from nmtkit.text.lexicon import Lexicon
from nmtkit.text.sentence_ends import SentenceEnds, find_final_stop

_WORD = re.compile(r"\w+")
_WORD_WITHOUT_STOP = re.compile(r"\w++(?!\.)")
_FIRST_WORD = re.compile(r"\W*\S*")
_CONTEXT = 80  # characters that are looked at on each side


class _OwnWords(Lexicon):
    """A format has no model to ask, so the file stands in for a corpus."""

    def __init__(self, text: str) -> None:
        self._known = set(_WORD_WITHOUT_STOP.findall(text.lower()))
        small = Counter(word for word in _WORD.findall(text) if word[0].islower() and word != "i")
        self._ranks = {word: rank for rank, (word, _) in enumerate(small.most_common())}

    def knows(self, word: str) -> bool:
        return word.lower() in self._known

    def is_everyday(self, word: str, among: int) -> bool:
        return self._ranks.get(word.lower(), among) < among


class CaptionEnds:
    def __init__(self, language: str, text: str) -> None:
        self._lexicon = _OwnWords(text)
        self._rule = SentenceEnds(language, self._lexicon)
        self._size = len(text)
        self._capitals = text.isupper()

    def between(self, left: str, right: str) -> bool:
        """Whether punctuation ends a sentence between two texts without tags."""
        following = _FIRST_WORD.match(right[:_CONTEXT])
        assert following
        # Speakers hesitate anywhere, so dots before a small letter never end one.
        return self._rule.between(_last_word(left), following[0], self._capitals, before=0)

    def opens(self, text: str) -> bool:
        """Whether it begins with a capital, in a word that the file also has without one."""
        word = found[0] if (found := _WORD.match(text)) else ""
        return word.istitle() and self._lexicon.is_everyday(word, self._size)


def has_stop(text: str) -> bool:
    return bool(find_final_stop(_last_word(text)))


def _last_word(text: str) -> str:
    return text[-_CONTEXT:].replace(" »", "»").rpartition(" ")[2]
