"""Finds many integer keys at once: a hash table whose probes are array operations."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_PIECE = 1 << 20


def distinct(blocks: Iterable[Ints]) -> Ints:
    """The sorted keys of all blocks, in memory that follows their number, not the blocks'."""
    held = [np.empty(0, np.int64)]
    size = 0
    for block in blocks:
        held.append(_unique([block.ravel()]))
        size += len(held[-1])
        if size > max(len(held[0]) // 2, 4 * _PIECE):
            held, size = [_unique(held)], 0
    return _unique(held)


def _unique(arrays: list[Ints]) -> Ints:
    keys = np.concatenate(arrays)
    arrays.clear()
    keys.sort()  # several times faster than np.unique, which hashes
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return keys[first]


class KeyIndex:
    """Open addressing with linear probing, over distinct keys that are not negative."""

    def __init__(self, keys: Ints) -> None:
        self._missing = len(keys)
        self._keys = np.append(keys, -1)
        bits = max(4, (3 * len(keys)).bit_length())
        self._shift, self._mask = np.uint64(64 - bits), (1 << bits) - 1
        self._slots = np.full(1 << bits, self._missing, np.int32)
        for start in range(0, len(keys), _PIECE):
            waiting = np.arange(start, min(start + _PIECE, len(keys)), dtype=np.int32)
            at = self._hash(keys[waiting])
            while len(waiting):
                free = self._slots[at] == self._missing
                self._slots[at[free]] = waiting[free]
                lost = self._slots[at] != waiting
                waiting, at = waiting[lost], (at[lost] + 1) & self._mask

    def _hash(self, keys: Ints) -> Ints:
        mixed = keys.view(np.uint64) * _GOLDEN
        mixed ^= mixed >> np.uint64(32)
        mixed *= _GOLDEN
        mixed >>= self._shift
        return mixed.view(np.int64)

    def find(self, keys: Ints) -> NDArray[np.int32]:
        """Each key's position, or the number of keys where it is absent."""
        flat = keys.ravel()
        at = self._hash(flat)
        found = self._slots.take(at)
        others = np.flatnonzero(self._keys.take(found) != flat)
        while len(others := others[found[others] != self._missing]):
            at[others] = (at[others] + 1) & self._mask
            found[others] = self._slots[at[others]]
            others = others[self._keys[found[others]] != flat[others]]
        return found.reshape(keys.shape)
