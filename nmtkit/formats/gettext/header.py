"""A catalogue's header: its language, its plural rule and its charset."""

import codecs
import re

from nmtkit.errors import NmtkitError, quote
from nmtkit.text.languages import base_code, code_of_name, full_code

_CHARSET = re.compile(rb"Content-Type:[^\n]{0,80}?charset= *([\w.:-]+)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"=\s*(?:CHARSET|INTEGER)\b|^LANGUAGE$|^YEAR-")  # in a template


class Header:
    """The fields of the header entry."""

    def __init__(self, text: str) -> None:
        self.text = text

    def line(self, name: str) -> str:
        found = re.search(rf"^{name}:.*", self.text, re.MULTILINE | re.IGNORECASE)
        return found[0] if found else ""

    def __getitem__(self, name: str) -> str:
        """A field's value. It is empty if it is missing or still a template's placeholder."""
        value = self.line(name).partition(":")[2].strip()
        return "" if _PLACEHOLDER.search(value) else value

    @property
    def language(self) -> str:
        """Its full code, or "" for an unknown one. The field may also hold a name."""
        value = self["Language"]
        if len(base_code(value)) > 3:  # so `ko` is Korean, though it is another language's name
            return code_of_name(value) or ""
        return value and full_code(value)

    @property
    def charset(self) -> str:
        return _declared_charset(self.text.encode())


def _declared_charset(data: bytes) -> str:
    found = _CHARSET.search(data)
    return found[1].decode() if found and found[1] != b"CHARSET" else ""


def charset_of(data: bytes, name: str, encoding: str | None = None) -> str:
    """The encoding given, or else the one that the header declares.

    Valid UTF-8 is UTF-8 whatever they say, since `iconv` and editors leave the header as it was.
    """
    if not data.isascii() and "\ufffd" not in data.decode("utf-8", "replace"):
        return "utf-8"
    charset = encoding or ("" if data.isascii() else _declared_charset(data)) or "utf-8"
    try:
        "".encode(charset)
    except (LookupError, UnicodeError):
        raise NmtkitError(
            f"{name} declares the unknown charset {quote(charset)}; `msgconv -t utf-8` converts it"
        ) from None
    return codecs.lookup(charset).name
