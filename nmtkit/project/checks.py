"""Checks a folder's settings, so that a slip shows at once and not after the training."""

import math
from collections.abc import Collection
from contextlib import suppress
from dataclasses import fields
from difflib import get_close_matches

from nmtkit.errors import NmtkitError
from nmtkit.markup.choice import MARKUPS
from nmtkit.models.registry import ARCHITECTURES
from nmtkit.project.settings import Settings
from nmtkit.report import log

# The variables that hold a whole number, each with its least value.
_LEAST = {
    **dict.fromkeys(("held_out", "merges", "start_pads"), 0),
    **dict.fromkeys(("max_length", "max_steps", "threads", "beam"), 1),
}
# Those that only the rules and a checkout's Makefile read.
_OTHERS = ("WORK", "HISTORY", "MEMORY", "V", "MIRROR", "PYTHON")


def check(settings: Settings) -> None:
    if not settings.train:
        raise NmtkitError("set TRAIN to the files of the corpus")
    _check_choices(settings)
    _check_numbers(settings)
    known = [*(field.name.upper() for field in fields(Settings)), *_OTHERS]
    for name in settings.given.split():
        # Any other name may be a variable of the user's own.
        if name not in known and (near := get_close_matches(name.upper(), known, 1, 0.8)):
            log.warning("the rules have no variable %s; did you mean %s?", name, near[0])


def _check_choices(settings: Settings) -> None:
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


def _check_numbers(settings: Settings) -> None:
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


def _wrong(settings: Settings, name: str, wanted: str) -> NmtkitError:
    return NmtkitError(f"{name.upper()} is {getattr(settings, name)!r}, but must be {wanted}")
