"""The content of an XML element: text, and the inline codes of XLIFF and Android."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from nmtkit.markup.segment import (
    InvalidTranslation,
    Kind,
    Segment,
    Span,
    Syntax,
    build_segment,
    stack_syntaxes,
)

_TOKEN = re.compile(
    r"""
      <!\[CDATA\[ (?P<cdata>.*?) \]\]>                       # <![CDATA[a < b]]>
    | (?P<aside> <!--.*?--> | <\?.*?\?> )                    # <!-- a comment -->
    | <(?P<closing>/)? (?P<name>[^\s<>/!?]++)                # <g id="1">, </g>, <x/>
      (?: [^<>"'/]++ | "[^<"]*+" | '[^<']*+' )*+ (?P<empty>/)? >
    | &(?: \#(?P<decimal>\d{1,12}) | \#x(?P<hex>[\da-fA-F]{1,12}) | (?P<entity>[\w.:-]++) );
    | [^<&]++ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WRAP = re.compile(r"(?<=\S)[ \t]*+\n[ \t]++(?=\S)")

_NATIVE = frozenset({"bpt", "ept", "it", "ph", "ut", "xliff:g"})  # these hold code, not text
_PROTECTED = re.compile(r"""\s(?:translate\s*=\s*["']no|mtype\s*=\s*["']protected)["']""")
_ORDERED = re.compile(r"""\scanReorder\s*=\s*["'](?:no|firstNo)["']|%[-#+0-9.]*[a-zA-Z]""")
# Codes that open and close a stretch without being nested elements: the opener of each closer.
_OPENED_BY = {"ex": "bx", "ept": "bpt", "ec": "sc", "em": "sm"}
# Angular and lupdate name what a placeholder stands for.
_HALF = re.compile(r"""\s(?:id|equiv)=["'](START|CLOSE)_(\w+?)(?:_\d+)?["']""")
_BREAK = re.compile(r"""=\s*["'](?:lb|xlf:lb|LINE_BREAK|x-ch-0x[aA])["']|^<br\b""")
_EQUIVALENT = re.compile(r"""\s(?:equiv-text|disp)\s*=\s*(["'])(.+?)\1""")


@dataclass(frozen=True)
class Xml(Syntax):
    """The syntax of an XML element's content, in which each inline element gives spans."""

    wraps: bool = False  # a line break before an indentation only wraps the text

    def parse(self, text: str) -> Segment:
        segment = build_segment(_parse_parts(text.replace("\r\n", "\n")))
        if not self.wraps:
            return segment
        return tuple(_WRAP.sub(" ", part) if isinstance(part, str) else part for part in segment)

    def write(self, segment: Segment) -> str:
        return "".join(escape_xml(part) if isinstance(part, str) else part.text for part in segment)


XML = Xml()


@dataclass(frozen=True)
class XmlFragment(Xml):
    """The syntax of XML of any schema, in which two elements that touch hold separate texts."""

    kept: tuple[str, ...] = ()  # the names of the elements whose content is not translated
    separates: bool = True

    @property
    def grammar(self) -> Syntax:
        return replace(self, separates=False)

    def parse(self, text: str) -> Segment:
        parts = list(build_segment(_parse_parts(text, self.kept)))
        if not self.separates:
            return tuple(parts)
        solid = [
            (n, part)
            for n, part in enumerate(parts)
            if isinstance(part, Span) or part.strip() or "\n" not in part
        ]
        for (_, before), (place, after) in pairwise(solid):
            if (
                isinstance(before, Span)
                and isinstance(after, Span)
                and (before.kind, after.kind) == ("close", "open")
            ):
                parts[place] = after._replace(kind="boundary")
        return tuple(parts)


def detect_inner_syntax(outer: Syntax, content: str, detect: Callable[[str], Syntax]) -> Syntax:
    """Return `outer` stacked with what `detect` finds in the content that `outer` leaves."""
    text = "".join(part if isinstance(part, str) else "x" for part in outer.parse(content))
    return stack_syntaxes(outer, detect(text))


def escape_xml(text: str) -> str:
    """Escape text for an XML element. A control character raises `InvalidTranslation`."""
    if _FORBIDDEN.search(text):
        raise InvalidTranslation("it has a control character, which XML cannot hold")
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")


def strip_inline_codes(text: str) -> str:
    """Return XML content as plain text for training: without tags, and placeholders as text."""
    parts = XML.parse(text)
    return "".join(part if isinstance(part, str) else _to_plain_text(part) for part in parts)


def _to_plain_text(span: Span) -> str:
    """Return the training text for a span: a placeholder's equivalent text, a space or nothing."""
    if span.kind != "code":
        return " " if span.kind == "boundary" else ""
    equivalent = _EQUIVALENT.search(span.text)
    tokens = _TOKEN.finditer(equivalent[2] if equivalent else span.text)
    return "".join(_decode_token(token) or "" for token in tokens) or "{0}"


def _parse_parts(text: str, kept: Container[str] = _NATIVE) -> Iterator[str | Span]:
    """Yield the unescaped text and the spans of an XML element's content."""
    tokens = _TOKEN.finditer(text)
    for token in tokens:
        name = token["name"]
        if (read := _decode_token(token)) is not None:
            yield read
        elif not name:
            yield Span("void" if token["aside"] else "code", token[0])
        elif token["closing"]:
            yield Span("close", token[0], name)
        elif token["empty"]:
            yield _build_code_span(name, token[0])
        elif name in kept or _PROTECTED.search(token[0]):
            yield _build_code_span(name, text[token.start() : _skip_element(token, tokens)])
        else:
            yield Span("open", token[0], name, ordered=bool(_ORDERED.search(token[0])))


def _decode_token(token: re.Match[str]) -> str | None:
    """Return the text that a token stands for, or None for markup or a custom entity."""
    if token["decimal"] or token["hex"]:
        number = int(token["decimal"]) if token["decimal"] else int(token["hex"], 16)
        return chr(number) if number < 0x110000 else token[0]
    if token["entity"]:
        return _ENTITIES.get(token["entity"])
    if token["name"] or token["aside"]:
        return None
    return token[0] if token["cdata"] is None else token["cdata"]


def _skip_element(start: re.Match[str], tokens: Iterator[re.Match[str]]) -> int:
    """Consume the tokens up to the end tag that matches `start`, and return where that ends."""
    depth = 1
    for token in tokens:
        if token["name"] == start["name"] and not token["empty"]:
            depth += -1 if token["closing"] else 1
            if depth == 0:
                return token.end()
    return len(start.string)


def _build_code_span(name: str, text: str) -> Span:
    """Build the span for a whole inline element without translatable text, such as `<ph>`."""
    name = name.rpartition(":")[2]
    kind: Kind = "code"
    shared = ""
    if name in _OPENED_BY.values():
        kind, shared = "open", name
    elif name in _OPENED_BY:
        kind, shared = "close", _OPENED_BY[name]
    elif half := _HALF.search(text):
        kind, shared = "open" if half[1] == "START" else "close", half[2]
    elif _BREAK.search(text):
        kind = "boundary"
    elif name == "it":
        kind = "void"
    return Span(kind, text, shared, ordered=bool(_ORDERED.search(text)))
