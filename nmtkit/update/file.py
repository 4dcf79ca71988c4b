"""Updating one translated file: it is read with its source and record, planned, and written."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.blocks import BlockDocument
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import EntryDocument, WrongFileKind
from nmtkit.formats.locales import check_languages, find_path_locales, is_same_language
from nmtkit.formats.migration import list_rows
from nmtkit.formats.record import (
    Record,
    RecordRow,
    compute_fingerprint,
    locate_record,
    locate_version_1_pending,
    read_record,
)
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import BytesSource, Source
from nmtkit.io.writer import write_lines
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review
from nmtkit.report import log, notify
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update.apply import Applied, BrokenMerge, D, Merge, apply
from nmtkit.update.borrowing import find_borrowed
from nmtkit.update.catalogues import build_template
from nmtkit.update.documents import UnitTranslator, hide_quotes, translate_document
from nmtkit.update.keyed import KeyedMerge
from nmtkit.update.output import OutputFile, is_regular_file
from nmtkit.update.pages import PageMerge
from nmtkit.update.plan import Action, plan

_COUNTED = {"failed": "left untranslated", "removed": "removed", "kept": "kept for review"}
_MOST_GUESSES = 10  # in a page without a record, if they are also most of its units
_UNALIGNED = "its blocks cannot be aligned with those of its source"


@dataclass
class Updater:
    """The settings and the running totals with which one run updates its files."""

    translate: UnitTranslator
    review: Review
    options: ReadOptions
    again: bool = False  # all of nmtkit's own drafts are translated anew
    dry_run: bool = False  # the changes are printed, and not made
    # This gives each unit's saved corrections as a string. A draft is redone when that changes.
    list_corrections: Callable[[Sequence[Unit]], list[str]] = lambda units: [""] * len(units)
    memory_umask: int = 0  # it shuts out those who may not see quotes from the memory
    counts: Counter[str] = field(default_factory=Counter)  # of units, in all files so far
    _orphans: dict[Path, "_Orphan"] = field(default_factory=dict)

    def update(self, kind: str, source: str, path: Path, former: Sequence[Path] = ()) -> bool:
        """Bring the translation at `path` up to date with its source, and tell if it changed.

        If the source was renamed, a new target starts from its translation among `former`.
        """
        output = OutputFile(path, source)
        files = _FilePair(kind, source, path, self.options)
        if former and (renamed := self._find_former(files, former)):
            files.take_over(renamed)
            output.restrict_to(renamed)
        merge = files.open_merge()
        self._add_corrections(merge)
        actions = plan(merge.sources, merge.targets, files.rows, self.again)
        if files.rows is None and self._name_unrecorded(files, actions):
            return False
        translate = None if self.dry_run else hide_quotes(self.translate, output, self.memory_umask)
        known = list(_list_known_units(merge, actions)) if translate else []
        with files.explain_breakage():
            applied = apply(merge, actions, files.parse_new, translate, known)
        content = applied.content if files.is_own else applied.content or files.old
        content = None if files.is_own and content == files.old and path.exists() else content
        if self.dry_run:
            write_lines(None, _describe_changes(path, applied, content))
        else:
            output.write(content, files.build_record(applied.rows))
            locate_version_1_pending(path, files.old).unlink(missing_ok=True)
        if content is not None and any(action.is_displaced and action.state for action in actions):
            notify(
                "%s had texts out of their source's order, which they take again; "
                "to give one to another source, delete their lines in the record as well",
                path,
            )
        self._report(path, applied)
        return content is not None or (self.dry_run and bool(applied.changes))

    def summarise(self) -> str:
        """Return a line that says how many units were translated, failed, removed and kept."""
        counts = [f"{self.counts[k]:,} {name}" for k, name in _COUNTED.items() if self.counts[k]]
        return ", ".join([f"{self.counts['translated']:,} unit(s) translated", *counts])

    def _add_corrections(self, merge: Merge) -> None:
        """Make each source part's saved corrections a part of what its draft depends on."""
        found = iter(self.list_corrections([u for part in merge.sources for u in part.units]))
        for number, part in enumerate(merge.sources):
            if corrections := "".join([next(found) for _ in part.units]):
                merge.sources[number] = part._replace(basis=part.basis + corrections)

    def _find_former(self, files: "_FilePair", former: Sequence[Path]) -> Path | None:
        """Return the translation that a source had under another name, if it is the latest."""
        orphans = {path: self._orphans.get(path) or _Orphan.from_path(path) for path in former}
        self._orphans |= orphans
        if files.old:  # the source may be back from the name that it was given
            own = compute_fingerprint(files.old)
            later = (
                p for p, orphan in orphans.items() if orphan.former == own != orphan.fingerprint
            )
            return next(later, None)
        texts = {part.fingerprint for part in files.open_merge().sources if part.units}
        superseded = {o.former for o in orphans.values() if o.former != o.fingerprint}

        def compute_overlap(path: Path) -> float:
            fingerprint, _, sources = orphans[path]
            shared = 0 if fingerprint in superseded else len(sources & texts)
            return shared / max(len(sources), len(texts), 1)

        best = max(former, key=compute_overlap)
        return best if compute_overlap(best) > 0.5 else None

    def _name_unrecorded(self, files: "_FilePair", actions: Sequence[Action]) -> bool:
        """Name a translation that has no record, and tell if it must be left as it is."""
        units = [action for action in actions if action.state]
        guesses = sum(action.row.doubt == "guessed" for action in units)
        if isinstance(files.source, BlockDocument) and guesses > max(_MOST_GUESSES, len(units) / 2):
            notify(
                "%s is not updated, since %s; give it the same ones, or delete it",
                files.path,
                _UNALIGNED,
            )
            kept = Translation("", (Issue("kept", _UNALIGNED),), "person")
            self.review.list_unit(str(files.path), Unit("", "", line=1), kept)
            self.counts["kept"] += 1
            return True
        if not FORMATS[files.kind].bilingual and any(a.state == "approved" for a in units):
            notify(
                "%s has no record of drafts, so all its text counts as a person's; "
                "if there was one, restore %s",
                files.path,
                locate_record(files.path).name,
            )
        return False

    def _report(self, path: Path, applied: Applied) -> None:
        for _, translation in applied.drafts:
            self.review.count(translation)
        for unit, translation in applied.listed:
            self.review.list_unit(str(path), unit, translation)
        self.counts += applied.counts


