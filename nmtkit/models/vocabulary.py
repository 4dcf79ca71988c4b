"""The vocabulary, which both languages share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nmtkit.text.patterns import STOPS
from nmtkit.text.records import END, EPSILON, PLACEHOLDERS, START, UNKNOWN

END_ID = 0
EPSILON_ID = 1
MARKERS = 2  # the end marker and ε, which have the lowest ids


@dataclass(frozen=True)
class Vocabulary:
    """The tokens of both languages, by id.

    The order is: the end marker, ε, placeholders, target tokens, the start pad, the unknown token,
    and source-only tokens. Each group of ordinary tokens is in order of frequency. The softmax
    covers the first `outputs` ids, the only ones that can be written.
    """

    tokens: tuple[str, ...]
    outputs: int
    target_only: tuple[int, ...]  # the ids of the tokens that were never seen in a source
    placeholders: int = 0  # how many there are

    def __post_init__(self) -> None:
        specials = self.tokens[:MARKERS] + self.tokens[self.outputs : self.outputs + 2]
        expected = END, EPSILON, START, UNKNOWN
        if not MARKERS <= self.first_word < self.outputs or specials != expected:
            raise ValueError("the vocabulary's reserved tokens are out of place")
        if not all(0 <= i < self.outputs for i in self.target_only):
            raise ValueError("an id lies outside the vocabulary")
        spelled = "".join(self.tokens)
        if not all(self.tokens) or any(separator in spelled for separator in " \t\n"):
            raise ValueError("a token is empty or holds a separator")

    def __len__(self) -> int:
        return len(self.tokens)

    @classmethod
    def from_counts(
        cls,
        words: Sequence[str],
        source: Sequence[int],
        target: Sequence[int],
        placeholders: Sequence[str] = (),
    ) -> "Vocabulary":
        """Build a vocabulary from tokens and how often each occurs in sources and in targets."""
        rows = sorted(
            (-in_target, -in_source, word)
            for word, in_source, in_target in zip(words, source, target, strict=True)
            if word not in (END, EPSILON, START, *placeholders) and in_source + in_target
        )
        written = [word for in_target, _, word in rows if in_target]
        others = [word for in_target, _, word in rows if not in_target]
        first = MARKERS + len(placeholders)
        return cls(
            (END, EPSILON, *placeholders, *written, START, UNKNOWN, *others),
            first + len(written),
            tuple(i for i, (_, in_source, _) in enumerate(rows, first) if not in_source),
            len(placeholders),
        )

    def merge_with(self, other: "Vocabulary") -> "Vocabulary":
        """Return this vocabulary with the other's new tokens, each at the end of its group."""
        first = dict.fromkeys(self.tokens[: self.first_word] + other.tokens[: other.first_word])
        written = first | dict.fromkeys(self.tokens[: self.outputs] + other.tokens[: other.outputs])
        rest = dict.fromkeys(self.tokens[self.unknown + 1 :] + other.tokens[other.unknown + 1 :])
        tokens = (*written, START, UNKNOWN, *(token for token in rest if token not in written))
        read = self._collect_source_tokens() | other._collect_source_tokens()
        words = range(len(first), len(written))
        target_only = tuple(i for i in words if tokens[i] not in read)
        return Vocabulary(tokens, len(written), target_only, len(first) - MARKERS)

    def drop_tokens(self, removed: set[str]) -> "Vocabulary":
        """Return a vocabulary that lacks these tokens."""
        kept = [i for i, token in enumerate(self.tokens) if token not in removed]
        old_target_only = set(self.target_only)
        target_only = tuple(new for new, old in enumerate(kept) if old in old_target_only)
        tokens = tuple(self.decode(kept))
        return Vocabulary(tokens, kept.index(self.start), target_only, self.placeholders)

    def _collect_source_tokens(self) -> set[str]:
        return set(self.tokens) - {self.tokens[i] for i in self.target_only}

    def get_placeholder_ids(self, kind: str) -> list[int]:
        """Return the ids of the placeholders of one kind, such as "copy" or "number"."""
        return [i for i in range(MARKERS, self.first_word) if self.tokens[i] in PLACEHOLDERS[kind]]

    @property
    def first_word(self) -> int:
        """The lowest id that is neither a marker nor a placeholder."""
        return MARKERS + self.placeholders

    @property
    def start(self) -> int:
        """The id of the start pad."""
        return self.outputs

    @property
    def unknown(self) -> int:
        return self.outputs + 1

    @cached_property
    def ids(self) -> dict[str, int]:
        # A corpus may use <unk> as a word of its own.
        return {token: i for i, token in enumerate(self.tokens) if i != self.unknown}

    @cached_property
    def stops(self) -> NDArray[np.bool_]:
        """For each output id, whether its token ends a sentence."""
        return np.array([token in STOPS for token in self.tokens[: self.outputs]])

    @cached_property
    def word_ends(self) -> NDArray[np.bool_]:
        """For each output id, whether its token completes a word. Punctuation does not."""
        ends = np.array([token[-1].isalnum() for token in self.tokens[: self.outputs]])
        ends[MARKERS : self.first_word] = True
        return ends

    def encode(self, tokens: Iterable[str]) -> list[int]:
        ids, unknown = self.ids, self.unknown
        return [ids.get(token, unknown) for token in tokens]

    def decode(self, ids: Iterable[int]) -> list[str]:
        return [self.tokens[i] for i in ids]
