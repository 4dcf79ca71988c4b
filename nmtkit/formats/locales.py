"""The locales that files declare or that their paths name.

The paths also show which files of a folder are sources, and where their translations belong.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Edit, ReadOptions, apply_edits
from nmtkit.formats.registry import identify_format
from nmtkit.text.languages import (
    GENERIC,
    OtherLanguagesError,
    is_compatible_locale,
    to_base_code,
    to_locale_code,
)

_LOCALE = r"""
    (?:b\+)? (?P<language>[a-z]{2,3})                  # pt; Android's b+sr+Latn
    (?:[-_+] (?:[A-Z][a-z]{3}|han[st]|latn|cyrl))?     # zh-Hans
    (?:[-_+] r?(?P<region>[A-Z]{2}|[a-z]{2}|\d{3}))?   # pt_BR; Android's pt-rBR
    (?:@[a-z]{4,})?                                    # gettext's sr@latin
"""
_WHOLE = re.compile(_LOCALE, re.VERBOSE)
# The locale is in a lookahead, so that `to_en.json` is tried both from `to` and from `en`.
_IN_PATH = re.compile(rf"(?<![^/._-]) (?=(?P<code>{_LOCALE}) (?:/|\.[\w.]+(?:/|$)|$))", re.VERBOSE)
# These are codes of languages too, but in a path they nearly always mean something else.
_FOLDER_WORDS = {"src", "mac", "lin", "arm", "kde", "sms", "ses", "cmn", "arg", "vol", "tel", "mon"}
_FOLDER_WORDS |= {"its", "may", "per", "pan", "sky", "sun", "lit", "fat", "lag", "ton"}
# The codes of languages that also name programming languages and other subjects of manuals.
SUBJECT_CODES = ("ts", "cs", "sh", "ps", "ml", "io", "os")
_PAGES = (".md", ".markdown", ".html", ".htm")  # their names are made of words: how-to.md


class Mention(NamedTuple):
    """A locale that a path names, and where it does so."""

    tag: str
    start: int
    end: int


@lru_cache(1000)
def parse_path_locale(code: str) -> str:
    """Turn `pt_BR` or `pt-rBR` into the tag `pt-BR`. Return "" if software has no such locale."""
    from langcodes import tag_is_valid
    from weblate_language_data.language_codes import LANGUAGES
    from weblate_language_data.plural_tags import PLURAL_TAGS

    found = _WHOLE.fullmatch(code)
    if not found or code in _FOLDER_WORDS:
        return ""
    language = found["language"]
    tag = re.sub(r"[-_+](?:r(?=[A-Z]{2}$))?", "-", code.removeprefix("b+"))
    is_known = (to_base_code(language) if len(language) == 2 else language) in PLURAL_TAGS
    # Without a region, as in `oc-FR`, the code of a rarer language is more likely a word: `new`.
    is_known |= language in LANGUAGES and (found["region"] or "").isupper()
    is_valid = tag_is_valid(tag.partition("@")[0])
    return tag if (is_known or language == "zh") and is_valid else ""


def parse_declared_locale(code: str) -> str:
    """Normalise the locale code that a file declares. Return "" if it names no language."""
    from langcodes import tag_is_valid

    known = tag_is_valid(code.partition("@")[0]) and to_base_code(code) not in (GENERIC, "zxx")
    return to_locale_code(code) if known else ""


def parse_locale_pair(source: str, target: str) -> tuple[str, str]:
    """Normalise a bilingual file's locales. A target in the source's language becomes ""."""
    source, target = parse_declared_locale(source), parse_declared_locale(target)
    return source, "" if to_base_code(target) == to_base_code(source) else target


def find_mentions(path: str, language: str = "") -> list[Mention]:
    """Find a path's locales, as in `values-fr/` or `app_fr.arb`: all, or those of one language."""
    found: list[Mention] = []
    for match in _IN_PATH.finditer(path):
        start, end = match.span("code")
        before = path[start - 1 : start]
        is_extension = before == "." and end == len(path)
        is_word = before in ("-", "_") and path.endswith(_PAGES) and "/" not in path[end:]
        is_inside = found and start < found[-1].end
        if (tag := parse_path_locale(match["code"])) and not (is_extension or is_word or is_inside):
            found.append(Mention(tag, start, end))
    return [one for one in found if not language or is_same_language(one.tag, language)]


def find_path_locales(path: str | Path) -> list[str]:
    """Return the locales named by a file and by its two nearest folders, the nearest first."""
    near = PurePath(*Path(path).absolute().parts[-3:]).as_posix()
    return [mention.tag for mention in reversed(find_mentions(near))]


def is_same_language(one: str, other: str) -> bool:
    """Tell whether two locales are of one language, whatever their regions and scripts."""
    codes = {to_base_code(one), to_base_code(other)}
    return len(codes) == 1 or codes == {"nb", "no"}


