"""Fine-tuning a pretrained model: one update and one validation, and the run from files to a file.

A model that has been tuned before goes on with its own low-rank factors, so that it stays one base
and one adapter of a fixed size, however many nights it is trained.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.stored import Arrays, select_arrays
from nmtkit.models.pretrained.file import PretrainedConfig, PretrainedModel, load_pretrained
from nmtkit.models.profile import Profile, QualityFit
from nmtkit.models.settings import Recipe
from nmtkit.report import log
from nmtkit.text.lexicon import Conventions
from nmtkit.text.tokenizer import Tokenizer
from nmtkit.training.data.focus import select_nearest
from nmtkit.training.finetune.data import (
    EncodedPair,
    FineTuningBatches,
    FineTuningPair,
    add_missing_characters,
    encode_pairs,
    hash_pair,
    mask_pairs,
    pack_pairs,
    read_fine_tuning_pairs,
    report_unusable_pairs,
)
from nmtkit.training.finetune.job import FineTuningJob
from nmtkit.training.finetune.network import LoraTransformer
from nmtkit.training.job import check_enough_pairs
from nmtkit.training.loop import run
from nmtkit.training.loop.parallel import ProcessGroup, join_training_group
from nmtkit.training.loop.run import Checkpoint, Schedule, TrainingPosition, build_run_identity
from nmtkit.training.loop.trainer import build_optimizer, export_optimizer, restore_optimizer
from nmtkit.training.profile import measure
from nmtkit.training.profile.word_links import align_training_pairs

_FEWEST_DRAWN = 500  # tokens that are sampled for a step's softmax
_VALID_BATCH = 16
_VALID_PAIRS = 64  # a validation costs as much as training on them
_PAIRS_PER_SECOND, _GPU_IN_CORES = 16, 6  # nominal, so that the data does not depend on the load
_FOCUS_EPOCHS = 4  # others' pairs get only what these leave of the budget
_PROFILED = 50_000  # pairs


class FineTuner:
    """The `Learner` for a pretrained network: its optimiser, its batches and its loss."""

    def __init__(
        self,
        network: LoraTransformer,
        config: PretrainedConfig,
        recipe: Recipe,
        batches: FineTuningBatches,
        group: ProcessGroup,
    ) -> None:
        self.network = network
        self.best: Arrays = {}
        self._recipe, self._batches, self._group = recipe, batches, group
        start = config.vocabularies[1].index(config.start)
        self._pack = partial(pack_pairs, start=start, device=group.device)
        self._parameters = list(network.parameters())
        self._optimizer = build_optimizer(self._parameters, recipe)
        counts = Counter(chain.from_iterable(example.target for example in batches.examples))
        # A constant, so that every token weighs the same, also in a batch of short sentences.
        self._scale = batches.count / (counts.total() * recipe.accumulate)
        outputs = len(config.vocabularies[1])
        self._drawn = max(int(recipe.sampled * outputs), _FEWEST_DRAWN)
        self._common = np.full(outputs, not recipe.sampled)
        self._common[[token for token, _ in counts.most_common(2 * self._drawn)]] = True

    def update(self, at: TrainingPosition, rate: float) -> tuple[float, int]:
        """Take one step, move `at` on, and return this rank's summed loss and its token count."""
        random = np.random.default_rng([self._recipe.seed, at.step, 1])
        total, tokens = 0.0, 0
        for parameter in self._parameters:  # a rank may have no pair in a small batch
            parameter.grad = torch.zeros_like(parameter)
        for _ in range(self._recipe.accumulate):
            joint = self._batches.get(at.epoch, at.batch)
            at.advance_batch(self._batches.count)
            outputs = self._sample_outputs(joint, random)
            if own := joint[self._group.rank :: self._group.size]:
                loss = self._compute_sampled_loss(own, *outputs)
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

    def _sample_outputs(
        self, examples: Sequence[EncodedPair], random: np.random.Generator
    ) -> tuple[Tensor, Tensor]:
        """Choose the tokens of this step's softmax, each with the log of how many it stands for.

        They are the commonest, the batch's own, and a sample of the rest. Where both sides share
        a vocabulary, the source's tokens are those that the model might wrongly copy.
        """
        certain = self._common.copy()
        certain[[i for pair in examples for i in chain(*pair) if i < len(certain)]] = True
        chance = self._drawn / max(self._drawn, len(certain) - int(certain.sum()))
        ids = np.flatnonzero(certain | (random.random(len(certain)) < chance))
        weights = np.where(certain[ids], 0, -np.log(chance)).astype(np.float32)
        device = self._group.device
        return torch.as_tensor(ids, device=device), torch.as_tensor(weights, device=device)

    def _compute_sampled_loss(
        self, examples: Sequence[EncodedPair], ids: Tensor, weights: Tensor
    ) -> Tensor:
        """Return the batch's summed cross-entropy, with a softmax over only the tokens `ids`."""
        device, recipe = self._group.device, self._recipe
        batch = self._pack(examples)
        # T5 overflows in float16.
        with torch.autocast(device.type, torch.bfloat16, enabled=recipe.mixed_precision):
            logits = self.network(batch, ids).float() + weights
        target = torch.searchsorted(ids, batch.target)
        return cross_entropy(logits, target, reduction="sum", label_smoothing=recipe.smoothing)

    @torch.no_grad()
    def validate(self, examples: Sequence[EncodedPair]) -> float:
        """Return the mean loss of a token in these pairs, over the whole vocabulary."""
        total, tokens = 0.0, 0
        for first in range(0, len(examples), _VALID_BATCH):
            batch = self._pack(examples[first : first + _VALID_BATCH])
            total += cross_entropy(self.network(batch), batch.target, reduction="sum").item()
            tokens += len(batch.target)
        return total / tokens

    def keep_best(self) -> None:
        self.best = self._copy_parameters()

    def _copy_parameters(self) -> Arrays:
        return {name: part.cpu().numpy().copy() for name, part in self.network.state_dict().items()}

    def load_parameters(self, learned: Arrays) -> None:
        self.network.load_state_dict({name: torch.tensor(part) for name, part in learned.items()})

    def export(self) -> Arrays:
        """Return the state for a checkpoint: the parameters, the best ones and the optimiser's."""
        parts = self._copy_parameters(), self.best, export_optimizer(self._optimizer)
        return {
            f"{scope}/{name}": array
            for scope, arrays in zip(("weights", "best", "optimizer"), parts, strict=True)
            for name, array in arrays.items()
        }

    def restore(self, arrays: Arrays) -> None:
        """Load the state that `export` gave."""
        try:
            self.load_parameters(select_arrays(arrays, "weights"))
        except RuntimeError:
            raise ValueError("its weights do not fit the model") from None
        self.best = select_arrays(arrays, "best")
        restore_optimizer(self._optimizer, select_arrays(arrays, "optimizer"))


