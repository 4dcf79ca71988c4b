"""Reads gettext's compiled MO catalogues.

polib and Python's gettext leave out the system-dependent messages, which are all those with a
format such as `%<PRIu64>`. The layout is in gettext's manual and its header file gmo.h.
"""

import struct
from collections.abc import Iterator

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import MAX_FILE, ReadOptions, read_whole
from nmtkit.formats.gettext.catalogue import Catalogue, Entry, Field, charset_of
from nmtkit.io.reader import Source

_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}
_LAST_SEGMENT = 0xFFFFFFFF


class _Tables:
    """The file's tables. An offset that leads outside it is a ValueError or a struct.error."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._order = _BYTE_ORDERS[data[:4]]
        self._budget = min(MAX_FILE, 20 * len(data))  # offsets may lead to one string often

    def messages(self) -> Iterator[tuple[bytes, bytes]]:
        """Each original with its translation."""
        revision, count, *tables = self._numbers(4, 4)
        if revision >> 16 > 1:
            raise ValueError
        for i in range(count):
            yield self._string(tables[0], i), self._string(tables[1], i)
        if revision & 0xFFFF:
            _, macros, count, *tables = self._numbers(28, 5)
            for i in range(count):
                yield self._expanded(tables[0], i, macros), self._expanded(tables[1], i, macros)

    def _numbers(self, offset: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"{self._order}{count}I", self._data, offset)

    def _bytes(self, size: int, offset: int) -> bytes:
        self._budget -= size + 1
        if offset + size > len(self._data) or self._budget < 0:
            raise ValueError
        return self._data[offset : offset + size]

    def _string(self, table: int, index: int) -> bytes:
        return self._bytes(*self._numbers(table + 8 * index, 2))

    def _expanded(self, table: int, index: int, macros: int) -> bytes:
        """A system-dependent string as the PO file had it: text and macros in turn."""
        (place,) = self._numbers(table + 4 * index, 1)
        (offset,) = self._numbers(place, 1)
        parts = []
        while True:
            size, macro = self._numbers(place + 4, 2)
            parts.append(self._bytes(size, offset))
            if macro == _LAST_SEGMENT:
                return b"".join(parts).removesuffix(b"\0")
            name = self._string(macros, macro).removesuffix(b"\0")
            parts.append(name if name == b"I" else b"<" + name + b">")
            place, offset = place + 8, offset + size


def read(source: Source, reading: ReadOptions) -> Catalogue:
    """The translated messages of the PO file that this was compiled from."""
    data = read_whole(source)
    if data[:4] not in _BYTE_ORDERS:
        raise NmtkitError(f"{source.name} is not an MO file; --format names what it is")
    try:
        messages = list(_Tables(data).messages())
    except (ValueError, struct.error):
        raise NmtkitError(f"{source.name} is a truncated or damaged MO file") from None
    header = next((text for original, text in messages if not original), b"")
    texts = (text for original, text in messages if original)
    charset = charset_of(b"\n".join([header, *texts]), source.name, reading.encoding)
    entries = [_entry("", header.decode(charset, "replace"))]
    for number, (original, text) in enumerate(messages):
        try:
            if original:
                entries.append(_entry(original.decode(charset), text.decode(charset)))
        except UnicodeError:
            raise NmtkitError(
                f"{source.name}, message {number}: not valid {charset.upper()}; "
                "--encoding names the file's true charset"
            ) from None
    return Catalogue(source.name, entries, reading)


def _entry(original: str, translation: str) -> Entry:
    context, _, text = original.rpartition("\x04")
    msgid, _, plural = text.partition("\0")
    msgstrs = [Field(form) for form in translation.split("\0")]
    return Entry(msgctxt=context or None, msgid=msgid, msgid_plural=plural or None, msgstrs=msgstrs)
