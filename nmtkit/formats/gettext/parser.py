"""Reads a PO file's entries, with their places in its text, so that it can be edited in place.

polib gives no places, takes a file that was cut short, and refuses some that gettext allows.
"""

import re

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.document import read_whole
from nmtkit.formats.gettext.catalogue import Entry, Field, charset_of
from nmtkit.formats.gettext.escapes import escaped_bytes, unescaped, unknown_escapes
from nmtkit.io.reader import CR_ONLY, Source, decode_whole

_STRING = re.compile(r'"((?:[^"\\\n]++|\\\r?\n|\\.)*+)"')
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


def po_text(source: Source, encoding: str | None = None) -> tuple[str, str]:
    """A PO file's text, without a byte order mark, which gettext refuses, and its charset."""
    data = read_whole(source)
    escaped = escaped_bytes(data.decode()) if data.isascii() else b""
    charset = charset_of(data + escaped, source.name, encoding)
    text = decode_whole([data], charset, "correct the charset in the file's header", source.name)
    if "\n" not in text and "\r" in text.strip():
        raise NmtkitError(f"{source.name}: {CR_ONLY}")
    return text.lstrip("\ufeff"), charset


class Parser:
    """Gathers comments and keywords into entries. The obsolete ones are comments."""

    def __init__(self, text: str, name: str, charset: str) -> None:
        self.entries: list[Entry] = []
        self.faults: list[NmtkitError] = []  # what msgfmt refuses, but other tools write
        self._name, self._charset = name, charset
        self._line = 1
        self._last = ""  # the last keyword, as `_NEXT` has it
        self._comments: list[Field] = []  # of the entry to come
        position = 0
        for token in _TOKEN.finditer(text):
            start = token.end() - len(token[0].lstrip())
            self._line += text.count("\n", position, start)
            position = start
            self._take(token, start)
        if self.entries and not (last := self.entries[-1]).msgstrs:
            raise LineError("a message has no msgstr; the file may be cut short").at(
                name, last.line
            )

    def _error(self, message: str) -> NmtkitError:
        return LineError(message).at(self._name, self._line)

    def _take(self, token: re.Match[str], start: int) -> None:
        if token["other"]:
            after_string = token.start() > 0 and "\n" not in token[0]
            raise self._error(_fault(token["other"], after_string))
        if token["keyword"]:
            self._keyword(token["keyword"], Field(token["strings"], start, token.end()))
        elif token["comment"] and token["comment"].startswith("#~"):
            self._comments = []  # they belonged to this obsolete entry
        elif token["comment"]:
            self._comments.append(Field(token["comment"], start, token.end()))

    def _keyword(self, keyword: str, strings: Field) -> None:
        keyword = self._in_order("".join(keyword.split()))
        if keyword == "domain":
            return
        if keyword == "msgctxt" or (keyword == "msgid" and self._last != "msgctxt"):
            self.entries.append(Entry(self._line, strings.start, self._comments))
            self._comments = []
        if "\\" in strings.value and (unknown := unknown_escapes(strings.value)):
            self.faults.append(
                self._error(f"{unknown[0]} is no escape; a backslash must be written \\\\")
            )
        value = "".join([unescaped(part, self._charset) for part in _STRING.findall(strings.value)])
        if keyword.startswith("msgstr"):
            self.entries[-1].msgstrs.append(Field(value, strings.start, strings.end))
        else:
            setattr(self.entries[-1], keyword, value)
        self._last = "" if keyword == "msgstr" else keyword

    def _in_order(self, keyword: str) -> str:
        """The keyword as `_NEXT` has it, if it may follow the last."""
        form = f"msgstr[{len(self.entries[-1].msgstrs) if self.entries else 0}]"
        found = "msgstr[]" if keyword == form else keyword
        if found in _NEXT[self._last]:
            return found
        expected = _NEXT[self._last][0].replace("msgstr[]", form)
        error = self._error(f"expected {expected}, but found {keyword}")
        if not keyword.startswith("msgstr") or self._last in ("", "msgctxt"):
            raise error
        self.entries[-1].misnumbered = True
        self.faults.append(error)
        return "msgstr[]"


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
