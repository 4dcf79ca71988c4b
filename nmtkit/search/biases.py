"""Leans the search towards an earlier translation (after Zhang et al. 2018).

Where a hypothesis ends as a piece of it goes, the piece's next token becomes likelier. The scores
are then normalised again, so that no length is favoured. Unlike in the paper, a hypothesis keeps
its place in the old translation: it gains nothing by going back, and little by leaping ahead.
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
_NEAR, _LEAP = 3, 0.4  # tokens that may be passed over, and the share that is left beyond those
_WIDTH = 4  # tokens that are favoured at a step

Tokens = tuple[int, ...]


class MatchBias(NamedTuple):
    """The pieces of one translation. The first opens the sentence, and the last ends it."""

    pieces: Sequence[Sequence[int]]
    gain: float  # in log-probability, for each token


class WordBias(NamedTuple):
    """Words of which any is favoured, until so many are written. A loss makes them unlikely."""

    words: Sequence[Tokens]
    gain: float
    times: int = 1_000_000


class Favoured(NamedTuple):
    """(rows, width) tokens and their gains. An ε with no gain fills a row."""

    tokens: Ints
    gains: Floats

    def apply(self, found: Candidates, first: int) -> None:
        """Change the candidates' log-probabilities. These tokens start at column `first`."""
        scores, columns = found.scores, slice(first, first + _WIDTH)
        waiting = scores[:, EPSILON_ID].copy()  # a hint says what to write, but not when
        writing = np.maximum(-np.expm1(waiting), 1e-9)
        added = (np.exp(scores[:, columns]) * np.expm1(self.gains)).sum(1)
        same = found.tokens[:, :, None] == self.tokens[:, None]  # (rows, candidates, width)
        scores += (same * self.gains[:, None]).sum(2) - np.log1p(added / writing)[:, None]
        scores[:, EPSILON_ID] = waiting
        scores[:, columns][same.sum(1) > 1] = -np.inf  # the other candidates have them too


class _Track:
    """A hint's tokens, by the contexts that they follow. A place counts the tokens passed."""

    def __init__(self, hint: MatchBias) -> None:
        self._gain = hint.gain
        self._followers: defaultdict[Tokens, list[tuple[int, int]]] = defaultdict(list)
        pieces = [list(piece) for piece in hint.pieces]
        pieces[-1].append(END_ID)
        place = 0
        for number, piece in enumerate(pieces):
            before: Tokens = () if number else (END_ID,) * _CONTEXT
            for token in piece:
                for start in range(len(before)):
                    self._followers[before[start:]].append((place, token))
                before, place = (*before, token)[-_CONTEXT:], place + 1

    def next(self, context: Tokens, place: int) -> Iterator[tuple[float, int, int]]:
        """The tokens that may come: each with its gain, and the place that it leads to."""
        for own, token in self._followers.get(context, ()):
            if own == place:  # it is on the track, and nothing else counts
                yield self._gain, token, own + 1
                return
        for size in range(1, _CONTEXT + 1):
            gain = self._gain * size / _CONTEXT
            for own, token in self._followers.get(context[-size:], ()):
                if place <= own <= place + size + _NEAR:
                    yield gain, token, own + 1
                elif own > place:
                    yield gain * _LEAP, token, own + 1 if size == _CONTEXT else place


class _Outlook(NamedTuple):
    """Where a hypothesis is in each track, and what each token would do to that."""

    places: tuple[int, ...]
    moves: list[dict[int, int]]
    favoured: list[tuple[int, float]]


class LogitBiases:
    """The hints for one batch of sentences."""

    def __init__(self, hints: Sequence[Sequence[MatchBias | WordBias]]) -> None:
        self._tracks = [
            [_Track(hint) for hint in own if isinstance(hint, MatchBias)] for own in hints
        ]
        self._wishes = [[wish for wish in own if isinstance(wish, WordBias)] for own in hints]
        self._hinted = np.array(list(map(bool, hints)))
        self._outlooks: dict[tuple[int, Tokens], _Outlook] = {}  # of the last step's hypotheses

    def favoured(self, live: Hypotheses) -> Favoured:
        shape = len(live), _WIDTH
        tokens, gains = np.full(shape, EPSILON_ID), np.zeros(shape)
        outlooks = {}
        for row in np.flatnonzero(self._hinted[live.owner]).tolist():
            key = live.owner.item(row), tuple(live.history[row, : live.written[row], 0].tolist())
            outlook = outlooks[key] = self._outlooks.get(key) or self._outlook(*key)
            for column, (token, gain) in enumerate(outlook.favoured):
                tokens[row, column], gains[row, column] = token, gain
        self._outlooks = outlooks
        return Favoured(tokens, gains)

    def _outlook(self, owner: int, written: Tokens) -> _Outlook:
        tracks = self._tracks[owner]
        places = (0,) * len(tracks)
        if written:
            before = self._outlooks[owner, written[:-1]]
            places = tuple(map(dict.get, before.moves, [written[-1]] * len(tracks), before.places))
        context = ((END_ID,) * _CONTEXT + written)[-_CONTEXT:]
        gains: dict[int, float] = {}
        moves: list[dict[int, int]] = [{} for _ in tracks]
        for track, place, own in zip(tracks, places, moves, strict=True):
            for gain, token, after in sorted(track.next(context, place), key=_best_last):
                gains[token], own[token] = max(gain, gains.get(token, 0)), after
        for token, gain in _wished(self._wishes[owner], written).items():
            gains[token] = gains.get(token, 0) + gain
        strongest = sorted(gains.items(), key=lambda item: -abs(item[1]))[:_WIDTH]
        return _Outlook(places, moves, strongest)


def _best_last(option: tuple[float, int, int]) -> tuple[float, int]:
    """The highest gain decides a token's place, and then the nearest."""
    return option[0], -option[2]


def _wished(wishes: Sequence[WordBias], written: Tokens) -> dict[int, float]:
    """What the next token of each word gains, where too few of a wish's words are written."""
    found: dict[int, float] = {}
    for words, gain, times in wishes:
        begun = [word for word in words if word[0] in written]
        if sum(_occurrences(word, written) for word in begun) < times:
            found |= {word[0]: gain for word in words}
            for word in begun:
                found |= {word[n]: gain for n in range(1, len(word)) if written[-n:] == word[:n]}
    return found


def _occurrences(word: Tokens, written: Tokens) -> int:
    return sum(written[start : start + len(word)] == word for start in range(len(written)))
