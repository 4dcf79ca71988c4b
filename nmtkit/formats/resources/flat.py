"""The two formats that are flat lists of keys and values: Java's .properties, Apple's .strings."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Self

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Fault, ReadOptions, TextFile, read_whole
from nmtkit.formats.entries import Entry
from nmtkit.formats.resources.resource import ResourceFile, escape_character, resolve_escapes
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.segment import Syntax

_PROPERTY = re.compile(
    r"""
      [\#!] [^\r\n]*+                                               # a comment
    | (?=\S) (?P<key> (?: \\(?:\r\n?|\n)[ \t\f]*+ | \\. | [^\s=:\\] )*+ )  # app\ title
      [ \t\f]*+ [=:]? [ \t\f]*+
      (?P<value> (?: \\\r\n | \\.? | [^\r\n\\] )*+ )                # Hello, \⏎ world
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_BAD_ESCAPE = re.compile(r"\\u(?![\da-fA-F]{4})")
_CONTINUED = re.compile(r"(\\\\)|\\(?:\r\n?|\n)[ \t\f]*")
_JAVA_SPECIAL = re.compile(r"^[ =:]|[\\\x00-\x1f]")
_JAVA_SPECIAL_IN_ASCII = re.compile(rf"{_JAVA_SPECIAL.pattern}|[^\x00-\x7e]")

_GAP = r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+"
_STRING = r'"(?:[^"\\]++|\\.)*+"|[\w.$:/-]++'
_APPLE_ENTRY = re.compile(
    rf"{_GAP}(?:(?P<key>{_STRING}){_GAP}(?:={_GAP}(?P<value>{_STRING}){_GAP})?;|(?P<rest>.|\Z))",
    re.DOTALL,
)
_APPLE_SPECIAL = re.compile(r'[\\"\x00-\x1f]')


class PropertiesFile(ResourceFile):
    """A Java .properties file. A value that has `{0}` is a MessageFormat pattern."""

    comment_pattern = r"^[ \t]*[#!].*"
    printf = "java-printf"
    may_be_settings = True

    def parse(self) -> Entry:
        entries = []
        for line in _PROPERTY.finditer(self.file.text):
            if line["key"] is not None:
                key, value = map(_decode_property, line.group("key", "value"))
                entries.append(Entry(key, *line.span(), value, line.span("value")))
        return _build_root(entries, self.file.text)

    def read_file(self, source: Source, options: ReadOptions) -> TextFile:
        """Read the file as Java does: as UTF-8, or as ISO-8859-1 if it is not that."""
        data = read_whole(source)
        try:
            return TextFile.from_bytes(source.name, data, options.encoding)
        except NmtkitError:
            if options.encoding or b"\0" in data:
                raise
            return TextFile.from_bytes(source.name, data, "latin-1")

    def encode(self, text: str) -> bytes:
        """Encode a merged file. What was copied from a source in UTF-8 may need escapes."""
        is_latin = self.file.encoding == "latin-1"
        return super().encode(re.sub(r"[^\0-\xff]", escape_character, text) if is_latin else text)

    def list_faults(self, source: Self) -> Iterator[Fault]:
        yield from super().list_faults(source)
        for entry in self.root.children or ():
            if _BAD_ESCAPE.search(self.file.text[entry.start : entry.end].replace("\\\\", "")):
                line = self.file.find_line_number(entry.start)
                yield Fault(
                    line, entry.key, "syntax", "\\u must be followed by four hexadecimal digits"
                )

    def choose_layers(self, text: str, markup: str) -> Syntax:
        if re.search(r"\{\d+\s*[,}]", text):
            return detect_syntax(text, markup, FormatString("java"))
        return super().choose_layers(text, markup)

    @cached_property
    def _special(self) -> re.Pattern[str]:
        """The characters to escape. Java may read Latin-1, unless the file already needs UTF-8."""
        in_utf8 = self.file.encoding == "utf-8" and not self.file.text.isascii()
        return _JAVA_SPECIAL if in_utf8 else _JAVA_SPECIAL_IN_ASCII

    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        return self._special.sub(escape_character, text)


class StringsFile(ResourceFile):
    """An Apple .strings file, of entries such as `"key" = "value";`."""

    comment_pattern = r"//[^\r\n]*|/\*.*?\*/"
    printf = "objc"

    def parse(self) -> Entry:
        entries = []
        for found in _APPLE_ENTRY.finditer(self.file.text):
            if found["rest"]:
                message = 'not a valid .strings file; "key" = "value"; is expected here'
                raise self.file.make_error(found.start("rest"), message)
            if found["key"]:
                key, value = map(_decode_string, (found["key"], found["value"] or found["key"]))
                value_span = found.span("value") if found["value"] else None
                entries.append(Entry(key, found.start("key"), found.end(), value, value_span))
        return _build_root(entries, self.file.text)

    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        return '"' + _APPLE_SPECIAL.sub(partial(escape_character, unicode_letter="U"), text) + '"'


def _build_root(entries: list[Entry], text: str) -> Entry:
    """Return the root entry of a flat file, to which new entries are added at the end."""
    end = entries[-1].end if entries else len(text.rstrip())
    return Entry("", 0, end, children=entries, opening=end)


def _decode_property(written: str) -> str:
    """Join the continued lines of a .properties key or value, and resolve its escapes."""
    return resolve_escapes(_CONTINUED.sub(r"\1", written))


def _decode_string(written: str) -> str:
    """Remove any quotes around a .strings key or value, and resolve its escapes."""
    return resolve_escapes(written[1:-1] if written.startswith('"') else written)
