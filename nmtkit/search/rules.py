"""The search rules: what each family of models may read and write at a step.

Every array has one row for each hypothesis.
"""

from dataclasses import KW_ONLY, dataclass, field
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

_EXEMPT_TOKENS = 4.0  # source tokens free of the minimum length, since short sentences vary more
# The lag in tokens that is free, and the cost of each further one.
_USUAL_LAG, _LAG_PENALTY = 4, 1.0


class StepContext(NamedTuple):
    """Where each hypothesis stands at a step of the search."""

    step: int
    source_length: Ints
    written: Ints  # how many tokens it has, without start pads and ε
    epsilons: Ints  # how many ε it has


class AllowedTokens(NamedTuple):
    """Whether each hypothesis may write the end marker, an ε, or any other token."""

    end: Mask
    epsilon: Mask
    word: Mask


@dataclass(frozen=True)
class SearchRules:
    """The rules for encoder-decoder models, which read the whole source before they write."""

    first_word: int  # the lowest id that is neither a marker nor a placeholder
    stops: Mask  # by id: whether the token ends a sentence
    word_ends: Mask  # by id: whether it completes a word that white space will follow
    length_ratio: float  # target tokens for a source token
    least_share: float  # the share of the expected length that a translation must reach
    _: KW_ONLY
    slack: int = 10  # a translation takes at most three steps for each source token, plus these
    sums_paths: bool = False  # whether hypotheses that differ only in their ε are merged
    stops_early: bool = True  # whether a finished hypothesis that leads ends the search

    def get_forced_token(self, step: int) -> int | None:
        """Return the token that all hypotheses must write at this step, if there is one."""
        return None

    def choose_inputs(self, context: StepContext, token: Ints) -> tuple[Ints | None, Ints]:
        """Return the rows that take this step, and the source input that each is given.

        `token` is each row's source token at this step. The rows are None if they stay as they are.
        """
        return None, token

    def find_allowed(self, context: StepContext, given: Ints) -> AllowedTokens:
        """Return which kinds of token each row may write, after it was `given` that input."""
        has_room = context.written < 3 * context.source_length + self.slack
        return AllowedTokens(context.written > 0, np.zeros(len(given), bool), has_room)

    def compute_min_length(self, lengths: Ints) -> Floats:
        """Return the fewest tokens that translations of sources of these lengths must have."""
        return self.least_share * self.length_ratio * (lengths - _EXEMPT_TOKENS)

    def compute_lag_penalty(self, step: int, written: Ints) -> Floats | float:
        """Return the penalty, used only in pruning, for having written too few tokens by now."""
        return 0.0

    def compute_final_score(self, score: float, steps: int) -> float:
        """Return the score by which a hypothesis that finished after `steps` steps is ranked."""
        return score

    def get_last_read(self, step: int) -> int:
        """Return the last source position that has been read at this step."""
        return UNLIMITED


class WholePrefixRules(SearchRules):
    """The rules for an adaptive model that is shown its whole source from the first step."""

    def choose_inputs(self, context: StepContext, token: Ints) -> tuple[Ints | None, Ints]:
        return None, context.source_length + 1


@dataclass(frozen=True)
class _EagerRules(SearchRules):
    """The rules that eager models share: they read one token at each step, and may write ε."""

    start_pads: int
    start_id: int
    padding_limit: int

    def get_forced_token(self, step: int) -> int | None:
        return self.start_id if step < self.start_pads else None

    def get_last_read(self, step: int) -> int:
        return step

    def compute_lag_penalty(self, step: int, written: Ints) -> Floats:
        # In a hard sentence an ε is always cheaper than a word, and a beam would wait to the end.
        behind = self.length_ratio * (step - self.start_pads) - written
        return _LAG_PENALTY * np.maximum(behind - _USUAL_LAG, 0)


@dataclass(frozen=True)
class EarlyMarkerRules(_EagerRules):
    """The rules for an eager model that decides by itself when to stop.

    The source's end marker follows its last token at once, and ε follow the marker.
    """

    sums_paths: bool = field(default=True, kw_only=True)

    def choose_inputs(self, context: StepContext, token: Ints) -> tuple[Ints | None, Ints]:
        after = np.where(context.step == context.source_length, END_ID, EPSILON_ID)
        return None, np.where(context.step < context.source_length, token, after)

    def find_allowed(self, context: StepContext, given: Ints) -> AllowedTokens:
        reading = context.step < context.source_length
        return AllowedTokens(
            ~reading & (context.written > 0),
            reading & (context.epsilons < self.padding_limit),
            context.step < 3 * context.source_length + (self.slack + self.start_pads),
        )


@dataclass(frozen=True)
class LateMarkerRules(_EagerRules):
    """The rules of Press and Smith (2018), in which both end markers come at the same step.

    Between 0 and `spi` ε are injected into the source before its end marker.
    """

    spi: int
    stops_early: bool = field(default=False, kw_only=True)

    def choose_inputs(self, context: StepContext, token: Ints) -> tuple[Ints | None, Ints]:
        injected = context.step - context.source_length
        # A hypothesis without a token goes on regardless, so that no translation is empty.
        going = np.flatnonzero((injected < self.spi) | (context.written == 0))
        ending = np.flatnonzero((injected >= 0) & (context.written > 0))
        given = np.where(injected < 0, token, EPSILON_ID)[going]
        return np.append(going, ending), np.append(given, np.full(len(ending), END_ID))

    def find_allowed(self, context: StepContext, given: Ints) -> AllowedTokens:
        ending = given == END_ID
        may_wait = (context.written > 0) | (context.step < context.source_length)
        may_wait &= context.epsilons < self.padding_limit
        return AllowedTokens(ending, ~ending & may_wait, ~ending)

    def compute_final_score(self, score: float, steps: int) -> float:
        return score / (steps - self.start_pads)


def build_rules(config: ModelConfig, decoding: Decoding) -> SearchRules:
    """Return the search rules for a model's family: whole-sentence, adaptive or eager."""
    shape, vocabulary = config.shape, config.vocabulary
    lengths = config.profile.length_ratio, config.profile.least_length
    common = vocabulary.first_word, vocabulary.stops, vocabulary.word_ends, *lengths
    if not config.architecture.writes_epsilon:
        return WholePrefixRules(*common) if config.architecture.has_policy else SearchRules(*common)
    limit = UNLIMITED if decoding.padding_limit is None else decoding.padding_limit
    eager = shape.start_pads, vocabulary.start, limit
    if shape.early_marker:
        return EarlyMarkerRules(*common, *eager)
    return LateMarkerRules(*common, *eager, decoding.spi)
