"""What all resource files share: each value that is language is a unit, under its key."""

import re
from collections.abc import Iterator

from nmtkit.formats.document import Draft, Edit, ReadOptions, Unit, apply_edits
from nmtkit.formats.entries import (
    Entry,
    KeyedDocument,
    KeyPath,
    TextFile,
    WrongFileKind,
    find_leaves,
    walk_entries,
)
from nmtkit.formats.locales import PLURAL_FORMS, plural_forms_of
from nmtkit.formats.resources.values import are_settings, is_language
from nmtkit.markup.detection import detect_file_markup, detect_syntax
from nmtkit.markup.format_strings import INTERPOLATION
from nmtkit.markup.segment import Syntax

_NOT_ICU = re.compile(r"\{\{|%\{|\$t\(")


class Resource(KeyedDocument):
    """With languages in its reading, the file gets the target's locale and plural forms."""

    may_be_settings = False  # the format is also used for other things than messages
    markup = "auto"  # what the format prescribes for its strings
    locale_edit: Edit | None = None  # it states the target's locale instead of the source's

    def __init__(self, file: TextFile, reading: ReadOptions) -> None:
        super().__init__(file, reading)
        self.root = self.parse()
        if self.may_be_settings and not reading.certain:
            self._refuse_settings()
        if reading.languages:
            self._prepare_for(reading.languages[1])
        self.entries: dict[str, Entry] = {}  # by their units' ids
        texts = {keys: leaf for keys, leaf in find_leaves(self.root).items() if leaf.inner}
        chosen = self.markup if reading.markup == "auto" else reading.markup
        markup = detect_file_markup([leaf.value for leaf in texts.values()], chosen)
        for keys, leaf in texts.items():
            self._add_unit(keys, leaf, markup)

    def parse(self) -> Entry:
        """The entries of `file`. It sets `languages` and `locale_edit`, if the file states one."""
        raise NotImplementedError

    def syntax(self, entry: Entry, markup: str) -> Syntax:
        return detect_syntax(entry.value, markup, INTERPOLATION)

    def quoted(self, text: str, like: str, entry: Entry) -> str:
        """A translation as the file spells it. `like` is how it spelled the source."""
        raise NotImplementedError

    def _refuse_settings(self) -> None:
        values = {keys: leaf.value for keys, leaf in find_leaves(self.root).items()}
        if are_settings(values, self.file.name):
            raise WrongFileKind(
                f"{self.file.name} seems to hold settings or data, not messages; "
                "if it does hold them, name its --format"
            )

    def _prepare_for(self, language: str) -> None:
        forms = plural_forms_of(language)
        edits = [self.locale_edit] if self.locale_edit else []
        for _, parent in walk_entries(self.root):
            for stem, plural in _plurals(parent).items():
                missing = [stem + form for form in forms if form not in plural]
                edits += self._copies(plural["other"], missing, parent.separator)
        if edits:
            languages = self.languages
            self.file = self.file.with_text(apply_edits(self.file.text, edits))
            self.root, self.languages = self.parse(), languages
        for _, parent in walk_entries(self.root):
            for plural in _plurals(parent).values():
                for form in plural.keys() - {*forms, "zero", "other"}:
                    plural[form].optional = True

    def _copies(self, entry: Entry, keys: list[str], separator: str) -> Iterator[Edit]:
        """The edit that puts a copy of an entry before it, under each of these keys."""
        text = self.file.text[entry.start : entry.end]
        after = separator + self.file.space_before(entry.start)
        if keys and entry.key in text:
            copies = "".join(text.replace(entry.key, key, 1) + after for key in keys)
            yield Edit(entry.start, entry.start, copies)

    def _add_unit(self, keys: KeyPath, entry: Entry, markup: str) -> None:
        if not is_language(entry.value, entry.key):
            return
        if markup == "icu" and self.markup == "auto" and _NOT_ICU.search(entry.value):
            markup = "auto"  # other strings of the file are ICU, but this one cannot be
        syntax = self.syntax(entry, markup)
        parts = syntax.parse(entry.value)
        if any(any(map(str.isalpha, p)) if isinstance(p, str) else p.flows for p in parts):
            name = self.unique_id(".".join(keys))
            entry.units.append(Unit(name, entry.value, syntax, self.file.line_at(entry.start)))
            self.entries[name] = entry

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        entry = self.entries[unit.id]
        if entry.inner and translation.text != unit.source:
            start, end = entry.inner
            written = self.quoted(translation.text, self.file.text[start:end], entry)
            self.edits.append(Edit(start, end, written))
        stem, _, form = unit.id.replace("_", ".").rpartition(".")
        siblings = (f"{unit.id[: len(stem) + 1]}{other}" for other in ("one", "other"))
        if form in ("two", "few", "many") and all(name in self.entries for name in siblings):
            return (f"the model does not know the plural form {form}",)
        return ()


def _plurals(parent: Entry) -> dict[str, dict[str, Entry]]:
    """The children that are plural forms, by stem and form: `one`, or i18next's `file_one`."""
    found: dict[str, dict[str, Entry]] = {}
    for child in parent.children or ():
        stem, mark, form = child.key.rpartition("_")
        if form in PLURAL_FORMS and child.inner and not stem.endswith("_ordinal"):
            found.setdefault(stem + mark, {})[form] = child
    if len(found.get("", ())) < len(parent.children or ()):  # `one` and `other` among other words
        found.pop("", None)
    return {stem: forms for stem, forms in found.items() if {"one", "other"} <= forms.keys()}
