"""A PO file's entries with their places in its text, so that it can be edited in place.

polib gives no places, and writes a file anew in its own order, wrapping and line ends.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nmtkit.errors import LineError, quote
from nmtkit.translate.documents.editing import Edit

WIDTH = 79  # as gettext's tools wrap

_STRING = re.compile(r'"((?:[^"\\\n]|\\\r?\n|\\.)*+)"')
_TOKEN = re.compile(
    r"\s*+(?:(?P<comment>#[^\r\n]*)"
    r"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?|domain)"
    rf"(?P<strings>(?:\s*+{_STRING.pattern})++)|(?P<other>[^\r\n]+)|\Z)",
    re.ASCII,
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(\r?\n|.)")
_LETTERS = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | {
    ord(character): "\\" + letter for letter, character in _LETTERS.items()
}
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

    @property
    def flags(self) -> set[str]:
        return {flag for line in self.flag_lines for flag in re.findall(r"[^\s,]+", line.value)}

    @property
    def is_header(self) -> bool:
        return not self.msgid and self.msgctxt is None

    @property
    def is_empty(self) -> bool:
        return not any(msgstr.value for msgstr in self.msgstrs)


def read_entries(text: str, name: str, charset: str) -> Iterator[Entry]:
    """All entries but the obsolete ones, which are comments."""
    line, position, last = 1, 0, ""
    flag_lines: list[Field] = []
    previous = None  # where the `#|` comments begin
    entry = Entry(0, 0, [])
    try:
        for token in _TOKEN.finditer(text):
            start = token.end() - len(token[0].lstrip())
            line += text.count("\n", position, start)
            position = start
            if comment := token["comment"]:
                if comment.startswith("#,"):
                    flag_lines.append(Field(start, token.end(), comment[2:]))
                elif comment.startswith("#~"):
                    flag_lines, previous = [], None
                elif comment.startswith("#|") and previous is None:
                    previous = start
            elif token["other"]:
                raise LineError(_fault(token["other"]))
            elif token["keyword"]:
                keyword = _in_order("".join(token["keyword"].split()), last, entry)
                if keyword == "domain":
                    continue
                if keyword == "msgctxt" or (keyword == "msgid" and last != "msgctxt"):
                    yield from [entry] if entry.msgstrs else []
                    entry = Entry(line, start if previous is None else previous, flag_lines)
                    flag_lines, previous = [], None
                value = _unescaped(token["strings"], charset)
                if keyword.startswith("msgstr"):
                    entry.msgstrs.append(Field(start, token.end(), value))
                else:
                    setattr(entry, keyword, value)
                last = "" if keyword == "msgstr" else keyword
    except LineError as error:
        raise error.at(name, line) from None
    if entry.line and not entry.msgstrs:
        raise LineError("a message has no msgstr; the file may be cut short").at(name, entry.line)
    yield from [entry] if entry.msgstrs else []


def _in_order(keyword: str, last: str, entry: Entry) -> str:
    form = f"msgstr[{len(entry.msgstrs)}]"
    found = "msgstr[]" if keyword == form else keyword
    if found not in _NEXT[last]:
        expected = _NEXT[last][0].replace("msgstr[]", form)
        raise LineError(f"expected {expected}, but found {keyword}")
    return found


def _fault(rest: str) -> str:
    if re.match(r'(?:msg[\w\[\]]+\s*)?"', rest) and not _STRING.search(rest):
        return "a string is not closed; the file may be cut short, or a quote lacks its \\"
    return f"not valid PO syntax: {quote(rest)}; `msgfmt -c` may say more"


def _unescaped(strings: str, charset: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[1]:
            numbers = escape[1].split("\\")[1:]
            codes = (int(n[1:], 16) if n[0] == "x" else int(n, 8) % 256 for n in numbers)
            return bytes(codes).decode(charset, "replace")
        if escape[2].endswith("\n"):
            return ""
        if escape[2] not in _LETTERS:
            raise LineError(f"{escape[0]} is no escape; a backslash must be written \\\\")
        return _LETTERS[escape[2]]

    return "".join(_ESCAPE.sub(character, string) for string in _STRING.findall(strings))


def escaped(value: str) -> str:
    return value.translate(_ESCAPED)


def written(keyword: str, value: str, wrap: bool = True) -> list[str]:
    """A keyword and its string as lines of a PO file."""
    parts = [escaped(part) for part in re.findall(r"[^\n]*\n|[^\n]+", value)]
    single = f'{keyword} "{"".join(parts)}"'
    if len(parts) <= 1 and (len(single) <= WIDTH or not wrap):
        return [single]
    if wrap:
        line = re.compile(rf".{{1,{WIDTH - 2}}}$|.{{0,{WIDTH - 3}}} |[^ ]+ ?")
        parts = [piece for part in parts for piece in line.findall(part)]
    return [f'{keyword} ""', *(f'"{part}"' for part in parts)]


def filling(entry: Entry, forms: list[str], newline: str) -> Iterator[Edit]:
    """The edits that give an entry these translations and mark it fuzzy."""
    flags = entry.flags
    if not entry.flag_lines:
        yield Edit(entry.start, entry.start, "#, fuzzy" + newline)
    elif "fuzzy" not in flags:
        start = entry.flag_lines[-1].start + len("#,")
        yield Edit(start, start, " fuzzy," if flags else " fuzzy")
    lines = []
    for index, form in enumerate(forms):
        keyword = "msgstr" if entry.msgid_plural is None else f"msgstr[{index}]"
        lines += written(keyword, form, wrap="no-wrap" not in flags)
    yield Edit(entry.msgstrs[0].start, entry.msgstrs[-1].end, newline.join(lines))
