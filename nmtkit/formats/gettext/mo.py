"""The reader of gettext's compiled MO catalogues.

polib and Python's gettext leave out the system-dependent messages, which are all those with a
format such as `%<PRIu64>`. The layout is in gettext's manual and its header file gmo.h.
"""

import struct
from collections.abc import Iterator

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import MAX_FILE, ReadOptions, read_whole
from nmtkit.formats.gettext.catalogue import Catalogue, CatalogueEntry, PoField, detect_charset
from nmtkit.io.reader import Source

_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}
_LAST_SEGMENT = 0xFFFFFFFF


class _Tables:
    """A reader of an MO file's tables. A bad offset raises ValueError or struct.error."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._order = _BYTE_ORDERS[data[:4]]
        self._budget = min(MAX_FILE, 20 * len(data))  # many offsets may lead to one string

    def read_messages(self) -> Iterator[tuple[bytes, bytes]]:
        """Yield each original with its translation, the system-dependent ones last."""
        revision, count, *tables = self._read_numbers(4, 4)
        if revision >> 16 > 1:
            raise ValueError
        for i in range(count):
            yield self._read_string(tables[0], i), self._read_string(tables[1], i)
        if revision & 0xFFFF:
            _, macros, count, *tables = self._read_numbers(28, 5)
            for i in range(count):
                original, translation = (self._expand_string(table, i, macros) for table in tables)
                yield original, translation

    def _read_numbers(self, offset: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"{self._order}{count}I", self._data, offset)

    def _read_bytes(self, size: int, offset: int) -> bytes:
        """Read `size` bytes at an offset, within a budget that stops a file from blowing up."""
        self._budget -= size + 1
        if offset + size > len(self._data) or self._budget < 0:
            raise ValueError
        return self._data[offset : offset + size]

    def _read_string(self, table: int, index: int) -> bytes:
        return self._read_bytes(*self._read_numbers(table + 8 * index, 2))

    def _expand_string(self, table: int, index: int, macros: int) -> bytes:
        """Rebuild a system-dependent string as its PO file had it, with macros like `<PRIu64>`."""
        (place,) = self._read_numbers(table + 4 * index, 1)
        (offset,) = self._read_numbers(place, 1)
        parts = []
        while True:
            size, macro = self._read_numbers(place + 4, 2)
            parts.append(self._read_bytes(size, offset))
            if macro == _LAST_SEGMENT:
                return b"".join(parts).removesuffix(b"\0")
            name = self._read_string(macros, macro).removesuffix(b"\0")
            parts.append(name if name == b"I" else b"<" + name + b">")
            place, offset = place + 8, offset + size


def read_mo(source: Source, options: ReadOptions) -> Catalogue:
    """Read an MO file as the catalogue of the translated messages that it was compiled from."""
    data = read_whole(source)
    if data[:4] not in _BYTE_ORDERS:
        raise NmtkitError(f"{source.name} is not an MO file; --format names what it is")
    try:
        messages = list(_Tables(data).read_messages())
    except (ValueError, struct.error):
        raise NmtkitError(f"{source.name} is a truncated or damaged MO file") from None
    header = next((text for original, text in messages if not original), b"")
    texts = (text for original, text in messages if original)
    charset = detect_charset(b"\n".join([header, *texts]), source.name, options.encoding)
    entries = [_make_entry("", header.decode(charset, "replace"))]
    for number, (original, text) in enumerate(messages):
        try:
            if original:
                entries.append(_make_entry(original.decode(charset), text.decode(charset)))
        except UnicodeError:
            raise NmtkitError(
                f"{source.name}, message {number}: not valid {charset.upper()}; "
                "--encoding names the file's true charset"
            ) from None
    return Catalogue(source.name, entries, options)


def _make_entry(original: str, translation: str) -> CatalogueEntry:
    """Make an entry of an MO file's two strings, which also hold its context and its plurals."""
    context, _, text = original.rpartition("\x04")
    msgid, _, plural = text.partition("\0")
    msgstrs = [PoField(form) for form in translation.split("\0")]
    return CatalogueEntry(
        msgctxt=context or None, msgid=msgid, msgid_plural=plural or None, msgstrs=msgstrs
    )
