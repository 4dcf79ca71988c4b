"""Translating a folder into a folder. A bad file is reported, and does not stop the others."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from nmtkit.errors import EngineOutage, NmtkitError, describe_bug
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import find_mentions, is_same_language, list_files
from nmtkit.formats.record import locate_record
from nmtkit.formats.registry import FORMATS, identify_format, is_translatable, read_document
from nmtkit.formats.resources.values import SETTINGS_NAME
from nmtkit.io.reader import Source
from nmtkit.io.writer import write_lines
from nmtkit.report import Progress, log, notify
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update import guards
from nmtkit.update.file import Updater, name_orphans
from nmtkit.update.guards import identify_file, resolve_links
from nmtkit.update.layout import Planner
from nmtkit.update.links import follow_links, update_copy
from nmtkit.update.relink import TranslatedPage, repair_links

_IDENTIFIER = re.compile(r"[a-z\d][!-~]*")  # a value such as `universal` or `icon@2x.png`
_IN_DRY_RUN = {"written": "would be written", "copied": "would be copied"}


def translate_tree(source: Path, target: Path, updater: Updater, only: str | None) -> int:
    """Open a tree that has no review file, translate it, and return how many files failed."""
    with open_tree(source, target, updater.options, None, updater.dry_run) as tree:
        return tree.translate(updater, only)


@contextmanager
def open_tree(
    source: Path, target: Path, options: ReadOptions, review: str | None, dry_run: bool
) -> Iterator["FileTree"]:
    """Lock the target folder and plan the run. Folders or a review that are wrong are refused."""
    if target.exists() and not target.is_dir():
        raise NmtkitError(f"{target} is a file, but {source} is a folder; name a folder with -o")
    guards.check_not_linked(source, target)
    guards.check_folder_language(source, target, options)
    with guards.lock_folder(target, source, dry_run):
        yield FileTree(source, target, options, Path(review) if review and review != "-" else None)


class FileTree:
    """A source folder and a target folder, with the plan for their files."""

    def __init__(
        self, source: Path, target: Path, options: ReadOptions, review: Path | None
    ) -> None:
        self.source, self.target, self._languages = source, target, options.languages
        self._real_source, self._real_target = resolve_links(source), resolve_links(target)
        self.is_beside = self._real_source == self._real_target
        # The review of an earlier run is no source, whatever its name.
        self._review = identify_file(review) if review and guards.is_review_file(review) else None
        self.paths = [p for p in list_files(source, without=target) if not self.is_review(p)]
        self._existing = self.paths if self.is_beside else list(list_files(target, without=source))
        known = [path for path in self.paths if is_translatable(path)]
        self._planner = Planner(source, known, *self._languages)
        tags = guards.find_folder_locales(source, target)[0]
        self._is_one_language = any(is_same_language(tag, self._languages[0]) for tag in tags)
        if self.is_beside:
            self.plan = self._planner.plan_beside()
        else:
            self.plan = self._planner.plan_elsewhere(set(self._existing), self._is_one_language)
        self._protected = {identify_file(source / path): path for path in self._list_protected()}
        self._refuse_shared_targets()
        if review:
            self._check_review(review)

    def translate(self, updater: Updater, only: str | None) -> int:
        """Update the translations, and return how many files failed. `only` names one format."""
        return _TreeRun(self, updater, only).run()

    def is_review(self, path: str) -> bool:
        """Tell whether a file of the source folder is this run's review file."""
        return self._review is not None and identify_file(self.source / path) == self._review

    def is_in_target(self, path: Path) -> bool:
        """Tell whether a path leads into a target folder that lies inside the source folder."""
        is_nested = not self.is_beside and self._real_target.is_relative_to(self._real_source)
        return is_nested and resolve_links(path).is_relative_to(self._real_target)

    def names_other_language(self, path: str) -> bool:
        """Tell whether a file's path announces that it is not in the source language."""
        is_named = find_mentions(path) and not find_mentions(path, self._languages[0])
        return bool(is_named) and not self._is_one_language

    def list_quoted(self) -> Iterator[Path]:
        """Yield the files whose text the review may quote."""
        for path, translation in self.plan.targets.items():
            yield from (self.source / path, self.target / translation)

    def check_target(self, translation: str) -> None:
        """Refuse to write a target that is a source, or that a link puts among the sources."""
        target = self.target / translation
        if original := self._protected.get(identify_file(target)):
            raise NmtkitError(guards.explain_link(self.source / original, target))
        is_inside = not self.is_beside and resolve_links(target).is_relative_to(self._real_source)
        if is_inside and not self.is_in_target(target):
            raise NmtkitError(guards.explain_link(self.source, target))

    def list_orphans(self) -> list[str]:
        """Return the translated or copied files that have a record, and whose source is gone."""
        expected = {*self.plan.targets.values(), *self.plan.refused}
        if self.is_beside:
            paths = list(filter(self._planner.is_in_target_locale, self._existing))
        else:
            paths = [path for path in self._existing if not os.path.lexists(self.source / path)]
            if self._real_source.is_relative_to(self._real_target):  # other locales lie there too
                paths = [
                    p for p in paths if find_mentions(p) == find_mentions(p, self._languages[1])
                ]
        paths = [path for path in paths if path not in expected and (self.target / path).exists()]
        return [path for path in paths if locate_record(self.target / path).exists()]

    def _list_protected(self) -> list[str]:
        """Return the files of the source folder that no target may be a link to."""
        if not self.is_beside:
            return self.paths
        sources = [path for path, target in self.plan.targets.items() if path != target]
        targets = set(self.plan.targets.values())
        # A translation may well be linked with one in its own language, as `fr.po` with `fr_FR.po`.
        others = [
            p for p in self.paths if not (p in targets or find_mentions(p, self._languages[1]))
        ]
        return sources + [path for path in others if not (self.source / path).is_symlink()]

    def _refuse_shared_targets(self) -> None:
        """Refuse the sources that would write the same file, unless they are links to one file."""
        sources = defaultdict(list)
        for path, translation in self.plan.targets.items():
            sources[resolve_links(self.target / translation)].append(path)
        for paths in sources.values():
            if len({identify_file(self.source / path) for path in paths}) > 1:
                names = " and ".join(str(self.source / path) for path in paths)
                target = self.target / self.plan.targets[paths[0]]
                error = f"{names} would be translated into the same file, {target}; rename one"
                self.plan.refused |= dict.fromkeys(paths, error)

    def _check_review(self, review: Path) -> None:
        """Refuse a review that would replace a document, a linked file, or what the run writes."""
        is_inside = {self._real_source, self._real_target} & set(resolve_links(review).parents)
        pages = filter(_is_page, self.plan.targets) if is_inside else ()
        linked = follow_links(self.source, pages, _ignore_failure)
        linked = [path for path in linked if not self.is_review(path)]
        written = {*self.plan.targets.values(), *linked}
        written |= {str(folder) for path in written for folder in Path(path).parents}
        files = [self.target / path for path in written] + [self.source / path for path in linked]
        if self._review is None:
            for folder, paths in (self.source, self.paths), (self.target, self._existing):
                files += [folder / path for path in paths if identify_format(path) != "text"]
        if identify_file(review) in map(identify_file, files):
            raise NmtkitError(
                f"{review} belongs to the files of {self.source} or their translations; "
                "name another file with --review"
            )


