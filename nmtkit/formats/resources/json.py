"""JSON: nested messages and arrays, i18next, Chrome's messages.json, FormatJS and ARB."""

import json
import re

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Edit, ReadOptions
from nmtkit.formats.entries import MAX_DEPTH, TOO_DEEP, Entry, TextFile, by_key, walk_entries
from nmtkit.formats.locales import stated
from nmtkit.formats.resources.resource import Resource
from nmtkit.io.reader import Source, get_extension
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import CHROME, INTERPOLATION
from nmtkit.markup.segment import Syntax

_GAP = re.compile(r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+", re.DOTALL)  # Chrome allows comments
_CLOSERS = {"{": "}", "[": "]"}
_METADATA = re.compile(r"@.*|\$schema|_+comment.*|//.*")
_MESSAGES = ("message", "defaultMessage")
_ABOUT_A_MESSAGE = ("description", "placeholders", "meaning", "id")
_UNWRITABLE = re.compile("[\ud800-\udfff\u2028\u2029]")


class Json(Resource):
    comment = r"//[^\r\n]*|/\*.*?\*/"
    free_indentation = True
    may_be_settings = True

    def parse(self) -> Entry:
        root = _Parser(self.file).parse()
        top = by_key(root.children or ())
        for _, entry in list(walk_entries(root)):
            if _METADATA.fullmatch(entry.key) and (entry.key[0] != "@" or entry.key in top):
                _set_aside(entry)
        messages = [entry for entry in top.values() if not entry.optional]
        self._is_described = bool(messages) and all(map(_is_described, messages))
        for message in messages if self._is_described else ():
            for part in message.children or ():
                if part.key not in _MESSAGES:
                    _set_aside(part, optional=part.key != "placeholders")
        if "@@locale" in top or get_extension(self.file.name) == ".arb":
            self.markup, self.may_be_settings = "icu", False
        if locale := top.get("@@locale"):
            self._note_locale(locale)
        self.may_be_settings &= not self._is_described
        return root

    def _note_locale(self, entry: Entry) -> None:
        self.languages = stated(entry.value), ""
        if self.reading.languages and stated(self.reading.languages[1]) != self.languages[0]:
            start = self.file.text.rindex('"', 0, entry.end - 1)
            locale = json.dumps(self.reading.languages[1].replace("-", "_"))
            self.locale_edit = Edit(start, entry.end, locale) if self.languages[0] else None

    def syntax(self, entry: Entry, markup: str) -> Syntax:
        is_chrome = self._is_described and "$" in entry.value
        return detect_syntax(entry.value, markup, CHROME if is_chrome else INTERPOLATION)

    def quoted(self, text: str, like: str, entry: Entry) -> str:
        written = json.dumps(text, ensure_ascii=False)
        return _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", written)


def _is_described(entry: Entry) -> bool:
    """Whether it is a message with notes for translators, as in a browser's extension."""
    keys = {child.key for child in entry.children or ()}
    return len(keys.intersection(_MESSAGES)) == 1 and keys <= {*_MESSAGES, *_ABOUT_A_MESSAGE}


def _set_aside(entry: Entry, optional: bool = True) -> None:
    entry.optional = optional
    for _, part in walk_entries(entry):
        part.inner = None


class _Parser:
    """Follows the brackets. The standard decoder reads each key and value, and says its end."""

    def __init__(self, file: TextFile) -> None:
        self._file, self._text = file, file.text
        self._decoder = json.JSONDecoder(parse_int=str)  # `int` refuses thousands of digits
        self._position = 0

    def parse(self) -> Entry:
        if not self._next():
            raise NmtkitError(f"{self._file.name} is empty; export it again, or write {{}} in it")
        if self._next() not in _CLOSERS:
            raise self._expected("{ or [")
        root = self._entry("", self._position, depth=1)
        if self._next():
            raise self._expected("the end of the file")
        return root

    def _next(self) -> str:
        """The next character that counts."""
        gap = _GAP.match(self._text, self._position)
        self._position = gap.end() if gap else self._position
        return self._text[self._position : self._position + 1]

    def _expected(self, what: str) -> NmtkitError:
        return self._file.error(self._position, f"not valid JSON; {what} is expected here")

    def _entry(self, key: str, start: int, depth: int) -> Entry:
        first, inner_start = self._next(), self._position
        if first in _CLOSERS:
            children = self._children(_CLOSERS[first], depth)
            opening = inner_start + 1
            return Entry(
                key, start, self._position, children=children, opening=opening, style=first
            )
        value = self._scalar()
        if first == '"':
            return Entry(key, start, self._position, value, (inner_start, self._position))
        written = self._text[inner_start : self._position]
        return Entry(key, start, self._position, "" if written == "null" else written)

    def _scalar(self) -> str:
        try:
            value, self._position = self._decoder.raw_decode(self._text, self._position)
        except json.JSONDecodeError as error:
            fault = error.msg.lower().removesuffix(" at").removesuffix(" starting")
            raise self._file.error(error.pos, f"not valid JSON ({fault}); mend it there") from None
        return str(value)

    def _children(self, closer: str, depth: int) -> list[Entry]:
        if depth > MAX_DEPTH:
            raise self._file.error(self._position, TOO_DEEP)
        children: list[Entry] = []
        self._position += 1
        while self._next() != closer:
            start = self._position
            key = self._key() if closer == "}" else str(len(children))
            children.append(self._entry(key, start, depth + 1))
            if self._next() == ",":
                self._position += 1
            elif self._next() != closer:
                raise self._expected(f"a comma or {closer}")
        self._position += 1
        return children

    def _key(self) -> str:
        if self._next() != '"':
            raise self._expected("a key in double quotes")
        key = self._scalar()
        if self._next() != ":":
            raise self._expected("a colon")
        self._position += 1
        return key


def read(source: Source, reading: ReadOptions) -> Json:
    return Json(TextFile.read(source, reading), reading)
