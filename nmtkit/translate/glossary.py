"""A team's terms, and the translations that they must get."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import regex

from nmtkit.errors import NmtkitError
from nmtkit.markup.guessing import Found
from nmtkit.markup.segment import Span
from nmtkit.text.scripts import UNSPACED
from nmtkit.translate.glossary_file import read_glossary, tidy

Terms = str | Path | Mapping[str, str | None]  # a file, or None for a term that stays as it is

_LETTER = rf"[\w--[{UNSPACED}]]"
_LAST_WORD = regex.compile(rf"(?r){_LETTER}+", regex.V1)


def _key(term: str) -> str:
    return term.lower().replace("’", "'")


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text)
    return found[0].lower() if found else ""


class Glossary:
    """A term in lower case is found in any case. Others are found as written, or in capitals."""

    def __init__(self, terms: Terms, languages: Sequence[str] = ()) -> None:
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
                self.used = True
        return found
