"""Checks that a translation has its message's format directives, options and paths.

The rule is stricter than that of `msgfmt -c`: the directives must be the same, letter for letter.
"""

import re
from collections import Counter
from collections.abc import Set

from nmtkit.errors import quote
from nmtkit.translate.documents.editing import Invalid

_ARGUMENT = r"(?:\d+\$|\([^()]*\))?"
_SIZE = r"(?:\*(?:\d+\$)?|\d+)?(?:\.(?:\*(?:\d+\$)?|\d*))?(?:hh|ll|[hlLqjzZtw](?=[a-zA-Z]))?"
# Each of these also matches an opening sign that begins no directive, so none can be added.
_PERCENT = rf"%(?:\d+%|{_ARGUMENT}[-+ #0'I,]*+{_SIZE}(?:<\w+>|\{{\w+\}}|.|$))"
_BRACES = r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*+\}|[{}]"
_NUMBERED = r"%[Ln]?\d*"
_SYNTAX = {
    "python-brace": _BRACES,
    "perl-brace": _BRACES,
    "csharp": _BRACES,
    "c++": _BRACES,
    "rust": _BRACES,
    "java": rf"{_BRACES}|(?<!')'(?!')",
    "sh": r"\$(?:\w+|\{[^{}]*\}|[^\s\w])?",
    "qt": _NUMBERED,
    "qt-plural": _NUMBERED,
    "kde": _NUMBERED,
    "kde-kuit": rf"{_NUMBERED}|<[^<>]*>|[<>]",
    "smalltalk": _NUMBERED,
    "ycp": _NUMBERED,
    "lisp": r"~[-+\d,#:@vV]*.?",
    "scheme": r"~[-+\d,#:@vV]*.?",
}
# What is checked without a flag, since a catalogue that came from an MO file has none.
_LIKELY = re.compile(
    rf"%%|%{_ARGUMENT}[-+#0']*+{_SIZE}(?:<PRI\w+>|[a-zA-Z])|%\d|\{{\w*(?:[.:!\[][^{{}}\s]*)?\}}"
)
_MOVABLE = re.compile(r"%(?:\(|\d+\$|L?\d+%?$|\{\w+\}|<(?!PRI))|\{\w|\$|'")
_CODE = re.compile(
    r"(?<![\w-])--[a-z][a-z0-9]+(?:-[a-z0-9]+)*|(?<![\w/<>%\]])/[a-z]+(?:/[\w-]+)+|</\w+>", re.ASCII
)


def _patterns(flags: Set[str]) -> list[re.Pattern[str]]:
    names = [flag.removeprefix("possible-") for flag in sorted(flags) if flag.endswith("-format")]
    if not names:
        return [_LIKELY]
    named = (name.removesuffix("-format") for name in names if not name.startswith("no-"))
    return [re.compile(_SYNTAX.get(name, _PERCENT), re.DOTALL) for name in named]


def directives(text: str, flags: Set[str]) -> list[str]:
    """Those that must keep their order, and then those that name their argument, sorted."""
    found = [directive for pattern in _patterns(flags) for directive in pattern.findall(text)]
    found = [directive for directive in found if directive != "%%"]
    fixed = [directive for directive in found if not _MOVABLE.match(directive)]
    return fixed + sorted(filter(_MOVABLE.match, found))


def checked(source: str, target: str, flags: Set[str]) -> str:
    """The translation, if it can stand for the message."""
    if "java-format" in flags and "'" not in source.replace("''", ""):
        target = re.sub("'+", "''", target)  # to MessageFormat, a lone one opens a quotation
    wanted, found = directives(source, flags), directives(target, flags)
    if found != wanted:
        shown = (quote(" ".join(some)) if some else "none" for some in (found, wanted))
        raise Invalid("its format directives are {} instead of {}".format(*shown))
    for code, count in Counter(_CODE.findall(source)).items():
        if target.count(code) < count:
            raise Invalid(f"it lacks {quote(code)}")
    return target
