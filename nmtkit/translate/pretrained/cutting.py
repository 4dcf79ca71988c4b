"""Cuts a sentence in two, where a pretrained model could not translate it whole."""

import regex

from nmtkit.markup.segment import Segment, segment_of

# The best first, each with how far from the middle it may be, as a share of the whole.
_PLACES = (
    (regex.compile(r"(?<=[.!?;:])\s+|(?<=[。！？；：])"), 0.35),
    (regex.compile(r"(?<=[,)])\s+|\s+(?=\()|(?<=[，、])"), 0.3),
    (regex.compile(r"\s+"), 0.3),
    (regex.compile(r"\b"), 0.3),
    (regex.compile(r"(?<=.)(?=.)"), 0.5),
)


def halves(segment: Segment) -> tuple[Segment, Segment]:
    """Two parts without the white space between them. It needs two characters or spans."""
    flat = "".join([part if isinstance(part, str) else "x" for part in segment])
    middle = len(flat) / 2
    for pattern, reach in _PLACES:
        places = [m.span() for m in pattern.finditer(flat) if m.start() and m.end() < len(flat)]
        start, end = min(places, key=lambda place: abs(place[0] - middle), default=(0, 0))
        if start and abs(start - middle) <= reach * len(flat):
            break
    atoms = [atom for part in segment for atom in (part if isinstance(part, str) else [part])]
    return segment_of(atoms[:start]), segment_of(atoms[end:])
