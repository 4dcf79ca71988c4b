"""HTML inside a string, with numbered tags such as `<0>` and moustache tags such as `{{b}}`."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from html import unescape
from html.entities import html5
from typing import NamedTuple

from nmtkit.markup import html_tags
from nmtkit.markup.html_tags import TEMPLATE, HtmlToken, tokenize_html
from nmtkit.markup.segment import Flow, Kind, Segment, Span, Syntax, build_segment
from nmtkit.markup.shortcodes import Call, build_call_span

_ENTITY = re.compile(r"(&(?:[A-Za-z][\w.]*+|#[0-9]{1,8}|#[xX][0-9A-Fa-f]{1,8});)")
_TEMPLATE = re.compile(TEMPLATE, re.VERBOSE)
_LOOSE = re.compile(r"&(?=[A-Za-z][\w.]*;|\#\w+;) | <(?=[A-Za-z!?/]|\d+\s*/?>)", re.VERBOSE)
_STRICT = re.compile(r"[&<]|(?<=\]\])>")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}

_KINDS: dict[str, Kind] = {"value": "code", "statement": "boundary", "comment": "void"}


@dataclass(frozen=True)
class Html(Syntax):
    """The syntax of inline HTML: tags, entities and template expressions become spans."""

    loose: bool = False  # `&` and `<` are escaped only where they would be read as markup
    language: str = ""  # an element whose `lang` is another one is not translated

    def parse(self, text: str) -> Segment:
        parser = HtmlSpanParser(text, self)
        parser.read(0, len(text))
        return parser.to_segment()

    def write(self, segment: Segment) -> str:
        return "".join(self.escape(p) if isinstance(p, str) else p.text for p in segment)

    def is_kept(self, tag: HtmlToken, inherited: bool) -> bool:
        """Say whether an element stays untranslated. `inherited` says whether its parent does."""
        return html_tags.is_kept(tag, inherited, self.language)

    def escape(self, text: str) -> str:
        """Escape text so that none of it reads as a tag, an entity or a template expression."""
        text = (_LOOSE if self.loose else _STRICT).sub(lambda sign: _ESCAPES[sign[0]], text)
        return _TEMPLATE.sub(lambda found: found[0].replace("{", "&#123;"), text)

    def unescape(self, text: str) -> str:
        """Resolve the entities in a text. In loose HTML, an entity needs its semicolon."""
        return _ENTITY.sub(lambda found: unescape(found[0]), text) if self.loose else unescape(text)


@dataclass(frozen=True)
class AttributeValue(Html):
    """The syntax of an HTML attribute's value, which stands between two of `quote`."""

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
    """Return an entity's text if it is a letter or punctuation, or else a span that keeps it."""
    if written[1] != "#" and written[1:] not in html5:  # &brandName;
        return Span("code", written)
    text = unescape(written)
    group = "" if text.isascii() else unicodedata.category(text[0])[0]
    if group in ("Z", "C") or text in ("®", "™"):  # &nbsp; &shy;
        return Span("void", written)
    return Span("symbol", written) if group == "S" else text


class HtmlPiece(NamedTuple):
    """A part of a segment and its range in the source. An empty span stands for that range."""

    start: int
    end: int
    part: str | Span
    tag: HtmlToken | None = None
    block: bool = False  # the text on its two sides belongs to different paragraphs
    call: Call | None = None


class _Element(NamedTuple):
    """An element whose start tag has been read, and whose end tag has not."""

    name: str
    kept: bool  # it is not translated
    piece: int  # the index of its start tag among the pieces


