"""The one line reader. Only `\\n` ends a line."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import TypeVar

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.source import Source

T = TypeVar("T")

MAX_LINE = 1_000_000
_PATIENCE = 0.05  # seconds of silence after which a writer counts as slow
CR_ONLY = "its lines end in a carriage return alone; convert them with `tr '\\r' '\\n'`"


class Reader:
    """The lines of one input, composed (NFC), without line ends or byte order marks."""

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
        return chain.from_iterable(self.blocks())

    def blocks(self) -> Iterator[list[str]]:
        """Whole lines, as many at a time as have arrived."""
        count, rest = 0, ""
        try:
            for text in self._source.text():
                whole, newline, tail = text.rpartition("\n")
                if self._longest and len(rest) + len(text) > self._longest:
                    _check_length(rest + text.partition("\n")[0], self._longest)
                if newline:
                    lines = self._split(rest + whole)
                    count += len(lines)
                    rest = ""
                    yield lines
                rest += tail
        except LineError as error:
            raise error.at(self.name, count + 1) from None
        if not count and "\r" in rest.strip("\r"):
            raise NmtkitError(f"{self.name}: {CR_ONLY}")
        if rest.lstrip("\ufeff"):
            yield self._split(rest)

    def parsed(self, parse: Callable[[str], T]) -> Iterator[T]:
        """`parse` of every line, its errors given their place."""
        for number, line in enumerate(self, 1):
            try:
                yield parse(line)
            except LineError as error:
                raise error.at(self.name, number) from None

    def windows(self, parse: Callable[[str], T], size: int) -> Iterator[list[T]]:
        """`size` parsed lines at a time, or fewer when the writer pauses."""
        window: list[T] = []
        count = characters = 0
        for block in self.blocks():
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
            if window and self.waiting():
                yield window
                window, characters = [], 0
        if window:
            yield window

    def waiting(self) -> bool:
        return self._source.waiting(_PATIENCE)

    def _split(self, text: str) -> list[str]:
        if self._compose and not text.isascii():
            text = unicodedata.normalize("NFC", text)
        if "\ufeff" in text:  # `cat` and `paste` carry the marks of later files inside
            text = text.lstrip("\ufeff").replace("\n\ufeff", "\n").replace("\t\ufeff", "\t")
        lines = text.split("\n")
        return [line.rstrip("\r") for line in lines] if "\r" in text else lines


def _check_length(line: str, longest: int) -> None:
    line = line.removeprefix("\ufeff").removesuffix("\r")
    if len(line) > longest:
        cure = CR_ONLY if "\r" in line else "put one sentence on each line"
        raise LineError(f"longer than {longest:,} characters; {cure}")


def as_it_arrives(source: Source) -> Iterator[str]:
    """Text that does not wait for a line's end. Like `Reader`, it refuses `\\r` as the only one."""
    newline = inside = False
    last = ""  # the last character other than \r, with any \r after it
    for text in source.text():
        yield text
        newline = newline or "\n" in text
        if not (newline or inside):
            seen = (last + text).lstrip("\r")
            inside = "\r" in seen.rstrip("\r")
            last = seen.rstrip("\r")[-1:] + "\r" * seen.endswith("\r")
    if inside and not newline:
        raise NmtkitError(f"{source.name}: {CR_ONLY}")


def in_step(*inputs: tuple[str, Iterable[str]]) -> Iterator[tuple[str, ...]]:
    """Line N of each named input together. Unequal lengths are an error, never a truncation."""
    rows = zip_longest(*(lines for _, lines in inputs))
    for count, row in enumerate(rows):
        if None in row:
            raise _unequal([name for name, _ in inputs], count, chain([row], rows))
        yield row


def _unequal(names: list[str], count: int, rest: Iterable[tuple[str | None, ...]]) -> NmtkitError:
    """The error for inputs that have `count` rows in common, and then `rest`."""
    counts = [count] * len(names)
    blank = True
    for row in rest:
        counts = [n + (line is not None) for n, line in zip(counts, row, strict=True)]
        blank = blank and not any(line and line.strip() for line in row)
    sizes = ", ".join(f"{name} has {n:,}" for name, n in zip(names, counts, strict=True))
    return NmtkitError(
        f"unequal numbers of lines: {sizes}; line N of each must be the same sentence"
        + (", and the extra lines at the end are blank" if blank else "")
    )
