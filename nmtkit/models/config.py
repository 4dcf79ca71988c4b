"""A model's config, which is all of its file but the weights and graphs, and its migration."""

from dataclasses import dataclass, field, replace
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.io.typed import convert_checked
from nmtkit.models.profile import RANKED_WORDS, Profile, QualityFit, rank_words
from nmtkit.models.registry import Architecture, get_architecture
from nmtkit.models.settings import Decoding, NetworkShape
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.text.bpe import check_codes


@dataclass(frozen=True)
class ModelConfig:
    """Everything about a model but its weights and graphs. The field names are stored in files."""

    shape: NetworkShape
    vocabulary: Vocabulary
    decoding: Decoding
    languages: tuple[str, ...] | None  # the source and the target
    codes: str | None  # the text of the BPE codes file
    longest_source: int  # the length in tokens of the longest source in training
    stand_ins: tuple[str, ...]  # format version 1: ordinary words that serve as placeholders
    training: dict[str, Any]  # a record for people; no translation depends on it
    profile: Profile = field(default_factory=Profile)
    quality: QualityFit = field(default_factory=QualityFit)

    def __post_init__(self) -> None:
        self.architecture.check(self.shape)
        if self.languages is not None and len(self.languages) != 2:
            raise ValueError("languages must be two")
        if self.codes is not None:
            try:
                check_codes(self.codes.split("\n"), "its codes")
            except NmtkitError as error:
                raise ValueError(str(error)) from None

    @property
    def architecture(self) -> Architecture:
        return get_architecture(self.shape.arch)


def migrate_config(record: dict[str, Any], version: int) -> ModelConfig:
    """Parse a stored config of any format version, so that it translates as it did then."""
    if version < 3:
        record["decoding"]["rare_margin"] = record["decoding"].get("leeway")
    config: ModelConfig = convert_checked(ModelConfig, record, "model")
    if version >= 3:
        return config
    if words := config.profile.words:
        return replace(config, profile=replace(config.profile, ranks=rank_words(words)))
    return replace(config, profile=guess_profile(config.profile, config.vocabulary))


def guess_profile(profile: Profile, vocabulary: Vocabulary) -> Profile:
    """Fill in the profile of a version 1 model, which measured nothing about its corpus.

    Its only known words are those common enough to be one token of the vocabulary.
    """
    target_only = set(vocabulary.target_only)
    whole = [
        word for i, word in enumerate(vocabulary.tokens) if word.isalpha() and i not in target_only
    ]
    return replace(
        profile,
        words=tuple(sorted(whole, key=lambda word: not word.islower())),
        ranks=dict.fromkeys(whole, RANKED_WORDS // 2),  # their order says nothing of the source
        known_subwords=2,
        lowers_openings=False,
        least_length=0.2,
    )
