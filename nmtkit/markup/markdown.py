"""Markdown inside a string. Labels, alt texts and titles are translated, and the rest is kept."""

import re
from dataclasses import dataclass, replace

import regex
from pyromark.event import BrokenLink

from nmtkit.markup.emphasis import reading_of, tightened
from nmtkit.markup.markdown_spans import SpanReader
from nmtkit.markup.segment import Invalid, Segment, Span, Syntax, segment_of

IN_BRACKETS = r"[\[\]\\`$]|<(?!\s)"

_NO_BLOCK = "x "  # before a text, it keeps a mark such as `1.` from beginning a block
_EMPHASIS = {"*", "**", "_", "__", "~", "~~"}
_NOTHING = Span("boundary", "")
# What may need a backslash. Each is escaped only if the text would be misread without that.
_SIGNS = (
    *(re.escape(sign) for sign in "\\*`[]$~{"),
    r"&(?=#?\w+;)",  # &amp;
    r"<(?!\s)",  # <b>
    r"(?<![^\W_])_|_(?![^\W_])",  # _word_, but not snake_case
    r"!\Z|\A[(:]",  # before a link, and after one
    r"\A[-+>#=]|(?<=\A\d{1,9})[.)](?=\s|\Z)",  # - 1.
)


@dataclass(frozen=True)
class Markdown(Syntax):
    labels: frozenset[str] | None = None  # the link labels that its page defines, if it has a page
    inline: bool = False  # it is a heading's text or a cell's, and holds no blocks
    wraps: bool = True  # a single line break only wraps a paragraph
    escaped: tuple[str, ...] = ()  # signs that count where it stands, though not in a string alone

    def parse(self, text: str) -> Segment:
        prefix = _NO_BLOCK if self.inline else ""
        alt = self.within(IN_BRACKETS)
        first, *rest = SpanReader(prefix + text, self._link, self.wraps, alt).segment() or ("",)
        return segment_of([first[len(prefix) :] if isinstance(first, str) else first, *rest])

    def write(self, segment: Segment) -> str:
        segment = tightened(segment, lambda tag: tag.name in _EMPHASIS)
        wanted = reading_of(segment)

        def reads_back(signs: list[str], entities: bool) -> bool:
            return reading_of(self.parse(self._written(segment, signs, entities))) == wanted

        if reads_back([], entities=False):
            return self._written(segment, [], entities=False)
        texts = [part.strip() for part in segment if isinstance(part, str)]
        signs = [sign for sign in _SIGNS if any(regex.search(sign, text) for text in texts)]
        entities = not reads_back(signs, entities=False)
        if entities and not reads_back(signs, entities):
            raise Invalid("Markdown would read its emphasis or its links otherwise")
        for sign in signs[::-1]:
            fewer = [other for other in signs if other != sign]
            if reads_back(fewer, entities):
                signs = fewer
        return self._written(segment, signs, entities)

    def within(self, *escaped: str, inline: bool = True) -> "Markdown":
        """This syntax for a place where those signs count too."""
        return replace(self, inline=inline, escaped=(*self.escaped, *escaped))

    def _written(self, segment: Segment, signs: list[str], entities: bool) -> str:
        escaped = regex.compile("|".join([*signs, *self.escaped]) or "(?!)")
        parts = ["" if self.inline else _NOTHING, *segment, _NOTHING]
        written = []
        for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
            if isinstance(part, Span):
                written.append(" " + part.text if _would_fuse(before, part) else part.text)
            else:
                text = escaped.sub(_escape, _on_one_line(part, before, after))
                written.append(_with_entities(text, before, after) if entities else text)
        return "".join(written)

    def _link(self, link: BrokenLink) -> tuple[str, str] | None:
        """Whether a reference is a link. Without a page, only `[label][name]` is taken for one."""
        if self.labels is None:
            return ("", "") if link["link_type"] == "Reference" else None
        return ("", "") if label_of(link["reference"]) in self.labels else None


MARKDOWN = Markdown()


def label_of(reference: str) -> str:
    return " ".join(reference.casefold().split())


def _on_one_line(text: str, before: str | Span, after: str | Span) -> str:
    """The text without line breaks, or spaces at the ends of a line, which have a meaning."""
    text = re.sub(r"[\r\n]\s*", " ", text)
    if _is_layout(before):
        text = text.lstrip(" \t")
    return text.rstrip(" \t") if _is_layout(after) else text


def _is_layout(part: str | Span) -> bool:
    """Whether it ends a line or a block. A tag such as `<br>` does neither to the parser."""
    return isinstance(part, Span) and part.kind == "boundary" and part.text[:1] not in ("<", "{")


def _would_fuse(before: str | Span, mark: Span) -> bool:
    """`_a__b_` is not two emphasised words, and Markdown has no gap that shows as nothing."""
    closes = isinstance(before, Span) and before.kind == "close" and before.text == mark.text
    return closes and mark.kind == "open"


def _with_entities(text: str, before: str | Span, after: str | Span) -> str:
    """A mark between a letter and punctuation does not count, but an entity is no letter."""
    if isinstance(after, Span) and after.kind == "open" and after.name in _EMPHASIS:
        text = re.sub(r"[^\W_]\Z", _entity, text)
    if isinstance(before, Span) and before.kind == "close" and before.name in _EMPHASIS:
        text = re.sub(r"\A[^\W_]", _entity, text)
    return text


def _escape(sign: re.Match[str]) -> str:
    """`&lt;` also holds within an HTML block, and in dialects older than CommonMark."""
    return "&lt;" if sign[0] == "<" else "\\" + sign[0]


def _entity(letter: re.Match[str]) -> str:
    return f"&#{ord(letter[0])};"
