"""Prepares fine-tuning's data: it reads and masks pairs, adds missing tokens, and makes batches."""

import math
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch

from nmtkit.backends.ct2.encoding import SourceEncoder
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

_MASK_PLACEHOLDER = re.compile(r"(<(?:copy|number)\d+>)")  # as `nmtkit mask` writes them
_MOST_TOKENS = 256  # on either side of a pair
_SORTING_WINDOW = 8  # batches whose pairs are sorted by length together


class FineTuningPair(NamedTuple):
    """A source and its reference translation, as text."""

    source: str
    target: str


class EncodedPair(NamedTuple):
    """A pair's token ids. The source begins with the prompt, and both sides have the end token."""

    source: tuple[int, ...]
    target: tuple[int, ...]


def read_fine_tuning_pairs(reader: Reader, languages: tuple[str, str]) -> list[FineTuningPair]:
    """Return the distinct pairs of a raw or masked corpus, without any that has an empty side.

    A corpus is refused if it is empty or BPE text, or if its sides are the wrong way round.
    """
    stripped = (FineTuningPair(*map(str.strip, pair)) for pair in reader.parse_lines(split_pair))
    pairs = list(dict.fromkeys(filter(all, stripped)))
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs")
    if sum(f"{MARKER} " in pair.source + pair.target for pair in pairs) > len(pairs) / 10:
        raise NmtkitError(
            f"{reader.name} is BPE text, but a pretrained model has a tokenizer of its own; "
            "give it raw pairs, as `nmtkit pair … | nmtkit mask` writes them"
        )
    checked = check_direction(pairs, languages, reader.name, "swap the sides")
    return [FineTuningPair(*pair) for pair in checked]


def mask_pairs(model: PretrainedModel, pairs: Iterable[FineTuningPair]) -> list[FineTuningPair]:
    """Return the pairs with the placeholders (`X1`) that the model will see when it translates.

    A pair is left out if its target does not have exactly what is masked in its source.
    """
    encoder, masked_pairs = SourceEncoder(model), []
    for source, target in pairs:
        parts = enumerate(_MASK_PLACEHOLDER.split(source))
        segment = build_segment(Span("code", part) if i % 2 else part for i, part in parts)
        masked = encoder.mask(segment, "hidden")
        masked_target = masked.mask_translation(" ".join(target.replace(SPACE, " ").split()))
        if masked_target and not _MASK_PLACEHOLDER.search(masked_target):
            masked_pairs.append(FineTuningPair(masked.text, masked_target))
    return masked_pairs


def add_missing_characters(model: PretrainedModel, targets: Iterable[str]) -> PretrainedModel:
    """Return the model with a new token for each character of the targets that it cannot write.

    A new token's embedding starts halfway between that of `<unk>`, which the model learned to
    write in its place, and that of a similar token, such as `A` for `À`.
    """
    source, target = model.config.vocabularies
    tokenizer = PretrainedTokenizer(model.sentencepiece[1], target)
    needed = set(chain.from_iterable(map(tokenizer.encode, targets)))
    characters = sorted(needed - tokenizer.tokens)
    if not characters:
        return model
    starting_rows = []
    for character in characters:
        tokens = model.config.unknown, tokenizer.find_similar_token(character)
        starting_rows.append([tokenizer.ids[token] for token in tokens if token])
    weights = dict(model.weights)
    for name in {*TARGET_TABLES, "decoder/projection/bias"} & weights.keys():
        old = model.weights[name]
        new = np.concatenate([old, [old[rows].mean(0) for rows in starting_rows]])
        weights |= {alias: new for alias, array in model.weights.items() if array is old}
    # A tied source table has grown too. No source uses the new rows.
    unused = [f"<extra_id_{n}>" for n in range(len(source), len(weights[SOURCE_TABLE]))]
    config = replace(model.config, vocabularies=((*source, *unused), (*target, *characters)))
    return replace(model, config=config, weights=weights)


def encode_pairs(model: PretrainedModel, pairs: Iterable[FineTuningPair]) -> list[EncodedPair]:
    """Return the token ids of the masked pairs, without the pairs that are too long."""
    config = model.config
    source_side, target_side = map(PretrainedTokenizer, model.sentencepiece, config.vocabularies)
    encoded = []
    for source, target in pairs:
        source_tokens = [*config.prompt, *source_side.encode_source(source), config.end]
        target_tokens = [*target_side.encode(target), config.end]
        if max(len(source_tokens), len(target_tokens)) <= min(_MOST_TOKENS, config.longest):
            source_ids = tuple(source_side.ids[token] for token in source_tokens)
            target_ids = tuple(target_side.ids[token] for token in target_tokens)
            encoded.append(EncodedPair(source_ids, target_ids))
    return encoded


def report_unusable_pairs(examples: Sequence[EncodedPair], read: int, name: str) -> None:
    """Log how many of the `read` pairs of the corpus `name` were left out. Raise if all were."""
    reason = "too long, or their sides have different placeholders or rare characters"
    if not examples:
        raise NmtkitError(f"the pairs of {name} are all {reason}; `nmtkit mask` cuts sentences")
    if len(examples) < read:
        left_out = f"{read - len(examples):,}"
        log.info("%s of the pairs of %s are left out: they are %s", left_out, name, reason)


def hash_pair(example: EncodedPair) -> int:
    """Return the 32-bit digest by which a tuned model records that it has learned a pair."""
    return zlib.crc32(repr(tuple(example)).encode())


class FineTuningBatches:
    """The batches of every epoch, which follow from the seed and the epoch's number alone.

    The first epoch keeps roughly the order given, and later epochs are shuffled.
    """

    def __init__(self, examples: Sequence[EncodedPair], size: int, seed: int) -> None:
        self.examples, self._size, self._seed = examples, size, seed
        self.count = math.ceil(len(examples) / size)
        self._epoch, self._batches = 0, self._build_epoch(0)

    def get(self, epoch: int, index: int) -> list[EncodedPair]:
        """Return the pairs of one batch of an epoch."""
        if epoch != self._epoch:
            self._epoch, self._batches = epoch, self._build_epoch(epoch)
        return self._batches[index]

    def _build_epoch(self, epoch: int) -> list[list[EncodedPair]]:
        """Cut the pairs into one epoch's batches, each with targets of similar lengths."""
        random = np.random.default_rng([self._seed, epoch])
        order = random.permutation(len(self.examples)) if epoch else range(len(self.examples))
        examples = [self.examples[i] for i in order]
        batches, window_size = [], _SORTING_WINDOW * self._size
        for start in range(0, len(examples), window_size):
            window = examples[start : start + window_size]
            window.sort(key=lambda example: len(example.target))
            by_length = [window[i : i + self._size] for i in range(0, len(window), self._size)]
            batches += [by_length[i] for i in random.permutation(len(by_length))]
        return batches


def pack_pairs(examples: Sequence[EncodedPair], start: int, device: torch.device) -> PackedPairs:
    """Return a batch as tensors without padding. `start` is the id of the decoder's start token."""
    sources, targets = zip(*examples, strict=True)
    fields = (
        chain.from_iterable(sources),
        map(len, sources),
        chain.from_iterable((start, *target[:-1]) for target in targets),
        chain.from_iterable(targets),
        map(len, targets),
    )
    return PackedPairs(*(torch.tensor(list(field), device=device) for field in fields))
