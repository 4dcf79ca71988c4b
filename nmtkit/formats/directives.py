"""Directives: the lines of a Markdown page in a site generator's own syntax, such as `:::tip`.

The parser is shown each of them as a heading of the same length. So it decides whether the line
stands in code, and it reads the directive's content as Markdown.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from nmtkit.markup.expressions import Expression
from nmtkit.markup.html_tags import SCRIPT_BRACES
from nmtkit.markup.shortcodes import Call

_COMPONENT = rf"""
    </? [A-Z][A-Z\d]*+[a-z][\w.]*+
    (?: [ \t]++ | \r?\n (?! [ \t\r]*+ (?: \n | ``` | ~~~ ) )
      | "[^"`]*+" | '[^'`]*+' | {SCRIPT_BRACES} | [\w:=/.@-]++ )*+ >
"""
_DIRECTIVE = re.compile(
    rf"""
    ^ (?P<indent> [ \t>]*+ (?: (?: [-*+:] | \d++\. ) [ ]++ (?= !!! | \?\?\? | === ) )? )
    (?P<line>
        (?P<jsx> {_COMPONENT} (?: [ \t]*+ {_COMPONENT} )*+ )      # <Tabs>, </Note>
      | (?P<html> <[a-z]++ (?= [^<>\n]*? [ ]markdown\b ) [^<>\n]++ > )  # <div markdown>
      | :::++ [ ]? [\w-]++ \[ (?P<label> .* ) \] (?: \{{.*\}} )?  # :::tip[A title]
      | :::++ [ ]? [\w-]++ [ ]++ (?! [\w-]++ = )                  # ::: tip A title
        (?P<title> [^\s{{] [^\r\n{{]* (?<!\s) ) (?: [ ]?\{{.*\}} )?
      | :::.*+                                                    # :::, :::{{note}}
      | ///++ [ ]*+ (?! html\b | [\w-]*caption\b ) [\w-]++        # /// tip | A title
        [ ]*+ \| [ ]*+ (?P<argument> .*\S )
      | ///++ (?: [ ]*+ [\w-]++ [ ]*+ (?: \|.*+ )? )?             # ///, /// html | div.wide
      | \[! [\w-]++ \] [+-]? (?: [ ]++ (?P<alert> .*\S ) )?       # > [!NOTE]
      | (?P<admonition> !!! | \?\?\?\+? | ===[+!]{{0,2}} ) [ ]?   # !!! note "A title"
        (?: [\w -]*+ " (?P<quoted> .* ) " | [\w-] [\w -]*+ )
      | \*\[ [^\]\n]++ \] [ ]? : [ ]*+ (?P<plain> .*\S )?         # *[CSS]: Style sheets
      | (?P<code> ;? -++8<-++ (?: [ ]++ \S.*+                     # --8<-- "included.md"
          | (?: \r?\n (?! [ \t]*+ -++8< ) .*+ )*+ \n [ \t]*+ -++8<-++ ) )
      | (?P<expression> \{{x*+\}} | %x*+% )                       # as it is masked
    ) [ \t\r]*+ $ (?= \s*? ^ (?P<indented> [ ]{{4}} [ \t]*+ | \t [ \t]*+ ) \S | )
    """,
    re.VERBOSE | re.MULTILINE,
)
# The parser sees no definition after a term that is a comment, and would take its content for code.
_DEFINITION = re.compile(r"(?<=-->)(\r?\n\s*+):(?=[ \t])")
# Code that the parser takes for a paragraph.
PARAGRAPH_CODE = re.compile(
    rf"""
    (?: import \s (?: [\w\s{{}},*$]{{1,999}}? \s from \s )? ["']      # import Tabs from './tabs'
      | export \s (?: const | let | default | function | async | \{{ )
    ) (?: [^\n{{]++ | {SCRIPT_BRACES} | \n (?! \r?\n ) )*+
    | \{{/\* (?! .*\*/\}} ) (?s:.*?) (?: \*/\}} | \Z )                  # {{/* a long comment */}}
    | (?= \{{ \s*+ "[\w-]++" \s*+ : ) {SCRIPT_BRACES} (?= [ \t\r]*+ \n )  # JSON front matter
    | \[ (?:TOC|toc) \] [ \t\r]*+ (?: \n | \Z )
    | <<< [ ]                                                         # <<< included.js
    """,
    re.VERBOSE,
)

# What a directive's text is: tags, a title in Markdown or in plain text, or all code.
DirectiveKind = Literal["jsx", "html", "title", "plain", "code"]
_KINDS: dict[str, DirectiveKind] = {
    **dict.fromkeys(("label", "title", "argument", "alert", "quoted"), "title"),
    **{"jsx": "jsx", "html": "html", "plain": "plain", "code": "code"},
}
# The expressions that are directives where they fill their lines.
_FORMS: dict[str, DirectiveKind] = {
    **dict.fromkeys(("call", "attributes", "include"), "title"),
    **dict.fromkeys(("display", "tex"), "code"),
}


class Directive(NamedTuple):
    """A directive's range, which may have several lines, and the part of it that may hold text."""

    start: int
    end: int
    kind: DirectiveKind
    text_span: tuple[int, int]
    call: Call | None


def mask_directives(
    text: str, masked: str, expressions: Sequence[Expression]
) -> tuple[str, dict[int, Directive]]:
    """Replace each directive by a heading, in the copy of a text whose `expressions` are `masked`.

    Return that copy, and the directives by the positions of their headings.
    """
    by_range = {(one.start, one.end): one for one in expressions}
    parts, directives, position = [], {}, 0
    for found in _DIRECTIVE.finditer(masked):
        start, end = found.span("line")
        part = next(filter(found.group, _KINDS), "")
        kind, call = _KINDS.get(part, "title"), None
        if found["expression"]:
            expression = by_range.get((start, end))
            if not (expression and _is_block(text, expression)):
                continue
            kind, call = _FORMS[expression.form], expression.call
        mark = _choose_mark(found, call)
        parts += [masked[position:start], f"{mark} ".ljust(end - start, "x")[: end - start]]
        position, text_span = end, found.span(part) if part else (end, end)
        directives[start + len(mark) - 1] = Directive(start, end, kind, text_span, call)
    return _DEFINITION.sub(r"\1-", "".join([*parts, masked[position:]])), directives


def _is_block(text: str, expression: Expression) -> bool:
    """Tell whether an expression that fills its lines is a block, and no part of a paragraph."""
    if call := expression.call:  # kept text is one if the two calls have lines of their own
        first, *others = text[slice(*call.body)].split("\n")
        return not first.strip() and not "".join(others[-1:]).strip()
    return expression.form in _FORMS and not expression.span.text.lstrip("\\").startswith("(")


def _choose_mark(found: re.Match[str], call: Call | None) -> str:
    """Return a heading's mark. As a list item, it keeps indented content from being code."""
    indented, line = found["indented"], found["line"]
    if not indented or line.startswith("</") or len(line) < len("-   #"):
        return "#"
    if found["jsx"] or found["html"]:
        return "- #"
    if call and call.role not in ("code", "unknown"):
        return "- #" if len(indented.expandtabs(4)) - len(found["indent"]) in (2, 3) else "-   #"
    return "-   #" if found["admonition"] or line.startswith("[!") else "#"
