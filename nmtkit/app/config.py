"""Reading nmtkit.toml, which describes an app's translations. Each mistake is named by its key."""

import os
import posixpath
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from nmtkit.app.file_sets import LOCALE, WILDCARD, FileSet, list_matches, matches_or_holds
from nmtkit.app.locale_codes import MISTAKEN, is_locale, to_tag
from nmtkit.backends.engines.settings import KEY_VARIABLE, MAX_TIMEOUT, EngineSettings
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.dialects import DIALECTS, NO_DIALECT
from nmtkit.formats.document import ReadOptions, TextFile, read_whole
from nmtkit.formats.locales import find_mentions, is_same_language
from nmtkit.formats.registry import FORMATS, identify_format, is_translatable, read_document
from nmtkit.io.reader import Source
from nmtkit.quality.issues import CHECK_KINDS, MIN_QUALITY
from nmtkit.text.languages import find_language_code
from nmtkit.update.plan import STATES

CONFIG_FILE = "nmtkit.toml"
VERSION = 1

_ENGINE_KEYS = ("engine", "engine-model", "engine-timeout")
_KEYS = (
    "version",
    "source",
    "targets",
    "glossary",
    "base",
    "extra",
    *_ENGINE_KEYS,
    "min-quality",
    "files",
    "languages",
    "ignore",
)
_FILES_KEYS = ("source", "target", "dialect", "exclude", "exclude-keys")
_IGNORE_KEYS = ("kinds", "files", "keys")
_LANGUAGE_KEYS = ("base", "extra", "model", *_ENGINE_KEYS)
_VARIABLES = ("{source}", "{target}", LOCALE)  # in a base, in extra or in a command
_BRACES = re.compile(r"\$?\{+[^{}]*\}+|%\w+%|\[locale\]|<lang>")  # also those of other tools
_SECRET = re.compile(r"(?i)(?:key|token|secret|password)$")
_PRIVATE_FOLDERS = {".git", ".hg", ".svn", ".nmtkit"}


class ModelSettings(NamedTuple):
    """Where a language's model comes from."""

    base: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    model: str = ""
    engine: EngineSettings | None = None


class IgnoreRule(NamedTuple):
    """The findings that `check` leaves out. An empty field stands for all."""

    kinds: tuple[str, ...]
    files: tuple[str, ...]  # patterns
    keys: tuple[str, ...]


@dataclass(frozen=True)
class Config:
    """The content of nmtkit.toml. Its paths are relative to `root`, the folder that holds it."""

    root: Path
    source: str
    targets: tuple[str, ...] | None  # None stands for every locale that has a file
    file_sets: tuple[FileSet, ...]
    glossary: str = ""
    models: ModelSettings = field(default_factory=ModelSettings)
    languages: Mapping[str, ModelSettings] = field(default_factory=dict)
    name: str = CONFIG_FILE
    ignored: tuple[IgnoreRule, ...] = ()
    min_quality: int = MIN_QUALITY


def find_config(folder: Path) -> Path | None:
    """Return the nmtkit.toml of a folder, or of the nearest one above it."""
    folders = (Path(os.path.relpath(one)) for one in (folder.resolve(), *folder.resolve().parents))
    return next((f / CONFIG_FILE for f in folders if (f / CONFIG_FILE).is_file()), None)


def locate_config(named: Path | None) -> Path:
    """Return the configuration that a user has named, or else the nearest one."""
    if named:
        return named / CONFIG_FILE if named.is_dir() else named
    if not (found := find_config(Path())):
        raise NmtkitError(f"there is no {CONFIG_FILE} here; `nmtkit scan > {CONFIG_FILE}` makes it")
    # It may name a command to run, and anyone can leave a file in a folder such as /tmp.
    if found.stat().st_uid not in (0, os.getuid(), Path().stat().st_uid):
        raise NmtkitError(
            f"{found} belongs to another user; if you trust it, name it with --config"
        )
    return found


