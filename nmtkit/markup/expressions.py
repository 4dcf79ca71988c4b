"""What site generators and their plugins read in Markdown, beside CommonMark.

Each such *expression* becomes a span. The Markdown parser is shown filler of the same length.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nmtkit.markup.html_tags import SCRIPT_BRACES, build_braces_pattern
from nmtkit.markup.segment import Kind, Span
from nmtkit.markup.shortcodes import Call, build_call_span, find_calls

_WRAP = r"\n (?! [ \t>\r]*+ \n )"  # a line break that does not end the paragraph


def _build_environment_pattern(depth: int = 4) -> str:
    """Build a pattern for `\\begin{a} … \\end{a}`. The bound on its depth keeps a search linear."""
    nested = f"| {_build_environment_pattern(depth - 1)}" if depth > 1 else ""
    inside = rf"[^\\`]++ | \\(?! begin\{{ | end\{{ ) {nested}"
    return rf"\\begin \{{[\w*]++\}} (?: {inside} )*+ \\end \{{[\w*]++\}}"


_KEY = r"""(?: [\w-]++ | "[^"\n]{1,30}+" | '[^'\n]{1,30}+' )"""
# None of these runs across a backtick, since Markdown's code may begin or end there.
_PATTERNS = {
    "script": rf"(?<=\w=) {SCRIPT_BRACES} (?=[\s/>])",  # <Tag text={`a`}>
    "critic": r"""
        \{ (?: (?P<sign>[-+=~])(?P=sign) [^{}]{2,}+ (?<=(?P=sign){2})
             | >> [^{}]{2,}+ (?<=<<) ) \}""",  # {++added++}, {>>a comment<<}
    "braces": r"(?<!\\)" + build_braces_pattern(r"[^{}`\n]++"),  # {{ page.url }}, {.wide}
    "wrapped": rf"\{{ (?: \{{ (?: [^{{}}`\n]++ | {_WRAP} )*+ \}} | \# [^{{}}`]*+ (?<=\#) ) \}}",
    "wiki": r"(?<!\\) \[\[ [^\[\]`\n]++ \]\] (?! [(\[\]] )",  # [[A page]]
    "display": rf"""
        (?<!\\) \$\$ (?: (?<![^\s>]..) [ \t\r]*+ \n (?: [^$`~]++ | \$(?!\$) | ~(?!~~) )++
                       | (?: [^$`\n]++ | \$(?!\$) | {_WRAP} )++ ) \$\$
        | (?<!\\) \\?? {_build_environment_pattern()}""",
    "tex": rf"""
        (?<!\\) (?P<slash> \\{{1,2}}+ )
        (?: \( (?: (?! (?<!\\)(?P=slash)[()] ) [^`\n] | {_WRAP} )++ (?P=slash) \)
          | \[ (?: (?! (?<!\\)(?P=slash)[\[\]] ) [^`\n] | {_WRAP} )++ (?P=slash) \] )""",
    "include": r"""
        \[! (?i: (?: include | code | notebook ) [\w#+-]*+ [ ]*+ \[ [^\[\]\n]*+ \]
                 \( [^\[\]()`\n]*+ \) [ ]*+
               | (?: div | video ) [ ] [^\[\]`\n]++ ) \]""",  # DocFX
    "colons": r""":::[ ]?[a-z-]++ (?: [ ]++ [\w-]++ (?: ="[^"\n]*+" )? )++ [ ]*+ :::""",  # DocFX
    "icon": r"(?<![A-Za-z\d:\\]) (?: :[a-z+][a-z\d_+-]++: )++ (?![A-Za-z\d`])",  # :smile:
    "keys": rf"(?<![A-Za-z\d+\\]) \+\+ {_KEY} (?: \+ {_KEY} ){{0,9}}+ \+\+",  # ++ctrl+c++
    "index": r"(?<![\[\\^]) \^ [\w+-]++ \^(?!\^) | (?<=\w) ~ [\w+-]++ ~(?!~)",  # H~2~O
    "marks": rf"""
        (?<![A-Za-z\d=^\\]) (?P<mark> == | \^\^ ) (?![\s=^])
        (?: (?!(?P=mark)) [^\n] | {_WRAP} )++ (?<![\s\\]) (?P=mark)""",  # ==marked==, ^^inserted^^
}
_EXPRESSION = re.compile(
    r"(?=[{\[$\\:+=^~])(?:" + "|".join(f"(?P<{n}>{p})" for n, p in _PATTERNS.items()) + ")",
    re.VERBOSE,
)
_VALUE = r"""(?: "[^"]*+" | '[^']*+' | [^\s"'}]++ )"""
_ATTRIBUTE_LIST = re.compile(
    rf"\{{ (?: : | \s*+ (?: [.\#][^\W\d] | [\w-]++ = {_VALUE} ) ) [^{{}}]*+ \}}", re.VERBOSE
)
_STATEMENTS = ("{%", "{#", "{/*", "{{<", "{{%")  # the braces that stand for no word
# `\[` and `\(` also escape a bracket in prose, which has none of these.
_MATH_SIGN = re.compile(r"[\\^_=+<>{|]|\A\s")
_TWO_WORDS = re.compile(r"[^\W\d]{3} [^\W\d]{2}|[^\W\d]{2} [^\W\d]{3}")