def translate_file(kind: str, source: str, output: str | None, updater: Updater) -> None:
    """Translate one document. It is merged into an output that can be read back."""
    entry, path = FORMATS[kind], Path(output or "-")
    is_mergeable = entry.writable and (entry.keyed or entry.page or entry.timed)
    # Subtitles that replace their source have nothing to be compared with later.
    if is_mergeable and is_regular_file(str(path)) and not (entry.timed and _is_same(source, path)):
        updater.update(kind, source, path)
        log.info("%s%s: %s", "Dry run: " * updater.dry_run, output, updater.summarise())
    elif updater.dry_run:
        write_lines(None, [f"write\t{output}"])
    else:
        destination = OutputFile(output, source)
        translate = hide_quotes(updater.translate, destination, updater.memory_umask)
        translate_document(kind, source, destination, translate, updater.review, updater.options)


class _Orphan(NamedTuple):
    """What is known of a translation whose source is gone."""

    fingerprint: str
    former: str  # that of the file which it started from
    sources: set[str]  # the fingerprints of the texts that it translates

    @classmethod
    def from_path(cls, path: Path) -> "_Orphan":
        with suppress(NmtkitError):
            content = _read_if_exists(path)
            if record := read_record(path, content):
                sources = {row.source for row in record.rows if row.state != "copy"}
                return cls(compute_fingerprint(content), record.former, sources)
        return cls("", "", set())


