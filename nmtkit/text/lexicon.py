"""What a model knows about its corpus's text, for the steps before and after translation.

`Conventions` holds habits that tokens cannot show. `mask` measures them, and a model keeps them in
its profile. `Lexicon` answers questions about source words.
"""

import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nmtkit.text.patterns import LazyPattern

if TYPE_CHECKING:  # the classifier's module imports numpy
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
    """Hash a word and the way it is set off, so that a model need not store the word itself."""
    return zlib.crc32(f"{setting} {word}".encode(errors="replace"))


@dataclass(frozen=True)
class Conventions:
    """A corpus's typography, and whether it copies lone words in emphasis or in quotes."""

    apostrophe: str = "'"
    ellipsis: str = "..."
    spaces: dict[str, str] = field(default_factory=dict)  # a special space, by punctuation mark
    copies: dict[str, bool] = field(default_factory=dict)  # by setting: `emphasis` or `quotes`
    exceptions: tuple[int, ...] = ()  # `hash_literal` of the words that contradict `copies`

    def is_copied(self, setting: str, word: str) -> bool | None:
        """Return whether the corpus copies `word` in `emphasis` or `quotes`, or None if unknown."""
        if setting not in self.copies:
            return None
        return self.copies[setting] != (hash_literal(setting, word) in self.exceptions)

    def typeset(self, text: str) -> str:
        """Rewrite a translation's apostrophes, spaces and ellipses in the corpus's typography."""
        if self.apostrophe != "'" and "'" in text:
            text = _APOSTROPHE.sub(lambda _: self.apostrophe, text)
        if self.spaces and " " in text:
            text = _SPACE.sub(lambda space: self.spaces.get(space["mark"], " "), text)
        return text.replace("...", self.ellipsis)


class Lexicon:
    """Facts about a model's source vocabulary. This base class knows no word."""

    prose = False  # the corpus's sentences begin with a capital, unlike a program's messages
    full_stop = "."
    conventions = Conventions()
    boundaries: "BoundaryClassifier | None" = None  # for cutting speech into sentences

    def knows(self, word: str) -> bool:
        """Return whether the word was seen in training, in upper or lower case."""
        return False

    def is_everyday(self, word: str, among: int) -> bool:
        """Return whether the word is one of the `among` commonest, and is not a proper name."""
        return False

    def translates(self, word: str) -> bool:
        """Return whether the corpus translates a word that looks like code, such as `3rd`."""
        return False

    def may_cut(self, pair: str) -> bool:
        """Return whether text without spaces may be cut between the two characters of `pair`."""
        return False
