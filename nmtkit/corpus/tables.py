"""Pairs from a table: TSV, CSV with commas or semicolons, or `a ||| b`."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from nmtkit.corpus.headings import columns_for, is_header
from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import MAX_LINE, Reader
from nmtkit.report import log

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "bars": " ||| "}
_SAMPLE = 200
_TITLE_ROWS = 5
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')

Row = tuple[int, list[str]]  # the line it starts on, and its cells


def read_table(
    reader: Reader,
    columns: Sequence[str] | None = None,
    separator: str | None = None,
    header: bool | None = None,
    languages: Sequence[str] = (),
) -> Iterator[tuple[str, str]]:
    """Two columns, by number, heading or language. What is None is found from the first rows."""
    lines = iter(reader)
    sample = list(islice(lines, _SAMPLE))
    if not any(line.strip() for line in sample):
        yield from (("", "") for _ in _blank(chain(sample, lines), reader.name))
        return
    skipped = 0
    if declared := re.fullmatch(r"sep=(.)", sample[0]):  # Excel's way of naming the separator
        separator, sample, skipped = separator or declared[1], sample[1:], 1
    separator = separator or _separator(sample, reader)
    quoted = len(separator) == 1 and (separator != "\t" or _quotes_cells(sample))
    rows = _rows(chain(sample, lines), separator, quoted, reader.name, skipped)
    head = list(islice(rows, _SAMPLE))
    by_name = columns is not None and not all(column.isdecimal() for column in columns)
    start = _header_row(head, languages, True if by_name else header)
    if start is not None:
        log.info("%s: line %d is a header; the pairs start below it", reader.name, head[start][0])
    headings = [] if start is None else head[start][1]
    body = head if start is None else head[start + 1 :]
    width = _usual_width([cells for _, cells in body])[0] if not headings else len(headings)
    columns = columns or columns_for(headings, languages, reader.name)
    first, second = _positions(columns, headings, body, reader.name)
    for number, cells in chain(body, rows):
        if not _filled(cells):
            yield "", ""
        elif len(cells) <= max(first, second) or _filled(cells[width:]):
            raise LineError(
                f"{len(cells)} column(s) where {max(width, first + 1, second + 1)} are expected; "
                "remove a title row, and quote or remove a separator inside a sentence"
            ).at(reader.name, number)
        else:
            yield cells[first], cells[second]


def is_table(reader: Reader, named: bool) -> bool:
    """Whether the first rows have columns. Unless `named` as a table, each must have a tab."""
    sample = [line for line in islice(reader, _SAMPLE) if line.strip()]
    if not named:
        return len(sample) > 2 and all("\t" in line.strip() for line in sample)
    try:
        return not sample or bool(_separator(sample, reader))
    except NmtkitError:
        return False


def _blank(lines: Iterable[str], name: str) -> Iterator[str]:
    for line in lines:
        if line.strip():
            raise NmtkitError(f"{name} starts with {_SAMPLE} blank lines; remove them")
        yield line


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells, and the share of the rows that have it."""
    widths = Counter(len(cells) for cells in rows if _filled(cells))
    if not widths:
        return 0, 0.0
    width = max(widths, key=lambda n: (widths[n], n))
    return width, widths[width] / widths.total()


def _separator(sample: list[str], reader: Reader) -> str:
    """Tabs and bars are rare in prose. A comma counts only if it gives a regular table."""
    fits = {}
    for name, separator in SEPARATORS.items():
        rows: list[list[str]] = []
        try:
            quoted = name in ("comma", "semicolon", "pipe")
            rows.extend(cells for _, cells in _rows(sample, separator, quoted, "", 0))
        except NmtkitError:
            pass  # the sample may end inside a quoted cell
        while len(rows) > 1 and len(rows[0]) == 1:
            del rows[0]  # titles
        width, share = _usual_width(rows)
        if width > 1 and share >= (0.5 if name in ("tab", "bars") else 0.8):
            fits[name] = share
    for name in ("tab", "bars"):
        if name in fits:
            return SEPARATORS[name]
    best = [name for name, share in fits.items() if share == max(fits.values())]
    # In prose a space follows the mark, and in a table seldom.
    text = "\n".join(sample)
    first = next(line for line in sample if line.strip())
    best = [
        name
        for name in best
        if re.search(rf'\{SEPARATORS[name]}(\S| +")', text)
        or name == "pipe"
        or is_header(first.split(SEPARATORS[name]), ())
    ]
    if len(best) == 1:
        return SEPARATORS[best[0]]
    if best:
        raise NmtkitError(
            f"{reader.name} can be read with a {' or a '.join(best)} between its columns; "
            "say which with --separator"
        )
    raise NmtkitError(
        f"{reader.name} is not a table: no tab, comma or semicolon divides its rows alike; "
        "give two text files, or --separator"
    )


def _quotes_cells(sample: list[str]) -> bool:
    """Whether a spreadsheet quoted this TSV. Elsewhere a quote is part of the sentence."""
    cells = [cell for line in sample for cell in line.split("\t") if cell]
    marked = [cell for cell in cells if '"' in cell]
    if not marked or not all(_QUOTED_CELL.fullmatch(cell) for cell in marked):
        return False
    return any('""' in cell[1:-1] for cell in marked) or len(marked) == len(cells) > 2


def _rows(
    lines: Iterable[str], separator: str, quoted: bool, name: str, skipped: int
) -> Iterator[Row]:
    if not quoted:
        yield from enumerate((line.split(separator) for line in lines), skipped + 1)
        return
    csv.field_size_limit(MAX_LINE)
    parser = csv.reader(
        (line.replace("\r", " ") + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    number = skipped + 1
    try:
        for cells in parser:
            yield number, cells
            number = skipped + parser.line_num + 1
    except csv.Error as error:
        raise LineError(
            f"broken quoting ({error}); a quoted cell must be closed, and quotes in it doubled"
        ).at(name, number) from None


def _header_row(head: list[Row], languages: Sequence[str], header: bool | None) -> int | None:
    """Where the header is: the first row with two cells filled, below any title."""
    index = next((i for i, (_, cells) in enumerate(head) if _filled(cells) > 1), None)
    if index is None or header is False or sum(_filled(c) for _, c in head[:index]) > _TITLE_ROWS:
        return None
    return index if header or is_header(head[index][1], languages) else None


def _positions(
    columns: Sequence[str] | None, headings: list[str], body: list[Row], name: str
) -> list[int]:
    if columns is None:
        used = Counter(i for _, cells in body for i, cell in enumerate(cells) if cell.strip())
        usual = sorted(i for i in used if 2 * used[i] > max(used.values()))
        if len(usual) > 2:
            raise NmtkitError(
                f"{name} has {len(usual)} columns; say which two hold the sentences, "
                "as in --columns 1,2"
            )
        return usual if len(usual) == 2 else [0, 1]
    names = [heading.strip().lower() for heading in headings]
    for column in columns:
        if not column.isdecimal() and column.lower() not in names:
            raise NmtkitError(
                f"{name} has no column {quote(column)}; its first row is {quote(' '.join(names))}"
            )
    return [int(c) - 1 if c.isdecimal() else names.index(c.lower()) for c in columns]
