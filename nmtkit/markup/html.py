"""HTML inside a string, with numbered tags such as `<0>` and moustache tags such as `{{b}}`."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from html import unescape
from html.entities import html5
from typing import NamedTuple

from nmtkit.markup import html_tags as elements
from nmtkit.markup.html_tags import TEMPLATE, Attribute, HtmlToken, tokenize_html
from nmtkit.markup.segment import Flow, Kind, Segment, Span, Syntax, build_segment

_ENTITY = re.compile(r"(&(?:[A-Za-z][\w.]*+|#[0-9]{1,8}|#[xX][0-9A-Fa-f]{1,8});)")
_TEMPLATE = re.compile(TEMPLATE, re.VERBOSE)
_LOOSE = re.compile(r"&(?=[A-Za-z][\w.]*;|\#\w+;) | <(?=[A-Za-z!?/]|\d+\s*/?>)", re.VERBOSE)
_STRICT = re.compile(r"[&<]|(?<=\]\])>")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}


@dataclass(frozen=True)
class Html(Syntax):
    loose: bool = False  # `&` and `<` are escaped only where they would be read as markup
    language: str = ""  # an element whose `lang` is another one is kept

    def parse(self, text: str) -> Segment:
        pieces = HtmlSpanParser(text, self)
        pieces.read(0, len(text))
        return pieces.segment()

    def write(self, segment: Segment) -> str:
        return "".join(self.escape(p) if isinstance(p, str) else p.text for p in segment)

    def escape(self, text: str) -> str:
        text = (_LOOSE if self.loose else _STRICT).sub(lambda sign: _ESCAPES[sign[0]], text)
        return _TEMPLATE.sub(lambda found: found[0].replace("{", "&#123;"), text)

    def unescape(self, text: str) -> str:
        return _ENTITY.sub(lambda found: unescape(found[0]), text) if self.loose else unescape(text)


@dataclass(frozen=True)
class AttributeValue(Html):
    """The value of an attribute, within these quotes."""

    quote: str = '"'

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        position = 0
        for found in _TEMPLATE.finditer(text):
            parts.append(self.unescape(text[position : found.start()]))
            parts.append(Span("code" if found["value_of"] else "boundary", found[0]))
            position = found.end()
        return build_segment([*parts, self.unescape(text[position:])])

    def escape(self, text: str) -> str:
        return super().escape(text).replace(self.quote, _ESCAPES[self.quote])


HTML = Html()


def parse_entity(written: str) -> str | Span:
    """A letter or punctuation is text. Any other entity stays as it is written."""
    if written[1] != "#" and written[1:] not in html5:  # &brandName;
        return Span("code", written)
    text = unescape(written)
    group = "" if text.isascii() else unicodedata.category(text[0])[0]
    if group in ("Z", "C") or text in ("®", "™"):  # &nbsp; &shy;
        return Span("void", written)
    return Span("symbol", written) if group == "S" else text


class HtmlPiece(NamedTuple):
    """A part of a segment, and where it was. A span without text is that stretch as it stands."""

    start: int
    end: int
    part: str | Span
    tag: HtmlToken | None = None
    block: bool = False  # the text on its two sides belongs to different paragraphs


class _Element(NamedTuple):
    name: str
    kept: bool
    piece: int  # where its start tag is


class HtmlSpanParser:
    """The pieces of a text. It pairs tags, and makes one span of an element that is kept."""

    def __init__(self, text: str, syntax: Html = HTML) -> None:
        self.text, self.syntax = text, syntax
        self.all: list[HtmlPiece] = []
        self._open: list[_Element] = []
        self._open_names: Counter[str] = Counter()
        self._joining = False  # the last piece is a kept element that goes on

    @property
    def keeping(self) -> bool:
        return bool(self._open) and self._open[-1].kept

    def segment(self) -> Segment:
        return build_segment(map(self._part, self.all))

    def add(self, piece: HtmlPiece) -> None:
        if self.keeping:
            self._keep(piece)
            return
        last = self.all[-1] if self.all else piece
        goes_on = isinstance(piece.part, str) and piece.part.lstrip()[:1].islower()
        if goes_on and last.tag and last.tag.name == "br":  # it only wraps a sentence
            self.all[-1] = _as("void", last)
        self.all.append(piece)
        self._joining = False

    def read(self, start: int, end: int) -> None:
        """Add that stretch as HTML."""
        for token in tokenize_html(self.text, start, end):
            if token.kind == "text":
                self._add_text(token)
            elif token.kind == "start":
                self._start(token)
            elif token.kind == "end":
                self._end(token)
            else:
                self.add(HtmlPiece(token.start, token.end, Span(_KINDS[token.kind], "")))

    def value_syntax(self, attribute: Attribute) -> AttributeValue:
        return AttributeValue(self.syntax.loose, quote=attribute.quote or '"')

    def _part(self, piece: HtmlPiece) -> str | Span:
        if isinstance(piece.part, str) or piece.part.text:
            return piece.part
        return piece.part._replace(text=self.text[piece.start : piece.end])

    def _add_text(self, token: HtmlToken) -> None:
        start = token.start
        for text in filter(None, _ENTITY.split(self.text[token.start : token.end])):
            part = parse_entity(text) if _ENTITY.fullmatch(text) else self.syntax.unescape(text)
            self.add(HtmlPiece(start, start + len(text), part))
            start += len(text)

    def _keep(self, piece: HtmlPiece) -> None:
        start, block = piece.start, piece.block
        if self._joining:
            last = self.all.pop()
            start, block = last.start, block or last.block
        self.all.append(
            HtmlPiece(start, piece.end, Span("boundary" if block else "code", ""), block=block)
        )
        self._joining = True

    def _start(self, tag: HtmlToken) -> None:
        while self._open and elements.ends(self._open[-1].name, tag.name):
            self._pop()
        kept = elements.is_kept(tag, self.keeping, self.syntax.language)
        self._joining &= self.keeping
        self._open.append(_Element(tag.name, kept, len(self.all)))
        self._open_names[tag.name] += 1
        self.add(self._tag_piece(tag))
        if elements.is_void(tag) or self.text.endswith("/>", 0, tag.end):
            self._pop()

    def _end(self, tag: HtmlToken) -> None:
        piece = self._tag_piece(tag)
        if not self._open_names[tag.name]:
            self.add(piece)
            return
        while self._open[-1].name != tag.name:
            self._pop()
        if not self.keeping and not piece.block:
            index = self._open[-1].piece
            self.all[index] = _as("open", self.all[index])
            piece = _as("close", piece)
        self.add(piece)
        self._pop()

    def _pop(self) -> None:
        self._open_names[self._open.pop().name] -= 1

    def _tag_piece(self, tag: HtmlToken) -> HtmlPiece:
        """A tag as it counts until its partner is found."""
        text, flows, position = "", [], tag.start
        for attribute in elements.find_translatable_attributes(tag).values():
            added_quote = "" if attribute.quote else '"'
            text += self.text[position : attribute.start] + added_quote
            value = attribute.value if attribute.quote else attribute.value.replace('"', "&quot;")
            flows.append(Flow(len(text), len(text) + len(value), self.value_syntax(attribute)))
            text += value + added_quote
            position = attribute.end
        text += self.text[position : tag.end]
        span = Span(elements.kind_alone(tag), text, flows=tuple(flows))
        return HtmlPiece(tag.start, tag.end, span, tag, block=tag.name in elements.BLOCKS)


_KINDS: dict[str, Kind] = {"value": "code", "statement": "boundary", "comment": "void"}


def _as(kind: Kind, piece: HtmlPiece) -> HtmlPiece:
    assert piece.tag and isinstance(piece.part, Span)
    return piece._replace(part=piece.part._replace(kind=kind, name=piece.tag.name))
