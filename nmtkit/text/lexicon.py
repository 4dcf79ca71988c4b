"""A corpus's habits that tokens cannot show: its typography, and which set-off words it copies.

`mask` measures them, and a model keeps them in its profile.

What the stages before a backend may ask about its source language.
"""

import zlib
from dataclasses import dataclass, field

from nmtkit.text.patterns import LazyPattern
from nmtkit.text.speech import BoundaryClassifier

SPACED_BEFORE, SPACED_AFTER = ":;!?%»", "«"  # French sets these marks off with a space

_APOSTROPHE = LazyPattern(
    r"""(?x)
    (?<= \p{L} ) ' (?= \p{L} )              # aujourd'hui
    | (?<= (?: ^ | [\s(] ) \p{L}+ ) ' $     # l' as a token, or before a span
    | ^ ' (?= \p{Ll}{1,2} $ )               # 's as a token
    """
)
_SPACE = LazyPattern(rf"(?<=(?<mark>[{SPACED_AFTER}])) | (?=(?<mark>[{SPACED_BEFORE}]))")


def hash_literal(setting: str, word: str) -> int:
    """A model holds these, so that it does not quote its corpus."""
    return zlib.crc32(f"{setting} {word}".encode(errors="replace"))


@dataclass(frozen=True)
class Conventions:
    """The defaults change nothing."""

    apostrophe: str = "'"
    ellipsis: str = "..."
    spaces: dict[str, str] = field(default_factory=dict)  # by mark, if not the ordinary one
    copies: dict[str, bool] = field(default_factory=dict)  # a lone word in `emphasis` or `quotes`
    exceptions: tuple[int, ...] = ()  # fingerprints of the words that go the other way

    def copied(self, setting: str, word: str) -> bool | None:
        """Whether the corpus copies this word when it is so set off, or None if it does not say."""
        usually = self.copies.get(setting)
        return (
            None if usually is None else usually != (hash_literal(setting, word) in self.exceptions)
        )

    def typeset(self, text: str) -> str:
        """A translation's text, or one token of it, in the corpus's usual typography."""
        if self.apostrophe != "'" and "'" in text:
            text = _APOSTROPHE.sub(lambda _: self.apostrophe, text)
        if self.spaces and " " in text:
            text = _SPACE.sub(lambda space: self.spaces.get(space["mark"], " "), text)
        return text.replace("...", self.ellipsis)


class Lexicon:
    """A model answers from its corpus. This base class knows no word."""

    prose = False  # its sentences begin with a capital, unlike a program's messages
    full_stop = "."
    conventions = Conventions()
    boundaries: BoundaryClassifier | None = None  # for cutting speech into sentences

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
