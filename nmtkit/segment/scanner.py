"""The scanner, which turns text into words and finds their protected spans and glossary terms.

Several chunks become one word if they belong together: a tag with attributes, a number such as
`1 000`, a path with spaces, or a term. Text may arrive live, so the functions that look ahead take
`complete`, which says that no more chunks will come. They return None while their answer depends
on a chunk that has not arrived.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, takewhile

from nmtkit.markup.masking import guess_spans, protect_literals
from nmtkit.markup.patterns import ARGUMENT, CLOSERS, OPENED, PATH_START, PROTECTED
from nmtkit.markup.segment import Segment, Span, build_segment
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.words import (
    Chunk,
    Chunker,
    Word,
    build_word,
    build_words,
    is_column_gap,
    normalise_text,
    split_before_spaces,
)
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.records import CACHE_SIZE, Memo, check_word

LONG_WORD_ADVICE = "take it out of the text"

_MAX_JOINED_LENGTH = 1000  # characters
_MAX_LOOKAHEAD, _MAX_SPAN_CHUNKS, _MAX_PATH_CHUNKS = 25, 16, 5
_MAY_OPEN_SPAN = re.compile(r"[<{`\\]|\d$|\(\*|\]\(")  # no other chunk begins a span with spaces
_LEADING_DIGITS, _DIGIT_GROUP = re.compile(r"(?<![\w.,:/])\d{1,3}$"), re.compile(r"\d{3}(?!\d)")
_CLOSING_TAG = re.compile(r"</([\w.-]+)>")


class Scanner:
    """Turns text into words. It keeps no state but caches, so lines and threads may share it.

    With `protect`, code, numbers and tags in plain text become spans. With `split`, a word is
    divided where only markup separates two sentences.
    """

    def __init__(
        self, lexicon: Lexicon, glossary: Glossary | None, protect: bool, split: bool
    ) -> None:
        self._lexicon, self._glossary = lexicon, glossary
        self._protect, self._split = protect, split
        self._protects_literals = protect and bool(lexicon.conventions.copies)
        terms = glossary.terms if glossary else []
        inside_terms = {a + b for term in terms if not term.isascii() for a, b in pairwise(term)}
        self.chunker = Chunker(lambda pair: pair not in inside_terms and lexicon.may_cut(pair))
        self._words_by_string = Memo(self._scan_string, CACHE_SIZE)
        self._scan_independent_cached = lru_cache(CACHE_SIZE)(self._scan_independent)
        self._scan_chunk_cached = lru_cache(CACHE_SIZE)(self._scan_chunk)
        self._merge_cached = lru_cache(CACHE_SIZE)(self._merge_adjacent)

    def scan(self, segment: Segment, look_ahead: bool = True) -> list[Word]:
        """Return a segment's words. With `look_ahead`, a closing tag counts at any distance."""
        if len(segment) == 1 and isinstance(segment[0], str):
            return self._scan_text(segment[0], look_ahead)
        words: list[Word] = []
        adjacent: list[Word | Span] = []  # the last words and spans, with no space between them
        for part in segment:
            if isinstance(part, Span):
                adjacent.append(part)
                continue
            scanned = self._scan_text(part)
            if adjacent and scanned and not scanned[0].space:
                adjacent.append(scanned.pop(0))
            if scanned:
                words += self._merge_cached(*adjacent)
                adjacent = [scanned.pop()]
            if self._protects_literals:
                scanned = [word for unmerged in scanned for word in self._merge_cached(unmerged)]
            words += scanned
        words += self._merge_cached(*adjacent)
        return words

    def take(self, chunks: list[Chunk], complete: bool, closed_tags: set[str]) -> list[Word]:
        """Remove the leading chunks that need no further input from a list, and return their words.

        `closed_tags` has the names of the tags that are known to be closed later in the line.
        """
        words: list[Word] = []
        taken = 0
        while taken < len(chunks):
            if independent := self._scan_independent_cached(chunks[taken]):
                words += independent
                taken += 1
                continue
            if not (joined := self._join_following(chunks, taken, complete)):
                break
            chunk, end = joined
            ahead = [chunk, *chunks[end : end + _MAX_LOOKAHEAD - 1]]
            is_tag = "<" in chunk.text and _has_closing_tag(ahead, complete, closed_tags)
            if is_tag is None:
                break
            words += self._scan_chunk_cached(chunk, is_tag)
            taken = end
        del chunks[:taken]
        return words

    def _scan_text(self, text: str, look_ahead: bool = True) -> list[Word]:
        """Return the words of a complete text that has no parsed spans."""
        # Most chunks do not depend on their neighbours, so one look-up each gives their words.
        strings = split_before_spaces(text)
        independent = list(takewhile(bool, map(self._words_by_string.__getitem__, strings)))
        words = list(chain.from_iterable(independent))
        if rest := "".join(strings[len(independent) :]):
            closed_tags = _find_closing_tags(text) if look_ahead else set()
            words += self.take(self.chunker.cut(rest), True, closed_tags)
        return words

    def _scan_string(self, string: str) -> Sequence[Word]:
        """Return the words of a string that is one independent chunk, and otherwise nothing."""
        chunk, *others = self.chunker.cut(string)
        return () if others else self._scan_independent_cached(chunk)

    def _merge_adjacent(self, *adjacent: Word | Span) -> Sequence[Word]:
        """Merge words and parsed spans that no space separates, and return the resulting words."""
        if not adjacent:
            return ()
        first, last = adjacent[0], adjacent[-1]
        nested = [item.parts if isinstance(item, Word) else (item,) for item in adjacent]
        parts = self._protect_literals(build_segment([part for inner in nested for part in inner]))
        if len(adjacent) == 1 and parts == nested[0]:
            return [first if isinstance(first, Word) else build_word("", parts)]
        space = first.space if isinstance(first, Word) else ""
        return build_words(space, parts, isinstance(last, Word) and last.goes_on)

    def _join_following(
        self, chunks: list[Chunk], start: int, complete: bool
    ) -> tuple[Chunk, int] | None:
        """Join the chunk at `start` with the rest of the span or term that it begins.

        Return the joined chunk, and the index of the first chunk after it.
        """
        chunk, end = chunks[start], start + 1
        while len(chunk.text) < _MAX_JOINED_LENGTH:
            ahead = [chunk, *chunks[end : end + _MAX_LOOKAHEAD - 1]]
            count = _count_span_chunks(ahead, complete) if self._protect else 1
            if count == 1 and self._glossary:
                count = _count_term_chunks(ahead, complete, self._glossary)
                ahead = [part._replace(space=" ") for part in ahead]  # spacing matters only in code
            if count is None:
                return None
            if count == 1:
                break
            chunk = Chunk(chunk.space, _join_chunks(ahead[:count]), ahead[count - 1].goes_on)
            end += count - 1
        return chunk, end

    def _scan_independent(self, chunk: Chunk) -> Sequence[Word]:
        """Return a chunk's words, or nothing if they may depend on the chunks after it."""
        check_word(chunk.text, LONG_WORD_ADVICE)
        if self._glossary and self._glossary.is_term_prefix([normalise_text(chunk.text)]):
            return ()
        return () if _MAY_OPEN_SPAN.search(chunk.text) else self._scan_chunk(chunk)

    def _scan_chunk(self, chunk: Chunk, is_tag: bool = False) -> Sequence[Word]:
        """Find a chunk's spans and build its words. With `is_tag`, any `<name>` in it is a tag."""
        text = normalise_text(chunk.text)
        terms = self._glossary.find_terms(text) if self._glossary else []
        protect = self._protect and not self._lexicon.translates(text.rstrip(".,;:!?"))
        parts = self._protect_literals(guess_spans(text, terms, protect, is_tag))
        if chunk.text and not text:  # an invisible word is layout
            parts = (Span("void", chunk.text, guessed=True),)
        if self._split and parts != (text,):
            return build_words(chunk.space, parts, chunk.goes_on)
        return (build_word(chunk.space, parts, chunk.goes_on),)

    def _protect_literals(self, parts: Segment) -> Segment:
        """Protect a quoted or emphasised word, if the model's corpus copies such words."""
        if not self._protects_literals:
            return parts
        return protect_literals(parts, self._lexicon.conventions.is_copied)


