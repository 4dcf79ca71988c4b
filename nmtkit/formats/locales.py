"""The locales that files state or that their paths name, and their plural forms.

Which files of a folder are sources, and which are their translations, by their paths.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Edit, ReadOptions, apply_edits
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.text.languages import (
    GENERIC,
    OtherLanguagesError,
    is_compatible_locale,
    to_base_code,
    to_locale_code,
)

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
    is_known = (to_base_code(language) if len(language) == 2 else language) in PLURAL_TAGS
    return tag if (is_known or language == "zh") and tag_is_valid(tag) else ""


def stated(code: str) -> str:
    """The full code of a language that a file states, or "" if it is none."""
    from langcodes import tag_is_valid

    known = tag_is_valid(code.partition("@")[0]) and to_base_code(code) not in (GENERIC, "zxx")
    return to_locale_code(code) if known else ""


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


def is_same_language(one: str, other: str) -> bool:
    codes = {to_base_code(one), to_base_code(other)}
    return len(codes) == 1 or codes == {"nb", "no"}


def check_languages(name: str, own: Sequence[str], reading: ReadOptions) -> None:
    """Refuse a file whose sources or targets are in another language than the model's."""
    for way, language, wanted in zip(("from", "into"), own, reading.languages, strict=False):
        if language and wanted != GENERIC and not is_same_language(language, wanted):
            raise OtherLanguagesError(
                f"{name} is for {language}, but the model translates {way} {wanted}; "
                "use another model or another file"
            )


def plural_forms_of(language: str) -> list[str]:
    """The forms that whole numbers take. French has `many` for millions only, and does without."""
    from weblate_language_data.plural_tags import PLURAL_TAGS

    forms: list[str] = PLURAL_TAGS.get(to_base_code(language), ["one", "other"])
    return ["one", "other"] if forms == ["one", "many", "other"] else forms


def qt_plural_forms(language: str) -> int:
    from weblate_language_data.plural_tags import QT_PLURAL_TAGS

    return len(QT_PLURAL_TAGS.get(to_base_code(language)) or plural_forms_of(language))


def mentions_of(path: str, language: str) -> list[Mention]:
    return [found for found in mentions(path) if is_same_language(tag_of(found.code), language)]


def strip_locale(path: str, language: str = "") -> str:
    """The path without this language, or any: `values/strings.xml` for `values-fr/strings.xml`."""
    edits = []
    for _, start, end in mentions_of(path, language) if language else mentions(path):
        if path[start - 1 : start] in (".", "_", "-"):
            start -= 1
        elif path[end : end + 1] == "/":
            end += 1
        edits.append(Edit(start, end, ""))
    return apply_edits(path, edits)


def renamed(path: str, source: str, target: str) -> str:
    """The path with the target language wherever it names the source language."""
    return apply_edits(
        path, [Edit(start, end, target) for _, start, end in mentions_of(path, source)]
    )


