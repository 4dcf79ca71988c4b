"""Reads a glossary from a table, whose rows may also hold a term alone.

A team's terms, and the translations that they must get.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

import regex

from nmtkit.corpus.rows import (
    SEPARATORS,
    count_filled_cells,
    detect_separators,
    find_header_columns,
    is_header,
    read_rows,
)
from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import Reader
from nmtkit.markup.masking import LocatedSpan
from nmtkit.markup.segment import Span
from nmtkit.text.patterns import UNSPACED

_STRAY_SEPARATOR = re.compile(r"[,;|](?![\s\d])")
_QUOTED = re.compile(r'^"([^"]+)"$')


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_glossary(path: str | Path, languages: Sequence[str]) -> dict[str, str | None]:
    """A header may name the columns. Otherwise they are the first two, and the rest are notes."""
    reader = Reader(path)
    lines = list(reader)
    fitting = [] if any("\t" in line for line in lines) else detect_separators(lines)
    separator = SEPARATORS[fitting[0]] if len(fitting) == 1 else "\t"
    found = read_rows(lines, iter(()), separator, separator != "\t", reader.name, 1)
    rows = [(number, cells) for number, cells in found if count_filled_cells(cells)]
    columns = [0, 1]
    if rows and is_header(rows[0][1], languages):
        columns = find_header_columns(rows.pop(0)[1], languages, reader.name) or columns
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


GlossaryTerms = (
    str | Path | Mapping[str, str | None]
)  # a file, or None for a term that stays as it is

_LETTER = rf"[\w--[{UNSPACED}]]"
_LAST_WORD = regex.compile(rf"(?r){_LETTER}+", regex.V1)


def _key(term: str) -> str:
    return term.lower().replace("’", "'")


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text)
    return found[0].lower() if found else ""


class Glossary:
    """A term in lower case is found in any case. Others are found as written, or in capitals."""

    def __init__(self, terms: GlossaryTerms, languages: Sequence[str] = ()) -> None:
        """`languages` pick the columns of a table whose header names them."""
        self.used = False  # whether any term has been found
        given = read_glossary(terms, languages) if isinstance(terms, str | Path) else terms
        if not isinstance(given, Mapping) or not all(
            isinstance(term, str) and term.strip() and isinstance(text, str | None)
            for term, text in given.items()
        ):
            raise NmtkitError("a glossary is a file, or maps each term to a translation or None")
        self._entries: dict[str, dict[str, str | None]] = {}
        for term, translation in given.items():
            forms = self._entries.setdefault(_key(tidy(term)), {})
            forms[tidy(term).replace("’", "'")] = translation and tidy(translation)
        self.terms = list(self._entries)
        self._beginnings = {
            tuple(map(_last_word, words[:length]))
            for words in map(str.split, self.terms)
            for length in range(1, len(words))
        }
        edge = rf"(?:(?<!{_LETTER}-?)|(?!{_LETTER}))", rf"(?:(?!-?{_LETTER})|(?<!{_LETTER}))"
        self._pattern = regex.compile(rf"(?iV1){edge[0]}\L<terms>{edge[1]}", terms=self.terms)

    def may_go_on(self, words: list[str]) -> bool:
        """Whether a term of more words begins with these."""
        return tuple(map(_last_word, words)) in self._beginnings

    def find(self, text: str) -> list[LocatedSpan]:
        found = []
        for match in self._pattern.finditer(text.replace("’", "'")) if self.terms else ():
            written, forms = match[0], self._entries.get(_key(match[0]), {})
            fitting = [form for form in forms if form.islower() or written.isupper()]
            if form := written if written in forms else next(iter(fitting), None):
                start, end = match.span()
                source = text[start:end]
                span = Span("term", forms[form] or source, source, guessed=True)
                found.append(LocatedSpan(start, end, span))
                self.used = True
        return found