def _join_chunks(chunks: Sequence[Chunk]) -> str:
    return chunks[0].text + "".join(chunk.space + chunk.text for chunk in chunks[1:])


def _limit_to_column(
    chunks: Sequence[Chunk], complete: bool, limit: int = _MAX_LOOKAHEAD
) -> tuple[Sequence[Chunk], bool]:
    """Return up to `limit` chunks before the next column, and whether no more can join them."""
    for count, chunk in enumerate(chunks[1:limit], 1):
        if is_column_gap(chunk.space) or chunk.text in ("", "|"):
            return chunks[:count], True
    return chunks[:limit], complete or len(chunks) >= limit


def _count_span_chunks(chunks: Sequence[Chunk], complete: bool) -> int | None:
    """Count the chunks of the number, tag, code or path that the first chunk opens, or return 1."""
    text = chunks[0].text
    if _LEADING_DIGITS.search(text[-5:]):
        if len(chunks) == 1:
            return 1 if complete else None
        space, following, _ = chunks[1]
        is_narrow_gap = len(space) == 1 and not is_column_gap(space)
        return 2 if is_narrow_gap and _DIGIT_GROUP.match(following) else 1
    if opened := OPENED.search(text):
        for count, chunk in enumerate(chunks[1:_MAX_SPAN_CHUNKS], 2):
            if chunk.space.strip(" ") and is_column_gap(chunk.space):  # code may hold spaces
                return 1
            if CLOSERS[opened.lastgroup] in chunk.text:
                return count if _find_span_remainder(chunks[:count]) else 1
        return 1 if complete or len(chunks) >= _MAX_SPAN_CHUNKS else None
    if "\\" in text and PATH_START.search(text):  # nothing closes a Windows path
        chunks, complete = _limit_to_column(chunks, complete, _MAX_PATH_CHUNKS)
        return 1 + len(_find_span_remainder(chunks).split()) if complete else None
    return 1


