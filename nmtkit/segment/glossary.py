"""The glossary: a team's terms with their required translations, and the file that lists them."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import regex

from nmtkit.corpus.rows import (
    SEPARATORS,
    count_filled_cells,
    detect_separators,
    find_header_columns,
    find_heading_language,
    is_header,
    read_rows,
)
from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import Reader, Source, get_extension
from nmtkit.markup.segment import LocatedPart, Span
from nmtkit.text.languages import is_compatible_locale_and_script, to_base_code, to_locale_code
from nmtkit.text.patterns import UNSPACED

# A glossary file, or a map from each term to its translation, or to None if it is to be copied.
GlossaryTerms = str | Path | Mapping[str, str | None]

_LETTER = rf"[\w--[{UNSPACED}]]"
_LAST_WORD = regex.compile(rf"(?r){_LETTER}+", regex.V1)
_TERM_START = rf"(?:(?<!{_LETTER}-?)|(?!{_LETTER}))"
_TERM_END = rf"(?:(?!-?{_LETTER})|(?<!{_LETTER}))"
_STRAY_SEPARATOR = re.compile(r"[,;|](?![\s\d])")
_QUOTED = re.compile(r'^"([^"]*)"$')


class Glossary:
    """A set of terms that can be searched for in text.

    A term in lower case matches in any case. Any other term matches as written, or in capitals.
    """

    def __init__(self, terms: GlossaryTerms, languages: Sequence[str] = ()) -> None:
        """Load the terms. `languages` picks the columns of a file whose header names them."""
        self.used = False  # whether any term has been found
        given = read_glossary(terms, languages) if isinstance(terms, str | Path) else terms
        if not isinstance(given, Mapping) or not all(
            isinstance(term, str) and term.strip() and isinstance(text, str | None)
            for term, text in given.items()
        ):
            raise NmtkitError("a glossary is a file, or maps each term to a translation or None")
        # For each term in lower case, the translation of each of its spellings.
        self._entries: dict[str, dict[str, str | None]] = {}
        for term, translation in given.items():
            spelling = _normalise_cell(term).replace("’", "'")
            spellings = self._entries.setdefault(spelling.lower(), {})
            spellings[spelling] = translation and _normalise_cell(translation)
        self.terms = list(self._entries)
        self._prefixes = {
            tuple(map(_find_last_word, words[:length]))
            for words in map(str.split, self.terms)
            for length in range(1, len(words))
        }
        pattern = rf"(?iV1){_TERM_START}\L<terms>{_TERM_END}"
        self._pattern = regex.compile(pattern, terms=self.terms)

    def is_term_prefix(self, words: list[str]) -> bool:
        """Return whether a term of more words begins with these words."""
        return tuple(map(_find_last_word, words)) in self._prefixes

    def find_terms(self, text: str) -> list[LocatedPart]:
        """Return each term in a text as a span with its translation, and set `used` if any is.

        A term in lower case is found in any case, and others as written or in capitals.
        """
        found = []
        for match in self._pattern.finditer(text.replace("’", "'")) if self.terms else ():
            written, spellings = match[0], self._entries.get(match[0].lower(), {})
            allowed = [other for other in spellings if other.islower() or written.isupper()]
            if spelling := written if written in spellings else next(iter(allowed), None):
                start, end = match.span()
                source = text[start:end]
                span = Span("term", spellings[spelling] or source, source, guessed=True)
                found.append(LocatedPart(start, end, span))
                self.used = True
        return found


def _find_last_word(text: str) -> str:
    """Return the last run of letters and digits in a text, in lower case."""
    found = _LAST_WORD.search(text)
    return found[0].lower() if found else ""


def _normalise_cell(text: str) -> str:
    """Normalise a term or its translation to NFC, with single spaces between its words."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_glossary(
    path: str | Path, languages: Sequence[str], is_shared: bool = False
) -> dict[str, str | None]:
    """Read a table of terms and translations, or TBX. A term that is to be copied maps to None.

    A header may name the columns. Otherwise they are the first two, and the rest are notes.
    A table that `is_shared` by several languages needs no column for this one.
    """
    if get_extension(path) == ".tbx":
        return _read_term_base(path, languages)
    reader = Reader(path)
    lines = list(reader)
    if lines and lines[0].lstrip().startswith(("<?xml", "<martif", "<tbx")):
        raise NmtkitError(
            f"{reader.name} is XML, and no table; if it is TBX, end its name with .tbx"
        )
    candidates = [] if any("\t" in line for line in lines) else detect_separators(lines)
    separator = SEPARATORS[candidates[0]] if len(candidates) == 1 else "\t"
    all_rows = read_rows(lines, iter(()), separator, separator != "\t", reader.name, 1)
    rows = [(number, cells) for number, cells in all_rows if count_filled_cells(cells)]
    header = rows.pop(0)[1] if rows and is_header(rows[0][1], languages) else []
    columns, others = [0, 1], list[int]()
    if is_shared:
        columns, others = _find_shared_columns(header, languages)
    elif header:
        columns = find_header_columns(header, languages, reader.name) or columns
    terms: dict[str, str | None] = {}
    for number, cells in rows:
        try:
            term, translation = _parse_row(cells, columns)
            if translation and is_shared and not others:
                raise LineError("name each column's language in a first line, as in en,de,fr")
            if not translation and any(cells[n].strip() for n in others if n < len(cells)):
                continue  # only other languages have a rule for it
            if terms.setdefault(term, translation) != translation:
                raise LineError(f"{quote(term)} has another translation on an earlier line")
        except LineError as error:
            raise error.at(reader.name, number) from None
    return terms


