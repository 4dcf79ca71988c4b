"""A table's rows: its separator and quoting, and the languages or roles that its header names."""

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

# Other codes are as often words or abbreviations (id, no, to), and count only when asked for.
_COMMON_CODES = frozenset(
    "ar as bn ca cs de el en es et fi fr ga gu hi hu is it ja kn ko lt lv ml mni mr nl or pa pl "  # noqa: SIM905
    "pt ro ru sk sl sv ta tdt te tr uk yue zh".split()
)

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "bars": " ||| "}
_RARE_IN_PROSE = ("tab", "bars")
_QUOTED = r'"(?:[^"]|"")*+"'
_QUOTED_CELL = re.compile(_QUOTED)
# TSV as a spreadsheet writes it. A sample may end inside its last cell.
_QUOTED_TSV = re.compile(rf'(?:(?:{_QUOTED}|[^"\t\n]*+)[\t\n])*+(?:"(?:[^"]|"")*+)?')

Row = tuple[int, list[str]]  # the line it starts on, and its cells


def _split_heading(cell: str) -> list[str]:
    return list(regex.findall(r"[\p{L}\p{M}]+", cell.lower()))


def _identify_language(word: str, wanted: Sequence[str]) -> str | None:
    """Return the base code of the language that a word names or is the code of, or None.

    Most short words are the code or the name of some small language, so a language counts only if
    it is `wanted` or is a common one.
    """
    if word in _ROLES:
        return None
    asked = list(map(to_base_code, wanted))
    if len(word) <= 3 and word.isascii():
        code = to_base_code(word)
        return code if code in asked or code in _COMMON_CODES else None
    named = find_language_code(word)
    return named if named and (named in asked or len(named) == 2) else None


def find_heading_language(heading: str, wanted: Sequence[str]) -> str | None:
    codes = (_identify_language(word, wanted) for word in _split_heading(heading)[:4])
    return next(filter(None, codes), None)


def _is_heading(cell: str, languages: Sequence[str]) -> bool:
    """Return whether a cell reads as a column heading, such as `English` or `source text`."""
    words = _split_heading(cell[:100])
    if not 0 < len(words) <= 3 or cell.rstrip().endswith((".", "!", "?")):
        return False
    if words[0] in _ROLES or _identify_language(words[0], languages):
        if len(words) == 1 or words[1] in _ROLES or re.search(r"[-_(.:\[]", cell):
            return True
        return _identify_language(words[1], languages) is not None and len(words[1]) > 3
    # A language's name may have several words, as in `Brazilian Portuguese`.
    last = _identify_language(words[-1], languages)
    return len(words) > 1 and last is not None and last == find_language_code(cell)


def is_header(cells: Sequence[str], languages: Sequence[str]) -> bool:
    """Return whether a row is a header, in which at least two cells name a language or a role.

    One language's name on both sides, as in `Danish, Danois`, is a sentence pair.
    """
    headings = [cell for cell in cells if _is_heading(cell, languages)]
    if len(headings) == 2 and all(len(cell) > 3 and cell.isalpha() for cell in headings):
        first, second = (find_heading_language(cell, languages) for cell in headings)
        return first is None or first != second
    return len(headings) >= 2


def is_one_sided_header(cells: Sequence[str], languages: Sequence[str]) -> bool:
    """Return whether a row is a header such as `id,source`, with keys and one side only."""
    if len(cells) != 2 or cells[0].strip().lower() not in ("id", "key"):
        return False
    return _is_heading(cells[1], languages) and _split_heading(cells[1]) != _split_heading(cells[0])


def find_header_columns(
    headings: Sequence[str], languages: Sequence[str], name: str
) -> list[int] | None:
    """Return the indices of the source and target columns, if the header shows them.

    A heading may name a language or a role. A header that names other languages is an error.
    """
    named = [find_heading_language(heading, languages) for heading in headings]
    for place, heading in enumerate(headings):
        if heading.strip().lower() in ("id", "no") and named.count(named[place]) > 1:
            named[place] = None  # beside Indonesian or Norwegian, these number the rows
    wanted = list(map(to_base_code, languages))
    if wanted and len(named) - named.count(None) >= 2:
        locales = list(map(to_locale_code, headings)), list(map(to_locale_code, languages))
        if places := _index_unique(named, wanted) or _index_unique(*locales):
            return places
        raise NmtkitError(
            f"the header of {name} names the languages {', '.join(filter(None, named))}, not "
            f"{' and '.join(wanted)} once each; correct them, or give --columns or --no-header"
        )
    roles = list(map(_identify_role, headings))
    for side, code in enumerate(wanted):
        if code in named and len(roles) - roles.count(None) == 1:  # English, Translation
            places = [named.index(code), next(i for i, role in enumerate(roles) if role)]
            return places[::-1] if side else places
    return _index_unique(roles, ["source", "target"])


def _identify_role(heading: str) -> str | None:
    """Return the role, `source` or `target`, of a heading like `Source text`, or else None."""
    words = set(_split_heading(heading)) - _TEXTS
    if len(words) == 1 and words <= _ROLES:
        return "source" if words <= _SOURCES else "target"
    return None


def _index_unique(found: Sequence[str | None], wanted: Sequence[str]) -> list[int] | None:
    """Return the indices of the two `wanted` items in `found`, or None unless each occurs once."""
    if wanted[0] == wanted[1] or any(found.count(item) != 1 for item in wanted):
        return None
    return [found.index(item) for item in wanted]


