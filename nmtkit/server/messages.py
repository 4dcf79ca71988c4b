"""What the server and a worker tell each other, as lines of JSON, and how a text is to be read."""

import re
from dataclasses import dataclass
from typing import Literal

import msgspec

from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.html import Html
from nmtkit.markup.html_tags import HtmlToken
from nmtkit.markup.segment import PLAIN, LocatedPart, Segment, Span, Syntax, splice_parts
from nmtkit.markup.xml import XmlFragment
from nmtkit.quality.issues import Issue

Markup = Literal["text", "html", "xml"]

_WEBLATE_PLACEHOLDER = re.compile(r"\[X\d+X\]")
CLIENT_PLACEHOLDER = re.compile(rf'{_WEBLATE_PLACEHOLDER.pattern}|<x id="\d+"></x>')
_WORD_END, _WORD_START = re.compile(r"[^\W\d_]{2}[.!?]?\Z"), re.compile(r"[^\W\d_]{3}")


@dataclass(frozen=True)
class _WeblatePlaceholders(Syntax):
    """The syntax of a text in which Weblate has put `[X12X]` for each placeholder."""

    def parse(self, text: str) -> Segment:
        found = _WEBLATE_PLACEHOLDER.finditer(text)
        return splice_parts(text, (LocatedPart(*m.span(), Span("code", m[0])) for m in found))


@dataclass(frozen=True)
class _HtmlWithKeptTags(Html):
    kept: tuple[str, ...] = ()

    def is_kept(self, tag: HtmlToken, inherited: bool) -> bool:
        return tag.name in self.kept or super().is_kept(tag, inherited)


@dataclass(frozen=True)
class _ClientSyntax(Syntax):
    """A client's syntax, in which a placeholder that clings to a word is taken for a tag.

    Weblate sends `<b>Save</b> it` as `[X0X]Save[X7X] it`, and no model knows a word `X1Save`.
    """

    written: Syntax

    @property
    def grammar(self) -> Syntax:
        return self.written.grammar

    def parse(self, text: str) -> Segment:
        parts = list(self.written.parse(text))
        padded: list[str | Span] = ["", *parts, ""]
        opened: list[tuple[int, Span]] = []
        for place, part in enumerate(parts):
            if isinstance(part, Span) and CLIENT_PLACEHOLDER.fullmatch(part.text):
                before, after = padded[place], padded[place + 2]
                follows = isinstance(before, str) and _WORD_END.search(before[-4:])
                if follows and opened:
                    start, opening = opened.pop()
                    parts[start] = opening._replace(kind="open", name=opening.text)
                    parts[place] = part._replace(kind="close", name=opening.text)
                elif follows or (isinstance(after, str) and _WORD_START.match(after)):
                    parts[place] = part._replace(kind="void")
                    opened += [] if follows else [(place, part)]
        return tuple(parts)

    def write(self, segment: Segment) -> str:
        return self.written.write(segment)


class LanguagePair(msgspec.Struct, frozen=True):
    """A source and a target locale, with either a model or an app's configuration."""

    source: str
    target: str
    model: str = ""
    glossary: str = ""
    memory: tuple[str, ...] = ()
    config: str = ""
    batch_size: int = 512

    def __str__(self) -> str:
        return f"{self.source}→{self.target}"


class Query(msgspec.Struct, frozen=True, array_like=True):
    """One text to translate, with what its client says of it."""

    text: str
    markup: Markup = "text"
    kept_tags: tuple[str, ...] = ()  # the elements whose content is not translated
    context: str = ""

    def choose_syntax(self) -> Syntax:
        syntax: Syntax = XmlFragment(kept=self.kept_tags)
        if self.markup == "html" and self.kept_tags:
            syntax = _HtmlWithKeptTags(kept=tuple(map(str.lower, self.kept_tags)))
        elif self.markup != "xml":
            first = _WeblatePlaceholders() if _WEBLATE_PLACEHOLDER.search(self.text) else PLAIN
            syntax = detect_syntax(self.text, "html" if self.markup == "html" else "auto", first)
        return _ClientSyntax(syntax) if CLIENT_PLACEHOLDER.search(self.text) else syntax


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

    size: int  # the bytes of memory that it holds
    answers: tuple[Answer, ...] = ()
    error: str = ""  # why it cannot load its pair
    is_partial: bool = False  # some file of its memory could not be read
