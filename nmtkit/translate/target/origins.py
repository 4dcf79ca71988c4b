"""Guesses which unit of the source each unit of a translation comes from."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_NEAR = 3  # units
_STEM = 5  # letters that two words of one family share


class Origin(NamedTuple):
    unit: int
    sureness: float


def find_origins(
    source: Sequence[str], target: Sequence[str], translations: Mapping[str, Sequence[str]]
) -> list[Origin]:
    """By the training pairs' word links where they say, and by position elsewhere."""
    free: defaultdict[str, list[int]] = defaultdict(list)
    for place, unit in enumerate(target):
        free[unit[:_STEM]].append(place)
    linked: dict[int, int] = {}
    pace = len(target) / len(source)
    for i, unit in enumerate(source):
        offers = []
        for rank, word in enumerate([*translations.get(unit, ()), unit]):
            places = free.get(word[:_STEM], [])
            at = bisect_left(places, i * pace)
            offers += [(abs(j - i * pace) + rank, j) for j in places[max(at - 1, 0) : at + 1]]
        if offers and (min(offers)[0] <= _NEAR + len(target) / 3 or unit.startswith("\0")):
            place = min(offers)[1]
            linked[place] = i
            free[target[place][:_STEM]].remove(place)

    origins: list[Origin] = []
    unused = set(range(len(source))) - set(linked.values())
    expected = 0.0
    for place in range(len(target)):
        if place in linked:
            origins.append(Origin(linked[place], 1.0))
        elif near := [i for i in _around(round(expected)) if i in unused]:
            unused.remove(near[0])
            origins.append(Origin(near[0], 0.5))
        else:
            origins.append(Origin(min(round(expected), len(source) - 1), 0.1))
            continue
        expected = origins[-1].unit + 1
    return origins


def _around(unit: int) -> list[int]:
    return [unit, unit - 1, unit - 2, unit + 1]
