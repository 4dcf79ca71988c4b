"""Writing PO syntax in the layout of gettext's tools: a keyword's string, or a new catalogue."""

import re
from collections.abc import Iterable
from itertools import chain

from nmtkit.formats.gettext.catalogue import CatalogueEntry, PoField
from nmtkit.formats.gettext.parser import escape_po_string

NEW_HEADER = {"MIME-Version": "1.0", "Content-Transfer-Encoding": "8bit"}

_WIDTH = 79
_WRAPPED_LINE = re.compile(rf".{{1,{_WIDTH - 2}}}$|.{{0,{_WIDTH - 3}}} |[^ ]+ ?")


def format_keyword(keyword: str, value: str, wrap: bool = True) -> list[str]:
    """Return the lines of a PO file for a keyword and its string, escaped and wrapped."""
    parts = [escape_po_string(part) for part in re.findall(r"[^\n]*\n|[^\n]+", value)]
    single = f'{keyword} "{"".join(parts)}"'
    if len(parts) <= 1 and (len(single) <= _WIDTH or not wrap):
        return [single]
    if wrap:
        parts = [piece for part in parts for piece in _WRAPPED_LINE.findall(part)]
    return [f'{keyword} ""', *(f'"{part}"' for part in parts)]


def format_catalogue(language: str, entries: Iterable[CatalogueEntry]) -> bytes:
    """Return a new catalogue in UTF-8 with these entries. It is a template without a language."""
    fields = {"Language": language, **NEW_HEADER, "Content-Type": "text/plain; charset=UTF-8"}
    header = "".join(f"{name}: {value}\n" for name, value in fields.items())
    lines = []
    for entry in chain([CatalogueEntry(msgstrs=[PoField(header)])], entries):
        values = {
            "msgctxt": entry.msgctxt,
            "msgid": entry.msgid,
            "msgid_plural": entry.msgid_plural,
        }
        for form, msgstr in enumerate(entry.msgstrs):
            values["msgstr" if entry.msgid_plural is None else f"msgstr[{form}]"] = msgstr.value
        lines += [comment.value for comment in entry.comments]
        for keyword, value in values.items():
            lines += () if value is None else format_keyword(keyword, value)
        lines.append("")
    return "\n".join(lines).encode()
