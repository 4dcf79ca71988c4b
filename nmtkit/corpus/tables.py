"""Reads sentence pairs from a table: TSV, CSV with commas or semicolons, or `a ||| b`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from nmtkit.corpus.rows import (
    SEPARATORS,
    Row,
    count_filled_cells,
    detect_separators,
    find_header_columns,
    is_header,
    is_one_sided_header,
    measure_row_widths,
    read_rows,
)
from nmtkit.corpus.sgml import is_markup_start
from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import STANDARD_INPUT, Reader
from nmtkit.report import log

_SAMPLE = 200
_TITLE_ROWS = 5
_IDENTIFIER = re.compile(r"[\d\W]*|(?=\S*(?:\d|\w[._/]\w))[!-~]+")  # 17, a7f3, menu.open


@dataclass(frozen=True)
class TableLayout:
    """Options for reading a table. A field that is None is detected from the first rows."""

    columns: Sequence[str] | None = None  # by number or by heading
    separator: str | None = None
    header: bool | None = None
    quoted: bool | None = None


def read_table(
    reader: Reader, layout: TableLayout, languages: Sequence[str] = ()
) -> Iterator[tuple[str, str]]:
    """Yield the source and target cell of each row of a table.

    The two columns are chosen by `layout`, or else by the header, or else by their content.
    """
    lines = iter(reader)
    sample = list(islice(lines, _SAMPLE))
    if not any(line.strip() for line in sample):
        for line in chain(sample, lines):
            if line.strip():
                raise NmtkitError(f"{reader.name} starts with {_SAMPLE} blank lines; remove them")
            yield "", ""
        if reader.name != STANDARD_INPUT:
            log.warning("%s is empty", reader.name)
        return
    separator, rows = _open_rows(sample, lines, layout, reader.name)
    headings, body = _split_off_header(list(islice(rows, _SAMPLE)), layout, languages, reader.name)
    width = len(headings) or measure_row_widths(cells for _, cells in body)[0]
    if layout.columns:
        source, target = _resolve_columns(layout.columns, headings, reader.name)
    else:
        by_header = find_header_columns(headings, languages, reader.name)
        source, target = by_header or _guess_text_columns(body, width, reader.name)
    for number, cells in chain(body, rows):
        if not count_filled_cells(cells):
            yield "", ""
        elif len(cells) <= max(source, target) or count_filled_cells(cells[width:]):
            hint = "; --quoting csv reads a spreadsheet's quoted cells" if separator == "\t" else ""
            raise LineError(
                f"{len(cells)} column(s) where {max(width, source + 1, target + 1)} are expected; "
                f"remove a title row, and quote or remove a separator inside a sentence{hint}"
            ).at(reader.name, number)
        else:
            yield cells[source], cells[target]


def _open_rows(
    sample: list[str], rest: Iterator[str], layout: TableLayout, name: str
) -> tuple[str, Iterator[Row]]:
    """Determine a table's separator, and return it with an iterator over all the rows."""
    if is_markup_start(next(line for line in sample if line.strip())):
        raise NmtkitError(
            f"{name} is markup, not a table; give two .sgm files, one for each language, "
            "or --format tmx for a translation memory"
        )
    separator, first = layout.separator, 1
    if declared := re.fullmatch(r"sep=(.)", sample[0]):  # Excel's way of naming the separator
        separator, sample, first = separator or declared[1], sample[1:], 2
    separator = separator or _choose_separator(sample, name)
    return separator, read_rows(sample, rest, separator, layout.quoted, name, first)


def _split_off_header(
    head: list[Row], layout: TableLayout, languages: Sequence[str], name: str
) -> tuple[list[str], list[Row]]:
    """Return the header's cells, which are none without a header, and the rows below it."""
    by_name = layout.columns is not None and not all(map(str.isdecimal, layout.columns))
    start = _find_header_row(head, languages, True if by_name else layout.header)
    headings: list[str] = []
    if start is not None:
        (number, headings), *head = head[start:]
        log.info("%s: line %d is a header; the pairs start below it", name, number)
    elif layout.header is None and head and is_one_sided_header(head[0][1], languages):
        raise LineError(
            "the header names a key and one side only; add the other side's column, "
            "or give --no-header if this row is a pair"
        ).at(name, head[0][0])
    if not head:
        log.warning("%s has no rows below its header", name)
    return headings, head


def is_table(reader: Reader, has_extension: bool) -> bool:
    """Return whether a file's first rows have columns.

    Unless the file has a table's extension, nearly every row needs a tab.
    """
    sample = [line for line in islice(reader, _SAMPLE) if line.strip()]
    tabs = sum("\t" in line.strip() for line in sample)
    if not has_extension:
        return tabs > 2 and tabs >= 0.9 * len(sample)
    if not sample:
        return True
    # A column of sentences that a spreadsheet saved has a mark in a row or two at most.
    return any(
        2 * sum(SEPARATORS[name] in line for line in sample) >= len(sample)
        for name in detect_separators(sample)
    )


def _choose_separator(sample: list[str], name: str) -> str:
    """Return the one separator that fits these lines. None or several are an error."""
    fitting = detect_separators(sample)
    if len(fitting) > 1:
        raise NmtkitError(
            f"{name} can be read with a {' or a '.join(fitting)} between its columns; "
            "say which with --separator"
        )
    if not fitting:
        raise NmtkitError(
            f"{name} is not a table: no tab, comma or semicolon divides its rows alike; "
            "give two text files, or --separator"
        )
    return SEPARATORS[fitting[0]]


def _find_header_row(head: list[Row], languages: Sequence[str], header: bool | None) -> int | None:
    """Return the header's index, or None. It is the first row with two filled cells, if any is."""
    index = next((i for i, (_, cells) in enumerate(head) if count_filled_cells(cells) > 1), None)
    titles = sum(count_filled_cells(cells) for _, cells in head[:index])
    if index is None or header is False or titles > _TITLE_ROWS:
        return None
    return index if header or is_header(head[index][1], languages) else None


def _resolve_columns(columns: Sequence[str], headings: list[str], name: str) -> list[int]:
    """Turn the columns that the user gave, by number from 1 or by heading, into indices."""
    names = [heading.strip().lower() for heading in headings]
    for column in columns:
        if not column.isdecimal() and column.lower() not in names:
            raise NmtkitError(
                f"{name} has no column {quote(column)}; its first row is {quote(' '.join(names))}"
            )
    return [int(c) - 1 if c.isdecimal() else names.index(c.lower()) for c in columns]


def _guess_text_columns(body: list[Row], width: int, name: str) -> list[int]:
    """Return the indices of the two columns with sentences, ignoring any with a few notes."""
    if width <= 2:
        return [0, 1]
    columns = [
        [cells[i].strip() for _, cells in body if i < len(cells) and cells[i].strip()]
        for i in range(width)
    ]
    used = [i for i, column in enumerate(columns) if column]
    if len(used) > 2:
        used = [i for i in used if 2 * len(columns[i]) > max(map(len, columns))]
    if not used or used == [0]:
        return [0, 1]
    if len(used) != 2 or any(_holds_identifiers(columns[i]) for i in used):
        raise NmtkitError(
            f"{name} has {width} columns; say which two hold the sentences, as in --columns 1,2"
        )
    return used


def _holds_identifiers(column: list[str]) -> bool:
    """Return whether most of a column's cells are numbers or keys, and not sentences."""
    return 2 * sum(bool(_IDENTIFIER.fullmatch(cell)) for cell in column) > len(column)
