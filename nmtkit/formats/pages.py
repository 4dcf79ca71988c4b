"""What Markdown and HTML files share: passages in sections, front matter, and blocks of lines."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nmtkit.errors import LineError, NmtkitError
from nmtkit.formats.document import Document, Draft, Edit, TextFile, Unit, read_whole
from nmtkit.formats.record import compute_fingerprint
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import Syntax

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
    warning: str = ""  # what may break once the passage is translated


class _Section(NamedTuple):
    level: int
    name: str


class PageBlock(NamedTuple):
    """A run of a page's lines that has one row in the record: a paragraph, an item, some code."""

    lines: range  # counted from 1
    text: str  # with the blank lines after it

    @property
    def fingerprint(self) -> str:
        return compute_fingerprint(self.text.rstrip())


class Page(Document):
    """A Markdown or HTML file, to which its reader adds sections and passages.

    A unit's id is its section, kind and number there, such as `#usage/p 2` or `1.3/li 1`. So a
    page and its translation have the same ids, and a change stays within its section.
    """

    def __init__(self, data: bytes, encoding: str | None, name: str) -> None:
        self.file = TextFile.from_bytes(name, data, encoding)
        self.text = re.sub(r"\r(?!\n)", "\n", self.file.text)  # the parsers read this
        self.language_edits: list[Edit] = []  # applied only once some text is translated
        self._data = data
        self._passages: dict[str, Passage] = {}
        self._edits: dict[str, Edit] = {}
        self._sections = [_Section(0, "")]
        self._counts: Counter[str] = Counter()

    def begin_section(self, level: int, anchor: str) -> None:
        """Begin the section of a heading. It is named by its anchor, or else by its number."""
        while self._sections[-1].level >= level:
            self._sections.pop()
        parent = self._sections[-1].name
        name = f"#{anchor}" if anchor else f"{parent}.{self._take_number(parent)}".lstrip(".")
        self._sections.append(_Section(level, name))

    def add_passage(self, passage: Passage) -> None:
        """Number a passage in the current section, and make it a unit if it has any words."""
        place = f"{self._sections[-1].name}/{passage.kind}"
        number = self._take_number(place)
        if _has_words(passage.source, passage.syntax):
            self._passages[f"{place} {number}"] = passage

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
        return found.end()

    def list_units(self) -> list[Unit]:
        units, line, position = [], 1, 0
        for key, passage in sorted(self._passages.items(), key=lambda item: item[1].start):
            line += self.file.text.count("\n", position, passage.start)
            position = passage.start
            units.append(Unit(key, passage.source, passage.syntax, line))
        return units

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        passage = self._passages[unit.id]
        if draft.text == passage.source:
            return ()
        self._edits[unit.id] = Edit(passage.start, passage.end, passage.format(draft.text))
        return (passage.warning,) if passage.warning else ()

    def serialise(self) -> bytes:
        if not self._edits:
            return self._data
        return self.file.encode_edited([*self._edits.values(), *self.language_edits])

    def split_into_blocks(self) -> list[PageBlock]:
        """Cut the page before each unit, and after each blank line that is outside units."""
        lines = self.file.text.split("\n")
        starts = {n for n, (a, b) in enumerate(pairwise(lines), 2) if b.strip() and not a.strip()}
        inside: set[int] = set()
        for unit in self.list_units():
            starts.add(unit.line)
            inside.update(range(unit.line + 1, unit.line + unit.source.count("\n") + 1))
        cuts = sorted((starts - inside) | {1, len(lines) + 1})
        ended = [line + "\n" for line in lines[:-1]] + lines[-1:]
        return [PageBlock(range(a, b), "".join(ended[a - 1 : b - 1])) for a, b in pairwise(cuts)]

    def _take_number(self, name: str) -> int:
        """Return the next number of the counter with this name, beginning at 1."""
        self._counts[name] += 1
        return self._counts[name]


def read_page_bytes(source: Source) -> bytes:
    data = read_whole(source)
    if len(data) > MAX_PAGE:
        raise NmtkitError(f"{source.name} has over {MAX_PAGE:,} bytes; split it into pages")
    return data


def _has_words(text: str, syntax: Syntax) -> bool:
    """Tell whether text has a letter outside its markup, or in a sub-flow such as an `alt`."""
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
            quote = {None: _quote_if_needed, "'": _quote_single}.get(value.style, _quote_double)
            source = value.value.strip()
            syntax = detect_syntax(source)
            yield Passage(offset + start, offset + end, key.value, source, syntax, quote)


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


def join_blocks(blocks: Sequence[PageBlock]) -> list[PageBlock]:
    """Join all blocks into one, for a file whose blocks do not match those of its translation."""
    return [PageBlock(range(1, blocks[-1].lines.stop), "".join(block.text for block in blocks))]
