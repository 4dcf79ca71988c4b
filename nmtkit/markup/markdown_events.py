"""Markdown as pyromark reads it, with each event's place counted in characters."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark
from pyromark.event import BrokenLinkCallback

from nmtkit.errors import NmtkitError
from nmtkit.markup.html_tags import SCRIPT_BRACES, build_braces_pattern

MAX_DEPTH = 100
OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
_ON_ONE_LINE = build_braces_pattern(r"[^{}`\n]++")
# What a template engine, a wiki or MDX reads first.
EXPRESSION = re.compile(
    rf"""
    (?<=\w=) {SCRIPT_BRACES} (?=[\s/>])               # <Tag text={{`a`}}>
    | (?<!\\) {_ON_ONE_LINE}                          # {{{{ page.url }}}}, {{props.name}}
    | (?<!\\) \[\[ [^\[\]`\n]++ \]\] (?! [(\[\]] )    # [[A page]]
    """,
    re.VERBOSE,
)

PAIRS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_LEAVES = {"Text", "Code", "InlineMath", "DisplayMath", "InlineHtml", "FootnoteReference"}
INLINE = PAIRS | _LEAVES | {"SoftBreak", "HardBreak"}


class MarkdownEvent(NamedTuple):
    name: str  # of the element, such as `Link`, or of the leaf, such as `Text`
    edge: str  # `Start` or `End` for an element. Both have all of its range
    start: int
    end: int
    data: Any


def parse_events(
    text: str, options: pyromark.Options = OPTIONS, links: BrokenLinkCallback | None = None
) -> Iterator[MarkdownEvent]:
    data = text.encode(errors="replace")
    found = pyromark.events_with_range(data.decode(), options=options, broken_link_callback=links)
    places, depth = _Places(data), 0
    for event, place in found:
        name, value = _named(event)
        edge = name if name in ("Start", "End") else ""
        if edge:
            name, value = _named(value)
            depth += 1 if edge == "Start" else -1
        if depth > MAX_DEPTH:
            raise NmtkitError(f"the Markdown nests more than {MAX_DEPTH} elements; simplify it")
        end = places[place["end"]]
        if name in ("Link", "Image") and _is_collapsed(text, places[place["start"]], end):
            end += len("[]")
        yield MarkdownEvent(name, edge, places[place["start"]], end, value)


def find_inline_start(event: MarkdownEvent, text: str) -> int:
    """Where a block's first inline begins. The range of `\\*` leaves out the backslash."""
    return event.start - (event.name == "Text" and text.endswith("\\", 0, event.start))


def mask_expressions(text: str) -> str:
    """The same length of text, in which no expression holds anything that Markdown would read."""
    return EXPRESSION.sub(lambda found: "{" + "x" * (len(found[0]) - 2) + "}", text)


def _is_collapsed(text: str, start: int, end: int) -> bool:
    """Whether the link is `[label][]`, whose range leaves out the second brackets."""
    return text.startswith("][]", end - 1) and "][" not in text[start:end]


def _named(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class _Places:
    """Turns an offset in UTF-8 into one in characters."""

    _STEP = 256

    def __init__(self, data: bytes) -> None:
        self._starts = data.translate(bytes(byte & 0xC0 != 0x80 for byte in range(256)))
        self._before = [0]
        for start in range(0, len(data), self._STEP):
            self._before.append(self._before[-1] + self._starts.count(1, start, start + self._STEP))

    def __getitem__(self, offset: int) -> int:
        step, rest = divmod(offset, self._STEP)
        return self._before[step] + self._starts.count(1, offset - rest, offset)
