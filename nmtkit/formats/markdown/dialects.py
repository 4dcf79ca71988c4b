"""The blocks that site generators add to CommonMark.

Each of their lines is shown to the parser as an empty heading of the same length. So the parser
decides whether it stands in code, and reads what it holds as Markdown.
"""

import re
from typing import NamedTuple

from nmtkit.markup.html_tags import SCRIPT_BRACES

_COMPONENT = rf"""
    </? [A-Z][A-Z\d]*+[a-z][\w.]*+
    (?: [ \t]++ | \r?\n (?! [ \t\r]*+ (?: \n | ``` | ~~~ ) )
      | "[^"`]*+" | '[^'`]*+' | {SCRIPT_BRACES} | [\w:=/.@-]++ )*+ >
"""
_LINE = re.compile(
    rf"""
    ^ (?P<indent> [ \t>]*+ ) (?P<line>
        (?P<tags> {_COMPONENT} (?: [ \t]*+ {_COMPONENT} )*+ )     # <Tabs>, </Note>
      | :::++ [ ]? [\w-]++ \[ (?P<label> .* ) \] (?: \{{.*\}} )?  # :::tip[A title]
      | :::++ [ ]? [\w-]++ [ ]++                                  # ::: tip A title
        (?P<title> [^\s{{] [^\r\n{{]* (?<!\s) ) (?: [ ]?\{{.*\}} )?
      | :::.*+                                                    # :::, :::{{note}}
      | \[! [\w-]++ \] [+-]? (?: [ ]++ (?P<alert> .*\S ) )?       # > [!NOTE]
      | \{{ [%:] [^{{}}\n]++ \}} | \{{\{{ [<%] [^{{}}\n]++ \}}\}}  # {{% if a %}}, {{{{< note >}}}}
      | (?: !!! | \?\?\?\+? | === ) [ ]                           # !!! note "A title"
        (?: [\w -]*+ " (?P<quoted> .* ) " | [\w-]++ )
    ) [ \t\r]*+ $ (?= \s*? ^ (?P<indented> [ ]{{4}} | \t ) [ \t]*+ \S | )
    """,
    re.VERBOSE | re.MULTILINE,
)
# What begins as a paragraph does, and is none.
CODE = re.compile(
    rf"""
    (?: import \s (?: [\w\s{{}},*$]{{1,999}}? \s from \s )? ["']      # import Tabs from './tabs'
      | export \s (?: const | let | default | function | async | \{{ )
    ) (?: [^\n{{]++ | {SCRIPT_BRACES} | \n (?! \r?\n ) )*+
    | \{{/\* (?! .*\*/\}} ) (?s:.*?) (?: \*/\}} | \Z )                  # {{/* a long comment */}}
    | \{{[%{{] [-<\s]*+ highlight\b (?s:.*?) (?: (?:end|/)highlight | \Z )  # {{% highlight ruby %}}
    | \[ (?:TOC|toc) \] [ \t\r]*+ (?: \n | \Z )
    | (?: --8<-- | <<< ) [ ]                                          # --8<-- "included.md"
    """,
    re.VERBOSE,
)
ANCHOR = re.compile(
    r"""
    (?<![ \t]) [ \t]*+ \\? \{ (?:
        /\* \s*+ \#? (?P<mdx> [^\s*{}]*+ ) [^{}]*+                    # {/*usage*/}
      | :? \s*+ (?: \.[\w-]++ \s++ )*+ \# (?P<id> [^\s{}]++ ) [^{}]*+  # {#usage}
    ) \} \Z
    """,
    re.VERBOSE,
)


class Line(NamedTuple):
    start: int
    text: tuple[int, int]  # the part of it that holds text
    tags: bool  # that part is tags, and not a title


def without_dialects(text: str, masked: str) -> tuple[str, dict[int, Line]]:
    """The masked text with headings for those lines, and the lines by their headings' starts."""
    parts, lines, position = [], {}, 0
    for found in _LINE.finditer(text):
        start, end = found.span("line")
        # As a list item, it makes the indented lines below its content, and not code.
        opens = found["indented"] and not found["line"].startswith(("</", ":::"))
        mark = "#" if not opens else "- #" if found["tags"] else "-   #"
        parts += [masked[position:start], mark, " " * (end - start - len(mark))]
        position = end
        part = next(filter(found.group, ("tags", "label", "title", "alert", "quoted")), None)
        line = Line(start, found.span(part) if part else (end, end), tags=part == "tags")
        lines[start + mark.index("#")] = line
    return "".join([*parts, masked[position:]]), lines
