"""The trainer of nmtkit's own networks, with its sampled-softmax loss and its optimiser."""

from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim import SGD, AdamW, Optimizer

from nmtkit.io.spool import Ints
from nmtkit.io.stored import Arrays, select_arrays
from nmtkit.models.networks.layers import State
from nmtkit.models.networks.network import Network, export_weights, set_weights
from nmtkit.models.settings import Recipe
from nmtkit.training.data.batches import IGNORED, Batcher, StreamBatcher, TrainingBatch
from nmtkit.training.loop.parallel import DataParallelThreads, ProcessGroup, choose_worker_count
from nmtkit.training.loop.run import Learner, TrainingPosition

_MIN_SAMPLED = 250  # tokens


class SampledTokens(NamedTuple):
    """The output tokens in one step's sampled softmax, and how many tokens each stands for."""

    ids: Ints
    weights: NDArray[np.float32]


def draw_candidates(
    targets: Ints, outputs: int, share: float, random: np.random.Generator
) -> SampledTokens | None:
    """Choose the tokens of a sampled softmax, or return None if the full one should be used.

    They are the batch's `targets`, the commonest `share` of all `outputs`, and as many again of the
    rest, drawn at random.
    """
    size = max(int(share * outputs), _MIN_SAMPLED)
    if not share or outputs < 4 * size:
        return None
    certain = np.arange(outputs) < size
    certain[targets[targets != IGNORED]] = True
    chance = size / max(size, outputs - int(certain.sum()))
    ids = np.flatnonzero(certain | (random.random(outputs) < chance))
    return SampledTokens(ids, np.where(certain[ids], 1, 1 / chance).astype(np.float32))


class _CrossEntropy(torch.autograd.Function):
    """The output layer fused with the loss, which saves five passes over the logits.

    The value is the plain cross-entropy. The gradient is that of the label-smoothed loss, in which
    `smoothing` holds the probability that each output takes from the target.
    """

    @staticmethod
    def forward(
        context: Any, x: Tensor, table: Tensor, bias: Tensor, target: Tensor, smoothing: Tensor
    ) -> Tensor:
        error = torch.addmm(bias, x, table.T)
        torch.softmax(error, 1, out=error)
        right = error.gather(1, target[:, None])
        error.scatter_(1, target[:, None], right - (1 - smoothing.sum())).sub_(smoothing)
        context.save_for_backward(x, table, error)
        return -right.clamp_min(1e-37).log().sum()

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor | None, ...]:
        x, table, error = context.saved_tensors
        return error @ table * scale, error.T @ x * scale, error.sum(0) * scale, None, None


class Objective(nn.Module):
    """The training loss. It is a module so that DistributedDataParallel sees all its weights."""

    def __init__(self, network: Network, recipe: Recipe) -> None:
        super().__init__()
        self.network = network
        self._recipe = recipe

    def forward(
        self, batch: TrainingBatch, carried: State | None, candidates: SampledTokens | None = None
    ) -> tuple[Tensor, Tensor, State]:
        """Return a batch's summed loss with and without the penalties, and the final state."""
        network, recipe, device = self.network, self._recipe, self.network.device
        source, previous, _, given = (torch.as_tensor(part, device=device) for part in batch)
        with torch.autocast("cuda", torch.float16, enabled=recipe.mixed_precision):
            output = network(given, previous, *network.begin(source, carried))
        scored = np.flatnonzero(batch.target != IGNORED)
        target = batch.target.ravel()[scored]
        table = network.embeddings.get_output_table()
        bias: Tensor = network.embeddings.bias
        weights = torch.ones_like(bias)
        if candidates:
            target = np.searchsorted(candidates.ids, target)
            ids, weights = (torch.as_tensor(part, device=device) for part in candidates)
            table, bias = table.index_select(0, ids), bias[ids] + weights.log()
        x = output.features.flatten(0, 1).index_select(0, torch.as_tensor(scored, device=device))
        smoothing = weights * (recipe.smoothing / weights.sum())
        loss = plain = _CrossEntropy.apply(  # type: ignore[no-untyped-call]
            x.float(), table, bias, torch.as_tensor(target, device=device), smoothing
        )
        if recipe.activation_penalty or recipe.change_penalty:
            top = output.top.float()
            penalty = recipe.activation_penalty * top.square().mean()
            if top.shape[1] > 1:
                penalty = penalty + recipe.change_penalty * top.diff(dim=1).square().mean()
            loss = plain + penalty * len(scored)
        return loss, plain.detach(), tuple(part.detach() for part in output.state)


def build_optimizer(parameters: list[torch.nn.Parameter], recipe: Recipe) -> Optimizer:
    if recipe.optimizer == "sgd":
        return SGD(parameters, weight_decay=recipe.weight_decay)
    return AdamW(parameters, betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True)


def export_optimizer(optimizer: Optimizer) -> Arrays:
    """Return an optimiser's state as arrays for a checkpoint, named `parameter index/name`."""
    return {
        f"{index}/{name}": torch.as_tensor(value).cpu().contiguous().numpy()
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
        if value is not None
    }


def restore_optimizer(optimizer: Optimizer, arrays: Arrays) -> None:
    """Load the arrays that `export_optimizer` returned into an optimiser."""
    saved = optimizer.state_dict()
    for key, array in arrays.items():
        index, name = key.split("/")
        saved["state"].setdefault(int(index), {})[name] = torch.tensor(array)
    optimizer.load_state_dict(saved)


