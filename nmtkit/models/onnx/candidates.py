"""The choice of the next token's candidates, inside the program. See `select_candidates`."""

from typing import NamedTuple

import numpy as np

from nmtkit.models.onnx.program import Program, Value

BLOCK = 32  # columns
COLUMNS = np.array([1])


class Choice(NamedTuple):
    """What a `StepQuery` asks for, and how much care that takes."""

    asked: str  # (rows, n)
    best: int
    first_word: int
    normalised: bool
    rare_margin: float | None  # as in `Decoding`


def choose(program: Program, scores: str, end: Value, choice: Choice) -> tuple[str, str]:
    """The tokens and their scores, from the columns before `end`."""
    first = np.array([choice.first_word])
    best = _top(program, program.node("Slice", scores, first, end, COLUMNS), choice.best)
    return _with_asked(program, scores, program.node("Add", best, first), choice)


def choose_by_blocks(program: Program, scores: str, end: int, choice: Choice) -> tuple[str, str]:
    """The same, where the columns make whole blocks.

    The best k words lie in the k blocks with the highest maxima, and the runtime finds a maximum
    eight times as fast as it ranks.
    """
    add, size = program.node, np.array(BLOCK)
    count = -(-end // BLOCK)
    taken = choice.best + -(-choice.first_word // BLOCK) + bool(end % BLOCK)
    if 4 * taken > count:
        return choose(program, scores, np.array([end]), choice)
    blocks = add("Reshape", scores, np.array([0, -1, BLOCK]))
    maxima = add("ReduceMax", blocks, np.array([2]), keepdims=0)
    chosen = _top(program, add("Slice", maxima, np.array([0]), np.array([count]), COLUMNS), taken)
    barred = np.full(count * BLOCK, -np.inf, np.float32)
    barred[choice.first_word : end] = 0
    within = add("GatherND", blocks, add("Unsqueeze", chosen, np.array([2])), batch_dims=1)
    within = add("Add", within, add("Gather", barred.reshape(count, BLOCK), chosen))
    places = _top(program, add("Flatten", within), choice.best)
    starts = add("Mul", add("GatherElements", chosen, add("Div", places, size), axis=1), size)
    return _with_asked(program, scores, add("Add", starts, add("Mod", places, size)), choice)


def _top(program: Program, scores: str, count: int) -> str:
    return program.several(2, "TopK", scores, np.array([count]))[1]


def _with_asked(program: Program, scores: str, best: str, choice: Choice) -> tuple[str, str]:
    tokens = program.node("Concat", choice.asked, best, axis=1)
    return tokens, program.node("GatherElements", scores, tokens, axis=1)
