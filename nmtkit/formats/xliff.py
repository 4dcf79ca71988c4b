"""XLIFF 1.2 and 2. An empty segment gets a target, marked as a draft, and a note for doubts."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nmtkit.formats.document import Draft, Edit, ReadOptions, State, Unit
from nmtkit.formats.entries import Entry, KeyedDocument, TextFile
from nmtkit.formats.locales import check_languages, stated
from nmtkit.formats.xml import Element, parse_xml, quoted, read_xml, setting, start_tag, unquoted
from nmtkit.io.reader import Source
from nmtkit.markup.segment import PLAIN, InvalidTranslation
from nmtkit.markup.xml import Xml, detect_inner_syntax, escape_xml, strip_inline_codes
from nmtkit.text.languages import to_base_code

_DRAFT_1 = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
_SUBSTATE = "nmtkit:draft"
_ACCEPTED = ("reviewed", "signed-off", "final")
_UNTRANSLATED = ("new", "needs-translation", "initial")
_SPANNING = re.compile(r"""<sm\s[^>]*\btranslate\s*=\s*["']no""")


class _Segment(NamedTuple):
    file: Element
    unit: Element
    holder: Element  # of the source and the target: in version 1, it is the unit
    source: Element
    target: Element | None
    has_codes: bool


class _Inherited(NamedTuple):
    file: Element
    translate: bool = True
    preserve: bool = False

    def under(self, element: Element) -> "_Inherited":
        translate = element.attributes.get("translate", "yes" if self.translate else "no")
        space = element.attributes.get("xml:space", "preserve" if self.preserve else "default")
        return _Inherited(self.file, translate != "no", space == "preserve")


