"""One model or an ensemble with its search settings, at work on lists of sentences."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.typed import changed
from nmtkit.models.choice import open_engine
from nmtkit.models.engine import Engine, IdSequences
from nmtkit.models.file import Model, load_model
from nmtkit.models.registry import MAX_SOURCE
from nmtkit.models.settings import Policy
from nmtkit.report import log
from nmtkit.search.beam import Beam
from nmtkit.search.constraints import Slot
from nmtkit.search.ensemble import Ensemble, obstacle
from nmtkit.search.forced import ForcedBeam
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.prefix import PrefixBeam
from nmtkit.search.rules import rules_for
from nmtkit.search.steering import Hint, Wish
from nmtkit.search.stream import EagerStream, PrefixStream, SentenceStream
from nmtkit.text.bpe import join

T = TypeVar("T")
Slots = Sequence[Sequence[Slot]]

BATCH_SIZE = 512
_USUAL_LENGTH = 64  # tokens; batches of longer sentences hold fewer
NOTHING = Hypothesis([], [], 0.0, 0.0)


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
        self._members = [open_engine(model, device, precision) for model in models]
        self.engine: Engine = Ensemble(self._members) if len(models) > 1 else self._members[0]
        self.batch_size = settings.pop("batch_size", None) or BATCH_SIZE
        given = {name: value for name, value in settings.items() if value is not None}
        if exact:
            given["margin"] = None
        try:
            self.settings = changed(self.config.decoding, **given)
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
        hints: Sequence[Sequence[Hint | Wish]] = (),
    ) -> list[list[Hypothesis]]:
        """Each source's best translation, or its `nbest` different ones with true scores."""
        keep = nbest or 1
        settings, rules = self.settings, rules_for(self.config, self.settings)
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

        return self._batched(sources, run, [NOTHING], settings.beam)

    def simulate(
        self, sources: IdSequences, slots: Slots, arrivals: IdSequences, policy: Policy
    ) -> list[Hypothesis]:
        """What `stream` would give for each source, found in batches. See `PrefixBeam`."""
        rules = rules_for(self.config, self.settings)

        def run(rows: list[int]) -> list[Hypothesis]:
            state, own = self.engine.start([sources[i] for i in rows]), [slots[i] for i in rows]
            beam = PrefixBeam(self.engine, state, rules, self.settings, own, policy)
            return beam.simulate([arrivals[row] for row in rows])

        return self._batched(sources, run, NOTHING, self.settings.beam)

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
        rules = rules_for(self.config, self.settings)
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
