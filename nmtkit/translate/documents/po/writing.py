"""Writes translations into a PO file's entries, as gettext's tools would lay them out."""

import re
from collections.abc import Iterator

from nmtkit.corpus.gettext.escapes import LETTERS
from nmtkit.corpus.gettext.po import Entry
from nmtkit.translate.documents.editing import Edit

WIDTH = 79

_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | {
    ord(character): "\\" + letter for letter, character in LETTERS.items()
}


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
