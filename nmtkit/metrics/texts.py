"""Reads what `bleu` scores, with checks for the mistakes that sacreBLEU scores silently."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from nmtkit.corpus.sgml import sentences
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader, in_step
from nmtkit.report import log

_LEFTOVERS = {
    r"\S@@(?: |$)": "the subword marker @@; pass it through `nmtkit bpe undo`",
    r"&(?:apos|quot|#124|#91|#93);": "a Moses escape; pass it through `nmtkit detokenize`",
    r"<eps>|<start>": "an ε or a start pad; score the output of `decode` or `translate`",
}


@dataclass(frozen=True)
class Texts:
    """Files of equally many sentences."""

    output: Sequence[str]
    references: Sequence[Sequence[str]]  # (file, line)
    source: Sequence[str] | None
    other: Sequence[str] | None  # a second system's output


def read_texts(
    output: Reader,
    references: Sequence[Reader],
    source: Reader | None = None,
    other: Reader | None = None,
    force: bool = False,
) -> Texts:
    """The files' sentences, composed. The readers must leave composing to this function."""
    readers = [output, *references, *filter(None, (source, other))]
    translations = sentences(output)
    if (first := next(translations, None)) is None:
        raise NmtkitError(
            f"{output.name} has no lines to score; pipe the translations in, or name them with -i"
        )
    others = ((reader.name, sentences(reader)) for reader in readers[1:])
    columns = zip(*in_step((output.name, chain([first], translations)), *others), strict=True)
    lines = {
        reader: column if reader is source else _composed(column, reader.name)
        for reader, column in zip(readers, columns, strict=True)
    }
    if not force:
        for reader in references:
            if all("\t" in line for line in lines[reader] if line) and any(lines[reader]):
                raise NmtkitError(f"{reader.name} holds pairs; `cut -f2` gives their targets")
        for reader in filter(None, (output, other)):
            _check_leftovers(reader.name, lines[reader], references[0].name, lines[references[0]])
    return Texts(
        lines[output],
        [lines[reader] for reader in references],
        lines[source] if source else None,
        lines[other] if other else None,
    )


def _composed(lines: Sequence[str], name: str) -> Sequence[str]:
    composed = tuple(unicodedata.normalize("NFC", line) for line in lines)
    if changed := [i for i, line in enumerate(lines) if line != composed[i]]:
        log.warning(
            "%s: composed the accents (NFC) of %d line(s), first line %d; "
            "sacreBLEU does not, so its score for the same files may differ",
            *(name, len(changed), changed[0] + 1),
        )
    return composed


def _check_leftovers(name: str, lines: Sequence[str], other: str, wanted: Sequence[str]) -> None:
    """A mark on one side only is a forgotten stage. On both, it is the user's choice."""
    for pattern, what in _LEFTOVERS.items():
        search = re.compile(pattern).search
        found, expected = ([i for i, s in enumerate(t, 1) if search(s)] for t in (lines, wanted))
        if found and not expected:
            raise LineError(f"{what}, or give --force").at(name, found[0])
        if not found and len(expected) > len(wanted) / 20:
            log.warning("%s, line %d: %s", other, expected[0], what)
    cut = [sum(line.endswith(" .") for line in text) > len(text) / 2 for text in (lines, wanted)]
    if cut == [True, False]:
        log.warning("%s looks tokenised; pass it through `nmtkit detokenize`", name)
