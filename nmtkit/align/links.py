"""Pharaoh links: `source-target`, both counted from 0."""

import re
from typing import NamedTuple

from nmtkit.errors import LineError, quote
from nmtkit.text.records import Memo, tokens

Link = tuple[int, int]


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
    links = list(map(_LINKS.__getitem__, tokens(text)))
    for i, j in links:
        if i >= source_length or j >= target_length:
            raise LineError(
                f"the link {i}-{j} lies outside a pair of {source_length} and {target_length} "
                "tokens; links count from 0, source first, and must be made after BPE"
            )
    return links


def parse_aligned(line: str) -> AlignedPair:
    columns = line.split("\t")
    if len(columns) < 3 and not all(column.strip(" ") for column in columns):
        columns += [""] * (3 - len(columns))
    if len(columns) != 3:
        raise LineError(
            f"{len(columns)} column(s), but aligned pairs are source TAB target TAB links; "
            "`nmtkit align` makes them"
        )
    source, target = tokens(columns[0]), tokens(columns[1])
    return AlignedPair(source, target, parse_links(columns[2], len(source), len(target)))
