"""Carrying a page's record over to parts that an earlier release cut in another way.

A release that did not know some syntax took its lines for a paragraph, and joined them. A row for
such a paragraph is recognised by the lines of today's source whose joined text it fingerprints.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from nmtkit.formats.blocks import Cell, compute_canonical, reindent
from nmtkit.formats.pages import Page
from nmtkit.formats.record import RecordRow, compute_fingerprint, compute_sketch
from nmtkit.update.history import make_link

_MOST_CUTS = 16  # lines of markup in an old paragraph
_LINE = re.compile(r"(?m)^(?:[ \t>]|(?:[-*+:]|#{1,6}|\d{1,9}[.)])[ \t])*+(.*\S|)")
# These were single parts of code. The second is tried after a blank or a less indented line.
_HIGHLIGHT = re.compile(r"(?s)(?P<code>\{[%{][-<\s]*+highlight\b.*?(?:(?:end|/)highlight|\Z))")
_INDENTED = re.compile(
    r"""
    (?: ^ (?P<outer> [ ]{0,40}+ ) \S .*+ \n (?= (?P=outer)[ ] ) | ^ [ \r]*+ \n )
    (?= (?P<inner> [ ]{4,}+ )
        (?P<code> \S .*+ (?: (?: \n [ \r]*+ $ )*+ \n (?P=inner) .*+ ){0,200}+ ) )
    """,
    re.VERBOSE | re.MULTILINE,
)


class _Stretch(NamedTuple):
    """The range of an old part in a page, and today's cells that overlap it."""

    start: int
    end: int
    cells: list[Cell]


def regroup_rows(rows: Sequence[RecordRow], source: Page, target: Page) -> list[RecordRow]:
    """Return a page's rows, with those of an earlier reading replaced by rows for today's parts."""
    current = {(part.key, part.fingerprint) for part in source.parts.values()}
    stale = {
        number: row
        for number, row in enumerate(rows)
        if row.source and row.state != "obsolete" and (row.key, row.source) not in current
    }
    known = {(row.key, row.source) for row in rows}
    originals = _find_stretches(source, {row.source for row in stale.values()}, known)
    stale = {number: row for number, row in stale.items() if row.source in originals}
    known = {(row.key, row.target) for row in rows if (row.key, row.source) in current}
    written = _find_stretches(target, {row.target for row in stale.values()}, known)
    found: dict[int, tuple[_Stretch, _Stretch]] = {}
    for number, row in stale.items():
        olds, news = originals[row.source], written.get(row.target)
        # Where only the source's paragraph has more lines, it has changed.
        if olds and news and (_is_within_prose(news[0]) or not _is_within_prose(olds[0])):
            found[number] = olds.pop(0), news.pop(0)
    if not found:
        return list(rows)
    drafted = sorted(new[:2] for n, (_, new) in found.items() if rows[n].is_by_nmtkit)
    by_cell: dict[Cell, tuple[int, RecordRow]] = {}
    for number, (old, new) in found.items():
        for cell, row in _split_row(rows[number], old, new, source, target):
            if not row.is_by_nmtkit:  # which outweighs the drafts that share its cell
                by_cell[cell] = number, row
            elif _is_untouched(cell, drafted, source, target):
                by_cell.setdefault(cell, (number, row))
    replacements: dict[int, list[RecordRow]] = {
        number: [] for number, (_, new) in found.items() if by_cell.keys() >= set(new.cells)
    }
    for number, row in by_cell.values():
        replacements.setdefault(number, []).append(row)
    return _replace_rows(rows, replacements)


def _find_stretches(
    page: Page, wanted: Set[str], known: Set[tuple[str, str]]
) -> dict[str, list[_Stretch]]:
    """Return the stretches of a page that have the wanted fingerprints, in order.

    One is left out if the keys and fingerprints of all its cells are `known`.
    """
    if not wanted:
        return {}
    cells = list(page.parts)
    starts, ends = [cell.start for cell in cells], [cell.end for cell in cells]
    is_new = [(part.key, part.fingerprint) not in known for part in page.parts.values()]

    def has_new_cell(start: int, end: int) -> bool:
        own = is_new[bisect_right(ends, start) : bisect_left(starts, end)]
        return any(own) or not own  # closing markup is no part

    found = defaultdict(list)
    for start, end, text in chain(_list_old_code(page), _list_old_prose(page, has_new_cell)):
        if has_new_cell(start, end):
            for one in {*map(compute_fingerprint, {text, compute_canonical(text)})} & wanted:
                own = cells[bisect_right(ends, start) : bisect_left(starts, end)]
                found[one].append(_Stretch(start, end, own))
    return found


