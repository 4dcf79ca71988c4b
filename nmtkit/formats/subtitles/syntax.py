"""The tags and entities inside a cue's text."""

import html
import re
from dataclasses import dataclass

from nmtkit.formats.breaking import one_line
from nmtkit.markup.segment import InvalidTranslation, Segment, Span, Syntax, build_segment

ENTITY = re.compile(r"(&#?\w+;)")
LINE_BREAK = re.compile(r"[\r\n\u2028\u2029]|(?i:</?br\b)")
_OPENING_TAG = re.compile(r"<(?!(?i:br)\b|v\b|ruby\b|rt\b)([A-Za-z]+)[^<>\r\n]*(?<!/)>")
_CLOSING_TAG = re.compile(r"</([A-Za-z]+)>")


@dataclass(frozen=True)
class CueSyntax(Syntax):
    tag: re.Pattern[str]
    escapes: bool  # whether players read `&lt;` as `<`
    arrow: str  # written for -->
    reserved: re.Pattern[str] | None = None  # what cannot be escaped, so that none may be added

    def pieces(self, text: str) -> list[str]:
        """Text and tags in turn."""
        return re.split(f"({self.tag.pattern})", text, flags=self.tag.flags)

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        for index, piece in enumerate(self.pieces(text)):
            parts += [tag_span(piece)] if index % 2 else map(self._read, ENTITY.split(piece))
        return build_segment(parts)

    def _read(self, text: str) -> str | Span:
        """The model reads `don't` for `don&#39;t`. What could be syntax stays an entity."""
        if not ENTITY.fullmatch(text):
            return text
        character = html.unescape(text).replace("\xa0", " ")
        is_plain = len(character) == 1 and character.isprintable()
        can_be_written = self.escapes or character not in "<>&{}\\"
        return character if is_plain and can_be_written else Span("code", text)

    def write(self, segment: Segment) -> str:
        parts = [part.text if isinstance(part, Span) else self._escaped(part) for part in segment]
        return one_line("".join(parts))

    def _escaped(self, text: str) -> str:
        return html.escape(text, quote=False) if self.escapes else text


def tag_span(tag: str) -> Span:
    """Only a tag that styles words opens or closes."""
    if opening := _OPENING_TAG.fullmatch(tag):
        return Span("open", tag, opening[1].lower())
    if closing := _CLOSING_TAG.fullmatch(tag):
        return Span("close", tag, closing[1].lower())
    return Span("void", tag)


def still_open(tags: list[str]) -> list[Span]:
    """Those of the tags that the others do not close."""
    opened: list[Span] = []
    for tag in map(tag_span, tags):
        if tag.kind == "open":
            opened.append(tag)
        elif not opened or opened.pop().name != tag.name:
            raise InvalidTranslation("its tags are not nested")
    return opened
