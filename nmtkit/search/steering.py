"""Leans the search towards pieces of earlier translations (after Zhang et al. 2018).

Where a hypothesis ends as a piece goes, the piece's next token becomes likelier. The scores are
then normalised again, so that no length is favoured.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmtkit.io.spool import Ints
from nmtkit.models.engine import Candidates
from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.hypotheses import Floats, Hypotheses

_SHARES = (0.5, 0.75, 1.0)  # of a hint's gain, after a context of 0, 1 and 2 tokens
_CONTEXT = len(_SHARES) - 1
_WIDTH = 4  # tokens that are favoured at a step

Context = tuple[int, ...]
Followers = dict[Context, dict[int, float]]  # what each token gains after each context


class Hint(NamedTuple):
    """A run of tokens to favour. An end marker in it stands for the sentence's start or end."""

    tokens: Sequence[int]
    gain: float  # in log-probability, for each token


class Wish(NamedTuple):
    """Words of which any is favoured, until so many are written. A loss makes them unlikely."""

    words: Sequence[Sequence[int]]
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


class Steering:
    """The hints for one batch of sentences."""

    def __init__(self, hints: Sequence[Sequence[Hint | Wish]]) -> None:
        self._followers = [_followers([h for h in own if isinstance(h, Hint)]) for own in hints]
        self._wishes = [[wish for wish in own if isinstance(wish, Wish)] for own in hints]
        self._hinted = np.array(list(map(bool, hints)))

    def favoured(self, live: Hypotheses) -> Favoured:
        shape = len(live), _WIDTH
        tokens, gains = np.full(shape, EPSILON_ID), np.zeros(shape)
        rows = np.flatnonzero(self._hinted[live.owner])
        owners = live.owner[rows].tolist()
        for row, owner, context in zip(rows.tolist(), owners, _contexts(live, rows), strict=True):
            found = _next(self._followers[owner], context)
            if wishes := self._wishes[owner]:
                found |= _wished(wishes, live.output(row)[0])
            strongest = sorted(found.items(), key=lambda item: -abs(item[1]))[:_WIDTH]
            for column, (token, gain) in enumerate(strongest):
                tokens[row, column], gains[row, column] = token, gain
        return Favoured(tokens, gains)


def _followers(hints: Sequence[Hint]) -> Followers:
    """Only a hint's first token needs no context."""
    table: Followers = {}
    for tokens, gain in hints:
        for place, token in enumerate(tokens):
            sizes = range(1, min(place, _CONTEXT) + 1) if place or token == END_ID else [0]
            for size in sizes:
                gains = table.setdefault(tuple(tokens[place - size : place]), {})
                gains[token] = max(gains.get(token, 0), gain * _SHARES[size])
    return table


def _contexts(live: Hypotheses, rows: Ints) -> list[Context]:
    """These rows' last tokens, with end markers before their first."""
    places = live.written[rows, None] + np.arange(-_CONTEXT, 0)
    last = np.where(places < 0, END_ID, live.history[rows[:, None], places, 0])
    return list(map(tuple, last.tolist()))


def _next(followers: Followers, context: Context) -> dict[int, float]:
    """What each token gains after a context or a part of it."""
    found: dict[int, float] = {}
    for start in range(_CONTEXT + 1):
        for token, gain in followers.get(context[start:], {}).items():
            found[token] = max(found.get(token, 0), gain)
    return found


def _wished(wishes: Sequence[Wish], written: list[int]) -> dict[int, float]:
    """What the next token of each word gains, where too few of a wish's words are written."""
    found: dict[int, float] = {}
    for words, gain, times in wishes:
        if sum(_occurrences(list(word), written) for word in words) < times:
            for word in words:
                begun = [n for n in range(1, len(word)) if written[-n:] == list(word[:n])]
                found[word[max(begun, default=0)]] = gain
    return found


def _occurrences(word: list[int], written: list[int]) -> int:
    if len(word) == 1 or word[0] not in written:
        return written.count(word[0])
    return sum(written[start : start + len(word)] == word for start in range(len(written)))
