"""How well a part fits an earlier version of a text, or a text in the other language."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from nmtkit.formats.record import ANY_PLACE, SKETCH_BITS, Part, RecordRow, compute_sketch
from nmtkit.update.matching import SIMILAR, group_items

SOURCE, TARGET = 0, 1  # the sides of a row
HEADING, OPENING_MARKUP = f"{ANY_PLACE}h1", f"{ANY_PLACE}<"  # two of `get_family`'s results

_SAME_FRAME = 0.2  # the score for a cue's timing or a heading's anchor that has stayed
_OTHER_KIND = 0.5  # the score for a rewritten text that has also become another kind of block
_LENGTH_RATIO, _LENGTH_SLACK = 3, 30  # beyond which a text is hardly another's translation
# What a translation repeats: code, addresses and numbers.
_LITERAL = re.compile(r"""`[^`]+`|(?<=\]\()[^\s)]+|(?<=href=["'])[^"']+|https?://[^\s)"]+|\d+""")
_FAMILIES = {ANY_PLACE + kind: f"{ANY_PLACE}p" for kind in ("li", "blockquote", "text")}
_FAMILIES |= {f"{ANY_PLACE}h{level}": HEADING for level in range(2, 7)}
_SINGLE_MARKUP = tuple(
    OPENING_MARKUP + name for name in ("rule", "meta", "hr", "link", "base", "/")
)


def get_family(key: str) -> str:
    """Return one key for all of a page's kinds of prose, of heading, or of opening markup."""
    if key.startswith(OPENING_MARKUP) and not key.startswith(_SINGLE_MARKUP):
        return OPENING_MARKUP
    return _FAMILIES.get(key, key)


def compare_keys(one: str, other: str) -> float:
    """Score from 0 to 100 how alike two keys are, whatever their case and their separators."""
    return fuzz.ratio(one, other, processor=default_process)


def find_minor_fields(parts: Sequence[Part]) -> set[int]:
    """Return the fields that do not identify their list item, if it has another that does.

    They are numbers, which may count the items, and values that several items share.
    """
    items = group_items({n: part.key for n, part in enumerate(parts)})
    counts = Counter((parts[n].key, parts[n].text) for n in items)
    unique = (n for n in items if counts[parts[n].key, parts[n].text] == 1)
    telling = {n for n in unique if any(map(str.isalpha, parts[n].text))}
    return {n for n in items.keys() - telling if not telling.isdisjoint(items[n].values())}


class PartComparer:
    """The scores for the parts of one file, with a cache of what they need of each text."""

    def __init__(self) -> None:
        self._sketch = cache(lambda text: int(compute_sketch(text), 16))
        self.find_literals = cache(lambda text: frozenset(_LITERAL.findall(text)))

    def compute_likeness(self, row: RecordRow, side: int, part: Part) -> float:
        """Compare a part with one side of a row: 1 if the texts are equal, near 0 if unrelated."""
        if get_family(row.key) != get_family(part.key):
            return 0
        try:
            difference = int(row.sketches[side], 16) ^ self._sketch(part.text)
        except ValueError:  # the row has no sketch
            return 0
        return max(0, 1 - 2 * difference.bit_count() / SKETCH_BITS)

    def score_change(self, row: RecordRow, side: int, part: Part) -> float:
        """Score a part as a changed version of a row's. One similar pair outweighs two others."""
        if get_family(row.key) != get_family(part.key):
            return 0
        likeness = self.compute_likeness(row, side, part)
        if likeness < SIMILAR and row.key != part.key:
            return _OTHER_KIND if side == TARGET else 0
        bonus = _SAME_FRAME if part.frame and row.frame == part.frame_fingerprint else 0
        return 1 + bonus + (4 * likeness if likeness >= SIMILAR else likeness**2)

    def score_translation(self, source: Part, target: Part) -> float:
        """Score a text as another's translation, from -1 to 1. Below 0, it is unlikely to be."""
        one, other = self.find_literals(source.text), self.find_literals(target.text)
        shared = len(one & other) / len(one | other) if one or other else 0.5
        ratio = (len(source.text) + _LENGTH_SLACK) / (len(target.text) + _LENGTH_SLACK)
        return max(-1, shared - 0.25 - abs(log(ratio, _LENGTH_RATIO)) / 2)

    def has_evidence(self, source: Part, target: Part) -> bool:
        """Tell whether two parts share a literal, a heading's anchor or a cue's timing."""
        if source.frame == target.frame and source.frame[:1] not in ("", "<", "|"):
            return True
        return not self.find_literals(source.text).isdisjoint(self.find_literals(target.text))
