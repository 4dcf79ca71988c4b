"""Brings the config of an older model file into today's form, in which it translates the same."""

from dataclasses import replace
from typing import Any

from nmtkit.io.typed import checked
from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import RANKED, Profile, ranks_of
from nmtkit.models.vocabulary import Vocabulary


def migrated(record: dict[str, Any], version: int) -> ModelConfig:
    if version < 3:
        record["decoding"]["rare_margin"] = record["decoding"].get("leeway")
    config: ModelConfig = checked(ModelConfig, record, "model")
    if version >= 3:
        return config
    if words := config.profile.words:
        return replace(config, profile=replace(config.profile, ranks=ranks_of(words)))
    return replace(config, profile=guessed_profile(config.profile, config.vocabulary))


def guessed_profile(profile: Profile, vocabulary: Vocabulary) -> Profile:
    """Version 1 measured nothing. The words common enough to be one token are all there is."""
    foreign = set(vocabulary.target_only)
    whole = [
        word for i, word in enumerate(vocabulary.tokens) if word.isalpha() and i not in foreign
    ]
    return replace(
        profile,
        words=tuple(sorted(whole, key=lambda word: not word.islower())),
        ranks=dict.fromkeys(whole, RANKED // 2),  # their order says nothing of the source
        known_subwords=2,
        lowers_openings=False,
        least_length=0.2,
    )
