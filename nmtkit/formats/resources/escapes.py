"""The backslash escapes that Android, Java and Apple share."""

import re

_LETTERS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
_WRITTEN = {character: f"\\{letter}" for letter, character in _LETTERS.items()}
_ESCAPE = re.compile(r"\\(?:[uU](?P<unit>[\da-fA-F]{4})|(?P<other>.?))", re.DOTALL)


def unescaped(text: str) -> str:
    """A backslash before any other character is dropped."""
    if "\\" not in text:
        return text
    units = _ESCAPE.sub(_character, text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    if escape["unit"]:
        return chr(int(escape["unit"], 16))
    return _LETTERS.get(escape["other"], escape["other"])


def escape(found: re.Match[str], unicode: str = "u") -> str:
    """The escape for the character that a pattern has found."""
    character = found[0]
    if character in _WRITTEN:
        return _WRITTEN[character]
    if "!" <= character <= "~":
        return f"\\{character}"
    units = character.encode("utf-16-be").hex(" ", 2).upper().split()
    return "".join(f"\\{unicode}{unit}" for unit in units)
