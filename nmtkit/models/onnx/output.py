"""A cheap guess at the best logit among the rare tokens, which int8 scores only where it must.

The choice of the next token's candidates, inside the program. See `select_candidates`.

The output layer, and int8's short cut through it.

The common tokens are scored first. One further token stands for the rare ones together, with their
mean embedding and the sum of their priors. All tokens are scored only where a rare one may matter.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmtkit.models.onnx.lowering import OnnxLinear
from nmtkit.models.onnx.program import Program, Value
from nmtkit.models.runtime import Scores

COMMON_TOKENS = 1024  # tokens; a vocabulary is in order of frequency, until it is fine-tuned
_DEVIATIONS = 6.0


def is_worth_shortlisting(outputs: int) -> bool:
    return outputs > 2 * COMMON_TOKENS


class RareTokens(NamedTuple):
    """The output layer's rows beyond the common ones, in brief."""

    embedding: Scores  # their mean
    bias: float  # the log of their priors' sum
    spread: Scores  # |x · spread| is `_DEVIATIONS` standard deviations of their logits
    share: float  # the log of one token's share of them

    @classmethod
    def of(cls, weight: Scores, bias: Scores) -> "RareTokens":
        mean = weight[COMMON_TOKENS:].mean(0)
        centred = weight[COMMON_TOKENS:] - mean
        variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
        spread = axes * _DEVIATIONS * np.sqrt(np.maximum(variances, 0))
        return cls(mean, np.logaddexp.reduce(bias[COMMON_TOKENS:]), spread, -np.log(len(centred)))

    def guess(self, x: Scores) -> Scores:
        """For each row of the layer's input. `onnx.output` computes the same inside a program."""
        deviations = np.linalg.norm(x @ self.spread, axis=1)
        found: Scores = x @ self.embedding + self.bias + self.share + deviations
        return found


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


_NEVER = -1e30  # the logit of a column that only fills a block

_ROWS, _TOGETHER = np.array([0]), np.array(COMMON_TOKENS)


def has_short_cut(layer: OnnxLinear, choice: Choice) -> bool:
    measured = layer.limit is not None and choice.rare_margin is not None
    return measured and is_worth_shortlisting(len(layer.bias)) and choice.best < COMMON_TOKENS // 2


def candidates(program: Program, layer: OnnxLinear, x: str, choice: Choice) -> Sequence[str]:
    """Tokens and scores, given the layer's input. Each row decides by itself about rare tokens."""
    if not has_short_cut(layer, choice):
        return _from_all(program, layer, x, choice)
    rare = RareTokens.of(layer.weight, layer.bias)
    scores = _scores(program, _common(layer, rare), x, choice)
    within = choice._replace(asked=program.node("Min", choice.asked, _TOGETHER))
    found = choose_by_blocks(program, scores, COMMON_TOKENS, within)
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


def logits(program: Program, layer: OnnxLinear, x: str, choice: Choice) -> Sequence[str]:
    """For the few rows of one sentence: logits by the short cut, and where its tokens end."""
    add, rare = program.node, RareTokens.of(layer.weight, layer.bias)
    x = add("Flatten", x)
    common, end = _common(layer, rare)(program, x), program.constant(np.array([COMMON_TOKENS]))
    best = add("ReduceMax", add("Slice", common, _ROWS, end, COLUMNS), COLUMNS, keepdims=0)
    rows = _doubtful_rows(program, rare, x, common, best, choice)
    redo = program.inner()
    redo.output(layer(redo, x))
    redo.output(redo.constant(np.array([len(layer.bias)])))
    found, end = _if_any(program, rows, redo, (common, end))
    return add("Unsqueeze", found, COLUMNS), end


def _from_all(program: Program, layer: OnnxLinear, x: str, choice: Choice) -> tuple[str, str]:
    return choose_by_blocks(program, _scores(program, layer, x, choice), len(layer.bias), choice)


def _scores(program: Program, layer: OnnxLinear, x: str, choice: Choice) -> str:
    found = in_blocks(layer)(program, x)
    return program.node("LogSoftmax", found) if choice.normalised else found


def _common(layer: OnnxLinear, rare: RareTokens) -> OnnxLinear:
    return layer._replace(
        weight=np.vstack([layer.weight[:COMMON_TOKENS], rare.embedding]),
        bias=np.append(layer.bias[:COMMON_TOKENS], rare.bias),
    )


def in_blocks(layer: OnnxLinear) -> OnnxLinear:
    """With filler, for `choose_by_blocks`."""
    filler = 0, -len(layer.bias) % BLOCK
    return layer._replace(
        weight=np.pad(layer.weight, (filler, (0, 0))),
        bias=np.pad(layer.bias, filler, constant_values=_NEVER),
    )


def _doubtful_rows(
    program: Program, rare: RareTokens, x: str, scores: str, best: str, choice: Choice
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
