"""Files as trees of keyed entries, by which a file is paired or merged with its translation."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import (
    MAX_DEPTH,
    Document,
    Edit,
    Fault,
    ReadOptions,
    State,
    TextFile,
    Unit,
)
from nmtkit.formats.locales import check_languages
from nmtkit.formats.record import Part, join_key
from nmtkit.markup.plurals import Counted

TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep; flatten it"
AS_TEXT_ADVICE = "name another file, or give --format text to have every line of it translated"

# The keys of comments, of YAML's merges, and of Android's elements without a name.
_REPEATABLE = re.compile(r"|//.*|_+(?:comment.*)?|<<|[\w-]+/")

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


def pair_entries(
    source: Entry, target: Entry, keys: KeyPath = ()
) -> Iterator[tuple[KeyPath, Entry, Entry]]:
    """Yield the entries that a source and its translation both have, with their key paths.

    An item without an id is known by its index, so those of unequal lists never pair.
    """
    yield keys, source, target
    children, others = identify_children(source), identify_children(target)
    by_key = {key: other for key, other in others if key is not None}
    for index, (key, child) in enumerate(children):
        is_level = key is None and len(children) == len(others) and others[index][0] is None
        if other := others[index][1] if is_level else by_key.get(key or ""):
            yield from pair_entries(child, other, (*keys, child.key))


def find_leaves(entry: Entry, keys: KeyPath = ()) -> dict[KeyPath, Entry]:
    """Return the leaves of an entry's tree by their key paths, which begin with `keys`."""
    return {path: found for path, found in walk_entries(entry, keys) if found.children is None}


def list_leaves(entry: Entry) -> list[Entry]:
    if entry.children is None:
        return [entry]
    return [leaf for child in entry.children for leaf in list_leaves(child)]


def number_repeated_ids(units: list[Unit]) -> list[Unit]:
    """Tell apart the forms that a catalogue's own rule has, but CLDR has one name for."""
    ids = [unit.id for unit in units]
    repeats = (ids[:place].count(name) for place, name in enumerate(ids))
    return [
        u._replace(id=f"{u.id}#{n + 1}") if n else u for u, n in zip(units, repeats, strict=True)
    ]


def _label_form(unit: Unit) -> Unit:
    """Give a plural form its numbers as its context, for a reviewer."""
    if not isinstance(unit.syntax, Counted):
        return unit
    return unit._replace(context=f"n = {unit.syntax.form.describe()}")


def find_empty_forms(units: list[Unit]) -> Iterator[Fault]:
    """Yield a fault for each plural form that is empty, although its message is translated."""
    for unit in units if any(unit.target for unit in units) else ():
        if isinstance(unit.syntax, Counted) and unit.syntax.form.numbers and not unit.target:
            detail = unit.syntax.form.describe_lack()
            yield Fault(unit.line, unit.message_id, "plural-form", detail)


class EntryDocument(Document):
    """A document that is a tree of keyed entries, and is merged with its translation by them."""

    file: TextFile
    root: Entry
    comment_pattern = r"(?s:<!--.*?-->)"
    free_indentation = False  # an entry's lines may be shifted without changing its value
    has_blank_lines = False  # between its entries
    is_bilingual = False
    is_multilingual = False  # an entry also holds other languages' texts, so none is removed
    record_prefix = ""  # what begins the keys of this language, in a record that several share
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
            part = Part(self.record_prefix + join_key(path), entry.value, entry.units, line)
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

    def list_translations(self, source: Self) -> Iterator[Unit]:
        """Yield each text that the program will show, as a unit with its line in this file."""
        return (unit for leaf in self.parts for unit in leaf.units if unit.target)

    def list_faults(self, source: Self) -> Iterator[Fault]:
        """Yield what is wrong with this translation of a source, other than within its texts."""
        for keys, parent in walk_entries(self.root):
            lines: dict[str, int] = {}
            for child in () if parent.is_list else parent.children or ():
                if child.is_obsolete or _REPEATABLE.fullmatch(child.key):
                    continue
                line = self.file.find_line_number(child.start)
                if child.key in lines:
                    detail = f"{quote(child.key)} is already on line {lines[child.key]}"
                    yield Fault(line, ".".join((*keys, child.key)), "duplicate-key", detail)
                lines.setdefault(child.key, line)

    @abstractmethod
    def reopen(self, entry: Entry) -> None:
        """Let `list_untranslated` and `fill` take a leaf again, although it has a draft."""

    def clear(self, entry: Entry) -> None:
        """Remove the old draft of a reopened leaf, which `fill` has not replaced."""
        raise NotImplementedError("only a bilingual file reopens its leaves")

    def list_forms(self, entry: Entry) -> list[Unit]:
        """Return a unit for each plural form or segment of a leaf, with its translation."""
        return list(map(_label_form, entry.units)) if self.is_bilingual else entry.units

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
