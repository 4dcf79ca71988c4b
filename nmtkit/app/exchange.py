"""The files that go to a reviewer and come back: PO or XLIFF exports, and lines of JSON. Also TMX.

Each entry of an export has an id made of fingerprints: of its file, its key, and the text that was
exported. Editors keep an id as it is, where they may wrap or drop a comment.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

import msgspec

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.gettext.catalogue import CatalogueEntry, PoField
from nmtkit.formats.gettext.writer import format_catalogue
from nmtkit.formats.line_breaking import to_one_line
from nmtkit.formats.record import compute_fingerprint
from nmtkit.formats.registry import identify_format, read_document
from nmtkit.formats.tmx import build_tmx, serialise_tree
from nmtkit.formats.xliff import XliffFile
from nmtkit.io.reader import Reader, Source
from nmtkit.report import notify
from nmtkit.update.status import UnitStatus

EXPORT_FORMATS = ("po", "xliff", "tmx")

_ID = re.compile(r"([\da-f]{8})-([\da-f]{12})-([\da-f]{8})-(\d{1,3})")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_PO = re.compile("[\x00\x04\ud800-\udfff]")
_XLIFF_STATES = {"missing": "needs-translation", "approved": "translated"}
_REMARKS = {
    "draft": "machine draft",
    "doubtful": "doubtful machine draft",
    "outdated": "not approved for this source",
}


class Verdict(NamedTuple):
    """A unit that a reviewer has worked on."""

    file: str  # its fingerprint
    key: str  # the fingerprint of its identity in an export, and of its key in a line of JSON
    source: str
    texts: list[str]  # one for each form, or one for all of them
    seen: str = ""  # the fingerprint of the text that was exported, if that is known
    is_approved: bool = True


def identify_text(text: str) -> str:
    """Return the short fingerprint that stands for a text or a file's name in an export."""
    return compute_fingerprint(text)[:8]


class _Entry(NamedTuple):
    """One form of a unit, as an export has it."""

    id: str
    form: Unit
    unit: UnitStatus
    notes: list[str]


def _list_entries(units: Iterable[UnitStatus], forbidden: re.Pattern[str]) -> Iterator[_Entry]:
    for unit in units:
        if forbidden.search(unit.source + unit.target):
            notify(
                "%s: %s is left out, since it has a control character", unit.file, quote(unit.key)
            )
            continue
        parts = (
            identify_text(unit.file),
            compute_fingerprint(unit.identity),
            identify_text(unit.target),
        )
        for number, form in enumerate(unit.forms):
            key = "" if unit.key.endswith(unit.forms[0].source) else unit.key
            notes = [key, form.context, _REMARKS.get(unit.state, "")]
            notes += [] if unit.quality is None else [f"quality: {unit.quality}"]
            notes += [issue.describe() for issue in unit.issues]
            notes = [forbidden.sub(" ", to_one_line(note)) for note in notes if note]
            yield _Entry("-".join([*parts, str(number)]), form, unit, notes)


def format_po(units: Iterable[UnitStatus], locale: str) -> bytes:
    """Return a catalogue for a reviewer, in which all that is not approved is fuzzy."""
    entries = []
    for name, form, unit, notes in _list_entries(units, _NOT_IN_PO):
        comments = [*(f"#. {note}" for note in notes), f"#: {to_one_line(unit.file)}:{unit.line}"]
        comments += ["#, fuzzy"] * bool(form.target and unit.state != "approved")
        fields = list(map(PoField, comments))
        entries.append(
            CatalogueEntry(0, 0, fields, name, form.source, None, [PoField(form.target)])
        )
    return format_catalogue(locale.replace("-", "_"), entries)


def format_xliff(units: Iterable[UnitStatus], languages: Sequence[str]) -> bytes:
    """Return XLIFF 1.2 for a reviewer, in which all that is not approved needs a review."""
    root = Element("xliff", version="1.2", xmlns="urn:oasis:names:tc:xliff:document:1.2")
    attributes = dict(zip(("source-language", "target-language"), languages, strict=True))
    file = SubElement(root, "file", attributes, original="nmtkit", datatype="plaintext")
    body = SubElement(file, "body")
    for name, form, unit, notes in _list_entries(units, _NOT_IN_XML):
        element = SubElement(body, "trans-unit", {"id": name, "xml:space": "preserve"})
        SubElement(element, "source").text = form.source
        state = _XLIFF_STATES.get(
            unit.state if form.target else "missing", "needs-review-translation"
        )
        SubElement(element, "target", state=state).text = form.target
        SubElement(element, "note").text = "\n".join([f"{unit.file}:{unit.line}", *notes])
    return serialise_tree(root)


def format_tmx(units: Iterable[UnitStatus], languages: Sequence[str]) -> bytes:
    """Return TMX 1.4 with each distinct pair of these units."""
    forms = (entry.form for entry in _list_entries(units, _NOT_IN_XML) if entry.form.target)
    return build_tmx(dict.fromkeys((form.source, form.target) for form in forms), languages)


def read_verdicts(path: str) -> list[Verdict]:
    """Return the verdicts of an export, or of lines from `status --list --json`."""
    kind = identify_format(path)
    if kind in ("po", "xliff"):
        return list(_read_export(kind, path))
    return list(filter(None, Reader(path, compose=False).parse_lines(_parse_line)))


def _read_export(kind: str, path: str) -> Iterator[Verdict]:
    """Yield a verdict for each unit of an export that the reviewer has approved or worked on."""
    document = read_document(kind, Source(path), ReadOptions())
    units = list(document.list_units())
    groups: dict[tuple[str, ...], dict[int, Unit]] = defaultdict(dict)
    for unit in units:
        if found := _ID.fullmatch(unit.context if kind == "po" else unit.id):
            groups[found[1], found[2], found[3]][int(found[4])] = unit
    if units and not groups:
        raise NmtkitError(f"{path} has no entry from `nmtkit export`; give the file that it wrote")
    approved = {unit.id for unit in units if unit.state == "approved"}
    if isinstance(document, XliffFile):
        approved = set(document.list_confirmed())
    for (file, key, seen), by_number in groups.items():
        forms = [by_number[number] for number in sorted(by_number)]
        source, texts = "\n".join(dict.fromkeys(f.source for f in forms)), [f.target for f in forms]
        marks = [bool(form.id in approved and form.target) for form in forms]
        if any(marks) or (any(texts) and identify_text("\n".join(texts)) != seen):
            yield Verdict(file, key, source, texts, seen, is_approved=all(marks))


class _ListedUnit(msgspec.Struct):
    """The fields of a line from `status --list --json` that say which unit was approved."""

    file: str
    key: str
    source: str
    target: str


def _parse_line(line: str) -> Verdict | None:
    """Return a line's verdict. A blank line has none, nor has a unit without a translation."""
    if not line.strip():
        return None
    try:
        unit = msgspec.json.decode(line, type=_ListedUnit)
    except msgspec.DecodeError as error:
        raise LineError(
            f"{error}; give lines from `status --list STATE --json`, or an export by its name"
        ) from None
    place = identify_text(unit.file), compute_fingerprint(unit.key)
    return Verdict(*place, unit.source, [unit.target]) if unit.target else None
