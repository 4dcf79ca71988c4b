"""The output layer, and the choice of the next token's candidates, inside the program."""

from typing import NamedTuple

import numpy as np

from nmtkit.models.graph import Input
from nmtkit.models.onnx.layers import Linear, Weights
from nmtkit.models.onnx.program import Program

COMMON = 1024  # tokens; the vocabulary is in order of frequency
# Rare tokens are scored if one whose logit lay this many standard deviations above their mean
# would come within the margin of the best common token.
_DEVIATIONS, _MARGIN = 6.0, 3.0

_COLUMNS = np.array([1])


class Choice(NamedTuple):
    """What a `Request` asks for."""

    asked: str  # (rows, n)
    best: int
    first_word: int

    @classmethod
    def add(cls, program: Program, best: int, first_word: int) -> "Choice":
        """Gives the program one more input, the tokens that are asked for."""
        return cls(program.input(Input("/asked", "int64", (None, None))), best, first_word)


def choose(program: Program, scores: str, outputs: int, choice: Choice) -> tuple[str, str]:
    """As `select_candidates`: the tokens and their scores, from the first `outputs` columns."""
    add, first = program.node, np.array([choice.first_word])
    words = add("Slice", scores, first, np.array([outputs]), _COLUMNS)
    count = np.array([min(choice.best, outputs - choice.first_word)])
    best = add("Add", program.several(2, "TopK", words, count)[1], first)
    tokens = add("Concat", choice.asked, best, axis=1)
    return tokens, add("GatherElements", scores, tokens, axis=1)


def choose_from_layer(program: Program, layer: Linear, x: str, choice: Choice) -> tuple[str, str]:
    """The same, from the output layer's input. Only int8 takes the short cut."""
    cut = layer.limit and len(layer.bias) > 2 * COMMON and choice.best < COMMON // 2
    return (_common_first if cut else _from_all)(program, layer, x, choice)


def _from_all(program: Program, layer: Linear, x: str, choice: Choice) -> tuple[str, str]:
    return choose(program, program.node("LogSoftmax", layer(program, x)), len(layer.bias), choice)


def _common_first(program: Program, layer: Linear, x: str, choice: Choice) -> tuple[str, str]:
    """Score the common tokens, and all tokens only in the rows where a rare one may matter.

    One further token stands for the rare ones together, with their mean embedding and the sum of
    their priors. Each row decides by itself, so its batch has no say.
    """
    add, rare, last = program.node, slice(COMMON, None), np.array(COMMON)
    common = Linear(
        np.vstack([layer.weight[:COMMON], layer.weight[rare].mean(0)]),
        np.append(layer.bias[:COMMON], np.logaddexp.reduce(layer.bias[rare])),
        layer.limit,
    )
    within = choice._replace(asked=add("Min", choice.asked, last))
    scores = add("LogSoftmax", common(program, x))
    tokens, found = choose(program, scores, COMMON, within)

    best = add("ReduceMax", found, _COLUMNS, keepdims=0)
    together = add("Gather", scores, last, axis=1)
    within_reach = add(
        "Greater", add("Add", together, _reach(program, layer.weight[rare], x)), best
    )
    asks_rare = add("GreaterOrEqual", add("ReduceMax", choice.asked, _COLUMNS, keepdims=0), last)
    doubtful = add("Or", within_reach, asks_rare)
    rows = add("Squeeze", add("NonZero", doubtful), np.array([0]))
    again = choice._replace(asked=add("Gather", choice.asked, rows))
    all_tokens, all_found = _from_all(program, layer, add("Gather", x, rows), again)
    rows = add("Unsqueeze", rows, _COLUMNS)
    return add("ScatterND", tokens, rows, all_tokens), add("ScatterND", found, rows, all_found)


def _reach(program: Program, embeddings: Weights, x: str) -> str:
    """What to add to the score of all these tokens together, to learn whether one may matter."""
    centred = embeddings - embeddings.mean(0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    spread = axes * _DEVIATIONS * np.sqrt(np.maximum(variances, 0))  # |x · spread| is that many
    deviations = program.node("ReduceL2", program.node("MatMul", x, spread), _COLUMNS, keepdims=0)
    return program.node("Add", deviations, np.array(_MARGIN - np.log(len(centred)), np.float32))
