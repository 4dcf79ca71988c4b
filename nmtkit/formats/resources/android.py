"""Android's strings.xml: strings, plurals and arrays, with aapt's escapes and quotes."""

import re
from collections.abc import Iterable

from nmtkit.formats import xml
from nmtkit.formats.document import ReadOptions, TextFile, Unit
from nmtkit.formats.entries import Entry
from nmtkit.formats.resources.resource import ResourceFile, escape_character, resolve_escapes
from nmtkit.formats.xml import XmlElement
from nmtkit.io.reader import Source
from nmtkit.markup.format_strings import detect_placeholder_syntax
from nmtkit.markup.segment import PLAIN, Segment, Span, Syntax, build_segment, flatten_segment
from nmtkit.markup.xml import XML, detect_inner_syntax, strip_inline_codes

_PIECE = re.compile(r'\\u[\da-fA-F]{4}|\\.?|"|[ \t\r\n]+|[^\\" \t\r\n]+', re.DOTALL)
_SPECIAL = re.compile(r"""[\\'"\x00-\x1f]|(?<= )[ ]""")


class AndroidFile(ResourceFile):
    """An Android resource file, in which each string, plural form and array item is a unit."""

    def read_file(self, source: Source, options: ReadOptions) -> TextFile:
        return xml.read_xml(source, options)

    def parse(self) -> Entry:
        root = xml.parse_xml(self.file, "resources", "an Android file of strings")
        self._with_codes: set[int] = set()  # the starts of the entries with inline XML
        return self._parse_element(root, "", translatable=True)

    def _parse_element(self, element: XmlElement, key: str, translatable: bool) -> Entry:
        """Return the entry for an element: a container with its children, or a single value."""
        translatable = translatable and element.attributes.get("translatable") != "false"
        entry = Entry(key, element.start, element.end, optional=not translatable)
        if element.attributes.get("formatted") == "false":
            entry.flags = frozenset({"unformatted"})
        content = element.content
        if element.tag in ("resources", "plurals", "string-array", "array"):
            if not element.is_empty_tag:
                entry.opening = element.inner_start
                entry.style = "array" if element.tag.endswith("array") else ""
                numbers = range(len(element.children))
                entry.children = [self._parse_child(element, n, translatable) for n in numbers]
        elif not translatable or content.lstrip().startswith(("@", "?")):  # a reference
            entry.value = content
        else:
            entry.value = self._read_value(content, entry)
            entry.value_span = element.inner_start, element.inner_end
        return entry

    def _parse_child(self, parent: XmlElement, number: int, translatable: bool) -> Entry:
        """Return the entry for a parent's child with this index, keyed as Android names it."""
        child = parent.children[number]
        attributes = child.attributes
        if parent.tag != "resources":
            return self._parse_element(child, attributes.get("quantity", str(number)), translatable)
        # Each type of resource has names of its own.
        kind = attributes.get("type", "") if child.tag == "item" else child.tag
        key = "/".join(filter(None, (attributes.get("name"), attributes.get("product"))))
        key = key if kind == "string" else f"{kind}/{key}"
        has_text = kind in ("string", "plurals", "string-array")
        return self._parse_element(child, key, translatable and has_text)

    def _read_value(self, content: str, entry: Entry) -> str:
        """Return the text of a value's raw XML, and note if the entry has inline codes."""
        text, syntax = xml.decode_content(content)
        if syntax == PLAIN:
            return flatten_segment(_resolve_text((text,)))
        self._with_codes.add(entry.start)
        return XML.write(_resolve_text(XML.parse(text)))

    def add_declarations(self, text: str) -> str:
        return xml.add_declarations(self.file.text, text)

    def choose_syntax(self, entry: Entry, markup: str) -> Syntax:
        outer = XML if entry.start in self._with_codes else PLAIN
        placeholders = detect_placeholder_syntax(entry.value, "java-printf")
        return detect_inner_syntax(outer, entry.value, markup, placeholders)

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        if self.entries[unit.id].start in self._with_codes:
            return [(strip_inline_codes(unit.source), strip_inline_codes(unit.target))]
        return super().split_into_training_pairs(unit)

    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        if entry.start in self._with_codes:
            return xml.encode_content(XML.write(_escape_text(XML.parse(text))), original, self.file)
        return xml.encode_content(flatten_segment(_escape_text((text,))), original, self.file)


def _resolve_text(segment: Segment) -> Segment:
    """Resolve aapt's quotes and escapes, giving the text as the app shows it.

    Outside double quotes, a run of white space becomes one space, or none at either end.
    """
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
    return tuple(resolve_escapes(p) if isinstance(p, str) else p for p in build_segment(parts))


def _escape_text(segment: Segment) -> Segment:
    """Escape the characters of a translation that aapt would drop or take for syntax."""
    parts = [_SPECIAL.sub(escape_character, p) if isinstance(p, str) else p for p in segment]
    if isinstance(parts[0], str):  # `@` and `?` would begin a reference
        parts[0] = re.sub("^[@? ]", escape_character, parts[0])
    if isinstance(parts[-1], str):
        parts[-1] = re.sub(r" \Z", escape_character, parts[-1])
    return tuple(parts)
