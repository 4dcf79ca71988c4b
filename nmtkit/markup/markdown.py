"""Turns the events of a Markdown string into text and spans.

Markdown inside a string. Labels, alt texts and titles are translated, and the rest is kept.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from itertools import takewhile

import pyromark
import regex
from pyromark.event import BrokenLink, BrokenLinkCallback

from nmtkit.markup.html import HtmlPiece, HtmlSpanParser, parse_entity
from nmtkit.markup.markdown_events import (
    EXPRESSION,
    INLINE,
    OPTIONS,
    MarkdownEvent,
    find_inline_start,
    mask_expressions,
    parse_events,
)
from nmtkit.markup.segment import (
    Flow,
    InvalidTranslation,
    Segment,
    Span,
    Syntax,
    build_segment,
    flatten_segment,
    move_spaces_outside_marks,
    normalise_for_comparison,
)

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
class LinkTitle(Syntax):
    """The title of a link, within these quotes."""

    quote: str

    def parse(self, text: str) -> Segment:
        return build_segment([_ESCAPE.sub(lambda found: found[1] or unescape(found[0]), text)])

    def write(self, segment: Segment) -> str:
        text = " ".join(flatten_segment(segment).splitlines())
        return re.sub(rf"[\\|{self.quote}]|&(?=#?\w+;)", r"\\\g<0>", text)


class _SpanReader:
    """What no inline event covers is the layout of blocks, and becomes a boundary."""

    def __init__(self, text: str, links: BrokenLinkCallback, wraps: bool, alt: Syntax) -> None:
        self._text, self._masked = text, mask_expressions(text)
        self._links, self._wraps, self._alt = links, wraps, alt
        self._pieces = HtmlSpanParser(text)
        self._position = 0
        self._in_layout = True

    def segment(self) -> Segment:
        stream = parse_events(self._masked, _OPTIONS, self._links)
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
        self._pieces.add(HtmlPiece(self._position, end, part))
        self._position = end

    def _layout(self, end: int) -> None:
        if self._position < end:
            self._add(end, Span("boundary", ""))

    def _move_to(self, event: MarkdownEvent) -> None:
        if self._in_layout:
            self._layout(find_inline_start(event, self._text))
        self._in_layout = False
        self._position = event.start

    def _inline(self, event: MarkdownEvent, stream: Iterator[MarkdownEvent]) -> None:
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

    def _leaf(self, event: MarkdownEvent) -> None:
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

    def _html(self, event: MarkdownEvent) -> None:
        self._pieces.read(event.start, event.end)
        self._position = event.end

    def _words(self, event: MarkdownEvent) -> None:
        written = self._masked[event.start : event.end]
        if event.data != written:
            self._add(event.end, parse_entity(written) if written.startswith("&") else event.data)
            return
        for found in EXPRESSION.finditer(self._text, event.start, event.end):
            self._add(found.start(), self._text[self._position : found.start()])
            is_statement = found[0].startswith(_STATEMENTS)
            self._add(found.end(), Span("boundary" if is_statement else "code", ""))
        self._add(event.end, self._text[self._position : event.end])

    def _image(self, image: MarkdownEvent, inside: list[MarkdownEvent]) -> None:
        alt_end = self._text.index("]", max(inside[-1].end if inside else 0, image.start))
        alt = self._text[image.start + len("![") : alt_end]
        text = f"![{alt}{self._target(image, alt, alt_end)}"
        flows = (Flow(len("!["), len("![") + len(alt), self._alt), *_title(text))
        self._add(image.end, Span("void", text, flows=flows))

    def _close(self, event: MarkdownEvent) -> None:
        text = mark = self._mark(event)
        if event.name == "Link":
            label_end = self._text.index("]", self._position)
            text = self._target(event, self._text[event.start + 1 : label_end], label_end)
        self._add(event.end, Span("close", text, mark, flows=_title(text)))

    def _target(self, link: MarkdownEvent, label: str, label_end: int) -> str:
        """What follows a label. A label that is also the reference's name is given again."""
        target = self._text[label_end : link.end]
        return f"][{label}]" if target in ("]", "][]") else target

    def _mark(self, event: MarkdownEvent) -> str:
        two = self._text[event.start : event.start + 2]
        return two if event.name == "Strong" or two == "~~" else two[0]


def _inside(element: MarkdownEvent, stream: Iterator[MarkdownEvent]) -> list[MarkdownEvent]:
    """Take the events of an element that has begun."""
    last = (element.name, "End", element.start)
    return list(takewhile(lambda event: (event.name, event.edge, event.start) != last, stream))


def _title(link: str) -> tuple[Flow, ...]:
    found = _TITLE.search(link)
    if not found or not found.lastindex:
        return ()
    start, end = found.span(found.lastindex)
    return (Flow(start, end, LinkTitle(link[end])),)


IN_BRACKETS = r"[\[\]\\`$]|<(?!\s)"

