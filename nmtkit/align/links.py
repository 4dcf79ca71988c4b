"""Word links in Pharaoh format, and the insertion of ε that follows from them.

A link is `source-target`, both counted from 0. With ε inserted (Press and Smith 2018), no target
token is written before its source has been read.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.text.records import EPSILON, START, Memo, check_unreserved, split_tokens

Link = tuple[int, int]

PAPER_PADS = range(6)


class AlignedPair(NamedTuple):
    source: list[str]
    target: list[str]
    links: list[Link]


def _parse_link(text: str) -> Link:
    match = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text)
    if not match:
        raise LineError(f"{quote(text)} is not a link such as 0-1; `nmtkit align` writes them")
    return int(match[1]), int(match[2])


_LINKS = Memo(_parse_link)


def parse_links(text: str, source_length: int, target_length: int) -> list[Link]:
    """Parse links such as `0-0 2-1`, and raise LineError if one lies outside the pair."""
    links = list(map(_LINKS.__getitem__, split_tokens(text)))
    for i, j in links:
        if i >= source_length or j >= target_length:
            raise LineError(
                f"the link {i}-{j} lies outside a pair of {source_length} and {target_length} "
                "tokens; links count from 0, source first, and must be made after BPE"
            )
    return links


def parse_aligned(line: str) -> AlignedPair:
    """Parse a line of `source TAB target TAB links`."""
    columns = line.split("\t")
    if len(columns) < 3 and not all(column.strip(" ") for column in columns):
        columns += [""] * (3 - len(columns))
    if len(columns) != 3:
        raise LineError(
            f"{len(columns)} column(s), but aligned pairs are source TAB target TAB links; "
            "`nmtkit align` makes them"
        )
    source, target = split_tokens(columns[0]), split_tokens(columns[1])
    return AlignedPair(source, target, parse_links(columns[2], len(source), len(target)))


def insert_epsilons(pair: AlignedPair, start_pads: int) -> tuple[list[str], list[str]]:
    """Pad a pair with ε to one length, so that no target token precedes its linked source.

    The target also gets `start_pads` start pads. A pair with a blank side is left as it is.
    """
    check_unreserved(pair.source)
    check_unreserved(pair.target)
    if not (pair.source and pair.target):
        return pair.source, pair.target
    earliest = [0] * len(pair.target)
    for i, j in pair.links:
        if i > earliest[j]:
            earliest[j] = i
    target = [START] * start_pads
    for token, position in zip(pair.target, earliest, strict=True):
        if position > len(target):
            target += [EPSILON] * (position - len(target))
        target.append(token)
    excess = len(target) - len(pair.source)
    return pair.source + [EPSILON] * excess, target + [EPSILON] * -excess


def build_eager_line(line: str, start_pads: int) -> str:
    """Turn a line of `align`'s output into a line of training data for an eager model."""
    source, target = insert_epsilons(parse_aligned(line), start_pads)
    return f"{' '.join(source)}\t{' '.join(target)}" if source or target else ""


def tabulate_epsilons(pairs: Iterable[AlignedPair], start_pads: int) -> Iterator[str]:
    """Yield the lines of a table of how many ε the targets need at each number of start pads."""
    settings = sorted({*PAPER_PADS, start_pads})
    waits, waiting, padding = ([0] * len(settings) for _ in range(3))
    count = size = 0
    for source, target, links in pairs:
        if not (source and target):
            continue
        count += 1
        size += len(target)
        # The waits add up to the largest distance by which a token precedes its source.
        lead = max((i - j for i, j in links), default=0)
        for k, pads in enumerate(settings):
            inserted = max(0, lead - pads)
            waits[k] += inserted
            if inserted:
                waiting[k] += 1
            padding[k] += max(0, len(source) - len(target) - pads - inserted)
    if not count:
        raise NmtkitError("there are no pairs to count")
    yield "start_pads\twaits_per_100_tokens\tend_padding_per_100_tokens\tpercent_of_pairs_waiting"
    for k, pads in enumerate(settings):
        shares = waits[k] / size, padding[k] / size, waiting[k] / count
        yield "\t".join([str(pads), *(f"{100 * share:.1f}" for share in shares)])
