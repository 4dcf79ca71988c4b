"""What the stages before a backend may ask about its source language."""

from nmtkit.text.conventions import Conventions
from nmtkit.text.speech import Boundaries


class Lexicon:
    """A model answers from its corpus. This base class knows no word."""

    prose = False  # its sentences begin with a capital, unlike a program's messages
    full_stop = "."
    conventions = Conventions()
    boundaries: Boundaries | None = None  # for cutting speech into sentences

    def knows(self, word: str) -> bool:
        """Whether it was seen in training, in any case."""
        return False

    def is_everyday(self, word: str, among: int) -> bool:
        """Whether it is among so many commonest words, and has a capital only when it opens."""
        return False

    def translates(self, word: str) -> bool:
        """Whether a word that looks like code, such as 3rd or iPhone, has a translation."""
        return False

    def may_cut(self, pair: str) -> bool:
        """Whether text without spaces can be read in two parts, between these two characters."""
        return False
