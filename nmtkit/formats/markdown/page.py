"""Finds the passages of a Markdown page: paragraphs, headings, cells, titles and embedded HTML."""

import re
from itertools import groupby, pairwise

import pyromark

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Edit, ReadOptions, apply_edits
from nmtkit.formats.front_matter import add_front_matter
from nmtkit.formats.html import Passages
from nmtkit.formats.markdown.dialects import ANCHOR, CODE, Line, without_dialects
from nmtkit.formats.pages import Page, Passage, read_page
from nmtkit.io.reader import Source, get_extension
from nmtkit.markup.html import HTML, HtmlSpanParser
from nmtkit.markup.markdown import IN_BRACKETS, Markdown, normalise_link_label
from nmtkit.markup.markdown_events import (
    INLINE,
    OPTIONS,
    MarkdownEvent,
    find_inline_start,
    mask_expressions,
    parse_events,
)

_KINDS = {"Item": "li", "TableCell": "td", "BlockQuote": "blockquote", "FootnoteDefinition": "note"}
# The signs that count in each place, though not in a string alone.
_IN_MDX = r"\{|<(?!\s)"
_IN_PARAGRAPH = r"\A(?:\[(?=[ xX]\]|!)|:(?=::|\s)|!(?=!!)|\?(?=\?\?))"  # [x] ::: !!! ???
_IN_HEADING = r"(?<=\s)#(?=#*\Z)"
_IN_CELL = r"\||\\(?=\\*\|)"


def read(source: Source, reading: ReadOptions) -> Page:
    page = Page(read_page(source), reading.encoding, source.name)
    body_start = add_front_matter(page, source.name)
    try:
        _Body(page, body_start, get_extension(source.name) == ".mdx").read()
    except NmtkitError as error:
        raise NmtkitError(f"{source.name}: {error}") from None
    return page


class _Body:
    def __init__(self, page: Page, start: int, mdx: bool) -> None:
        self._page, self._text = page, page.text
        body = "\n" * start + page.text[start:]
        masked, self._lines = without_dialects(body, mask_expressions(body))
        self._events = list(parse_events(masked))
        found = (self._lines.get(event.start) for event in self._events if event.name == "Heading")
        self._mdx = mdx or any(line.tags for line in found if line)
        labels = frozenset(
            map(normalise_link_label, pyromark.reference_definitions(masked, options=OPTIONS))
        )
        self._syntax = Markdown(labels, escaped=(_IN_MDX,) if self._mdx else ())
        self._paragraph = self._syntax.within(_IN_PARAGRAPH, inline=False)
        self._fragments = set(re.findall(r"\]\(#([^\s()]+)\)", body))
        self._pieces = HtmlSpanParser(_without_prefixes(page.text, self._events))
        self._passages = Passages(page, self._pieces.text, one_line=True)
        self._open: list[MarkdownEvent] = []
        self._code_end = 0

    def read(self) -> None:
        for inline, run in groupby(self._events, lambda event: event.name in INLINE):
            if inline:
                self._run(list(run))
            else:
                for event in run:
                    self._block(event)

    def _block(self, event: MarkdownEvent) -> None:
        if event.edge == "End":
            self._open.pop()
        if event.edge != "Start":
            return
        self._open.append(event)
        if event.name == "HtmlBlock":
            self._html(event.start, event.end)
        elif event.name == "Heading" and (line := self._lines.get(event.start)):
            self._dialect(line)

    def _dialect(self, line: Line) -> None:
        start, end = line.text
        if start < self._code_end:
            return
        if code := CODE.match(self._text, line.start):
            self._code_end = code.end()
        elif line.tags:
            self._html(start, end)
        elif start < end and not self._pieces.keeping:
            in_brackets = self._text[start - 1] == "["
            syntax = self._syntax.within(IN_BRACKETS) if in_brackets else self._syntax.within()
            self._page.add(Passage(start, end, "caption", self._text[start:end], syntax))

    def _html(self, start: int, end: int) -> None:
        known = len(self._pieces.all)
        self._pieces.read(start, end)
        if start >= self._code_end:
            syntax = self._syntax.within() if self._mdx else HTML
            self._passages.add(self._pieces.all[known:], syntax)

    def _run(self, run: list[MarkdownEvent]) -> None:
        """The inline events of one block."""
        block, start, end = self._open[-1], find_inline_start(run[0], self._text), run[-1].end
        if block.name == "CodeBlock" or start < self._code_end:
            return
        if self._pieces.keeping:  # look for the end of the element that is kept
            for event in run:
                if event.name == "InlineHtml" and self._pieces.keeping:
                    self._pieces.read(event.start, event.end)
        elif block.name == "Heading":
            self._heading(run, start, end)
        elif block.name == "TableCell":
            self._add(run, start, end, "td", self._syntax.within(_IN_CELL))
        elif code := CODE.match(self._text, start):
            self._code_end = code.end()
        else:
            kinds = [_KINDS[block.name] for block in self._open if block.name in _KINDS]
            self._add(run, start, end, kinds[-1] if kinds else "p", self._paragraph)

    def _heading(self, run: list[MarkdownEvent], start: int, end: int) -> None:
        heading, name, doubt = self._open[-1], "", ""
        if anchor := ANCHOR.search(self._text, start, end):
            name, end = anchor["mdx"] or anchor["id"] or "", anchor.start()
        elif (slug := _slug(self._text[start:end])) in self._fragments:
            doubt = f"links to #{slug} will not find this heading; give it an anchor"
        kind = heading.data["level"].lower()
        self._page.begin_section(int(kind[1]), name)
        is_underlined = heading.start == start
        syntax = self._paragraph if is_underlined else self._syntax.within(_IN_HEADING)
        self._add(run, start, end, kind, syntax, doubt)

    def _add(
        self,
        run: list[MarkdownEvent],
        start: int,
        end: int,
        kind: str,
        syntax: Markdown,
        doubt: str = "",
    ) -> None:
        """A passage whose lines are joined, but for those that end in a hard break."""
        quotes = sum(block.name == "BlockQuote" for block in self._open)
        wrap = re.compile(rf"(?<![ \t])[ \t]*+(?:\r\n?|\n)(?:[ \t]*+>){{0,{quotes}}}[ \t]*+")
        lines, position, line_end = [], start, "\n"
        for event in run:
            if event.name == "HardBreak" and (found := wrap.search(self._text, event.start - 1)):
                mark = "\\" if self._text[event.start] == "\\" else "  "
                lines.append(wrap.sub(" ", self._text[position : event.start]) + mark)
                position, line_end = found.end(), found[0].lstrip(" \t")
        source = "\n".join([*lines, wrap.sub(" ", self._text[position:end])])

        def spell(text: str) -> str:
            return text.replace("\n", line_end)

        self._page.add(Passage(start, end, kind, source, syntax, spell, doubt))


def _without_prefixes(text: str, stream: list[MarkdownEvent]) -> str:
    """The text with spaces for the `>` of a quotation between two lines of HTML."""
    gaps = [(a.end, b.start) for a, b in pairwise(stream) if a.name == b.name == "Html"]
    return apply_edits(
        text, [Edit(start, end, " " * (end - start)) for start, end in gaps if start < end]
    )


def _slug(heading: str) -> str:
    """The anchor that GitHub and most generators make of a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
