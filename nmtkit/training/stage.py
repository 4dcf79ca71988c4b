"""The `train` stage: from files to a model file."""

import os
from dataclasses import asdict, replace
from pathlib import Path

import torch

from nmtkit.io.reader import Reader
from nmtkit.models.config import ModelConfig
from nmtkit.models.file import Model, load_model
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.eager import Eager
from nmtkit.models.networks.weights import build, set_weights, weights, with_vocabulary
from nmtkit.models.settings import Recipe
from nmtkit.report import log
from nmtkit.training import loop, policy
from nmtkit.training.automatic import with_automatic_settings
from nmtkit.training.batches import Batches, Buckets, Prefixes, Streams
from nmtkit.training.checkpoint import Checkpoint, identity_of, stored_settings
from nmtkit.training.counts import start_from_counts
from nmtkit.training.forgetting import check_enough
from nmtkit.training.job import Job
from nmtkit.training.preparation import check_direction, prepare
from nmtkit.training.processes import ProcessGroup, training_group
from nmtkit.training.rare_margin import measure_rare_margin
from nmtkit.training.saving import finished
from nmtkit.training.schedule import Schedule
from nmtkit.training.store import Corpus, read_corpus
from nmtkit.training.updates import Trainer

# torch keeps an LSTM kernel for each shape of batch. Each new one splits the heap a little more,
# so memory would grow for as long as training runs, and reusing them saves no time to speak of.
_NO_KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "0", "LRU_CACHE_CAPACITY": "1"}


def train(job: Job, device: torch.device) -> None:
    for name, value in _NO_KERNEL_CACHES.items():
        os.environ.setdefault(name, value)
    with training_group(device, job.preset.recipe, job.data) as group:
        if not (job.init_from or (job.codes and job.languages)):
            log.warning("without --codes and --langs, the model can `decode` but not `translate`")
        _train(job, group)


def _train(job: Job, group: ProcessGroup) -> None:
    old = load_model(job.init_from) if job.init_from else None
    pads = old.config.shape.start_pads if old else None
    corpus = read_corpus(Reader(job.data), job.preset.shape, pads)
    if old:
        check_enough(len(corpus.chosen), old.config.training, old.name)
    if job.valid:
        held = read_corpus(Reader(job.valid), job.preset.shape, corpus.start_pads)
    else:
        corpus, held = corpus.hold_out()
    path = Path(f"{job.output}.checkpoint")
    job = replace(job, preset=with_automatic_settings(job, corpus, group, stored_settings(path)))
    recipe = job.preset.recipe
    identity = _identity(job, corpus, held, group)
    config, corpus, links = prepare(job, corpus, old.config if old else None)
    if job.valid:
        check_direction(held, job.valid, config.vocabulary)

    torch.manual_seed(recipe.seed)
    if old:
        network = with_vocabulary(old, config.vocabulary)
    else:
        network = build(config.shape, config.vocabulary)
        network.initialise()
        if recipe.from_counts:
            start_from_counts(network, corpus, links)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    log.info(
        "training %s (%s weights) on %s: %s pairs, %s held out, %s tokens in the vocabulary",
        config.shape.arch,
        f"{parameters:,}",
        group,
        *(f"{n:,}" for n in (len(corpus.chosen), len(held.chosen), len(config.vocabulary))),
    )
    batches = _batches(corpus, config, recipe, recipe.batch_size * group.size, recipe.seed)
    trainer = Trainer(network.to(group.device), recipe, batches, group)
    checkpoint = Checkpoint(path, identity, group)
    schedule = Schedule(_for_the_loop(recipe, config), batches.count(0))
    valid = _batches(held, config, recipe, 32, 0, whole=1.0)
    at = loop.run(trainer, valid, schedule, checkpoint, job.checkpoint_seconds, job.log)
    if not group.leads:
        return
    set_weights(network.eval(), trainer.best)
    if isinstance(network, Eager) and isinstance(batches, Streams):
        source, previous = (torch.tensor(p, device=group.device) for p in batches.opening()[:2])
        network.remember_opening(source, previous)
    if isinstance(network, Adaptive) and isinstance(batches, Prefixes):
        policy.fit_policy(network, batches, recipe, at.step)
    decoding = replace(config.decoding, rare_margin=measure_rare_margin(network, valid))
    summary = {"pairs": len(corpus.chosen), "parameters": parameters, "processes": group.size}
    record = summary | loop.history(at, recipe) | {"stopped_by": schedule.stop_reason(at)}
    config = replace(config, decoding=decoding, training=record)
    finished(Model(config, weights(network))).save(job.output)
    checkpoint.remove()
    log.info("wrote %s: step %d, validation loss %.3f", job.output, at.best_step, at.best_loss)


def _identity(job: Job, corpus: Corpus, held: Corpus, group: ProcessGroup) -> dict[str, object]:
    """What a checkpoint must share with this run to be part of it."""
    return {
        **identity_of(corpus.digest(), held.digest(), job.init_from, group),
        **asdict(replace(job.preset.shape, start_pads=corpus.start_pads)),
        **asdict(job.preset.recipe),
    }


def _batches(
    corpus: Corpus, config: ModelConfig, recipe: Recipe, rows: int, seed: int, whole: float = 0.5
) -> Batches:
    if config.architecture.trains_on == "eager":
        return Streams(corpus, config.vocabulary, rows, seed, recipe.bptt)
    if config.architecture.has_policy:
        return Prefixes(corpus, config.vocabulary, rows, seed, whole)
    return Buckets(corpus, config.vocabulary, rows, seed)


def _for_the_loop(recipe: Recipe, config: ModelConfig) -> Recipe:
    """A policy's share of a time budget is kept for it."""
    if not (recipe.max_seconds and config.architecture.has_policy):
        return recipe
    return replace(recipe, max_seconds=recipe.max_seconds * (1 - policy.SHARE))
