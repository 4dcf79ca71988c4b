"""What Markdown and HTML files share: passages in sections, front matter, and blocks."""

import json
import os
import re
import tomllib
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.blocks import Block, BlockDocument, Cell, reindent
from nmtkit.formats.document import Draft, Edit, TextFile, Unit, edit_range, read_whole
from nmtkit.formats.record import join_key
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import Syntax, list_spans
from nmtkit.markup.shortcodes import (
    Call,
    Verbatim,
    find_doubtful_arguments,
    find_text_arguments,
)

MAX_PAGE = 10_000_000  # bytes

_FRONT_MATTER = re.compile(
    r"""
    \s*+ ---[ \t]*\r?\n
      (?P<yaml> (?= (?: \s*+ \#.*+ )*+ \s*+ ["']?[\w$][\w.:-]*["']? [ ]* :\s ) (?s:.*?) )
      ^ (?: --- | \.\.\. ) [ \t\r]*$
    | \s*+ \+\+\+[ \t]*\r?\n (?P<toml> (?s:.*?) ) ^ \+\+\+ [ \t\r]*$
    """,
    re.VERBOSE | re.MULTILINE,
)
FRONT_MATTER_EDGES = "front matter", "end of front matter"  # the keys of its first and last line
# The start of a key, a comment or a table at the top level of front matter.
_YAML_KEY = r"""(?m)(?<=^{indent})(?:(?P<key>["']?[\w$][^:\n]*):(?=\s)|#)"""
_YAML_INDENT = re.compile(r"(?m)^ *(?=[^\s#])")
_TOML_KEY = re.compile(r"""^(?:(?P<key>["'\w][^=\n]*)=|#|\[.*\])""", re.MULTILINE)
# What Markdown has before a block on its line: indentation, and the marks of quotes and items.
_MARKER = re.compile(r"(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])(?:[ \t]+\[[ xX]\])?(?!\S))*+")
_MARKUP_LINE = re.compile(r"[<:{]|///|!!!|\?\?\?|=== |\[!(?!\[)")
_TABLE_RULE = re.compile(r"(?=.*\|)[\s|:-]+")
_UPWARD_PATH = re.compile(r"""(?<=[("'<=])\.\./[^\s"'<>()#?]*+""")
_KEPT = "{} is left as it is, since its shortcode or tag may not take it for text"
# The keys of front matter whose values readers see.
_VISIBLE_KEYS = ("title", "subtitle", "description", "summary", "sidebar_label")
_TOML_TEXT = re.compile(
    rf"""^({"|".join(_VISIBLE_KEYS)})[ \t]*=[ \t]*("(?:[^"\\\n]|\\.)++"|'[^'\n]++')""", re.MULTILINE
)


class Passage(NamedTuple):
    """A stretch of a page that becomes a unit, such as a paragraph, a heading or an attribute."""

    start: int
    end: int
    kind: str  # such as `p`, `h2` or `alt`
    source: str  # without the line breaks that only wrap it
    syntax: Syntax
    format: Callable[[str], str] = str  # it quotes or indents a translation for its place


class _Section(NamedTuple):
    level: int
    name: str


