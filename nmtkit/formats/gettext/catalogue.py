"""What PO and MO files have in common: the header, the plural rule, the entries and their units."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Document, ReadOptions, State, Unit
from nmtkit.formats.entries import number_repeated_ids
from nmtkit.formats.gettext.message import Code, MessageSyntax, split_message_pair
from nmtkit.markup.detection import detect_file_markup
from nmtkit.markup.format_strings import list_directives, may_omit_count
from nmtkit.markup.plurals import Counted, choose_form_source, find_count
from nmtkit.markup.segment import Syntax
from nmtkit.report import log
from nmtkit.text.languages import (
    GENERIC,
    detect_folder_locale,
    find_language_code,
    to_base_code,
    to_locale_code,
)
from nmtkit.text.plurals import PluralForm, PluralRule, compile_rule, list_gettext_forms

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


def explain_line_breaks(msgid: str, *msgstrs: str) -> str:
    """Return why `msgfmt` refuses the line breaks at the edges of these texts, or ""."""
    edges = {(text.startswith("\n"), text.endswith("\n")) for text in (msgid, *msgstrs)}
    return "it must begin and end with the line breaks of its source" if len(edges) > 1 else ""


def parse_plural_forms(header: str, name: str) -> PluralRule:
    """Parse the value of a `Plural-Forms` header, or refuse the file `name` if it is invalid."""
    count = re.search(r"nplurals\s*=\s*(\d{1,3})\b", header)
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    with suppress(ValueError, SyntaxError, ZeroDivisionError):
        if count and rule and int(count[1]) <= MAX_PLURAL_FORMS:
            found = compile_rule(int(count[1]), " ".join(rule[1].split()))
            if {*range(200)} <= {n for numbers in found.numbers for n in numbers}:
                return found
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
            if not entry.is_credits:
                yield from self.make_units(entry)[: len(entry.msgstrs)]

    def make_units(self, entry: CatalogueEntry) -> list[Unit]:
        """Make an entry's unit, or one for each of its plural forms, in the order of those."""
        syntax, context = self._choose_syntax(entry, entry.msgid), entry.msgctxt or ""
        texts, state = (msgstr.value for msgstr in entry.msgstrs), entry.state
        unit = Unit(entry.key, entry.msgid, syntax, entry.line, context, "", state, self._date)
        if comments := entry.find_comments("#."):
            unit = unit._replace(note=" ".join(line.value[2:].strip() for line in comments))
        if not (plural := entry.msgid_plural):
            return [unit._replace(target=next(texts, ""))]
        syntax = self._choose_syntax(entry, plural)
        count, units = find_count(entry.msgid, plural, syntax), []
        for form in self.forms:
            source = _choose_source(entry, form, count, syntax) if form.is_singular else plural
            name = "plural" if 3 in form.numbers else form.category
            key = entry.key if form.is_singular else f"{entry.key}[{name}]"
            own = entry.msgid if form.is_singular else plural
            counted = Counted(self._choose_syntax(entry, source), form, count, plural, own)
            units.append(
                unit._replace(id=key, source=source, syntax=counted, target=next(texts, ""))
            )
        return number_repeated_ids(units)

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
    def forms(self) -> list[PluralForm]:
        """The plural forms that the header states, in the order of an entry's msgstrs."""
        language = self.languages[1] or GENERIC
        try:
            return parse_plural_forms(self.header["Plural-Forms"], self.name).list_forms(language)
        except NmtkitError as error:
            count = max(len(entry.msgstrs) for entry in self.entries)
            if count > 2:
                log.warning("%s; the first two forms are taken for singular and plural", error)
            return list_gettext_forms("en" if count > 1 else "ja")


def _choose_source(entry: CatalogueEntry, form: PluralForm, count: str, syntax: Syntax) -> str:
    """Return the text that an entry's singular form translates, so that `msgfmt -c` accepts it."""
    plural = entry.msgid_plural or ""
    one, many = (list_directives(text, syntax.grammar) for text in (entry.msgid, plural))
    may_omit = may_omit_count(one, many, entry.flags)
    source = choose_form_source(entry.msgid, plural, count, form, syntax, may_omit)
    is_fit = list_directives(source, syntax.grammar) == many or (may_omit and source == entry.msgid)
    return source if is_fit else plural
