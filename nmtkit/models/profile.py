"""What a model's training text was like. The preprocessor brings raw text into that form."""

from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Annotated, NamedTuple

from msgspec import Meta

from nmtkit.text.lexicon import Conventions

Share = Annotated[float, Meta(ge=0, le=1)]

PLAIN_TYPOGRAPHY = (
    dict.fromkeys("‘’ʼ′", "'") | dict.fromkeys("“”„″", '"') | {"…": "...", "‐": "-", "‑": "-"}
)
PLAIN_TYPOGRAPHY |= {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}

RANKED = 400  # words


def hash_word(word: str) -> str:
    """28 bits that stand for a word in any case. They recognise it, but do not spell it."""
    return blake2s(word.lower().encode(errors="replace")).hexdigest()[:7]


class LexicalEntry(NamedTuple):
    """What a word becomes on the other side."""

    words: tuple[str, ...]  # the commonest first; none, if it is too rare to tell
    each_time: bool  # whether a second use has its own, where a noun's may have a pronoun


@dataclass(frozen=True)
class Profile:
    """Words are the sources'. `training.privacy` decides which of them are spelled out."""

    words: tuple[str, ...] = ()  # as written inside a sentence; a word's usual form comes first
    ranks: dict[str, int] = field(default_factory=dict)  # of the commonest words
    # By digest: the places of the capitals in each form; whether translations keep the word.
    rare_words: dict[str, tuple[tuple[int, ...], ...]] = field(default_factory=dict)
    rare_copied: dict[str, bool] = field(default_factory=dict)
    redacted: bool = False  # whether rare words and secrets were taken out
    known_subwords: int = 0  # a word of no more subwords counts as known, though it is not listed
    lowers_openings: bool = True  # whether a first word may lose its capital, to stay whole
    capitalised: Share = 0.5  # sources that begin with a capital
    names_copied: Share = 1.0  # rare capitalised words that pass into the translation
    length_ratio: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # target subwords for a source one
    least_length: Share = 0.6  # of the length which that ratio predicts
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)  # in lower case
    # The words that must have a counterpart: the sources', and the targets'.
    source_counterparts: dict[str, LexicalEntry] = field(default_factory=dict)
    target_counterparts: dict[str, LexicalEntry] = field(default_factory=dict)
    boundaries: dict[str, float] = field(default_factory=dict)  # weights for `text.speech`
    copied: tuple[str, ...] = ()  # numbers, format strings and the like that it learned to copy
    typography: dict[str, str] = field(
        default_factory=PLAIN_TYPOGRAPHY.copy
    )  # marks that it needs replaced
    full_stop: str = "."  # what most sources end with
    conventions: Conventions = field(default_factory=Conventions)
    reads_terms: bool = False  # it has learned to find a term's translation in the source

    def __post_init__(self) -> None:
        if any(len(mark) != 1 for mark in self.typography) or not self.full_stop.strip():
            raise ValueError("a mark must be one character")


def rank_words(words: tuple[str, ...]) -> dict[str, int]:
    """From words that are in order of frequency."""
    return {word: rank for rank, word in enumerate(words[:RANKED])}
