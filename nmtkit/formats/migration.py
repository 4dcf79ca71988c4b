"""Reading a record of version 1 as today's rows, with the files that it describes.

That version knew a list's item by its index, a bilingual entry by all of its text, a page by runs
of lines, and subtitles only as a whole.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from nmtkit.formats.blocks import BlockDocument
from nmtkit.formats.document import Document
from nmtkit.formats.entries import EntryDocument, find_leaves
from nmtkit.formats.pages import Page
from nmtkit.formats.record import (
    Part,
    Record,
    RecordRow,
    Version1Row,
    compute_fingerprint,
    compute_sketch,
)


def list_rows(record: Record | None, source: Document, target: Document) -> list[RecordRow] | None:
    """Return the rows of a target's record of any version, or None if it has no record."""
    if record is None:
        return None
    if (old := record.version_1_rows) and isinstance(target, EntryDocument):
        return list(_migrate_entries(old, target))
    if old and isinstance(source, BlockDocument) and isinstance(target, BlockDocument):
        return list(_migrate_blocks(old, source, target))
    return list(record.rows)


def _migrate_entries(rows: Sequence[Version1Row], target: EntryDocument) -> Iterator[RecordRow]:
    by_key = {row.key: row for row in rows}
    keys = {
        leaf: "/".join(key.replace("\\", "\\\\").replace("/", "\\/") for key in path)
        for path, leaf in find_leaves(target.root).items()
    }
    for leaf, part in target.parts.items():
        if not (old := by_key.get(keys[leaf])):
            continue
        if not target.is_bilingual:
            # Without a row, a person's copy of the source is listed again, as it was.
            if old.author == "nmtkit" or old.source != old.target:
                yield _convert(old, part, old.source, old.target)
            continue
        whole = compute_fingerprint(" ".join(target.file.text[leaf.start : leaf.end].split()))
        if old.author == "nmtkit" and old.target == whole:
            row = _convert(old, part, old.source, part.fingerprint)
            # An approved text that nmtkit wrote is a translation that the source had itself.
            yield replace(row, state="copy", basis=whole) if "approved" in part.states else row


def _convert(old: Version1Row, part: Part, source: str, target: str) -> RecordRow:
    """Make the row for a target's part. An unknown fingerprint makes that side count as changed."""
    frame = part.frame_fingerprint
    row = RecordRow(part.key, "approved", source or target, target, frame=frame)
    if old.author == "nmtkit":
        row = replace(row, state="draft" if old.source and part.units else "copy")
    return replace(row, sketches=("", compute_sketch(part.text)))


class _Lines(NamedTuple):
    """A run of a page's lines that had one row."""

    fingerprint: str
    parts: list[Part]  # that lie in it, wholly or in part


def _migrate_blocks(
    rows: Sequence[Version1Row], source: BlockDocument, target: BlockDocument
) -> Iterator[RecordRow]:
    """Yield a row for each of the target's parts, from those of the lines that it lies in."""
    sources, targets = (_split_into_lines(side, len(rows) == 1) for side in (source, target))
    found = _find_rows(rows, targets)
    unchanged: dict[str, deque[_Lines]] = defaultdict(deque)
    for lines in sources:
        unchanged[lines.fingerprint].append(lines)
    originals = [
        unchanged[old.source].popleft() if old and unchanged[old.source] else None for old in found
    ]
    spans: dict[int, list[int]] = defaultdict(list)  # the runs of lines of each part
    for number, lines in enumerate(targets):
        for part in lines.parts:
            spans[id(part)].append(number)
    for number, (lines, old, original) in enumerate(zip(targets, found, originals, strict=True)):
        is_draft = old and old.author == "nmtkit" and old.target == lines.fingerprint
        is_alike = original and [p.key for p in original.parts] == [p.key for p in lines.parts]
        if len(rows) == 1 and original and not (is_alike or is_draft):
            return  # the two are aligned as if there were no record
        for place, part in enumerate(lines.parts):
            own, fingerprint = spans[id(part)], part.fingerprint
            olds = [row for n in own if (row := found[n])]
            if own[0] != number:
                continue
            if not olds:
                yield RecordRow(part.key, "approved", "", fingerprint)
                continue
            row = next((row for row in olds if row.author != "nmtkit"), olds[0])
            is_untouched = all((r := found[n]) and r.target == targets[n].fingerprint for n in own)
            is_current = is_alike and all(originals[n] for n in own if found[n])
            origin = original.parts[place] if original and is_current else None
            written = fingerprint if is_untouched else row.target
            new = _convert(row, part, origin.fingerprint if origin else row.source, written)
            if new.state == "draft" and row.source == row.target:
                new = replace(new, state="copy")
            if origin:
                basis = origin.basis and compute_fingerprint(origin.basis)
                new = replace(new, basis=basis, frame=origin.frame_fingerprint)
            if len(rows) == 1 and not is_draft and row.author != "person" and len(lines.parts) > 1:
                doubt = "partly-edited" if part.units else ""
                new = replace(new, state="approved", target=fingerprint, doubt=doubt)
            yield new


def _find_rows(rows: Sequence[Version1Row], targets: Sequence[_Lines]) -> list[Version1Row | None]:
    """Return the row for each run of a target's lines: by its text, or else by its place."""
    rows = [row for row in rows if row.target != compute_fingerprint("")]
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for number, row in enumerate(rows):
        waiting[row.target].append(number)
    hashes = [lines.fingerprint for lines in targets]
    found = [waiting[one].popleft() if waiting[one] else None for one in hashes]
    taken = set(found)
    for step in Levenshtein.editops([row.target for row in rows], hashes):
        if step.tag == "replace" and step.src_pos not in taken and found[step.dest_pos] is None:
            found[step.dest_pos] = step.src_pos
    return [None if number is None else rows[number] for number in found]


def _split_into_lines(document: BlockDocument, is_whole: bool) -> list[_Lines]:
    """Cut a page before each unit and after each blank line outside units, as version 1 did."""
    file = document.file
    if not isinstance(document, Page):
        whole = compute_fingerprint(file.text.encode().decode("latin-1").rstrip())
        return [_Lines(whole, list(document.parts.values()))]
    lines = file.text.split("\n")
    starts = {n for n, (a, b) in enumerate(pairwise(lines), 2) if b.strip() and not a.strip()}
    inside: set[int] = set()
    for unit in document.list_units():
        starts.add(unit.line)
        inside.update(range(unit.line + 1, unit.line + unit.source.count("\n") + 1))
    cuts = sorted((set() if is_whole else starts - inside) | {1, len(lines) + 1})
    texts = ("\n".join(lines[a - 1 : b - 1]).rstrip() for a, b in pairwise(cuts))
    runs = [_Lines(compute_fingerprint(text), []) for text in texts]
    by_line = [n for n, (a, b) in enumerate(pairwise(cuts)) for _ in range(a, b)]
    for cell, part in document.parts.items():
        first, last = (
            min(file.find_line_number(n), len(lines)) - 1 for n in (cell.start, cell.end)
        )
        for run in runs[by_line[first] : by_line[last] + 1]:
            run.parts.append(part)
    return runs
