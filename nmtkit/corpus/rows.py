"""What a table's header row says.

Cuts a table's lines into cells: which separator it has, and whether cells are quoted.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

import regex

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import MAX_LINE
from nmtkit.report import log
from nmtkit.text.languages import find_language_code, to_base_code, to_locale_code

_SOURCES = frozenset({"source", "src", "original", "msgid"})
_TARGETS = frozenset({"target", "trg", "tgt", "translation", "reference", "msgstr"})
_TEXTS = frozenset({"text", "sentence"})
_ROLES = _SOURCES | _TARGETS | _TEXTS


def _words(cell: str) -> list[str]:
    return list(regex.findall(r"[\p{L}\p{M}]+", cell.lower()))


def _language(word: str, wanted: Sequence[str]) -> str | None:
    """The language that a word names or is the code of.

    Most short words are the code or the name of some small language, so a language counts only
    if it is asked for or has a two-letter code.
    """
    if word in _ROLES:
        return None
    asked = list(map(to_base_code, wanted))
    if len(word) <= 3 and word.isascii():
        code = to_base_code(word)
        return code if code in asked or code in _COMMON else None
    named = find_language_code(word)
    return named if named and (named in asked or len(named) == 2) else None


# Other codes are as often words or abbreviations (id, no, to), and count only when asked for.
_COMMON = frozenset(
    "ar as bn ca cs de el en es et fi fr ga gu hi hu is it ja kn ko lt lv ml mni mr nl or pa pl "  # noqa: SIM905
    "pt ro ru sk sl sv ta tdt te tr uk yue zh".split()
)


def _heading_language(heading: str, wanted: Sequence[str]) -> str | None:
    return next(filter(None, (_language(word, wanted) for word in _words(heading)[:4])), None)


def _is_heading(cell: str, languages: Sequence[str]) -> bool:
    words = _words(cell[:100])
    if not 0 < len(words) <= 3 or cell.rstrip().endswith((".", "!", "?")):
        return False
    if words[0] in _ROLES or _language(words[0], languages):
        if len(words) == 1 or words[1] in _ROLES or re.search(r"[-_(.:\[]", cell):
            return True
        return _language(words[1], languages) is not None and len(words[1]) > 3
    # Brazilian Portuguese
    last = _language(words[-1], languages)
    return len(words) > 1 and last is not None and last == find_language_code(cell)


def is_header(cells: Sequence[str], languages: Sequence[str]) -> bool:
    """Whether two cells name a language or a role. `Danish, Danois` is a pair."""
    headings = [cell for cell in cells if _is_heading(cell, languages)]
    if len(headings) == 2 and all(len(cell) > 3 and cell.isalpha() for cell in headings):
        first, second = (_heading_language(cell, languages) for cell in headings)
        return first is None or first != second
    return len(headings) >= 2


def is_one_sided_header(cells: Sequence[str], languages: Sequence[str]) -> bool:
    """Whether this is a header such as `id,source`, which has keys and one side only."""
    if len(cells) != 2 or cells[0].strip().lower() not in ("id", "key"):
        return False
    return _is_heading(cells[1], languages) and _words(cells[1]) != _words(cells[0])


def find_header_columns(
    headings: Sequence[str], languages: Sequence[str], name: str
) -> list[int] | None:
    """The places of source and target, if the header names their languages or their roles."""
    named = [_heading_language(heading, languages) for heading in headings]
    for place, heading in enumerate(headings):
        if heading.strip().lower() in ("id", "no") and named.count(named[place]) > 1:
            named[place] = None  # beside Indonesian or Norwegian, these number the rows
    wanted = list(map(to_base_code, languages))
    if wanted and len(named) - named.count(None) >= 2:
        for codes, asked in (
            (named, wanted),
            (map(to_locale_code, headings), map(to_locale_code, languages)),
        ):
            if places := _once_each(list(codes), list(asked)):
                return places
        raise NmtkitError(
            f"the header of {name} names the languages {', '.join(filter(None, named))}, not "
            f"{' and '.join(wanted)} once each; correct them, or give --columns or --no-header"
        )
    roles = list(map(_role, headings))
    for side, code in enumerate(wanted):
        if code in named and len(roles) - roles.count(None) == 1:  # English, Translation
            places = [named.index(code), next(i for i, role in enumerate(roles) if role)]
            return places[::-1] if side else places
    return _once_each(roles, ["source", "target"])


def _role(heading: str) -> str | None:
    """`source` for `Source text`, but nothing for `source_id`."""
    words = set(_words(heading)) - _TEXTS
    if len(words) == 1 and words <= _ROLES:
        return "source" if words <= _SOURCES else "target"
    return None


def _once_each(found: Sequence[str | None], wanted: Sequence[str]) -> list[int] | None:
    if wanted[0] == wanted[1] or any(found.count(item) != 1 for item in wanted):
        return None
    return [found.index(item) for item in wanted]


SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "bars": " ||| "}
_RARE_IN_PROSE = ("tab", "bars")
_QUOTED = r'"(?:[^"]|"")*+"'
_QUOTED_CELL = re.compile(_QUOTED)
# As a spreadsheet writes TSV. A sample may end inside its last cell.
_QUOTED_TSV = re.compile(rf'(?:(?:{_QUOTED}|[^"\t\n]*+)[\t\n])*+(?:"(?:[^"]|"")*+)?')

Row = tuple[int, list[str]]  # the line it starts on, and its cells


def count_filled_cells(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def measure_row_widths(rows: Iterable[Sequence[str]]) -> tuple[int, int, int]:
    """The commonest number of cells, how many rows have it, and how many rows are not empty."""
    widths = Counter(len(cells) for cells in rows if count_filled_cells(cells))
    width = max(widths, key=lambda n: (widths[n], n), default=0)
    return width, widths[width], widths.total()


def detect_separators(sample: list[str]) -> list[str]:
    """Tabs and bars are rare in prose. A comma counts only if it gives a regular table."""
    fits = {}  # the number of regular rows
    for name, separator in SEPARATORS.items():
        if name in _RARE_IN_PROSE and not (name == "tab" and _spreadsheet_quoted(sample)):
            rows = [line.split(separator) for line in sample]
        else:
            rows = _sample_rows(sample, separator)
        titles = next((i for i, cells in enumerate(rows) if len(cells) > 1), 0)
        width, regular, total = measure_row_widths(rows[titles:])
        if width < 2 or regular < total * (0.5 if name in _RARE_IN_PROSE else 0.8):
            continue
        if name in (*_RARE_IN_PROSE, "pipe") or _divides_cells(sample, separator):
            fits[name] = regular
    most = max(fits.values(), default=0)
    best = [name for name, regular in fits.items() if regular == most]
    marks = [SEPARATORS[name] for name in best if name not in _RARE_IN_PROSE]
    for name in _RARE_IN_PROSE:
        inside = any(_only_in_quotes(SEPARATORS[name], mark, sample) for mark in marks)
        if 2 * fits.get(name, 0) > most and not inside:
            return [name]
    return [name for name in best if name not in _RARE_IN_PROSE]


def _divides_cells(sample: list[str], mark: str) -> bool:
    """In prose a space follows the mark, and in a table seldom."""
    first = next(line for line in sample if line.strip())
    return bool(re.search(rf'{mark}(\S| +")', "\n".join(sample))) or is_header(
        first.split(mark), ()
    )


def _only_in_quotes(text: str, separator: str, sample: list[str]) -> bool:
    cell = rf"(?<![^\n{separator}]){_QUOTED}(?![^\n{separator}])"
    return text not in re.sub(cell, "", "\n".join(sample))


def _sample_rows(sample: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(NmtkitError):  # the sample may end inside a quoted cell
        rows.extend(cells for _, cells in _quoted_rows(sample, separator, "", 1))
    return rows


def _spreadsheet_quoted(sample: list[str]) -> bool:
    """Whether these lines of TSV make sense only as a spreadsheet's, with its quoting."""
    text = "\n".join(sample) + "\n"
    if '"' not in text or not _QUOTED_TSV.fullmatch(text):
        return False
    plain = [line.split("\t") for line in sample]
    cells = [cell for row in plain for cell in row if cell]
    quoted = list(filter(_QUOTED_CELL.fullmatch, cells))
    if any('""' in cell[1:-1] for cell in quoted) or len(quoted) == len(cells) > 2:
        return True
    # A cell with a tab or a line break in it leaves ragged rows unless its quotes count.
    (_, regular, total), (width, even, rows) = map(
        measure_row_widths, (plain, _sample_rows(sample, "\t"))
    )
    return width > 1 and rows - even < total - regular


