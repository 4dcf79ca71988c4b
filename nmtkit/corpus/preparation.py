"""Prepares pairs for training: `clean` drops harmful ones, and `split` holds out test sets."""

import hashlib
import heapq
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer
from nmtkit.text.records import MAX_WORD, split_pair, split_tokens

_LONGEST_WORD = MAX_WORD // 6  # escapes can make a word six times as long before it reaches BPE

PARTS = ("train", "valid", "test")


def hash_source(source: str) -> bytes:
    """Hash a sentence so that differences in case, spacing and punctuation are ignored."""
    folded = source.casefold()
    letters = "".join(filter(str.isalnum, folded)) or "".join(folded.split())
    return hashlib.blake2b(letters.encode(), digest_size=12).digest()


def read_source_hashes(readers: Iterable[Reader]) -> set[bytes]:
    return {hash_source(line.partition("\t")[0]) for reader in readers for line in reader}


class Cleaner:
    """A line filter that drops pairs which would harm training, and counts them by reason."""

    def __init__(
        self, max_length: int, max_ratio: float, excluded: set[bytes], unique: bool
    ) -> None:
        self._max_length = max_length
        self._max_ratio = max_ratio
        self._excluded = excluded
        self._seen: set[bytes] | None = set() if unique else None
        self.kept = 0
        self.dropped: Counter[str] = Counter()

    def __call__(self, line: str) -> str | None:
        """Return a line of `source TAB target` with its spacing normalised, or None to drop it."""
        source, target = split_pair(line)
        sides = split_tokens(source), split_tokens(target)
        line = f"{' '.join(sides[0])}\t{' '.join(sides[1])}"
        if reason := self._find_reason_to_drop(line, *sides):
            self.dropped[reason] += 1
            return None
        self.kept += 1
        return line

    def _find_reason_to_drop(self, line: str, source: list[str], target: list[str]) -> str | None:
        """Say why a pair is dropped, or return None and remember it as seen."""
        short, long = sorted((len(source), len(target)))
        if not all(any(map(str.strip, side)) for side in (source, target)):
            return "with a blank side"
        if long > self._max_length:
            return f"longer than {self._max_length} words"
        if len(line) > _LONGEST_WORD and max(map(len, source + target)) > _LONGEST_WORD:
            return "with an overlong word"
        if long > self._max_ratio * short:
            # Scripts without spaces have one word a sentence, so characters must agree.
            few, many = sorted(sum(map(len, side)) for side in (source, target))
            if many > self._max_ratio * few:
                return f"with a length ratio above {self._max_ratio:g}"
        if self._excluded and hash_source(" ".join(source)) in self._excluded:
            return "with an excluded source"
        if self._seen is not None:
            key = hashlib.blake2b(line.encode(), digest_size=12).digest()
            if key in self._seen:
                return "repeated"
            self._seen.add(key)
        return None

    def summarise(self) -> str:
        """Describe in one line how many pairs were kept, and why the others were dropped."""
        reasons = "".join(f"; dropped {n:,} {reason}" for reason, n in self.dropped.most_common())
        return f"kept {self.kept:,} of {self.kept + self.dropped.total():,} pairs{reasons}"


def split_corpus(reader: Reader, folder: Path, valid: int, test: int, seed: int) -> Counter[str]:
    """Write train.tsv, valid.tsv and test.tsv, with no source sentence in more than one.

    Sources are ranked by a seeded hash, so the choice does not depend on their order. A held-out
    source keeps only its first translation, since the others would leak. The result counts the
    pairs of each file, and those left out.
    """
    salt = str(seed).encode()

    def rank(source: str) -> int:
        return int.from_bytes(hashlib.blake2b(hash_source(source) + salt, digest_size=8).digest())

    counts: Counter[str] = Counter()
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        heap: list[int] = []
        held: set[int] = set()
        for source, target in reader.parse_lines(split_pair):
            if not (source.strip() and target.strip()):
                counts["blank"] += 1
                continue
            spool.write(f"{source}\t{target}\n")
            if (key := rank(source)) not in held:
                held.add(key)
                heapq.heappush(heap, key)
                if len(heap) > valid + test + 1:
                    held.remove(heapq.heappop(heap))
        if len(held) <= valid + test:
            raise NmtkitError(
                f"{reader.name} has {len(held):,} different sources, too few to hold out "
                f"{valid + test:,} and train on the rest; ask for smaller validation and test sets"
            )
        best = sorted(held, reverse=True)
        parts = dict.fromkeys(best[:test], "test") | dict.fromkeys(best[test:-1], "valid")
        folder.mkdir(parents=True, exist_ok=True)
        spool.seek(0)
        with ExitStack() as stack:
            writers = {p: stack.enter_context(open_writer(folder / f"{p}.tsv")) for p in PARTS}
            for line in spool:
                key = rank(line.partition("\t")[0])
                part = parts.get(key, "train")
                counts[part] += 1
                if part in writers:
                    writers[part].write_text(line)
                if part != "train":
                    parts[key] = "other translations"
    return counts
