"""Markdown pages: CommonMark, with GitHub's tables, front matter, directives and MDX.

Paragraphs, headings, cells, captions and embedded HTML are units.
"""

import re
from itertools import groupby, pairwise
from pathlib import Path
from urllib.parse import unquote

import pyromark

from nmtkit.errors import NmtkitError
from nmtkit.formats.anchors import PageOutline, pin_headings
from nmtkit.formats.blocks import Cell, Zone
from nmtkit.formats.dialects import detect_dialect
from nmtkit.formats.directives import PARAGRAPH_CODE, Directive, mask_directives
from nmtkit.formats.document import Edit, ReadOptions, apply_edits, edit_range
from nmtkit.formats.html import HtmlPassageFinder
from nmtkit.formats.page_links import find_links
from nmtkit.formats.pages import Page, Passage, read_page_bytes, strip_range
from nmtkit.formats.sites import describe_site
from nmtkit.io.reader import BytesSource, Source, get_extension
from nmtkit.markup.expressions import find_expressions, mask_expressions
from nmtkit.markup.html import HTML, HtmlSpanParser
from nmtkit.markup.markdown import IN_BRACKETS, Markdown, normalise_link_label
from nmtkit.markup.markdown_events import (
    INLINE,
    OPTIONS,
    MarkdownEvent,
    find_inline_start,
    parse_events,
)
from nmtkit.markup.segment import PLAIN
from nmtkit.markup.shortcodes import Call

_ANCHOR = re.compile(
    r"""
    (?<![ \t]) [ \t]*+ \\? \{ (?:
        /\* \s*+ \#? (?P<mdx> [^\s*{}]*+ ) [^{}]*+                    # {/*usage*/}
      | :? \s*+ (?: \.[\w-]++ \s++ )*+ \# (?P<id> [^\s{}]++ ) [^{}]*+  # {#usage}
    ) \} \Z
    """,
    re.VERBOSE,
)
_HTML_ANCHORS = re.compile(r'(?<=\S)(?:<a id="[^"<>]++"></a>){1,9}\Z')
# CommonMark takes the rest of such a line for HTML, and MkDocs for Markdown.
_LEADING_COMMENT = re.compile(r"(?m)^([ \t>:*-]*+)<(?=(?:!--(?:(?!-->).)*+-->[ \t]*+<?)++(?<!<)\S)")
_HARD_BREAK = re.compile(r"(?:(?<=  )|(?<=\\))\n")
_REFERENCE = re.compile(r"\[[^\[\]^]{3,}+\](?![\[(])")
_LABEL = re.compile(r"\[([^\[\]]+)\]")
_KINDS = {"Item": "li", "TableCell": "td", "BlockQuote": "blockquote", "FootnoteDefinition": "note"}
# The signs that must be escaped in each place of a page, though not in a string by itself.
_IN_MDX = r"\{|<(?!\s)"
_IN_PARAGRAPH = r"\A(?:#|\[(?=[ xX]\]|!)|:(?=::|\s)|!(?=!!)|\?(?=\?\?)|/(?=//))"  # #1 [x]
_IN_HEADING = r"(?<=\s)#(?=#*\Z)"
_IN_CELL = r"\||\\(?=\\*\|)"


def read_markdown(source: Source, options: ReadOptions) -> Page:
    page = _MarkdownPage(read_page_bytes(source), options.encoding, source.name)
    page.dialect = options.dialect or detect_dialect(source.name, "markdown")
    body_start = page.add_front_matter()
    try:
        _PassageFinder(page, body_start, get_extension(source.name) == ".mdx").add_passages()
    except NmtkitError as error:
        raise NmtkitError(f"{source.name}: {error}") from None
    return page


class _MarkdownPage(Page):
    def serialise(self) -> bytes:
        """Return the translated page, in which its links to its own headings still work."""
        content, name = super().serialise(), self.file.name
        urls = (link.url for link in find_links(self.text, "markdown"))
        if not (linked := [unquote(url[1:]) for url in urls if url.startswith("#")]):
            return content
        options = ReadOptions(encoding=self.file.encoding, dialect=self.dialect)
        page = read_markdown(BytesSource(name, content), options)
        source, target = PageOutline(self), PageOutline(page)
        partners = dict(zip(source.headings, target.headings, strict=False))
        site = describe_site(self.dialect, Path(name), Path(name))
        return page.file.encode_edited(pin_headings(source, target, partners, linked, site).edits)