def read_rows(
    sample: list[str],
    rest: Iterator[str],
    separator: str,
    quoted: bool | None,
    name: str,
    first: int,
) -> Iterator[Row]:
    """The rows from line `first` on. Unless `quoted` says, CSV has quoting and TSV may have."""
    lines = chain(sample, rest)
    if quoted is None and separator == "\t" and not _spreadsheet_quoted(sample):
        if all(map(_could_be_quoted, sample)):
            return _undecided_rows(lines, name, first)
        quoted = False
    if quoted is False or len(separator) > 1:
        return enumerate((line.split(separator) for line in lines), first)
    return _quoted_rows(lines, separator, name, first)


def _could_be_quoted(line: str) -> bool:
    """A spreadsheet quotes the whole of any cell that has a quote."""
    return all(_QUOTED_CELL.fullmatch(cell) for cell in line.split("\t") if '"' in cell)


def _undecided_rows(lines: Iterator[str], name: str, first: int) -> Iterator[Row]:
    """TSV, read as plain until a line shows whose its quotes are."""
    unclear = 0  # the first line with a cell in quotes
    for number, line in enumerate(lines, first):
        cells = line.split("\t")
        if '"' in line:
            if not _could_be_quoted(line):
                yield from enumerate((text.split("\t") for text in chain([line], lines)), number)
                return
            if any('""' in cell[1:-1] for cell in cells):
                if unclear:
                    raise LineError(
                        f"quotes are doubled as by a spreadsheet, but those of line {unclear} "
                        "were taken for text; give --quoting csv, or --quoting none"
                    ).at(name, number)
                yield from _quoted_rows(chain([line], lines), "\t", name, number)
                return
            unclear = unclear or number
        yield number, cells
    if unclear:
        log.warning(
            "%s, line %d: the quotes round a whole cell are kept as text; if a spreadsheet "
            "added them give --quoting csv, and otherwise --quoting none",
            name,
            unclear,
        )


def _quoted_rows(lines: Iterable[str], separator: str, name: str, first: int) -> Iterator[Row]:
    csv.field_size_limit(MAX_LINE)
    parser = csv.reader(
        (line.replace("\r", " ") + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    number = first
    try:
        for cells in parser:
            yield number, cells
            number = first + parser.line_num
    except csv.Error as error:
        raise LineError(
            f"broken quoting ({error}); a quoted cell must be closed, and quotes in it doubled; "
            "if all quotes are text, give --quoting none"
        ).at(name, number) from None
