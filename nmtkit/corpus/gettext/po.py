"""Reads a PO file's entries, with their places in its text, so that it can be edited in place.

polib gives no places, takes a file that was cut short, and refuses some that gettext allows.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nmtkit.corpus.gettext.catalogue import Catalogue, Message, charset_of, read_whole
from nmtkit.corpus.gettext.escapes import escaped_bytes, unescaped
from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import CR_ONLY
from nmtkit.io.source import Source, decode_whole

_STRING = re.compile(r'"((?:[^"\\\n]|\\\r?\n|\\.)*+)"')
_TOKEN = re.compile(
    r"\s*+(?:(?P<comment>#[^\r\n]*)"
    r"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?|domain)"
    rf"(?P<strings>(?:\s*+{_STRING.pattern})++)|(?P<other>[^\r\n]+)|\Z)",
    re.ASCII,
)
# What may come after each keyword. `msgstr[]` stands for the next plural form.
_NEXT = {
    "": ("msgid", "msgctxt", "domain"),
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[]",),
    "msgstr[]": ("msgid", "msgctxt", "domain", "msgstr[]"),
}


class Field(NamedTuple):
    start: int
    end: int
    value: str


@dataclass(slots=True)
class Entry:
    line: int  # of its first keyword
    start: int  # where a line of flags belongs, if it has none
    flag_lines: list[Field]
    msgctxt: str | None = None
    msgid: str = ""
    msgid_plural: str | None = None
    msgstrs: list[Field] = field(default_factory=list)
    misnumbered: bool = False  # its msgstr keywords do not fit; only if not read strictly

    @property
    def flags(self) -> set[str]:
        return {flag for line in self.flag_lines for flag in re.findall(r"[^\s,]+", line.value)}

    @property
    def is_header(self) -> bool:
        return not self.msgid and self.msgctxt is None

    @property
    def is_empty(self) -> bool:
        return not any(msgstr.value for msgstr in self.msgstrs)


def po_text(source: Source, encoding: str | None = None) -> tuple[str, str]:
    """A PO file's text, with its line ends but without a byte order mark, and its charset."""
    data = read_whole(source)
    escaped = escaped_bytes(data.decode()) if data.isascii() else b""
    charset = charset_of(data + escaped, source.name, encoding)
    text = decode_whole([data], charset, "correct the charset in the file's header", source.name)
    if "\n" not in text and "\r" in text.strip():
        raise NmtkitError(f"{source.name}: {CR_ONLY}")
    return text.lstrip("\ufeff"), charset


def read_entries(text: str, name: str, charset: str, strict: bool = True) -> list[Entry]:
    """All entries but the obsolete ones, which are comments.

    Unless `strict`, it takes unknown escapes and misnumbered plural forms, which msgfmt refuses.
    """
    parser = _Parser(charset, strict)
    line, position = 1, 0
    for token in _TOKEN.finditer(text):
        start = token.end() - len(token[0].lstrip())
        line += text.count("\n", position, start)
        position = start
        try:
            if token["other"]:
                goes_on = token.start() > 0 and "\n" not in token[0]
                raise LineError(_fault(token["other"], after_string=goes_on))
            if token["comment"]:
                parser.comment(Field(start, token.end(), token["comment"]))
            elif token["keyword"]:
                parser.keyword(token["keyword"], Field(start, token.end(), token["strings"]), line)
        except LineError as error:
            raise error.at(name, line) from None
    if parser.entries and not (last := parser.entries[-1]).msgstrs:
        raise LineError("a message has no msgstr; the file may be cut short").at(name, last.line)
    return parser.entries


class _Parser:
    """Gathers comments and keywords into entries."""

    def __init__(self, charset: str, strict: bool) -> None:
        self.entries: list[Entry] = []
        self._charset, self._strict = charset, strict
        self._last = ""  # the last keyword, as `_NEXT` has it
        # Of the entry to come: its `#,` comments, and where its `#|` comments begin.
        self._flag_lines: list[Field] = []
        self._previous: int | None = None

    def comment(self, comment: Field) -> None:
        if comment.value.startswith("#,"):
            self._flag_lines.append(Field(comment.start, comment.end, comment.value[2:]))
        elif comment.value.startswith("#~"):  # they belonged to this obsolete entry
            self._flag_lines, self._previous = [], None
        elif comment.value.startswith("#|") and self._previous is None:
            self._previous = comment.start

    def keyword(self, keyword: str, strings: Field, line: int) -> None:
        keyword = self._in_order("".join(keyword.split()))
        if keyword == "domain":
            return
        if keyword == "msgctxt" or (keyword == "msgid" and self._last != "msgctxt"):
            start = strings.start if self._previous is None else self._previous
            self.entries.append(Entry(line, start, self._flag_lines))
            self._flag_lines, self._previous = [], None
        parts = _STRING.findall(strings.value)
        value = "".join(unescaped(part, self._charset, self._strict) for part in parts)
        if keyword.startswith("msgstr"):
            self.entries[-1].msgstrs.append(Field(strings.start, strings.end, value))
        else:
            setattr(self.entries[-1], keyword, value)
        self._last = "" if keyword == "msgstr" else keyword

    def _in_order(self, keyword: str) -> str:
        """The keyword as `_NEXT` has it, if it may follow the last."""
        form = f"msgstr[{len(self.entries[-1].msgstrs) if self.entries else 0}]"
        found = "msgstr[]" if keyword == form else keyword
        if found in _NEXT[self._last]:
            return found
        if not self._strict and keyword.startswith("msgstr") and self._last not in ("", "msgctxt"):
            self.entries[-1].misnumbered = True
            return "msgstr[]"
        expected = _NEXT[self._last][0].replace("msgstr[]", form)
        raise LineError(f"expected {expected}, but found {keyword}")


def _fault(rest: str, after_string: bool) -> str:
    """What is wrong with the rest of a line, which is no token."""
    start = re.match(r'(?:msg[\w\[\]]+\s*)?(?=")', rest)
    if start and not _STRING.match(rest, start.end()):
        return "a string is not closed; the file may be cut short, or a quote lacks its \\"
    if re.fullmatch(r"msg[\w\[\]]+\s*", rest):
        return "a string in double quotes is missing"
    if after_string and rest.rstrip().endswith('"'):
        return 'a quote inside a string must be written \\"'
    return f"not valid PO syntax: {quote(rest)}; `msgfmt -c` may say more"


def read_po(source: Source, encoding: str | None = None) -> Catalogue:
    text, charset = po_text(source, encoding)
    header, messages = "", []
    for entry in read_entries(text, source.name, charset, strict=False):
        msgstrs = [msgstr.value for msgstr in entry.msgstrs]
        if entry.is_header:
            header = header or msgstrs[0]
        else:
            unusable = "fuzzy" in entry.flags or entry.misnumbered
            messages.append(
                Message(entry.msgctxt, entry.msgid, entry.msgid_plural, msgstrs, unusable)
            )
    return Catalogue(source.name, header, messages)
