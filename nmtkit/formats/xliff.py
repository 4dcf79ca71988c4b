"""XLIFF 1.2 and 2. An empty segment gets a target that is marked as a draft, and a note."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from nmtkit.formats import xml
from nmtkit.formats.dialects import detect_dialect
from nmtkit.formats.document import Draft, Edit, ReadOptions, State, Unit
from nmtkit.formats.entries import Entry, KeyedDocument
from nmtkit.formats.locales import check_languages, parse_locale_pair
from nmtkit.formats.xml import XmlElement
from nmtkit.io.reader import Source
from nmtkit.markup.placeholders import detect_message_syntax
from nmtkit.markup.segment import PLAIN, InvalidTranslation, Syntax
from nmtkit.markup.xml import Xml, detect_inner_syntax, escape_xml, strip_inline_codes
from nmtkit.text.languages import to_base_code, to_locale_code

_VERSION_1_DRAFT = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
_VERSION_1_APPROVED = {"state": "translated", "state-qualifier": None}
_VERSION_2_APPROVED = {"state": "translated", "subState": None}
_DRAFT_SUBSTATE = "nmtkit:draft"
_FLAGS = ("translate", "resname", "restype", "datatype", "maxwidth", "size-unit", "xml:space")
_STATE_ATTRIBUTES = ("approved", "state", "subState")
_ACCEPTED = ("reviewed", "signed-off", "final")
_UNTRANSLATED = ("new", "needs-translation", "initial")
_PROTECTING_MARKER = re.compile(r"""<sm\s[^>]*\btranslate\s*=\s*["']no""")


class _Segment(NamedTuple):
    """The elements around one source text, which are needed to write its target."""

    file: XmlElement
    unit: XmlElement
    holder: XmlElement  # the parent of the source and the target. In version 1, it is the unit
    source: XmlElement
    target: XmlElement | None
    has_codes: bool


class _Scope(NamedTuple):
    """What an element inherits from its ancestors."""

    file: XmlElement
    translate: bool = True
    preserve_space: bool = False

    def enter(self, element: XmlElement) -> "_Scope":
        """Return the scope inside an element, whose `translate` and `xml:space` override it."""
        translate = element.attributes.get("translate", "yes" if self.translate else "no")
        space = element.attributes.get("xml:space", "preserve" if self.preserve_space else "")
        return _Scope(self.file, translate != "no", space == "preserve")


