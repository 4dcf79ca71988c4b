"""Turns subwords into a network's ids, and notices text that was not prepared as its corpus was."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from nmtkit.errors import LineError, quote
from nmtkit.models.config import ModelConfig
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.text.bpe import MARKER, BpeSegmenter, find_missegmented_line, undo
from nmtkit.text.records import check_single_column, check_unreserved, split_tokens

_SAMPLE = 200  # lines examined for mistakes
_NO_CHARACTER = "\ufdd0"  # it merges with nothing
_ATTACHED_STOP = re.compile(r"\w{4}[.?!]$")


class SubwordEncoder:
    """Gives ids for subwords. One that the vocabulary lacks is split down to those that it has."""

    def __init__(self, config: ModelConfig) -> None:
        self._config, self._vocabulary = config, config.vocabulary
        self._target_only = frozenset(config.vocabulary.target_only)
        self.alphabet = frozenset("".join(config.vocabulary.tokens) + " @")
        self._tokens = self._unknown_tokens = self._unseen_characters = self._target_tokens = 0

    @cached_property
    def _segmenter(self) -> BpeSegmenter | None:
        return BpeSegmenter(self._config.codes) if self._config.codes else None

    def encode_word(self, token: str, goes_on: bool = False) -> tuple[int, ...]:
        """Segment a whole token into ids, or with `goes_on` the first part of a longer one."""
        if not goes_on and (whole := self._vocabulary.ids.get(token)):
            return (whole,)  # what the codes once made into a subword, they make into one again
        assert self._segmenter
        if goes_on:
            subwords = self._segmenter(token + _NO_CHARACTER).split(" ")[:-1]
        else:
            subwords = self._segmenter(token).split(" ")
        return tuple([i for subword in subwords for i in self._encode_subword(subword)])

    def split_by_alphabet(self, token: str) -> list[tuple[str, bool]]:
        """Cut a token into runs of characters, each with whether they were seen in training."""
        return [("".join(run), seen) for seen, run in groupby(token, self.alphabet.__contains__)]

    def _encode_subword(self, subword: str) -> list[int]:
        """Return a subword's id, or the ids of its parts if the vocabulary lacks it."""
        ids = self._vocabulary.ids
        if subword in ids:
            return [ids[subword]]
        if halves := self._segmenter and self._segmenter.split_merge(subword):
            return [i for half in halves for i in self._encode_subword(half)]
        # A character may have been seen only inside a word, or only at the end of one.
        other = subword.removesuffix(MARKER) if subword.endswith(MARKER) else subword + MARKER
        return [ids.get(other, self._vocabulary.unknown)]

    def encode(self, subwords: Sequence[str]) -> list[int]:
        """Return the ids of segmented text, and count what the model does not know for `warn`."""
        ids = self.count_tokens(self._vocabulary.encode(subwords))
        if (unknown := self._vocabulary.unknown) not in ids:
            return ids
        for subword in (subword for subword, i in zip(subwords, ids, strict=True) if i == unknown):
            if unseen := sum(character not in self.alphabet for character in subword):
                self._unseen_characters += unseen
            else:
                self._unknown_tokens += 1
        return [i for subword in subwords for i in self._encode_subword(subword)]

    def count_tokens(self, ids: list[int]) -> list[int]:
        """Count a source's ids, and those that only targets have, for `warn`. Return the ids."""
        self._tokens += len(ids)
        self._target_tokens += len(self._target_only.intersection(ids))
        return ids

    def warn(self, of_unknown: bool = True) -> None:
        """Warn if much of the counted input was unknown to the model, or in its target language."""
        if of_unknown and (unseen := self._unseen_characters):
            log.warning("%d character(s) in the input were never seen in training", unseen)
        if of_unknown and self._unknown_tokens > self._tokens / 25:
            log.warning(
                "%d of %d tokens are unknown to the model; was the text tokenised, and "
                "segmented with the model's codes?",
                self._unknown_tokens,
                self._tokens,
            )
        if self._target_tokens > self._tokens / 4 + 1:
            log.warning("the input reads like the model's target language; are the two swapped?")

    def check_prepared(self, lines: Sequence[str], name: str, for_raw: str = "--raw") -> None:
        """Refuse a file's lines if they were not tokenised and segmented as the corpus was.

        `for_raw` is what the message advises for raw text.
        """
        numbered = enumerate(lines[:_SAMPLE], 1)
        sample = [(n, line) for n, line in numbered if line and self.alphabet.issuperset(line)]
        known = self._vocabulary.ids
        attached = [(n, s) for n, s in sample if _ATTACHED_STOP.search(undo(s)) and s[-1] in known]
        # Moses leaves a few full stops attached, so this takes most lines, and a model that
        # has not itself been trained on words with full stops.
        is_usual = any(map(_ATTACHED_STOP.search, list(known)[:2000]))
        if len(attached) > len(sample) / 2 and not is_usual:
            number, line = attached[0]
            raise LineError(
                f"{quote(split_tokens(undo(line))[-1])} is not tokenised; use {for_raw} for raw "
                f"text, or `nmtkit tokenize | nmtkit bpe apply` first (--force goes on regardless)"
            ).at(name, number)
        texts = [line for _, line in sample]
        if self._segmenter and (fault := find_missegmented_line(texts, self._segmenter)):
            place, reason = fault
            raise LineError(f"{reason} (--force goes on regardless)").at(name, sample[place][0])


def split_subwords(line: str) -> list[str]:
    """Split a line of segmented text, and refuse one with columns or reserved tokens."""
    subwords = split_tokens(check_single_column(line))
    check_unreserved(subwords)
    return subwords


def choose_window_size(decoder: Decoder) -> int:
    """Return how many lines are read ahead and sorted by length together."""
    return 8 * decoder.batch_size
