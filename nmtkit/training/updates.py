"""A network with its optimiser: one update, one validation, and the state of both."""

from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nmtkit.io.stored import Arrays, within
from nmtkit.models.networks.layers import State
from nmtkit.models.networks.network import Network
from nmtkit.models.networks.weights import set_weights, weights
from nmtkit.models.settings import Recipe
from nmtkit.training.batches import IGNORED, Batch, Batches
from nmtkit.training.objective import Objective, SampledTokens, draw_candidates
from nmtkit.training.optimizers import optimizer_arrays, optimizer_for, restore_optimizer
from nmtkit.training.processes import ProcessGroup
from nmtkit.training.schedule import Position
from nmtkit.training.threads import DataParallelThreads, worker_count


class Trainer:
    def __init__(
        self, network: Network, recipe: Recipe, batches: Batches, group: ProcessGroup
    ) -> None:
        self.network = network
        self.best: Arrays = {}
        self._recipe = recipe
        self._batches = batches
        self._group = group
        self._objective = Objective(network, recipe)
        self._parallel: Any = group.parallel(self._objective)
        self._parameters = [part for part in network.parameters() if part.requires_grad]
        self._threads = None
        if group.size == 1 and group.device.type == "cpu":
            count = sum(parameter.numel() for parameter in self._parameters)
            if (size := worker_count(torch.get_num_threads(), recipe.batch_size, count)) > 1:
                self._threads = DataParallelThreads(size, self._parameters)
        self._optimizer = optimizer_for(self._parameters, recipe)
        self._scaler = torch.amp.GradScaler("cuda", enabled=recipe.mixed_precision)
        self._carried: State | None = None
        # A constant, so that every token weighs the same, also in a small batch.
        joint = recipe.batch_size * group.size
        usual = joint if recipe.per_sentence else batches.tokens / batches.count(0)
        self._scale = group.size / (usual * recipe.accumulate)  # ranks' gradients are averaged

    def update(self, at: Position, rate: float) -> tuple[float, int]:
        """Take one step and move `at` on. Gives this rank's summed loss and its tokens."""
        recipe, group = self._recipe, self._group
        # All randomness follows from the step, so a checkpoint needs no generator's state.
        random = np.random.default_rng([recipe.seed, at.step, 1])
        seed = int(random.integers(1 << 62)) + group.rank
        torch.default_generator.manual_seed(seed)
        if group.device.type == "cuda":
            torch.cuda.manual_seed(seed)
        if not self.network.training:
            self.network.train()
        total, tokens = 0.0, 0
        # A checkpoint of an earlier release may have cut its epoch into more batches.
        at.batch = min(at.batch, self._batches.count(at.epoch) - 1)
        for remaining in reversed(range(recipe.accumulate)):
            joint = self._batches.get(at.epoch, at.batch)
            at.move_on(self._batches.count(at.epoch))
            outputs = self.network.vocabulary.outputs
            candidates = draw_candidates(joint.target, outputs, recipe.sampled, random)
            batch = joint.share(group.rank, group.size)
            with self._parallel.no_sync() if remaining and group.size > 1 else nullcontext():
                plain, state = self._backward(batch, candidates)
            self._carried = state if self._batches.carries_state else None
            total += float(plain)
            tokens += int((batch.target != IGNORED).sum())
        self._scaler.unscale_(self._optimizer)
        norm = torch.nn.utils.clip_grad_norm_(self._parameters, recipe.clip, foreach=True)
        if not recipe.mixed_precision and not norm.isfinite():  # the scaler skips such steps
            total = float("nan")
        for parameters in self._optimizer.param_groups:
            parameters["lr"] = rate
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        at.step += 1
        return total, tokens

    def _loss(
        self, batch: Batch, carried: State | None, candidates: SampledTokens | None
    ) -> tuple[Tensor, Tensor, State]:
        loss, plain, state = self._parallel(batch, carried, candidates)
        return self._scaler.scale(loss * self._scale), plain, state

    def _backward(self, batch: Batch, candidates: SampledTokens | None) -> tuple[Tensor, State]:
        loss_of = partial(self._loss, candidates=candidates)
        if self._threads and len(batch.source) > 1:
            return self._threads.backward(loss_of, batch, self._carried)
        loss, plain, state = loss_of(batch, self._carried)
        loss.backward()
        return plain, state

    def keep_best(self) -> None:
        self.best = weights(self.network)

    @torch.no_grad()
    def validate(self, batches: Batches) -> float:
        """The loss for each token."""
        self.network.eval()
        total, tokens, state = 0.0, 0, None
        for index in range(batches.count(0)):
            batch = batches.get(0, index)
            _, loss, state = self._objective(batch, state)
            total += float(loss)
            tokens += int((batch.target != IGNORED).sum())
        return total / max(tokens, 1)

    def export(self) -> Arrays:
        """All that the next update depends on. Every rank must call it."""
        arrays = {f"weights/{name}": array for name, array in weights(self.network).items()}
        arrays |= {f"best/{name}": array for name, array in self.best.items()}
        arrays |= {f"optimizer/{k}": v for k, v in optimizer_arrays(self._optimizer).items()}
        for i, part in enumerate(self._carried or ()):
            arrays[f"carried/{i}"] = self._group.gather(part).contiguous().cpu().numpy()
        arrays |= {f"scaler/{k}": np.array(v) for k, v in self._scaler.state_dict().items()}
        return arrays

    def restore(self, arrays: Arrays) -> None:
        set_weights(self.network, within(arrays, "weights"))
        self.best = within(arrays, "best")
        restore_optimizer(self._optimizer, within(arrays, "optimizer"))
        carried = within(arrays, "carried")
        self._carried = tuple(
            torch.tensor(carried[str(i)][self._group.rank], device=self._group.device)
            for i in range(len(carried))
        )
        self._scaler.load_state_dict({k: v.item() for k, v in within(arrays, "scaler").items()})
