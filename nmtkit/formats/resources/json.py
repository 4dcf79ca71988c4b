"""JSON: nested messages and arrays, i18next, Chrome's messages.json, FormatJS and ARB."""

import json
import re
from collections.abc import Iterator
from typing import Self

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import MAX_DEPTH, Edit, Fault, TextFile, Unit
from nmtkit.formats.entries import TOO_DEEP, Entry, index_by_key, list_leaves, walk_entries
from nmtkit.formats.locales import parse_declared_locale
from nmtkit.formats.resources.resource import ResourceFile
from nmtkit.io.reader import get_extension
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.icu import Flutter
from nmtkit.markup.segment import Syntax

_GAP = re.compile(r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+", re.DOTALL)  # Chrome allows comments
_CLOSERS = {"{": "}", "[": "]"}
_METADATA = re.compile(r"@.*|\$schema|_+comment.*|//.*")
_MESSAGE_KEYS = ("message", "defaultMessage")
_NOTE_KEYS = ("description", "placeholders", "meaning", "id")
_NOTED_PATH = re.compile(r"(?<![^/])(?:(?:messages|code)\.json|_locales/|docusaurus-)")
_UNWRITABLE = re.compile("[\ud800-\udfff\u2028\u2029]")


class JsonFile(ResourceFile):
    """A JSON file of messages. Metadata and notes for translators are not units."""

    comment_pattern = r"//[^\r\n]*|/\*.*?\*/"
    kind = "json"
    free_indentation = True
    may_be_settings = True

    def parse(self) -> Entry:
        """Parse the file into a tree of entries, leaving out metadata and descriptions."""
        root = JsonParser(self.file).parse()
        top = index_by_key(root.children or ())
        for _, entry in list(walk_entries(root)):
            if _METADATA.fullmatch(entry.key) and (entry.key[0] != "@" or entry.key in top):
                _exclude_from_translation(entry, optional=entry.key != "@@locale")
        messages = [entry for entry in top.values() if not entry.optional]
        self._has_descriptions = _has_notes_for_translators(messages, self.file.name)
        for message in messages if self._has_descriptions else ():
            for part in message.children or ():
                if part.key not in _MESSAGE_KEYS:
                    _exclude_from_translation(part, optional=part.key != "placeholders")
        if "@@locale" in top or get_extension(self.file.name) == ".arb":
            self.kind, self.markup, self.may_be_settings = "arb", "icu", False
        if locale := top.get("@@locale"):
            self._read_locale(locale)
        if self._has_descriptions:
            self.may_be_settings = False
            is_chrome = any(re.search(r"\$(?:\w+\$|\d)", leaf.value) for leaf in list_leaves(root))
            self.dialect = self.dialect or ("chrome" if is_chrome else "")
        return root

    def _read_locale(self, entry: Entry) -> None:
        """Take the file's language from its `@@locale`, and prepare the edit to the target's."""
        self.languages = parse_declared_locale(entry.value), ""
        wanted = self.options.languages
        if wanted and self.languages[0] not in ("", parse_declared_locale(wanted[1])):
            start = self.file.text.rindex('"', 0, entry.end - 1)
            self.locale_edit = Edit(start, entry.end, json.dumps(wanted[1].replace("-", "_")))

    def choose_layers(self, text: str, markup: str) -> Syntax:
        if markup == "icu" and self.dialect.startswith("flutter"):
            return detect_syntax(text, markup, Flutter("{}", escapes=self.dialect != "flutter"))
        return super().choose_layers(text, markup)

    def list_translations(self, source: Self) -> Iterator[Unit]:
        yield from super().list_translations(source)
        known = {entry.key for entry in source.root.children or ()}
        for entry in self.root.children or () if self.dialect == "laravel" else ():
            if entry.key not in known and " " in entry.key and entry.value:  # it is its own source
                line, syntax = (
                    self.file.find_line_number(entry.start),
                    self.detect_syntax(entry.key),
                )
                yield Unit(entry.key, entry.key, syntax, line, target=entry.value)

    def list_faults(self, source: Self) -> Iterator[Fault]:
        """Yield the usual faults, and a comment or a last comma unless the source has one."""
        yield from super().list_faults(source)
        if (error := _find_strict_error(self.file.text)) and not _find_strict_error(
            source.file.text
        ):
            yield Fault(
                error.lineno, "", "invalid-file", "JSON allows no comment and no last comma"
            )

    def copy_value(self, entry: Entry) -> str:
        return entry.value

    def quote_copy(self, value: str, entry: Entry) -> str:
        return self.quote_value(value, "", entry)

    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        written = json.dumps(text, ensure_ascii=False)
        return _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", written)


def _find_strict_error(text: str) -> json.JSONDecodeError | None:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        return error
    return None


def _has_notes_for_translators(messages: list[Entry], path: str) -> bool:
    """Tell whether a file is in the format of Chrome, Docusaurus or FormatJS.

    A `message` with a `description` is not enough, since an app may show both to its users.
    """
    if not (messages and all(map(_is_described_message, messages))):
        return False
    keys = {child.key for message in messages for child in message.children or ()}
    has_own_keys = not keys.isdisjoint(("defaultMessage", "placeholders", "meaning"))
    return has_own_keys or "description" not in keys or bool(_NOTED_PATH.search(path))


def _is_described_message(entry: Entry) -> bool:
    """Tell whether an entry is a message with notes for translators, as in Chrome's format."""
    keys = {child.key for child in entry.children or ()}
    return len(keys.intersection(_MESSAGE_KEYS)) == 1 and keys <= {*_MESSAGE_KEYS, *_NOTE_KEYS}


def _exclude_from_translation(entry: Entry, optional: bool = True) -> None:
    """Keep all of an entry from being translated. An optional one is not even copied."""
    entry.optional = optional
    for _, part in walk_entries(entry):
        part.value_span = None


class JsonParser:
    """A JSON parser that keeps positions. The standard decoder reads each key and scalar."""

    def __init__(self, file: TextFile, levels: int = MAX_DEPTH + 1) -> None:
        """Make a parser that takes any object or array below this many `levels` for a leaf."""
        self._file, self._text, self._levels = file, file.text, levels
        self._decoder = json.JSONDecoder(parse_int=str)  # `int` refuses thousands of digits
        self._position = 0

    def parse(self) -> Entry:
        if not self._peek():
            raise NmtkitError(f"{self._file.name} is empty; export it again, or write {{}} in it")
        if self._peek() not in _CLOSERS:
            raise self._make_syntax_error("{ or [")
        root = self._parse_entry("", self._position, depth=1)
        if self._peek():
            raise self._make_syntax_error("the end of the file")
        return root

    def _peek(self) -> str:
        """Skip white space and comments, and return the next character without consuming it."""
        gap = _GAP.match(self._text, self._position)
        self._position = gap.end() if gap else self._position
        return self._text[self._position : self._position + 1]

    def _make_syntax_error(self, what: str) -> NmtkitError:
        return self._file.make_error(self._position, f"not valid JSON; {what} is expected here")

    def _parse_entry(self, key: str, start: int, depth: int) -> Entry:
        """Parse the next value into an entry with this key, which began at `start`."""
        first, inner_start = self._peek(), self._position
        if first in _CLOSERS and depth <= self._levels:
            children = self._parse_children(_CLOSERS[first], depth)
            opening, end = inner_start + 1, self._position
            return Entry(key, start, end, children=children, opening=opening, style=first)
        value = self._parse_scalar()
        if first == '"':
            return Entry(key, start, self._position, value, (inner_start, self._position))
        written = self._text[inner_start : self._position]
        return Entry(key, start, self._position, "" if written == "null" else written)

    def _parse_scalar(self) -> str:
        try:
            value, self._position = self._decoder.raw_decode(self._text, self._position)
        except json.JSONDecodeError as error:
            problem = error.msg.lower().removesuffix(" at").removesuffix(" starting")
            message = f"not valid JSON ({problem}); correct it there"
            raise self._file.make_error(error.pos, message) from None
        except RecursionError:
            raise self._file.make_error(self._position, TOO_DEEP) from None
        return value if isinstance(value, str) else ""

    def _parse_children(self, closer: str, depth: int) -> list[Entry]:
        """Parse the members of an object or an array, up to and including its `closer`."""
        if depth > MAX_DEPTH:
            raise self._file.make_error(self._position, TOO_DEEP)
        children: list[Entry] = []
        self._position += 1
        while self._peek() != closer:
            start = self._position
            key = self._parse_key() if closer == "}" else str(len(children))
            children.append(self._parse_entry(key, start, depth + 1))
            if self._peek() == ",":
                self._position += 1
            elif self._peek() != closer:
                raise self._make_syntax_error(f"a comma or {closer}")
        self._position += 1
        return children

    def _parse_key(self) -> str:
        if self._peek() != '"':
            raise self._make_syntax_error("a key in double quotes")
        key = self._parse_scalar()
        if self._peek() != ":":
            raise self._make_syntax_error("a colon")
        self._position += 1
        return key
