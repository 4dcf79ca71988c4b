"""Translates a file of any format: its units go out in batches, and come back into it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Protocol

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, ReadOptions, Unit
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import Source
from nmtkit.io.writer import open_writer
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review

BATCH = 4096  # units


class Translate(Protocol):
    def __call__(self, units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
        """`known` has the units of the same document that people have translated."""


def translate_document(
    kind: str,
    path: str,
    output: str | None,
    translate: Translate,
    review: Review,
    reading: ReadOptions,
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
        units, known = document.untranslated(), document.units() if FORMATS[kind].bilingual else ()
        fill_document(document, units, translate, review, source.name, known)
        writer.data(document.content())


def fill_document(
    document: Document,
    units: Iterable[Unit],
    translate: Translate,
    review: Review,
    file: str,
    known: Iterable[Unit] = (),
) -> list[Unit]:
    """Translate these units of the document, and give those that it did not take.

    The approved ones among the `known` units are its own memory.
    """
    approved = [unit for unit in known if unit.state == "approved"]
    failed = []
    units = iter(units)
    while batch := list(islice(units, BATCH)):
        for unit, translation in zip(batch, translate(batch, known=approved), strict=True):
            result = _fill(document, unit, translation)
            if not result.text:
                failed.append(unit)
            review.add_unit(file, unit, result)
    return failed


def _fill(document: Document, unit: Unit, translation: Translation) -> Translation:
    """What went into the document, with all the doubts about it."""
    if not translation.text:
        return translation
    try:
        warnings = document.fill(unit, translation.to_draft())
    except InvalidTranslation as reason:
        return Translation.from_failure(str(reason))
    issues = (Issue("format", warning) for warning in warnings)
    return translation._replace(issues=(*translation.issues, *issues))
