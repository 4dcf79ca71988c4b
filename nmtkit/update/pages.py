"""Carrying out a plan on a page or on subtitles.

The new file is the source, block by block, with each cell's text from the target or newly drafted.
A block that only the target has follows the one that it followed there.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from nmtkit.errors import quote
from nmtkit.formats.blocks import Block, BlockDocument, Cell, reindent
from nmtkit.formats.document import Edit, TextFile, edit_range
from nmtkit.formats.pages import FRONT_MATTER_EDGES
from nmtkit.formats.record import Part
from nmtkit.update.apply import BrokenMerge, Filler, Merge, MergedFile, Parser
from nmtkit.update.plan import Action

_LINE_BREAK = re.compile(r"\r\n?|\n")
_MARKER_LAYOUT = re.compile(r"[\s\d)]+|[-*+]")
_NUMBER_MARKER = re.compile(r"(\d+)([.)]) ")
_ITEMS = ("li", "dt", "dd", "td", "th", "option")  # HTML allows them only in their lists

_Piece = tuple[str, Action | None]  # a cell's content with its action, or a stretch of a frame


class _Item(NamedTuple):
    """A block of the merged file."""

    block: Block  # of the source, or of the target if only that has it
    pieces: Sequence[_Piece]
    gap: str  # the blank lines and the marker before it
    old: Block | None  # where it was in the target


class _Side:
    """A document's blocks and cells, with what stands before each block."""

    def __init__(self, document: BlockDocument | None) -> None:
        self.blocks = document.blocks if document else []
        self.text = document.file.text if document else ""
        self.parts = document.parts if document else {}
        self.cells = list(self.parts)
        openers = document.openers if document else {}
        self.openers = {closer: opener for closer, opener in openers.items() if opener}
        self.closers = {opener: closer for closer, opener in self.openers.items()}
        self.strays = len(openers) - len(self.openers)  # closing markup that nothing has opened
        self.owners = {cell: block for block in self.blocks for cell in block.cells}
        self.before = dict(zip(self.blocks, [None, *self.blocks], strict=False))

    def get_gap(self, block: Block) -> str:
        before = self.before[block]
        return self.text[before.end if before else 0 : block.start]

    def get_marker(self, block: Block) -> str:
        return _split_gap(self.get_gap(block))[1]

    def describe(self) -> list[object]:
        """Return all that a formatter would not change."""
        return [
            (cell.kind, cell.key, cell.nesting, self._describe_marker(cell))
            + ((part.fingerprint, part.frame) if (part := self.parts.get(cell)) else ())
            for cell in self.owners
        ]

    def _describe_marker(self, cell: Cell) -> str:
        return _MARKER_LAYOUT.sub("", self.get_marker(self.owners[cell]).replace(")", "."))


