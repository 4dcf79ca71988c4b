"""PO and POT files. Their empty entries are filled, and marked fuzzy."""

from contextlib import suppress

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Draft, Edit, ReadOptions, Unit, apply_edits
from nmtkit.formats.entries import Outline, TextFile
from nmtkit.formats.gettext.catalogue import (
    Catalogue,
    Entry,
    PluralForms,
    parse_plural_forms,
    usual_plural_forms,
)
from nmtkit.formats.gettext.escapes import with_utf8_escapes
from nmtkit.formats.gettext.outline import outline_of
from nmtkit.formats.gettext.parser import Parser, po_text
from nmtkit.formats.gettext.writing import doubt_edits, entry_edits, header_edits, origin_edits
from nmtkit.io.reader import Source
from nmtkit.markup.format_strings import list_directives, may_omit_count
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.report import log
from nmtkit.text.languages import GENERIC, to_base_code

_SHARED_FORM = "several plural forms have the same translation"


class PoFile(Catalogue):
    def __init__(self, source: Source, reading: ReadOptions) -> None:
        self.text, self._charset = po_text(source, reading.encoding)
        parser = Parser(self.text, source.name, self._charset)
        super().__init__(source.name, parser.entries, reading)
        self._faults = parser.faults
        self._newline = "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"
        self._language = reading.languages[1].replace("-", "_") if reading.languages else GENERIC
        # Some projects keep an empty catalogue in the source language as their template.
        self._is_template = (
            bool(reading.languages)
            and to_base_code(self.header.language) == to_base_code(reading.languages[0])
            and to_base_code(self.header.language) != to_base_code(self._language)
            and not any(m.value for e in self.entries if not e.is_header for m in e.msgstrs)
        )
        self._new_fields: dict[str, str] = {}  # for the header
        self._plurals: PluralForms | None = None
        self._waiting: dict[Unit, tuple[Entry, list[Unit]]] = {}  # with the unit of each form
        self._translations: dict[Unit, Draft] = {}
        self._edits: list[Edit] = []

    def untranslated(self) -> list[Unit]:
        if self._faults:
            raise self._faults[0]
        self._check_language()
        self._plurals = self._plural_rule()
        for entry in self.entries:
            if entry.state == "empty":
                forms = [self.unit(entry, is_plural) for is_plural in self._plural_by_form(entry)]
                self._waiting |= dict.fromkeys(forms, (entry, forms))
        return list(self._waiting)

    def fill(self, unit: Unit, translation: Draft) -> tuple[str, ...]:
        """An entry with a plural is written once both its messages are translated."""
        entry, forms = self._waiting[unit]
        self._check_fillable(entry)
        self._translations[unit] = translation
        if not all(form in self._translations for form in forms):
            return ()
        found = [self._translations[form] for form in forms]
        further = (_SHARED_FORM,) if len(set(forms)) < len(forms) else ()
        doubts = [doubt for one in found for doubt in one.comments]
        self._edits += doubt_edits(entry, [*doubts, *further], self._newline)
        self._edits += origin_edits(entry, found, self._newline)
        self._edits += entry_edits(entry, [one.text for one in found], self.text, self._newline)
        return further

    def outline(self) -> Outline:
        return outline_of(self, TextFile(self.name, self.text, self._charset))

    def content(self) -> bytes:
        if not self._edits:
            log.info("%s: no entry was filled", self.name)
            return self.text.encode(self._charset)
        has_place = self.header.line("Language") or not self.header_entry
        if has_place and (self._is_template or not self.header["Language"]):
            self._new_fields["Language"] = "" if self._language == GENERIC else self._language
        declared = self.header.charset
        if self._can_keep(declared):
            return self._edited().encode(declared)
        if declared:
            log.info("%s: written as UTF-8 instead of %s", self.name, declared)
        self._new_fields["Content-Type"] = "text/plain; charset=UTF-8"
        return with_utf8_escapes(self._edited(), self._charset).encode()

    def _edited(self) -> str:
        header = header_edits(self.header_entry, self._new_fields, self.text, self._newline)
        if not self.header_entry:  # it must come before the first entry's new comments
            return apply_edits("", header) + apply_edits(self.text, self._edits)
        return apply_edits(self.text, [*header, *self._edits])

    def _can_keep(self, declared: str) -> bool:
        """Whether the declared charset is the file's own, and has every new character."""
        with suppress(LookupError, UnicodeError):
            "".join(edit.text for edit in self._edits).encode(declared)
            return self.text.encode(declared) == self.text.encode(self._charset)
        return False

    def _check_language(self) -> None:
        if self._is_template:
            return
        codes = {to_base_code(self.header.language), to_base_code(self._language)}
        if codes.isdisjoint({"", GENERIC}) and len(codes) > 1 and codes != {"nb", "no"}:
            raise NmtkitError(
                f"{self.name} is a catalogue for {quote(self.header['Language'])}, but the model "
                f"translates into {self._language}; use another model, or correct the Language "
                "header"
            )

    def _check_fillable(self, entry: Entry) -> None:
        if entry.is_credits:
            raise InvalidTranslation("it is for the translators' names")
        if any("js-lingui-explicit-id" in line.value for line in entry.marked("#.")):
            raise InvalidTranslation("its msgid is a key, and its text is in another file")
        if entry.msgid_plural is None:
            return
        if self._plurals is None:
            raise InvalidTranslation("the header has no Plural-Forms")
        if any(msgstr.value for msgstr in entry.msgstrs[self._plurals.count :]):
            raise InvalidTranslation("it has more forms than the header's Plural-Forms")
        one, many = entry.msgid, entry.msgid_plural
        if (one[0] == "\n", one[-1] == "\n") != (many[:1] == "\n", many[-1:] == "\n"):
            raise InvalidTranslation(
                "msgid and msgid_plural do not begin and end with the same newlines"
            )

    def _plural_rule(self) -> PluralForms | None:
        """The header's rule, or else the language's, which then goes into the header."""
        plural = [entry for entry in self.entries if entry.msgid_plural is not None]
        needed = any(entry.state == "empty" for entry in plural)
        if (declared := self.header["Plural-Forms"]) and not self._is_template:
            return parse_plural_forms(declared, self.name) if needed else None
        usual = usual_plural_forms(self._language) or usual_plural_forms(
            to_base_code(self._language)
        )
        if not usual or not (needed or self.header.line("Plural-Forms")):
            return None
        rule = parse_plural_forms(usual, self.name)
        if any(len(entry.msgstrs) != rule.count for entry in plural if entry.state != "empty"):
            return None  # its translators follow another rule
        self._new_fields["Plural-Forms"] = usual
        return rule

    def _plural_by_form(self, entry: Entry) -> list[bool]:
        """For each form, whether it is translated from msgid_plural."""
        rule = self._plurals
        if not (entry.msgid_plural and rule):
            return [False]
        units = self.unit(entry, False), self.unit(entry, True)
        one, many = (list_directives(unit.source, unit.syntax.grammar) for unit in units)
        # `One file` cannot stand for `%d files` if 0 or 21 take its form.
        serves = one == many or (rule.is_only_for_one and may_omit_count(one, many, entry.flags))
        singular = rule.singular if serves and rule.count > 1 else None
        return [form != singular for form in range(rule.count)]


read = PoFile
