"""The syntax of PO files: a parser that keeps each entry's position, and the escapes in strings.

polib gives no positions, accepts a file that was cut short, and refuses some that gettext allows.
"""

import re

from nmtkit.errors import LineError, NmtkitError, PlacedError, quote
from nmtkit.formats.document import read_whole
from nmtkit.formats.gettext.catalogue import CatalogueEntry, PoField, detect_charset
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
_LETTERS = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | {
    ord(character): "\\" + letter for letter, character in _LETTERS.items()
}
# An escape with a number stands for a byte in the file's charset.
_ESCAPE = re.compile(r"(?P<numbers>(?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(?P<letter>\r?\n|.)")


def read_po_text(source: Source, encoding: str | None = None) -> tuple[str, str]:
    """Return a PO file's text and its charset. A byte order mark, which gettext refuses, is cut."""
    data = read_whole(source)
    # `msgcat --escape` gives all that is not ASCII by number, and those bytes show the charset.
    escapes = _ESCAPE.finditer(data.decode()) if data.isascii() else ()
    charset = detect_charset(data + b" ".join(map(_to_bytes, escapes)), source.name, encoding)
    text = decode_whole([data], charset, "correct the charset in the file's header", source.name)
    if "\n" not in text and "\r" in text.strip():
        raise NmtkitError(f"{source.name}: {CR_ONLY}")
    return text.lstrip("\ufeff"), charset


class PoParser:
    """The parser of a PO file's text into `entries`. Obsolete entries count as comments."""

    def __init__(self, text: str, name: str, charset: str) -> None:
        self.entries: list[CatalogueEntry] = []
        self.faults: list[PlacedError] = []  # what msgfmt refuses, but other tools write
        self._name, self._charset = name, charset
        self._line = 1
        self._last = ""  # the last keyword, as `_NEXT` has it
        self._comments: list[PoField] = []  # of the entry to come
        position = 0
        for token in _TOKEN.finditer(text):
            start = token.end() - len(token[0].lstrip())
            self._line += text.count("\n", position, start)
            position = start
            self._add_token(token, start)
        if self.entries and not (last := self.entries[-1]).msgstrs:
            error = LineError("a message has no msgstr; the file may be cut short")
            raise error.at(name, last.line)

    def _make_error(self, message: str) -> PlacedError:
        return LineError(message).at(self._name, self._line)

    def _add_token(self, token: re.Match[str], start: int) -> None:
        """Take a comment or a keyword into the entries, and refuse any other text."""
        if keyword := token["keyword"]:
            self._add_keyword(keyword, token["strings"], start, token.end())
        elif other := token["other"]:
            after_string = token.start() > 0 and "\n" not in token[0]
            raise self._make_error(_explain_bad_syntax(other, after_string))
        elif (comment := token["comment"]) and comment.startswith("#~"):
            self._comments = []  # they belonged to this obsolete entry
        elif comment:
            self._comments.append(PoField(comment, start, token.end()))

    def _add_keyword(self, keyword: str, strings: str, start: int, end: int) -> None:
        """Store the value of a keyword's quoted strings in the current entry, or in a new one."""
        if keyword not in _NEXT[self._last]:
            keyword = self._check_order("".join(keyword.split()))
        if keyword == "domain":
            return
        if keyword == "msgctxt" or (keyword == "msgid" and self._last != "msgctxt"):
            self.entries.append(CatalogueEntry(self._line, start, self._comments))
            self._comments = []
        parts = _STRING.findall(strings)
        if "\\" in strings:
            self._check_escapes(strings)
            parts = [unescape_po_string(part, self._charset) for part in parts]
        if keyword.startswith("msgstr"):
            self.entries[-1].msgstrs.append(PoField("".join(parts), start, end))
        else:
            setattr(self.entries[-1], keyword, "".join(parts))
        self._last = "" if keyword == "msgstr" else keyword

    def _check_order(self, keyword: str) -> str:
        """Return `msgstr[]` for a plural form, and refuse any other keyword that is out of order.

        A msgstr with the wrong number is only noted as a fault, since other tools write such files.
        """
        form = f"msgstr[{len(self.entries[-1].msgstrs) if self.entries else 0}]"
        if keyword == form and "msgstr[]" in _NEXT[self._last]:
            return "msgstr[]"
        expected = _NEXT[self._last][0].replace("msgstr[]", form)
        error = self._make_error(f"expected {expected}, but found {keyword}")
        if not keyword.startswith("msgstr") or self._last in ("", "msgctxt"):
            raise error
        self.entries[-1].misnumbered = True
        self.faults.append(error)
        return "msgstr[]"

    def _check_escapes(self, strings: str) -> None:
        """Note a fault for the first backslash that begins no escape known to gettext."""
        for _, letter in _ESCAPE.findall(strings):
            if letter not in ("", "\n", "\r\n", *_LETTERS):
                message = f"\\{letter} is no escape; a backslash must be written \\\\"
                self.faults.append(self._make_error(message))
                return


def _explain_bad_syntax(rest: str, after_string: bool) -> str:
    """Return the error message for the rest of a line that is neither a keyword nor a comment."""
    start = re.match(r'(?:msg[\w\[\]]+\s*)?(?=")', rest)
    if start and not _STRING.match(rest, start.end()):
        return "a string is not closed; the file may be cut short, or a quote lacks its \\"
    if re.fullmatch(r"msg[\w\[\]]+\s*", rest):
        return "a string in double quotes is missing"
    if after_string and rest.rstrip().endswith('"'):
        return 'a quote inside a string must be written \\"'
    return f"not valid PO syntax: {quote(rest)}; `msgfmt -c` may say more"


def escape_po_string(value: str) -> str:
    return value.translate(_ESCAPED)


def unescape_po_string(string: str, charset: str) -> str:
    """Resolve the backslash escapes of a PO string. An unknown escape stays as it is."""

    def resolve(escape: re.Match[str]) -> str:
        if not (letter := escape["letter"]):
            return _to_bytes(escape).decode(charset, "backslashreplace")
        return "" if letter.endswith("\n") else _LETTERS.get(letter, escape[0])

    return _ESCAPE.sub(resolve, string)


def convert_escapes_to_utf8(text: str, charset: str) -> str:
    """Rewrite the numeric escapes of a PO file, from bytes of `charset` into bytes of UTF-8."""

    def convert(escape: re.Match[str]) -> str:
        if _to_bytes(escape).isascii():
            return escape[0]
        return "".join(f"\\{byte:03o}" for byte in unescape_po_string(escape[0], charset).encode())

    return text if charset == "utf-8" else _ESCAPE.sub(convert, text)


def _to_bytes(escape: re.Match[str]) -> bytes:
    """Return the bytes that a run of octal or hex escapes stands for. Other escapes give none."""
    numbers = (escape["numbers"] or "").split("\\")[1:]
    return bytes(int(n[1:], 16) if n[0] == "x" else int(n, 8) % 256 for n in numbers)