class Trainer(Learner[Batcher]):
    """The `Learner` for one of nmtkit's own networks."""

    def __init__(
        self,
        network: Network,
        recipe: Recipe,
        batches: Batcher,
        group: ProcessGroup,
        closing: Batcher | None = None,
    ) -> None:
        """`closing` has other batches for the last part of the budget."""
        self.network = network
        self.best: Arrays = {}
        self._recipe = recipe
        self._batches, self._closing = batches, closing or batches
        self._group = group
        self._objective = Objective(network, recipe)
        self._parallel: Any = self._objective
        if group.size > 1:
            devices = [group.device] if group.device.type == "cuda" else None
            self._parallel = nn.parallel.DistributedDataParallel(self._objective, devices)
        self._parameters = [part for part in network.parameters() if part.requires_grad]
        self._threads = None
        if group.size == 1 and group.device.type == "cpu":
            count = sum(parameter.numel() for parameter in self._parameters)
            if (size := choose_worker_count(torch.get_num_threads(), recipe.batch_size, count)) > 1:
                self._threads = DataParallelThreads(size, self._parameters)
        self._optimizer = build_optimizer(self._parameters, recipe)
        self._scaler = torch.amp.GradScaler("cuda", enabled=recipe.mixed_precision)
        self._carried: State | None = None
        # The loss is scaled by a constant, so that a token weighs the same in a small batch.
        joint = recipe.batch_size * group.size
        usual = joint if recipe.per_sentence else batches.tokens_per_epoch / batches.count(0)
        self._scale = group.size / (usual * recipe.accumulate)  # ranks' gradients are averaged

    def update(self, at: TrainingPosition, rate: float) -> tuple[float, int]:
        """Take one optimiser step over the next batches, and advance the position past them."""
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
        batches = self._closing if at.is_closing else self._batches
        # The epoch may have begun with more batches: before the close, or in an earlier release.
        at.batch = min(at.batch, batches.count(at.epoch) - 1)
        for remaining in reversed(range(recipe.accumulate)):
            joint = batches.get(at.epoch, at.batch)
            at.advance_batch(batches.count(at.epoch))
            outputs = self.network.vocabulary.outputs
            candidates = draw_candidates(joint.target, outputs, recipe.sampled, random)
            batch = joint.select_shard(group.rank, group.size)
            with self._parallel.no_sync() if remaining and group.size > 1 else nullcontext():
                plain, state = self._backward(batch, candidates)
            self._carried = state if isinstance(self._batches, StreamBatcher) else None
            total += float(plain)
            tokens += int((batch.target != IGNORED).sum())
        self._scaler.unscale_(self._optimizer)
        norm = torch.nn.utils.clip_grad_norm_(self._parameters, recipe.clip, foreach=True)
        if not recipe.mixed_precision and not norm.isfinite():  # the scaler skips such steps
            total = float("nan")
        self._optimizer.param_groups[0]["lr"] = rate
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        at.step += 1
        return total, tokens

    def _backward(
        self, batch: TrainingBatch, candidates: SampledTokens | None
    ) -> tuple[Tensor, State]:
        """Add a batch's gradient to the parameters, and return its loss and its final state."""

        def compute_loss(rows: TrainingBatch, start: State | None) -> tuple[Tensor, Tensor, State]:
            loss, plain, state = self._parallel(rows, start, candidates)
            return self._scaler.scale(loss * self._scale), plain, state

        if self._threads and len(batch.source) > 1:
            return self._threads.backward(compute_loss, batch, self._carried)
        loss, plain, state = compute_loss(batch, self._carried)
        loss.backward()
        return plain, state

    def keep_best(self) -> None:
        self.best = export_weights(self.network)

    @torch.no_grad()
    def validate(self, batches: Batcher) -> float:
        self.network.eval()
        total, tokens, state = 0.0, 0, None
        for index in range(batches.count(0)):
            batch = batches.get(0, index)
            _, loss, state = self._objective(batch, state)
            total += float(loss)
            tokens += int((batch.target != IGNORED).sum())
        return total / max(tokens, 1)

    def export(self) -> Arrays:
        arrays = {f"weights/{name}": array for name, array in export_weights(self.network).items()}
        arrays |= {f"best/{name}": array for name, array in self.best.items()}
        arrays |= {f"optimizer/{k}": v for k, v in export_optimizer(self._optimizer).items()}
        for i, part in enumerate(self._carried or ()):
            arrays[f"carried/{i}"] = self._group.gather(part).contiguous().cpu().numpy()
        arrays |= {f"scaler/{k}": np.array(v) for k, v in self._scaler.state_dict().items()}
        return arrays

    def restore(self, arrays: Arrays) -> None:
        """Load the weights, the optimiser and the carried LSTM state from a checkpoint's arrays."""
        set_weights(self.network, select_arrays(arrays, "weights"))
        self.best = select_arrays(arrays, "best")
        restore_optimizer(self._optimizer, select_arrays(arrays, "optimizer"))
        carried = select_arrays(arrays, "carried")
        self._carried = tuple(
            torch.tensor(carried[str(i)][self._group.rank], device=self._group.device)
            for i in range(len(carried))
        )
        scaler = select_arrays(arrays, "scaler")
        self._scaler.load_state_dict({name: value.item() for name, value in scaler.items()})
