"""A pretrained model's weights as they are stored: a shared base, an adapter and an int8 copy.

The float32 matrices are the base's, plus what fine-tuning has learned, which is the *adapter*: two
low-rank factors for each linear layer, and the embeddings of new tokens. The base lies in the
user's store (`bases.py`). Translating needs neither of them, but only their sum in int8.
Every array has the name that CTranslate2 gives it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays, select_arrays
from nmtkit.models.pretrained.bases import BaseReference, HubSource, fetch_base, store_base
from nmtkit.report import log

Weights = Mapping[str, NDArray[Any]]  # tied weights are one array under several names

_SCALE = "_scale"  # ends the name of an int8 matrix's scales
_INT8_LIMIT = np.float32(127)


class LoraFactors(NamedTuple):
    """The low-rank update of one matrix, which is `up @ down`."""

    up: NDArray[Any]  # (outputs, rank)
    down: NDArray[Any]  # (rank, inputs)


def untie_weights(weights: Weights) -> tuple[Arrays, dict[str, str]]:
    """Return each array once under its first name, and that first name for each other name."""
    first_names: dict[int, str] = {}
    for name in sorted(weights):
        first_names.setdefault(id(weights[name]), name)
    arrays = {name: weights[name] for name in first_names.values()}
    others = sorted(weights.keys() - arrays.keys())
    return arrays, {name: first_names[id(weights[name])] for name in others}


def tie_weights(arrays: Arrays, aliases: Mapping[str, str]) -> Arrays:
    """Return the arrays under their own names and under their aliases."""
    return arrays | {alias: arrays[name] for alias, name in aliases.items()}


def quantise_matrices(matrices: Weights) -> Arrays:
    """Round each matrix to int8, and add the scale of each of its rows under NAME_scale.

    The arithmetic is CTranslate2's own, so the result is what it would make of float32 weights.
    """
    quantised: Arrays = {}
    for name, matrix in matrices.items():
        largest = np.abs(matrix).max(1)
        # A row of zeros, or one so near to zero that its scale would overflow, is left unscaled.
        scale = _INT8_LIMIT / np.where(largest < 1e-36, _INT8_LIMIT, largest)
        quantised[name] = np.rint(matrix * scale[:, None]).astype(np.int8)
        quantised[name + _SCALE] = scale
    return quantised


def dequantise_matrices(quantised: Arrays) -> Arrays:
    """Return the float32 matrices that the result of `quantise_matrices` stands for."""
    names = [name for name in quantised if not name.endswith(_SCALE)]
    return {name: quantised[name] / quantised[name + _SCALE][:, None] for name in names}


@dataclass(frozen=True, eq=False)
class SplitWeights(Weights):
    """A model's weights in their stored parts, which also read as one mapping of float32 weights.

    The base is fetched only when the float32 weights are first asked for.
    """

    base: BaseReference
    small_arrays: Arrays  # what CTranslate2 does not quantise: norms, biases, positions, settings
    aliases: dict[str, str]
    adapter: Arrays  # `up/NAME` and `down/NAME` in int8, and `rows/NAME` in float32
    int8_matrices: Arrays  # empty for a file that is not standalone
    name: str  # the model's, for messages
    base_matrices: Arrays | None = None  # the base itself, where it is in memory already

    @classmethod
    def from_float32(cls, weights: Weights, source: HubSource | None, name: str) -> Self:
        """Make whole float32 weights a base with no adapter, and put that base into the store."""
        arrays, aliases = untie_weights(weights)
        matrices = {name: array for name, array in arrays.items() if name.endswith("weight")}
        small_arrays = {name: array for name, array in arrays.items() if name not in matrices}
        return cls(store_base(matrices, source), small_arrays, aliases, {}, {}, name, matrices)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._float32_weights[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._float32_weights)

    def __len__(self) -> int:
        return len(self._float32_weights)

    @property
    def lora_factors(self) -> dict[str, LoraFactors]:
        """The adapter's low-rank update for each matrix that has one, in float32."""
        up, down = (dequantise_matrices(select_arrays(self.adapter, s)) for s in ("up", "down"))
        return {name: LoraFactors(up[name], down[name]) for name in up}

    def quantise(self) -> Arrays:
        """Return the matrices in int8 with their scales: the stored ones, or else new ones."""
        return self.int8_matrices or quantise_matrices(self._merge_matrices())

    def ensure_base(self) -> Self:
        """Return these weights with a base at hand. If it is lost, the int8 copy becomes one."""
        if self._fetched_base is not None:
            return self
        return self.from_float32(self, None, self.name)

    def build_frozen_weights(self) -> Arrays:
        """Return the float32 weights without the low-rank updates, as fine-tuning freezes them."""
        return tie_weights(self.small_arrays | self._extend_base(), self.aliases)

    def replace_adapter(self, factors: Mapping[str, LoraFactors], extended: Weights) -> Self:
        """Return the weights of a fine-tuned model that has the same base as these.

        `extended` has the embeddings and biases of new tokens. The factors are rounded to
        int8, which changes a weight by far less than quantising the whole matrix does.
        """
        adapter = quantise_matrices({f"up/{name}": up for name, (up, _) in factors.items()})
        adapter |= quantise_matrices({f"down/{name}": down for name, (_, down) in factors.items()})
        base = self._require_base()
        for name, matrix in base.items():
            if len(extended[name]) > len(matrix):
                adapter[f"rows/{name}"] = extended[name][len(matrix) :]
        small_arrays = {name: extended[name] for name in self.small_arrays}
        return replace(
            self, small_arrays=small_arrays, adapter=adapter, int8_matrices={}, base_matrices=base
        )

    @cached_property
    def _fetched_base(self) -> Arrays | None:
        """The base's matrices, or None if they are lost."""
        return self.base_matrices or fetch_base(self.base)

    @cached_property
    def _float32_weights(self) -> Arrays:
        """All weights under all their names. If the base is lost, they come from the int8 copy."""
        if self._fetched_base is None and self.int8_matrices:
            log.warning(
                "the float32 base of %s is missing from %s, so its int8 weights are used; "
                "to restore the base, run `nmtkit import` on the original model",
                *(self.name, self.base.path.parent),
            )
            matrices = dequantise_matrices(self.int8_matrices)
        else:
            matrices = self._merge_matrices()
        return tie_weights(self.small_arrays | matrices, self.aliases)

    def _require_base(self) -> Arrays:
        """Return the base's matrices, or raise an error that says how to restore them."""
        if self._fetched_base is None:
            advice = (
                "try again with the network, or run `nmtkit import` on a copy of that model"
                if self.base.source
                else "run `nmtkit import` on the original model, with any -o, to restore it"
            )
            raise NmtkitError(
                f"{self.name} is not standalone, and its base is missing from "
                f"{self.base.path.parent}; {advice}. A published model needs no base, so "
                "`make clean` and then `make publish WARM=yes` go on from that one"
            )
        return self._fetched_base

    def _extend_base(self) -> Arrays:
        """Return the base's matrices, with the new tokens' rows appended to the embeddings."""
        base, rows = self._require_base(), select_arrays(self.adapter, "rows")
        return base | {name: np.concatenate([base[name], rows[name]]) for name in rows}

    def _merge_matrices(self) -> Arrays:
        """Return the base's matrices with the whole adapter applied."""
        matrices = self._extend_base()
        for name, (up, down) in self.lora_factors.items():
            matrices[name] = matrices[name] + up @ down
        return matrices
