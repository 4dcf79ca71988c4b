"""Variants of the training pairs, which show the model text as it will later meet it.

Most have placeholders where the pair copies a word or translates it one to one (Crego et al.
2016). Others lack their commas or their full stop.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from nmtkit.align.links import AlignedPair
from nmtkit.models.vocabulary import PLACEHOLDERS
from nmtkit.text.protected import PROTECTED, is_plural
from nmtkit.text.scripts import STOPS
from nmtkit.training.words import LinkedPair, Word, count_matches

_FUNCTION_WORDS = 25  # the commonest words, which no placeholder stands for
_FEWEST_NUMBERS = 30  # with fewer examples, numbers get the general placeholders
_NUMBER_REPEATS = 3  # pairs with digits are rare, so each has this many variants
_DROPPED = STOPS - set("?？؟")
_UNPUNCTUATED, _PHRASE, _INSERTED = 0.25, 0.35, 0.08  # shares


class Edit(NamedTuple):
    """One placeholder in place of a span of each side. Empty spans insert it."""

    kind: str
    source: range
    target: range


class Augmenter:
    def __init__(self, pairs: Sequence[LinkedPair]) -> None:
        self._pairs = pairs
        self._random = random.Random(0)
        self._matches = count_matches(pairs)
        counts = Counter(map(str.lower, chain.from_iterable(pair.source for pair in pairs)))
        self._counts = counts
        commonest = counts.most_common(min(_FUNCTION_WORDS, len(counts) // 20))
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
                edits = self._edits(pair, roles) if kinds else []
                variant = self._applied(pair, edits)
                if self._random.random() < _UNPUNCTUATED:
                    yield _unpunctuated(variant)
                elif edits:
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

    def _edits(self, pair: LinkedPair, roles: dict[tuple[str, str], str]) -> list[Edit]:
        """All that the preprocessor would protect, and a few other words, rare ones by choice."""
        certain, possible, draw = [], [], self._random.random
        for ours, theirs in pair.matches:
            if (role := roles[ours.text, theirs.text]) == "content":
                name = ours.text == theirs.text and ours.text[0].isupper()
                rank = draw() * (1 + self._counts[ours.text.lower()]) ** 0.1
                possible.append((0 if name else rank, ours, theirs, draw()))
            elif role:
                certain.append(Edit(role, range(*ours[1:]), range(*theirs[1:])))
        wanted = self._random.choice([0, 1] if certain else [1, 1, 1, 2, 2, 3])
        possible.sort(key=itemgetter(0))
        widened = [self._widened(pair, *drawn[1:]) for drawn in possible[:wanted]]
        chosen: list[Edit] = []
        for edit in certain + widened:
            room = sum(other.kind == edit.kind for other in chosen) < len(PLACEHOLDERS[edit.kind])
            if room and not any(_touch(edit, other) for other in chosen):
                chosen.append(edit)
        return chosen

    def _widened(self, pair: LinkedPair, ours: Word, theirs: Word, draw: float) -> Edit:
        """A name needs no article, so a placeholder often takes the word before it along."""
        (_, i, i_end), (_, j, j_end) = ours, theirs
        if draw < _INSERTED:
            return Edit("copy", range(i_end, i_end), range(j_end, j_end))
        article = j > 0 and not pair.target[j - 1].endswith("@@")
        if i == 0 and j == 1:
            j = 0
        elif article and (i - 1, j - 1) in pair.links and draw < _PHRASE + 0.2 * (i == 1):
            before = pair.source[i - 1]
            if before.isalpha() and before.lower() in self._function_words:
                i, j = i - 1, j - 1
        return Edit("copy", range(i, i_end), range(j, j_end))

    def _applied(self, pair: LinkedPair, edits: list[Edit]) -> AlignedPair:
        # Numbered at random, so that each token of a kind is learned as well as the first.
        free = {
            kind: self._random.sample(names, len(names)) for kind, names in PLACEHOLDERS.items()
        }
        names = [free[edit.kind].pop() for edit in edits]
        source, i_after = _replaced(pair.source, [edit.source for edit in edits], names)
        target, j_after = _replaced(pair.target, [edit.target for edit in edits], names)
        links = [(i_after[i], j_after[j]) for i, j in pair.links if i in i_after and j in j_after]
        links += [(source.index(name), target.index(name)) for name in names]
        return AlignedPair(source, target, links)


def _touch(a: Edit, b: Edit) -> bool:
    """The preprocessor joins neighbours of one kind, so they never stand side by side."""
    gap = 0 if a.kind != b.kind and a.source and b.source else 1
    return any(
        x.start < y.stop + gap and y.start < x.stop + gap for x, y in zip(a[1:], b[1:], strict=True)
    )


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