class Xliff(KeyedDocument):
    def __init__(self, file: TextFile, reading: ReadOptions) -> None:
        super().__init__(file, reading)
        self._xliff = parse_xml(file, "xliff", "XLIFF")
        self._is_2 = self._xliff.attributes.get("version", "").startswith("2")
        self._language_names = (
            ("srcLang", "trgLang") if self._is_2 else ("source-language", "target-language")
        )
        self._segments: dict[str, _Segment] = {}
        self._labelled: set[Element] = set()  # those whose target language has been seen to
        self._partly_protected: set[Element] = set()
        self._notes: dict[Element, list[str]] = {}  # by unit
        self.root = self._container(self._xliff, "", _Inherited(self._xliff))
        self.languages = self._languages_of(self._xliff.first("file") or self._xliff)

    def _languages_of(self, file: Element) -> tuple[str, str]:
        """An extractor may give the source's language as the target's, which then has none."""
        attributes = (self._xliff if self._is_2 else file).attributes
        source, target = (stated(attributes.get(name, "")) for name in self._language_names)
        return source, "" if target and to_base_code(target) == to_base_code(source) else target

    def _container(self, element: Element, key: str, inherited: _Inherited) -> Entry:
        if element.name == "file":
            inherited = inherited._replace(file=element)
        inherited = inherited.under(element)
        holder = element.first("body") or element
        parts = holder.all("file", "group", "unit", "trans-unit")
        children = [self._entry(part, inherited) for part in parts]
        if holder.is_empty_tag:
            return Entry(key, element.start, element.end)
        # Notes and the like come before the units.
        before = [c for c in holder.children if not parts or c.start < parts[0].start]
        opening = before[-1].end if before else holder.inner_start
        return Entry(key, element.start, element.end, children=children, opening=opening)

    def _entry(self, element: Element, inherited: _Inherited) -> Entry:
        attributes = element.attributes
        key = attributes.get("id") or attributes.get("original") or attributes.get("resname", "")
        if element.name in ("file", "group"):
            return self._container(element, key, inherited)
        inherited = inherited.under(element)
        holders = element.all("segment") if self._is_2 else [element]
        sources = [(holder, source) for holder in holders if (source := holder.first("source"))]
        value = "".join(unquoted(source.inside(self.file))[0] for _, source in sources)
        entry = Entry(key, element.start, element.end, value)
        if _SPANNING.search(element.inside(self.file)):
            self._partly_protected.add(element)
        if inherited.translate:
            entry.units += self._units(element, key, sources, inherited)
        return entry

    def _units(
        self, unit: Element, key: str, sources: list[tuple[Element, Element]], inherited: _Inherited
    ) -> Iterator[Unit]:
        for number, (holder, source) in enumerate(sources, 1):
            xml = Xml(wraps=not inherited.under(source).preserve)
            target = holder.first("target")
            # Version 1 has its segments as marks in a copy of the source, and the target has them.
            source = holder.first("seg-source") or source
            text, first = unquoted(source.inside(self.file), xml)
            if not text.strip():
                continue
            translated = self._target(target, xml, has_codes=first != PLAIN)
            state = self._state(holder, target, text, translated)
            name = self.unique_id(key if len(sources) == 1 else f"{key}/{number}")
            self._segments[name] = _Segment(
                inherited.file, unit, holder, source, target, first != PLAIN
            )
            yield Unit(
                name,
                text,
                detect_inner_syntax(first, text, self.reading.markup),
                self.file.line_at(source.start),
                target="" if state == "empty" else translated,
                state=state,
            )

    def _target(self, target: Element | None, xml: Xml, has_codes: bool) -> str:
        """The target in the syntax of its source."""
        inside = target.inside(self.file) if target else ""
        if has_codes:
            return inside.replace("\r\n", "\n")
        text, syntax = unquoted(inside, xml)
        return text if syntax == PLAIN else strip_inline_codes(text)

    def _state(self, holder: Element, target: Element | None, source: str, text: str) -> State:
        marks = {**holder.attributes, **(target.attributes if target else {})}
        state = marks.get("state", "")
        if state in _ACCEPTED or marks.get("approved") == "yes":
            return "approved" if text.strip() or target else "empty"
        if not text.strip() or (state in _UNTRANSLATED and text == source):
            return "empty"
        by_machine = "mt-suggestion" in marks.values() or marks.get("subState") == _SUBSTATE
        unfinished = state in _UNTRANSLATED or state.startswith("needs-")
        is_copy = text == source and state != "translated"
        return "draft" if by_machine or unfinished or is_copy else "approved"

    def untranslated(self) -> Iterable[Unit]:
        for file in self._xliff.all("file"):
            check_languages(self.file.name, self._languages_of(file), self.reading)
        return super().untranslated()

    def lines(self, unit: Unit) -> Iterable[tuple[str, str]]:
        if self._segments[unit.id].has_codes:
            return [(strip_inline_codes(unit.source), strip_inline_codes(unit.target))]
        return super().lines(unit)

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        segment = self._segments[unit.id]
        if segment.unit in self._partly_protected:
            raise InvalidTranslation("an <sm> marks a part of it as not to be translated")
        like = segment.source.inside(self.file)
        same = translation.text == unit.source
        content = like if same else quoted(translation.text, like, self.file)
        self._set_language(segment.file)
        self.edits.append(self._with_target(segment, content))
        if self._is_2:
            state = "initial" if translation.comments else "translated"
            draft = {"state": state, "subState": _SUBSTATE}
            self.edits.append(setting(self.file, segment.holder, draft))
        if notes := [*translation.comments, *_origin(unit, translation)]:
            self._notes.setdefault(segment.unit, []).extend(notes)
        return ()

    def _set_language(self, file: Element) -> None:
        element = self._xliff if self._is_2 else file
        if element in self._labelled or not self.reading.languages:
            return
        self._labelled.add(element)
        if not self._languages_of(file)[1]:
            language = {self._language_names[1]: self.reading.languages[1]}
            self.edits.append(setting(self.file, element, language))

    def _with_target(self, segment: _Segment, content: str) -> Edit:
        source, target = segment.source, segment.target
        attributes = {} if self._is_2 else dict(_DRAFT_1)
        if "xml:space" in source.attributes:
            attributes["xml:space"] = source.attributes["xml:space"]
        if target:
            if "xml:lang" in target.attributes and self.reading.languages:
                language = self._languages_of(segment.file)[1] or self.reading.languages[1]
                if to_base_code(target.attributes["xml:lang"]) != to_base_code(language):
                    attributes["xml:lang"] = language
            opening = start_tag(self.file, target, attributes)
            return Edit(target.start, target.end, f"{opening}{content}</{target.tag}>")
        tag = f"{source.prefix}target"
        written = "".join(f' {name}="{value}"' for name, value in attributes.items())
        space = self.file.space_before(source.start)
        return Edit(source.end, source.end, f"{space}<{tag}{written}>{content}</{tag}>")

    def content(self) -> bytes:
        while self._notes:
            unit, doubts = self._notes.popitem()
            self.edits.append(self._note(unit, escape_xml("; ".join(dict.fromkeys(doubts)))))
        return super().content()

    def _note(self, unit: Element, text: str) -> Edit:
        """The edit that adds a note where the schema has its place."""
        tag = f"{unit.prefix}note"
        if not self._is_2:
            end = self.file.text.rindex("<", 0, unit.end)
            last = unit.children[-1]
            outer, space = self.file.space_before(end), self.file.space_before(last.start)
            note = f'<{tag} from="nmtkit">{text}</{tag}>'
            return Edit(end, end, f"{space.removeprefix(outer)}{note}{outer}")
        note = f'<{tag} category="nmtkit">{text}</{tag}>'
        notes = unit.first("notes")
        if notes and notes.children:
            last = notes.children[-1]
            return Edit(last.end, last.end, self.file.space_before(last.start) + note)
        first = unit.all("originalData", "segment", "ignorable")[0].start
        return Edit(first, first, f"<{tag}s>{note}</{tag}s>{self.file.space_before(first)}")


def _origin(unit: Unit, translation: Draft) -> list[str]:
    """For a translation from the memory: its similarity, and the old source if that differs."""
    if translation.origin != "memory":
        return []
    old = "" if translation.match == unit.source else f", from: {translation.match}"
    return [f"memory: {translation.similarity}%{old}"]


def read(source: Source, reading: ReadOptions) -> Xliff:
    return Xliff(read_xml(source, reading), reading)