def _find_span_remainder(chunks: Sequence[Chunk]) -> str:
    """Return the text that a span which begins in the first chunk covers after that chunk."""
    text, first_end = _join_chunks(chunks), len(chunks[0].text)
    spans = (match.span() for match in PROTECTED.finditer(text))
    return next((text[first_end:end] for start, end in spans if start < first_end < end), "")


def _count_term_chunks(chunks: Sequence[Chunk], complete: bool, glossary: Glossary) -> int | None:
    """Count the chunks of the longest term that begins in the first chunk, or return 1."""
    chunks, complete = _limit_to_column(chunks, complete)
    words, longest = [normalise_text(chunks[0].text)], 1
    while glossary.is_term_prefix(words):
        if len(words) == len(chunks):
            return longest if complete else None
        previous_end = len(" ".join(words))
        words.append(normalise_text(chunks[len(words)].text))
        terms = glossary.find_terms(" ".join(words))
        if any(term.start < len(words[0]) and term.end > previous_end for term in terms):
            longest = len(words)
    return longest


def _find_closing_tags(text: str) -> set[str]:
    return {name.lower() for name in _CLOSING_TAG.findall(text)} if "</" in text else set()


def _has_closing_tag(chunks: Sequence[Chunk], complete: bool, closed_tags: set[str]) -> bool | None:
    """Return whether a `<name>` in the first chunk is closed later, which makes it a tag.

    Without a closing tag it is an argument, as in `copy <file>`.
    """
    if not (names := {match["name"].lower() for match in ARGUMENT.finditer(chunks[0].text)}):
        return False
    chunks, complete = _limit_to_column(chunks, complete)
    if names & closed_tags or names & _find_closing_tags(_join_chunks(chunks)):
        return True
    return False if complete else None
