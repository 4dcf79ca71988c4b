"""Brings a keyed translation up to date with its source, and keeps what people have written.

The target's own text is edited. An entry that is to be translated is first copied from the source.
"""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from nmtkit.formats.entries import Entry, Keys, Outline, by_key, leaves
from nmtkit.formats.locales import PLURAL_FORMS
from nmtkit.formats.merging.record import OUTDATED, Row, fingerprint, row_key
from nmtkit.formats.merging.splicing import Splicer

_COPY = "it is the same as its source; empty it to have it translated"
_OTHER_SHAPE = "its source has another structure"


class Kept(NamedTuple):
    """A person's entry that somebody should look at."""

    keys: Keys
    source: Entry
    reason: str


class Merge:
    """`text` is the merged file, in which the leaves under `wanted` are still to be translated."""

    def __init__(
        self, source: Outline, target: Outline | None, rows: Sequence[Row], bilingual: bool
    ) -> None:
        self._source, self._target = source, target or source
        self._rows = {row.key: row for row in rows}
        self._bilingual = bilingual
        self._splicer = Splicer(self._source, self._target)
        self._kept_rows: dict[Keys, Row] = {}
        self._taken: dict[Keys, Entry] = {}  # the source's leaves for which nmtkit writes now
        self.wanted: set[Keys] = set()
        self.kept: list[Kept] = []
        self.removed = 0
        if target:
            self._merge((), source.root, target.root)
        else:
            self._take((), source.root)
        self.text = self._splicer.text()

    def rows(self, result: Outline, failed: Set[Keys]) -> list[Row]:
        """The record of the finished file."""
        rows = []
        for keys, leaf in leaves(result.root).items():
            target = self._fingerprint(result, leaf)
            if keys in self._taken:
                source = "" if keys in failed else _origin(self._taken[keys])
                rows.append(Row(row_key(keys), "nmtkit", source, target))
            elif keys in self._kept_rows:
                rows.append(self._kept_rows[keys]._replace(target=target))
        return rows

    def _fingerprint(self, outline: Outline, leaf: Entry) -> str:
        """In a bilingual file, a new state or note is an edit too."""
        if self._bilingual:
            return fingerprint(" ".join(outline.file.text[leaf.start : leaf.end].split()))
        return fingerprint(leaf.value)

    def _merge(self, keys: Keys, source: Entry, target: Entry) -> None:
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

    def _merge_leaves(self, keys: Keys, source: Entry, target: Entry) -> None:
        now = Row(row_key(keys), "person", _origin(source), "")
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

    def _keep(self, keys: Keys, source: Entry, is_same: bool, is_outdated: bool) -> None:
        if self._bilingual and is_same:
            self.wanted.add(keys)  # for any segments or plural forms that are still empty
        elif is_outdated and not (source.optional or is_same):
            self.kept.append(Kept(keys, source, OUTDATED))
        elif is_same and source.units and " " in source.value.strip():
            self.kept.append(Kept(keys, source, _COPY))

    def _merge_children(self, keys: Keys, source: Entry, target: Entry) -> None:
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

    def _prune(self, keys: Keys, target: Entry) -> bool:
        """Take the drafts out of an entry that the source lacks, and say if any of it stays."""
        if self._is_disposable(keys, target):
            self.removed += len(leaves(target))
            return False
        if target.children:
            self._merge_children(keys, Entry("", 0, 0, children=[]), target)
        return True

    def _take(self, keys: Keys, source: Entry) -> None:
        taken = leaves(source, keys)
        self._taken |= taken
        self.wanted |= taken.keys()

    def _replace(self, keys: Keys, source: Entry, target: Entry) -> None:
        self._take(keys, source)
        self._splicer.replace(source, target)

    def _keep_drafts(self, keys: Keys, target: Entry) -> None:
        """So that they stay known as drafts."""
        for way, leaf in leaves(target, keys).items():
            if self._is_disposable(way, leaf):
                self._kept_rows[way] = self._rows[row_key(way)]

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

    def _is_disposable(self, keys: Keys, target: Entry) -> bool:
        """Whether all of an entry is nmtkit's own, untouched."""
        if target.children is None:
            row = self._rows.get(row_key(keys))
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
    return fingerprint("\n".join([source.value, *translations]))


def _comments(outline: Outline, start: int, end: int) -> set[str]:
    return set(re.findall(outline.comment, outline.file.text[start:end], re.MULTILINE))
