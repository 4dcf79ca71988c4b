"""Markdown pages: CommonMark, with GitHub's tables, front matter, containers and MDX.

Paragraphs, headings, cells, captions and embedded HTML are units. Site generators add *directives*
to CommonMark: lines such as `:::tip` or `<Tabs>`. The parser is shown each of them as an empty
heading of the same length. So it decides whether the line stands in code, and it reads the
directive's content as Markdown.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

import pyromark

from nmtkit.errors import NmtkitError
from nmtkit.formats.blocks import Cell, Zone
from nmtkit.formats.document import Edit, ReadOptions, apply_edits
from nmtkit.formats.html import HtmlPassageFinder
from nmtkit.formats.pages import Page, Passage, read_page_bytes
from nmtkit.io.reader import Source, get_extension
from nmtkit.markup.html import HTML, HtmlSpanParser
from nmtkit.markup.html_tags import SCRIPT_BRACES
from nmtkit.markup.markdown import IN_BRACKETS, Markdown, normalise_link_label
from nmtkit.markup.markdown_events import (
    INLINE,
    OPTIONS,
    MarkdownEvent,
    find_inline_start,
    mask_expressions,
    parse_events,
)

_COMPONENT = rf"""
    </? [A-Z][A-Z\d]*+[a-z][\w.]*+
    (?: [ \t]++ | \r?\n (?! [ \t\r]*+ (?: \n | ``` | ~~~ ) )
      | "[^"`]*+" | '[^'`]*+' | {SCRIPT_BRACES} | [\w:=/.@-]++ )*+ >
"""
_DIRECTIVE = re.compile(
    rf"""
    ^ (?P<indent> [ \t>]*+ ) (?P<line>
        (?P<tags> {_COMPONENT} (?: [ \t]*+ {_COMPONENT} )*+ )     # <Tabs>, </Note>
      | :::++ [ ]? [\w-]++ \[ (?P<label> .* ) \] (?: \{{.*\}} )?  # :::tip[A title]
      | :::++ [ ]? [\w-]++ [ ]++                                  # ::: tip A title
        (?P<title> [^\s{{] [^\r\n{{]* (?<!\s) ) (?: [ ]?\{{.*\}} )?
      | :::.*+                                                    # :::, :::{{note}}
      | \[! [\w-]++ \] [+-]? (?: [ ]++ (?P<alert> .*\S ) )?       # > [!NOTE]
      | \{{ [%:] [^{{}}\n]++ \}} | \{{\{{ [<%] [^{{}}\n]++ \}}\}}  # {{% if a %}}, {{{{< note >}}}}
      | (?: !!! | \?\?\?\+? | === ) [ ]                           # !!! note "A title"
        (?: [\w -]*+ " (?P<quoted> .* ) " | [\w-]++ )
    ) [ \t\r]*+ $ (?= \s*? ^ (?P<indented> [ ]{{4}} | \t ) [ \t]*+ \S | )
    """,
    re.VERBOSE | re.MULTILINE,
)
# Code that the parser takes for a paragraph.
PARAGRAPH_CODE = re.compile(
    rf"""
    (?: import \s (?: [\w\s{{}},*$]{{1,999}}? \s from \s )? ["']      # import Tabs from './tabs'
      | export \s (?: const | let | default | function | async | \{{ )
    ) (?: [^\n{{]++ | {SCRIPT_BRACES} | \n (?! \r?\n ) )*+
    | \{{/\* (?! .*\*/\}} ) (?s:.*?) (?: \*/\}} | \Z )                  # {{/* a long comment */}}
    | \{{[%{{] [-<\s]*+ highlight\b (?s:.*?) (?: (?:end|/)highlight | \Z )  # {{% highlight ruby %}}
    | \[ (?:TOC|toc) \] [ \t\r]*+ (?: \n | \Z )
    | (?: --8<-- | <<< ) [ ]                                          # --8<-- "included.md"
    """,
    re.VERBOSE,
)
_ANCHOR = re.compile(
    r"""
    (?<![ \t]) [ \t]*+ \\? \{ (?:
        /\* \s*+ \#? (?P<mdx> [^\s*{}]*+ ) [^{}]*+                    # {/*usage*/}
      | :? \s*+ (?: \.[\w-]++ \s++ )*+ \# (?P<id> [^\s{}]++ ) [^{}]*+  # {#usage}
    ) \} \Z
    """,
    re.VERBOSE,
)
_LABEL = re.compile(r"\[([^\[\]]+)\]")
_KINDS = {"Item": "li", "TableCell": "td", "BlockQuote": "blockquote", "FootnoteDefinition": "note"}
# The signs that must be escaped in each place of a page, though not in a string by itself.
_IN_MDX = r"\{|<(?!\s)"
_IN_PARAGRAPH = r"\A(?:\[(?=[ xX]\]|!)|:(?=::|\s)|!(?=!!)|\?(?=\?\?))"  # [x] ::: !!! ???
_IN_HEADING = r"(?<=\s)#(?=#*\Z)"
_IN_CELL = r"\||\\(?=\\*\|)"


def read_markdown(source: Source, options: ReadOptions) -> Page:
    page = Page(read_page_bytes(source), options.encoding, source.name)
    body_start = page.add_front_matter()
    try:
        _PassageFinder(page, body_start, get_extension(source.name) == ".mdx").add_passages()
    except NmtkitError as error:
        raise NmtkitError(f"{source.name}: {error}") from None
    return page


class _Directive(NamedTuple):
    """A line in a site generator's own syntax, such as `:::tip A title` or `<Tabs>`."""

    start: int
    text_span: tuple[int, int]  # the part of it that may hold text
    is_jsx: bool  # that part is tags, and not a title


def mask_directives(text: str, masked: str) -> tuple[str, dict[int, _Directive]]:
    """Replace each directive of `text` by an empty heading in its copy `masked`.

    Return that copy, and the directives by the positions of their headings.
    """
    parts, directives, position = [], {}, 0
    for found in _DIRECTIVE.finditer(text):
        start, end = found.span("line")
        # As a list item, it makes the indented lines below it its content, and not code.
        opens = found["indented"] and not found["line"].startswith(("</", ":::"))
        mark = "#" if not opens else "- #" if found["tags"] else "-   #"
        parts += [masked[position:start], mark, " " * (end - start - len(mark))]
        position = end
        part = next(filter(found.group, ("tags", "label", "title", "alert", "quoted")), None)
        text_span = found.span(part) if part else (end, end)
        directives[start + mark.index("#")] = _Directive(start, text_span, is_jsx=part == "tags")
    return "".join([*parts, masked[position:]]), directives


class _PassageFinder:
    """A walker over the parser's events that adds the passages of the body to a page."""

    def __init__(self, page: Page, start: int, is_mdx: bool) -> None:
        self._page, self._text = page, page.text
        body = "\n" * start + page.text[start:]
        masked, self._directives = mask_directives(body, mask_expressions(body))
        self._events = list(parse_events(masked))
        found = (self._directives.get(e.start) for e in self._events if e.name == "Heading")
        self._is_mdx = is_mdx or any(directive.is_jsx for directive in found if directive)
        definitions = pyromark.reference_definitions(masked, options=OPTIONS)
        self._labels = frozenset(map(normalise_link_label, definitions))
        self._syntax = Markdown(self._labels, escaped=(_IN_MDX,) if self._is_mdx else ())
        self._paragraph_syntax = self._syntax.with_escapes(_IN_PARAGRAPH, inline=False)
        self._linked_anchors = set(re.findall(r"\]\(#([^\s()]+)\)", body))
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

    def _add_directive(self, directive: _Directive) -> None:
        """Add a directive's title, or the attributes of its JSX tags. Code is skipped."""
        start, end = directive.text_span
        if start < self._code_end:
            return
        if code := PARAGRAPH_CODE.match(self._text, directive.start):
            self._code_end = code.end()
            self._add_code(*code.span())
        elif directive.is_jsx:
            self._add_html(start, end)
        elif start < end and not self._html.is_keeping:
            in_brackets = self._text[start - 1] == "["
            syntax = (
                self._syntax.with_escapes(IN_BRACKETS)
                if in_brackets
                else self._syntax.with_escapes()
            )
            self._page.add_passage(Passage(start, end, "caption", self._text[start:end], syntax))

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
        if block.name == "CodeBlock" or start < self._code_end:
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
            self._add_text(run, start, end, kinds[-1] if kinds else "p", self._paragraph_syntax)

    def _add_heading(self, run: list[MarkdownEvent], start: int, end: int) -> None:
        """Begin a section, and add its heading without any explicit anchor as a passage."""
        heading, name, warning = self._open[-1], "", ""
        if anchor := _ANCHOR.search(self._text, start, end):
            name, end = anchor["mdx"] or anchor["id"] or "", anchor.start()
        elif (slug := _make_slug(self._text[start:end])) in self._linked_anchors:
            warning = f"links to #{slug} will not find this heading; give it an anchor"
        kind = heading.data["level"].lower()
        self._page.begin_section(int(kind[1]), name)
        is_underlined = heading.start == start
        syntax = self._paragraph_syntax if is_underlined else self._syntax.with_escapes(_IN_HEADING)
        self._add_text(run, start, end, kind, syntax, warning)

    def _add_text(
        self,
        run: list[MarkdownEvent],
        start: int,
        end: int,
        kind: str,
        syntax: Markdown,
        warning: str = "",
    ) -> None:
        """Add a block's text as a passage. Its lines are joined, except at hard breaks."""
        quotes = sum(block.name == "BlockQuote" for block in self._open)
        wrap = re.compile(rf"(?<![ \t])[ \t]*+(?:\r\n?|\n)(?:[ \t]*+>){{0,{quotes}}}[ \t]*+")
        lines, position, line_end = [], start, "\n"
        for event in run:
            if event.name == "HardBreak" and (found := wrap.search(self._text, event.start - 1)):
                mark = "\\" if self._text[event.start] == "\\" else "  "
                lines.append(wrap.sub(" ", self._text[position : event.start]) + mark)
                position, line_end = found.end(), found[0].lstrip(" \t")
        source = "\n".join([*lines, wrap.sub(" ", self._text[position:end])])

        def restore_line_prefixes(text: str) -> str:
            return text.replace("\n", line_end)

        passage = Passage(start, end, kind, source, syntax, restore_line_prefixes, warning)
        self._page.add_passage(passage)
        self._add_cell(start, end, kind, source)


def _blank_quote_marks(text: str, events: list[MarkdownEvent]) -> str:
    """Replace a block quote's `>` between two lines of HTML by spaces, for the HTML parser."""
    gaps = [(a.end, b.start) for a, b in pairwise(events) if a.name == b.name == "Html"]
    return apply_edits(text, [Edit(a, b, " " * (b - a)) for a, b in gaps if a < b])


def _make_slug(heading: str) -> str:
    """Return the anchor that GitHub and most site generators derive from a heading's text."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
