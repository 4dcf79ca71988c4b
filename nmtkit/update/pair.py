"""A source and its translation, read with the record, and written back with it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.blocks import BlockDocument
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import EntryDocument, WrongFileKind
from nmtkit.formats.locales import check_languages, find_path_locales, is_same_language
from nmtkit.formats.migration import list_rows
from nmtkit.formats.pages import Page
from nmtkit.formats.record import (
    Record,
    RecordRow,
    compute_fingerprint,
    locate_version_1_pending,
    read_record,
)
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import BytesSource, Source
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update.apply import Applied, BrokenMerge, D, Merge
from nmtkit.update.borrowing import find_borrowed
from nmtkit.update.catalogues import build_template, strip_translations
from nmtkit.update.keyed import KeyedMerge
from nmtkit.update.output import OutputFile
from nmtkit.update.pages import PageMerge
from nmtkit.update.plan import Action
from nmtkit.update.regrouping import regroup_rows


class FilePair:
    """A source with the present content, document and rows of its translation at `path`."""

    def __init__(self, kind: str, source: str, path: Path, options: ReadOptions) -> None:
        self.kind, self.path = kind, path
        source_language, language = options.languages
        # `fr-CA.yml` must declare fr-CA, though the model knows only French.
        locales = (tag for tag in find_path_locales(path) if is_same_language(tag, language))
        self._options = replace(options, languages=(source_language, next(locales, language)))
        self._name, content = Source(source).name, read_whole(Source(source))
        self._is_in_place = is_same_file(source, path)
        if self._is_in_place and not FORMATS[kind].bilingual:
            raise NmtkitError(f"{path} is its own source, which would be lost; choose another")
        self.is_own = True  # the old content is that of `path`, and not of a former file
        self.old = content if self._is_in_place else read_if_exists(path)
        record = read_record(path, self.old) if self.old.strip() else None
        self._former = record.former if record else ""
        self._had_record = record is not None
        # A file that was translated before holds messages, whatever keys it has gained since.
        self.source = self._parse_source(content, options.certain or self._had_record)
        self._options = replace(self._options, dialect=self.source.dialect)
        self._prefix = self.source.record_prefix if isinstance(self.source, EntryDocument) else ""
        rows = record.rows if record else ()
        self._others = [row for row in rows if not row.key.startswith(self._prefix)]
        if record and self._others:
            record = record._replace(rows=[row for row in rows if row.key.startswith(self._prefix)])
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

    @property
    def is_copy(self) -> bool:
        """Whether the target exists only as a copy of its source."""
        return self.target is None and bool(self.old.strip())

    def _parse_source(self, content: bytes, is_certain: bool) -> Document:
        """Parse the source, and refuse it if it cannot be filled with this model."""
        options = replace(self._options, certain=is_certain)
        if options.is_sibling:
            content = strip_translations(self.kind, self._name, content)
        elif not self._is_in_place:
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
        if isinstance(self.source, Page) and isinstance(self.target, Page):
            self.target.set_source(self.source)
            self.rows = self.rows and regroup_rows(self.rows, self.source, self.target)

    def take_over(self, former: Path) -> None:
        """Start from the translation that the source had under another name."""
        self.old, self.is_own = read_if_exists(former), False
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
        """Return both files' parts. One under an excluded key has nothing to translate."""
        merge, patterns = self._build_merge(), self._options.excluded_keys
        for number, part in enumerate(merge.sources if patterns else ()):
            if part.units and any(fnmatchcase(part.units[0].message_id, one) for one in patterns):
                merge.sources[number] = part._replace(units=())
        return merge

    def _build_merge(self) -> Merge:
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

    def find_new_content(self, applied: Applied) -> bytes | None:
        """Return what the target is to hold, or None if it holds that already."""
        if not self.is_own:
            return applied.content or self.old
        return None if applied.content == self.old and self.path.exists() else applied.content

    def write(self, output: OutputFile, applied: Applied) -> None:
        output.write(self.find_new_content(applied), self._build_record(applied.rows))
        locate_version_1_pending(self.path, self.old).unlink(missing_ok=True)

    def _build_record(self, rows: Sequence[RecordRow]) -> Record | None:
        """Return the new record, without what the file says itself, or None if none is needed."""
        if isinstance(self.source, EntryDocument) and self.source.keys_hold_sources:
            rows = [row for row in rows if _tells_more(row)]
            if not (rows or self._had_record):
                return None
        if self._prefix:
            shared = sorted([*self._others, *rows], key=lambda row: row.key.partition("/")[0])
            return Record(shared, "", self._former)
        return Record(rows, self._options.languages[1], self._former)


def _tells_more(row: RecordRow) -> bool:
    """Tell whether a row says more than a catalogue does, which has its own sources and marks."""
    if row.is_by_nmtkit or row.text:
        return True
    is_empty = row.target in ("", compute_fingerprint(""))
    return row.state != "obsolete" and bool(is_empty or row.basis or row.written_for)


def list_approved_units(merge: Merge, actions: Sequence[Action]) -> Iterator[Unit]:
    """Yield the units that people have translated in a file, which serve as its own memory."""
    for action in actions:
        target = None if action.target is None else merge.targets[action.target]
        if target and target.original is not None:
            is_edited = action.state == "approved"  # so its mark as a draft does not count
            found = (u for u in target.units if u.state == "approved" or (is_edited and u.target))
            yield from (unit._replace(state="approved") for unit in found)
        elif action.source is not None:
            units = merge.sources[action.source].units
            yield from (unit for unit in units if unit.state == "approved")
            if target and action.state == "approved" and not action.row.doubt:
                texts = [unit.source for unit in target.units]
                if len(units) == len(texts) == 1 and texts[0] != units[0].source:
                    yield units[0]._replace(target=texts[0], state="approved")


def is_same_file(source: str, path: Path) -> bool:
    return source != "-" and path.exists() and Path(source).exists() and path.samefile(source)


def read_if_exists(path: Path) -> bytes:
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
