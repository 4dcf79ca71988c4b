"""What each family of models may read and write at a step. Arrays have a row a hypothesis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.card import Card
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID

Mask = NDArray[np.bool_]
UNLIMITED = 1 << 30


class Situation(NamedTuple):
    step: int
    source_length: Ints
    written: Ints  # tokens, without pads and ε
    waits: Ints  # ε


class Allowed(NamedTuple):
    end: Mask
    epsilon: Mask
    word: Mask


@dataclass(frozen=True)
class Rules:
    """For the encoder-decoders, which have read everything before they write."""

    slack: int = 10  # a translation takes at most three steps a source token, and these

    sums_paths = False  # whether hypotheses that differ only in their ε are one
    stops_early = True  # whether a finished hypothesis that leads ends the search

    def forced(self, step: int) -> int | None:
        return None

    def read(self, now: Situation, token: Ints) -> tuple[Ints | None, Ints]:
        """The rows that go on, if not just these, and the source token that each is given."""
        return None, token

    def allowed(self, now: Situation, given: Ints) -> Allowed:
        never = np.zeros(len(given), bool)
        return Allowed(now.written > 0, never, now.step < 3 * now.source_length + self.slack)

    def rank(self, score: float, steps: int) -> float:
        """What finished hypotheses are compared by."""
        return score

    def seen(self, step: int) -> int:
        """The last source position that has been read at that step."""
        return UNLIMITED


@dataclass(frozen=True)
class _Eager(Rules):
    start_pads: int = 0
    start_id: int = 0
    padding_limit: int = UNLIMITED

    def forced(self, step: int) -> int | None:
        return self.start_id if step < self.start_pads else None

    def seen(self, step: int) -> int:
        return step


@dataclass(frozen=True)
class EarlyMarker(_Eager):
    """The source's end marker follows its last token, and the model decides when to stop."""

    sums_paths = True

    def read(self, now: Situation, token: Ints) -> tuple[Ints | None, Ints]:
        after = np.where(now.step == now.source_length, END_ID, EPSILON_ID)
        return None, np.where(now.step < now.source_length, token, after)

    def allowed(self, now: Situation, given: Ints) -> Allowed:
        reading = now.step < now.source_length
        return Allowed(
            ~reading & (now.written > 0),
            reading & (now.waits < self.padding_limit),
            now.step < 3 * now.source_length + (self.slack + self.start_pads),
        )


@dataclass(frozen=True)
class LateMarker(_Eager):
    """The paper's search: both end markers come together, after 0 to `spi` injected ε."""

    spi: int = 0

    stops_early = False

    def read(self, now: Situation, token: Ints) -> tuple[Ints | None, Ints]:
        injected = now.step - now.source_length
        # One that has written nothing goes on regardless, so that no translation is empty.
        going = np.flatnonzero((injected < self.spi) | (now.written == 0))
        ending = np.flatnonzero((injected >= 0) & (now.written > 0))
        given = np.where(injected < 0, token, EPSILON_ID)[going]
        return np.append(going, ending), np.append(given, np.full(len(ending), END_ID))

    def allowed(self, now: Situation, given: Ints) -> Allowed:
        ending = given == END_ID
        may_wait = (now.written > 0) | (now.step < now.source_length)
        return Allowed(ending, ~ending & may_wait & (now.waits < self.padding_limit), ~ending)

    def rank(self, score: float, steps: int) -> float:
        return score / (steps - self.start_pads)


def rules_for(card: Card, decoding: Decoding) -> Rules:
    shape = card.shape
    if card.architecture.rules == "sentence":
        return Rules()
    limit = UNLIMITED if decoding.padding_limit is None else decoding.padding_limit
    common = {"start_pads": shape.start_pads, "start_id": card.vocabulary.start}
    if shape.early_marker:
        return EarlyMarker(padding_limit=limit, **common)
    return LateMarker(padding_limit=limit, spi=decoding.spi, **common)
