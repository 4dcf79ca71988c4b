"""Variants of the training pairs, which show the model text as it will later meet it.

Most have placeholders where the pair copies a word or translates it one to one (Crego et al.
2016). Some have a word's translation in its place, as a glossary will put it there (Dinu et al.
2019). Others lack their commas or their full stop.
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

_FUNCTION_WORDS = 25  # the commonest words, which no placeholder stands for
_FEWEST_NUMBERS = 30  # with fewer examples, numbers get the general placeholders
_NUMBER_REPEATS = 3  # pairs with digits are rare, so each has this many variants
_DROPPED = STOPS - set("?？؟")
_UNPUNCTUATED, _PHRASE, _INSERTED, _TERM, _SHUFFLED = 0.25, 0.35, 0.08, 0.3, 0.25  # shares

Pools = Mapping[str, Sequence[str]]  # the placeholders of each kind


class Substitution(NamedTuple):
    """A kind of placeholder in place of a span of each side, or a `term`. Empty spans insert."""

    kind: str
    source: range
    target: range


class Augmenter:
    def __init__(self, pairs: Sequence[LinkedPair]) -> None:
        self._pairs, self._random = pairs, random.Random(0)
        self._matches = count_matches(pairs)
        self._counts = Counter(subword.lower() for pair in pairs for subword in pair.source)
        commonest = self._counts.most_common(min(_FUNCTION_WORDS, len(self._counts) // 20))
        self._function_words = {word for word, _ in commonest}
        self._numerals = self._find_numerals()
        numbers = sum(n for words, n in self._matches.items() if self._is_number(*words))
        self.kinds = ["copy", "number"] if numbers >= _FEWEST_NUMBERS else ["copy"]

    def _find_numerals(self) -> set[str]:
        """Target words that translate digits, such as `deux` for `2`. They add many examples."""
        spelled = {
            (a, b): n for (a, b), n in self._matches.items() if is_plural_number(a) and a != b
        }
        totals: Counter[str] = Counter()
        for (digits, _), n in spelled.items():
            totals[digits] += n
        return {b.lower() for (a, b), n in spelled.items() if n >= max(3, totals[a] / 4)}

    def _is_number(self, ours: str, theirs: str) -> bool:
        if ours == theirs:
            return is_plural_number(ours) or PLACEHOLDER_KINDS.get(ours) == "number"
        return theirs.lower() in self._numerals and self._matches[ours, theirs] >= 5

    def variants(self, pools: Pools) -> Iterable[AlignedPair]:
        """About one for each pair."""
        roles = {words: self._role(*words, pools) for words in self._matches}
        for pair in self._pairs:
            digits = any(a.text == b.text and is_plural_number(a.text) for a, b in pair.matches)
            for _ in range(_NUMBER_REPEATS if digits else 1):
                chosen = self._chosen(pair, roles) if "copy" in pools else []
                variant = self._applied(pair, chosen, pools)
                if self._random.random() < _UNPUNCTUATED:
                    yield _unpunctuated(variant)
                elif variant.source != pair.source:
                    yield variant

    def _role(self, ours: str, theirs: str, pools: Pools) -> str:
        """The kind of placeholder that a match must get, or `content` if it may get one."""
        if ours == theirs and ours in PLACEHOLDER_KINDS:
            return PLACEHOLDER_KINDS[ours]
        if "number" in pools and self._is_number(ours, theirs):
            return "number"
        if ours == theirs and PROTECTED.fullmatch(ours):
            return "copy"
        reliable = ours == theirs or self._matches[ours, theirs] >= 3
        words = ours[0].isalpha() and theirs[0].isalpha()
        return "content" if reliable and words and ours.lower() not in self._function_words else ""

    def _chosen(self, pair: LinkedPair, roles: dict[tuple[str, str], str]) -> list[Substitution]:
        """The pair's own placeholders, all that `translate` would protect, and a few words."""
        chosen: list[Substitution] = []
        certain: list[Substitution] = []
        possible = []
        for ours, theirs in pair.matches:
            role = roles[ours.text, theirs.text]
            if role == "content":
                possible.append((ours, theirs))
            elif role:
                group = chosen if ours.text in PLACEHOLDER_KINDS else certain
                group.append(Substitution(role, ours.span, theirs.span))
        count = self._random.choice(
            [1, 1, 2] if chosen else [0, 1] if certain else [1, 1, 1, 2, 2, 3]
        )
        possible.sort(key=lambda match: self._rank(*match))
        for one in certain + [self._for_word(pair, *match) for match in possible[:count]]:
            if not any(_touch(one, other) for other in chosen):
                chosen.append(one)
        return sorted(chosen, key=lambda one: one.source.start)

    def _rank(self, ours: WholeWord, theirs: WholeWord) -> float:
        """Names come first, and then other words at random, rare ones by choice."""
        if ours.text == theirs.text and ours.text[0].isupper():
            return 0
        return float(self._random.random() * (1 + self._counts[ours.text.lower()]) ** 0.1)

    def _for_word(self, pair: LinkedPair, ours: WholeWord, theirs: WholeWord) -> Substitution:
        """A name needs no article, so a placeholder often takes the word before it along."""
        if ours.text != theirs.text and self._random.random() < _TERM:
            return Substitution("term", ours.span, theirs.span)
        i, j, draw = ours.start, theirs.start, self._random.random()
        if draw < _INSERTED:
            return Substitution("copy", range(ours.end, ours.end), range(theirs.end, theirs.end))
        if (i, j) == (0, 1):  # only the target has an article
            j = 0
        elif draw < _PHRASE + 0.2 * (i == 1) and self._follow_articles(pair, i, j):
            i, j = i - 1, j - 1
        return Substitution("copy", range(i, ours.end), range(j, theirs.end))

    def _follow_articles(self, pair: LinkedPair, i: int, j: int) -> bool:
        if (i - 1, j - 1) not in pair.links or pair.target[j - 1].endswith(MARKER):
            return False
        before = pair.source[i - 1]
        return before.isalpha() and before.lower() in self._function_words

    def _applied(self, pair: LinkedPair, chosen: list[Substitution], pools: Pools) -> AlignedPair:
        # Numbered in order, as in translation, but at times at random, so that all are learned.
        if self._random.random() < _SHUFFLED:
            pools = {kind: self._random.sample(pool, len(pool)) for kind, pool in pools.items()}
        names = {kind: cycle(pool) for kind, pool in pools.items()}
        put = [
            [pair.target[j] for j in one.target] if one.kind == "term" else [next(names[one.kind])]
            for one in chosen
        ]
        source, i_after, i_put = _replaced(pair.source, [one.source for one in chosen], put)
        target, j_after, j_put = _replaced(pair.target, [one.target for one in chosen], put)
        links = [(i_after[i], j_after[j]) for i, j in pair.links if i in i_after and j in j_after]
        links += [(ours[-1], j) for ours, theirs in zip(i_put, j_put, strict=True) for j in theirs]
        return AlignedPair(source, target, links)


