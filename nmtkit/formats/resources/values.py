"""Tells the values that are language from those that are not, and messages from settings."""

from pathlib import Path

import regex

from nmtkit.formats.entries import KeyPath
from nmtkit.formats.locales import locales_in

_NO_LANGUAGE = regex.compile(
    r"""
      [a-z][a-z\d+.-]*:\S+                              # https://example.org, mailto:a@b.org
    | [^\s@]+@[\w-]+(?:\.[\w-]+)+                       # ann@example.org
    | [.~]{0,2}/\S+                                     # /help, ./logo.png
    | (?:application|audio|image|text|video)/[a-z\d.+-]+  # text/html
    | \#\p{AHex}{3,8} | (?:rgb|hsl)a?\([\d\s,.%/]+\)    # #ffcc00, rgb(0, 0, 0)
    | [a-z]{2,3}(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3}))+  # pt-BR, zh_Hant
    | [A-Za-z\d/-]+(?:(?:_+|\.)[A-Za-z\d/-]{2,})+       # user_name, app.title, img/logo.png
    | [a-z]{2,}(?:[A-Z][a-z\d]*)+                       # userName
    | (?=.*\d)[\p{AHex}-]{8,}                           # a UUID or a checksum
    | (?=.*(?:yy|YY|MM|dd|DD|HH|hh|mm))                 # MMM d, yyyy
      (?:(?P<letter>[yYMLdDEHhmsSaAzZ])(?P=letter){0,4}+o?(?:[\s,./:T-]++|$))++
    """,
    regex.VERBOSE,
)
# Under these keys, one word in small letters is a name for the program.
_NAMING = regex.compile(
    r"""
      (?:.*[._-])?(?:id|key|slug|icon|class|colou?r|url|href|src|locale|lang)
    | .*[a-z](?:Id|Key|Slug|Icon|Class|Colou?r|Url|Locale|Lang)
    | className | dir | direction | language | layout | target | type | variant
    """,
    regex.VERBOSE,
)
_NAME = regex.compile(r"[a-z_][a-z\d_-]*")
_PROSE = regex.compile(r"\p{L}[,.:]?\s\p{L}{2}|^\p{Lu}\p{Ll}+\W*$|[\p{L}--\p{ASCII}]", regex.V1)

# Keys at the top of a file, with a value that is no message, that only settings and data have.
_SETTINGS = frozenset(
    {"compilerOptions", "dependencies", "devDependencies", "lockfileVersion", "manifest_version"}
    | {"apiVersion", "jobs", "nbformat", "openapi", "require", "scripts", "services", "swagger"}
)
_SETTINGS_NAME = regex.compile(
    r"""
      (?:package(?:-lock)?|composer|manifest|deno|bower|angular|[jt]sconfig.*)\.json
    | (?:docker-)?compose\.ya?ml | (?:action|pubspec|mkdocs|_config|Chart)\.ya?ml
    | (?:application|gradle|local|log4j2?|logging|sonar-project)(?:-.*)?\.properties
    """,
    regex.VERBOSE,
)
_FEWEST = 5  # values that can show what a file is


def is_language(value: str, key: str) -> bool:
    if _NO_LANGUAGE.fullmatch(value.strip()):
        return False
    return not (_NAMING.fullmatch(key) and _NAME.fullmatch(value) and value != key)


def are_settings(values: dict[KeyPath, str], path: str) -> bool:
    """Whether a file with these leaves is for a program to read, as `package.json` is."""
    if _SETTINGS_NAME.fullmatch(Path(path).name):
        return True
    prose = sum(bool(_PROSE.search(value)) for value in values.values())
    fewest = 1 if path.endswith(".properties") else _FEWEST  # most such files are settings
    if len(values) >= fewest and prose <= len(values) / 5 and not locales_in(path):
        return True
    for key in _SETTINGS & {keys[0] for keys in values if keys}:
        under = [value for keys, value in values.items() if keys[:1] == (key,)]
        if sum(value[:1].isupper() or not value.isascii() for value in under) < len(under) / 3:
            return True
    return False
