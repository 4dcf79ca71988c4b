"""Reading input from a file or a pipe as it arrives: decompression, decoding and lines.

`Source` gives bytes or text, and `Reader` gives lines. Only `\\n` ends a line.
"""

import codecs
import io
import select
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import TypeVar

from nmtkit.errors import LineError, NmtkitError

CHUNK = 1 << 18
STANDARD_INPUT = "standard input"
COMPRESSIONS = ("gz", "bz2", "xz", "zst")

_BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
_ENCODING_ADVICE = (
    "convert it from its encoding, as with `iconv -f cp1252 -t utf-8` for Western European "
    "Windows, or name that to `pair`, as in `--encoding cp1252`"
)
_BINARY_MESSAGE = (
    "a NUL byte, so this is not text but binary data, such as a model or an MO file; unpack a zip "
    "archive or pzstd's output, save a workbook as CSV, and convert UTF-16 without a byte order "
    "mark with `iconv -f utf-16le -t utf-8`"
)

T = TypeVar("T")

MAX_LINE = 1_000_000
_PAUSE = 0.05  # seconds of silence after which the input counts as paused
CR_ONLY = "its lines end in a carriage return alone; convert them with `tr '\\r' '\\n'`"


def get_extension(path: str | Path) -> str:
    """Return a file's extension in lower case, ignoring compression: `.tsv` for `m.TSV.gz`."""
    name = Path(str(path).lower())
    return Path(name.stem).suffix if name.suffix[1:] in COMPRESSIONS else name.suffix


class _Input(io.BufferedReader):
    """A binary file that notes whether it was read to its end."""

    unfinished = False  # bz2 and lzma stop without an error at a damaged second archive

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.unfinished = bool(data)
        return data


class Source:
    """An input file that is read once, as bytes or text. No path, or `-`, is standard input.

    `drained` is called whenever all data that has arrived is used up, before waiting for more.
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

    def is_paused(self, seconds: float) -> bool:
        """Wait up to `seconds` for more input, and return whether none has arrived."""
        return self._descriptor >= 0 and not select.select([self._descriptor], [], [], seconds)[0]

    def read_text_chunks(self) -> Iterator[str]:
        """Yield the content as decoded text, chunk by chunk."""
        return _decode_chunks(self.read_chunks(), self._encoding, _ENCODING_ADVICE)

    def read_chunks(self) -> Iterator[bytes]:
        """Yield the content in chunks, decompressed if it is gzip, bzip2, xz or Zstandard."""
        for chunk in self._decompress():
            yield chunk
            if self._drained:
                self._drained()

    def _decompress(self) -> Iterator[bytes]:
        """Open the input and yield its decompressed bytes, turning any failure into a message."""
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


class BytesSource(Source):
    """A `Source` whose content is already in memory."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(name)
        self.content = content

    def read_chunks(self) -> Iterator[bytes]:
        return iter([self.content])


def _decode_chunks(data: Iterable[bytes], encoding: str | None, advice: str) -> Iterator[str]:
    """Decode bytes by their byte order mark, or else as `encoding`, or else as UTF-8.

    All readable text is yielded before the error for an unreadable byte, so that the caller can
    name its line. `advice` ends that error's message.
    """
    chunks = iter(data)
    head = next(chunks, b"")
    marked = (name for name, marks in _BYTE_ORDER_MARKS.items() if head.startswith(marks))
    encoding = next(marked, encoding or "utf-8")
    try:
        for text in codecs.iterdecode(chain([head], chunks), encoding):
            readable, nul, _ = text.partition("\0")
            yield readable
            if nul:
                raise LineError(_BINARY_MESSAGE)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            if encoding == "utf-8" and b"\0" in error.object:
                raise LineError(_BINARY_MESSAGE) from None
            yield error.object[: error.start].decode(error.encoding, "replace")
        raise LineError(f"not valid {encoding.upper()}; {advice}") from None


def decode_whole(data: Iterable[bytes], encoding: str | None, advice: str, name: str) -> str:
    """Decode the whole content of the file `name` into one string. An error names its line."""
    parts: list[str] = []
    try:
        parts.extend(_decode_chunks(data, encoding, advice))
    except LineError as error:
        raise error.at(name, "".join(parts).count("\n") + 1) from None
    return "".join(parts)


