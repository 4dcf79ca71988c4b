"""The runtime that runs a model's stored graphs with ONNX Runtime.

`tracing.graphs` says what each of the graphs computes.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.models.file import Model
from nmtkit.models.graph import GraphInput
from nmtkit.models.onnx import output
from nmtkit.models.onnx.lowering import Lowering
from nmtkit.models.onnx.output import CandidateQuery
from nmtkit.models.onnx.program import OnnxProgram, OnnxSession
from nmtkit.models.runtime import (
    Candidates,
    NetworkRuntime,
    Parts,
    Scores,
    SearchState,
    StepQuery,
    arrange_in_grid,
)

_Outputs = Literal["all", "state", "candidates", "candidates and policy"]
_LIVE_GRAPHS = ("extend", "consult live")  # the graphs that run on one live sentence


class _Task(NamedTuple):
    """A stored graph, and which of its outputs are wanted. Each task gets its own program."""

    graph: str
    gives: _Outputs = "all"
    best: int = 0  # as in `StepQuery`
    first_word: int = 0
    normalised: bool = True


def _build_program(task: _Task, model: Model, int8: bool) -> OnnxProgram:
    """Build the ONNX program that computes just the outputs that a task wants of its graph."""
    graph = model.graphs[task.graph]
    lowering = Lowering(graph, model.weights, int8, task.graph in _LIVE_GRAPHS)
    program, (first, *later) = lowering.program, graph.outputs
    results: list[str] = []
    if task.gives == "all":
        results = lowering.lower(first)
        if task.graph == "step":  # this graph gives logits, and not log-probabilities
            results = [program.add_node("LogSoftmax", *results)]
    elif task.gives != "state":
        best = min(task.best, model.config.vocabulary.outputs - task.first_word)
        asked = program.add_input(GraphInput("/asked", "int64", (None, None)))
        margin = model.config.decoding.rare_margin
        query = CandidateQuery(asked, best, task.first_word, task.normalised, margin)
        results += _add_step_candidates(task.graph, lowering, first[0], query)
        if task.gives == "candidates and policy":
            results += lowering.lower(first[1:])
    program.add_outputs(*results, *lowering.lower([*chain(*later)]))
    return program


def _add_step_candidates(
    graph: str, lowering: Lowering, scores: str, query: CandidateQuery
) -> Sequence[str]:
    """Add nodes that pick candidates from a graph's output `scores`. Return tokens and scores."""
    program, (layer, x, logits) = lowering.program, lowering.find_output_layer(scores)
    if graph == "step":
        return output.add_candidates(program, layer, x, query)
    # The policy looks at all scores, so the rest of the graph must run on the new logits.
    if graph in _LIVE_GRAPHS and output.can_use_shortlist(layer, query):
        found, end = output.add_shortlist_logits(program, layer, x, query)
        lowering.substitute(logits, found)
        return output.add_top_candidates(program, lowering.lower([scores])[0], end, query)
    lowering.substitute(logits, output.pad_to_blocks(layer)(program, x))
    (padded,) = lowering.lower([scores])
    return output.add_top_candidates_by_blocks(program, padded, len(layer.bias), query)


class OnnxRuntime(NetworkRuntime):
    """A runtime on ONNX Runtime and a CPU, in int8 or float32."""

    def __init__(self, model: Model, int8: bool = False) -> None:
        super().__init__(model.config)
        self._model, self._int8 = model, int8
        self._sessions: dict[_Task, OnnxSession] = {}

    def _get_session(self, task: _Task) -> OnnxSession:
        """Return a task's session. It is built on first use, since most runs need only two."""
        if not (session := self._sessions.get(task)):
            build = partial(_build_program, task, self._model, self._int8)
            session = OnnxSession(build, self._model.name, task.graph in _LIVE_GRAPHS)
            self._sessions[task] = session
        return session

    def _run(self, name: str, *arrays: NDArray[Any]) -> list[Parts]:
        """Run the stored graph of that name, and return its outputs in their groups."""
        outputs = iter(self._get_session(_Task(name))(*arrays))
        return [tuple(islice(outputs, len(group))) for group in self._model.graphs[name].outputs]

    def _build_inputs(
        self, state: SearchState, source: Ints, previous: Ints, greedy: bool = False
    ) -> Parts:
        """Return the inputs of a step's graph, in order."""
        memory = (*state.memory, *arrange_in_grid(state, greedy)) if state.memory else ()
        return source[:, None], previous[:, None], *state.rows, *memory

    def step(
        self, state: SearchState, source: Ints, previous: Ints, query: StepQuery
    ) -> tuple[Candidates, SearchState]:
        """Run one step and choose its candidates inside a single ONNX program."""
        if state.encoder:  # a live sentence, whose rows all share one memory
            name = "consult live"
            inputs = source[:, None], previous[:, None], *state.rows, *state.memory
        else:
            name = "consult" if query.policy else "step"
            inputs = self._build_inputs(state, source, previous, query.greedy)
        gives: _Outputs = "candidates and policy" if query.policy else "candidates"
        task = _Task(name, gives, query.best, query.first_word, query.normalised)
        tokens, scores, *rows = self._get_session(task)(*inputs, query.asked)
        found = Candidates(tokens, scores.astype(float), rows.pop(0) if query.policy else None)
        return found, SearchState(tuple(rows), state.memory, state.sentences, state.encoder)

    def encode(self, source: Ints) -> tuple[Parts, Parts]:
        state, memory = self._run("encode", source)
        return state, memory

    def summarise(self, source: Ints) -> Scores:
        vectors: Scores = self._run("summarise", source)[0][0]
        return vectors

    def make_zeros(self, like: NDArray[Any], shape: Sequence[int]) -> NDArray[Any]:
        return np.zeros(shape, like.dtype)

    def to_numpy(self, part: Scores) -> Scores:
        return part

    def take(self, parts: Parts, rows: Ints) -> Parts:
        return tuple([part.take(rows, 0) for part in parts])

    def skip(self, state: SearchState, source: Ints, previous: Ints) -> SearchState:
        run = self._get_session(_Task("step", "state"))
        return state._replace(rows=tuple(run(*self._build_inputs(state, source, previous))))

    def compute_distribution(
        self, state: SearchState, source: Ints, previous: Ints, normalised: bool = True
    ) -> tuple[Scores, SearchState]:
        (scores,), rows = self._run("step", *self._build_inputs(state, source, previous))
        return scores, state._replace(rows=rows)

    @cached_property
    def _empty_states(self) -> list[Parts]:
        """The decoder's state, the memory and the encoder's state before a live sentence begins."""
        return self._run("unread")

    def read(self, state: SearchState | None, tokens: Sequence[int]) -> SearchState:
        before = (state.rows, state.memory, state.encoder) if state else self._empty_states
        rows, memory, encoder = before
        for token in tokens:
            inputs = np.array([[token]]), *rows, *memory, *encoder
            rows, memory, encoder = self._run("extend", *inputs)
        return SearchState(rows, memory, np.arange(1), encoder)

    def step_with_policy(
        self, state: SearchState, source: Ints, previous: Ints
    ) -> tuple[Scores, Scores, SearchState]:
        (scores, change), rows = self._run("consult", *self._build_inputs(state, source, previous))
        return scores, change, state._replace(rows=rows)

    def restore_rows(
        self, rows: NDArray[np.bool_], before: SearchState, after: SearchState
    ) -> SearchState:
        parts = zip(before.rows, after.rows, strict=True)
        return after._replace(rows=tuple(np.where(rows, old.T, new.T).T for old, new in parts))
