"""The `train` stage for nmtkit's own networks: reads pairs, trains, and writes the model file."""

import os
from dataclasses import asdict, replace
from pathlib import Path

import torch

from nmtkit.io.reader import Reader
from nmtkit.models.config import ModelConfig
from nmtkit.models.file import Model, load_model
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.eager import Eager
from nmtkit.models.networks.network import (
    build_network,
    export_weights,
    load_with_vocabulary,
    set_weights,
)
from nmtkit.models.settings import Recipe
from nmtkit.report import log
from nmtkit.training.automatic import choose_automatic_settings
from nmtkit.training.data.batches import Batcher, BucketBatcher, PrefixBatcher, StreamBatcher
from nmtkit.training.data.focus import split_into_phases
from nmtkit.training.data.preparation import check_direction, prepare_training
from nmtkit.training.data.store import TrainingCorpus, read_corpus
from nmtkit.training.finishing import (
    POLICY_BUDGET_SHARE,
    fit_policy,
    measure_rare_margin,
    prepare_for_saving,
)
from nmtkit.training.initialisation import initialise_from_counts
from nmtkit.training.job import TrainingJob, check_enough_pairs
from nmtkit.training.loop.parallel import ProcessGroup, join_training_group
from nmtkit.training.loop.run import (
    Checkpoint,
    Schedule,
    build_run_identity,
    read_run_identity,
    run_training_loop,
    summarise_run,
)
from nmtkit.training.loop.trainer import Trainer

# torch keeps an LSTM kernel for each shape of batch. Each new one fragments the heap a little more,
# so memory would grow for as long as training runs, and reusing them saves no time to speak of.
_NO_KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "0", "LRU_CACHE_CAPACITY": "1"}


def train(job: TrainingJob, device: torch.device) -> None:
    """Train the network that the job describes, and write its model file."""
    for name, value in _NO_KERNEL_CACHES.items():
        os.environ.setdefault(name, value)
    with join_training_group(device, job.preset.recipe, job.data) as group:
        if not (job.init_from or (job.codes and job.languages)):
            log.warning("without --codes and --langs, the model can `decode` but not `translate`")
        _train_in_group(job, group)


def _train_in_group(job: TrainingJob, group: ProcessGroup) -> None:
    """Run this process's part of a training run. Only the group's leader writes the model."""
    old = load_model(job.init_from) if job.init_from else None
    pads = old.config.shape.start_pads if old else None
    corpus = read_corpus(Reader(job.data), job.preset.shape, pads)
    if old:
        check_enough_pairs(len(corpus.chosen), old.config.training, old.name)
    if job.valid:
        held_out = read_corpus(Reader(job.valid), job.preset.shape, corpus.start_pads)
    else:
        corpus, held_out = corpus.hold_out()
    path = Path(f"{job.output}.checkpoint")
    preset = choose_automatic_settings(job, corpus, group, read_run_identity(path))
    job, recipe = replace(job, preset=preset), preset.recipe
    digests = corpus.compute_digest(), held_out.compute_digest()
    identity = build_run_identity(*digests, job.init_from, group)
    identity |= asdict(replace(preset.shape, start_pads=corpus.start_pads)) | asdict(recipe)
    config, corpus, links = prepare_training(job, corpus, old.config if old else None)
    if job.valid:
        check_direction(held_out, job.valid, config.vocabulary)

    torch.manual_seed(recipe.seed)
    if old:
        network = load_with_vocabulary(old, config.vocabulary)
    else:
        network = build_network(config.shape, config.vocabulary)
        network.initialise()
        if recipe.from_counts:
            initialise_from_counts(network, corpus, links)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    log.info(
        "training %s (%s weights) on %s: %s pairs, %s held out, %s tokens in the vocabulary",
        config.shape.arch,
        f"{parameters:,}",
        group,
        *(f"{n:,}" for n in (len(corpus.chosen), len(held_out.chosen), len(config.vocabulary))),
    )
    rows = recipe.batch_size * group.size
    phases = [corpus]
    if job.focus:
        corpus, focus = corpus.read_beside(Reader(job.focus), config.shape)
        identity["focus"] = replace(corpus, chosen=focus).compute_digest()
        phases = split_into_phases(corpus, focus)
    batches, *closing = (_build_batcher(p, config, recipe, rows, recipe.seed, 0.5) for p in phases)
    trainer = Trainer(network.to(group.device), recipe, batches, group, *closing)
    checkpoint = Checkpoint(path, identity, group)
    seconds = recipe.max_seconds
    if seconds and config.architecture.has_policy:
        seconds *= 1 - POLICY_BUDGET_SHARE
    schedule = Schedule(replace(recipe, max_seconds=seconds), batches.count(0))
    valid = _build_batcher(held_out, config, recipe, rows=32, seed=0, whole=1.0)
    at = run_training_loop(trainer, valid, schedule, checkpoint, job.checkpoint_seconds, job.log)
    if not group.is_leader:
        return
    set_weights(network.eval(), trainer.best)
    if isinstance(network, Eager) and isinstance(batches, StreamBatcher):
        opening = batches.build_opening()
        source, previous, *_ = (torch.tensor(part, device=group.device) for part in opening)
        network.store_initial_state(source, previous)
    if isinstance(network, Adaptive) and isinstance(batches, PrefixBatcher):
        fit_policy(network, batches, recipe, at.step)
    decoding = replace(config.decoding, rare_margin=measure_rare_margin(network, valid))
    summary = {"pairs": len(corpus.chosen), "parameters": parameters, "processes": group.size}
    record = summary | summarise_run(at, recipe) | {"stopped_by": schedule.find_stop_reason(at)}
    config = replace(config, decoding=decoding, training=record)
    prepare_for_saving(Model(config, export_weights(network))).save(job.output)
    checkpoint.remove()
    log.info("wrote %s: step %d, validation loss %.3f", job.output, at.best_step, at.best_loss)


def _build_batcher(
    corpus: TrainingCorpus, config: ModelConfig, recipe: Recipe, rows: int, seed: int, whole: float
) -> Batcher:
    if config.architecture.writes_epsilon:
        return StreamBatcher(corpus, config.vocabulary, rows, seed, recipe.bptt)
    if config.architecture.has_policy:
        return PrefixBatcher(corpus, config.vocabulary, rows, seed, whole)
    return BucketBatcher(corpus, config.vocabulary, rows, seed)
