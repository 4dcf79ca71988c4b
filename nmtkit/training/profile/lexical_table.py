"""Learns which words must have a counterpart on the other side, and what those can be.

A negation, a number in words or a plain noun nearly always has one of a few translations. An
article has too, but those stand in most sentences anyway, and so prove nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import product

from nmtkit.models.profile import LexicalEntry
from nmtkit.text.tokenizer import unescape
from nmtkit.text.words import STEM_LENGTH, count_occurrences, split_content_words
from nmtkit.training.profile.word_links import LinkedPair, group_into_words

_FEWEST, _LEAST_SHARE = 2, 0.003  # of a word's sentences, for each of its counterparts
_LINKED = 0.3  # of the sentences that have both; less often, they only keep company
_LIFT = 2.5  # how much likelier the word makes its counterpart
_BY_CHANCE = 0.4  # the share of all sentences that may have one
_CERTAIN = 0.9  # the share of its sentences that must have one
# A model loses a rare word far more often than a translator leaves it out, so less will do.
_RARE_CERTAIN, _RARE_MISSES = 0.6, 12
# A word is only suspected of being invented if it is common, and few words lead to it.
_FEWEST_USES, _EACH_TIME = 100, 0.75
_HARDLY_SEEN = 6  # uses; without a counterpart, such a word counts as unknown
_APOSTROPHE_T = "&apos;t"

Table = dict[str, LexicalEntry]


class _Side:
    """Which sentences have each word, and how often it is linked to each word of the other side."""

    def __init__(self) -> None:
        self.words: list[list[str]] = []  # of each sentence
        self.sentences: defaultdict[str, set[int]] = defaultdict(set)
        self.links: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, subwords: list[str]) -> list[tuple[str, ...]]:
        """Take a sentence, and give the words that each of its subwords is part of."""
        owners: list[tuple[str, ...]] = []
        own: list[str] = []
        self.words.append(own)
        for text, start, end in group_into_words(subwords):
            own += (words := _words(text))
            owners += [words] * (end - start)
        for word in own:
            self.sentences[word].add(len(self.words) - 1)
        return owners

    @cached_property
    def by_stem(self) -> dict[str, set[int]]:
        found: defaultdict[str, set[int]] = defaultdict(set)
        for word, sentences in self.sentences.items():
            found[word[:STEM_LENGTH]] |= sentences
        return found


@lru_cache(100_000)
def _words(token: str) -> tuple[str, ...]:
    """As `translate.coverage` will see them, where `not` is always a word of its own."""
    if token.lower() in (_APOSTROPHE_T, "cannot"):
        return ("not",)
    return () if token.startswith("<") else tuple(split_content_words(unescape(token)))


def learn_lexical_tables(
    pairs: Sequence[LinkedPair], common: Collection[str], share: float = 1.0
) -> tuple[Table, Table]:
    """For the sources' words, and for the targets'. Only `common` words are named.

    The pairs are that `share` of the corpus.
    """
    source, target = _Side(), _Side()
    links: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
    for pair in pairs:
        ours, theirs = source.add(pair.source), target.add(pair.target)
        links.update({(ours[i], theirs[j]) for i, j in pair.links})
    for tokens, count in sorted(links.items()):
        for a, b in product(*tokens):
            source.links[a][b] += count
            target.links[b][a] += count
    named = {*common, "not"}
    forward = _table(source, target, named, 0)
    backward = _table(target, source, named, _FEWEST_USES)
    for word, sentences in sorted(source.sentences.items()):
        if word in named and word.isalpha() and len(sentences) < _HARDLY_SEEN * share:
            forward.setdefault(word, LexicalEntry((), False))
    return forward, _mutual(backward, forward)


def _table(ours: _Side, theirs: _Side, common: Collection[str], fewest: int) -> Table:
    table = {}
    for word in sorted(word for word in ours.links if word in common and word.isalpha()):
        uses = len(ours.sentences[word])
        found, misses = _cover(word, ours, theirs, common) if uses >= fewest else ([], 0)
        by_chance = sum(len(theirs.by_stem[other[:STEM_LENGTH]]) for other in found) / len(
            ours.words
        )
        certain = _RARE_CERTAIN if misses <= _RARE_MISSES else _CERTAIN
        if found and uses - misses >= certain * (uses + 0.5) and by_chance < _BY_CHANCE:
            table[word] = LexicalEntry(tuple(found), _each_time(word, found, ours, theirs))
    return table


def _cover(word: str, ours: _Side, theirs: _Side, common: Collection[str]) -> tuple[list[str], int]:
    """The word's counterparts, and how many of its sentences have none."""
    own = ours.sentences[word]
    lacking, found = own - theirs.sentences.get(word, set()), []  # a copy always counts
    fewest = max(_FEWEST, _LEAST_SHARE * len(own))
    for other, links in ours.links[word].most_common():
        if links < fewest:
            break
        # It must explain sentences that the likelier ones do not, and not by chance.
        sentences = theirs.by_stem[other[:STEM_LENGTH]]
        explained, share = lacking & sentences, len(sentences) / len(ours.words)
        enough = len(explained) >= round(fewest + _LIFT * share * len(lacking))
        if enough and other in common and links >= _LINKED * len(own & theirs.sentences[other]):
            lacking -= explained
            found.append(other)
    if not found and len(own) - len(lacking) >= fewest:  # as `six`, from English into French
        found.append(word)
    return found, len(lacking)


def _each_time(word: str, found: list[str], ours: _Side, theirs: _Side) -> bool:
    repeats = [number for number in ours.sentences[word] if ours.words[number].count(word) > 1]
    kept = sum(count_occurrences([word, *found], theirs.words[number]) > 1 for number in repeats)
    return kept >= _EACH_TIME * (len(repeats) + 1)


def _mutual(backward: Table, forward: Table) -> Table:
    """The target words whose likeliest source must have them, with all that may lead to them."""
    leading: defaultdict[str, list[str]] = defaultdict(list)
    for word, counterparts in forward.items():
        for other in counterparts.words:
            leading[other[:STEM_LENGTH]].append(word)
    return {
        word: LexicalEntry(tuple(dict.fromkeys([*sources, *leading[word[:STEM_LENGTH]]])), False)
        for word, (sources, _) in backward.items()
        if sources[0] in leading[word[:STEM_LENGTH]]
    }