def fine_tune(job: FineTuningJob, device: torch.device) -> None:
    """Fine-tune a pretrained model on raw pairs, and write the best state as a model file."""
    with join_training_group(device, job.recipe, job.data) as group:
        _fine_tune_in_group(job, group)


def _fine_tune_in_group(job: FineTuningJob, group: ProcessGroup) -> None:
    """Do one process's share of fine-tuning. Only the leading process writes the model."""
    base, recipe = load_pretrained(job.init_from), job.recipe
    if job.languages not in (None, base.config.languages):
        languages = ",".join(base.config.languages)
        raise NmtkitError(f"{job.init_from} is for {languages}; import a model for --langs")
    readers = [Reader(path) for path in (job.data, job.valid) if path]
    read = [read_fine_tuning_pairs(reader, base.config.languages) for reader in readers]
    if job.focus:
        focus = read_fine_tuning_pairs(Reader(job.focus), base.config.languages)
        spare = _estimate_capacity(recipe, group) / _FOCUS_EPOCHS - len(focus)
        read[0] = focus + select_nearest(read[0], focus, int(min(spare, len(focus))))
    check_enough_pairs(len(read[0]), base.config.training, job.init_from)
    masked = [mask_pairs(base, pairs) for pairs in read]
    weights = base.split_weights().ensure_base()
    frozen = replace(base, weights=weights.build_frozen_weights())
    model = add_missing_characters(frozen, (pair.target for pairs in masked for pair in pairs))
    sets = [encode_pairs(model, pairs) for pairs in masked]
    for examples, pairs, reader in zip(sets, read, readers, strict=True):
        report_unusable_pairs(examples, len(pairs), reader.name)
    examples, held = _split_validation(*sets)
    examples = _order_unseen_first(examples, frozenset(base.config.learned), recipe.seed)

    torch.manual_seed(recipe.seed)
    new_tokens = len(model.config.vocabularies[1]) - len(base.config.vocabularies[1])
    network = LoraTransformer(model, new_tokens).to(group.device)
    network.load_factors(weights.lora_factors)
    log.info(
        "fine-tuning %s on %s: %s pairs, %d held out, %d characters added to the vocabulary",
        *(base.config.origin.name, group, f"{len(examples):,}", len(held), new_tokens),
    )
    batches = FineTuningBatches(examples, recipe.batch_size * group.size, recipe.seed)
    trainer = FineTuner(network, model.config, recipe, batches, group)
    digests = _hash_examples(examples), _hash_examples(held)
    identity = build_run_identity(*digests, job.init_from, group) | asdict(recipe)
    checkpoint = Checkpoint(Path(f"{job.output}.checkpoint"), identity, group)
    schedule = Schedule(recipe, batches.count)
    at = run.run_training_loop(trainer, held, schedule, checkpoint, job.checkpoint_seconds, job.log)
    if not group.is_leader:
        return
    trainer.load_parameters(trainer.best)
    seen = min(at.best_step * recipe.accumulate, batches.count)
    learned = {hash_pair(e) for i in range(seen) for e in batches.get(0, i)}
    learned |= set(base.config.learned).intersection(map(hash_pair, examples))
    sizes = {"pairs": len(examples), "pairs_learned": len(learned), "processes": group.size}
    summary = run.summarise_run(at, recipe) | {"stopped_by": schedule.find_stop_reason(at)}
    config = replace(
        model.config,
        learned=tuple(sorted(learned)),
        profile=_build_profile(base, read[0], job.conventions),
        quality=QualityFit(),
        training=sizes | summary,
    )
    tuned = weights.replace_adapter(network.export_factors(), network.export_extended_weights())
    replace(model, config=config, weights=tuned).save(job.output)
    checkpoint.remove()
    log.info("wrote %s: step %d, validation loss %.3f", job.output, at.best_step, at.best_loss)


