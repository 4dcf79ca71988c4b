"""A project's make variables, as the rules hand them to `nmtkit make`, and their checks."""

import math
import os
import re
import shlex
import subprocess
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.markup.detection import MARKUPS
from nmtkit.models.registry import ARCHITECTURES
from nmtkit.project.folder import Project
from nmtkit.report import log

# The variables that hold a whole number, each with its least value.
_LEAST_VALUES = {
    **dict.fromkeys(("held_out", "merges", "start_pads"), 0),
    **dict.fromkeys(("max_length", "max_steps", "threads", "beam"), 1),
}
# The variables that only the rules and a checkout's Makefile read.
_OTHER_VARIABLES = ("WORK", "HISTORY", "MEMORY", "V", "MIRROR", "PYTHON")


@dataclass(frozen=True)
class MakeSettings:
    """The make variables of one run. Each field is the variable of that name in capitals.

    `make help` explains most of them.
    """

    nmtkit: str
    make: str
    makecmdgoals: str
    letters: str  # make's one-letter options
    given: str  # the names of the variables on the command line
    checked: str  # set for a sub-make whose corpus has just been checksummed
    corpus: str
    src: str
    trg: str
    train: str
    valid: str
    test: str
    extra: str
    teacher: str
    teacher_engine: str
    teacher_flags: str
    mono: str
    pair_flags: str
    table_flags: str
    table_direction: str
    held_out: str
    held_out_dir: str
    max_length: str
    markup: str
    merges: str
    aligner: str
    fast_align: str
    start_pads: str
    arch: str
    preset: str
    max_seconds: str
    max_steps: str
    base: str
    warm: str
    start_dir: str  # the work folder of a run that starts from a model
    seed: str
    threads: str
    device: str
    tune: str
    beam: str
    train_flags: str
    decode_flags: str
    bleu_flags: str
    data: str  # the work folder of this corpus and direction
    published: str
    directions: str
    language_pairs: str
    pads: str
    pca_sentences: str

    @property
    def project(self) -> Project:
        """The paths of the folder in which make runs."""
        return Project(Path(), self.folder, Path(self.held_out_dir), Path(self.published))

    @property
    def folder(self) -> Path:
        """The work folder of this corpus and direction."""
        return Path(self.data).expanduser()

    @property
    def languages(self) -> tuple[str, str]:
        return self.src, self.trg

    @property
    def is_dry_run(self) -> bool:
        """Whether make has -n, so that nothing may be written."""
        return "n" in self.letters

    @property
    def has_teacher(self) -> bool:
        return bool(self.teacher or self.teacher_engine)

    @property
    def reading(self) -> str:
        """The options that decide which pairs a file gives."""
        return " ".join(f"{self.pair_flags} {self.table_flags}".split())

    @property
    def compute(self) -> list[str]:
        """The options that say where a model runs."""
        return ["--threads", self.threads, *(["--device", self.device] if self.device else [])]

    def run_nmtkit(self, *arguments: object, stdin: str = "") -> str:
        """Run an nmtkit command and return its output. The shell reads NMTKIT, as in a recipe."""
        command = ["bash", "-c", f'{self.nmtkit} "$@"', "bash", *map(str, arguments)]
        return run_command(command, f"nmtkit {arguments[0]}", stdin)


def run_command(command: list[str], name: str, stdin: str = "") -> str:
    """Run a command and return its standard output. If it fails, the error calls it `name`."""
    # The parent make's jobserver is not passed on through this process, so its option must go.
    flags = re.sub(r" --jobserver-\S+", "", os.environ.get("MAKEFLAGS", ""))
    environment = os.environ | {"MAKEFLAGS": flags}
    done = subprocess.run(command, input=stdin.encode(), stdout=subprocess.PIPE, env=environment)
    if done.returncode:
        raise NmtkitError(f"`{name}` failed with status {done.returncode}")
    return done.stdout.decode(errors="surrogateescape")


def read_settings() -> MakeSettings:
    """Read the make variables that the rules have put into the environment."""
    if "NMTKIT_SETTINGS" not in os.environ:
        raise NmtkitError("`nmtkit make` is for the make rules; run `make help` in your folder")
    assignments = (word.split("=", 1) for word in shlex.split(os.environ["NMTKIT_SETTINGS"]))
    return MakeSettings(**{name.lower(): value.strip() for name, value in assignments})


def check_settings(settings: MakeSettings) -> None:
    """Refuse a wrong value and warn of a misspelled variable, before any stage has run."""
    if not settings.train:
        raise NmtkitError("set TRAIN to the files of the corpus")
    if settings.teacher and settings.teacher_engine:
        raise NmtkitError("set TEACHER or TEACHER_ENGINE, not both")
    _check_choices(settings)
    _check_numbers(settings)
    known = [*(field.name.upper() for field in fields(MakeSettings)), *_OTHER_VARIABLES]
    for name in settings.given.split():
        # Any other name may be a variable of the user's own.
        if name not in known and (near := get_close_matches(name.upper(), known, 1, 0.8)):
            log.warning("the rules have no variable %s; did you mean %s?", name, near[0])


def _check_choices(settings: MakeSettings) -> None:
    """Refuse a variable whose value is not one of its choices."""
    source, target = settings.src, settings.trg
    choices: dict[str, Collection[str]] = {
        "aligner": ("auto", "builtin", "fast_align"),
        "markup": MARKUPS,
        "preset": ("default", "paper"),
        "tune": ("yes", "no"),
        "warm": ("yes", "no"),
        "table_direction": (f"{source}-{target}", f"{target}-{source}"),
    }
    if settings.arch:
        choices["arch"] = ARCHITECTURES
    for name, allowed in choices.items():
        if getattr(settings, name) not in allowed:
            raise _build_value_error(settings, name, f"one of: {' '.join(allowed)}")


def _check_numbers(settings: MakeSettings) -> None:
    """Refuse a numeric variable that is no number, or is out of range."""
    for name, least in _LEAST_VALUES.items():
        if (value := getattr(settings, name)) and not _parse_number(value, int) >= least:
            raise _build_value_error(settings, name, f"a whole number, {least} or more")
    # MAX_STEPS replaces it.
    if settings.max_seconds and not (
        settings.max_steps or _parse_number(settings.max_seconds, float) > 0
    ):
        raise _build_value_error(settings, "max_seconds", "a number of seconds, or empty")


def _parse_number(text: str, kind: type[float]) -> float:
    """Return the number as the commands would read it, or NaN, which passes no comparison."""
    with suppress(ValueError):
        return kind(text)
    return math.nan


def _build_value_error(settings: MakeSettings, name: str, wanted: str) -> NmtkitError:
    """Return the error that says which value a variable has, and which it must have."""
    return NmtkitError(f"{name.upper()} is {getattr(settings, name)!r}, but must be {wanted}")
