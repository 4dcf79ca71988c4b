"""Qt Linguist's .ts files. A translation is left `unfinished`, with its issues in a comment."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Self

from nmtkit.formats import xml
from nmtkit.formats.document import Draft, Edit, Fault, ReadOptions, State, Unit
from nmtkit.formats.entries import (
    Entry,
    KeyedDocument,
    find_empty_forms,
    number_repeated_ids,
)
from nmtkit.formats.gettext.message import MessageSyntax, split_message_pair
from nmtkit.formats.locales import parse_locale_pair
from nmtkit.formats.xml import XmlElement
from nmtkit.io.reader import Source
from nmtkit.markup.plurals import Counted
from nmtkit.markup.segment import PLAIN
from nmtkit.markup.xml import escape_xml
from nmtkit.text.languages import GENERIC
from nmtkit.text.plurals import list_qt_forms

_NOTE_MARK = "nmtkit: "
_FLAGS = frozenset({"qt-plural-format"})


class TsFile(KeyedDocument):
    """A Qt translation file, in which each message is a unit under its context."""

    is_bilingual = keys_hold_sources = True

    def __init__(self, source: Source, options: ReadOptions) -> None:
        super().__init__(xml.read_xml(source, options), options)
        self._ts = xml.parse_xml(self.file, "TS", "a Qt translation file")
        self._messages: dict[str, tuple[Entry, XmlElement]] = {}  # each with its <source>
        self._drafts: dict[str, Draft] = {}
        declared = (self._ts.attributes.get(name, "") for name in ("sourcelanguage", "language"))
        self.languages = parse_locale_pair(*declared)
        self._elements: dict[Entry, XmlElement] = {}
        contexts = [self._parse_context(context) for context in self._ts.find_all("context")]
        self.root = Entry("", self._ts.start, self._ts.end)
        if not self._ts.is_empty_tag:
            self.root.children, self.root.opening = contexts, self._ts.inner_start

    def _parse_context(self, context: XmlElement) -> Entry:
        name = context.find("name")
        key = _read_text(name)
        messages = [self._parse_message(message, key) for message in context.find_all("message")]
        opening = name.end if name else context.inner_start
        return Entry(key, context.start, context.end, children=messages, opening=opening)

    def _parse_message(self, message: XmlElement, context: str) -> Entry:
        """Return the entry for a `<message>`. It has a unit unless it is blank or obsolete."""
        source, translation = message.find("source"), message.find("translation")
        text, outer = xml.decode_content(source.content if source else "")
        comment = _read_text(message.find("comment"))
        key = message.attributes.get("id") or "|".join(filter(None, (text, comment)))
        is_plural = message.attributes.get("numerus") == "yes"
        entry = Entry(key, message.start, message.end, f"{text}\n{text}" if is_plural else text)
        kind = translation.attributes.get("type", "") if translation else "unfinished"
        forms = translation.find_all("numerusform") or [translation] if translation else []
        texts = [_read_text(form.find("lengthvariant") or form) for form in forms]
        state: State = "empty" if not "".join(texts).strip() else "draft" if kind else "approved"
        self._elements[entry] = message
        entry.target = "\n".join(map(_read_text, forms)) if any(map(_has_text, forms)) else ""
        entry.states = frozenset({"draft" if kind else "approved"} if entry.target else {"empty"})
        entry.is_obsolete = kind in ("vanished", "obsolete")
        entry.notes = frozenset(note.text for note in _find_notes(message, by_nmtkit=False))
        if source and text.strip() and not entry.is_obsolete:
            name = self.make_unique_id(f"{context}|{key}")
            # A label has an accelerator and a layout, as in a gettext catalogue.
            syntax = MessageSyntax(text, _FLAGS, self.options.markup) if outer == PLAIN else outer
            line = self.file.find_line_number(message.start)
            unit = Unit(name, text, syntax, line, comment or context, "".join(texts[:1]), state)
            unit = unit._replace(note=_read_text(message.find("extracomment")))
            entry.units = self._make_forms(unit, texts) if is_plural else [unit]
            self._messages |= {form.id: (entry, source) for form in entry.units}
        return entry

    def _make_forms(self, unit: Unit, texts: Sequence[str]) -> list[Unit]:
        """Return a unit for each plural form. The one for 3 has the message's own id."""
        language = (self.options.languages or self.languages)[1] or GENERIC
        count, units = "%Ln" if "%Ln" in unit.source else "%n" * ("%n" in unit.source), []
        for form, text in zip(list_qt_forms(language), chain(texts, repeat("")), strict=False):
            name = unit.id if 3 in form.numbers else f"{unit.id}[{form.category}]"
            syntax = Counted(unit.syntax, form, count, unit.source, unit.source)
            units.append(unit._replace(id=name, syntax=syntax, target=text))
        return number_repeated_ids(units)

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        return split_message_pair(unit.source, unit.target) if unit.id == unit.message_id else ()

    def add_declarations(self, text: str) -> str:
        return xml.add_declarations(self.file.text, text)

    def graft(self, source: Entry, other: Self, target: Entry, keeps_text: bool) -> str | None:
        new, old = self._elements[source], other._elements[target]
        kept = [note.text for note in old.find_all("translatorcomment")]
        replaced = new.find_all("translatorcomment") if kept else []
        if keeps_text and (translation := old.find("translation")):
            content = translation.content
            if translation.find("numerusform"):
                if new.attributes.get("numerus") != "yes":
                    return None
            elif new.attributes.get("numerus") == "yes":
                content = f"<numerusform>{content}</numerusform>"
            replaced += new.find_all("translation")
            opening = translation.build_start_tag({"type": "unfinished"})
            is_current = source.value == target.value and not target.is_obsolete
            marked = f"{opening}{content}</translation>"
            kept.append(translation.text if is_current else marked)
        last = new.children[-1]
        space = self.file.get_space_before(last.start)
        addition = Edit(last.end, last.end, "".join(space + text for text in kept))
        return new.apply_edits([*(element.build_removal() for element in replaced), addition])

    def list_faults(self, source: Self) -> Iterator[Fault]:
        yield from super().list_faults(source)
        for entry in self._elements:
            yield from find_empty_forms(entry.units)

    def approve(self, entry: Entry, texts: Sequence[str]) -> None:
        self._write_texts(entry, texts, None)

    def clear(self, entry: Entry) -> None:
        self._write_texts(entry, [""] * len(entry.units), "unfinished")

    def _write_texts(self, entry: Entry, texts: Sequence[str], kind: str | None) -> None:
        """Give a message these texts and this `type`, without nmtkit's note."""
        message, source = self._elements[entry], self._messages[entry.units[0].id][1]
        old, space = message.find("translation"), self.file.get_space_before(source.start)
        contents = [xml.encode_content(text, source.content, self.file) for text in texts]
        if old and not kind and list(texts) == [form.target for form in self.list_forms(entry)]:
            content = old.content
        elif message.attributes.get("numerus") == "yes":
            content = _format_plural_forms(contents, space)
        else:
            content = contents[0]
        self.edits += [note.build_removal() for note in _find_notes(message, by_nmtkit=True)]
        opening = old.build_start_tag({"type": kind}) if old else f"{space}<translation>"
        start, end = (old.start, old.end) if old else (message.children[-1].end,) * 2
        self.edits.append(Edit(start, end, f"{opening}{content}</translation>"))

    def declare_language(self) -> bool:
        if is_needed := bool(self.options.languages and not (self.edits or self.languages[1])):
            language = self.options.languages[1].replace("-", "_")
            self.edits.append(self._ts.build_attribute_edit({"language": language}))
        return is_needed

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Write a message's translation as unfinished. A plural one waits for all its forms."""
        entry, source = self._messages[unit.id]
        content = xml.encode_content(draft.text, source.content, self.file)
        self._drafts[unit.id] = draft._replace(text=content)
        drafts = [self._drafts[form.id] for form in entry.units if form.id in self._drafts]
        if len(drafts) < len(entry.units):
            return ()
        message, space = self._elements[entry], self.file.get_space_before(source.start)
        if message.attributes.get("numerus") == "yes":
            content = _format_plural_forms([form.text for form in drafts], space)
        comments, comment = dict.fromkeys(text for form in drafts for text in form.comments), ""
        if comments and not _find_notes(message, by_nmtkit=False):
            text = escape_xml("; ".join(comments))
            comment = f"<translatorcomment>{_NOTE_MARK}{text}</translatorcomment>{space}"
        if old := message.find("translation"):
            opening = old.build_start_tag({"type": "unfinished"})
            start, end, before = old.start, old.end, comment
        else:
            opening = '<translation type="unfinished">'
            start = end = message.children[-1].end
            before = space + comment
        self.declare_language()
        self.edits += [note.build_removal() for note in _find_notes(message, by_nmtkit=True)]
        self.edits.append(Edit(start, end, f"{before}{opening}{content}</translation>"))
        return ()


def _format_plural_forms(contents: Iterable[str], space: str) -> str:
    """Return the content of a plural `<translation>` that stands after `space`."""
    indented = space + "    " if space.strip(" ") else space
    return "".join(f"{indented}<numerusform>{text}</numerusform>" for text in contents) + space


def _read_text(element: XmlElement | None) -> str:
    return xml.decode_content(element.content)[0] if element else ""


def _has_text(element: XmlElement) -> bool:
    return bool(_read_text(element).strip())


def _find_notes(message: XmlElement, by_nmtkit: bool) -> list[XmlElement]:
    """Return a message's comments from translators: either nmtkit's own, or people's."""
    notes = message.find_all("translatorcomment")
    return [note for note in notes if note.content.startswith(_NOTE_MARK) == by_nmtkit]
