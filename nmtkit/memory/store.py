"""Builds the index of a corpus, and keeps it up to date as the corpus changes.

`make memory` writes an index file into a project's folder. Any other index, and one whose file is
out of date, is built on first use and kept in the user's cache.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path

from nmtkit.corpus.files import list_corpus_files
from nmtkit.corpus.pairing import CorpusOptions, UnitPair, read_unit_pairs
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.writer import apply_umask, compute_umask, locate_cache, open_atomic, stamp_file
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import PLAIN, Segment, Syntax
from nmtkit.memory.index import (
    BATCH_SIZE,
    CorpusSpec,
    StoredIndex,
    TmIndex,
    TmUnit,
    read_corpus_spec,
    read_index,
    replace_corpus_checksum,
    write_index,
)
from nmtkit.report import log
from nmtkit.segment.pairs import SentenceAligner
from nmtkit.text.languages import GENERIC, to_base_code

_SILENT_SECONDS = 2  # indexing that takes longer is announced


class IndexedCorpus:
    """A corpus whose index is built when it is first needed, and again when its files change."""

    def __init__(self, corpus: CorpusSpec, stored: StoredIndex | None = None) -> None:
        """Take a corpus, and any existing index of it, which is used while it is up to date."""
        self._corpus, self._stored = corpus, stored
        self._stamps: object = None

    def load_index(self) -> TmIndex:
        """Return an index of the corpus as it is now."""
        files = list_corpus_files(self._corpus.paths)
        if any(str(path) == "-" or path.is_fifo() for path in files):  # a pipe can be read once
            if not self._stored:
                index = TmIndex.from_units(_parse_corpus(self._corpus))
                self._stored = StoredIndex(index, self._corpus)
        elif (stamps := _stat_files(files)) != self._stamps:
            checksum = _compute_checksum(files)
            if not self._stored or self._stored.checksum != checksum:
                self._stored = self._load_or_build_cached(checksum)
            self._stamps = stamps
        assert self._stored
        return self._stored.pairs

    def _load_or_build_cached(self, checksum: str) -> StoredIndex:
        """Return the cached index if it has this checksum, or else build one and cache it."""
        absolute = self._corpus._replace(paths=tuple(map(os.path.abspath, self._corpus.paths)))
        cache = locate_cache("memory")
        cached = cache / hashlib.sha256(absolute.to_json()).hexdigest()[:32]
        if (stored := _read_if_intact(cached)) and stored.checksum == checksum:
            return stored
        with tempfile.TemporaryDirectory(prefix="nmtkit-") as folder:
            path = Path(folder, "index")
            write_index(path, _parse_corpus(self._corpus), absolute, checksum)
            with suppress(OSError, NmtkitError):  # without a cache, the next run is only slower
                cache.mkdir(0o700, parents=True, exist_ok=True)
                _prune_cache(cache)
                _copy_atomically(path, cached, umask=0o077)
            return read_index(path)


class IndexFile:
    """An index that `make memory` wrote. Once its corpus has changed, that is indexed afresh."""

    def __init__(self, path: Path, languages: Sequence[str]) -> None:
        """Take the file's path, and the languages that it must be for, if any are known."""
        self._path, self._languages = path, languages
        self._stamps: object = None
        self._last_warning = ""

    def load_index(self) -> TmIndex:
        """Return an up-to-date index, or the file's own if its corpus is missing or unreadable."""
        if (stamps := _stat_files([self._path])) != self._stamps:
            self._read_file()
            self._stamps = stamps
        if not any(map(os.path.lexists, self._paths)):  # the file was copied without its corpus
            return self._stored.pairs
        try:
            return self._corpus.load_index()
        except NmtkitError as error:
            if self._last_warning != str(error):
                log.warning("%s may be out of date: %s", self._path, error)
            self._last_warning = str(error)
            return self._stored.pairs

    def _read_file(self) -> None:
        """Open the index file, check its languages, and find the corpus that it was built from."""
        stored = self._stored = read_index(self._path)
        actual, wanted = stored.corpus.languages, tuple(map(to_base_code, self._languages))
        if actual and wanted and actual != wanted:
            raise NmtkitError(
                f"{self._path} is a memory for {'-'.join(actual)}, not {'-'.join(wanted)}; "
                "use another, or make it again"
            )
        self._paths = tuple(str(self._path.parent / path) for path in stored.corpus.paths)
        self._corpus = IndexedCorpus(stored.corpus._replace(paths=self._paths), stored)


