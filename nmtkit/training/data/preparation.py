"""From the pairs that were read to the model's config and the corpus that it trains on."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nmtkit.align.links import insert_epsilons
from nmtkit.errors import NmtkitError
from nmtkit.io.filters import pause_garbage_collection
from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.text.bpe import BpeSegmenter, find_missegmented_line
from nmtkit.text.records import PLACEHOLDERS
from nmtkit.training.data.augment import Augmenter
from nmtkit.training.data.store import TrainingCorpus
from nmtkit.training.job import TrainingJob
from nmtkit.training.profile import measure
from nmtkit.training.profile.word_links import LinkedPair, align_training_pairs

_ALIGNED, _COUNTED = 30_000, 300_000  # pairs; a tenth of a corpus is aligned, within these
_FEWEST_STEPS = 200  # a shorter run could not learn placeholders
_FEWEST_FOR_TERMS = 1000  # pairs


class PreparedTraining(NamedTuple):
    config: ModelConfig
    corpus: TrainingCorpus  # with its pairs' variants
    links: Ints  # (links, 2): the ids of the tokens that the aligner has linked


@pause_garbage_collection()
def prepare_training(
    job: TrainingJob, corpus: TrainingCorpus, old: ModelConfig | None
) -> PreparedTraining:
    """`old` is the model to go on from."""
    sample = corpus.sample(min(max(_ALIGNED, len(corpus.chosen) // 10), _COUNTED))
    codes = _codes(job, sample, old)
    linked = align_training_pairs(sample)
    recipe = job.preset.recipe
    augments = recipe.augment and (recipe.max_steps or _FEWEST_STEPS) >= _FEWEST_STEPS
    augmenter = Augmenter(linked) if augments else None
    profile = measure.measure_profile(corpus.sample(_COUNTED), linked)
    reads_terms = bool(augmenter) and len(linked) >= _FEWEST_FOR_TERMS
    profile = replace(profile, conventions=job.conventions, reads_terms=reads_terms)
    longest = max(len(source) for source, _ in sample)
    vocabulary = corpus.vocabulary(augmenter.kinds if augmenter and not old else ())
    if old:
        check_direction(corpus, job.data or "standard input", old.vocabulary)
        config = replace(
            old,
            vocabulary=old.vocabulary.extended(vocabulary),
            codes=codes,
            languages=job.languages or old.languages,
            longest_source=max(longest, old.longest_source),
            profile=measure.merge_profiles(old.profile, profile),
        )
    else:
        shape = replace(job.preset.shape, start_pads=corpus.start_pads)
        config = ModelConfig(
            shape, vocabulary, job.preset.decoding, job.languages, codes, longest, (), {}, profile
        )
    if augmenter:
        corpus = _with_variants(corpus, augmenter, config, recipe.augment)
    return PreparedTraining(config, corpus, _link_ids(linked, config.vocabulary))


def _with_variants(
    corpus: TrainingCorpus, augmenter: Augmenter, config: ModelConfig, share: float
) -> TrainingCorpus:
    vocabulary = config.vocabulary
    pools = {kind: vocabulary.decode(vocabulary.of_kind(kind)) for kind in PLACEHOLDERS}
    variants = augmenter.variants({kind: pool for kind, pool in pools.items() if pool})
    if config.architecture.trains_on == "eager":
        pairs = (insert_epsilons(variant, corpus.start_pads) for variant in variants)
    else:
        pairs = ((variant.source, variant.target) for variant in variants)
    return corpus.with_variants(pairs, config.shape, share)


def _link_ids(linked: list[LinkedPair], vocabulary: Vocabulary) -> Ints:
    tokens = (token for p in linked for i, j in p.links for token in (p.source[i], p.target[j]))
    return np.array(vocabulary.encode(tokens), np.int64).reshape(-1, 2)


def _codes(
    job: TrainingJob, sample: list[tuple[list[str], list[str]]], old: ModelConfig | None
) -> str | None:
    codes = job.codes or (old.codes if old else None)
    if old and old.codes and codes != old.codes:
        raise NmtkitError(f"{job.init_from} has other codes; segment the new data with its codes")
    if codes:
        lines = [" ".join(side) for pair in sample[:: len(sample) // 500 + 1] for side in pair]
        if fault := find_missegmented_line(lines, BpeSegmenter(codes)):
            raise NmtkitError(f"the pairs do not fit the codes: {fault[1]}")
    return codes


def check_direction(corpus: TrainingCorpus, name: str, vocabulary: Vocabulary) -> None:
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
