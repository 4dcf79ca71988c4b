"""The stages that run a network on segmented text: `decode`, `score`, `rescore` and `embed`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from nmtkit.backends.native.subwords import (
    SubwordEncoder,
    choose_window_size,
    split_subwords,
)
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import Writer
from nmtkit.search.decoder import Decoder
from nmtkit.text.nbest import NbestEntry, build_nbest_entry, read_nbest_lists
from nmtkit.text.records import check_single_column, split_pair, split_tokens


class LineEncoder:
    """Gives the ids of segmented text, or with `raw` of text that it segments itself."""

    def __init__(self, decoder: Decoder, raw: bool, force: bool, for_raw: str = "--raw") -> None:
        """Make an encoder. `force` skips `check_sources`, whose message advises `for_raw`."""
        self._decoder, self._for_raw = decoder, for_raw
        self._preprocessor = None
        if raw:
            from nmtkit.backends.native.preprocessor import Preprocessor

            self._preprocessor = Preprocessor(decoder.config)
        self._unchecked = not (raw or force)
        self.subwords = SubwordEncoder(decoder.config)

    def encode(self, text: str, side: int = 0) -> list[int]:
        """Return the ids of a source (side 0) or a target (1), and refuse one that is too long."""
        if self._preprocessor:
            ids = self._preprocessor.encode(check_single_column(text), side)
        else:
            encoder = self._decoder.config.vocabulary if side else self.subwords
            ids = encoder.encode(split_subwords(text))
        self._decoder.check_length(ids)
        return ids

    def check_sources(self, lines: Sequence[str], name: str) -> None:
        """Refuse a file whose first sources show that `tokenize` or `bpe apply` was left out."""
        if self._unchecked:
            self._unchecked = False
            self.subwords.check_prepared(lines, name, self._for_raw)

    def read_sources(self, reader: Reader) -> Iterator[list[list[int]]]:
        """Yield the ids of a file's lines, a window at a time."""
        size = choose_window_size(self._decoder)
        for window in reader.read_windows(lambda line: (line, self.encode(line)), size):
            self.check_sources([" ".join(split_tokens(line)) for line, _ in window], reader.name)
            yield [ids for _, ids in window]
        self.subwords.warn()

    def read_pairs(self, reader: Reader) -> Iterator[list[tuple[list[int], list[int], str]]]:
        """Yield a file's pairs in windows, each as its source ids, its target ids and its line."""

        def parse(line: str) -> tuple[list[int], list[int], str]:
            source, target = split_pair(line)
            return self.encode(source), self.encode(target, 1), line

        for window in reader.read_windows(parse, choose_window_size(self._decoder)):
            self.check_sources([split_pair(line)[0] for *_, line in window], reader.name)
            yield window
        self.subwords.warn()


def decode(
    reader: Reader, writer: Writer, decoder: Decoder, nbest: int | None, force: bool
) -> None:
    """Write the best translation of each segmented line, or its n-best list."""
    number = 0
    for sources in LineEncoder(decoder, False, force, "`nmtkit translate`").read_sources(reader):
        lines = []
        for hypotheses in decoder.search(sources, nbest):
            for tokens, _, *scores in hypotheses:
                text = " ".join(decoder.config.vocabulary.decode(tokens))
                lines.append(str(build_nbest_entry(number, text, *scores)) if nbest else text)
            number += 1
        writer.write_lines(lines)


def score(reader: Reader, writer: Writer, decoder: Decoder, encoder: LineEncoder) -> None:
    """Write the log-probability of each pair's target, given its source."""
    for window in encoder.read_pairs(reader):
        scores = decoder.score([pair[0] for pair in window], [pair[1] for pair in window])
        writer.write_lines("" if value is None else f"{value:.4f}" for value in scores)


def rescore(
    reader: Reader, sources: Reader, writer: Writer, decoder: Decoder, encoder: LineEncoder,
    weight: float, best: bool,
) -> None:  # fmt: skip
    """Rank n-best lists again with the model's score, whose share of the new total is `weight`.

    With `best`, only the text of each list's winner is written.
    """
    lists = _join_lists_to_sources(reader, sources, encoder)
    while window := list(islice(lists, 64)):
        encoder.check_sources([text for text, _, _ in window], sources.name)
        flat = [(ids, entry) for _, ids, entries in window for entry in entries]
        targets = [_encode_entry(entry, encoder, reader.name) for _, entry in flat]
        scores = iter(decoder.score([ids for ids, _ in flat], targets))
        for _, _, entries in window:
            scored = [_add_model_score(entry, next(scores) or 0.0, weight) for entry in entries]
            scored.sort(key=lambda entry: -entry.total)
            writer.write_lines([scored[0].text if scored else ""] if best else map(str, scored))
    encoder.subwords.warn()


def _encode_entry(entry: NbestEntry, encoder: LineEncoder, name: str) -> list[int]:
    try:
        return encoder.encode(entry.text, 1)
    except LineError as error:
        raise NmtkitError(f"{name}, id {entry.sentence}: {error}") from None


def _add_model_score(entry: NbestEntry, value: float, weight: float) -> NbestEntry:
    """Add the model's score to an entry's features, and mix it into its total."""
    features = f"{entry.features} rescore= {value:.4f}".lstrip()
    return replace(entry, features=features, total=(1 - weight) * entry.total + weight * value)


def _join_lists_to_sources(
    reader: Reader, sources: Reader, encoder: LineEncoder
) -> Iterator[tuple[str, list[int], list[NbestEntry]]]:
    """Yield each source line and its ids with its n-best entries, of which it may have none."""
    lists = read_nbest_lists(reader)
    entries = next(lists, None)
    count = 0
    for text, ids in sources.parse_lines(lambda line: (line, encoder.encode(line))):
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
    reader: Reader, writer: Writer, decoder: Decoder, encoder: LineEncoder, pca: int | None
) -> None:
    """Write each sentence's vector, or with `pca` its projection onto that many axes."""
    windows = map(decoder.embed, encoder.read_sources(reader))
    groups = [_project_by_pca([v for window in windows for v in window], pca)] if pca else windows
    for vectors in groups:
        writer.write_lines(" ".join(f"{x:.5f}" for x in vector) for vector in vectors)


def _project_by_pca(vectors: list[list[float]], size: int) -> list[list[float]]:
    """Project vectors onto their first principal axes. An empty vector stays empty."""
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
