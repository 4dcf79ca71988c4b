"""The reasons to doubt a translation."""

from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.models.config import ModelConfig
from nmtkit.quality.issues import Issue, report_words
from nmtkit.quality.review import FOREIGN
from nmtkit.search.hypotheses import Hypothesis

_UNKNOWN_SHARE = 0.12  # of the words; one unknown word counts only in a very short sentence
_FOREIGN_SHARE = 0.6
_SHORTEST, _LONGEST, _SLACK = 0.6, 1.7, 3  # shares of the expected length, and tokens
_UNTUNED_CONFIDENCE = -1.5
UNSURE = Issue("low-confidence")


def measure_confidence(hypothesis: Hypothesis) -> float:
    """The mean log-probability of a translation's tokens and its end marker."""
    return hypothesis.log_probability / (len(hypothesis.tokens) + 1)


def _repeats(tokens: list[int]) -> int:
    """How many of its runs of three tokens have come before."""
    return max(len(tokens) - 2, 0) - len(set(zip(tokens, tokens[1:], tokens[2:], strict=False)))


class Doubts:
    """Examines one model's translations."""

    def __init__(self, config: ModelConfig) -> None:
        self._ratio = config.profile.length_ratio
        self._threshold = config.decoding.confidence or _UNTUNED_CONFIDENCE
        self._target_only = frozenset(config.vocabulary.target_only)

    def of(self, sentence: EncodedSentence, hypothesis: Hypothesis) -> list[Issue]:
        unknown, ids, tokens = sentence.unknown, sentence.ids, hypothesis.tokens
        words, reasons = max(sentence.words, len(unknown), 1), []
        swapped = sum(map(self._target_only.__contains__, ids)) > len(ids) / 4 + 1
        if swapped or (len(unknown) > 2 and len(unknown) > _FOREIGN_SHARE * words):
            reasons.append(FOREIGN)
        elif len(unknown) > _UNKNOWN_SHARE * words and (len(unknown) > 1 or words < 4):
            reasons += report_words("unknown-words", unknown)
        if not ids:
            return reasons
        if measure_confidence(hypothesis) < self._threshold:
            reasons.append(UNSURE)
        expected = self._ratio * len(ids)
        if not _SHORTEST * expected - _SLACK <= len(tokens) <= _LONGEST * expected + _SLACK:
            reasons.append(Issue("odd-length"))
        # Runs of tokens cannot repeat more often than single ones, which are quicker to count.
        if len(tokens) - len(set(tokens)) > 2 and _repeats(tokens) > _repeats(ids) + 2:
            reasons.append(Issue("repetition"))
        return reasons
