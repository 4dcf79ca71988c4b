"""A catalogue's header: its language, its plural rule and its charset.

A catalogue's plural rule.

What PO and MO files have in common: entries, and the units that they give.
"""

import codecs
import gettext
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Document, ReadOptions, State, Unit
from nmtkit.formats.gettext.message import Code, Message, split_message_pair
from nmtkit.markup.detection import detect_file_markup
from nmtkit.markup.segment import Syntax
from nmtkit.report import log
from nmtkit.text.languages import (
    GENERIC,
    detect_folder_locale,
    find_language_code,
    to_base_code,
    to_locale_code,
)

_CHARSET = re.compile(rb"Content-Type:[^\n]{0,80}?charset= *([\w.:-]+)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"=\s*(?:CHARSET|INTEGER)\b|^LANGUAGE$|^YEAR-")  # in a template


class Header:
    """The fields of the header entry."""

    def __init__(self, text: str) -> None:
        self.text = text

    def line(self, name: str) -> str:
        found = re.search(rf"^{name}:.*", self.text, re.MULTILINE | re.IGNORECASE)
        return found[0] if found else ""

    def __getitem__(self, name: str) -> str:
        """A field's value. It is empty if it is missing or still a template's placeholder."""
        value = self.line(name).partition(":")[2].strip()
        return "" if _PLACEHOLDER.search(value) else value

    @property
    def language(self) -> str:
        """Its full code, or "" for an unknown one. The field may also hold a name."""
        value = self["Language"]
        if len(to_base_code(value)) > 3:  # so `ko` is Korean, though it is another language's name
            return find_language_code(value) or ""
        return value and to_locale_code(value)

    @property
    def charset(self) -> str:
        return _declared_charset(self.text.encode())


def _declared_charset(data: bytes) -> str:
    found = _CHARSET.search(data)
    return found[1].decode() if found and found[1] != b"CHARSET" else ""


def charset_of(data: bytes, name: str, encoding: str | None = None) -> str:
    """The encoding given, or else the one that the header declares.

    Valid UTF-8 is UTF-8 whatever they say, since `iconv` and editors leave the header as it was.
    """
    if not data.isascii() and "\ufffd" not in data.decode("utf-8", "replace"):
        return "utf-8"
    charset = encoding or ("" if data.isascii() else _declared_charset(data)) or "utf-8"
    try:
        "".encode(charset)
    except (LookupError, UnicodeError):
        raise NmtkitError(
            f"{name} declares the unknown charset {quote(charset)}; `msgconv -t utf-8` converts it"
        ) from None
    return codecs.lookup(charset).name


MAX_FORMS = 10


@dataclass(frozen=True)
class PluralForms:
    """How many forms a language has, and which of them a number takes."""

    count: int
    form: Callable[[int], int]

    @property
    def singular(self) -> int:
        """The form that translates `msgid`."""
        return self.form(1)

    @property
    def plural(self) -> int:
        """The form that translates `msgid_plural`: that of 3, since 2 may take a dual."""
        return self.form(3)

    @property
    def is_only_for_one(self) -> bool:
        """Whether no other number takes the form of 1."""
        return all(self.form(n) != self.singular for n in range(200) if n != 1)


def usual_plural_forms(language: str) -> str | None:
    """The Plural-Forms header that a language's catalogues have."""
    from weblate_language_data.aliases import ALIASES
    from weblate_language_data.languages import LANGUAGES

    rules = {code: f"nplurals={count}; plural=({rule});" for code, _, count, rule in LANGUAGES}
    rules.pop(GENERIC, None)
    return rules.get(language) or rules.get(ALIASES.get(language, ""))


def parse_plural_forms(header: str, name: str) -> PluralForms:
    """The rule of a `Plural-Forms` header. gettext.c2py accepts nothing but arithmetic on n."""
    count = re.search(r"nplurals\s*=\s*(\d{1,3})\b", header)
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    try:
        if count and rule and int(count[1]) <= MAX_FORMS:
            form = gettext.c2py(" ".join(rule[1].split()))
            if all(0 <= form(n) < int(count[1]) for n in range(200)):
                return PluralForms(int(count[1]), lambda n: int(form(n)))
    except (ValueError, SyntaxError, ZeroDivisionError):
        pass
    raise NmtkitError(
        f"{name} has no valid Plural-Forms header, but {quote(header, 60)}; "
        "`msginit` writes the one for its language"
    )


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

    def __init__(self, name: str, entries: list[Entry], reading: ReadOptions) -> None:
        self.name, self.reading = name, reading
        self.entries = [entry for entry in entries if entry.msgid]
        self.header_entry = next((entry for entry in entries if entry.is_header), None)
        self.header = Header(self.header_entry.msgstrs[0].value if self.header_entry else "")
        self._date = self.header["PO-Revision-Date"][:16].replace(" ", "T")
        # gettext goes by the folder, so a header may be stale.
        self.languages = "", detect_folder_locale(name) or self.header.language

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
        return split_message_pair(unit.source, unit.target)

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
        return detect_file_markup(entry.msgid for entry in self.entries)

    @cached_property
    def _forms(self) -> tuple[int, int]:
        """The forms that translate the singular and the plural."""
        try:
            rule = parse_plural_forms(self.header["Plural-Forms"], self.name)
        except NmtkitError as error:
            count = max(len(entry.msgstrs) for entry in self.entries)
            if count > 2:
                log.warning("%s; the first two forms are taken for singular and plural", error)
            return 0, min(count - 1, 1)
        return rule.singular, rule.plural
