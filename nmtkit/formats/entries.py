"""Files as trees of keyed entries, by which a file is paired or merged with its translation."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import MAX_DEPTH, Document, Edit, ReadOptions, State, TextFile, Unit
from nmtkit.formats.locales import check_languages
from nmtkit.formats.record import Part, join_key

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
    style: str = ""  # how the children are written: `{`, `[`, YAML's `:` and `-`, or `array`
    optional: bool = False  # a translated file does not need this entry
    flags: frozenset[str] = frozenset()  # what its translation must have too, such as `c-format`
    alias: "Entry | None" = None  # the entry that a YAML alias stands for
    # A bilingual leaf has all its forms' translations, their states, and people's notes.
    target: str = ""
    states: frozenset[State] = frozenset()
    notes: frozenset[str] = frozenset()
    is_obsolete: bool = False  # the file keeps it, although the program no longer has it

    @property
    def is_list(self) -> bool:
        return self.style in ("[", "-", "array")

    def find_id(self) -> "Entry | None":
        """Return the leaf `id`, by which an item of a list is known, if it has one."""
        return next((c for c in self.children or () if c.key == "id" and c.value), None)

    @property
    def separator(self) -> str:
        return "," if self.style in ("{", "[") else ""


def index_by_key(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Map each key to its entry. A repeated key gets a number, as in `title#2`."""
    seen: Counter[str] = Counter()
    found = {}
    for entry in entries:
        seen[entry.key] += 1
        found[entry.key if seen[entry.key] == 1 else f"{entry.key}#{seen[entry.key]}"] = entry
    return found


def identify_children(parent: Entry) -> list[tuple[str | None, Entry]]:
    """Return each child with its identity: its key, an item's `id`, or None for any other item."""
    if not parent.is_list:
        return list(index_by_key(parent.children or ()).items())
    found: list[tuple[str | None, Entry]] = []
    seen = set()
    for item in parent.children or ():
        name = leaf.value if (leaf := item.find_id()) else None
        found.append((None if name is None or name in seen else f"[{name}]", item))
        seen.add(name)
    return found


def walk_entries(entry: Entry, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, Entry]]:
    """Yield an entry and all its descendants with their key paths, in the file's order."""
    yield keys, entry
    for key, child in index_by_key(entry.children or ()).items():
        yield from walk_entries(child, (*keys, key))


def find_leaves(entry: Entry, keys: KeyPath = ()) -> dict[KeyPath, Entry]:
    """Return the leaves of an entry's tree by their key paths, which begin with `keys`."""
    return {path: found for path, found in walk_entries(entry, keys) if found.children is None}


def list_leaves(entry: Entry) -> list[Entry]:
    if entry.children is None:
        return [entry]
    return [leaf for child in entry.children for leaf in list_leaves(child)]


class EntryDocument(Document):
    """A document that is a tree of keyed entries, and is merged with its translation by them."""

    file: TextFile
    root: Entry
    comment_pattern = r"(?s:<!--.*?-->)"
    free_indentation = False  # an entry's lines may be shifted without changing its value
    has_blank_lines = False  # between its entries
    is_bilingual = False
    keys_hold_sources = False  # so an approved translation needs no row in the record

    @cached_property
    def parts(self) -> dict[Entry, Part]:
        """The part that each leaf is in the record. A bilingual part's text is its translation."""
        return dict(self._walk_parts(self.root, (), is_optional=False, is_bound=False))

    def _walk_parts(
        self, parent: Entry, keys: tuple[str | None, ...], is_optional: bool, is_bound: bool
    ) -> Iterator[tuple[Entry, Part]]:
        """Yield the leaves under an entry with their parts, in which no key has a list's index."""
        children = identify_children(parent)
        if None in keys and not parent.is_list:  # the order of an item's keys must not matter
            children.sort(key=lambda child: child[0] or "")
        is_bound = is_bound or parent.is_list
        for key, entry in children:
            path, optional = (*keys, key), is_optional or entry.optional
            if entry.children is not None:
                yield from self._walk_parts(entry, path, optional, is_bound)
                continue
            line = self.file.find_line_number(entry.start)
            part = Part(join_key(path), entry.value, entry.units, line)
            part = part._replace(is_optional=optional, is_bound=is_bound)
            if self.is_bilingual:
                notes = "\n".join(sorted(entry.notes))
                part = part._replace(
                    text=entry.target,
                    frame=notes,
                    original=entry.value,
                    states=entry.states,
                    is_obsolete=entry.is_obsolete,
                )
            yield entry, part

    @abstractmethod
    def graft(self, source: Entry, other: Self, target: Entry, keeps_text: bool) -> str | None:
        """Return the text of a source's leaf with the translation and notes of `other`'s leaf.

        The translation is left out unless `keeps_text`. If it was written for another source, a
        bilingual format marks it as unfinished. None means that the two do not fit together.
        """

    @abstractmethod
    def reopen(self, entry: Entry) -> None:
        """Let `list_untranslated` and `fill` take a leaf again, although it has a draft."""

    def list_forms(self, entry: Entry) -> list[Unit]:
        """Return a unit for each plural form or segment of a leaf, with its translation."""
        return entry.units

    def approve(self, entry: Entry, texts: Sequence[str]) -> None:
        """Give a bilingual leaf a text for each of its forms, and mark it as a person's."""
        raise NotImplementedError("only the record has the states of this format")

    def declare_language(self) -> bool:
        """Let `serialise` state the language of a new file without drafts. Tell if it must."""
        return False

    def encode(self, text: str) -> bytes:
        """Encode a merged text for this file."""
        return self.file.encode(
            text, "xmlcharrefreplace" if self.file.text[:1] == "<" else "strict"
        )

    def add_declarations(self, text: str) -> str:
        """Return a merged file with what it now needs of this source's declarations."""
        return text


class KeyedDocument(EntryDocument):
    """The base of most keyed formats. A subclass parses `root`, and its `fill` adds to `edits`."""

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

    def reopen(self, entry: Entry) -> None:
        entry.units = [unit._replace(target="", state="empty") for unit in entry.units]

    def serialise(self) -> bytes:
        return self.file.encode_edited(self.edits)

    def make_unique_id(self, name: str) -> str:
        """Return an id that no earlier unit has: the name, with a number if that is taken."""
        self._ids[name] += 1
        return name if self._ids[name] == 1 else self.make_unique_id(f"{name}#{self._ids[name]}")
