"""Translates sentences with a pretrained model so that each of their spans comes out once.

CTranslate2's search takes no constraints. So each output is checked afterwards. A sentence that has
lost a span is tried again in other forms, then in two halves, and as a last resort it is repaired.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from nmtkit.backends.base import Result
from nmtkit.backends.ct2.encoding import EncodedSource, SourceEncoder
from nmtkit.backends.placeholders import MASKING_STYLES, has_words
from nmtkit.markup.segment import Segment, build_segment
from nmtkit.models.pretrained.runtime import CTranslate2Runtime, DecodedTokens
from nmtkit.models.pretrained.tokenizer import join_pieces
from nmtkit.quality.coverage import CoverageCheck
from nmtkit.quality.issues import Issue, merge_issues
from nmtkit.segment.case import restore_case_and_stop
from nmtkit.text.patterns import UNSPACED_LANGUAGES

_LAST_BEAM = 5
COMFORTABLE_LENGTH = 150  # tokens; in a longer sentence, a model skips clauses
_FEWEST_TO_CUT = 12  # tokens
# A likely output has these shares of its source's tokens, and a few more either way.
_LENGTH_RATIOS, _LENGTH_SLACK = (0.55, 2.0), 5
# Where to cut a sentence, the best first, each with how far from the middle it may be.
_CUTS = (
    (regex.compile(r"(?<=[.!?;:])\s+|(?<=[。！？；：])"), 0.35),
    (regex.compile(r"(?<=[,)])\s+|\s+(?=\()|(?<=[，、])"), 0.3),
    (regex.compile(r"\s+"), 0.3),
    (regex.compile(r"\b"), 0.3),
    (regex.compile(r"(?<=.)(?=.)"), 0.5),
)


class _Attempt(NamedTuple):
    result: Result
    gaps: int = 0  # words that are lost or made up
    has_odd_length: bool = False

    @property
    def is_sound(self) -> bool:
        """Whether the output ended by itself, with all its spans, and at a likely length."""
        faults = "unfinished", "misplaced-placeholder"
        return not (self.has_odd_length or any(i.kind in faults for i in self.result.issues))


class CheckedSearch:
    """Searches for the translations of segments without tags, and tries again where they fail."""

    def __init__(self, encoder: SourceEncoder, runtime: CTranslate2Runtime) -> None:
        self._encoder, self._runtime = encoder, runtime
        self._language = runtime.config.languages[1]
        self._coverage = CoverageCheck(runtime.config.profile, runtime.config.languages[0])

    def translate(self, sources: Sequence[Segment], beam: int, split: bool) -> list[Result]:
        """Translate segments. With `split`, a long or a failing one is translated in halves."""
        longest = min(COMFORTABLE_LENGTH, self._runtime.room) if split else self._runtime.room
        return [attempt.result for attempt in self._translate(sources, beam, longest, split)]

    def count_tokens(self, source: Segment) -> int:
        """Count the tokens that the model reads for a segment whose spans are all masked."""
        return len(self._encoder.encode(source, "hidden").tokens)

    def _translate(
        self, sources: Sequence[Segment], beam: int, longest: int, halves_failures: bool
    ) -> list[_Attempt]:
        """Attempt each source: whole, or in halves if it has more than `longest` tokens."""
        sizes = {i: self.count_tokens(one) for i, one in enumerate(sources) if has_words(one)}
        whole = {i: sources[i] for i, size in sizes.items() if size <= longest}
        long = {i: sources[i] for i, size in sizes.items() if size > longest}
        found = self._try_each_style(whole, beam)
        found |= self._translate_halves(long, beam, longest, halves_failures)
        if halves_failures:
            failed = [i for i in whole if not found[i].is_sound and sizes[i] >= _FEWEST_TO_CUT]
            again = self._translate_halves({i: sources[i] for i in failed}, beam, longest, False)
            found |= {i: attempt for i, attempt in again.items() if attempt.is_sound}
        copies = (_Attempt(Result(source, 0.0, origin="source")) for source in sources)
        return [found.get(i, copy) for i, copy in enumerate(copies)]

    def _translate_halves(
        self, sources: Mapping[int, Segment], beam: int, longest: int, halves_failures: bool
    ) -> dict[int, _Attempt]:
        """Cut each source in two, translate the halves, and join their translations."""
        if not sources:
            return {}
        halves = [half for source in sources.values() for half in cut_in_half(source)]
        attempts = self._translate(halves, beam, longest, halves_failures)
        return dict(zip(sources, map(self._join, attempts[::2], attempts[1::2]), strict=True))

    def _join(self, left: _Attempt, right: _Attempt) -> _Attempt:
        """Join the attempts at the two halves of a sentence."""
        first, second = left.result, right.result
        space = "" if self._language in UNSPACED_LANGUAGES else " "
        segment = build_segment([*first.segment, space, *second.segment])
        score = min(first.score or 0.0, second.score or 0.0)
        result = Result(segment, score, merge_issues(first.issues, second.issues))
        return _Attempt(result, has_odd_length=left.has_odd_length or right.has_odd_length)

    def _try_each_style(self, sources: Mapping[int, Segment], beam: int) -> dict[int, _Attempt]:
        """Try each masking style, and keep a source's first sound attempt, or else its last."""
        attempts: dict[int, _Attempt] = {}
        tried: set[tuple[int, str, int]] = set()
        rounds = [*((style, beam) for style in MASKING_STYLES), ("hidden", max(beam, _LAST_BEAM))]
        for style, width in rounds:
            inputs: dict[int, EncodedSource] = {}
            for i in [i for i in sources if i not in attempts or not attempts[i].is_sound]:
                encoded = self._encoder.encode(sources[i], style)
                key = i, encoded.masked.text, width
                if key not in tried and len(encoded.tokens) <= self._runtime.room:
                    tried.add(key)
                    inputs[i] = encoded
            found = self._runtime.search([encoded.tokens for encoded in inputs.values()], width)
            for (i, encoded), outputs in zip(inputs.items(), found, strict=True):
                attempts[i] = self._choose_output(sources[i], encoded, outputs)
        return attempts

    def _choose_output(
        self, source: Segment, encoded: EncodedSource, outputs: list[DecodedTokens]
    ) -> _Attempt:
        """Of a beam's outputs, take the likeliest sound one with the fewest coverage gaps."""
        attempts = []
        for output in outputs:
            attempts.append(self._check_output(source, encoded, output))
            if attempts[-1].is_sound and not attempts[-1].gaps:
                break
        return min(attempts, key=lambda attempt: (not attempt.is_sound, attempt.gaps))

    def _check_output(
        self, source: Segment, encoded: EncodedSource, output: DecodedTokens
    ) -> _Attempt:
        """Put the spans and the source's case back into an output, and find its issues."""
        text = join_pieces(output.tokens)
        issues = [] if output.ended else [Issue("unfinished")]
        if (segment := encoded.masked.unmask(text)) is None:
            segment = encoded.masked.unmask_with_repair(text)
            issues.append(Issue("misplaced-placeholder"))
        shortest, longest = (ratio * len(encoded.tokens) for ratio in _LENGTH_RATIOS)
        is_odd = not shortest - _LENGTH_SLACK <= len(output.tokens) <= longest + _LENGTH_SLACK
        segment = restore_case_and_stop(source, segment, self._language)
        gaps = self._coverage.find_gaps(source, segment)
        result = Result(segment, output.score, (*issues, *gaps.issues))
        return _Attempt(result, gaps.size, is_odd)


def cut_in_half(segment: Segment) -> tuple[Segment, Segment]:
    """Cut a segment of two characters or more near its middle, at punctuation if there is any."""
    flat = "".join([part if isinstance(part, str) else "x" for part in segment])
    middle = len(flat) / 2
    for pattern, reach in _CUTS:
        places = [m.span() for m in pattern.finditer(flat) if m.start() and m.end() < len(flat)]
        start, end = min(places, key=lambda place: abs(place[0] - middle), default=(0, 0))
        if start and abs(start - middle) <= reach * len(flat):
            break
    atoms = [atom for part in segment for atom in (part if isinstance(part, str) else [part])]
    return build_segment(atoms[:start]), build_segment(atoms[end:])
