"""Apple's .strings files."""

import re
from functools import partial

from nmtkit.formats.document import ReadOptions
from nmtkit.formats.entries import Entry, TextFile
from nmtkit.formats.resources.escapes import escape, unescaped
from nmtkit.formats.resources.resource import Resource
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import detect_placeholder_syntax
from nmtkit.markup.segment import Syntax

_GAP = r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+"
_STRING = r'"(?:[^"\\]++|\\.)*+"|[\w.$:/-]++'
_ENTRY = re.compile(
    rf"{_GAP}(?:(?P<key>{_STRING}){_GAP}(?:={_GAP}(?P<value>{_STRING}){_GAP})?;|(?P<rest>.|\Z))",
    re.DOTALL,
)
_SPECIAL = re.compile(r'[\\"\x00-\x1f]')


class Strings(Resource):
    comment = r"//[^\r\n]*|/\*.*?\*/"

    def parse(self) -> Entry:
        entries = []
        for found in _ENTRY.finditer(self.file.text):
            if found["rest"]:
                fault = 'not a valid .strings file; "key" = "value"; is expected here'
                raise self.file.error(found.start("rest"), fault)
            if found["key"]:
                value = _read(found["value"] or found["key"])
                inner = found.span("value") if found["value"] else None
                start = found.start("key")
                entries.append(Entry(_read(found["key"]), start, found.end(), value, inner))
        end = entries[-1].end if entries else len(self.file.text.rstrip())
        return Entry("", 0, end, children=entries, opening=end)

    def syntax(self, entry: Entry, markup: str) -> Syntax:
        return detect_syntax(entry.value, markup, detect_placeholder_syntax(entry.value, "objc"))

    def quoted(self, text: str, like: str, entry: Entry) -> str:
        return '"' + _SPECIAL.sub(partial(escape, unicode="U"), text) + '"'


def _read(written: str) -> str:
    return unescaped(written[1:-1] if written.startswith('"') else written)


def read(source: Source, reading: ReadOptions) -> Strings:
    return Strings(TextFile.read(source, reading), reading)
