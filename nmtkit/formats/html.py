"""HTML pages. The text between two block tags is a unit, and so is an `alt` outside any text."""

import codecs
import re
from collections.abc import Iterator
from itertools import groupby

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.blocks import Cell
from nmtkit.formats.dialects import detect_dialect
from nmtkit.formats.document import Edit, ReadOptions
from nmtkit.formats.pages import Page, Passage, read_page_bytes
from nmtkit.io.reader import Source
from nmtkit.markup.html import AttributeValue, Html, HtmlPiece, HtmlSpanParser
from nmtkit.markup.html_tags import (
    ENDED_BY,
    HtmlToken,
    find_translatable_attributes,
    get_tag_language,
    tokenize_html,
)
from nmtkit.markup.segment import Span, Syntax

_SPACE = " \t\r\n\f"
_SPACES = re.compile(f"[{_SPACE}]+")
_UNPAIRED_TAG = re.compile(r"<(?!img|br)[^<]*(?<!/)>")  # <Tabs>, </a>
_LISTS = {"li": ("ul", "ol"), "dt": ("dl",), "dd": ("dl",)}  # whose end also ends the last item
_HEADING = re.compile("h[1-6]")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)|\A<\?xml[^>]+encoding=["']([\w.:-]+)""")
# Browsers give these names another meaning than Python does.
_WEB_ENCODINGS = {"ascii": "cp1252", "iso8859-1": "cp1252", "utf-16": "utf-8", "gb2312": "gbk"}


def read_html(source: Source, options: ReadOptions) -> Page:
    """Read an HTML page into passages, and plan to set its `lang` to the target language."""
    page = open_html_page(source, options.encoding)
    page.dialect = options.dialect or detect_dialect(source.name, "html")
    root = next((tag for tag in _find_start_tags(page.text) if tag.name in ("html", "body")), None)
    language = get_tag_language(root) if root else ""
    syntax = Html(language=language)
    parser = HtmlSpanParser(page.text, syntax)
    parser.read(page.add_front_matter(), len(page.text))
    HtmlPassageFinder(page, page.text).add_passages(parser.pieces, syntax)
    if root and language and len(options.languages) == 2:
        page.language_edits = [
            Edit(attribute.start, attribute.end, options.languages[1].replace("_", "-"))
            for name, attribute in (root.attributes or {}).items()
            if name in ("lang", "xml:lang")
        ]
    return page


def open_html_page(source: Source, encoding: str | None) -> Page:
    """Return an HTML page without any passages yet. By default, it declares its own encoding."""
    data = read_page_bytes(source)
    return Page(data, encoding or _detect_encoding(data, source.name), source.name)


def _find_start_tags(text: str) -> Iterator[HtmlToken]:
    return (token for token in tokenize_html(text, 0, len(text)) if token.kind == "start")


def _detect_encoding(data: bytes, name: str) -> str | None:
    """Return the encoding that a page declares, as a browser understands it, or else None.

    A complete ASCII page that declares none stays ASCII, since a browser would have to guess.
    """
    head = data[:4096].decode("latin-1").lower()
    metas = [head[tag.start : tag.end] for tag in _find_start_tags(head) if tag.name == "meta"]
    found = next(filter(None, map(_CHARSET.search, [*metas, head.partition(">")[0]])), None)
    if not found:
        is_complete = head.lstrip().startswith(("<!doctype", "<html"))
        return "ascii" if is_complete and data.isascii() else None
    declared = found[1] or found[2]
    try:
        "".encode(declared)
    except LookupError:
        message = f"{name} declares the unknown charset {quote(declared)}; correct that"
        raise NmtkitError(message) from None
    encoding = codecs.lookup(declared).name
    return _WEB_ENCODINGS.get(encoding, encoding)


