"""Files as trees of keyed entries, by which a file is paired or merged with its translation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, runtime_checkable

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import MAX_DEPTH, Document, Edit, ReadOptions, TextFile, Unit
from nmtkit.formats.locales import check_languages

TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep; flatten it"
AS_TEXT_ADVICE = "name another file, or give --format text to have every line of it translated"

KeyPath = tuple[str, ...]  # the keys that lead from the root to an entry


class WrongFileKind(NmtkitError):
    """The error for a file that has a format's extension but no messages, as `package.json`."""


@dataclass(slots=True, eq=False)
class Entry:
    """A key and its value, with their positions in the file. A leaf has no list of children."""

    key: str
    start: int
    end: int
    value: str = ""  # of a leaf. In a bilingual file, it is the source
    value_span: tuple[int, int] | None = None  # where the value stands, if it may be translated
    units: list[Unit] = field(default_factory=list)
    children: "list[Entry] | None" = None
    opening: int = 0  # where a new first child goes
    style: str = ""  # how the children are written: `{`, `[`, or YAML's `:` and `-`
    optional: bool = False  # a translated file does not need this entry

    @property
    def separator(self) -> str:
        return "," if self.style in ("{", "[") else ""


class Outline(NamedTuple):
    """A file's tree of entries, with the rules of its format that moving an entry must follow."""

    file: TextFile
    root: Entry
    comment_pattern: str  # it matches a comment or a note
    free_indentation: bool = False  # an entry's lines may be shifted without changing its value
    blank_lines: bool = False  # a blank line stands between two entries


@runtime_checkable
class Outlined(Protocol):
    """A document that can be seen as a tree of keyed entries."""

    def build_outline(self) -> Outline:
        """Return the document's tree of entries."""


def index_by_key(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Map each key to its entry. A repeated key gets a number, as in `title#2`."""
    seen: Counter[str] = Counter()
    found = {}
    for entry in entries:
        seen[entry.key] += 1
        found[entry.key if seen[entry.key] == 1 else f"{entry.key}#{seen[entry.key]}"] = entry
    return found


def walk_entries(entry: Entry, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, Entry]]:
    """Yield an entry and all its descendants with their key paths, in the file's order."""
    yield keys, entry
    for key, child in index_by_key(entry.children or ()).items():
        yield from walk_entries(child, (*keys, key))


def find_leaves(entry: Entry, keys: KeyPath = ()) -> dict[KeyPath, Entry]:
    """Return the leaves of an entry's tree by their key paths, which begin with `keys`."""
    return {path: found for path, found in walk_entries(entry, keys) if found.children is None}


class KeyedDocument(Document):
    """The base of keyed formats. A subclass parses `root`, and its `fill` adds to `edits`."""

    root: Entry
    comment_pattern = r"(?s:<!--.*?-->|<(?:note|translatorcomment)\b[^<]*)"
    free_indentation = False

    def __init__(self, file: TextFile, options: ReadOptions) -> None:
        self.file = file
        self.options = options
        self.edits: list[Edit] = []
        self._ids: Counter[str] = Counter()

    def list_units(self) -> list[Unit]:
        return [unit for _, entry in walk_entries(self.root) for unit in entry.units]

    def list_untranslated(self) -> list[Unit]:
        check_languages(self.file.name, self.languages, self.options)
        return super().list_untranslated()

    def build_outline(self) -> Outline:
        return Outline(self.file, self.root, self.comment_pattern, self.free_indentation)

    def serialise(self) -> bytes:
        return self.file.encode_edited(self.edits)

    def make_unique_id(self, name: str) -> str:
        """Return an id that no earlier unit has: the name, with a number if that is taken."""
        self._ids[name] += 1
        return name if self._ids[name] == 1 else self.make_unique_id(f"{name}#{self._ids[name]}")