class Reader:
    """The lines of one input, in Unicode NFC, without line ends or byte order marks."""

    def __init__(
        self,
        path: str | Path | None = None,
        encoding: str | None = None,
        compose: bool = True,
        longest: int | None = MAX_LINE,
        drained: Callable[[], None] | None = None,
    ) -> None:
        self._source = Source(path, encoding, drained)
        self._compose = compose
        self._longest = longest
        self.name = self._source.name

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.read_blocks())

    def read_blocks(self) -> Iterator[list[str]]:
        """Yield lists of whole lines, each with as many lines as have arrived."""
        count, rest = 0, ""
        try:
            for text in self._source.read_text_chunks():
                whole, newline, tail = text.rpartition("\n")
                if self._longest and len(rest) + len(text) > self._longest:
                    _check_line_length(rest + text.partition("\n")[0], self._longest)
                if newline:
                    lines = self._split_lines(rest + whole)
                    count += len(lines)
                    rest = ""
                    yield lines
                rest += tail
        except LineError as error:
            raise error.at(self.name, count + 1) from None
        if not count and "\r" in rest.strip("\r"):
            raise NmtkitError(f"{self.name}: {CR_ONLY}")
        if rest.lstrip("\ufeff"):
            yield self._split_lines(rest)

    def parse_lines(self, parse: Callable[[str], T]) -> Iterator[T]:
        """Yield `parse(line)` for every line, adding the file name and line number to errors."""
        for number, line in enumerate(self, 1):
            try:
                yield parse(line)
            except LineError as error:
                raise error.at(self.name, number) from None

    def read_windows(self, parse: Callable[[str], T], size: int) -> Iterator[list[T]]:
        """Yield lists of `size` parsed lines, or of fewer if the input pauses or they are long."""
        window: list[T] = []
        count = characters = 0
        for block in self.read_blocks():
            for line in block:
                count += 1
                characters += len(line)
                try:
                    window.append(parse(line))
                except LineError as error:
                    raise error.at(self.name, count) from None
                if len(window) == size or characters > MAX_LINE:
                    yield window
                    window, characters = [], 0
            if window and self.is_paused():
                yield window
                window, characters = [], 0
        if window:
            yield window

    def is_paused(self) -> bool:
        """Return whether the input has paused: nothing more arrives within a short wait."""
        return self._source.is_paused(_PAUSE)

    def _split_lines(self, text: str) -> list[str]:
        """Split text into lines, normalised and without byte order marks or carriage returns."""
        if self._compose and not text.isascii():
            text = unicodedata.normalize("NFC", text)
        if "\ufeff" in text:  # `cat` and `paste` carry the marks of later files inside
            text = text.lstrip("\ufeff").replace("\n\ufeff", "\n").replace("\t\ufeff", "\t")
        lines = text.split("\n")
        return [line.rstrip("\r") for line in lines] if "\r" in text else lines


def _check_line_length(line: str, longest: int) -> None:
    line = line.removeprefix("\ufeff").removesuffix("\r")
    if len(line) > longest:
        advice = CR_ONLY if "\r" in line else "put one sentence on each line"
        raise LineError(f"longer than {longest:,} characters; {advice}")


def stream_text(source: Source) -> Iterator[str]:
    """Yield text as it arrives, without waiting for the end of a line.

    Input whose lines all end in a carriage return alone is refused at its end, as by `Reader`.
    """
    has_newline = has_inner_cr = False
    last = ""  # the last character other than \r, with any \r after it
    for text in source.read_text_chunks():
        yield text
        has_newline = has_newline or "\n" in text
        if not (has_newline or has_inner_cr):
            seen = (last + text).lstrip("\r")
            has_inner_cr = "\r" in seen.rstrip("\r")
            last = seen.rstrip("\r")[-1:] + ("\r" if seen.endswith("\r") else "")
    if has_inner_cr and not has_newline:
        raise NmtkitError(f"{source.name}: {CR_ONLY}")


def zip_lines(*inputs: tuple[str, Iterable[str]]) -> Iterator[tuple[str, ...]]:
    """Zip the lines of several named inputs. Unequal lengths are an error, never a truncation."""
    rows = zip_longest(*(lines for _, lines in inputs))
    for count, row in enumerate(rows):
        if None in row:
            raise _build_length_error([name for name, _ in inputs], count, chain([row], rows))
        yield row


def _build_length_error(
    names: list[str], count: int, rest: Iterable[tuple[str | None, ...]]
) -> NmtkitError:
    """Build the error for inputs of unequal length, which share `count` rows before `rest`."""
    counts = [count] * len(names)
    blank = True
    for row in rest:
        counts = [n if line is None else n + 1 for n, line in zip(counts, row, strict=True)]
        blank = blank and not any(line and line.strip() for line in row)
    sizes = ", ".join(f"{name} has {n:,}" for name, n in zip(names, counts, strict=True))
    return NmtkitError(
        f"unequal numbers of lines: {sizes}; line N of each must be the same sentence"
        + (", and the extra lines at the end are blank" if blank else "")
    )
