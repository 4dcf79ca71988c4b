"""Updating one translated file: it is read with its source and record, planned, and written."""

import json
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.blocks import BlockDocument
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.record import (
    compute_fingerprint,
    locate_record,
    read_record,
)
from nmtkit.formats.registry import FORMATS
from nmtkit.io.writer import write_lines
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review
from nmtkit.report import log, notify
from nmtkit.update.apply import Applied, Merge, apply
from nmtkit.update.documents import UnitTranslator, hide_quotes, translate_document
from nmtkit.update.holding import Holding
from nmtkit.update.output import OutputFile, is_regular_file
from nmtkit.update.pair import FilePair, is_same_file, list_approved_units, read_if_exists
from nmtkit.update.plan import TRANSLATING, Action, plan
from nmtkit.update.relink import TranslatedPage, repair_links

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
    superseded: Container[tuple[str, str]] = ()  # the source and text of each draft to redo
    lacks_model: Callable[[], bool] = lambda: False  # so that only exact matches are filled in
    creates_blanks: bool = True  # a new file is written even if all its units are left out
    unrecorded: list[Path] | None = None  # it takes the files without a record, which go unnamed
    defer_outage: Callable[[], AbstractContextManager[None]] = nullcontext  # the backend's
    counts: Counter[str] = field(default_factory=Counter)  # of units, in all files so far
    _orphans: dict[Path, "_Orphan"] = field(default_factory=dict)

    def update(self, kind: str, source: str, path: Path, former: Sequence[Path] = ()) -> bool:
        """Bring the translation at `path` up to date with its source, and tell if it changed.

        If the source was renamed, a new target starts from its translation among `former`.
        """
        output = OutputFile(path, source)
        files = FilePair(kind, source, path, self.options)
        if former and (renamed := self._find_former(files, former)):
            files.take_over(renamed)
            output.restrict_to(renamed)
        merge = files.open_merge()
        self._add_corrections(merge)
        actions = plan(merge.sources, merge.targets, files.rows, self.again, self.superseded)
        if files.rows is None and self._name_unrecorded(files, actions):
            return False
        # What an engine has finished is written, unless its gaps would spoil a page.
        with nullcontext() if merge.has_notes else self.defer_outage():
            return self._carry_out(files, output, merge, actions)

    def _carry_out(
        self, files: FilePair, output: OutputFile, merge: Merge, actions: Sequence[Action]
    ) -> bool:
        """Draft what a plan wants, write the file or describe its changes, and tell if any."""
        path = files.path
        translate = None if self.dry_run else hide_quotes(self.translate, output, self.memory_umask)
        has_work = any(action.verb in TRANSLATING for action in actions)
        known = list(list_approved_units(merge, actions)) if has_work else []
        held: list[Translation] = []
        if has_work and not files.is_copy:
            holding = Holding(merge, self.translate, known)
            translate = translate and hide_quotes(holding.translate, output, self.memory_umask)
            if self.lacks_model():
                holding.hold_unmatched(actions)
                if merge.has_notes and any(action.is_held for action in actions):
                    return False  # a page with gaps is worse than an old one, or than none
                if not (
                    files.old or self.creates_blanks or any(a.verb == "draft" for a in actions)
                ):
                    return False
            elif translate:
                held = holding.keep_drafts(actions)
                held += holding.hold_failures(actions) if FORMATS[files.kind].falls_back else []
        with files.explain_breakage():
            applied = apply(merge, actions, files.parse_new, translate, known)
        content = files.find_new_content(applied)
        if self.dry_run:
            write_lines(None, _describe_changes(path, applied, content))
        else:
            files.write(output, applied)
        if content is not None and any(action.is_displaced and action.state for action in actions):
            notify(
                "%s had texts out of their source's order, which they take again; "
                "to give one to another source, delete their lines in the record as well",
                path,
            )
        self._report(path, applied, held)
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

    def _find_former(self, files: FilePair, former: Sequence[Path]) -> Path | None:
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

    def _name_unrecorded(self, files: FilePair, actions: Sequence[Action]) -> bool:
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
        if FORMATS[files.kind].bilingual or not any(a.state == "approved" for a in units):
            return False
        if self.unrecorded is not None:
            self.unrecorded.append(files.path)
        else:
            notify(
                "%s has no record of drafts, so all its text counts as a person's; "
                "if there was one, restore %s",
                files.path,
                locate_record(files.path).name,
            )
        return False

    def _report(self, path: Path, applied: Applied, held: list[Translation]) -> None:
        for translation in [*(draft for _, draft in applied.drafts), *held]:
            self.review.count(translation)
        for unit, translation in applied.listed:
            self.review.list_unit(str(path), unit, translation)
        self.counts += applied.counts + Counter(failed=len(held))


def translate_file(kind: str, source: str, output: str | None, updater: Updater) -> None:
    """Translate one document. It is merged into an output that can be read back."""
    entry, path = FORMATS[kind], Path(output or "-")
    is_mergeable = entry.writable and (entry.keyed or entry.page or entry.timed)
    # Subtitles that replace their source have nothing to be compared with later.
    if (
        is_mergeable
        and is_regular_file(str(path))
        and not (entry.timed and is_same_file(source, path))
    ):
        updater.update(kind, source, path)
        if entry.page and is_regular_file(source):
            page = TranslatedPage(kind, Path(source), path, updater.options)
            repair_links([page], nullcontext, updater.dry_run, is_tree=False)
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
            content = read_if_exists(path)
            if record := read_record(path, content):
                sources = {row.source for row in record.rows if row.state != "copy"}
                return cls(compute_fingerprint(content), record.former, sources)
        return cls("", "", set())


def name_orphans(orphans: Iterable[Path]) -> None:
    """Name the translations whose source is gone. None is deleted: another source may write it."""
    for orphan in orphans:
        notify("%s has no source now; delete it if it is no longer needed", orphan)


def _describe_changes(path: Path, applied: Applied, content: bytes | None) -> Iterator[str]:
    """Yield a dry run's lines for a file: a verb, the path and a key, separated by tabs."""
    kept = [("keep", unit) for unit, found in applied.listed if found.origin == "person"]
    if content is not None and not applied.changes:
        yield f"write\t{path}"
    for verb, unit in [*applied.changes, *kept]:
        yield f"{verb}\t{path}\t{json.dumps(unit.id, ensure_ascii=False)[1:-1]}"