_NO_BLOCK = "x "  # before a text, it keeps a mark such as `1.` from beginning a block
_EMPHASIS = {"*", "**", "_", "__", "~", "~~"}
_NOTHING = Span("boundary", "")
# What may need a backslash. Each is escaped only if the text would be misread without that.
_SIGNS = (
    *(re.escape(sign) for sign in "\\*`[]$~{"),
    r"&(?=#?\w+;)",  # &amp;
    r"<(?!\s)",  # <b>
    r"(?<![^\W_])_|_(?![^\W_])",  # _word_, but not snake_case
    r"!\Z|\A[(:]",  # before a link, and after one
    r"\A[-+>#=]|(?<=\A\d{1,9})[.)](?=\s|\Z)",  # - 1.
)


@dataclass(frozen=True)
class Markdown(Syntax):
    labels: frozenset[str] | None = None  # the link labels that its page defines, if it has a page
    inline: bool = False  # it is a heading's text or a cell's, and holds no blocks
    wraps: bool = True  # a single line break only wraps a paragraph
    escaped: tuple[str, ...] = ()  # signs that count where it stands, though not in a string alone

    def parse(self, text: str) -> Segment:
        prefix = _NO_BLOCK if self.inline else ""
        alt = self.within(IN_BRACKETS)
        first, *rest = _SpanReader(prefix + text, self._link, self.wraps, alt).segment() or ("",)
        return build_segment([first[len(prefix) :] if isinstance(first, str) else first, *rest])

    def write(self, segment: Segment) -> str:
        segment = move_spaces_outside_marks(segment, lambda tag: tag.name in _EMPHASIS)
        wanted = normalise_for_comparison(segment)

        def reads_back(signs: list[str], entities: bool) -> bool:
            return (
                normalise_for_comparison(self.parse(self._written(segment, signs, entities)))
                == wanted
            )

        if reads_back([], entities=False):
            return self._written(segment, [], entities=False)
        texts = [part.strip() for part in segment if isinstance(part, str)]
        signs = [sign for sign in _SIGNS if any(regex.search(sign, text) for text in texts)]
        entities = not reads_back(signs, entities=False)
        if entities and not reads_back(signs, entities):
            raise InvalidTranslation("Markdown would read its emphasis or its links otherwise")
        for sign in signs[::-1]:
            fewer = [other for other in signs if other != sign]
            if reads_back(fewer, entities):
                signs = fewer
        return self._written(segment, signs, entities)

    def within(self, *escaped: str, inline: bool = True) -> "Markdown":
        """This syntax for a place where those signs count too."""
        return replace(self, inline=inline, escaped=(*self.escaped, *escaped))

    def _written(self, segment: Segment, signs: list[str], entities: bool) -> str:
        escaped = regex.compile("|".join([*signs, *self.escaped]) or "(?!)")
        parts = ["" if self.inline else _NOTHING, *segment, _NOTHING]
        written = []
        for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
            if isinstance(part, Span):
                written.append(" " + part.text if _would_fuse(before, part) else part.text)
            else:
                text = escaped.sub(_escape, _on_one_line(part, before, after))
                written.append(_with_entities(text, before, after) if entities else text)
        return "".join(written)

    def _link(self, link: BrokenLink) -> tuple[str, str] | None:
        """Whether a reference is a link. Without a page, only `[label][name]` is taken for one."""
        if self.labels is None:
            return ("", "") if link["link_type"] == "Reference" else None
        return ("", "") if normalise_link_label(link["reference"]) in self.labels else None


MARKDOWN = Markdown()


def normalise_link_label(reference: str) -> str:
    return " ".join(reference.casefold().split())


def _on_one_line(text: str, before: str | Span, after: str | Span) -> str:
    """The text without line breaks, or spaces at the ends of a line, which have a meaning."""
    text = re.sub(r"[\r\n]\s*", " ", text)
    if _is_layout(before):
        text = text.lstrip(" \t")
    return text.rstrip(" \t") if _is_layout(after) else text


def _is_layout(part: str | Span) -> bool:
    """Whether it ends a line or a block. A tag such as `<br>` does neither to the parser."""
    return isinstance(part, Span) and part.kind == "boundary" and part.text[:1] not in ("<", "{")


def _would_fuse(before: str | Span, mark: Span) -> bool:
    """`_a__b_` is not two emphasised words, and Markdown has no gap that shows as nothing."""
    closes = isinstance(before, Span) and before.kind == "close" and before.text == mark.text
    return closes and mark.kind == "open"


def _with_entities(text: str, before: str | Span, after: str | Span) -> str:
    """A mark between a letter and punctuation does not count, but an entity is no letter."""
    if isinstance(after, Span) and after.kind == "open" and after.name in _EMPHASIS:
        text = re.sub(r"[^\W_]\Z", _entity, text)
    if isinstance(before, Span) and before.kind == "close" and before.name in _EMPHASIS:
        text = re.sub(r"\A[^\W_]", _entity, text)
    return text


def _escape(sign: re.Match[str]) -> str:
    """`&lt;` also holds within an HTML block, and in dialects older than CommonMark."""
    return "&lt;" if sign[0] == "<" else "\\" + sign[0]


def _entity(letter: re.Match[str]) -> str:
    return f"&#{ord(letter[0])};"
