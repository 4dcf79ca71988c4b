"""Keeps an index true to its corpus. One that is missing or out of date is made in a cache.

Reads people's translations into an index, by the steps that `translate` takes with a source.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from nmtkit.corpus.files import list_corpus_files
from nmtkit.corpus.pairing import CorpusOptions, UnitPair, read_unit_pairs
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.writer import compute_umask, open_atomic
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import PLAIN, Syntax
from nmtkit.memory.index import (
    CorpusSpec,
    StoredIndex,
    TmIndex,
    TmUnit,
    read_corpus_spec,
    read_index,
    write_index,
)
from nmtkit.report import log
from nmtkit.segment.pairs import SentenceGrouper
from nmtkit.text.languages import GENERIC, to_base_code

Parse = Callable[[CorpusSpec], Iterable[TmUnit]]


class IndexedCorpus:
    """Files and folders of pairs. They are looked at again whenever their index is asked for."""

    def __init__(self, corpus: CorpusSpec, parse: Parse, stored: StoredIndex | None = None) -> None:
        """`stored` is used for as long as it fits them."""
        self._corpus, self._parse, self._stored = corpus, parse, stored
        self._seen: object = None

    def index(self) -> TmIndex:
        files = list_corpus_files(self._corpus.paths)
        if any(str(path) == "-" or path.is_fifo() for path in files):  # it can be read only once
            self._stored = self._stored or StoredIndex(
                TmIndex.of(self._parse(self._corpus)), self._corpus
            )
        elif (seen := _stamps(files)) != self._seen:
            self._stored, self._seen = self._fitting(_checksum(files)), seen
        assert self._stored
        return self._stored.pairs

    def _fitting(self, checksum: str) -> StoredIndex:
        if self._stored and self._stored.checksum == checksum:
            return self._stored
        absolute = self._corpus._replace(paths=tuple(map(os.path.abspath, self._corpus.paths)))
        cached = _cache() / hashlib.sha256(absolute.encoded()).hexdigest()[:32]
        if stored := _read_if_fitting(cached, checksum):
            return stored
        with _built(self._corpus, absolute, self._parse, checksum) as path:
            with suppress(OSError, NmtkitError):  # without a cache, the next run is only slower
                cached.parent.mkdir(0o700, parents=True, exist_ok=True)
                _forget_removed(cached.parent)
                _copy(path, cached, 0o077)
            return read_index(path)


class IndexFile:
    """An index that `publish` wrote. Once its corpus has changed, that is indexed afresh."""

    def __init__(self, path: Path, languages: Sequence[str], parse: Parse) -> None:
        """It must be for these `languages`, if any are given."""
        self._path, self._languages, self._parse = path, languages, parse
        self._seen: object = None
        self._warned = ""

    def index(self) -> TmIndex:
        if (seen := _stamps([self._path])) != self._seen:
            self._open()
            self._seen = seen
        if not any(map(os.path.lexists, self._paths)):  # it was copied without its corpus
            return self._stored.pairs
        try:
            return self._corpus.index()
        except NmtkitError as error:
            if self._warned != str(error):
                log.warning("%s may be out of date: %s", self._path, error)
            self._warned = str(error)
            return self._stored.pairs

    def _open(self) -> None:
        stored = self._stored = read_index(self._path)
        own, wanted = stored.corpus.languages, tuple(map(to_base_code, self._languages))
        if own and wanted and own != wanted:
            raise NmtkitError(
                f"{self._path} is a memory for {'-'.join(own)}, not {'-'.join(wanted)}; "
                "use another, or make it again"
            )
        self._paths = tuple(str(self._path.parent / path) for path in stored.corpus.paths)
        self._corpus = IndexedCorpus(stored.corpus._replace(paths=self._paths), self._parse, stored)


def update_index(path: Path, corpus: CorpusSpec, parse: Parse) -> None:
    """Make the file, unless it is whole and up to date."""
    files = list_corpus_files(corpus.paths)
    checksum, closed = _checksum(files), compute_umask([*corpus.paths, *files])
    paths = (p if Path(p).is_absolute() else os.path.relpath(p, path.parent) for p in corpus.paths)
    recorded = corpus._replace(paths=tuple(paths))
    stored = _read_if_fitting(path, checksum)
    if stored and stored.corpus.encoded() == recorded.encoded():
        _close(path, closed)
        return
    with _built(corpus, recorded, parse, checksum) as built:
        _copy(built, path, closed)


def _read_if_fitting(path: Path, checksum: str) -> StoredIndex | None:
    with suppress(NmtkitError):
        if (stored := read_index(path)).checksum == checksum:
            return stored
    return None


@contextmanager
def _built(corpus: CorpusSpec, recorded: CorpusSpec, parse: Parse, checksum: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="nmtkit-") as folder:
        write_index(path := Path(folder, "index"), parse(corpus), recorded, checksum)
        yield path


def _copy(source: Path, target: Path, closed: int) -> None:
    """`closed` has the mode bits that the copy must not have."""
    with open_atomic(target) as file, source.open("rb") as built:
        _close(file.fileno(), closed)
        shutil.copyfileobj(built, file)


def _close(file: int | Path, bits: int) -> None:
    if (mode := os.stat(file).st_mode) & bits:  # noqa: PTH116
        os.chmod(file, mode & ~bits)  # noqa: PTH101


def _stamps(files: Sequence[Path]) -> list[tuple[object, ...]]:
    """What any write to the files changes."""
    try:
        found = map(Path.stat, files)
        return [(status.st_ino, status.st_size, status.st_ctime_ns) for status in found]
    except OSError as error:
        raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None


def _checksum(files: Sequence[Path]) -> str:
    """Of their content, and of their names, which may give their languages."""
    digest = hashlib.sha256()
    try:
        for path in files:
            with path.open("rb") as file:
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
    except OSError as error:
        raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None
    return digest.hexdigest()


def _cache() -> Path:
    home = os.path.expanduser("~/.cache")  # noqa: PTH111  # pathlib's raises without a home
    return Path(os.environ.get("XDG_CACHE_HOME") or home, "nmtkit", "memory")


def _forget_removed(cache: Path) -> None:
    """An index quotes its corpus, so it does not stay long after that is gone."""
    for path in cache.glob("[!.]*"):
        if (corpus := read_corpus_spec(path)) and not all(map(os.path.exists, corpus.paths)):
            path.unlink(missing_ok=True)


_PATIENCE = 2  # seconds of indexing that need no explanation


def open_corpus(path: str, languages: Sequence[str]) -> IndexedCorpus | IndexFile:
    known = () if GENERIC in languages else languages
    if path.endswith(".memory"):
        return IndexFile(Path(path), known, parse_corpus)
    return IndexedCorpus(CorpusSpec((path,), CorpusOptions(known)), parse_corpus)


def parse_corpus(corpus: CorpusSpec) -> Iterator[TmUnit]:
    pairs = read_unit_pairs(corpus.paths, corpus.options)
    if corpus.swapped:
        pairs = (pair._replace(source=pair.target, target=pair.source) for pair in pairs)
    deadline = time.monotonic() + _PATIENCE
    for parsed in _parsed(pairs, corpus.languages):
        if time.monotonic() > deadline:
            log.info("indexing %s, once until it changes", corpus.paths[0])
            deadline = float("inf")
        yield parsed


def index_units(units: Iterable[Unit], languages: Sequence[str]) -> TmIndex:
    pairs = (UnitPair(u.source, u.target, u.context, u.syntax, key=u.id) for u in units)
    return TmIndex.of(_parsed(pairs, languages))


def describe_grammar(syntax: Syntax) -> str:
    return repr(syntax.grammar)


def _parsed(pairs: Iterable[UnitPair], languages: Sequence[str]) -> Iterator[TmUnit]:
    grouper = SentenceGrouper(languages or (GENERIC, GENERIC))
    date_of = lru_cache(1024)(_date)
    for pair in pairs:
        if pair.source.strip() and pair.target.strip():
            syntax = detect_syntax(pair.source) if pair.syntax == PLAIN else pair.syntax
            parts = []
            with suppress(NmtkitError):  # it is past a limit, and can still be found verbatim
                parts = grouper(pair.source, pair.target, syntax)
            segments = [(source.segment, target.segment) for source, target in parts]
            details = (
                describe_grammar(syntax),
                pair.context,
                pair.key,
                date_of(pair.date, pair.file),
            )
            yield TmUnit(pair.source, pair.target, segments, *details)


def _date(stated: str, file: str) -> float:
    """When a pair was translated, or else when its file was last saved."""
    with suppress(ValueError):
        return datetime.fromisoformat(stated).replace(tzinfo=UTC).timestamp()
    with suppress(OSError, ValueError):
        return Path(file).stat().st_mtime if file else 0
    return 0
