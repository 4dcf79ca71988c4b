"""`learn`: runs `make publish` for each of an app's languages whose approved pairs have changed."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from threading import Lock
from time import monotonic

import msgspec

from nmtkit.app.app import App
from nmtkit.app.locale_codes import to_tag
from nmtkit.app.models import ensure_base, list_extra
from nmtkit.corpus.files import list_corpus_files
from nmtkit.corpus.pairing import (
    CorpusOptions,
    UnitPair,
    list_sample_pairs,
    normalise_text,
    read_pair_lines,
)
from nmtkit.corpus.preparation import hash_source
from nmtkit.errors import NmtkitError
from nmtkit.formats.locales import is_same_language
from nmtkit.formats.record import compute_fingerprint
from nmtkit.io.reader import Reader
from nmtkit.io.writer import compute_derived_umask, restrict_new_files, write_lines
from nmtkit.models.pretrained.file import is_pretrained
from nmtkit.project.folder import Project
from nmtkit.project.init import NewFolder
from nmtkit.project.nightly import wait_for_nightly
from nmtkit.project.publishing import drop_variants
from nmtkit.project.start import read_any_config
from nmtkit.report import Progress, log, notify
from nmtkit.text.plurals import has_several_plurals
from nmtkit.update.guards import lock_folder
from nmtkit.update.status import LocaleFile, PlannedFile

# Pairs. With fewer, one of nmtkit's own networks forgets its corpus sooner than a pretrained one.
_FEWEST_TO_TUNE, _FEWEST_TO_RETRAIN, _FEWEST_FROM_SCRATCH = 100, 250, 1000
# The seconds that a run needs at least, and those that each new pair adds.
_SECONDS_FROM_SCRATCH, _SECONDS_TO_ADAPT, _SECONDS_PER_PAIR = 120, 30, 0.04
_ALWAYS_TRAINED = 5  # languages, however small the budget
_HELD_OUT_SHARE, _MOST_HELD_OUT, _FEWEST_HELD_OUT = 20, 1000, 30  # one in twenty, for each set
_EXTRA_READ = 20_000  # pairs


class PlannedRun(msgspec.Struct, frozen=True):
    """A run that has been planned. A checkpoint resumes only with the same seconds."""

    inputs: str = ""  # a fingerprint of the setup, the pairs and the whole budget
    seconds: int = 0


class Learned(msgspec.Struct, frozen=True):
    """What a language's folder has learned. Without this file, it only learns again."""

    version: int = 1
    setup: str = ""  # a fingerprint of the base and of the extra paths
    pairs: frozenset[str] = frozenset()  # their fingerprints
    extra_bytes: int = 0
    begun: PlannedRun = PlannedRun()


@dataclass(eq=False)
class Lesson:
    """One language's part in a `learn`."""

    locale: str
    project: Project
    result: str = "failed"  # for the table. It is empty while the language is still to be trained
    pairs: int = 0
    seconds: int = 0
    waiting: int = 0  # units that are missing or drafts
    caveat: str = ""  # about its score
    files: list[LocaleFile] = field(default_factory=list)  # those that can be read
    base: Path | None = None
    extra: list[Path] = field(default_factory=list)
    old: Learned = field(default_factory=Learned)
    new: Learned = field(default_factory=Learned)

    @property
    def is_warm(self) -> bool:
        return self.old.setup == self.new.setup and self.project.published_model_path.exists()

    @property
    def least_seconds(self) -> int:
        return _SECONDS_TO_ADAPT if self.base or self.is_warm else _SECONDS_FROM_SCRATCH

    @property
    def need(self) -> float:
        """How many seconds it could use: more for new pairs, and more without a model to adapt."""
        new = self.new.pairs - self.old.pairs if self.is_warm else self.new.pairs
        return self.least_seconds + _SECONDS_PER_PAIR * len(new)

    def describe_inputs(self, budget: int) -> str:
        return compute_fingerprint(" ".join([self.new.setup, str(budget), *sorted(self.new.pairs)]))


def learn(app: App, locales: Sequence[str], budget: int, jobs: int) -> list[Lesson]:
    """Train these languages for `budget` seconds in all. One that fails stops no other."""
    patterns = app.config.models.extra
    if patterns and not any(list_extra(app, locale) for locale in app.locales):
        raise NmtkitError(f"{app.config.name}: extra matches nothing; correct {patterns[0]}")
    folder = app.make_work_folder()
    with lock_folder(folder, folder, dry_run=False):
        lessons = [Lesson(locale, app.locate_project(locale)) for locale in locales]
        for lesson in lessons:
            with app.isolate_failure(lesson.locale):
                lesson.result = _assess(app, lesson)
        chosen = share_budget([lesson for lesson in lessons if not lesson.result], budget)
        for lesson in chosen:
            with app.isolate_failure(lesson.locale):
                lesson.result = "failed"
                _prepare_folder(app, lesson, budget)
                lesson.result = ""
        _Trainings(jobs).run([lesson for lesson in chosen if not lesson.result])
    if lacking := [lesson.locale for lesson in lessons if lesson.result == "too few pairs"]:
        notify(
            "too few pairs to train %s from scratch, which takes %s; add a base or extra to %s",
            *(" ".join(lacking), f"{_FEWEST_FROM_SCRATCH:,}", app.config.name),
        )
    if any(lesson.result == "unchanged" for lesson in lessons):
        log.info("to train an unchanged language anew, delete its folder in %s", folder)
    return lessons


