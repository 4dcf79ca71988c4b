"""Updates a file without keys: a page block by block, and subtitles as a whole."""

from collections.abc import Sequence

from nmtkit.formats.document import Document, Unit
from nmtkit.formats.pages import (
    BlockMerge,
    Page,
    PageBlock,
    first_rows,
    join_blocks,
    split_into_blocks,
)
from nmtkit.formats.record import OUTDATED, RecordRow
from nmtkit.update.target import Result, Target, encoded_like


def new_page(target: Target, document: Document) -> Result:
    source = _blocks(document, target.source.content)
    failed = {unit.line for unit in target.fill(document, list(document.untranslated()))}
    content = document.content()
    translated = _blocks(target.read_new(content), content)
    if len(translated) != len(source) or len(source) == 1:
        source, translated, failed = join_blocks(source), join_blocks(translated), set()
    return content, BlockMerge(source, [], []).finish(translated, failed)[1]


def update_page(
    target: Target, document: Document, old: bytes, rows: Sequence[RecordRow]
) -> Result:
    existing = target.read_old(old)
    source, blocks = _blocks(document, target.source.content), _blocks(existing, old)
    merge = BlockMerge(source, blocks, rows or first_rows(source, blocks))
    if merge.wanted and len(merge.source) == 1:
        return _all_or_nothing(target, merge, old, rows)
    lines = {line for block in merge.wanted for line in block.lines}
    failed = target.fill(document, [unit for unit in document.untranslated() if unit.line in lines])
    translated = []
    if merge.wanted:
        content = document.content()
        translated = _blocks(target.read_new(content), content)
        if len(translated) != len(source):
            return _all_or_nothing(target, merge, old, rows)
    for original, line, text, reason in merge.kept:
        target.keep(Unit("", original, line=line), text, reason)
    target.counts["removed"] += merge.removed
    text, new_rows = merge.finish(translated, {unit.line for unit in failed})
    return encoded_like(existing.file, text) if isinstance(existing, Page) else old, new_rows


def _all_or_nothing(
    target: Target, merge: BlockMerge, old: bytes, rows: Sequence[RecordRow]
) -> Result:
    """For a page whose translation cannot be cut into its source's blocks."""
    target.counts.clear()
    if merge.is_untouched:
        return new_page(target, target.read_source())
    target.keep(Unit("", "", line=1), "", OUTDATED)
    return old, rows


def _blocks(document: Document, content: bytes) -> list[PageBlock]:
    if isinstance(document, Page):
        return split_into_blocks(document.file.text, document.units())
    return join_blocks(split_into_blocks(content.decode("latin-1"), []))  # it is only compared