class Page(BlockDocument):
    """A Markdown or HTML file, to which its reader adds sections, passages and cells.

    A unit's id is its section, kind and number there, such as `#usage/p 2` or `1.3/li 1`. So a
    page and its translation have the same ids, and a change stays within its section.
    """

    def __init__(self, data: bytes, encoding: str | None, name: str) -> None:
        self.file = TextFile.from_bytes(name, data, encoding)
        self.text = re.sub(r"\r(?!\n)", "\n", self.file.text)  # the parsers read this
        self.language_edits: list[Edit] = []  # applied only once some text is translated
        self._data = data
        self._passages: dict[str, Passage] = {}
        self._cells: list[Cell] = []
        self._block_spans: dict[Cell, tuple[int, int]] = {}
        self._edits: dict[str, Edit] = {}
        self._sections = [_Section(0, "")]
        self._counts: Counter[str] = Counter()
        self._source: Page | None = None
        self._source_paths: set[str] = set()

    def set_source(self, source: "Page") -> None:
        """Have the units of this translation give relative URLs as its source spells them.

        Then the two compare as equal, and a text that is reused fits a page in any folder.
        """
        if Path(source.file.name).parent != Path(self.file.name).parent:
            self._source, self._source_paths = source, set(_UPWARD_PATH.findall(source.text))

    def _restore_url(self, found: re.Match[str]) -> str:
        """Return the source's spelling of a matched path, if the source has that one only."""
        if not self._source or found[0] in self._source_paths:
            return found[0]
        path = Path(self.file.name).parent / found[0]
        old = os.path.relpath(path, Path(self._source.file.name).parent) + "/" * found[0].endswith(
            "/"
        )
        return old if old in self._source.text else found[0]

    def begin_section(self, level: int, anchor: str) -> None:
        """Begin the section of a heading. It is named by its anchor, or else by its number."""
        while self._sections[-1].level >= level:
            self._sections.pop()
        parent = self._sections[-1].name
        # A translation may have anchors that its source lacks, and they must not shift the numbers.
        number = self._take_number(parent)
        name = f"#{anchor}" if anchor else f"{parent}.{number}".lstrip(".")
        self._sections.append(_Section(level, name))

    def add_passage(self, passage: Passage) -> None:
        """Number a passage in the current section, and make it a unit if it has any words."""
        place = f"{self._sections[-1].name}/{passage.kind}"
        number = self._take_number(place)
        if _has_words(passage.source, passage.syntax):
            self._passages[f"{place} {number}"] = passage

    def add_call(self, call: Call) -> None:
        """Add the texts of a shortcode or a template's tag that stands outside any passage."""
        for (name, start, end, mark), syntax in find_text_arguments(self.text, call):
            add_quotes = str if mark else '"{}"'.format
            self.add_passage(Passage(start, end, name, self.text[start:end], syntax, add_quotes))
        doubtful = [(a.start, a.end) for a in find_doubtful_arguments(self.text, call)]
        if call.role == "unknown":
            doubtful.append(strip_range(self.text, *call.body))
        for start, end in doubtful:
            self.add_passage(Passage(start, end, "shortcode", self.text[start:end], Verbatim()))

    def add_cell(self, cell: Cell, block: tuple[int, int] | None = None) -> None:
        """Add a cell with the range of its block, which is by default the rest of its lines."""
        self._cells.append(cell)
        if block:
            self._block_spans[cell] = block

    def add_front_matter(self) -> int:
        """Add the titles and summaries of any front matter, and return where the body starts."""
        found = _FRONT_MATTER.match(self.text)
        if not found:
            return 0
        try:
            if found["yaml"]:
                passages = _find_in_yaml(found["yaml"], found.start("yaml"))
            else:
                passages = _find_in_toml(found["toml"], found.start("toml"))
            for passage in passages:
                self.add_passage(passage)
        except LineError as error:
            raise error.at(self.file.name, 1) from None
        self._add_front_matter_cells(found)
        return found.end()

    def _add_front_matter_cells(self, found: re.Match[str]) -> None:
        """Add a cell for each value of the front matter, and for the lines around those."""
        kind = "yaml" if found["yaml"] else "toml"
        first, last = found.span(kind)
        pattern = _TOML_KEY
        if kind == "yaml":  # all its keys may be indented alike
            indent = _YAML_INDENT.search(found["yaml"])
            pattern = re.compile(_YAML_KEY.format(indent=indent[0] if indent else ""))
        keys = list(pattern.finditer(self.text, first, last))
        opening = found.end() - len(found[0].lstrip())
        entries = [(FRONT_MATTER_EDGES[0], opening, opening, opening + 3)]
        table, seen = "", Counter[str]()
        for key, end in zip(keys, [*(key.start() for key in keys[1:]), last], strict=False):
            name = (key["key"] or "").strip("\"' ")
            if key[0].startswith("["):
                table, name = key[0], ""
            name = join_key([f"front matter {table}".strip(), name or "#"])
            seen[name] += 1
            value = key.end() if key["key"] else key.start()
            end = key.start() + len(self.text[key.start() : end].rstrip())
            entries.append((f"{name}#{seen[name]}".removesuffix("#1"), key.start(), value, end))
        entries.append((FRONT_MATTER_EDGES[1], last, last, last + 3))
        for name, start, value, end in entries:
            text = self.text[value:end].strip()
            self.add_cell(Cell(value, end, kind, text, "front matter", key=name), (start, end))

    def list_units(self) -> list[Unit]:
        units, line, position = [], 1, 0
        for key, passage in sorted(self._passages.items(), key=lambda item: item[1].start):
            line += self.file.text.count("\n", position, passage.start)
            position = passage.start
            text = _UPWARD_PATH.sub(self._restore_url, passage.source)
            units.append(Unit(key, text, passage.syntax, line))
        return units

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        passage = self._passages[unit.id]
        if draft.text != passage.source:
            self._edits[unit.id] = Edit(passage.start, passage.end, passage.format(draft.text))
        kept = (text for text in _list_kept(passage.source, passage.syntax) if text in draft.text)
        return tuple(_KEPT.format(quote(" ".join(text.split()))) for text in kept)

    def serialise(self) -> bytes:
        if not self._edits:
            return self._data
        return self.file.encode_edited(self.list_edits())

    def list_edits(self) -> list[Edit]:
        return [*self._edits.values(), *self.language_edits]

    def list_blocks(self) -> list[Block]:
        """Gather the cells into blocks, and make a block of each line that has no cell."""
        blocks: list[Block] = []
        position = 0
        for cell in sorted(self._cells, key=lambda cell: (cell.start, -cell.end)):
            span = self._block_spans.get(cell)
            if blocks and cell.start < blocks[-1].end:
                is_sibling = span and span == self._block_spans.get(blocks[-1].cells[0])
                if is_sibling and cell.start >= blocks[-1].cells[-1].end:
                    blocks[-1].cells.append(cell)
                continue  # any other cell lies within code
            start, end = span or self._find_lines(cell, position)
            start = max(start, position)
            blocks += [*self._list_other_lines(position, start), Block(start, end, [cell])]
            position = end
        blocks += self._list_other_lines(position, len(self.text))
        self._describe_cells(blocks)
        return blocks

    def _find_lines(self, cell: Cell, first: int) -> tuple[int, int]:
        """Return the range of a cell's lines from `first` on, less their marker and last spaces."""
        line = self.text.rfind("\n", first, cell.start) + 1 or first
        end = self.text.find("\n", cell.end)
        rest = self.text[cell.end : end if end >= 0 else None]
        return self._skip_marker(line, cell.start), cell.end + len(rest.rstrip())

    def _skip_marker(self, start: int, end: int) -> int:
        marker = _MARKER.match(self.text, start, end)
        return marker.end() if marker else start

    def _list_other_lines(self, first: int, last: int) -> Iterator[Block]:
        """Yield a block for each line of a range that has more than a marker."""
        for line in self.text[first:last].split("\n"):
            start, end = self._skip_marker(first, first + len(line)), first + len(line.rstrip())
            first += len(line) + 1
            if not (text := self.text[start:end]).strip("#"):  # an emptied heading is no content
                continue
            if _TABLE_RULE.fullmatch(text):
                cell = Cell(start, end, "<rule", re.sub(r"-+", "-", "".join(text.split())), "table")
            else:
                cell = Cell(start, end, "<line" if _MARKUP_LINE.match(text) else "line", text)
            yield Block(start, end, [cell])

    def _describe_cells(self, blocks: list[Block]) -> None:
        """Give each cell its units, and a text in which wrapping and indentation do not count."""
        units = self.list_units()
        starts = [self._passages[unit.id].start for unit in units]
        position = 0
        for block in blocks:
            marker = self.text[position : block.start].rpartition("\n")[2]
            position = block.end
            for cell in block.cells:
                cell.units = units[bisect_left(starts, cell.start) : bisect_left(starts, cell.end)]
                if cell.kind == "code":
                    cell.text = reindent(cell.text, marker, "")
                if len(cell.units) == 1:
                    self._describe_single_unit(cell, self._passages[cell.units[0].id])
                if edits := [e for e in self.language_edits if cell.start <= e.start < cell.end]:
                    cell.text = edit_range(self.text, cell.start, cell.end, edits)

    def _describe_single_unit(self, cell: Cell, passage: Passage) -> None:
        """Let a cell that is nothing but one passage have that one's text and quoting."""
        before, after = self.text[cell.start : passage.start], self.text[passage.end : cell.end]
        if not before.strip() and not after.strip():
            cell.text = passage.source
            cell.format = partial(_format_between, before, passage.format, after)

    def _take_number(self, name: str) -> int:
        """Return the next number of the counter with this name, beginning at 1."""
        self._counts[name] += 1
        return self._counts[name]


