"""What Markdown and HTML files share: a page is passages of text, in sections under headings.

Brings a translated page up to date with its source, and keeps what people have written.

A page has no keys, so it is cut into blocks of lines: a paragraph, an item, a piece of code. The
record has a row for each, and two diffs show what the source and the people have changed since.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, Draft, Edit, Unit, apply_edits, read_whole
from nmtkit.formats.entries import TextFile
from nmtkit.formats.record import OUTDATED, RecordRow, compute_fingerprint
from nmtkit.io.reader import Source
from nmtkit.markup.segment import Syntax

MAX_PAGE = 10_000_000  # bytes


class Passage(NamedTuple):
    """A stretch of a page, and its text without the line breaks that only wrap it."""

    start: int
    end: int
    kind: str  # such as `p`, `h2` or `alt`
    source: str
    syntax: Syntax
    spell: Callable[[str], str] = str  # a translation as the page must hold it
    doubt: str = ""  # what is at risk when it is translated


class _Section(NamedTuple):
    level: int
    name: str


class Page(Document):
    """A unit's id is its section, kind and number there, such as `#usage/p 2` or `1.3/li 1`.

    So a page and its translation have the same ids, and a change stays within its section.
    """

    def __init__(self, data: bytes, encoding: str | None, name: str) -> None:
        self.file = TextFile.decoded(name, data, encoding)
        self.text = re.sub(r"\r(?!\n)", "\n", self.file.text)  # the parsers read this
        self.with_translation: list[Edit] = []  # made once any text has changed
        self._data = data
        self._passages: dict[str, Passage] = {}
        self._edits: dict[str, Edit] = {}
        self._sections = [_Section(0, "")]
        self._counts: Counter[str] = Counter()

    def begin_section(self, level: int, anchor: str) -> None:
        while self._sections[-1].level >= level:
            self._sections.pop()
        parent = self._sections[-1].name
        name = f"#{anchor}" if anchor else f"{parent}.{self._count(parent)}".lstrip(".")
        self._sections.append(_Section(level, name))

    def add(self, passage: Passage) -> None:
        place = f"{self._sections[-1].name}/{passage.kind}"
        number = self._count(place)
        if _has_words(passage.source, passage.syntax):
            self._passages[f"{place} {number}"] = passage

    def units(self) -> list[Unit]:
        units, line, position = [], 1, 0
        for key, passage in sorted(self._passages.items(), key=lambda item: item[1].start):
            line += self.file.text.count("\n", position, passage.start)
            position = passage.start
            units.append(Unit(key, passage.source, passage.syntax, line))
        return units

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        passage = self._passages[unit.id]
        if translation.text == passage.source:
            return ()
        self._edits[unit.id] = Edit(passage.start, passage.end, passage.spell(translation.text))
        return (passage.doubt,) if passage.doubt else ()

    def content(self) -> bytes:
        if not self._edits:
            return self._data
        text = apply_edits(self.file.text, [*self._edits.values(), *self.with_translation])
        return self.file.mark + text.encode(self.file.encoding, "xmlcharrefreplace")

    def _count(self, name: str) -> int:
        self._counts[name] += 1
        return self._counts[name]


def read_page(source: Source) -> bytes:
    data = read_whole(source)
    if len(data) > MAX_PAGE:
        raise NmtkitError(f"{source.name} has over {MAX_PAGE:,} bytes; split it into pages")
    return data


def _has_words(text: str, syntax: Syntax) -> bool:
    return any(
        any(map(str.isalpha, part))
        if isinstance(part, str)
        else any(_has_words(part.text[start:end], inner) for start, end, inner in part.flows)
        for part in syntax.parse(text)
    )


_GONE = "its source was removed after a person wrote it"


class PageBlock(NamedTuple):
    lines: range  # counted from 1
    text: str  # with the blank lines after it

    @property
    def fingerprint(self) -> str:
        return compute_fingerprint(self.text.rstrip())


def split_into_blocks(text: str, units: Iterable[Unit]) -> list[PageBlock]:
    """A block begins with a unit or after a blank line, but never inside a unit."""
    lines = text.split("\n")
    starts = {n for n, (a, b) in enumerate(pairwise(lines), 2) if b.strip() and not a.strip()}
    inside: set[int] = set()
    for unit in units:
        starts.add(unit.line)
        inside.update(range(unit.line + 1, unit.line + unit.source.count("\n") + 1))
    cuts = sorted((starts - inside) | {1, len(lines) + 1})
    ended = [line + "\n" for line in lines[:-1]] + lines[-1:]
    return [PageBlock(range(a, b), "".join(ended[a - 1 : b - 1])) for a, b in pairwise(cuts)]


def join_blocks(blocks: Sequence[PageBlock]) -> list[PageBlock]:
    """One block, for a file whose blocks do not answer to its translation's."""
    return [PageBlock(range(1, blocks[-1].lines.stop), "".join(block.text for block in blocks))]


