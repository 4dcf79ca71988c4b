"""One vocabulary for both languages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from nmtkit.text.records import END, EPSILON, START, UNKNOWN

END_ID = 0
EPSILON_ID = 1
FIRST_WORD = 2


@dataclass(frozen=True)
class Vocabulary:
    """Ids run: end marker, ε, target tokens by frequency, start pad, unknown, the rest.

    The softmax covers the first `outputs` of them, the only ones that can be written.
    """

    tokens: tuple[str, ...]
    outputs: int
    target_only: tuple[int, ...]  # never seen in a source

    def __post_init__(self) -> None:
        specials = self.tokens[:FIRST_WORD] + self.tokens[self.outputs : self.outputs + 2]
        if self.outputs <= FIRST_WORD or specials != (END, EPSILON, START, UNKNOWN):
            raise ValueError("the vocabulary's reserved tokens are out of place")
        if not all(token and {" ", "\t", "\n"}.isdisjoint(token) for token in self.tokens):
            raise ValueError("a token is empty or holds a separator")

    @classmethod
    def from_counts(
        cls, words: Sequence[str], source: Sequence[int], target: Sequence[int]
    ) -> "Vocabulary":
        rows = sorted(
            (-in_target, -in_source, word)
            for word, in_source, in_target in zip(words, source, target, strict=True)
            if word not in (END, EPSILON, START) and in_source + in_target
        )
        written = [word for in_target, _, word in rows if in_target]
        others = [word for in_target, _, word in rows if not in_target]
        return cls(
            (END, EPSILON, *written, START, UNKNOWN, *others),
            FIRST_WORD + len(written),
            tuple(i for i, (_, in_source, _) in enumerate(rows, FIRST_WORD) if not in_source),
        )

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def start(self) -> int:
        return self.outputs

    @property
    def unknown(self) -> int:
        return self.outputs + 1

    @cached_property
    def ids(self) -> dict[str, int]:
        # A corpus may use <unk> as a word of its own.
        return {token: i for i, token in enumerate(self.tokens) if i != self.unknown}

    def encode(self, tokens: Iterable[str]) -> list[int]:
        ids, unknown = self.ids, self.unknown
        return [ids.get(token, unknown) for token in tokens]

    def decode(self, ids: Iterable[int]) -> list[str]:
        return [self.tokens[i] for i in ids]
