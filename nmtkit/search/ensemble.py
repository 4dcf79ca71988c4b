"""Several models as one: the mean of their probabilities at each step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.engine import Engine, IdSequences, Scores


class Ensemble(Engine):
    """An engine whose state is the list of its members' states."""

    def __init__(self, members: Sequence[Engine]) -> None:
        self._members = members

    def _each(self, state: list[Any]) -> "zip[tuple[Engine, Any]]":
        return zip(self._members, state, strict=True)

    def start(self, sources: IdSequences) -> list[Any]:
        return [member.start(sources) for member in self._members]

    def distribution(
        self, state: list[Any], source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, list[Any]]:
        steps = [member.distribution(own, source, previous) for member, own in self._each(state)]
        tables, after = zip(*steps, strict=True)
        return _mean(tables), list(after)

    def policy_step(
        self, state: list[Any], source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, list[Any]]:
        steps = [member.policy_step(own, source, previous) for member, own in self._each(state)]
        tables, changes, after = zip(*steps, strict=True)
        return _mean(tables), np.mean(changes, 0), list(after)

    def read(self, state: list[Any] | None, tokens: Sequence[int]) -> list[Any]:
        states = self._each(state or [None] * len(self._members))
        return [member.read(own, tokens) for member, own in states]

    def hold(self, rows: NDArray[np.bool_], before: list[Any], after: list[Any]) -> list[Any]:
        states = zip(self._members, before, after, strict=True)
        return [member.hold(rows, old, new) for member, old, new in states]

    def skip(self, state: list[Any], source: Ints, previous: Ints) -> list[Any]:
        return [member.skip(own, source, previous) for member, own in self._each(state)]

    def reorder(self, state: list[Any], rows: Ints) -> list[Any]:
        return [member.reorder(own, rows) for member, own in self._each(state)]


def _mean(log_probabilities: Sequence[Scores]) -> Scores:
    tables = np.stack(log_probabilities)
    highest = tables.max(0)  # taken out, so that no probability rounds to zero
    mean: Scores = np.log(np.exp(tables - highest).mean(0)) + highest
    return mean


def obstacle(first: ModelConfig, second: ModelConfig) -> str | None:
    """Why two models cannot be combined, if they cannot."""
    a, b = first.shape, second.shape
    eager = first.architecture.writes_epsilon
    if eager != second.architecture.writes_epsilon:
        return f"{a.arch} and {b.arch} take different steps, since only one of them writes ε"
    if first.architecture.has_policy != second.architecture.has_policy:
        return f"{a.arch} and {b.arch} take different steps, since only one of them has a policy"
    if a.start_pads != b.start_pads:
        return f"they have {a.start_pads} and {b.start_pads} start pads"
    if eager and a.early_marker != b.early_marker:
        return "they place the source's end marker differently; train both with one preset"
    for name in ("languages", "codes"):
        ours, theirs = getattr(first, name), getattr(second, name)
        if ours and theirs and ours != theirs:
            return f"their {name} differ"
    if first.vocabulary.tokens != second.vocabulary.tokens:
        return "their vocabularies differ; train both on the same pairs"
    return None
