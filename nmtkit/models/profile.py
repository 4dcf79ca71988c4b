"""What a model's training text was like. The preprocessor brings raw text into that form."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

Share = Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True)
class Profile:
    """The defaults describe a version 1 file, which holds none of this."""

    words: tuple[str, ...] = ()  # of the sources, as written inside a sentence, the commonest first
    capitalised: Share = 0.5  # sources that begin with a capital
    names_copied: Share = 1.0  # rare capitalised words that pass into the translation
    length_ratio: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # target subwords for a source one
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)  # in lower case
    boundaries: dict[str, float] = field(default_factory=dict)  # weights for `text.speech`
    full_stop: str = "."  # what most sources end with
