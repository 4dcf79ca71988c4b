"""Prepares a run: aligns and profiles the corpus, builds the model's config, and adds variants."""

from dataclasses import replace

import numpy as np

from nmtkit.align.bitext import TokenPair
from nmtkit.align.links import insert_epsilons
from nmtkit.errors import NmtkitError
from nmtkit.io.filters import pause_garbage_collection
from nmtkit.io.spool import Ints
from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import QualityFit
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.text.bpe import BpeSegmenter, find_missegmented_line
from nmtkit.text.records import PLACEHOLDERS
from nmtkit.training.data.augment import Augmenter
from nmtkit.training.data.store import TrainingCorpus
from nmtkit.training.job import TrainingJob
from nmtkit.training.profile.measure import measure_profile, merge_profiles
from nmtkit.training.profile.word_links import align_training_pairs

_MIN_SAMPLE, _MAX_SAMPLE = 30_000, 300_000  # pairs; a tenth of the corpus is aligned
_MIN_STEPS = 200  # a shorter run could not learn placeholders, so it gets no variants
_MIN_PAIRS_FOR_TERMS = 1000  # with fewer, a model does not learn to copy glossary terms


@pause_garbage_collection()
def prepare_training(
    job: TrainingJob, corpus: TrainingCorpus, old: ModelConfig | None
) -> tuple[ModelConfig, TrainingCorpus, Ints]:
    """Return the model's config, the augmented corpus, and the two token ids of each word link.

    `old` is the config of the model that is being fine-tuned, whose vocabulary and profile grow.
    """
    sample = corpus.sample_pairs(min(max(_MIN_SAMPLE, len(corpus.chosen) // 10), _MAX_SAMPLE))
    codes = _choose_codes(job, sample, old)
    linked = align_training_pairs(sample)
    recipe = job.preset.recipe
    augments = recipe.augment and (recipe.max_steps or _MIN_STEPS) >= _MIN_STEPS
    augmenter = Augmenter(linked) if augments else None
    profile = measure_profile(corpus.sample_pairs(_MAX_SAMPLE), linked)
    reads_terms = bool(augmenter) and len(linked) >= _MIN_PAIRS_FOR_TERMS
    profile = replace(profile, conventions=job.conventions, reads_terms=reads_terms)
    longest = max(len(source) for source, _ in sample)
    kinds = augmenter.placeholder_kinds if augmenter and not old else ()
    vocabulary = corpus.build_vocabulary(kinds)
    if old:
        check_direction(corpus, job.data or "standard input", old.vocabulary)
        config = replace(
            old,
            vocabulary=old.vocabulary.merge_with(vocabulary),
            codes=codes,
            languages=job.languages or old.languages,
            longest_source=max(longest, old.longest_source),
            profile=merge_profiles(old.profile, profile),
            quality=QualityFit(),
        )
    else:
        shape = replace(job.preset.shape, start_pads=corpus.start_pads)
        config = ModelConfig(
            shape, vocabulary, job.preset.decoding, job.languages, codes, longest, (), {}, profile
        )
    if augmenter:
        corpus = _augment_corpus(corpus, augmenter, config, recipe.augment)
    tokens = (token for p in linked for i, j in p.links for token in (p.source[i], p.target[j]))
    return config, corpus, np.array(config.vocabulary.encode(tokens), np.int64).reshape(-1, 2)


def _augment_corpus(
    corpus: TrainingCorpus, augmenter: Augmenter, config: ModelConfig, share: float
) -> TrainingCorpus:
    """Return the corpus with the augmenter's variants, padded with ε for an eager model."""
    vocabulary = config.vocabulary
    pools = {kind: vocabulary.decode(vocabulary.get_placeholder_ids(kind)) for kind in PLACEHOLDERS}
    variants = augmenter.generate_variants({kind: pool for kind, pool in pools.items() if pool})
    if config.architecture.writes_epsilon:
        pairs = (insert_epsilons(variant, corpus.start_pads) for variant in variants)
    else:
        pairs = ((variant.source, variant.target) for variant in variants)
    return corpus.add_variants(pairs, config.shape, share)


def _choose_codes(job: TrainingJob, sample: list[TokenPair], old: ModelConfig | None) -> str | None:
    """Return the job's BPE codes, or else the old model's. Refuse pairs that do not fit them."""
    codes = job.codes or (old.codes if old else None)
    if old and old.codes and codes != old.codes:
        raise NmtkitError(f"{job.init_from} has other codes; segment the new data with its codes")
    if codes:
        lines = [" ".join(side) for pair in sample[:: len(sample) // 500 + 1] for side in pair]
        if fault := find_missegmented_line(lines, BpeSegmenter(codes)):
            raise NmtkitError(f"the pairs do not fit the codes: {fault[1]}")
    return codes


def check_direction(corpus: TrainingCorpus, name: str, vocabulary: Vocabulary) -> None:
    """Refuse a corpus whose sides look swapped, judged by the vocabulary's one-sided tokens."""
    ids = corpus.map_ids(vocabulary)
    source_only, target_only = ids > vocabulary.unknown, np.isin(ids, vocabulary.target_only)
    source, target = (side.count_ids(len(ids)) for side in (corpus.source, corpus.target))
    straight = source[source_only].sum() + target[target_only].sum()
    crossed = source[target_only].sum() + target[source_only].sum()
    if crossed > 2 * straight + 5:
        raise NmtkitError(
            f"the sides of {name} look swapped: its sources use the target language's words; "
            "give `nmtkit pair` the source first"
        )
