"""Finding, for `scan`, each source of messages in a folder together with its translations."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nmtkit.app.candidates import list_candidates, read_units
from nmtkit.app.file_sets import INDEX_PAGE, LOCALE, Family, Slot
from nmtkit.app.locale_codes import to_tag
from nmtkit.corpus.checks import USUAL_SOURCE, identify_language
from nmtkit.corpus.parallel_files import select_multilingual
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import SUBJECT_CODES, find_mentions, is_same_language
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.formats.resources.values import SETTINGS_NAME
from nmtkit.io.reader import Source
from nmtkit.update.catalogues import has_keys_as_sources

ABOUT_THE_CODE = re.compile(
    r"(?i)(?:readme|contributing|changelog|license|security|code.of.conduct)\b[^/]*"
)

_FOR_MESSAGES = re.compile(
    r"""
      (?<![a-z]) (?: _?locales? | i18n | l10n | intl | lang(?:uage)?s? | translations? | lproj
                   | locali[sz]ations? | strings | po ) (?![a-z])
    | messages
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DOCUSAURUS = {
    f"i18n/{LOCALE}/docusaurus-plugin-content-{plugin}/": folder
    for plugin, folder in {"docs/current": "docs/", "blog": "blog/", "pages": "src/pages/"}.items()
}
_ANDROID_STRINGS = re.compile(r"(?:^|/)values/[^/]*(?:strings|plurals)[^/]*\.xml$")

_Files = dict[str, str]  # the files of one family, by their codes


