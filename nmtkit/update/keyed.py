"""Updating a file whose entries have keys, while keeping what people have written.

The target's own text is edited. Each entry that is to be translated is first copied into it from
the source, and the merged file is then filled like any other.
"""

import re
from collections import defaultdict
from collections.abc import Sequence, Set

from nmtkit.formats.document import Document, Edit, Unit, apply_edits
from nmtkit.formats.entries import (
    Entry,
    KeyPath,
    Outline,
    Outlined,
    WrongFileKind,
    find_leaves,
    index_by_key,
)
from nmtkit.formats.locales import PLURAL_CATEGORIES
from nmtkit.formats.record import RecordRow, build_row_key, compute_fingerprint
from nmtkit.update.documents import OUTDATED, MergeResult, TargetFile

_SAME_AS_SOURCE = "it is the same as its source; empty it to have it translated"
_OTHER_STRUCTURE = "its source has another structure"

_COMMA = re.compile(r"\s*,")
_SPACE = re.compile(r"\s*")

_NewEntries = dict[Entry | None, list[Entry]]  # by the target's entry that they follow, if any


def update_keyed_file(
    target: TargetFile, original: Outlined, old: bytes, rows: Sequence[RecordRow]
) -> MergeResult:
    """Merge a source into its `old` translation, which may be empty, and translate what is new."""
    source = original.build_outline()
    children = source.root.children
    if not old and children and all(child.optional for child in children):
        raise WrongFileKind(f"{source.file.name} has nothing to translate; name another file")
    existing = _get_outline(target.parse_old(old)) if old else None
    merge = _KeyedMerge(source, existing, rows, target.is_bilingual)
    document = target.parse_new((existing or source).file.encode(merge.text))
    leaves = find_leaves(_get_outline(document).root)
    wanted = {unit.id: keys for keys in merge.wanted & leaves.keys() for unit in leaves[keys].units}
    failed = target.fill(document, [u for u in document.list_untranslated() if u.id in wanted])
    for keys, source_text, reason in merge.kept:
        leaf = leaves.get(keys)
        unit = leaf.units[0] if leaf and leaf.units else Unit(".".join(keys), "")
        text = leaf.value if leaf and not target.is_bilingual else unit.target
        target.report_kept(unit._replace(source=source_text), text, reason)
    target.counts["removed"] += merge.removed
    if existing and merge.text == existing.file.text and not target.counts["translated"]:
        content = old
    else:
        content = document.serialise()
        document = target.parse_new(content)
    return content, merge.build_rows(_get_outline(document), {wanted[unit.id] for unit in failed})


def _get_outline(document: Document) -> Outline:
    """Return the tree of entries of a document that is known to be keyed."""
    assert isinstance(document, Outlined)
    return document.build_outline()


