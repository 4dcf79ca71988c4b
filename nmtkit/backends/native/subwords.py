"""Turns segmented text into ids, and names the usual mistakes in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby

from nmtkit.errors import LineError, quote
from nmtkit.io.reader import Reader
from nmtkit.models.config import ModelConfig
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.text.bpe import MARKER, BpeSegmenter, find_missegmented_line, undo
from nmtkit.text.records import check_single_column, check_unreserved, split_tokens

_SAMPLE = 200  # lines examined for mistakes
_NO_CHARACTER = "\ufdd0"  # it merges with nothing
_ATTACHED = re.compile(r"\w{4}[.?!]$")


class SubwordEncoder:
    """Gives ids for subwords. One that the vocabulary lacks is split down to those that it has."""

    def __init__(self, config: ModelConfig) -> None:
        self._config, self._vocabulary = config, config.vocabulary
        self._target_only = frozenset(config.vocabulary.target_only)
        self.alphabet = frozenset("".join(config.vocabulary.tokens) + " @")
        self._tokens = self._unknown = self._unseen = self._foreign = 0

    @cached_property
    def segmenter(self) -> BpeSegmenter | None:
        return BpeSegmenter(self._config.codes) if self._config.codes else None

    def word(self, token: str, goes_on: bool = False) -> tuple[int, ...]:
        """The ids of a whole token, or with `goes_on` of the first part of one."""
        if not goes_on and (whole := self._vocabulary.ids.get(token)):
            return (whole,)  # what the codes once made into a subword, they make into one again
        assert self.segmenter
        subwords = self.segmenter(token + _NO_CHARACTER * goes_on).split(" ")
        return tuple(chain(*map(self._known, subwords[: -goes_on or None])))

    def runs(self, token: str) -> list[tuple[str, bool]]:
        """The token's stretches of characters that were seen in training, and of others."""
        return [("".join(run), seen) for seen, run in groupby(token, self.alphabet.__contains__)]

    def _known(self, subword: str) -> list[int]:
        ids = self._vocabulary.ids
        if subword in ids:
            return [ids[subword]]
        if halves := self.segmenter and self.segmenter.halves(subword):
            return [i for half in halves for i in self._known(half)]
        # A character may have been seen only inside a word, or only at the end of one.
        other = subword.removesuffix(MARKER) if subword.endswith(MARKER) else subword + MARKER
        return [ids.get(other, self._vocabulary.unknown)]

    def encode(self, subwords: Sequence[str]) -> list[int]:
        """The ids of segmented text. What the model does not know is counted, for `warn`."""
        ids = self.counted(self._vocabulary.encode(subwords))
        if (unknown := self._vocabulary.unknown) not in ids:
            return ids
        for subword in (subword for subword, i in zip(subwords, ids, strict=True) if i == unknown):
            unseen = sum(character not in self.alphabet for character in subword)
            self._unseen += unseen
            self._unknown += not unseen
        return [i for subword in subwords for i in self._known(subword)]

    def counted(self, ids: list[int]) -> list[int]:
        self._tokens += len(ids)
        self._foreign += len(self._target_only.intersection(ids))
        return ids

    def warn(self, of_unknown: bool = True) -> None:
        if of_unknown and self._unseen:
            log.warning("%d character(s) in the input were never seen in training", self._unseen)
        if of_unknown and self._unknown > self._tokens / 25:
            log.warning(
                "%d of %d tokens are unknown to the model; was the text tokenised, and "
                "segmented with the model's codes?",
                self._unknown,
                self._tokens,
            )
        if self._foreign > self._tokens / 4 + 1:
            log.warning("the input reads like the model's target language; are the two swapped?")


def check_prepared(
    lines: Sequence[str],
    name: str,
    config: ModelConfig,
    encoder: SubwordEncoder,
    for_raw: str = "--raw",
) -> None:
    """Refuse text that has not been through the stages that the training data went through."""
    sample = [
        (n, s) for n, s in enumerate(lines[:_SAMPLE], 1) if s and encoder.alphabet.issuperset(s)
    ]
    known = config.vocabulary.ids
    attached = [(n, s) for n, s in sample if _ATTACHED.search(undo(s)) and s[-1] in known]
    # Moses leaves a few full stops attached, so this takes most lines, and a model that
    # has not itself been trained on words with full stops.
    if len(attached) > len(sample) / 2 and not any(map(_ATTACHED.search, list(known)[:2000])):
        number, line = attached[0]
        raise LineError(
            f"{quote(split_tokens(undo(line))[-1])} is not tokenised; use {for_raw} for raw "
            f"text, or `nmtkit tokenize | nmtkit bpe apply` first (--force goes on regardless)"
        ).at(name, number)
    if encoder.segmenter and (
        fault := find_missegmented_line([s for _, s in sample], encoder.segmenter)
    ):
        raise LineError(f"{fault[1]} (--force goes on regardless)").at(name, sample[fault[0]][0])


def split_subwords(line: str) -> list[str]:
    found = split_tokens(check_single_column(line))
    check_unreserved(found)
    return found


def source_windows(reader: Reader, decoder: Decoder, force: bool) -> Iterator[list[list[int]]]:
    """The ids of segmented lines, a window at a time."""

    def parse(line: str) -> list[str]:
        decoder.check_length(found := split_subwords(line))
        return found

    encoder = SubwordEncoder(decoder.config)
    for number, window in enumerate(reader.windows(parse, window_size(decoder))):
        if not (number or force):
            lines = [" ".join(found) for found in window[:_SAMPLE]]
            check_prepared(lines, reader.name, decoder.config, encoder, "`nmtkit translate`")
        yield [encoder.encode(found) for found in window]
    encoder.warn()


def window_size(decoder: Decoder) -> int:
    """Lines sorted by length together."""
    return 8 * decoder.batch_size
