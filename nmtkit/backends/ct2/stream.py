"""Live translation by a pretrained model.

The model reads a sentence again from its start after each word. So that the work for a word stays
bounded, a long sentence, or speech without a pause, is translated in parts.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import regex

from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, LagOptions, Request, Result
from nmtkit.backends.ct2.drafts import PrefixDrafter
from nmtkit.backends.ct2.policy import AgreementPolicy, DraftWord, LivePosition
from nmtkit.backends.placeholders import MaskedSegment, OutputPieces, has_words, join_output_pieces
from nmtkit.backends.tags import strip_tags
from nmtkit.markup.segment import (
    Segment,
    build_segment,
    extract_own_text,
    flatten_segment,
    is_tag,
)
from nmtkit.quality.coverage import CoverageCheck
from nmtkit.quality.issues import merge_issues
from nmtkit.segment import case
from nmtkit.segment.sentences import LineAssembler, Sentence
from nmtkit.segment.words import Word, build_word, count_words, join_words

_LOOKAHEAD = 2  # words of a draft beyond those to write, for the next draft to agree with
_CLAUSE_ENDS = tuple(",;:，、；：،")
_SPOKEN_WORD = regex.compile(r"\p{Ll}[\p{Ll}\p{M}'’-]*")
_FULL_STOP = regex.compile(r"(?r)[.。]?\Z")
_LONG_PART, _MAX_PART = 30, 50  # words
_MAX_SPOKEN_PART = 24  # words; more may be several sentences, in which a model gets lost
_MAX_JOINED = 4  # words that arrive together, such as those of a term; more are a backlog
_MAX_TAGGED_PART = 150  # words; a cut may part a tag from its partner


class WholeSentenceBackend(Backend):
    """What a stream needs of the pretrained backend, besides what any backend has."""

    @abstractmethod
    def restore_markup(
        self, sources: Sequence[Segment], targets: Sequence[Segment]
    ) -> list[Segment]:
        """Give translations their sources' tags, and the typography of the model's corpus."""


@dataclass
class _Part:
    """A sentence, or a part of a long one, with as much of its translation as is written."""

    words: list[Word] = field(default_factory=list)
    written: OutputPieces = field(default_factory=list)  # in the model's case and typography
    delays: list[int] = field(default_factory=list)  # of each written word
    log_probability: float = 0.0
    last_draft: list[DraftWord] = field(default_factory=list)  # without the written words
    had_backlog: bool = False

    @property
    def size(self) -> int:
        return sum(word.size for word in self.words)

    def locate(self, ahead: int = 0) -> LivePosition:
        """Return how far the part has come, given that `ahead` more words have arrived."""
        last = self.words[-1]
        # A span counts as a short word, however long the code or the address is that it holds.
        characters = sum(len(word.space + word.bare) for word in self.words)
        characters += ahead * characters // len(self.words)
        written = sum(len(piece) if isinstance(piece, str) else 1 for piece in self.written)
        is_clause_end = last.text.endswith(_CLAUSE_ENDS)
        return LivePosition(
            self.size + ahead, characters, written, is_clause_end, last.text[:1].isupper()
        )

    def find_first_tag(self) -> int | None:
        return next((i for i, word in enumerate(self.words) if any(map(is_tag, word.parts))), None)


class PretrainedStream(BackendStream):
    """Writes what the policy accepts of each draft, and the rest at the sentence's end."""

    is_slow = True

    def __init__(
        self,
        backend: WholeSentenceBackend,
        drafter: PrefixDrafter,
        options: DecodeOptions,
        lag: LagOptions,
    ) -> None:
        self._backend, self._drafter, self._options = backend, drafter, options
        self._language = backend.languages[1]
        self._policy = AgreementPolicy(lag, backend.languages)
        self._coverage = CoverageCheck(backend.profile, backend.languages[0])
        self._assembler = LineAssembler(self._language)
        self._part = _Part()
        self._is_sentence_begun = False  # an earlier part has been given out
        self._is_spoken = False

    def feed(self, sentence: Sentence, ahead: int) -> Result:
        """Read a sentence's next words, and return what they add to its translation."""
        results = []
        for word in sentence.words:
            if not (self._part.words or self._is_sentence_begun):
                word = self._open_sentence(word)
            elif self._should_cut_before(word):
                results.append(self._close_part(ends_sentence=False))
            self._part.words.append(word)
            self._part.had_backlog |= len(sentence.words) > _MAX_JOINED
        if sentence.complete:
            results.append(self._close_part(ends_sentence=True))
        else:
            results.append(Result(self._write_ready_words(ahead)))
        segment = build_segment(part for result in results for part in result.segment)
        issues = merge_issues(*(result.issues for result in results))
        return results[-1]._replace(segment=segment, issues=issues)

    def _should_cut_before(self, word: Word) -> bool:
        """Return whether the part is so long that a word should begin the next one."""
        words = self._part.words
        if not self._drafter.has_room(strip_tags(join_words([*words, word]))):
            return True
        if not word.size or (word.stop and not word.letters):
            return False
        if self._part.find_first_tag() is not None:
            return len(words) >= _MAX_TAGGED_PART
        if self._is_spoken:
            return len(words) >= _MAX_SPOKEN_PART
        return len(words) >= (_LONG_PART if words[-1].text.endswith(_CLAUSE_ENDS) else _MAX_PART)

    def _open_sentence(self, word: Word) -> Word:
        """Give a spoken sentence's first word the capital with which the model has learned it."""
        self._is_spoken = bool(_SPOKEN_WORD.fullmatch(word.text))
        return (
            word._replace(parts=case.recase_opening(word.parts, True)) if self._is_spoken else word
        )

    def _write_ready_words(self, ahead: int) -> Segment:
        """Draft the next words, and return those that the policy accepts."""
        part = self._part
        source = join_words(part.words)
        # A tag is placed by the words on both sides of it, so the rest waits for the last word.
        if part.find_first_tag() is not None:
            return ()
        if not (has_words(source) and self._drafter.has_room(source)):
            return ()
        at = part.locate(ahead)
        draft, masked = self._drafter.draft(source, part.written, partial(self._is_enough, at))
        count = self._policy.count_ready(draft, part.last_draft, at)
        if case.has_only_capitals(extract_own_text(source)) and not case.is_all_capitals(source):
            count = 0  # it is an abbreviation, or the start of a sentence in capitals
        count, pieces = _unmask_opening(masked, draft, count)
        part.last_draft = draft[count:]
        if not count:
            return ()
        part.log_probability += sum(word.log_probability for word in draft[:count])
        output = self._add_output(source, pieces, at.words)
        return self._backend.restore_markup([source], [output])[0]

    def _is_enough(self, at: LivePosition, draft: list[DraftWord]) -> bool:
        """Return whether a growing draft reaches far enough beyond what could be written now."""
        # Its first token is not known yet, so the first word is taken to agree.
        ready = self._policy.count_ready(draft, draft[:1] + self._part.last_draft[1:], at)
        return len(draft) > ready + _LOOKAHEAD

    def _add_output(self, source: Segment, pieces: OutputPieces, read: int) -> Segment:
        """Record more of the part's translation, and return it in the source's case."""
        part, segment = self._part, join_output_pieces(pieces)
        is_opening = not part.written
        part.written += pieces
        part.delays += [read] * count_words(flatten_segment(segment))
        if is_opening:
            segment = case.restore_opening_case(source, strip_tags(segment), self._language)
        if case.is_all_capitals(source):
            segment = case.write_in_capitals(segment)
        return self._space_part(segment, True) if is_opening else segment

    def _space_part(self, opening: Segment, is_translated: bool) -> Segment:
        """Put the white space before a part's translation, unless it is the sentence's first."""
        spaced = self._assembler.add_sentence(self._part.words[0], opening, is_translated)
        return spaced if self._is_sentence_begun else opening

    def _close_part(self, ends_sentence: bool) -> Result:
        """Translate the rest of the part, and begin the next one."""
        part = self._part
        if ends_sentence and self._is_spoken and part.words[-1].text[-1:].isalnum():
            part.words.append(build_word("", (".",))._replace(size=0))
        result = self._finish_written() if part.written else self._translate_whole()
        if not ends_sentence:
            result = result._replace(segment=case.split_ending(result.segment, _FULL_STOP)[0])
        if part.delays and part.size and not part.had_backlog:
            self._policy.record_sentence(part.locate(), part.delays)
        self._part, self._is_sentence_begun = _Part(), not ends_sentence
        return result

    def _translate_whole(self) -> Result:
        """Translate a part of which nothing is written yet as any other sentence."""
        part = self._part
        (result,) = self._backend.translate([Request(Sentence(part.words))], self._options)
        part.written = _as_pieces(result.segment)
        part.delays = [part.size] * count_words(flatten_segment(result.segment))
        return result._replace(segment=self._space_part(result.segment, result.is_translated))

    def _finish_written(self) -> Result:
        """Search for the end of a translation whose opening is written, and put its tags in."""
        part = self._part
        source = strip_tags(join_words(part.words))
        ending = self._drafter.finish(source, part.written, self._options.beam)
        rest = case.restore_final_stop(source, ending.segment, self._language)
        segment = self._add_output(source, _as_pieces(rest), part.size)
        # The rest translates about as many of the last words as it has, and all that have tags.
        start = max(len(part.words) - count_words(flatten_segment(segment)), 0)
        tagged = part.words[min(start, part.find_first_tag() or start, len(part.words) - 1) :]
        (marked,) = self._backend.restore_markup([join_words(tagged)], [segment])
        has_lost_space = (
            flatten_segment(segment)[:1] == " " and not flatten_segment(marked)[:1].isspace()
        )
        segment = (" ", *marked) if has_lost_space else marked
        written = join_output_pieces(part.written)
        issues = ending.issues + self._coverage.find_gaps(source, written).issues
        total = part.log_probability + ending.log_probability
        return Result(segment, total / self._drafter.count_tokens(written), issues)


def _as_pieces(segment: Segment) -> OutputPieces:
    return [part if isinstance(part, str) else (part,) for part in segment]


def _unmask_opening(
    masked: MaskedSegment, draft: list[DraftWord], most: int
) -> tuple[int, OutputPieces]:
    """Unmask as many of a draft's first words as can stand alone, and return their count too."""
    texts = [word.text for word in draft]
    for count in range(most, 0, -1):
        if pieces := masked.unmask_opening("".join(texts[:count]), "".join(texts[count:])):
            return count, pieces
    return 0, []
