"""Data augmentation: variants of the training pairs that look like the input of `translate`.

Most variants have placeholders where the pair copies a word or translates it one to one (Crego et
al. 2016). Some have a word's translation in the source, where a glossary term will be put (Dinu et
al. 2019). Others lack their commas or their full stop.
"""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from nmtkit.align.links import AlignedPair
from nmtkit.markup.patterns import PROTECTED, is_plural_number
from nmtkit.text.bpe import MARKER
from nmtkit.text.patterns import STOPS
from nmtkit.text.records import PLACEHOLDER_KINDS
from nmtkit.training.profile.word_links import LinkedPair, WholeWord, count_matches

_FUNCTION_WORDS = 25  # so many of the commonest words never become placeholders
_MIN_NUMBERS = 30  # with fewer examples, numbers get the general placeholders
_NUMBER_REPEATS = 3  # pairs with digits are rare, so each has this many variants
_DROPPED_STOPS = STOPS - set("?？؟")

_UNPUNCTUATED_CHANCE = 0.25  # that a variant loses its punctuation
_SHUFFLE_CHANCE = 0.25  # that its placeholders are numbered at random
_TERM_CHANCE = 0.3  # that a chosen word becomes a glossary term
_INSERT_CHANCE = 0.08  # that a placeholder is put after the word, and not in its place
_ARTICLE_CHANCE = 0.35  # that a placeholder also replaces the article before the word

PlaceholderPools = Mapping[str, Sequence[str]]  # the placeholders of each kind


class Substitution(NamedTuple):
    """A span of subwords on each side of a pair that is to be replaced. Empty spans insert."""

    kind: str  # a kind of placeholder, or `term` to put the target's span into the source
    source: range
    target: range


