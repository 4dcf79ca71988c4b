"""A folder's make variables, as the rules hand them to `nmtkit make`.

Checks a folder's settings, so that a slip shows at once and not after the training.
"""

import math
import os
import shlex
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.markup.detection import MARKUPS
from nmtkit.models.registry import ARCHITECTURES
from nmtkit.report import log


@dataclass(frozen=True)
class MakeSettings:
    """Each field is the make variable of that name in capitals. `make help` explains most."""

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
    def folder(self) -> Path:
        return Path(self.data).expanduser()

    @property
    def reading(self) -> str:
        """The options that decide which pairs a file gives."""
        return " ".join(f"{self.pair_flags} {self.table_flags}".split())

    @property
    def compute(self) -> list[str]:
        """The options that say where a model runs."""
        return ["--threads", self.threads, *(["--device", self.device] if self.device else [])]


def read_settings() -> MakeSettings:
    if "NMTKIT_SETTINGS" not in os.environ:
        raise NmtkitError("`nmtkit make` is for the make rules; run `make help` in your folder")
    assignments = (word.split("=", 1) for word in shlex.split(os.environ["NMTKIT_SETTINGS"]))
    return MakeSettings(**{name.lower(): value.strip() for name, value in assignments})


# The variables that hold a whole number, each with its least value.
_LEAST = {
    **dict.fromkeys(("held_out", "merges", "start_pads"), 0),
    **dict.fromkeys(("max_length", "max_steps", "threads", "beam"), 1),
}
# Those that only the rules and a checkout's Makefile read.
_OTHERS = ("WORK", "HISTORY", "MEMORY", "V", "MIRROR", "PYTHON")


def check_settings(settings: MakeSettings) -> None:
    if not settings.train:
        raise NmtkitError("set TRAIN to the files of the corpus")
    _check_choices(settings)
    _check_numbers(settings)
    known = [*(field.name.upper() for field in fields(MakeSettings)), *_OTHERS]
    for name in settings.given.split():
        # Any other name may be a variable of the user's own.
        if name not in known and (near := get_close_matches(name.upper(), known, 1, 0.8)):
            log.warning("the rules have no variable %s; did you mean %s?", name, near[0])


def _check_choices(settings: MakeSettings) -> None:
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
            raise _wrong(settings, name, f"one of: {' '.join(allowed)}")


def _check_numbers(settings: MakeSettings) -> None:
    for name, least in _LEAST.items():
        if (value := getattr(settings, name)) and not _number(value, int) >= least:
            raise _wrong(settings, name, f"a whole number, {least} or more")
    # MAX_STEPS replaces it.
    if settings.max_seconds and not (
        settings.max_steps or _number(settings.max_seconds, float) > 0
    ):
        raise _wrong(settings, "max_seconds", "a number of seconds, or empty")


def _number(text: str, kind: type[float]) -> float:
    """The number as the commands would read it, or NaN, which passes no comparison."""
    with suppress(ValueError):
        return kind(text)
    return math.nan


def _wrong(settings: MakeSettings, name: str, wanted: str) -> NmtkitError:
    return NmtkitError(f"{name.upper()} is {getattr(settings, name)!r}, but must be {wanted}")
