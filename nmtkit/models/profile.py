"""The profile of a model's training text, by which raw input is brought into the same form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Annotated, NamedTuple

from msgspec import Meta

from nmtkit.text.lexicon import Conventions

_Fraction = Annotated[float, Meta(ge=0, le=1)]

# The weights of the quality estimate, by the kind of evidence and then by signal.
WeightSets = Mapping[str, Mapping[str, Annotated[float, Meta(ge=-1e6, le=1e6)]]]

# The ASCII replacement of each typographic character.
PLAIN_TYPOGRAPHY = dict.fromkeys("‘’ʼ′", "'") | dict.fromkeys("“”„″", '"')
PLAIN_TYPOGRAPHY |= {"…": "...", "‐": "-", "‑": "-", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}

RANKED_WORDS = 400  # how many of the commonest words have their rank stored


def hash_word(word: str) -> str:
    """Return a 28-bit hash of a word in any case, which recognises it without spelling it."""
    return blake2s(word.lower().encode(errors="replace")).hexdigest()[:7]


class LexicalEntry(NamedTuple):
    """An entry of the lexical table: a word's usual translations in the other language."""

    words: tuple[str, ...]  # the commonest first; empty if the word is too rare to tell
    each_time: bool  # whether each use is translated; a repeated noun may become a pronoun


@dataclass(frozen=True)
class Profile:
    """What training measured about a corpus. The field names are stored in model files.

    Words are those of the source language, unless a comment says otherwise.
    `training.profile.privacy` decides which of them are stored as text and which as hashes.
    """

    words: tuple[str, ...] = ()  # as written inside a sentence; a word's usual case comes first
    ranks: dict[str, int] = field(default_factory=dict)  # by frequency, of the commonest words
    # By `hash_word`: the positions of the capitals in each form of a rare word, and whether
    # translations copy the word unchanged.
    rare_words: dict[str, tuple[tuple[int, ...], ...]] = field(default_factory=dict)
    rare_copied: dict[str, bool] = field(default_factory=dict)
    redacted: bool = False  # whether rare words and secrets were taken out
    known_subwords: int = 0  # an unlisted word counts as known if it has at most this many subwords
    lowers_openings: bool = True  # whether a first word may be lowercased to keep it one token
    capitalised: _Fraction = 0.5  # the share of sources that begin with a capital
    names_copied: _Fraction = 1.0  # the share of rare capitalised words that translations copy
    length_ratio: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # target subwords for a source one
    least_length: _Fraction = 0.6  # a translation's minimum length, as a share of the expected one
    translations: dict[str, tuple[str, ...]] = field(default_factory=dict)  # in lower case
    # The lexical tables, of the source words and the target words that are always translated.
    source_counterparts: dict[str, LexicalEntry] = field(default_factory=dict)
    target_counterparts: dict[str, LexicalEntry] = field(default_factory=dict)
    # The weights of the classifier that finds sentence boundaries in unpunctuated speech.
    boundaries: dict[str, float] = field(default_factory=dict)
    copied: tuple[str, ...] = ()  # numbers, format strings and such that the model learned to copy
    # The characters that must be replaced in the input, each with its replacement.
    typography: dict[str, str] = field(default_factory=PLAIN_TYPOGRAPHY.copy)
    full_stop: str = "."  # the punctuation that most sources end with
    conventions: Conventions = field(default_factory=Conventions)
    reads_terms: bool = False  # whether the model learned to copy a term's target from its input

    def __post_init__(self) -> None:
        if any(len(mark) != 1 for mark in self.typography) or not self.full_stop.strip():
            raise ValueError("a mark must be one character")


@dataclass(frozen=True)
class QualityFit:
    """What `tune` has found for a model's quality estimate."""

    weights: WeightSets = field(default_factory=dict)
    corpus: bytes = b""  # the concordance's counts of the team's pairs, without the rare ones


def rank_words(words: tuple[str, ...]) -> dict[str, int]:
    """Return the rank of each of the commonest words, given words in order of frequency."""
    return {word: rank for rank, word in enumerate(words[:RANKED_WORDS])}
