"""Bytes from a file or a pipe, decompressed and decoded as they arrive."""

import codecs
import io
import os
import re
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from nmtkit.errors import LineError, NmtkitError

CHUNK = 1 << 18
STANDARD_INPUT = "standard input"

# By their endings. xopen's own test goes by a file's name, and takes the word BZh for an archive.
COMPRESSIONS = {
    "gz": rb"\x1f\x8b",
    "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)",
    "xz": rb"\xfd7zXZ",
    "zst": rb"\(\xb5/\xfd",
}
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_ZIP = b"PK\x03\x04"
_SIGNATURES = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"(\xb5/\xfd", _ZIP, *_BOMS)
_CONVERT = (
    "convert it from its encoding, as with `iconv -f cp1252 -t utf-8` for Western European "
    "Windows, or name that to `pair`, as in `--encoding cp1252`"
)
_BINARY = (
    "a NUL byte, so this is not text but binary data, such as a model or an MO file; if it is "
    "UTF-16 without a byte order mark, `iconv -f utf-16le -t utf-8` converts it"
)


def ending_of(path: str | Path) -> str:
    """The last ending in lower case, compression aside: `.tsv` for `m.tmx.TSV.gz`."""
    name = Path(str(path).lower())
    return Path(name.stem).suffix if name.suffix[1:] in COMPRESSIONS else name.suffix


class Source:
    """One input, read once. No path, or `-`, is standard input.

    `drained` is called whenever all that has arrived is used up, before waiting for more.
    """

    def __init__(
        self,
        path: str | Path | None,
        encoding: str | None = None,
        drained: Callable[[], None] | None = None,
    ) -> None:
        self._drained = drained
        self._path = None if path is None or path == "-" else Path(path)
        self.name = STANDARD_INPUT if self._path is None else str(path)
        self._encoding = encoding
        self._descriptor = -1

    def waiting(self, seconds: float) -> bool:
        """Whether the writer has nothing more for us within that time."""
        return self._descriptor >= 0 and not select.select([self._descriptor], [], [], seconds)[0]

    def data(self) -> Iterator[bytes]:
        """The content, decompressed if it starts as gzip, bzip2, xz or Zstandard do."""
        for chunk in self._content():
            yield chunk
            if self._drained:
                self._drained()

    def _content(self) -> Iterator[bytes]:
        head, chunks = _peek(self._raw())
        if head.startswith(_ZIP):
            raise NmtkitError(
                f"{self.name} is a zip archive or a workbook; unpack it, or save it as CSV"
            )
        for compression, signature in COMPRESSIONS.items():
            if re.match(signature, head):
                return self._decompress(_Stream(chunks), compression)
        return chunks

    def text(self) -> Iterator[str]:
        """The content as text."""
        return decode(self.data(), self._encoding)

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

    def _decompress(self, stream: Any, compression: str) -> Iterator[bytes]:
        import gzip

        from xopen import xopen

        broken = NmtkitError(
            f"{self.name} is a truncated or damaged archive, or has other bytes after its end; "
            "copy it again, or unpack it first"
        )
        try:
            file: Any
            if compression == "gz":  # xopen's reader waits to fill its buffer, and stalls a pipe
                file = gzip.GzipFile(fileobj=stream)
            else:
                file = xopen(stream, "rb", threads=0, format=compression)
            while data := file.read1(CHUNK):
                yield data
        except (NmtkitError, MemoryError):
            raise
        except Exception:  # each of xopen's back ends has errors of its own
            raise broken from None
        if not stream.ended:  # bz2 and lzma stop in silence at a damaged second archive
            raise broken


def decode(data: Iterable[bytes], encoding: str | None, cure: str = _CONVERT) -> Iterator[str]:
    """Text in the encoding of its byte order mark, or else the one given, or else UTF-8.

    All that is readable comes before the error for what is not, so that its line can be named.
    """
    head, chunks = _peek(iter(data))
    marked = next((name for bom, name in _BOMS.items() if head.startswith(bom)), None)
    encoding = marked or encoding or "utf-8"
    try:
        for text in codecs.iterdecode(chunks, encoding):
            if "\0" in text:
                yield text[: text.index("\0")]
                raise LineError(_BINARY)
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            yield error.object[: error.start].decode(error.encoding, "replace")
            if encoding == "utf-8" and b"\0" in error.object:
                raise LineError(_BINARY) from None
        raise LineError(f"not valid {encoding.upper()}; {cure}") from None


def decode_whole(data: Iterable[bytes], encoding: str | None, cure: str, name: str) -> str:
    """All the text of the file `name` at once. An error gives its line."""
    parts: list[str] = []
    try:
        parts.extend(decode(data, encoding, cure))
    except LineError as error:
        raise error.at(name, "".join(parts).count("\n") + 1) from None
    return "".join(parts)


class _Stream(io.RawIOBase):
    """Chunks as a file. A read gives what has arrived, and does not wait to fill the buffer."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = io.BytesIO()
        self.ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._chunk.readinto(buffer):
            return size
        self._chunk = io.BytesIO(next(self._chunks, b""))
        size = self._chunk.readinto(buffer)
        self.ended = not size
        return size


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
