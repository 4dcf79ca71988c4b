"""The engine that runs a model's stored graphs."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Scores
from nmtkit.models.file import Model
from nmtkit.models.onnx.layers import Lowering
from nmtkit.models.onnx.program import Program
from nmtkit.models.onnx.session import Session
from nmtkit.models.stepping import NetworkEngine, Parts, SearchState, arrange


class OnnxEngine(NetworkEngine):
    """Each session is built when it is first needed, since most runs need only two."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.card)
        self._model = model
        self._sessions: dict[str, Session] = {}

    def _program(self, name: str) -> Program:
        lowering = Lowering(self._model.graphs[name], self._model.weights)
        if name != "step":
            return lowering.whole()
        graph = self._model.graphs[name]
        lowering.add(graph.nodes)
        (logits,), state = graph.outputs
        program = lowering.program
        program.output(program.node("LogSoftmax", lowering.name(logits)))
        for part in state:
            program.output(lowering.name(part))
        return program

    def _run(self, name: str, *arrays: NDArray[Any]) -> list[Parts]:
        """A graph's outputs, in their groups."""
        if name not in self._sessions:
            self._sessions[name] = Session(lambda: self._program(name), self._model.name)
        outputs = iter(self._sessions[name](*arrays))
        return [tuple(islice(outputs, len(group))) for group in self._model.graphs[name].outputs]

    def _step(self, name: str, state: SearchState, source: Ints, previous: Ints) -> list[Parts]:
        memory = (*state.memory, *arrange(state)) if state.memory else ()
        return self._run(name, source[:, None], previous[:, None], *state.rows, *memory)

    def encode(self, source: Ints) -> tuple[Parts, Parts]:
        state, memory = self._run("encode", source)
        return state, memory

    def summarise(self, source: Ints) -> Scores:
        vectors: Scores = self._run("summarise", source)[0][0]
        return vectors

    def zeros(self, like: NDArray[Any], shape: Sequence[int]) -> NDArray[Any]:
        return np.zeros(shape, like.dtype)

    def fetch(self, part: Scores) -> Scores:
        return part

    def take(self, parts: Parts, rows: Ints) -> Parts:
        return tuple([part.take(rows, 0) for part in parts])

    def skip(self, state: SearchState, source: Ints, previous: Ints) -> SearchState:
        return self.distribution(state, source, previous)[1]

    def distribution(
        self, state: SearchState, source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, SearchState]:
        (scores,), rows = self._step("step", state, source, previous)
        return scores, state._replace(rows=rows)

    def read(self, state: SearchState | None, tokens: Sequence[int]) -> SearchState:
        source = np.array([tokens], np.int64)
        before = (state.rows, state.memory, state.encoder) if state else self._run("unread", source)
        rows, memory, encoder = self._run("extend", source, *before[0], *before[1], *before[2])
        return SearchState(rows, memory, np.arange(1), encoder)

    def consult(
        self, state: SearchState, source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, SearchState]:
        (scores, change), rows = self._step("consult", state, source, previous)
        return scores, change, state._replace(rows=rows)

    def hold(self, rows: NDArray[np.bool_], before: SearchState, after: SearchState) -> SearchState:
        parts = zip(before.rows, after.rows, strict=True)
        return after._replace(rows=tuple(np.where(rows, old.T, new.T).T for old, new in parts))
