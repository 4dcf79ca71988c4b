"""Cuts speech into sentences: text in one case and without punctuation, as recognisers write it."""

from collections.abc import Sequence

from nmtkit.text.scripts import STOPS
from nmtkit.text.speech import Boundaries
from nmtkit.translate.words import Word

_FORGOTTEN = 40  # words after which punctuation and capitals stop ruling speech out


def ends_as_written(line: Sequence[Word]) -> bool:
    """Whether a whole line closes with a stop, which tags or emoji may follow."""
    for word in reversed(line):
        if word.stop or (word.bare and not word.ornament):
            return bool(word.stop) or not STOPS.isdisjoint(word.text[-4:])
    return False


class Listener:
    """Follows one line."""

    def __init__(self, boundaries: Boundaries) -> None:
        self._boundaries = boundaries
        self._spoken = _FORGOTTEN  # words since the last sign of written text
        self._case = ""  # of those words
        self._last = ["", ""]
        self.length = 0  # of the sentence, in words

    @property
    def hears_speech(self) -> bool:
        return self._spoken >= _FORGOTTEN

    def may_end_before(self, word: Word) -> bool:
        """Whether it is worth waiting for the next word, to ask `ends_before`."""
        if not self.hears_speech or self.length < 2 or self._is_written(word):
            return False
        return self._boundaries.possible(self._last, self.length, word.text.lower())

    def ends_before(self, word: Word, following: Word) -> bool:
        words = word.text.lower(), following.text.lower()
        return self._boundaries.ends(self._last, self.length, *words)

    def hear(self, word: Word) -> None:
        self._spoken = 0 if self._is_written(word) else self._spoken + 1
        if len(word.letters) > 1 and word.case in ("lower", "upper"):
            self._case = word.case
        self._last = [self._last[1], word.text.lower()]
        self.length += 1

    def _is_written(self, word: Word) -> bool:
        other_case = word.case == "title" or word.case not in (self._case or word.case, "none")
        return (other_case and len(word.letters) > 1) or word.bare.endswith(tuple(".,;?!"))