class Augmenter:
    """Generates variants of word-aligned pairs. It always draws from the same random seed."""

    def __init__(self, pairs: Sequence[LinkedPair]) -> None:
        self._pairs, self._random = pairs, random.Random(0)
        self._matches = count_matches(pairs)
        self._counts = Counter(subword.lower() for pair in pairs for subword in pair.source)
        commonest = self._counts.most_common(min(_FUNCTION_WORDS, len(self._counts) // 20))
        self._function_words = {word for word, _ in commonest}
        self._numerals = self._find_numerals()
        numbers = sum(n for words, n in self._matches.items() if self._is_number(*words))
        self.placeholder_kinds = ["copy", "number"] if numbers >= _MIN_NUMBERS else ["copy"]

    def _find_numerals(self) -> set[str]:
        """Return the target words that translate digits, such as `deux` for `2`."""
        spelled = [
            (source, target, count)
            for (source, target), count in self._matches.items()
            if is_plural_number(source) and source != target
        ]
        totals: Counter[str] = Counter()
        for digits, _, count in spelled:
            totals[digits] += count
        return {word.lower() for digits, word, n in spelled if n >= max(3, totals[digits] / 4)}

    def _is_number(self, source: str, target: str) -> bool:
        """Return whether two matched words are a number that is copied or spelled out."""
        if source == target:
            return is_plural_number(source) or PLACEHOLDER_KINDS.get(source) == "number"
        return target.lower() in self._numerals and self._matches[source, target] >= 5

    def generate_variants(self, pools: PlaceholderPools) -> Iterable[AlignedPair]:
        """Yield about one variant of each pair, with placeholders from `pools`."""
        roles = {words: self._classify_match(*words, pools) for words in self._matches}
        for pair in self._pairs:
            digits = any(a.text == b.text and is_plural_number(a.text) for a, b in pair.matches)
            for _ in range(_NUMBER_REPEATS if digits else 1):
                chosen = self._choose_substitutions(pair, roles) if "copy" in pools else []
                variant = self._apply_substitutions(pair, chosen, pools)
                if self._random.random() < _UNPUNCTUATED_CHANCE:
                    yield _drop_punctuation(variant)
                elif variant.source != pair.source:
                    yield variant

    def _classify_match(self, source: str, target: str, pools: PlaceholderPools) -> str:
        """Return the kind of placeholder that two matched words must get.

        Return `content` for ordinary words that may get one, and "" for those that may not.
        """
        if source == target and source in PLACEHOLDER_KINDS:
            return PLACEHOLDER_KINDS[source]
        if "number" in pools and self._is_number(source, target):
            return "number"
        if source == target and PROTECTED.fullmatch(source):
            return "copy"
        reliable = source == target or self._matches[source, target] >= 3
        if reliable and source[0].isalpha() and target[0].isalpha():
            return "" if source.lower() in self._function_words else "content"
        return ""

    def _choose_substitutions(
        self, pair: LinkedPair, roles: dict[tuple[str, str], str]
    ) -> list[Substitution]:
        """Choose the spans to replace: placeholders, protected text, and a few random words."""
        chosen: list[Substitution] = []
        protected: list[Substitution] = []
        content = []
        for source, target in pair.matches:
            role = roles[source.text, target.text]
            if role == "content":
                content.append((source, target))
            elif role:
                group = chosen if source.text in PLACEHOLDER_KINDS else protected
                group.append(Substitution(role, source.span, target.span))
        counts = [1, 1, 2] if chosen else [0, 1] if protected else [1, 1, 1, 2, 2, 3]
        count = self._random.choice(counts)
        content.sort(key=lambda match: self._draw_rank(*match))
        for new in protected + [self._draw_substitution(pair, *match) for match in content[:count]]:
            if not any(_is_too_close(new, other) for other in chosen):
                chosen.append(new)
        return sorted(chosen, key=lambda substitution: substitution.source.start)

    def _draw_rank(self, source: WholeWord, target: WholeWord) -> float:
        """Draw a random sort key for a match, which puts names first and favours rare words."""
        if source.text == target.text and source.text[0].isupper():
            return 0
        return float(self._random.random() * (1 + self._counts[source.text.lower()]) ** 0.1)

    def _draw_substitution(
        self, pair: LinkedPair, source: WholeWord, target: WholeWord
    ) -> Substitution:
        """Decide at random whether a matched word becomes a glossary term or a placeholder.

        A name needs no article, so a placeholder often replaces the word before it too.
        """
        if source.text != target.text and self._random.random() < _TERM_CHANCE:
            return Substitution("term", source.span, target.span)
        i, j, draw = source.start, target.start, self._random.random()
        if draw < _INSERT_CHANCE:
            i, j = source.end, target.end
        elif (i, j) == (0, 1):  # only the target has an article
            j = 0
        elif draw < _ARTICLE_CHANCE + (0.2 if i == 1 else 0) and self._has_articles(pair, i, j):
            i, j = i - 1, j - 1
        return Substitution("copy", range(i, source.end), range(j, target.end))

    def _has_articles(self, pair: LinkedPair, i: int, j: int) -> bool:
        """Return whether aligned function words precede source token `i` and target token `j`."""
        if (i - 1, j - 1) not in pair.links or pair.target[j - 1].endswith(MARKER):
            return False
        before = pair.source[i - 1]
        return before.isalpha() and before.lower() in self._function_words

    def _apply_substitutions(
        self, pair: LinkedPair, chosen: list[Substitution], pools: PlaceholderPools
    ) -> AlignedPair:
        """Return the pair with the chosen spans replaced, and with its word links updated."""
        # `translate` numbers placeholders in order. Shuffling also teaches the high numbers.
        if self._random.random() < _SHUFFLE_CHANCE:
            pools = {kind: self._random.sample(pool, len(pool)) for kind, pool in pools.items()}
        names = {kind: cycle(pool) for kind, pool in pools.items()}
        new = [
            [pair.target[j] for j in span] if kind == "term" else [next(names[kind])]
            for kind, _, span in chosen
        ]
        source, i_moved, i_spans = _replace_spans(pair.source, [s.source for s in chosen], new)
        target, j_moved, j_spans = _replace_spans(pair.target, [s.target for s in chosen], new)
        links = [(i_moved[i], j_moved[j]) for i, j in pair.links if i in i_moved and j in j_moved]
        for i_span, j_span in zip(i_spans, j_spans, strict=True):
            links += [(i_span[-1], j) for j in j_span]
        return AlignedPair(source, target, links)


def _is_too_close(a: Substitution, b: Substitution) -> bool:
    """Return whether two substitutions overlap, or are neighbours that `translate` would merge."""
    gap = 0 if a.kind != b.kind and a.source and b.source else 1
    sides = (a.source, b.source), (a.target, b.target)
    return any(x.start < y.stop + gap and y.start < x.stop + gap for x, y in sides)


def _replace_spans(
    tokens: list[str], spans: list[range], replacements: list[list[str]]
) -> tuple[list[str], dict[int, int], list[range]]:
    """Replace each span of the tokens.

    Return the new tokens, the new position of each kept token, and the span of each replacement.
    """
    starts = {span.start: new for span, new in zip(spans, replacements, strict=True)}
    removed = {position for span in spans for position in span}
    result: list[str] = []
    moved, placed = {}, {}
    for position in range(len(tokens) + 1):
        if new := starts.get(position):
            placed[position] = range(len(result), len(result) + len(new))
            result += new
        if position < len(tokens) and position not in removed:
            moved[position] = len(result)
            result.append(tokens[position])
    return result, moved, [placed[span.start] for span in spans]


def _drop_punctuation(pair: AlignedPair) -> AlignedPair:
    """Remove the source's commas and, from about half of all pairs, both sides' final stop."""
    source, target = pair.source, pair.target
    both_stop = all(len(side) > 1 and side[-1] in _DROPPED_STOPS for side in (source, target))
    if both_stop and len(source) % 2:
        source, target = source[:-1], target[:-1]
    kept = [i for i, token in enumerate(source) if token != ","] or range(len(source))
    moved = {old: new for new, old in enumerate(kept)}
    links = [(moved[i], j) for i, j in pair.links if i in moved and j < len(target)]
    return AlignedPair([source[i] for i in kept], target, links)