class _FilePair:
    """A source with the present content, document and rows of its translation at `path`."""

    def __init__(self, kind: str, source: str, path: Path, options: ReadOptions) -> None:
        self.kind, self.path = kind, path
        source_language, language = options.languages
        # `fr-CA.yml` must declare fr-CA, though the model knows only French.
        locales = (tag for tag in find_path_locales(path) if is_same_language(tag, language))
        self._options = replace(options, languages=(source_language, next(locales, language)))
        self._name, content = Source(source).name, read_whole(Source(source))
        self._is_in_place = _is_same(source, path)
        if self._is_in_place and not FORMATS[kind].bilingual:
            raise NmtkitError(f"{path} is its own source, which would be lost; choose another")
        self.is_own = True  # the old content is that of `path`, and not of a former file
        self.old = content if self._is_in_place else _read_if_exists(path)
        record = read_record(path, self.old) if self.old.strip() else None
        self._former = record.former if record else ""
        self._had_record = record is not None
        # A file that was translated before holds messages, whatever keys it has gained since.
        self.source = self._parse_source(content, options.certain or self._had_record)
        self._check_language(record)
        self.target: Document | None = None
        self.rows: list[RecordRow] | None = []
        with suppress(NmtkitError):  # a new start keeps the texts that only the record has
            self.rows = [
                row for row in (record or read_record(path, b"") or Record()).rows if row.text
            ]
        # A mere copy of the source holds nobody's work.
        if self._is_in_place or (self.old.strip() and (record or self.old != content)):
            self._open_target(record)

    def _parse_source(self, content: bytes, is_certain: bool) -> Document:
        """Parse the source, and refuse it if it cannot be filled with this model."""
        options = replace(self._options, certain=is_certain)
        if not self._is_in_place:
            content = (
                build_template(self.kind, self._name, content, options.languages[0]) or content
            )
        document = read_document(self.kind, BytesSource(self._name, content), options)
        document.list_untranslated()
        return document

    def _open_target(self, record: Record | None) -> None:
        """Parse the old content, and refuse it if it declares another language."""
        if self._is_in_place:
            self.target = self.source
            check_languages(str(self.path), ("", self.source.languages[1]), self._options)
        else:
            with _treat_refusal_as_failure():
                self.target = self._parse(self.old)
                declared = self.target.languages[1 if FORMATS[self.kind].bilingual else 0]
                check_languages(str(self.path), ("", declared), self._options)
        self.rows = list_rows(record, self.source, self.target)

    def take_over(self, former: Path) -> None:
        """Start from the translation that the source had under another name."""
        self.old, self.is_own = _read_if_exists(former), False
        self._former = compute_fingerprint(self.old)
        self._open_target(read_record(former, self.old))

    def _check_language(self, record: Record | None) -> None:
        """Refuse a target that its record or its path gives to another language, as `de.json`.

        A locale that the source's path also names says nothing about the target.
        """
        languages, shared = self._options.languages, find_path_locales(self._name)
        if self._is_in_place:
            shared = find_path_locales(self.path) if self.source.languages[1] else []
        is_by_locale = any(is_same_language(tag, languages[0]) for tag in shared)
        tags = find_path_locales(self.path)
        others = [tag for tag in tags if tag not in shared]
        is_named = others and not any(is_same_language(tag, languages[1]) for tag in tags)
        with _treat_refusal_as_failure():
            if record:
                check_languages(str(self.path), ("", record.language), self._options)
            if is_named and (is_by_locale or (self.old.strip() and not record)):
                check_languages(str(self.path), ("", others[0]), self._options)

    def open_merge(self) -> Merge:
        source, target, rows = self.source, self.target, self.rows or ()
        if isinstance(source, BlockDocument):
            assert target is None or isinstance(target, BlockDocument)
            return PageMerge(source, target)
        assert isinstance(source, EntryDocument)
        assert target is None or isinstance(target, EntryDocument)
        children = source.root.children
        if not target and children and all(child.optional for child in children):
            raise WrongFileKind(f"{self._name} has nothing to translate; name another file")
        return KeyedMerge(source, target, rows, find_borrowed(source, target, rows, self.path))

    def _parse(self, content: bytes) -> Document:
        """Parse content of the target as it stands, without adapting its locale or plurals."""
        languages = self._options.languages if FORMATS[self.kind].bilingual else ()
        options = replace(self._options, languages=languages, certain=True)
        return read_document(self.kind, BytesSource(str(self.path), content), options)

    def parse_new(self, content: bytes, kind: type[D]) -> D:
        """Parse content that is about to be written, so that a broken file never is."""
        try:
            document = self._parse(content)
        except NmtkitError as error:
            raise BrokenMerge(str(error)) from None
        assert isinstance(document, kind)
        return document

    @contextmanager
    def explain_breakage(self) -> Iterator[None]:
        """Say what to do if the `with` block finds that the merged file would be broken."""
        try:
            yield
        except BrokenMerge as error:
            raise NmtkitError(
                f"{self.path} is left as it was, since it would break if it took the changes of "
                f"{self._name} ({error}); make those changes by hand"
            ) from None

    def build_record(self, rows: Sequence[RecordRow]) -> Record | None:
        """Return the new record, without what the file says itself, or None if none is needed."""
        if isinstance(self.source, EntryDocument) and self.source.keys_hold_sources:
            rows = [row for row in rows if _tells_more(row)]
            if not (rows or self._had_record):
                return None
        return Record(rows, self._options.languages[1], self._former)


