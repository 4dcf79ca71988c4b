"""Makes pairs of whatever a corpus comes as."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nmtkit.corpus.memories import read_po, read_tmx
from nmtkit.corpus.tables import read_table
from nmtkit.io.reader import Reader, in_step
from nmtkit.io.source import Source
from nmtkit.report import log
from nmtkit.text.records import tokens


@dataclass(frozen=True)
class Layout:
    """How to read one file. What is None is found from the file."""

    format: str | None = None
    columns: Sequence[str] | None = None
    separator: str | None = None
    header: bool | None = None
    languages: Sequence[str] | None = None


def pair_lines(paths: Sequence[str], encoding: str | None, layout: Layout) -> Iterator[str]:
    pairs: Iterable[Sequence[str]]
    if len(paths) == 2:
        readers = [Reader(path, encoding) for path in paths]
        pairs = in_step(*((reader.name, reader) for reader in readers))
    else:
        pairs = _from_one(paths[0] if paths else "-", encoding, layout)
    lengths = _Lengths()
    for pair in pairs:
        source, target = map(_one_line, pair)
        lengths.add(len(source), len(target))
        yield f"{source}\t{target}" if source or target else ""
    lengths.check()


def _one_line(text: str) -> str:
    text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
    return " ".join(tokens(text)) if "  " in text else text.strip(" ")


def _from_one(path: str, encoding: str | None, layout: Layout) -> Iterator[tuple[str, str]]:
    suffixes = Path(path.lower()).suffixes[-2:]
    kind = layout.format or next((k for k in ("tmx", "po") if f".{k}" in suffixes), "table")
    if kind == "tmx":
        return read_tmx(Source(path), layout.languages)
    if kind == "po":
        return read_po(Reader(path, encoding), layout.languages)
    table = Reader(path, encoding)
    return read_table(
        table, layout.columns, layout.separator, layout.header, layout.languages or ()
    )


class _Lengths:
    """Notices files that have slipped: long sentences stop having long translations."""

    _BLOCK = 200

    def __init__(self) -> None:
        self._block: list[tuple[int, int]] = []
        self._count = 0
        self._suspect: int | None = None
        self._run = 0

    def add(self, source: int, target: int) -> None:
        self._count += 1
        if source and target:
            self._block.append((source, target))
            if len(self._block) == self._BLOCK:
                self._judge()

    def _judge(self) -> None:
        from statistics import correlation, fmean, pstdev

        sides = list(zip(*self._block, strict=True))
        self._block.clear()
        # A corpus sorted by length has too little spread within a block to tell.
        varied = all(pstdev(side) > 0.2 * fmean(side) for side in sides)
        if varied and correlation(*sides) < 0.3:
            self._suspect = self._suspect or max(1, self._count - self._BLOCK + 1)
            self._run += 1
        elif self._run < 2:
            self._suspect, self._run = None, 0

    def check(self) -> None:
        if len(self._block) >= self._BLOCK // 4:
            self._judge()
        if self._suspect is not None:
            log.warning(
                "from about pair %d on, the lengths of the two sides are unrelated; the files "
                "look misaligned (a missing or extra line, or another order)",
                self._suspect,
            )
