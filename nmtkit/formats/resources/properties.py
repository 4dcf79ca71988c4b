"""Java's .properties files, whose values are MessageFormat patterns if they have `{0}`."""

import re
from functools import cached_property

from nmtkit.formats.document import ReadOptions
from nmtkit.formats.entries import Entry, TextFile
from nmtkit.formats.resources.escapes import escape, unescaped
from nmtkit.formats.resources.resource import Resource
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import INTERPOLATION, FormatString
from nmtkit.markup.segment import Syntax

_LINE = re.compile(
    r"""
      [\#!] [^\r\n]*+                                               # a comment
    | (?=\S) (?P<key> (?: \\(?:\r\n?|\n)[ \t\f]*+ | \\. | [^\s=:\\] )*+ )  # app\ title
      [ \t\f]*+ [=:]? [ \t\f]*+
      (?P<value> (?: \\\r\n | \\.? | [^\r\n\\] )*+ )                # Hello, \⏎ world
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_CONTINUED = re.compile(r"(\\\\)|\\(?:\r\n?|\n)[ \t\f]*")
_SPECIAL = re.compile(r"^[ =:]|[\\\x00-\x1f]")
_SPECIAL_IN_ASCII = re.compile(rf"{_SPECIAL.pattern}|[^\x00-\x7e]")


class Properties(Resource):
    comment = r"^[ \t]*[#!].*"
    may_be_settings = True

    def parse(self) -> Entry:
        entries = [
            Entry(_read(line["key"]), *line.span(), _read(line["value"]), line.span("value"))
            for line in _LINE.finditer(self.file.text)
            if line["key"] is not None
        ]
        end = entries[-1].end if entries else len(self.file.text.rstrip())
        return Entry("", 0, end, children=entries, opening=end)

    def syntax(self, entry: Entry, markup: str) -> Syntax:
        is_pattern = re.search(r"\{\d+\s*[,}]", entry.value)
        return detect_syntax(
            entry.value, markup, FormatString("java") if is_pattern else INTERPOLATION
        )

    @cached_property
    def _special(self) -> re.Pattern[str]:
        """Escapes are right whether the program reads the file as UTF-8 or as Latin-1."""
        in_utf8 = self.file.encoding == "utf-8" and not self.file.text.isascii()
        return _SPECIAL if in_utf8 else _SPECIAL_IN_ASCII

    def quoted(self, text: str, like: str, entry: Entry) -> str:
        return self._special.sub(escape, text)


def _read(written: str) -> str:
    return unescaped(_CONTINUED.sub(r"\1", written))


def read(source: Source, reading: ReadOptions) -> Properties:
    return Properties(TextFile.read(source, reading), reading)