def first_rows(source: list[PageBlock], target: list[PageBlock]) -> list[RecordRow]:
    """The rows for a person's translation that has no record. What it copies is nobody's work."""
    if len(source) != len(target):
        source, target = join_blocks(source), join_blocks(target)
    prints = [(a.fingerprint, b.fingerprint) for a, b in zip(source, target, strict=True)]
    return [RecordRow("", "nmtkit" if a == b else "person", a, b) for a, b in prints]


def _aligned(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int | None, int | None]]:
    """The places that answer to each other, in order. None is what one side lacks."""
    for _, *bounds in SequenceMatcher(None, old, new).get_opcodes():
        yield from zip_longest(range(*bounds[:2]), range(*bounds[2:]))


@dataclass
class _Part:
    """A block of the new page."""

    source: int | None  # its place among the source's blocks
    row: RecordRow | None = None  # None where it is to be translated
    text: str = ""
    added: str = ""  # what a person has put after it
    follows_gap: bool = False  # a block before it was removed


class BlockMerge:
    """`wanted` has the source's blocks that are to be translated, and `kept` those to look at."""

    def __init__(
        self, source: list[PageBlock], target: list[PageBlock], rows: Sequence[RecordRow]
    ) -> None:
        if len(rows) == 1:
            source, target = join_blocks(source), join_blocks(target)
        self.source = source
        self.kept: list[tuple[str, int, str, str]] = []  # source, line, target, reason
        self._line = 1  # in the target as it was
        self.removed = 0
        self._parts = [_Part(None)]  # the first holds what a person has put at the top
        held, added = self._held(target, rows)
        self._line += self._parts[0].added.count("\n")
        follows_gap = False
        for old, new in _aligned([row.source for row in rows], [b.fingerprint for b in source]):
            part = _Part(new) if old is None else self._part(rows[old], held[old], new)
            self._line += 0 if old is None else (held[old] + added[old]).count("\n")
            if part:
                part.follows_gap = follows_gap
                self._parts.append(part)
            if old is not None:
                self._parts[-1].added += added[old]
            follows_gap = not part
        self._ends_in_gap = follows_gap
        self.wanted = [source[p.source] for p in self._parts if p.source is not None and not p.row]
        self.is_untouched = not any(
            p.added or (p.row and p.row.author != "nmtkit") for p in self._parts
        )

    def _held(
        self, target: list[PageBlock], rows: Sequence[RecordRow]
    ) -> tuple[list[str], list[str]]:
        """For each row: the text that the target has for it now, and what was added after that."""
        held, added = [""] * len(rows), [""] * len(rows)
        present = [n for n, row in enumerate(rows) if row.target != compute_fingerprint("")]
        last = None
        for old, new in _aligned(
            [rows[n].target for n in present], [b.fingerprint for b in target]
        ):
            text = "" if new is None else target[new].text
            if old is not None:
                last = present[old]
                held[last] = text
            elif last is None:
                self._parts[0].added += text
            else:
                added[last] += text
        return held, added

    def _part(self, row: RecordRow, text: str, place: int | None) -> _Part | None:
        target = compute_fingerprint(text.rstrip())
        if place is None:
            if row.is_draft(target) or not text:
                self.removed += bool(text)
                return None
            self.kept.append(("", self._line, text.strip(), _GONE))
            return _Part(None, row._replace(author="edited", target=target), text)
        source = self.source[place]
        if row.is_draft(target):
            return _Part(place, row, text) if row.source == source.fingerprint else _Part(place)
        if row.is_outdated(source.fingerprint, target):
            self.kept.append((source.text.strip(), self._line, text.strip(), OUTDATED))
        return _Part(place, row.after_edit(source.fingerprint, target), text)

    def finish(
        self, translated: Sequence[PageBlock], failed: Set[int]
    ) -> tuple[str, list[RecordRow]]:
        """The page and its record. `failed` has the lines of the units that stayed untranslated."""
        texts, rows = [], []
        for part, following in zip_longest(self._parts, self._parts[1:]):
            text, row = part.text, part.row
            if part.source is not None and not row:
                source, block = self.source[part.source], translated[part.source]
                origin = source.fingerprint if failed.isdisjoint(source.lines) else ""
                text, row = block.text, RecordRow("", "nmtkit", origin, block.fingerprint)
            if part.added and not part.row:
                text = text and _ending_like(text, "\n\n" if part.added[0] != " " else "\n")
            text += part.added
            is_joint = following and following.source is not None
            if is_joint and text and (not following.row or following.follows_gap):
                before = self.source[following.source - 1].text if following.source else "\n\n"
                text = _ending_like(text, before)
            elif not following and self._ends_in_gap:
                text = _ending_like(text, self.source[-1].text)
            texts.append(text)
            rows += [row] if row else []
        return "".join(texts), rows


def _ending_like(text: str, model: str) -> str:
    """The text with the model's blank lines after it, so that a list stays tight."""
    breaks = model[len(model.rstrip()) :].count("\n")
    return re.sub(r"(?<!\s)\s*\Z", ("\r\n" if "\r\n" in text else "\n") * breaks, text, count=1)
