"""Bytes from a file or a pipe, decompressed and decoded as they arrive."""

import bz2
import codecs
import lzma
import os
import re
import select
import sys
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from nmtkit.errors import LineError, NmtkitError

CHUNK = 1 << 18

_COMPRESSED: dict[bytes, Callable[[], Any]] = {
    rb"\x1f\x8b": lambda: zlib.decompressobj(wbits=31),
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.BZ2Decompressor,
    rb"\xfd7zXZ": lzma.LZMADecompressor,
}
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SIGNATURES = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"PK\x03\x04", *_BOMS)


class Source:
    """One input, read once. No path, or `-`, is standard input."""

    def __init__(self, path: str | Path | None, encoding: str | None = None) -> None:
        self._path = None if path is None or path == "-" else Path(path)
        self.name = "standard input" if self._path is None else str(path)
        self._encoding = encoding
        self._descriptor = -1

    def waiting(self, seconds: float) -> bool:
        """Whether the writer has nothing more for us within that time."""
        return self._descriptor >= 0 and not select.select([self._descriptor], [], [], seconds)[0]

    def data(self) -> Iterator[bytes]:
        """The content, decompressed if it starts as gzip, bzip2 or xz do."""
        head, chunks = _peek(self._raw())
        if head.startswith(b"PK\x03\x04"):
            raise NmtkitError(
                f"{self.name} is a zip archive or a workbook; unpack it, or save it as CSV"
            )
        for signature, decompressor in _COMPRESSED.items():
            if re.match(signature, head):
                return self._decompress(chunks, decompressor)
        return chunks

    def text(self) -> Iterator[str]:
        """The content as text. All that is readable comes before the error for what is not."""
        head, chunks = _peek(self.data())
        marked = next((name for bom, name in _BOMS.items() if head.startswith(bom)), None)
        encoding = marked or self._encoding or "utf-8"
        decoder = codecs.getincrementaldecoder(encoding)()
        for chunk in chain(chunks, [b""]):
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):
                    yield error.object[: error.start].decode(error.encoding, "replace")
                raise LineError(
                    f"not valid {encoding.upper()}; if the file is Windows-1252, convert it with "
                    "`iconv -f cp1252 -t utf-8`, or give `pair` the option `--encoding cp1252`"
                ) from None
            if "\0" in text:
                yield text[: text.index("\0")]
                raise LineError(
                    "a NUL byte, so this is binary data or UTF-16 without a byte order mark; "
                    "convert it to UTF-8, for example with `iconv -f utf-16le -t utf-8`"
                )
            yield text

    def _raw(self) -> Iterator[bytes]:
        try:
            with self._path.open("rb") if self._path else _stdin() as file:
                self._descriptor = file.fileno()
                while chunk := os.read(self._descriptor, CHUNK):
                    yield chunk
        except OSError as error:
            raise NmtkitError(f"cannot read {self.name}: {error.strerror}") from None
        finally:
            self._descriptor = -1

    def _decompress(self, chunks: Iterator[bytes], make: Callable[[], Any]) -> Iterator[bytes]:
        broken = NmtkitError(f"{self.name} is a truncated or damaged archive; copy it again")
        stream = make()
        for chunk in chunks:
            full = False
            while chunk or full:
                if stream.eof:  # `cat a.gz b.gz` is an archive too, as is one padded with NULs
                    if not (chunk := chunk.lstrip(b"\0")):
                        break
                    stream = make()
                try:
                    data = stream.decompress(chunk, CHUNK)
                except (OSError, zlib.error, lzma.LZMAError):
                    raise broken from None
                full = len(data) == CHUNK and not stream.eof
                chunk = (
                    stream.unused_data if stream.eof else getattr(stream, "unconsumed_tail", b"")
                )
                if data:
                    yield data
        if not stream.eof:
            raise broken


def _stdin() -> Any:
    if sys.stdin is None:
        raise NmtkitError("standard input is closed; name a file")
    return os.fdopen(sys.stdin.fileno(), "rb", closefd=False)


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes, waiting for more only while they could be the start of a signature."""
    head = b""
    for chunk in chunks:
        head += chunk
        undecided = any(s.startswith(head[: len(s)]) for s in _SIGNATURES)
        if not undecided or len(head) >= 10 or b"\n" in head:
            break
    return head, chain([head] if head else [], chunks)
