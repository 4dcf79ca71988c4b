"""The concordance of a team's translations: how often its words and phrases occur, and together.

From it, the quality estimate sees whether a draft translates its source as the team would. It is
a table of counts by hash. Memory indexes and model files store it, so the hashes must not change.
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nmtkit.markup.patterns import PROTECTED
from nmtkit.markup.segment import Segment, extract_text
from nmtkit.text.records import Memo
from nmtkit.text.words import split_expanded_words

MAX_PAIRS = 30_000  # the last ones of a larger corpus stand for it

_MAX_WORDS = 120  # of each side of a pair, since each is counted with each of the other side
_STEM = 7  # letters; fewer would join words that only begin alike
_LEAST_ASSOCIATION = 0.03  # words with a lower Dice coefficient meet by chance, and are left out
_MAY_HAVE_CODE = re.compile(r"[\d_`<>{}%$@#&*/\\=\[]|\w\.\w|[a-z][A-Z]|(?<!\w)-\w")
_MIX, _EDGE = np.uint32(0x9E3779B1), 0x2545F491  # the second stands before and after a text
_ENTRY = np.dtype([("key", "<u4"), ("count", "<u2")])

_Keys = NDArray[np.uint32]
_SOURCE_STEMS = Memo(lambda word: crc32(word[:_STEM].encode(), 1))
_TARGET_STEMS = Memo(lambda word: crc32(word[:_STEM].encode(), 2))
_TARGET_WORDS = Memo(lambda word: crc32(word.encode(), 3))


class WordCounts(NamedTuple):
    """The counts of one corpus. Each is the number of its pairs that have something."""

    size: int  # in pairs
    keys: _Keys  # in order
    counts: NDArray[np.uint16]

    def drop_rare(self, min_count: int) -> "WordCounts":
        kept = self.counts >= min_count
        return WordCounts(self.size, self.keys[kept], self.counts[kept])

    def to_bytes(self) -> bytes:
        """Return an entry of six bytes for the size, and then one for each key."""
        return np.rec.fromarrays(
            [np.r_[0, self.keys], np.r_[self.size, self.counts]], _ENTRY
        ).tobytes()

    @classmethod
    def from_bytes(cls, content: bytes) -> "WordCounts":
        entries = np.frombuffer(content, _ENTRY, len(content) // _ENTRY.itemsize)
        return cls(int(entries["count"][:1].sum()), entries["key"][1:].copy(), entries["count"][1:])


class PairCounts(NamedTuple):
    """What a concordance has counted of one source and its translation."""

    source: list[int]  # for each word, in any inflection
    association: NDArray[np.float64]  # (source words, target words): their Dice coefficients
    words: list[int]  # for each target word as it is
    bigrams: list[int]  # of the target, whose start and end count as words
    trigrams: list[int]


def count_pairs(pairs: Iterable[tuple[Segment, Segment]]) -> WordCounts:
    """Count the stems, the pairs of stems and the target's phrases in pairs of segments."""
    last = deque(pairs, MAX_PAIRS)
    singles, couples = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint64)]
    for pair in last:
        source, target = (_list_prose_words(side)[:_MAX_WORDS] for side in pair)
        rows = np.array([*{_SOURCE_STEMS[word] for word in source}], np.uint32)
        columns = np.array([*{_TARGET_STEMS[word] for word in target}], np.uint32)
        singles += rows, columns, np.unique(np.concatenate(_hash_phrases(target)))
        couples.append(np.bitwise_or.outer(rows.astype(np.uint64) << 32, columns).ravel())
    keys, counts = np.unique(np.concatenate(singles), return_counts=True)
    joined, together = np.unique(np.concatenate(couples), return_counts=True)
    rows, columns = (joined >> 32).astype(np.uint32), joined.astype(np.uint32)
    apart = counts[keys.searchsorted(rows)] + counts[keys.searchsorted(columns)]
    kept = 2 * together >= _LEAST_ASSOCIATION * apart
    keys = np.concatenate([keys, rows[kept] * _MIX + columns[kept]])
    order = keys.argsort(kind="stable")
    counts = np.concatenate([counts, together[kept]])
    return WordCounts(len(last), keys[order], counts[order].astype(np.uint16))


class Concordance:
    """The counts of one or more corpora, which are looked up as if they were one."""

    def __init__(self, corpora: Iterable[WordCounts]) -> None:
        self.corpora = [corpus for corpus in corpora if len(corpus.keys)]
        self.size = sum(corpus.size for corpus in self.corpora)
        self._words = Memo(self._count_word)

    def count_word(self, word: str) -> list[int]:
        """Count the sources and the translations that have a word, in any inflection."""
        return self._words[word]

    def _count_word(self, word: str) -> list[int]:
        keys = np.array([_SOURCE_STEMS[word], _TARGET_STEMS[word]], np.uint32)
        return list(self._look_up(keys).tolist())

    def count_pair(self, source: Sequence[str], target: Sequence[str]) -> PairCounts:
        """Look up the words of a source and of its translation. Both have some."""
        source, target = source[:_MAX_WORDS], target[:_MAX_WORDS]
        rows = np.array([_SOURCE_STEMS[word] for word in source], np.uint32)
        columns = np.array([_TARGET_STEMS[word] for word in target], np.uint32)
        couples = (rows[:, None] * _MIX + columns).ravel()
        found = self._look_up(np.concatenate([couples, rows, columns, *_hash_phrases(target)]))
        height, width = len(rows), len(columns)
        together, found = found[: len(couples)].reshape(height, width), found[len(couples) :]
        # The added pair keeps two words that were each seen once from counting as certain.
        dice = 2 * together / (found[:height, None] + found[height : height + width] + 1)
        counts = found.tolist()
        phrases = counts[height + width :]
        words, bigrams, trigrams = phrases[:width], phrases[width:-width], phrases[-width:]
        return PairCounts(counts[:height], dice.clip(max=1), words, bigrams, trigrams)

    def _look_up(self, keys: _Keys) -> NDArray[np.int64]:
        found = np.zeros(len(keys), np.int64)
        for _, known, counts in self.corpora:
            places = known[:-1].searchsorted(keys)
            found += counts[places] * (known[places] == keys)
        return found


def _list_prose_words(segment: Segment) -> list[str]:
    """List a segment's words in lower case, without its markup, code and numbers."""
    text = extract_text(segment)
    return split_expanded_words(PROTECTED.sub(" ", text) if _MAY_HAVE_CODE.search(text) else text)


def _hash_phrases(words: Sequence[str]) -> tuple[_Keys, _Keys, _Keys]:
    """Return the keys of a translation's words, of its bigrams and of its trigrams."""
    padded = np.array([_EDGE, *[_TARGET_WORDS[word] for word in words], _EDGE], np.uint32)
    bigrams = padded[:-1] * _MIX + padded[1:]
    return padded[1:-1], bigrams, bigrams[:-1] * _MIX + padded[2:]
