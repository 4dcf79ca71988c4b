"""Format strings as a syntax, such as printf's.

A draft must have the same directives, letter for letter, which is stricter than `msgfmt -c`.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache, reduce

import regex

from nmtkit.markup.format_grammars import GRAMMARS
from nmtkit.markup.patterns import PROTECTED
from nmtkit.markup.segment import (
    PLAIN,
    Flow,
    LocatedPart,
    Segment,
    Span,
    Syntax,
    list_spans,
    splice_parts,
    stack_syntaxes,
)

# In these languages, an argument that no directive takes is an error, unless it has a name.
TAKES_ALL_ARGUMENTS = ("d", "go", "lisp", "lua", "modula2", "python", "qt", "ruby", "scheme")
_BY_NAME = regex.compile(r"%[(<{](?!PRI)\p{L}|[$]?\{?\p{L}")  # %(count)d, %<count>d, {count}
# Text that counts as code only because it touches a directive. NULs stand for the directive.
_CLINGING = regex.compile(
    r"""(?<![\w\0]) [A-Za-z\0]++ \[ [\w/:]*+\0 [\w\0/:]*+ \]  # argv[%d]
    | (?:0x)? \0++ (?: [a-z]{1,3}+ \0++ )*+ [a-z]{0,3}+ (?!\w)  # %ds, %dx%d, 0x%x
    """,
    regex.VERBOSE | regex.ASCII,
)
_BRANCH = regex.compile(r"[#<≤]((?:[^|{}]|\{[^{}]*\})*+)")  # in {0,choice,0#no files|1#one file}


@dataclass(frozen=True)
class FormatString(Syntax):
    """The syntax of one programming language's format strings, such as `%s` or `{0}`."""

    language: str  # gettext's name for it, as in `c-format`
    bare: bool = False  # if not, a directive's span takes in the code around it, as in `/tmp/%s`

    @property
    def grammar(self) -> Syntax:
        return FormatString(self.language, bare=True)

    def parse(self, text: str) -> Segment:
        matches = list(_compile_grammar(self.language).finditer(text))
        # After one that goes by position, even those with a number may depend on their place.
        ordered = any(map(_is_positional, matches))
        found = [LocatedPart(m.start(), m.end(), _parse_directive(m, ordered)) for m in matches]
        if found and not self.bare:
            found = _widen_directives(text, found)
        return splice_parts(text, found)

    def write(self, segment: Segment) -> str:
        escapes = str.maketrans(GRAMMARS[self.language].escapes)
        texts = (part.text if isinstance(part, Span) and part.guessed else part for part in segment)
        return "".join(p.translate(escapes) if isinstance(p, str) else p.text for p in texts)


def build_flag_syntax(flags: Iterable[str]) -> Syntax:
    """Return the syntax that a PO entry's `-format` flags name, stacked if they name several."""
    names = (flag.removeprefix("possible-") for flag in sorted(flags) if flag.endswith("-format"))
    languages = filter(GRAMMARS.__contains__, (name.removesuffix("-format") for name in names))
    by_sign = {GRAMMARS[language].sign: FormatString(language) for language in languages}
    return reduce(stack_syntaxes, by_sign.values(), PLAIN)


def list_directives(text: str, syntax: Syntax) -> list[str]:
    """List a string's directives: the positional ones in their order, then the others sorted."""
    spans = [span for span in list_spans(syntax.parse(text)) if span.kind == "code"]
    spans.sort(key=lambda span: "" if span.ordered else span.text)
    return [span.text for span in spans if not span.guessed]


def may_omit_count(one: list[str], many: list[str], flags: Set[str]) -> bool:
    """Return whether `msgfmt -c` lets a singular's directives lack the count of its plural's."""
    names = filter(_BY_NAME.match, many)
    if any(one == [other for other in many if other != name] for name in names):
        return True
    return one == many[:-1] and flags.isdisjoint(
        f"{language}-format" for language in TAKES_ALL_ARGUMENTS
    )


@cache
def _compile_grammar(language: str) -> "regex.Pattern[str]":
    return regex.compile(GRAMMARS[language].pattern, regex.VERBOSE | regex.DOTALL)


def _get_matched_groups(match: "regex.Match[str]") -> set[str]:
    return {name for name, text in match.groupdict().items() if text is not None}


def _is_positional(match: "regex.Match[str]") -> bool:
    """Return whether a directive takes the next argument, and does not name or number one."""
    return _get_matched_groups(match).isdisjoint({"literal", "named", "idle", "boundary"})


def _parse_directive(match: "regex.Match[str]", ordered: bool) -> str | Span:
    """Turn a matched directive into a span, or into text if it is an escaped apostrophe."""
    groups = _get_matched_groups(match)
    if "literal" in groups:
        sign: str = match["literal"]
        return sign if sign == "'" else Span("code", sign, guessed=True)
    if "boundary" in groups:
        return Span("boundary", match[0], ordered=True)
    branches = _BRANCH.finditer(match[0]) if "choice" in groups else ()
    flows = tuple(Flow(one.start(1), one.end(1), FormatString("java-choice")) for one in branches)
    return Span("code", match[0], ordered=ordered and "idle" not in groups, flows=flows)


def _widen_directives(text: str, found: list[LocatedPart]) -> list[LocatedPart]:
    """Extend each directive that stands in a path, an option or a name to cover all of that."""
    masked = _mask_directives(text, found)
    in_code = PROTECTED.finditer(masked.replace("\0", "x"))
    stretches = [match.span() for match in in_code if match.lastgroup is None]
    stretches += [match.span() for match in _CLINGING.finditer(masked)]
    usable = [(a, b) for a, b in stretches if "\0" in masked[a:b] and "\n" not in masked[a:b]]
    wide = [LocatedPart(start, end, "") for start, end in usable]
    merged: list[LocatedPart] = []
    for start, end, part in sorted([*found, *wide], key=lambda one: (one.start, -one.end)):
        if merged and start < merged[-1].end:
            last = merged.pop()
            start, end = last.start, max(last.end, end)
            ordered = any(span.ordered for span in list_spans((last.part, part)))
            part = Span("code", text[start:end], ordered=ordered)
        merged.append(LocatedPart(start, end, part))
    return merged


def _mask_directives(text: str, found: list[LocatedPart]) -> str:
    """Overwrite each directive with NULs, or with line breaks if it must stay by itself."""
    masked = list(text)
    for start, end, part in found:
        if isinstance(part, Span) and not part.guessed:
            alone = part.kind == "boundary" or part.flows
            masked[start:end] = ("\n" if alone else "\0") * (end - start)
    return "".join(masked)
