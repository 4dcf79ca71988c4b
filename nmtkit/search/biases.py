"""Logit biases, which make the search prefer a fuzzy match's tokens or certain words.

Where a hypothesis ends in the same tokens as a stretch of the match's translation, the token that
follows there becomes likelier (after Zhang et al. 2018). The scores are then normalised again, so
that no length is favoured. Unlike in the paper, a hypothesis keeps its position in the match: it
gains nothing by going back, and little by leaping ahead.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.runtime import Candidates
from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.hypotheses import Floats, Hypotheses

_CONTEXT = 2  # tokens that must agree for the whole gain; fewer give their share of it
_MAX_SKIP = 3  # tokens of a match that may be passed over at no loss
_LEAP_SHARE = 0.4  # of the gain, for a token that lies further ahead
_WIDTH = 4  # the most tokens that are biased for one hypothesis at one step

Tokens = tuple[int, ...]


class MatchBias(NamedTuple):
    """A bias towards the translation of a fuzzy match.

    `pieces` are the stretches of its token ids that can be reused. The first piece opens the
    sentence, and the last ends it.
    """

    pieces: Sequence[Sequence[int]]
    gain: float  # in log-probability, for each token


class WordBias(NamedTuple):
    """A bias towards any of several words, until they have been written `times` times in all.

    Each word is a tuple of token ids. A negative gain makes the words less likely.
    """

    words: Sequence[Tokens]
    gain: float
    times: int = 1_000_000


LogitBias = MatchBias | WordBias


class StepBiases(NamedTuple):
    """The biased tokens of one step and their gains, each as (rows, width).

    An ε with no gain pads a row.
    """

    tokens: Ints
    gains: Floats

    def apply(self, found: Candidates, first: int) -> None:
        """Add the gains to the candidates' log-probabilities in place, and normalise them again.

        The biased tokens are among the candidates, from the column `first` on.
        """
        scores, columns = found.scores, slice(first, first + _WIDTH)
        waiting = scores[:, EPSILON_ID].copy()  # a bias says what to write, but not when
        writing = np.maximum(-np.expm1(waiting), 1e-9)
        added = (np.exp(scores[:, columns]) * np.expm1(self.gains)).sum(1)
        same = found.tokens[:, :, None] == self.tokens[:, None]  # (rows, candidates, width)
        scores += (same * self.gains[:, None]).sum(2) - np.log1p(added / writing)[:, None]
        scores[:, EPSILON_ID] = waiting
        scores[:, columns][same.sum(1) > 1] = -np.inf  # the other candidates have them too


class _MatchIndex:
    """The tokens of one `MatchBias`, looked up by the tokens that precede them.

    A position is the number of the match's tokens that a hypothesis has passed.
    """

    def __init__(self, bias: MatchBias) -> None:
        self._gain = bias.gain
        self._followers: defaultdict[Tokens, list[tuple[int, int]]] = defaultdict(list)
        pieces = [list(piece) for piece in bias.pieces]
        pieces[-1].append(END_ID)
        position = 0
        for number, piece in enumerate(pieces):
            before: Tokens = () if number else (END_ID,) * _CONTEXT
            for token in piece:
                for start in range(len(before)):
                    self._followers[before[start:]].append((position, token))
                before, position = (*before, token)[-_CONTEXT:], position + 1

    def find_continuations(
        self, context: Tokens, position: int
    ) -> Iterator[tuple[float, int, int]]:
        """Yield (gain, token, new position) for each token of the match that may come next."""
        for found_at, token in self._followers.get(context, ()):
            if found_at == position:  # the hypothesis follows the match exactly
                yield self._gain, token, found_at + 1
                return
        for size in range(1, _CONTEXT + 1):
            gain = self._gain * size / _CONTEXT
            for found_at, token in self._followers.get(context[-size:], ()):
                if position <= found_at <= position + size + _MAX_SKIP:
                    yield gain, token, found_at + 1
                elif found_at > position:
                    yield gain * _LEAP_SHARE, token, found_at + 1 if size == _CONTEXT else position


class _HypothesisBiases(NamedTuple):
    """Where one hypothesis stands in each match, and which tokens are biased there."""

    positions: tuple[int, ...]
    moves: list[dict[int, int]]  # for each match: the position that each next token leads to
    tokens: Tokens  # the most strongly biased ones, padded with ε
    gains: tuple[float, ...]


class LogitBiases:
    """The logit biases of one batch of sentences."""

    def __init__(self, biases: Sequence[Sequence[LogitBias]]) -> None:
        self._matches = [
            [_MatchIndex(b) for b in own if isinstance(b, MatchBias)] for own in biases
        ]
        self._word_biases = [[b for b in own if isinstance(b, WordBias)] for own in biases]
        self._word_tokens = [
            {token for bias in own for word in bias.words for token in word}
            for own in self._word_biases
        ]
        self._is_biased = np.array(list(map(bool, biases)))
        # By sentence and tokens, for the hypotheses of the last step.
        self._previous: dict[tuple[int, Tokens], _HypothesisBiases] = {}

    def compute_for_step(self, live: Hypotheses) -> StepBiases:
        """Return the biased tokens of each hypothesis. Call this once at every step, in order."""
        shape = len(live), _WIDTH
        tokens, gains = np.full(shape, EPSILON_ID), np.zeros(shape)
        rows = np.flatnonzero(self._is_biased[live.sentence])
        lengths = live.written[rows]
        histories = live.history[rows, : lengths.max(initial=0), 0].tolist()
        written = (tuple(own[:n]) for own, n in zip(histories, lengths.tolist(), strict=True))
        keys = list(zip(live.sentence[rows].tolist(), written, strict=True))
        found = [self._previous.get(key) or self._compute_for_hypothesis(*key) for key in keys]
        self._previous = dict(zip(keys, found, strict=True))
        if found:
            tokens[rows], gains[rows] = [one.tokens for one in found], [one.gains for one in found]
        return StepBiases(tokens, gains)

    def _compute_for_hypothesis(self, sentence: int, written: Tokens) -> _HypothesisBiases:
        """Move a hypothesis past its newest token in each match, and find the next gains."""
        matches = self._matches[sentence]
        positions = (0,) * len(matches)
        if written:
            before = self._previous[sentence, written[:-1]]
            if not matches and self._word_tokens[sentence].isdisjoint(written[-2:]):
                return before  # no biased word has begun, gone on or ended
            last = [written[-1]] * len(matches)
            positions = tuple(map(dict.get, before.moves, last, before.positions))
        context = ((END_ID,) * _CONTEXT + written)[-_CONTEXT:]
        gains: dict[int, float] = {}
        moves: list[dict[int, int]] = [{} for _ in matches]
        for match, position, move in zip(matches, positions, moves, strict=True):
            # The last option of a token sets its move: the highest gain, and then the nearest.
            options = match.find_continuations(context, position)
            for gain, token, after in sorted(options, key=lambda option: (option[0], -option[2])):
                gains[token], move[token] = max(gain, gains.get(token, 0)), after
        for token, gain in _compute_word_gains(self._word_biases[sentence], written).items():
            gains[token] = gains.get(token, 0) + gain
        strongest = sorted(gains.items(), key=lambda item: -abs(item[1]))
        padded = [*strongest, *[(EPSILON_ID, 0.0)] * _WIDTH][:_WIDTH]
        return _HypothesisBiases(positions, moves, *zip(*padded, strict=True))


def _compute_word_gains(word_biases: Sequence[WordBias], written: Tokens) -> dict[int, float]:
    """Return the gain of each token that begins or continues a biased word.

    A bias whose words have been written often enough gives no gain.
    """
    found: dict[int, float] = {}
    for words, gain, times in word_biases:
        begun = [word for word in words if word[0] in written]
        if sum(_count_occurrences(word, written) for word in begun) < times:
            found |= {word[0]: gain for word in words}
            for word in begun:
                found |= {word[n]: gain for n in range(1, len(word)) if written[-n:] == word[:n]}
    return found


def _count_occurrences(word: Tokens, written: Tokens) -> int:
    return sum(written[start : start + len(word)] == word for start in range(len(written)))
