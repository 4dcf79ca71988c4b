"""The errors that users are meant to read."""

import os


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


def quote(text: str, limit: int = 40) -> str:
    """Quote a user's text for a message, with control characters escaped and its length limited."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


class Stopped(BaseException):
    """The exception that a terminating signal raises, so that clean-up code runs before exit."""

    def __init__(self, signal: int) -> None:
        self.signal = signal
