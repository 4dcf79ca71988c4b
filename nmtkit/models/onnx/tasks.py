"""What an engine may want of a stored graph, and the program that gives just that."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal, NamedTuple

from nmtkit.models.file import Model
from nmtkit.models.graph import Input
from nmtkit.models.onnx import output
from nmtkit.models.onnx.candidates import Choice, choose, choose_by_blocks
from nmtkit.models.onnx.lowering import Lowering
from nmtkit.models.onnx.program import Program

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
