"""A catalogue's entries by key, so that a template can be merged into it."""

import re

from nmtkit.errors import NmtkitError
from nmtkit.formats import entries
from nmtkit.formats.document import State
from nmtkit.formats.entries import Outline, TextFile
from nmtkit.formats.gettext.catalogue import Catalogue, Entry
from nmtkit.formats.gettext.parser import Parser

_OBSOLETE = re.compile(r"^#~(?=[ \t])|^#~.*", re.MULTILINE)
_TRANSLATORS_COMMENT = r"^# .*"


def outline_of(catalogue: Catalogue, file: TextFile) -> Outline:
    children = [_leaf(catalogue, entry) for entry in catalogue.entries]
    # msgfmt refuses a message that is also there as an obsolete one, so those count too.
    starts = {entry.start for entry in catalogue.entries}
    for entry in _with_obsolete(file):
        if entry.msgid and entry.start not in starts:
            start = file.text.rfind("\n", 0, entry.start) + 1
            children.append(entries.Entry(_key(entry), start, entry.msgstrs[-1].end, "obsolete"))
    header = catalogue.header_entry
    opening = header.msgstrs[-1].end if header else len(file.text.rstrip())
    root = entries.Entry("", 0, len(file.text), children=children, opening=opening)
    return Outline(file, root, _TRANSLATORS_COMMENT, blank_lines=True)


def _key(entry: Entry) -> str:
    return entry.msgid if entry.msgctxt is None else f"{entry.msgctxt}\x04{entry.msgid}"


def _leaf(catalogue: Catalogue, entry: Entry) -> entries.Entry:
    target = "\n".join(msgstr.value for msgstr in entry.msgstrs if msgstr.value)
    state: State = "empty" if not target else "approved" if entry.state == "approved" else "draft"
    plurals = (False, True) if entry.msgid_plural else (False,)
    units = [catalogue.unit(entry, is_plural, target, state) for is_plural in plurals]
    start = entry.comments[0].start if entry.comments else entry.start
    source = "\n".join(unit.source for unit in units)
    return entries.Entry(_key(entry), start, entry.msgstrs[-1].end, source, units=units)


def _with_obsolete(file: TextFile) -> list[Entry]:
    """The entries, in the same places, once the marks of the obsolete ones are blanked out."""
    text, marks = _OBSOLETE.subn(lambda mark: " " * len(mark[0]), file.text)
    try:
        return Parser(text, file.name, file.encoding).entries if marks else []
    except NmtkitError:  # they are comments, so they may be anything
        return []
