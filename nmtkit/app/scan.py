"""`scan`: guesses which of a folder's files hold an app's messages, and writes that as nmtkit.toml.

`families.py` finds each source with its translations. This module turns those into few
patterns, and chooses the languages.
"""

import json
import posixpath
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from nmtkit.app.candidates import find_false_translations
from nmtkit.app.config import VERSION, Config
from nmtkit.app.families import ABOUT_THE_CODE, FamilyFinder
from nmtkit.app.file_sets import LOCALE, Family, FileSet, Slot, find_common_ending
from nmtkit.app.locale_codes import find_fallback, is_locale, merge_codes, to_tag
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.dialects import NO_DIALECT
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.locales import find_mentions, is_same_language
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.io.reader import Source
from nmtkit.quality.issues import MIN_QUALITY

_MOST_EXCLUDED = 3  # files that a shared pattern may match wrongly
_FEWEST_APPS = 3  # folders of one layout that are worth a pattern with `**`
_SAMPLED_FILES = 5  # of a set, for its dialect
_MOST_NAMED = 4  # paths for one reason, in the comments

_SITE = re.compile(r"(?:[^/]+/)*?(?:content|docs?|pages)/")  # the folder of a site's pages

_HEADING = """\
# Written by `nmtkit scan`. Read it, and commit it.
version = {version}
source = {source}  # if this is wrong, scan again with --source

# To add a language, add it here and run `nmtkit sync`.
targets = {targets}

# The first of these that exists for a language is downloaded, and drafts it.
base = ["Helsinki-NLP/opus-mt-{{source}}-{{target}}", "google-t5/t5-small"]

# `nmtkit learn` can train a language without a base on others' pairs, if their licences suit you.
# extra = ["/usr/share/locale/{{locale}}"]

# A draft with a lower quality, from 0 to 100, is not written, and the app shows its source instead.
# min-quality = {min_quality}"""


