"""The files of a folder that `scan` considers, and the test of whether one is a translation."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from nmtkit.app.file_sets import FileSet, Slot
from nmtkit.corpus.parallel_files import has_opening_tag
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.locales import find_mentions, is_listed
from nmtkit.formats.registry import identify_format, is_translatable, read_document
from nmtkit.io.reader import Reader, Source

_SKIPPED_FOLDERS = {
    "as a build has made them": re.compile(r"_?build|dist|target|_site|DerivedData"),
    "as other projects' files": re.compile(
        r"vendor(?:ed)?|third[_-]party|Pods|Carthage|bower_components|site-packages|.*\.framework"
    ),
    "as tests' data": re.compile(r"tests?|__tests__|testdata|fixtures|spec|androidTest|e2e"),
}
_OTHER_FORMAT = re.compile(r"\.(?:toml|ftl|php|resx|resw|ini|csv|js|stringsdict)$")
_OPENING_TAGS = {"ts": b"<TS", "android": b"<resources"}  # their endings have other uses too
_SAMPLED_KEYS = 30


class FolderContents(NamedTuple):
    """The relative paths of what a folder holds."""

    files: list[str]  # of the formats that nmtkit translates
    other_formats: list[str]  # of those that hold messages in other frameworks
    skipped: dict[str, str]  # the folders with messages that are not the app's, with the reason


def list_candidates(root: Path) -> FolderContents:
    """List a folder's own files: not those that git ignores, nor builds, tests or others' code."""
    found = FolderContents([], [], {})
    rules: dict[str, GitIgnoreSpec] = {}  # by their folder

    def is_ignored(path: str) -> bool:
        return any(
            spec.match_file(path[len(s) :]) for s, spec in rules.items() if path.startswith(s)
        )

    for parent, folders, names in os.walk(root):
        start = posixpath.join(os.path.relpath(parent, root), "").removeprefix("./")
        if ".gitignore" in names:
            with suppress(NmtkitError, ValueError):
                rules[start] = GitIgnoreSpec.from_lines(Reader(Path(parent, ".gitignore")))
        folders[:] = [f for f in sorted(folders) if is_listed(f) and not is_ignored(f"{start}{f}/")]
        for name in [] if find_mentions(start) else list(folders):  # docs/en/tests is a topic
            reason = next((r for r, known in _SKIPPED_FOLDERS.items() if known.fullmatch(name)), "")
            if reason or Path(parent, name, "pyvenv.cfg").exists():
                folders.remove(name)
            if reason and _has_messages(Path(parent, name)):
                found.skipped[f"{start}{name}/"] = reason
        for path in (start + name for name in sorted(filter(is_listed, names))):
            if _OTHER_FORMAT.search(path):
                found.other_formats.append(path)
            elif _is_of_known_format(root, path) and not is_ignored(path):
                found.files.append(path)
    return found


def _has_messages(folder: Path) -> bool:
    paths = (path.relative_to(folder).as_posix() for path in folder.glob("**/[!.]*.*"))
    return any(is_translatable(p) and (find_mentions(p, "en") or "strings" in p) for p in paths)


def _is_of_known_format(root: Path, path: str) -> bool:
    """Tell whether a file is what its ending suggests, and whether a pattern can name it."""
    if not (is_translatable(path) and path.isprintable()) or re.search(r"[*{}\\]", path):
        return False
    tag = _OPENING_TAGS.get(identify_format(path))
    return (root / path).is_file() and (not tag or has_opening_tag(root / path, tag))


def read_units(path: Path, certain: bool = True) -> list[Unit]:
    document = read_document(identify_format(path), Source(path), ReadOptions(certain=certain))
    return list(document.list_units())


def find_false_translations(sets: Iterable[FileSet]) -> Iterator[tuple[str, str]]:
    """Yield the code and path of each tool's file that is named like a locale, as `id.json`."""
    for files, family in ((one, family) for one in sets for family in one.families):
        slot = Slot.from_template(family.template)
        if slot.after not in (".json", ".yml", ".yaml"):
            continue
        with suppress(NmtkitError, OSError):  # whoever needs the file will report it
            keys = [unit.id for unit in read_units(files.root / family.source)]
            sample = keys[:: len(keys) // _SAMPLED_KEYS + 1]
            names = {key.rpartition(".")[2].encode(errors="replace") for key in sample}
            for code in sorted(filter(str.isalpha, files.slots[slot])):
                with suppress(NmtkitError, OSError):
                    path = files.root / family.spell(code)
                    if _has_other_keys(path, set(keys), names):
                        yield code, family.spell(code)


def _has_other_keys(path: Path, keys: set[str], names: set[bytes]) -> bool:
    """Tell whether a file has values, and none of these keys. Finding most `names` is quicker."""
    content = path.read_bytes()
    if sum(name in content for name in names) > len(names) / 2:
        return False
    document = read_document(identify_format(path), Source(path), ReadOptions(certain=True))
    parts = [part for part in getattr(document, "parts", {}).values() if part.text and part.key]
    known = {key.partition(".")[0] for key in keys}
    return bool(parts) and not any(re.split("[./]", part.key)[0] in known for part in parts)