class Expression(NamedTuple):
    """An expression's range and span. `form` is `call`, `attributes` or a pattern's name."""

    start: int
    end: int
    form: str
    span: Span
    call: Call | None = None


def find_expressions(text: str) -> list[Expression]:
    """Return the expressions of a Markdown text in order, even those that its code quotes."""
    calls = {
        call.start: Expression(call.start, call.end, "call", build_call_span(text, call), call)
        for call in find_calls(text, 0, len(text), in_markdown=True)
    }
    masked = mask_expressions(text, calls.values())
    return [calls.get(one.start, one) for one in _scan(text, masked, 0, len(text))]


def mask_expressions(text: str, expressions: Iterable[Expression]) -> str:
    """Overwrite each expression with as much filler, which Markdown reads as text."""
    parts: list[str] = []
    position = 0
    for start, end, *_ in expressions:
        first, last = "{}" if text[start] == "{" else "%%"
        parts += text[position:start], first, "x" * (end - start - 2), last
        position = end
    return "".join([*parts, text[position:]])


def _scan(text: str, masked: str, position: int, limit: int) -> Iterator[Expression]:
    """Yield the expressions in a range of a text, whose calls are `masked`."""
    while found := _EXPRESSION.search(masked, position, limit):
        (start, position), form = found.span(), found.lastgroup or ""
        written = text[start:position]
        if form == "tex" and found["slash"] == "\\" and not _is_math(written):
            position = start + 1
        elif form in ("critic", "marks"):
            width = 3 if form == "critic" else 2
            mark, first, last = written[:width], start + width, position - width
            yield Expression(start, first, form, Span("open", mark, mark))
            if mark == "{~~" and (arrow := text.find("~>", first, last)) >= 0:
                yield Expression(arrow, arrow + 2, form, Span("boundary", "~>"))
                first = arrow + 2
            yield from _scan(text, masked, first, last)
            yield Expression(last, position, form, Span("close", text[last:position], mark))
        elif form == "colons":  # :::image alt-text="A dog":::
            call = Call(start, position, written[3:].split()[0], "word", (position, position))
            yield Expression(start, position, "call", build_call_span(text, call), call)
        elif form == "braces" and _ATTRIBUTE_LIST.fullmatch(written):
            yield Expression(start, position, "attributes", Span("boundary", written))
        else:
            kind: Kind = "boundary" if written.startswith(_STATEMENTS) else "code"
            yield Expression(
                start, position, form, Span("symbol" if form == "icon" else kind, written)
            )


def _is_math(written: str) -> bool:
    """Tell `\\(a + b\\)` from `\\(see below\\)`, and `\\[a = b\\]` from `\\[optional\\]`."""
    inside = written[2:-2]
    return bool(_MATH_SIGN.search(inside) or (written[1] == "(" and not _TWO_WORDS.search(inside)))