def open_corpus(path: str, languages: Sequence[str]) -> IndexedCorpus | IndexFile:
    """Open a `.memory` index file, or a corpus file or folder, as a source for the memory."""
    known = () if GENERIC in languages else languages
    if path.endswith(".memory"):
        return IndexFile(Path(path), known)
    return IndexedCorpus(CorpusSpec((path,), CorpusOptions(known)))


def list_source_files(path: str) -> list[Path]:
    """List a corpus's or an index file's path, and the files that it takes its pairs from."""
    paths = [path]
    if path.endswith(".memory") and (corpus := read_corpus_spec(Path(path))):
        paths += [str(Path(path).parent / recorded) for recorded in corpus.paths]
    found = list(map(Path, paths))
    for one in paths:
        with suppress(NmtkitError):  # loading the memory reports it
            found += list_corpus_files([one])
    return found


def update_index(path: Path, corpus: CorpusSpec) -> None:
    """Write a corpus's index, no more readable than the corpus, unless the file is up to date."""
    files = list_corpus_files(corpus.paths)
    checksum, umask = _compute_checksum(files), compute_umask([*corpus.paths, *files])
    paths = (p if Path(p).is_absolute() else os.path.relpath(p, path.parent) for p in corpus.paths)
    recorded = corpus._replace(paths=tuple(paths))
    stored = _read_if_intact(path)
    if stored and (not stored.checksum or stored.corpus.to_json() != recorded.to_json()):
        stored = None
    if stored and stored.checksum == checksum:
        apply_umask(path, umask)
        return
    with tempfile.TemporaryDirectory(prefix="nmtkit-") as folder:
        built = Path(folder, "index")
        if stored and _has_same_units(stored.pairs, corpus):  # only other languages have changed
            replace_corpus_checksum(shutil.copyfile(path, built), checksum)
        else:
            write_index(built, _parse_corpus(corpus), recorded, checksum)
        _copy_atomically(built, path, umask)


def index_units(units: Iterable[Unit], languages: Sequence[str], whole: Sequence[Unit]) -> TmIndex:
    """Build a temporary index of units. If they are picked from a `whole`, count its words."""
    index = TmIndex.from_units(_parse_pairs(map(_to_pair, units), languages))
    if whole:  # or a draft's quality would depend on what else is drafted
        from nmtkit.quality.concordance import MAX_PAIRS, count_pairs

        pairs = map(_to_pair, whole[-MAX_PAIRS:])
        index.counts = count_pairs(_parse_sides(pair, _choose_syntax(pair)) for pair in pairs)
    return index


def _to_pair(unit: Unit) -> UnitPair:
    return UnitPair(unit.source, unit.target, unit.context, unit.syntax, key=unit.id)


def _parse_corpus(corpus: CorpusSpec) -> Iterator[TmUnit]:
    """Yield a corpus's units, ready to be indexed, and tell the user if that takes long."""
    deadline = time.monotonic() + _SILENT_SECONDS
    for unit in _parse_pairs(_read_pairs(corpus), corpus.languages):
        if time.monotonic() > deadline:
            log.info("indexing %s, once until it changes", corpus.paths[0])
            deadline = float("inf")
        yield unit


def describe_grammar(syntax: Syntax) -> str:
    """Return the name under which an index stores a syntax."""
    return repr(syntax.grammar)


