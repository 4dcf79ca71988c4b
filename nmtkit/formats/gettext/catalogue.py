"""What PO and MO files have in common: the header, the plural rule, the entries and their units."""

import codecs
import gettext
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Document, ReadOptions, State, Unit
from nmtkit.formats.gettext.message import Code, MessageSyntax, split_message_pair
from nmtkit.markup.detection import detect_file_markup
from nmtkit.markup.segment import Syntax
from nmtkit.report import log
from nmtkit.text.languages import (
    detect_folder_locale,
    find_language_code,
    to_base_code,
    to_locale_code,
)

MAX_PLURAL_FORMS = 10

_CHARSET = re.compile(rb"Content-Type:[^\n]{0,80}?charset= *([\w.:-]+)", re.IGNORECASE)
_TEMPLATE_VALUE = re.compile(r"=\s*(?:CHARSET|INTEGER)\b|^LANGUAGE$|^YEAR-")
_CREDITS = re.compile(r"translator[-_]credits|(?:NAME|EMAIL) OF TRANSLATORS")
_PAGE_REFERENCE = re.compile(r"\.(rst|md)(?::\d+)?(?!\S)")  # in a `#:` comment
_MARKUP_BY_EXTENSION = {"rst": "rst", "md": "markdown"}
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


@dataclass
class CatalogueHeader:
    """The fields of a catalogue's header entry, such as `Language` and `Plural-Forms`."""

    text: str

    def find_line(self, name: str) -> str:
        """Return the whole line of the field with this name, or "" if there is none."""
        found = re.search(rf"^{name}:.*", self.text, re.MULTILINE | re.IGNORECASE)
        return found[0] if found else ""

    def __getitem__(self, name: str) -> str:
        """Return a field's value, or "" if it is missing or still has the template's dummy."""
        value = self.find_line(name).partition(":")[2].strip()
        return "" if _TEMPLATE_VALUE.search(value) else value

    @property
    def language(self) -> str:
        """The locale that the `Language` field gives by code or by name, or "" if unknown."""
        value = self["Language"]
        if len(to_base_code(value)) > 3:  # so `ko` is Korean, though it is another language's name
            return find_language_code(value) or ""
        return value and to_locale_code(value)

    @property
    def charset(self) -> str:
        return _find_declared_charset(self.text.encode())


def _find_declared_charset(data: bytes) -> str:
    found = _CHARSET.search(data)
    return found[1].decode() if found and found[1] != b"CHARSET" else ""


