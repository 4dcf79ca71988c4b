"""`sync`: brings the files of each of an app's languages up to date."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nmtkit import __version__
from nmtkit.app.app import App
from nmtkit.app.file_sets import FileSet, find_common_ending
from nmtkit.app.models import list_bases, list_model_files, locate_corrections
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Unit
from nmtkit.formats.record import locate_record
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.io.filters import map_in_processes
from nmtkit.io.writer import write_lines
from nmtkit.memory.loader import has_files
from nmtkit.project.folder import hash_file
from nmtkit.quality.review import Review
from nmtkit.report import Progress, log, notify
from nmtkit.update.file import Updater, name_orphans
from nmtkit.update.guards import lock_folder, resolve_links
from nmtkit.update.links import follow_links, update_copy
from nmtkit.update.plan import UnitState
from nmtkit.update.relink import TranslatedPage, repair_links
from nmtkit.update.skim import FileSummary
from nmtkit.update.status import LocaleFile


@dataclass
class Outcome:
    """What a run has done for one language, and the states that it leaves."""

    locale: str
    counts: Counter[UnitState] = field(default_factory=Counter)
    drafted: int = 0
    model: str = ""  # empty if none was needed
    has_failed: bool = False
    unrecorded: list[Path] = field(default_factory=list)  # files that had no record


def sync(app: App, locales: Sequence[str], again: bool, dry_run: bool, jobs: int) -> list[Outcome]:
    """Update these languages, `jobs` at a time. One that fails does not stop the others."""
    if app.config.glossary and not (glossary := app.root / app.config.glossary).is_file():
        raise NmtkitError(f"{app.config.name}: glossary names {glossary}, which does not exist")

    def sync_locale(locale: str) -> Outcome:
        run = _LocaleRun(app, locale, again, dry_run)
        with app.isolate_failure(locale):
            run.carry_out()
        run.outcome.has_failed = run.has_failed()
        return run.outcome

    if any(files.is_shared for files in app.config.file_sets):
        jobs = 1  # two processes would each write the whole of a String Catalog
    with lock_folder(app.root, app.root, dry_run):
        found = map_in_processes(sync_locale, locales, jobs)
        outcomes = [
            o or Outcome(name, has_failed=True) for name, o in zip(locales, found, strict=True)
        ]
    if unrecorded := [path for outcome in outcomes for path in outcome.unrecorded]:
        notify(
            "%d file(s) had no record of drafts, so all their text counts as people's; "
            "commit the records with them, such as %s",
            *(len(unrecorded), os.path.relpath(locate_record(unrecorded[0]))),
        )
    if lacking := [one.locale for one in outcomes if one.model == "none" and one.counts["missing"]]:
        notify(
            "there is no model for %s, so only exact matches were filled in; in %s, add %s, or set "
            "extra and run `nmtkit learn` with a --max-seconds of 300 for each language",
            " ".join(lacking),
            app.config.name,
            "another base, as those listed lack it" if list_bases(app, lacking[0]) else "a base",
        )
    return outcomes


class _LocaleRun:
    """The update of one language's files."""

    def __init__(self, app: App, locale: str, again: bool, dry_run: bool) -> None:
        self._app, self._locale, self._again, self._dry_run = app, locale, again, dry_run
        self._failures = app.failures
        self._sets: dict[LocaleFile, FileSet] = {}
        self._summaries: dict[LocaleFile, FileSummary] = {}
        self._checksums: dict[Path, str] = {}
        self._mark = app.locate_project(locale).sync_record
        self._may_do_better = False  # an engine has failed on a unit, and may not the next time
        self.outcome = Outcome(locale)

    def has_failed(self) -> bool:
        return self._app.failures > self._failures

    def carry_out(self) -> None:
        self._sets = self._app.list_files(self._locale)
        self._summaries = self._app.summarise(self._sets)
        orphans = self._list_orphans()
        superseded = _find_superseded(list(self._summaries.values()))
        may_redo_any = self._again or has_files(locate_corrections(self._app, self._locale))
        pending = [
            file
            for file, one in self._summaries.items()
            if not one.is_settled or (one.drafts if may_redo_any else one.drafts & superseded)
        ]
        # A link to another of the app's translations is updated with that one.
        pending = [file for file in pending if not self._is_alias(file.target)]
        has_worked = False
        if pending and (self._again or not self._is_as_last_left()):
            has_worked = self._update(pending, superseded, orphans)
        self._copy_linked_files()
        has_worked |= self._repair_links()
        if has_worked and not (self._dry_run or self.has_failed() or self._may_do_better):
            self._mark_as_left()
        name_orphans(orphans)
        self.outcome.counts = sum((one.counts for one in self._summaries.values()), Counter())

    def _list_orphans(self) -> list[Path]:
        """Return the language's files that have a record, and whose source is gone."""
        names = (
            name
            for files in self._app.config.file_sets
            for name in files.list_orphans(self._locale)
        )
        paths = {self._app.root / name for name in names} - {file.target for file in self._sets}
        return sorted(path for path in paths if locate_record(path).exists())

    def _update(
        self, pending: list[LocaleFile], superseded: set[tuple[str, str]], orphans: list[Path]
    ) -> bool:
        """Update these files, and tell whether that changed any or needed a model."""
        from nmtkit.app.drafting import Drafter

        app, outcome = self._app, self.outcome
        wanted = sum(self._summaries[file].counts["missing"] for file in pending)
        if wanted and not self._dry_run:
            log.info("%s: %s unit(s) are missing", self._locale, f"{wanted:,}")
        changed, listed = [], list[dict[str, Any]]()
        is_new = not any(file.target.exists() for file in self._sets)
        self._hash_texts(self._sets)  # now, so that an edit during the run is not taken for done
        drafter = Drafter(app, self._locale, self._list_memory, self._dry_run)
        with closing(Progress(self._locale)) as progress, drafter.open_run():
            drafter.report = lambda done: progress.update(done / max(wanted, done))
            updater = Updater(
                drafter,
                Review(listed.append),
                pending[0].options,
                again=self._again,
                dry_run=self._dry_run,
                list_corrections=drafter.list_corrections,
                memory_umask=drafter.compute_memory_umask(),
                superseded=superseded,
                lacks_model=drafter.lacks_model,
                creates_blanks=is_new,
                unrecorded=outcome.unrecorded,
                defer_outage=drafter.defer_outage,
            )
            for file in pending:
                updater.options, failed = file.options, updater.counts["failed"]
                former = [path for path in orphans if identify_format(path) == file.kind]
                with app.isolate_failure(file.target):
                    app.check_writable(file.target)
                    is_changed = updater.update(
                        file.kind, str(file.choose_source()), file.target, former
                    )
                    changed += [file] if is_changed or updater.counts["failed"] > failed else []
                    self._hash_written(file.target)
        outcome.drafted, outcome.model = updater.counts["drafted"], drafter.model_name
        kinds = {issue["kind"] for unit in listed for issue in unit["issues"]}
        has_engine = bool(app.get_model_settings(self._locale).engine)
        self._may_do_better = has_engine and "untranslated" in kinds
        if outcome.model != "none":
            _warn_of_failures(self._locale, listed)
        if not self._dry_run:
            self._summaries |= app.summarise(changed)
        return bool(changed or drafter.model_name)

    def _is_alias(self, target: Path) -> bool:
        """Tell whether a target is a link to the same file in another locale, as `no` to `nb`."""
        real = resolve_links(target)
        if real == resolve_links(self._app.root) / target.relative_to(self._app.root):
            return False
        others = (one for one in self._app.locales if one != self._locale)
        paths = (file.name for one in others for file in self._app.list_files(one))
        return real in {resolve_links(self._app.root) / path for path in paths}

    def _list_memory(self) -> list[Unit]:
        """Return the approved units of the language's files. A lone file is its own memory."""
        return self._app.list_memory(self._summaries) if len(self._summaries) > 1 else []

    def _hash_texts(self, files: Iterable[LocaleFile]) -> list[str]:
        """Return the checksums of the glossary and these files, as this run saw or left them."""
        paths = [self._app.root / self._app.config.glossary]
        paths += (p for f in files for p in (f.source, f.target, locate_record(f.target)))
        for path in set(paths) - self._checksums.keys():
            self._checksums[path] = _hash_if_exists(path)
        return [self._checksums[path] for path in paths]

    def _hash_written(self, target: Path) -> None:
        """Renew the checksums of a translation that this run has written, and of its record."""
        for path in (target, locate_record(target)):
            self._checksums[path] = _hash_if_exists(path)

    def _describe_inputs(self) -> str:
        """Return a checksum of all that an update of this language depends on."""
        app, locale = self._app, self._locale
        own, bases = app.get_model_settings(locale), list_bases(app, locale)
        models = [*list_model_files(app, locale), *locate_corrections(app, locale).rglob("*")]
        stamps = [(s.st_size, s.st_mtime_ns) for s in map(Path.stat, filter(Path.exists, models))]
        engine = own.engine and (own.engine.engine, own.engine.model)
        settings = own.model, engine, bases, os.environ.get("HF_HUB_OFFLINE")
        files = [(file.name, file.options) for file in self._sets]
        state = (
            __version__,
            settings,
            app.config.min_quality,
            stamps,
            files,
            self._hash_texts(self._sets),
        )
        return hashlib.sha256(ascii(state).encode()).hexdigest()

    def _is_as_last_left(self) -> bool:
        """Tell whether nothing has changed since a run did all that it could."""
        if not self._mark.is_file():
            return False
        checksum, _, model = self._mark.read_text("utf-8", "replace").strip().partition(" ")
        if is_same := checksum == self._describe_inputs():
            self.outcome.model = "none" if model == "none" else ""
        return is_same

    def _mark_as_left(self) -> None:
        with suppress(NmtkitError, OSError):  # without it, the next run is only slower
            self._app.make_project(self._locale)
            write_lines(self._mark, [f"{self._describe_inputs()} {self.outcome.model}"])

    def _copy_linked_files(self) -> None:
        """Copy what pages link to, where the translations have a folder of their own."""
        app, trees = self._app, defaultdict(list)
        for file, files in self._sets.items():
            page = find_common_ending(str(file.source), file.name)
            if page and FORMATS[file.kind].page and file.target.exists():
                source, target = (p.parents[page.count("/")] for p in (file.source, file.target))
                trees[source, target, files].append(page)
        sources = {file.source for file in self._sets}
        for (source, target, files), pages in trees.items():
            for path in follow_links(source, pages, app.isolate_failure):
                is_text = source / path in sources or identify_format(path) == "markdown"
                is_excluded = files.is_excluded(os.path.relpath(source / path, app.root))
                if not (is_text or is_excluded or (source / path).is_relative_to(target)):
                    with app.isolate_failure(target / path):
                        self._copy(source / path, target / path)

    def _repair_links(self) -> bool:
        """Make the links of the language's pages resolve, and tell whether that changed any."""
        app = self._app
        pages = [
            TranslatedPage(f.kind, f.source, f.target, f.options, f not in self._summaries)
            for f in self._sets
            if FORMATS[f.kind].page and not self._is_alias(f.target)
        ]
        changed = repair_links(pages, app.isolate_failure, self._dry_run, check=app.check_writable)
        for target in changed:
            self._hash_written(target)
        return bool(changed)

    def _copy(self, source: Path, target: Path) -> None:
        if resolve_links(source) == resolve_links(target):  # the two folders share it by a link
            return
        self._app.check_writable(target)
        if update_copy(source, target, self._dry_run) and self._dry_run:
            write_lines(None, [f"copy\t{target}"])