def _format_between(before: str, format: Callable[[str], str], after: str, text: str) -> str:
    return before + format(text) + after


def read_page_bytes(source: Source) -> bytes:
    data = read_whole(source)
    if len(data) > MAX_PAGE:
        raise NmtkitError(f"{source.name} has over {MAX_PAGE:,} bytes; split it into pages")
    return data


def strip_range(text: str, start: int, end: int) -> tuple[int, int]:
    """Return a range of a text without the white space at its ends."""
    start = end - len(text[start:end].lstrip())
    return start, start + len(text[start:end].rstrip())


def _list_kept(text: str, syntax: Syntax) -> list[str]:
    """Return the stretches of a text that are not understood, and may have to be translated."""
    if isinstance(syntax, Verbatim):
        return [text]
    spans = list_spans(syntax.parse(text)) if "{" in text else ()
    return [s.text[a:b] for s in spans for a, b, inner in s.flows if isinstance(inner, Verbatim)]


def _has_words(text: str, syntax: Syntax) -> bool:
    """Tell whether text has a letter outside its markup, or in a sub-flow such as an `alt`."""
    if isinstance(syntax, Verbatim):
        return any(map(str.isalpha, text))
    return any(
        any(map(str.isalpha, part))
        if isinstance(part, str)
        else any(_has_words(part.text[start:end], inner) for start, end, inner in part.flows)
        for part in syntax.parse(text)
    )


