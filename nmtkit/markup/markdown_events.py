"""Markdown as a stream of pyromark's events, with their ranges counted in characters."""

from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark
from pyromark.event import BrokenLinkCallback

from nmtkit.errors import NmtkitError

MAX_DEPTH = 100
OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
)

_PAIRS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_LEAVES = {"Text", "Code", "InlineMath", "DisplayMath", "InlineHtml", "FootnoteReference"}
INLINE = _PAIRS | _LEAVES | {"SoftBreak", "HardBreak"}
# A table for `bytes.translate`: 1 for each byte that begins a character in UTF-8, and otherwise 0.
_BEGINS_CHARACTER = bytes(0 if byte & 0xC0 == 0x80 else 1 for byte in range(256))


class MarkdownEvent(NamedTuple):
    """The start or end of a Markdown element, or a leaf such as text, and its source range."""

    name: str  # of the element, such as `Link`, or of the leaf, such as `Text`
    edge: str  # `Start` or `End` for an element. Both have all of its range
    start: int
    end: int
    data: Any


def parse_events(
    text: str, options: pyromark.Options = OPTIONS, links: BrokenLinkCallback | None = None
) -> Iterator[MarkdownEvent]:
    """Parse Markdown, and yield its events. `links` resolves references without a definition."""
    data = text.encode(errors="replace")
    found = pyromark.events_with_range(data.decode(), options=options, broken_link_callback=links)
    offsets = array("I", accumulate(data.translate(_BEGINS_CHARACTER), initial=0))
    depth = 0
    for event, place in found:
        name, value = _split_variant(event)
        edge = name if name in ("Start", "End") else ""
        if edge:
            name, value = _split_variant(value)
            depth += 1 if edge == "Start" else -1
        if depth > MAX_DEPTH:
            raise NmtkitError(f"the Markdown nests more than {MAX_DEPTH} elements; simplify it")
        start, end = offsets[place["start"]], offsets[place["end"]]
        is_link = name in ("Link", "Image")
        if is_link and text.startswith("][]", end - 1) and "][" not in text[start:end]:
            end += len("[]")  # the range of `[label][]` leaves these out
        yield MarkdownEvent(name, edge, start, end, value)


def find_inline_start(event: MarkdownEvent, text: str) -> int:
    """Return where a block's first inline event begins, with the backslash of a leading `\\*`."""
    is_escaped = event.name == "Text" and text.endswith("\\", 0, event.start)
    return event.start - 1 if is_escaped else event.start


def _split_variant(value: Any) -> tuple[str, Any]:
    """Split one of pyromark's values, a string or a dict of one item, into its name and data."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
