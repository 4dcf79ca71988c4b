"""The errors that users are meant to read."""


class NmtkitError(Exception):
    """Bad input or a failed step. The message names the cause and what to do about it."""


class LineError(NmtkitError):
    """A fault in one line, raised by code that does not know which line it was given."""

    def at(self, file: str, line: int) -> NmtkitError:
        """Return this error with the file name and the line number before its message."""
        return NmtkitError(f"{file}, line {line}: {self}")


def quote(text: str, limit: int = 40) -> str:
    """Quote a user's text for a message, with control characters escaped and its length limited."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


class Stopped(BaseException):
    """The exception that a terminating signal raises, so that clean-up code runs before exit."""

    def __init__(self, signal: int) -> None:
        self.signal = signal
