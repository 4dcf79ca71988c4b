"""What a table's header row says."""

import re
from collections.abc import Sequence

import regex

from nmtkit.errors import NmtkitError
from nmtkit.text.languages import base_code, code_of_name, full_code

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
    asked = list(map(base_code, wanted))
    if len(word) <= 3 and word.isascii():
        code = base_code(word)
        return code if code in asked or code in _COMMON else None
    named = code_of_name(word)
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
    return len(words) > 1 and last is not None and last == code_of_name(cell)


def is_header(cells: Sequence[str], languages: Sequence[str]) -> bool:
    """Whether two cells name a language or a role. `Danish, Danois` is a pair."""
    headings = [cell for cell in cells if _is_heading(cell, languages)]
    if len(headings) == 2 and all(len(cell) > 3 and cell.isalpha() for cell in headings):
        first, second = (_heading_language(cell, languages) for cell in headings)
        return first is None or first != second
    return len(headings) >= 2


def lacks_a_side(cells: Sequence[str], languages: Sequence[str]) -> bool:
    """Whether this is a header such as `id,source`, which has keys and one side only."""
    if len(cells) != 2 or cells[0].strip().lower() not in ("id", "key"):
        return False
    return _is_heading(cells[1], languages) and _words(cells[1]) != _words(cells[0])


def columns_for(headings: Sequence[str], languages: Sequence[str], name: str) -> list[int] | None:
    """The places of source and target, if the header names their languages or their roles."""
    named = [_heading_language(heading, languages) for heading in headings]
    for place, heading in enumerate(headings):
        if heading.strip().lower() in ("id", "no") and named.count(named[place]) > 1:
            named[place] = None  # beside Indonesian or Norwegian, these number the rows
    wanted = list(map(base_code, languages))
    if wanted and len(named) - named.count(None) >= 2:
        for codes, asked in (named, wanted), (map(full_code, headings), map(full_code, languages)):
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
