"""What an engine may want of a stored graph, and the program that gives just that.

The engine that runs a model's stored graphs.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.file import Model
from nmtkit.models.graph import Input
from nmtkit.models.onnx import output
from nmtkit.models.onnx.lowering import Lowering
from nmtkit.models.onnx.output import Choice, choose, choose_by_blocks
from nmtkit.models.onnx.program import OnnxSession, Program
from nmtkit.models.runtime import (
    Candidates,
    NetworkRuntime,
    Parts,
    Scores,
    SearchState,
    StepQuery,
    arrange_in_grid,
)

Gives = Literal["all", "state", "candidates", "candidates and policy"]
LIVE = ("extend", "consult live")  # the graphs for one sentence


class Task(NamedTuple):
    """A step's graph gives scores, perhaps the policy's opinion, and a state. Less can be had."""

    graph: str
    gives: Gives = "all"
    best: int = 0  # as in `StepQuery`
    first_word: int = 0
    normalised: bool = True


def program_for(task: Task, model: Model, int8: bool) -> Program:
    graph = model.graphs[task.graph]
    lowering = Lowering(graph, model.weights, int8, task.graph in LIVE)
    program, (first, *later) = lowering.program, graph.outputs
    results: list[str] = []
    if task.gives == "all":
        results = lowering.values(first)
        if task.graph == "step":  # it stores logits
            results = [program.node("LogSoftmax", *results)]
    elif task.gives != "state":
        best = min(task.best, model.config.vocabulary.outputs - task.first_word)
        asked = program.input(Input("/asked", "int64", (None, None)))
        margin = model.config.decoding.rare_margin
        choice = Choice(asked, best, task.first_word, task.normalised, margin)
        results += _candidates(task.graph, lowering, first[0], choice)
        if task.gives == "candidates and policy":
            results += lowering.values(first[1:])
    for result in (*results, *lowering.values([*chain(*later)])):
        program.output(result)
    return program


def _candidates(graph: str, lowering: Lowering, scores: str, choice: Choice) -> Sequence[str]:
    program, (layer, x, logits) = lowering.program, lowering.last_layer(scores)
    if graph == "step":
        return output.candidates(program, layer, x, choice)
    # The policy looks at all scores, so the rest of the graph must run on the new logits.
    if graph in LIVE and output.has_short_cut(layer, choice):
        found, end = output.logits(program, layer, x, choice)
        lowering.substitute(logits, found)
        return choose(program, lowering.values([scores])[0], end, choice)
    lowering.substitute(logits, output.in_blocks(layer)(program, x))
    return choose_by_blocks(program, lowering.values([scores])[0], len(layer.bias), choice)


class OnnxRuntime(NetworkRuntime):
    """Each session is built when it is first needed, since most runs need only two."""

    def __init__(self, model: Model, int8: bool = False) -> None:
        super().__init__(model.config)
        self._model, self._int8 = model, int8
        self._sessions: dict[Task, OnnxSession] = {}

    def _session(self, task: Task) -> OnnxSession:
        if not (session := self._sessions.get(task)):
            build = partial(program_for, task, self._model, self._int8)
            session = self._sessions[task] = OnnxSession(
                build, self._model.name, task.graph in LIVE
            )
        return session

    def _run(self, name: str, *arrays: NDArray[Any]) -> list[Parts]:
        """A graph's outputs, in their groups."""
        outputs = iter(self._session(Task(name))(*arrays))
        return [tuple(islice(outputs, len(group))) for group in self._model.graphs[name].outputs]

    def _inputs(
        self, state: SearchState, source: Ints, previous: Ints, greedy: bool = False
    ) -> Parts:
        memory = (*state.memory, *arrange_in_grid(state, greedy)) if state.memory else ()
        return source[:, None], previous[:, None], *state.rows, *memory

    def step(
        self, state: SearchState, source: Ints, previous: Ints, query: StepQuery
    ) -> tuple[Candidates, SearchState]:
        if state.encoder:  # a live sentence, whose rows all share one memory
            name = "consult live"
            inputs = source[:, None], previous[:, None], *state.rows, *state.memory
        else:
            name = "consult" if query.policy else "step"
            inputs = self._inputs(state, source, previous, query.greedy)
        gives: Gives = "candidates and policy" if query.policy else "candidates"
        task = Task(name, gives, query.best, query.first_word, query.normalised)
        tokens, scores, *rows = self._session(task)(*inputs, query.asked)
        found = Candidates(tokens, scores.astype(float), rows.pop(0) if query.policy else None)
        return found, SearchState(tuple(rows), state.memory, state.owners, state.encoder)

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
        rows = self._session(Task("step", "state"))(*self._inputs(state, source, previous))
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

    def policy_step(
        self, state: SearchState, source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, SearchState]:
        (scores, change), rows = self._run("consult", *self._inputs(state, source, previous))
        return scores, change, state._replace(rows=rows)

    def hold(self, rows: NDArray[np.bool_], before: SearchState, after: SearchState) -> SearchState:
        parts = zip(before.rows, after.rows, strict=True)
        return after._replace(rows=tuple(np.where(rows, old.T, new.T).T for old, new in parts))
