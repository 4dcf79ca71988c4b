"""Copies entries from one file into another, and removes some, in the layout of that other.

Brings a keyed translation up to date with its source, and keeps what people have written.

The target's own text is edited. An entry that is to be translated is first copied from the source.

Updates a file whose entries have keys: it is merged with its source, and then filled.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from nmtkit.formats.document import Document, Edit, Unit, apply_edits
from nmtkit.formats.entries import (
    Entry,
    KeyPath,
    Outline,
    Outlined,
    WrongFileKind,
    by_key,
    find_leaves,
)
from nmtkit.formats.locales import PLURAL_FORMS
from nmtkit.formats.record import OUTDATED, RecordRow, build_row_key, compute_fingerprint
from nmtkit.update.target import Result, Target, encoded_like

_COMMA = re.compile(r"\s*,")
_SPACE = re.compile(r"\s*")


class Splicer:
    def __init__(self, source: Outline, target: Outline) -> None:
        self._source, self._target = source.file, target.file
        self._format = source
        self._comment_on_line = re.compile(
            rf"[ \t]*,?[ \t]*(?>{source.comment})(?=[ \t]*(?:[\r\n]|\Z))"
        )
        self._edits: list[Edit] = []
        # By place. An inner entry comes before an outer one that goes to the same place.
        self._insertions: dict[int, str] = defaultdict(str)

    def text(self) -> str:
        insertions = (Edit(place, place, text) for place, text in self._insertions.items())
        return apply_edits(self._target.text, [*self._edits, *insertions])

    def replace(self, source: Entry, target: Entry) -> None:
        text = self._copy(source, self._indentation(target))
        self._edits.append(Edit(target.start, target.end, text))

    def arrange(
        self,
        source: Entry,
        target: Entry,
        staying: Sequence[Entry],
        new: Mapping[Entry | None, Sequence[Entry]],
    ) -> None:
        """Remove the children that do not stay, and put new ones after the one that they follow."""
        for child in set(target.children or ()) - set(staying):
            self._remove(child)
        space, comma = self._space(source, target), target.separator
        last = staying[-1] if staying else None
        for previous in [None, *staying]:
            copies = [space + self._copy(entry, space) for entry in new.get(previous, ())]
            if previous and comma:
                self._set_comma(previous, bool(copies) or previous is not last)
            if copies:
                place = self._after(previous) if previous else target.opening
                self._insertions[place] += comma.join(copies) + comma * (previous is not last)
        if source.children and not target.children:
            self._close(source.children[-1], target.opening)

    def _indentation(self, target: Entry) -> str:
        space = self._target.space_before(target.start)
        if self._format.free_indentation and self._target.text.endswith("- ", 0, target.start):
            # YAML's `- key: value`, where the dash counts as indentation.
            column = target.start - self._target.text.rfind("\n", 0, target.start) - 1
            return self._target.newline + " " * column
        return space

    def _space(self, source: Entry, target: Entry) -> str:
        """What goes before each child of the target."""
        if target.children:
            space = self._indentation(target.children[-1])
        else:
            space = self._source.space_before((source.children or [source])[0].start)
            space = space.replace(self._source.newline, self._target.newline)
        return self._target.newline * self._format.blank_lines + space

    def _copy(self, source: Entry, space: str) -> str:
        """A source's entry, for a place in the target that has this space before it."""
        first, *rest = self._source.text[source.start : source.end].split(self._source.newline)
        if self._format.free_indentation and rest:
            line = self._source.text.rfind("\n", 0, source.start) + 1
            old, new = source.start - line, space.lstrip("\r\n")
            rest = [text and new + re.sub(rf"^[ \t]{{0,{old}}}", "", text) for text in rest]
        return self._target.newline.join([first, *rest])

    def _close(self, last: Entry, place: int) -> None:
        """End a container that was empty with the white space that the source's has."""
        if not self._target.text[place : place + 1].isspace():
            space = _SPACE.match(self._source.text, last.end)
            self._insertions[place] += space[0] if space else ""

    def _comma(self, entry: Entry) -> int:
        """The end of the comma after an entry, or else the entry's own."""
        found = _COMMA.match(self._target.text, entry.end)
        return found.end() if found and self._format.free_indentation else entry.end

    def _after(self, entry: Entry) -> int:
        """The end of an entry with its comma and any comment on its line."""
        comment = self._comment_on_line.match(self._target.text, entry.end)
        return comment.end() if comment else self._comma(entry)

    def _set_comma(self, entry: Entry, wanted: bool) -> None:
        if wanted and self._comma(entry) == entry.end:
            self._insertions[entry.end] += ","
        elif not wanted and self._comma(entry) > entry.end:
            self._edits.append(Edit(entry.end, self._comma(entry), ""))

    def _remove(self, entry: Entry) -> None:
        """With the white space before it, unless a comment stays on its line."""
        text, start, end = self._target.text, entry.start, self._comma(entry)
        if self._after(entry) == end:
            start = max(0, start - len(self._target.space_before(start)))
            if self._format.blank_lines and text.endswith(self._target.newline, 0, start):
                start -= len(self._target.newline)
        self._edits.append(Edit(start, end, ""))


