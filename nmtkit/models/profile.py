"""What a model's training text was like. The preprocessor brings raw text into that form."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

Share = Annotated[float, Meta(ge=0, le=1)]

PLAIN = dict.fromkeys("‘’ʼ′", "'") | dict.fromkeys("“”„″", '"') | {"…": "...", "‐": "-", "‑": "-"}
PLAIN |= {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}


@dataclass(frozen=True)
class Profile:
    """The defaults describe a version 1 file, which holds none of this."""

    words: tuple[str, ...] = ()  # of the sources, as written inside a sentence, the commonest first
    capitalised: Share = 0.5  # sources that begin with a capital
    names_copied: Share = 1.0  # rare capitalised words that pass into the translation
    length_ratio: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # target subwords for a source one
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)  # in lower case
    boundaries: dict[str, float] = field(default_factory=dict)  # weights for `text.speech`
    copied: tuple[str, ...] = ()  # numbers, format strings and the like that it learned to copy
    typography: dict[str, str] = field(default_factory=PLAIN.copy)  # marks that it needs replaced
    full_stop: str = "."  # what most sources end with

    def __post_init__(self) -> None:
        if any(len(mark) != 1 for mark in self.typography) or not self.full_stop.strip():
            raise ValueError("a mark must be one character")