def _touch(a: Substitution, b: Substitution) -> bool:
    """The preprocessor joins neighbours of one kind, so they never stand side by side."""
    gap = 0 if a.kind != b.kind and a.source and b.source else 1
    sides = (a.source, b.source), (a.target, b.target)
    return any(x.start < y.stop + gap and y.start < x.stop + gap for x, y in sides)


def _replaced(
    tokens: list[str], spans: list[range], put: list[list[str]]
) -> tuple[list[str], dict[int, int], list[range]]:
    """The tokens with others put for each span, where each old one went, and where the new are."""
    starts = {span.start: new for span, new in zip(spans, put, strict=True)}
    gone = {position for span in spans for position in span}
    result: list[str] = []
    moved, placed = {}, {}
    for position in range(len(tokens) + 1):
        if new := starts.get(position):
            placed[position] = range(len(result), len(result) + len(new))
            result += new
        if position < len(tokens) and position not in gone:
            moved[position] = len(result)
            result.append(tokens[position])
    return result, moved, [placed[span.start] for span in spans]


def _unpunctuated(pair: AlignedPair) -> AlignedPair:
    """The source without commas, and both sides without a full stop that they share."""
    source, target = pair.source, pair.target
    stopped = all(len(side) > 1 and side[-1] in _DROPPED for side in pair[:2])
    if stopped and len(source) % 2:
        source, target = source[:-1], target[:-1]
    kept = [i for i, token in enumerate(source) if token != ","] or range(len(source))
    moved = {old: new for new, old in enumerate(kept)}
    links = [(moved[i], j) for i, j in pair.links if i in moved and j < len(target)]
    return AlignedPair([source[i] for i in kept], target, links)
