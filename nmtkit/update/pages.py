"""Updating a file without keys: a page block by block, and subtitles as a whole.

A page is cut into blocks of lines, and the record has a row for each. Two diffs against those rows
show what the source has changed since, and what people have changed in the translation.
"""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from nmtkit.formats.document import Document, Unit
from nmtkit.formats.pages import Page, PageBlock, join_blocks
from nmtkit.formats.record import RecordRow, compute_fingerprint
from nmtkit.update.documents import OUTDATED, MergeResult, TargetFile

_SOURCE_REMOVED = "its source was removed after a person wrote it"


def translate_new_page(target: TargetFile, document: Document) -> MergeResult:
    """Translate a whole page, and return its content and its first record."""
    source = _split_document(document, target.source.content)
    failed = {unit.line for unit in target.fill(document, document.list_untranslated())}
    content = document.serialise()
    translated = _split_document(target.parse_new(content), content)
    if len(translated) != len(source) or len(source) == 1:
        source, translated, failed = join_blocks(source), join_blocks(translated), set()
    return content, _BlockMerge(source, [], []).assemble(translated, failed)[1]


def update_page(
    target: TargetFile, document: Document, old: bytes, rows: Sequence[RecordRow]
) -> MergeResult:
    """Translate a page's new and changed blocks into its `old` translation, keeping people's."""
    existing = target.parse_old(old)
    source = _split_document(document, target.source.content)
    blocks = _split_document(existing, old)
    merge = _BlockMerge(source, blocks, rows or _build_first_rows(source, blocks))
    if merge.wanted and len(merge.source) == 1:
        return _update_as_a_whole(target, merge, old, rows)
    lines = {line for block in merge.wanted for line in block.lines}
    failed = target.fill(document, [u for u in document.list_untranslated() if u.line in lines])
    translated = []
    if merge.wanted:
        content = document.serialise()
        translated = _split_document(target.parse_new(content), content)
        if len(translated) != len(source):
            return _update_as_a_whole(target, merge, old, rows)
    for original, line, text, reason in merge.kept:
        target.report_kept(Unit("", original, line=line), text, reason)
    target.counts["removed"] += merge.removed
    text, new_rows = merge.assemble(translated, {unit.line for unit in failed})
    return existing.file.encode(text) if isinstance(existing, Page) else old, new_rows


def _update_as_a_whole(
    target: TargetFile, merge: "_BlockMerge", old: bytes, rows: Sequence[RecordRow]
) -> MergeResult:
    """Translate anew a file that cannot be merged by blocks, or keep it if a person edited it."""
    target.counts.clear()
    if merge.is_untouched:
        return translate_new_page(target, target.parse_source())
    target.report_kept(Unit("", "", line=1), "", OUTDATED)
    return old, rows


def _split_document(document: Document, content: bytes) -> list[PageBlock]:
    """Cut a page into its blocks. Any other document, such as subtitles, is one block."""
    if isinstance(document, Page):
        return document.split_into_blocks()
    text = content.decode("latin-1")  # it is only compared
    return [PageBlock(range(1, text.count("\n") + 2), text)]


def _build_first_rows(source: list[PageBlock], target: list[PageBlock]) -> list[RecordRow]:
    """Make a record for a translation that has none. All but copied blocks are a person's."""
    if len(source) != len(target):
        source, target = join_blocks(source), join_blocks(target)
    pairs = [(a.fingerprint, b.fingerprint) for a, b in zip(source, target, strict=True)]
    return [RecordRow("", "nmtkit" if a == b else "person", a, b) for a, b in pairs]


def _align(old: Sequence[str], new: Sequence[PageBlock]) -> Iterator[tuple[int | None, int | None]]:
    """Diff recorded fingerprints against blocks, and yield index pairs, with None for a gap."""
    matcher = SequenceMatcher(None, old, [block.fingerprint for block in new])
    for _, *bounds in matcher.get_opcodes():
        yield from zip_longest(range(*bounds[:2]), range(*bounds[2:]))


@dataclass
class _Part:
    """A block of the updated page."""

    source: int | None  # its index among the source's blocks
    row: RecordRow | None = None  # None where it is to be translated
    text: str = ""
    added: str = ""  # what a person has put after it
    follows_gap: bool = False  # a block before it was removed


