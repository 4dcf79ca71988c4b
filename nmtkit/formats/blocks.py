"""Files without keys, seen as a series of blocks: pages and subtitles.

A *block* is what can be moved as a whole, such as a paragraph, a list item, a table row or a cue.
Its *cells* hold the content, and what stands around them in the block is its *frame*, such as an
HTML element's tags, a heading's anchor or a cue's timing. Between two blocks lie only white space
and *markers*, such as a list item's bullet.
"""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from nmtkit.formats.document import Document, Edit, TextFile, Unit
from nmtkit.formats.record import ANY_PLACE, Part

# Blocks of one zone may follow each other without a blank line.
Zone = Literal["", "front matter", "list", "table", "html"]

# A formatter may change these in a frame.
_LAYOUT = re.compile(r"[\s|]+|\A#+|(?<!\S)[#=-]+\s*\Z")
# It may also spell these in another way. Inline code is matched only to be kept.
_RESPELLED = re.compile(
    r"""
      (`+) .*? \1
    | (?P<emphasis> \b_+(?=\S) | (?<=\S)_+\b )
    | (?P<slash> \ ?/> )
    | (?P<quoted> (?<==) '[^'"<>]*' | (?<=\ ) '[^'"()]*' (?=\)) )   # an attribute, a link's title
    """,
    re.VERBOSE,
)
_OPENER = re.compile(
    r"""
      < (?P<tag> [\w.:-]+ ) (?! .* (?: /> | </(?P=tag)> ) \Z )   # <div class="a">, <Note>
    | (?P<colons> :::++ ) \s* (?! \w+\.\w | .*:::\Z ) [^\s:]     # :::tip, but not ::: a.module
    | (?P<slashes> ///++ ) \s* \S                                # /// tip
    | \{\{[<%] \s* (?P<shortcode> [\w-][\w/.-]* )                # {{< note >}}
    | \{%-? \s* (?P<statement> \w+ )                             # {% if a %}
    """,
    re.VERBOSE | re.DOTALL,
)
_CLOSER = re.compile(
    r"</([\w.:-]+)\s*>|(:::+|///+)|\{\{[<%]\s*/\s*([\w/.-]+)\s*[>%]\}\}|\{%-?\s*end(\w+)\s*-?%\}"
)


@dataclass(slots=True, eq=False)
class Cell:
    """A stretch of a block's content."""

    start: int
    end: int
    kind: str  # such as `p`, `h2` or `code`. One that begins with `<` is markup that comes in pairs
    text: str  # without what only wraps, quotes or indents it
    zone: Zone = ""
    nesting: tuple[str, ...] = ()  # the elements around it
    key: str = ""  # only front matter has keys
    units: list[Unit] = field(default_factory=list)
    basis: str = ""
    # If the cell is one unit, this returns the cell's content for another text of that unit.
    format: Callable[[str], str] | None = None


@dataclass(slots=True, eq=False)
class Block:
    """A block's place in its file, without its marker."""

    start: int
    end: int
    cells: list[Cell]

    @property
    def zone(self) -> Zone:
        return self.cells[0].zone


class BlockDocument(Document):
    """A document that is merged with its translation block by block."""

    file: TextFile

    @abstractmethod
    def list_blocks(self) -> list[Block]:
        """Return blocks that cover all of the file but its white space and markers, in order."""

    @abstractmethod
    def list_edits(self) -> Iterable[Edit]:
        """Return the edits that `fill` has made. Each of them lies within one cell."""

    def renumber(self, gap: str, number: int) -> str:
        """Return the gap before a block with the block's new number, if the format has those."""
        return gap

    @cached_property
    def blocks(self) -> list[Block]:
        return self.list_blocks()

    @cached_property
    def openers(self) -> dict[Block, Block | None]:
        """Each block that only closes markup, such as `</ul>`, with the one that opened it."""
        found: dict[Block, Block | None] = {}
        stack: list[tuple[str, Block]] = []
        names: Counter[str] = Counter()
        for block in self.blocks:
            cell = block.cells[0]
            if len(block.cells) > 1 or not cell.kind.startswith("<"):
                continue
            if closer := _CLOSER.fullmatch(cell.text):
                name, found[block] = closer[closer.lastindex or 0].lower(), None
                while names[name] and not found[block]:  # what it skips needs no closing
                    last, opener = stack.pop()
                    names[last] -= 1
                    found[block] = opener if last == name else None
            elif start := _OPENER.match(cell.text):
                stack.append((start[start.lastindex or 0].lower(), block))
                names[stack[-1][0]] += 1
        return found

    @cached_property
    def parts(self) -> dict[Cell, Part]:
        """The part that each cell is in the record, in order. Closing markup follows its opener."""
        parts, position = {}, 0
        for block in self.blocks:
            frame = _LAYOUT.sub("", "".join(self.split_frame(block)))
            gap = re.sub(r"[\d\r]", "", self.file.text[position : block.start])
            position = block.end
            for column, cell in enumerate(() if self.openers.get(block) else block.cells):
                parts[cell] = Part(
                    cell.key or ANY_PLACE + cell.kind,
                    cell.text,
                    cell.units,
                    self.file.find_line_number(cell.start),
                    f"{frame}|{column}" if cell.kind == "td" else frame,
                    cell.basis,
                    "" if gap == "\n\n" or column else gap,
                    is_bound=cell.kind.startswith("<") or bool(cell.key),
                    canonical=_make_canonical(cell),
                )
        return parts

    def split_frame(self, block: Block) -> Sequence[str]:
        """Return the texts before, between and after a block's cells."""
        starts = [block.start, *(cell.end for cell in block.cells)]
        ends = [*(cell.start for cell in block.cells), block.end]
        return [self.file.text[start:end] for start, end in zip(starts, ends, strict=True)]


def _make_canonical(cell: Cell) -> str:
    """Return a cell's text in one spelling, so that a tool's rewriting of it is no change."""
    if cell.kind == "cue":
        return "\n".join(line.rstrip() for line in cell.text.splitlines())
    return "" if cell.kind == "code" else compute_canonical(cell.text)


def compute_canonical(text: str) -> str:
    """Return a page's text with its emphasis, its quotes and its empty tags in one spelling."""
    return _RESPELLED.sub(_respell, text)


def _respell(found: re.Match[str]) -> str:
    if found["quoted"]:
        return found[0].replace("'", '"')
    return "*" * len(found[0]) if found["emphasis"] else ">" if found["slash"] else found[0]


def reindent(text: str, old_marker: str, new_marker: str) -> str:
    """Fit the later lines of a block that follows one marker, such as `> 1. `, to another."""
    if "\n" not in text or old_marker == new_marker:
        return text
    old, new = (re.sub(r"[^>\t]", " ", marker) for marker in (old_marker, new_marker))
    first, *lines = text.split("\n")
    for number, line in enumerate(lines):
        if line.rstrip() == old.rstrip():
            lines[number] = new.rstrip() + "\r" * line.endswith("\r")
        elif line.startswith(old):
            lines[number] = new + line.removeprefix(old)
    return "\n".join([first, *lines])
