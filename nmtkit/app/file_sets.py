"""A `[[files]]` table of nmtkit.toml: the sources that its patterns match, and their targets.

In a pattern, `*` stands for any part of a name and `**` for any depth of folders. What they match
in the source is put in their places in the target.
"""

import glob
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from nmtkit.app.locale_codes import find_code, read_code, spell_code, to_tag
from nmtkit.errors import NmtkitError
from nmtkit.formats.locales import SUBJECT_CODES, find_mentions, list_files
from nmtkit.formats.registry import identify_format, is_translatable
from nmtkit.io.reader import Source

LOCALE = "{locale}"
WILDCARD = re.compile(r"(\*\*/|\*\*|\*)")

INDEX_PAGE = re.compile(r"(?i)/(?:_?index|readme)\.\w+$")  # every folder has one

_TOPICS = {*SUBJECT_CODES, "it", "hr", "id"}
_MEANINGS = {"**/": "((?:[^/]+/)*?)", "**": "(.+?)", "*": "([^/]*?)"}
_ANY_CODE = r"(?:b\+)?[a-z]{2,3}(?:[-_+][A-Za-z\d]{2,4}){0,2}(?:@[a-z]+)?"


class Slot(NamedTuple):
    """The place in a folder where names have a locale, as `res`, `values-` and nothing."""

    folder: str
    before: str
    after: str

    @classmethod
    def from_template(cls, template: str) -> "Slot":
        start, _, end = template.partition(LOCALE)
        return cls(*posixpath.split(start), end.partition("/")[0])

    def list_codes(self, root: Path) -> list[str]:
        """Return what the names in the folder have in the place of the locale."""
        folder = root / self.folder
        names = [path.name for path in folder.iterdir()] if folder.is_dir() else []
        fitting = (
            name for name in names if name.startswith(self.before) and name.endswith(self.after)
        )
        return [name[len(self.before) : len(name) - len(self.after)] for name in fitting]


class Family(NamedTuple):
    """A source with the path of its translations, which still has `{locale}` in it."""

    source: str  # empty for catalogues that are filled in place
    template: str

    def spell(self, code: str) -> str:
        return self.template.replace(LOCALE, code)


