"""`train --init-from` a pretrained model: from files to a model file."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import filterfalse
from pathlib import Path

import numpy as np
import torch

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.models.pretrained.file import PretrainedModel, load_pretrained
from nmtkit.models.profile import Profile
from nmtkit.report import log
from nmtkit.text.conventions import Conventions
from nmtkit.text.tokenizer import Tokenizer
from nmtkit.training import loop, profiling
from nmtkit.training.checkpoint import Checkpoint, identity_of
from nmtkit.training.fine_tuning.batches import Batches, Example
from nmtkit.training.fine_tuning.job import FineTuning
from nmtkit.training.fine_tuning.network import Transformer
from nmtkit.training.fine_tuning.pairs import (
    Pair,
    as_shown,
    check_usable,
    digest,
    examples_of,
    read_pairs,
)
from nmtkit.training.fine_tuning.trainer import FineTuner
from nmtkit.training.fine_tuning.vocabulary import with_characters
from nmtkit.training.forgetting import check_enough
from nmtkit.training.processes import ProcessGroup, training_group
from nmtkit.training.schedule import Schedule
from nmtkit.training.words import link_pairs

_VALID_PAIRS = 64  # a validation costs as much as training on them
_PROFILED = 50_000  # pairs


def fine_tune(job: FineTuning, device: torch.device) -> None:
    with training_group(device, job.recipe, job.data) as group:
        _fine_tune(job, group)


def _fine_tune(job: FineTuning, group: ProcessGroup) -> None:
    base, recipe = load_pretrained(job.init_from), job.recipe
    if job.languages not in (None, base.config.languages):
        languages = ",".join(base.config.languages)
        raise NmtkitError(f"{job.init_from} is for {languages}; import a model for --langs")
    readers = [Reader(path) for path in (job.data, job.valid) if path]
    read = [read_pairs(reader, base.config.languages) for reader in readers]
    check_enough(len(read[0]), base.config.training, job.init_from)
    shown = [as_shown(base, pairs) for pairs in read]
    model = with_characters(base, (pair.target for pairs in shown for pair in pairs))
    sets = [examples_of(model, pairs) for pairs in shown]
    for examples, pairs, reader in zip(sets, read, readers, strict=True):
        check_usable(examples, len(pairs), reader.name)
    examples, held = _held_out(*sets)
    examples = _in_order(examples, frozenset(base.config.learned), recipe.seed)

    torch.manual_seed(recipe.seed)
    new_tokens = len(model.config.vocabularies[1]) - len(base.config.vocabularies[1])
    network = Transformer(model, new_tokens).to(group.device)
    log.info(
        "fine-tuning %s on %s: %s pairs, %d held out, %d characters added to the vocabulary",
        *(base.config.origin.name, group, f"{len(examples):,}", len(held), new_tokens),
    )
    batches = Batches(examples, recipe.batch_size * group.size, recipe.seed)
    trainer = FineTuner(network, model.config, recipe, batches, group)
    identity = identity_of(_digest(examples), _digest(held), job.init_from, group) | asdict(recipe)
    checkpoint = Checkpoint(Path(f"{job.output}.checkpoint"), identity, group)
    schedule = Schedule(recipe, batches.count)
    at = loop.run(trainer, held, schedule, checkpoint, job.checkpoint_seconds, job.log)
    if not group.leads:
        return
    trainer.use(trainer.best)
    seen = min(at.best_step * recipe.accumulate, batches.count)
    learned = {digest(e) for i in range(seen) for e in batches.get(0, i)}
    learned |= set(base.config.learned).intersection(map(digest, examples))
    summary = {"pairs": len(examples), "pairs_learned": len(learned), "processes": group.size}
    config = replace(
        model.config,
        learned=tuple(sorted(learned)),
        profile=_profile(base, read[0], job.conventions),
        training=summary | loop.history(at, recipe) | {"stopped_by": schedule.stop_reason(at)},
    )
    replace(model, config=config, weights=network.merged()).save(job.output)
    checkpoint.remove()
    log.info("wrote %s: step %d, validation loss %.3f", job.output, at.best_step, at.best_loss)


def _held_out(
    examples: list[Example], valid: list[Example] | None = None
) -> tuple[list[Example], list[Example]]:
    """The pairs to train on, and those to validate on. A small corpus cannot spare any."""
    pool = valid or examples
    held = [pool[i] for i in np.random.default_rng(0).permutation(len(pool))[:_VALID_PAIRS]]
    if not valid and len(examples) >= 20 * _VALID_PAIRS:
        examples = list(filterfalse(frozenset(held).__contains__, examples))
    return examples, sorted(held, key=lambda example: len(example.target))


def _in_order(examples: list[Example], learned: frozenset[int], seed: int) -> list[Example]:
    """What an earlier run has learned comes last, so that each night goes on where that ended."""
    shuffled = [examples[i] for i in np.random.default_rng(seed).permutation(len(examples))]
    return sorted(shuffled, key=lambda example: digest(example) in learned)


def _digest(examples: Sequence[Example]) -> str:
    return hashlib.sha256(np.array(list(map(digest, examples))).tobytes()).hexdigest()


def _profile(base: PretrainedModel, pairs: Sequence[Pair], conventions: Conventions) -> Profile:
    """Its word links place tags, and serve the memory and the checks."""
    sample = pairs[:: len(pairs) // _PROFILED + 1]
    ours, theirs = map(Tokenizer, base.config.languages)
    words = [(ours(source).split(), theirs(target).split()) for source, target in sample]
    words = list(filter(all, words))
    profile = replace(profiling.measure(words, link_pairs(words)), conventions=conventions)
    return profiling.merged(base.config.profile, profile) if base.config.training else profile
