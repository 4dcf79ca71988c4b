"""What all resource files share: their units, their plural forms, and backslash escapes."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Self

from nmtkit.formats.dialects import detect_dialect
from nmtkit.formats.document import (
    Draft,
    Edit,
    Fault,
    ReadOptions,
    TextFile,
    Unit,
    apply_edits,
    read_whole,
)
from nmtkit.formats.entries import (
    Entry,
    KeyedDocument,
    KeyPath,
    WrongFileKind,
    find_leaves,
    index_by_key,
    pair_entries,
    walk_entries,
)
from nmtkit.formats.resources.plurals import (
    PluralGroup,
    find_plural_groups,
    is_plural_parent,
    pair_other_forms,
)
from nmtkit.formats.resources.values import is_settings, is_text
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_file_markup
from nmtkit.markup.placeholders import detect_message_syntax
from nmtkit.markup.plurals import Counted, build_form, find_count
from nmtkit.markup.segment import Syntax
from nmtkit.text.plurals import PluralForm, list_cldr_forms

_NOT_ICU = re.compile(r"\{\{|%\{|\$t\(")

_ESCAPE_LETTERS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
_ESCAPED = {character: f"\\{letter}" for letter, character in _ESCAPE_LETTERS.items()}
_ESCAPE = re.compile(r"\\(?:[uU](?P<unit>[\da-fA-F]{4})|(?P<other>.?))", re.DOTALL)


class ResourceFile(KeyedDocument):
    """A monolingual file of messages, in which each value that is text is a unit under its key.

    If the options name languages, the file is given the target's locale and plural categories.
    """

    kind = ""  # the format's name in the table of dialects
    printf = ""  # the grammar of the format strings that its platform has
    has_exact_zero = True  # the form `zero` is for 0 in every language
    may_be_settings = False  # the format is also used for other things than messages
    markup = "auto"  # what the format prescribes for its strings
    locale_edit: Edit | None = None  # it declares the target's locale instead of the source's

    def __init__(self, source: Source, options: ReadOptions) -> None:
        super().__init__(self.read_file(source, options), options)
        self.dialect = options.dialect
        self._plurals: dict[Entry, tuple[PluralGroup, PluralForm]] = {}
        self.root = self.parse()
        if self.may_be_settings and not options.certain and is_settings(self.root, source.name):
            raise WrongFileKind(
                f"{source.name} seems to hold settings or data, not messages; "
                "if it does hold them, name its --format"
            )
        if options.languages:
            self._adapt_to_language(options.languages[1])
        for _, parent in walk_entries(self.root):
            for key, child in index_by_key(parent.children or ()).items():
                child.optional |= key != child.key  # a repeated key would override the first
                if parent.is_list and (name := child.find_id()):
                    name.value_span = None
        self.entries: dict[str, Entry] = {}  # by their units' ids
        texts = {keys: leaf for keys, leaf in find_leaves(self.root).items() if leaf.value_span}
        values = [leaf.value for leaf in texts.values()]
        self.dialect = self.dialect or detect_dialect(source.name, self.kind, values)
        chosen = self.markup if options.markup == "auto" else options.markup
        is_icu = chosen == "auto" and self.dialect == "formatjs"
        self._file_markup = detect_file_markup(values, "icu" if is_icu else chosen)
        for keys, leaf in texts.items():
            self._add_unit(keys, leaf)

    def read_file(self, source: Source, options: ReadOptions) -> TextFile:
        return TextFile.from_bytes(source.name, read_whole(source), options.encoding)

    @abstractmethod
    def parse(self) -> Entry:
        """Return the root entry. Set `languages` and `locale_edit` if the file has a locale."""

    @abstractmethod
    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        """Quote and escape a translation for the file. `original` is the source's raw value."""

    def detect_syntax(self, text: str) -> Syntax:
        """Return the syntax of a text as the program gets it: its placeholders, and any markup."""
        markup = self._file_markup
        if markup == "icu" and self.markup == "auto" and _NOT_ICU.search(text):
            markup = "auto"  # other strings of the file are ICU, but this one cannot be
        return self.choose_layers(text, markup)

    def choose_layers(self, text: str, markup: str) -> Syntax:
        """Return the syntax of a text that has this markup, or `auto`."""
        return detect_message_syntax(text, markup, self.dialect, self.printf)

    def choose_syntax(self, entry: Entry, text: str) -> Syntax:
        """Return the syntax of a text that is written as this entry's value is."""
        return self.detect_syntax(text)

    def show_value(self, entry: Entry) -> str:
        """Return a leaf's value as the program gets it."""
        return entry.value

    def copy_value(self, entry: Entry) -> str:
        """Return a leaf's value in the form that `paste_value` takes, by default as written."""
        return self.file.text[slice(*entry.value_span)] if entry.value_span else entry.value

    def paste_value(self, entry: Entry, value: str) -> str | None:
        """Return a leaf's text with a value from `copy_value`, or None if it can take none."""
        if not entry.value_span:
            return None
        (start, end), text = entry.value_span, self.file.text
        return text[entry.start : start] + self.quote_copy(value, entry) + text[end : entry.end]

    def quote_copy(self, value: str, entry: Entry) -> str:
        """Quote a value from `copy_value` for its place in an entry."""
        return value

    def graft(self, source: Entry, other: Self, target: Entry, keeps_text: bool) -> str | None:
        return self.paste_value(source, other.copy_value(target)) if target.value_span else None

    def _adapt_to_language(self, language: str) -> None:
        """Give the file's text the target's locale, and the plural categories that it needs."""
        edits = [self.locale_edit] if self.locale_edit else []
        for group in find_plural_groups(self.root):
            missing = [group.stem + c for c in list_cldr_forms(language) if c not in group.forms]
            edits += self._copy_entry(group.forms["other"], missing, group.parent.separator)
        if edits:
            languages = self.languages
            self.file = replace(self.file, text=apply_edits(self.file.text, edits))
            self.root, self.languages = self.parse(), languages
        for group in find_plural_groups(self.root):
            forms = list_cldr_forms(language, self.has_exact_zero and "zero" in group.forms)
            for category, entry in group.forms.items():
                if category in forms:
                    self._plurals[entry] = group, forms[category]
                elif entry.key.endswith(category) and category != "zero":
                    entry.optional = True

    def _copy_entry(self, entry: Entry, keys: list[str], separator: str) -> Iterator[Edit]:
        """Yield the edit that puts copies of an entry before it, one under each of these keys."""
        text = self.file.text[entry.start : entry.end]
        after = separator + (self.file.get_space_before(entry.start) or " " * bool(separator))
        if keys and entry.key in text:
            copies = "".join(text.replace(entry.key, key, 1) + after for key in keys)
            yield Edit(entry.start, entry.start, copies)

    def _add_unit(self, keys: KeyPath, entry: Entry) -> None:
        """Make a unit of a leaf, unless its value has no words to translate."""
        if not is_text(entry.value, entry.key):
            return
        source, syntax = self._describe(
            entry, attrgetter("value"), partial(self.choose_syntax, entry)
        )
        parts = syntax.parse(source)
        if any(any(map(str.isalpha, p)) if isinstance(p, str) else p.flows for p in parts):
            name = self.make_unique_id(".".join(keys))
            entry.units.append(Unit(name, source, syntax, self.file.find_line_number(entry.start)))
            self.entries[name] = entry

    def _describe(
        self, entry: Entry, read: Callable[[Entry], str], detect: Callable[[str], Syntax]
    ) -> tuple[str, Syntax]:
        """Return the text that a leaf's translation translates, and its syntax."""
        if entry not in self._plurals:
            return read(entry), detect(read(entry))
        group, form = self._plurals[entry]
        own, plural = read(entry), read(group.forms["other"])
        syntax = detect(f"{own}\n{plural}" if own != plural else own)
        count = find_count(read(group.forms.get("one", entry)), plural, syntax)
        return build_form(own, plural, count, form, syntax)

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        entry = self.entries[unit.id]
        if entry.value_span and draft.text != entry.value:
            start, end = entry.value_span
            written = self.quote_value(draft.text, self.file.text[start:end], entry)
            self.edits.append(Edit(start, end, written))
        return ()

    def list_translations(self, source: Self) -> Iterator[Unit]:
        forms = list_cldr_forms(source.options.languages[1], self.has_exact_zero)
        for keys, original, entry in pair_entries(source.root, self.root):
            pairs = [(keys, original, entry, None), *pair_other_forms(keys, original, entry, forms)]
            for path, own, leaf, form in pairs:
                is_message = own.units or re.search("[%{]", own.value)
                if own.value_span and leaf.value_span and leaf.value and is_message:
                    text, syntax = source._describe(own, source.show_value, source.detect_syntax)
                    if form:
                        syntax = Counted(syntax, form, find_count(text, text, syntax), text, text)
                    line = self.file.find_line_number(leaf.start)
                    yield Unit(".".join(path), text, syntax, line, target=self.show_value(leaf))

    def list_faults(self, source: Self) -> Iterator[Fault]:
        yield from super().list_faults(source)
        if source is self:
            return
        partners = {}
        for keys, original, entry in pair_entries(source.root, self.root):
            partners[original] = entry
            if original.value_span and entry.children and not is_plural_parent(entry):
                line = self.file.find_line_number(entry.start)
                yield Fault(line, ".".join(keys), "syntax", "it must be one text, as in its source")
        groups = {(g.parent, g.stem): g for g in find_plural_groups(self.root)}
        for group in find_plural_groups(source.root):  # its translation may lack even `other`
            forms = {c: partners[entry] for c, entry in group.forms.items() if entry in partners}
            groups[partners.get(group.parent, group.parent), group.stem] = group._replace(
                forms=forms
            )
        for group in groups.values():
            if written := {c: entry for c, entry in group.forms.items() if entry.value}:
                line = self.file.find_line_number(min(entry.start for entry in written.values()))
                yield from group.find_lacking_forms(source.options.languages[1], written, line)


def resolve_escapes(text: str) -> str:
    """Resolve the backslash escapes of Android, Java and Apple. Any other backslash is dropped."""

    def resolve(escape: re.Match[str]) -> str:
        if escape["unit"]:
            return chr(int(escape["unit"], 16))
        return _ESCAPE_LETTERS.get(escape["other"], escape["other"])

    if "\\" not in text:
        return text
    return _ESCAPE.sub(resolve, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escape_character(found: re.Match[str], unicode_letter: str = "u") -> str:
    """Return the backslash escape for the one character that a pattern has matched."""
    character = found[0]
    if character in _ESCAPED:
        return _ESCAPED[character]
    if "!" <= character <= "~":
        return f"\\{character}"
    units = character.encode("utf-16-be").hex(" ", 2).upper().split()
    return "".join(f"\\{unicode_letter}{unit}" for unit in units)
