"""The engine that runs a model's stored graphs."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Candidates, Request, Scores
from nmtkit.models.file import Model
from nmtkit.models.onnx import output
from nmtkit.models.onnx.candidates import Choice, choose, choose_by_blocks
from nmtkit.models.onnx.lowering import Lowering
from nmtkit.models.onnx.program import Program
from nmtkit.models.onnx.session import Session
from nmtkit.models.stepping import NetworkEngine, Parts, SearchState, arrange

_LIVE = ("extend", "consult live")


class _Task(NamedTuple):
    """Which graph a program runs, and the part of a `Request` that is built into it."""

    graph: str
    best: int = 0  # if set, it gives candidates and not all scores
    first_word: int = 0
    whole: bool = True  # if not, it leaves out all else that the graph's first group holds


def _candidates(name: str, lowering: Lowering, scores: str, choice: Choice) -> Sequence[str]:
    """Tokens and log-probabilities. A policy needs the latter for all tokens that are scored."""
    program, (layer, x, logits) = lowering.program, lowering.last_layer(scores)
    if name == "step":
        return output.candidates(program, layer, x, choice)
    if name in _LIVE and output.has_short_cut(layer, choice):
        found, end = output.logits(program, layer, x, choice)
        lowering.substitute(logits, found)
        return choose(program, lowering.values([scores])[0], end, choice)
    lowering.substitute(logits, output.in_blocks(layer)(program, x))
    return choose_by_blocks(program, lowering.values([scores])[0], len(layer.bias), choice)


class OnnxEngine(NetworkEngine):
    """Each session is built when it is first needed, since most runs need only two."""

    def __init__(self, model: Model, int8: bool = False) -> None:
        super().__init__(model.card)
        self._model, self._int8 = model, int8
        self._sessions: dict[_Task, Session] = {}

    def _program(self, task: _Task) -> Program:
        graph = self._model.graphs[task.graph]
        lowering = Lowering(graph, self._model.weights, self._int8)
        program, (first, *later) = lowering.program, graph.outputs
        results: Sequence[str] = ()
        if task.best:
            best = min(task.best, self._card.vocabulary.outputs - task.first_word)
            choice = Choice.add(program, best, task.first_word)
            results, first = _candidates(task.graph, lowering, first[0], choice), first[1:]
        elif task.graph == "step" and task.whole:
            results, first = [program.node("LogSoftmax", *lowering.values(first))], ()
        rest = [*(first if task.whole else ()), *chain(*later)]
        for result in (*results, *lowering.values(rest)):
            program.output(result)
        return program

    def _session(self, task: _Task) -> Session:
        if not (session := self._sessions.get(task)):
            session = Session(partial(self._program, task), self._model.name, task.graph in _LIVE)
            self._sessions[task] = session
        return session

    def _run(self, name: str, *arrays: NDArray[Any]) -> list[Parts]:
        """A graph's outputs, in their groups."""
        outputs = iter(self._session(_Task(name))(*arrays))
        return [tuple(islice(outputs, len(group))) for group in self._model.graphs[name].outputs]

    def _inputs(
        self, state: SearchState, source: Ints, previous: Ints, greedy: bool = False
    ) -> Parts:
        memory = (*state.memory, *arrange(state, greedy)) if state.memory else ()
        return source[:, None], previous[:, None], *state.rows, *memory

    def step(
        self, state: SearchState, source: Ints, previous: Ints, request: Request
    ) -> tuple[Candidates, SearchState]:
        if state.encoder:  # a live sentence, whose rows all share one memory
            name = "consult live"
            inputs = source[:, None], previous[:, None], *state.rows, *state.memory
        else:
            name = "consult" if request.policy else "step"
            inputs = self._inputs(state, source, previous, request.greedy)
        session = self._session(_Task(name, request.best, request.first_word, request.policy))
        tokens, scores, *rows = session(*inputs, request.asked)
        change = rows.pop(0) if request.policy else None
        return Candidates(tokens, scores.astype(float), change), SearchState(
            tuple(rows), *state[1:]
        )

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
        rows = self._session(_Task("step", whole=False))(*self._inputs(state, source, previous))
        return state._replace(rows=tuple(rows))

    def distribution(
        self, state: SearchState, source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, SearchState]:
        (scores,), rows = self._run("step", *self._inputs(state, source, previous))
        return scores, state._replace(rows=rows)

    @cached_property
    def _unread(self) -> list[Parts]:
        return self._run("unread")

    def read(self, state: SearchState | None, tokens: Sequence[int]) -> SearchState:
        rows, memory, encoder = (state.rows, state.memory, state.encoder) if state else self._unread
        for token in tokens:
            inputs = np.array([[token]]), *rows, *memory, *encoder
            rows, memory, encoder = self._run("extend", *inputs)
        return SearchState(rows, memory, np.arange(1), encoder)

    def consult(
        self, state: SearchState, source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, SearchState]:
        (scores, change), rows = self._run("consult", *self._inputs(state, source, previous))
        return scores, change, state._replace(rows=rows)

    def hold(self, rows: NDArray[np.bool_], before: SearchState, after: SearchState) -> SearchState:
        parts = zip(before.rows, after.rows, strict=True)
        return after._replace(rows=tuple(np.where(rows, old.T, new.T).T for old, new in parts))
