"""Guesses which token of the source each token of a translation comes from."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_NEAR = 3  # tokens
_CERTAIN = 10.0  # the weight of a placeholder's link, which is no guess
_STEM = 5  # letters that two words of one family share


class Link(NamedTuple):
    position: int  # in the source
    confidence: float


def word_links(
    source: Sequence[str], target: Sequence[str], translations: Mapping[str, Sequence[str]]
) -> list[Link]:
    """By the training pairs' word links where they say, and by position elsewhere."""
    free: defaultdict[str, list[int]] = defaultdict(list)
    for place, token in enumerate(target):
        free[token[:_STEM]].append(place)
    linked: dict[int, int] = {}
    pace = len(target) / len(source)
    for i, token in enumerate(source):
        offers = []
        for rank, word in enumerate([*translations.get(token, ()), token]):
            places = free.get(word[:_STEM], [])
            at = bisect_left(places, i * pace)
            offers += [(abs(j - i * pace) + rank, j) for j in places[max(at - 1, 0) : at + 1]]
        if offers and (min(offers)[0] <= _NEAR + len(target) / 3 or token.startswith("\0")):
            place = min(offers)[1]
            linked[place] = i
            free[target[place][:_STEM]].remove(place)

    links: list[Link] = []
    unused = set(range(len(source))) - set(linked.values())
    expected = 0.0
    for place in range(len(target)):
        if place in linked:
            protected = target[place].startswith("\0")
            links.append(Link(linked[place], _CERTAIN if protected else 1.0))
        elif near := [i for i in _around(round(expected)) if i in unused]:
            unused.remove(near[0])
            links.append(Link(near[0], 0.5))
        else:
            links.append(Link(min(round(expected), len(source) - 1), 0.1))
            continue
        expected = links[-1].position + 1
    return links


def _around(token: int) -> list[int]:
    return [token, token - 1, token - 2, token + 1]
