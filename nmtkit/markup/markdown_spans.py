"""Turns the events of a Markdown string into text and spans."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import takewhile

import pyromark
from pyromark.event import BrokenLinkCallback

from nmtkit.markup.html import Piece, Pieces, entity
from nmtkit.markup.markdown_events import (
    EXPRESSION,
    INLINE,
    OPTIONS,
    Event,
    events,
    start_of,
    without_expressions,
)
from nmtkit.markup.segment import Flow, Segment, Span, Syntax, segment_of, text_of

_OPTIONS = OPTIONS | pyromark.Options.ENABLE_OLD_FOOTNOTES  # these need no definition
_TITLE = re.compile(
    r"""
    (?<! \]\( ) [ \t\n]
    (?: " ( (?: [^"\\] | \\. )++ ) "     # (doc.html "The manual")
      | ' ( (?: [^'\\] | \\. )++ ) ' )   # (doc.html 'The manual')
    \s*+ \) \Z
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w+;")
_STATEMENTS = ("{%", "{:", "{#", "{/*", "{{<", "{{%")  # the expressions that stand for no word


@dataclass(frozen=True)
class Title(Syntax):
    """The title of a link, within these quotes."""

    quote: str

    def parse(self, text: str) -> Segment:
        return segment_of([_ESCAPE.sub(lambda found: found[1] or unescape(found[0]), text)])

    def write(self, segment: Segment) -> str:
        text = " ".join(text_of(segment).splitlines())
        return re.sub(rf"[\\|{self.quote}]|&(?=#?\w+;)", r"\\\g<0>", text)


class SpanReader:
    """What no inline event covers is the layout of blocks, and becomes a boundary."""

    def __init__(self, text: str, links: BrokenLinkCallback, wraps: bool, alt: Syntax) -> None:
        self._text, self._masked = text, without_expressions(text)
        self._links, self._wraps, self._alt = links, wraps, alt
        self._pieces = Pieces(text)
        self._position = 0
        self._in_layout = True

    def segment(self) -> Segment:
        stream = events(self._masked, _OPTIONS, self._links)
        for event in stream:
            if event.name == "CodeBlock":
                _inside(event, stream)
            if event.name not in INLINE and event.name != "HtmlBlock":
                self._in_layout = True
            elif event.edge == "End":
                self._close(event)
            else:
                self._move_to(event)
                self._inline(event, stream)
        self._layout(len(self._text))
        return self._pieces.segment()

    def _add(self, end: int, part: str | Span) -> None:
        self._pieces.add(Piece(self._position, end, part))
        self._position = end

    def _layout(self, end: int) -> None:
        if self._position < end:
            self._add(end, Span("boundary", ""))

    def _move_to(self, event: Event) -> None:
        if self._in_layout:
            self._layout(start_of(event, self._text))
        self._in_layout = False
        self._position = event.start

    def _inline(self, event: Event, stream: Iterator[Event]) -> None:
        if not event.edge:
            self._leaf(event)
        elif event.name == "HtmlBlock":
            _inside(event, stream)
            self._html(event)
            self._in_layout = True
        elif event.name == "Image":
            self._image(event, _inside(event, stream))
        elif self._text[event.start] == "<":  # <https://example.com>
            _inside(event, stream)
            self._add(event.end, Span("code", ""))
        else:
            mark = self._mark(event)
            self._add(event.start + len(mark), Span("open", mark, mark))

    def _leaf(self, event: Event) -> None:
        if event.name == "Text":
            self._words(event)
        elif event.name == "InlineHtml":
            self._html(event)
        elif event.name == "SoftBreak" and self._wraps:
            self._add(event.end, " ")
        elif event.name in ("SoftBreak", "HardBreak"):
            self._add(event.end, Span("boundary", ""))
            self._in_layout = True
        else:
            self._add(event.end, Span("void" if event.name == "FootnoteReference" else "code", ""))

    def _html(self, event: Event) -> None:
        self._pieces.read(event.start, event.end)
        self._position = event.end

    def _words(self, event: Event) -> None:
        written = self._masked[event.start : event.end]
        if event.data != written:
            self._add(event.end, entity(written) if written.startswith("&") else event.data)
            return
        for found in EXPRESSION.finditer(self._text, event.start, event.end):
            self._add(found.start(), self._text[self._position : found.start()])
            is_statement = found[0].startswith(_STATEMENTS)
            self._add(found.end(), Span("boundary" if is_statement else "code", ""))
        self._add(event.end, self._text[self._position : event.end])

    def _image(self, image: Event, inside: list[Event]) -> None:
        alt_end = self._text.index("]", max(inside[-1].end if inside else 0, image.start))
        alt = self._text[image.start + len("![") : alt_end]
        text = f"![{alt}{self._target(image, alt, alt_end)}"
        flows = (Flow(len("!["), len("![") + len(alt), self._alt), *_title(text))
        self._add(image.end, Span("void", text, flows=flows))

    def _close(self, event: Event) -> None:
        text = mark = self._mark(event)
        if event.name == "Link":
            label_end = self._text.index("]", self._position)
            text = self._target(event, self._text[event.start + 1 : label_end], label_end)
        self._add(event.end, Span("close", text, mark, flows=_title(text)))

    def _target(self, link: Event, label: str, label_end: int) -> str:
        """What follows a label. A label that is also the reference's name is given again."""
        target = self._text[label_end : link.end]
        return f"][{label}]" if target in ("]", "][]") else target

    def _mark(self, event: Event) -> str:
        two = self._text[event.start : event.start + 2]
        return two if event.name == "Strong" or two == "~~" else two[0]


def _inside(element: Event, stream: Iterator[Event]) -> list[Event]:
    """Take the events of an element that has begun."""
    last = (element.name, "End", element.start)
    return list(takewhile(lambda event: (event.name, event.edge, event.start) != last, stream))


def _title(link: str) -> tuple[Flow, ...]:
    found = _TITLE.search(link)
    if not found or not found.lastindex:
        return ()
    start, end = found.span(found.lastindex)
    return (Flow(start, end, Title(link[end])),)
