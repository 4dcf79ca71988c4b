"""Which values of a resource file are language, and which files hold only settings or data."""

from pathlib import Path

import regex

from nmtkit.formats.entries import Entry, find_leaves
from nmtkit.formats.locales import find_path_locales
from nmtkit.markup.placeholders import is_rate

_NOT_TEXT = regex.compile(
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
# Under these keys, one word in small letters is an identifier.
_IDENTIFIER_KEY = regex.compile(
    r"""
      (?:.*[._-])?(?:id|key|slug|icon|class|colou?r|url|href|src|locale|lang)
    | .*[a-z](?:Id|Key|Slug|Icon|Class|Colou?r|Url|Locale|Lang)
    | className | dir | direction | language | layout | target | type | value | variant
    """,
    regex.VERBOSE,
)
_PATH_KEY = regex.compile(r"(?i)(?:url|href|path|link|route|src|^to)$")
_IDENTIFIER = regex.compile(r"[a-z_][a-z\d_-]*")
_PROSE = regex.compile(r"\p{L}[,.:]?\s\p{L}{2}|^\p{Lu}\p{Ll}+\W*$|[\p{L}--\p{ASCII}]", regex.V1)

# Keys at the top of a file, with a value that is no message, that only settings and data have.
_SETTINGS_KEYS = frozenset(
    {"compilerOptions", "dependencies", "devDependencies", "lockfileVersion", "manifest_version"}
    | {"apiVersion", "jobs", "nbformat", "openapi", "require", "scripts", "services", "swagger"}
)
SETTINGS_NAME = regex.compile(
    r"""
      (?:package(?:-lock)?|composer|manifest|deno|bower|angular|[jt]sconfig.*)\.json
    | (?:docker-)?compose\.ya?ml | (?:action|pubspec|mkdocs|_config|Chart)\.ya?ml
    | (?:application|gradle|local|log4j2?|logging|sonar-project)(?:-.*)?\.properties
    """,
    regex.VERBOSE,
)
_FEWEST_VALUES = 5  # from which to tell settings from messages


def is_text(value: str, key: str) -> bool:
    """Tell whether a value is natural language, and not a URL, a colour or an identifier."""
    is_path = _PATH_KEY.search(key) or not is_rate(value.strip())
    if is_path and _NOT_TEXT.fullmatch(value.strip()):
        return False
    return not (_IDENTIFIER_KEY.fullmatch(key) and _IDENTIFIER.fullmatch(value) and value != key)


def is_settings(root: Entry, path: str) -> bool:
    """Tell whether a file holds a program's settings or data, as `package.json` does."""
    if SETTINGS_NAME.fullmatch(Path(path).name):
        return True
    values = {keys: leaf.value for keys, leaf in find_leaves(root).items()}
    prose = sum(bool(_PROSE.search(value)) for value in values.values())
    fewest = 1 if path.endswith(".properties") else _FEWEST_VALUES  # most such files are settings
    if len(values) >= fewest and prose <= len(values) / 5 and not find_path_locales(path):
        return True
    for key in _SETTINGS_KEYS & {keys[0] for keys in values if keys}:
        if (key,) in values and " " in values[key,]:  # "jobs": "{{count}} jobs"
            continue
        under = [value for keys, value in values.items() if keys[:1] == (key,)]
        if sum(value[:1].isupper() or not value.isascii() for value in under) < len(under) / 3:
            return True
    return False