def _tells_more(row: RecordRow) -> bool:
    """Tell whether a row says more than a catalogue does, which has its own sources and marks."""
    if row.is_by_nmtkit or row.text:
        return True
    is_empty = row.target in ("", compute_fingerprint(""))
    return row.state != "obsolete" and bool(is_empty or row.basis or row.written_for)


def _list_known_units(merge: Merge, actions: Sequence[Action]) -> Iterator[Unit]:
    """Yield the units that people have translated in a file, which serve as its own memory."""
    if not any(action.verb in ("draft", "complete") for action in actions):
        return
    for action in actions:
        target = None if action.target is None else merge.targets[action.target]
        if target and target.original is not None:
            yield from (unit for unit in target.units if unit.state == "approved")
        elif action.source is not None:
            units = merge.sources[action.source].units
            yield from (unit for unit in units if unit.state == "approved")
            if target and action.state == "approved" and not action.row.doubt:
                texts = [unit.source for unit in target.units]
                if len(units) == len(texts) == 1 and texts[0] != units[0].source:
                    yield units[0]._replace(target=texts[0], state="approved")


def _describe_changes(path: Path, applied: Applied, content: bytes | None) -> Iterator[str]:
    """Yield a dry run's lines for a file: a verb, the path and a key, separated by tabs."""
    kept = [("keep", unit) for unit, found in applied.listed if found.origin == "person"]
    if content is not None and not applied.changes:
        yield f"write\t{path}"
    for verb, unit in [*applied.changes, *kept]:
        yield f"{verb}\t{path}\t{json.dumps(unit.id, ensure_ascii=False)[1:-1]}"


def _is_same(source: str, path: Path) -> bool:
    return source != "-" and path.exists() and Path(source).exists() and path.samefile(source)


def _read_if_exists(path: Path) -> bytes:
    return read_whole(Source(path)) if path.exists() else b""


@contextmanager
def _treat_refusal_as_failure() -> Iterator[None]:
    """Turn "wrong kind of file" and "other languages" into plain errors, for a target file.

    A tree skips a source that is refused in these ways, but such a target must fail the run.
    """
    try:
        yield
    except (WrongFileKind, OtherLanguagesError) as error:
        raise NmtkitError(str(error)) from None
