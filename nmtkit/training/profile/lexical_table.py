"""Learns the lexical tables by which the quality checks find lost and invented words.

A table lists the words that nearly always have one of a few translations, such as negations,
numerals and plain nouns. Articles are left out: their translations occur in most sentences anyway.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import product

from nmtkit.models.profile import LexicalEntry
from nmtkit.text.tokenizer import unescape
from nmtkit.text.words import STEM_LENGTH, count_occurrences, split_content_words
from nmtkit.training.profile.word_links import LinkedPair, group_into_words

# A translation needs so many links to its word, and links in this share of the word's sentences.
_MIN_LINKS, _MIN_LINK_SHARE = 2, 0.003
_MIN_LINKED_TOGETHER = 0.3  # of the pairs that have both words; less is mere co-occurrence
_MIN_LIFT = 2.5  # how much likelier than chance the word must make its translation
_MAX_BY_CHANCE = 0.4  # the share of all sentences that may contain the word's translations
_MIN_COVERAGE = 0.9  # the share of the word's sentences that must have one of its translations
# A model loses a rare word far more often than a translator leaves it out, so less will do.
_MIN_RARE_COVERAGE, _MAX_RARE_MISSES = 0.6, 12
_MIN_TARGET_USES = 100  # only a common target word is ever suspected of being invented
_MIN_REPEATED = 0.75  # of the sentences that repeat a word, whose translations must repeat it too
_MIN_KNOWN_USES = 6  # a rarer word without a translation counts as unknown

LexicalEntries = dict[str, LexicalEntry]


class _SideIndex:
    """The content words of one side of a corpus: where each occurs, and what it is linked to."""

    def __init__(self) -> None:
        self.words: list[list[str]] = []  # of each sentence
        self.sentences: defaultdict[str, set[int]] = defaultdict(set)  # that have each word
        self.links: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add_sentence(self, subwords: list[str]) -> list[tuple[str, ...]]:
        """Index a sentence, and return for each subword the content words that it belongs to."""
        by_subword: list[tuple[str, ...]] = []
        sentence: list[str] = []
        for text, start, end in group_into_words(subwords):
            sentence += (words := _split_token(text))
            by_subword += [words] * (end - start)
        for word in sentence:
            self.sentences[word].add(len(self.words))
        self.words.append(sentence)
        return by_subword

    @cached_property
    def sentences_by_stem(self) -> dict[str, set[int]]:
        found: defaultdict[str, set[int]] = defaultdict(set)
        for word, sentences in self.sentences.items():
            found[word[:STEM_LENGTH]] |= sentences
        return found


@lru_cache(100_000)
def _split_token(token: str) -> tuple[str, ...]:
    """Return a token's content words as the quality checks see them, for which `n't` is `not`."""
    if token.lower() in ("&apos;t", "cannot"):
        return ("not",)
    return () if token.startswith("<") else tuple(split_content_words(unescape(token)))


def learn_lexical_tables(
    pairs: Sequence[LinkedPair], common: Collection[str], share: float = 1.0
) -> tuple[LexicalEntries, LexicalEntries]:
    """Learn the source-to-target and the target-to-source table from word-aligned pairs.

    For privacy, the tables name only `common` words. The pairs are this `share` of the corpus.
    """
    source, target = _SideIndex(), _SideIndex()
    links: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
    for pair in pairs:
        sources, targets = source.add_sentence(pair.source), target.add_sentence(pair.target)
        links.update({(sources[i], targets[j]) for i, j in pair.links})
    for tokens, count in sorted(links.items()):
        for source_word, target_word in product(*tokens):
            source.links[source_word][target_word] += count
            target.links[target_word][source_word] += count
    named = {*common, "not"}
    forward = _learn_table(source, target, named, 0)
    backward = _learn_table(target, source, named, _MIN_TARGET_USES)
    for word, sentences in sorted(source.sentences.items()):
        if word in named and word.isalpha() and len(sentences) < _MIN_KNOWN_USES * share:
            forward.setdefault(word, LexicalEntry((), False))
    return forward, _keep_mutual_entries(backward, forward)


def _learn_table(
    side: _SideIndex, other: _SideIndex, common: Collection[str], min_uses: int
) -> LexicalEntries:
    """Return the words of `side` that are reliably translated in `other`, with the translations."""
    table = {}
    for word in sorted(word for word in side.links if word in common and word.isalpha()):
        uses = len(side.sentences[word])
        if uses < min_uses:
            continue
        found, misses = _find_translations(word, side, other, common)
        occurrences = sum(len(other.sentences_by_stem[one[:STEM_LENGTH]]) for one in found)
        is_telling = occurrences / len(side.words) < _MAX_BY_CHANCE
        coverage = _MIN_RARE_COVERAGE if misses <= _MAX_RARE_MISSES else _MIN_COVERAGE
        if found and is_telling and uses - misses >= coverage * (uses + 0.5):
            table[word] = LexicalEntry(tuple(found), _is_repeated(word, found, side, other))
    return table


def _find_translations(
    word: str, side: _SideIndex, other: _SideIndex, common: Collection[str]
) -> tuple[list[str], int]:
    """Return a word's usual translations, and the number of its sentences that have none."""
    own = side.sentences[word]
    lacking, found = own - other.sentences.get(word, set()), []  # a copy always counts
    min_links = max(_MIN_LINKS, _MIN_LINK_SHARE * len(own))
    for candidate, links in side.links[word].most_common():
        if links < min_links:
            break
        # A candidate must explain sentences that the likelier ones do not, and not by chance.
        sentences = other.sentences_by_stem[candidate[:STEM_LENGTH]]
        explained, share = lacking & sentences, len(sentences) / len(side.words)
        if (
            len(explained) >= round(min_links + _MIN_LIFT * share * len(lacking))
            and candidate in common
            and links >= _MIN_LINKED_TOGETHER * len(own & other.sentences[candidate])
        ):
            lacking -= explained
            found.append(candidate)
    if not found and len(own) - len(lacking) >= min_links:  # such as `six`, English into French
        found.append(word)
    return found, len(lacking)


def _is_repeated(word: str, translations: list[str], side: _SideIndex, other: _SideIndex) -> bool:
    """Return whether sentences that repeat the word usually repeat its translation too."""
    repeats = [number for number in side.sentences[word] if side.words[number].count(word) > 1]
    kept = sum(count_occurrences([word, *translations], other.words[n]) > 1 for n in repeats)
    return kept >= _MIN_REPEATED * (len(repeats) + 1)


def _keep_mutual_entries(backward: LexicalEntries, forward: LexicalEntries) -> LexicalEntries:
    """Keep the target words of `backward` whose likeliest source word translates back to them.

    Each entry also gains all other source words that `forward` translates to it.
    """
    by_stem: defaultdict[str, list[str]] = defaultdict(list)
    for word, entry in forward.items():
        for translation in entry.words:
            by_stem[translation[:STEM_LENGTH]].append(word)
    return {
        word: LexicalEntry(tuple(dict.fromkeys([*sources, *by_stem[word[:STEM_LENGTH]]])), False)
        for word, (sources, _) in backward.items()
        if sources[0] in by_stem[word[:STEM_LENGTH]]
    }


def merge_lexical_tables(old: LexicalEntries, new: LexicalEntries) -> LexicalEntries:
    """Return a table with the words of both tables, and with every translation that either has."""
    both = {
        word: entry._replace(words=tuple(dict.fromkeys(entry.words + old[word].words)))
        for word, entry in new.items()
        if word in old
    }
    return old | new | both
