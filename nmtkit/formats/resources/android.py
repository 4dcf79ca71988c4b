"""Android's strings.xml: strings, plurals and arrays, with aapt's escapes and quotes."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import xor
from pathlib import Path
from typing import Self

from nmtkit.errors import quote
from nmtkit.formats import xml
from nmtkit.formats.document import Draft, Edit, Fault, ReadOptions, TextFile, Unit, apply_edits
from nmtkit.formats.entries import Entry, KeyPath, pair_entries, walk_entries
from nmtkit.formats.resources.resource import ResourceFile, escape_character, resolve_escapes
from nmtkit.formats.xml import XmlElement
from nmtkit.io.reader import Source
from nmtkit.markup.segment import (
    PLAIN,
    Segment,
    Span,
    Syntax,
    build_segment,
    flatten_segment,
    list_layers,
    stack_syntaxes,
)
from nmtkit.markup.xml import XML, strip_inline_codes
from nmtkit.text.plurals import PLURAL_CATEGORIES

_PIECE = re.compile(r'\\u[\da-fA-F]{4}|\\.?|"|[ \t\r\n]+|[^\\" \t\r\n]+', re.DOTALL)
_SPECIAL = re.compile(r"""[\\'"\x00-\x1f]|(?<= )[ ]""")

_REFERENCE = re.compile(r"\s*(?:\?|@(?:null|empty|[\w.:*+]+/))")
_BARE_QUESTION = re.compile(r"\s*\?(?![\w.:]+/)")  # aapt takes it for a theme's attribute
_XLIFF_TAG = re.compile(r"</?xliff:g\b[^<>]*>")
# As aapt reads it: a sign at the very end is none, and some letters make the text a date's format.
_PERCENT = re.compile(
    r"(?s)%(?:(?P<escape>[%n])|(?P<number>\d+\$)?(?=.)[-#+ ,(\d]*(?:(?P<date>[DFKMWZkmwyz])|.?))"
)
_STORED = re.compile(r""":(?:entryValues|key|dependency)\s*=\s*["']@((?:array|string)/[\w.]+)""")
_IDENTIFIER = re.compile(r"[a-z\d_.-]+|[A-Z\d_]+")


class AndroidFile(ResourceFile):
    """An Android resource file, in which each string, plural form and array item is a unit."""

    printf = "java-printf"
    has_exact_zero = False

    def read_file(self, source: Source, options: ReadOptions) -> TextFile:
        return xml.read_xml(source, options)

    def parse(self) -> Entry:
        root = xml.parse_xml(self.file, "resources", "an Android file of strings")
        self._with_codes: set[int] = set()  # the starts of the entries with inline XML
        self._strings: dict[int, XmlElement] = {}  # each <string>, by its start
        self._stored = (
            _find_stored_values(Path(self.file.name), root) if self.options.languages else set()
        )
        return self._parse_element(root, "", translatable=True)

    def _parse_element(self, element: XmlElement, key: str, translatable: bool) -> Entry:
        """Return the entry for an element: a container with its children, or a single value."""
        translatable = translatable and element.attributes.get("translatable") != "false"
        entry = Entry(key, element.start, element.end, optional=not translatable)
        if element.attributes.get("formatted") == "false":
            entry.flags = frozenset({"unformatted"})
        content = element.content
        if element.tag == "string":
            self._strings[element.start] = element
        if element.tag in ("resources", "plurals", "string-array", "array"):
            if not element.is_empty_tag:
                entry.opening = element.inner_start
                entry.style = "array" if element.tag.endswith("array") else ""
                numbers = range(len(element.children))
                entry.children = [self._parse_child(element, n, translatable) for n in numbers]
                self._share_codes(entry.children if element.tag == "plurals" else [])
        elif not translatable or _REFERENCE.match(content):
            entry.value = content
        else:
            entry.value = self._read_value(content, entry)
            entry.value_span = element.inner_start, element.inner_end
        return entry

    def _share_codes(self, forms: list[Entry]) -> None:
        """Read all of a plural's forms as XML if one has codes, since each may need its count."""
        if any(form.start in self._with_codes for form in forms):
            for form in forms:
                if form.value_span and form.start not in self._with_codes:
                    form.value = form.value.replace("&", "&amp;").replace("<", "&lt;")
                    self._with_codes.add(form.start)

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
        return self._parse_element(
            child, key, translatable and has_text and key not in self._stored
        )

    def _read_value(self, content: str, entry: Entry) -> str:
        """Return the text of a value's raw XML, and note if the entry has inline codes."""
        text, syntax = xml.decode_content(content)
        if syntax == PLAIN:
            return flatten_segment(_resolve_text((text,)))
        self._with_codes.add(entry.start)
        return XML.write(_resolve_text(XML.parse(text)))

    def add_declarations(self, text: str) -> str:
        return xml.add_declarations(self.file.text, text)

    def choose_syntax(self, entry: Entry, text: str) -> Syntax:
        if entry.start not in self._with_codes:
            return self.detect_syntax(text)
        # Only the text around an <xliff:g> is translated, but a directive in one formats it all.
        return stack_syntaxes(XML, self.detect_syntax(_show_codes(text, hides_tags=True)))

    def show_value(self, entry: Entry) -> str:
        return _show_codes(entry.value) if entry.start in self._with_codes else entry.value

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        start = self.entries[unit.id].start
        self._with_codes -= {start}
        self._with_codes |= {start} if XML in list_layers(unit.syntax.grammar) else set()
        warnings = super().fill(unit, draft)
        self.edits += self._mark_unformatted(self.entries[unit.id], draft.text)
        return warnings

    def paste_value(self, entry: Entry, value: str) -> str | None:
        text = super().paste_value(entry, value)
        edits = self._mark_unformatted(entry, value)
        return text and apply_edits(text, [Edit(0, b - a, tag) for a, b, tag in edits])

    def _mark_unformatted(self, entry: Entry, text: str) -> list[Edit]:
        """Return any edit that aapt needs to accept a string such as `20 % et 80 %`."""
        element = self._strings.get(entry.start)
        if not element or "unformatted" in entry.flags or not _has_unnumbered_arguments(text):
            return []
        return [element.build_attribute_edit({"formatted": "false"})]

    def list_faults(self, source: Self) -> Iterator[Fault]:
        """Yield the usual faults, what aapt refuses, and arrays of another length."""
        yield from super().list_faults(source)
        for keys, entry in walk_entries(self.root):
            if detail := self._explain_refusal(keys, entry):
                yield Fault(
                    self.file.find_line_number(entry.start), ".".join(keys), "syntax", detail
                )
        for keys, original, entry in pair_entries(source.root, self.root):
            wanted, found = (len(one.children or ()) for one in (original, entry))
            line = self.file.find_line_number(entry.start)
            if original.is_list and wanted != found:
                detail = f"it has {found} item(s), but its source has {wanted}"
                yield Fault(line, ".".join(keys), "syntax", detail)
            if original.value_span and not entry.value_span and _BARE_QUESTION.match(entry.value):
                yield Fault(line, ".".join(keys), "syntax", "a first ? must be written \\?")
            # Gradle only warns of this, so a source that has it shows that the app builds.
            if self._mark_unformatted(entry, entry.value) and not source._mark_unformatted(
                original, original.value
            ):
                detail = 'several % signs need numbers, as in %1$s, or else formatted="false"'
                yield Fault(line, ".".join(keys), "syntax", detail)

    def _explain_refusal(self, keys: KeyPath, entry: Entry) -> str:
        """Return why aapt does not compile an entry, or "" if it does."""
        if len(keys) == 2 and keys[0].startswith("plurals/") and entry.key not in PLURAL_CATEGORIES:
            return f"{quote(entry.key)} is no plural category"
        if not entry.value_span:
            return ""
        written = XML.parse(self.file.text[slice(*entry.value_span)])
        pieces = _PIECE.findall("".join(part for part in written if isinstance(part, str)))
        is_quoted = accumulate((piece == '"' for piece in pieces), xor)
        if any("'" in p and p[0] != "\\" and not q for p, q in zip(pieces, is_quoted, strict=True)):
            return "an apostrophe must be written \\'"
        if "\\u" in pieces:
            return "\\u must be followed by four hexadecimal digits"
        return ""

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        if self.entries[unit.id].start in self._with_codes:
            return [(strip_inline_codes(unit.source), strip_inline_codes(unit.target))]
        return super().split_into_training_pairs(unit)

    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        if entry.start in self._with_codes:
            written = XML.write(_escape_text(XML.parse(text)))
            return xml.encode_content(written, written, self.file) if "<" in written else written
        return xml.encode_content(flatten_segment(_escape_text((text,))), original, self.file)


def _show_codes(text: str, hides_tags: bool = False) -> str:
    """Return a value with inline XML as the app gets it, which has no <xliff:g>."""
    parts = XML.parse(_XLIFF_TAG.sub("", text))
    return "".join(p if isinstance(p, str) else "x" if hides_tags else p.text for p in parts)


def _has_unnumbered_arguments(text: str) -> bool:
    """Tell whether aapt finds several arguments in a text, of which not all are numbered."""
    found = [sign for sign in _PERCENT.finditer(text) if not sign["escape"]]
    is_date = any(sign["date"] for sign in found)
    return len(found) > 1 and not is_date and not all(sign["number"] for sign in found)


def _find_stored_values(path: Path, root: XmlElement) -> set[str]:
    """Return the keys of the resources that an app stores or compares, and so never shows.

    Its preference screens name them, and an array of identifiers may say so by its own name.
    """
    screens = path.parent.parent.glob("xml*/*.xml") if path.parent.name.startswith("values") else ()
    texts = (screen.read_text("utf-8", "replace") for screen in screens if screen.is_file())
    names = {name for text in texts for name in _STORED.findall(text)}
    keys = {name.replace("array/", "string-array/").removeprefix("string/") for name in names}
    for array in root.find_all("string-array", "array"):
        name, items = array.attributes.get("name", ""), [item.content for item in array.children]
        if re.search("(?i)values?$", name) and all(map(_IDENTIFIER.fullmatch, items)):
            keys.add(f"string-array/{name}")
        if f"string-array/{name}" in keys:
            keys |= {item.strip().removeprefix("@string/") for item in items if "@string/" in item}
    return keys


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