def _find_in_yaml(text: str, offset: int) -> Iterator[Passage]:
    """Yield the translatable values of YAML front matter, which begins at `offset` in its page."""
    import yaml

    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        problem = getattr(error, "problem", None) or "it cannot be read"
        raise LineError(f"the front matter is not valid YAML: {problem}; correct it") from None
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        start, end = value.start_mark.index, value.end_mark.index
        is_text = value.tag.endswith(":str") and not text.startswith(("&", "!"), start)
        if key.value in _VISIBLE_KEYS and is_text:
            end = start + len(text[start:end].rstrip())
            write = {None: _quote_if_needed, "'": _quote_single}.get(value.style, _quote_double)
            source = value.value.strip()
            syntax = detect_syntax(source)
            yield Passage(offset + start, offset + end, key.value, source, syntax, write)


def _find_in_toml(text: str, offset: int) -> Iterator[Passage]:
    """Yield the translatable values of TOML front matter, which begins at `offset` in its page."""
    try:
        settings = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LineError(f"the front matter is not valid TOML: {error}; correct it") from None
    for found in _TOML_TEXT.finditer(text.partition("\n[")[0]):
        if isinstance(source := settings.get(found[1]), str):
            start, end = offset + found.start(2), offset + found.end(2)
            yield Passage(start, end, found[1], source, detect_syntax(source), _quote_double)


def _quote_if_needed(text: str) -> str:
    """Write a YAML string without quotes if YAML allows that, and else in double quotes."""
    import yaml

    is_plain = yaml.safe_dump([text], allow_unicode=True, width=len(text) + 9) == f"- {text}\n"
    return text if is_plain else _quote_double(text)


def _quote_single(text: str) -> str:
    """Write a YAML string in single quotes, or in double quotes if it needs escapes."""
    return "'" + text.replace("'", "''") + "'" if text.isprintable() else _quote_double(text)


def _quote_double(text: str) -> str:
    """Write a string in double quotes with JSON's escapes, which YAML and TOML both read."""
    return json.dumps(text, ensure_ascii=False)
