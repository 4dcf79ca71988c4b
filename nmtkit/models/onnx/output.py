"""The output layer and the choice of candidates inside an ONNX program, with int8's shortlist.

The shortlist scores the common tokens first. One further column stands for all rare tokens, with
their mean embedding and the sum of their priors. The whole vocabulary is scored only in the rows
where a rare token may matter. `runtime.select_candidates` is the plain version of all this.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from nmtkit.models.onnx.lowering import OnnxLinear
from nmtkit.models.onnx.program import OnnxProgram, Value
from nmtkit.models.runtime import Scores

COMMON_TOKENS = 1024  # the shortlist: the lowest ids, which are the commonest until fine-tuning
_DEVIATIONS = 6.0

_BLOCK = 32  # columns of scores that are ranked together, by their maximum
_ROWS, _COLUMNS = np.array([0]), np.array([1])  # the two axes
_NEVER = -1e30  # the logit of a column that only pads a block
_RARE_COLUMN = np.array(COMMON_TOKENS)  # the shortlist's column for all rare tokens


def is_worth_shortlisting(outputs: int) -> bool:
    return outputs > 2 * COMMON_TOKENS


class RareTokens(NamedTuple):
    """A summary of the output layer's rare rows, from which their best logit is estimated."""

    embedding: Scores  # the mean of their output embeddings
    bias: float  # the log of their priors' sum
    spread: Scores  # |x · spread| is `_DEVIATIONS` standard deviations of their logits
    share: float  # the log of one token's share of them

    @classmethod
    def from_layer(cls, weight: Scores, bias: Scores) -> "RareTokens":
        """Summarise the rows of an output layer that lie beyond the common tokens."""
        mean = weight[COMMON_TOKENS:].mean(0)
        centred = weight[COMMON_TOKENS:] - mean
        variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
        spread = axes * _DEVIATIONS * np.sqrt(np.maximum(variances, 0))
        return cls(mean, np.logaddexp.reduce(bias[COMMON_TOKENS:]), spread, -np.log(len(centred)))

    def estimate_best_logit(self, x: Scores) -> Scores:
        """Estimate the best rare token's logit for each row of the output layer's input.

        `_find_rows_to_rescore` computes the same inside a program.
        """
        deviations = np.linalg.norm(x @ self.spread, axis=1)
        found: Scores = x @ self.embedding + self.bias + self.share + deviations
        return found


class CandidateQuery(NamedTuple):
    """A `StepQuery` as a program is built for it, with the shortlist's margin."""

    asked: str  # the name of the program's (rows, n) input
    best: int
    first_word: int
    normalised: bool
    rare_margin: float | None  # as in `Decoding`


def add_top_candidates(
    program: OnnxProgram, scores: str, end: Value, query: CandidateQuery
) -> tuple[str, str]:
    """Add nodes that pick candidates from the columns before `end`. Return tokens and scores."""
    first = np.array([query.first_word])
    words = program.add_node("Slice", scores, first, end, _COLUMNS)
    best = _add_top_indices(program, words, query.best)
    return _prepend_asked(program, scores, program.add_node("Add", best, first), query)


def add_top_candidates_by_blocks(
    program: OnnxProgram, scores: str, end: int, query: CandidateQuery
) -> tuple[str, str]:
    """Add nodes that pick the candidates as `add_top_candidates` does, but faster.

    The columns must make whole blocks. The best k words lie in the k blocks with the highest
    maxima, and ONNX Runtime finds a maximum eight times as fast as it ranks.
    """
    add, size = program.add_node, np.array(_BLOCK)
    count = ceil(end / _BLOCK)
    # A block that holds a marker, a placeholder or padding may owe its maximum to that.
    taken = query.best + ceil(query.first_word / _BLOCK) + (1 if end % _BLOCK else 0)
    if 4 * taken > count:
        return add_top_candidates(program, scores, np.array([end]), query)
    blocks = add("Reshape", scores, np.array([0, -1, _BLOCK]))
    maxima = add("ReduceMax", blocks, np.array([2]), keepdims=0)
    maxima = add("Slice", maxima, np.array([0]), np.array([count]), _COLUMNS)
    chosen = _add_top_indices(program, maxima, taken)
    barred = np.full(count * _BLOCK, -np.inf, np.float32)
    barred[query.first_word : end] = 0
    within = add("GatherND", blocks, add("Unsqueeze", chosen, np.array([2])), batch_dims=1)
    within = add("Add", within, add("Gather", barred.reshape(count, _BLOCK), chosen))
    places = _add_top_indices(program, add("Flatten", within), query.best)
    starts = add("Mul", add("GatherElements", chosen, add("Div", places, size), axis=1), size)
    return _prepend_asked(program, scores, add("Add", starts, add("Mod", places, size)), query)


def _add_top_indices(program: OnnxProgram, scores: str, count: int) -> str:
    """Add a node that gives the columns of each row's `count` highest scores."""
    return program.add_multi_node(2, "TopK", scores, np.array([count]))[1]


def _prepend_asked(
    program: OnnxProgram, scores: str, best: str, query: CandidateQuery
) -> tuple[str, str]:
    """Put the tokens asked for before the best ones, and return them with their scores."""
    tokens = program.add_node("Concat", query.asked, best, axis=1)
    return tokens, program.add_node("GatherElements", scores, tokens, axis=1)


def can_use_shortlist(layer: OnnxLinear, query: CandidateQuery) -> bool:
    """Tell whether the shortlist applies: in int8, with a margin and a large vocabulary."""
    measured = layer.limit is not None and query.rare_margin is not None
    return measured and is_worth_shortlisting(len(layer.bias)) and query.best < COMMON_TOKENS // 2