class HtmlSpanParser:
    """A parser that collects HTML as text and spans, in `pieces`.

    It pairs start and end tags, and makes one span of an untranslated element such as `<code>`.
    """

    def __init__(self, text: str, syntax: Html = HTML) -> None:
        self.text, self.syntax = text, syntax
        self.pieces: list[HtmlPiece] = []
        self._open: list[_Element] = []
        self._open_names: Counter[str] = Counter()
        self._joining = False  # the last piece is a kept element that goes on

    @property
    def is_keeping(self) -> bool:
        """Whether the parser is inside an element that is not translated."""
        return bool(self._open) and self._open[-1].kept

    def to_segment(self) -> Segment:
        return build_segment(map(self._resolve_part, self.pieces))

    def add(self, piece: HtmlPiece) -> None:
        """Append a piece, or merge it into the span of the untranslated element that it is in."""
        if self.is_keeping:
            self._extend_kept_span(piece)
            return
        last = self.pieces[-1] if self.pieces else piece
        goes_on = isinstance(piece.part, str) and piece.part.lstrip()[:1].islower()
        if goes_on and last.tag and last.tag.name == "br":  # it only wraps a sentence
            self.pieces[-1] = _set_kind("void", last)
        self.pieces.append(piece)
        self._joining = False

    def read(self, start: int, end: int) -> None:
        """Parse `text[start:end]` as HTML, and append its pieces."""
        for token in tokenize_html(self.text, start, end):
            if token.kind == "text":
                self._add_text(token)
            elif token.kind == "start":
                self._add_start_tag(token)
            elif token.kind == "end":
                self._add_end_tag(token)
            elif call := token.call:
                span = build_call_span(self.text, call)
                is_block = "\n" in self.text[slice(*call.body)]
                self.add(HtmlPiece(token.start, token.end, span, block=is_block, call=call))
            else:
                self.add(HtmlPiece(token.start, token.end, Span(_KINDS[token.kind], "")))

    def _resolve_part(self, piece: HtmlPiece) -> str | Span:
        """Return a piece's text or span, giving an empty span the source text of its range."""
        if isinstance(piece.part, str) or piece.part.text:
            return piece.part
        return piece.part._replace(text=self.text[piece.start : piece.end])

    def _add_text(self, token: HtmlToken) -> None:
        """Append a text token, with its entities resolved or turned into spans."""
        start = token.start
        for text in filter(None, _ENTITY.split(self.text[token.start : token.end])):
            part = parse_entity(text) if _ENTITY.fullmatch(text) else self.syntax.unescape(text)
            self.add(HtmlPiece(start, start + len(text), part))
            start += len(text)

    def _extend_kept_span(self, piece: HtmlPiece) -> None:
        """Merge a piece into the one span that stands for an untranslated element."""
        start, block = piece.start, piece.block
        if self._joining:
            last = self.pieces.pop()
            start, block = last.start, block or last.block
        span = Span("boundary" if block else "code", "")
        self.pieces.append(HtmlPiece(start, piece.end, span, block=block))
        self._joining = True

    def _add_start_tag(self, tag: HtmlToken) -> None:
        """Append a start tag and open its element, after closing any that it implicitly ends."""
        while self._open and tag.name in html_tags.ENDED_BY.get(self._open[-1].name, ()):
            self._close_element()
        kept = self.syntax.is_kept(tag, self.is_keeping)
        self._joining &= self.is_keeping
        self._open.append(_Element(tag.name, kept, len(self.pieces)))
        self._open_names[tag.name] += 1
        self.add(self._build_tag_piece(tag))
        if html_tags.is_void(tag) or self.text.endswith("/>", 0, tag.end):
            self._close_element()

    def _add_end_tag(self, tag: HtmlToken) -> None:
        """Append an end tag, and pair it with its start tag if the element is an inline one."""
        piece = self._build_tag_piece(tag)
        if not self._open_names[tag.name]:
            self.add(piece)
            return
        while self._open[-1].name != tag.name:
            self._close_element()
        if not self.is_keeping and not piece.block:
            index = self._open[-1].piece
            self.pieces[index] = _set_kind("open", self.pieces[index])
            piece = _set_kind("close", piece)
        self.add(piece)
        self._close_element()

    def _close_element(self) -> None:
        self._open_names[self._open.pop().name] -= 1

    def _build_tag_piece(self, tag: HtmlToken) -> HtmlPiece:
        """Build the piece for a tag as yet unpaired, with flows for attributes such as `alt`."""
        text, flows, position = "", [], tag.start
        for attribute in html_tags.find_translatable_attributes(tag).values():
            added_quote = "" if attribute.quote else '"'
            text += self.text[position : attribute.start] + added_quote
            value = attribute.value if attribute.quote else attribute.value.replace('"', "&quot;")
            syntax = AttributeValue(self.syntax.loose, quote=attribute.quote or '"')
            flows.append(Flow(len(text), len(text) + len(value), syntax))
            text += value + added_quote
            position = attribute.end
        text += self.text[position : tag.end]
        span = Span(html_tags.classify_unpaired_tag(tag), text, flows=tuple(flows))
        return HtmlPiece(tag.start, tag.end, span, tag, block=tag.name in html_tags.BLOCKS)


def _set_kind(kind: Kind, piece: HtmlPiece) -> HtmlPiece:
    """Return a tag's piece with its span changed to `kind`, and named after the tag."""
    assert piece.tag and isinstance(piece.part, Span)
    return piece._replace(part=piece.part._replace(kind=kind, name=piece.tag.name))
