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
    """Return a dict that gives each new token the next free id. The tokens `first` come first."""
    return defaultdict(count(len(first)).__next__, {token: i for i, token in enumerate(first)})


def concatenate_ranges(starts: Ints, lengths: Ints) -> Ints:
    """Concatenate `arange(start, start + length)` for every start and its length."""
    ends = np.cumsum(lengths)
    shifts: Ints = np.repeat(starts - ends + lengths, lengths)
    return shifts + np.arange(len(shifts))


class SentenceSpool:
    """One side of a corpus, as token ids in a temporary file. Append, `finish`, then read."""

    def __init__(self) -> None:
        # The file has no name, so that not even a killed process leaves it behind.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._buffer = array("i")
        self._lengths = array("i")
        self.lengths: Ints = np.arange(0)
        weakref.finalize(self, self._file.close)

    def append(self, ids: Sequence[int]) -> None:
        self._buffer.extend(ids)
        self._lengths.append(len(ids))
        if len(self._buffer) > 1 << 18:
            self._flush()

    def _flush(self) -> None:
        self._file.write(self._buffer)
        del self._buffer[:]

    def finish(self) -> None:
        """Make the appended sentences readable through `ids`. More may be appended afterwards."""
        self._buffer.append(0)  # an empty file cannot be mapped
        self._flush()
        self._file.flush()
        self.ids: NDArray[np.int32] = np.asarray(np.memmap(self._file, np.int32, "r"))[:-1]
        self._file.seek(self.ids.nbytes)
        self.lengths = np.append(self.lengths, self._lengths).astype(np.int64)
        self.starts: Ints = np.cumsum(self.lengths) - self.lengths
        del self._lengths[:]

    def __len__(self) -> int:
        return len(self.lengths)

    def gather_ids(self, sentences: Ints) -> NDArray[np.int32]:
        """Return the token ids of the sentences with these indices, concatenated."""
        return self.ids[concatenate_ranges(self.starts[sentences], self.lengths[sentences])]

    def count_ids(self, size: int) -> Ints:
        """Count how often each token id below `size` occurs."""
        total = np.zeros(size, np.int64)
        for start in range(0, len(self.ids), 1 << 22):
            total += np.bincount(self.ids[start : start + (1 << 22)], minlength=size)
        return total
