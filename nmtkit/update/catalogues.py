"""Catalogues in the source language, such as `en.po` or `app_en.ts`, that serve as templates."""

from pathlib import Path

from nmtkit.formats import xml
from nmtkit.formats.document import Document, Edit, ReadOptions, apply_edits
from nmtkit.formats.gettext.po import PoFile
from nmtkit.formats.locales import find_path_locales, is_same_language
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.formats.ts import TsFile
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
    if kind not in CATALOGUES or name.endswith(".pot"):
        return None
    document = read_document(kind, BytesSource(name, content), ReadOptions())
    locales = [document.languages[1]] if document.languages[1] else find_path_locales(name)[:1]
    if not any(is_same_language(tag, language) for tag in locales):
        return None
    if isinstance(document, TsFile):
        root = xml.parse_xml(document.file, "TS", "a Qt translation file")
        edits = [root.build_attribute_edit({"language": ""})]
        for context in root.find_all("context"):
            for message in context.find_all("message"):
                old = message.find("translation")
                if old and old.attributes.get("type") not in ("vanished", "obsolete"):
                    edits.append(Edit(old.start, old.end, '<translation type="unfinished"/>'))
        return document.file.encode_edited(edits)
    assert isinstance(document, PoFile)
    units = list(document.list_units())
    has_keys = sum(unit.target not in ("", unit.source) for unit in units) > len(units) / 2
    if has_keys or not any(unit.target for unit in units):  # a key must not be translated
        return None
    edits = [
        Edit(document.text.index('"', msgstr.start), msgstr.end, '""')
        for entry in document.entries
        if entry.msgid
        for msgstr in entry.msgstrs
    ]
    return document.file.encode(apply_edits(document.text, edits))
