"""Training pairs seen as whole words, and the words that translate each other one to one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nmtkit.align import builtin
from nmtkit.align.bitext import MAX_TOKENS, Bitext, TokenPair
from nmtkit.align.links import Link, parse_links
from nmtkit.io.spool import numbering
from nmtkit.text.bpe import MARKER
from nmtkit.text.scripts import unspaced


class Word(NamedTuple):
    """A word, and where its subwords are. In a script without spaces, each subword is a word."""

    text: str
    start: int
    end: int


class LinkedPair(NamedTuple):
    """A pair with its links between subwords, and its `matches` between words."""

    source: list[str]
    target: list[str]
    links: list[Link]
    matches: list[tuple[Word, Word]]


@lru_cache(100_000)
def _stem(subword: str) -> tuple[str, bool]:
    """A subword without its marker, and whether the word goes on."""
    return subword.removesuffix(MARKER), subword.endswith(MARKER) and not unspaced(subword)


def whole_words(subwords: Sequence[str]) -> list[Word]:
    words, text, start = [], "", 0
    for end, (stem, goes_on) in enumerate(map(_stem, subwords), 1):
        text += stem
        if not goes_on or end == len(subwords):
            words.append(Word(text, start, end))
            text, start = "", end
    return words


def _matches(pair: TokenPair, links: list[Link]) -> list[tuple[Word, Word]]:
    """The words that are copied, or that are linked to each other and to nothing else."""
    source, target = map(whole_words, pair)
    owners = [
        [word for word in side for _ in range(word.start, word.end)] for side in (source, target)
    ]
    linked = dict.fromkeys((owners[0][i], owners[1][j]) for i, j in links)
    copies: defaultdict[str, list[Word]] = defaultdict(list)
    for word in target:
        copies[word.text].append(word)
    found = [(word, copies[word.text].pop(0)) for word in source if copies[word.text]]
    ours, theirs = (Counter(match[side] for match in [*linked, *found, *found]) for side in (0, 1))
    return found + [(a, b) for a, b in linked if ours[a] == theirs[b] == 1]


def link_pairs(pairs: Sequence[TokenPair]) -> list[LinkedPair]:
    """Align the pairs with the built-in aligner."""
    pairs = [pair for pair in pairs if all(0 < len(side) <= MAX_TOKENS for side in pair)]
    if not pairs:
        return []
    ids = numbering([""])
    bitext = Bitext(pairs, ids.__getitem__)
    lines = builtin.Linker(builtin.learn(bitext, list(ids)))(bitext)
    linked = []
    for pair, line in zip(pairs, lines, strict=True):
        links = parse_links(line, *map(len, pair))
        linked.append(LinkedPair(*pair, links, _matches(pair, links)))
    return linked
