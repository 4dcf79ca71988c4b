"""The list of file formats, in which `pair`, the memory and `translate` find their readers."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nmtkit.io.reader import Source, get_extension

if TYPE_CHECKING:
    from nmtkit.formats.document import Document, ReadOptions


class FileFormat(NamedTuple):
    """What is known of a format before its module is imported."""

    reader: str  # `module:name` of what makes a Document from a Source and ReadOptions
    extensions: tuple[str, ...]
    bilingual: bool = False  # one file holds both languages
    writable: bool = True  # `translate` can fill it
    keyed: bool = False  # a unit has the same id in each language's file
    page: bool = False  # it is prose, which may link to other files
    timed: bool = False  # it is subtitles
    falls_back: bool = False  # where it lacks a key, an app shows the source language's text

    @property
    def is_pairable(self) -> bool:
        """Whether a file's translation is a separate file, with which it can be paired."""
        return not self.bilingual and (self.keyed or self.page)


FORMATS = {
    "po": FileFormat(".gettext.po:PoFile", (".po", ".pot"), bilingual=True, keyed=True),
    "mo": FileFormat(
        ".gettext.mo:read_mo", (".mo", ".gmo"), bilingual=True, writable=False, keyed=True
    ),
    "tmx": FileFormat(".tmx:TmxFile", (".tmx",), bilingual=True, writable=False),
    "xliff": FileFormat(".xliff:XliffFile", (".xlf", ".xliff"), bilingual=True, keyed=True),
    "ts": FileFormat(".ts:TsFile", (".ts",), bilingual=True, keyed=True),
    "xcstrings": FileFormat(
        ".xcstrings:StringCatalog", (".xcstrings",), bilingual=True, keyed=True
    ),
    "json": FileFormat(".resources.json:JsonFile", (".json", ".arb"), keyed=True, falls_back=True),
    "yaml": FileFormat(".resources.yaml:YamlFile", (".yml", ".yaml"), keyed=True, falls_back=True),
    "android": FileFormat(".resources.android:AndroidFile", (".xml",), keyed=True, falls_back=True),
    "properties": FileFormat(
        ".resources.flat:PropertiesFile", (".properties",), keyed=True, falls_back=True
    ),
    "strings": FileFormat(".resources.flat:StringsFile", (".strings",), keyed=True),
    "srt": FileFormat(".subtitles:read_srt", (".srt",), timed=True),
    "vtt": FileFormat(".subtitles:read_vtt", (".vtt",), timed=True),
    "markdown": FileFormat(".markdown:read_markdown", (".md", ".markdown", ".mdx"), page=True),
    "html": FileFormat(".html:read_html", (".html", ".htm", ".xhtml"), page=True),
}


def identify_format(path: str | Path) -> str:
    """Return the format that a file's extension names, ignoring compression, or else `text`."""
    extension = get_extension(path)
    return next((kind for kind, entry in FORMATS.items() if extension in entry.extensions), "text")


def is_translatable(path: str) -> bool:
    """Tell whether a file's extension names a format that nmtkit can write a translation in."""
    entry = FORMATS.get(identify_format(path))
    return entry is not None and entry.writable


def read_document(kind: str, source: Source, options: "ReadOptions") -> "Document":
    """Parse a file with the reader of the format `kind`, which is imported on its first use."""
    module, _, name = FORMATS[kind].reader.partition(":")
    document: Document = getattr(import_module(module, __package__), name)(source, options)
    return document