class PageMerge(Merge):
    """The merge of a source's blocks with those of its translation."""

    has_notes = True

    def __init__(self, source: BlockDocument, target: BlockDocument | None) -> None:
        self._source, self._target = source, target
        self._new, self._old = _Side(source), _Side(target)
        self.sources, self.targets = list(self._new.parts.values()), list(self._old.parts.values())
        self._by_source: dict[Cell, Action] = {}
        self._by_target: dict[Cell, Action] = {}
        self._edits: list[Edit] = []
        self._framing: set[Block] = set()  # the target's blocks that gave their frames

    def copy_text(self, target: int) -> str:
        cell = self._old.cells[target]
        return self._old.text[cell.start : cell.end]

    def write(self, actions: Sequence[Action], fill: Filler, parse: Parser) -> MergedFile:
        self._by_source = {self._new.cells[a.source]: a for a in actions if a.source is not None}
        self._by_target = {self._old.cells[a.target]: a for a in actions if a.target is not None}
        fill(self._source, {a: c.units for c, a in self._by_source.items() if a.verb == "draft"})
        self._edits = sorted(self._source.list_edits())
        try:
            return self._assemble(actions, parse, keeps_markup=True)
        except BrokenMerge:  # the source's changes may cross the markup that a person has added
            return self._assemble(actions, parse, keeps_markup=False)

    def _assemble(self, actions: Sequence[Action], parse: Parser, keeps_markup: bool) -> MergedFile:
        """Put the merged file together, and check that it reads back as it was meant."""
        pieces = list(self._join(list(self._list_items(keeps_markup))))
        if self._target:
            newline = self._target.file.newline
            pieces = [(_LINE_BREAK.sub(newline, text), action) for text, action in pieces]
        file = self._choose_encoding("".join(text for text, _ in pieces), parse)
        pieces = [(_escape(text, file.encoding), action) for text, action in pieces]
        content = file.encode("".join(text for text, _ in pieces))
        result, is_same = self._old, True
        if not self._target or "".join(text for text, _ in pieces) != self._old.text:
            result = _Side(parse(content, type(self._source)))
            if result.strays > max(self._new.strays, self._old.strays):
                raise BrokenMerge("its opening and closing markup would not match")
            # What only a formatter has changed stays, for as long as nothing else changes.
            is_same = bool(self._target) and not any(action.has_new_layout for action in actions)
            is_same = is_same and result.describe() == self._old.describe()
        parts = self.targets if is_same else list(result.parts.values())
        placed: dict[Action, Part | None] = {
            action: parts[index] for action, index in self._locate(pieces, result.cells)
        }
        placed |= {a: None for a in actions if a.verb == "keep" and a.target is None}
        return MergedFile(None if is_same else content, placed)

    def _choose_encoding(self, text: str, parse: Parser) -> TextFile:
        """Return a file with the target's encoding, unless the merged page declares another."""
        file = (self._target or self._source).file
        if file.byte_order_mark or file.encoding == self._source.file.encoding:
            return file
        declared = parse(
            text.encode("ascii", "xmlcharrefreplace"), type(self._source)
        ).file.encoding
        if declared == "ascii":  # it declares none, and scripts cannot hold references
            return self._source.file if file.encoding == "ascii" else file
        return replace(file, encoding=declared)

    def _locate(self, pieces: Sequence[_Piece], cells: list[Cell]) -> Iterator[tuple[Action, int]]:
        """Yield each action with the index of its cell in the merged file, which must have one."""
        ends = [cell.end for cell in cells]
        position, last = 0, -1
        for text, action in pieces:
            start, position = position, position + len(text)
            if not action:
                continue
            index = max(last + 1, bisect_left(ends, start + bool(text.strip())))
            if index < len(cells) and cells[index].start <= position - bool(text.strip()):
                last = index
                yield action, index
            elif text.strip() and (action.state or not action.row.is_by_nmtkit):
                raise BrokenMerge(f"{quote(text.strip())} would run into another block")

    def _list_items(self, keeps_markup: bool) -> Iterator[_Item]:
        """Yield the source's blocks, and after each the target's own that followed it."""
        items: dict[Block, _Item | None] = {}
        for block in self._new.blocks:
            if opener := self._new.openers.get(block):
                items[block] = items[opener] and self._build_closer(block, opener)
            elif (item := self._build_item(block)) and block.cells[0].kind == "<rule":
                items[block] = _fit_rule(item, items.get(self._new.before[block] or block))
            else:
                items[block] = item
        additions = self._group_additions(keeps_markup)
        waiting, previous = additions[None], None
        for block, item in items.items():
            fitting = [one for one in waiting if self._fits_between(one, previous, block)]
            yield from fitting
            waiting = [one for one in waiting if not self._fits_between(one, previous, block)]
            if item:
                yield item
            waiting, previous = waiting + additions[block], block
        yield from waiting

    def _fits_between(self, item: _Item, before: Block | None, after: Block) -> bool:
        """Tell whether an added block can stand here, and would not cut front matter or a table."""
        is_in_table = before and before.zone == after.zone == "table"
        if after.zone == "front matter" or (
            is_in_table and self._new.get_gap(after).count("\n") < 2
        ):
            is_first = before is None or after.cells[0].kind == "<rule"
            return item.block.zone == after.zone and not is_first
        return True

    def _get_old(self, action: Action) -> Cell | None:
        return None if action.target is None else self._old.cells[action.target]

    def _build_closer(self, block: Block, opener: Block) -> _Item:
        """Close the markup that a source's block opens, as the target does if that opened it."""
        action, text = self._by_source[opener.cells[0]], self._new.text[block.start : block.end]
        old = self._get_old(action)
        own = self._old.closers.get(self._old.owners[old]) if old else None
        if own and action.verb == "keep":
            text = self._old.text[own.start : own.end]
        return _Item(block, [(text, None)], self._new.get_gap(block), own)

    def _build_item(self, block: Block) -> _Item | None:
        """Merge a source's block, or return None if a person wants it left out."""
        actions = [self._by_source[cell] for cell in block.cells]
        if all(action.verb == "keep" and action.target is None for action in actions):
            return None
        olds = list(map(self._get_old, actions))
        old = next((self._old.owners[cell] for cell in olds if cell), None)
        contents: list[_Piece] = [
            (self._render(cell), self._by_source[cell]) for cell in block.cells
        ]
        frame = self._source.split_frame(block)
        if self._target and old and self._takes_own_frame(block, old):
            self._framing.add(old)
            by_old = dict(zip(olds, contents, strict=True))
            contents = [by_old.get(cell) or self._keep(cell) for cell in old.cells]
            markers = self._old.get_marker(old), self._new.get_marker(block)
            own = [reindent(text, *markers) for text in self._target.split_frame(old)]
            if old.zone != "html" and len(own) == len(frame) == 2 and block.cells[0].kind[0] == "h":
                # Only a heading's anchor is the person's, and its level is the source's.
                own = [
                    frame[0],
                    own[1].partition("\n")[0].rstrip() + "".join(frame[1].partition("\n")[1:]),
                ]
            frame = own
        return _Item(block, _interleave(frame, contents), self._new.get_gap(block), old)

    def _takes_own_frame(self, block: Block, old: Block) -> bool:
        """Tell whether a person has changed a block's frame, or has added a cell to the block."""
        actions = [self._by_source[cell] for cell in block.cells]
        own = [cell for cell in old.cells if self._by_target[cell].row.source]
        if own != list(map(self._get_old, actions)):
            return False
        if old.zone == block.zone == "table":
            return len(own) < len(old.cells)
        is_alike = old.zone == block.zone and own[0].kind[0] == block.cells[0].kind[0]
        has_frame = old.zone == block.zone == "html" or (is_alike and self._old.parts[own[0]].frame)
        return bool(has_frame) and actions[0].has_own_frame

    def _keep(self, cell: Cell) -> _Piece:
        return self._old.text[cell.start : cell.end], self._by_target.get(cell)

    def _render(self, cell: Cell) -> str:
        """Return the content for a source's cell: its old translation, a new one, or a copy."""
        action = self._by_source[cell]
        old = self._get_old(action)
        if action.verb == "restore":
            return action.row.text
        if action.verb != "keep":
            first, last = (bisect_left(self._edits, (n,)) for n in (cell.start, cell.end))
            return edit_range(self._new.text, cell.start, cell.end, self._edits[first:last])
        if not old:
            return ""
        markers = (
            self._old.get_marker(self._old.owners[old]),
            self._new.get_marker(self._new.owners[cell]),
        )
        # A person who writes `1. Mai` means a date, which Markdown takes for a list.
        own, given = map(_NUMBER_MARKER.findall, markers)
        if len(own) > len(given) and not action.has_new_layout and cell.format:
            return cell.format("{}\\{} ".format(*own[-1]) + old.text)
        is_heading = cell.nesting[-1:] == ("Heading",)  # it may have been wrapped, as setext allows
        if (
            ((old.kind, old.key) != (cell.kind, cell.key) or is_heading)
            and cell.format
            and old.format
        ):
            return cell.format(old.text)
        return reindent(self._old.text[old.start : old.end], *markers)

    def _list_staying(self, keeps_markup: bool) -> set[Cell]:
        """Return the target's cells that stay without a source. The record takes any others."""
        staying = {c for c, a in self._by_target.items() if a.source is None and a.verb == "keep"}
        gone = {c for c, a in self._by_target.items() if a.source is None} - staying
        if any(cell.key for cell in staying):  # front matter needs its first and last line
            staying |= {cell for cell in gone if cell.key in FRONT_MATTER_EDGES}
        around: list[Block] = []
        is_table_gone = False
        for block, following in zip_longest(self._old.blocks, self._old.blocks[1:]):
            if following and following.cells[0].kind == "<rule":
                is_table_gone = following.cells[0] in gone
            is_markup = block in self._old.closers or block.cells[0].kind.startswith("<")
            is_item = block.zone == "html" and block.cells[-1].kind in _ITEMS
            has_lost_list = is_item and around and around[-1].cells[0] in gone
            has_lost_table = block.zone == "table" and is_table_gone
            if has_lost_list or has_lost_table or (is_markup and not keeps_markup):
                staying -= set(block.cells)
            if block in self._old.closers:
                around.append(block)
            elif block in self._old.openers:
                around.pop()
        return staying

    def _group_additions(self, keeps_markup: bool) -> dict[Block | None, list[_Item]]:
        """Return the target's blocks that stay without a source, by the block that they follow."""
        groups: dict[Block | None, list[_Item]] = defaultdict(list)
        staying, anchor = self._list_staying(keeps_markup), None
        for block in self._old.blocks:
            opener = self._old.openers.get(block)
            found = (self._by_target[cell].source for cell in (opener or block).cells)
            sources = [self._new.owners[self._new.cells[n]] for n in found if n is not None]
            if sources:
                # Markup that a person has opened around a block stays just before that block.
                opening = []
                while not opener and groups[anchor] and groups[anchor][-1].old in self._old.closers:
                    opening.append(groups[anchor].pop())
                groups[self._new.before[sources[0]]] += reversed(opening)
                anchor = self._new.closers.get(sources[-1], anchor) if opener else sources[-1]
                if not opener and block not in self._framing:
                    left = (cell for cell in block.cells if cell in staying and cell.text)
                    groups[anchor] += [
                        self._loosen(c) for c in left if not self._old.parts[c].is_bound
                    ]
            elif staying.intersection((opener or block).cells) and self._target:
                is_row = block.zone == "table"
                contents = [
                    self._keep(c) if c in staying or not is_row else ("", None) for c in block.cells
                ]
                pieces = _interleave(self._target.split_frame(block), contents)
                groups[anchor].append(_Item(block, pieces, self._old.get_gap(block), block))
        return groups

    def _loosen(self, cell: Cell) -> _Item:
        """Make a paragraph of what is left of a block, such as a dropped column's cell."""
        text, action = self._keep(cell)
        block = Block(cell.start, cell.end, [replace(cell, zone="")])
        return _Item(block, [(text.strip(), action)], "", None)

    def _join(self, items: Sequence[_Item]) -> Iterator[_Piece]:
        """Yield all pieces of the merged file, with the gaps that keep its blocks apart."""
        is_as_source = [item.block for item in items] == self._new.blocks
        previous = None
        for number, item in enumerate(items, 1):
            if item.block is item.old and item.block.zone != "html":
                item = self._reindent_addition(previous, item)
            gap = self._choose_gap(previous, item)
            yield gap if is_as_source else self._source.renumber(gap, number), None
            yield from item.pieces
            previous = item
        yield self._new.text[self._new.blocks[-1].end if self._new.blocks else 0 :], None

    def _reindent_addition(self, previous: _Item | None, item: _Item) -> _Item:
        """Keep an added block inside the item before it, and never indent it into being code."""
        lines, marker = _split_gap(item.gap)
        indent, width = len(marker) - len(marker.lstrip(" ")), 0
        before = self._old.before[item.block]
        if previous:
            width = len(_split_gap(previous.gap)[1])
        if previous and before and before is previous.old:
            width = width if 0 < indent == len(self._old.get_marker(before)) else indent
        elif item.block.cells[0].kind == "code" or indent < width:
            width = indent
        new = " " * width + marker[indent:]
        pieces = [(reindent(text, marker, new), action) for text, action in item.pieces]
        return item._replace(pieces=pieces, gap=lines + new)

    def _choose_gap(self, previous: _Item | None, item: _Item) -> str:
        """Return what stands before a block: as in the source or the target, or else a safe gap."""
        if self._new.before.get(item.block, item) is (previous and previous.block):
            return item.gap
        if not previous:
            return item.gap.lstrip("\r\n")
        is_as_before = _has_old_shape(previous) and _has_old_shape(item)
        if is_as_before and item.old and self._old.before[item.old] is previous.old:
            return _split_gap(self._old.get_gap(item.old))[0] + _split_gap(item.gap)[1]
        zone = item.block.zone if item.block.zone == previous.block.zone else ""
        needed = 0 if zone == "html" else 1 if zone else 2
        breaks = _LINE_BREAK.findall(re.split(r"\d", item.gap)[0])  # before a cue's number
        return "\n" * (needed - len(breaks)) + item.gap