def _estimate_capacity(recipe: Recipe, group: ProcessGroup) -> float:
    """Estimate how many pairs the budget gets through. Without a limit, return infinity."""
    by_steps = (recipe.max_steps or math.inf) * recipe.batch_size * recipe.accumulate
    speed = _PAIRS_PER_SECOND * (_GPU_IN_CORES if group.device.type == "cuda" else 1)
    return group.size * min(by_steps, (recipe.max_seconds or math.inf) * speed)


def _split_validation(
    examples: list[EncodedPair], valid: list[EncodedPair] | None = None
) -> tuple[list[EncodedPair], list[EncodedPair]]:
    """Return the pairs to train on, and a sample to validate on.

    Without `valid` the sample comes from the training pairs, and a small corpus keeps it too.
    """
    pool = valid or examples
    held = [pool[i] for i in np.random.default_rng(0).permutation(len(pool))[:_VALID_PAIRS]]
    if not valid and len(examples) >= 20 * _VALID_PAIRS:
        examples = list(filterfalse(frozenset(held).__contains__, examples))
    return examples, sorted(held, key=lambda example: len(example.target))


def _order_unseen_first(
    examples: list[EncodedPair], learned: frozenset[int], seed: int
) -> list[EncodedPair]:
    """Shuffle the pairs, and put those that an earlier run has learned last."""
    shuffled = [examples[i] for i in np.random.default_rng(seed).permutation(len(examples))]
    return sorted(shuffled, key=lambda example: hash_pair(example) in learned)


def _hash_examples(examples: Sequence[EncodedPair]) -> str:
    """Return a digest of the pairs and their order, by which a checkpoint knows its data."""
    return hashlib.sha256(np.array(list(map(hash_pair, examples))).tobytes()).hexdigest()


def _build_profile(
    base: PretrainedModel, pairs: Sequence[FineTuningPair], conventions: Conventions
) -> Profile:
    """Return the profile of the training text, merged with the base's if that has one.

    Its lexical table places tags, and serves the translation memory and the quality checks.
    """
    sample = pairs[:: len(pairs) // _PROFILED + 1]
    tokenize_source, tokenize_target = map(Tokenizer, base.config.languages)
    words = [
        (tokenize_source(source).split(), tokenize_target(target).split())
        for source, target in sample
    ]
    words = list(filter(all, words))
    profile = measure.measure_profile(words, align_training_pairs(words))
    profile = replace(profile, conventions=conventions)
    return measure.merge_profiles(base.config.profile, profile) if base.config.training else profile
