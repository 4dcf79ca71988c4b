"""Writes into a PO file's entries, as gettext's tools would lay them out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from nmtkit.formats.breaking import one_line
from nmtkit.formats.document import Draft, Edit
from nmtkit.formats.gettext.catalogue import Entry, Header
from nmtkit.formats.gettext.escapes import escaped

WIDTH = 79

_WRAPPED_LINE = re.compile(rf".{{1,{WIDTH - 2}}}$|.{{0,{WIDTH - 3}}} |[^ ]+ ?")
_DOUBT, _ORIGIN = "# nmtkit: ", "# nmtkit memory: "
_FUZZY = re.compile(r"[\s,]fuzzy(?![^\s,])")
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


def doubt_edits(entry: Entry, doubts: Iterable[str], newline: str) -> Iterator[Edit]:
    """The edits that replace our own comment. `msgmerge` keeps a translator's, so it is one."""
    yield from _without(entry, _DOUBT, _ORIGIN)
    if reasons := "; ".join(dict.fromkeys(doubts)):
        start = _before(entry, "#.", "#:", "#,", "#=", "#|")
        yield Edit(start, start, _DOUBT + one_line(reasons) + newline)


def origin_edits(entry: Entry, forms: Sequence[Draft], newline: str) -> Iterator[Edit]:
    """For a translation from the memory: its similarity, and as `msgmerge` does, the old source."""
    first = min(forms, key=lambda form: form.similarity)
    if first.origin != "memory":
        return
    start = _before(entry, "#.", "#:", "#,", "#=", "#|")
    yield Edit(start, start, f"{_ORIGIN}{first.similarity}%{newline}")
    if first.match not in (entry.msgid, entry.msgid_plural):
        yield from _without(entry, "#|")
        lines = (f"#| {line}{newline}" for line in written("msgid", first.match))
        yield Edit(entry.start, entry.start, "".join(lines))


def _without(entry: Entry, *signs: str) -> Iterator[Edit]:
    """The edits that remove such comments."""
    starts = [*(comment.start for comment in entry.comments), entry.start]
    for comment, end in zip(entry.comments, starts[1:], strict=True):
        if comment.value.startswith(signs):
            yield Edit(comment.start, end, "")


def _before(entry: Entry, *signs: str) -> int:
    """The place of the first such comment, or else that of the entry's first keyword."""
    return next((comment.start for comment in entry.marked(*signs)), entry.start)


def entry_edits(entry: Entry, forms: list[str], text: str, newline: str) -> Iterator[Edit]:
    """The edits that give an entry the forms that it lacks, and mark it fuzzy."""
    flag_lines = entry.marked("#,")  # the only ones that every version of gettext reads
    if not flag_lines:
        start = _before(entry, "#|")
        yield Edit(start, start, "#, fuzzy" + newline)
    elif not any(_FUZZY.search(line.value) for line in flag_lines):
        start = flag_lines[-1].start + len("#,")
        yield Edit(start, start, " fuzzy," if flag_lines[-1].value[2:].strip() else " fuzzy")
    lines = []
    for index, form in enumerate(forms):
        keyword = "msgstr" if entry.msgid_plural is None else f"msgstr[{index}]"
        if index < len(entry.msgstrs) and (kept := entry.msgstrs[index]).value:
            lines.append(text[kept.start : kept.end])
        else:
            lines += written(keyword, form, wrap="no-wrap" not in entry.flags)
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
