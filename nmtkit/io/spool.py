"""Sentences as token ids on disk, for the stages that must pass over a corpus many times."""

import tempfile
import weakref
from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


def make_id_map(first: Sequence[str] = ()) -> defaultdict[str, int]:
    """Gives each new token the next id."""
    return defaultdict(count(len(first)).__next__, {token: i for i, token in enumerate(first)})


def concatenate_ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each, joined."""
    ends = np.cumsum(lengths)
    shifts: Ints = np.repeat(starts - ends + lengths, lengths)
    return shifts + np.arange(len(shifts))


class SentenceSpool:
    """One side of a corpus. Append to it, `finish` it, then read `ids`."""

    def __init__(self) -> None:
        # It has no name, so that not even a killed process leaves it behind.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._held = array("i")
        self._lengths = array("i")
        self.lengths: Ints = np.arange(0)
        weakref.finalize(self, self._file.close)

    def append(self, ids: Sequence[int]) -> None:
        self._held.extend(ids)
        self._lengths.append(len(ids))
        if len(self._held) > 1 << 18:
            self._flush()

    def _flush(self) -> None:
        self._file.write(self._held)
        del self._held[:]

    def finish(self) -> None:
        """Make all that was appended readable. More may be appended afterwards."""
        self._held.append(0)  # an empty file cannot be mapped
        self._flush()
        self._file.flush()
        self.ids: NDArray[np.int32] = np.asarray(np.memmap(self._file, np.int32, "r"))[:-1]
        self._file.seek(self.ids.nbytes)
        self.lengths = np.append(self.lengths, self._lengths).astype(np.int64)
        self.starts: Ints = np.cumsum(self.lengths) - self.lengths
        del self._lengths[:]

    def __len__(self) -> int:
        return len(self.lengths)

    def joined(self, sentences: Ints) -> NDArray[np.int32]:
        return self.ids[concatenate_ranges(self.starts[sentences], self.lengths[sentences])]

    def counts(self, size: int) -> Ints:
        """How often each id occurs."""
        total = np.zeros(size, np.int64)
        for start in range(0, len(self.ids), 1 << 22):
            total += np.bincount(self.ids[start : start + (1 << 22)], minlength=size)
        return total
