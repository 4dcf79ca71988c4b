"""Fills a catalogue's empty entries and marks them fuzzy."""

from collections.abc import Mapping
from contextlib import suppress

from nmtkit.corpus.gettext.catalogue import is_credits, stated_language
from nmtkit.corpus.gettext.escapes import with_utf8_escapes
from nmtkit.corpus.gettext.plurals import PluralForms, plural_forms
from nmtkit.corpus.gettext.po import Entry, po_text, read_entries
from nmtkit.errors import NmtkitError, quote
from nmtkit.io.source import Source
from nmtkit.report import log
from nmtkit.text.languages import GENERIC, base_code
from nmtkit.translate.documents.editing import Edit, Invalid, edited, translations_of
from nmtkit.translate.documents.po.directives import directives
from nmtkit.translate.documents.po.header import Header, usual_plural_forms
from nmtkit.translate.documents.po.messages import texts_of, translated
from nmtkit.translate.documents.po.writing import filling
from nmtkit.translate.review import Review, Translate, Translation


def translate_file(
    source: Source, translate: Translate, review: Review, languages: tuple[str, str]
) -> bytes:
    text, charset = po_text(source)  # without a byte order mark, which gettext's tools refuse
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    entries = read_entries(text, source.name, charset)
    header = Header(next((entry for entry in entries if entry.is_header), None))
    _check_language(header["Language"], languages[1], source.name)
    empty = [entry for entry in entries if entry.msgid and entry.is_empty]
    plurals = _plurals(header, entries, languages[1], source.name)

    messages = (m for entry in empty for m in (entry.msgid, entry.msgid_plural) if m)
    translations = translations_of((text for m in messages for text in texts_of(m)), translate)
    edits: list[Edit] = []
    for entry in empty:
        try:
            forms, doubts = _forms(entry, plurals, translations)
            edits += filling(entry, forms, newline)
        except Invalid as reason:
            forms, doubts = [""], (f"left empty: {reason}",)
        review.add(entry.line, entry.msgid, Translation(forms[0], doubts))
    if not edits:
        log.info("%s: no entry was filled", source.name)
        return text.encode(charset)

    if not header["Language"] and (header.is_missing or "Language" in header):
        header["Language"] = "" if languages[1] == GENERIC else languages[1]
    declared = header.charset
    if _holds(declared, charset, text, edits):
        return edited(text, [*header.edits(text, newline), *edits]).encode(declared)
    if declared:
        log.info("%s: written as UTF-8 instead of %s", source.name, declared)
    header["Content-Type"] = "text/plain; charset=UTF-8"
    return with_utf8_escapes(edited(text, [*header.edits(text, newline), *edits]), charset).encode()


def _check_language(declared: str, target: str, name: str) -> None:
    codes = {base_code(stated_language(declared)), base_code(target)}
    if declared and codes.isdisjoint({"", GENERIC}) and len(codes) > 1 and codes != {"nb", "no"}:
        raise NmtkitError(
            f"{name} is a catalogue for {quote(declared)}, but the model translates into "
            f"{target}; use another model, or correct the Language header"
        )


def _holds(declared: str, read_as: str, text: str, edits: list[Edit]) -> bool:
    """Whether the declared charset is the file's own, and has every new character."""
    with suppress(LookupError, UnicodeError):
        "".join(edit.text for edit in edits).encode(declared)
        return text.encode(declared) == text.encode(read_as)
    return False


def _plurals(header: Header, entries: list[Entry], language: str, name: str) -> PluralForms | None:
    """The header's rule, or else the language's, which then goes into the header."""
    plural = [entry for entry in entries if entry.msgid_plural is not None]
    declared = header["Plural-Forms"]
    if not any(entry.is_empty for entry in plural) and (declared or "Plural-Forms" not in header):
        return None
    if declared:
        return plural_forms(declared, name)
    if language == GENERIC or not (usual := usual_plural_forms(language)):
        return None
    plurals = plural_forms(usual, name)
    if any(len(entry.msgstrs) != plurals.count for entry in plural if not entry.is_empty):
        return None  # its translators follow another rule
    header["Plural-Forms"] = usual
    return plurals


def _forms(
    entry: Entry, plurals: PluralForms | None, translations: Mapping[str, Translation]
) -> tuple[list[str], tuple[str, ...]]:
    """An entry's translation in each plural form, and the doubts about them."""
    flags = entry.flags
    if is_credits(entry.msgctxt, entry.msgid):
        raise Invalid("it is for the translators' names")
    if entry.msgid_plural is None:
        text, doubts = translated(entry.msgid, flags, translations)
        return [text], doubts
    if plurals is None:
        raise Invalid("the header has no Plural-Forms")
    one, many = entry.msgid, entry.msgid_plural
    if (one[0] == "\n", one[-1] == "\n") != (many[:1] == "\n", many[-1:] == "\n"):
        raise Invalid("msgid and msgid_plural do not begin and end with the same newlines")
    messages = [many] * plurals.count
    if _singular_serves(plurals, directives(one, flags), directives(many, flags)):
        messages[plurals.singular] = one
    results = [translated(message, flags, translations) for message in messages]
    doubts = tuple(dict.fromkeys(doubt for result in results for doubt in result.doubts))
    if messages.count(many) > 1:
        doubts += ("several plural forms have the same translation",)
    return [result.text for result in results], doubts


def _singular_serves(plurals: PluralForms, one: list[str], many: list[str]) -> bool:
    """Whether msgid can stand for the form of 1. `One file` cannot if 0 or 21 take that form."""
    if plurals.count == 1:
        return False
    if one == many:
        return True
    only_for_one = all(plurals.form(n) != plurals.singular for n in range(200) if n != 1)
    return only_for_one and one == many[: len(one)]
