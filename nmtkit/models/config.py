"""Everything in a model file but the weights."""

from dataclasses import dataclass, field
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.models.profile import Profile
from nmtkit.models.registry import Architecture, architecture
from nmtkit.models.settings import Decoding, NetworkShape
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.text.bpe import check_codes


@dataclass(frozen=True)
class ModelConfig:
    shape: NetworkShape
    vocabulary: Vocabulary
    decoding: Decoding
    languages: tuple[str, ...] | None
    codes: str | None
    longest_source: int  # tokens, in training
    stand_ins: tuple[str, ...]  # version 1: copied words that serve as placeholders
    training: dict[str, Any]  # a record for people; no translation depends on it
    profile: Profile = field(default_factory=Profile)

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
        return architecture(self.shape.arch)
