"""The model of each of an app's languages: the one that it names, has learned, or starts from."""

import glob
import os
from pathlib import Path

from nmtkit.app.app import App
from nmtkit.app.file_sets import LOCALE, Slot
from nmtkit.app.locale_codes import find_code, find_fallback, is_locale, to_tag
from nmtkit.errors import NmtkitError, NoSuchModel
from nmtkit.formats.locales import is_same_language
from nmtkit.io.writer import write_lines
from nmtkit.project.folder import Project, list_published_files
from nmtkit.report import log
from nmtkit.text.languages import (
    OtherLanguagesError,
    fill_languages,
)

APP_CORRECTIONS_FOLDER = "nmtkit-corrections"


def find_own_model(app: App, locale: str) -> Path | None:
    """Return the model that a language names, or else the one that `learn` has published.

    A language with an engine has neither.
    """
    settings = app.get_model_settings(locale)
    if settings.model or settings.engine:
        return _locate(app, settings.model) if settings.model else None
    published = app.locate_project(locale).published_model_path
    return published if published.is_file() else None


def locate_corrections(app: App, locale: str) -> Path:
    """Return a language's folder of corrections: in the project that it names, or in the app.

    They are people's work, so they do not lie in the work folder, which git ignores.
    """
    model = find_own_model(app, locale)
    if model and model.is_dir():
        return Project(model).corrections
    return app.root / APP_CORRECTIONS_FOLDER / to_tag(locale)


def list_model_files(app: App, locale: str) -> list[Path]:
    """List the files, existing or not, whose change would give a language another translator."""
    if own := find_own_model(app, locale):
        return list_published_files(own)
    bases = (_locate(app, name) for name in list_bases(app, locale))
    return [
        app.locate_project(locale).base_model,
        *(p for b in bases for p in list_published_files(b)),
    ]


def list_bases(app: App, locale: str) -> list[str]:
    """Return the names of a language's bases, in the order in which they are tried."""
    names = (
        fill_languages(name, app.config.source, locale)
        for name in app.get_model_settings(locale).base
    )
    return [name.replace(LOCALE, to_tag(locale)) for name in names]


def find_kept_base(app: App, locale: str) -> tuple[str, Path] | None:
    """Return the name and the file of a base that was imported earlier, if it is still listed."""
    project = app.locate_project(locale)
    if not (project.base_record.is_file() and project.base_model.is_file()):
        return None
    name = project.base_record.read_text("utf-8", "replace").strip()
    return (name, project.base_model) if name in list_bases(app, locale) else None


def ensure_base(app: App, locale: str) -> tuple[str, Path] | None:
    """Return the name and the file of the first base that exists for a language, or None.

    A pretrained model is imported once, and is then kept.
    """
    if kept := find_kept_base(app, locale):
        return kept
    patterns = app.get_model_settings(locale).base
    for pattern, name in zip(patterns, list_bases(app, locale), strict=True):
        path = _locate(app, name)
        # A missing models/en-fr must not be taken for a stranger's model of that name on the Hub.
        is_local = name.startswith((".", "/", "~")) or name.endswith(".model")
        is_local = is_local or ("/" in name and path.parent.is_dir())
        if path.is_dir() and Project(path).published_model_path.is_file():
            path = Project(path).published_model_path
        try:
            if path.is_file():
                check_model(app, path, locale)
                return name, path
            if path.is_dir() or not is_local:
                return name, _import_base(app, locale, name, str(path) if path.is_dir() else name)
        except (NoSuchModel, OtherLanguagesError):
            continue
        if pattern == name:
            raise NmtkitError(f"cannot read the base {path}: there is no such file")
    return None


def _import_base(app: App, locale: str, name: str, place: str) -> Path:
    from nmtkit.project.start import import_pretrained

    model = import_pretrained(place, (app.config.source, to_tag(locale)))
    project = app.make_project(locale)
    project.base_record.unlink(missing_ok=True)
    model.save(project.base_model)
    write_lines(project.base_record, [name])
    log.info("%s: keeping %s as its base", locale, name)
    return project.base_model


def check_model(app: App, path: Path, locale: str) -> None:
    """Refuse a model file, or a folder from `init`, that is for other languages."""
    from nmtkit.project.start import read_any_config

    file = Project(path).published_model_path if path.is_dir() else path
    languages = read_any_config(file).languages or ("?", "?")
    if not all(map(is_same_language, languages, (app.config.source, locale))):
        raise OtherLanguagesError(
            f"{path} translates {'-'.join(languages)}; name another in {app.config.name}"
        )


def list_extra(app: App, locale: str) -> list[Path]:
    """Return those of a language's `extra` files and folders that exist."""
    found = []
    for pattern in app.get_model_settings(locale).extra:
        path = str(_locate(app, fill_languages(pattern, app.config.source, locale)))
        if LOCALE in path:
            path = path.replace(LOCALE, _choose_code(Slot.from_template(path), locale))
        found += [path] if os.path.lexists(path) else sorted(glob.glob(path))  # noqa: PTH207
    return list(map(Path, found))


def _choose_code(slot: Slot, locale: str) -> str:
    """Return how the names in a folder spell a locale, or else its language in the same script."""
    codes = list(filter(is_locale, slot.list_codes(Path())))
    return find_code(locale, codes) or find_fallback(locale) or to_tag(locale)


def _locate(app: App, name: str) -> Path:
    return app.root / os.path.expanduser(name)  # noqa: PTH111  # pathlib's raises without a home
