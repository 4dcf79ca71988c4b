"""Updating one translated file: it is merged with its source, filled in place, or replaced."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.entries import Outlined, find_leaves
from nmtkit.formats.locales import check_languages, find_path_locales, is_same_language
from nmtkit.formats.pages import Page
from nmtkit.formats.record import RecordRow, build_row_key, read_record
from nmtkit.formats.registry import FORMATS
from nmtkit.io.reader import BytesSource, Source
from nmtkit.quality.review import Review
from nmtkit.report import log
from nmtkit.update.documents import (
    TargetFile,
    UnitTranslator,
    read_if_exists,
    translate_document,
    treat_refusal_as_failure,
)
from nmtkit.update.keyed import update_keyed_file
from nmtkit.update.output import OutputFile, is_regular_file
from nmtkit.update.pages import translate_new_page, update_page

_COUNTED = {"failed": "left untranslated", "removed": "removed", "kept": "kept for review"}


@dataclass
class Updater:
    """The settings and the running totals with which one run updates its files."""

    translate: UnitTranslator
    review: Review
    options: ReadOptions
    again: bool = False  # all of nmtkit's own drafts are translated anew
    # This picks the units that have a saved correction, whose drafts are translated anew too.
    find_corrected: Callable[[Iterable[Unit]], list[Unit]] = lambda _: []
    counts: Counter[str] = field(default_factory=Counter)  # of units, in all files so far
    dry_run: bool = False

    def update(self, kind: str, source: str, path: Path, former: Sequence[Path] = ()) -> bool:
        """Bring the translation at `path` up to date with its source, and tell if it changed."""
        output = OutputFile(path)
        source_language, language = self.options.languages
        # `fr-CA.yml` must declare fr-CA, though the model knows only French.
        locales = (tag for tag in find_path_locales(path) if is_same_language(tag, language))
        options = replace(self.options, languages=(source_language, next(locales, language)))
        content = BytesSource(Source(source).name, read_whole(Source(source)))
        target = TargetFile(path, kind, content, options, self.translate, self.review)
        is_in_place = source != "-" and path.exists() and path.samefile(source)
        changed = _fill_in_place(target, output) if is_in_place else self._merge(target, output)
        self.counts += target.counts
        return changed

    def summarise(self) -> str:
        """Return a line that says how many units were translated, failed, removed and kept."""
        counts = [f"{self.counts[k]:,} {name}" for k, name in _COUNTED.items() if self.counts[k]]
        return ", ".join([f"{self.counts['translated']:,} unit(s) translated", *counts])

    def _mark_stale_drafts(self, source: Document, rows: list[RecordRow]) -> list[RecordRow]:
        """Clear the source in the rows of drafts that `--again` or a correction makes stale."""
        keys, fingerprints = set(), set()
        if rows and (corrected := set(self.find_corrected(source.list_units()))):
            if isinstance(source, Outlined):
                leaves = find_leaves(source.build_outline().root).items()
                keys = {build_row_key(k) for k, leaf in leaves if corrected & set(leaf.units)}
            elif isinstance(source, Page):
                lines, blocks = {unit.line for unit in corrected}, source.split_into_blocks()
                fingerprints = {b.fingerprint for b in blocks if lines.intersection(b.lines)}

        def is_stale(row: RecordRow) -> bool:
            is_corrected = row.key in keys or row.source in fingerprints
            return row.author == "nmtkit" and (self.again or is_corrected)

        return [row._replace(source="") if is_stale(row) else row for row in rows]

    def _merge(self, target: TargetFile, output: OutputFile) -> bool:
        """Carry a source's changes into its separate target file, and tell if that changed."""
        document = target.parse_source()
        old = read_if_exists(target.path)
        rows = read_record(target.path, old) if old.strip() else []
        rows = self._mark_stale_drafts(document, rows)
        # A mere copy of the source holds nobody's work, but its name may show a mistake.
        is_new = not old.strip() or (not rows and old == target.source.content)
        source_locales = find_path_locales(target.source.name)
        is_by_locale = any(is_same_language(t, self.options.languages[0]) for t in source_locales)
        if not rows and (old.strip() or is_by_locale):
            _check_path_language(target, source_locales)
        if isinstance(document, Outlined):
            content, new_rows = update_keyed_file(target, document, b"" if is_new else old, rows)
        elif is_new:
            content, new_rows = translate_new_page(target, document)
        else:
            content, new_rows = update_page(target, document, old, rows)
        if content == old and not self.again:  # a corrected draft is redone on every run
            target.counts["translated"] = 0
        output.write(content, target.source.name, new_rows, old=old)
        return content != old


def translate_file(kind: str, source: str, output: str | None, updater: Updater) -> None:
    """Translate one file. Keyed files and pages are merged into an output that can be read back."""
    entry = FORMATS[kind]
    if output and is_regular_file(output) and entry.writable and (entry.keyed or entry.page):
        updater.update(kind, source, Path(output))
        log.info("%s: %s", output, updater.summarise())
    else:
        translate_document(kind, source, output, updater.translate, updater.review, updater.options)


def _fill_in_place(target: TargetFile, output: OutputFile) -> bool:
    """Fill the empty units of a bilingual file that is its own source, and tell if any were.

    No record is written, since a bilingual file marks its drafts itself.
    """
    if not target.is_bilingual:
        raise NmtkitError(f"{target.path} is its own source, which would be lost; choose another")
    document = target.parse_source()
    check_languages(str(target.path), ("", document.languages[1]), target.options)
    if not document.languages[1]:
        _check_path_language(target)
    target.fill(document, document.list_untranslated())
    if target.counts["translated"]:
        output.write(document.serialise(), target.source.name, old=target.source.content)
    return bool(target.counts["translated"])


def _check_path_language(target: TargetFile, source_locales: Sequence[str] = ()) -> None:
    """Refuse a target whose path names another language, as `de.json` for a French model.

    A locale that the source's path also names says nothing about the target.
    """
    tags = find_path_locales(target.path)
    others = [tag for tag in tags if tag not in source_locales]
    if others and not any(is_same_language(tag, target.options.languages[1]) for tag in tags):
        with treat_refusal_as_failure():
            check_languages(str(target.path), ("", others[0]), target.options)