class XliffFile(KeyedDocument):
    """An XLIFF file of either version, in which each segment is a unit."""

    is_bilingual = True

    def __init__(self, source: Source, options: ReadOptions) -> None:
        super().__init__(xml.read_xml(source, options), options)
        self._xliff = xml.parse_xml(self.file, "xliff", "XLIFF")
        self._is_version_2 = self._xliff.attributes.get("version", "").startswith("2")
        self._language_attributes = (
            ("srcLang", "trgLang") if self._is_version_2 else ("source-language", "target-language")
        )
        self._segments: dict[str, _Segment] = {}
        self._elements: dict[Entry, XmlElement] = {}
        self._labelled: set[XmlElement] = set()  # the elements that declare a target language
        self._reopened: set[XmlElement] = set()  # the units whose drafts may be replaced
        self._partly_protected: set[XmlElement] = set()
        self._filled: set[str] = set()  # the segments' ids
        self._notes: dict[XmlElement, list[str]] = {}  # by unit
        self.dialect = options.dialect or detect_dialect(source.name, "xliff")
        self.root = self._parse_container(self._xliff, "", _Scope(self._xliff))
        self.languages = self._read_languages(self._xliff.find("file") or self._xliff)

    def _read_languages(self, file: XmlElement) -> tuple[str, str]:
        """Return the source and target locales that are declared for a `<file>`."""
        attributes = (self._xliff if self._is_version_2 else file).attributes
        return parse_locale_pair(*(attributes.get(name, "") for name in self._language_attributes))

    @property
    def is_monolingual(self) -> bool:
        """Whether it declares its source language as its target, as Symfony's own files do."""
        holder = self._xliff if self._is_version_2 else self._xliff.find("file") or self._xliff
        source, target = (holder.attributes.get(name, "") for name in self._language_attributes)
        return bool(target) and to_locale_code(source) == to_locale_code(target)

    def strip_targets(self) -> bytes:
        """Return the file as a template, without any target or its state."""
        edits: list[Edit] = []
        for segment in self._segments.values():
            if segment.target:
                unmarked = segment.holder.build_attribute_edit(dict.fromkeys(_STATE_ATTRIBUTES))
                edits += unmarked, segment.target.build_removal()
        return self.file.encode_edited(edits)

    def _parse_container(self, element: XmlElement, key: str, scope: _Scope) -> Entry:
        """Return the entry for the root, a `<file>` or a `<group>`, with all that it holds."""
        if element.name == "file":
            scope = scope._replace(file=element)
        scope = scope.enter(element)
        holder = element.find("body") or element
        parts = holder.find_all("file", "group", "unit", "trans-unit")
        children = [self._parse_entry(part, scope) for part in parts]
        if holder.is_empty_tag:
            return Entry(key, element.start, element.end)
        # Notes and the like come before the units.
        before = [c for c in holder.children if not parts or c.start < parts[0].start]
        opening = before[-1].end if before else holder.inner_start
        entry = Entry(key, element.start, element.end, children=children, opening=opening)
        entry.notes = frozenset(note.text for note in _find_notes(element, by_nmtkit=False))
        return entry

    def _parse_entry(self, element: XmlElement, scope: _Scope) -> Entry:
        attributes = element.attributes
        key = attributes.get("id") or attributes.get("original") or attributes.get("resname", "")
        if element.name in ("file", "group"):
            return self._parse_container(element, key, scope)
        return self._parse_unit(element, key, scope.enter(element))

    def _parse_unit(self, element: XmlElement, key: str, scope: _Scope) -> Entry:
        """Return the entry for a translation unit, with a `Unit` for each segment that has text."""
        holders = element.find_all("segment") if self._is_version_2 else [element]
        sources = [(holder, source) for holder in holders if (source := holder.find("source"))]
        texts = (xml.decode_content(source.content)[0] for _, source in sources)
        entry = Entry(key, element.start, element.end, _respell("".join(texts), scope))
        if _PROTECTING_MARKER.search(element.content):
            self._partly_protected.add(element)
        self._elements[entry] = element
        written = _find_notes(element, by_nmtkit=False)
        notes, note = (
            [*written, *element.find_all("alt-trans")],
            " ".join(n.content for n in written),
        )
        comments = re.findall(self.comment_pattern, element.content)
        entry.notes = frozenset([*(one.text for one in notes), *comments])
        flags = {**element.attributes, "translate": "yes" if scope.translate else "no"}
        entry.flags = frozenset(f"{name}={flags[name]}" for name in _FLAGS if name in flags)
        targets = []
        for number, (holder, source) in enumerate(sources, 1):
            xml_syntax = Xml(wraps=not scope.enter(source).preserve_space)
            target = holder.find("target")
            # Version 1 marks its segments in a copy of the source, and the target has those marks.
            source = holder.find("seg-source") or source
            text, outer = xml.decode_content(source.content, xml_syntax)
            if not text.strip():
                continue
            has_codes = outer != PLAIN
            translated = self._read_target(target, xml_syntax, has_codes)
            state = _read_state(holder, target, text, translated)
            entry.states |= {state}
            targets.append("" if state == "empty" else _respell(translated, scope).strip())
            if not scope.translate:
                continue
            name = self.make_unique_id(key if len(sources) == 1 else f"{key}/{number}")
            self._segments[name] = _Segment(scope.file, element, holder, source, target, has_codes)
            syntax = detect_inner_syntax(outer, text, self._detect_syntax)
            line = self.file.find_line_number(source.start)
            translated = "" if state == "empty" else translated
            entry.units.append(Unit(name, text, syntax, line, "", translated, state, note=note))
        entry.target = "\n".join(targets) if any(targets) else ""
        return entry

    def _detect_syntax(self, text: str) -> Syntax:
        return detect_message_syntax(text, self.options.markup, self.dialect)

    def _read_target(self, target: XmlElement | None, xml_syntax: Xml, has_codes: bool) -> str:
        """Return a target's text: as raw XML if its source has inline codes, and else plain."""
        content = target.content if target else ""
        if has_codes:
            return content.replace("\r\n", "\n")
        text, syntax = xml.decode_content(content, xml_syntax)
        return text if syntax == PLAIN else strip_inline_codes(text)

    def list_untranslated(self) -> list[Unit]:
        for file in self._xliff.find_all("file"):
            check_languages(self.file.name, self._read_languages(file), self.options)
        return super().list_untranslated()

    def list_confirmed(self) -> Iterator[str]:
        """Yield the ids of the units whose attributes say that somebody has approved them."""
        for name, segment in self._segments.items():
            marks = segment.holder.attributes | (
                segment.target.attributes if segment.target else {}
            )
            is_done = marks.get("state") in (*_ACCEPTED, "translated")
            if marks.get("approved", "yes" if is_done else "no") == "yes":
                yield name

    def split_into_training_pairs(self, unit: Unit) -> Iterable[tuple[str, str]]:
        if self._segments[unit.id].has_codes:
            return [(strip_inline_codes(unit.source), strip_inline_codes(unit.target))]
        return super().split_into_training_pairs(unit)

    def add_declarations(self, text: str) -> str:
        return xml.add_declarations(self.file.text, text)

    def graft(self, source: Entry, other: Self, target: Entry, keeps_text: bool) -> str | None:
        """Return the target's unit with the source's id, flags and text, and with all its notes."""
        new, old = self._elements[source], other._elements[target]
        attributes = dict(flag.split("=", 1) for flag in source.flags - target.flags)
        attributes |= {"id": source.key} if source.key != target.key else {}
        attributes = {
            name: escape_xml(value).replace('"', "&quot;") for name, value in attributes.items()
        }
        edits: list[Edit] = []
        if source.value != target.value:
            holders = [unit.find_all("segment") or [unit] for unit in (new, old)]
            has_copies = any(unit.find_all("seg-source", "originalData") for unit in (new, old))
            if has_copies or len(holders[0]) != len(holders[1]):
                notes = "".join(sorted(target.notes - source.notes))
                return None if keeps_text else new.apply_edits([self._place_note(new, notes)])
            for new_holder, old_holder in zip(*holders, strict=True):
                edits += self._build_source_edits(new_holder, old_holder)
            attributes |= {"approved": "no"} if "approved" in old.attributes else {}
        return old.apply_edits([old.build_attribute_edit(attributes), *edits])

    def _build_source_edits(self, new: XmlElement, old: XmlElement) -> Iterator[Edit]:
        """Yield the edits that give an `old` segment the source of a new one, and mark it."""
        before, after, target = old.find("source"), new.find("source"), old.find("target")
        if not (before and after) or _respell(before.content) == _respell(after.content):
            return
        yield Edit(before.start, before.end, after.text)
        if self._is_version_2:
            yield old.build_attribute_edit({"state": "initial"})
        elif target and not target.is_empty_tag:
            yield target.build_attribute_edit({"state": _VERSION_1_DRAFT["state"]})

    def reopen(self, entry: Entry) -> None:
        super().reopen(entry)
        self._reopened.add(self._elements[entry])

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Write a segment's target as a draft, and note its quality, issues and match."""
        segment = self._segments[unit.id]
        if segment.unit in self._partly_protected:
            raise InvalidTranslation("an <sm> marks a part of it as not to be translated")
        content = segment.source.content
        if draft.text != unit.source:
            content = xml.encode_content(draft.text, content, self.file)
        edits = [self._build_target_edit(segment, content, _VERSION_1_DRAFT)]
        if self._is_version_2:
            state = "initial" if draft.comments else "translated"
            attributes = {"state": state, "subState": _DRAFT_SUBSTATE}
            edits.append(segment.holder.build_attribute_edit(attributes))
        self._declare_target_language(segment.file)
        self.edits += edits
        self._filled.add(unit.id)
        notes = [] if draft.quality is None else [f"quality: {draft.quality}"]
        notes += draft.comments
        if draft.origin == "memory":
            old_source = "" if draft.match in ("", unit.source) else f", from: {draft.match}"
            notes.append(f"memory: {draft.similarity}%{old_source}")
        if notes or segment.unit in self._reopened:
            self._notes.setdefault(segment.unit, []).extend(notes)
        return ()

    def clear(self, entry: Entry) -> None:
        for segment in (self._segments[u.id] for u in entry.units if u.id not in self._filled):
            self.edits += [segment.target.build_removal()] if segment.target else []
            if self._is_version_2:
                marks = {"state": "initial", "subState": None}
                self.edits.append(segment.holder.build_attribute_edit(marks))
        self._notes.setdefault(self._elements[entry], [])

    def approve(self, entry: Entry, texts: Sequence[str]) -> None:
        for unit, text in zip(entry.units, texts, strict=True):
            if (unit.state, unit.target) == ("approved", text):
                continue  # it may have a later state, such as `final`
            segment = self._segments[unit.id]
            content = xml.encode_content(text, segment.source.content, self.file)
            content = segment.target.content if segment.target and text == unit.target else content
            self.edits.append(self._build_target_edit(segment, content, _VERSION_1_APPROVED))
            if self._is_version_2:
                self.edits.append(segment.holder.build_attribute_edit(_VERSION_2_APPROVED))
        self._reopened.add(self._elements[entry])
        self._notes[self._elements[entry]] = []  # which removes nmtkit's own

    def declare_language(self) -> bool:
        for file in self._xliff.find_all("file"):
            self._declare_target_language(file)
        return bool(self.edits)

    def _declare_target_language(self, file: XmlElement) -> None:
        """Write the model's target language for a `<file>` that declares none."""
        element = self._xliff if self._is_version_2 else file
        if element in self._labelled or not self.options.languages:
            return
        self._labelled.add(element)
        if not self._read_languages(file)[1]:
            language = {self._language_attributes[1]: self.options.languages[1]}
            self.edits.append(element.build_attribute_edit(language))

    def _build_target_edit(
        self, segment: _Segment, content: str, marks: Mapping[str, str | None]
    ) -> Edit:
        """Return the edit that replaces or adds a `<target>`, which has `marks` in version 1."""
        source, target = segment.source, segment.target
        attributes = {} if self._is_version_2 else dict(marks)
        if "xml:space" in source.attributes:
            attributes["xml:space"] = source.attributes["xml:space"]
        if target:
            if "xml:lang" in target.attributes and self.options.languages:
                language = self._read_languages(segment.file)[1] or self.options.languages[1]
                if to_base_code(target.attributes["xml:lang"]) != to_base_code(language):
                    attributes["xml:lang"] = language
            opening = target.build_start_tag(attributes)
            return Edit(target.start, target.end, f"{opening}{content}</{target.tag}>")
        tag = f"{source.prefix}target"
        written = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
        space = self.file.get_space_before(source.start)
        return Edit(source.end, source.end, f"{space}<{tag}{written}>{content}</{tag}>")

    def serialise(self) -> bytes:
        while self._notes:
            unit, notes = self._notes.popitem()
            text = escape_xml("; ".join(dict.fromkeys(notes)))
            old = _find_notes(unit, by_nmtkit=True) if unit in self._reopened else []
            holder = unit.find("notes")
            if old and text:
                self.edits.append(Edit(old[0].inner_start, old[0].inner_end, text))
            elif text:
                self.edits.append(self._place_note(unit, self._format_note(unit, text)))
            elif old:  # the schema allows no empty <notes>
                gone = [holder] if holder and holder.children == old else old
                self.edits += [element.build_removal() for element in gone]
        return super().serialise()

    def _format_note(self, unit: XmlElement, text: str) -> str:
        author = "category" if self._is_version_2 else "from"
        return f'<{unit.prefix}note {author}="nmtkit">{text}</{unit.prefix}note>'

    def _place_note(self, unit: XmlElement, note: str) -> Edit:
        """Return the edit that adds a `<note>` to a unit, where the schema wants it."""
        get_space_before, tag = self.file.get_space_before, f"{unit.prefix}notes"
        if not self._is_version_2:
            end = self.file.text.rindex("<", 0, unit.end)
            outer, space = get_space_before(end), get_space_before(unit.children[-1].start)
            return Edit(end, end, f"{space.removeprefix(outer)}{note}{outer}")
        notes = unit.find("notes")
        if notes and notes.children:
            last = notes.children[-1]
            return Edit(last.end, last.end, get_space_before(last.start) + note)
        first = unit.find_all("originalData", "segment", "ignorable")[0].start
        wrapped = f"<{tag}>{note}</{tag}>" if "note" in note else note
        return Edit(first, first, wrapped + get_space_before(first))


