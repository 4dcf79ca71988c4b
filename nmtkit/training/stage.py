"""The `train` stage: from files to a model file."""

import hashlib
import logging
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from nmtkit import __version__
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.models.card import Card
from nmtkit.models.file import Model, load_model
from nmtkit.models.networks.eager import Eager
from nmtkit.models.networks.weights import build, load_network, set_weights, weights
from nmtkit.models.settings import Recipe
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.report import log
from nmtkit.text.bpe import Segmenter, missegmented
from nmtkit.training import loop
from nmtkit.training.batches import Batches, Buckets, Streams
from nmtkit.training.checkpoint import Checkpoint
from nmtkit.training.job import Job
from nmtkit.training.processes import ProcessGroup, join_group
from nmtkit.training.schedule import Position, Schedule
from nmtkit.training.store import Corpus, read_corpus, stand_ins
from nmtkit.training.updates import Trainer


def train(job: Job, device: torch.device) -> None:
    if job.preset.recipe.mixed_precision and device.type != "cuda":
        raise NmtkitError("mixed precision needs a CUDA device; leave out --mixed-precision")
    with join_group(device) as group:
        if group.size > 1 and not Path(job.data or "-").is_file():
            raise NmtkitError("under torchrun every rank reads the pairs, so name a file")
        if not group.leads:
            log.setLevel(logging.ERROR)
        _train(job, group)


def _train(job: Job, group: ProcessGroup) -> None:
    recipe = job.preset.recipe
    old = load_model(job.init_from) if job.init_from else None
    pads = old.card.shape.start_pads if old else None
    corpus = read_corpus(Reader(job.data), job.preset.shape, pads)
    card = _card(job, corpus, old.card if old else None)
    if job.valid:
        held = read_corpus(Reader(job.valid), card.shape, corpus.start_pads)
        _check_direction(held, job.valid, card.vocabulary)
    else:
        corpus, held = corpus.hold_out()
    identity = _identity(job, card, corpus, held, group)

    torch.manual_seed(recipe.seed)
    network = load_network(old) if old else build(card.shape, card.vocabulary)
    if not old:
        network.initialise()
    parameters = sum(parameter.numel() for parameter in network.parameters())
    log.info(
        "training %s (%s weights) on %s: %s pairs, %s held out, %s tokens in the vocabulary",
        card.shape.arch,
        f"{parameters:,}",
        group.device if group.size == 1 else f"{group.size} × {group.device.type}",
        *(f"{n:,}" for n in (len(corpus.chosen), len(held.chosen), len(card.vocabulary))),
    )
    batches = _batches(corpus, card, recipe, recipe.batch_size * group.size, recipe.seed)
    trainer = Trainer(network.to(group.device), recipe, batches, group)
    checkpoint = Checkpoint(Path(f"{job.output}.checkpoint"), identity, group)
    schedule = Schedule(recipe, batches.count(0))
    valid = _batches(held, card, recipe, 32, 0)
    at = loop.run(trainer, valid, schedule, checkpoint, job.checkpoint_seconds, job.log)
    if not group.leads:
        return
    set_weights(network.eval(), trainer.best)
    if isinstance(network, Eager) and isinstance(batches, Streams):
        source, previous, _ = (torch.tensor(p, device=group.device) for p in batches.opening())
        network.remember_opening(source, previous)
    facts = {"pairs": len(corpus.chosen), "parameters": parameters, "processes": group.size}
    record = facts | _history(at, recipe) | {"stopped_by": schedule.stop_reason(at)}
    Model(replace(card, training=record), weights(network)).save(job.output)
    checkpoint.remove()
    log.info("wrote %s: step %d, validation loss %.3f", job.output, at.best_step, at.best_loss)


def _card(job: Job, corpus: Corpus, old: Card | None) -> Card:
    sample = corpus.sample(30_000)
    codes = job.codes or (old.codes if old else None)
    if old and old.codes and codes != old.codes:
        raise NmtkitError(f"{job.init_from} has other codes; segment the new data with its codes")
    if codes:
        lines = [" ".join(side) for pair in sample[:: len(sample) // 500 + 1] for side in pair]
        if fault := missegmented(lines, Segmenter(codes)):
            raise NmtkitError(f"the pairs do not fit the codes: {fault[1]}")
    longest = max(len(source) for source, _ in sample)
    if not old:
        shape = replace(job.preset.shape, start_pads=corpus.start_pads)
        vocabulary, decoding = corpus.vocabulary(), job.preset.decoding
        return Card(
            shape, vocabulary, decoding, job.languages, codes, longest, stand_ins(sample), {}
        )
    _check_direction(corpus, job.data or "standard input", old.vocabulary)
    counts = corpus.target.counts(len(corpus.words))
    if lost := counts[corpus.renumbering(old.vocabulary) > old.vocabulary.start].sum():
        log.warning("%d target tokens are not in the old vocabulary, and cannot be learned", lost)
    longest = max(longest, old.longest_source)
    return replace(
        old, codes=codes, languages=job.languages or old.languages, longest_source=longest
    )


def _check_direction(corpus: Corpus, name: str, vocabulary: Vocabulary) -> None:
    """Refuse pairs whose source reads like the target language, and the other way round."""
    ids = corpus.renumbering(vocabulary)
    foreign = ids > vocabulary.unknown, np.isin(ids, vocabulary.target_only)
    source, target = (side.counts(len(ids)) for side in (corpus.source, corpus.target))
    straight = source[foreign[0]].sum() + target[foreign[1]].sum()
    crossed = source[foreign[1]].sum() + target[foreign[0]].sum()
    if crossed > 2 * straight + 5:
        raise NmtkitError(
            f"the sides of {name} look swapped: its sources use the target language's words; "
            "give `nmtkit pair` the source first"
        )


def _identity(
    job: Job, card: Card, corpus: Corpus, held: Corpus, group: ProcessGroup
) -> dict[str, object]:
    """What a checkpoint must share with this run to be part of it."""
    start = hashlib.sha256(Path(job.init_from).read_bytes()).hexdigest() if job.init_from else None
    data = corpus.digest()
    if len(set(group.exchange([int(data[:12], 16)])[0])) > 1:
        raise NmtkitError("the ranks read different pairs; give each the whole file")
    return {
        "data": data,
        "validation": held.digest(),
        "init_from": start,
        "processes": group.size,
        **asdict(card.shape),
        **asdict(job.preset.recipe),
    }


def _batches(corpus: Corpus, card: Card, recipe: Recipe, rows: int, seed: int) -> Batches:
    if card.architecture.trains_on == "eager":
        return Streams(corpus, card.vocabulary, rows, seed, recipe.bptt)
    return Buckets(corpus, card.vocabulary, rows, seed)


def _history(at: Position, recipe: Recipe) -> dict[str, Any]:
    # Time is recorded only under a time budget, so that other runs repeat byte for byte.
    timed = {"seconds": round(at.seconds, 1)} if recipe.max_seconds else {}
    return {
        "nmtkit": __version__,
        "steps": at.step,
        "epochs": round(at.epochs, 2),
        **timed,
        "best_step": at.best_step,
        "validation_loss": round(at.best_loss or 0, 4),
        "recipe": asdict(recipe),
    }
