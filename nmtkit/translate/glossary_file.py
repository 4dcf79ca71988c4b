"""Reads a glossary from a table, whose rows may also hold a term alone."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from nmtkit.corpus.headings import columns_for, is_header
from nmtkit.corpus.rows import SEPARATORS, filled, read_rows, separators_that_fit
from nmtkit.errors import LineError, quote
from nmtkit.io.reader import Reader

_STRAY_SEPARATOR = re.compile(r"[,;|](?![\s\d])")
_QUOTED = re.compile(r'^"([^"]+)"$')


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_glossary(path: str | Path, languages: Sequence[str]) -> dict[str, str | None]:
    """A header may name the columns. Otherwise they are the first two, and the rest are notes."""
    reader = Reader(path)
    lines = list(reader)
    fitting = [] if any("\t" in line for line in lines) else separators_that_fit(lines)
    separator = SEPARATORS[fitting[0]] if len(fitting) == 1 else "\t"
    found = read_rows(lines, iter(()), separator, separator != "\t", reader.name, 1)
    rows = [(number, cells) for number, cells in found if filled(cells)]
    columns = [0, 1]
    if rows and is_header(rows[0][1], languages):
        columns = columns_for(rows.pop(0)[1], languages, reader.name) or columns
    terms: dict[str, str | None] = {}
    for number, cells in rows:
        try:
            _add(terms, cells, columns)
        except LineError as error:
            raise error.at(reader.name, number) from None
    return terms


def _add(terms: dict[str, str | None], cells: list[str], columns: list[int]) -> None:
    if len(cells) == 1 and _STRAY_SEPARATOR.search(cells[0]):
        raise LineError(
            "this looks like CSV, but other lines do not; put a tab between a term and its "
            "translation, or end the line with a tab if it is one term"
        )
    cells = [_QUOTED.sub(r"\1", tidy(cell)) for cell in cells]
    term, translation = (cells[column] if column < len(cells) else "" for column in columns)
    if len(cells) == 1:
        term, translation = cells[0], ""
    if not term:
        raise LineError("a glossary's row has a translation but no term")
    if terms.setdefault(term, translation or None) != (translation or None):
        raise LineError(f"{quote(term)} has another translation on an earlier line")
