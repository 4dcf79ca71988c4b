"""Catalogues that serve as templates: `en.po` or `app_en.ts`, or else another language's."""

from collections.abc import Sequence
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats import xml
from nmtkit.formats.document import Document, Edit, ReadOptions, Unit, apply_edits
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.gettext.catalogue import PoField
from nmtkit.formats.gettext.po import PoFile
from nmtkit.formats.gettext.writer import format_catalogue
from nmtkit.formats.locales import find_path_locales, is_same_language
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.formats.ts import TsFile
from nmtkit.formats.xliff import XliffFile
from nmtkit.io.reader import BytesSource, Source

CATALOGUES = ("po", "ts")  # the formats in which a tool extracts the messages into every locale


def _try_reading(path: Path) -> Document | None:
    """Parse a bilingual file, or return None. Its update reports what is wrong with it."""
    kind = identify_format(path)
    try:
        return read_document(kind, Source(path), ReadOptions()) if FORMATS[kind].bilingual else None
    except Exception:
        return None


def read_target_language(path: Path) -> str:
    """Return the language that a bilingual file declares for its translations, or ""."""
    document = _try_reading(path)
    return document.languages[1] if document else ""


def is_ahead_of_template(catalogue: Path, template: Path) -> bool:
    """Tell whether a tool has updated a catalogue, but not the one that would be its template.

    `makemessages -l fr` does that. The catalogue is then filled in place.
    """
    if identify_format(template) not in CATALOGUES or not catalogue.exists():
        return False
    new, old = _try_reading(catalogue), _try_reading(template)
    if not (new and old):
        return False
    if isinstance(new, PoFile) and isinstance(old, PoFile):
        dates = old.header["POT-Creation-Date"], new.header["POT-Creation-Date"]
        if all(date[:1].isdigit() for date in dates) and dates[0] != dates[1]:
            return dates[0] < dates[1]
    return {unit.id for unit in old.list_units()} < {unit.id for unit in new.list_units()}


def build_template(kind: str, name: str, content: bytes, language: str) -> bytes | None:
    """Return a catalogue for `language` without its translations, or None for any other file.

    Those translations would otherwise pass for the target language's.
    """
    if kind == "xliff":
        return _empty_xliff_file(XliffFile(BytesSource(name, content), ReadOptions()))
    if kind not in CATALOGUES or name.endswith(".pot"):
        return None
    document = read_document(kind, BytesSource(name, content), ReadOptions())
    locales = [document.languages[1]] if document.languages[1] else find_path_locales(name)[:1]
    if not any(is_same_language(tag, language) for tag in locales):
        return None
    if isinstance(document, TsFile):
        return _empty_qt_file(document, ())
    assert isinstance(document, PoFile)
    units = list(document.list_units())
    if has_keys_as_sources(units) or not any(unit.target for unit in units):
        return None  # a key must not be translated
    edits = [
        Edit(document.text.index('"', msgstr.start), msgstr.end, '""')
        for entry in document.entries
        if entry.msgid
        for msgstr in entry.msgstrs
    ]
    return document.file.encode(apply_edits(document.text, edits))


def has_keys_as_sources(units: Sequence[Unit]) -> bool:
    """Tell whether a catalogue in the source language has keys as msgids, and texts as msgstrs."""
    return sum(unit.target not in ("", unit.source) for unit in units) > len(units) / 2


def strip_translations(kind: str, name: str, content: bytes) -> bytes:
    """Make a template of another language's catalogue, without any of its translators' work."""
    if kind not in CATALOGUES:
        raise NmtkitError(f"a new language cannot start from {name}; name a source for these files")
    document = read_document(kind, BytesSource(name, content), ReadOptions())
    if isinstance(document, TsFile):
        return _empty_qt_file(document, ("translatorcomment", "oldsource"))
    assert isinstance(document, PoFile)
    for entry in document.entries:
        flags = ", ".join(sorted(entry.flags - {"fuzzy"}))
        entry.comments = entry.find_comments("#.", "#:") + [PoField(f"#, {flags}")] * bool(flags)
        entry.msgstrs = [PoField("")] * (1 if entry.msgid_plural is None else 2)
    return format_catalogue("", document.entries)


def _empty_xliff_file(document: XliffFile) -> bytes | None:
    """Return an XLIFF file without its targets, if those are in its source language."""
    units = document.list_units()
    has_targets = any(unit.target for unit in units)
    is_copy = has_targets and all(unit.target in ("", unit.source) for unit in units)
    if not (document.is_monolingual or (is_copy and not document.languages[1])):
        return None
    if has_keys_as_sources(units):
        raise WrongFileKind(
            f"{document.file.name} has keys as its sources, and the texts as its targets; "
            "export the messages as YAML or JSON, or put each key into a resname"
        )
    return document.strip_targets() if has_targets else None


def _empty_qt_file(document: TsFile, dropped: Sequence[str]) -> bytes:
    """Return a Qt file without its language, its translations, and the elements `dropped`."""
    root = xml.parse_xml(document.file, "TS", "a Qt translation file")
    edits = [root.build_attribute_edit({"language": ""})]
    for context in root.find_all("context"):
        for message in context.find_all("message"):
            old = message.find("translation")
            if old and old.attributes.get("type") in ("vanished", "obsolete"):
                edits.append(message.build_removal())
                continue
            edits += [element.build_removal() for element in message.find_all(*dropped)]
            edits += [Edit(old.start, old.end, '<translation type="unfinished"/>')] if old else []
    return document.file.encode_edited(edits)