class _BlockMerge:
    """The merge of a page's blocks with those of its translation.

    `wanted` has the source blocks to translate, and `kept` the people's blocks to review.
    """

    def __init__(
        self, source: list[PageBlock], target: list[PageBlock], rows: Sequence[RecordRow]
    ) -> None:
        if len(rows) == 1:
            source, target = join_blocks(source), join_blocks(target)
        self.source = source
        self.kept: list[tuple[str, int, str, str]] = []  # source, line, target, reason
        self.removed = 0
        self._parts = [_Part(None)]  # the first holds what a person has put at the top
        current, added = self._match_target(target, rows)
        self._line = 1 + self._parts[0].added.count("\n")  # in the target as it was
        follows_gap = False
        for old, new in _align([row.source for row in rows], source):
            part = _Part(new) if old is None else self._merge_block(rows[old], current[old], new)
            if part:
                part.follows_gap = follows_gap
                self._parts.append(part)
            if old is not None:
                self._line += (current[old] + added[old]).count("\n")
                self._parts[-1].added += added[old]
            follows_gap = not part
        self._ends_in_gap = follows_gap
        self.wanted = [source[p.source] for p in self._parts if p.source is not None and not p.row]
        authors = {part.row.author for part in self._parts if part.row}
        self.is_untouched = authors <= {"nmtkit"} and not any(part.added for part in self._parts)

    def _match_target(
        self, target: list[PageBlock], rows: Sequence[RecordRow]
    ) -> tuple[list[str], list[str]]:
        """Return each row's current text in the target, and what a person has added after it."""
        current, added = [""] * len(rows), [""] * len(rows)
        present = [n for n, row in enumerate(rows) if row.target != compute_fingerprint("")]
        last = None
        for old, new in _align([rows[n].target for n in present], target):
            text = "" if new is None else target[new].text
            if old is not None:
                last = present[old]
                current[last] = text
            elif last is None:
                self._parts[0].added += text
            else:
                added[last] += text
        return current, added

    def _merge_block(self, row: RecordRow, text: str, index: int | None) -> _Part | None:
        """Decide whether a recorded block is kept, translated again, or removed, which gives None.

        `text` is its current translation, and `index` that of its source block, if it has one.
        """
        target = compute_fingerprint(text.rstrip())
        if index is None:
            if text and row.is_draft(target):
                self.removed += 1
            elif text:
                self.kept.append(("", self._line, text.strip(), _SOURCE_REMOVED))
                return _Part(None, row._replace(author="edited", target=target), text)
            return None
        source = self.source[index]
        if row.is_draft(target):
            return _Part(index, row, text) if row.source == source.fingerprint else _Part(index)
        if row.is_outdated(source.fingerprint, target):
            self.kept.append((source.text.strip(), self._line, text.strip(), OUTDATED))
        return _Part(index, row.attribute_to_person(source.fingerprint, target), text)

    def assemble(
        self, translated: Sequence[PageBlock], failed: Set[int]
    ) -> tuple[str, list[RecordRow]]:
        """Join the kept and the newly translated blocks, and return the page and its record.

        `failed` has the line numbers of the units that stayed untranslated.
        """
        texts, rows = [], []
        for part, following in zip_longest(self._parts, self._parts[1:]):
            text, row = part.text, part.row
            if part.source is not None and not row:
                source, block = self.source[part.source], translated[part.source]
                origin = source.fingerprint if failed.isdisjoint(source.lines) else ""
                text, row = block.text, RecordRow("", "nmtkit", origin, block.fingerprint)
            if part.added and not part.row:
                text = text and _copy_final_newlines(text, "\n\n" if part.added[0] != " " else "\n")
            text += part.added
            precedes_source = following and following.source is not None
            if precedes_source and text and (not following.row or following.follows_gap):
                before = self.source[following.source - 1].text if following.source else "\n\n"
                text = _copy_final_newlines(text, before)
            elif not following and self._ends_in_gap:
                text = _copy_final_newlines(text, self.source[-1].text)
            texts.append(text)
            rows += [row] if row else []
        return "".join(texts), rows


def _copy_final_newlines(text: str, example: str) -> str:
    """End a text with as many newlines as the example has, so that a tight list stays tight."""
    breaks = example[len(example.rstrip()) :].count("\n")
    return re.sub(r"(?<!\s)\s*\Z", ("\r\n" if "\r\n" in text else "\n") * breaks, text, count=1)
