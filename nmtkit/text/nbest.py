"""Moses' n-best lists: `id ||| text ||| name= score … ||| total`."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from nmtkit.errors import LineError, quote
from nmtkit.io.reader import Reader


@dataclass(frozen=True)
class NbestEntry:
    """One line of an n-best list: a hypothesis for the source line number `sentence`."""

    sentence: int
    text: str
    features: str
    total: float
    extra: tuple[str, ...] = ()  # Moses may append alignments

    def __str__(self) -> str:
        fields = (str(self.sentence), self.text, self.features, f"{self.total:.4f}", *self.extra)
        return " ||| ".join(fields)


def build_nbest_entry(sentence: int, text: str, log_probability: float, total: float) -> NbestEntry:
    """Build an n-best entry whose only feature is the model's log probability."""
    return NbestEntry(sentence, text, f"nmt= {log_probability:.4f}", total)


def parse_entry(line: str) -> NbestEntry:
    """Parse one line of an n-best list, or raise LineError."""
    fields = [field.strip(" ") for field in re.split(r"(?<= )\|\|\|(?= |$)", line)]
    if len(fields) < 4:
        raise LineError("not an n-best entry, which is `id ||| text ||| features ||| total`")
    if not re.fullmatch(r"[0-9]{1,12}", fields[0]):
        raise LineError(f"the id {quote(fields[0])} is not a line number counted from 0")
    try:
        total = float(fields[3])
    except ValueError:
        total = math.nan
    if not math.isfinite(total):
        raise LineError(f"the total {quote(fields[3])} is not a finite number")
    return NbestEntry(int(fields[0]), fields[1], fields[2], total, tuple(fields[4:]))


def read_nbest_lists(reader: Reader) -> Iterator[list[NbestEntry]]:
    """Read an n-best file, and yield the entries of each source sentence as one list."""
    entries: list[NbestEntry] = []
    parsed = reader.parse_lines(lambda line: parse_entry(line) if line.strip() else None)
    for number, entry in enumerate(parsed, 1):
        if entry is None:
            continue
        if entries and entry.sentence != entries[0].sentence:
            if entry.sentence < entries[0].sentence:
                raise LineError("the ids go down; sort with `sort -s -n`").at(reader.name, number)
            yield entries
            entries = []
        entries.append(entry)
    if entries:
        yield entries
