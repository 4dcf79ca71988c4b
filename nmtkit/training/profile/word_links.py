"""Aligns training pairs with `align.builtin`, and finds the whole words that match one to one."""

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
    """A word and the range of its subwords. In a script without spaces, each subword is a word."""

    text: str
    start: int
    end: int

    @property
    def span(self) -> range:
        return range(self.start, self.end)


class LinkedPair(NamedTuple):
    """A pair of BPE sentences, with its subword links and its one-to-one word matches."""

    source: list[str]
    target: list[str]
    links: list[Link]
    matches: list[tuple[WholeWord, WholeWord]]


_intern_word = lru_cache(100_000)(WholeWord)  # saves memory, since most recur at the same place


@lru_cache(100_000)
def is_inside_word(subword: str) -> bool:
    """Return whether the next subword belongs to the same word as this one."""
    return subword.endswith(MARKER) and not starts_with_unspaced_script(subword)


def group_into_words(subwords: Sequence[str]) -> list[WholeWord]:
    """Join BPE subwords into whole words, each of which knows the range of its subwords."""
    words, text, start = [], "", 0
    for end, subword in enumerate(subwords, 1):
        text += subword.removesuffix(MARKER)
        if not is_inside_word(subword) or end == len(subwords):
            words.append(_intern_word(text, start, end))
            text, start = "", end
    return words


def _find_matches(pair: TokenPair, links: list[Link]) -> list[tuple[WholeWord, WholeWord]]:
    """Return the word pairs that are copies, or that are linked to each other and nothing else."""
    source, target = map(group_into_words, pair)
    source_at, target_at = _index_by_subword(source), _index_by_subword(target)
    linked = dict.fromkeys([(source_at[i], target_at[j]) for i, j in links])
    copies = _find_copies(source, target)
    # Each word's number of links, by its start. Copies count twice, so as not to match again.
    source_links, target_links = [0] * len(source_at), [0] * len(target_at)
    for a, b in [*linked, *copies, *copies]:
        source_links[a.start] += 1
        target_links[b.start] += 1
    unique = [(a, b) for a, b in linked if source_links[a.start] == target_links[b.start] == 1]
    return copies + unique


def _index_by_subword(words: list[WholeWord]) -> list[WholeWord]:
    """Return, for each subword position, the word that the subword belongs to."""
    if words[-1].end == len(words):
        return words
    return [word for word in words for _ in word.span]


def _find_copies(
    source: list[WholeWord], target: list[WholeWord]
) -> list[tuple[WholeWord, WholeWord]]:
    """Pair up the words that are spelled the same on both sides, in their order."""
    shared = {word.text for word in source}
    free: defaultdict[str, list[WholeWord]] = defaultdict(list)
    for word in target:
        if word.text in shared:
            free[word.text].append(word)
    return [(word, free[word.text].pop(0)) for word in source if free.get(word.text)]


def count_matches(pairs: Sequence[LinkedPair]) -> Counter[tuple[str, str]]:
    """Count how often each source word is matched with each target word."""
    return Counter((a.text, b.text) for pair in pairs for a, b in pair.matches)


def align_training_pairs(pairs: Sequence[TokenPair]) -> list[LinkedPair]:
    """Word-align the pairs with the built-in aligner, leaving out empty and overlong ones."""
    pairs = [pair for pair in pairs if all(0 < len(side) <= MAX_TOKENS for side in pair)]
    if not pairs:
        return []
    ids = make_id_map([""])
    bitext = Bitext(pairs, ids.__getitem__)
    lines = builtin.Linker(builtin.learn_table(bitext, list(ids)))(bitext)
    linked = []
    for pair, line in zip(pairs, lines, strict=True):
        links = parse_links(line, *map(len, pair))
        linked.append(LinkedPair(*pair, links, _find_matches(pair, links)))
    return linked
