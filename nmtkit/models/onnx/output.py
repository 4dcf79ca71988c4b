"""The output layer, and int8's short cut through it.

The common tokens are scored first. One further token stands for the rare ones together, with their
mean embedding and the sum of their priors. All tokens are scored only where a rare one may matter.
"""

from collections.abc import Sequence

import numpy as np

from nmtkit.models.onnx.candidates import BLOCK, COLUMNS, Choice, choose_by_blocks
from nmtkit.models.onnx.layers import Linear
from nmtkit.models.onnx.program import Program
from nmtkit.models.rare import COMMON, Rare, worth_cutting

_NEVER = -1e30  # the logit of a column that only fills a block

_ROWS, _TOGETHER = np.array([0]), np.array(COMMON)


def has_short_cut(layer: Linear, choice: Choice) -> bool:
    measured = layer.limit is not None and choice.rare_margin is not None
    return measured and worth_cutting(len(layer.bias)) and choice.best < COMMON // 2


def candidates(program: Program, layer: Linear, x: str, choice: Choice) -> Sequence[str]:
    """Tokens and scores, given the layer's input. Each row decides by itself about rare tokens."""
    if not has_short_cut(layer, choice):
        return _from_all(program, layer, x, choice)
    rare = Rare.of(layer.weight, layer.bias)
    scores = _scores(program, _common(layer, rare), x, choice)
    within = choice._replace(asked=program.node("Min", choice.asked, _TOGETHER))
    found = choose_by_blocks(program, scores, COMMON, within)
    best = program.node("ReduceMax", found[1], COLUMNS, keepdims=0)
    rows = _doubtful_rows(program, rare, x, scores, best, choice)

    # This must not run on no rows: in ONNX Runtime 1.23 and 1.30, TopK then kills the process.
    redo = program.inner()
    flat = redo.node("Squeeze", rows, _ROWS)
    again = choice._replace(asked=redo.node("Gather", choice.asked, flat))
    better = _from_all(redo, layer, redo.node("Gather", x, flat), again)
    places = redo.node("Unsqueeze", flat, COLUMNS)
    for old, new in zip(found, better, strict=True):
        redo.output(redo.node("ScatterND", old, places, new))
    return _if_any(program, rows, redo, found)


def logits(program: Program, layer: Linear, x: str, choice: Choice) -> Sequence[str]:
    """For the few rows of one sentence: logits by the short cut, and where its tokens end."""
    add, rare = program.node, Rare.of(layer.weight, layer.bias)
    x = add("Flatten", x)
    common, end = _common(layer, rare)(program, x), program.constant(np.array([COMMON]))
    best = add("ReduceMax", add("Slice", common, _ROWS, end, COLUMNS), COLUMNS, keepdims=0)
    rows = _doubtful_rows(program, rare, x, common, best, choice)
    redo = program.inner()
    redo.output(layer(redo, x))
    redo.output(redo.constant(np.array([len(layer.bias)])))
    found, end = _if_any(program, rows, redo, (common, end))
    return add("Unsqueeze", found, COLUMNS), end


def _from_all(program: Program, layer: Linear, x: str, choice: Choice) -> tuple[str, str]:
    return choose_by_blocks(program, _scores(program, layer, x, choice), len(layer.bias), choice)


def _scores(program: Program, layer: Linear, x: str, choice: Choice) -> str:
    found = in_blocks(layer)(program, x)
    return program.node("LogSoftmax", found) if choice.normalised else found


def _common(layer: Linear, rare: Rare) -> Linear:
    return layer._replace(
        weight=np.vstack([layer.weight[:COMMON], rare.embedding]),
        bias=np.append(layer.bias[:COMMON], rare.bias),
    )


def in_blocks(layer: Linear) -> Linear:
    """With filler, for `choose_by_blocks`."""
    filler = 0, -len(layer.bias) % BLOCK
    return layer._replace(
        weight=np.pad(layer.weight, (filler, (0, 0))),
        bias=np.pad(layer.bias, filler, constant_values=_NEVER),
    )


def _doubtful_rows(
    program: Program, rare: Rare, x: str, scores: str, best: str, choice: Choice
) -> str:
    """(1, n): the rows that ask for a rare token, or where the guess and its margin beat `best`."""
    add = program.node
    deviations = add("ReduceL2", add("MatMul", x, rare.spread), COLUMNS, keepdims=0)
    reach = add("Add", deviations, np.array(rare.share + (choice.rare_margin or 0), np.float32))
    near = add("Greater", add("Add", add("Gather", scores, _TOGETHER, axis=1), reach), best)
    asks = add("GreaterOrEqual", add("ReduceMax", choice.asked, COLUMNS, keepdims=0), _TOGETHER)
    return add("NonZero", add("Or", near, asks))


def _if_any(program: Program, rows: str, redo: Program, otherwise: Sequence[str]) -> Sequence[str]:
    keep = program.inner()
    for value in otherwise:
        keep.output(value)
    some = program.node("Greater", program.node("Size", rows), np.array(0))
    return program.several(len(otherwise), "If", some, then_branch=redo, else_branch=keep)
