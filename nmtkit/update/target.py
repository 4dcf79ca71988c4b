"""A file that is being brought up to date: how it is read, filled, reported on and written."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from nmtkit.corpus.parallel_files import ParallelDocument
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import TextFile, WrongFileKind
from nmtkit.formats.locales import check_languages
from nmtkit.formats.record import RecordRow
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import BytesSource, Source
from nmtkit.io.writer import open_writer
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update.documents import Translate, fill_document

Result = tuple[bytes, Sequence[RecordRow]]  # a target's new content, and its record


@dataclass
class Target:
    path: Path
    kind: str
    source: BytesSource
    reading: ReadOptions
    translate: Translate
    review: Review
    counts: Counter[str] = field(default_factory=Counter)  # of units

    @property
    def is_bilingual(self) -> bool:
        return FORMATS[self.kind].bilingual

    def read_source(self) -> Document:
        document = read_document(self.kind, self.source, self.reading)
        document.untranslated()  # it refuses a file in other languages
        return document

    def read_old(self, content: bytes) -> Document:
        with of_a_target():
            document = self._read(str(self.path), content)
            stated = document.languages[1 if self.is_bilingual else 0]
            check_languages(str(self.path), ("", stated), self.reading)
        return document

    def read_new(self, content: bytes) -> Document:
        """So nothing is written that its own parser would refuse."""
        try:
            return self._read(str(self.path), content)
        except NmtkitError as error:
            raise NmtkitError(
                f"{self.path} is left as it was, since it would break if it took the changes of "
                f"{self.source.name} ({error}); give it the new entries by hand"
            ) from None

    def _read(self, name: str, content: bytes) -> Document:
        """As it is. Given languages, a file in one language would be made ready to translate."""
        languages = self.reading.languages if self.is_bilingual else ()
        reading = replace(self.reading, languages=languages, certain=True)
        return read_document(self.kind, BytesSource(name, content), reading)

    def fill(self, document: Document, units: Sequence[Unit]) -> list[Unit]:
        """Translate these units, and give those that failed."""
        # The review names the file in which the units' lines count.
        file = str(self.path) if FORMATS[self.kind].keyed else self.source.name
        known = self._known(document, units) if units else ()
        failed = fill_document(document, units, self.translate, self.review, file, known)
        self.counts.update(translated=len(units) - len(failed), failed=len(failed))
        return failed

    def _known(self, document: Document, wanted: Sequence[Unit]) -> Iterable[Unit]:
        """The units as they were translated before this run."""
        if self.is_bilingual:
            return document.units()
        files = Path(self.source.name), self.path
        if not (FORMATS[self.kind].has_counterpart and all(map(Path.is_file, files))):
            return ()
        if not content_of(self.path).strip():
            return ()
        both = ParallelDocument(self.kind, files, replace(self.reading, languages=(), certain=True))
        new = {unit.source for unit in wanted} if FORMATS[self.kind].page else set()
        # A page is paired by its structure, which could give a new block its neighbour's text.
        return (unit for unit in both.units() if unit.source not in new)

    def keep(self, unit: Unit, text: str, reason: str) -> None:
        """List a person's text that stays, although it may be wrong now."""
        self.counts["kept"] += 1
        self.review.add_unit(
            str(self.path), unit, Translation(text, (Issue("kept", reason),), "person")
        )

    def write(self, old: bytes, content: bytes) -> None:
        """`old` is what the file had when it was read."""
        if content == old and self.path.exists():
            return
        with open_writer(self.path) as writer:
            if content_of(self.path) != old:
                raise NmtkitError(f"{self.path} was changed during the run; run this again")
            writer.data(content)


@contextmanager
def of_a_target() -> Iterator[None]:
    """Make these refusals failures. Only of a source do they mean that a tree's file is skipped."""
    try:
        yield
    except (WrongFileKind, OtherLanguagesError) as error:
        raise NmtkitError(str(error)) from None


def content_of(path: Path) -> bytes:
    return read_whole(Source(path)) if path.exists() else b""


def make_folder_of(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NmtkitError(f"cannot write {path}: {error.strerror}") from None


def encoded_like(file: TextFile, text: str) -> bytes:
    try:
        return file.mark + text.encode(file.encoding)
    except UnicodeEncodeError:
        raise NmtkitError(
            f"{file.name} is in {file.encoding}, which lacks letters of the new text; "
            "convert it to UTF-8"
        ) from None
