"""The errors that users are meant to read."""

import os
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


class NmtkitError(Exception):
    """Bad input or a failed step. The message names the cause and what to do about it."""


class LineError(NmtkitError):
    """A fault in one line, raised by code that does not know which line it was given."""

    def at(self, file: str, line: int) -> "PlacedError":
        """Return this error with the file name and the line number before its message."""
        return PlacedError(file, line, str(self))


class PlacedError(NmtkitError):
    """A fault in a known line of a file."""

    def __init__(self, file: str, line: int, reason: str) -> None:
        super().__init__(file, line, reason)
        self.file, self.line, self.reason = file, line, reason

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


class NoSuchModel(NmtkitError):
    """The error for a pretrained model that is not to be had, where trying again would not help."""


class EngineOutage(NmtkitError):
    """The error for an outside translator that would fail on any other text as well."""


def describe_bug(error: Exception) -> str:
    """Return the message for an unexpected error that is to cost only one unit or one file.

    The error is raised again if it is no bug, or if NMTKIT_DEBUG asks for its traceback.
    """
    if isinstance(error, NmtkitError | OSError | MemoryError) or os.environ.get("NMTKIT_DEBUG"):
        raise error
    return f"{error!r:.200}, which is a bug; NMTKIT_DEBUG=1 shows where"


def isolate_faults(
    process: Callable[[Sequence[T]], Sequence[R]],
    batch: Sequence[T],
    may_blame_item: Callable[[Exception], object],
) -> Iterator[R | Exception]:
    """Yield each item's result in order, or the error that the item raises by itself.

    A batch that fails is halved. An error that is not one item's fault is raised.
    """
    batches = [batch]
    while batches:
        batch = batches.pop()
        try:
            results = process(batch)
        except Exception as error:
            if not (batch and may_blame_item(error)):
                raise
            if len(batch) > 1:
                batches += batch[len(batch) // 2 :], batch[: len(batch) // 2]
            else:
                yield error
        else:
            yield from results


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Raise an error that says how to install one of nmtkit's extras, if a module is missing."""
    if missing := [name for name in modules if not find_spec(name)]:
        raise NmtkitError(
            f"{purpose} needs {missing[0]}, which is not installed; "
            f"run `pip install '.[{extra}]'` in nmtkit's checkout"
        )


def quote(text: str, limit: int = 40) -> str:
    """Quote a user's text for a message, with control characters escaped and its length limited."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


class Stopped(BaseException):
    """The exception that a terminating signal raises, so that clean-up code runs before exit."""

    def __init__(self, signal: int) -> None:
        self.signal = signal
