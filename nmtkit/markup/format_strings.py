"""Format strings, such as those of `printf`, as a syntax.

A translation must have the same directives, letter for letter, which is stricter than `msgfmt -c`.

The placeholders of resource files, which have no flag to say what library reads them.
"""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cache, reduce
from typing import NamedTuple

import regex

from nmtkit.markup.format_grammars import GRAMMARS
from nmtkit.markup.patterns import PROTECTED
from nmtkit.markup.segment import (
    PLAIN,
    Flow,
    Segment,
    Span,
    Syntax,
    build_segment,
    list_spans,
    stack_syntaxes,
)

# In these, an argument that no directive takes is an error, unless it has a name.
_TAKE_ALL = ("d", "go", "lisp", "lua", "modula2", "python", "qt", "ruby", "scheme")
_BY_NAME = regex.compile(r"%[(<{](?!PRI)\p{L}|[$]?\{?\p{L}")  # %(count)d, %<count>d, {count}
# Code that is too little to tell in other text. NULs stand for a directive.
_CLINGING = regex.compile(
    r"""(?<![\w\0]) [A-Za-z\0]++ \[ [\w/:]*+\0 [\w\0/:]*+ \]  # argv[%d]
    | (?:0x)? \0++ (?: [a-z]{1,3}+ \0++ )*+ [a-z]{0,3}+ (?!\w)  # %ds, %dx%d, 0x%x
    """,
    regex.VERBOSE | regex.ASCII,
)
_BRANCH = regex.compile(r"[#<≤]((?:[^|{}]|\{[^{}]*\})*+)")  # in {0,choice,0#no files|1#one file}


class _Found(NamedTuple):
    start: int
    end: int
    part: str | Span


@dataclass(frozen=True)
class FormatString(Syntax):
    language: str  # gettext's name for it, as in `c-format`
    bare: bool = False  # if not, a directive's span takes in the code around it, as in `/tmp/%s`

    @property
    def grammar(self) -> Syntax:
        return FormatString(self.language, bare=True)

    def parse(self, text: str) -> Segment:
        matches = list(_pattern(self.language).finditer(text))
        # After one that goes by position, even those with a number may depend on their place.
        ordered = any(map(_goes_by_position, matches))
        found = [_Found(match.start(), match.end(), _part(match, ordered)) for match in matches]
        parts: list[str | Span] = []
        position = 0
        for start, end, part in found if self.bare or not found else _widened(text, found):
            parts += text[position:start], part
            position = end
        return build_segment([*parts, text[position:]])

    def write(self, segment: Segment) -> str:
        escapes = str.maketrans(GRAMMARS[self.language].escapes)
        return "".join(_written(part, escapes) for part in segment)


def build_flag_syntax(flags: Iterable[str]) -> Syntax:
    """The syntax that a PO entry's flags name. It may be in two, such as `%s` and `{0}`."""
    names = (flag.removeprefix("possible-") for flag in sorted(flags) if flag.endswith("-format"))
    languages = filter(GRAMMARS.__contains__, (name.removesuffix("-format") for name in names))
    by_sign = {GRAMMARS[language].sign: FormatString(language) for language in languages}
    return reduce(stack_syntaxes, by_sign.values(), PLAIN)


def list_directives(text: str, syntax: Syntax) -> list[str]:
    """Those that must keep their order, and then the others, sorted."""
    spans = [span for span in list_spans(syntax.parse(text)) if span.kind == "code"]
    spans.sort(key=lambda span: "" if span.ordered else span.text)
    return [span.text for span in spans if not span.guessed]


def may_omit_count(one: list[str], many: list[str], flags: Set[str]) -> bool:
    """Whether `msgfmt -c` lets a singular lack the count that its plural has."""
    if any(
        one == [other for other in many if other != name] for name in filter(_BY_NAME.match, many)
    ):
        return True
    return one == many[:-1] and flags.isdisjoint(f"{language}-format" for language in _TAKE_ALL)


@cache
def _pattern(language: str) -> "regex.Pattern[str]":
    return regex.compile(GRAMMARS[language].pattern, regex.VERBOSE | regex.DOTALL)


def _groups(match: "regex.Match[str]") -> set[str]:
    return {name for name, text in match.groupdict().items() if text is not None}


def _goes_by_position(match: "regex.Match[str]") -> bool:
    return _groups(match).isdisjoint({"literal", "named", "idle", "boundary"})


def _part(match: "regex.Match[str]", ordered: bool) -> str | Span:
    groups = _groups(match)
    if "literal" in groups:
        sign: str = match["literal"]
        return sign if sign == "'" else Span("code", sign, guessed=True)
    if "boundary" in groups:
        return Span("boundary", match[0], ordered=True)
    flows = tuple(_branches(match[0])) if "choice" in groups else ()
    return Span("code", match[0], ordered=ordered and "idle" not in groups, flows=flows)