class _PassageFinder:
    """A walker over the parser's events that adds the passages of the body to a page."""

    def __init__(self, page: Page, start: int, is_mdx: bool) -> None:
        self._page, self._text = page, page.text
        body = "\n" * start + page.text[start:]
        expressions = find_expressions(body)
        self._masked = mask_expressions(body, expressions)
        masked, self._directives = mask_directives(body, self._masked, expressions)
        if page.dialect == "mkdocs":
            masked = _LEADING_COMMENT.sub(r"\1x", masked)
        self._events = list(parse_events(masked))
        found = (self._directives.get(e.start) for e in self._events if e.name == "Heading")
        self._is_mdx = is_mdx or any(one.kind == "jsx" for one in found if one)
        definitions = pyromark.reference_definitions(masked, options=OPTIONS)
        self._labels = frozenset(map(normalise_link_label, definitions))
        self._syntax = Markdown(self._labels, escaped=(_IN_MDX,) if self._is_mdx else ())
        self._paragraph_syntax = self._syntax.with_escapes(_IN_PARAGRAPH, inline=False)
        self._html = HtmlSpanParser(_blank_quote_marks(page.text, self._events))
        self._html_passages = HtmlPassageFinder(page, self._html.text, one_line=True)
        self._open: list[MarkdownEvent] = []  # the blocks around the current event
        self._code_end = 0  # of the last script or shortcode, in which nothing is translated

    def add_passages(self) -> None:
        for is_inline, run in groupby(self._events, lambda event: event.name in INLINE):
            if is_inline:
                self._add_inline_run(list(run))
            else:
                for event in run:
                    self._visit_block_event(event)

    def _visit_block_event(self, event: MarkdownEvent) -> None:
        """Track which blocks are open, and add the passages of an HTML block or a directive."""
        if event.edge == "End":
            self._open.pop()
        if event.edge != "Start":
            return
        self._open.append(event)
        if event.name == "HtmlBlock":
            self._add_html(event.start, event.end)
        elif event.name == "CodeBlock":
            self._add_code(event.start, event.end)
        elif event.name == "TableCell" and not self._text[event.start : event.end].strip():
            # The parser invents the last cells of a short row.
            if "|" in self._text[event.end : self._open[-2].end]:
                self._add_cell(event.start, event.end, "td", "")
        elif event.name == "Heading" and (directive := self._directives.get(event.start)):
            self._add_directive(directive)

    def _add_cell(self, start: int, end: int, kind: str, text: str) -> None:
        """Add a cell, whose block is a table's row, a whole heading, or else the cell's lines."""
        nesting = tuple(event.name for event in self._open)
        zone: Zone = "table" if kind == "td" else "list" if kind == "li" else ""
        block = None
        if kind == "td" or (nesting[-1] == "Heading" and kind != "code"):
            outer = self._open[-2 if kind == "td" else -1]
            written = self._text[outer.start : outer.end]
            block = outer.end - len(written.lstrip()), outer.start + len(written.rstrip())
        # Whether `[Guide]` is a link depends on the page's definitions.
        labels = map(normalise_link_label, _LABEL.findall(text) if kind != "code" else ())
        basis = "\n".join(label for label in labels if label in self._labels)
        self._page.add_cell(Cell(start, end, kind, text, zone, nesting, basis=basis), block)

    def _add_code(self, start: int, end: int) -> None:
        text = self._text[start:end].rstrip()
        self._add_cell(start, start + len(text), "code", text)

    def _add_directive(self, directive: Directive) -> None:
        """Add a directive's title, or the attributes of its tags. Code is skipped."""
        start, end = directive.text_span
        if directive.start < self._code_end:
            return
        if code := PARAGRAPH_CODE.match(self._text, directive.start):
            self._code_end = code.end()
            self._add_code(*code.span())
        elif directive.kind in ("jsx", "html"):
            self._add_html(start, end)
        elif directive.kind == "code":
            self._add_code(directive.start, directive.end)
        elif directive.call:
            self._add_call(directive.call)
        elif start < end and not self._html.is_keeping:
            signs = [IN_BRACKETS] if self._text[start - 1] == "[" else []
            syntax = PLAIN if directive.kind == "plain" else self._syntax.with_escapes(*signs)
            self._page.add_passage(Passage(start, end, "caption", self._text[start:end], syntax))

    def _add_call(self, call: Call) -> None:
        """Add a shortcode's texts, and a block each for it, its kept text and its closing call."""
        if not self._html.is_keeping:
            self._page.add_call(call)
        body = strip_range(self._text, *call.body)
        parts = (
            ("<line", call.start, call.body[0]),
            ("code", *body),
            ("<line", call.body[1], call.end),
        )
        for kind, start, end in parts:
            if start < end:
                self._page.add_cell(Cell(start, end, kind, self._text[start:end]), (start, end))

    def _add_html(self, start: int, end: int) -> None:
        """Add the passages of the HTML that is embedded between two positions."""
        known = len(self._html.pieces)
        self._html.read(start, end)
        if start >= self._code_end:
            syntax = self._syntax.with_escapes() if self._is_mdx else HTML
            self._html_passages.add_passages(self._html.pieces[known:], syntax)

    def _add_inline_run(self, run: list[MarkdownEvent]) -> None:
        """Add the inline events of one block as a passage, unless they are code."""
        block, start, end = self._open[-1], find_inline_start(run[0], self._text), run[-1].end
        is_directive = block.name == "Heading" and block.start in self._directives
        # The parser gives the indentation of an HTML block as text.
        if block.name in ("CodeBlock", "HtmlBlock") or is_directive or start < self._code_end:
            return
        if self._html.is_keeping:  # look for the end of the HTML element that is not translated
            for event in run:
                if event.name == "InlineHtml" and self._html.is_keeping:
                    self._html.read(event.start, event.end)
        elif block.name == "Heading":
            self._add_heading(run, start, end)
        elif block.name == "TableCell":
            self._add_text(run, start, end, "td", self._syntax.with_escapes(_IN_CELL))
        elif code := PARAGRAPH_CODE.match(self._text, start):
            self._code_end = code.end()
            self._add_code(*code.span())
        else:
            kinds = [_KINDS[block.name] for block in self._open if block.name in _KINDS]
            syntax = self._paragraph_syntax
            if self._text.startswith("<!--", start):
                syntax = syntax.with_escapes()
            self._add_text(run, start, end, kinds[-1] if kinds else "p", syntax)

    def _add_heading(self, run: list[MarkdownEvent], start: int, end: int) -> None:
        """Begin a section, and add its heading without any explicit anchor as a passage."""
        heading, name = self._open[-1], ""
        if anchor := _ANCHOR.search(self._text, start, end):
            name, end = anchor["mdx"] or anchor["id"] or "", anchor.start()
        if anchors := _HTML_ANCHORS.search(self._text, start, end):
            end = anchors.start()
        kind = heading.data["level"].lower()
        self._page.begin_section(int(kind[1]), name)
        is_underlined = heading.start == start
        syntax = self._paragraph_syntax if is_underlined else self._syntax.with_escapes(_IN_HEADING)
        self._add_text(run, start, end, kind, syntax)

    def _add_text(
        self, run: list[MarkdownEvent], start: int, end: int, kind: str, syntax: Markdown
    ) -> None:
        """Add a block's text as a passage. Its lines are joined, except at hard breaks."""
        quotes = sum(block.name == "BlockQuote" for block in self._open)
        wrap = re.compile(rf"(?<![ \t])[ \t]*+(?:\r\n?|\n)(?:[ \t]*+>){{0,{quotes}}}[ \t]*+")
        lines, position, line_end = [], start, "\n"

        def join_lines(first: int, last: int) -> str:
            # The breaks within an expression are masked, since its code may need them.
            breaks = (found.span() for found in wrap.finditer(self._masked, first, last))
            edits = [Edit(a, b, "" if self._splits_link(a, b) else " ") for a, b in breaks]
            return edit_range(self._text, first, last, edits)

        for event in run:
            if event.name == "HardBreak" and (found := wrap.search(self._text, event.start - 1)):
                mark = "\\" if self._text[event.start] == "\\" else "  "
                lines.append(join_lines(position, event.start) + mark)
                position, line_end = found.end(), found[0].lstrip(" \t")
        source = "\n".join([*lines, join_lines(position, end)])

        def restore_line_prefixes(text: str) -> str:
            return _HARD_BREAK.sub(lambda _: line_end, text)

        passage = Passage(start, end, kind, source, syntax, restore_line_prefixes)
        self._page.add_passage(passage)
        self._add_cell(start, end, kind, source)

    def _splits_link(self, start: int, end: int) -> bool:
        """Tell whether a line break stands between `[label]` and `[name]`, as MkDocs allows."""
        is_between = self._masked.endswith("]", 0, start) and _REFERENCE.match(self._masked, end)
        return self._page.dialect == "mkdocs" and bool(is_between)


def _blank_quote_marks(text: str, events: list[MarkdownEvent]) -> str:
    """Replace a block quote's `>` between two lines of HTML by spaces, for the HTML parser."""
    gaps = [(a.end, b.start) for a, b in pairwise(events) if a.name == b.name == "Html"]
    return apply_edits(text, [Edit(a, b, " " * (b - a)) for a, b in gaps if a < b])
