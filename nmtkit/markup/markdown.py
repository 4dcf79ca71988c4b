"""Markdown inside a string. Labels, alt texts and titles are translated, and the rest is kept."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from itertools import takewhile

import pyromark
import regex
from pyromark.event import BrokenLink

from nmtkit.markup.expressions import Expression, find_expressions, mask_expressions
from nmtkit.markup.html import HtmlPiece, HtmlSpanParser, parse_entity
from nmtkit.markup.markdown_events import (
    INLINE,
    OPTIONS,
    MarkdownEvent,
    find_inline_start,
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
from nmtkit.markup.shortcodes import ArgumentValue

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
_TITLE_ATTRIBUTE = re.compile(r"""(?<=[\s{:])(?:title|alt)=(["'])(.+?)\1""")

IN_BRACKETS = r"[\[\]\\`$]|<(?!\s)"

_NO_BLOCK = "x "  # a prefix that keeps a mark such as `1.` from beginning a block
_EMPHASIS = {"*", "**", "_", "__", "~", "~~"}
_TIGHT_MARKS = {*_EMPHASIS, "==", "^^"}
_NOTHING = Span("boundary", "")
# What may need a backslash. Each is escaped only if the text would be misread without that.
_SIGNS = (
    *(re.escape(sign) for sign in "\\*`[]$~{"),
    r"&(?=#?\w+;)",  # &amp;
    r"<(?!\s)",  # <b>
    r"(?<![^\W_])_|_(?![^\W_])",  # _word_, but not snake_case
    r"=(?==)|\^(?=\^)|\+(?=\+)|:(?=[a-z+][\w+-]*:)",  # ==marked==, ++keys++, :icon:
    r"!\Z|\A[(:]",  # before a link, and after one
    r"\A[-+>#=]|(?<=\A\d{1,9})[.)](?=\s|\Z)",  # - 1.
)


@dataclass(frozen=True)
class LinkTitle(Syntax):
    """The syntax of a Markdown link's title, which stands between two of `quote`."""

    quote: str

    def parse(self, text: str) -> Segment:
        return build_segment([_ESCAPE.sub(lambda found: found[1] or unescape(found[0]), text)])

    def write(self, segment: Segment) -> str:
        text = " ".join(flatten_segment(segment).splitlines())
        return re.sub(rf"[\\|{self.quote}]|&(?=#?\w+;)", r"\\\g<0>", text)


class _SpanReader:
    """A converter from the parser's events for one Markdown string to text and spans.

    Whatever no inline event covers is the layout of blocks, and becomes a boundary.
    """

    def __init__(self, text: str, syntax: "Markdown") -> None:
        self._text, self._syntax, self._expressions = text, syntax, find_expressions(text)
        self._masked = mask_expressions(text, self._expressions)
        self._html = HtmlSpanParser(text)
        self._position = 0
        self._in_layout = True

    def read(self) -> Segment:
        """Turn the Markdown string's events into a segment of text and spans."""
        stream = parse_events(self._masked, _OPTIONS, self._resolve_reference)
        for event in stream:
            if event.name == "CodeBlock":
                _consume_element(event, stream)
            if event.name not in INLINE and event.name != "HtmlBlock":
                self._in_layout = True
            elif event.edge == "End":
                self._add_closing(event)
            else:
                self._move_to(event)
                self._add_inline(event, stream)
        self._add_layout(len(self._text))
        return self._html.to_segment()

    def _resolve_reference(self, link: BrokenLink) -> tuple[str, str] | None:
        """Tell pyromark whether an undefined reference is a link, by giving it an empty target."""
        kind, name = link["link_type"], link["reference"]
        if (labels := self._syntax.labels) is None:  # without a page, only `[label][name]` is one
            return ("", "") if kind == "Reference" else None
        # A plugin or an included file may define it, unless it is an index such as `a[i][j]`.
        is_named = (kind == "Reference" and len(name) > 2) or (kind == "Collapsed" and "." in name)
        return ("", "") if is_named or normalise_link_label(name) in labels else None

    def _add(self, end: int, part: str | Span) -> None:
        """Append a part that covers the source from the current position to `end`."""
        self._html.add(HtmlPiece(self._position, end, part))
        self._position = end

    def _add_layout(self, end: int) -> None:
        """Append any source text before `end` as a boundary, such as a list's bullet."""
        if self._position < end:
            self._add(end, Span("boundary", ""))

    def _move_to(self, event: MarkdownEvent) -> None:
        """Advance to an inline event, adding any block layout that comes before it."""
        if self._in_layout:
            self._add_layout(find_inline_start(event, self._text))
        self._in_layout = False
        self._position = event.start

    def _add_inline(self, event: MarkdownEvent, stream: Iterator[MarkdownEvent]) -> None:
        """Append a leaf or an opening mark, or a whole image, autolink or HTML block."""
        if not event.edge:
            self._add_leaf(event)
        elif event.name == "HtmlBlock":
            _consume_element(event, stream)
            self._add_html(event)
            self._in_layout = True
        elif event.name == "Image":
            self._add_image(event, _consume_element(event, stream))
        elif self._text[event.start] == "<":  # <https://example.com>
            _consume_element(event, stream)
            self._add(event.end, Span("code", ""))
        else:
            mark = self._get_opening_mark(event)
            self._add(event.start + len(mark), Span("open", mark, mark))

    def _add_leaf(self, event: MarkdownEvent) -> None:
        """Append an event without children: text, code, inline HTML or a line break."""
        if event.name == "Text":
            self._add_text(event)
        elif event.name == "InlineHtml":
            self._add_html(event)
        elif event.name == "SoftBreak" and self._syntax.wraps:
            self._add(event.end, " ")
        elif event.name in ("SoftBreak", "HardBreak"):
            self._add(event.end, Span("boundary", ""))
            self._in_layout = True
        else:
            self._add(event.end, Span("void" if event.name == "FootnoteReference" else "code", ""))

    def _add_html(self, event: MarkdownEvent) -> None:
        self._html.read(event.start, event.end)
        self._position = event.end

    def _add_text(self, event: MarkdownEvent) -> None:
        """Append a text event, with a span for each template expression in it."""
        written = self._masked[event.start : event.end]
        if event.data != written:
            self._add(event.end, parse_entity(written) if written.startswith("&") else event.data)
            return
        first, last = (bisect_left(self._expressions, (n,)) for n in (event.start, event.end))
        for expression in self._expressions[first:last]:
            if not self._attach_attributes(expression):
                self._add(expression.start, self._text[self._position : expression.start])
                self._add(expression.end, expression.span)
        self._add(event.end, self._text[self._position : event.end])

    def _attach_attributes(self, expression: Expression) -> bool:
        """Join a list such as `{ .wide }` to the span that it touches, and tell if there is one."""
        pieces, attributes = self._html.pieces, expression.span.text
        is_list = expression.form in ("attributes", "braces") and attributes[1] not in "{%"
        if not (is_list and pieces and pieces[-1].end == expression.start) or self._html.is_keeping:
            return False
        last, span = pieces[-1], pieces[-1].part
        if isinstance(span, str) or span.kind in ("open", "boundary") or last.tag:
            return False
        text = span.text or self._text[last.start : last.end]
        flows = [
            Flow(len(text) + one.start(2), len(text) + one.end(2), ArgumentValue(one[1], False))
            for one in _TITLE_ATTRIBUTE.finditer(attributes)
        ]
        span = span._replace(text=text + attributes, flows=(*span.flows, *flows))
        pieces[-1], self._position = last._replace(end=expression.end, part=span), expression.end
        return True

    def _add_image(self, image: MarkdownEvent, inside: list[MarkdownEvent]) -> None:
        """Append an image as one span, with flows for its alt text and its title."""
        alt_end = self._masked.index("]", max(inside[-1].end if inside else 0, image.start))
        alt = self._text[image.start + len("![") : alt_end]
        text = f"![{alt}{self._get_link_target(image, alt, alt_end)}"
        alt_flow = Flow(len("!["), len("![") + len(alt), self._syntax.with_escapes(IN_BRACKETS))
        self._add(image.end, Span("void", text, flows=(alt_flow, *_find_title_flow(text))))

    def _add_closing(self, event: MarkdownEvent) -> None:
        """Append the span that closes an emphasis or a link. A link's span holds its target."""
        text = mark = self._get_opening_mark(event)
        if event.name == "Link":
            label_end = self._masked.index("]", self._position)
            text = self._get_link_target(event, self._text[event.start + 1 : label_end], label_end)
        self._add(event.end, Span("close", text, mark, flows=_find_title_flow(text)))

    def _get_link_target(self, link: MarkdownEvent, label: str, label_end: int) -> str:
        """Return a link's text from the `]` after its label on.

        A label that is also the reference's name is repeated there, since it will be translated.
        """
        target = self._text[label_end : link.end]
        return f"][{label}]" if target in ("]", "][]") else target

    def _get_opening_mark(self, event: MarkdownEvent) -> str:
        """Return the characters that open an emphasis or a link, such as `**` or `[`."""
        two = self._text[event.start : event.start + 2]
        return two if event.name == "Strong" or two == "~~" else two[0]


def _consume_element(start: MarkdownEvent, stream: Iterator[MarkdownEvent]) -> list[MarkdownEvent]:
    """Consume the events of an element that has just begun, and return those inside it."""
    last = (start.name, "End", start.start)
    return list(takewhile(lambda event: (event.name, event.edge, event.start) != last, stream))


def _find_title_flow(link: str) -> tuple[Flow, ...]:
    """Return the flow for the title at the end of a link's text, if it has one."""
    found = _TITLE.search(link)
    if not found or not found.lastindex:
        return ()
    start, end = found.span(found.lastindex)
    return (Flow(start, end, LinkTitle(link[end])),)


@dataclass(frozen=True)
class Markdown(Syntax):
    """The syntax of a Markdown string, with the context that its page gives it."""

    labels: frozenset[str] | None = None  # the link labels that its page defines, if it has a page
    inline: bool = False  # it is a heading's text or a cell's, and holds no blocks
    wraps: bool = True  # a single line break only wraps a paragraph
    escaped: tuple[str, ...] = ()  # patterns of signs that are special only in its context

    def parse(self, text: str) -> Segment:
        prefix = _NO_BLOCK if self.inline else ""
        first, *rest = _SpanReader(prefix + text, self).read() or ("",)
        return build_segment([first[len(prefix) :] if isinstance(first, str) else first, *rest])

    def write(self, segment: Segment) -> str:
        """Write a segment with the fewest escapes with which it parses back as it was meant."""
        segment = move_spaces_outside_marks(segment, lambda tag: tag.name in _TIGHT_MARKS)
        wanted = normalise_for_comparison(segment)

        def reads_back(signs: list[str], entities: bool) -> bool:
            written = self._write_escaped(segment, signs, entities)
            return normalise_for_comparison(self.parse(written)) == wanted

        if reads_back([], entities=False):
            return self._write_escaped(segment, [], entities=False)
        texts = [part.strip() for part in segment if isinstance(part, str)]
        signs = [sign for sign in _SIGNS if any(regex.search(sign, text) for text in texts)]
        entities = not reads_back(signs, entities=False)
        if entities and not reads_back(signs, entities):
            raise InvalidTranslation("Markdown would read its emphasis or its links otherwise")
        for sign in signs[::-1]:
            fewer = [other for other in signs if other != sign]
            if reads_back(fewer, entities):
                signs = fewer
        return self._write_escaped(segment, signs, entities)

    def with_escapes(self, *escaped: str, inline: bool = True) -> "Markdown":
        """Return this syntax for a place, such as a table cell, where more signs are `escaped`."""
        return replace(self, inline=inline, escaped=(*self.escaped, *escaped))

    def _write_escaped(self, segment: Segment, signs: list[str], entities: bool) -> str:
        """Write a segment with `signs` escaped and, if `entities`, entities beside its emphasis."""
        parts = ["" if self.inline else _NOTHING, *segment, _NOTHING]
        written = []
        for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
            if isinstance(part, Span):
                written.append(" " + part.text if _would_fuse(before, part) else part.text)
            else:
                # What is special at the start of a block is not so after a span.
                own = (p for p in self.escaped if _is_layout(before) or not p.startswith(r"\A"))
                escape = _encode_sign if entities else _escape_sign
                pattern = "|".join([*signs, *own]) or "(?!)"
                text = regex.sub(pattern, escape, _to_one_line(part, before, after))
                written.append(_encode_edge_letters(text, before, after) if entities else text)
        return "".join(written)


MARKDOWN = Markdown()


def normalise_link_label(reference: str) -> str:
    """Fold a link label's case and white space, as Markdown does to match it to its definition."""
    return " ".join(reference.casefold().split())


def _to_one_line(text: str, before: str | Span, after: str | Span) -> str:
    """Remove a text's line breaks, and its spaces at a line's ends, which Markdown would read."""
    text = re.sub(r"[\r\n]\s*", " ", text)
    if _is_layout(before):
        text = text.lstrip(" \t")
    return text.rstrip(" \t") if _is_layout(after) else text


def _is_layout(part: str | Span) -> bool:
    """Return whether a part ends a line or a block. To the parser, `<br>` does neither."""
    return (
        isinstance(part, Span) and part.kind == "boundary" and part.text[:1] not in ("<", "{", "~")
    )


def _would_fuse(before: str | Span, mark: Span) -> bool:
    """Return whether a mark opens right after the same one closes: `_a__b_` is not two words."""
    closes = isinstance(before, Span) and before.kind == "close" and before.text == mark.text
    return closes and mark.kind == "open"


def _encode_edge_letters(text: str, before: str | Span, after: str | Span) -> str:
    """Write a letter that touches an emphasis from outside as an entity.

    A mark between a letter and punctuation is not emphasis, but one beside an entity is.
    """
    if isinstance(after, Span) and after.kind == "open" and after.name in _EMPHASIS:
        text = re.sub(r"[^\W_]\Z", _to_entity, text)
    if isinstance(before, Span) and before.kind == "close" and before.name in _EMPHASIS:
        text = re.sub(r"\A[^\W_]", _to_entity, text)
    return text


def _to_entity(letter: re.Match[str]) -> str:
    return f"&#{ord(letter[0])};"


def _encode_sign(sign: re.Match[str]) -> str:
    """Escape a sign, without a backslash where that could begin a formula, as `\\[` does."""
    return _to_entity(sign) if sign[0] in "\\[]" else _escape_sign(sign)


def _escape_sign(sign: re.Match[str]) -> str:
    """Escape a sign with a backslash, or `<` as `&lt;`, which also works in an HTML block."""
    if sign[0] in ":=^?/":  # MkDocs would show the backslash
        return _to_entity(sign)
    return "&lt;" if sign[0] == "<" else "\\" + sign[0]
