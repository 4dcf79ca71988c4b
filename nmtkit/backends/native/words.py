"""Turns one word into what a network reads, and what is kept from it. Results are cached."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from nmtkit.backends.native.casing import Casing
from nmtkit.backends.native.subwords import SubwordEncoder
from nmtkit.markup.masking import MaskedRun, classify_masked, split_masked_runs
from nmtkit.markup.segment import Segment, Span, flatten_segment
from nmtkit.models.config import ModelConfig
from nmtkit.text.patterns import UNSPACED, starts_with_unspaced_script
from nmtkit.text.sentence_ends import MASK
from nmtkit.text.tokenizer import Tokenizer, escape, unescape
from nmtkit.text.words import NEGATED, expand_contraction

_CACHED = 50_000
_MOST_SUBWORDS = 64  # in one word
_MARKS = regex.compile(r"[^\w\u200c\u200d-]")
_DASH = regex.compile(r"^[-–—]+(?=\p{Lu})")  # of dialogue
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_EVERYDAY = 400  # words


class WordPiece(NamedTuple):
    """`kind` is word, punctuation, unseen (punctuation), name, tag, or that of a protected span."""

    kind: str
    text: str  # a word's is in lower case
    ids: tuple[int, ...] = ()
    content: Segment = ()  # what the translation gets, unless the model translates it
    known: bool = True
    written: str = ""  # a word's capitals, where the model reads it without them


class WordContext(NamedTuple):
    """What the reading of a word depends on."""

    fold: bool = False  # its case says nothing, as in a heading
    first: bool = False  # of the words of its sentence
    following: str = "A"  # tells the tokeniser whether a full stop belongs to an abbreviation
    goes_on: bool = False
    quotes: str = ""  # those that are open
    protect: bool = True


class WordEncoder:
    def __init__(self, config: ModelConfig, encoder: SubwordEncoder, casing: Casing) -> None:
        assert config.languages
        self._encoder, self._casing = encoder, casing
        self._tokenizer = Tokenizer(config.languages[0])
        self._english, self._unknown = config.languages[0] == "en", config.vocabulary.unknown
        self._typography = str.maketrans(config.profile.typography)
        self.pieces = lru_cache(_CACHED)(self._pieces)

    def normalised(self, text: str) -> str:
        """With the quotes and other marks that the model's corpus has."""
        return text.translate(self._typography)

    def _pieces(self, word: Segment, *settings: bool | str) -> tuple[tuple[WordPiece, ...], str]:
        """The pieces, and the quotes that are open after them. `settings` are a `WordContext`."""
        context = WordContext._make(settings)
        pieces: list[WordPiece] = []
        quotes, runs = context.quotes, split_masked_runs(word)
        for run in runs:
            if isinstance(run, Span):
                pieces.append(WordPiece("tag", run.text, content=(run,)))
                continue
            tokens, quotes = self._tokens(run, context, quotes)
            masked = iter(run.masked)
            for number, token in enumerate(tokens, 1):
                if token == MASK:
                    content = next(masked)
                    pieces.append(
                        WordPiece(
                            classify_masked(content), flatten_segment(content), content=content
                        )
                    )
                    continue
                first = context.first and all(piece.kind != "word" for piece in pieces)
                goes_on = context.goes_on and run is runs[-1] and number == len(tokens)
                pieces += self._read(token, context._replace(first=first, goes_on=goes_on))
        if context.protect and sum([len(piece.ids) or 1 for piece in pieces]) > _MOST_SUBWORDS:
            return (
                WordPiece("name", flatten_segment(word), (), word, False),
            ), context.quotes  # it is no word
        return tuple(pieces), quotes

    def _tokens(self, run: MaskedRun, context: WordContext, quotes: str) -> tuple[list[str], str]:
        if run.text.isalpha() and run.text.isascii():
            return [run.text], quotes
        text = _DASH.sub(lambda dash: f"{dash[0]} ", self.normalised(run.text))
        if self._english:
            text = NEGATED.sub(self._spelled_out, text)
        tokens: list[str] = []
        for word in text.split():
            cut, quotes = self._tokenizer.word(word, context.following, quotes)
            for token in map(unescape, cut.split(" ")):
                tokens += self._parts(token, context.protect)
        return tokens, quotes

    def _spelled_out(self, contraction: re.Match[str]) -> str:
        """A contraction stays where the corpus speaks so."""
        if all(self._casing.is_everyday(word, _EVERYDAY) for word in ("don", contraction[1])):
            return contraction[0]
        text = expand_contraction(contraction)
        joined = text.replace(" ", "")
        return joined if joined.lower() == "cannot" and self._casing.knows(joined) else text

    def _parts(self, token: str, protect: bool) -> list[str]:
        """A token cut at masks, dashes and marks that the model never saw, which spoil a word."""
        if len(token) == 1 or not (protect or MASK in token):
            return [token]
        marks = {mark for mark in _MARKS.findall(token) if mark not in self._encoder.alphabet}
        if not marks and MASK not in token and "—" not in token:
            return [token]
        cuts = regex.escape("".join(sorted(marks - set("'\"&") | {"—"})))
        return [part for part in regex.split(rf"-?({MASK})-?|([{cuts}]+)", token) if part]

    def _read(self, token: str, context: WordContext) -> Iterator[WordPiece]:
        if not any(map(str.isalnum, token)):
            ids = self._encoder.word(escape(token))
            yield WordPiece("unseen" if self._unknown in ids else "punctuation", token, ids)
        elif context.protect and _UNSPACED.search(token):
            runs = self._encoder.runs(token)
            for number, (run, seen) in enumerate(runs, 1):
                ids = self._encoder.word(escape(run), context.goes_on or number < len(runs))
                yield (
                    WordPiece("word", run, ids)
                    if seen
                    else WordPiece("name", run, (), (run,), False)
                )
        else:
            yield self._word(token, context)

    def _word(self, token: str, context: WordContext) -> WordPiece:
        casing = self._casing
        known = (
            not token[0].isalpha()
            or bool(starts_with_unspaced_script(token))
            or casing.knows(token)
        )
        says_nothing = context.first or context.fold
        if context.protect and token[0].isupper() and casing.is_name(token, says_nothing):
            return WordPiece("name", token, (), (token,), known)
        form = self._form(token, known, context)
        for spelling in (form, form.lower()):
            ids = self._encoder.word(escape(spelling), context.goes_on)
            if self._unknown not in ids:
                return WordPiece("word", token.lower(), ids, (), known, token * (spelling != token))
        return WordPiece("name" if context.protect else "word", token, ids, (token,), known=False)

    def _form(self, token: str, known: bool, context: WordContext) -> str:
        """The word in the case that the model knows."""
        casing, form = self._casing, token
        if context.fold and not (context.first and token.istitle()):
            form = casing.usual(token)
        elif known and token[0].isupper() and not casing.has_form(token):
            shouted = token.isupper() and len(token) > 1
            form = casing.usual(token) if shouted or not context.first else token
        return casing.opening(form) if context.first else form
