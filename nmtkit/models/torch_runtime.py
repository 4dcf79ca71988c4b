"""The runtime that runs a network with torch, on a CPU or a GPU."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nmtkit.io.spool import Ints
from nmtkit.models.device import choose_device
from nmtkit.models.file import Model
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.layers import EncoderMemory
from nmtkit.models.networks.network import load_network, prepare_for_stepping
from nmtkit.models.runtime import (
    Candidates,
    NetworkRuntime,
    Parts,
    Scores,
    SearchState,
    StepQuery,
    arrange_in_grid,
)

_MAX_NUMPY_CANDIDATES = 16  # beyond this, torch's topk beats NumPy on a CPU too


@contextmanager
def _use_full_precision() -> Iterator[None]:
    """Make cuDNN's LSTM compute in full float32 inside the block.

    By default it rounds its products to ten bits, which makes a score depend on its batch.
    """
    cudnn: Any = torch.backends.cudnn
    before, cudnn.rnn.fp32_precision = cudnn.rnn.fp32_precision, "ieee"
    try:
        yield
    finally:
        cudnn.rnn.fp32_precision = before


class TorchRuntime(NetworkRuntime):
    def __init__(self, model: Model, device: str | None) -> None:
        super().__init__(model.config)
        self._device = choose_device(device)
        self._network = load_network(model).to(self._device)
        prepare_for_stepping(self._network)

    def _to_tensor(self, array: Ints) -> Tensor:
        return torch.from_numpy(array).to(self._device)

    @torch.inference_mode()
    @_use_full_precision()
    def encode(self, source: Ints) -> tuple[Parts, Parts]:
        return self._network.encode(self._to_tensor(source))

    @torch.inference_mode()
    @_use_full_precision()
    def summarise(self, source: Ints) -> Scores:
        return self.to_numpy(self._network.summarise(self._to_tensor(source)))

    def make_zeros(self, like: Tensor, shape: Sequence[int]) -> Tensor:
        return like.new_zeros(shape)

    def to_numpy(self, part: Tensor) -> Scores:
        return part.cpu().numpy()

    @torch.inference_mode()
    def take(self, parts: Parts, rows: Ints) -> Parts:
        index = self._to_tensor(rows)
        return tuple(part.index_select(0, index) for part in parts)

    def _build_inputs(
        self, state: SearchState, source: Ints, previous: Ints
    ) -> tuple[Tensor, Tensor, Parts, EncoderMemory | None]:
        """Return the arguments of the network's `forward` for one step."""
        memory = None
        if state.memory:
            memory = EncoderMemory(*state.memory, *map(self._to_tensor, arrange_in_grid(state)))
        source_ids, previous_ids = map(self._to_tensor, (source[:, None], previous[:, None]))
        return source_ids, previous_ids, state.rows, memory

    def _score_step(
        self, state: SearchState, source: Ints, previous: Ints, normalised: bool
    ) -> tuple[Tensor, SearchState]:
        """Take a step, and return the logits or log-probabilities on the device, and the state."""
        output = self._network.forward(*self._build_inputs(state, source, previous))
        scores = self._network.embeddings.compute_logits(output.features.squeeze(1))
        if normalised:
            torch.log_softmax(scores, 1, out=scores)
        return scores, state._replace(rows=output.state)

    @torch.inference_mode()
    def skip(self, state: SearchState, source: Ints, previous: Ints) -> SearchState:
        output = self._network.forward(*self._build_inputs(state, source, previous))
        return state._replace(rows=output.state)

    @torch.inference_mode()
    def compute_distribution(
        self, state: SearchState, source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, SearchState]:
        scores, state = self._score_step(state, source, previous, normalised)
        return self.to_numpy(scores), state

    @torch.inference_mode()
    @_use_full_precision()
    def read(self, state: SearchState | None, tokens: Sequence[int]) -> SearchState:
        assert isinstance(self._network, Adaptive)
        if state:
            before = state.rows, state.memory, state.encoder
        else:
            before = self._network.make_empty_states(1)
        rows, memory, encoder = self._network.extend(self._to_tensor(np.array([tokens])), *before)
        return SearchState(rows, memory, np.arange(1), encoder)

    @torch.inference_mode()
    def step_with_policy(
        self, state: SearchState, source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, SearchState]:
        assert isinstance(self._network, Adaptive)
        inputs = self._build_inputs(state, source, previous)
        scores, change, rows = self._network.step_with_policy(*inputs)
        return scores.cpu().numpy(), change.cpu().numpy(), state._replace(rows=rows)

    @torch.inference_mode()
    def restore_rows(
        self, rows: NDArray[np.bool_], before: SearchState, after: SearchState
    ) -> SearchState:
        index = self._to_tensor(np.flatnonzero(rows))
        parts = zip(before.rows, after.rows, strict=True)
        restored = tuple(new.index_copy(0, index, old[index]) for old, new in parts)
        return after._replace(rows=restored)

    def step(
        self, state: SearchState, source: Ints, previous: Ints, query: StepQuery
    ) -> tuple[Candidates, SearchState]:
        """Run one step, and on a GPU choose its candidates there."""
        if query.policy or (self._device.type == "cpu" and query.best <= _MAX_NUMPY_CANDIDATES):
            return super().step(state, source, previous, query)
        with torch.inference_mode():  # choose on the device, and bring back only the few
            scores, state = self._score_step(state, source, previous, query.normalised)
            words = scores[:, query.first_word :]
            best = words.topk(min(query.best, words.shape[1])).indices + query.first_word
            tokens = torch.cat([self._to_tensor(query.asked), best], 1)
            found = tokens.cpu().numpy(), scores.gather(1, tokens).double().cpu().numpy()
        return Candidates(*found), state