class LocaleLayout:
    """The paths are relative to one folder. A source need not name its language."""

    def __init__(self, paths: Iterable[str], language: str) -> None:
        self._language = language
        self._by_locale: dict[str, list[str]] = defaultdict(list)
        families: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            families[strip_locale(path, language)].append(path)
            for tag in {tag_of(mention.code) for mention in mentions(path)}:
                self._by_locale[tag].append(path)
        # `it/` is Italian, and not about computers, if most of its files have their like outside.
        translated = {
            path: tag
            for tag, named in self._by_locale.items()
            if not is_same_language(tag, language)
            and sum(strip_locale(path, tag) in families for path in named) > len(named) / 2
            for path in named
            if not mentions_of(path, language)
        }
        nearest = (min(family, key=self._distance) for family in families.values())
        self.sources = [path for path in nearest if path not in translated]
        self._examples = {strip_locale(path, tag): (path, tag) for path, tag in translated.items()}
        self._families: dict[str, dict[str, list[str]]] = {}

    def _distance(self, path: str) -> tuple[int, bool]:
        """The source is `en`, or else the file that names no language, or else `en-US`."""
        tags = [tag_of(found.code).lower() for found in mentions_of(path, self._language)]
        if not tags:  # beside `values-de-rDE`, `values` is not German
            return 1 if is_same_language(self._language, "en") else 3, False
        return 0 if to_locale_code(self._language) in tags else 2, "en-us" not in tags

    def translations(self, source: str, language: str) -> list[str]:
        """The source's counterparts: the one in just this locale, or else those in its kin."""
        if language not in self._families:
            families = self._families[language] = defaultdict(list)
            for tag, named in self._by_locale.items():
                for path in (
                    named
                    if is_compatible_locale(to_locale_code(tag), to_locale_code(language))
                    else ()
                ):
                    families[strip_locale(path, language)].append(path)
        found = set(self._families[language].get(strip_locale(source, self._language), ())) - {
            source
        }
        exact = [path for path in found if _names(path, language)]
        return sorted(exact or found)

    def new_name(self, source: str, language: str) -> str:
        """For a translation beside its source, or "" if nothing shows how those are named here."""
        if mentions_of(source, self._language):
            return renamed(source, self._language, language)
        if example := self._examples.get(source):
            return renamed(*example, language)
        if identify_format(source) == "android":
            name = re.sub(r"(?<![^/])values(?=/)", f"values-{language}", source)
            return name if name != source else ""
        if identify_format(source) == "properties" and not mentions(source):
            return source.removesuffix(".properties") + f"_{language}.properties"
        return ""


def _names(path: str, language: str) -> bool:
    return any(
        to_locale_code(tag_of(found.code)) == to_locale_code(language) for found in mentions(path)
    )


def list_files(folder: Path, without: Path | None = None) -> Iterator[str]:
    """The paths of the files at any depth, in order. Hidden ones and packages are left out."""

    def refuse(error: OSError) -> None:
        if Path(error.filename).exists():
            raise NmtkitError(f"cannot read {error.filename}: {error.strerror}")

    seen = {folder.resolve(), *([without.resolve()] if without else [])}
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        real = {name: Path(parent, name).resolve() for name in sorted(folders)}
        folders[:] = [name for name in real if _is_shown(name) and real[name] not in seen]
        seen.update(real.values())
        for name in filter(_is_shown, sorted(names)):
            yield Path(parent, name).relative_to(folder).as_posix()


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name != "node_modules"


def targets_elsewhere(
    paths: Sequence[str], existing: Set[str], source: str, target: str
) -> dict[str, str]:
    """Each source's path in another folder: its own, unless `app.en.yml` is `app.fr.yml` there."""
    plan = {}
    known = set(paths)
    for path in LocaleLayout(paths, source).sources:
        own = re.sub(r"\.pot$", ".po", path)
        if own == path or own not in known:
            plan[path] = other if (other := renamed(own, source, target)) in existing else own
    return plan


def targets_beside(paths: Sequence[str], source: str, target: str) -> dict[str, str]:
    """Each source's path in its own folder. A bilingual file may be its own target."""
    layout, known = LocaleLayout(paths, source), set(paths)
    plan = {}
    for path in layout.sources:
        found = layout.translations(path, target)
        if len(found) > 1:
            raise NmtkitError(
                f"{path} has the translations {' and '.join(found)}; "
                "translate it by itself, and name one of them with -o"
            )
        if path.endswith(".pot"):
            plan[path] = _catalogue(path, known, target)
        elif name := found[0] if found else layout.new_name(path, target):
            plan[path] = name
    planned = {*plan, *plan.values()}
    rest = (path for path in paths if path not in planned and not mentions_of(path, source))
    return plan | {path: path for path in rest if FORMATS[identify_format(path)].bilingual}


def _catalogue(template: str, known: Set[str], language: str) -> str:
    """The catalogue for a gettext template. `fr.po` is for a folder that has no other template."""
    folder, stem = PurePosixPath(template).parent, PurePosixPath(template).stem
    names = [f"{language}/LC_MESSAGES/{stem}.po", f"{language}/{stem}.po", f"{stem}.{language}.po"]
    if sum(PurePosixPath(p).parent == folder for p in known if p.endswith(".pot")) == 1:
        names.append(f"{language}.po")
    candidates = [str(folder / name) for name in names]
    return next((path for path in candidates if path in known), candidates[-1])
