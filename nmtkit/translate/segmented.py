"""Turns segmented text into ids, and names the usual mistakes in it."""

import re
from collections.abc import Iterator, Sequence

from nmtkit.errors import LineError, quote
from nmtkit.io.reader import Reader
from nmtkit.models.card import Card
from nmtkit.report import log
from nmtkit.search.decoder import Decoder
from nmtkit.text.bpe import Segmenter, missegmented, undo
from nmtkit.text.records import check_unreserved, single_text, tokens

_SAMPLE = 200  # lines examined for mistakes
_ATTACHED = re.compile(r"\w{4}[.?!]$")


class Intake:
    """Encodes sources, and keeps count of what the model does not know."""

    def __init__(self, card: Card) -> None:
        self._vocabulary = card.vocabulary
        self._target_only = frozenset(card.vocabulary.target_only)
        self._alphabet = frozenset("".join(card.vocabulary.tokens) + " @")
        self._tokens = self._unknown = self._unseen = self._foreign = 0

    def encode(self, subwords: Sequence[str]) -> list[int]:
        ids = self._vocabulary.encode(subwords)
        self._tokens += len(ids)
        self._foreign += len(self._target_only.intersection(ids))
        if (unknown := self._vocabulary.unknown) in ids:
            for subword, i in zip(subwords, ids, strict=True):
                if i == unknown:
                    unseen = sum(character not in self._alphabet for character in subword)
                    self._unseen += unseen
                    self._unknown += not unseen
        return ids

    def familiar(self, line: str) -> bool:
        return self._alphabet.issuperset(line)

    def warn(self) -> None:
        if self._unseen:
            log.warning("%d character(s) in the input were never seen in training", self._unseen)
        if self._unknown > self._tokens / 25:
            log.warning(
                "%d of %d tokens are unknown to the model; was the text tokenised, and "
                "segmented with the model's codes?",
                self._unknown,
                self._tokens,
            )
        if self._foreign > self._tokens / 4 + 1:
            log.warning("the input reads like the model's target language; are the two swapped?")


def check_prepared(lines: Sequence[str], name: str, card: Card, intake: Intake) -> None:
    """Refuse text that has not been through the stages that the training data went through."""
    sample = [(n, s) for n, s in enumerate(lines[:_SAMPLE], 1) if s and intake.familiar(s)]
    known = card.vocabulary.ids
    attached = [(n, s) for n, s in sample if _ATTACHED.search(undo(s)) and s[-1] in known]
    # Moses leaves a few full stops attached, so this takes most lines, and a model that
    # has not itself been trained on words with full stops.
    if len(attached) > len(sample) / 2 and not any(map(_ATTACHED.search, list(known)[:2000])):
        number, line = attached[0]
        raise LineError(
            f"{quote(tokens(undo(line))[-1])} is not tokenised; use `nmtkit translate` for raw "
            f"text, or `nmtkit tokenize | nmtkit bpe apply` first (--force goes on regardless)"
        ).at(name, number)
    if card.codes and (fault := missegmented([s for _, s in sample], Segmenter(card.codes))):
        raise LineError(f"{fault[1]} (--force goes on regardless)").at(name, sample[fault[0]][0])


def subwords(line: str) -> list[str]:
    found = tokens(single_text(line))
    check_unreserved(found)
    return found


def source_windows(reader: Reader, decoder: Decoder, force: bool) -> Iterator[list[list[int]]]:
    """The ids of segmented lines, a window at a time."""

    def parse(line: str) -> list[str]:
        decoder.check_length(found := subwords(line))
        return found

    intake = Intake(decoder.card)
    for number, window in enumerate(reader.windows(parse, window_size(decoder))):
        if not (number or force):
            lines = [" ".join(found) for found in window[:_SAMPLE]]
            check_prepared(lines, reader.name, decoder.card, intake)
        yield [intake.encode(found) for found in window]
    intake.warn()


def window_size(decoder: Decoder) -> int:
    """Lines sorted by length together."""
    return 8 * decoder.batch_size
