"""The settings at the top of a page, of which those that readers see are translated."""

import json
import re
import tomllib
from collections.abc import Iterator

from nmtkit.errors import LineError
from nmtkit.formats.pages import Page, Passage
from nmtkit.markup.detection import detect_syntax

KEYS = ("title", "subtitle", "description", "summary", "sidebar_label")

_FRONT_MATTER = re.compile(
    r"""
    \s*+ ---[ \t]*\r?\n
      (?P<yaml> (?= (?: \s*+ \#.*+ )*+ \s*+ ["']?[\w$][\w.:-]*["']? [ ]* :\s ) (?s:.*?) )
      ^ (?: --- | \.\.\. ) [ \t\r]*$
    | \s*+ \+\+\+[ \t]*\r?\n (?P<toml> (?s:.*?) ) ^ \+\+\+ [ \t\r]*$
    """,
    re.VERBOSE | re.MULTILINE,
)
_TOML_TEXT = re.compile(
    rf"""^({"|".join(KEYS)})[ \t]*=[ \t]*("(?:[^"\\\n]|\\.)++"|'[^'\n]++')""", re.MULTILINE
)


def add_front_matter(page: Page, name: str) -> int:
    """Add its passages to the page, and say where it ends."""
    found = _FRONT_MATTER.match(page.text)
    if not found:
        return 0
    language, passages = ("yaml", _yaml) if found["yaml"] else ("toml", _toml)
    try:
        for passage in passages(found[language], found.start(language)):
            page.add(passage)
    except LineError as error:
        raise error.at(name, 1) from None
    return found.end()


def _yaml(text: str, offset: int) -> Iterator[Passage]:
    import yaml

    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise _malformed("YAML", getattr(error, "problem", None) or "it cannot be read") from None
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        start, end = value.start_mark.index, value.end_mark.index
        is_text = value.tag.endswith(":str") and not text.startswith(("&", "!"), start)
        if key.value in KEYS and is_text:
            end = start + len(text[start:end].rstrip())
            spell = {None: _plain, "'": _single_quoted}.get(value.style, _double_quoted)
            source = value.value.strip()
            yield Passage(
                offset + start, offset + end, key.value, source, detect_syntax(source), spell
            )


def _toml(text: str, offset: int) -> Iterator[Passage]:
    try:
        settings = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise _malformed("TOML", str(error)) from None
    for found in _TOML_TEXT.finditer(text.partition("\n[")[0]):
        if isinstance(source := settings.get(found[1]), str):
            start, end = offset + found.start(2), offset + found.end(2)
            yield Passage(start, end, found[1], source, detect_syntax(source), _double_quoted)


def _malformed(language: str, problem: str) -> LineError:
    return LineError(f"the front matter is not valid {language}: {problem}; correct it")


def _plain(text: str) -> str:
    import yaml

    is_plain = yaml.safe_dump([text], allow_unicode=True, width=len(text) + 9) == f"- {text}\n"
    return text if is_plain else _double_quoted(text)


def _single_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'" if text.isprintable() else _double_quoted(text)


def _double_quoted(text: str) -> str:
    """JSON's strings are YAML's and TOML's too."""
    return json.dumps(text, ensure_ascii=False)
