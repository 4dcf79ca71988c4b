"""Filling a document of any format: its units are translated in batches, and put back into it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from nmtkit.corpus.parallel_files import ParallelDocument
from nmtkit.errors import NmtkitError, describe_bug, quote
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import check_languages
from nmtkit.formats.record import RecordRow
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import BytesSource, Source
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update.output import OutputFile

BATCH = 4096  # units
OUTDATED = "its source has changed since a person wrote it"

MergeResult = tuple[bytes, Sequence[RecordRow]]  # a target's new content, and its record


class UnitTranslator(Protocol):
    """A function that translates a batch of one document's units."""

    def __call__(self, units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
        """Translate `units`. `known` has the units of that document that people have translated."""


def translate_document(
    kind: str,
    path: str,
    output: str | None,
    translate: UnitTranslator,
    review: Review,
    options: ReadOptions,
) -> None:
    """Translate a document and replace `output` with it, without a merge. It may be `path` too."""
    if not FORMATS[kind].writable:
        raise NmtkitError(
            f"{path} is a {kind.upper()} file, which can be a corpus but cannot be translated; "
            "translate the file that it was made from"
        )
    destination, source = OutputFile(output), Source(path)
    document = read_document(kind, source, options)
    units = document.list_untranslated()
    known = document.list_units() if FORMATS[kind].bilingual else ()
    fill_document(document, units, translate, review, source.name, known)
    destination.write(document.serialise(), source.name)


def fill_document(
    document: Document,
    units: Sequence[Unit],
    translate: UnitTranslator,
    review: Review,
    file: str,
    known: Iterable[Unit] = (),
) -> list[Unit]:
    """Translate these units into the document, and return those that stayed untranslated.

    The approved ones among the `known` units serve as the document's own translation memory.
    """
    approved = [unit for unit in known if unit.state == "approved"]
    failed = []
    for start in range(0, len(units), BATCH):
        batch = units[start : start + BATCH]
        for unit, translation in zip(batch, translate(batch, known=approved), strict=True):
            result = _fill_unit(document, unit, translation)
            if not result.text:
                failed.append(unit)
            review.add_unit(file, unit, result)
    return failed


def _fill_unit(document: Document, unit: Unit, translation: Translation) -> Translation:
    """Put a translation into the document, and return it with the format's issues or refusal."""
    if not translation.text:
        return translation
    try:
        warnings = document.fill(unit, translation.to_draft())
    except InvalidTranslation as reason:
        return Translation.from_failure(str(reason))
    except Exception as error:
        bug = describe_bug(error)
        log.error("%s is left untranslated: %s", quote(unit.source), bug)
        return Translation.from_failure(bug)
    issues = (Issue("format", warning) for warning in warnings)
    return translation._replace(issues=(*translation.issues, *issues))


@dataclass
class TargetFile:
    """A translated file that is being updated, with its source and the counts of its units."""

    path: Path
    kind: str
    source: BytesSource
    options: ReadOptions
    translate: UnitTranslator
    review: Review
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def is_bilingual(self) -> bool:
        return FORMATS[self.kind].bilingual

    def parse_source(self) -> Document:
        """Parse the source file, and refuse it if it cannot be filled with this model."""
        document = read_document(self.kind, self.source, self.options)
        document.list_untranslated()
        return document

    def parse_old(self, content: bytes) -> Document:
        """Parse the target's existing content, and refuse it if it is in another language."""
        with treat_refusal_as_failure():
            document = self._parse(content)
            declared = document.languages[1 if self.is_bilingual else 0]
            check_languages(str(self.path), ("", declared), self.options)
        return document

    def parse_new(self, content: bytes) -> Document:
        """Parse content that is about to be written, so that a broken file never is."""
        try:
            return self._parse(content)
        except NmtkitError as error:
            raise NmtkitError(
                f"{self.path} is left as it was, since it would break if it took the changes of "
                f"{self.source.name} ({error}); give it the new entries by hand"
            ) from None

    def _parse(self, content: bytes) -> Document:
        """Parse content of the target as it stands, without adapting its locale or plurals."""
        languages = self.options.languages if self.is_bilingual else ()
        options = replace(self.options, languages=languages, certain=True)
        return read_document(self.kind, BytesSource(str(self.path), content), options)

    def fill(self, document: Document, units: Sequence[Unit]) -> list[Unit]:
        """Translate these units into the document and count them. Return those that failed."""
        # The review names the file in which the units' lines count.
        file = str(self.path) if FORMATS[self.kind].keyed else self.source.name
        known = self._find_known_units(document, units) if units else ()
        failed = fill_document(document, units, self.translate, self.review, file, known)
        self.counts.update(translated=len(units) - len(failed), failed=len(failed))
        return failed

    def _find_known_units(self, document: Document, wanted: Sequence[Unit]) -> Iterable[Unit]:
        """Return the source's units with the translations that they had before this run."""
        if self.is_bilingual:
            return document.list_units()
        files = Path(self.source.name), self.path
        if not (FORMATS[self.kind].is_pairable and all(map(Path.is_file, files))):
            return ()
        if not read_if_exists(self.path).strip():
            return ()
        both = ParallelDocument(self.kind, files, replace(self.options, languages=(), certain=True))
        new = {unit.source for unit in wanted} if FORMATS[self.kind].page else set()
        # A page is paired by its structure, which could give a new block its neighbour's text.
        return (unit for unit in both.list_units() if unit.source not in new)

    def report_kept(self, unit: Unit, text: str, reason: str) -> None:
        """List in the review a person's translation that is kept, although it may be wrong."""
        self.counts["kept"] += 1
        translation = Translation(text, (Issue("kept", reason),), "person")
        self.review.add_unit(str(self.path), unit, translation)


@contextmanager
def treat_refusal_as_failure() -> Iterator[None]:
    """Turn "wrong kind of file" and "other languages" into plain errors, for a target file.

    A tree skips a source that is refused in these ways, but such a target must fail the run.
    """
    try:
        yield
    except (WrongFileKind, OtherLanguagesError) as error:
        raise NmtkitError(str(error)) from None


def read_if_exists(path: Path) -> bytes:
    """Return a file's content, decompressed, or no bytes if the file does not exist."""
    return read_whole(Source(path)) if path.exists() else b""
