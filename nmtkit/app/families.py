"""Finding, for `scan`, each source of messages in a folder together with its translations."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from nmtkit.app.file_sets import LOCALE, Family, Slot, is_translatable
from nmtkit.app.locale_codes import read_code, to_tag
from nmtkit.corpus.parallel_files import has_opening_tag, select_multilingual
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import SUBJECT_CODES, find_mentions, is_listed, is_same_language
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.formats.resources.resource import SETTINGS_NAME
from nmtkit.io.reader import Reader, Source
from nmtkit.update.catalogues import has_keys_as_sources

_MADE_BY_TOOLS = {"build", "dist", "target", "_build", "_site", "__pycache__", "DerivedData"}
_OTHERS_CODE = {"vendor", "vendored", "third_party", "third-party", "Pods", "Carthage"}
_OTHERS_CODE |= {"bower_components", "site-packages"}
_TESTS = {"test", "tests", "__tests__", "testdata", "fixtures", "spec", "androidTest", "e2e"}
_SKIPPED_FOLDERS = {
    **dict.fromkeys(_MADE_BY_TOOLS, "as a build has made them"),
    **dict.fromkeys(_OTHERS_CODE, "as other projects' files"),
    **dict.fromkeys(_TESTS, "as tests' data"),
}
_FOR_MESSAGES = re.compile(
    r"(?i)(?<![a-z])(?:_?locales?|i18n|l10n|intl|lang(?:uage)?s?|translations?|locali[sz]ations?"
    r"|messages|strings|po|lproj)(?![a-z])"
)
_ABOUT_THE_CODE = re.compile(
    r"(?i)(?:[^/]*/)?(?:readme|contributing|changelog|security|code.of.conduct)\b[^/]*"
)
_DOCUSAURUS = re.compile(r"i18n/\{locale\}/docusaurus-plugin-content-(?:(docs)/current|(blog))/")
_OTHER_FORMAT = re.compile(r"\.(?:toml|ftl|php|resx|resw|ini|csv|js|stringsdict|xcstrings)$")
_SAMPLED_KEYS = 30

_Files = dict[str, str]  # the files of one family, by their codes


class FamilyFinder:
    """The search of one folder. It notes what it leaves out, and why."""

    def __init__(self, root: Path, language: str | None) -> None:
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.false_codes: set[str] = set()  # of tools' files, as `id.json`
        self._root, self._skipped = root, dict[str, str]()
        self._unreadable: list[str] = []
        self._paths = dict.fromkeys(self._walk())
        self._templates = [path for path in self._paths if path.endswith(".pot")]
        self._slots: dict[Slot, set[str]] = defaultdict(set)
        self._groups = self._group_by_template()
        self.language = language or self._guess_language()

    def find(self) -> list[Family]:
        """Return the families that hold the app's messages, even those without a translation."""
        candidates = {
            Family(self._find_source(t, files), t): files for t, files in self._groups.items()
        }
        used = {family.source for family in candidates}
        lone = (self._name_first_translation(path) for path in self._paths if path not in used)
        candidates = {family: {} for family in lone if family} | candidates
        families = []
        for family, files in candidates.items():
            files = {code: path for code, path in files.items() if path != family.source}
            if not (family.source or FORMATS[identify_format(family.template)].bilingual):
                if len(files) > 2 and FORMATS[identify_format(family.template)].keyed:
                    self.left_out["as they have no source"].append(family.template)
                continue
            if not self._shows_layout(family, files):
                continue
            if reason := self._find_objection(family, files):
                self.left_out[reason].append(family.source or family.template)
            else:
                families.append(family)
        for folder, reason in self._skipped.items():
            self.left_out[reason].append(f"{folder}/")
        for path in select_multilingual(self._unreadable):
            if find_mentions(path, self.language) and _FOR_MESSAGES.search(path):
                self.left_out["as nmtkit cannot read their format"].append(path)
        return self._drop_rivals(families)

    def _walk(self) -> Iterator[str]:
        """Yield the files of known formats, but for those in folders that are not the app's own."""
        ignored = []
        with suppress(NmtkitError):
            ignored = [line.strip() for line in Reader(self._root / ".gitignore")]
        ignored = [] if any(line in ("*", "/*") for line in ignored) else ignored
        for parent, folders, names in os.walk(self._root):
            start = Path(parent).relative_to(self._root)
            folders[:] = sorted(filter(is_listed, folders))
            for name in list(folders):
                path, reason = (
                    (start / name).as_posix(),
                    _SKIPPED_FOLDERS.get("Pods" if name.endswith(".framework") else name),
                )
                is_ignored = any(
                    fnmatchcase(path if "/" in p[:-1] else name, p.strip("/")) for p in ignored
                )
                if is_ignored or Path(parent, name, "pyvenv.cfg").exists():
                    folders.remove(name)
                elif reason and not find_mentions(
                    f"{start.as_posix()}/"
                ):  # docs/en/tests is a topic
                    folders.remove(name)
                    inside = Path(parent, name).glob("**/[!.]*.*")
                    if any(
                        is_translatable(p.name) and find_mentions(str(p.relative_to(parent)), "en")
                        for p in inside
                    ):
                        self._skipped[path] = reason
            paths = [(start / name).as_posix() for name in sorted(filter(is_listed, names))]
            self._unreadable += filter(_OTHER_FORMAT.search, paths)
            yield from (
                p
                for p in paths
                if is_translatable(p) and p.isprintable() and self._is_own_format(p)
            )

    def _is_own_format(self, path: str) -> bool:
        """Tell whether a file is what its ending suggests, and not TypeScript or a layout."""
        tag = {"ts": b"<TS", "android": b"<resources"}.get(identify_format(path))
        is_plain = not re.search(r"[*{}\\]", path) and (self._root / path).is_file()
        return is_plain and (not tag or has_opening_tag(self._root / path, tag))

    def _group_by_template(self) -> dict[str, _Files]:
        """Group the files that differ only in their locale.

        Of several codes in a path, that counts in whose place the most other codes stand.
        """
        choices: dict[str, list[tuple[str, str]]] = {}
        for path in self._paths:
            mentions = [(path[m.start : m.end], m) for m in find_mentions(path)]
            for code, mention in () if path.endswith(".pot") else mentions:
                again = (
                    m
                    for other, m in reversed(mentions)
                    if other == code and m.start >= mention.start
                )
                template = path
                for _, start, end in again:
                    template = template[:start] + LOCALE + template[end:]
                choices.setdefault(path, []).append((template, code))
                self._slots[Slot.from_template(template)].add(code)
        groups: dict[str, _Files] = defaultdict(dict)
        for path, options in choices.items():
            template, code = max(options, key=lambda o: len(self._slots[Slot.from_template(o[0])]))
            groups[template][code] = path
        return groups

    def _guess_language(self) -> str:
        """Return English, unless all translations are of files in one other language."""
        sizes: Counter[str] = Counter()
        self.language = "en"
        for template, files in self._groups.items():
            is_sure = len(files) > 1 or _FOR_MESSAGES.search(template)
            source = self._find_source(template, files)
            if is_sure and (source or FORMATS[identify_format(template)].bilingual):
                return "en"
            for code, path in files.items() if is_sure else ():
                sizes[to_tag(code)] += (self._root / path).stat().st_size
        return max(sizes, key=sizes.__getitem__, default="en")

    def _find_source(self, template: str, files: _Files) -> str:
        """Return the file that a group translates, or "" if there is none."""
        if template.endswith(".po") and (pot := self._find_template(template)):
            return pot
        own = sorted(
            (code for code in files if is_same_language(read_code(code), self.language)),
            key=lambda code: (
                to_tag(code) != to_tag(self.language),
                not code.lower().endswith("us"),
            ),
        )
        if FORMATS[identify_format(template)].bilingual:  # en_GB.po is a translation
            own = [code for code in own if to_tag(code) in (to_tag(self.language), "en-US")]
        plain = re.sub(r"[._-]\{locale\}|\{locale\}/", "", _DOCUSAURUS.sub(r"\1\2/", template))
        others = plain, *(template.replace(LOCALE, c) for c in (f"{self.language}.default", "Base"))
        default = next((path for path in others if path in self._paths), "")
        if own and default:  # values-en may override a few texts of values
            named, unnamed = ((self._root / p).stat().st_size for p in (files[own[0]], default))
            is_exact = to_tag(own[0]) == to_tag(self.language)
            return files[own[0]] if is_exact and 2 * named > unnamed else default
        return files[own[0]] if own else default

    def _find_template(self, template: str) -> str:
        """Return the POT file for a group of catalogues: one of their name, or else a lone one."""
        slot = Slot.from_template(template)
        stem = posixpath.basename(template).removesuffix(".po").replace(LOCALE, "").strip("._-")
        around = posixpath.join(slot.folder, "")
        near = [path for path in self._templates if path.startswith(around)]
        beside = [path for path in self._templates if posixpath.dirname(path) == slot.folder]
        above = [
            p for p in self._templates if posixpath.dirname(p) == posixpath.dirname(slot.folder)
        ]
        if not stem:
            return (
                beside[0]
                if len(beside) == 1
                else above[0]
                if len(above) == 1 and not beside
                else ""
            )
        rest = template.rpartition(LOCALE)[2].removeprefix("/LC_MESSAGES") + "t"
        named = [path for path in [*near, *above] if posixpath.basename(path) == f"{stem}.pot"]
        return min(named, key=lambda path: (not path.endswith(rest), len(path)), default="")

    def _name_first_translation(self, path: str) -> Family | None:
        """Return the family of a source that names no locale, if its format shows the layout."""
        folder, name = posixpath.split(path)
        stem, ending = posixpath.splitext(name)
        kind = identify_format(path)
        if ending == ".pot":
            is_alone = sum(posixpath.dirname(other) == folder for other in self._templates) == 1
            is_flat = is_alone and not posixpath.basename(folder).startswith("locale")
            name = f"{LOCALE}.po" if is_flat else f"{LOCALE}/LC_MESSAGES/{stem}.po"
        elif kind == "android" and path.endswith("values/strings.xml"):
            folder += f"-{LOCALE}"
        elif name.startswith(f"{self.language}.default."):
            name = name.replace(f"{self.language}.default", LOCALE)
        elif kind == "xliff" and not find_mentions(name):
            name = f"{stem}.{LOCALE}{ending}"
        elif kind == "properties" and _FOR_MESSAGES.search(path) and not find_mentions(name):
            name = f"{stem}_{LOCALE}{ending}"
        else:
            return None
        return Family(path, posixpath.join(folder, name))

    def _shows_layout(self, family: Family, files: _Files) -> bool:
        """Tell whether a family's codes are locales, and not words as in `user_id.json`."""
        kind, slot = identify_format(family.template), Slot.from_template(family.template)
        is_odd_folder = f"{LOCALE}{slot.after}/" in family.template and slot.after not in (
            "",
            ".lproj",
        )
        if is_odd_folder or SETTINGS_NAME.fullmatch(posixpath.basename(family.source)):
            return False
        if (
            FORMATS[kind].bilingual
            or kind in ("android", "strings")
            or family.template.endswith(".arb")
        ):
            return True
        is_named = bool(find_mentions(family.source, self.language))
        if not files and kind == "markdown":  # a site that is ready for its first translation
            return not slot.before and posixpath.basename(slot.folder) in ("content", "docs")
        if not files:
            return FORMATS[kind].keyed and bool(_FOR_MESSAGES.search("/".join(slot)))
        codes = self._slots[slot] - set(SUBJECT_CODES)
        is_suffix = slot.before.endswith(".") and bool(codes)
        if is_named or is_suffix or len(codes) > 1 or any(len(code) > 3 for code in codes):
            return True
        # A lone `it/` is Italian if its files mirror others, and otherwise about computers.
        siblings = [t for t in self._groups if Slot.from_template(t) == slot]
        mirrored = [t for t in siblings if self._find_source(t, self._groups[t])]
        telling = [t for t in mirrored if not re.search(r"(?i)/(?:_?index|readme)\.\w+$", t)]
        is_mirror = len(telling) > 1 and len(mirrored) >= 0.8 * len(siblings)
        return bool(codes and (is_mirror or _FOR_MESSAGES.search(family.template)))

    def _find_objection(self, family: Family, files: _Files) -> str:
        """Return why a family is no source of messages, or "" if it is one."""
        kind = identify_format(family.template)
        if FORMATS[kind].page or FORMATS[kind].timed:
            is_about_code = _ABOUT_THE_CODE.fullmatch(family.source) and "/" not in family.source
            return "as notes about the code" if is_about_code else ""
        if "donottranslate" in family.source:
            return "as they have no text to translate"
        try:
            units = self._read_units(family.source or min(files.values()), certain=len(files) > 2)
        except WrongFileKind:
            return "as settings or data"
        except NmtkitError:  # `sync` says what is wrong with it
            return "" if files else "as they cannot be read"
        if not units:
            return "as they have no text to translate"
        if kind == "po" and family.source.endswith(".po") and has_keys_as_sources(units):
            return "as their msgids are keys, and not texts"
        if not FORMATS[kind].bilingual:
            self._check_translations(units, files)
        return ""

    def _read_units(self, path: str, certain: bool) -> list[Unit]:
        options = ReadOptions(certain=certain)
        return list(
            read_document(identify_format(path), Source(self._root / path), options).list_units()
        )

    def _check_translations(self, units: Sequence[Unit], files: Mapping[str, str]) -> None:
        """Note the files that have a locale's name, and content that is no translation."""
        sample = units[:: len(units) // _SAMPLED_KEYS + 1]
        keys = {re.split(r"[./]", unit.id)[-1].encode(errors="replace") for unit in sample}
        for code, path in files.items():
            if posixpath.basename(path).partition(".")[0] != code or len(code) > 3:
                continue
            with suppress(NmtkitError, OSError):
                content = (self._root / path).read_bytes()
                if sum(key in content for key in keys) > len(keys) / 2:
                    continue
                document = read_document(
                    identify_format(path), Source(self._root / path), ReadOptions(certain=True)
                )
                own = {part.key for part in getattr(document, "parts", {}).values() if part.text}
                shared = {unit.id for unit in document.list_units()} & {unit.id for unit in units}
                if own and not shared:
                    self.false_codes.add(code)
                    self.left_out["as they have none of their source's keys"].append(path)

    def _drop_rivals(self, families: Sequence[Family]) -> list[Family]:
        """Keep one family for each source and for each target: that with the most translations."""
        kept: list[Family] = []
        taken: set[str] = set()
        for family in sorted(
            families, key=lambda family: -len(self._groups.get(family.template, ()))
        ):
            if taken.isdisjoint(filter(None, family)):
                kept.append(family)
                taken.update(family)
        return sorted(kept)