def _hash_if_exists(path: Path) -> str:
    return hash_file(path) if path.is_file() and os.access(path, os.R_OK) else ""


def _warn_of_failures(locale: str, listed: Sequence[dict[str, Any]]) -> None:
    """Say how many units of a review got no draft, with the first one's reason."""
    missing = [unit for unit in listed if unit["source"] and not unit["output"]]
    withheld = [unit for unit in missing if unit["issues"][0]["kind"] == "withheld"]
    if withheld:
        log.warning(
            "%s: %d draft(s) are withheld, since their quality is under min-quality; "
            "`status --list missing` quotes them",
            locale,
            len(withheld),
        )
    if failed := [unit for unit in missing if unit["issues"][0]["kind"] != "withheld"]:
        source, reason = quote(failed[0]["source"]), failed[0]["reason"].partition("; ")[0]
        log.warning(
            "%s: %d unit(s) need a person, and `status --list missing` names them. %s was %s",
            locale,
            len(failed),
            source,
            reason,
        )


def _find_superseded(summaries: Sequence[FileSummary]) -> set[tuple[str, str]]:
    """Return the drafts whose source people have since translated in other words."""
    drafts = set().union(*(summary.drafts for summary in summaries))
    approved = set().union(*(summary.approved for summary in summaries if drafts))
    sources = {source for source, target in approved if source != target}
    return {pair for pair in drafts - approved if pair[0] in sources}
