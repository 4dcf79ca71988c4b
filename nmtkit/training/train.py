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
from nmtkit.models.card import Card
from nmtkit.models.eager import Eager
from nmtkit.models.model import Model, build, load_model, set_weights
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.report import log
from nmtkit.text.bpe import Segmenter, missegmented
from nmtkit.text.reader import Reader
from nmtkit.training import loop
from nmtkit.training.batches import Batches, Buckets, Streams
from nmtkit.training.checkpoint import Checkpoint
from nmtkit.training.corpus import Corpus, read_corpus, stand_ins
from nmtkit.training.job import Job
from nmtkit.training.recipe import Recipe
from nmtkit.training.schedule import Position, Schedule
from nmtkit.training.team import Team, join_team
from nmtkit.training.trainer import Trainer


def train(job: Job, device: torch.device) -> None:
    if job.preset.recipe.mixed_precision and device.type != "cuda":
        raise NmtkitError("mixed precision needs a CUDA device; leave out --mixed-precision")
    with join_team(device) as team:
        if team.size > 1 and not Path(job.data or "-").is_file():
            raise NmtkitError("under torchrun every rank reads the pairs, so name a file")
        if not team.leads:
            log.setLevel(logging.ERROR)
        _train(job, team)


def _train(job: Job, team: Team) -> None:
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
    identity = _identity(job, card, corpus, held, team)

    torch.manual_seed(recipe.seed)
    network = old.network if old else build(card.shape, card.vocabulary)
    if not old:
        network.initialise()
    parameters = sum(parameter.numel() for parameter in network.parameters())
    log.info(
        "training %s (%s weights) on %s: %s pairs, %s held out, %s tokens in the vocabulary",
        card.shape.arch,
        f"{parameters:,}",
        team.device if team.size == 1 else f"{team.size} × {team.device.type}",
        *(f"{n:,}" for n in (len(corpus.chosen), len(held.chosen), len(card.vocabulary))),
    )
    batches = _batches(corpus, card, recipe, recipe.batch_size * team.size, recipe.seed)
    trainer = Trainer(network.to(team.device), recipe, batches, team)
    checkpoint = Checkpoint(Path(f"{job.output}.checkpoint"), identity, team)
    schedule = Schedule(recipe, batches.count(0))
    valid = _batches(held, card, recipe, 32, 0)
    at = loop.run(trainer, valid, schedule, checkpoint, job.checkpoint_seconds, job.log)
    if not team.leads:
        return
    set_weights(network.eval(), trainer.best)
    if isinstance(network, Eager) and isinstance(batches, Streams):
        source, previous, _ = (torch.tensor(p, device=team.device) for p in batches.opening())
        network.remember_opening(source, previous)
    facts = {"pairs": len(corpus.chosen), "parameters": parameters, "processes": team.size}
    record = facts | _history(at, recipe) | {"stopped_by": schedule.stop_reason(at)}
    Model(replace(card, training=record), network).save(job.output)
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


def _identity(job: Job, card: Card, corpus: Corpus, held: Corpus, team: Team) -> dict[str, object]:
    """What a checkpoint must share with this run to be part of it."""
    start = hashlib.sha256(Path(job.init_from).read_bytes()).hexdigest() if job.init_from else None
    data = corpus.digest()
    if len(set(team.exchange([int(data[:12], 16)])[0])) > 1:
        raise NmtkitError("the ranks read different pairs; give each the whole file")
    return {
        "data": data,
        "validation": held.digest(),
        "init_from": start,
        "processes": team.size,
        **asdict(card.shape),
        **asdict(job.preset.recipe),
    }


def _batches(corpus: Corpus, card: Card, recipe: Recipe, rows: int, seed: int) -> Batches:
    if card.shape.eager:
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
