"""Turns a function of tensors into a graph, by watching it run."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

from torch import Tensor
from torch.overrides import TorchFunctionMode

from nmtkit.models.graph import Graph, Input, needed
from nmtkit.models.tracing import arithmetic, shapes
from nmtkit.models.tracing.recorder import Recorder, Size, Untraceable, element

Groups = Sequence[Sequence[Tensor]]
Function = Callable[..., Groups]  # takes one argument for each group of its inputs

_RULES = arithmetic.RULES | shapes.RULES
_VALUES = ("bool", "float", "index", "int", "item", "numpy", "tolist")


class _Watcher(TorchFunctionMode):
    """Sees every call to torch, and has the rule of that name record it."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self._recorder = recorder

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result, recorder = func(*args, **(kwargs or {})), self._recorder
        name = func.__self__.__name__ if func.__name__ == "__get__" else func.__name__
        name = name.removeprefix("__").removesuffix("__")
        if name in ("shape", "size"):
            shape = recorder.shape(args[0])
            return shape[args[1]] if len(args) > 1 else shape
        results = result if isinstance(result, tuple | list) else [result]
        if not any(isinstance(part, Tensor) for part in results):
            if name in (*_VALUES, "setitem"):
                raise Untraceable("it takes numbers out of a tensor, or writes into one")
            return result
        try:
            names = _RULES[name](recorder, *args, **(kwargs or {}))
        except (KeyError, TypeError):
            raise Untraceable(f"no rule covers its use of torch's {name}") from None
        for part, known_as in zip(
            results, [names] if isinstance(names, str) else names, strict=True
        ):
            recorder.bind(part, known_as)
        return result


def _record(function: Function, example: Groups, recorder: Recorder) -> Graph:
    example = [tuple(part.clone() for part in group) for group in example]  # each with its own id
    inputs = []
    for number, part in enumerate(chain(*example)):
        recorder.bind(part, f"i{number}")
        shape = tuple(None if isinstance(size, Size) else size for size in recorder.shape(part))
        inputs.append(Input(f"i{number}", element(part.dtype), shape))
    with _Watcher(recorder):
        results = function(*example)
    outputs = tuple(tuple(map(recorder.name, group)) for group in results)
    nodes = needed(recorder.nodes, chain(*outputs))
    used = {name for node in nodes for name in node.inputs}
    constants = {name: constant for constant, name in recorder.constants.items() if name in used}
    return Graph(tuple(inputs), constants, nodes, outputs)


def trace(function: Function, examples: Sequence[Groups], weights: Mapping[str, Tensor]) -> Graph:
    """The graph of a function. The two examples must differ in every size that may vary.

    Both must give the same graph, which proves that no such size has become a constant.
    """
    graphs, recorder = [], None
    for example in (*examples, examples[0]):
        recorder = Recorder(weights, recorder)
        graphs.append(_record(function, example, recorder))
    if graphs[-1] != graphs[-2]:
        raise Untraceable("it takes a size by len(), or computes with one; use shape")
    return graphs[-1]