def add_candidates(
    program: OnnxProgram, layer: OnnxLinear, x: str, query: CandidateQuery
) -> Sequence[str]:
    """Add the output layer on `x` and the choice of candidates. Return the tokens and scores."""
    if not can_use_shortlist(layer, query):
        return _add_candidates_from_all(program, layer, x, query)
    rare = RareTokens.from_layer(layer.weight, layer.bias)
    scores = _add_scores(program, _build_shortlist_layer(layer, rare), x, query)
    within = query._replace(asked=program.add_node("Min", query.asked, _RARE_COLUMN))
    found = add_top_candidates_by_blocks(program, scores, COMMON_TOKENS, within)
    best = program.add_node("ReduceMax", found[1], _COLUMNS, keepdims=0)
    rows = _find_rows_to_rescore(program, rare, x, scores, best, query)

    # This must not run on no rows: in ONNX Runtime 1.23 and 1.30, TopK then kills the process.
    redo = program.make_subgraph()
    flat = redo.add_node("Squeeze", rows, _ROWS)
    again = query._replace(asked=redo.add_node("Gather", query.asked, flat))
    better = _add_candidates_from_all(redo, layer, redo.add_node("Gather", x, flat), again)
    places = redo.add_node("Unsqueeze", flat, _COLUMNS)
    for old, new in zip(found, better, strict=True):
        redo.add_outputs(redo.add_node("ScatterND", old, places, new))
    return _add_branch(program, rows, redo, found)


def add_shortlist_logits(
    program: OnnxProgram, layer: OnnxLinear, x: str, query: CandidateQuery
) -> Sequence[str]:
    """Add the output layer with the shortlist, for the few rows of one live sentence.

    Return the logits, and how many of their columns are real tokens. If any row needs a rare token,
    all rows get the whole vocabulary.
    """
    add, rare = program.add_node, RareTokens.from_layer(layer.weight, layer.bias)
    x = add("Flatten", x)
    common = _build_shortlist_layer(layer, rare)(program, x)
    end = program.add_constant(np.array([COMMON_TOKENS]))
    best = add("ReduceMax", add("Slice", common, _ROWS, end, _COLUMNS), _COLUMNS, keepdims=0)
    rows = _find_rows_to_rescore(program, rare, x, common, best, query)
    redo = program.make_subgraph()
    redo.add_outputs(layer(redo, x))
    redo.add_outputs(redo.add_constant(np.array([len(layer.bias)])))
    found, end = _add_branch(program, rows, redo, (common, end))
    return add("Unsqueeze", found, _COLUMNS), end


def _add_candidates_from_all(
    program: OnnxProgram, layer: OnnxLinear, x: str, query: CandidateQuery
) -> tuple[str, str]:
    """Add nodes that score the whole vocabulary, and return the candidates' tokens and scores."""
    scores = _add_scores(program, layer, x, query)
    return add_top_candidates_by_blocks(program, scores, len(layer.bias), query)


def _add_scores(program: OnnxProgram, layer: OnnxLinear, x: str, query: CandidateQuery) -> str:
    """Add the output layer, padded to whole blocks, and a log-softmax if the query wants one."""
    found = pad_to_blocks(layer)(program, x)
    return program.add_node("LogSoftmax", found) if query.normalised else found


def _build_shortlist_layer(layer: OnnxLinear, rare: RareTokens) -> OnnxLinear:
    """Return the output layer cut down to the common tokens and one row for all rare ones."""
    return layer._replace(
        weight=np.vstack([layer.weight[:COMMON_TOKENS], rare.embedding]),
        bias=np.append(layer.bias[:COMMON_TOKENS], rare.bias),
    )


def pad_to_blocks(layer: OnnxLinear) -> OnnxLinear:
    """Return the layer with rows that never win added, so that its outputs make whole blocks."""
    padding = 0, -len(layer.bias) % _BLOCK
    return layer._replace(
        weight=np.pad(layer.weight, (padding, (0, 0))),
        bias=np.pad(layer.bias, padding, constant_values=_NEVER),
    )


def _find_rows_to_rescore(
    program: OnnxProgram, rare: RareTokens, x: str, scores: str, best: str, query: CandidateQuery
) -> str:
    """Add nodes that list, as (1, n), the rows that need the whole vocabulary scored.

    These rows ask for a rare token, or their estimate of the best rare token, with the margin,
    beats `best`.
    """
    add = program.add_node
    deviations = add("ReduceL2", add("MatMul", x, rare.spread), _COLUMNS, keepdims=0)
    reach = add("Add", deviations, np.array(rare.share + (query.rare_margin or 0), np.float32))
    near = add("Greater", add("Add", add("Gather", scores, _RARE_COLUMN, axis=1), reach), best)
    asks = add("GreaterOrEqual", add("ReduceMax", query.asked, _COLUMNS, keepdims=0), _RARE_COLUMN)
    return add("NonZero", add("Or", near, asks))


def _add_branch(
    program: OnnxProgram, rows: str, redo: OnnxProgram, otherwise: Sequence[str]
) -> Sequence[str]:
    """Add an If node that runs `redo` if `rows` is not empty, and else gives `otherwise`."""
    keep = program.make_subgraph()
    keep.add_outputs(*otherwise)
    some = program.add_node("Greater", program.add_node("Size", rows), np.array(0))
    return program.add_multi_node(len(otherwise), "If", some, then_branch=redo, else_branch=keep)
