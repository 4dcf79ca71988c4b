"""Aligning the words of one sentence and its translation, by a lexical table and by spelling.

It needs no training, so it serves while translating: to place tags, to restore capitals, and to
repair fuzzy matches. Words are given as keys: in lower case, and with `MASK` before a span's text.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from nmtkit.markup.segment import Segment
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.sentence_ends import MASK

LexicalTable = Mapping[str, Sequence[str]]  # each source word's usual translations, in lower case

_NAME = regex.compile(r"\w+")
_WORD = regex.compile(rf"(?V1)[\w--[{UNSPACED}]]+|\w")
_STEM = 3  # letters that related words share at their start, which "valid" and "invalid" do not
_INFLECTED, _COGNATE = 0.7, 0.6  # the least likeness to a usual translation, and to the word itself
_WEAKEST_LINK = 0.3  # a link's score, less its distance from the diagonal
_WEAKEST_PHRASE = 0.5  # the share of letter trigrams that a phrase must have in common with a run
_NEIGHBOURS = 8  # candidates on each side of the diagonal; it bounds the work in a long sentence
_SHORT_SENTENCE = 8  # words; in a shorter one, moving a word or two is no great distance
_SHORT_WORD, _REACH = 3, 3  # letters, and words between a guessed link and its expected place
_SPAN_WEIGHT, _GUESS_WEIGHT, _FILLER_WEIGHT = 10.0, 0.5, 0.1


class SourceLink(NamedTuple):
    """The source word that a target word comes from."""

    position: int
    weight: float  # how far the link can be trusted

    @property
    def is_one_to_one(self) -> bool:
        return self.weight >= _GUESS_WEIGHT


def score_word_pair(source: str, target: str, table: LexicalTable) -> float:
    """Score how surely a target word translates a source word, from 0 to 1."""
    usual = table.get(source, ())
    if target == source:
        return 1.0
    if target in usual:
        return 0.9
    if strip_code(source) == strip_code(target):
        return 0.8
    if any(_measure_likeness(word, target) >= _INFLECTED for word in usual):
        return 0.8
    return 0.7 if _measure_likeness(source, target) >= _COGNATE else 0.0


def strip_code(key: str) -> str:
    """Return the last identifier in a span's key. An ordinary word's key stays as it is.

    Translators may write `*foo*` for foo, or foo for ``a.foo``.
    """
    if not key.startswith(MASK):
        return key
    names = [] if key[1:2].isdigit() else _NAME.findall(key[1:].casefold())
    return str(names[-1]) if names else key[1:]


def _measure_likeness(first: str, second: str) -> float:
    """Compare two words' spelling, from 0 to 1. Words that begin differently are unrelated."""
    return Indel.normalized_similarity(first, second) if first[:_STEM] == second[:_STEM] else 0.0


def align_words(
    source: Sequence[str], target: Sequence[str], table: LexicalTable
) -> dict[int, int]:
    """Link source positions to target positions, one to one, taking the surest links first.

    Words for which there is no evidence stay without a link.
    """
    places_by_stem: defaultdict[str, list[int]] = defaultdict(list)
    for j, word in enumerate(target):
        for stem in {word[:_STEM], strip_code(word)[:_STEM]}:
            places_by_stem[stem].append(j)
    candidates, scale = [], min(len(target) / _SHORT_SENTENCE, 1)
    for i, word in enumerate(source):
        relative = (i + 0.5) / len(source)
        for stem in {form[:_STEM] for form in (word, strip_code(word), *table.get(word, ()))}:
            places = places_by_stem.get(stem, [])
            nearest = bisect_left(places, relative * len(target))
            for j in places[max(nearest - _NEIGHBOURS, 0) : nearest + _NEIGHBOURS]:
                score = score_word_pair(word, target[j], table)
                if word.startswith(MASK) and word == target[j]:
                    score += 1  # a span is the same span wherever it has moved to
                distance = scale * abs(relative - (j + 0.5) / len(target))
                candidates.append((score - distance, i, j))
    links: dict[int, int] = {}
    taken = set()
    for score, i, j in sorted(candidates, reverse=True):
        if score > _WEAKEST_LINK and i not in links and j not in taken:
            links[i] = j
            taken.add(j)
    return links


