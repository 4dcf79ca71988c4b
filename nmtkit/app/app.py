"""An app as its configuration describes it: its locales, their files, and their units' states."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from nmtkit.app.candidates import find_false_translations, read_units
from nmtkit.app.config import Config, ModelSettings
from nmtkit.app.file_sets import WILDCARD, Family, FileSet, Slot
from nmtkit.app.locale_codes import find_code, find_fallback, is_locale, merge_codes, to_tag
from nmtkit.errors import NmtkitError, describe_bug
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.locales import is_same_language
from nmtkit.formats.record import locate_record
from nmtkit.formats.registry import identify_format
from nmtkit.io.writer import compute_umask
from nmtkit.project.folder import Project
from nmtkit.report import log, notify
from nmtkit.update.guards import explain_link, identify_file, resolve_links
from nmtkit.update.skim import FileSummary
from nmtkit.update.status import LocaleFile, PlannedFile

WORK_FOLDER = ".nmtkit"

_MESSAGE = re.compile(rb"^msgid |<message\b", re.MULTILINE)
_CREATION_DATE = re.compile(rb"POT-Creation-Date: (\d[\d-]*)")


class App:
    """The locales and files of one configuration. It reports each file that fails, and goes on."""

    def __init__(self, config: Config) -> None:
        self.config, self.root = config, config.root
        self.failures = 0
        self._reported: set[str] = set()
        self.locales = self._find_locales() if config.targets is None else list(config.targets)
        self._check_distinct()
        self._settings = {
            self._find_locale(name, f"{config.name}: languages."): settings
            for name, settings in config.languages.items()
        }
        self._check_engines()
        sources = (family.source for files in config.file_sets for family in files.families)
        self._sources = {identify_file(self.root / s): self.root / s for s in sources if s}

    def _find_locales(self) -> list[str]:
        """Return every locale that has a file, but for the variants of the source language."""
        sets = self.config.file_sets
        false = dict(find_false_translations(sets)).keys()
        found = merge_codes(codes - false for files in sets for codes in files.slots.values())
        return [tag for tag in found if not is_same_language(tag, self.config.source)]

    def _check_distinct(self) -> None:
        """Refuse two targets that would have one file, as `zh` and `zh-Hans` may."""
        for files in (one for one in self.config.file_sets if not one.is_shared):
            owners: dict[str, str] = {}
            for locale in self.locales:
                path = files.name_target(files.families[0], locale, self.locales)
                if owners.setdefault(path, locale) != locale:
                    raise NmtkitError(
                        f"{self.config.name}: targets has {owners[path]} and {locale}, which "
                        f"would both be {path}; keep one of them"
                    )

    def _check_engines(self) -> None:
        """Refuse a command at the top of the file that would fill two languages with one's text."""
        usual, owners = self.config.models.engine, dict[tuple[str, ...], str]()
        if not usual or usual.is_server:
            return
        for locale in self.locales:
            if (engine := self.get_model_settings(locale).engine) and engine.engine == usual.engine:
                command = tuple(engine.build_command((self.config.source, locale)))
                if not is_same_language(owners.setdefault(command, locale), locale):
                    raise NmtkitError(
                        f"{self.config.name}: engine is one command for {owners[command]} and "
                        f"{locale}; put it under [languages.{locale}], or put {{target}} into it"
                    )

    def select_locales(self, names: Iterable[str]) -> list[str]:
        """Return the locales that a user has named, in any spelling, or else all of them."""
        if not (chosen := [self._find_locale(name) for name in names] or self.locales):
            for files in (one for one in self.config.file_sets if one.is_shared):
                for family in files.families:  # one that cannot be read hides its languages
                    read_units(self.root / family.template)
            raise NmtkitError(
                f'there is no language yet; add targets = ["de"] to {self.config.name}'
            )
        return list(dict.fromkeys(chosen))

    def _find_locale(self, name: str, place: str = "") -> str:
        if found := is_locale(name) and find_code(name, self.locales):
            return found
        near = [one for one in self.locales if is_same_language(one, name)]
        near = near or get_close_matches(name, self.locales, 1)
        hint = f", or did you mean {' or '.join(near)}?" if near else ""
        raise NmtkitError(
            f"{place}{name[:40]} is none of the app's languages; add it to targets{hint}"
        )

    def get_model_settings(self, locale: str) -> ModelSettings:
        return self._settings.get(locale, self.config.models)

    def read_terms(self, locale: str) -> dict[str, str | None] | None:
        """Return the glossary's terms for a language, or None if the app has no glossary."""
        if not self.config.glossary:
            return None
        from nmtkit.segment.glossary import read_glossary

        languages, is_shared = (self.config.source, locale), len(self.locales) > 1
        return read_glossary(self.root / self.config.glossary, languages, is_shared)

    def locate_project(self, locale: str) -> Project:
        """Return the folder that has a language's base, and in which `learn` trains it."""
        return Project(self.root / WORK_FOLDER / f"{to_tag(self.config.source)}-{to_tag(locale)}")

    def make_work_folder(self) -> Path:
        """Create the folder for models and work files, which git is to ignore, and return it."""
        folder = self.root / WORK_FOLDER
        self.check_inside(folder)
        folder.mkdir(exist_ok=True)
        if not os.path.lexists(folder / ".gitignore"):
            (folder / ".gitignore").write_text("*\n")
        return folder

    def make_project(self, locale: str) -> Project:
        self.make_work_folder()
        project = self.locate_project(locale)
        self.check_inside(project.root)
        project.root.mkdir(exist_ok=True)
        return project

    def list_files(self, locale: str) -> dict[LocaleFile, FileSet]:
        """Return a locale's files, existing or not, each with the set that it belongs to."""
        found: dict[Path, tuple[LocaleFile, FileSet]] = {}
        for files in self.config.file_sets:
            for family in (
                one for one in files.families if not self._falls_back(files, one, locale)
            ):
                file = self._build_file(files, family, locale)
                other = found.setdefault(file.target, (file, files))[0]
                if other.options.excluded_keys != file.options.excluded_keys:
                    raise NmtkitError(
                        f"two sets of {self.config.name} have {file.source}; exclude it from one"
                    )
                if other is not file and identify_file(other.source) != identify_file(file.source):
                    raise NmtkitError(
                        f"{other.source} and {file.source} would be translated into the same "
                        f"file, {file.target}; exclude one in {self.config.name}"
                    )
        return dict(found.values())

    def summarise(self, files: Iterable[LocaleFile]) -> dict[LocaleFile, FileSummary]:
        """Return the summary of each file that can be read."""
        summaries = {}
        for file in files:
            with self.isolate_failure(file.target):
                summaries[file] = file.skim() or PlannedFile(file).summarise()
        return summaries

    def list_memory(self, summaries: Mapping[LocaleFile, FileSummary]) -> list[Unit]:
        """Return the approved units of a language's files.

        One that fewer people may read than the others lends them nothing.
        """
        umasks = {file: compute_umask([file.source, file.target]) for file in summaries}
        distinct = set(umasks.values())
        units: list[Unit] = []
        for file, summary in summaries.items():
            if summary.approved and all(not umasks[file] & ~other for other in distinct):
                with self.isolate_failure(file.target):
                    units += PlannedFile(file).list_approved()
        return units

    def _falls_back(self, files: FileSet, family: Family, locale: str) -> bool:
        """Tell whether a regional locale has its own files only elsewhere, and uses its language's.

        Drafts in a new file would hide people's translations. Those in a PO file do not.
        """
        codes = files.slots[Slot.from_template(family.template)]
        if family.template.endswith(".po") or find_fallback(locale) not in map(to_tag, codes):
            return False
        places = [codes for other in self.config.file_sets for codes in other.slots.values()]
        has_files = any(find_code(locale, place, self.locales) for place in places)
        return has_files and not find_code(locale, codes, self.locales)

    def _build_file(self, files: FileSet, family: Family, locale: str) -> LocaleFile:
        name = files.name_target(family, locale, self.locales)
        source, target = self.root / (family.source or name), self.root / name
        if is_sibling := not (family.source or target.exists()):
            source = max(
                (self.root / p for p in files.list_translations(family)), key=_rank_sibling
            )
        codes = files.slots[Slot.from_template(family.template)] if files.is_shared else ()
        options = ReadOptions(
            (self.config.source, to_tag(locale)),
            certain=not WILDCARD.search(files.source),
            dialect=files.dialect,
            locale=find_code(locale, codes, self.locales) or to_tag(locale),
            excluded_keys=files.excluded_keys,
            is_sibling=is_sibling,
        )
        return LocaleFile(identify_format(name), source, target, name, options, bool(family.source))

    def check_writable(self, target: Path) -> None:
        """Refuse a path that links lead out of the project, or to one of its sources."""
        self.check_inside(target)
        self.check_inside(locate_record(target))
        if source := self._sources.get(identify_file(target)):
            raise NmtkitError(explain_link(source, target))

    def check_inside(self, path: Path) -> None:
        real, root = resolve_links(path), resolve_links(self.root)
        if not real.is_relative_to(root) or ".git" in real.relative_to(root).parts:
            raise NmtkitError(f"{path} leads out of the project through a link; remove the link")

    @contextmanager
    def isolate_failure(self, name: str | Path) -> Iterator[None]:
        """Let an error or a bug in the `with` block cost only the file or the language `name`."""
        try:
            yield
        except BrokenPipeError:
            raise
        except WrongFileKind as refusal:
            reason = str(refusal).partition("; ")[0]
            self._report_once(notify, f"left out: {reason}; exclude it, or name it without a *")
        except Exception as error:
            self.failures += 1
            is_known = isinstance(error, NmtkitError | OSError)
            message = str(error) if is_known else describe_bug(error)
            is_named = isinstance(name, Path) and isinstance(error, NmtkitError)
            self._report_once(log.error, message if is_named else f"{name}: {message}")

    def _report_once(self, report: Callable[[str, str], None], message: str) -> None:
        """Log a message unless it has been, as for a source that every language has."""
        if message not in self._reported:
            self._reported.add(message)
            report("%s", message)


def _rank_sibling(path: Path) -> tuple[bytes, int]:
    """Return a key by which the catalogue with the latest messages is the greatest."""
    content = path.read_bytes()
    date = _CREATION_DATE.search(content)
    return date[1] if date else b"", len(_MESSAGE.findall(content))
