"""Translates a folder into a folder. One bad file is named, and does not stop the others."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from nmtkit.errors import NmtkitError
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import list_files, targets_beside, targets_elsewhere
from nmtkit.formats.record import (
    RecordRow,
    compute_fingerprint,
    locate_record,
    read_record,
    recording,
)
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.io.writer import open_atomic, restrict_new_files
from nmtkit.report import Progress, log
from nmtkit.text.languages import OtherLanguagesError
from nmtkit.update.file import Updater
from nmtkit.update.target import content_of, make_folder_of

_FILE_NAME = re.compile(r"""(?<![^\s"'()<>=/])[^\s"'()<>=/?#]++""")


def translate_tree(source: Path, target: Path, updater: Updater, only: str | None) -> int:
    """Give the number of files that failed. `only` limits it to one format."""
    if target.exists() and not target.is_dir():
        raise NmtkitError(f"{target} is a file, but {source} is a folder; name a folder with -o")
    is_beside = target.resolve() == source.resolve()
    paths = list(list_files(source, without=target))
    known = [path for path in paths if _is_wanted(identify_format(path), only)]
    languages = updater.reading.languages
    if is_beside:
        plan = targets_beside(known, *languages)
    else:
        plan = targets_elsewhere(known, set(list_files(target)), *languages)
    run = _Run(source, target, updater)
    run.translate(plan)
    if not (run.done or run.failed):
        raise NmtkitError(
            f"{source} has no file of a known format in {languages[0]}"
            + (f" ({run.refusals[0]})" if run.refusals else "")
            + ("; name another folder with -o" if is_beside else "; see `translate --help`")
        )
    others = set(paths) - run.done.keys() - set(run.done.values()) - run.failed
    if not is_beside:
        others -= run.copy_linked(others - set(known))
        _name_orphans(target, set(plan.values()) | set(paths))
    run.summarise(sorted(others))
    return len(run.failed)


def _is_wanted(kind: str, only: str | None) -> bool:
    return kind in FORMATS and FORMATS[kind].writable and only in (None, kind)


def _name_orphans(target: Path, expected: set[str]) -> None:
    """They are not deleted, since another source may write to this folder too."""
    unexpected = (target / path for path in list_files(target) if path not in expected)
    if orphans := [path for path in unexpected if locate_record(path).exists()]:
        log.info("%d translated file(s) have no source now, such as %s", len(orphans), orphans[0])


class _Run:
    def __init__(self, source: Path, target: Path, updater: Updater) -> None:
        self._source, self._target, self._updater = source, target, updater
        self._files: Counter[str] = Counter()
        self.done: dict[str, str] = {}  # each source with its target
        self.failed: set[str] = set()
        self.refusals: list[NmtkitError] = []

    def translate(self, plan: dict[str, str]) -> None:
        sizes = {path: _size(self._source / path) for path in plan}
        total, so_far = sum(sizes.values()), 0
        with closing(Progress("translating")) as progress:
            for path, translation in plan.items():
                progress.update(so_far / total, path)
                so_far += sizes[path]
                try:
                    self._translate(path, translation)
                except (WrongFileKind, OtherLanguagesError) as refusal:
                    self.refusals.append(refusal)
                except NmtkitError as error:
                    progress.clear()
                    self._fail(path, error)

    def _translate(self, path: str, translation: str) -> None:
        source, target = self._source / path, self._target / translation
        changed = self._updater.update(identify_format(path), str(source), target)
        self._files["written" if changed else "up to date"] += 1
        self.done[path] = translation

    def _fail(self, path: str, error: NmtkitError) -> None:
        name = "" if path in str(error) else f"{self._source / path}: "
        log.error("%s%s", name, error)
        self.failed.add(path)

    def copy_linked(self, others: set[str]) -> set[str]:
        """Copy the images, style sheets and the like that the pages name, and give their paths."""
        by_name: dict[str, list[str]] = {}
        for path in sorted(others):
            by_name.setdefault(Path(path).name, []).append(path)
        linking = [path for path in self.done if FORMATS[identify_format(path)].page]
        copied = set()
        while linking and by_name:
            for name in self._names_in(linking.pop()):
                for path in by_name.pop(name, ()):
                    self._copy(path)
                    copied.add(path)
                    linking += [path] * path.endswith(".css")
        return copied

    def _names_in(self, path: str) -> Iterator[str]:
        text = content_of(self._source / path).decode(errors="replace")
        return (unquote(name) for name in _FILE_NAME.findall(text) if "." in name)

    def _copy(self, path: str) -> None:
        """A copy that a person has replaced, as by a translated screenshot, stays."""
        target = self._target / path
        try:
            content = (self._source / path).read_bytes()
            old = target.read_bytes() if target.exists() else b""
            is_ours = any(
                row.is_draft(compute_fingerprint(old)) for row in read_record(target, old)
            )
            if content != old and (is_ours or not target.exists()):
                row = RecordRow(
                    "", "nmtkit", compute_fingerprint(content), compute_fingerprint(content)
                )
                make_folder_of(target)
                private = restrict_new_files([self._source / path])
                with private, recording(target, content, [row]), open_atomic(target) as file:
                    file.write(content)
                self._files["copied"] += 1
        except OSError as error:
            self._fail(path, NmtkitError(f"cannot read {error.filename}: {error.strerror}"))
        except NmtkitError as error:
            self._fail(path, error)

    def summarise(self, others: list[str]) -> None:
        for refusal in self.refusals[:3]:
            log.info("left alone: %s", refusal)
        files = [f"{count:,} {what}" for what, count in self._files.items()]
        files += [f"{len(self.failed):,} failed"] if self.failed else []
        files += [f"{len(others):,} left alone, such as {others[0]}"] if others else []
        log.info("%s. Files: %s", self._updater.summary(), ", ".join(files) or "none written")


def _size(path: Path) -> int:
    """For the progress bar. A dangling link fails later, with its name."""
    return 1 + (path.stat().st_size if os.access(path, os.R_OK) else 0)
