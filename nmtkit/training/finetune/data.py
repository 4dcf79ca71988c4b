"""The order in which fine-tuning meets its pairs, and their batches.

From the output of `mask`, or raw pairs, to the ids that fine-tuning learns from.

Gives a pretrained model a token for each character of the targets that it could not write.
"""

import math
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from nmtkit.backends.ct2.placeholders import SourceEncoder
from nmtkit.corpus.checks import check_direction
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.markup.segment import Span, build_segment
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import SPACE, PretrainedTokenizer
from nmtkit.report import log
from nmtkit.text.bpe import MARKER
from nmtkit.text.records import split_pair
from nmtkit.training.finetune.network import SOURCE_TABLE, TARGET_TABLES, PackedPairs

_WINDOW = 8  # batches whose pairs are sorted by length together


class EncodedPair(NamedTuple):
    """A pair's ids, each side with its end marker."""

    source: tuple[int, ...]
    target: tuple[int, ...]


class FineTuningBatches:
    """The first epoch keeps the order given. Each follows from the seed and its number."""

    def __init__(self, examples: Sequence[EncodedPair], size: int, seed: int) -> None:
        self.examples, self._size, self._seed = examples, size, seed
        self.count = math.ceil(len(examples) / size)
        self._epoch, self._parts = 0, self._arrange(0)

    def get(self, epoch: int, index: int) -> list[EncodedPair]:
        if epoch != self._epoch:
            self._epoch, self._parts = epoch, self._arrange(epoch)
        return self._parts[index]

    def _arrange(self, epoch: int) -> list[list[EncodedPair]]:
        random = np.random.default_rng([self._seed, epoch])
        order = random.permutation(len(self.examples)) if epoch else range(len(self.examples))
        examples = [self.examples[i] for i in order]
        parts = []
        for start in range(0, len(examples), _WINDOW * self._size):
            window = sorted(examples[start : start + _WINDOW * self._size], key=lambda e: len(e[1]))
            cut = [window[i : i + self._size] for i in range(0, len(window), self._size)]
            parts += [cut[i] for i in random.permutation(len(cut))]
        return parts


def pack_pairs(examples: Sequence[EncodedPair], start: int, device: torch.device) -> PackedPairs:
    sources, targets = zip(*examples, strict=True)
    parts = (
        chain.from_iterable(sources),
        map(len, sources),
        chain.from_iterable((start, *target[:-1]) for target in targets),
        chain.from_iterable(targets),
        map(len, targets),
    )
    return PackedPairs(*(torch.tensor(list(part), device=device) for part in parts))


_PLACEHOLDER = re.compile(r"(<(?:copy|number)\d+>)")
_LONGEST = 256  # tokens


class FineTuningPair(NamedTuple):
    source: str
    target: str


def read_fine_tuning_pairs(reader: Reader, languages: tuple[str, str]) -> list[FineTuningPair]:
    """Each pair once."""
    found = (FineTuningPair(*map(str.strip, pair)) for pair in reader.parsed(split_pair))
    pairs = list(dict.fromkeys(filter(all, found)))
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs")
    if sum(f"{MARKER} " in pair.source + pair.target for pair in pairs) > len(pairs) / 10:
        raise NmtkitError(
            f"{reader.name} is BPE text, but a pretrained model has a tokenizer of its own; "
            "give it raw pairs, as `nmtkit pair … | nmtkit mask` writes them"
        )
    return [
        FineTuningPair(*pair)
        for pair in check_direction(pairs, languages, reader.name, "swap the sides")
    ]


def mask_pairs(model: PretrainedModel, pairs: Iterable[FineTuningPair]) -> list[FineTuningPair]:
    """With stand-ins, as `translate` shows a sentence, where the target has what they hide."""
    reader, shown = SourceEncoder(model), []
    for source, target in pairs:
        parts = enumerate(_PLACEHOLDER.split(source))
        segment = build_segment(Span("code", part) if i % 2 else part for i, part in parts)
        stand_ins = reader.stand_ins(segment, "hidden")
        hidden = stand_ins.hidden_in(" ".join(target.replace(SPACE, " ").split()))
        if hidden and not _PLACEHOLDER.search(hidden):
            shown.append(FineTuningPair(stand_ins.text, hidden))
    return shown


def encode_pairs(model: PretrainedModel, pairs: Iterable[FineTuningPair]) -> list[EncodedPair]:
    """Those that are short enough."""
    config = model.config
    ours, theirs = map(PretrainedTokenizer, model.sentencepiece, config.vocabularies)
    examples = (
        EncodedPair(
            tuple(ours.ids[token] for token in [*config.prompt, *ours.encode(source), config.end]),
            tuple(theirs.ids[token] for token in [*theirs.encode(target), config.end]),
        )
        for source, target in pairs
    )
    return [e for e in examples if max(map(len, e)) <= min(_LONGEST, config.longest)]


def report_unusable_pairs(examples: Sequence[EncodedPair], read: int, name: str) -> None:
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


def hash_pair(example: EncodedPair) -> int:
    return zlib.crc32(repr(tuple(example)).encode())


def add_missing_characters(model: PretrainedModel, targets: Iterable[str]) -> PretrainedModel:
    """A new token starts between `<unk>`, which the model wrote in its place, and its likes."""
    source, target = model.config.vocabularies
    tokenizer = PretrainedTokenizer(model.sentencepiece[1], target)
    characters = sorted(tokenizer.lacks("".join(set().union(*targets))) - {SPACE})
    if not characters:
        return model
    likes = [[model.config.unknown, *tokenizer.nearest(c)[:1]] for c in characters]
    rows = [[tokenizer.ids[token] for token in tokens] for tokens in likes]
    weights = dict(model.weights)
    for name in {*TARGET_TABLES, "decoder/projection/bias"} & weights.keys():
        old = model.weights[name]
        new = np.concatenate([old, [old[ids].mean(0) for ids in rows]])
        weights |= {alias: new for alias, array in model.weights.items() if array is old}
    # A tied source table has grown too. No source uses the new rows.
    unused = [f"<extra_id_{n}>" for n in range(len(source), len(weights[SOURCE_TABLE]))]
    config = replace(model.config, vocabularies=((*source, *unused), (*target, *characters)))
    return replace(model, config=config, weights=weights)
