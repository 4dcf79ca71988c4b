"""Keeps an index true to its corpus. One that is missing or out of date is made in a cache."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from nmtkit.corpus.files import corpus_files
from nmtkit.errors import NmtkitError
from nmtkit.io.permissions import closed_by
from nmtkit.io.writer import atomic
from nmtkit.memory.file import Corpus, Stored, corpus_of, read_index, write_index
from nmtkit.memory.index import Index, Parsed
from nmtkit.report import log
from nmtkit.text.languages import base_code

Parse = Callable[[Corpus], Iterable[Parsed]]


class IndexedCorpus:
    """Files and folders of pairs. They are looked at again whenever their index is asked for."""

    def __init__(self, corpus: Corpus, parse: Parse, stored: Stored | None = None) -> None:
        """`stored` is used for as long as it fits them."""
        self._corpus, self._parse, self._stored = corpus, parse, stored
        self._seen: object = None

    def index(self) -> Index:
        files = corpus_files(self._corpus.paths)
        if any(str(path) == "-" or path.is_fifo() for path in files):  # it can be read only once
            self._stored = self._stored or Stored(Index.of(self._parse(self._corpus)), self._corpus)
        elif (seen := _stamps(files)) != self._seen:
            self._stored, self._seen = self._fitting(_checksum(files)), seen
        assert self._stored
        return self._stored.pairs

    def _fitting(self, checksum: str) -> Stored:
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

    def index(self) -> Index:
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
        own, wanted = stored.corpus.languages, tuple(map(base_code, self._languages))
        if own and wanted and own != wanted:
            raise NmtkitError(
                f"{self._path} is a memory for {'-'.join(own)}, not {'-'.join(wanted)}; "
                "use another, or make it again"
            )
        self._paths = tuple(str(self._path.parent / path) for path in stored.corpus.paths)
        self._corpus = IndexedCorpus(stored.corpus._replace(paths=self._paths), self._parse, stored)


def update_index(path: Path, corpus: Corpus, parse: Parse) -> None:
    """Make the file, unless it is whole and up to date."""
    files = corpus_files(corpus.paths)
    checksum, closed = _checksum(files), closed_by([*corpus.paths, *files])
    paths = (p if Path(p).is_absolute() else os.path.relpath(p, path.parent) for p in corpus.paths)
    recorded = corpus._replace(paths=tuple(paths))
    stored = _read_if_fitting(path, checksum)
    if stored and stored.corpus.encoded() == recorded.encoded():
        _close(path, closed)
        return
    with _built(corpus, recorded, parse, checksum) as built:
        _copy(built, path, closed)


def _read_if_fitting(path: Path, checksum: str) -> Stored | None:
    with suppress(NmtkitError):
        if (stored := read_index(path)).checksum == checksum:
            return stored
    return None


@contextmanager
def _built(corpus: Corpus, recorded: Corpus, parse: Parse, checksum: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="nmtkit-") as folder:
        write_index(path := Path(folder, "index"), parse(corpus), recorded, checksum)
        yield path


def _copy(source: Path, target: Path, closed: int) -> None:
    """`closed` has the mode bits that the copy must not have."""
    with atomic(target) as file, source.open("rb") as built:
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
        if (corpus := corpus_of(path)) and not all(map(os.path.exists, corpus.paths)):
            path.unlink(missing_ok=True)
