"""Updates a file whose entries have keys: it is merged with its source, and then filled."""

from collections.abc import Sequence

from nmtkit.formats.document import Document, Unit
from nmtkit.formats.entries import Entry, OtherKind, Outline, Outlined, leaves
from nmtkit.formats.merging.keyed import Kept, Merge
from nmtkit.formats.merging.record import Row
from nmtkit.translate.updating.target import Result, Target, encoded_like


def update_keyed(target: Target, source: Outline, old: bytes, rows: Sequence[Row]) -> Result:
    """`old` is empty for a new file."""
    children = source.root.children
    if not old and children and all(child.optional for child in children):
        raise OtherKind(f"{source.file.name} has nothing to translate; name another file")
    existing = _outline(target.read_old(old)) if old else None
    merge = Merge(source, existing, rows, target.is_bilingual)
    document = target.read_new(encoded_like((existing or source).file, merge.text))
    entries = leaves(_outline(document).root)
    wanted = {
        unit.id: keys for keys in merge.wanted & entries.keys() for unit in entries[keys].units
    }
    failed = target.fill(document, [unit for unit in document.untranslated() if unit.id in wanted])
    for kept in merge.kept:
        _list(target, kept, entries.get(kept.keys))
    target.counts["removed"] += merge.removed
    if existing and merge.text == existing.file.text and not target.counts["translated"]:
        content = old
    else:
        content = document.content()
        document = target.read_new(content)
    return content, merge.rows(_outline(document), {wanted[unit.id] for unit in failed})


def _outline(document: Document) -> Outline:
    assert isinstance(document, Outlined)
    return document.outline()


def _list(target: Target, kept: Kept, leaf: Entry | None) -> None:
    unit = leaf.units[0] if leaf and leaf.units else Unit(".".join(kept.keys), "")
    text = leaf.value if leaf and not target.is_bilingual else unit.target
    target.keep(unit._replace(source=kept.source.value), text, kept.reason)
