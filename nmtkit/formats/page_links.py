"""The URLs of a page or a style sheet, with their places. A name in prose or in code is none."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from nmtkit.formats.directives import PARAGRAPH_CODE, mask_directives
from nmtkit.markup.expressions import find_expressions, mask_expressions
from nmtkit.markup.html_tags import tokenize_html
from nmtkit.markup.markdown_events import MarkdownEvent, parse_events
from nmtkit.markup.shortcodes import Call, find_arguments

MEDIA = re.compile(
    r"\.(?:a?png|avif|bmp|gif|ico|jpe?g|svg|tiff?|webp|flac|m4[av]|mov|mp[34]|og[agv]|wav|webm)\Z",
    re.IGNORECASE,
)
TO_HEADING = re.compile(r"[^\s#]*+#[\w%.-]++")  # such a value is a link under any name

_URL_ATTRIBUTES = (
    "href",
    "src",
    "poster",
    "data",
    "background",
    "data-src",
    "xlink:href",
    "source",
)
# Components, shortcodes and <meta> use these for other things too, so they count only for media.
_MEDIA_ATTRIBUTES = ("image", "img", "thumbnail", "cover", "link", "url", "file", "path", "content")
_SRCSET_URL = re.compile(r"[\s,]*+(?:(\S+?),(?=\s)|(\S++)[^,]*+)")
_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
# Comments and strings are matched too, so that a `url()` inside them is passed over.
_CSS_TOKEN = re.compile(
    rf"""
    /\* .*? (?: \*/ | \Z )
    | (?: \b url\( | @import ) \s*+ (?P<quoted> {_STRING} )
    | \b url\( \s*+ (?P<bare> (?: [^\s()\\] | \\. )++ )
    | {_STRING}
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_SCRIPT_TOKEN = re.compile(
    rf"""
    /\* .*? (?: \*/ | \Z ) | // [^\n]*+ | ` [^`]*+ `?
    | \b (?: from | import | require\( ) \s*+ (?P<quoted> {_STRING} )
    | {_STRING}
    """,
    re.VERBOSE | re.DOTALL,
)
_URL_FILTER = re.compile(r"""\{\{\s*+["']([^"'{}]++)["']\s*+\|\s*+(?:relative|absolute)_url""")
_DEFINITION = re.compile(r"(?m)^[ \t>*+-]*+\[(?!\^)(?:[^\[\]\\]|\\.)++(?=\]:)")
_DESTINATION = re.compile(r"\](?:\(|:)[\s>]*+(?:<([^<>\n]*+)>|((?:[^\s()]++|\([^\s()]*+\))++))")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


class PageLink(NamedTuple):
    """A URL without its escapes, and the range in which it is written."""

    url: str
    start: int
    end: int


def find_links(text: str, kind: str) -> Iterator[PageLink]:
    """Yield the URLs in a page's body of the format `kind`, or else in a style sheet."""
    if kind == "markdown":
        return _Body(text).find_in_markdown()
    if kind == "html":
        return _Body(text).find_in_html(0, len(text))
    return _find_in_code(_CSS_TOKEN, text, 0)


def _find_in_code(tokens: re.Pattern[str], code: str, offset: int) -> Iterator[PageLink]:
    """Yield the URLs in a style sheet or a script that begins at `offset`, without their quotes."""
    for token in tokens.finditer(code):
        if token.lastgroup:
            quote = 1 if token["quoted"] else 0
            start, end = token.start(token.lastgroup) + quote, token.end() - quote
            url = unescape(re.sub(r"\\(.)", r"\1", code[start:end])).strip("\"'")
            yield PageLink(url, offset + start, offset + end)


class _Body:
    """The body of a page. Its parsers note where code and comments are, which hold no shortcode."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._is_inert = bytearray(len(text) + 1)  # for each character

    def _mark_inert(self, start: int, end: int) -> None:
        self._is_inert[start:end] = b"\1" * (end - start)

    def find_in_markdown(self) -> Iterator[PageLink]:
        """Yield the URLs of links, images, definitions, embedded HTML, MDX imports and calls."""
        text, expressions = self._text, find_expressions(self._text)
        masked, directives = mask_directives(text, mask_expressions(text, expressions), expressions)
        previous = 0  # where the last event ended
        for event in parse_events(masked):
            directive = directives.get(event.start) if event.name == "Heading" else None
            start = directive.start if directive else event.start
            if self._is_inert[start]:
                pass
            elif event.edge == "End":
                if event.name in ("Link", "Image") and masked[event.end - 1] == ")":
                    yield from self._read_destination(masked, masked.find("](", previous))
            elif (directive or event.name == "Paragraph") and (
                code := PARAGRAPH_CODE.match(text, start)
            ):
                self._mark_inert(*code.span())
                if code[0].startswith(("import", "export")):
                    yield from _find_in_code(_SCRIPT_TOKEN, code[0], start)
            elif directive and directive.kind in ("jsx", "html"):
                yield from self.find_in_html(*directive.text_span)
            elif event.name in ("HtmlBlock", "InlineHtml"):
                yield from self.find_in_html(start, event.end)
            elif event.name in ("CodeBlock", "Code"):
                self._mark_inert(start, event.end)
            previous = _find_progress(event)
        # The parser gives only the first definition of a label, and MkDocs takes the last.
        for found in _DEFINITION.finditer(masked):
            if not self._is_inert[found.end()]:
                yield from self._read_destination(masked, found.end())
        for start, end, form, _, call in expressions:
            if self._is_inert[start]:
                continue
            if form == "include":  # [!INCLUDE [title](a.md)]
                yield from self._read_destination(text, text.find("](", start, end))
            else:
                yield from self._find_in_expression(start, end, call)

    def _read_destination(self, masked: str, position: int) -> Iterator[PageLink]:
        """Yield the URL that follows the `](` or `]:` at a position, which is -1 if it has none."""
        if position >= 0 and (found := _DESTINATION.match(masked, position)):
            start, end = found.span(found.lastindex or 0)
            yield PageLink(unescape(_ESCAPE.sub(r"\1", self._text[start:end])), start, end)

    def find_in_html(self, start: int, end: int) -> Iterator[PageLink]:
        """Yield the URLs in the attributes and <style> elements of a stretch of HTML or JSX."""
        element = ""
        for token in tokenize_html(self._text, start, end):
            text = self._text[token.start : token.end]
            if token.kind == "start":
                for name, attribute in (token.attributes or {}).items():
                    yield from self._find_in_value(name, attribute.start, attribute.end)
                if "require(" in text:  # <img src={require("./a.png")} />
                    yield from _find_in_code(_SCRIPT_TOKEN, text, token.start)
            elif token.kind == "comment":
                self._mark_inert(token.start, token.end)
            elif token.kind == "text" and element == "style":
                yield from _find_in_code(_CSS_TOKEN, text, token.start)
            elif token.kind in ("value", "statement"):
                yield from self._find_in_expression(token.start, token.end, token.call)
            element = token.name if token.kind == "start" else ""

    def _find_in_expression(self, start: int, end: int, call: Call | None) -> Iterator[PageLink]:
        """Yield the URLs in a call's arguments, or the one in `{{ "a.png" | relative_url }}`."""
        if found := _URL_FILTER.match(self._text, start, end):
            yield PageLink(found[1], *found.span(1))
        for argument in (
            find_arguments(self._text, start, call.body[0]) if call and call.name else ()
        ):
            yield from self._find_in_value(argument.name.lower(), argument.start, argument.end)

    def _find_in_value(self, name: str, start: int, end: int) -> Iterator[PageLink]:
        """Yield the URLs in the value of an attribute or an argument with this name."""
        written = self._text[start:end]
        value = unescape(written)
        if found := _URL_FILTER.match(self._text, start):
            yield PageLink(found[1], *found.span(1))
        elif name.endswith("srcset"):
            for found in _SRCSET_URL.finditer(f"{written} x"):
                first, last = found.span(found.lastindex or 0)
                yield PageLink(unescape(written[first:last]), start + first, start + last)
        elif name == "style":
            yield from _find_in_code(_CSS_TOKEN, written, start)
        elif (
            name in _URL_ATTRIBUTES
            or (name in _MEDIA_ATTRIBUTES and MEDIA.search(value))
            or TO_HEADING.fullmatch(value)
        ):
            yield PageLink(value, start, end)


def _find_progress(event: MarkdownEvent) -> int:
    """Return how far the parser has read at an event. An element's start has its whole range."""
    return event.start if event.edge == "Start" else event.end
