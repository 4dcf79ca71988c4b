"""Source entries that a person has translated, though not under the same key of the target file.

A draft beside such a text would override it, or would define an Android resource twice.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions, read_whole
from nmtkit.formats.entries import Entry, EntryDocument, index_by_key, list_leaves
from nmtkit.formats.migration import list_rows
from nmtkit.formats.record import RecordRow, compute_fingerprint, read_record
from nmtkit.formats.resources.android import AndroidFile
from nmtkit.io.reader import BytesSource, Source
from nmtkit.text.plurals import PLURAL_CATEGORIES

_MERGE_KEY = "<<"


class Loan(NamedTuple):
    """The translation that a source leaf has elsewhere."""

    text: str
    renamed: Entry | None = None  # a leaf of the entry that has it, if that lacks the new key


def find_borrowed(
    source: EntryDocument, target: EntryDocument | None, rows: Sequence[RecordRow], path: Path
) -> dict[Entry, Loan]:
    """Return the translations that the target at `path` has elsewhere, by their source leaves."""
    found = dict(_find_in_other_files(source, path)) if isinstance(source, AndroidFile) else {}
    if target and not target.is_bilingual:
        recorded = {row.key for row in rows if row.source}
        added = {leaf for leaf, part in target.parts.items() if part.key not in recorded}
        found |= _find_in_entry(source.root, target.root, added, is_borrowed=False)
        present = {part.key for part in target.parts.values()}
        found = {
            leaf: text for leaf, text in found.items() if source.parts[leaf].key not in present
        }
    loans = {leaf: Loan(text) for leaf, text in found.items() if text}
    return loans | dict(_find_renamed_plurals(source, target, rows) if target else ())


def _find_renamed_plurals(
    source: EntryDocument, target: EntryDocument, rows: Sequence[RecordRow]
) -> Iterator[tuple[Entry, Loan]]:
    """Yield the translations with other plural forms than their source, whose key has changed."""
    keys = {part.key for document in (source, target) for part in document.parts.values()}
    lost: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.key not in keys and row.state in ("approved", "outdated"):
            lost[_remove_category(row.key)].add(row.source)
    stems = {frozenset(sources): stem for stem, sources in lost.items()}
    if not stems:
        return
    new, old = _group_forms(source), _group_forms(target)
    for stem, leaves in new.items():
        former = stems.pop(frozenset(source.parts[leaf].fingerprint for leaf in leaves), "")
        is_beside = former.rpartition("/")[0] == stem.rpartition("/")[0]
        if stem not in old and former in old and former not in new and is_beside:
            text = "\n".join(leaf.value for leaf in old[former]).strip()
            yield from ((leaf, Loan(text, old[former][0])) for leaf in leaves)


def _remove_category(key: str) -> str:
    stem, _, last = key.rpartition("/")
    return stem if last in PLURAL_CATEGORIES else key


def _group_forms(document: EntryDocument) -> dict[str, list[Entry]]:
    """Return a file's leaves by their keys, with the plural forms of one message together."""
    groups = defaultdict(list)
    for leaf, part in document.parts.items():
        groups[_remove_category(part.key)].append(leaf)
    return groups


def _find_in_entry(
    source: Entry, target: Entry, added: set[Entry], is_borrowed: bool
) -> Iterator[tuple[Entry, str]]:
    """Yield what an entry has through a person's YAML aliases, or with other plural forms.

    `added` has the target's leaves that never had a source.
    """
    if target.alias and source.children and (is_borrowed or target in added):
        target, is_borrowed = target.alias, True
    if source.children is None and target.children is None:
        if is_borrowed:
            yield source, (target.alias or target).value
    elif source.children is None or target.children is None:
        # One language may need plural forms where the other has a single text.
        forms, leaves = source.children or target.children or [], list_leaves(target)
        if all(form.key in PLURAL_CATEGORIES for form in forms) and added.issuperset(leaves):
            text = "\n".join(leaf.value for leaf in leaves)
            yield from ((leaf, text.strip()) for leaf in list_leaves(source))
    elif not (source.is_list or target.is_list) or is_borrowed:
        children, own = index_by_key(source.children), index_by_key(target.children)
        merge = own.get(_MERGE_KEY) if _MERGE_KEY not in children else None
        is_persons = merge and (is_borrowed or added.issuperset(list_leaves(merge)))
        inherited = _list_inherited(merge) if merge and is_persons else {}
        for key, child in children.items():
            if old := own.get(key) or inherited.get(key):
                yield from _find_in_entry(child, old, added, is_borrowed or key not in own)


def _list_inherited(merge: Entry) -> dict[str, Entry]:
    """Return the entries that a YAML merge key brings, by their keys. The first one wins."""
    inherited: dict[str, Entry] = {}
    waiting, seen = [merge], set()
    while waiting:
        entry = waiting.pop()
        entry = entry.alias or entry
        if entry in seen:
            continue
        seen.add(entry)
        for child in reversed(entry.children or ()):
            if entry.is_list or child.key == _MERGE_KEY:
                waiting.append(child)
            else:
                inherited.setdefault(child.key, child)
    return inherited


def _find_in_other_files(source: AndroidFile, path: Path) -> Iterator[tuple[Entry, str]]:
    """Yield the resources that the other files of an Android target's folder define for good."""
    wanted = index_by_key(source.root.children or ())
    others = sorted(path.parent.glob("*.xml")) if path.parent.name.startswith("values") else []
    for other in filter(lambda other: other.name != path.name, others):
        with suppress(NmtkitError):  # its own update says what is wrong with it
            content = read_whole(Source(other))
            document = AndroidFile(BytesSource(str(other), content), ReadOptions())
            rows = list_rows(read_record(other, content), document, document) or ()
            drafts = {row.target for row in rows if row.is_by_nmtkit}
            # The update of that file removes a draft whose source has moved here.
            is_updated = Path(source.file.name).with_name(other.name).exists()
            for entry in document.root.children or ():
                texts = [leaf.value for leaf in list_leaves(entry)]
                is_leaving = is_updated and drafts.issuperset(map(compute_fingerprint, texts))
                if entry.key in wanted and not is_leaving:
                    yield from ((leaf, "\n".join(texts)) for leaf in list_leaves(wanted[entry.key]))