def link_every_target_word(
    source: Sequence[str], target: Sequence[str], table: LexicalTable
) -> list[SourceLink]:
    """Give each target word a source word: by `align_words`, or else by its neighbours' places."""
    aligned = {j: i for i, j in align_words(source, target, table).items()}
    guessed = _guess_content_links(source, target, aligned)
    unused = set(range(len(source))) - {*aligned.values(), *guessed.values()}
    links: list[SourceLink] = []
    expected = 0
    for j, word in enumerate(target):
        nearby = [i for i in (expected, expected - 1, expected - 2, expected + 1) if i in unused]
        if j in aligned:
            links.append(SourceLink(aligned[j], _weigh_link(word)))
        elif j in guessed:
            links.append(SourceLink(guessed[j], _GUESS_WEIGHT))
        elif nearby:
            unused.remove(nearby[0])
            links.append(SourceLink(nearby[0], _GUESS_WEIGHT))
        else:
            links.append(SourceLink(min(expected, len(source) - 1), _FILLER_WEIGHT))
            continue
        expected = links[-1].position + 1
    return links


def _guess_content_links(
    source: Sequence[str], target: Sequence[str], aligned: Mapping[int, int]
) -> dict[int, int]:
    """Pair the long words that are left over, by their places between the aligned words.

    This comes before other guesses, so that an article cannot take the place of a rare noun.
    """
    unused = {i for i, word in enumerate(source) if len(word) > _SHORT_WORD} - {*aligned.values()}
    anchors = [(-1, -1), *sorted(aligned.items()), (len(target), len(source))]
    candidates = []
    for (left, left_source), (right, right_source) in pairwise(anchors):
        pace = (right_source - left_source) / (right - left)
        for j in (j for j in range(left + 1, right) if len(target[j]) > _SHORT_WORD):
            # Where the order is reversed, a word is still expected beside one of its neighbours.
            expected = [left_source + pace * (j - left)]
            if pace < 0:
                expected = [left_source + 1, right_source - 1]
            for at in expected:
                nearby = unused.intersection(range(round(at) - _REACH, round(at) + _REACH + 1))
                candidates += [(abs(i - at), j, i) for i in nearby]
    guessed: dict[int, int] = {}
    for _, j, i in sorted(candidates):
        if j not in guessed and i in unused:
            guessed[j] = i
            unused.remove(i)
    return guessed


def _weigh_link(word: str) -> float:
    """Return the weight of an aligned word's link. A short word may have matched by chance."""
    if word.startswith(MASK):
        return _SPAN_WEIGHT
    return 0.6 + 0.1 * min(len(word), 4)


def locate_phrase(
    target: Segment, forms: Sequence[str], expected: float
) -> tuple[int, int, int] | None:
    """Find the run of target words that is spelled most like one of a phrase's `forms`.

    Return the number of its part, its start and its end. Of equal runs, the one nearest to the
    `expected` share of the way through the target wins.
    """
    wanted = list(map(_collect_trigrams, forms))
    longest = max(len(_WORD.findall(form)) for form in forms) + 2
    runs = []
    for number, part in enumerate(target):
        words = list(_WORD.finditer(part)) if isinstance(part, str) else []
        for i, first in enumerate(words):
            distance = abs((number + i / len(words)) / len(target) - expected)
            for last in words[i : i + longest]:
                own = _collect_trigrams(first.string[first.start() : last.end()])
                likeness = max(2 * len(own & form) / (len(own) + len(form)) for form in wanted)
                runs.append((likeness, -distance, (number, first.start(), last.end())))
    likeness, _, found = max(runs, default=(0, 0, None))
    return found if likeness >= _WEAKEST_PHRASE else None


def _collect_trigrams(text: str) -> set[str]:
    text = f" {' '.join(_WORD.findall(text.lower()))} "
    return {text[i : i + 3] for i in range(len(text) - 2)}
