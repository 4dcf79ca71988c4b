"""What all resource files share: which values are text, plural forms, and backslash escapes."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

import regex

from nmtkit.formats.document import (
    Draft,
    Edit,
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
    walk_entries,
)
from nmtkit.formats.locales import PLURAL_CATEGORIES, find_path_locales, list_plural_categories
from nmtkit.io.reader import Source
from nmtkit.markup.detection import detect_file_markup, detect_syntax
from nmtkit.markup.format_strings import INTERPOLATION
from nmtkit.markup.segment import Syntax

_NOT_TEXT = regex.compile(
    r"""
      [a-z][a-z\d+.-]*:\S+                              # https://example.org, mailto:a@b.org
    | [^\s@]+@[\w-]+(?:\.[\w-]+)+                       # ann@example.org
    | [.~]{0,2}/\S+                                     # /help, ./logo.png
    | (?:application|audio|image|text|video)/[a-z\d.+-]+  # text/html
    | \#\p{AHex}{3,8} | (?:rgb|hsl)a?\([\d\s,.%/]+\)    # #ffcc00, rgb(0, 0, 0)
    | [a-z]{2,3}(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3}))+  # pt-BR, zh_Hant
    | [A-Za-z\d/-]+(?:(?:_+|\.)[A-Za-z\d/-]{2,})+       # user_name, app.title, img/logo.png
    | [a-z]{2,}(?:[A-Z][a-z\d]*)+                       # userName
    | (?=.*\d)[\p{AHex}-]{8,}                           # a UUID or a checksum
    | (?=.*(?:yy|YY|MM|dd|DD|HH|hh|mm))                 # MMM d, yyyy
      (?:(?P<letter>[yYMLdDEHhmsSaAzZ])(?P=letter){0,4}+o?(?:[\s,./:T-]++|$))++
    """,
    regex.VERBOSE,
)
# Under these keys, one word in small letters is an identifier.
_IDENTIFIER_KEY = regex.compile(
    r"""
      (?:.*[._-])?(?:id|key|slug|icon|class|colou?r|url|href|src|locale|lang)
    | .*[a-z](?:Id|Key|Slug|Icon|Class|Colou?r|Url|Locale|Lang)
    | className | dir | direction | language | layout | target | type | variant
    """,
    regex.VERBOSE,
)
_IDENTIFIER = regex.compile(r"[a-z_][a-z\d_-]*")
_PROSE = regex.compile(r"\p{L}[,.:]?\s\p{L}{2}|^\p{Lu}\p{Ll}+\W*$|[\p{L}--\p{ASCII}]", regex.V1)

# Keys at the top of a file, with a value that is no message, that only settings and data have.
_SETTINGS_KEYS = frozenset(
    {"compilerOptions", "dependencies", "devDependencies", "lockfileVersion", "manifest_version"}
    | {"apiVersion", "jobs", "nbformat", "openapi", "require", "scripts", "services", "swagger"}
)
SETTINGS_NAME = regex.compile(
    r"""
      (?:package(?:-lock)?|composer|manifest|deno|bower|angular|[jt]sconfig.*)\.json
    | (?:docker-)?compose\.ya?ml | (?:action|pubspec|mkdocs|_config|Chart)\.ya?ml
    | (?:application|gradle|local|log4j2?|logging|sonar-project)(?:-.*)?\.properties
    """,
    regex.VERBOSE,
)
_FEWEST_VALUES = 5  # from which to tell settings from messages
_NOT_ICU = re.compile(r"\{\{|%\{|\$t\(")

_ESCAPE_LETTERS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
_ESCAPED = {character: f"\\{letter}" for letter, character in _ESCAPE_LETTERS.items()}
_ESCAPE = re.compile(r"\\(?:[uU](?P<unit>[\da-fA-F]{4})|(?P<other>.?))", re.DOTALL)


class ResourceFile(KeyedDocument):
    """A monolingual file of messages, in which each value that is text is a unit under its key.

    If the options name languages, the file is given the target's locale and plural categories.
    """

    may_be_settings = False  # the format is also used for other things than messages
    markup = "auto"  # what the format prescribes for its strings
    locale_edit: Edit | None = None  # it declares the target's locale instead of the source's

    def __init__(self, source: Source, options: ReadOptions) -> None:
        super().__init__(self.read_file(source, options), options)
        self.root = self.parse()
        if self.may_be_settings and not options.certain and _is_settings(self.root, source.name):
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
        chosen = self.markup if options.markup == "auto" else options.markup
        markup = detect_file_markup([leaf.value for leaf in texts.values()], chosen)
        for keys, leaf in texts.items():
            self._add_unit(keys, leaf, markup)

    def read_file(self, source: Source, options: ReadOptions) -> TextFile:
        return TextFile.from_bytes(source.name, read_whole(source), options.encoding)

    @abstractmethod
    def parse(self) -> Entry:
        """Return the root entry. Set `languages` and `locale_edit` if the file has a locale."""

    @abstractmethod
    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        """Quote and escape a translation for the file. `original` is the source's raw value."""

    def choose_syntax(self, entry: Entry, markup: str) -> Syntax:
        """Return the syntax of an entry's value: the format's placeholders, and any markup."""
        return detect_syntax(entry.value, markup, INTERPOLATION)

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
        categories = list_plural_categories(language)
        edits = [self.locale_edit] if self.locale_edit else []
        for _, parent in walk_entries(self.root):
            for stem, plural in _find_plurals(parent).items():
                missing = [stem + category for category in categories if category not in plural]
                edits += self._copy_entry(plural["other"], missing, parent.separator)
        if edits:
            languages = self.languages
            self.file = replace(self.file, text=apply_edits(self.file.text, edits))
            self.root, self.languages = self.parse(), languages
        for _, parent in walk_entries(self.root):
            for plural in _find_plurals(parent).values():
                for category in plural.keys() - {*categories, "zero", "other"}:
                    plural[category].optional = True

    def _copy_entry(self, entry: Entry, keys: list[str], separator: str) -> Iterator[Edit]:
        """Yield the edit that puts copies of an entry before it, one under each of these keys."""
        text = self.file.text[entry.start : entry.end]
        after = separator + self.file.get_space_before(entry.start)
        if keys and entry.key in text:
            copies = "".join(text.replace(entry.key, key, 1) + after for key in keys)
            yield Edit(entry.start, entry.start, copies)

    def _add_unit(self, keys: KeyPath, entry: Entry, markup: str) -> None:
        """Make a unit of a leaf, unless its value has no words to translate."""
        if not _is_text(entry.value, entry.key):
            return
        if markup == "icu" and self.markup == "auto" and _NOT_ICU.search(entry.value):
            markup = "auto"  # other strings of the file are ICU, but this one cannot be
        syntax = self.choose_syntax(entry, markup)
        parts = syntax.parse(entry.value)
        if any(any(map(str.isalpha, p)) if isinstance(p, str) else p.flows for p in parts):
            name = self.make_unique_id(".".join(keys))
            line = self.file.find_line_number(entry.start)
            entry.units.append(Unit(name, entry.value, syntax, line))
            self.entries[name] = entry

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Replace a value by its translation, and warn of a plural form that English lacks."""
        entry = self.entries[unit.id]
        if entry.value_span and draft.text != unit.source:
            start, end = entry.value_span
            written = self.quote_value(draft.text, self.file.text[start:end], entry)
            self.edits.append(Edit(start, end, written))
        stem, _, category = unit.id.replace("_", ".").rpartition(".")
        siblings = (f"{unit.id[: len(stem) + 1]}{other}" for other in ("one", "other"))
        if category in ("two", "few", "many") and all(name in self.entries for name in siblings):
            return (f"the model does not know the plural form {category}",)
        return ()


def _find_plurals(parent: Entry) -> dict[str, dict[str, Entry]]:
    """Group the children that are plural forms, as `one` or `file_one`, by stem and category."""
    found: dict[str, dict[str, Entry]] = {}
    for child in parent.children or ():
        stem, mark, category = child.key.rpartition("_")
        if category in PLURAL_CATEGORIES and child.value_span and not stem.endswith("_ordinal"):
            found.setdefault(stem + mark, {})[category] = child
    if len(found.get("", ())) < len(parent.children or ()):  # `one` and `other` among other words
        found.pop("", None)
    return {stem: forms for stem, forms in found.items() if {"one", "other"} <= forms.keys()}


def _is_text(value: str, key: str) -> bool:
    """Tell whether a value is natural language, and not a URL, a colour or an identifier."""
    if _NOT_TEXT.fullmatch(value.strip()):
        return False
    return not (_IDENTIFIER_KEY.fullmatch(key) and _IDENTIFIER.fullmatch(value) and value != key)


def _is_settings(root: Entry, path: str) -> bool:
    """Tell whether a file holds a program's settings or data, as `package.json` does."""
    if SETTINGS_NAME.fullmatch(Path(path).name):
        return True
    values = {keys: leaf.value for keys, leaf in find_leaves(root).items()}
    prose = sum(bool(_PROSE.search(value)) for value in values.values())
    fewest = 1 if path.endswith(".properties") else _FEWEST_VALUES  # most such files are settings
    if len(values) >= fewest and prose <= len(values) / 5 and not find_path_locales(path):
        return True
    for key in _SETTINGS_KEYS & {keys[0] for keys in values if keys}:
        if (key,) in values and " " in values[key,]:  # "jobs": "{{count}} jobs"
            continue
        under = [value for keys, value in values.items() if keys[:1] == (key,)]
        if sum(value[:1].isupper() or not value.isascii() for value in under) < len(under) / 3:
            return True
    return False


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