def detect_charset(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return a catalogue's charset: the `encoding` given, or else the one in its header.

    Valid UTF-8 overrides both, since `iconv` and editors leave the header as it was.
    """
    if not data.isascii() and "\ufffd" not in data.decode("utf-8", "replace"):
        return "utf-8"
    charset = encoding or ("" if data.isascii() else _find_declared_charset(data)) or "utf-8"
    try:
        "".encode(charset)
    except (LookupError, UnicodeError):
        raise NmtkitError(
            f"{name} declares the unknown charset {quote(charset)}; `msgconv -t utf-8` converts it"
        ) from None
    return codecs.lookup(charset).name


@dataclass(frozen=True)
class PluralForms:
    """A plural rule: how many forms a language has, and which of them a number takes."""

    count: int
    choose_form: Callable[[int], int]

    @property
    def singular(self) -> int:
        """The index of the form that translates `msgid`."""
        return self.choose_form(1)

    @property
    def plural(self) -> int:
        """The index of the form that translates `msgid_plural`: that of 3, as 2 may be a dual."""
        return self.choose_form(3)

    @property
    def is_singular_only_for_one(self) -> bool:
        """Whether no other number, such as 0 or 21, takes the form of 1."""
        return all(self.choose_form(n) != self.singular for n in range(200) if n != 1)


def parse_plural_forms(header: str, name: str) -> PluralForms:
    """Parse the value of a `Plural-Forms` header, or refuse the file `name` if it is invalid."""
    count = re.search(r"nplurals\s*=\s*(\d{1,3})\b", header)
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    with suppress(ValueError, SyntaxError, ZeroDivisionError):
        if count and rule and int(count[1]) <= MAX_PLURAL_FORMS:
            form = gettext.c2py(" ".join(rule[1].split()))  # it accepts only arithmetic on n
            if all(0 <= form(n) < int(count[1]) for n in range(200)):
                return PluralForms(int(count[1]), form)
    raise NmtkitError(
        f"{name} has no valid Plural-Forms header, but {quote(header, 60)}; "
        "`msginit` writes the one for its language"
    )


class PoField(NamedTuple):
    """A msgstr or a comment, with its position in a PO file's text."""

    value: str
    start: int = 0
    end: int = 0


@dataclass(slots=True)
class CatalogueEntry:
    """One message of a catalogue, with its comments, flags and translations."""

    line: int = 0  # of its first keyword
    start: int = 0  # the position of that keyword
    comments: list[PoField] = field(default_factory=list)
    msgctxt: str | None = None
    msgid: str = ""
    msgid_plural: str | None = None
    msgstrs: list[PoField] = field(default_factory=list)  # one for each plural form
    misnumbered: bool = False  # its msgstr keywords are not the ones that it should have
    flags: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        for line in self.find_comments("#,", "#=", "#!"):
            self.flags |= set(line.value[2:].replace(",", " ").split())

    def find_comments(self, *prefixes: str) -> list[PoField]:
        return [comment for comment in self.comments if comment.value.startswith(prefixes)]

    @property
    def key(self) -> str:
        """The msgid with any context, joined as gettext joins them."""
        return self.msgid if self.msgctxt is None else f"{self.msgctxt}\x04{self.msgid}"

    @property
    def is_header(self) -> bool:
        return not self.msgid and self.msgctxt is None

    @property
    def is_credits(self) -> bool:
        """Whether GNOME or KDE shows the entry's translation as the names of the translators."""
        return bool(_CREDITS.fullmatch(self.msgid) or _CREDITS.fullmatch(self.msgctxt or ""))

    @property
    def state(self) -> State:
        if not all(msgstr.value for msgstr in self.msgstrs):
            return "empty"
        return "draft" if self.misnumbered or "fuzzy" in self.flags else "approved"


class Catalogue(Document):
    """A gettext catalogue, in which each msgid is a unit, and so is each msgid_plural."""

    def __init__(self, name: str, entries: list[CatalogueEntry], options: ReadOptions) -> None:
        self.name, self.options = name, options
        self.entries = [entry for entry in entries if entry.msgid]
        self.header_entry = next((entry for entry in entries if entry.is_header), None)
        header = self.header_entry.msgstrs[0].value if self.header_entry else ""
        self.header = CatalogueHeader(header)
        self._date = self.header["PO-Revision-Date"][:16].replace(" ", "T")
        # gettext goes by the folder, so a header may be stale.
        self.languages = "", detect_folder_locale(name) or self.header.language

    def list_units(self) -> Iterator[Unit]:
        for entry in self.entries:
            is_plural_by_form = {0: False}
            if entry.msgid_plural:
                singular, plural = self._form_indices
                is_plural_by_form = {singular: False, plural: True}  # a sole form is the plural
            for form, is_plural in is_plural_by_form.items():
                if form < len(entry.msgstrs) and not entry.is_credits:
                    yield self.make_unit(entry, is_plural, entry.msgstrs[form].value, entry.state)

    def make_unit(
        self, entry: CatalogueEntry, is_plural: bool, target: str = "", state: State = "empty"
    ) -> Unit:
        """Make the unit for an entry's msgid, or for its msgid_plural."""
        source = entry.msgid_plural or "" if is_plural else entry.msgid
        key = f"{entry.key}[plural]" if is_plural else entry.key
        syntax = self._choose_syntax(entry, source)
        return Unit(key, source, syntax, entry.line, entry.msgctxt or "", target, state, self._date)

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        return split_message_pair(unit.source, unit.target)

    def _choose_syntax(self, entry: CatalogueEntry, source: str) -> Syntax:
        """Choose a message's syntax by `--markup`, its flags, its source file or its catalogue."""
        flags, markup = entry.flags, self.options.markup
        if markup != "auto":
            return MessageSyntax(source, flags, markup)
        page = _PAGE_REFERENCE.search(" ".join(line.value for line in entry.find_comments("#:")))
        page_markup = _MARKUP_BY_EXTENSION[page[1]] if page else None
        if page_markup == "rst" and "\n" in source.strip():
            return Code()  # Sphinx joins a paragraph's lines, so this is a literal block
        flagged = (_MARKUP_BY_FLAG[flag] for flag in sorted(flags) if flag in _MARKUP_BY_FLAG)
        return MessageSyntax(source, flags, next(flagged, page_markup or self._file_markup))

    @cached_property
    def _file_markup(self) -> str:
        """The markup that all the catalogue's messages are in, or `auto` if they share none."""
        if "lingui" in self.header["X-Generator"]:
            return "icu"
        return detect_file_markup(entry.msgid for entry in self.entries)

    @cached_property
    def _form_indices(self) -> tuple[int, int]:
        """The indices of the plural forms that translate msgid and msgid_plural."""
        try:
            rule = parse_plural_forms(self.header["Plural-Forms"], self.name)
        except NmtkitError as error:
            count = max(len(entry.msgstrs) for entry in self.entries)
            if count > 2:
                log.warning("%s; the first two forms are taken for singular and plural", error)
            return 0, min(count - 1, 1)
        return rule.singular, rule.plural
