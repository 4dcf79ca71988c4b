"""Android's strings.xml: strings, plurals and arrays, with aapt's escapes and quotes."""

import re
from collections.abc import Iterable

from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.entries import Entry
from nmtkit.formats.resources.escapes import escape, unescaped
from nmtkit.formats.resources.resource import Resource
from nmtkit.formats.xml import Element, parse_xml, quoted, read_xml, unquoted
from nmtkit.io.reader import Source
from nmtkit.markup.format_strings import detect_placeholder_syntax
from nmtkit.markup.segment import PLAIN, Segment, Span, Syntax, build_segment, flatten_segment
from nmtkit.markup.xml import XML, detect_inner_syntax, strip_inline_codes

_PIECE = re.compile(r'\\u[\da-fA-F]{4}|\\.?|"|[ \t\r\n]+|[^\\" \t\r\n]+', re.DOTALL)
_SPECIAL = re.compile(r"""[\\'"\x00-\x1f]|(?<= )[ ]""")


class Android(Resource):
    def parse(self) -> Entry:
        root = parse_xml(self.file, "resources", "an Android file of strings")
        self._with_codes: set[int] = set()  # the starts of such entries
        return self._entry(root, "", translatable=True)

    def _entry(self, element: Element, key: str, translatable: bool) -> Entry:
        translatable &= element.attributes.get("translatable") != "false"
        entry = Entry(key, element.start, element.end, optional=not translatable)
        inside = element.inside(self.file)
        if element.tag in ("resources", "plurals", "string-array", "array"):
            if not element.is_empty_tag:
                entry.opening = element.inner_start
                entry.children = [
                    self._child(element, number, translatable)
                    for number in range(len(element.children))
                ]
        elif not translatable or inside.lstrip().startswith(("@", "?")):  # a reference
            entry.value = inside
        else:
            entry.value = self._value(inside, entry)
            entry.inner = element.inner_start, element.inner_end
        return entry

    def _child(self, parent: Element, number: int, translatable: bool) -> Entry:
        child = parent.children[number]
        attributes = child.attributes
        if parent.tag != "resources":
            return self._entry(child, attributes.get("quantity", str(number)), translatable)
        # Each type of resource has names of its own.
        kind = attributes.get("type", "") if child.tag == "item" else child.tag
        key = "/".join(filter(None, (attributes.get("name"), attributes.get("product"))))
        key = key if kind == "string" else f"{kind}/{key}"
        has_text = kind in ("string", "plurals", "string-array")
        return self._entry(child, key, translatable and has_text)

    def _value(self, inside: str, entry: Entry) -> str:
        text, syntax = unquoted(inside)
        if syntax == PLAIN:
            return flatten_segment(_resolved((text,)))
        self._with_codes.add(entry.start)
        return XML.write(_resolved(XML.parse(text)))

    def syntax(self, entry: Entry, markup: str) -> Syntax:
        outer = XML if entry.start in self._with_codes else PLAIN
        return detect_inner_syntax(
            outer, entry.value, markup, detect_placeholder_syntax(entry.value, "java-printf")
        )

    def lines(self, unit: Unit) -> Iterable[tuple[str, str]]:
        if self.entries[unit.id].start in self._with_codes:
            return [(strip_inline_codes(unit.source), strip_inline_codes(unit.target))]
        return super().lines(unit)

    def quoted(self, text: str, like: str, entry: Entry) -> str:
        if entry.start in self._with_codes:
            return quoted(XML.write(_escaped(XML.parse(text))), like, self.file)
        return quoted(flatten_segment(_escaped((text,))), like, self.file)


def _resolved(segment: Segment) -> Segment:
    """The text as the app shows it. Outside double quotes, white space is one space or none."""
    pieces: list[str | Span] = []
    for part in segment:
        pieces += _PIECE.findall(part) if isinstance(part, str) else [part]
    parts: list[str | Span] = []
    in_quotes = False
    for number, piece in enumerate(pieces):
        if isinstance(piece, Span):
            parts.append(piece)
        elif piece == '"':
            in_quotes = not in_quotes
        elif in_quotes or piece[0] not in " \t\r\n":
            parts.append(piece)
        elif 0 < number < len(pieces) - 1:
            parts.append(" ")
    return tuple(unescaped(p) if isinstance(p, str) else p for p in build_segment(parts))


def _escaped(segment: Segment) -> Segment:
    parts = [_SPECIAL.sub(escape, part) if isinstance(part, str) else part for part in segment]
    if isinstance(parts[0], str):  # `@` and `?` would begin a reference
        parts[0] = re.sub("^[@? ]", escape, parts[0])
    if isinstance(parts[-1], str):
        parts[-1] = re.sub(r" \Z", escape, parts[-1])
    return tuple(parts)


def read(source: Source, reading: ReadOptions) -> Android:
    return Android(read_xml(source, reading), reading)