def _respell(content: str, scope: _Scope | None = None) -> str:
    """Return XML content in one spelling, so that a tool's rewriting of it is no change."""
    if not (scope and scope.preserve_space):
        content = re.sub(r"[ \t]*\r?\n\s*", " ", content).strip(" ")
    return re.sub(r"(?<=[\"'\w])\s+/>", "/>", content)


def _find_notes(unit: XmlElement, by_nmtkit: bool) -> list[XmlElement]:
    """Return a unit's notes: either nmtkit's own, or people's."""
    notes = (unit.find("notes") or unit).find_all("note")
    return [note for note in notes if ("nmtkit" in note.attributes.values()) == by_nmtkit]


def _read_state(holder: XmlElement, target: XmlElement | None, source: str, text: str) -> State:
    """Tell from a segment's attributes whether its target `text` is empty, a draft or approved."""
    marks = {**holder.attributes, **(target.attributes if target else {})}
    state = marks.get("state", "")
    if state in _ACCEPTED or marks.get("approved") == "yes":
        return "approved" if text.strip() or target else "empty"
    if not text.strip() or (state in _UNTRANSLATED and text == source):
        return "empty"
    by_machine = "mt-suggestion" in marks.values() or marks.get("subState") == _DRAFT_SUBSTATE
    unfinished = state in _UNTRANSLATED or state.startswith("needs-")
    is_copy = text == source and state != "translated"
    return "draft" if by_machine or unfinished or is_copy else "approved"
