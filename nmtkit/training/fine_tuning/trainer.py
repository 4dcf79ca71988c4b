"""A pretrained network with its optimiser: one update, one validation, and the state of both."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from nmtkit.io.stored import Arrays, within
from nmtkit.models.pretrained.file import PretrainedConfig
from nmtkit.models.settings import Recipe
from nmtkit.training.fine_tuning.batches import Batches, Example, packed
from nmtkit.training.fine_tuning.network import Transformer
from nmtkit.training.optimizers import optimizer_arrays, optimizer_for, restore_optimizer
from nmtkit.training.processes import ProcessGroup
from nmtkit.training.schedule import Position

_FEWEST_DRAWN = 500
_VALID_BATCH = 16


class FineTuner:
    def __init__(
        self,
        network: Transformer,
        config: PretrainedConfig,
        recipe: Recipe,
        batches: Batches,
        group: ProcessGroup,
    ) -> None:
        self.network = network
        self.best: Arrays = {}
        self._recipe, self._batches, self._group = recipe, batches, group
        self._start = config.vocabularies[1].index(config.start)
        self._parameters = list(network.parameters())
        self._optimizer = optimizer_for(self._parameters, recipe)
        counts = Counter(chain.from_iterable(example.target for example in batches.examples))
        # A constant, so that every token weighs the same, also in a batch of short sentences.
        self._scale = batches.count / (counts.total() * recipe.accumulate)
        outputs = len(config.vocabularies[1])
        self._drawn = max(int(recipe.sampled * outputs), _FEWEST_DRAWN)
        self._common = np.full(outputs, not recipe.sampled)
        self._common[[token for token, _ in counts.most_common(2 * self._drawn)]] = True

    def update(self, at: Position, rate: float) -> tuple[float, int]:
        """Take one step and move `at` on. Gives this rank's summed loss and its tokens."""
        random = np.random.default_rng([self._recipe.seed, at.step, 1])
        total, tokens = 0.0, 0
        for parameter in self._parameters:  # a rank may have no pair in a small batch
            parameter.grad = torch.zeros_like(parameter)
        for _ in range(self._recipe.accumulate):
            joint = self._batches.get(at.epoch, at.batch)
            at.move_on(self._batches.count)
            outputs = self._outputs(joint, random)
            if own := joint[self._group.rank :: self._group.size]:
                loss = self._sampled_loss(own, *outputs)
                (loss * self._scale).backward()
                total += loss.item()
                tokens += sum(len(example.target) for example in own)
        self._group.sum_gradients(self._parameters)
        if not torch.nn.utils.clip_grad_norm_(self._parameters, self._recipe.clip).isfinite():
            total = float("nan")
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()
        at.step += 1
        return total, tokens

    def _outputs(
        self, examples: Sequence[Example], random: np.random.Generator
    ) -> tuple[Tensor, Tensor]:
        """The tokens in this step's softmax, and the log of how many tokens each stands for.

        They are the commonest, the batch's own, and a sample of the rest. Where both sides share
        a vocabulary, the source's tokens are those that the model might wrongly copy.
        """
        sure = self._common.copy()
        sure[[i for example in examples for i in chain(*example) if i < len(sure)]] = True
        chance = self._drawn / max(self._drawn, len(sure) - int(sure.sum()))
        ids = np.flatnonzero(sure | (random.random(len(sure)) < chance))
        weights = np.where(sure[ids], 0, -np.log(chance)).astype(np.float32)
        device = self._group.device
        return torch.as_tensor(ids, device=device), torch.as_tensor(weights, device=device)

    def _sampled_loss(self, examples: Sequence[Example], ids: Tensor, weights: Tensor) -> Tensor:
        device, recipe = self._group.device, self._recipe
        batch = packed(examples, self._start, device)
        # T5 overflows in float16.
        with torch.autocast(device.type, torch.bfloat16, enabled=recipe.mixed_precision):
            logits = self.network(batch, ids).float() + weights
        target = torch.searchsorted(ids, batch.target)
        return cross_entropy(logits, target, reduction="sum", label_smoothing=recipe.smoothing)

    @torch.no_grad()
    def validate(self, examples: Sequence[Example]) -> float:
        """The loss for each token, over the whole vocabulary."""
        total, tokens = 0.0, 0
        for first in range(0, len(examples), _VALID_BATCH):
            batch = packed(examples[first : first + _VALID_BATCH], self._start, self._group.device)
            total += cross_entropy(self.network(batch), batch.target, reduction="sum").item()
            tokens += len(batch.target)
        return total / tokens

    def keep_best(self) -> None:
        self.best = self._learned()

    def _learned(self) -> Arrays:
        return {name: part.cpu().numpy().copy() for name, part in self.network.state_dict().items()}

    def use(self, learned: Arrays) -> None:
        self.network.load_state_dict({name: torch.tensor(part) for name, part in learned.items()})

    def export(self) -> Arrays:
        """All that the next update depends on. The frozen weights are no part of that."""
        parts = self._learned(), self.best, optimizer_arrays(self._optimizer)
        return {
            f"{scope}/{name}": array
            for scope, arrays in zip(("weights", "best", "optimizer"), parts, strict=True)
            for name, array in arrays.items()
        }

    def restore(self, arrays: Arrays) -> None:
        try:
            self.use(within(arrays, "weights"))
        except RuntimeError:
            raise ValueError("its weights do not fit the model") from None
        self.best = within(arrays, "best")
        restore_optimizer(self._optimizer, within(arrays, "optimizer"))
