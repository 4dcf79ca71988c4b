"""Edits a file's text in place, so that all else keeps its bytes.

What every format gives and takes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Source
from nmtkit.markup.segment import PLAIN, Syntax


class Edit(NamedTuple):
    """New text for a stretch of the file."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap."""
    parts, position = [], 0
    for edit in sorted(edits):
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])


MAX_FILE = 100_000_000  # bytes
EXACT_SIMILARITY = (
    99  # the similarity of sources that differ only in their spans, case or final stop
)

State = Literal["empty", "draft", "approved"]  # of a target; no person has accepted a draft
# `source` is where there was nothing to translate, and `person` a text that stays in its file.
Origin = Literal["model", "memory", "source", "person"]


class Unit(NamedTuple):
    """A text that is translated as a whole. A file in one language has sources only."""

    id: str  # unique in its file. Where the format has keys, it is the key
    source: str  # free of the file's own quoting, and in the unit's syntax
    syntax: Syntax = PLAIN
    line: int = 0  # where it begins
    context: str = ""  # what tells equal sources apart
    target: str = ""
    state: State = "empty"
    date: str = ""  # of the target, as in ISO 8601, if the file says


class Draft(NamedTuple):
    """A unit's translation, in the unit's syntax. It is empty if none passed the check."""

    text: str
    comments: tuple[str, ...] = ()  # its issues in words, such as "low confidence"
    origin: Origin = "model"
    similarity: int = 0  # to the memory's match, from 0 to 100
    match: str = ""  # the source of that match

    @property
    def is_exact(self) -> bool:
        return self.similarity >= EXACT_SIMILARITY


@dataclass(frozen=True)
class ReadOptions:
    """What a format is told of a file. Its module has `read(source, reading) -> Document`."""

    languages: tuple[str, ...] = ()  # source and target, where they are known
    markup: str = "auto"  # for `markup.choice`
    encoding: str | None = None
    certain: bool = False  # the user has named its format, so it is not taken for settings


class Document(ABC):
    """One file. It takes translations back, and changes nothing else."""

    languages: tuple[str, str] = ("", "")  # full codes of sources and targets, if the file says

    @abstractmethod
    def units(self) -> Iterable[Unit]:
        """All that has text, in the file's order. A large file may give them only once."""

    def untranslated(self) -> Iterable[Unit]:
        """The units that `fill` takes. A file that is readable but cannot be filled is refused."""
        return [unit for unit in self.units() if unit.state == "empty"]

    def lines(self, unit: Unit) -> Iterable[tuple[str, str]]:
        """A unit's source and target, cut into the pairs that a model learns from."""
        return [(unit.source, unit.target)]

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        """Take a translation, and give any further doubts. `Invalid` leaves the unit as it is.

        It is called in the units' order, and only with a translation that passed the check.
        """
        raise NotImplementedError("this format is not writable")

    def content(self) -> bytes:
        """The file with the translations in it."""
        raise NotImplementedError("this format is not writable")


def read_whole(source: Source) -> bytes:
    """The bytes of a file that is held in memory."""
    data = bytearray()
    for chunk in source.data():
        data += chunk
        if len(data) > MAX_FILE:
            raise NmtkitError(f"{source.name} has over {MAX_FILE:,} bytes; split it")
    return bytes(data)
