"""The optimiser of a recipe, and any optimiser's state as arrays for a checkpoint."""

import torch
from torch.optim import SGD, AdamW, Optimizer

from nmtkit.io.stored import Arrays
from nmtkit.models.settings import Recipe


def optimizer_for(parameters: list[torch.nn.Parameter], recipe: Recipe) -> Optimizer:
    if recipe.optimizer == "sgd":
        return SGD(parameters, weight_decay=recipe.weight_decay)
    return AdamW(parameters, betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)


def optimizer_arrays(optimizer: Optimizer) -> Arrays:
    """Its tensors and plain numbers, each named by its parameter's index and its own name."""
    return {
        f"{index}/{name}": torch.as_tensor(value).cpu().contiguous().numpy()
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
        if value is not None
    }


def restore_optimizer(optimizer: Optimizer, arrays: Arrays) -> None:
    saved = optimizer.state_dict()
    for key, array in arrays.items():
        index, name = key.split("/")
        saved["state"].setdefault(int(index), {})[name] = torch.tensor(array)
    optimizer.load_state_dict(saved)
