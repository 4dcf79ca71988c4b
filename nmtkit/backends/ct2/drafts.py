"""Continues a pretrained model's translation after the words that a live stream has written."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import regex

from nmtkit.backends.ct2.attempts import COMFORTABLE_LENGTH
from nmtkit.backends.ct2.encoding import SourceEncoder
from nmtkit.backends.ct2.policy import DraftWord
from nmtkit.backends.placeholders import MASKING_STYLES, MaskedSegment, OutputPieces
from nmtkit.markup.segment import Segment, flatten_segment
from nmtkit.models.pretrained.runtime import CTranslate2Runtime, ScoredToken
from nmtkit.models.pretrained.tokenizer import SPACE, PretrainedTokenizer, join_pieces
from nmtkit.quality.issues import Issue
from nmtkit.text.lexicon import SPACED_AFTER
from nmtkit.text.patterns import STOPS, UNSPACED, starts_with_unspaced_script

_SPACED_LETTER = regex.compile(rf"(?![{UNSPACED}])[\p{{L}}\p{{N}}]")
_LOOP = 3  # tokens
_OPENING = SPACE + SPACED_AFTER  # a token of these belongs to the next word
_CLOSING = "".join(STOPS) + f"{SPACE}\"'»”’)"  # what a model adds to round off half a sentence


class PrefixDraft(NamedTuple):
    """The words that a model would write next, in which placeholders still stand for the spans."""

    words: list[DraftWord]
    masked: MaskedSegment  # with the placeholders that are not written yet


class Ending(NamedTuple):
    """The rest of a sentence's translation."""

    segment: Segment
    log_probability: float
    issues: tuple[Issue, ...] = ()


class _Request(NamedTuple):
    source: list[str]
    prefix: list[str]
    masked: MaskedSegment


class PrefixDrafter:
    """Translates a source without tags, given how its translation opens.

    As for whole sentences, each masking style is tried until the output has every span.
    """

    def __init__(
        self, encoder: SourceEncoder, target: PretrainedTokenizer, runtime: CTranslate2Runtime
    ) -> None:
        self._encoder, self._target, self._runtime = encoder, target, runtime

    def draft(
        self, source: Segment, opening: OutputPieces, is_enough: Callable[[list[DraftWord]], bool]
    ) -> PrefixDraft:
        """Draft the next words for an unfinished source, until `is_enough` accepts them.

        While a span is still to be written, the draft runs to its end. A term that the model has
        translated in its own way shows only there, and by then it must not have been written.
        """
        for tokens, prefix, masked in self._encode_each_style(source, opening):

            def may_stop(found: list[ScoredToken], masked: MaskedSegment = masked) -> bool:
                return not masked.has_placeholders and is_enough(_group_words(found, False))

            found, ended = self._runtime.continue_greedily(tokens, prefix, may_stop)
            found = found[_count_suffix_tokens(prefix, [one.token for one in found]) :]
            text = _join_tokens([one.token for one in found])
            if not masked.has_placeholders or masked.unmask(text) is not None:
                break
        return PrefixDraft(_group_words(found, ended), masked)

    def finish(self, source: Segment, opening: OutputPieces, beam: int | None) -> Ending:
        """Search for the rest of a whole source's translation. Each unwritten span is in it."""
        for tokens, prefix, masked in self._encode_each_style(source, opening):
            search = partial(self._runtime.search_after, tokens, prefix, beam or 1)
            if not (output := search()).ended:  # a model may go round in circles
                output = search(no_repeat_ngram_size=_LOOP)
            text = _join_tokens(output.tokens[_count_suffix_tokens(prefix, output.tokens) :])
            found = masked.unmask(text)
            if output.ended and found is not None:
                break
        issues = [] if output.ended else [Issue("unfinished")]
        if found is None:
            found = " ", *masked.unmask_with_repair(text)
            issues.append(Issue("misplaced-placeholder"))
        return Ending(found, output.score, tuple(issues))

    def has_room(self, source: Segment) -> bool:
        """Return whether the model reads a source well, even with a full stop added."""
        size = len(self._encoder.encode(source, "hidden").tokens)
        return size + 2 <= min(COMFORTABLE_LENGTH, self._runtime.room)

    def count_tokens(self, translation: Segment) -> int:
        """Count a translation's tokens, with the one that ends it."""
        return len(self._target.encode(flatten_segment(translation))) + 1

    def _encode_each_style(self, source: Segment, opening: OutputPieces) -> Iterator[_Request]:
        """Yield the model's input for each masking style that gives another text, and that fits."""
        tried = set()
        for style in MASKING_STYLES:
            masked, tokens = self._encoder.encode(source, style)
            if masked.text not in tried and len(tokens) <= self._runtime.room:
                tried.add(masked.text)
                prefix, rest = masked.mask_opening(opening)
                yield _Request(tokens, self._target.encode(prefix), rest)


def _count_suffix_tokens(prefix: Sequence[str], tokens: Sequence[str]) -> int:
    """Count the first tokens that would lengthen the last word written, which must not change."""
    if not (prefix and _SPACED_LETTER.match(prefix[-1][-1])):
        return 0
    return len(list(takewhile(_SPACED_LETTER.match, tokens)))


def _group_words(found: Sequence[ScoredToken], ended: bool) -> list[DraftWord]:
    """Group a draft's tokens into words. A final stop is left out, since the source goes on."""
    end = len(found)
    while ended and end and not found[end - 1].token.strip(_CLOSING):
        end -= 1
    groups: list[list[ScoredToken]] = []
    for one in found[:end]:
        begins = one.token.startswith(SPACE) or starts_with_unspaced_script(one.token)
        if not groups or (begins and groups[-1][-1].token.strip(_OPENING)):
            groups.append([])
        groups[-1].append(one)
    words = []
    for group in groups:
        tokens, scores = zip(*group, strict=True)
        words.append(DraftWord(_join_tokens(tokens), sum(scores)))
    return words


def _join_tokens(tokens: Sequence[str]) -> str:
    """Return the text of tokens that continue a text, with the space before them."""
    text = join_pieces(tokens)
    return f" {text}" if text and tokens[0].startswith(SPACE) else text
