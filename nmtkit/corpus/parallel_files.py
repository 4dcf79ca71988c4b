"""Parallel files: a monolingual file and its translation, paired by key or by page structure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nmtkit.corpus.checks import USUAL_SOURCE
from nmtkit.errors import NmtkitError
from nmtkit.formats.blocks import BlockDocument
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import EntryDocument, pair_entries
from nmtkit.formats.locales import LocaleLayout, is_same_language, list_files, strip_locale
from nmtkit.formats.migration import list_rows
from nmtkit.formats.page_pairs import pair_page_units
from nmtkit.formats.pages import Page
from nmtkit.formats.record import ANY_PLACE, Part, RecordRow, read_record
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.io.reader import BytesSource, Source

Files = tuple[Path, Path]  # a source and its translation


def is_parallel_format(path: str | Path) -> bool:
    """Return whether a file's format holds one language, and can be paired with a translation."""
    entry = FORMATS.get(identify_format(path))
    return entry is not None and entry.is_pairable


def has_opening_tag(path: Path, tag: bytes) -> bool:
    """Return whether an XML file has `tag` near its start, since its extension is ambiguous."""
    try:
        return not path.is_file() or tag in next(Source(path).read_chunks(), b"").replace(
            b"\0", b""
        )
    except NmtkitError:  # the error is reported when the file is read for its pairs
        return True


def detect_parallel_format(paths: Sequence[str | Path]) -> str | None:
    """Return the format by which these files are paired, or None if they pair line by line."""
    kind, *others = {identify_format(path) for path in paths}
    if others or not is_parallel_format(paths[0]):
        return None
    return kind if kind != "android" or has_opening_tag(Path(paths[0]), b"<resources") else None


def list_documents(folder: Path, without: Path | None = None) -> list[str]:
    """List the relative paths of a folder's monolingual documents, except those in `without`."""
    return list(filter(is_parallel_format, list_files(folder, without)))


def select_multilingual(paths: Sequence[str]) -> list[str]:
    """Return the paths that differ from another of the paths only in their locale."""
    families = Counter(map(strip_locale, paths))
    return [path for path in paths if families[strip_locale(path)] > 1]


def pair_locale_folder(folder: Path, languages: Sequence[str]) -> list[Files]:
    """Pair each source file in a folder of locales with its translation in the same folder.

    A file whose path names no language is taken to be in the source language.
    """
    paths = list_documents(folder)
    source, target = languages
    # A model into English learns from the same folder, in which English is the one not named.
    for is_reversed in (True, False) if is_same_language(target, USUAL_SOURCE) else (False, True):
        first, second = (target, source) if is_reversed else (source, target)
        layout = LocaleLayout(paths, first)
        found = [(a, b) for a in layout.sources for b in layout.find_translations(a, second)]
        if found:
            files = [(folder / a, folder / b) for a, b in found]
            return [(b, a) for a, b in files] if is_reversed else files
    return []


def pair_two_folders(source: Path, target: Path) -> list[Files]:
    """Pair the files of a source folder with those of a target folder, by their relative paths.

    There are no pairs if the target folder mostly holds files in several languages.
    """
    sources = list_documents(source, without=target)
    targets = list_documents(target, without=source)
    if len(select_multilingual(targets)) > len(targets) / 2:
        return []
    known = set(targets)
    # The two names may differ in a locale, as app.en.yml and app.fr.yml do.
    renamed = {strip_locale(path): path for path in known.difference(sources)}
    found = ((path, path if path in known else renamed.get(strip_locale(path))) for path in sources)
    return [(source / a, target / b) for a, b in found if b]


class _Side:
    """One of two parallel files: its parsed document, and its record of drafts."""

    def __init__(self, kind: str, path: Path, options: ReadOptions) -> None:
        source = BytesSource(str(path), read_whole(Source(path)))
        self.document = read_document(kind, source, options)
        self.record = read_record(path, source.content)


class ParallelDocument(Document):
    """A file and its translation, presented as one bilingual document.

    A translation counts as a draft if nmtkit wrote it and nobody has edited it, if it is outdated,
    or if it only copies its source.
    """

    def __init__(self, kind: str, files: Files, options: ReadOptions) -> None:
        self._sides = _Side(kind, files[0], options), _Side(kind, files[1], options)
        source, target = (side.document.languages[0] for side in self._sides)
        self.languages = (source, target) if source and target and source != target else ("", "")

    def list_units(self) -> Iterator[Unit]:
        source_side, target_side = self._sides
        # Either file may be the one that nmtkit wrote, since a corpus also trains backwards.
        forward, backward = (
            _Approvals(target_side, source_side),
            _Approvals(source_side, target_side),
        )
        for source, target in _pair_units(source_side.document, target_side.document):
            is_copy = source.source.split() == target.source.split()
            is_draft = is_copy or not (
                forward.is_approved(target, source) and backward.is_approved(source, target)
            )
            yield source._replace(target=target.source, state="draft" if is_draft else "approved")

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        return self._sides[0].document.split_into_training_pairs(unit)


def _pair_units(source: Document, target: Document) -> Iterable[tuple[Unit, Unit]]:
    """Pair the units of a document with those of its translation, by key, structure or id."""
    if isinstance(source, EntryDocument) and isinstance(target, EntryDocument):
        pairs = pair_entries(source.root, target.root)
        return [(a.units[0], b.units[0]) for _, a, b in pairs if a.units and b.units]
    if isinstance(source, Page):
        return pair_page_units(source.list_units(), target.list_units())
    targets = {unit.id: unit for unit in target.list_units()}
    return [(unit, targets[unit.id]) for unit in source.list_units() if unit.id in targets]


def _list_parts(document: Document) -> list[Part]:
    if isinstance(document, EntryDocument | BlockDocument):
        return list(document.parts.values())
    return []


class _Approvals:
    """What the record of one side says about which of its texts people wrote, and for what."""

    def __init__(self, side: _Side, other: _Side) -> None:
        rows = list_rows(side.record, other.document, side.document) or []
        self._own, self._other = (
            {unit.id: part for part in _list_parts(one.document) for unit in part.units}
            if rows
            else {}
            for one in (side, other)
        )
        self._by_key = {row.key: row for row in rows if row.target and ANY_PLACE not in row.key}
        self._by_text: dict[str, list[RecordRow]] = defaultdict(list)
        for row in rows:
            self._by_text[row.target].append(row)

    def is_approved(self, own: Unit, other: Unit) -> bool:
        """Tell whether a unit is a person's translation of the other, by the record."""
        if own.id not in self._own or other.id not in self._other:
            return True
        part = self._own[own.id]
        source, target = self._other[other.id].fingerprint, part.fingerprint
        row = self._by_key.get(part.key)
        if row and row.target != target:  # it was edited since, perhaps before its source changed
            return not row.is_by_nmtkit or row.source == source
        rows = [row] if row else self._by_text[target]
        approved = (r for r in rows if r.state in ("approved", "accepted") and not r.doubt)
        return not rows or any(r.source == source for r in approved)
