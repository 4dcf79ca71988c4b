"""The first stage: from text, or from a parsed segment, to words with all their spans."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from nmtkit.markup.masking import guess_spans, protect_literals
from nmtkit.markup.segment import Segment, Span, build_segment
from nmtkit.segment import extents
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.words import Chunk, Chunker, Word, build_word, build_words, normalize_text
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.records import check_word

LONG_WORD_ADVICE = "take it out of the text"  # the cure for a word that is too long
_CACHED = 50_000
_LONGEST_JOINED = 1000  # characters


class Scanner:
    """Finds terms, and with `protect` what is not language. It keeps nothing but caches."""

    def __init__(
        self,
        lexicon: Lexicon,
        glossary: Glossary | None = None,
        protect: bool = True,
        split: bool = True,
    ) -> None:
        self._lexicon, self._glossary = lexicon, glossary
        self._protect, self._split = protect, split
        terms = glossary.terms if glossary else []
        inside_terms = {a + b for term in terms if not term.isascii() for a, b in pairwise(term)}
        self.chunker = Chunker(lambda pair: pair not in inside_terms and lexicon.may_cut(pair))
        self._alone = lru_cache(_CACHED)(self._words_if_alone)
        self._words = lru_cache(_CACHED)(self._words_of)

    def __call__(self, segment: Segment, foresee: bool = True) -> list[Word]:
        """With `foresee`, a closing tag is seen however far away it is."""
        if len(segment) == 1 and isinstance(segment[0], str):
            return self._text(segment[0], foresee)
        return [word for group in self._groups(segment) for word in self._glued(group)]

    def _text(self, text: str, foresee: bool = True) -> list[Word]:
        return self.take(self.chunker.cut(text), True, extents.closed_tags(text * foresee))

    def _groups(self, segment: Segment) -> Iterator[list[Word]]:
        """The words and the parsed spans, grouped where nothing parts them."""
        group: list[Word] = []
        for part in segment:
            words = [build_word("", (part,))] if isinstance(part, Span) else self._text(part)
            for number, word in enumerate(words):
                if group and (number or word.space):
                    yield group
                    group = []
                group.append(word)
        if group:
            yield group

    def _glued(self, group: list[Word]) -> list[Word]:
        parts = self._with_literals(build_segment(part for word in group for part in word.parts))
        if len(group) == 1 and parts == group[0].parts:
            return group
        return build_words(group[0].space, parts, group[-1].goes_on)

    def take(self, chunks: list[Chunk], complete: bool, closed: set[str]) -> list[Word]:
        """The words of the first chunks, which are removed. The rest wait for more to come."""
        words: list[Word] = []
        taken = 0
        while taken < len(chunks):
            if alone := self._alone(chunks[taken]):
                words += alone
                taken += 1
                continue
            if not (longest := self._longest(chunks, taken, complete)):
                break
            chunk, end = longest
            ahead = [chunk, *chunks[end : end + extents.REACH - 1]]
            tags = "<" in chunk.text and extents.opens_tag(ahead, complete, closed)
            if tags is None:
                break
            words += self._words(chunk, tags)
            taken = end
        del chunks[:taken]
        return words

    def _longest(self, chunks: list[Chunk], start: int, complete: bool) -> tuple[Chunk, int] | None:
        """The chunk at `start` joined with those that belong to it, and where they end."""
        chunk, end = chunks[start], start + 1
        while len(chunk.text) < _LONGEST_JOINED:
            ahead = [chunk, *chunks[end : end + extents.REACH - 1]]
            count = extents.span_extent(ahead, complete) if self._protect else 1
            if count == 1 and self._glossary:
                count = extents.term_extent(ahead, complete, self._glossary)
                ahead = [one._replace(space=" ") for one in ahead]  # it counts only in code
            if count is None:
                return None
            if count == 1:
                break
            chunk = Chunk(chunk.space, extents.joined(ahead[:count]), ahead[count - 1].goes_on)
            end += count - 1
        return chunk, end

    def _words_if_alone(self, chunk: Chunk) -> Sequence[Word]:
        """A chunk's words, unless they depend on the chunks after it."""
        check_word(chunk.text, LONG_WORD_ADVICE)
        begins_term = self._glossary and self._glossary.may_go_on([normalize_text(chunk.text)])
        return () if begins_term or extents.OPENING.search(chunk.text) else self._words_of(chunk)

    def _with_literals(self, word: Segment) -> Segment:
        conventions = self._lexicon.conventions
        return (
            protect_literals(word, conventions.copied)
            if self._protect and conventions.copies
            else word
        )

    def _words_of(self, chunk: Chunk, tags: bool = False) -> Sequence[Word]:
        text = normalize_text(chunk.text)
        terms = self._glossary.find(text) if self._glossary else []
        protect = self._protect and not self._lexicon.translates(text.rstrip(".,;:!?"))
        parts = self._with_literals(guess_spans(text, terms, protect, tags))
        if text != chunk.text and not text:  # an invisible word is layout
            parts = (Span("void", chunk.text, guessed=True),)
        if self._split and parts != (text,):
            return build_words(chunk.space, parts, chunk.goes_on)
        return [build_word(chunk.space, parts, chunk.goes_on)]
