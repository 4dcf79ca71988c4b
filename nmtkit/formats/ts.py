"""Qt Linguist's .ts files. A translation is left `unfinished`, with a comment for doubts."""

from collections.abc import Iterable

from nmtkit.formats.document import Draft, Edit, ReadOptions, State, Unit
from nmtkit.formats.entries import Entry, KeyedDocument, TextFile
from nmtkit.formats.gettext.message import Message, split_message_pair
from nmtkit.formats.locales import qt_plural_forms, stated
from nmtkit.formats.xml import Element, parse_xml, quoted, read_xml, setting, start_tag, unquoted
from nmtkit.io.reader import Source
from nmtkit.markup.segment import PLAIN
from nmtkit.markup.xml import escape_xml
from nmtkit.text.languages import to_base_code

_FLAGS = frozenset({"qt-plural-format"})


class Ts(KeyedDocument):
    def __init__(self, file: TextFile, reading: ReadOptions) -> None:
        super().__init__(file, reading)
        self._ts = parse_xml(file, "TS", "a Qt translation file")
        self._messages: dict[str, tuple[Element, Element]] = {}  # each with its source
        source = stated(self._ts.attributes.get("sourcelanguage", ""))
        target = stated(self._ts.attributes.get("language", ""))
        self.languages = source, "" if to_base_code(target) == to_base_code(source) else target
        contexts = [self._context(context) for context in self._ts.all("context")]
        self.root = Entry("", self._ts.start, self._ts.end)
        if not self._ts.is_empty_tag:
            self.root.children, self.root.opening = contexts, self._ts.inner_start

    def _text(self, element: Element | None) -> str:
        return unquoted(element.inside(self.file))[0] if element else ""

    def _context(self, context: Element) -> Entry:
        name = context.first("name")
        key = self._text(name)
        messages = [self._message(message, key) for message in context.all("message")]
        opening = name.end if name else context.inner_start
        return Entry(key, context.start, context.end, children=messages, opening=opening)

    def _message(self, message: Element, context: str) -> Entry:
        source, translation = message.first("source"), message.first("translation")
        text, first = unquoted(source.inside(self.file) if source else "")
        comment = self._text(message.first("comment"))
        key = message.attributes.get("id") or "|".join(filter(None, (text, comment)))
        entry = Entry(key, message.start, message.end, text)
        kind = translation.attributes.get("type", "") if translation else "unfinished"
        if source and text.strip() and kind not in ("vanished", "obsolete"):
            # Of plural forms, the second is the nearest to `%n file(s)`; of lengths, the first.
            forms = (translation.all("numerusform")[:2] or [translation]) if translation else []
            targets = [self._text(form.first("lengthvariant") or form) for form in forms]
            target = next(filter(str.strip, reversed(targets)), "")
            state: State = "empty" if not target else "draft" if kind else "approved"
            name = self.unique_id(f"{context}|{key}")
            # A label has an accelerator and a shape, as in a gettext catalogue.
            syntax = Message(text, _FLAGS, self.reading.markup) if first == PLAIN else first
            line = self.file.line_at(message.start)
            entry.units.append(Unit(name, text, syntax, line, comment or context, target, state))
            self._messages[name] = message, source
        return entry

    def lines(self, unit: Unit) -> Iterable[tuple[str, str]]:
        return split_message_pair(unit.source, unit.target)

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        message, source = self._messages[unit.id]
        content = quoted(translation.text, source.inside(self.file), self.file)
        if self.reading.languages and not (self.edits or self.languages[1]):
            language = self.reading.languages[1].replace("-", "_")
            self.edits.append(setting(self.file, self._ts, {"language": language}))
        space = self.file.space_before(source.start)
        doubts: tuple[str, ...] = ()
        if message.attributes.get("numerus") == "yes":
            count = qt_plural_forms(self.reading.languages[1] if self.reading.languages else "")
            inner = space + "    " * bool(space.strip(" "))
            content = f"{inner}<numerusform>{content}</numerusform>" * count + space
            doubts = ("several plural forms have the same translation",) * (count > 1)
        comment = ""
        if (translation.comments or doubts) and not message.first("translatorcomment"):
            text = escape_xml("; ".join((*translation.comments, *doubts)))
            comment = f"<translatorcomment>nmtkit: {text}</translatorcomment>{space}"
        if old := message.first("translation"):
            opening = start_tag(self.file, old, {"type": "unfinished"})
            start, end, before = old.start, old.end, comment
        else:
            opening = '<translation type="unfinished">'
            start = end = message.children[-1].end
            before = space + comment
        self.edits.append(Edit(start, end, f"{before}{opening}{content}</translation>"))
        return doubts


def read(source: Source, reading: ReadOptions) -> Ts:
    return Ts(read_xml(source, reading), reading)
