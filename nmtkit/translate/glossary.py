"""A team's terms, and the translations that they must get."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path

import regex

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import Reader
from nmtkit.markup.guessing import Found
from nmtkit.markup.segment import Span
from nmtkit.text.scripts import UNSPACED

Terms = str | Path | Mapping[str, str | None]  # a file, or None for a term that stays as it is

_LETTER = rf"[\w--[{UNSPACED}]]"
_CSV, _QUOTED = regex.compile(r"[,;|](?![\s\d])"), regex.compile(r'^"([^"]+)"$')
_LAST_WORD = regex.compile(rf"(?r){_LETTER}+", regex.V1)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _key(term: str) -> str:
    return term.lower().replace("’", "'")


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text)
    return found[0].lower() if found else ""


def _read(path: str | Path) -> dict[str, str | None]:
    terms: dict[str, str | None] = {}

    def parse(line: str) -> None:
        term, *rest = map(_tidy, line.rstrip().split("\t"))
        if not rest and "\t" not in line and _CSV.search(term):
            raise LineError(
                "this looks like CSV; put a tab between a term and its translation, "
                "or end the line with a tab if it is one term"
            )
        term, *rest = (_QUOTED.sub(r"\1", cell) for cell in (term, *rest))
        if len(rest) > 1 or (rest and not term):
            raise LineError("a glossary line is a term, or a term, a tab and its translation")
        translation = rest[0] if rest else None
        if term and terms.setdefault(term, translation) != translation:
            raise LineError(f"{quote(term)} has another translation on an earlier line")

    for _ in Reader(path).parsed(parse):
        pass
    return terms


class Glossary:
    """A term in lower case is found in any case. Others are found as written, or in capitals."""

    def __init__(self, terms: Terms) -> None:
        given = _read(terms) if isinstance(terms, str | Path) else terms
        if not isinstance(given, Mapping) or not all(
            isinstance(term, str) and term.strip() and isinstance(text, str | None)
            for term, text in given.items()
        ):
            raise NmtkitError("a glossary is a file, or maps each term to a translation or None")
        self._entries: dict[str, dict[str, str | None]] = {}
        for term, translation in given.items():
            forms = self._entries.setdefault(_key(_tidy(term)), {})
            forms[_tidy(term).replace("’", "'")] = translation and _tidy(translation)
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

    def find(self, text: str) -> list[Found]:
        found = []
        for match in self._pattern.finditer(text.replace("’", "'")) if self.terms else ():
            written, forms = match[0], self._entries.get(_key(match[0]), {})
            fitting = [form for form in forms if form.islower() or written.isupper()]
            if form := written if written in forms else next(iter(fitting), None):
                start, end = match.span()
                source = text[start:end]
                span = Span("term", forms[form] or source, source, guessed=True)
                found.append(Found(start, end, span))
        return found
