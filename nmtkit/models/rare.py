"""A cheap guess at the best logit among the rare tokens, which int8 scores only where it must."""

from typing import NamedTuple

import numpy as np

from nmtkit.models.engine import Scores

COMMON = 1024  # tokens; a vocabulary is in order of frequency, until it is fine-tuned
_DEVIATIONS = 6.0


def worth_cutting(outputs: int) -> bool:
    return outputs > 2 * COMMON


class Rare(NamedTuple):
    """The output layer's rows beyond the common ones, in brief."""

    embedding: Scores  # their mean
    bias: float  # the log of their priors' sum
    spread: Scores  # |x · spread| is `_DEVIATIONS` standard deviations of their logits
    share: float  # the log of one token's share of them

    @classmethod
    def of(cls, weight: Scores, bias: Scores) -> "Rare":
        mean = weight[COMMON:].mean(0)
        centred = weight[COMMON:] - mean
        variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
        spread = axes * _DEVIATIONS * np.sqrt(np.maximum(variances, 0))
        return cls(mean, np.logaddexp.reduce(bias[COMMON:]), spread, -np.log(len(centred)))

    def guess(self, x: Scores) -> Scores:
        """For each row of the layer's input. `onnx.output` computes the same inside a program."""
        deviations = np.linalg.norm(x @ self.spread, axis=1)
        found: Scores = x @ self.embedding + self.bias + self.share + deviations
        return found