@dataclass(frozen=True)
class Scan:
    """What a scan has found."""

    root: Path
    source: str
    targets: list[str]
    sets: list[FileSet]
    left_out: dict[str, list[str]]  # paths or locales, by the reason

    def to_config(self) -> Config:
        return Config(self.root, self.source, tuple(self.targets), tuple(self.sets))

    def to_lines(self) -> Iterator[str]:
        """Yield the lines of an nmtkit.toml."""
        values = {"source": _quote(self.source), "targets": _format_list(self.targets)}
        yield _HEADING.format(version=VERSION, min_quality=MIN_QUALITY, **values)
        for files in self.sets:
            yield "\n[[files]]"
            remark = "It holds every language" if files.is_shared else "They have no template"
            yield f"source = {_quote(files.source)}" if files.source else f"# {remark}."
            yield f"target = {_quote(files.target)}"
            yield from [f"dialect = {_quote(files.dialect)}"] if files.dialect else ()
            yield from [f"exclude = {_format_list(files.exclude)}"] if files.exclude else ()
        for reason, names in self.left_out.items():
            yield f"\n# Left out, {reason}:"
            more = [f"and {len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED + 1)
            named = [_quote(name)[1:-1] for name in (names[:_MOST_NAMED] if more else names)]
            yield from (f"#   {name}" for name in named + more)


def scan_folder(folder: Path, source: str | None = None) -> Scan:
    """Find the sets of files and the languages of the app in a folder."""
    if source and not is_locale(source):
        raise NmtkitError(f"{quote(source)} is no locale; give --source a code such as de")
    finder = FamilyFinder(folder, source)
    families = finder.find()
    if not families:
        reasons = [f"{names[0]} is left out, {reason}" for reason, names in finder.left_out.items()]
        raise NmtkitError(
            f"found no files with messages in {finder.language} under {folder}"
            + (f" ({reasons[0]})" if reasons else "")
            + "; if they have another source language, give --source, or write nmtkit.toml by hand"
        )
    sets = _join_apps(_join_neighbours(folder, families, finder.language))
    sets = [replace(files, dialect=_detect_dialect(files)) for files in sets]
    targets = _choose_targets(sets, finder)
    return Scan(
        folder, finder.language, targets, sorted(sets, key=lambda s: s.target), finder.left_out
    )


def _join_neighbours(root: Path, families: Sequence[Family], language: str) -> list[FileSet]:
    """Return sets in which the families of one layout share a pattern, as new files will."""
    groups = defaultdict(list)
    for family in families:
        groups[_describe_layout(family, language)].append(family)
    for flat in [key for key in groups if key.template.endswith("LC_MESSAGES/*.po")]:
        if (deep := Family("", flat.template.replace("/*.po", "/**/*.po"))) in groups:
            groups[deep] += groups.pop(flat)  # as Sphinx has them
    sets = []
    for patterns, group in groups.items():
        files, kind = FileSet(root, *patterns), identify_format(patterns.template)
        is_folder = LOCALE in posixpath.dirname(files.target)
        # A page that nobody has translated is wanted too, but such HTML is often a theme's.
        if kind == "markdown" or (kind == "html" and 2 * len(group) > len(files.families)):
            sets += _add_mdx(replace(files, exclude=_list_notes_about_code(files)))
        elif (len(group) > 1 or is_folder or FORMATS[kind].timed) and (
            shared := _fit(files, group)
        ):
            sets.append(shared)
        else:
            sets += [FileSet(root, *family) for family in group]
    return list(dict.fromkeys(sets))


def _list_notes_about_code(files: FileSet) -> tuple[str, ...]:
    return tuple(filter(ABOUT_THE_CODE.fullmatch, (family.source for family in files.families)))


def _add_mdx(files: FileSet) -> list[FileSet]:
    """Return a set of Markdown pages, and one for any MDX pages that lie among them."""
    twin = FileSet(files.root, f"{files.source}x", f"{files.target}x")
    return [files, twin] if files.source.endswith("*.md") and twin.matches else [files]


def _describe_layout(family: Family, language: str) -> Family:
    """Return patterns for all the files that lie like this family's, or else for it alone."""
    source, template = family
    is_page = FORMATS[identify_format(template)].page
    if not source and "/LC_MESSAGES/" in template:
        folder, _, name = template.partition("/LC_MESSAGES/")
        return Family("", f"{folder}/LC_MESSAGES/{'**/' * ('/' in name)}*.po")
    if not (is_page or find_mentions(source, language)):
        return family
    if shared := find_common_ending(source, template):  # a folder has the locale
        names = f"*{posixpath.splitext(shared)[1]}"
        if shared.startswith("LC_MESSAGES/"):
            names = f"LC_MESSAGES/{names}"
        elif shared == source:  # `**` at the top would take in the whole project
            names = f"{source.partition('/')[0]}/**/{names}" if "/" in source else names
        elif is_page or "/" in shared:
            names = f"**/{names}"
        return Family(source.removesuffix(shared) + names, template.removesuffix(shared) + names)
    stem = template.partition(f".{LOCALE}.")[0]
    if not source.startswith(stem):
        return family
    site = _SITE.match(source) if is_page else None
    names = f"{site[0]}**/*" if site else posixpath.join(posixpath.dirname(source), "*")
    return Family(names + source.removeprefix(stem), names + template.removeprefix(stem))


def _fit(files: FileSet, wanted: Iterable[Family]) -> FileSet | None:
    """Return the set with what it must exclude to have just these families, if it can."""
    found, families = set(files.families), set(wanted)
    others = sorted(family.source or family.template for family in found - families)
    is_fit = families <= found and len(others) <= min(_MOST_EXCLUDED, len(families) / 2)
    return replace(files, exclude=tuple(others)) if is_fit else None


def _join_apps(sets: Sequence[FileSet]) -> list[FileSet]:
    """Return the sets, with one pattern for many that differ only in the folder of their app."""
    groups = defaultdict(list)
    for files in sets:
        app = posixpath.dirname(Slot.from_template(files.target).folder) + "/"
        if (
            files.is_shared
            or not (files.source or files.target).startswith(app)
            or "**" in files.target
        ):
            app = ""
        groups[files.source.removeprefix(app), files.target.removeprefix(app)].append((app, files))
    joined = []
    for patterns, members in groups.items():
        apps, own = [app for app, _ in members if app], [files for app, files in members if app]
        joined += [files for app, files in members if not app]
        if len(apps) >= _FEWEST_APPS and (folders := _describe_folders(apps)):
            source, target = (pattern and folders + pattern for pattern in patterns)
            shared = _fit(
                FileSet(own[0].root, source, target),
                (family for one in own for family in one.families),
            )
            own = [shared] if shared else own
        joined += own
    return joined


def _describe_folders(folders: Sequence[str]) -> str:
    """Return a pattern for these folders, or "" if it would reach all that the project may gain."""
    top = posixpath.join(posixpath.commonpath(folders), "")
    depths = {folder.removeprefix(top).count("/") for folder in folders}
    return top + "*/" * depths.pop() if len(depths) == 1 else top and f"{top}**/"


def _detect_dialect(files: FileSet) -> str:
    """Return the dialect that a set's first sources have, or "" if they have none or disagree."""
    found = set()
    for family in files.families[:_SAMPLED_FILES]:
        path = files.root / (family.source or files.list_translations(family)[0])
        with suppress(NmtkitError):  # whoever needs the file will report it
            options = ReadOptions(certain=True)
            found.add(read_document(identify_format(path), Source(path), options).dialect)
    found -= {"", NO_DIALECT}
    return found.pop() if len(found) == 1 else ""


def _choose_targets(sets: Sequence[FileSet], finder: FamilyFinder) -> list[str]:
    """Return the locales to translate into, and note those that are left out."""
    false = dict(find_false_translations(sets))
    if false:
        finder.left_out["as they have none of their source's keys"] += false.values()
    places = [codes - false.keys() for files in sets for codes in files.slots.values()]
    locales = [tag for tag in merge_codes(places) if tag != to_tag(finder.language)]
    sizes = {locale: _measure(sets, locale, locales) for locale in locales}
    targets = []
    for locale in locales:
        if is_same_language(locale, finder.language):
            finder.left_out["as variants of the source language"].append(locale)
        elif 0 < 5 * sizes[locale] < sizes.get(find_fallback(locale), 0):
            finder.left_out["as drafts there would hide their language's translations"].append(
                locale
            )
        else:
            targets.append(locale)
    return targets


def _measure(sets: Sequence[FileSet], locale: str, others: Sequence[str]) -> int:
    """Return the bytes in a locale's files. PO files do not count, as their drafts never ship."""
    families = ((files, family) for files in sets for family in files.families)
    paths = (files.root / files.name_target(family, locale, others) for files, family in families)
    return sum(path.stat().st_size for path in paths if path.suffix != ".po" and path.is_file())


def _quote(text: str) -> str:
    """Return a TOML string, whose escapes are those of JSON."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _format_list(texts: Sequence[str]) -> str:
    line = ", ".join(map(_quote, texts))
    if len(line) < 80:
        return f"[{line}]"
    is_short = max(map(len, texts)) < 20 and " " not in "".join(texts)
    lines = (
        textwrap.wrap(line, 96, break_on_hyphens=False)
        if is_short
        else line.replace('", ', '",\n').split("\n")
    )
    return "[\n" + "\n".join(f"    {line}" for line in lines) + ",\n]"