def _read_term_base(path: str | Path, languages: Sequence[str]) -> dict[str, str | None]:
    """Read the terms that a TBX file has in both languages, each with its preferred translation."""
    from nmtkit.formats.tbx import read_concepts

    if len(languages) < 2:
        raise NmtkitError(f"{path} needs a model that knows its languages; use a table instead")
    rows: dict[str, set[str | None]] = defaultdict(set)
    has_source = False
    for terms, is_copied in read_concepts(Source(path)):
        sources, targets = (_choose_terms(terms, language) for language in languages)
        has_source |= bool(sources)
        for term in sources if targets or is_copied else ():
            rows[_normalise_cell(term)].add(None if is_copied else _normalise_cell(targets[0]))
    if not has_source:
        raise NmtkitError(f"{path} has no term in {languages[0]}; name another glossary")
    # A word that stands for several concepts has no one translation that could be demanded.
    return {term: found.pop() for term, found in rows.items() if len(found) == 1}


def _choose_terms(terms: dict[str, list[str]], language: str) -> list[str]:
    """Return a concept's terms in a locale, or else in one that can serve for it."""
    wanted, codes = to_locale_code(language), {to_locale_code(code): code for code in terms if code}
    fitting = [code for code in codes if is_compatible_locale_and_script(code, wanted)]
    return terms[codes[wanted if wanted in codes else fitting[0]]] if fitting else []


def _find_shared_columns(
    header: list[str], languages: Sequence[str]
) -> tuple[list[int], list[int]]:
    """Return the columns of the term and of its translation, and those of all translations.

    A language without a column gets one that lies past every row's end.
    """
    named = {
        n: code for n, cell in enumerate(header) if (code := find_heading_language(cell, languages))
    }
    # A heading that is a code may have a region or a script, and a language's name has neither.
    locales = {n: to_locale_code(header[n].strip()) for n in named}
    locales = {
        n: code if to_base_code(code) == named[n] else named[n] for n, code in locales.items()
    }
    source, target = (
        min(
            (n for n, code in locales.items() if is_compatible_locale_and_script(code, wanted)),
            key=lambda n: locales[n] != wanted,
            default=sys.maxsize,
        )
        for wanted in map(to_locale_code, languages)
    )
    return (
        ([source, target], [n for n in named if n != source]) if source in named else ([0, 1], [])
    )


def _parse_row(cells: list[str], columns: list[int]) -> tuple[str, str | None]:
    """Return the term in a glossary's row, and its translation if it has one."""
    if len(cells) == 1 and _STRAY_SEPARATOR.search(cells[0]):
        raise LineError(
            "this looks like CSV, but other lines do not; put a tab between a term and its "
            "translation, or end the line with a tab if it is one term"
        )
    cells = [_QUOTED.sub(r"\1", _normalise_cell(cell)) for cell in cells]
    term, translation = (cells[column] if column < len(cells) else "" for column in columns)
    if len(cells) == 1:
        term, translation = cells[0], ""
    if not term:
        raise LineError("a glossary's row has a translation but no term")
    return term, translation or None
