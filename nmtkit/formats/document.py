"""The interface of every file format, and the editing of a file's text in place.

A `Document` gives `Unit`s to translate and takes `Draft`s back. It writes them as `Edit`s to the
original text, so that everything else in the file keeps its bytes.
"""

import codecs
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Source, decode_whole
from nmtkit.markup.plurals import Counted
from nmtkit.markup.segment import PLAIN, Syntax

MAX_FILE = 100_000_000  # bytes
MAX_DEPTH = 64  # of nested elements or entries
EXACT_SIMILARITY = 99  # of two sources that differ only in their spans, case or final stop

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_FORM = re.compile(r"\[[a-z]+\](?:#\d+)?\Z")
_ENCODING_ADVICE = "convert it to UTF-8, as with `iconv -f cp1252 -t utf-8`"

State = Literal["empty", "draft", "approved"]  # of a target; no person has accepted a draft
# `source` means that there was nothing to translate, and `person` that a person's text was kept.
Origin = Literal["model", "memory", "source", "person"]


class Unit(NamedTuple):
    """A text that is translated as a whole. The units of a monolingual file have no target."""

    id: str  # unique in its file. Where the format has keys, it is the key
    source: str  # free of the file's own quoting, and in the unit's syntax
    syntax: Syntax = PLAIN
    line: int = 0  # where it begins
    context: str = ""  # what tells equal sources apart
    target: str = ""
    state: State = "empty"
    date: str = ""  # of the target, as in ISO 8601, if the file says
    note: str = ""  # what its developer tells translators

    @property
    def is_further_form(self) -> bool:
        """Whether it is a plural form that a corpus leaves out, as its source has another's too."""
        return isinstance(self.syntax, Counted) and not self.syntax.form.is_main

    @property
    def message_id(self) -> str:
        """The unit's id without the plural form, such as `[few]`, that a bilingual file adds."""
        return _FORM.sub("", self.id) if isinstance(self.syntax, Counted) else self.id


class Draft(NamedTuple):
    """A machine translation for a format to write into its file, in the syntax of its unit."""

    text: str
    comments: tuple[str, ...] = ()  # its issues in words, such as "low quality"
    origin: Origin = "model"
    similarity: int = 0  # to the memory's match, from 0 to 100
    match: str = ""  # the source of that match
    quality: int | None = None  # its expected chrF


class Fault(NamedTuple):
    """A mistake in a translated file that only its format can tell, such as a repeated key."""

    line: int
    key: str
    kind: Literal["invalid-file", "duplicate-key", "syntax", "plural-form", "plural-wording"]
    detail: str


@dataclass(frozen=True)
class ReadOptions:
    """The settings with which a file is read into a `Document`."""

    languages: tuple[str, ...] = ()  # source and target, where they are known
    markup: str = "auto"  # the syntax of the file's strings, as `--markup` names it
    encoding: str | None = None
    certain: bool = False  # the user has named the format, so the file is not taken for settings
    dialect: str = ""  # the framework that reads the file, or "" to have it detected
    locale: str = ""  # the target's own code, in a file that holds every language
    # These two concern a source that is merged into its translation.
    excluded_keys: tuple[str, ...] = ()  # patterns for the units that are not to be translated
    is_sibling: bool = False  # it is another locale's catalogue, of which only the sources count


class Document(ABC):
    """A parsed file, which gives its units and takes their translations back."""

    languages: tuple[str, str] = ("", "")  # the source and target locales, if the file says
    dialect = ""  # as given or detected, if the format has any

    @abstractmethod
    def list_units(self) -> Iterable[Unit]:
        """Return every unit in the file's order. A streamed format gives them only once."""

    def list_untranslated(self) -> list[Unit]:
        """Return the units that `fill` takes, or refuse a file that can be read but not filled."""
        return [unit for unit in self.list_units() if unit.state == "empty"]

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        """Cut a unit's source and target into the text pairs that a model is trained on."""
        return [(unit.source, unit.target)]

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Store a unit's translation, and return the format's own warnings about it as sentences.

        Units are filled in order, and only with translations that passed the span check. If the
        format cannot hold the text, `InvalidTranslation` is raised. Any error must leave the unit
        as it was, since the file is still written.
        """
        raise NotImplementedError("this format is not writable")

    def serialise(self) -> bytes:
        """Return the bytes of the file, with all the translations that `fill` has stored."""
        raise NotImplementedError("this format is not writable")


class Edit(NamedTuple):
    """A replacement for the characters from `start` to `end` of a text."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap. Insertions at one position stay in the order given."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])


def edit_range(text: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    """Return a range of a text after these edits, whose positions count in the whole text."""
    return apply_edits(text[start:end], [Edit(a - start, b - start, new) for a, b, new in edits])


def read_whole(source: Source) -> bytes:
    """Read a whole file into memory, decompressed. A file over `MAX_FILE` bytes is refused."""
    data = bytearray()
    for chunk in source.read_chunks():
        data += chunk
        if len(data) > MAX_FILE:
            raise NmtkitError(f"{source.name} has over {MAX_FILE:,} bytes; split it")
    return bytes(data)


@dataclass(frozen=True)
class TextFile:
    """A file's decoded text, with the encoding in which it is written back."""

    name: str
    text: str
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    @classmethod
    def from_bytes(cls, name: str, data: bytes, encoding: str | None) -> Self:
        """Decode a file by its byte order mark, or else by `encoding`, or else as UTF-8."""
        mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
        encoding = _BYTE_ORDER_MARKS.get(mark) or encoding or "utf-8"
        text = decode_whole([data.removeprefix(mark)], encoding, _ENCODING_ADVICE, name)
        return cls(name, text, encoding, mark)

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """Encode a new text for the file, in the file's encoding and with its byte order mark."""
        try:
            return self.byte_order_mark + text.encode(self.encoding, errors)
        except UnicodeEncodeError:
            raise NmtkitError(
                f"{self.name} is in {self.encoding}, which lacks letters of the new text; "
                "convert it to UTF-8"
            ) from None

    def encode_edited(self, edits: Iterable[Edit]) -> bytes:
        """Return the file's bytes after these edits."""
        # Only XML and HTML can be in an encoding that lacks characters, and both have references.
        return self.encode(apply_edits(self.text, edits), "xmlcharrefreplace")

    @cached_property
    def newline(self) -> str:
        found = re.search(r"\r\n?|\n", self.text)
        return found[0] if found else "\n"

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer(self.newline[-1], self.text)]

    def find_line_number(self, position: int) -> int:
        return bisect_left(self._line_ends, position) + 1

    def make_error(self, position: int, message: str) -> NmtkitError:
        """Return an error that names the file, and the line of this character position."""
        return LineError(message).at(self.name, self.find_line_number(position))

    def get_space_before(self, position: int) -> str:
        """Return the spaces before a position, preceded by a line break if they begin a line."""
        start = position
        while start and self.text[start - 1] in " \t":
            start -= 1
        space = self.text[start:position]
        return self.newline + space if start == 0 or self.text[start - 1] in "\r\n" else space
