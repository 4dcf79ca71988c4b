"""Several models as one: the mean of their probabilities at each step."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from nmtkit.models.card import Card
from nmtkit.search.protocol import Stepper


class Ensemble:
    def __init__(self, members: Sequence[Stepper]) -> None:
        self._members = members
        self.device = members[0].device

    def start(self, sources: Sequence[Sequence[int]]) -> list[Any]:
        return [member.start(sources) for member in self._members]

    def step(self, state: list[Any], source: Tensor, previous: Tensor) -> tuple[Tensor, list[Any]]:
        steps = [m.step(s, source, previous) for m, s in zip(self._members, state, strict=True)]
        total = torch.stack([logits for logits, _ in steps]).log_softmax(2).logsumexp(0)
        return total, [after for _, after in steps]

    def skip(self, state: list[Any], source: Tensor, previous: Tensor) -> list[Any]:
        return [m.skip(s, source, previous) for m, s in zip(self._members, state, strict=True)]

    def reorder(self, state: list[Any], rows: Tensor) -> list[Any]:
        return [m.reorder(s, rows) for m, s in zip(self._members, state, strict=True)]


def obstacle(first: Card, second: Card) -> str | None:
    """Why two models cannot be combined, if they cannot."""
    a, b = first.shape, second.shape
    if a.eager != b.eager:
        return f"{a.arch} and {b.arch} take different steps, since only one of them writes ε"
    if a.start_pads != b.start_pads:
        return f"they have {a.start_pads} and {b.start_pads} start pads"
    if a.eager and a.early_marker != b.early_marker:
        return "they place the source's end marker differently; train both with one preset"
    for name in ("languages", "codes"):
        ours, theirs = getattr(first, name), getattr(second, name)
        if ours and theirs and ours != theirs:
            return f"their {name} differ"
    if first.vocabulary.tokens != second.vocabulary.tokens:
        return "their vocabularies differ; train both on the same pairs"
    return None
