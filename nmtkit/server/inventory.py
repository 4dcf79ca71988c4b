"""What a server offers: its language pairs, and the files that each of them is loaded from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from nmtkit.app.app import App
from nmtkit.app.config import read_config
from nmtkit.app.locale_codes import to_tag
from nmtkit.app.models import (
    APP_CORRECTIONS_FOLDER,
    find_own_model,
    list_model_files,
    locate_corrections,
)
from nmtkit.backends.loading import locate_model_file
from nmtkit.errors import NmtkitError
from nmtkit.formats.record import locate_record
from nmtkit.io.writer import stamp_file
from nmtkit.memory.loader import MemoryLoader
from nmtkit.project.folder import Project, list_published_files
from nmtkit.project.start import read_any_config
from nmtkit.server.messages import LanguagePair

SUGGESTIONS_FILE = "suggestions.tmx"

Stamps = dict[Path, tuple[int, int, int]]  # of each file that exists


def _stamp_files(paths: Iterable[Path]) -> Stamps:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            stamps[path] = stamp_file(path)
    return stamps


class Inventory(ABC):
    """The language pairs of one server."""

    pairs: list[LanguagePair]

    def refresh(self) -> None:  # noqa: B027
        """Bring `pairs` up to date, or leave them and raise NmtkitError."""

    @abstractmethod
    def stamp_inputs(self, pair: LanguagePair) -> Stamps:
        """Stamp what a pair is loaded from, except for its corrections, which count at once."""

    @abstractmethod
    def locate_suggestions(self, pair: LanguagePair) -> Path:
        """Return the file for a pair's suggestions, or raise NmtkitError if it can have none."""


class ModelInventory(Inventory):
    """The models that `-m` names, each a file or a folder from `init`."""

    def __init__(self, models: Sequence[str], glossary: str, memory: tuple[str, ...]) -> None:
        found: dict[tuple[str, ...], LanguagePair] = {}
        for model in models:
            if not (languages := read_any_config(locate_model_file(Path(model))).languages):
                raise NmtkitError(f"{model} does not know its languages; train it with --langs")
            pair = LanguagePair(languages[0], languages[1], model, glossary, memory)
            if (other := found.setdefault(languages, pair)) is not pair:
                raise NmtkitError(f"{other.model} and {model} both translate {pair}; keep one")
        for name in filter(None, (glossary, *memory)):
            if not (Path(name).is_file() or Path(name).is_dir()):
                raise NmtkitError(f"cannot read {name}: there is no such file or folder")
        self.pairs = list(found.values())

    def stamp_inputs(self, pair: LanguagePair) -> Stamps:
        model = Path(pair.model)
        memory = MemoryLoader((), model if model.is_dir() else None, pair.memory).list_files()
        glossary = [Path(pair.glossary)] if pair.glossary else []
        return _stamp_files([*list_published_files(model), *glossary, *memory])

    def locate_suggestions(self, pair: LanguagePair) -> Path:
        if not Path(pair.model).is_dir():
            raise NmtkitError("a model file keeps no corrections; serve a folder from `init`")
        return Project(Path(pair.model)).corrections / SUGGESTIONS_FILE


class AppInventory(Inventory):
    """Every language of an nmtkit.toml."""

    def __init__(self, config: Path) -> None:
        self._config, self._watched = config, [config]
        self._stamps: Stamps | None = None
        self.refresh()

    def refresh(self) -> None:
        if (stamps := _stamp_files(self._watched)) == self._stamps:
            return
        self._stamps = stamps
        app = App(read_config(self._config))
        pairs = [self._build_pair(app, locale) for locale in app.select_locales(())]
        # A new language or a new source shows as a change of one of these folders.
        sets = app.config.file_sets
        folders = {app.root / slot.folder for files in sets for slot in files.slots}
        folders |= {
            (app.root / one.source).parent for f in sets for one in f.families if one.source
        }
        self._app, self.pairs, self._watched = app, pairs, [self._config, *folders]

    def _build_pair(self, app: App, locale: str) -> LanguagePair:
        pair = LanguagePair(to_tag(app.config.source), locale, config=str(self._config))
        engine = app.get_model_settings(locale).engine
        # A chat server gains nothing from a batch, which would only hold up later requests.
        return msgspec.structs.replace(pair, batch_size=1) if engine and engine.is_server else pair

    def stamp_inputs(self, pair: LanguagePair) -> Stamps:
        app, locale = self._app, pair.target
        paths = [self._config, *list_model_files(app, locale)]
        if (model := find_own_model(app, locale)) and model.is_dir():
            paths += MemoryLoader((), model).list_files()
        if app.config.glossary:
            paths.append(app.root / app.config.glossary)
        for file in app.list_files(locale):
            paths += file.source, file.target, locate_record(file.target)
        return _stamp_files(paths)

    def locate_suggestions(self, pair: LanguagePair) -> Path:
        path = locate_corrections(self._app, pair.target) / SUGGESTIONS_FILE
        if path.is_relative_to(self._app.root / APP_CORRECTIONS_FOLDER):
            self._app.check_inside(path)
        return path
