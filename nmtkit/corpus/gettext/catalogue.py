"""What PO and MO files have in common: messages, a header, and a charset."""

import codecs
import re
from typing import NamedTuple

from nmtkit.errors import NmtkitError, quote
from nmtkit.io.source import Source
from nmtkit.text.languages import base_code, code_of_name, full_code

MAX_CATALOGUE = 100_000_000  # bytes; a whole file is held in memory

_CHARSET = re.compile(rb"Content-Type:[^\n]{0,80}?charset= *([\w.:-]+)", re.IGNORECASE)
_CREDITS = re.compile(r"translator[-_]credits|(?:NAME|EMAIL) OF TRANSLATORS")


class Message(NamedTuple):
    msgctxt: str | None
    msgid: str
    msgid_plural: str | None
    msgstrs: list[str]  # one for each plural form
    doubtful: bool = False  # fuzzy, or malformed


class Catalogue(NamedTuple):
    name: str  # of its file
    header: str
    messages: list[Message]

    def field(self, name: str) -> str:
        """The value of a header field, or ""."""
        return header_line(self.header, name).partition(":")[2].strip()


def header_line(header: str, name: str) -> str:
    found = re.search(rf"^{name}:.*", header, re.MULTILINE | re.IGNORECASE)
    return found[0] if found else ""


def stated_language(value: str) -> str:
    """The full code for a Language header, which may hold a name. It is "" for an unknown one."""
    # Codes first, since `ko` is a name too, but not of Korean.
    return full_code(value) if len(base_code(value)) <= 3 else code_of_name(value) or ""


def is_credits(msgctxt: str | None, msgid: str) -> bool:
    """Whether GNOME or KDE shows this entry's translation as the names of the translators."""
    return bool(_CREDITS.fullmatch(msgid) or _CREDITS.fullmatch(msgctxt or ""))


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
