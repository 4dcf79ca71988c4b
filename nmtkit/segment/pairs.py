"""The sentence aligner, which cuts a source and its translation into pairs of sentences.

Training and the translation memory both use it. It splits sentences as `translate` does, and needs
no model.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, pairwise, product
from math import comb
from operator import itemgetter
from typing import NamedTuple

from nmtkit.markup.segment import PLAIN, Segment, Span, Syntax
from nmtkit.segment.sentences import Segmenter, Sentence
from nmtkit.text.patterns import UNSPACED_LANGUAGES

# How far two aligned sentences' lengths may differ: by a factor, and then by some characters.
_MAX_LENGTH_FACTOR, _LENGTH_SLACK = 2.0, 15
_MAX_GROUPINGS = 100  # with more alignments than this to choose from, none is chosen
_MIN_COST_MARGIN = 4.0  # by which the best alignment must beat the second best

SentencePair = tuple[Sentence, Sentence]
_GroupPair = tuple[list[Sentence], list[Sentence]]


class SentenceAligner:
    """Aligns the sentences of a pair, also where the translator has split or joined a few."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._segmenters = [Segmenter(language) for language in languages]
        self._spaces = ["" if language in UNSPACED_LANGUAGES else " " for language in languages]

    def __call__(self, source: str, target: str, syntax: Syntax = PLAIN) -> list[SentencePair]:
        """Return the aligned sentences, or the whole as one pair if the alignment is uncertain."""
        pairs = self.align_segments(syntax.parse(source), syntax.parse(target))
        return pairs[1:] or pairs

    def align_segments(self, source: Segment, target: Segment) -> list[SentencePair]:
        """Return the whole as one pair, and then its aligned sentences if those are certain.

        The list is empty if either side has no sentence.
        """
        sources, targets = self.split_sentences(source, 0), self.split_sentences(target, 1)
        if not (sources and targets):
            return []
        groups = [(sources, targets), *_find_alignment(sources, targets)]
        spaces = self._spaces
        return [(join_sentences(a, spaces[0]), join_sentences(b, spaces[1])) for a, b in groups]

    def split_sentences(self, segment: Segment, side: int) -> list[Sentence]:
        """Return the sentences of a source (side 0) or a target (side 1), without the layout."""
        parts = self._segmenters[side].split_line(segment)
        return [part for part in parts if isinstance(part, Sentence)]


def join_sentences(sentences: Sequence[Sentence], space: str = " ") -> Sentence:
    """Join sentences into one, and put `space` between two that have no white space there."""
    words = list(sentences[0].words)
    for first, *rest in (sentence.words for sentence in sentences[1:]):
        words.append(first if first.space else first._replace(space=space))
        words += rest
    return Sentence(words)


class _Group(NamedTuple):
    """Neighbouring sentences of one side, with the features by which they are aligned."""

    sentences: list[Sentence]
    length: int  # in characters
    code: list[str]  # the text of each code span


def _find_alignment(sources: list[Sentence], targets: list[Sentence]) -> list[_GroupPair]:
    """Return the groups of sentences that translate each other, or nothing if that is uncertain.

    Neighbours on the side with more sentences are joined until both sides have equally many.
    """
    count, larger_count = sorted((len(sources), len(targets)))
    if count == 1 or comb(larger_count - 1, count - 1) > _MAX_GROUPINGS:
        return []
    groupings = product(_enumerate_groupings(sources, count), _enumerate_groupings(targets, count))
    candidates = [
        (cost, source_groups, target_groups)
        for source_groups, target_groups in groupings
        if (cost := _compute_length_cost(source_groups, target_groups)) is not None
        and not _has_moved_code(source_groups, target_groups)
    ]
    if not candidates:
        return []
    (best_cost, source_groups, target_groups), *others = sorted(candidates, key=itemgetter(0))
    if others and others[0][0] - best_cost < _MIN_COST_MARGIN:
        return []
    return [(a.sentences, b.sentences) for a, b in zip(source_groups, target_groups, strict=True)]


def _enumerate_groupings(sentences: list[Sentence], count: int) -> Iterator[list[_Group]]:
    """Yield every division of the sentences into `count` groups of neighbours."""
    lengths = [sum([len(word.bare) + 1 for word in sentence.words]) for sentence in sentences]
    code = list(map(_list_code_texts, sentences))
    for cuts in combinations(range(1, len(sentences)), count - 1):
        ranges = [slice(start, end) for start, end in pairwise([0, *cuts, len(sentences)])]
        yield [_Group(sentences[r], sum(lengths[r]), list(chain(*code[r]))) for r in ranges]


def _list_code_texts(sentence: Sentence) -> list[str]:
    parts = [part for word in sentence.words if word.bare != word.letters for part in word.parts]
    return [part.text for part in parts if isinstance(part, Span) and part.kind == "code"]


def _compute_length_cost(sources: list[_Group], targets: list[_Group]) -> float | None:
    """Score the groups' differences in length (Gale and Church, 1993), or None if too large."""
    ratio = sum([group.length for group in targets]) / sum([group.length for group in sources])
    cost = 0.0
    for source, target in zip(sources, targets, strict=True):
        shorter, longer = sorted((ratio * source.length, target.length))
        if longer > _MAX_LENGTH_FACTOR * shorter + _LENGTH_SLACK:
            return None
        cost += (longer - shorter) ** 2 / (longer + shorter)
    return cost


def _has_moved_code(sources: list[_Group], targets: list[_Group]) -> bool:
    """Return whether a code span that both sides have lies in groups that are not aligned."""
    missing: set[str] = set()
    added: set[str] = set()
    for source, target in zip(sources, targets, strict=True):
        if source.code != target.code:
            missing.update(Counter(source.code) - Counter(target.code))
            added.update(Counter(target.code) - Counter(source.code))
    return not missing.isdisjoint(added)
