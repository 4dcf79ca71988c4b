"""Translates a file of any format: its units go out in batches, and come back into it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, Reading, Translation, Unit
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.source import Source
from nmtkit.io.writer import open_writer
from nmtkit.markup.segment import Invalid
from nmtkit.translate.review import Review

BATCH = 4096  # units

Translate = Callable[[Sequence[Unit]], list[Translation]]


def translate_document(
    kind: str, path: str, output: str | None, translate: Translate, review: Review, reading: Reading
) -> None:
    """Write the translated document whole or not at all. `output` may be `path` itself."""
    if not FORMATS[kind].writable:
        raise NmtkitError(
            f"{path} is a {kind.upper()} file, which can be a corpus but cannot be translated; "
            "translate the file that it was made from"
        )
    with open_writer(output) as writer:
        source = Source(path)
        document = read_document(kind, source, reading)
        fill_document(document, document.untranslated(), translate, review, source.name)
        writer.data(document.content())


def fill_document(
    document: Document, units: Iterable[Unit], translate: Translate, review: Review, file: str
) -> list[Unit]:
    """Translate these units of the document, and give those that it did not take."""
    failed = []
    units = iter(units)
    while batch := list(islice(units, BATCH)):
        for unit, translation in zip(batch, _once_each(batch, translate), strict=True):
            result = _fill(document, unit, translation)
            if not result.text:
                failed.append(unit)
            review.add_unit(file, unit, result)
    return failed


def _once_each(units: list[Unit], translate: Translate) -> list[Translation]:
    """The units' translations. Those that differ only in their place share one."""
    keys = [(unit.source, unit.syntax, unit.context) for unit in units]
    distinct = dict(zip(keys, units, strict=True))
    found = dict(zip(distinct, translate(list(distinct.values())), strict=True))
    return [found[key] for key in keys]


def _fill(document: Document, unit: Unit, translation: Translation) -> Translation:
    """What went into the document, with all the doubts about it."""
    try:
        if not translation.text:
            raise Invalid("; ".join(translation.doubts) or "the translation is empty")
        return translation._replace(doubts=translation.doubts + document.fill(unit, translation))
    except Invalid as reason:
        return Translation("", (f"left untranslated: {reason}",))
