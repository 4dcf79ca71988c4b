"""Filling a document of any format: its units are translated in batches, and put back into it."""

from collections.abc import Sequence
from typing import Protocol

from nmtkit.errors import NmtkitError, describe_bug, quote
from nmtkit.formats.document import Document, ReadOptions, Unit, read_whole
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import BytesSource, Source
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review
from nmtkit.report import log
from nmtkit.update.catalogues import build_template
from nmtkit.update.output import OutputFile

BATCH = 4096  # units


class UnitTranslator(Protocol):
    """A function that translates a batch of one document's units."""

    def __call__(self, units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
        """Translate `units`. `known` has the units of that document that people have translated."""


def hide_quotes(translate: UnitTranslator, output: OutputFile, umask: int) -> UnitTranslator:
    """Return a translator that does not quote a memory into a file that more people can read."""
    if output.is_closed_by(umask):
        return translate

    def translate_without_quotes(
        units: Sequence[Unit], *, known: Sequence[Unit]
    ) -> list[Translation]:
        return [translation.without_quotes() for translation in translate(units, known=known)]

    return translate_without_quotes


def translate_document(
    kind: str,
    path: str,
    output: OutputFile,
    translate: UnitTranslator,
    review: Review,
    options: ReadOptions,
) -> None:
    """Translate a document for an output that has no history, such as a pipe."""
    if not FORMATS[kind].writable:
        raise NmtkitError(
            f"{path} is a {kind.upper()} file, which can be a corpus but cannot be translated; "
            "translate the file that it was made from"
        )
    source = Source(path)
    if kind == "xliff":  # its targets may be in the source language
        content = read_whole(source)
        template = build_template(kind, source.name, content, options.languages[0])
        source = BytesSource(source.name, template or content)
    document = read_document(kind, source, options)
    units = document.list_untranslated()
    known = document.list_units() if FORMATS[kind].bilingual else ()
    approved = [unit for unit in known if unit.state == "approved"]
    for unit, found in zip(units, fill_document(document, units, translate, approved), strict=True):
        review.count(found)
        review.list_unit(source.name, unit, found)
    output.write(document.serialise())


def fill_document(
    document: Document, units: Sequence[Unit], translate: UnitTranslator, known: Sequence[Unit] = ()
) -> list[Translation]:
    """Translate these units into the document. One that stays untranslated gets an empty text.

    The `known` units, which people have translated, serve as the document's own memory.
    """
    found = []
    for start in range(0, len(units), BATCH):
        batch = units[start : start + BATCH]
        for unit, translation in zip(batch, translate(batch, known=known), strict=True):
            found.append(_fill_unit(document, unit, translation))
    return found


def _fill_unit(document: Document, unit: Unit, translation: Translation) -> Translation:
    """Put a translation into the document, and return it with the format's issues or refusal."""
    if not translation.text:
        return translation
    try:
        warnings = document.fill(unit, translation.to_draft())
    except InvalidTranslation as reason:
        return Translation.from_failure(str(reason))
    except Exception as error:
        bug = describe_bug(error)
        log.error("%s is left untranslated: %s", quote(unit.source), bug)
        return Translation.from_failure(bug)
    issues = (Issue("format", warning) for warning in warnings)
    return translation._replace(issues=(*translation.issues, *issues))
