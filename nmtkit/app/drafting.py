"""Drafting one language's units, for `sync` or `serve`. Its model is loaded at the first need."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, lru_cache
from pathlib import Path

from nmtkit.app.app import App
from nmtkit.app.locale_codes import to_tag
from nmtkit.app.models import (
    check_model,
    ensure_base,
    find_own_model,
    list_bases,
    locate_corrections,
)
from nmtkit.backends.base import Backend, DecodeOptions, Request, Result
from nmtkit.backends.loading import load_backend, open_engine
from nmtkit.formats.document import Unit
from nmtkit.memory.loader import MemoryLoader, has_files
from nmtkit.project.publishing import hash_loosely
from nmtkit.quality.issues import Translation
from nmtkit.text.languages import to_base_code
from nmtkit.translate.spelling import LetterRestorer
from nmtkit.translate.translator import TranslateOptions, Translator

_CHUNK = 512  # units between two reports of progress
_hash = lru_cache(50_000)(hash_loosely)  # every language has the same sources


class _NoModel(Backend):
    """The backend of a language that has only its memory. It gives each sentence back."""

    def __init__(self, languages: tuple[str, str]) -> None:
        self.languages = languages

    def translate(self, requests: Sequence[Request], options: DecodeOptions) -> list[Result]:
        return [Result(request.segment) for request in requests]


class Drafter:
    """The translator of one language's units, with that language's approved text as its memory."""

    def __init__(
        self,
        app: App,
        locale: str,
        list_memory: Callable[[], list[Unit]],
        dry_run: bool,
    ) -> None:
        """`list_memory` gives the approved units of all the language's files."""
        self._app, self._locale, self._dry_run = app, locale, dry_run
        self._list_memory, self._done = list_memory, 0
        self.report: Callable[[int], None] = lambda done: None  # takes the count of units so far
        self._own = find_own_model(app, locale)
        self._corrections = locate_corrections(app, locale)
        self._engine = app.get_model_settings(locale).engine
        locales = to_tag(app.config.source), to_tag(locale)
        self._engine_backend = self._engine and open_engine(self._engine, locales)
        self.model_name = ""  # once the model has been needed

    def open_run(self) -> AbstractContextManager[None]:
        return self._engine_backend.open_run() if self._engine_backend else nullcontext()

    def defer_outage(self) -> AbstractContextManager[None]:
        return self._engine_backend.defer_outage() if self._engine_backend else nullcontext()

    def load(self) -> None:
        """Load the model and the memory now, so that no unit waits for them."""
        if not self.lacks_model():
            self._options.load_concordance()

    def lacks_model(self) -> bool:
        if self._dry_run:  # which downloads nothing
            return not (self._own or self._engine or list_bases(self._app, self._locale))
        return isinstance(self._translator.backend, _NoModel)

    def _choose_model(self) -> tuple[str, Path] | None:
        if self._own:
            check_model(self._app, self._own, self._locale)
            return self._app.get_model_settings(self._locale).model or "learned", self._own
        return None if self._dry_run else ensure_base(self._app, self._locale)

    @cached_property
    def _translator(self) -> Translator:
        """The translator. If its model fails, that is reported, and the memory still serves."""
        config = self._app.config
        backend: Backend = _NoModel((to_base_code(config.source), to_base_code(self._locale)))
        self.model_name = "failed"
        with self._app.isolate_failure(self._locale):
            if self._engine and self._engine_backend:
                backend, self.model_name = self._engine_backend, self._engine.describe()
            else:
                name, path = self._choose_model() or ("none", None)
                backend, self.model_name = load_backend(path) if path else backend, name
        translator = Translator(backend, glossary=self._app.read_terms(self._locale))
        memory = self._open_memory().with_pinned_corpora()
        translator.options = translator.options._replace(
            memory=memory, min_quality=config.min_quality
        )
        return translator

    def _open_memory(self) -> MemoryLoader:
        """Return the language's corrections, with the memory that a named model's folder brings."""
        folder = self._own if self._own and self._own.is_dir() else None
        languages = to_base_code(self._app.config.source), to_base_code(self._locale)
        return MemoryLoader(languages, folder).with_corrections(self._corrections)

    @cached_property
    def _memory(self) -> list[Unit]:
        return self._list_memory()

    @cached_property
    def _options(self) -> TranslateOptions:
        return self._translator.options.add_to_memory(self._memory)

    @cached_property
    def _restorer(self) -> LetterRestorer:
        return LetterRestorer(self._memory, self._translator.backend)

    def compute_memory_umask(self) -> int:
        """Return the umask for quotes from the memory that lies outside the app's files."""
        return self._open_memory().compute_umask(str(self._app.root))

    def list_corrections(self, units: Sequence[Unit]) -> list[str]:
        """Return the saved corrections of each unit, as `Updater` takes them."""
        if has_files(self._corrections):
            return self._translator.list_corrections(units)
        return [""] * len(units)

    def __call__(self, units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
        """Translate one file's units. `known` has that file's own approved ones."""
        if self.lacks_model():
            return self._find_exact_matches(units, [*self._memory, *known])
        options, found = self._options.add_to_memory(known, units), []
        for start in range(0, len(units), _CHUNK):
            found += self._translator.translate_units(units[start : start + _CHUNK], options)
            self._done += len(units[start : start + _CHUNK])
            self.report(self._done)
        backend = self._translator.backend
        restorer = LetterRestorer([*self._memory, *known], backend) if known else self._restorer
        pairs = zip(found, units, strict=True)
        return [one._replace(text=restorer.restore(one.text, unit.source)) for one, unit in pairs]

    def _find_exact_matches(
        self, units: Sequence[Unit], known: Sequence[Unit]
    ) -> list[Translation]:
        # Parsing and indexing take the time, so only texts that may match go through them.
        shared = {_hash(unit.source) for unit in units} & {_hash(unit.source) for unit in known}
        likely, memory = ([u for u in side if _hash(u.source) in shared] for side in (units, known))
        likely = list(units) if has_files(self._corrections) else likely
        found = self._translator.translate_units(likely, known=memory) if likely else []
        exact = {unit: one for unit, one in zip(likely, found, strict=True) if one.is_exact}
        return [exact.get(unit) or Translation.from_failure("there is no model") for unit in units]
