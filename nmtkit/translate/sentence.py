"""A sentence as the model reads it, with all that was taken out and must go back in."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nmtkit.search.constraints import Slot

Role = Literal["open", "close", "void", "capitals"]


class Mark(NamedTuple):
    """Something that the model never sees, such as a tag. It goes back in beside its words."""

    text: str
    role: Role
    name: str  # what an opening mark shares with its closing one
    at: int  # how many of the sentence's units stand before it
    space_before: bool = False
    space_after: bool = False


@dataclass(slots=True)
class Sentence:
    """While its words are still arriving, the search may read only the first `ready` ids."""

    prefix: str = ""  # the white space and layout before it; all of it, if it has no words
    ids: list[int] = field(default_factory=list)
    ready: int = 0
    closed: bool = False
    slots: list[Slot] = field(default_factory=list)
    originals: list[str] = field(default_factory=list)  # what each slot stands for
    marks: list[Mark] = field(default_factory=list)
    units: list[str] = field(default_factory=list)  # words in lower case, punctuation and slots
    starts: list[int] = field(default_factory=list)  # where each unit begins in `ids`
    words: int = 0  # the units that the model is to translate
    size: int = 0  # its text's length, in the words that a lag counts
    unknown: list[str] = field(default_factory=list)  # words that it never saw
    capitals: bool = False
    capitalised: bool = False
    curly_quotes: bool = False
    stop: str = ""  # the punctuation that ends it

    def add(self, unit: str, ids: tuple[int, ...]) -> None:
        self.units.append(unit)
        self.starts.append(len(self.ids))
        self.ids += ids


def slot_unit(number: int) -> str:
    """How a slot appears among a sentence's units, on both sides."""
    return f"\0{number}"
