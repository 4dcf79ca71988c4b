"""ε insertion (Press and Smith 2018): no token is written before its source has been read."""

from collections.abc import Iterable, Iterator

from nmtkit.align.links import AlignedPair, parse_aligned
from nmtkit.errors import NmtkitError
from nmtkit.text.records import EPSILON, START, check_unreserved

PAPER_PADS = range(6)


def insert(pair: AlignedPair, start_pads: int) -> tuple[list[str], list[str]]:
    """Two sides of equal length. A pair with a blank side is left as it is."""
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


def eager_line(line: str, start_pads: int) -> str:
    source, target = insert(parse_aligned(line), start_pads)
    return f"{' '.join(source)}\t{' '.join(target)}" if source or target else ""


def statistics(pairs: Iterable[AlignedPair], start_pads: int) -> Iterator[str]:
    """A table of how much ε the target side needs at each number of start pads."""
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
            waiting[k] += inserted > 0
            padding[k] += max(0, len(source) - len(target) - pads - inserted)
    if not count:
        raise NmtkitError("there are no pairs to count")
    yield "start_pads\twaits_per_100_tokens\tend_padding_per_100_tokens\tpercent_of_pairs_waiting"
    for k, pads in enumerate(settings):
        shares = waits[k] / size, padding[k] / size, waiting[k] / count
        yield "\t".join([str(pads), *(f"{100 * share:.1f}" for share in shares)])
