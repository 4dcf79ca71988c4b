"""Bytes from a file or a pipe, decompressed and decoded as they arrive."""

import codecs
import io
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from nmtkit.errors import LineError, NmtkitError

CHUNK = 1 << 18
STANDARD_INPUT = "standard input"
COMPRESSIONS = ("gz", "bz2", "xz", "zst")

_MARKED = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
_CONVERT = (
    "convert it from its encoding, as with `iconv -f cp1252 -t utf-8` for Western European "
    "Windows, or name that to `pair`, as in `--encoding cp1252`"
)
_BINARY = (
    "a NUL byte, so this is not text but binary data, such as a model or an MO file; unpack a zip "
    "archive or pzstd's output, save a workbook as CSV, and convert UTF-16 without a byte order "
    "mark with `iconv -f utf-16le -t utf-8`"
)


def ending_of(path: str | Path) -> str:
    """The last ending in lower case, compression aside: `.tsv` for `m.tmx.TSV.gz`."""
    name = Path(str(path).lower())
    return Path(name.stem).suffix if name.suffix[1:] in COMPRESSIONS else name.suffix


class _Input(io.BufferedReader):
    """Notes bytes left unread, since bz2 and lzma stop in silence at a damaged second archive."""

    unfinished = False

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.unfinished = bool(data)
        return data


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
        self._path = None if path is None or path == "-" else str(path)
        self.name = self._path or STANDARD_INPUT
        self._encoding = encoding
        self._descriptor = -1

    def waiting(self, seconds: float) -> bool:
        """Whether the writer has nothing more for us within that time."""
        return self._descriptor >= 0 and not select.select([self._descriptor], [], [], seconds)[0]

    def text(self) -> Iterator[str]:
        """The content as text."""
        return decode(self.data(), self._encoding)

    def data(self) -> Iterator[bytes]:
        """The content, decompressed if it is gzip, bzip2, xz or Zstandard."""
        for chunk in self._chunks():
            yield chunk
            if self._drained:
                self._drained()

    def _chunks(self) -> Iterator[bytes]:
        from xopen import xopen

        if self._path is None and sys.stdin is None:
            raise NmtkitError("standard input is closed; name a file")
        try:
            opened = io.FileIO(self._path or sys.stdin.fileno(), closefd=bool(self._path))
            with _Input(opened) as raw:
                if not raw.peek():  # a terminal gives its end only once, and xopen would use it up
                    return
                self._descriptor = raw.fileno()
                with xopen(raw, "rb", threads=0) as file:
                    while chunk := file.read1(CHUNK):  # type: ignore[attr-defined]
                        yield chunk
                if raw.unfinished:
                    raise EOFError
        except MemoryError:
            raise
        except Exception as error:  # each of xopen's back ends has errors of its own
            if isinstance(error, OSError) and error.errno:
                raise NmtkitError(f"cannot read {self.name}: {error.strerror}") from None
            raise NmtkitError(
                f"{self.name} is a truncated or damaged archive, or has other bytes after its "
                "end; copy it again, or unpack it first, or rename it if it is plain text"
            ) from None
        finally:
            self._descriptor = -1


class Held(Source):
    """Content that is in memory already."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(name)
        self.content = content

    def data(self) -> Iterator[bytes]:
        return iter([self.content])


def decode(data: Iterable[bytes], encoding: str | None, cure: str = _CONVERT) -> Iterator[str]:
    """Text in the encoding of its byte order mark, or else the one given, or else UTF-8.

    All that is readable comes before the error for what is not, so that its line can be named.
    """
    chunks = iter(data)
    head = next(chunks, b"")
    marked = (name for name, marks in _MARKED.items() if head.startswith(marks))
    encoding = next(marked, encoding or "utf-8")
    try:
        for text in codecs.iterdecode(chain([head], chunks), encoding):
            readable, nul, _ = text.partition("\0")
            yield readable
            if nul:
                raise LineError(_BINARY)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            if encoding == "utf-8" and b"\0" in error.object:
                raise LineError(_BINARY) from None
            yield error.object[: error.start].decode(error.encoding, "replace")
        raise LineError(f"not valid {encoding.upper()}; {cure}") from None


def decode_whole(data: Iterable[bytes], encoding: str | None, cure: str, name: str) -> str:
    """All the text of the file `name` at once. An error gives its line."""
    parts: list[str] = []
    try:
        parts.extend(decode(data, encoding, cure))
    except LineError as error:
        raise error.at(name, "".join(parts).count("\n") + 1) from None
    return "".join(parts)