@dataclass(frozen=True)
class FileSet:
    """The files that one pair of patterns describes. All paths are relative to `root`."""

    root: Path
    source: str
    target: str
    exclude: tuple[str, ...] = ()
    excluded_keys: tuple[str, ...] = ()
    named: frozenset[str] = frozenset()  # the targets' tags, which are locales wherever they stand
    dialect: str = ""
    _codes: dict[tuple[Slot, str], str] = field(default_factory=dict, init=False, compare=False)

    @property
    def is_shared(self) -> bool:
        """Whether each of its files holds every language, as a String Catalog does."""
        return identify_format(self.target) == "xcstrings"

    @cached_property
    def matches(self) -> list[Family]:
        """All families that the patterns match, even the excluded ones."""
        if self.is_shared:
            names = list_matches(self.root, self.target)
            return [Family("", p) for p in filter(compile_pattern(self.target).fullmatch, names)]
        if not self.source:
            found = self._match_targets(_ANY_CODE)
            return [
                Family("", t) for t in sorted({t for _, code, t in found if self._is_code(code)})
            ]
        pattern = compile_pattern(self.source)
        paths = (pattern.fullmatch(path) for path in list_matches(self.root, self.source))
        families = [
            Family(found[0], re.sub(r"\.pot$", ".po", _fill(self.target, found.groups())))
            for found in paths
            if found and is_translatable(found[0])
        ]
        # Translations may lie among the sources, as docs/fr does in docs.
        if len(families) > 1 and (codes := self._list_used_codes(families)):
            translated = compile_pattern(self.target, "|".join(map(re.escape, codes)))
            sources = [family for family in families if not translated.fullmatch(family.source)]
            return sources or families  # locales/en is itself one of locales/{locale}
        return families

    @cached_property
    def families(self) -> list[Family]:
        return [one for one in self.matches if not self.is_excluded(one.source or one.template)]

    @cached_property
    def slots(self) -> dict[Slot, set[str]]:
        """The codes of the locales that have at least one translation in each slot."""
        by_slot = defaultdict(list)
        for family in self.families:
            by_slot[Slot.from_template(family.template)].append(family)
        return {slot: self._list_used_codes(families) for slot, families in by_slot.items()}

    def is_excluded(self, path: str) -> bool:
        return any(matches_or_holds(pattern, path) for pattern in self.exclude)

    def name_target(self, family: Family, locale: str, others: Collection[str]) -> str:
        """Return the path of a family's file for a locale, whether or not it exists."""
        if self.is_shared:
            return family.template
        slot = Slot.from_template(family.template)
        if (slot, locale) not in self._codes:
            own, everywhere = self._list_codes(slot), set().union(*self.slots.values())
            code = find_code(locale, own, others) or find_code(locale, everywhere, others)
            if code is None or family.spell(code) == family.source:
                kind = identify_format(family.template)
                code = spell_code(locale, kind, family.template, everywhere)
            self._codes[slot, locale] = code
        return family.spell(self._codes[slot, locale])

    def list_translations(self, family: Family) -> list[str]:
        """Return the paths of a family's files that exist."""
        codes = [""] if self.is_shared else sorted(self.slots[Slot.from_template(family.template)])
        paths = map(family.spell, codes)
        return [path for path in paths if (self.root / path).is_file()]

    def list_orphans(self, locale: str) -> list[str]:
        """Return a locale's files that match the target, though no source does.

        Only locales that `name_target` has been asked for have any.
        """
        codes = {code for (_, one), code in self._codes.items() if one == locale}
        if not (self.source and WILDCARD.search(self.source)):
            return []
        expected = {family.template for family in self.matches}
        found = (
            one for code in sorted(codes) for one in self._match_targets(re.escape(code), code)
        )
        return [path for path, _, template in found if template not in expected]

    def _match_targets(self, codes: str, spelled: str = "*") -> Iterator[tuple[str, str, str]]:
        """Yield each file that matches the target, with its code and its family's template."""
        pattern = compile_pattern(self.target, codes)
        for path in list_matches(self.root, self.target.replace(LOCALE, spelled)):
            if (found := pattern.fullmatch(path)) and is_translatable(path):
                place = pattern.groupindex["locale"]
                parts = found.groups()[: place - 1] + found.groups()[place:]
                yield path, found["locale"], _fill(self.target, parts)

    def _is_code(self, text: str) -> bool:
        return bool(read_code(text)) or to_tag(text) in self.named

    @cached_property
    def _list_codes(self) -> Callable[[Slot], list[str]]:
        return cache(lambda slot: list(filter(self._is_code, slot.list_codes(self.root))))

    def _list_used_codes(self, families: Sequence[Family]) -> set[str]:
        """Return the codes under which any of these families has a translation."""
        used: set[str] = set()
        if self.is_shared:
            from nmtkit.formats.xcstrings import read_catalog_locales

            for family in families:
                with suppress(NmtkitError):  # each language reports that
                    used.update(read_catalog_locales(Source(self.root / family.template)))
            return used
        for family in families:
            slot = Slot.from_template(family.template)
            codes = set(self._list_codes(slot)) - used
            # Among the sources, docs/ml/index.md alone does not show that `ml` is Malayalam.
            is_nested = family.source.startswith(slot.folder) and not find_mentions(family.source)
            if is_nested and INDEX_PAGE.search(family.template):
                codes -= _TOPICS - self.named
            paths = {code: family.spell(code) for code in codes}
            used |= {
                c for c, p in paths.items() if p != family.source and (self.root / p).is_file()
            }
        return used


@lru_cache(1000)
def compile_pattern(pattern: str, codes: str = "") -> re.Pattern[str]:
    """Turn a pattern into a regular expression, with a group for each wildcard and the locale."""
    text = "".join(_MEANINGS.get(piece) or re.escape(piece) for piece in WILDCARD.split(pattern))
    if codes:
        text = text.replace(re.escape(LOCALE), f"(?P<locale>{codes})", 1)
        text = text.replace(re.escape(LOCALE), "(?P=locale)")
    return re.compile(text, re.DOTALL)


def matches_or_holds(pattern: str, path: str) -> bool:
    """Tell whether an `exclude` pattern matches a path or one of its folders."""
    pattern = pattern if "/" in pattern else f"**/{pattern}"
    return any(compile_pattern(one).fullmatch(path) for one in (pattern, f"{pattern}/**"))


def list_matches(root: Path, pattern: str) -> list[str]:
    """Return the files that may match a pattern. Hidden ones do only if it spells their names."""
    start, is_deep, _ = pattern.partition("**")
    shallow = posixpath.dirname(start) if is_deep else pattern
    escaped = "*".join(map(glob.escape, shallow.split("*")))
    found = sorted(glob.glob(escaped, root_dir=root)) if escaped else [""]  # noqa: PTH207
    if not is_deep:
        return [path for path in found if (root / path).is_file()]
    folders = filter(lambda folder: (root / folder).is_dir(), found)
    return [
        posixpath.join(folder, path) for folder in folders for path in list_files(root / folder)
    ]


def find_common_ending(one: str, other: str) -> str:
    """Return the last names that two paths share, as a relative path."""
    shared = posixpath.commonprefix([one.split("/")[::-1], other.split("/")[::-1]])
    return "/".join(shared[::-1])


def _fill(pattern: str, parts: Sequence[str]) -> str:
    """Put the parts of a path that wildcards have matched into another pattern."""
    pieces = WILDCARD.split(pattern)
    pieces[1::2] = parts
    return "".join(pieces)
