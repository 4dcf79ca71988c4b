"""What Markdown and HTML files share: a page is passages of text, in sections under headings."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, Translation, Unit, read_whole
from nmtkit.formats.editing import Edit, edited
from nmtkit.formats.entries import TextFile
from nmtkit.io.source import Source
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

    def fill(self, unit: Unit, translation: Translation) -> tuple[str, ...]:
        passage = self._passages[unit.id]
        if translation.text == passage.source:
            return ()
        self._edits[unit.id] = Edit(passage.start, passage.end, passage.spell(translation.text))
        return (passage.doubt,) if passage.doubt else ()

    def content(self) -> bytes:
        if not self._edits:
            return self._data
        text = edited(self.file.text, [*self._edits.values(), *self.with_translation])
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
