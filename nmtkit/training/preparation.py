"""From the pairs that were read to the model's config and the corpus that it trains on."""

from dataclasses import replace

import numpy as np

from nmtkit.align.epsilon import insert
from nmtkit.errors import NmtkitError
from nmtkit.io.memory import uncollected
from nmtkit.models.config import ModelConfig
from nmtkit.models.vocabulary import PLACEHOLDERS, Vocabulary
from nmtkit.text.bpe import Segmenter, missegmented
from nmtkit.training import profiling
from nmtkit.training.augment import Augmenter
from nmtkit.training.job import Job
from nmtkit.training.store import Corpus
from nmtkit.training.words import link_pairs

_ALIGNED, _COUNTED = 30_000, 300_000  # pairs; a tenth of a corpus is aligned, within these
_FEWEST_STEPS = 200  # a shorter run could not learn placeholders


@uncollected()
def prepare(job: Job, corpus: Corpus, old: ModelConfig | None) -> tuple[ModelConfig, Corpus]:
    """The config, and the corpus with its pairs' variants. `old` is the model to go on from."""
    sample = corpus.sample(min(max(_ALIGNED, len(corpus.chosen) // 10), _COUNTED))
    codes = _codes(job, sample, old)
    linked = link_pairs(sample)
    profile = profiling.measure(corpus.sample(_COUNTED), linked)
    longest = max(len(source) for source, _ in sample)
    recipe = job.preset.recipe
    augments = recipe.augment and (recipe.max_steps or _FEWEST_STEPS) >= _FEWEST_STEPS
    augmenter = Augmenter(linked) if augments else None
    if old:
        check_direction(corpus, job.data or "standard input", old.vocabulary)
        config = replace(
            old,
            vocabulary=old.vocabulary.extended(corpus.vocabulary()),
            codes=codes,
            languages=job.languages or old.languages,
            longest_source=max(longest, old.longest_source),
            profile=profiling.merged(old.profile, profile),
        )
    else:
        names = (
            [name for kind in augmenter.kinds for name in PLACEHOLDERS[kind]] if augmenter else []
        )
        shape = replace(job.preset.shape, start_pads=corpus.start_pads)
        vocabulary, decoding = corpus.vocabulary(names), job.preset.decoding
        config = ModelConfig(
            shape, vocabulary, decoding, job.languages, codes, longest, (), {}, profile
        )
    if not augmenter:
        return config, corpus
    variants = augmenter.variants(
        [kind for kind in PLACEHOLDERS if config.vocabulary.of_kind(kind)]
    )
    if config.architecture.trains_on == "eager":
        pairs = (insert(variant, corpus.start_pads) for variant in variants)
    else:
        pairs = ((variant.source, variant.target) for variant in variants)
    return config, corpus.with_variants(pairs, config.shape, recipe.augment)


def _codes(
    job: Job, sample: list[tuple[list[str], list[str]]], old: ModelConfig | None
) -> str | None:
    codes = job.codes or (old.codes if old else None)
    if old and old.codes and codes != old.codes:
        raise NmtkitError(f"{job.init_from} has other codes; segment the new data with its codes")
    if codes:
        lines = [" ".join(side) for pair in sample[:: len(sample) // 500 + 1] for side in pair]
        if fault := missegmented(lines, Segmenter(codes)):
            raise NmtkitError(f"the pairs do not fit the codes: {fault[1]}")
    return codes


def check_direction(corpus: Corpus, name: str, vocabulary: Vocabulary) -> None:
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
