"""Gathers a translator's memory from corpora, project folders and the document being translated.

Every translator imports this module, so the modules that read an index are imported on first use.
"""

import os
import threading
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.writer import compute_derived_umask, compute_umask
from nmtkit.report import log
from nmtkit.text.languages import GENERIC

if TYPE_CHECKING:
    from nmtkit.memory.index import TmIndex
    from nmtkit.memory.lookup import TranslationMemory
    from nmtkit.memory.store import IndexedCorpus, IndexFile

MemoryPaths = str | Path | Sequence[str | Path] | Literal[False]

# Names in a project's folder, which `init` makes.
MODEL_FILE, INDEX_FILE = "published.model", "published.memory"
GLOSSARY_FILE, CORRECTIONS_FOLDER = "glossary.tsv", "corrections"

_LONG_DOCUMENT = 2000  # approved units
_NEIGHBOURS = 30  # approved units that are indexed for each unit to translate, in a long document


class MemoryLoader:
    """The places that a memory is loaded from. Each load checks them, so edits count at once."""

    def __init__(
        self, languages: Sequence[str], folder: Path | None = None, paths: Sequence[str] = ()
    ) -> None:
        """Take the model's project folder, and corpora or other such folders. Later paths win."""
        self._languages = tuple(languages)
        self._target_language = languages[1] if languages else GENERIC
        self._model_folder = [str(folder)] if folder else []
        self._paths = [*self._model_folder, *paths]
        self._corrections: list[Path] = []  # folders, besides those of the projects
        self._document: list[TmIndex] = []
        self._pinned: dict[str, TmIndex | None] | None = None
        self._opened: dict[str, IndexedCorpus | IndexFile | None] = {}  # shared with all copies
        self._loaded: tuple[list[TmIndex], list[TmIndex], TranslationMemory] | None = None
        self._last_corrections: list[TmIndex] | None = None
        self._last_warning = ""
        self._lock = threading.Lock()

    def with_paths(self, paths: MemoryPaths) -> "MemoryLoader | None":
        """Return a copy with these paths in place of its own, or None if `paths` is False."""
        if paths is False:
            return None
        named: list[Any] = list(paths) if isinstance(paths, list | tuple) else [paths]
        if not all(isinstance(path, str | os.PathLike) for path in named):
            raise NmtkitError(f"`memory` is a file, a folder or a list of them, not {paths!r}")
        changed = copy(self)
        changed._paths = [*self._model_folder, *map(os.fspath, named)]
        return changed

    def with_units(self, units: Iterable[Unit], wanted: Sequence[Unit] = ()) -> "MemoryLoader":
        """Return a copy that also has these approved units, ranked above all that it had.

        If only a few units are `wanted`, only those most like them can be matches.
        """
        approved = (unit for unit in units if unit.state == "approved")
        whole: Sequence[Unit] = ()
        if wanted:  # a corpus has none, and may be too large to hold
            known = list(approved)
            similar = select_similar_units(known, wanted)
            approved, whole = (unit for unit in similar), known if len(similar) < len(known) else ()
        if not (first := next(approved, None)):
            return self
        from nmtkit.memory.store import index_units

        changed = copy(self)
        index = index_units(chain([first], approved), self._languages, whole)
        changed._document = [*self._document, index]
        return changed

    def with_corrections(self, folder: Path) -> "MemoryLoader":
        """Return a copy that also has the corrections in a folder, which need not exist yet."""
        changed = copy(self)
        changed._corrections = [*self._corrections, folder]
        return changed

    def with_pinned_corpora(self) -> "MemoryLoader":
        """Return a copy that loads each corpus only once, for a server or a run that writes one.

        Corrections still count at once. If an edit spoils them, the last sound ones serve.
        """
        changed = copy(self)
        changed._pinned = {}
        return changed

    @property
    def is_empty(self) -> bool:
        return not (self._paths or self._document or self._corrections)

    def load(self) -> "TranslationMemory | None":
        """Load the translation memory as it is now, or return None if there is no index."""
        if self.is_empty:
            return None
        from nmtkit.memory.lookup import TranslationMemory

        with self._lock:
            indexes = [*filter(None, map(self._load_corpus, self._paths)), *self._document]
            corrections = self._index_corrections()
            if not (indexes or corrections):
                return None
            # A memory remembers the words that it has looked up, so it is kept from batch to batch.
            if not self._loaded or self._loaded[:2] != (indexes, corrections):
                memory = TranslationMemory(indexes, corrections, self._target_language)
                self._loaded = indexes, corrections, memory
            return self._loaded[2]

    def load_corrections(self) -> "TranslationMemory | None":
        """Load a memory of the saved corrections alone, without opening any corpus."""
        with self._lock:
            if not (indexes := self._index_corrections()):
                return None
        from nmtkit.memory.lookup import TranslationMemory

        return TranslationMemory([], indexes, self._target_language)

    def compute_umask(self, destination: str) -> int:
        """Return the permission bits that `destination` must lack in order to quote this memory.

        They shut out whoever cannot read all of its corpora, indexes and corrections.
        """
        files = self.list_files(self._list_correction_folders())
        return compute_umask(files) | compute_derived_umask(files, destination)

    def list_files(self, further: Sequence[str] = ()) -> list[Path]:
        """List the corpora's files, folders and indexes, and those of any `further` corpora."""
        paths = [
            *(str(Path(p, INDEX_FILE)) if _is_project(p) else p for p in self._paths),
            *further,
        ]
        if not paths:
            return []
        from nmtkit.memory.store import list_source_files

        return [file for path in paths for file in list_source_files(path)]

    def _list_correction_folders(self) -> list[str]:
        """List the folder of corrections of each project that has some."""
        folders = [Path(path, CORRECTIONS_FOLDER) for path in self._paths if _is_project(path)]
        return [
            str(folder)
            for folder in dict.fromkeys(folders + self._corrections)
            if has_files(folder)
        ]

    def _index_corrections(self) -> "list[TmIndex]":
        try:
            found = list(filter(None, map(self._load_index, self._list_correction_folders())))
        except NmtkitError as error:
            if self._pinned is None or self._last_corrections is None:
                raise
            if self._last_warning != str(error):
                log.warning("the earlier corrections still serve, since %s", error)
            self._last_warning = str(error)
            return self._last_corrections
        self._last_corrections = found
        return found

    def _load_corpus(self, path: str) -> "TmIndex | None":
        """Return a path's index. A pinned loader returns the one that it loaded first."""
        indexes = {} if self._pinned is None else self._pinned
        if path not in indexes:
            indexes[path] = self._load_index(path)
        return indexes[path]

    def _load_index(self, path: str) -> "TmIndex | None":
        """Return the up-to-date index of a corpus or a project, or None if a project has none."""
        from nmtkit.memory.store import open_corpus

        if _is_project(path):
            folder, path = path, str(Path(path, INDEX_FILE))
            if not Path(path).exists():
                if self._opened.get(path, True):  # None records that the user has been warned
                    log.warning("%s is missing; `make -C %s memory` makes it", path, folder)
                self._opened[path] = None
                return None
        corpus = self._opened[path] = self._opened.get(path) or open_corpus(path, self._languages)
        return corpus.load_index()


def select_similar_units(known: Sequence[Unit], wanted: Sequence[Unit]) -> Sequence[Unit]:
    """Return the known units, or in a long document only those most like the few wanted ones."""
    if len(known) <= max(_LONG_DOCUMENT, 2 * _NEIGHBOURS * len(wanted)):
        return known
    from rapidfuzz import fuzz, process

    sources = [unit.source for unit in known]
    positions = set()
    for unit in wanted:
        nearest = process.extract(unit.source, sources, scorer=fuzz.ratio, limit=_NEIGHBOURS)
        positions |= {position for _, _, position in nearest}
    return [known[position] for position in sorted(positions)]


def _is_project(path: str | Path) -> bool:
    """Return whether a path is a folder from `init`, or a copy of what one has published."""
    return any(Path(path, name).exists() for name in (MODEL_FILE, INDEX_FILE))


def has_files(folder: Path) -> bool:
    """Return whether a folder holds a file that is not hidden, empty or a README."""
    files = (path for path in folder.rglob("[!.]*") if path.stem != "README")
    return any(path.is_file() and path.stat().st_size for path in files)
