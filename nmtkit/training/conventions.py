"""Measures a corpus's conventions while `mask` reads it, and keeps them in a file for `train`."""

from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path

import regex

from nmtkit.io.stored import Format
from nmtkit.io.typed import checked
from nmtkit.text.conventions import SPACED_AFTER, SPACED_BEFORE, Conventions, fingerprint

FORMAT = Format("conventions file", 1)

_FEWEST_EXAMPLES = 10  # different words in a setting
_SPACE = r"[ \u00a0\u202f\u2009]"
_VARYING = regex.compile(
    rf"""(?x)
    (?<= \p{{L}} ) (?<apostrophe> ['’] ) (?= \p{{L}} )
    | (?<ellipsis> … | \.\.\. )
    | (?<space> {_SPACE} ) (?= (?<mark> [{SPACED_BEFORE}] ) (?! [\w:] ) )  # not :role: or %s
    | (?<mark> [{SPACED_AFTER}] ) (?<space> {_SPACE} )
    """
)
_CURLY_APOSTROPHE = regex.compile(r"(?<=\p{L})’(?=\p{L})")


def plain_typography(text: str) -> str:
    """The one form in which a model learns it."""
    return text if text.isascii() else _CURLY_APOSTROPHE.sub("'", text).replace("…", "...")


class ConventionCounts:
    def __init__(self) -> None:
        self._forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add_target(self, text: str) -> None:
        for found in _VARYING.finditer(text):
            self._forms[found["mark"] or str(found.lastgroup)][found["space"] or found[0]] += 1

    def add_literal(self, setting: str, word: str, copied: bool) -> None:
        self._votes[setting][word] += 1 if copied else -1

    def conventions(self) -> Conventions:
        usual = {what: forms.most_common(1)[0][0] for what, forms in self._forms.items()}
        apostrophe, ellipsis = usual.pop("apostrophe", "'"), usual.pop("ellipsis", "...")
        spaces = {mark: space for mark, space in usual.items() if space != " "}
        copies, exceptions = {}, []
        for setting, votes in self._votes.items():
            if len(votes) >= _FEWEST_EXAMPLES:
                copied = {word: balance > 0 for word, balance in votes.items() if balance}
                copies[setting] = usually = sum(copied.values()) > len(votes) / 2
                exceptions += [fingerprint(setting, w) for w in copied if copied[w] != usually]
        return Conventions(apostrophe, ellipsis, spaces, copies, tuple(sorted(exceptions)))


def write_conventions(path: str | Path, conventions: Conventions) -> None:
    FORMAT.write(path, {"conventions": asdict(conventions)}, {})


def read_conventions(path: str | Path | None) -> Conventions:
    if path is None:
        return Conventions()
    with FORMAT.read(path) as (record, _):
        conventions: Conventions = checked(Conventions, record["conventions"], "conventions")
        return conventions
