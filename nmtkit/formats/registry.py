"""The file formats. `pair`, the memory and `translate` all find them here."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nmtkit.io.source import Source, ending_of

if TYPE_CHECKING:
    from nmtkit.formats.document import Document, Reading


class Format(NamedTuple):
    module: str  # it has `read(source, reading) -> Document`, and is imported when first needed
    endings: tuple[str, ...]
    bilingual: bool = False  # one file holds both languages
    writable: bool = True  # `translate` can fill it
    keyed: bool = False  # a unit has the same id in each language's file
    page: bool = False  # it is prose, which may link to other files

    @property
    def has_counterpart(self) -> bool:
        """Whether its translation is another file, with which it can be paired."""
        return not self.bilingual and (self.keyed or self.page)


FORMATS = {
    "po": Format("nmtkit.formats.gettext.po", (".po", ".pot"), bilingual=True, keyed=True),
    "mo": Format(
        "nmtkit.formats.gettext.mo", (".mo", ".gmo"), bilingual=True, writable=False, keyed=True
    ),
    "tmx": Format("nmtkit.formats.tmx", (".tmx",), bilingual=True, writable=False),
    "xliff": Format("nmtkit.formats.xliff", (".xlf", ".xliff"), bilingual=True, keyed=True),
    "ts": Format("nmtkit.formats.ts", (".ts",), bilingual=True, keyed=True),
    "json": Format("nmtkit.formats.resources.json", (".json", ".arb"), keyed=True),
    "yaml": Format("nmtkit.formats.resources.yaml", (".yml", ".yaml"), keyed=True),
    "android": Format("nmtkit.formats.resources.android", (".xml",), keyed=True),
    "properties": Format("nmtkit.formats.resources.properties", (".properties",), keyed=True),
    "strings": Format("nmtkit.formats.resources.strings", (".strings",), keyed=True),
    "srt": Format("nmtkit.formats.subtitles.srt", (".srt",)),
    "vtt": Format("nmtkit.formats.subtitles.vtt", (".vtt",)),
    "markdown": Format("nmtkit.formats.markdown.page", (".md", ".markdown", ".mdx"), page=True),
    "html": Format("nmtkit.formats.html", (".html", ".htm", ".xhtml"), page=True),
}


def format_of(path: str | Path) -> str:
    """The format that a file's ending names, compression aside, or else `text`."""
    ending = ending_of(path)
    return next((kind for kind, entry in FORMATS.items() if ending in entry.endings), "text")


def read_document(kind: str, source: Source, reading: "Reading") -> "Document":
    document: Document = import_module(FORMATS[kind].module).read(source, reading)
    return document