def _assess(app: App, lesson: Lesson) -> str:
    """Find out what a language has to learn from. Return why it is not to be trained, or ""."""
    locale, failures = lesson.locale, app.failures
    by_file = app.summarise(app.list_files(locale))
    lesson.files, summaries = list(by_file), by_file.values()
    pairs = frozenset(compute_fingerprint("\0".join(p)) for one in summaries for p in one.approved)
    lesson.pairs = len(pairs)
    lesson.waiting = sum(one.counts.total() - one.counts["approved"] for one in summaries)
    if app.failures > failures:
        return "failed"
    if app.get_model_settings(locale).model:
        return "has its own model"
    if app.get_model_settings(locale).engine:
        return "has an engine"
    if is_same_language(locale, app.config.source):
        return "a variant of the source"
    name, lesson.base = ensure_base(app, locale) or ("", None)
    lesson.extra = list_extra(app, locale)
    setup = name, app.get_model_settings(locale).extra, [path.name for path in lesson.extra]
    size = sum(path.stat().st_size for path in list_corpus_files(lesson.extra) if path.exists())
    lesson.new = Learned(setup=compute_fingerprint(ascii(setup)), pairs=pairs, extra_bytes=size)
    with suppress(OSError, msgspec.DecodeError):
        lesson.old = msgspec.json.decode(lesson.project.lesson_record.read_bytes(), type=Learned)
    if lesson.is_warm and (lesson.old.pairs, lesson.old.extra_bytes) == (pairs, size):
        return "unchanged"
    if lesson.base:
        if len(pairs) >= (_FEWEST_TO_TUNE if is_pretrained(lesson.base) else _FEWEST_TO_RETRAIN):
            return ""
        if not lesson.is_warm:  # what was learned without this base would keep it from being used
            lesson.project.published_model_path.unlink(missing_ok=True)
        return "too few pairs to tune its base"
    lacking = max(_FEWEST_FROM_SCRATCH - len(pairs), 0)
    return "too few pairs" if len(_read_extra(app, lesson, lacking)) < lacking else ""


def share_budget(lessons: Sequence[Lesson], budget: int) -> list[Lesson]:
    """Give the languages their seconds by need, and return those that are trained now, in order.

    One that was interrupted keeps its share. If the budget is too small to be of use to all, those
    without a model and with the most to draft come first, and the others wait for a later run.
    """
    resumed = [one for one in lessons if one.old.begun.inputs == one.describe_inputs(budget)]
    for lesson in resumed:
        lesson.seconds = lesson.old.begun.seconds
    left = budget - sum(lesson.seconds for lesson in resumed)
    others = [lesson for lesson in lessons if lesson not in resumed]
    others.sort(key=lambda one: (bool(one.base or one.is_warm), -one.waiting, -one.need))
    chosen: list[Lesson] = []
    for lesson in others:
        fits = sum(one.least_seconds for one in [*chosen, lesson]) <= left
        if fits or (len(chosen) + len(resumed) < _ALWAYS_TRAINED and len(chosen) < left):
            chosen.append(lesson)
        else:
            lesson.result = "waits for the next run"
    for lesson in chosen:
        lesson.seconds = max(int(left * lesson.need / sum(one.need for one in chosen)), 1)
    return resumed + chosen


def _read_extra(app: App, lesson: Lesson, count: int) -> list[str]:
    options = CorpusOptions((app.config.source, to_tag(lesson.locale)))
    lines = read_pair_lines(list(map(str, lesson.extra)), options) if lesson.extra and count else ()
    return list(islice(filter(None, lines), count))


def _hold_out(lines: Sequence[str], number: int) -> list[str]:
    """Return the validation set (0) or the test set (1) among these pairs.

    A source's hash decides, so the sets grow with the app, and never take a pair that has trained.
    """
    hashes = {int.from_bytes(hash_source(line.partition("\t")[0])): line for line in lines}
    chosen = sorted(key for key in hashes if key % _HELD_OUT_SHARE == number)
    return [hashes[key] for key in chosen[:_MOST_HELD_OUT]]


