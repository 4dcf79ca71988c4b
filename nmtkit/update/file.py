"""Brings one translated file up to date, whole or not at all."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import Outlined, find_leaves
from nmtkit.formats.locales import check_languages, is_same_language, locales_in
from nmtkit.formats.pages import Page, split_into_blocks
from nmtkit.formats.record import RecordRow, build_row_key, read_record, recording
from nmtkit.formats.registry import FORMATS
from nmtkit.io.reader import BytesSource, Source
from nmtkit.io.writer import find_descriptor, restrict_new_files
from nmtkit.quality.review import Review
from nmtkit.report import log
from nmtkit.update.documents import Translate, translate_document
from nmtkit.update.keyed import update_keyed
from nmtkit.update.pages import new_page, update_page
from nmtkit.update.target import Target, content_of, make_folder_of, of_a_target

_COUNTED = {"failed": "left untranslated", "removed": "removed", "kept": "kept for review"}


@dataclass
class Updater:
    translate: Translate
    review: Review
    reading: ReadOptions
    again: bool = False  # nmtkit's own drafts are translated anew
    corrected: Callable[[Iterable[Unit]], list[Unit]] = lambda _: []  # and so are those of these
    counts: Counter[str] = field(default_factory=Counter)  # of units, in all files so far

    def update(self, kind: str, source: str, path: Path) -> bool:
        """Say whether the file at `path` has changed."""
        origin, language = self.reading.languages
        # `fr-CA.yml` must state fr-CA, though the model knows only French.
        locale = next(
            (tag for tag in locales_in(path) if is_same_language(tag, language)), language
        )
        reading = replace(self.reading, languages=(origin, locale))
        held = BytesSource(Source(source).name, read_whole(Source(source)))
        target = Target(path, kind, held, reading, self.translate, self.review)
        is_in_place = source != "-" and path.exists() and path.samefile(source)
        changed = _fill_in_place(target) if is_in_place else self._merge_into(target)
        self.counts += target.counts
        return changed

    def summary(self) -> str:
        counts = [f"{self.counts[k]:,} {name}" for k, name in _COUNTED.items() if self.counts[k]]
        return ", ".join([f"{self.counts['translated']:,} unit(s) translated", *counts])

    def _with_stale(self, source: Document, rows: list[RecordRow]) -> list[RecordRow]:
        """The rows, in which each draft that is to be redone has lost its source."""
        keys, prints = set(), set()
        if rows and (corrected := set(self.corrected(source.units()))):
            if isinstance(source, Outlined):
                found = find_leaves(source.outline().root).items()
                keys = {
                    build_row_key(way) for way, leaf in found if corrected.intersection(leaf.units)
                }
            elif isinstance(source, Page):
                lines = {unit.line for unit in corrected}
                blocks = split_into_blocks(source.file.text, source.units())
                prints = {block.fingerprint for block in blocks if lines.intersection(block.lines)}
        return [
            row._replace(source="")
            if row.author == "nmtkit" and (self.again or row.key in keys or row.source in prints)
            else row
            for row in rows
        ]

    def _merge_into(self, target: Target) -> bool:
        document = target.read_source()
        old = content_of(target.path)
        rows = read_record(target.path, old) if old.strip() else []
        rows = self._with_stale(document, rows)
        # A mere copy of the source holds nobody's work, but its name may show a mistake.
        is_new = not old.strip() or (not rows and old == target.source.content)
        named = locales_in(target.source.name)
        is_by_locale = any(is_same_language(tag, self.reading.languages[0]) for tag in named)
        if not rows and (old.strip() or is_by_locale):
            _check_name(target, named)
        if isinstance(document, Outlined):
            content, new_rows = update_keyed(
                target, document.outline(), b"" if is_new else old, rows
            )
        elif is_new:
            content, new_rows = new_page(target, document)
        else:
            content, new_rows = update_page(target, document, old, rows)
        if content == old and not self.again:  # a corrected draft is redone on every run
            target.counts["translated"] = 0
        make_folder_of(target.path)
        private = restrict_new_files([target.source.name, target.path])
        with private, recording(target.path, content, new_rows):
            target.write(old, content)
        return content != old


def translate_file(kind: str, source: str, output: str | None, updater: Updater) -> None:
    """One file by itself. Subtitles replace their output, as text does."""
    entry = FORMATS[kind]
    if output and _is_file(output) and entry.writable and (entry.keyed or entry.page):
        updater.update(kind, source, Path(output))
        log.info("%s: %s", output, updater.summary())
    else:
        translate_document(kind, source, output, updater.translate, updater.review, updater.reading)


def _is_file(output: str) -> bool:
    """Whether it is, or will be, a file that can be read again, and no stream or device."""
    is_stream = output == "-" or find_descriptor(output) is not None
    return not is_stream and (Path(output).is_file() or not Path(output).exists())


def _fill_in_place(target: Target) -> bool:
    """It needs no record, since a bilingual file marks its drafts itself."""
    if not target.is_bilingual:
        raise NmtkitError(f"{target.path} is its own source, which would be lost; choose another")
    document = target.read_source()
    check_languages(str(target.path), ("", document.languages[1]), target.reading)
    if not document.languages[1]:
        _check_name(target)
    target.fill(document, list(document.untranslated()))
    if target.counts["translated"]:
        target.write(target.source.content, document.content())
    return bool(target.counts["translated"])


def _check_name(target: Target, shared: Sequence[str] = ()) -> None:
    """Refuse to add French to `de.json`, or to `en.json` when the two files were swapped."""
    tags = locales_in(target.path)
    others = [tag for tag in tags if tag not in shared]
    if others and not any(is_same_language(tag, target.reading.languages[1]) for tag in tags):
        with of_a_target():
            check_languages(str(target.path), ("", others[0]), target.reading)
