"""The file formats. `pair`, the memory and `translate` all find them here."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nmtkit.io.reader import Source, get_extension

if TYPE_CHECKING:
    from nmtkit.formats.document import Document, ReadOptions


class FileFormat(NamedTuple):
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
    "po": FileFormat("nmtkit.formats.gettext.po", (".po", ".pot"), bilingual=True, keyed=True),
    "mo": FileFormat(
        "nmtkit.formats.gettext.mo", (".mo", ".gmo"), bilingual=True, writable=False, keyed=True
    ),
    "tmx": FileFormat("nmtkit.formats.tmx", (".tmx",), bilingual=True, writable=False),
    "xliff": FileFormat("nmtkit.formats.xliff", (".xlf", ".xliff"), bilingual=True, keyed=True),
    "ts": FileFormat("nmtkit.formats.ts", (".ts",), bilingual=True, keyed=True),
    "json": FileFormat("nmtkit.formats.resources.json", (".json", ".arb"), keyed=True),
    "yaml": FileFormat("nmtkit.formats.resources.yaml", (".yml", ".yaml"), keyed=True),
    "android": FileFormat("nmtkit.formats.resources.android", (".xml",), keyed=True),
    "properties": FileFormat("nmtkit.formats.resources.properties", (".properties",), keyed=True),
    "strings": FileFormat("nmtkit.formats.resources.strings", (".strings",), keyed=True),
    "srt": FileFormat("nmtkit.formats.subtitles.srt", (".srt",)),
    "vtt": FileFormat("nmtkit.formats.subtitles.vtt", (".vtt",)),
    "markdown": FileFormat("nmtkit.formats.markdown.page", (".md", ".markdown", ".mdx"), page=True),
    "html": FileFormat("nmtkit.formats.html", (".html", ".htm", ".xhtml"), page=True),
}


def identify_format(path: str | Path) -> str:
    """The format that a file's ending names, compression aside, or else `text`."""
    ending = get_extension(path)
    return next((kind for kind, entry in FORMATS.items() if ending in entry.endings), "text")


def read_document(kind: str, source: Source, reading: "ReadOptions") -> "Document":
    document: Document = import_module(FORMATS[kind].module).read(source, reading)
    return document
