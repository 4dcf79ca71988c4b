"""A sentence as a network reads it, with all that was taken out and must go back in."""

from dataclasses import dataclass, field

from nmtkit.markup.segment import Segment, Span
from nmtkit.search.constraints import Slot
from nmtkit.translate.tags import InlineTag
from nmtkit.translate.words import Word


@dataclass(slots=True)
class Sentence:
    """While its words are still arriving, the search may read only the first `ready` ids."""

    source: list[Word] = field(default_factory=list)
    lead: list[str | Span] = field(default_factory=list)  # what stands before its first token
    ids: list[int] = field(default_factory=list)
    ready: int = 0
    closed: bool = False
    slots: list[Slot] = field(default_factory=list)
    originals: list[Segment] = field(default_factory=list)  # what each slot stands for
    tags: list[InlineTag] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # of its tokens, as `Token` has them
    starts: list[int] = field(default_factory=list)  # where each token begins in `ids`
    words: int = 0  # the tokens that the model is to translate
    unknown: list[str] = field(default_factory=list)  # words that it never saw
    shouted: list[str] = field(default_factory=list)  # the keys of words in capitals among others
    names: dict[str, str] = field(default_factory=dict)  # as they are written, by their keys
    case: str = ""  # upper, or else title or lower by its first letter, if that says anything
    curly_quotes: bool = False
    stop: str = ""  # the punctuation that ends it

    def add(self, key: str, ids: tuple[int, ...]) -> None:
        self.keys.append(key)
        self.starts.append(len(self.ids))
        self.ids += ids


def slot_key(number: int) -> str:
    """A slot's key, on both sides."""
    return f"\0{number}"