def _prepare_folder(app: App, lesson: Lesson, budget: int) -> None:
    """Write a language's pairs, and the folder from `init` around them."""
    project, files = app.make_project(lesson.locale), list[Path]()
    wait_for_nightly(project)
    pairs: list[UnitPair] = []
    samples: list[UnitPair] = []
    for file in lesson.files:
        planned = PlannedFile(file)
        pairs += (UnitPair(*pair) for pair in planned.list_training_pairs())
        if has_several_plurals(lesson.locale):
            units = planned.list_approved()
            samples += list_sample_pairs(UnitPair(u.source, u.target, "", u.syntax) for u in units)
        files += file.source, file.target
    spelled = (normalise_text(pair.to_line()) for pair in pairs)
    lines = list(dict.fromkeys(line for line in spelled if all(line.partition("\t"))))
    sets = {"train": lines, "valid": _hold_out(lines, 0), "test": _hold_out(lines, 1)}
    if min(map(len, sets.values())) < _FEWEST_HELD_OUT:
        others = _read_extra(app, lesson, _EXTRA_READ)
        lesson.caveat = " (mostly on others' pairs)" if others else " (on too few pairs to tell)"
        for number, role in enumerate(("valid", "test")):
            filled = sets[role] + _hold_out(others, number)
            sets[role] = filled[: 4 * _FEWEST_HELD_OUT] or lines[:1]
    sampled = dict.fromkeys(pair.to_line() for pair in samples)
    sets["train"] = [*lines, *drop_variants(sampled, sets["valid"] + sets["test"])]
    paths = {"extra": list(map(str, lesson.extra))}
    for folder in (project.approved_pairs, project.corpus_links):
        shutil.rmtree(folder, ignore_errors=True)
    for path in (project.makefile, project.nightly_script):
        path.unlink(missing_ok=True)
    project.approved_pairs.mkdir()
    with restrict_new_files(compute_derived_umask(files, project.approved_pairs)):
        for role, chosen in sets.items():
            paths[role] = [
                str(project.approved_pairs / f"{role}.{s}") for s in ("source", "target")
            ]
            for side, name in enumerate(paths[role]):
                write_lines(name, (line.split("\t")[side] for line in chosen))
    new = NewFolder(project.root, (app.config.source, to_tag(lesson.locale)), paths, None)
    if lesson.base:
        new.link_base(lesson.base)
    new.create(None, "auto")
    begun = PlannedRun(lesson.describe_inputs(budget), lesson.seconds)
    _save(project, msgspec.structs.replace(lesson.old, begun=begun))


def _save(project: Project, learned: Learned) -> None:
    write_lines(project.lesson_record, [msgspec.json.encode(learned, order="sorted").decode()])


class _Trainings:
    """The runs of make, of which `jobs` go on at once. A signal to this process stops them."""

    def __init__(self, jobs: int) -> None:
        self._pool, self._lock = ThreadPoolExecutor(jobs), Lock()
        self._processes: list[subprocess.Popen[str]] = []
        self._starts: list[tuple[Lesson, float]] = []
        self._is_stopped = False

    def run(self, lessons: Sequence[Lesson]) -> None:
        progress, total = Progress("learning"), sum(lesson.seconds for lesson in lessons)
        try:
            futures = [self._pool.submit(self._train, lesson, progress) for lesson in lessons]
            while wait(futures, timeout=1).not_done:
                spent = (min(monotonic() - start, one.seconds) for one, start in [*self._starts])
                progress.update(sum(spent) / total)
            for future in futures:
                future.result()
        finally:
            progress.close()
            with self._lock:
                self._is_stopped = True
                for process in self._processes:
                    process.terminate()
            self._pool.shutdown(cancel_futures=True)

    def _train(self, lesson: Lesson, progress: Progress) -> None:
        project, locale = lesson.project, lesson.locale
        command = [sys.executable, "-P", "-m", "nmtkit", "nightly", str(project.root.absolute())]
        command += [f"MAX_SECONDS={lesson.seconds}", f"WARM={'yes' if lesson.is_warm else 'no'}"]
        with self._lock:
            if self._is_stopped:
                return
            progress.say(f"{locale}: training for {lesson.seconds} s, with a log in {project.logs}")
            self._starts.append((lesson, monotonic()))
            # The variables of a make that has called `learn` are not for these rules.
            environment = os.environ | {"MAKEFLAGS": ""}
            process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment)
            self._processes.append(process)
        error = process.communicate()[1].strip().removeprefix("nmtkit: error: ")
        lesson.result = "failed"
        if not process.returncode:
            _save(project, lesson.new)
            lesson.result = _describe_decision(lesson)
            progress.say(f"{locale}: {lesson.result}")
        elif not self._is_stopped:
            cause = error.removeprefix("the nightly run failed: ") or "its run was killed"
            log.error("%s: %s", locale, cause)


def _describe_decision(lesson: Lesson) -> str:
    """Return what `publish` has last decided, by the folder's history."""
    heading, *_, last = (line.split("\t") for line in Reader(lesson.project.history))
    row = dict(zip(heading, last, strict=True))
    base = read_any_config(lesson.base).training if lesson.base else {}
    is_base = lesson.base and all(
        row[name] == str(base.get(name, "-")) for name in ("pairs", "steps")
    )
    decision = "no better than its base" if is_base else row["decision"]
    return f"{decision}, with a validation BLEU of {row['candidate_bleu']}{lesson.caveat}"
