"""Divides pairs into training, validation and test sets that share no source sentence."""

import hashlib
import heapq
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from nmtkit.corpus.cleaning import source_key
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer
from nmtkit.text.records import split_pair

PARTS = ("train", "valid", "test")


def split(reader: Reader, folder: Path, valid: int, test: int, seed: int) -> Counter[str]:
    """Write the three files, and count their pairs and those left out.

    Sources are ranked by a seeded hash, so the choice does not depend on their order. Each
    held-out source keeps its first translation; its others can go nowhere without leaking.
    """
    salt = str(seed).encode()

    def rank(source: str) -> int:
        return int.from_bytes(hashlib.blake2b(source_key(source) + salt, digest_size=8).digest())

    counts: Counter[str] = Counter()
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        heap: list[int] = []
        held: set[int] = set()
        for source, target in reader.parsed(split_pair):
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
                    writers[part].text(line)
                if part != "train":
                    parts[key] = "other translations"
    return counts
