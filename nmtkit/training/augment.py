"""Variants of the training pairs, which show the model text as it will later meet it.

Most have placeholders where the pair copies a word or translates it one to one (Crego et al.
2016). Others lack their commas or their full stop.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nmtkit.align.links import AlignedPair
from nmtkit.markup.patterns import PROTECTED, is_plural
from nmtkit.models.vocabulary import PLACEHOLDERS
from nmtkit.text.bpe import MARKER
from nmtkit.text.scripts import STOPS
from nmtkit.training.words import LinkedPair, Word, count_matches

_FUNCTION_WORDS = 25  # the commonest words, which no placeholder stands for
_FEWEST_NUMBERS = 30  # with fewer examples, numbers get the general placeholders
_NUMBER_REPEATS = 3  # pairs with digits are rare, so each has this many variants
_DROPPED = STOPS - set("?？؟")
_UNPUNCTUATED, _PHRASE, _INSERTED = 0.25, 0.35, 0.08  # shares


class Substitution(NamedTuple):
    """One placeholder in place of a span of each side. Empty spans insert it."""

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
        spelled = {(a, b): n for (a, b), n in self._matches.items() if is_plural(a) and a != b}
        totals: Counter[str] = Counter()
        for (digits, _), n in spelled.items():
            totals[digits] += n
        return {b.lower() for (a, b), n in spelled.items() if n >= max(3, totals[a] / 4)}

    def _is_number(self, ours: str, theirs: str) -> bool:
        if ours == theirs:
            return is_plural(ours)
        return theirs.lower() in self._numerals and self._matches[ours, theirs] >= 5

    def variants(self, kinds: Sequence[str]) -> Iterable[AlignedPair]:
        """About one for each pair, with these kinds of placeholder."""
        roles = {words: self._role(*words, kinds) for words in self._matches}
        for pair in self._pairs:
            digits = any(a.text == b.text and is_plural(a.text) for a, b in pair.matches)
            for _ in range(_NUMBER_REPEATS if digits else 1):
                chosen = _compatible(self._wanted(pair, roles)) if kinds else []
                variant = self._applied(pair, chosen)
                if self._random.random() < _UNPUNCTUATED:
                    yield _unpunctuated(variant)
                elif chosen:
                    yield variant

    def _role(self, ours: str, theirs: str, kinds: Sequence[str]) -> str:
        """The kind of placeholder that a match must get, or `content` if it may get one."""
        if "number" in kinds and self._is_number(ours, theirs):
            return "number"
        if ours == theirs and PROTECTED.fullmatch(ours):
            return "copy"
        reliable = ours == theirs or self._matches[ours, theirs] >= 3
        words = ours[0].isalpha() and theirs[0].isalpha()
        return "content" if reliable and words and ours.lower() not in self._function_words else ""

    def _wanted(self, pair: LinkedPair, roles: dict[tuple[str, str], str]) -> list[Substitution]:
        """All that the preprocessor would protect, and a few other words."""
        certain, possible = [], []
        for ours, theirs in pair.matches:
            role = roles[ours.text, theirs.text]
            if role == "content":
                possible.append((ours, theirs))
            elif role:
                certain.append(Substitution(role, ours.span, theirs.span))
        wanted = self._random.choice([0, 1] if certain else [1, 1, 1, 2, 2, 3])
        possible.sort(key=lambda match: self._rank(*match))
        return certain + [self._widened(pair, *match) for match in possible[:wanted]]

    def _rank(self, ours: Word, theirs: Word) -> float:
        """Names come first, and then other words at random, rare ones by choice."""
        if ours.text == theirs.text and ours.text[0].isupper():
            return 0
        return float(self._random.random() * (1 + self._counts[ours.text.lower()]) ** 0.1)

    def _widened(self, pair: LinkedPair, ours: Word, theirs: Word) -> Substitution:
        """A name needs no article, so a placeholder often takes the word before it along."""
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

    def _applied(self, pair: LinkedPair, chosen: list[Substitution]) -> AlignedPair:
        # Numbered at random, so that each token of a kind is learned as well as the first.
        free = {kind: self._random.sample(pool, len(pool)) for kind, pool in PLACEHOLDERS.items()}
        names = [free[one.kind].pop() for one in chosen]
        source, i_after = _replaced(pair.source, [one.source for one in chosen], names)
        target, j_after = _replaced(pair.target, [one.target for one in chosen], names)
        links = [(i_after[i], j_after[j]) for i, j in pair.links if i in i_after and j in j_after]
        links += [(source.index(name), target.index(name)) for name in names]
        return AlignedPair(source, target, links)


def _compatible(wanted: list[Substitution]) -> list[Substitution]:
    """As many of them as have a placeholder left and room for it, the first by choice."""
    chosen: list[Substitution] = []
    for one in wanted:
        used = sum(other.kind == one.kind for other in chosen)
        if used < len(PLACEHOLDERS[one.kind]) and not any(_touch(one, other) for other in chosen):
            chosen.append(one)
    return chosen


def _touch(a: Substitution, b: Substitution) -> bool:
    """The preprocessor joins neighbours of one kind, so they never stand side by side."""
    gap = 0 if a.kind != b.kind and a.source and b.source else 1
    sides = (a.source, b.source), (a.target, b.target)
    return any(x.start < y.stop + gap and y.start < x.stop + gap for x, y in sides)


def _replaced(
    tokens: list[str], spans: list[range], names: list[str]
) -> tuple[list[str], dict[int, int]]:
    """The tokens with a name for each span, and the new position of each token that stays."""
    starts = {span.start: name for span, name in zip(spans, names, strict=True)}
    gone = {position for span in spans for position in span}
    result, moved = [], {}
    for position in range(len(tokens) + 1):
        if position in starts:
            result.append(starts[position])
        if position < len(tokens) and position not in gone:
            moved[position] = len(result)
            result.append(tokens[position])
    return result, moved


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
