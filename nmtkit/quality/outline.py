"""A message without its words: the arguments that its placeholders show, and its choices.

People may repeat a named placeholder, number their arguments, or change a width. So a placeholder
is known by the argument that it shows and by its type, and not by its spelling.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import count
from typing import NamedTuple

from nmtkit.errors import quote
from nmtkit.markup.choices import Choice, Pipes, read_choice
from nmtkit.markup.detection import Backslashes
from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.icu import Icu, explain_malformed
from nmtkit.markup.placeholders import Placeholders
from nmtkit.markup.segment import (
    PLAIN,
    Segment,
    Span,
    Syntax,
    list_layers,
    list_spans,
    stack_syntaxes,
)
from nmtkit.markup.xml import Xml

_BEFORE_MARKUP = FormatString, Placeholders, Icu, Pipes, Xml, Backslashes
_PRINTF = re.compile(
    r"""
    % (?: (\d+)[$:] | \((.*)\) | <(?!PRI)(\w+)> | \[(\d+)\] )?    # %2$s  %(a)s  %<a>s  %[2]s
    (?P<options> [-+\ \#0',I.*$\d]* ) (?P<type> [a-zA-Z@]{1,3} | <PRI\w+> )
    """,
    re.VERBOSE,
)
_SAME_TYPES = str.maketrans("iuoxXeEgGFr", "dddddfffffs")
_BRACES = re.compile(r"([%$#]?\{+)[-&\s]*([^{}|,:!\s]*)")  # {0:d}  {{- name, format}}  %{name}
_XML_CODE = re.compile(r"""<(?:\w+:)?(\w+)\s[^<>]*?\b(?:id|startRef)\s*=\s*["']([^"']*)""")
# What may differ between two spellings of any other placeholder.
_SPELLING = re.compile(r"""(?<=^%)(?:L|\d+\$)|(?<=^@)\.\w+|[{}'"\s()]|,.*""", re.DOTALL)
_JAVA = re.compile(
    r"""(?sx) \{ \d+ (?: ,\s* (?: (?i:number|date|time) \s* (?:,.*)?
        | choice \s*, (?: \s*[-+\d.eE∞]+\s*[#<≤] (?:[^|{}]|\{[^{}]*\})*+ \|? )++ ) )? \}"""
)
_LITERAL = re.compile(r"&|'|\{\s*'")  # an entity, or text that ICU, Java or vue-i18n quotes


class Argument(NamedTuple):
    """What one placeholder shows."""

    name: str  # its sign and its name or number, such as `%2` or `{size`
    text: str  # the placeholder as it is written
    type: str = ""  # in a format string
    is_positional: bool = False  # it takes the next argument, and does not name one


class Outline(NamedTuple):
    """A message, or one branch of a choice."""

    arguments: list[Argument]
    choices: list[tuple[Choice, dict[str, "Outline"]]]  # each with its branches by their selectors
    strays: Counter[str]  # the signs at which a formatter would stop
    braces: Counter[str]  # those in its text
    errors: list[str]  # why its parser would refuse it

    def walk(self) -> Iterator["Outline"]:
        """Yield this outline, and those of its branches at any depth."""
        yield self
        for _, branches in self.choices:
            for branch in branches.values():
                yield from branch.walk()

    def list_shown(self) -> dict[str, Argument]:
        """Return the arguments that the text or any of its branches shows, by their names."""
        return {one.name: one for outline in self.walk() for one in outline.arguments}

    def list_needed(self) -> dict[str, Argument]:
        """Return the arguments that it shows when each choice takes its `other` branch."""
        needed = {one.name: one for one in self.arguments}
        for choice, branches in self.choices:
            needed |= branches[choice.find_branch().selector].list_needed()
        return needed

    def list_choices(self) -> list[tuple[Choice, dict[str, "Outline"]]]:
        return [choice for outline in self.walk() for choice in outline.choices]


@lru_cache(1000)
def strip_markup(syntax: Syntax) -> Syntax:
    """Return the layers of a grammar that a program reads before anything renders its markup."""
    layers = (layer for layer in list_layers(syntax) if isinstance(layer, _BEFORE_MARKUP))
    return reduce(stack_syntaxes, layers, PLAIN)


def read_outline(text: str, syntax: Syntax, number: str = "") -> Outline:
    """Read a message by a syntax without markup. In a plural, `#` shows the argument `number`."""
    outline, positions = Outline([], [], Counter(), Counter(), []), count()
    layers, segment = list_layers(syntax), syntax.parse(text)
    is_icu = any(isinstance(layer, Icu) for layer in layers)
    is_java = FormatString("java", bare=True) in layers
    outline.errors.extend(_find_early_closers(segment))
    for part in segment:
        if isinstance(part, str):
            outline.braces.update(() if is_icu else re.findall("[{}]", part))
        elif is_icu and (error := explain_malformed(part)):
            outline.errors.append(error)
        elif (
            is_java and part.text[:1] == "{" and part.text != "{" and not _JAVA.fullmatch(part.text)
        ):
            outline.errors.append(f"{quote(part.text)} is no valid argument")
        elif choice := read_choice(part):
            inner = number if choice.kind == "select" else choice.argument
            branches = {b.selector: read_outline(b.text, b.syntax, inner) for b in choice.branches}
            outline.choices.append((choice, branches))
        elif part.text == "#" and number:
            outline.arguments.append(Argument(f"{{{number}", "#"))
        elif len(part.text) == 1:
            outline.strays.update(part.text if part.kind == "code" and not part.guessed else "")
        elif _is_placeholder(part):
            outline.arguments.append(_identify_argument(part, positions))
            for start, end, flow in part.flows:  # of Java's choice
                outline.arguments.extend(read_outline(part.text[start:end], flow).arguments)
    return outline


def _find_early_closers(segment: Segment) -> Iterator[str]:
    """Name each of XLIFF's closing codes, such as `<ept>`, that stands before its opening one."""
    codes = [span for span in list_spans(segment) if span.text.startswith("<")]
    totals, opened = Counter(span.name for span in codes if span.kind == "open"), Counter[str]()
    for span in codes:
        opened[span.name] += {"open": 1, "close": -1}.get(span.kind, 0)
        if span.kind == "close" and opened[span.name] < 0 < totals[span.name]:
            yield f"{quote(span.text)} stands before the code that it closes"


def _is_placeholder(span: Span) -> bool:
    if span.text.startswith("<"):
        return (
            bool(_XML_CODE.match(span.text)) and span.name != "mrk" and "copyOf=" not in span.text
        )
    return span.kind == "code" and not span.guessed and not _LITERAL.match(span.text)


def _identify_argument(span: Span, positions: Iterator[int]) -> Argument:
    """Tell which argument a placeholder shows. One that does not say takes the next position."""
    text = span.text
    if code := _XML_CODE.match(text):
        native = re.search(r">([%{][^<>]*)<", text)  # as in <ph id="1">%s</ph>
        return Argument(f"<{code[1]} {code[2]}", text, native[1] if native else "")
    if found := _PRINTF.fullmatch(text):
        name = next(filter(None, found.groups()[:4]), "")
        size, letter = found["type"][:-1], found["type"][-1].translate(_SAME_TYPES)
        kind = re.sub("[^* ]", "", found["options"]) + size + letter  # `% s` is mostly a slip
        if name or span.ordered:
            return Argument(f"%{name or next(positions) + 1}", text, kind, not name)
    if found := _BRACES.match(text):
        sign = "%" if found[1] == "%{" else found[1]
        return Argument(sign + (found[2] or str(next(positions))), text, "", not found[2])
    name = _SPELLING.sub("", text)
    return Argument(name.lower() if text[0] in ":$" else name, text)  # Laravel's :Name is :name
