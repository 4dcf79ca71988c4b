"""HTML pages. The text between two block tags is a unit, and so is an `alt` that stands apart."""

import codecs
import re
from collections.abc import Iterator
from itertools import groupby

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Edit, ReadOptions
from nmtkit.formats.front_matter import add_front_matter
from nmtkit.formats.pages import Page, Passage, read_page
from nmtkit.io.reader import Source
from nmtkit.markup.html import AttributeValue, Html, HtmlPiece, HtmlSpanParser
from nmtkit.markup.html_tags import (
    HtmlToken,
    find_translatable_attributes,
    get_tag_language,
    tokenize_html,
)
from nmtkit.markup.segment import Span, Syntax

_SPACE = " \t\r\n\f"
_SPACES = re.compile(f"[{_SPACE}]+")
_HEADING = re.compile("h[1-6]")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)|\A<\?xml[^>]+encoding=["']([\w.:-]+)""")
# Browsers read these names otherwise than Python does.
_WEB_ENCODINGS = {"ascii": "cp1252", "iso8859-1": "cp1252", "utf-16": "utf-8", "gb2312": "gbk"}


def read(source: Source, reading: ReadOptions) -> Page:
    data = read_page(source)
    page = Page(data, reading.encoding or _declared_encoding(data, source.name), source.name)
    root = next((tag for tag in _start_tags(page.text) if tag.name in ("html", "body")), None)
    syntax = Html(language=get_tag_language(root) if root else "")
    pieces = HtmlSpanParser(page.text, syntax)
    pieces.read(add_front_matter(page, source.name), len(page.text))
    Passages(page, page.text).add(pieces.all, syntax)
    if root and len(reading.languages) == 2:
        page.with_translation = list(_new_language(root, reading.languages[1]))
    return page


def _start_tags(text: str) -> Iterator[HtmlToken]:
    return (token for token in tokenize_html(text, 0, len(text)) if token.kind == "start")


def _declared_encoding(data: bytes, name: str) -> str | None:
    head = data[:4096].decode("latin-1").lower()
    metas = [head[tag.start : tag.end] for tag in _start_tags(head) if tag.name == "meta"]
    found = next(filter(None, map(_CHARSET.search, [*metas, head.partition(">")[0]])), None)
    if not found:  # a browser must guess, so a whole page stays ASCII
        is_whole = head.lstrip().startswith(("<!doctype", "<html"))
        return "ascii" if is_whole and data.isascii() else None
    declared = found[1] or found[2]
    try:
        "".encode(declared)
    except LookupError:
        raise NmtkitError(
            f"{name} declares the unknown charset {quote(declared)}; correct that"
        ) from None
    encoding = codecs.lookup(declared).name
    return _WEB_ENCODINGS.get(encoding, encoding)


def _new_language(root: HtmlToken, language: str) -> Iterator[Edit]:
    for name, attribute in (root.attributes or {}).items():
        if name in ("lang", "xml:lang") and get_tag_language(root):
            yield Edit(attribute.start, attribute.end, language.replace("_", "-"))


class Passages:
    """Adds the passages of HTML to a page, which may be Markdown."""

    def __init__(self, page: Page, text: str, one_line: bool = False) -> None:
        self._page, self._text = page, text
        self._one_line = one_line  # Markdown reads the start of each line
        self._kind = "text"  # the block element that began last
        self._anchor = ""  # the last id since there was text, which names a heading's section

    def add(self, pieces: list[HtmlPiece], syntax: Syntax) -> None:
        for block, run in groupby(pieces, lambda piece: piece.block):
            if block:
                for piece in run:
                    self._block(piece)
            else:
                self._run(list(run), syntax)

    def _put(self, passage: Passage) -> None:
        def on_one_line(text: str) -> str:
            return passage.spell(re.sub(r"[\r\n]\s*", " ", text))

        self._page.add(passage._replace(spell=on_one_line) if self._one_line else passage)

    def _block(self, piece: HtmlPiece) -> None:
        tag = piece.tag
        self._kind = tag.name if tag and tag.kind == "start" else "text"
        if tag and (anchor := tag.value("id")):
            self._anchor = anchor
        if _HEADING.fullmatch(self._kind):
            self._page.begin_section(int(self._kind[1]), self._anchor)
            self._anchor = ""
        self._attributes(piece)

    def _run(self, run: list[HtmlPiece], syntax: Syntax) -> None:
        """Elements with no words between them, such as a menu's links, are translated apart."""
        partners = _partners(run)
        stretches = [(0, len(run))]
        while stretches:
            outermost = list(_outermost(*stretches.pop(), partners))
            start = end = 0
            if any(_has_letters(run[first]) for first, _ in outermost):
                filled = [(a, b) for a, b in outermost if a + 1 < b or _is_word(run[a])]
                start, end = filled[0][0], filled[-1][1] + 1
                self._passage(run[start:end], syntax)
            apart = [(first, last) for first, last in outermost if not start <= first < end]
            for first, _ in apart:
                self._attributes(run[first])
            stretches += [(first + 1, last) for first, last in reversed(apart) if first < last]

    def _passage(self, pieces: list[HtmlPiece], syntax: Syntax) -> None:
        texts = [self._text[piece.start : piece.end] for piece in pieces]
        source = "".join(
            _SPACES.sub(" ", text) if isinstance(piece.part, str) else text
            for piece, text in zip(pieces, texts, strict=True)
        )
        start = pieces[0].end - len(texts[0].lstrip(_SPACE))
        end = pieces[-1].start + len(texts[-1].rstrip(_SPACE))
        self._put(Passage(start, end, self._kind, source.strip(_SPACE), syntax))
        self._anchor = ""

    def _attributes(self, piece: HtmlPiece) -> None:
        attributes = find_translatable_attributes(piece.tag) if piece.tag else {}
        for name, (value, start, end, mark) in attributes.items():
            source = _SPACES.sub(" ", value if mark else value.replace('"', "&quot;"))
            spell = str if mark else '"{}"'.format
            self._put(Passage(start, end, name, source, AttributeValue(quote=mark or '"'), spell))


def _partners(run: list[HtmlPiece]) -> dict[int, int]:
    """For each start tag whose end tag is in the run too, where that is."""
    partners, opened = {}, []
    for index, piece in enumerate(run):
        kind = piece.part.kind if isinstance(piece.part, Span) else ""
        if kind == "open":
            opened.append(index)
        elif kind == "close" and opened:
            partners[opened.pop()] = index
    return partners


def _outermost(start: int, end: int, partners: dict[int, int]) -> Iterator[tuple[int, int]]:
    """The first and last piece of each element or text that no other in the stretch holds."""
    while start < end:
        last = partners.get(start, start)
        yield start, last
        start = last + 1


def _is_word(piece: HtmlPiece) -> bool:
    if isinstance(piece.part, str):
        return bool(piece.part.strip(_SPACE))
    return piece.part.kind == "code"


def _has_letters(piece: HtmlPiece) -> bool:
    return isinstance(piece.part, str) and any(map(str.isalpha, piece.part))
