"""Checks a model's output by its tokens and its score: too long, repetitive or unlikely."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from nmtkit.quality.issues import Issue


@dataclass(frozen=True)
class OutputLimits:
    """What a sound output of one model looks like. The defaults suit nmtkit's own models."""

    min_confidence: float  # as a token's mean log-probability
    length_ratio: float = 1.0  # output tokens for each source token
    length_range: tuple[float, float] = (0.6, 1.7)  # as shares of the expected length
    length_slack: int = 3  # further tokens, either way
    ngram: int = 3  # the tokens in a run whose repeats are counted
    repeat_factor: int = 1  # repeats that are allowed for each one in the source
    repeat_slack: int = 2  # further repeats

    def find_issues(
        self, source: Sequence[Hashable], output: Sequence[Hashable], confidence: float
    ) -> list[Issue]:
        """Report low confidence, an odd length and repetition in the tokens of one output."""
        issues = []
        if confidence < self.min_confidence:
            issues.append(Issue("low-confidence"))
        shortest, longest = (share * self.length_ratio * len(source) for share in self.length_range)
        if not shortest - self.length_slack <= len(output) <= longest + self.length_slack:
            issues.append(Issue("odd-length"))
        # Runs of tokens cannot repeat more often than single ones, which are quicker to count.
        if len(output) - len(set(output)) > self.repeat_slack:
            allowed = self.repeat_factor * self._count_repeats(source) + self.repeat_slack
            if self._count_repeats(output) > allowed:
                issues.append(Issue("repetition"))
        return issues

    def _count_repeats(self, tokens: Sequence[Hashable]) -> int:
        """Count the runs of tokens that have already occurred earlier in the sequence."""
        runs = list(zip(*(tokens[start:] for start in range(self.ngram)), strict=False))
        return len(runs) - len(set(runs))
