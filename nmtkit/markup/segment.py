"""A string with its markup parsed, and the syntax that reads and writes such strings."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["code", "number", "symbol", "term", "open", "close", "void", "boundary"]

PROTECTED = frozenset({"code", "number", "symbol", "term"})  # these stand where a word would
TAGS = frozenset({"open", "close", "void"})  # these stand between words, or around them


class Invalid(Exception):
    """A translation cannot stand for its source. The message is the reason, for the review."""


class Flow(NamedTuple):
    """A part of a span's text that is translated by itself, such as an image's `alt`."""

    start: int
    end: int
    syntax: "Syntax"


class Span(NamedTuple):
    """A stretch that is no language. A `boundary` stays in place, and no sentence crosses it."""

    kind: Kind
    text: str  # what the translation gets
    name: str = ""  # what an opening tag shares with its closing one; for a term, its source
    ordered: bool = False  # it takes an argument by position, so such spans keep their order
    guessed: bool = False  # it was found in the text, and is written as text
    flows: tuple[Flow, ...] = ()


Segment = tuple[str | Span, ...]


def segment_of(parts: Iterable[str | Span]) -> Segment:
    """These parts, with neighbouring texts joined and empty ones left out."""
    joined: list[str | Span] = []
    for part in filter(None, parts):
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return tuple(joined)


def spans_of(segment: Iterable[str | Span]) -> list[Span]:
    return [part for part in segment if isinstance(part, Span)]


def text_of(segment: Iterable[str | Span]) -> str:
    """All of it as one string, with nothing escaped."""
    return "".join([part if isinstance(part, str) else part.text for part in segment])


@dataclass(frozen=True)
class Syntax:
    """The grammar inside a string. This base class is text without any."""

    @property
    def grammar(self) -> "Syntax":
        """What a translation is checked by. It leaves out any layout that is only inferred."""
        return self

    def parse(self, text: str) -> Segment:
        """The spans as they are written, and the text between them as it reads.

        So escapes are resolved, and a line break that only wraps becomes a space. Any string
        parses: what is malformed is text.
        """
        return (text,) if text else ()

    def write(self, segment: Segment) -> str:
        """The reverse of `parse`, for a translation. Its text is escaped, so that it stays text.

        It raises `Invalid` where that cannot be done.
        """
        return text_of(segment)


PLAIN = Syntax()
