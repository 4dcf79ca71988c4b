"""The stages for segmented text: `decode`, `score`, `rescore` and `embed` stages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from nmtkit.backends.native.subwords import (
    SubwordEncoder,
    check_prepared,
    source_windows,
    split_subwords,
    window_size,
)
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import Writer
from nmtkit.search.decoder import Decoder
from nmtkit.text.nbest import NbestEntry, build_nbest_entry, read_nbest_lists
from nmtkit.text.records import check_single_column, split_pair


class LineEncoder:
    """Gives the ids of segmented text, or with `raw` of text that it segments itself."""

    def __init__(self, decoder: Decoder, raw: bool, force: bool) -> None:
        self._decoder = decoder
        self._preprocessor = None
        if raw:
            from nmtkit.backends.native.preprocessor import Preprocessor

            self._preprocessor = Preprocessor(decoder.config)
        self._unchecked = not (raw or force)
        self.encoder = SubwordEncoder(decoder.config)

    def _ids(self, text: str, side: int) -> list[int]:
        if self._preprocessor:
            ids = self._preprocessor.encode(check_single_column(text), side)
        else:
            encoder = self._decoder.config.vocabulary if side else self.encoder
            ids = encoder.encode(split_subwords(text))
        self._decoder.check_length(ids)
        return ids

    def source(self, text: str) -> list[int]:
        return self._ids(text, 0)

    def target(self, text: str) -> list[int]:
        return self._ids(text, 1)

    def check(self, lines: Sequence[str], name: str) -> None:
        """Examine the first sources for a stage that was left out."""
        if self._unchecked:
            self._unchecked = False
            check_prepared(lines, name, self._decoder.config, self.encoder)

    def pairs(self, reader: Reader) -> Iterator[list[tuple[list[int], list[int], str]]]:
        """Windows of source ids, target ids and the line."""

        def parse(line: str) -> tuple[list[int], list[int], str]:
            source, target = split_pair(line)
            return self.source(source), self.target(target), line

        for window in reader.windows(parse, window_size(self._decoder)):
            self.check([split_pair(line)[0] for *_, line in window], reader.name)
            yield window
        self.encoder.warn()


def decode(
    reader: Reader, writer: Writer, decoder: Decoder, nbest: int | None, force: bool
) -> None:
    number = 0
    for sources in source_windows(reader, decoder, force):
        lines = []
        for hypotheses in decoder.search(sources, nbest):
            for tokens, _, *scores in hypotheses:
                text = " ".join(decoder.config.vocabulary.decode(tokens))
                lines.append(str(build_nbest_entry(number, text, *scores)) if nbest else text)
            number += 1
        writer.lines(lines)


def score(reader: Reader, writer: Writer, decoder: Decoder, preparer: LineEncoder) -> None:
    for window in preparer.pairs(reader):
        scores = decoder.score([pair[0] for pair in window], [pair[1] for pair in window])
        writer.lines("" if value is None else f"{value:.4f}" for value in scores)


def rescore(
    reader: Reader, sources: Reader, writer: Writer, decoder: Decoder, preparer: LineEncoder,
    weight: float, best: bool,
) -> None:  # fmt: skip
    """`weight` is the model's share in the new total. With `best`, only the winners' text."""
    lists = _with_sources(reader, sources, preparer)
    while window := list(islice(lists, 64)):
        preparer.check([text for text, _, _ in window], sources.name)
        flat = [(ids, entry) for _, ids, entries in window for entry in entries]
        targets = [_target(entry, preparer, reader.name) for _, entry in flat]
        scores = iter(decoder.score([ids for ids, _ in flat], targets))
        for _, _, entries in window:
            scored = [_weighted(entry, next(scores) or 0.0, weight) for entry in entries]
            scored.sort(key=lambda entry: -entry.total)
            writer.lines([scored[0].text if scored else ""] if best else map(str, scored))
    preparer.encoder.warn()


def _target(entry: NbestEntry, preparer: LineEncoder, name: str) -> list[int]:
    try:
        return preparer.target(entry.text)
    except LineError as error:
        raise NmtkitError(f"{name}, id {entry.sentence}: {error}") from None


def _weighted(entry: NbestEntry, value: float, weight: float) -> NbestEntry:
    features = f"{entry.features} rescore= {value:.4f}".lstrip()
    return replace(entry, features=features, total=(1 - weight) * entry.total + weight * value)


def _with_sources(
    reader: Reader, sources: Reader, preparer: LineEncoder
) -> Iterator[tuple[str, list[int], list[NbestEntry]]]:
    """Every source with its entries, of which it may have none."""
    lists = read_nbest_lists(reader)
    entries = next(lists, None)
    count = 0
    for text, ids in sources.parsed(lambda line: (line, preparer.source(line))):
        if entries and entries[0].sentence == count:
            yield text, ids, entries
            entries = next(lists, None)
        elif not entries and ids:
            raise NmtkitError(
                f"{reader.name} ends before line {count + 1} of {sources.name}; "
                "it is cut short, or belongs to another source"
            )
        else:
            yield text, ids, []
        count += 1
    if entries:
        raise NmtkitError(
            f"{reader.name} has the id {entries[0].sentence}, but {sources.name} has only "
            f"{count} lines, and ids count from 0"
        )


def embed(
    reader: Reader, writer: Writer, decoder: Decoder, preparer: LineEncoder, pca: int | None
) -> None:
    def windows() -> Iterator[list[list[float]]]:
        for window in reader.windows(lambda s: (s, preparer.source(s)), window_size(decoder)):
            preparer.check([text for text, _ in window], reader.name)
            yield decoder.embed([ids for _, ids in window])

    groups = [_principal([v for w in windows() for v in w], pca)] if pca else windows()
    for vectors in groups:
        writer.lines(" ".join(f"{x:.5f}" for x in vector) for vector in vectors)
    preparer.encoder.warn()


def _principal(vectors: list[list[float]], size: int) -> list[list[float]]:
    points = np.array([vector for vector in vectors if vector])
    if len(points) <= size or points.shape[1] < size:
        raise NmtkitError(
            f"--pca {size} needs more than {size} sentences, and vectors at least that long"
        )
    points -= points.mean(0)
    axes = np.linalg.svd(points, full_matrices=False)[2][:size]
    # An axis has no sign of its own; fix one, so that runs agree.
    axes *= np.sign(axes[np.arange(size), np.abs(axes).argmax(1)])[:, None]
    projected = iter((points @ axes.T).tolist())
    return [next(projected) if vector else [] for vector in vectors]
