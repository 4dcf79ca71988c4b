"""Translates the text inside a document and leaves the rest of the file as it is."""

from importlib import import_module
from typing import TYPE_CHECKING

from nmtkit.io.source import Source, ending_of

if TYPE_CHECKING:
    from nmtkit.translate.review import Review, Translate

# A format's module, and its files' endings. The module has a function
# `translate_file(source, translate, review, languages)`, which gives the new file's bytes.
_FORMATS = {
    "po": ("po.catalogue", (".po", ".pot")),
    "srt": ("subtitles.srt", (".srt",)),
    "vtt": ("subtitles.vtt", (".vtt",)),
}
FORMATS = ("text", *_FORMATS)


def format_of(path: str) -> str:
    """The format that a file's ending names, compression aside."""
    ending = ending_of(path)
    return next((kind for kind, (_, endings) in _FORMATS.items() if ending in endings), "text")


def translate_document(
    kind: str,
    path: str,
    output: str | None,
    translate: "Translate",
    review: "Review",
    languages: tuple[str, str],
) -> None:
    """Write the translated document whole or not at all. `output` may be `path` itself."""
    from nmtkit.io.writer import open_writer

    module = import_module(f"{__name__}.{_FORMATS[kind][0]}")
    with open_writer(output) as writer:
        # Bytes, since a catalogue keeps its own charset.
        writer.data(module.translate_file(Source(path), translate, review, languages))