def read_config(path: Path) -> Config:
    """Read and check a configuration, and the files that its patterns match."""
    text = TextFile.from_bytes(str(path), read_whole(Source(path)), None).text
    try:
        top = _Table(str(path), "", tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise NmtkitError(f"{path} is no valid TOML: {error}; {_advise_on_syntax(error)}") from None
    version = top.values.get("version", VERSION)
    if type(version) is int and version > VERSION:
        raise NmtkitError(f"{path} is for a newer nmtkit; upgrade this one")
    if version != VERSION:
        raise top.make_error("version", f"must be {VERSION}, without quotes")
    top.check_keys(_KEYS)
    tables = top.list_tables("files")
    languages = top.get_table("languages")
    own = {name: languages.get_table(name) for name in languages.values}
    for table in [*tables, *own.values()]:
        table.check_keys(_FILES_KEYS if table in tables else _LANGUAGE_KEYS)
    if not tables:
        raise top.make_error("[[files]]", f"is missing; `nmtkit scan > {path}` finds your files")
    source = top.check_locale("source", top.get_text("source", example="en"))
    targets, models = _read_targets(top, source), _read_model_settings(top, ModelSettings())
    min_quality = top.values.get("min-quality", MIN_QUALITY)
    if type(min_quality) is not int or not 0 <= min_quality <= 100:
        raise top.make_error("min-quality", "must be a whole number from 0 to 100, without quotes")
    return Config(
        path.parent,
        source,
        targets,
        tuple(_read_file_set(table, path.parent, source, targets or ()) for table in tables),
        top.get_text("glossary"),
        models,
        {languages.check_locale(n, n): _read_model_settings(t, models) for n, t in own.items()},
        str(path),
        tuple(_read_ignore_rule(table) for table in top.list_tables("ignore")),
        min_quality,
    )


def _advise_on_syntax(error: Exception) -> str:
    cures = {
        "Cannot ": "give each key once, and begin each set of files with [[files]]",
        "\\": "write paths with /",
        "hex": "write paths with /",
        "Unclosed array": "put a comma between a list's items, and ] after the last",
        "Expected '='": 'write each line as key = "value"',
    }
    usual = 'put each text in straight quotes, as in targets = ["de", "fr"]'
    return next((cure for words, cure in cures.items() if words in str(error)), usual)


@dataclass(eq=False)
class _Table:
    """A table of the file, which gives its values checked."""

    file: str
    prefix: str  # how a message names the table
    values: dict[str, Any]

    def make_error(self, key: str, problem: str) -> NmtkitError:
        return NmtkitError(f"{self.file}: {self.prefix}{key} {problem}")

    def check_keys(self, known: Collection[str]) -> None:
        for key in self.values:
            if key in known:
                continue
            advice = f"the keys here are {', '.join(known)}"
            is_typo = key == "targets" and "target" in known and "target" not in self.values
            if "engine" in known and _SECRET.search(key):
                advice = f"an engine's key never goes into a file, but into {KEY_VARIABLE}"
            elif self.prefix and key in _KEYS and not is_typo:
                advice = "move it to the top of the file, above the first [[files]]"
            elif not self.prefix and key == "target" and isinstance(self.values[key], str):
                advice = "put a line with [[files]] above its source and it"
            elif near := get_close_matches(key.lower(), known, 1, 0.7):
                advice = f"did you mean {near[0]}?"
            elif not self.prefix and key in _LANGUAGE_KEYS:
                advice = "put it under one language, as in [languages.fr]"
            raise self.make_error(key[:60], f"is no key that nmtkit knows here; {advice}")

    def get_text(self, key: str, example: str = "") -> str:
        """Return a string. One that has an `example` is required."""
        value = self.values.get(key, "")
        if not isinstance(value, str) or "\0" in value:
            raise self.make_error(key, "must be one text in quotes")
        if example and not value:
            raise self.make_error(key, f'is missing; add a line such as {key} = "{example}"')
        return value

    def list_texts(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        value = self.values.get(key, list(default))
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(one, str) and one and "\0" not in one for one in values):
            raise self.make_error(key, 'must be a list of texts in quotes, as in ["a", "b"]')
        return tuple(values)

    def get_table(self, key: str) -> "_Table":
        if not isinstance(value := self.values.get(key, {}), dict):
            advice = "list the locales as targets, and give one its settings under [languages.fr]"
            raise self.make_error(key, f"must be a table; {advice}")
        return _Table(self.file, f"{self.prefix}{key}.", value)

    def list_tables(self, key: str) -> list["_Table"]:
        values = self.values.get(key, [])
        if not (isinstance(values, list) and all(isinstance(value, dict) for value in values)):
            raise self.make_error(key, f"must be tables that each begin with [[{key}]]")
        return [_Table(self.file, f"{key}[{n}].", value) for n, value in enumerate(values, 1)]

    def check_locale(self, key: str, text: str) -> str:
        if is_locale(text):
            return text
        code = MISTAKEN.get(text) or (find_language_code(text) if text.isalpha() else None)
        advice = (
            f'did you mean "{code}"?' if code else 'give each as a code, such as "de" or "pt-BR"'
        )
        raise self.make_error(key, f"has {quote(text)}, which is no locale; {advice}")

    def check_choice(self, key: str, text: str, known: Collection[str]) -> None:
        if text not in known:
            near = get_close_matches(text.lower(), known, 1)
            advice = f"did you mean {near[0]}?" if near else f"use one of {', '.join(known)}"
            raise self.make_error(key, f"has {quote(text)}, which nmtkit does not know; {advice}")

    def check_variables(self, key: str, text: str, known: Collection[str]) -> None:
        for found in _BRACES.findall(text):
            if found not in known:
                advice = (
                    "give each its own pattern" if "," in found else f"use {' or '.join(known)}"
                )
                raise self.make_error(
                    key, f"has {quote(found)}, which means nothing here; {advice}"
                )


def _read_targets(top: _Table, source: str) -> tuple[str, ...] | None:
    if "targets" not in top.values:
        return None
    targets = {
        to_tag(top.check_locale("targets", text)): text for text in top.list_texts("targets")
    }
    if to_tag(source) in targets:
        raise top.make_error("targets", f"has the source, {source}; leave it out")
    return tuple(targets.values())


def _read_model_settings(table: _Table, usual: ModelSettings) -> ModelSettings:
    base, extra = table.list_texts("base", usual.base), table.list_texts("extra", usual.extra)
    for key, texts in ("base", base), ("extra", extra):
        for text in texts:
            table.check_variables(key, text, _VARIABLES)
    return ModelSettings(base, extra, table.get_text("model"), _read_engine(table, usual.engine))


def _read_engine(table: _Table, usual: EngineSettings | None) -> EngineSettings | None:
    """Return a table's engine. A language that names no translator at all has the `usual` one."""
    if "engine" in table.values:
        if "model" in table.values:
            raise table.make_error("engine", "stands beside a model; keep one of the two")
        engine = EngineSettings(table.get_text("engine"), folder=Path(table.file).parent)
    elif usual and not {"model", "base"} & table.values.keys():
        engine = usual
    else:
        if stray := [key for key in _ENGINE_KEYS if key in table.values]:
            raise table.make_error(stray[0], 'needs an engine; add a line such as engine = "URL"')
        return None
    timeout = table.values.get("engine-timeout", engine.timeout)
    if not (timeout is None or (type(timeout) in (int, float) and 0 < timeout <= MAX_TIMEOUT)):
        raise table.make_error("engine-timeout", "must be a number of seconds, without quotes")
    engine = engine._replace(model=table.get_text("engine-model") or engine.model, timeout=timeout)
    try:
        engine.check()
    except NmtkitError as error:
        raise table.make_error("engine", str(error)) from None
    return engine


def _read_ignore_rule(table: _Table) -> IgnoreRule:
    table.check_keys(_IGNORE_KEYS)
    kinds, files, keys = map(table.list_texts, _IGNORE_KEYS)
    if not (kinds or files or keys):
        raise table.make_error("kinds", 'is missing; add a line such as kinds = ["inconsistent"]')
    for kind in kinds:
        table.check_choice("kinds", kind, (*CHECK_KINDS, *STATES))
    return IgnoreRule(kinds, tuple(map(posixpath.normpath, files)), keys)


def _read_file_set(table: _Table, root: Path, language: str, targets: Collection[str]) -> FileSet:
    """Return a `[[files]]` table whose patterns fit each other, and each match something."""
    source = table.get_text("source")
    if identify_format(source) == "xcstrings":  # it is its own target
        if table.values.setdefault("target", source) != source:
            raise table.make_error("target", "must be its source, which holds every language")
        source = ""
    target = table.get_text("target", f"locales/{LOCALE}.json")
    for key, pattern in ("source", source), ("target", target):
        table.check_variables(key, pattern, [LOCALE])
        if "\\" in pattern:
            raise table.make_error(key, "has a backslash; write paths with /")
    source = source and posixpath.normpath(source.replace(LOCALE, language))
    target = posixpath.normpath(target)
    _check_target(table, root, source, target)
    exclude = tuple(map(posixpath.normpath, table.list_texts("exclude")))
    keys, named = table.list_texts("exclude-keys"), frozenset(map(to_tag, targets))
    if dialect := table.get_text("dialect"):
        table.check_choice("dialect", dialect, [*DIALECTS, NO_DIALECT])
    files = FileSet(root, source, target, exclude, keys, named, dialect)
    if not files.matches:
        key, pattern = ("source", source) if source else ("target", target)
        advice = _advise_on_pattern(root, pattern)
        raise table.make_error(key, f"{quote(pattern, 200)} matches nothing to translate; {advice}")
    if not (source or all(FORMATS[identify_format(f.template)].bilingual for f in files.matches)):
        raise table.make_error("source", "is missing, which only PO, XLIFF and Qt files can be")
    for pattern in exclude:
        paths = [f.template for f in files.matches] if not source else list_matches(root, source)
        if not any(matches_or_holds(pattern, path) for path in paths):
            advice = f"give it from the folder of {CONFIG_FILE}, or begin it with **/"
            advice = advice if source else "to leave out a language, list the others as targets"
            raise table.make_error("exclude", f"{quote(pattern, 200)} matches no source; {advice}")
    if not files.families:
        raise table.make_error("exclude", "leaves none of the files; remove the whole table")
    _check_locales_folder(table, files, language)
    _check_excluded_keys(table, files)
    return files


def _check_target(table: _Table, root: Path, source: str, target: str) -> None:
    """Refuse a target that leads out of the project, or that does not fit its source."""
    if target.startswith(("/", "../", "~")) or _PRIVATE_FOLDERS.intersection(target.split("/")):
        advice = f"give a path inside the folder of {CONFIG_FILE}"
        raise table.make_error(
            "target", f"{quote(target, 200)} leaves the project's files; {advice}"
        )
    if identify_format(target) == "xcstrings":
        if LOCALE in target:
            raise table.make_error("target", f"holds every language, so it has no {LOCALE}")
    elif LOCALE not in target:
        raise table.make_error("target", f"lacks {LOCALE}, which stands for each language's code")
    if source and (root / source).is_dir():
        raise table.make_error("source", "is a folder; end it and the target with /**")
    if source and WILDCARD.findall(source) != WILDCARD.findall(target):
        raise table.make_error("target", "must have the same * and ** as its source, in that order")
    if source and identify_format(source) != identify_format(target):
        raise table.make_error("target", "must end like its source, since no format is converted")


def _advise_on_pattern(root: Path, pattern: str) -> str:
    """Return the likely cure for a pattern that matches nothing."""
    absent, near = _find_absent(root, pattern)
    if absent:
        hint = f"did you mean {near.name}?" if near else f"paths start at {CONFIG_FILE}'s folder"
        return f"there is no {absent}; {hint}"
    if "." in posixpath.basename(pattern) and not is_translatable(pattern):
        endings = (e for entry in FORMATS.values() if entry.writable for e in entry.extensions)
        return f"nmtkit translates files that end in {' '.join(endings)}"
    return "check its ending and its depth, since only ** matches folders within folders"


def _find_absent(root: Path, pattern: str) -> tuple[Path | None, Path | None]:
    """Return the first plain part of a pattern that does not exist, and one like it that does."""
    path = root
    for name in takewhile(lambda name: not ("*" in name or LOCALE in name), Path(pattern).parts):
        if path.is_dir() and not (path / name).exists():
            near = get_close_matches(name, [other.name for other in path.iterdir()], 1, 0.75)
            return path / name, path / near[0] if near else None
        path /= name
    return None, None


def _check_locales_folder(table: _Table, files: FileSet, language: str) -> None:
    """Refuse a target whose folder is a typo, and a source that is named for another language."""
    absent, near = _find_absent(files.root, files.target)
    if absent and near:
        start, meant = (os.path.relpath(path, files.root) for path in (absent, near))
        corrected = replace(files, target=files.target.replace(start, meant, 1))
        if any(corrected.slots.values()) or files.source.startswith(f"{meant}/"):
            raise table.make_error(
                "target", f"begins with {start}, which does not exist; did you mean {meant}?"
            )
    for mention in find_mentions(files.source):
        code = files.source[mention.start : mention.end]
        is_own = files.target.replace(LOCALE, code) == files.source
        if is_own and not is_same_language(mention.tag, language):
            advice = f"make it agree with the source at the top, {language}"
            raise table.make_error("source", f"is named for {mention.tag}; {advice}")


def _check_excluded_keys(table: _Table, files: FileSet) -> None:
    """Refuse a pattern for keys that matches none, unless a source cannot be read."""
    unmatched = list(files.excluded_keys)
    for family in files.families:
        if not unmatched:
            return
        path = files.root / (family.source or files.list_translations(family)[0])
        try:
            document = read_document(identify_format(path), Source(path), ReadOptions(certain=True))
        except NmtkitError:  # each language reports that
            return
        keys = [unit.id for unit in document.list_units()]
        unmatched = [one for one in unmatched if not any(fnmatchcase(key, one) for key in keys)]
    if unmatched:
        advice = "join nested keys with dots, and end with .* for all that lies under one"
        raise table.make_error("exclude-keys", f"{quote(unmatched[0])} matches no key; {advice}")