class _KeyedMerge:
    """The merge of a source's entries into its translation.

    `text` is the merged file, in which the leaves under `wanted` are still to be translated. `kept`
    has the people's entries to review, each with its source text and the reason.
    """

    def __init__(
        self, source: Outline, target: Outline | None, rows: Sequence[RecordRow], bilingual: bool
    ) -> None:
        self._source, self._target = source, target or source
        self._rows = {row.key: row for row in rows}
        self._bilingual = bilingual
        self._splicer = _Splicer(self._source, self._target)
        self._kept_rows: dict[KeyPath, RecordRow] = {}
        self._drafted: dict[KeyPath, Entry] = {}  # the source's leaves that get a new draft
        self.wanted: set[KeyPath] = set()
        self.kept: list[tuple[KeyPath, str, str]] = []
        self.removed = 0
        if target:
            self._merge_entries((), source.root, target.root)
        else:
            self._request_drafts((), source.root)
        self.text = apply_edits(self._target.file.text, self._splicer.edits)

    def build_rows(self, result: Outline, failed: Set[KeyPath]) -> list[RecordRow]:
        """Return the record of the finished file. A failed leaf is marked to be tried again."""
        rows = []
        for keys, leaf in find_leaves(result.root).items():
            target = self._fingerprint_target(result, leaf)
            if keys in self._drafted:
                source = "" if keys in failed else _fingerprint_source(self._drafted[keys])
                rows.append(RecordRow(build_row_key(keys), "nmtkit", source, target))
            elif keys in self._kept_rows:
                rows.append(self._kept_rows[keys]._replace(target=target))
        return rows

    def _fingerprint_target(self, outline: Outline, leaf: Entry) -> str:
        """Hash a translated leaf. In a bilingual file, its state and its notes count too."""
        if self._bilingual:
            return compute_fingerprint(" ".join(outline.file.text[leaf.start : leaf.end].split()))
        return compute_fingerprint(leaf.value)

    def _merge_entries(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        """Merge two entries with the same key, which may be leaves, containers or one of each."""
        if source.children is None and target.children is None:
            self._merge_leaves(keys, source, target)
        elif None not in (source.children, target.children) and source.style == target.style:
            self._merge_children(keys, source, target)
        elif self._is_vacant(source, target) or self._is_untouched_draft(keys, target):
            self._replace_with_source(keys, source, target)
        else:
            for path, leaf in find_leaves(target, keys).items():
                if self._is_untouched_draft(path, leaf):  # it must stay known as a draft
                    self._kept_rows[path] = self._rows[build_row_key(path)]
            # One language may need plural forms where the other has a single text.
            parts = [*(source.children or ()), *(target.children or ())]
            if not all(part.key in PLURAL_CATEGORIES for part in parts):
                self.kept.append((keys, source.value, _OTHER_STRUCTURE))

    def _merge_leaves(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        """Keep a person's text or a current draft, and ask for a new draft of anything else."""
        fingerprints = _fingerprint_source(source), self._fingerprint_target(self._target, target)
        now = RecordRow(build_row_key(keys), "person", *fingerprints)
        row = self._rows.get(now.key, now)
        is_same = source.value == target.value
        is_template = self._bilingual and not any(unit.target for unit in source.units)
        is_vacant = self._is_vacant(source, target)
        if is_vacant and is_template and is_same:
            self._request_drafts(keys, source)
        elif is_vacant:
            self._replace_with_source(keys, source, target)
        elif not row.is_draft(now.target):
            self._kept_rows[keys] = row.attribute_to_person(*fingerprints)
            is_outdated = self._bilingual or row.is_outdated(*fingerprints)
            if is_same and self._bilingual:
                self.wanted.add(keys)  # for any segments or plural forms that are still empty
            elif is_same and source.units and " " in source.value.strip():
                self.kept.append((keys, source.value, _SAME_AS_SOURCE))
            elif not is_same and is_outdated and not source.optional:
                self.kept.append((keys, source.value, OUTDATED))
        elif row.source == now.source:
            self._kept_rows[keys] = row
        else:
            self._replace_with_source(keys, source, target)

    def _merge_children(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        """Merge two containers by key: add the source's new children, and drop orphaned drafts."""
        sources, targets = index_by_key(source.children or ()), index_by_key(target.children or ())
        new: _NewEntries = defaultdict(list)
        previous = None
        for key, child in sources.items():
            if key in targets:
                previous = targets[key]
                self._merge_entries((*keys, key), child, previous)
            elif not child.optional:
                self._request_drafts((*keys, key), child)
                new[previous].append(child)
        staying = [c for k, c in targets.items() if k in sources or self._prune((*keys, k), c)]
        if new or len(staying) < len(targets):
            self._splicer.update_children(source, target, staying, new)

    def _prune(self, keys: KeyPath, target: Entry) -> bool:
        """Remove the drafts from an entry that the source lacks, and tell if any of it stays."""
        if self._is_untouched_draft(keys, target):
            self.removed += len(find_leaves(target))
            return False
        if target.children:
            self._merge_children(keys, Entry("", 0, 0, children=[]), target)
        return True

    def _request_drafts(self, keys: KeyPath, source: Entry) -> None:
        """Mark every leaf of a source entry as one that nmtkit translates in this run."""
        leaves = find_leaves(source, keys)
        self._drafted |= leaves
        self.wanted |= leaves.keys()

    def _replace_with_source(self, keys: KeyPath, source: Entry, target: Entry) -> None:
        """Overwrite a target entry with a copy of its source, which is then translated."""
        self._request_drafts(keys, source)
        self._splicer.replace_entry(source, target)

    def _is_vacant(self, source: Entry, target: Entry) -> bool:
        """Tell whether a target entry is a leaf without a translation or a person's comment."""
        if target.children is not None:
            return False
        if not self._bilingual:
            return not target.value and bool(source.value or source.children)
        is_empty = all(unit.state == "empty" for unit in target.units)
        if not is_empty or (target.value and not target.units):
            return False
        source_comments = _find_comments(self._source, source.start, source.end)
        return _find_comments(self._target, target.start, target.end) <= source_comments

    def _is_untouched_draft(self, keys: KeyPath, target: Entry) -> bool:
        """Tell whether nmtkit wrote all of a target entry, and nobody has changed it."""
        if target.children is None:
            row = self._rows.get(build_row_key(keys))
            return row is not None and row.is_draft(self._fingerprint_target(self._target, target))
        ends = [target.start, *(child.end for child in target.children)]
        starts = [*(child.start for child in target.children), target.end]
        if any(_find_comments(self._target, *gap) for gap in zip(ends, starts, strict=True)):
            return False
        children = index_by_key(target.children).items()
        return bool(children) and all(self._is_untouched_draft((*keys, k), c) for k, c in children)


def _fingerprint_source(source: Entry) -> str:
    """Hash a source leaf, with any translation that it has of its own, which replaces a draft."""
    translations = (f"{unit.state} {unit.target}" for unit in source.units if unit.target)
    return compute_fingerprint("\n".join([source.value, *translations]))


def _find_comments(outline: Outline, start: int, end: int) -> set[str]:
    return set(re.findall(outline.comment_pattern, outline.file.text[start:end], re.MULTILINE))


class _Splicer:
    """An editor that adds entries to a target file and removes others, in that file's layout."""

    def __init__(self, source: Outline, target: Outline) -> None:
        self._source, self._target = source.file, target.file
        self._free_indentation = source.free_indentation
        self._blank_line = target.file.newline if source.blank_lines else ""  # between entries
        self._comment_on_line = re.compile(
            rf"[ \t]*,?[ \t]*(?>{source.comment_pattern})(?=[ \t]*(?:[\r\n]|\Z))"
        )
        # Inner entries are merged first, so they come before an outer one at the same position.
        self.edits: list[Edit] = []

    def replace_entry(self, source: Entry, target: Entry) -> None:
        """Replace an entry of the target by a copy of the source's."""
        text = self._copy_entry(source, self._get_indentation(target))
        self.edits.append(Edit(target.start, target.end, text))

    def update_children(
        self, source: Entry, target: Entry, staying: Sequence[Entry], new: _NewEntries
    ) -> None:
        """Remove the target's children that are not `staying`, and insert the `new` ones."""
        for child in set(target.children or ()) - set(staying):
            self._remove_entry(child)
        space, comma = self._choose_child_spacing(source, target), target.separator
        last = staying[-1] if staying else None
        for previous in [None, *staying]:
            copies = [space + self._copy_entry(entry, space) for entry in new.get(previous, ())]
            if previous and comma:
                self._set_comma(previous, bool(copies) or previous is not last)
            if copies:
                position = self._skip_trailing_comment(previous) if previous else target.opening
                self._insert(position, comma.join(copies) + ("" if previous is last else comma))
        is_tight = not self._target.text[target.opening : target.opening + 1].isspace()
        if source.children and not target.children and is_tight:
            # A container that was empty ends with the same white space as the source's.
            closing = _SPACE.match(self._source.text, source.children[-1].end)
            self._insert(target.opening, closing[0] if closing else "")

    def _insert(self, position: int, text: str) -> None:
        self.edits.append(Edit(position, position, text))

    def _get_indentation(self, target: Entry) -> str:
        """Return the line break and indentation before a target entry, or its inline spaces."""
        if self._free_indentation and self._target.text.endswith("- ", 0, target.start):
            # In YAML's `- key: value`, the dash counts as indentation.
            column = target.start - self._target.text.rfind("\n", 0, target.start) - 1
            return self._target.newline + " " * column
        return self._target.get_space_before(target.start)

    def _choose_child_spacing(self, source: Entry, target: Entry) -> str:
        """Return the white space for a new child: that of its siblings, or else the source's."""
        if target.children:
            return self._blank_line + self._get_indentation(target.children[-1])
        space = self._source.get_space_before((source.children or [source])[0].start)
        return self._blank_line + space.replace(self._source.newline, self._target.newline)

    def _copy_entry(self, source: Entry, space: str) -> str:
        """Return a source entry's text with the target's line ends, indented to follow `space`."""
        first, *rest = self._source.text[source.start : source.end].split(self._source.newline)
        if self._free_indentation and rest:
            line = self._source.text.rfind("\n", 0, source.start) + 1
            old, new = source.start - line, space.lstrip("\r\n")
            rest = [text and new + re.sub(rf"^[ \t]{{0,{old}}}", "", text) for text in rest]
        return self._target.newline.join([first, *rest])

    def _skip_comma(self, entry: Entry) -> int:
        """Return the position after the comma that follows an entry, or else the entry's end."""
        found = _COMMA.match(self._target.text, entry.end)
        return found.end() if found and self._free_indentation else entry.end

    def _skip_trailing_comment(self, entry: Entry) -> int:
        """Return the position after an entry, its comma, and any comment that ends its line."""
        comment = self._comment_on_line.match(self._target.text, entry.end)
        return comment.end() if comment else self._skip_comma(entry)

    def _set_comma(self, entry: Entry, wanted: bool) -> None:
        end = self._skip_comma(entry)
        if wanted and end == entry.end:
            self._insert(end, ",")
        elif not wanted and end > entry.end:
            self.edits.append(Edit(entry.end, end, ""))

    def _remove_entry(self, entry: Entry) -> None:
        """Remove a target entry and its comma. The space before it goes unless a comment stays."""
        start, end = entry.start, self._skip_comma(entry)
        if self._skip_trailing_comment(entry) == end:
            start = max(0, start - len(self._target.get_space_before(start)))
            if self._target.text.endswith(self._blank_line, 0, start):
                start -= len(self._blank_line)
        self.edits.append(Edit(start, end, ""))