def count_filled_cells(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def measure_row_widths(rows: Iterable[Sequence[str]]) -> tuple[int, int, int]:
    """Return the commonest row width, the number of rows with it, and that of non-empty rows."""
    widths = Counter(len(cells) for cells in rows if count_filled_cells(cells))
    width = max(widths, key=lambda n: (widths[n], n), default=0)
    return width, widths[width], widths.total()


def detect_separators(sample: list[str]) -> list[str]:
    """Return the names of the separators that best divide these lines into a regular table.

    Tabs and bars are rare in prose, so half the rows are enough to show them. A comma or a
    semicolon must divide most rows alike.
    """
    fits = {}  # the number of regular rows, by separator
    for name, separator in SEPARATORS.items():
        if name in _RARE_IN_PROSE and not (name == "tab" and _has_spreadsheet_quoting(sample)):
            rows = [line.split(separator) for line in sample]
        else:
            rows = _parse_sample(sample, separator)
        titles = next((i for i, cells in enumerate(rows) if len(cells) > 1), 0)
        width, regular, total = measure_row_widths(rows[titles:])
        if width < 2 or regular < total * (0.5 if name in _RARE_IN_PROSE else 0.8):
            continue
        if name in (*_RARE_IN_PROSE, "pipe") or _is_cell_separator(sample, separator):
            fits[name] = regular
    most = max(fits.values(), default=0)
    best = [name for name, regular in fits.items() if regular == most]
    marks = [SEPARATORS[name] for name in best if name not in _RARE_IN_PROSE]
    for name in _RARE_IN_PROSE:
        inside = any(_is_only_in_quotes(SEPARATORS[name], mark, sample) for mark in marks)
        if 2 * fits.get(name, 0) > most and not inside:
            return [name]
    return [name for name in best if name not in _RARE_IN_PROSE]


def _is_cell_separator(sample: list[str], mark: str) -> bool:
    """Return whether a punctuation mark separates cells here. In prose a space would follow it."""
    first = next(line for line in sample if line.strip())
    is_unspaced = bool(re.search(rf'{mark}(\S| +")', "\n".join(sample)))
    return is_unspaced or is_header(first.split(mark), ())


def _is_only_in_quotes(text: str, separator: str, sample: list[str]) -> bool:
    """Return whether `text` occurs only in quoted cells, if the lines are cut at `separator`."""
    cell = rf"(?<![^\n{separator}]){_QUOTED}(?![^\n{separator}])"
    return text not in re.sub(cell, "", "\n".join(sample))


def _parse_sample(sample: list[str], separator: str) -> list[list[str]]:
    """Parse the first lines of a table as CSV, up to any broken quoting."""
    rows: list[list[str]] = []
    with suppress(NmtkitError):  # the sample may end inside a quoted cell
        rows.extend(cells for _, cells in _read_quoted_rows(sample, separator, "", 1))
    return rows


def _has_spreadsheet_quoting(sample: list[str]) -> bool:
    """Return whether these lines of TSV make sense only if their quotes are CSV quoting."""
    text = "\n".join(sample) + "\n"
    if '"' not in text or not _QUOTED_TSV.fullmatch(text):
        return False
    plain = [line.split("\t") for line in sample]
    cells = [cell for row in plain for cell in row if cell]
    quoted = list(filter(_QUOTED_CELL.fullmatch, cells))
    if any('""' in cell[1:-1] for cell in quoted) or len(quoted) == len(cells) > 2:
        return True
    # A cell with a tab or a line break in it leaves ragged rows unless its quotes count.
    _, regular, total = measure_row_widths(plain)
    width, quoted_regular, quoted_total = measure_row_widths(_parse_sample(sample, "\t"))
    return width > 1 and quoted_total - quoted_regular < total - regular


def read_rows(
    sample: list[str],
    rest: Iterator[str],
    separator: str,
    quoted: bool | None,
    name: str,
    first: int,
) -> Iterator[Row]:
    """Parse the lines of `sample` and then of `rest` into rows, numbered from line `first`.

    If `quoted` is None, CSV is read with quoting, and TSV only if its text shows that it has any.
    """
    lines = chain(sample, rest)
    if quoted is None and separator == "\t" and not _has_spreadsheet_quoting(sample):
        if all(map(_could_be_quoted, sample)):
            return _read_ambiguous_tsv(lines, name, first)
        quoted = False
    if quoted is False or len(separator) > 1:
        return enumerate((line.split(separator) for line in lines), first)
    return _read_quoted_rows(lines, separator, name, first)


def _could_be_quoted(line: str) -> bool:
    """Return whether each TSV cell that holds a quote is wholly quoted, as by a spreadsheet."""
    return all(_QUOTED_CELL.fullmatch(cell) for cell in line.split("\t") if '"' in cell)


def _read_ambiguous_tsv(lines: Iterator[str], name: str, first: int) -> Iterator[Row]:
    """Read TSV as unquoted until a line shows whether its quotes are text or CSV quoting."""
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
                yield from _read_quoted_rows(chain([line], lines), "\t", name, number)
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


def _read_quoted_rows(lines: Iterable[str], separator: str, name: str, first: int) -> Iterator[Row]:
    """Parse lines by the quoting rules of CSV, and yield each row with the line it starts on."""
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
