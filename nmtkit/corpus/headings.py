"""What a table's header row says."""

import re
from collections.abc import Sequence

from nmtkit.errors import NmtkitError
from nmtkit.text.languages import NAMES, WITH_RULES, base_code

_ROLES = frozenset(
    "source target src trg tgt text translation original sentence reference msgid msgstr".split()  # noqa: SIM905
)


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", cell.lower())


def _language(word: str, wanted: Sequence[str]) -> str | None:
    """Many rarer codes are also words (id, no, to), so they count only when asked for."""
    code = NAMES.get(word) or base_code(word)
    return code if word in NAMES or code in WITH_RULES or code in map(base_code, wanted) else None


def is_header(cells: Sequence[str], languages: Sequence[str]) -> bool:
    def is_heading(cell: str) -> bool:
        words = _words(cell)
        if not 0 < len(words) <= 3 or cell.rstrip().endswith((".", "!", "?")):
            return False
        opens = words[0] in _ROLES or _language(words[0], languages)
        goes_on = len(words) == 1 or words[1] in (*_ROLES, *NAMES) or re.search(r"[-_(]", cell)
        return bool(opens and goes_on)

    return sum(map(is_heading, cells)) >= 2


def columns_for(headings: Sequence[str], languages: Sequence[str], name: str) -> list[str] | None:
    """The numbers of the two languages' columns, if the header names languages."""
    named = [
        next(filter(None, (_language(word, languages) for word in _words(heading))), None)
        for heading in headings
    ]
    if not languages or len(named) - named.count(None) < 2:
        return None
    wanted = list(map(base_code, languages))
    if wanted[0] == wanted[1] or [named.count(code) for code in wanted] != [1, 1]:
        raise NmtkitError(
            f"the header of {name} names the languages {', '.join(filter(None, named))}, not "
            f"{' and '.join(wanted)} once each; correct them, or give --columns or --no-header"
        )
    return [str(named.index(code) + 1) for code in wanted]