def _parse_pairs(pairs: Iterable[UnitPair], languages: Sequence[str]) -> Iterator[TmUnit]:
    """Parse each pair's markup and align its sentences. Skip the pairs that have a blank side."""
    aligner = SentenceAligner(languages or (GENERIC, GENERIC))
    filled = (pair for pair in pairs if pair.source.strip() and pair.target.strip())
    while batch := list(islice(filled, BATCH_SIZE)):
        syntaxes = list(map(_choose_syntax, batch))
        parsed = list(map(_parse_sides, batch, syntaxes))
        aligned = [_align_sides(aligner, source, target) for source, target in parsed]
        for pair, syntax, segments in zip(batch, syntaxes, aligned, strict=True):
            grammar, date = describe_grammar(syntax), pair.timestamp
            yield TmUnit(pair.source, pair.target, segments, grammar, pair.context, pair.key, date)


def _parse_sides(pair: UnitPair, syntax: Syntax) -> tuple[Segment, Segment]:
    """Parse a pair's markup. If that is past a limit, return empty segments."""
    try:
        return syntax.parse(pair.source), syntax.parse(pair.target)
    except NmtkitError:  # the pair can still be found verbatim
        return (), ()


def _align_sides(
    aligner: SentenceAligner, source: Segment, target: Segment
) -> list[tuple[Segment, Segment]]:
    """Return the segments of a whole pair and of its sentences, or none if a word is too long."""
    try:
        return [(a.segment, b.segment) for a, b in aligner.align_segments(source, target)]
    except NmtkitError:
        return []


def _read_if_intact(path: Path) -> StoredIndex | None:
    with suppress(NmtkitError):
        return read_index(path)
    return None


def _has_same_units(index: TmIndex, corpus: CorpusSpec) -> bool:
    """Return whether a corpus gives exactly an index's units. Reading is quicker than indexing."""
    pairs = (pair for pair in _read_pairs(corpus) if pair.source.strip() and pair.target.strip())
    for pair, row in zip_longest(pairs, index.list_units()):
        if not (pair and row) or pair.timestamp != row.date:
            return False
        unit = pair.source, pair.target, describe_grammar(_choose_syntax(pair)), pair.context
        if unit != (row.source, row.target, row.grammar, row.context) or pair.key != row.name:
            return False
    return True


def _read_pairs(corpus: CorpusSpec) -> Iterator[UnitPair]:
    """Return an iterator over a corpus's pairs, with their sides swapped if it says so."""
    pairs = read_unit_pairs(corpus.paths, corpus.options)
    if corpus.swapped:
        return (pair._replace(source=pair.target, target=pair.source) for pair in pairs)
    return pairs


def _choose_syntax(pair: UnitPair) -> Syntax:
    """Return the syntax that a pair's file states, or else the one that its source shows."""
    return detect_syntax(pair.source) if pair.syntax == PLAIN else pair.syntax


def _copy_atomically(source: Path, target: Path, umask: int) -> None:
    """Copy a file whole or not at all. The copy has none of the permission bits in `umask`."""
    with open_atomic(target) as file, source.open("rb") as built:
        apply_umask(file.fileno(), umask)
        shutil.copyfileobj(built, file)


def _stat_files(files: Sequence[Path]) -> list[tuple[int, int, int]]:
    try:
        return list(map(stamp_file, files))
    except OSError as error:
        raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None


def _compute_checksum(files: Sequence[Path]) -> str:
    """Hash the files' content, and also their names, which may give their languages."""
    digest = hashlib.sha256()
    try:
        for path in files:
            with path.open("rb") as file:
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
    except OSError as error:
        raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None
    return digest.hexdigest()


def _prune_cache(cache: Path) -> None:
    """Delete the cached indexes whose corpus is gone, because an index quotes its corpus."""
    for path in cache.glob("[!.]*"):
        if (corpus := read_corpus_spec(path)) and not all(map(os.path.exists, corpus.paths)):
            path.unlink(missing_ok=True)