def _widened(text: str, found: list[_Found]) -> list[_Found]:
    """The same, with each directive that stands in a path, an option or a name made that whole."""
    masked = _masked(text, found)
    in_code = PROTECTED.finditer(masked.replace("\0", "x"))
    stretches = [match.span() for match in in_code if match.lastgroup is None]
    stretches += [match.span() for match in _CLINGING.finditer(masked)]
    wide = [_Found(start, end, "") for start, end in stretches if _may_widen(masked[start:end])]
    merged: list[_Found] = []
    for one in sorted([*found, *wide], key=lambda one: (one.start, -one.end)):
        if merged and one.start < merged[-1].end:
            one = _joined(merged.pop(), one, text)
        merged.append(one)
    return merged


def _joined(first: _Found, second: _Found, text: str) -> _Found:
    end = max(first.end, second.end)
    ordered = any(span.ordered for span in list_spans((first.part, second.part)))
    return _Found(first.start, end, Span("code", text[first.start : end], ordered=ordered))


def _may_widen(masked: str) -> bool:
    return "\0" in masked and "\n" not in masked


def _masked(text: str, found: list[_Found]) -> str:
    """With NULs for each directive, but line breaks for one that must stay by itself."""
    masked = list(text)
    for start, end, part in found:
        if isinstance(part, Span) and not part.guessed:
            alone = part.kind == "boundary" or part.flows
            masked[start:end] = ("\n" if alone else "\0") * (end - start)
    return "".join(masked)


def _branches(choice: str) -> Iterator[Flow]:
    for branch in _BRANCH.finditer(choice):
        yield Flow(branch.start(1), branch.end(1), FormatString("java-choice"))


def _written(part: str | Span, escapes: dict[int, str]) -> str:
    if isinstance(part, str):
        return part.translate(escapes)
    return part.text.translate(escapes) if part.guessed else part.text


_PRINTF = r"%(?:\d+\$)?[-+#0,]*\d*(?:\.\d+)?(?:ll?)?[dfs@](?![a-z]{2})"
_INTERPOLATION = rf"""
      \$t\( (?:[^()]|\([^()]*+\))*+ \)                  # i18next: $t(common.name)
    | \{{\{{\{{? [^{{}}]++ \}}\}}\}}?                   # i18next, Vue: {{{{name}}}}
    | [%$\#]?\{{ [^{{}}\s,]++ \}} | \{{\ \w+\ \}}       # Rails: %{{name}}; Vue: {{name}}
    | \{{ \s*\w+\s*,\s* (?:number|date|time) [^{{}}]*+ \}}   # ICU: {{day, date, short}}
    | (?<!\d)%[1-9](?![\w$]|\.\d)                       # Qt: %1
    | %<\w+>[-+\#0-9.]*[a-zA-Z]                         # Rails: %<price>.2f
    | %\(\w+\)[sd] | %\#@\w+@ | {_PRINTF}               # %(name)s, %#@files@, %1$s
    | (?<!\w)@(?:\.\w+)?:(?:\([\w.]+\)|[\w.]*\w)        # Vue: @:common.name
"""
_CHROME = r"\$\w+\$ | \$[1-9$]"  # $USER$, $1
_UNNUMBERED = re.compile(r"%(?!\d+(?:\$|$)|[({<]|#@)")
_CLOSING = re.compile(r"\{\{/(\w+)\}\}")


@dataclass(frozen=True)
class PlaceholderSyntax(Syntax):
    pattern: str

    def parse(self, text: str) -> Segment:
        tags = {f"{{{{{slash}{name}}}}}" for name in _CLOSING.findall(text) for slash in ("", "/")}
        parts: list[str | Span] = []
        for index, part in enumerate(re.split(f"({self.pattern})", text, flags=re.VERBOSE)):
            is_text = index % 2 == 0 or part in tags  # {{b}} and {{/b}} are markup
            ordered = bool(_UNNUMBERED.match(part))
            parts.append(part if is_text else Span("code", part, ordered=ordered))
        return build_segment(parts)

    def write(self, segment: Segment) -> str:
        """`l'{name}` would be a quotation to ICU and `l''{name}` wrong to all others."""
        written: list[str] = []
        for part in segment:
            text = part if isinstance(part, str) else part.text
            if isinstance(part, Span) and re.match(r"\{\w", text) and written:
                written[-1] = re.sub(r"(?<=\w)'\Z", "’", written[-1])
            written.append(text)
        return "".join(written)


INTERPOLATION = PlaceholderSyntax(_INTERPOLATION)
CHROME = PlaceholderSyntax(_CHROME)


def detect_placeholder_syntax(text: str, language: str) -> Syntax:
    """In a string without a directive, `50% off` is never formatted, and so is only text."""
    is_printf = re.search(_PRINTF, text) and "%#@" not in text
    return FormatString(language) if is_printf else INTERPOLATION
