"""What all formats do: translate the texts that they found, and put them into the file."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from nmtkit.translate.review import Translate, Translation

BATCH = 4096  # lines
_LINE_BREAKS = re.compile(r"[\x00-\x08\n-\x1f\x85\u2028\u2029]+")


class Invalid(Exception):
    """A translation cannot go into its document. The message is the reason, for the review."""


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


def translations_of(texts: Iterable[str], translate: Translate) -> dict[str, Translation]:
    """Each distinct text's translation, as one line without white space at its ends."""
    found = {}
    distinct = iter(dict.fromkeys(texts))
    while batch := list(islice(distinct, BATCH)):
        results = translate([unicodedata.normalize("NFC", text) for text in batch])
        for text, result in zip(batch, results, strict=True):
            found[text] = result._replace(text=_LINE_BREAKS.sub(" ", result.text).strip())
    return found
