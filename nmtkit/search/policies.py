"""From what a user asks for to the policy of a live search."""

import numpy as np

from nmtkit.errors import NmtkitError
from nmtkit.models.settings import Decoding, Policy
from nmtkit.report import log

_UNTUNED = Policy(threshold=-4.0, pull=0.45)
_RIGID = 1e6  # a pull against which the model's own opinion counts for nothing
_CLOSE = 1.0  # BLEU


def wait_k(k: int) -> Policy:
    """Read until `k` words ahead of the translation, and then keep pace (Ma et al. 2019)."""
    return Policy(threshold=-_RIGID * (k - 0.5), pull=_RIGID)


def for_latency(decoding: Decoding, latency: float | None) -> Policy:
    """The policy with that mean lag, or else the quickest that is close to the best."""
    curve = decoding.curve
    if latency is None:
        best = max((point.bleu for point in curve), default=0)
        return next((point for point in curve if point.bleu >= best - _CLOSE), _UNTUNED)
    if not curve:
        raise NmtkitError("the model's lag has not been measured; run `nmtkit tune` on it first")
    lags = [point.latency for point in curve]
    if not lags[0] - 0.25 <= latency <= lags[-1] + 0.25:
        log.warning("the model's lag ranges from %.1f to %.1f words only", lags[0], lags[-1])
    threshold = float(np.interp(latency, lags, [point.threshold for point in curve]))
    return Policy(threshold, curve[0].pull)
