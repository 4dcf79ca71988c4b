"""Edits a file's text in place, so that all else keeps its bytes."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """New text for a stretch of the file."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap."""
    parts, position = [], 0
    for edit in sorted(edits):
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])