def _has_old_shape(item: _Item) -> bool:
    """Tell whether the target had a block as one of the same kind, and nested in the same way."""
    if not item.old:
        return False
    new, old = item.block.cells[0], item.old.cells[0]
    return (new.kind, new.nesting) == (old.kind, old.nesting)


def _fit_rule(rule: _Item, header: _Item | None) -> _Item:
    """Give the rule under a table's header as many columns as the header has."""
    wanted = sum(action is not None for _, action in header.pieces) if header else 0
    text, action = rule.pieces[1]
    columns = text.strip().strip("|").split("|")
    if wanted in (0, len(columns)):
        return rule
    fitted = (columns + ["---"] * wanted)[:wanted]
    return rule._replace(pieces=[(f"|{'|'.join(fitted)}|", action)])


def _split_gap(gap: str) -> tuple[str, str]:
    """Cut a gap into its whole lines and the marker of the block that follows it."""
    start = max(gap.rfind("\n"), gap.rfind("\r")) + 1
    return gap[:start], gap[start:]


def _interleave(frame: Sequence[str], contents: Sequence[_Piece]) -> list[_Piece]:
    pieces: list[_Piece] = [(frame[0], None)]
    for content, text in zip(contents, frame[1:], strict=True):
        pieces += content, (text, None)
    return pieces


def _escape(text: str, encoding: str) -> str:
    """Write as references the characters that an HTML page's encoding lacks."""
    return text.encode(encoding, "xmlcharrefreplace").decode(encoding)
