"""The errors that users are meant to read."""


class NmtkitError(Exception):
    """Bad input or a failed step. The message names the cause and the cure."""


class LineError(NmtkitError):
    """A fault in one line, raised by code that does not know which line it was given."""

    def at(self, file: str, line: int) -> NmtkitError:
        return NmtkitError(f"{file}, line {line}: {self}")


def quote(text: str, limit: int = 40) -> str:
    """Show a user's text in a message, without control characters or pages of it."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


class Stopped(BaseException):
    """A signal ends the work. Raised so that clean-up code runs first."""

    def __init__(self, signal: int) -> None:
        self.signal = signal
