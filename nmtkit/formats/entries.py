"""Files that are trees of keyed entries, so that two of them can be paired or merged."""

import codecs
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol, Self, runtime_checkable

from nmtkit.errors import LineError, NmtkitError
from nmtkit.formats.document import Document, Edit, ReadOptions, Unit, apply_edits, read_whole
from nmtkit.formats.locales import check_languages
from nmtkit.io.reader import Source, decode_whole

MAX_DEPTH = 64
TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep; flatten it"
AS_TEXT = "name another file, or give --format text to have every line of it translated"

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CONVERT = "convert it to UTF-8, as with `iconv -f cp1252 -t utf-8`"

KeyPath = tuple[str, ...]  # the way from the root to an entry


class WrongFileKind(NmtkitError):
    """A file has a format's ending, but holds no messages: `package.json`, or a layout."""


@dataclass(frozen=True)
class TextFile:
    """A file's text, and what it takes to write it as it was read."""

    name: str
    text: str
    encoding: str = "utf-8"
    mark: bytes = b""  # its byte order mark

    @classmethod
    def decoded(cls, name: str, data: bytes, encoding: str | None) -> Self:
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        encoding = _MARKS.get(mark) or encoding or "utf-8"
        text = decode_whole([data.removeprefix(mark)], encoding, _CONVERT, name)
        return cls(name, text, encoding, mark)

    @classmethod
    def read(cls, source: Source, reading: ReadOptions) -> Self:
        return cls.decoded(source.name, read_whole(source), reading.encoding)

    def with_text(self, text: str) -> "TextFile":
        return TextFile(self.name, text, self.encoding, self.mark)

    @cached_property
    def newline(self) -> str:
        found = re.search(r"\r\n?|\n", self.text)
        return found[0] if found else "\n"

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer(self.newline[-1], self.text)]

    def line_at(self, position: int) -> int:
        return bisect_left(self._line_ends, position) + 1

    def error(self, position: int, fault: str) -> NmtkitError:
        return LineError(fault).at(self.name, self.line_at(position))

    def space_before(self, position: int) -> str:
        """The line break and the indentation before a place, or the spaces within its line."""
        start = position
        while start and self.text[start - 1] in " \t":
            start -= 1
        begins_line = start == 0 or self.text[start - 1] in "\r\n"
        return self.newline * begins_line + self.text[start:position]


@dataclass(slots=True, eq=False)
class Entry:
    """A key and its value, which is a leaf or holds further entries."""

    key: str
    start: int
    end: int
    value: str = ""  # of a leaf. In a bilingual file, it is the source
    inner: tuple[int, int] | None = None  # where the value stands, if it may be text
    units: list[Unit] = field(default_factory=list)
    children: "list[Entry] | None" = None
    opening: int = 0  # where a new child goes that follows no other
    style: str = ""  # how the children are written: `{`, `[`, or YAML's `:` and `-`
    optional: bool = False  # a translation does not need it

    @property
    def separator(self) -> str:
        return "," if self.style in ("{", "[") else ""


class Outline(NamedTuple):
    """A file's entries, and what must be known of its format to move them."""

    file: TextFile
    root: Entry
    comment: str  # the pattern of a comment or a note
    free_indentation: bool = False  # an entry's lines may be shifted without changing its value
    blank_lines: bool = False  # between entries


@runtime_checkable
class Outlined(Protocol):
    def outline(self) -> Outline: ...


def by_key(entries: Iterable[Entry]) -> dict[str, Entry]:
    """A key that comes again is numbered."""
    seen: Counter[str] = Counter()
    found = {}
    for entry in entries:
        seen[entry.key] += 1
        found[entry.key if seen[entry.key] == 1 else f"{entry.key}#{seen[entry.key]}"] = entry
    return found


def walk_entries(entry: Entry, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, Entry]]:
    """An entry and all below it, in the file's order."""
    yield keys, entry
    for key, child in by_key(entry.children or ()).items():
        yield from walk_entries(child, (*keys, key))


def find_leaves(entry: Entry, keys: KeyPath = ()) -> dict[KeyPath, Entry]:
    return {way: found for way, found in walk_entries(entry, keys) if found.children is None}


class KeyedDocument(Document):
    """A subclass parses the file into `root`, and its `fill` adds to `edits`."""

    root: Entry
    comment = r"(?s:<!--.*?-->|<(?:note|translatorcomment)\b[^<]*)"
    free_indentation = False

    def __init__(self, file: TextFile, reading: ReadOptions) -> None:
        self.file = file
        self.reading = reading
        self.edits: list[Edit] = []
        self._ids: Counter[str] = Counter()

    def units(self) -> list[Unit]:
        return [unit for _, entry in walk_entries(self.root) for unit in entry.units]

    def untranslated(self) -> Iterable[Unit]:
        check_languages(self.file.name, self.languages, self.reading)
        return super().untranslated()

    def outline(self) -> Outline:
        return Outline(self.file, self.root, self.comment, self.free_indentation)

    def content(self) -> bytes:
        text = apply_edits(self.file.text, self.edits)
        # Only XML can be in an encoding that lacks characters, and it has references for them.
        return self.file.mark + text.encode(self.file.encoding, "xmlcharrefreplace")

    def unique_id(self, name: str) -> str:
        self._ids[name] += 1
        return name if self._ids[name] == 1 else self.unique_id(f"{name}#{self._ids[name]}")