class _TreeRun:
    """One run over a tree, which notes the files that were done, skipped or failed."""

    def __init__(self, tree: FileTree, updater: Updater, only: str | None) -> None:
        self._tree, self._updater, self._only = tree, updater, only
        self._outcomes: Counter[str] = Counter()
        self._progress = Progress("translating")
        self._done: dict[str, str] = {}  # each source with its target
        self._unchanged: set[Path] = set()  # the targets that were up to date
        self._failed: set[str] = set()
        self._refusals: dict[str, NmtkitError] = {}  # of the files that their readers declined
        self._errors: set[str] = set()  # one can concern several files, and is logged once

    def run(self) -> int:
        """Translate, copy and report, and return the number of files that failed."""
        tree = self._tree
        orphans = [tree.target / path for path in self._select(tree.list_orphans())]
        with closing(self._progress):
            self._translate_files(orphans)
        copied = [] if tree.is_beside else self._copy_linked_files()
        self._repair_links()
        self._name_skipped_files()
        name_orphans(orphans)
        if not (self._done or self._failed):
            source, target = self._updater.options.languages
            refusal = next(iter(self._refusals.values()), None)
            advice = f"add a catalogue for {target}, or name another folder with -o"
            raise NmtkitError(
                f"{tree.source} has no file of a known format in {source}"
                + (f" ({refusal})" if refusal else "")
                + (f"; {advice}" if tree.is_beside else "; see `translate --help`")
            )
        handled = {*self._done, *self._done.values(), *self._failed, *copied}
        self._log_summary([path for path in tree.paths if path not in handled])
        return len(self._failed)

    def _select(self, paths: Iterable[str]) -> list[str]:
        """Return the paths that --format leaves to this run."""
        return [path for path in paths if self._only in (None, identify_format(path))]

    def _translate_files(self, orphans: list[Path]) -> None:
        """Update each planned translation, showing progress. A failure costs only its file."""
        tree, plan = self._tree, self._tree.plan
        for path in self._select(plan.refused):
            self._report_failure(path, plan.refused[path])
        former = defaultdict(list)
        for orphan in orphans:
            former[identify_format(orphan)].append(orphan)
        paths = [path for path in self._select(plan.targets) if path not in plan.refused]
        sources = [tree.source / path for path in paths]
        # An empty file counts too, and an unreadable one fails when its turn comes.
        sizes = [1 + (s.stat().st_size if os.access(s, os.R_OK) else 0) for s in sources]
        total, so_far = sum(sizes), 0
        for path, size in zip(paths, sizes, strict=True):
            self._progress.update(so_far / total, path)
            so_far += size
            with self._isolate_failure(path):
                self._translate_file(path, former[identify_format(path)])

    def _translate_file(self, path: str, former: list[Path]) -> None:
        """Update one translation. A new one may take over from one of the orphans in `former`."""
        translation = self._tree.plan.targets[path]
        source, target = self._tree.source / path, self._tree.target / translation
        self._tree.check_target(translation)
        changed = self._updater.update(identify_format(path), str(source), target, former)
        self._outcomes["written" if changed else "up to date"] += 1
        if not changed:
            self._unchanged.add(target)
        self._done[path] = translation

    @contextmanager
    def _isolate_failure(self, path: str) -> Iterator[None]:
        """Let a refusal, an error or a bug in the `with` block cost only the file at `path`."""
        try:
            yield
        except (WrongFileKind, OtherLanguagesError) as refusal:
            self._refusals[path] = refusal
        except Exception as error:
            message = str(error) if isinstance(error, NmtkitError) else describe_bug(error)
            name = (
                ""
                if path in message or isinstance(error, EngineOutage)
                else f"{self._tree.source / path}: "
            )
            self._report_failure(path, name + message)

    def _report_failure(self, path: str, message: str) -> None:
        if path not in self._failed and message not in self._errors:
            self._progress.clear()
            log.error("%s", message)
        self._failed.add(path)
        self._errors.add(message)

    def _copy_linked_files(self) -> list[str]:
        """Copy the files that the pages link to and that are not translated. Return their paths."""
        tree, copied = self._tree, []
        for path in follow_links(tree.source, filter(_is_page, self._done), self._isolate_failure):
            is_data = isinstance(self._refusals.get(path), WrongFileKind)
            is_asset = is_data or not is_translatable(path)
            if is_asset and not (tree.is_review(path) or tree.is_in_target(tree.source / path)):
                copied.append(path)
                with self._isolate_failure(path):
                    self._copy_file(path)
        return copied

    def _repair_links(self) -> None:
        """Make the links between the translated pages resolve, and those that leave the tree."""
        tree, updater = self._tree, self._updater
        paths = {tree.target / new: old for old, new in tree.plan.targets.items() if _is_page(old)}
        pages = [
            TranslatedPage(
                identify_format(old), tree.source / old, new, updater.options, old not in self._done
            )
            for new, old in paths.items()
        ]
        changed = repair_links(pages, lambda p: self._isolate_failure(paths[p]), updater.dry_run)
        count = len(changed & self._unchanged)
        self._outcomes += Counter({"written": count, "up to date": -count})

    def _copy_file(self, path: str) -> None:
        """Copy a linked file, unless a person has replaced the copy, as with a new screenshot."""
        source, target = self._tree.source / path, self._tree.target / path
        if identify_file(source) == identify_file(target):  # the two folders share it by a link
            return
        self._tree.check_target(path)
        try:
            is_copied = update_copy(source, target, self._updater.dry_run)
        except OSError as error:
            raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None
        if is_copied:
            self._outcomes["copied"] += 1
            if self._updater.dry_run:
                write_lines(None, [f"copy\t{target}"])

    def _name_skipped_files(self) -> None:
        """Name the files that were left out, although they may hold text to translate."""
        tree = self._tree
        reasons = {path: tree.plan.skipped[path] for path in self._select(tree.plan.skipped)}
        for path, refusal in self._refusals.items():
            if not (isinstance(refusal, OtherLanguagesError) and tree.names_other_language(path)):
                reasons[path] = f"left out: {refusal}"
        named = set()
        for path, reason in reasons.items():
            if reason not in named and _may_hold_text(tree.source / path):
                named.add(reason)
                notify("%s", reason)

    def _log_summary(self, others: list[str]) -> None:
        """Log the counts of units and files. `others` has the files that were left alone."""
        wording = _IN_DRY_RUN if self._updater.dry_run else {}
        files = [f"{count:,} {wording.get(name, name)}" for name, count in self._outcomes.items()]
        files += [f"{len(self._failed):,} failed"] if self._failed else []
        files += [f"{len(others):,} left alone, such as {min(others)}"] if others else []
        start = "Dry run, which wrote nothing: " if self._updater.dry_run else ""
        log.info("%s%s. Files: %s", start, self._updater.summarise(), ", ".join(files))


def _may_hold_text(path: Path) -> bool:
    """Tell whether a skipped file may be a source, unlike `package.json` or an Android layout."""
    if SETTINGS_NAME.fullmatch(path.name):
        return False
    kind = identify_format(path)
    try:
        units = read_document(kind, Source(path), ReadOptions(certain=True)).list_units()
        return any(not _IDENTIFIER.fullmatch(unit.source) for unit in units)
    except WrongFileKind:
        return kind == "yaml"  # the other readers raise it for a file of another format
    except Exception:
        return True


def _is_page(path: str) -> bool:
    return FORMATS[identify_format(path)].page


def _ignore_failure(path: str) -> suppress:
    """Pass over a page that cannot be read while the run is planned. Its update reports it."""
    return suppress(Exception)
