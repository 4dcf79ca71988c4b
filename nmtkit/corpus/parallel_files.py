"""Pairs a file in one language with its translation: resources by key, and pages by structure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nmtkit.corpus.checks import USUAL_SOURCE
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import KeyPath, Outlined, find_leaves, walk_entries
from nmtkit.formats.locales import LocaleLayout, is_same_language, list_files, strip_locale
from nmtkit.formats.pages import Page, PageBlock, join_blocks, split_into_blocks
from nmtkit.formats.record import RecordRow, build_row_key, compute_fingerprint, read_record
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.io.reader import BytesSource, Source

Files = tuple[Path, Path]  # a source and its translation


def is_parallel_format(path: str | Path) -> bool:
    entry = FORMATS.get(identify_format(path))
    return entry is not None and entry.has_counterpart


def begins_with(path: Path, tag: bytes) -> bool:
    """Whether an XML file has this tag near its start. Other kinds of file share its ending."""
    try:
        return not path.is_file() or tag in next(Source(path).data(), b"").replace(b"\0", b"")
    except NmtkitError:  # reading it in earnest will say why
        return True


def detect_parallel_format(paths: Sequence[str | Path]) -> str | None:
    """The format by which these files are paired, or None if they are paired line by line."""
    kind, *others = {identify_format(path) for path in paths}
    if others or not is_parallel_format(paths[0]):
        return None
    return kind if kind != "android" or begins_with(Path(paths[0]), b"<resources") else None


def documents_in(folder: Path, without: Path | None = None) -> list[str]:
    return list(filter(is_parallel_format, list_files(folder, without)))


def in_several_languages(paths: Sequence[str]) -> list[str]:
    """The paths that differ from another one only in a locale."""
    families = Counter(map(strip_locale, paths))
    return [path for path in paths if families[strip_locale(path)] > 1]


def within(folder: Path, languages: Sequence[str]) -> list[Files]:
    """The files of a folder of locales. Those that name no language are taken for the source's."""
    paths = documents_in(folder)
    source, target = languages
    # A model into English learns from the same folder, in which English is the one not named.
    for turned in (True, False) if is_same_language(target, USUAL_SOURCE) else (False, True):
        first, second = (target, source) if turned else (source, target)
        layout = LocaleLayout(paths, first)
        found = [(a, b) for a in layout.sources for b in layout.translations(a, second)]
        if found:
            return [
                (folder / b, folder / a) if turned else (folder / a, folder / b) for a, b in found
            ]
    return []


def across(source: Path, target: Path) -> list[Files]:
    """The files of two folders, by path. There are none if either has several languages."""
    ours, theirs = documents_in(source, without=target), documents_in(target, without=source)
    if len(in_several_languages(theirs)) > len(theirs) / 2:
        return []
    known = set(theirs)
    renamed = {
        strip_locale(path): path for path in known.difference(ours)
    }  # app.en.yml, app.fr.yml
    found = ((path, path if path in known else renamed.get(strip_locale(path))) for path in ours)
    return [(source / a, target / b) for a, b in found if b]


class _Side:
    def __init__(self, kind: str, path: Path, reading: ReadOptions) -> None:
        source = BytesSource(str(path), read_whole(Source(path)))
        self.document = read_document(kind, source, reading)
        self.rows = read_record(path, source.content)


class ParallelDocument(Document):
    """Two files as one in two languages. What nmtkit wrote, and nobody has edited, is a draft."""

    def __init__(self, kind: str, files: Files, reading: ReadOptions) -> None:
        self._sides = _Side(kind, files[0], reading), _Side(kind, files[1], reading)
        source, target = (side.document.languages[0] for side in self._sides)
        self.languages = (source, target) if source and target and source != target else ("", "")

    def units(self) -> Iterator[Unit]:
        ours, theirs = self._sides
        # Either file may be the one that nmtkit wrote, since a corpus also trains backwards.
        unsure = _unsure(ours, theirs), _unsure(theirs, ours)
        for source, target in _pairs(ours.document, theirs.document):
            is_copy = source.source.split() == target.source.split()
            is_draft = is_copy or source.id in unsure[0] or target.id in unsure[1]
            yield source._replace(target=target.source, state="draft" if is_draft else "approved")

    def lines(self, unit: Unit) -> Iterable[tuple[str, str]]:
        return self._sides[0].document.lines(unit)


def _pairs(source: Document, target: Document) -> Iterable[tuple[Unit, Unit]]:
    if isinstance(source, Outlined) and isinstance(target, Outlined):
        ours, theirs = _by_keys(source), _by_keys(target)
        return [(unit, theirs[keys]) for keys, unit in ours.items() if keys in theirs]
    if isinstance(source, Page):
        from nmtkit.formats.page_pairs import pair_page_units

        return pair_page_units(source.units(), target.units())
    targets = {unit.id: unit for unit in target.units()}
    return [(unit, targets[unit.id]) for unit in source.units() if unit.id in targets]


def _by_keys(document: Outlined) -> dict[KeyPath, Unit]:
    """An item's keys have its list's length, since lists of two lengths cannot be paired."""
    entries = dict(walk_entries(document.outline().root))
    lengths = {
        keys: f"[{len(entry.children)}]"
        for keys, entry in entries.items()
        if entry.children and all(c.key == str(n) for n, c in enumerate(entry.children))
    }
    return {
        (*keys, *(lengths.get(keys[:depth], "") for depth in range(len(keys)))): entry.units[0]
        for keys, entry in entries.items()
        if entry.units
    }


def _unsure(side: _Side, other: _Side) -> set[str]:
    """The ids of a translation's units that are nmtkit's own, or are for an older source."""
    target, source = side.document, other.document
    if side.rows and isinstance(target, Outlined) and isinstance(source, Outlined):
        return _unsure_entries(target, source, side.rows)
    if side.rows and isinstance(target, Page) and isinstance(source, Page):
        return _unsure_blocks(target, source, side.rows)
    is_ours = any(row.author != "person" for row in side.rows)
    return {unit.id for unit in target.units()} if is_ours else set()


def _unsure_entries(target: Outlined, source: Outlined, rows: Sequence[RecordRow]) -> set[str]:
    sources, by_key = find_leaves(source.outline().root), {row.key: row for row in rows}
    unsure: set[str] = set()
    for keys, leaf in find_leaves(target.outline().root).items():
        if (row := by_key.get(build_row_key(keys))) and keys in sources:
            origin, written = (
                compute_fingerprint(sources[keys].value),
                compute_fingerprint(leaf.value),
            )
            if row.is_draft(written) or row.is_outdated(origin, written):
                unsure.update(unit.id for unit in leaf.units)
    return unsure


def _unsure_blocks(target: Page, source: Page, rows: Sequence[RecordRow]) -> set[str]:
    def blocks(page: Page) -> list[PageBlock]:
        found = split_into_blocks(page.file.text, page.units())
        return join_blocks(found) if len(rows) == 1 else found

    if len(rows) == 1 and rows[0].author != "person":  # nothing says which part a person edited
        return {unit.id for unit in target.units()}
    sources = {block.fingerprint for block in blocks(source)}
    prints = {row.target for row in rows if row.author == "nmtkit" or row.source not in sources}
    lines = {
        line for block in blocks(target) if block.fingerprint in prints for line in block.lines
    }
    return {unit.id for unit in target.units() if unit.line in lines}
