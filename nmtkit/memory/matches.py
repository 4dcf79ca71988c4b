"""What a backend is told of the memory."""

from typing import NamedTuple

from nmtkit.markup.segment import Segment


class Match(NamedTuple):
    """An old translation of a sentence like this one, cut wherever the source has changed.

    The first piece opens the sentence and the last one ends it, so these two may be empty. Pieces
    have no tags, and no spans but the request's own.
    """

    similarity: float  # from 0 to 1
    pieces: tuple[Segment, ...]
