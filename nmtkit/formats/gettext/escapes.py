"""The escapes in a PO file's strings. One with a number stands for a byte of the file's charset."""

import re

_LETTERS = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | {
    ord(character): "\\" + letter for letter, character in _LETTERS.items()
}
_ESCAPE = re.compile(r"(?P<numbers>(?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(?P<letter>\r?\n|.)")


def escaped(value: str) -> str:
    return value.translate(_ESCAPED)


def unescaped(string: str, charset: str) -> str:
    """A string's value. An unknown escape stays as it is."""

    def character(escape: re.Match[str]) -> str:
        if not (letter := escape["letter"]):
            return _bytes(escape).decode(charset, "backslashreplace")
        return "" if letter.endswith("\n") else _LETTERS.get(letter, escape[0])

    return _ESCAPE.sub(character, string) if "\\" in string else string


def unknown_escapes(string: str) -> list[str]:
    known = ("", "\n", "\r\n", *_LETTERS)
    return [f"\\{letter}" for _, letter in _ESCAPE.findall(string) if letter not in known]


def escaped_bytes(text: str) -> bytes:
    """All that the text gives by number, as `msgcat --escape` does for what is not ASCII."""
    return b" ".join(map(_bytes, _ESCAPE.finditer(text)))


def with_utf8_escapes(text: str, charset: str) -> str:
    """The text with its escaped bytes of that charset replaced by those of UTF-8."""

    def converted(escape: re.Match[str]) -> str:
        if _bytes(escape).isascii():
            return escape[0]
        return "".join(f"\\{byte:03o}" for byte in unescaped(escape[0], charset).encode())

    return text if charset == "utf-8" else _ESCAPE.sub(converted, text)


def _bytes(escape: re.Match[str]) -> bytes:
    numbers = (escape["numbers"] or "").split("\\")[1:]
    return bytes(int(n[1:], 16) if n[0] == "x" else int(n, 8) % 256 for n in numbers)