class HtmlPassageFinder:
    """A walker over parsed HTML that adds its passages to a page, which may be Markdown."""

    def __init__(self, page: Page, text: str, one_line: bool = False) -> None:
        self._page, self._text = page, text
        self._one_line = one_line  # Markdown would read the start of a new line as its own syntax
        self._kind = "text"  # the block element that began last
        self._anchor = ""  # the last id since there was text, which names a heading's section

    def add_passages(self, pieces: list[HtmlPiece], syntax: Syntax) -> None:
        """Add the sections, texts and translatable attributes of these pieces to the page."""
        self._add_cells(pieces)
        for is_block, run in groupby(pieces, lambda piece: piece.block):
            if is_block:
                for piece in run:
                    self._visit_block_tag(piece)
            else:
                self._add_inline_run(list(run), syntax)

    def _add_cells(self, pieces: list[HtmlPiece]) -> None:
        """Add a cell for each block tag, and for all the inline content between two of them.

        The tags of an element that has only inline content are the frame of that content instead.
        """
        position, opening = pieces[0].start if pieces else 0, None
        for piece in [*(piece for piece in pieces if piece.block), None]:
            end = piece.start if piece else pieces[-1].end if pieces else 0
            kind = opening.tag.name if opening and opening.tag else "text"
            content = self._make_cell(position, end, kind)
            next_tag = piece.tag if piece else None
            is_closing = next_tag and (next_tag.kind, next_tag.name) == ("end", kind)
            is_implied = next_tag and next_tag.name in (
                ENDED_BY.get(kind, ()) if next_tag.kind == "start" else _LISTS.get(kind, ())
            )
            if opening and piece and (is_closing or (is_implied and content.text)):
                block = opening.start, piece.end if is_closing else content.end
                if opening.tag and find_translatable_attributes(opening.tag):
                    self._page.add_cell(self._make_tag_cell(opening), block)
                self._page.add_cell(content, block)
                if is_closing:
                    position, opening = piece.end, None
                    continue
                cells = []
            else:
                cells = [self._make_tag_cell(opening)] if opening else []
                cells += [content] if content.text else []
            opening = piece if piece and piece.tag and piece.tag.kind == "start" else None
            cells += [self._make_tag_cell(piece)] if piece and not opening else []
            for cell in cells:
                self._page.add_cell(cell, (cell.start, cell.end))
            position = piece.end if piece else end

    def _make_tag_cell(self, piece: HtmlPiece) -> Cell:
        """Make the cell for a block tag, or for a whole element that is not translated."""
        if piece.tag:
            slash = "/" if piece.tag.kind == "end" else ""
            return self._make_cell(piece.start, piece.end, f"<{slash}{piece.tag.name}")
        written = self._page.text[piece.start : piece.end]
        # In Markdown, an element may go on after a blank line.
        is_whole = piece.call or re.search(r"</[^<>]*>\Z", written)
        return Cell(piece.start, piece.end, "code" if is_whole else "<code", written, "html")

    def _make_cell(self, start: int, end: int, kind: str) -> Cell:
        """Make the cell for a range of HTML, less the white space at its ends."""
        written = self._text[start:end]
        start, text = end - len(written.lstrip(_SPACE)), written.strip(_SPACE)
        if text.startswith("<!--") and text.find("-->") == len(text) - 3:
            kind = "comment"
        elif kind == "text" and _UNPAIRED_TAG.fullmatch(text):
            kind = "<tag"
        return Cell(start, start + len(text), kind, _SPACES.sub(" ", text), "html")

    def _add_to_page(self, passage: Passage) -> None:
        """Add a passage to the page. Inside Markdown, its translation is kept on one line."""
        if self._one_line:
            write = passage.format
            passage = passage._replace(format=lambda text: write(re.sub(r"[\r\n]\s*", " ", text)))
        self._page.add_passage(passage)

    def _visit_block_tag(self, piece: HtmlPiece) -> None:
        """Note a block tag's kind and id, begin a section at a heading, and add its attributes."""
        tag = piece.tag
        self._kind = tag.name if tag and tag.kind == "start" else "text"
        if tag and (anchor := tag.get_attribute("id")):
            self._anchor = anchor
        if _HEADING.fullmatch(self._kind):
            self._page.begin_section(int(self._kind[1]), self._anchor)
            self._anchor = ""
        self._add_attributes(piece)

    def _add_inline_run(self, run: list[HtmlPiece], syntax: Syntax) -> None:
        """Add the passages of the inline content between two block tags.

        Elements with no words between them, such as a menu's links, become separate passages.
        """
        end_tags = _match_tags(run)
        stretches = [(0, len(run))]
        while stretches:
            outermost = list(_find_outermost(*stretches.pop(), end_tags))
            start = end = 0
            if any(_has_letters(run[first]) for first, _ in outermost):
                filled = [(a, b) for a, b in outermost if a + 1 < b or _is_text_or_code(run[a])]
                start, end = filled[0][0], filled[-1][1] + 1
                self._add_text(run[start:end], syntax)
            apart = [(first, last) for first, last in outermost if not start <= first < end]
            for first, _ in apart:
                self._add_attributes(run[first])
            stretches += [(first + 1, last) for first, last in reversed(apart) if first < last]

    def _add_text(self, pieces: list[HtmlPiece], syntax: Syntax) -> None:
        """Add these pieces as one passage, with the white space of their text collapsed."""
        texts = [self._text[piece.start : piece.end] for piece in pieces]
        source = "".join(
            _SPACES.sub(" ", text) if isinstance(piece.part, str) else text
            for piece, text in zip(pieces, texts, strict=True)
        )
        start = pieces[0].end - len(texts[0].lstrip(_SPACE))
        end = pieces[-1].start + len(texts[-1].rstrip(_SPACE))
        self._add_to_page(Passage(start, end, self._kind, source.strip(_SPACE), syntax))
        self._anchor = ""

    def _add_attributes(self, piece: HtmlPiece) -> None:
        """Add each translatable attribute of a tag, such as `alt`, as a passage of its own."""
        if piece.call:
            self._page.add_call(piece.call)
        attributes = find_translatable_attributes(piece.tag) if piece.tag else {}
        for name, (value, start, end, mark) in attributes.items():
            source = _SPACES.sub(" ", value if mark else value.replace('"', "&quot;"))
            add_quotes = str if mark else '"{}"'.format
            syntax = AttributeValue(quote=mark or '"')
            self._add_to_page(Passage(start, end, name, source, syntax, add_quotes))


def _match_tags(run: list[HtmlPiece]) -> dict[int, int]:
    """Map the index of each start tag to that of its end tag, if the run has both."""
    end_tags, opened = {}, []
    for index, piece in enumerate(run):
        kind = piece.part.kind if isinstance(piece.part, Span) else ""
        if kind == "open":
            opened.append(index)
        elif kind == "close" and opened:
            end_tags[opened.pop()] = index
    return end_tags


def _find_outermost(start: int, end: int, end_tags: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Yield the first and last index of each top-level element or text in a range of pieces."""
    while start < end:
        last = end_tags.get(start, start)
        yield start, last
        start = last + 1


def _is_text_or_code(piece: HtmlPiece) -> bool:
    if isinstance(piece.part, str):
        return bool(piece.part.strip(_SPACE))
    return piece.part.kind == "code"


def _has_letters(piece: HtmlPiece) -> bool:
    return isinstance(piece.part, str) and any(map(str.isalpha, piece.part))
