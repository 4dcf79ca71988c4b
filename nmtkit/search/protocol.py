"""All that search knows of a model."""

from collections.abc import Sequence
from typing import Any, Protocol

import torch
from torch import Tensor


class Stepper(Protocol):
    @property
    def device(self) -> torch.device: ...

    def start(self, sources: Sequence[Sequence[int]]) -> Any:
        """A state with one row for each source."""

    def step(self, state: Any, source: Tensor, previous: Tensor) -> tuple[Tensor, Any]:
        """(rows, outputs) logits, which the caller may overwrite, and the new state."""

    def skip(self, state: Any, source: Tensor, previous: Tensor) -> Any:
        """The new state alone, for a step whose token is forced."""

    def reorder(self, state: Any, rows: Tensor) -> Any:
        """The state of these rows, which may repeat."""
