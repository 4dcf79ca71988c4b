"""Writes into a PO file's entries, as gettext's tools would lay them out."""

import re
from collections.abc import Iterator, Mapping

from nmtkit.formats.editing import Edit
from nmtkit.formats.gettext.catalogue import Entry
from nmtkit.formats.gettext.escapes import escaped
from nmtkit.formats.gettext.header import Header

WIDTH = 79

_WRAPPED_LINE = re.compile(rf".{{1,{WIDTH - 2}}}$|.{{0,{WIDTH - 3}}} |[^ ]+ ?")
_NEW_HEADER = {"MIME-Version": "1.0", "Content-Transfer-Encoding": "8bit"}


def written(keyword: str, value: str, wrap: bool = True) -> list[str]:
    """A keyword and its string as lines of a PO file."""
    parts = [escaped(part) for part in re.findall(r"[^\n]*\n|[^\n]+", value)]
    single = f'{keyword} "{"".join(parts)}"'
    if len(parts) <= 1 and (len(single) <= WIDTH or not wrap):
        return [single]
    if wrap:
        parts = [piece for part in parts for piece in _WRAPPED_LINE.findall(part)]
    return [f'{keyword} ""', *(f'"{part}"' for part in parts)]


def entry_edits(entry: Entry, forms: list[str], text: str, newline: str) -> Iterator[Edit]:
    """The edits that give an entry the forms that it lacks, and mark it fuzzy."""
    flags = entry.flags
    if not entry.flag_lines:
        previous = (comment.start for comment in entry.comments if comment.value.startswith("#|"))
        start = next(previous, entry.start)
        yield Edit(start, start, "#, fuzzy" + newline)
    elif "fuzzy" not in flags:
        start = entry.flag_lines[-1].start + len("#,")
        yield Edit(start, start, " fuzzy," if flags else " fuzzy")
    lines = []
    for index, form in enumerate(forms):
        keyword = "msgstr" if entry.msgid_plural is None else f"msgstr[{index}]"
        if index < len(entry.msgstrs) and (kept := entry.msgstrs[index]).value:
            lines.append(text[kept.start : kept.end])
        else:
            lines += written(keyword, form, wrap="no-wrap" not in flags)
    yield Edit(entry.msgstrs[0].start, entry.msgstrs[-1].end, newline.join(lines))


def header_edits(
    entry: Entry | None, fields: Mapping[str, str], text: str, newline: str
) -> list[Edit]:
    """The edits to the file's text that set these fields of its header, which may be missing."""
    if not fields:
        return []
    if entry is None:
        value = "".join(f"{name}: {value}\n" for name, value in {**_NEW_HEADER, **fields}.items())
        return [Edit(0, 0, newline.join(['msgid ""', *written("msgstr", value), "", ""]))]
    value, start, end = entry.msgstrs[0]
    raw = text[start:end]
    in_place = value.endswith("\n")
    for name, content in fields.items():
        old, new = Header(value).line(name), f"{name}: {content}"
        if old:
            in_place = in_place and f'"{escaped(old)}\\n' in raw
            raw = raw.replace(f'"{escaped(old)}\\n', f'"{escaped(new)}\\n', 1)
            value = f"\n{value}".replace(f"\n{old}", f"\n{new}", 1)[1:]
        else:
            raw += f'{newline}"{escaped(new)}\\n"'
            value = f"{value.rstrip()}\n{new}\n".lstrip()
    return [Edit(start, end, raw if in_place else newline.join(written("msgstr", value)))]
