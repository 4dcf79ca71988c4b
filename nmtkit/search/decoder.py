"""The decoder, which translates and scores batches of ids with one model or an ensemble.

It also chooses the runtime on which each model runs.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.spool import Ints
from nmtkit.io.typed import replace_checked
from nmtkit.models.config import ModelConfig
from nmtkit.models.device import is_gpu, require_torch
from nmtkit.models.file import Model, load_model
from nmtkit.models.onnx.runtime import OnnxRuntime
from nmtkit.models.registry import MAX_SOURCE
from nmtkit.models.runtime import IdSequences, NetworkRuntime, Runtime, Scores
from nmtkit.models.settings import Policy
from nmtkit.report import log
from nmtkit.search.beam import Beam, ForcedBeam
from nmtkit.search.biases import LogitBias
from nmtkit.search.constraints import ConstraintLists
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.live import EagerStream, PrefixBeam, PrefixStream, SentenceStream
from nmtkit.search.rules import build_rules
from nmtkit.text.bpe import join

PRECISIONS = ("int8", "float32")
_MIN_GPU_WEIGHTS = 10_000_000  # a smaller model translates faster on one core
BATCH_SIZE = 512
_USUAL_LENGTH = 64  # tokens; batches of longer sentences hold fewer
EMPTY_HYPOTHESIS = Hypothesis([], [], 0.0, 0.0)

T = TypeVar("T")


def open_runtime(model: Model, device: str | None, precision: str | None = None) -> NetworkRuntime:
    """Open the runtime that suits a model, a device and a precision.

    That is ONNX Runtime on a CPU, by default in int8, and torch on a GPU or for a model without
    graphs. Unless a device is named, only a large model goes to a GPU.
    """
    if precision not in (None, *PRECISIONS):
        raise NmtkitError(f"unknown precision {precision!r}; use {' or '.join(PRECISIONS)}")
    small = sum(array.size for array in model.weights.values()) < _MIN_GPU_WEIGHTS
    gpu = is_gpu("cpu" if small and device in (None, "auto") else device)
    if model.graphs and not gpu:
        return OnnxRuntime(model, int8=precision != "float32")
    require_torch(
        f"{model.name} has no graphs, so it", ", or `nmtkit upgrade` it where torch is installed"
    )
    if precision == "int8":
        advice = "use --device cpu" if gpu else f"run `nmtkit upgrade` on {model.name}"
        log.warning("computing in float32; for int8, %s", advice)
    from nmtkit.models.torch_runtime import TorchRuntime

    return TorchRuntime(model, device if gpu else "cpu")


class Ensemble(Runtime):
    """A runtime that averages its members' probabilities. Its state is a list of their states."""

    def __init__(self, members: Sequence[Runtime]) -> None:
        self._members = members

    def _zip_members(self, state: list[Any]) -> Iterator[tuple[Runtime, Any]]:
        """Pair each member with its own part of the ensemble's state."""
        return zip(self._members, state, strict=True)

    def start(self, sources: IdSequences) -> list[Any]:
        return [member.start(sources) for member in self._members]

    def compute_distribution(
        self, state: list[Any], source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, list[Any]]:
        steps = [
            member.compute_distribution(own, source, previous)
            for member, own in self._zip_members(state)
        ]
        tables, after = zip(*steps, strict=True)
        return _average_probabilities(tables), list(after)

    def step_with_policy(
        self, state: list[Any], source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, list[Any]]:
        steps = [
            member.step_with_policy(own, source, previous)
            for member, own in self._zip_members(state)
        ]
        tables, changes, after = zip(*steps, strict=True)
        return _average_probabilities(tables), np.mean(changes, 0), list(after)

    def read(self, state: list[Any] | None, tokens: Sequence[int]) -> list[Any]:
        states = self._zip_members(state or [None] * len(self._members))
        return [member.read(own, tokens) for member, own in states]

    def restore_rows(
        self, rows: NDArray[np.bool_], before: list[Any], after: list[Any]
    ) -> list[Any]:
        states = zip(self._members, before, after, strict=True)
        return [member.restore_rows(rows, old, new) for member, old, new in states]

    def skip(self, state: list[Any], source: Ints, previous: Ints) -> list[Any]:
        return [member.skip(own, source, previous) for member, own in self._zip_members(state)]

    def reorder(self, state: list[Any], rows: Ints) -> list[Any]:
        return [member.reorder(own, rows) for member, own in self._zip_members(state)]