def check_languages(name: str, declared: Sequence[str], options: ReadOptions) -> None:
    """Refuse a file whose declared source or target language is not the model's."""
    sides = zip(("from", "into"), declared, options.languages, strict=False)
    for preposition, language, wanted in sides:
        if language and wanted != GENERIC and not is_same_language(language, wanted):
            raise OtherLanguagesError(
                f"{name} is for {language}, but the model translates {preposition} {wanted}; "
                "use another model or another file"
            )


def strip_locale(path: str, language: str = "") -> str:
    """Remove a language's locales from a path, or all locales if no language is given.

    A file and its translations then have one path: `values-fr/a.xml` becomes `values/a.xml`.
    """
    edits = []
    for _, start, end in find_mentions(path, language):
        if path[start - 1 : start] in (".", "_", "-"):
            start -= 1
        elif path[end : end + 1] == "/":
            end += 1
        edits.append(Edit(start, end, ""))
    return apply_edits(path, edits)


def replace_locale(path: str, source: str, target: str) -> str:
    """Put the target language into a path wherever the path names the source language."""
    mentions = find_mentions(path, source)
    return apply_edits(path, [Edit(start, end, target) for _, start, end in mentions])


class LocaleLayout:
    """A folder's files, sorted by their relative paths into sources and translations.

    `sources` has the files in the source language, which need not name that language.
    """

    def __init__(self, paths: Iterable[str], language: str) -> None:
        self._language = language
        self._by_locale: dict[str, list[str]] = defaultdict(list)
        families: dict[str, list[str]] = defaultdict(list)  # by the path without its locale
        for path in paths:
            families[strip_locale(path, language)].append(path)
            for tag in {mention.tag for mention in find_mentions(path)}:
                self._by_locale[tag].append(path)
        # `it/` is Italian, and not about computers, if most of its files also exist outside it.
        translated = {
            path: tag
            for tag, named in self._by_locale.items()
            if not is_same_language(tag, language)
            and sum(strip_locale(path, tag) in families for path in named) > len(named) / 2
            for path in named
            if not find_mentions(path, language)
        }
        nearest = (min(family, key=self._rank_as_source) for family in families.values())
        self.sources = [path for path in nearest if path not in translated]
        self._examples = {strip_locale(path, tag): (path, tag) for path, tag in translated.items()}
        self._families: dict[str, dict[str, list[str]]] = {}  # by target language

    def _rank_as_source(self, path: str) -> tuple[int, bool]:
        """Return a sort key that prefers `en`, then a path without a locale, then `en-US`."""
        tags = [found.tag.lower() for found in find_mentions(path, self._language)]
        if not tags:  # beside `values-de-rDE`, `values` is not German
            return 1 if is_same_language(self._language, "en") else 3, False
        return 0 if to_locale_code(self._language) in tags else 2, "en-us" not in tags

    def find_translations(self, source: str, language: str) -> list[str]:
        """Return a source's translated files: in just this locale, or else in compatible ones."""
        if language not in self._families:
            families = self._families[language] = defaultdict(list)
            for tag, named in self._by_locale.items():
                if is_compatible_locale(to_locale_code(tag), to_locale_code(language)):
                    for path in named:
                        families[strip_locale(path, language)].append(path)
        family = self._families[language].get(strip_locale(source, self._language), ())
        found = set(family) - {source}
        locale = to_locale_code(language)
        exact = [p for p in found if locale in (to_locale_code(m.tag) for m in find_mentions(p))]
        return sorted(exact or found)

    def name_translation(self, source: str, language: str) -> str:
        """Return the path for a source's new translation, or "" if the folder shows no pattern."""
        if find_mentions(source, self._language):
            return replace_locale(source, self._language, language)
        if example := self._examples.get(source):
            return replace_locale(*example, language)
        if identify_format(source) == "android":
            name = re.sub(r"(?<![^/])values(?=/)", f"values-{language}", source)
            return name if name != source else ""
        if identify_format(source) == "properties" and not find_mentions(source):
            return source.removesuffix(".properties") + f"_{language}.properties"
        return ""


def is_listed(name: str) -> bool:
    """Tell whether a file or folder with this name belongs to a tree's own, visible content."""
    return not name.startswith(".") and name != "node_modules"


def list_files(folder: Path, without: Path | None = None) -> Iterator[str]:
    """Yield the relative paths of a folder's files at any depth, in order.

    Hidden files, `node_modules` and the folder `without` are left out.
    """

    def refuse_unreadable(error: OSError) -> None:
        if Path(error.filename).exists():
            raise NmtkitError(f"cannot read {error.filename}: {error.strerror}")

    seen = {folder.resolve(), *([without.resolve()] if without else [])}
    for parent, folders, names in os.walk(folder, onerror=refuse_unreadable, followlinks=True):
        real = {name: Path(parent, name).resolve() for name in sorted(folders)}
        folders[:] = [name for name in real if is_listed(name) and real[name] not in seen]
        seen.update(real.values())
        for name in filter(is_listed, sorted(names)):
            yield Path(parent, name).relative_to(folder).as_posix()
