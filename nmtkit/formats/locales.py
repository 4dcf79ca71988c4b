"""The locales that files state or that their paths name, and their plural forms."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from nmtkit.formats.document import Reading
from nmtkit.text.languages import GENERIC, OtherLanguages, base_code, full_code

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")

_LOCALE = r"""
    (?:b\+)? (?P<language>[a-z]{2,3})                  # pt; Android's b+sr+Latn
    (?:[-_+] (?:[A-Z][a-z]{3}|han[st]|latn|cyrl))?     # zh-Hans
    (?:[-_+] r?(?P<region>[A-Z]{2}|[a-z]{2}|\d{3}))?   # pt_BR; Android's pt-rBR
"""
_WHOLE = re.compile(_LOCALE, re.VERBOSE)
# In a lookahead, since `to_en.json` is tried from `to` and from `en`.
_IN_PATH = re.compile(rf"(?<![^/._-]) (?=(?P<code>{_LOCALE}) (?:/|\.[\w.]+(?:/|$)|$))", re.VERBOSE)
_PAGES = (".md", ".markdown", ".html", ".htm")  # whose names are words: how-to.md


class Mention(NamedTuple):
    """A locale in a path, as it is spelled there."""

    code: str
    start: int
    end: int


@lru_cache(1000)
def tag_of(code: str) -> str:
    """`pt-BR` for `pt_BR` and `pt-rBR`, and "" for what is no locale that software is found in."""
    from langcodes import tag_is_valid
    from weblate_language_data.plural_tags import PLURAL_TAGS

    found = _WHOLE.fullmatch(code)
    if not found:
        return ""
    language = found["language"]
    tag = re.sub(r"[-_+](?:r(?=[A-Z]{2}$))?", "-", code.removeprefix("b+"))
    is_known = (base_code(language) if len(language) == 2 else language) in PLURAL_TAGS
    return tag if (is_known or language == "zh") and tag_is_valid(tag) else ""


def stated(code: str) -> str:
    """The full code of a language that a file states, or "" if it is none."""
    from langcodes import tag_is_valid

    known = tag_is_valid(code.partition("@")[0]) and base_code(code) not in (GENERIC, "zxx")
    return full_code(code) if known else ""


def mentions(path: str) -> list[Mention]:
    """`fr/`, `values-fr/`, `fr.lproj/`, `fr.json`, `app_fr.arb`, `guide.fr.md` and the like."""
    found: list[Mention] = []
    for match in _IN_PATH.finditer(path):
        start, end = match.span("code")
        before = path[start - 1 : start]
        is_ending = before == "." and end == len(path)
        is_word = before in ("-", "_") and path.endswith(_PAGES) and "/" not in path[end:]
        is_inside = found and start < found[-1].end
        if tag_of(match["code"]) and not (is_ending or is_word or is_inside):
            found.append(Mention(match["code"], start, end))
    return found


def locales_in(path: str | Path) -> list[str]:
    """The tags in a file's name and in its two nearest folders', the nearest first."""
    near = PurePath(*Path(path).absolute().parts[-3:]).as_posix()
    return [tag_of(mention.code) for mention in reversed(mentions(near))]


def same_language(one: str, other: str) -> bool:
    codes = {base_code(one), base_code(other)}
    return len(codes) == 1 or codes == {"nb", "no"}


def check_languages(name: str, own: Sequence[str], reading: Reading) -> None:
    """Refuse a file whose sources or targets are in another language than the model's."""
    for way, language, wanted in zip(("from", "into"), own, reading.languages, strict=False):
        if language and wanted != GENERIC and not same_language(language, wanted):
            raise OtherLanguages(
                f"{name} is for {language}, but the model translates {way} {wanted}; "
                "use another model or another file"
            )


def plural_forms_of(language: str) -> list[str]:
    """The forms that whole numbers take. French has `many` for millions only, and does without."""
    from weblate_language_data.plural_tags import PLURAL_TAGS

    forms: list[str] = PLURAL_TAGS.get(base_code(language), ["one", "other"])
    return ["one", "other"] if forms == ["one", "many", "other"] else forms


def qt_plural_forms(language: str) -> int:
    from weblate_language_data.plural_tags import QT_PLURAL_TAGS

    return len(QT_PLURAL_TAGS.get(base_code(language)) or plural_forms_of(language))