def _list_old_code(page: Page) -> Iterator[tuple[int, int, str]]:
    """Yield the range and the text of all that may have been one part without prose."""
    for found in chain(_HIGHLIGHT.finditer(page.text), _INDENTED.finditer(page.text)):
        start, end = found.span("code")
        indent = page.file.get_space_before(start).lstrip("\r\n")
        yield start, end, reindent(found["code"].rstrip(), indent, "")
    for block in page.blocks:  # an indented block of HTML was the frame of an empty text
        if block.zone == "html" and page.file.get_space_before(block.start).strip("\r\n"):
            yield block.start, block.end, ""


def _list_old_prose(
    page: Page, is_wanted: Callable[[int, int], bool]
) -> Iterator[tuple[int, int, str]]:
    """Yield the range and the joined text of each run of lines that may have been a paragraph."""
    for is_filled, run in groupby(_LINE.finditer(page.text), lambda line: bool(line[1])):
        lines = list(run)
        if not (is_filled and is_wanted(lines[0].start(), lines[-1].end())):
            continue
        has_marker = [bool(line[0].removesuffix(line[1]).strip(" \t>")) for line in lines]
        # Two lines of plain words were never parted.
        is_plain = [
            line[1][0].isalnum() and not m for line, m in zip(lines, has_marker, strict=True)
        ]
        cuts = [
            0,
            *(n for n, pair in enumerate(pairwise(is_plain), 1) if not all(pair)),
            len(lines),
        ]
        for number, first in enumerate(cuts):
            for last in cuts[number + 1 : number + _MOST_CUTS]:
                text = " ".join(line[1] for line in lines[first:last])
                start, end = lines[first].start(1), lines[last - 1].end()
                yield start, end, text
                if text[0] == ":":  # an :icon: was taken for the mark of a definition
                    yield start, end, text[1:]
                if any(has_marker[last : last + 1]):
                    break


def _is_within_prose(stretch: _Stretch) -> bool:
    """Tell whether a stretch is only some of the lines of a paragraph."""
    if len(stretch.cells) != 1 or (cell := stretch.cells[0]).kind in ("code", "<line"):
        return False
    return cell.start < stretch.start or stretch.end < cell.end


def _split_row(
    row: RecordRow, old: _Stretch, new: _Stretch, source: Page, target: Page
) -> Iterator[tuple[Cell, RecordRow]]:
    """Yield a row for each target cell of an old row. A draft's source stays, so it is redone."""
    is_alike = [cell.kind for cell in old.cells] == [cell.kind for cell in new.cells]
    partners = dict(zip(new.cells, old.cells, strict=True)) if is_alike else {}
    if not is_alike and new.cells and len(old.cells) > 1:  # its markup was translated with it
        partners = {max(new.cells, key=_rank_as_text): max(old.cells, key=_rank_as_text)}
    for cell in new.cells:
        part = target.parts[cell]
        is_same = (part.key, part.fingerprint) == (row.key, row.target)
        if is_same and (row.is_by_nmtkit or not partners):
            yield cell, row
            continue
        own = replace(row, key=part.key, target=part.fingerprint, issues=(), layout="")
        own = replace(own, sketches=(row.sketches[0], compute_sketch(part.text)))
        if cell in partners:
            original = source.parts[partners[cell]]
            sketches = compute_sketch(original.text), own.sketches[1]
            own = replace(own, sketches=sketches, frame=original.frame_fingerprint)
            if row.target == compute_fingerprint("") and part.text != original.text:
                own = replace(own, state="approved")  # a person's edit of a frame has no row
            if not own.is_by_nmtkit:
                doubt = own.doubt if is_alike else "guessed"
                own = replace(own, source=original.fingerprint, doubt=doubt)
        elif partners and not own.is_by_nmtkit:
            own = replace(own, source="")
        yield cell, own


def _rank_as_text(cell: Cell) -> tuple[bool, int]:
    return bool(cell.units), len(cell.text)


def _is_untouched(
    cell: Cell, drafted: Sequence[tuple[int, int]], source: Page, target: Page
) -> bool:
    """Tell whether each line of a target's cell is in a `drafted` range, or is the source's."""
    line_start = target.text.rfind("\n", 0, cell.start) + 1
    for line in _LINE.finditer(target.text, line_start, cell.end):
        before = bisect_right(drafted, (line.start(1), len(target.text)))
        if not (before and line.end() <= drafted[before - 1][1]) and line[1] not in source.text:
            return False
    return True


def _replace_rows(
    rows: Sequence[RecordRow], replacements: dict[int, list[RecordRow]]
) -> list[RecordRow]:
    """Put new rows in the places of old ones, and keep each row's link to the one before it."""
    result: list[RecordRow] = []
    is_relinked: list[bool] = []
    for number, row in enumerate(rows):
        for new in replacements.get(number, [row]):
            result.append(new)
            is_relinked.append(number in replacements or number - 1 in replacements)
    linked = [number for number, row in enumerate(result) if row.after]
    for before, number in zip([*linked[-1:], *linked], linked, strict=False):
        if is_relinked[number] or number == linked[0]:
            result[number] = replace(result[number], after=make_link(result[before]))
    return result