class FamilyFinder:
    """The search of one folder. It notes what it leaves out, and why."""

    def __init__(self, root: Path, language: str | None) -> None:
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self._root, self._candidates = root, list_candidates(root)
        self._paths = dict.fromkeys(self._candidates.files)
        self._templates = [path for path in self._paths if path.endswith(".pot")]
        self._slots: dict[Slot, set[str]] = defaultdict(set)
        self._groups = self._group_by_template()
        self.language = USUAL_SOURCE
        self.language = language or self._guess_language()

    def find(self) -> list[Family]:
        """Return the families that hold the app's messages, even those without a translation."""
        found = {Family(self._find_source(template), template) for template in self._groups}
        used = {family.source for family in found if self._list_translations(family)}
        lone = (self._name_first_translation(path) for path in self._paths if path not in used)
        families = []
        for family in sorted(found.union(filter(None, lone))):
            entry = FORMATS[identify_format(family.template)]
            paths = self._list_translations(family)
            if not (family.source or entry.bilingual):
                if len(paths) > 1 and entry.keyed:
                    self.left_out["as they have no source"].append(family.template)
            elif not self._shows_layout(family, is_translated=bool(paths)):
                continue
            elif reason := self._find_objection(family, paths):
                self.left_out[reason].append(family.source or family.template)
            else:
                families.append(family)
        for folder, reason in self._candidates.skipped.items():
            self.left_out[reason].append(folder)
        for path in select_multilingual(self._candidates.other_formats):
            if find_mentions(path, self.language) and _FOR_MESSAGES.search(path):
                self.left_out["as nmtkit cannot read their format"].append(path)
        return self._drop_rivals(families)

    def _list_translations(self, family: Family) -> list[str]:
        return [p for p in self._groups.get(family.template, {}).values() if p != family.source]

    def _group_by_template(self) -> dict[str, _Files]:
        """Group the files that differ only in their locale.

        Of several codes in a path, that counts in whose place the most other codes stand.
        """
        choices = defaultdict(list)
        for path in filter(lambda path: not path.endswith((".pot", ".xcstrings")), self._paths):
            mentions = find_mentions(path)
            for number, first in enumerate(mentions):
                code, template = path[first.start : first.end], path
                for _, start, end in reversed(mentions[number:]):  # as in de/messages.de.json
                    if path[start:end] == code:
                        template = template[:start] + LOCALE + template[end:]
                choices[path].append((template, code))
                self._slots[Slot.from_template(template)].add(code)
        groups: dict[str, _Files] = {}
        for path, options in choices.items():
            template, code = max(options, key=lambda o: len(self._slots[Slot.from_template(o[0])]))
            groups.setdefault(template, {})[code] = path
        return groups

    def _guess_language(self) -> str:
        """Return English, unless the files show that it is a translation or is absent."""
        for path in filter(lambda path: path.endswith(".xcstrings"), self._paths):
            with suppress(NmtkitError):
                catalog = read_document("xcstrings", Source(self._root / path), ReadOptions())
                return to_tag(catalog.languages[0] or USUAL_SOURCE)
        groups = {t: f for t, f in self._groups.items() if len(f) > 1 or _FOR_MESSAGES.search(t)}
        english = (t for t, files in self._groups.items() if any(map(_is_english, files)))
        originals = list(filter(None, map(self._find_unmarked, english)))
        if language := identify_language(self._read_texts(originals[:10])):
            return language
        if any(self._find_source(t) or FORMATS[identify_format(t)].bilingual for t in groups):
            return USUAL_SOURCE
        sizes: Counter[str] = Counter()
        for code, path in (item for files in groups.values() for item in files.items()):
            with suppress(NmtkitError):
                # Laravel's keys are the sentences of a source that has no file.
                keys = [unit.id for unit in read_units(self._root / path)]
                is_page = not FORMATS[identify_format(path)].keyed
                if is_page or sum(" " in key for key in keys) < len(keys) / 3:
                    sizes[to_tag(code)] += len(keys)
        return max(sizes, key=sizes.__getitem__, default=USUAL_SOURCE)

    def _read_texts(self, paths: Sequence[str]) -> list[str]:
        texts: list[str] = []
        for path in paths:
            with suppress(NmtkitError):
                texts += (unit.source for unit in read_units(self._root / path))
        return texts

    def _find_source(self, template: str) -> str:
        """Return the file that a group translates, or "" if there is none."""
        if template.endswith(".po") and (pot := self._find_pot(template)):
            return pot
        files, wanted = self._groups[template], to_tag(self.language)
        codes = [code for code in files if is_same_language(to_tag(code), wanted)]
        codes.sort(key=lambda code: (to_tag(code) != wanted, to_tag(code) != "en-US"))
        if FORMATS[identify_format(template)].bilingual:  # en_GB.po is a translation
            codes = [code for code in codes if to_tag(code) in (wanted, "en-US")]
        named, unmarked = files[codes[0]] if codes else "", self._find_unmarked(template)
        if named and unmarked:  # values-en may override a few texts of values
            own, full = ((self._root / path).stat().st_size for path in (named, unmarked))
            return named if to_tag(codes[0]) == wanted and 2 * own > full else unmarked
        return named or unmarked

    def _find_unmarked(self, template: str) -> str:
        """Return a group's file that names no locale or is marked as the default, or else ""."""
        plain = template
        for translations, folder in _DOCUSAURUS.items():
            plain = plain.replace(translations, folder)
        paths = [re.sub(r"[._-]\{locale\}|\{locale\}/", "", plain)]
        paths += [template.replace(LOCALE, code) for code in (f"{self.language}.default", "Base")]
        return next(filter(self._paths.__contains__, paths), "")

    def _find_pot(self, template: str) -> str:
        """Return the POT file for a group of catalogues: one of their name, or else a lone one."""
        folder = Slot.from_template(template).folder
        stem = posixpath.basename(template).removesuffix(".po").replace(LOCALE, "").strip("._-")
        around = [folder, *map(str, Path(folder).parents)]
        if not stem:
            near = ([p for p in self._templates if Path(p).parent == Path(f)] for f in around[:2])
            found = next(filter(None, near), [])
            return found[0] if len(found) == 1 else ""
        rest = template.rpartition(LOCALE)[2].removeprefix("/LC_MESSAGES") + "t"
        named = [
            path
            for path in self._templates
            if Path(path).stem == stem
            and (Path(path).is_relative_to(folder) or str(Path(path).parent) in around)
        ]
        return max(named, key=lambda path: (path.endswith(rest), len(path)), default="")

    def _name_first_translation(self, path: str) -> Family | None:
        """Return the family of a source that names no locale, if its format shows the layout."""
        folder, name = posixpath.split(path)
        stem, ending = posixpath.splitext(name)
        kind = identify_format(path)
        if kind == "xcstrings":
            return Family("", path)
        if ending == ".pot":
            name = self._name_first_catalogue(folder, stem)
        elif _ANDROID_STRINGS.search(path):
            folder += f"-{LOCALE}"
        elif kind == "strings" and folder.endswith("Base.lproj"):
            folder = folder.removesuffix("Base.lproj") + f"{LOCALE}.lproj"
        elif name.startswith(f"{self.language}.default."):
            name = name.replace(f"{self.language}.default", LOCALE)
        elif kind == "xliff" and not find_mentions(name):
            name = f"{stem}.{LOCALE}{ending}"
        elif kind == "properties" and _FOR_MESSAGES.search(path) and not find_mentions(name):
            name = f"{stem}_{LOCALE}{ending}"
        else:
            return None
        return Family(path, posixpath.join(folder, name))

    def _name_first_catalogue(self, folder: str, stem: str) -> str:
        """Return where a template's framework looks for catalogues, from the template's folder."""
        name, installed = posixpath.basename(folder), f"{LOCALE}/LC_MESSAGES/{stem}.po"
        if name == "languages":  # WordPress
            return f"{stem}-{LOCALE}.po"
        has_others = sum(posixpath.dirname(path) == folder for path in self._templates) > 1
        if has_others or name.startswith(("locale", "translations")):
            return installed
        is_babel = (self._root / folder / "babel.cfg").exists()
        return f"translations/{installed}" if is_babel else f"{LOCALE}.po"

    def _shows_layout(self, family: Family, is_translated: bool) -> bool:
        """Tell whether a family's codes are locales, and not words as in `user_id.json`."""
        kind, slot = identify_format(family.template), Slot.from_template(family.template)
        is_folder = f"{LOCALE}{slot.after}/" in family.template
        if is_folder and slot.after not in ("", ".lproj"):  # as zh_TW.Big5
            return False
        if SETTINGS_NAME.fullmatch(posixpath.basename(family.source)):
            return False
        is_for_messages = kind in ("android", "strings") or family.template.endswith(".arb")
        if is_for_messages or FORMATS[kind].bilingual or FORMATS[kind].timed:
            return True
        if not is_translated and kind == "markdown":  # a site that is ready for translations
            return not slot.before and posixpath.basename(slot.folder) in ("content", "docs")
        if not is_translated:
            return FORMATS[kind].keyed and bool(_FOR_MESSAGES.search("/".join(slot)))
        codes = self._slots[slot] - set(SUBJECT_CODES)
        is_sure = len(codes) > 1 or any(len(code) > 3 for code in codes)
        is_suffix = slot.before.endswith(".") and bool(codes)
        if is_sure or is_suffix or find_mentions(family.source, self.language):
            return True
        # A lone `it/` is Italian if its files mirror others, and otherwise about computers.
        siblings = [t for t in self._groups if Slot.from_template(t) == slot]
        mirrored = list(filter(self._find_source, siblings))
        telling = [template for template in mirrored if not INDEX_PAGE.search(template)]
        is_mirror = len(telling) > 1 and len(mirrored) >= 0.8 * len(siblings)
        return bool(codes and (is_mirror or _FOR_MESSAGES.search(family.template)))

    def _find_objection(self, family: Family, translations: Sequence[str]) -> str:
        """Return why a family is no source of messages, or "" if it is one."""
        if not FORMATS[identify_format(family.template)].keyed:
            return "as notes about the code" if ABOUT_THE_CODE.fullmatch(family.source) else ""
        try:
            path = self._root / (family.source or next(iter(translations), family.template))
            units = read_units(path, certain=len(translations) > 2)
        except WrongFileKind:
            return "as settings or data"
        except NmtkitError:  # `sync` says what is wrong with it
            is_sure = translations or family.template.endswith(".xcstrings")
            return "" if is_sure else "as they cannot be read"
        if "donottranslate" in family.source or (family.source and not units):
            return "as they have no text to translate"
        if family.source.endswith(".po") and has_keys_as_sources(units):
            return "as their msgids are keys, and not texts"
        return ""

    def _drop_rivals(self, families: Sequence[Family]) -> list[Family]:
        """Keep one family for each source and for each target: that with the most translations."""
        kept: list[Family] = []
        taken: set[str] = set()
        for family in sorted(families, key=lambda one: -len(self._list_translations(one))):
            if taken.isdisjoint(filter(None, family)):
                kept.append(family)
                taken.update(family)
        return sorted(kept)


def _is_english(code: str) -> bool:
    return is_same_language(to_tag(code), USUAL_SOURCE)
