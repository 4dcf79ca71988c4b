"""Reads gettext's PO catalogues and their plural rules."""

import codecs
import gettext
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polib

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.source import Source, decode

MAX_CATALOGUE = 100_000_000  # bytes; polib holds a whole file
MAX_FORMS = 10  # polib reads one digit of msgstr[N]

_CHARSET = re.compile(rb"Content-Type:[^\n]{0,80}?charset= *([\w.:-]+)", re.IGNORECASE)
_STRING_LINE = re.compile(r'\s*+(?:msg[\w\[\]]++\s*+)?(?=")')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_ESCAPE = re.compile(r"\\(?:(?P<octal>[0-7]{1,3})|x(?P<hex>[0-9A-Fa-f]{1,2})|.)")
# Python ends a line at these, and so would polib. No decoded text holds a surrogate.
_BREAKS = "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_HIDDEN = "".join(chr(0xD800 + i) for i in range(len(_BREAKS)))


def read_whole(source: Source) -> bytes:
    """A catalogue's bytes."""
    data = bytearray()
    for chunk in source.data():
        data += chunk
        if len(data) > MAX_CATALOGUE:
            raise NmtkitError(f"{source.name} has over {MAX_CATALOGUE:,} bytes; split it")
    return bytes(data)


def charset_of(data: bytes, name: str, encoding: str | None = None) -> str:
    """The encoding given, or else the one that the header declares.

    Valid UTF-8 is UTF-8 whatever they say, since `iconv` and editors leave the header as it was.
    """
    if not data.isascii() and "\ufffd" not in data.decode("utf-8", "replace"):
        return "utf-8"
    declared = match[1].decode() if (match := _CHARSET.search(data)) else "CHARSET"
    charset = encoding or ("utf-8" if declared == "CHARSET" or data.isascii() else declared)
    try:
        "".encode(charset)
    except (LookupError, UnicodeError):
        raise NmtkitError(
            f"{name} declares the unknown charset {quote(charset)}; `msgconv -t utf-8` converts it"
        ) from None
    return codecs.lookup(charset).name


def po_text(source: Source, encoding: str | None = None) -> tuple[str, str]:
    """A PO file's text, with its line ends and any byte order mark, and its charset."""
    data = read_whole(source)
    charset = charset_of(data, source.name, encoding)
    parts: list[str] = []
    try:
        parts.extend(decode([data], charset, "correct the charset in the file's header"))
    except LineError as error:
        raise error.at(source.name, "".join(parts).count("\n") + 1) from None
    return "".join(parts), charset


def parse_po(text: str, name: str) -> Any:
    """polib's catalogue of a PO file's text. polib alone takes a file that was cut short."""
    lines = [line.strip() for line in text.lstrip("\ufeff").split("\n")]
    if len(lines) == 1 and "\r" in lines[0]:
        raise NmtkitError(f"{name}: its lines end in a carriage return; `tr '\\r' '\\n'` mends it")
    awaited = 0  # the line of a message that has no msgstr yet
    for number, line in enumerate(lines, 1):
        if start := _STRING_LINE.match(line):
            if not (string := _STRING.match(line, start.end())):
                raise LineError("a string is not closed; the file may be cut short").at(
                    name, number
                )
            if line[string.end() :].lstrip()[:1] not in ("", "#"):
                raise LineError('a quote inside a string must be written \\"').at(name, number)
            lines[number - 1] = f"{start[0]} {_ESCAPE.sub(_for_polib, string[0])}"
        elif line.startswith("msg"):
            raise LineError("a string in double quotes is missing").at(name, number)
        elif line.startswith("#") and not line.startswith(("#,", "#~")):
            lines[number - 1] = ""  # polib refuses some comments that gettext allows
        if line.startswith("msg"):
            awaited = 0 if line.startswith("msgstr") else awaited or number
    if awaited:
        raise LineError("a message has no msgstr; the file may be cut short").at(name, awaited)
    text, hidden = re.subn(f"[{_BREAKS}]", lambda m: _HIDDEN[_BREAKS.index(m[0])], "\n".join(lines))
    try:
        # The final line end keeps polib from taking the text for a file's name.
        catalogue = polib.pofile(text + "\n", encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        place = re.search(r"\(line (\d+)\)", str(error))
        fault = LineError("not valid PO syntax; `msgfmt -c` may say more")
        raise fault.at(name, int(place[1]) if place else len(lines)) from None
    show = str.maketrans(_HIDDEN, _BREAKS)
    for entry in catalogue if hidden else ():
        for field in ("msgid", "msgid_plural", "msgstr"):
            setattr(entry, field, getattr(entry, field).translate(show))
        entry.msgstr_plural = {i: s.translate(show) for i, s in entry.msgstr_plural.items()}
    return catalogue


def _for_polib(escape: re.Match[str]) -> str:
    """polib knows neither `\\a` nor a character given by its number, such as `\\033`."""
    if not (escape["octal"] or escape["hex"]):
        return "\a" if escape[0] == "\\a" else escape[0]
    code = int(escape["octal"], 8) if escape["octal"] else int(escape["hex"], 16)
    return str(polib.escape(chr(code))) if 0 < code < 128 else escape[0]


def read_catalogue(source: Source, encoding: str | None = None) -> Any:
    """polib's catalogue of a PO file, without its comments."""
    return parse_po(po_text(source, encoding)[0], source.name)


@dataclass(frozen=True)
class PluralForms:
    """How many forms a language has, and which of them a number takes."""

    count: int
    form: Callable[[int], int]

    @property
    def singular(self) -> int:
        """The form that translates `msgid`."""
        return self.form(1)

    @property
    def plural(self) -> int:
        """The form that translates `msgid_plural`: that of 3, since 2 may take a dual."""
        return self.form(3)


def plural_forms(header: str, name: str) -> PluralForms:
    """The rule of a `Plural-Forms` header. gettext.c2py accepts nothing but arithmetic on n."""
    count = re.search(r"nplurals\s*=\s*(\d{1,3})\b", header)
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    try:
        if count and rule and int(count[1]) <= MAX_FORMS:
            form = gettext.c2py(" ".join(rule[1].split()))
            if all(0 <= form(n) < int(count[1]) for n in range(200)):
                return PluralForms(int(count[1]), lambda n: int(form(n)))
    except (ValueError, SyntaxError, ZeroDivisionError):
        pass
    raise NmtkitError(
        f"{name} has no valid Plural-Forms header, but {quote(header, 60)}; "
        "`msginit` writes the one for its language"
    )
