"""Translating a folder into a folder. A bad file is reported, and does not stop the others."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import unquote

from nmtkit.errors import NmtkitError, describe_bug
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import list_files, plan_targets_beside, plan_targets_elsewhere
from nmtkit.formats.record import RecordRow, compute_fingerprint, locate_record, read_record
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.report import Progress, log
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update.documents import read_if_exists
from nmtkit.update.file import Updater
from nmtkit.update.output import OutputFile

_FILE_NAME = re.compile(r"""(?<![^\s"'()<>=/])[^\s"'()<>=/?#]++""")


def translate_tree(source: Path, target: Path, updater: Updater, only: str | None) -> int:
    """Update the translations of a folder's files, and return the number of files that failed.

    `only` limits the run to one format.
    """
    if target.exists() and not target.is_dir():
        raise NmtkitError(f"{target} is a file, but {source} is a folder; name a folder with -o")
    is_beside = target.resolve() == source.resolve()
    paths = list(list_files(source, without=target))
    kinds = {kind for kind, entry in FORMATS.items() if entry.writable and only in (None, kind)}
    known = [path for path in paths if identify_format(path) in kinds]
    languages = updater.options.languages
    if is_beside:
        plan = plan_targets_beside(known, *languages)
    else:
        plan = plan_targets_elsewhere(known, set(list_files(target)), *languages)
    run = _TreeRun(source, target, updater)
    with closing(run.progress):
        run.translate_files(plan)
    if not (run.done or run.failed):
        raise NmtkitError(
            f"{source} has no file of a known format in {languages[0]}"
            + (f" ({run.refusals[0]})" if run.refusals else "")
            + ("; name another folder with -o" if is_beside else "; see `translate --help`")
        )
    others = set(paths) - run.done.keys() - set(run.done.values()) - run.failed
    if not is_beside:
        others -= run.copy_linked_files(others - set(known))
        _report_orphans(target, set(plan.values()) | set(paths))
    run.log_summary(sorted(others))
    return len(run.failed)


def _report_orphans(target: Path, expected: set[str]) -> None:
    """Log the translated files whose source is gone.

    They are not deleted, since another source folder may write to this one too.
    """
    unexpected = (target / path for path in list_files(target) if path not in expected)
    if orphans := [path for path in unexpected if locate_record(path).exists()]:
        log.info("%d translated file(s) have no source now, such as %s", len(orphans), orphans[0])


class _TreeRun:
    """One run over a folder, which notes the files that were done, refused or failed."""

    def __init__(self, source: Path, target: Path, updater: Updater) -> None:
        self._source, self._target, self._updater = source, target, updater
        self._outcomes: Counter[str] = Counter()
        self.progress = Progress("translating")
        self.done: dict[str, str] = {}  # each source with its target
        self.failed: set[str] = set()
        self.refusals: list[NmtkitError] = []

    def translate_files(self, plan: dict[str, str]) -> None:
        """Update each planned translation, showing progress. A failure costs only its file."""
        sources = [self._source / path for path in plan]
        # An empty file counts too, and an unreadable one fails when its turn comes.
        sizes = [1 + (s.stat().st_size if os.access(s, os.R_OK) else 0) for s in sources]
        total, so_far = sum(sizes), 0
        for (path, translation), size in zip(plan.items(), sizes, strict=True):
            self.progress.update(so_far / total, path)
            so_far += size
            source, target = self._source / path, self._target / translation
            with self._isolate_failure(path):
                changed = self._updater.update(identify_format(path), str(source), target)
                self._outcomes["written" if changed else "up to date"] += 1
                self.done[path] = translation

    @contextmanager
    def _isolate_failure(self, path: str) -> Iterator[None]:
        """Let a refusal, an error or a bug in the `with` block cost only the file at `path`."""
        try:
            yield
        except (WrongFileKind, OtherLanguagesError) as refusal:
            self.refusals.append(refusal)
        except Exception as error:
            message = str(error) if isinstance(error, NmtkitError) else describe_bug(error)
            name = "" if path in message else f"{self._source / path}: "
            if path not in self.failed:  # a style sheet is read twice
                self.progress.clear()
                log.error("%s%s", name, message)
            self.failed.add(path)

    def copy_linked_files(self, others: set[str]) -> set[str]:
        """Copy those of the other files that the pages link to, and return their paths."""
        by_name = defaultdict(list)
        for path in sorted(others):
            by_name[Path(path).name].append(path)
        linking = [path for path in self.done if FORMATS[identify_format(path)].page]
        copied = set()
        while linking and by_name:
            for name in self._find_file_names(linking.pop()):
                for path in by_name.pop(name, ()):
                    copied.add(path)
                    with self._isolate_failure(path):
                        self._copy_file(path)
                    if path.endswith(".css"):  # it may link to images and fonts
                        linking.append(path)
        return copied

    def _find_file_names(self, path: str) -> Iterator[str]:
        """Yield every word of a page or a style sheet that could be a file's name."""
        with self._isolate_failure(path):
            text = read_if_exists(self._source / path).decode(errors="replace")
            yield from (unquote(name) for name in _FILE_NAME.findall(text) if "." in name)

    def _copy_file(self, path: str) -> None:
        """Copy a linked file, unless a person has replaced the copy, as with a new screenshot."""
        source, target = self._source / path, self._target / path
        try:
            output, content = OutputFile(target), source.read_bytes()
            old = target.read_bytes() if target.exists() else b""
        except OSError as error:
            raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None
        is_copy = any(row.is_draft(compute_fingerprint(old)) for row in read_record(target, old))
        if content != old and (is_copy or not target.exists()):
            fingerprint = compute_fingerprint(content)
            rows = [RecordRow("", "nmtkit", fingerprint, fingerprint)]
            output.write(content, source, rows, verbatim=True)
            self._outcomes["copied"] += 1

    def log_summary(self, others: list[str]) -> None:
        """Log the counts of units and files. `others` has the files that were left alone."""
        for refusal in self.refusals[:3]:
            log.info("left alone: %s", refusal)
        files = [f"{count:,} {outcome}" for outcome, count in self._outcomes.items()]
        files += [f"{len(self.failed):,} failed"] if self.failed else []
        files += [f"{len(others):,} left alone, such as {others[0]}"] if others else []
        log.info("%s. Files: %s", self._updater.summarise(), ", ".join(files) or "none written")
