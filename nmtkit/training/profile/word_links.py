"""Training pairs seen as whole words, and the words that translate each other one to one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nmtkit.align import builtin
from nmtkit.align.bitext import MAX_TOKENS, Bitext, TokenPair
from nmtkit.align.links import Link, parse_links
from nmtkit.io.spool import make_id_map
from nmtkit.text.bpe import MARKER
from nmtkit.text.patterns import starts_with_unspaced_script


class WholeWord(NamedTuple):
    """A word, and where its subwords are. In a script without spaces, each subword is a word."""

    text: str
    start: int
    end: int

    @property
    def span(self) -> range:
        return range(self.start, self.end)


class LinkedPair(NamedTuple):
    """A pair with its links between subwords, and its `matches` between words."""

    source: list[str]
    target: list[str]
    links: list[Link]
    matches: list[tuple[WholeWord, WholeWord]]


_shared_word = lru_cache(100_000)(WholeWord)  # most come again at the same place


@lru_cache(100_000)
def _stem(subword: str) -> tuple[str, bool]:
    """A subword without its marker, and whether the word goes on."""
    return subword.removesuffix(MARKER), subword.endswith(
        MARKER
    ) and not starts_with_unspaced_script(subword)


def group_into_words(subwords: Sequence[str]) -> list[WholeWord]:
    words, text, start = [], "", 0
    for end, (stem, goes_on) in enumerate(map(_stem, subwords), 1):
        text += stem
        if not goes_on or end == len(subwords):
            words.append(_shared_word(text, start, end))
            text, start = "", end
    return words


def _matches(pair: TokenPair, links: list[Link]) -> list[tuple[WholeWord, WholeWord]]:
    """The words that are copied, or that are linked to each other and to nothing else."""
    source, target = map(group_into_words, pair)
    ours, theirs = _owners(source), _owners(target)
    linked = dict.fromkeys([(ours[i], theirs[j]) for i, j in links])
    found = _copies(source, target)
    # The links of each word, by its start. A copy has too many to be matched again.
    from_ours, from_theirs = [0] * len(ours), [0] * len(theirs)
    for a, b in [*linked, *found, *found]:
        from_ours[a.start] += 1
        from_theirs[b.start] += 1
    return found + [(a, b) for a, b in linked if from_ours[a.start] == from_theirs[b.start] == 1]


def _owners(words: list[WholeWord]) -> list[WholeWord]:
    """The word that each subword is part of."""
    if words[-1].end == len(words):
        return words
    return [word for word in words for _ in word.span]


def _copies(source: list[WholeWord], target: list[WholeWord]) -> list[tuple[WholeWord, WholeWord]]:
    """The words that both sides have, paired in their order."""
    shared = {word.text for word in source}
    free: defaultdict[str, list[WholeWord]] = defaultdict(list)
    for word in target:
        if word.text in shared:
            free[word.text].append(word)
    return [(word, free[word.text].pop(0)) for word in source if free.get(word.text)]


def count_matches(pairs: Sequence[LinkedPair]) -> Counter[tuple[str, str]]:
    """How often each source word is matched with each target word."""
    return Counter((a.text, b.text) for pair in pairs for a, b in pair.matches)


def align_training_pairs(pairs: Sequence[TokenPair]) -> list[LinkedPair]:
    """Align the pairs with the built-in aligner."""
    pairs = [pair for pair in pairs if all(0 < len(side) <= MAX_TOKENS for side in pair)]
    if not pairs:
        return []
    ids = make_id_map([""])
    bitext = Bitext(pairs, ids.__getitem__)
    lines = builtin.Linker(builtin.learn_table(bitext, list(ids)))(bitext)
    linked = []
    for pair, line in zip(pairs, lines, strict=True):
        links = parse_links(line, *map(len, pair))
        linked.append(LinkedPair(*pair, links, _matches(pair, links)))
    return linked
