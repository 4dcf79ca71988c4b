"""What PO and MO files have in common: entries, and the units that they give."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, Reading, State, Unit
from nmtkit.formats.gettext.header import Header
from nmtkit.formats.gettext.lines import message_pairs
from nmtkit.formats.gettext.message import Code, Message
from nmtkit.formats.gettext.plurals import plural_forms
from nmtkit.markup.choice import markup_of
from nmtkit.markup.segment import Syntax
from nmtkit.report import log
from nmtkit.text.languages import folder_language

_CREDITS = re.compile(r"translator[-_]credits|(?:NAME|EMAIL) OF TRANSLATORS")
_PAGE = re.compile(r"\.(rst|md)(?::\d+)?(?!\S)")  # in a reference to a message's place
_MARKUP_BY_ENDING = {"rst": "rst", "md": "markdown"}
_MARKUP_BY_FLAG = {
    "markdown-text": "markdown",  # po4a's
    "kde-kuit-format": "html",
    # Weblate's
    "icu-message-format": "icu",
    "md-text": "markdown",
    "rst-text": "rst",
    "safe-html": "html",
    "xml-text": "html",
}


class Field(NamedTuple):
    """A msgstr or a comment, with its place in a PO file's text."""

    value: str
    start: int = 0
    end: int = 0


@dataclass(slots=True)
class Entry:
    line: int = 0  # of its first keyword
    start: int = 0  # the place of that keyword
    comments: list[Field] = field(default_factory=list)
    msgctxt: str | None = None
    msgid: str = ""
    msgid_plural: str | None = None
    msgstrs: list[Field] = field(default_factory=list)  # one for each plural form
    misnumbered: bool = False  # its msgstr keywords do not fit
    flags: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        for line in self.marked("#,", "#=", "#!"):
            self.flags |= set(line.value[2:].replace(",", " ").split())

    def marked(self, *signs: str) -> list[Field]:
        """The comments that begin with one of these signs."""
        return [comment for comment in self.comments if comment.value.startswith(signs)]

    @property
    def is_header(self) -> bool:
        return not self.msgid and self.msgctxt is None

    @property
    def is_credits(self) -> bool:
        """Whether GNOME or KDE shows its translation as the names of the translators."""
        return bool(_CREDITS.fullmatch(self.msgid) or _CREDITS.fullmatch(self.msgctxt or ""))

    @property
    def state(self) -> State:
        if not all(msgstr.value for msgstr in self.msgstrs):
            return "empty"
        return "draft" if self.misnumbered or "fuzzy" in self.flags else "approved"


class Catalogue(Document):
    """Each msgid is a unit, and so is each msgid_plural."""

    def __init__(self, name: str, entries: list[Entry], reading: Reading) -> None:
        self.name, self.reading = name, reading
        self.entries = [entry for entry in entries if entry.msgid]
        self.header_entry = next((entry for entry in entries if entry.is_header), None)
        self.header = Header(self.header_entry.msgstrs[0].value if self.header_entry else "")
        self._date = self.header["PO-Revision-Date"][:16].replace(" ", "T")
        # gettext goes by the folder, so a header may be stale.
        self.languages = "", folder_language(name) or self.header.language

    def units(self) -> Iterator[Unit]:
        for entry in self.entries:
            originals = {0: False}  # by form: whether it translates the plural
            if entry.msgid_plural:
                singular, plural = self._forms
                originals = {singular: False, plural: True}  # one form alone is the plural
            for form, is_plural in originals.items():
                if form < len(entry.msgstrs) and not entry.is_credits:
                    yield self.unit(entry, is_plural, entry.msgstrs[form].value, entry.state)

    def unit(self, entry: Entry, is_plural: bool, target: str = "", state: State = "empty") -> Unit:
        source = entry.msgid_plural or "" if is_plural else entry.msgid
        key = entry.msgid if entry.msgctxt is None else f"{entry.msgctxt}\x04{entry.msgid}"
        key += "[plural]" if is_plural else ""
        syntax = self._syntax(entry, source)
        return Unit(key, source, syntax, entry.line, entry.msgctxt or "", target, state, self._date)

    def lines(self, unit: Unit) -> Iterator[tuple[str, str]]:
        return message_pairs(unit.source, unit.target)

    def _syntax(self, entry: Entry, source: str) -> Syntax:
        flags, markup = entry.flags, self.reading.markup
        if markup != "auto":
            return Message(source, flags, markup)
        places = _PAGE.search(" ".join(line.value for line in entry.marked("#:")))
        page = _MARKUP_BY_ENDING[places[1]] if places else None
        flagged = (_MARKUP_BY_FLAG[flag] for flag in sorted(flags) if flag in _MARKUP_BY_FLAG)
        markup = next(flagged, page or self._markup)
        if page == "rst" and "\n" in source.strip():
            return Code()  # Sphinx joins a paragraph's lines, so this is a literal block
        return Message(source, flags, markup)

    @cached_property
    def _markup(self) -> str:
        """That of all the file's messages, if they have one."""
        if "lingui" in self.header["X-Generator"]:
            return "icu"
        return markup_of(entry.msgid for entry in self.entries)

    @cached_property
    def _forms(self) -> tuple[int, int]:
        """The forms that translate the singular and the plural."""
        try:
            rule = plural_forms(self.header["Plural-Forms"], self.name)
        except NmtkitError as error:
            count = max(len(entry.msgstrs) for entry in self.entries)
            if count > 2:
                log.warning("%s; the first two forms are taken for singular and plural", error)
            return 0, min(count - 1, 1)
        return rule.singular, rule.plural
