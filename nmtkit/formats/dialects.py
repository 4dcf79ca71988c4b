"""The frameworks that give a file format a syntax of their own, and how each is recognised.

A project's own files name its framework, as `mkdocs.yml` or a dependency in `package.json` does.
The messages may show it too. What a dialect changes stands beside the parser that it concerns.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

NO_DIALECT = "none"

_DATA, _PAGES = ("json", "yaml"), ("markdown", "html")
MOST_FOLDERS = 8  # above a file, in which its project's files are looked for
_SIGN_SHARE = 0.5  # of the messages with any dialect's sign


class Dialect(NamedTuple):
    """A framework, by the formats that it reads and by what gives it away."""

    formats: tuple[str, ...]
    # Patterns for the names of its project files, each with a pattern for what that must hold.
    markers: Mapping[str, str]
    sign: str = ""  # a pattern for what only its messages have


DIALECTS = {
    "i18next": Dialect(_DATA, {"package.json": r'i18next"'}, r"\{\{-? ?\w|\$t\("),
    "vue-i18n": Dialect(
        _DATA,
        {"package.json": r'"(?:(?:petite-)?vue-i18n|@nuxtjs/i18n)"'},
        r"\{'.+?'\}|(?<!\w)@(?:\.\w+)?:[\w{(]|\|.*(?<![{%])\{(?:n|count)\}",
    ),
    "formatjs": Dialect(
        _DATA,
        {"package.json": r'"(?:react-intl|next-intl|use-intl|svelte-i18n|i18next-icu)"'},
        r"\{\s*\w+\s*,\s*(?:plural|select)\s*,",
    ),
    "chrome": Dialect(("json",), {}),  # which the structure of its files shows
    "flutter": Dialect(("arb",), {}),
    "flutter-escaping": Dialect(("arb",), {"l10n.yaml": r"(?m)^use-escaping: *true"}),
    "laravel": Dialect(
        ("json",), {"composer.json": '"laravel/framework"'}, r"(?<![^\s\"'(]):[a-z]{2}\w*+(?!:)"
    ),
    "symfony": Dialect(
        (*_DATA, "xliff"),
        {"composer.json": '"symfony/(?:translation|framework-bundle)"'},
        r"%[a-z]\w+%(?![\w(])",
    ),
    "rails": Dialect(("yaml",), {"Gemfile": "rails"}, r"%\{\w+\}"),
    "hugo": Dialect(
        (*_PAGES, *_DATA),
        {
            "hugo.[tyj]*": "",
            "config.toml": "(?m)^base(?:URL|url)",
            "config.y*ml": "(?m)^baseURL",
            "config/_default/*": "",
        },
        r"\{\{-? *\.\w",
    ),
    "mkdocs": Dialect(_PAGES, {"mkdocs.y*ml": ""}),
    "docusaurus": Dialect(_PAGES, {"docusaurus.config.*": ""}),
    "docfx": Dialect(_PAGES, {"docfx.json": ""}),
    "jekyll": Dialect(_PAGES, {"_config.yml": ""}),
}


def detect_dialect(path: str, kind: str, texts: Sequence[str] = ()) -> str:
    """Return the dialect of a file of this format: by its messages, or else by its project."""
    fitting = {name: dialect for name, dialect in DIALECTS.items() if kind in dialect.formats}
    signs = {name: re.compile(dialect.sign) for name, dialect in fitting.items() if dialect.sign}
    counts = {name: sum(map(bool, map(sign.search, texts))) for name, sign in signs.items()}
    shown = [name for name, count in counts.items() if count > _SIGN_SHARE * sum(counts.values())]
    named = (name for folder in _list_folders(path) for name in _read_markers(folder))
    usual = "flutter" if kind == "arb" else NO_DIALECT
    return next(iter(shown), "") or next(filter(fitting.__contains__, named), usual)


def _list_folders(path: str) -> Iterator[Path]:
    """Yield a file's folder and those above it, up to the top of its repository."""
    for folder in Path(path).absolute().parents[:MOST_FOLDERS] if Path(path).suffix else ():
        yield folder
        if (folder / ".git").exists():
            return


@lru_cache(256)
def _read_markers(folder: Path) -> list[str]:
    """Return the dialects whose project files lie in a folder."""
    found = []
    for name, dialect in DIALECTS.items():
        for pattern, content in dialect.markers.items():
            with suppress(OSError):
                files = filter(Path.is_file, folder.glob(pattern))
                if any(re.search(content.encode(), file.read_bytes()) for file in files):
                    found.append(name)
    return found
