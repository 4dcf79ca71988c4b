"""Which files of a folder are sources, and which are their translations, by their paths."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path, PurePosixPath

from nmtkit.errors import NmtkitError
from nmtkit.formats.editing import Edit, edited
from nmtkit.formats.locales import Mention, mentions, same_language, tag_of
from nmtkit.formats.registry import FORMATS, format_of
from nmtkit.text.languages import fits, full_code


def mentions_of(path: str, language: str) -> list[Mention]:
    return [found for found in mentions(path) if same_language(tag_of(found.code), language)]


def family_of(path: str, language: str = "") -> str:
    """The path without this language, or any: `values/strings.xml` for `values-fr/strings.xml`."""
    edits = []
    for _, start, end in mentions_of(path, language) if language else mentions(path):
        if path[start - 1 : start] in (".", "_", "-"):
            start -= 1
        elif path[end : end + 1] == "/":
            end += 1
        edits.append(Edit(start, end, ""))
    return edited(path, edits)


def renamed(path: str, source: str, target: str) -> str:
    """The path with the target language wherever it names the source language."""
    return edited(path, [Edit(start, end, target) for _, start, end in mentions_of(path, source)])


class Layout:
    """The paths are relative to one folder. A source need not name its language."""

    def __init__(self, paths: Iterable[str], language: str) -> None:
        self._language = language
        self._by_locale: dict[str, list[str]] = defaultdict(list)
        families: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            families[family_of(path, language)].append(path)
            for tag in {tag_of(mention.code) for mention in mentions(path)}:
                self._by_locale[tag].append(path)
        # `it/` is Italian, and not about computers, if most of its files have their like outside.
        translated = {
            path: tag
            for tag, named in self._by_locale.items()
            if not same_language(tag, language)
            and sum(family_of(path, tag) in families for path in named) > len(named) / 2
            for path in named
            if not mentions_of(path, language)
        }
        nearest = (min(family, key=self._distance) for family in families.values())
        self.sources = [path for path in nearest if path not in translated]
        self._examples = {family_of(path, tag): (path, tag) for path, tag in translated.items()}
        self._families: dict[str, dict[str, list[str]]] = {}

    def _distance(self, path: str) -> tuple[int, bool]:
        """The source is `en`, or else the file that names no language, or else `en-US`."""
        tags = [tag_of(found.code).lower() for found in mentions_of(path, self._language)]
        if not tags:  # beside `values-de-rDE`, `values` is not German
            return 1 if same_language(self._language, "en") else 3, False
        return 0 if full_code(self._language) in tags else 2, "en-us" not in tags

    def translations(self, source: str, language: str) -> list[str]:
        """The source's counterparts: the one in just this locale, or else those in its kin."""
        if language not in self._families:
            families = self._families[language] = defaultdict(list)
            for tag, named in self._by_locale.items():
                for path in named if fits(full_code(tag), full_code(language)) else ():
                    families[family_of(path, language)].append(path)
        found = set(self._families[language].get(family_of(source, self._language), ())) - {source}
        exact = [path for path in found if _names(path, language)]
        return sorted(exact or found)

    def new_name(self, source: str, language: str) -> str:
        """For a translation beside its source, or "" if nothing shows how those are named here."""
        if mentions_of(source, self._language):
            return renamed(source, self._language, language)
        if example := self._examples.get(source):
            return renamed(*example, language)
        if format_of(source) == "android":
            name = re.sub(r"(?<![^/])values(?=/)", f"values-{language}", source)
            return name if name != source else ""
        if format_of(source) == "properties" and not mentions(source):
            return source.removesuffix(".properties") + f"_{language}.properties"
        return ""


def _names(path: str, language: str) -> bool:
    return any(full_code(tag_of(found.code)) == full_code(language) for found in mentions(path))


def files_under(folder: Path, without: Path | None = None) -> Iterator[str]:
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
    for path in Layout(paths, source).sources:
        own = re.sub(r"\.pot$", ".po", path)
        if own == path or own not in known:
            plan[path] = other if (other := renamed(own, source, target)) in existing else own
    return plan


def targets_beside(paths: Sequence[str], source: str, target: str) -> dict[str, str]:
    """Each source's path in its own folder. A bilingual file may be its own target."""
    layout, known = Layout(paths, source), set(paths)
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
    return plan | {path: path for path in rest if FORMATS[format_of(path)].bilingual}


def _catalogue(template: str, known: Set[str], language: str) -> str:
    """The catalogue for a gettext template. `fr.po` is for a folder that has no other template."""
    folder, stem = PurePosixPath(template).parent, PurePosixPath(template).stem
    names = [f"{language}/LC_MESSAGES/{stem}.po", f"{language}/{stem}.po", f"{stem}.{language}.po"]
    if sum(PurePosixPath(p).parent == folder for p in known if p.endswith(".pot")) == 1:
        names.append(f"{language}.po")
    candidates = [str(folder / name) for name in names]
    return next((path for path in candidates if path in known), candidates[-1])
