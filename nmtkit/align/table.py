"""What an aligner has learned, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nmtkit.io.spool import Ints
from nmtkit.io.stored import Format
from nmtkit.io.typed import checked

FORMAT = Format("alignment table", 1)
Backend = Literal["builtin", "fast_align"]


@dataclass(frozen=True)
class Table:
    backend: Backend
    words: tuple[str, ...]  # by id, for both sides
    keys: Ints  # source id << 32 | target id, ascending
    probabilities: NDArray[np.float32]  # of the target word, given the source word
    tension: float
    length_ratio: float

    def save(self, path: str | Path) -> None:
        record = {n: getattr(self, n) for n in ("backend", "tension", "length_ratio", "words")}
        FORMAT.write(path, record, {"keys": self.keys, "probabilities": self.probabilities})


def load_table(path: str | Path) -> Table:
    with FORMAT.read(path) as (record, arrays):
        table = Table(
            checked(Backend, record["backend"], "backend"),
            checked(tuple[str, ...], record["words"], "words"),
            arrays["keys"].astype(np.int64, casting="no", copy=False),
            arrays["probabilities"].astype(np.float32, casting="no", copy=False),
            checked(float, record["tension"], "tension"),
            checked(float, record["length_ratio"], "length_ratio"),
        )
        if table.keys.ndim != 1 or table.keys.shape != table.probabilities.shape:
            raise ValueError("its arrays differ in size")
        if not (0 < table.tension < 100 and table.length_ratio > 0):
            raise ValueError("its tension or length ratio is out of range")
        return table
