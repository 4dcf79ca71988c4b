"""What each family of models may read and write at a step. Arrays have a row a hypothesis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.settings import Decoding
from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.hypotheses import Floats

Mask = NDArray[np.bool_]
UNLIMITED = 1 << 30


_SHORT = 4.0  # tokens that do not count, since short sentences vary more
_SLACK = 10  # a translation takes at most three steps a source token, and these
_USUAL_LAG, _ARREARS = 4, 1.0  # tokens, and the charge for each further one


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

    first_word: int
    stops: Mask  # by id: whether the token ends a sentence
    word_ends: Mask  # by id: whether it completes a word that white space will follow
    length_ratio: float  # target tokens for a source token
    least_share: float  # of the expected length
    slack: int = _SLACK

    sums_paths = False  # whether hypotheses that differ only in their ε are one
    stops_early = True  # whether a finished hypothesis that leads ends the search

    def forced(self, step: int) -> int | None:
        return None

    def read(self, now: Situation, token: Ints) -> tuple[Ints | None, Ints]:
        """The rows that go on, if not just these, and the source token that each is given."""
        return None, token

    def allowed(self, now: Situation, given: Ints) -> Allowed:
        never = np.zeros(len(given), bool)
        return Allowed(now.written > 0, never, now.written < 3 * now.source_length + self.slack)

    def fewest_tokens(self, lengths: Ints) -> Floats:
        """A shorter translation has left most of its source out."""
        return self.least_share * self.length_ratio * (lengths - _SHORT)

    def arrears(self, step: int, written: Ints) -> Floats | float:
        """What hypotheses are charged, while they compete, for words they have yet to pay for."""
        return 0.0

    def rank(self, score: float, steps: int) -> float:
        """What finished hypotheses are compared by."""
        return score

    def seen(self, step: int) -> int:
        """The last source position that has been read at that step."""
        return UNLIMITED


@dataclass(frozen=True)
class WholePrefix(Rules):
    """For a model that translates from a prefix, when that is the whole sentence."""

    def read(self, now: Situation, token: Ints) -> tuple[Ints | None, Ints]:
        return None, now.source_length + 1


@dataclass(frozen=True)
class _Eager(Rules):
    start_pads: int = 0
    start_id: int = 0
    padding_limit: int = UNLIMITED

    def forced(self, step: int) -> int | None:
        return self.start_id if step < self.start_pads else None

    def seen(self, step: int) -> int:
        return step

    def arrears(self, step: int, written: Ints) -> Floats:
        # In a hard sentence an ε is always cheaper than a word, and a beam would wait to the end.
        behind = self.length_ratio * (step - self.start_pads) - written
        return _ARREARS * np.maximum(behind - _USUAL_LAG, 0)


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


def build_rules(config: ModelConfig, decoding: Decoding) -> Rules:
    shape, words = config.shape, config.vocabulary
    share = config.profile.least_length
    common = words.first_word, words.stops, words.word_ends, config.profile.length_ratio, share
    if config.architecture.rules != "eager":
        return WholePrefix(*common) if config.architecture.has_policy else Rules(*common)
    limit = UNLIMITED if decoding.padding_limit is None else decoding.padding_limit
    eager = _SLACK, shape.start_pads, words.start, limit
    if shape.early_marker:
        return EarlyMarker(*common, *eager)
    return LateMarker(*common, *eager, decoding.spi)
