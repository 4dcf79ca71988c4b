"""What the server and a worker tell each other, as lines of JSON, and how a text is to be read."""

import re
from dataclasses import dataclass
from typing import Literal

import msgspec

from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import PLAIN, LocatedPart, Segment, Span, Syntax, splice_parts
from nmtkit.markup.xml import XmlFragment
from nmtkit.quality.issues import Issue

Markup = Literal["text", "html", "xml"]

_WEBLATE_PLACEHOLDER = re.compile(r"\[X\d+X\]")


@dataclass(frozen=True)
class _WeblatePlaceholders(Syntax):
    """The syntax of a text in which Weblate has put `[X12X]` for each placeholder."""

    def parse(self, text: str) -> Segment:
        found = _WEBLATE_PLACEHOLDER.finditer(text)
        return splice_parts(text, (LocatedPart(*m.span(), Span("code", m[0])) for m in found))


class Query(msgspec.Struct, frozen=True, array_like=True):
    """One text to translate, with what its client says of it."""

    text: str
    markup: Markup = "text"
    kept_tags: tuple[str, ...] = ()  # the elements whose content is not translated
    context: str = ""

    def choose_syntax(self) -> Syntax:
        if self.markup == "xml" or self.kept_tags:
            return XmlFragment(kept=self.kept_tags)
        first = _WeblatePlaceholders() if _WEBLATE_PLACEHOLDER.search(self.text) else PLAIN
        return detect_syntax(self.text, "html" if self.markup == "html" else "auto", first)


class Answer(msgspec.Struct, frozen=True, array_like=True):
    """A text's translation. A text that has none comes back as it is, with a quality of 0."""

    text: str
    quality: int = 100
    origin: str = "source"
    issues: tuple[Issue, ...] = ()
    is_servers_fault: bool = False

    @classmethod
    def from_failure(cls, query: Query, reason: str, is_servers_fault: bool = False) -> "Answer":
        return cls(query.text, 0, "source", (Issue("untranslated", reason),), is_servers_fault)

    def describe(self) -> dict[str, object]:
        """Return the fields that nmtkit adds to either API."""
        issues = [issue.to_record() for issue in self.issues]
        return {"quality": self.quality, "origin": self.origin, "issues": issues}


class WorkerReply(msgspec.Struct, frozen=True):
    """A worker's line, after it has loaded its pair and after each batch."""

    size: int  # the most bytes of memory that it has held
    answers: tuple[Answer, ...] = ()
    error: str = ""  # why it cannot load its pair
    is_partial: bool = False  # some file of its memory could not be read
