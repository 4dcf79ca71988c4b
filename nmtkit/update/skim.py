"""The summary of a PO catalogue whose plan is plain, found in a fraction of the time of that plan.

Most catalogues have just their template's messages, and a record that fits them. Each state can
then be read off one entry and its row. At any other finding, the skim leaves it to the plan.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nmtkit.formats.gettext.catalogue import CatalogueEntry, CatalogueHeader, PoField
from nmtkit.formats.gettext.parser import read_po_text, unescape_po_string
from nmtkit.formats.locales import is_same_language
from nmtkit.formats.record import Record, RecordRow, compute_fingerprint, join_key, read_record
from nmtkit.io.reader import BytesSource
from nmtkit.update.output import list_leftovers
from nmtkit.update.pair import read_if_exists
from nmtkit.update.plan import MARKED, UnitState

_TEXT = r'[^"\\\n]*+(?:\\[ntr"\\][^"\\\n]*+)*+'
# An entry as gettext's tools write it, once the lines of each string are joined.
_ENTRY = re.compile(
    rf"""
    ( (?: \#[^\n]*+\n | \n )*+ )
    (?: ( (?: msgctxt\ "{_TEXT}"\n )? msgid\ "({_TEXT})"\n )
        (?: msgstr\ "({_TEXT})"\n
          | msgid_plural\ "({_TEXT})"\n ( (?: msgstr\[\d\]\ "{_TEXT}"\n )++ ) )
      | \Z )
    | ( (?s:.+) )
    """,
    re.VERBOSE,
)
_FORM = re.compile(rf'msgstr\[(\d)\] "({_TEXT})"')
_CONTEXT = re.compile(rf'msgctxt "({_TEXT})"')


# An entry is the groups of that pattern, with their escapes. Making objects of them is too slow.
_Message = tuple[str, ...]
_COMMENTS, _KEY, _MSGID, _MSGSTR, _PLURAL, _FORMS, _UNKNOWN = range(7)


class FileSummary(NamedTuple):
    """How many of a file's units are in each state, and the texts that tell of corrections."""

    counts: Counter[UnitState]
    drafts: set[tuple[str, str]]  # each with its source first
    approved: set[tuple[str, str]]
    is_settled: bool  # an update would surely change nothing, unless it redoes drafts


class _Catalogue(NamedTuple):
    header: CatalogueHeader
    messages: dict[str, _Message]  # by key


def skim_catalogue(source: Path, target: Path, language: str) -> FileSummary | None:
    """Return the summary that planning this catalogue would give, or None if that is not plain."""
    content = read_if_exists(target)
    catalogue = _read_catalogue(target, content)
    template = catalogue if source == target else _read_template(source, read_if_exists(source))
    record = read_record(target, content) or Record()
    if not (catalogue and template) or any(map(Path.exists, list_leftovers(target))):
        return None
    declared = filter(None, (catalogue.header.language, record.language))
    if record.version_1_rows or not all(is_same_language(one, language) for one in declared):
        return None
    if not _has_same_messages(template, catalogue, is_pot=source.suffix == ".pot"):
        return None
    if len(record.rows) >= len(template.messages) and [*template.messages] != [*catalogue.messages]:
        return None  # a catalogue that is all drafts follows its template's order
    return _summarise(template, catalogue, record.rows)


def _read_catalogue(path: Path, content: bytes) -> _Catalogue | None:
    """Return a catalogue's entries, or None unless it has gettext's own layout and a header."""
    text = read_po_text(BytesSource(str(path), content))[0].replace("\r\n", "\n")
    found = _ENTRY.findall(text.replace('"\n"', "") + "\n")
    if any(fields[_UNKNOWN] for fields in found[-3:]):
        return None
    entries = [fields for fields in found if fields[_KEY]]
    messages = {fields[_KEY]: fields for fields in entries}
    header = messages.pop('msgid ""\n', None)
    has_repeats = len(messages) + 1 < len(entries)
    if not header or has_repeats or not all(fields[_MSGID] for fields in messages.values()):
        return None
    return _Catalogue(CatalogueHeader(_unescape(header[_MSGSTR])), messages)


@lru_cache(64)  # every language has the same templates
def _read_template(path: Path, content: bytes) -> _Catalogue | None:
    template = _read_catalogue(path, content)
    messages = template.messages.values() if template else ()
    is_empty = not any(
        m[_MSGSTR] or any(text for _, text in _FORM.findall(m[_FORMS])) for m in messages
    )
    return template if is_empty else None


def _has_same_messages(template: _Catalogue, catalogue: _Catalogue, is_pot: bool) -> bool:
    """Tell whether the catalogue has each message of the template, and no other that may move."""
    if not template.messages.keys() <= catalogue.messages.keys():
        return False
    gone = [catalogue.messages[key] for key in catalogue.messages.keys() - template.messages.keys()]
    sources = {fields[_MSGID] for fields in template.messages.values()} if gone else set()
    return not gone or (is_pot and all(m[_MSGSTR] and m[_MSGID] not in sources for m in gone))


def _summarise(
    template: _Catalogue, catalogue: _Catalogue, rows: Sequence[RecordRow]
) -> FileSummary | None:
    """Count the states of the template's messages, unless an entry and its row do not agree."""
    summary = FileSummary(Counter(), set(), set(), is_settled=False)
    by_key = {row.key: row for row in rows}
    drafted = {row.target for row in rows if row.is_by_nmtkit}
    if len(by_key) < len(rows):
        return None
    for key, wanted in template.messages.items():
        comments, _, msgid, msgstr, plural, forms, _ = catalogue.messages[key]
        is_fuzzy, formats = _read_flags(comments)
        text = _join_forms(forms) if forms else _unescape(msgstr)
        if text is None or (plural, formats) != (
            wanted[_PLURAL],
            _read_flags(wanted[_COMMENTS])[1],
        ):
            return None
        name, source, fingerprint = _describe_source(key, msgid, plural)
        state: UnitState | None = "approved" if text else "missing"
        if row := by_key.pop(name, None):
            state = _read_recorded_state(row, text, is_fuzzy) if row.source == fingerprint else None
        elif text and is_fuzzy:  # `msgmerge` may have copied a draft here
            state = None if compute_fingerprint(text) in drafted else "outdated"
        if state is None:
            return None
        summary.counts[state] += 1
        if state == "approved":
            summary.approved.add((source, text))
        elif state in ("draft", "doubtful"):
            summary.drafts.add((source, text))
    return None if by_key else summary._replace(is_settled=not summary.counts["missing"])


def _join_forms(forms: str) -> str | None:
    """Return the plural forms as the plan has them, or None if some are empty or misnumbered."""
    numbers, texts = zip(*_FORM.findall(forms), strict=True)
    if not "0123456789".startswith("".join(numbers)) or any(texts) != all(texts):
        return None
    return _unescape("\n".join(texts) if len(set(texts)) > 1 else texts[0])


def _read_recorded_state(row: RecordRow, text: str, is_fuzzy: bool) -> UnitState | None:
    """Return the state that a row gives its entry, or None if the entry has changed since."""
    if row.text or row.target != compute_fingerprint(text):
        return None
    if not text:
        return "missing" if (row.state, row.basis) == ("copy", "") else None
    if is_fuzzy and (row.state == "draft" or row.state == "doubtful"):
        return row.state
    return "approved" if is_fuzzy and (row.state, row.basis) == ("approved", MARKED) else None


@lru_cache(20_000)
def _read_flags(comments: str) -> tuple[bool, frozenset[str]]:
    """Return whether an entry's comments mark it as fuzzy, and its format flags."""
    lines = f"\n{comments}".rpartition("\n#~")[2].split("\n")[1:]  # others are an obsolete entry's
    flags = CatalogueEntry(comments=list(map(PoField, lines))).flags
    return "fuzzy" in flags, frozenset(flag for flag in flags if flag.endswith("-format"))


@lru_cache(50_000)
def _describe_source(key: str, msgid: str, plural: str) -> tuple[str, str, str]:
    """Return a message's key in the record, its source, and the fingerprint of that."""
    context = _CONTEXT.match(key)
    source = _unescape(f"{msgid}\n{plural}" if plural else msgid)
    name = join_key([_unescape(f"{context[1]}\x04{msgid}" if context else msgid)])
    return name, source, compute_fingerprint(source)


def _unescape(text: str) -> str:
    return unescape_po_string(text, "utf-8") if "\\" in text else text
