"""Chooses the engine for a model.

Several models as one: the mean of their probabilities at each step.

One model or an ensemble with its search settings, at work on lists of sentences.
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
from nmtkit.search.biases import MatchBias, WordBias
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.live import EagerStream, PrefixBeam, PrefixStream, SentenceStream
from nmtkit.search.rules import build_rules
from nmtkit.text.bpe import join

PRECISIONS = ("int8", "float32")
_WORTH_A_GPU = 10_000_000  # weights; a smaller model translates faster on one core


def open_runtime(model: Model, device: str | None, precision: str | None = None) -> NetworkRuntime:
    """ONNX Runtime on a CPU, by default in int8; torch on a GPU, and for a model without graphs.

    Unless a device is named, only a large model goes to a GPU.
    """
    if precision not in (None, *PRECISIONS):
        raise NmtkitError(f"unknown precision {precision!r}; use {' or '.join(PRECISIONS)}")
    small = sum(array.size for array in model.weights.values()) < _WORTH_A_GPU
    gpu = is_gpu("cpu" if small and device in (None, "auto") else device)
    if model.graphs and not gpu:
        return OnnxRuntime(model, int8=precision != "float32")
    require_torch(
        f"{model.name} has no graphs, so it", ", or `nmtkit upgrade` it where torch is installed"
    )
    if precision == "int8":
        cure = "use --device cpu" if gpu else f"run `nmtkit upgrade` on {model.name}"
        log.warning("computing in float32; for int8, %s", cure)
    from nmtkit.models.torch_runtime import TorchRuntime

    return TorchRuntime(model, device if gpu else "cpu")


class Ensemble(Runtime):
    """An engine whose state is the list of its members' states."""

    def __init__(self, members: Sequence[Runtime]) -> None:
        self._members = members

    def _each(self, state: list[Any]) -> "zip[tuple[Runtime, Any]]":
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


T = TypeVar("T")
Slots = Sequence[Sequence[PlaceholderConstraint]]

BATCH_SIZE = 512
_USUAL_LENGTH = 64  # tokens; batches of longer sentences hold fewer
EMPTY_HYPOTHESIS = Hypothesis([], [], 0.0, 0.0)


class Decoder:
    """Translates and scores ids. The first model's config speaks for all."""

    def __init__(
        self,
        models: Sequence[Model],
        exact: bool = False,
        device: str | None = None,
        **settings: Any,
    ) -> None:
        """`settings` that are not None replace the first model's `Decoding` defaults."""
        self.config = models[0].config
        for model in models[1:]:
            if reason := obstacle(self.config, model.config):
                raise NmtkitError(f"{models[0].name} and {model.name} cannot be combined: {reason}")
        precision = settings.pop("precision", None) or ("float32" if exact else None)
        if exact and precision != "float32":
            raise NmtkitError(f"an exact search computes in float32, not {precision}")
        self._members = [open_runtime(model, device, precision) for model in models]
        self.engine: Runtime = Ensemble(self._members) if len(models) > 1 else self._members[0]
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
        """One that shares this one's engine, and has that width if it is given."""
        decoder = copy(self)
        decoder.settings = replace(self.settings, beam=beam or self.settings.beam)
        return decoder

    def check_length(self, source: Sequence[object]) -> None:
        if len(source) > MAX_SOURCE and not self.config.architecture.writes_epsilon:
            raise LineError(
                f"{len(source):,} tokens, but {self.config.shape.arch} models read at most "
                f"{MAX_SOURCE:,}; put one sentence on each line"
            )

    def search(
        self,
        sources: IdSequences,
        nbest: int | None = None,
        slots: Slots | None = None,
        hints: Sequence[Sequence[MatchBias | WordBias]] = (),
    ) -> list[list[Hypothesis]]:
        """Each source's best translation, or its `nbest` different ones with true scores."""
        keep = nbest or 1
        settings, rules = self.settings, build_rules(self.config, self.settings)
        vocabulary = self.config.vocabulary
        if keep > 1:
            settings = replace(settings, beam=max(settings.beam, keep), margin=None)

        def spelling(tokens: list[int]) -> object:
            return join(vocabulary.decode(tokens)) if keep > 1 else tuple(tokens)

        def run(rows: list[int]) -> list[list[Hypothesis]]:
            batch = [sources[row] for row in rows]
            state, own = self.engine.start(batch), [slots[row] if slots else () for row in rows]
            hinted = [hints[row] if hints else () for row in rows]
            scored = bool(nbest)
            beam = Beam(self.engine, state, rules, settings, own, keep, spelling, scored, hinted)
            return beam.run(batch)

        return self._batched(sources, run, [EMPTY_HYPOTHESIS], settings.beam)

    def simulate(
        self, sources: IdSequences, slots: Slots, arrivals: IdSequences, policy: Policy
    ) -> list[Hypothesis]:
        """What `stream` would give for each source, found in batches. See `PrefixBeam`."""
        rules = build_rules(self.config, self.settings)

        def run(rows: list[int]) -> list[Hypothesis]:
            state, own = self.engine.start([sources[i] for i in rows]), [slots[i] for i in rows]
            beam = PrefixBeam(self.engine, state, rules, self.settings, own, policy)
            return beam.simulate([arrivals[row] for row in rows])

        return self._batched(sources, run, EMPTY_HYPOTHESIS, self.settings.beam)

    def score(self, sources: IdSequences, targets: IdSequences) -> list[float | None]:
        """log p(target | source), or None where the source is blank."""

        def run(rows: list[int]) -> list[float | None]:
            batch = [sources[row] for row in rows]
            beam = ForcedBeam(self.engine, self.config, batch, [targets[row] for row in rows])
            return [found[0].log_probability for found in beam.run(batch)]

        return self._batched(sources, run, None, 4)

    def embed(self, sources: IdSequences) -> list[list[float]]:
        def run(rows: list[int]) -> list[list[float]]:
            return list(self._members[0].sentence_vectors([sources[row] for row in rows]).tolist())

        return self._batched(sources, run, [], 1)

    def stream(self, max_lag: int, policy: Policy | None = None) -> SentenceStream:
        rules = build_rules(self.config, self.settings)
        if policy:
            return PrefixStream(self.engine, rules, self.settings, policy)
        return EagerStream(self.engine, rules, self.settings, max_lag)

    def _batched(
        self, sources: IdSequences, run: Callable[[list[int]], list[T]], blank: T, beam: int
    ) -> list[T]:
        results = [blank] * len(sources)
        for rows in _batches(sources, max(1, min(self.batch_size, 4096 // beam))):
            for row, result in zip(rows, run(rows), strict=True):
                results[row] = result
        return results


def _batches(sources: IdSequences, size: int) -> Iterator[list[int]]:
    """The rows that are not blank, grouped by length."""
    rows: list[int] = []
    for length, row in sorted((len(source), row) for row, source in enumerate(sources) if source):
        if rows and (len(rows) + 1) * max(length, _USUAL_LENGTH) > size * _USUAL_LENGTH:
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows
