"""From the output of `mask`, or raw pairs, to the ids that fine-tuning learns from."""

import re
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nmtkit.corpus.direction import checked
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.markup.segment import Span, segment_of
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import SPACE, Tokenizer
from nmtkit.report import log
from nmtkit.text.bpe import MARKER
from nmtkit.text.records import split_pair
from nmtkit.training.fine_tuning.batches import Example
from nmtkit.translate.pretrained.reading import SourceReader

_PLACEHOLDER = re.compile(r"(<(?:copy|number)\d+>)")
_LONGEST = 256  # tokens


class Pair(NamedTuple):
    source: str
    target: str


def read_pairs(reader: Reader, languages: tuple[str, str]) -> list[Pair]:
    """Each pair once."""
    found = (Pair(*map(str.strip, pair)) for pair in reader.parsed(split_pair))
    pairs = list(dict.fromkeys(filter(all, found)))
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs")
    if sum(f"{MARKER} " in pair.source + pair.target for pair in pairs) > len(pairs) / 10:
        raise NmtkitError(
            f"{reader.name} is BPE text, but a pretrained model has a tokenizer of its own; "
            "give it raw pairs, as `nmtkit pair … | nmtkit mask` writes them"
        )
    return [Pair(*pair) for pair in checked(pairs, languages, reader.name, "swap the sides")]


def as_shown(model: PretrainedModel, pairs: Iterable[Pair]) -> list[Pair]:
    """With stand-ins, as `translate` shows a sentence, where the target has what they hide."""
    reader, shown = SourceReader(model), []
    for source, target in pairs:
        parts = enumerate(_PLACEHOLDER.split(source))
        segment = segment_of(Span("code", part) if i % 2 else part for i, part in parts)
        stand_ins = reader.stand_ins(segment, "hidden")
        hidden = stand_ins.hidden_in(" ".join(target.replace(SPACE, " ").split()))
        if hidden and not _PLACEHOLDER.search(hidden):
            shown.append(Pair(stand_ins.text, hidden))
    return shown


def examples_of(model: PretrainedModel, pairs: Iterable[Pair]) -> list[Example]:
    """Those that are short enough."""
    config = model.config
    ours, theirs = map(Tokenizer, model.sentencepiece, config.vocabularies)
    examples = (
        Example(
            tuple(ours.ids[token] for token in [*config.prompt, *ours.encode(source), config.end]),
            tuple(theirs.ids[token] for token in [*theirs.encode(target), config.end]),
        )
        for source, target in pairs
    )
    return [e for e in examples if max(map(len, e)) <= min(_LONGEST, config.longest)]


def check_usable(examples: Sequence[Example], read: int, name: str) -> None:
    reason = "too long, or their sides have different placeholders or rare characters"
    if not examples:
        raise NmtkitError(f"the pairs of {name} are all {reason}; `nmtkit mask` cuts sentences")
    if len(examples) < read:
        log.info(
            "%s of the pairs of %s are left out: they are %s",
            f"{read - len(examples):,}",
            name,
            reason,
        )


def digest(example: Example) -> int:
    return zlib.crc32(repr(tuple(example)).encode())