_COPY = "it is the same as its source; empty it to have it translated"
_OTHER_SHAPE = "its source has another structure"


class Kept(NamedTuple):
    """A person's entry that somebody should look at."""

    keys: KeyPath
    source: Entry
    reason: str


class Merge:
    """`text` is the merged file, in which the leaves under `wanted` are still to be translated."""

    def __init__(
        self, source: Outline, target: Outline | None, rows: Sequence[RecordRow], bilingual: bool
    ) -> None:
        self._source, self._target = source, target or source
        self._rows = {row.key: row for row in rows}
        self._bilingual = bilingual
        self._splicer = Splicer(self._source, self._target)
        self._kept_rows: dict[KeyPath, RecordRow] = {}
        self._taken: dict[KeyPath, Entry] = {}  # the source's leaves for which nmtkit writes now
        self.wanted: set[KeyPath] = set()
        self.kept: list[Kept] = []
        self.removed = 0
        if target:
            self._merge((), source.root, target.root)
        else:
            self._take((), source.root)
        self.text = self._splicer.text()

    def rows(self, result: Outline, failed: Set[KeyPath]) -> list[RecordRow]:
        """The record of the finished file."""
        rows = []
        for keys, leaf in find_leaves(result.root).items():
            target = self._fingerprint(result, leaf)
            if keys in self._taken:
                source = "" if keys in failed else _origin(self._taken[keys])
                rows.append(RecordRow(build_row_key(keys), "nmtkit", source, target))
            elif keys in self._kept_rows:
                rows.append(self._kept_rows[keys]._replace(target=target))
        return rows

    def _fingerprint(self, outline: Outline, leaf: Entry) -> str:
        """In a bilingual file, a new state or note is an edit too."""
        if self._bilingual:
            return compute_fingerprint(" ".join(outline.file.text[leaf.start : leaf.end].split()))
        return compute_fingerprint(leaf.value)

    def _merge(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        if source.children is None and target.children is None:
            self._merge_leaves(keys, source, target)
        elif None not in (source.children, target.children) and source.style == target.style:
            self._merge_children(keys, source, target)
        elif self._is_vacant(source, target) or self._is_disposable(keys, target):
            self._replace(keys, source, target)
        else:
            self._keep_drafts(keys, target)
            # One language may need plural forms where the other has a single text.
            parts = [*(source.children or ()), *(target.children or ())]
            if not all(part.key in PLURAL_FORMS for part in parts):
                self.kept.append(Kept(keys, source, _OTHER_SHAPE))

    def _merge_leaves(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        now = RecordRow(build_row_key(keys), "person", _origin(source), "")
        now = now._replace(target=self._fingerprint(self._target, target))
        row = self._rows.get(now.key, now)
        is_same = source.value == target.value
        is_bare = self._bilingual and not any(unit.target for unit in source.units)
        if self._is_vacant(source, target) and is_bare and is_same:
            self._take(keys, source)
        elif self._is_vacant(source, target):
            self._replace(keys, source, target)
        elif not row.is_draft(now.target):
            self._kept_rows[keys] = row.after_edit(now.source, now.target)
            is_outdated = (
                not is_same if self._bilingual else row.is_outdated(now.source, now.target)
            )
            self._keep(keys, source, is_same, is_outdated)
        elif row.source == now.source:
            self._kept_rows[keys] = row
        else:
            self._replace(keys, source, target)

    def _keep(self, keys: KeyPath, source: Entry, is_same: bool, is_outdated: bool) -> None:
        if self._bilingual and is_same:
            self.wanted.add(keys)  # for any segments or plural forms that are still empty
        elif is_outdated and not (source.optional or is_same):
            self.kept.append(Kept(keys, source, OUTDATED))
        elif is_same and source.units and " " in source.value.strip():
            self.kept.append(Kept(keys, source, _COPY))

    def _merge_children(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        ours, theirs = by_key(source.children or ()), by_key(target.children or ())
        new: dict[Entry | None, list[Entry]] = defaultdict(list)  # by the entry that they follow
        previous = None
        for key, child in ours.items():
            if key in theirs:
                previous = theirs[key]
                self._merge((*keys, key), child, previous)
            elif not child.optional:
                self._take((*keys, key), child)
                new[previous].append(child)
        staying = [c for key, c in theirs.items() if key in ours or self._prune((*keys, key), c)]
        if new or len(staying) < len(theirs):
            self._splicer.arrange(source, target, staying, new)

    def _prune(self, keys: KeyPath, target: Entry) -> bool:
        """Take the drafts out of an entry that the source lacks, and say if any of it stays."""
        if self._is_disposable(keys, target):
            self.removed += len(find_leaves(target))
            return False
        if target.children:
            self._merge_children(keys, Entry("", 0, 0, children=[]), target)
        return True

    def _take(self, keys: KeyPath, source: Entry) -> None:
        taken = find_leaves(source, keys)
        self._taken |= taken
        self.wanted |= taken.keys()

    def _replace(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        self._take(keys, source)
        self._splicer.replace(source, target)

    def _keep_drafts(self, keys: KeyPath, target: Entry) -> None:
        """So that they stay known as drafts."""
        for way, leaf in find_leaves(target, keys).items():
            if self._is_disposable(way, leaf):
                self._kept_rows[way] = self._rows[build_row_key(way)]

    def _is_vacant(self, source: Entry, target: Entry) -> bool:
        """Whether the target is a leaf that holds nothing of a person's."""
        if target.children is not None:
            return False
        if not self._bilingual:
            return not target.value and bool(source.value or source.children)
        is_empty = all(unit.state == "empty" for unit in target.units)
        if not is_empty or (target.value and not target.units):
            return False
        ours = _comments(self._source, source.start, source.end)
        return _comments(self._target, target.start, target.end) <= ours

    def _is_disposable(self, keys: KeyPath, target: Entry) -> bool:
        """Whether all of an entry is nmtkit's own, untouched."""
        if target.children is None:
            row = self._rows.get(build_row_key(keys))
            return row is not None and row.is_draft(self._fingerprint(self._target, target))
        ends = [target.start, *(child.end for child in target.children)]
        starts = [*(child.start for child in target.children), target.end]
        if any(_comments(self._target, *gap) for gap in zip(ends, starts, strict=True)):
            return False
        children = by_key(target.children).items()
        return bool(children) and all(self._is_disposable((*keys, k), c) for k, c in children)


def _origin(source: Entry) -> str:
    """A bilingual source may get a translation of its own, which then replaces a draft."""
    translations = (f"{unit.state} {unit.target}" for unit in source.units if unit.target)
    return compute_fingerprint("\n".join([source.value, *translations]))


def _comments(outline: Outline, start: int, end: int) -> set[str]:
    return set(re.findall(outline.comment, outline.file.text[start:end], re.MULTILINE))


def update_keyed(target: Target, source: Outline, old: bytes, rows: Sequence[RecordRow]) -> Result:
    """`old` is empty for a new file."""
    children = source.root.children
    if not old and children and all(child.optional for child in children):
        raise WrongFileKind(f"{source.file.name} has nothing to translate; name another file")
    existing = _outline(target.read_old(old)) if old else None
    merge = Merge(source, existing, rows, target.is_bilingual)
    document = target.read_new(encoded_like((existing or source).file, merge.text))
    entries = find_leaves(_outline(document).root)
    wanted = {
        unit.id: keys for keys in merge.wanted & entries.keys() for unit in entries[keys].units
    }
    failed = target.fill(document, [unit for unit in document.untranslated() if unit.id in wanted])
    for kept in merge.kept:
        _list(target, kept, entries.get(kept.keys))
    target.counts["removed"] += merge.removed
    if existing and merge.text == existing.file.text and not target.counts["translated"]:
        content = old
    else:
        content = document.content()
        document = target.read_new(content)
    return content, merge.rows(_outline(document), {wanted[unit.id] for unit in failed})


def _outline(document: Document) -> Outline:
    assert isinstance(document, Outlined)
    return document.outline()


def _list(target: Target, kept: Kept, leaf: Entry | None) -> None:
    unit = leaf.units[0] if leaf and leaf.units else Unit(".".join(kept.keys), "")
    text = leaf.value if leaf and not target.is_bilingual else unit.target
    target.keep(unit._replace(source=kept.source.value), text, kept.reason)