def _average_probabilities(log_probabilities: Sequence[Scores]) -> Scores:
    """Return the log of the mean of several distributions, each given as log-probabilities."""
    tables = np.stack(log_probabilities)
    highest = tables.max(0)  # taken out, so that no probability rounds to zero
    mean: Scores = np.log(np.exp(tables - highest).mean(0)) + highest
    return mean


def find_incompatibility(first: ModelConfig, second: ModelConfig) -> str | None:
    """Return the reason why two models cannot form an ensemble, or None if they can."""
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
        first_value, second_value = getattr(first, name), getattr(second, name)
        if first_value and second_value and first_value != second_value:
            return f"their {name} differ"
    if first.vocabulary.tokens != second.vocabulary.tokens:
        return "their vocabularies differ; train both on the same pairs"
    return None


class Decoder:
    """One model or an ensemble, with its search settings. It works on token ids.

    An ensemble uses the config of its first model.
    """

    def __init__(
        self,
        models: Sequence[Model],
        exact: bool = False,
        device: str | None = None,
        **settings: Any,
    ) -> None:
        """Open the models' runtimes, and settle the search settings.

        `settings` are `precision`, `batch_size` and fields of `Decoding`; those that are None keep
        their defaults. An `exact` search computes in float32, and does not prune by a margin.
        """
        self.config = models[0].config
        for model in models[1:]:
            if reason := find_incompatibility(self.config, model.config):
                raise NmtkitError(f"{models[0].name} and {model.name} cannot be combined: {reason}")
        precision = settings.pop("precision", None) or ("float32" if exact else None)
        if exact and precision != "float32":
            raise NmtkitError(f"an exact search computes in float32, not {precision}")
        self._members = [open_runtime(model, device, precision) for model in models]
        self.runtime: Runtime = Ensemble(self._members) if len(models) > 1 else self._members[0]
        self.batch_size = settings.pop("batch_size", None) or BATCH_SIZE
        given = {name: value for name, value in settings.items() if value is not None}
        if exact:
            given["margin"] = None
        try:
            self.settings = replace_checked(self.config.decoding, **given)
        except ValueError as error:
            raise NmtkitError(str(error)) from None
        shape, eager = self.config.shape, self.config.architecture.writes_epsilon
        if given.get("spi") and (shape.early_marker or not eager):
            log.warning("--spi has no effect: this model decides by itself when to stop")
        if "padding_limit" in given and not eager:
            log.warning("--padding-limit has no effect: this model writes no ε")

    @classmethod
    def load(
        cls, paths: Sequence[str | Path], device: str | None, exact: bool = False, **settings: Any
    ) -> "Decoder":
        return cls(list(map(load_model, paths)), exact, device, **settings)

    def with_beam(self, beam: int | None) -> "Decoder":
        """Return a decoder that shares this one's runtime, with another beam width if given."""
        decoder = copy(self)
        decoder.settings = replace(self.settings, beam=beam or self.settings.beam)
        return decoder

    def check_length(self, source: Sequence[object]) -> None:
        """Raise LineError if a source has more tokens than the model can read."""
        if len(source) > MAX_SOURCE and not self.config.architecture.writes_epsilon:
            raise LineError(
                f"{len(source):,} tokens, but {self.config.shape.arch} models read at most "
                f"{MAX_SOURCE:,}; put one sentence on each line"
            )

    def search(
        self,
        sources: IdSequences,
        nbest: int | None = None,
        constraints: ConstraintLists | None = None,
        biases: Sequence[Sequence[LogitBias]] = (),
    ) -> list[list[Hypothesis]]:
        """Return a list for each source: its best translation, or its `nbest` different ones.

        The scores are true log-probabilities only if `nbest` is given.
        """
        keep = nbest or 1
        settings, rules = self.settings, build_rules(self.config, self.settings)
        vocabulary = self.config.vocabulary
        if keep > 1:
            settings = replace(settings, beam=max(settings.beam, keep), margin=None)

        def identify(tokens: list[int]) -> object:
            return join(vocabulary.decode(tokens)) if keep > 1 else tuple(tokens)

        def run(rows: list[int]) -> list[list[Hypothesis]]:
            batch = [sources[row] for row in rows]
            required = [constraints[row] if constraints else () for row in rows]
            favoured = [biases[row] if biases else () for row in rows]
            state, scored = self.runtime.start(batch), bool(nbest)
            beam = Beam(
                self.runtime, state, rules, settings, required, keep, identify, scored, favoured
            )
            return beam.run(batch)

        return self._run_in_batches(sources, run, [EMPTY_HYPOTHESIS], settings.beam)

    def simulate(
        self,
        sources: IdSequences,
        constraints: ConstraintLists,
        arrivals: IdSequences,
        policy: Policy,
    ) -> list[Hypothesis]:
        """Return what a live search under `policy` would write for each source, in batches.

        `PrefixBeam.simulate` describes `arrivals`.
        """
        rules = build_rules(self.config, self.settings)

        def run(rows: list[int]) -> list[Hypothesis]:
            state = self.runtime.start([sources[row] for row in rows])
            required = [constraints[row] for row in rows]
            beam = PrefixBeam(self.runtime, state, rules, self.settings, required, policy)
            return beam.simulate([arrivals[row] for row in rows])

        return self._run_in_batches(sources, run, EMPTY_HYPOTHESIS, self.settings.beam)

    def score(self, sources: IdSequences, targets: IdSequences) -> list[float | None]:
        """Return log p(target | source) for each pair, or None where the source is blank."""

        def run(rows: list[int]) -> list[float | None]:
            batch = [sources[row] for row in rows]
            beam = ForcedBeam(self.runtime, self.config, batch, [targets[row] for row in rows])
            return [found[0].log_probability for found in beam.run(batch)]

        return self._run_in_batches(sources, run, None, 4)

    def embed(self, sources: IdSequences) -> list[list[float]]:
        """Return a sentence vector for each source, from the first model."""

        def run(rows: list[int]) -> list[list[float]]:
            return list(self._members[0].embed_sentences([sources[row] for row in rows]).tolist())

        return self._run_in_batches(sources, run, [], 1)

    def stream(self, max_lag: int, policy: Policy | None = None) -> SentenceStream:
        """Start the live search of one sentence: adaptive if there is a policy, or else eager."""
        rules = build_rules(self.config, self.settings)
        if policy:
            return PrefixStream(self.runtime, rules, self.settings, policy)
        return EagerStream(self.runtime, rules, self.settings, max_lag)

    def _run_in_batches(
        self, sources: IdSequences, run: Callable[[list[int]], list[T]], blank: T, beam: int
    ) -> list[T]:
        """Call `run` on the indices of each batch, and return the results in the sources' order.

        A blank source gets `blank`. The wider the `beam`, the smaller the batches.
        """
        results = [blank] * len(sources)
        for rows in _batch_by_length(sources, max(1, min(self.batch_size, 4096 // beam))):
            for row, result in zip(rows, run(rows), strict=True):
                results[row] = result
        return results


def _batch_by_length(sources: IdSequences, size: int) -> Iterator[list[int]]:
    """Yield the indices of the sources that are not blank, in batches of similar length."""
    rows: list[int] = []
    for length, row in sorted((len(source), row) for row, source in enumerate(sources) if source):
        if rows and (len(rows) + 1) * max(length, _USUAL_LENGTH) > size * _USUAL_LENGTH:
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows
