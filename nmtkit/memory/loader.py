"""Where a translator's memory comes from: corpora, a folder from `init`, and the document."""

import os
import threading
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.report import log

if TYPE_CHECKING:  # a translator without a memory loads none of this
    from nmtkit.memory.index import TmIndex
    from nmtkit.memory.lookup import TranslationMemory
    from nmtkit.memory.store import IndexedCorpus, IndexFile

MemoryPaths = str | Path | Sequence[str | Path] | Literal[False]

# In a folder from `init`.
MODEL_FILE, INDEX_FILE = "published.model", "published.memory"
GLOSSARY_FILE, CORRECTIONS_FOLDER = "glossary.tsv", "corrections"

_LONG_DOCUMENT, _NEIGHBOURS = 2000, 30  # approved units


class MemoryLoader:
    """They are looked at again for every call, so that a saved correction counts at once."""

    def __init__(
        self, languages: Sequence[str], folder: Path | None = None, paths: Sequence[str] = ()
    ) -> None:
        """`folder` is the model's. Each path is a corpus or such a folder, and the last wins."""
        self._languages, self._paths = tuple(languages), list(paths)
        self._model_folder = [str(folder)] if folder else []
        self._document: list[TmIndex] = []
        self._pinned: dict[str, TmIndex | None] | None = None
        self._opened: dict[str, IndexedCorpus | IndexFile | None] = {}  # shared with its copies
        self._lock = threading.Lock()

    def with_paths(self, paths: MemoryPaths) -> "MemoryLoader | None":
        """With these in place of its paths. False is no memory at all."""
        if paths is False:
            return None
        named: list[Any] = list(paths) if isinstance(paths, list | tuple) else [paths]
        if not all(isinstance(path, str | os.PathLike) for path in named):
            raise NmtkitError(f"`memory` is a file, a folder or a list of them, not {paths!r}")
        changed = copy(self)
        changed._paths = list(map(os.fspath, named))
        return changed

    def with_units(self, units: Iterable[Unit]) -> "MemoryLoader":
        """With a document's approved units, above all but the corrections."""
        approved = (unit for unit in units if unit.state == "approved")
        if not (first := next(approved, None)):
            return self
        from nmtkit.memory.store import index_units

        changed = copy(self)
        changed._document = [index_units(chain([first], approved), self._languages)]
        return changed

    def pinned(self) -> "MemoryLoader":
        """With each corpus as it is when first needed, for a run that may itself write into one."""
        changed = copy(self)
        changed._pinned = {}
        return changed

    @property
    def is_empty(self) -> bool:
        return not (self._model_folder or self._paths or self._document)

    def current(self) -> "TranslationMemory | None":
        """All of them as they are now, if there are any."""
        if self.is_empty:
            return None
        from nmtkit.memory.lookup import TmSource, TranslationMemory

        with self._lock:
            indexes = [*filter(None, map(self._corpus, self._all_paths)), *self._document]
            layers = [
                *map(TmSource, indexes),
                *(TmSource(i, corrects=True) for i in self._corrections()),
            ]
        return TranslationMemory(layers) if layers else None

    def corrections(self) -> "TranslationMemory | None":
        """Those alone, which opens no corpus."""
        with self._lock:
            if not (indexes := self._corrections()):
                return None
        from nmtkit.memory.lookup import TmSource, TranslationMemory

        return TranslationMemory(list(map(TmSource, indexes)))

    @property
    def _all_paths(self) -> list[str]:
        return [*self._model_folder, *self._paths]

    def _corrections(self) -> "list[TmIndex]":
        folders = (Path(path, CORRECTIONS_FOLDER) for path in self._all_paths if is_project(path))
        return list(filter(None, (self._index(str(path)) for path in folders if has_files(path))))

    def _corpus(self, path: str) -> "TmIndex | None":
        indexes = {} if self._pinned is None else self._pinned
        if path not in indexes:
            indexes[path] = self._index(path)
        return indexes[path]

    def _index(self, path: str) -> "TmIndex | None":
        from nmtkit.memory.store import open_corpus

        if is_project(path):
            folder, path = path, str(Path(path, INDEX_FILE))
            if not Path(path).exists():
                if self._opened.get(path, True):  # once is enough
                    log.warning("%s is missing; `make -C %s memory` makes it", path, folder)
                self._opened[path] = None
                return None
        corpus = self._opened[path] = self._opened.get(path) or open_corpus(path, self._languages)
        return corpus.index()


def select_similar_units(known: Sequence[Unit], wanted: Sequence[Unit]) -> Sequence[Unit]:
    """Where a long document has few gaps, indexing just the units most like them is far quicker."""
    if len(known) <= max(_LONG_DOCUMENT, 2 * _NEIGHBOURS * len(wanted)):
        return known
    from rapidfuzz import fuzz, process

    sources = [unit.source for unit in known]
    alike = (
        process.extract(u.source, sources, scorer=fuzz.ratio, limit=_NEIGHBOURS) for u in wanted
    )
    return [known[place] for place in sorted({place for own in alike for _, _, place in own})]


def is_project(path: str | Path) -> bool:
    """Whether it is a folder from `init`, or a copy of what that has published."""
    return any(Path(path, name).exists() for name in (MODEL_FILE, INDEX_FILE))


def has_files(folder: Path) -> bool:
    """Whether it holds a file that is not hidden, empty or a README."""
    files = (path for path in folder.rglob("[!.]*") if path.stem != "README")
    return any(path.is_file() and path.stat().st_size for path in files)
