"""Turns one chunk into what the model reads, and what is kept from it. Results are cached."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from nmtkit.models.config import ModelConfig
from nmtkit.text.records import Memo
from nmtkit.text.scripts import UNSPACED, unspaced
from nmtkit.text.tokenizer import Tokenizer, escape, unescape
from nmtkit.translate.network.casing import Casing
from nmtkit.translate.segmented import SubwordEncoder
from nmtkit.translate.source.glossary import Glossary
from nmtkit.translate.source.joining import OPENING
from nmtkit.translate.source.things import MASK, Masked, Run, Thing, clean, mask

_CACHED = 50_000
_MOST_SUBWORDS = 64  # in one chunk
_LETTERS = regex.compile(rf"(?V1)[[\p{{L}}\p{{M}}]--[{MASK}]]+")
# Small letters that the tokeniser never cuts, and too few to be too many subwords.
_PLAIN_WORD = regex.compile(r"(?V1)[[a-zß-ſơưḁ-ỹά-ώа-џ]&&\p{Ll}]{1,32}")
_MARKS = regex.compile(r"[^\w\u200c\u200d-]")
_DASH = regex.compile(r"^[-–—]+(?=\p{Lu})")  # of dialogue
_UNIT = regex.compile(r"[\p{Sc}°]")
_UNSPACED = regex.compile(f"[{UNSPACED}]")


class Piece(NamedTuple):
    """`kind` is word, punctuation, unseen (punctuation), name, or the kind of a `Thing`."""

    kind: str
    text: str
    ids: tuple[int, ...] = ()
    known: bool = True
    shouted: bool = False  # a word in capitals among others that are not


class Style(NamedTuple):
    """How a chunk is to be read."""

    fold: bool = False  # its case says nothing, as in a heading
    first: bool = False  # of the words of its sentence
    following: str = "A"  # tells the tokeniser whether a full stop belongs to an abbreviation
    goes_on: bool = False
    quotes: str = ""  # those that are open
    markup: bool = False  # a word in angle brackets is a tag, whatever its name


class Look(NamedTuple):
    """What can be told of a chunk without its neighbours."""

    masked: Masked
    word: str  # its first run of letters
    case: str  # of its letters: lower, upper, title, or none where it has no cased letter
    ornament: bool  # it is an emoji, an arrow or the like, and nothing else
    plain: bool  # it can neither end a sentence nor belong with the next chunk


class Analyser:
    def __init__(
        self,
        config: ModelConfig,
        tokenizer: Tokenizer,
        encoder: SubwordEncoder,
        glossary: Glossary | None,
        protect: bool,
    ) -> None:
        self._config, self._tokenizer, self._encoder = config, tokenizer, encoder
        self._glossary, self._protect = glossary, protect
        self._typography = str.maketrans(config.profile.typography)
        self.casing = Casing(config, lambda word: len(encoder.word(escape(word))))
        self.look = lru_cache(_CACHED)(self._look)
        self.pieces = lru_cache(_CACHED)(self._pieces)
        self.plain_words = Memo(self._plain_word, _CACHED)

    def normalised(self, text: str) -> str:
        """With the quotes and other marks that the model's corpus has."""
        return text.translate(self._typography)

    def _plain_word(self, text: str) -> Piece | None:
        """The piece for a word in lower case that reads the same wherever it is but first."""
        if not (_PLAIN_WORD.fullmatch(text) and self.normalised(text) == text):
            return None
        if self._glossary and (self._glossary.find(text) or self._glossary.may_go_on([text])):
            return None
        piece = self._word(text, fold=False, first=False, goes_on=False)
        folded = len(text) == 1 and self.casing.usual(text) != text  # as it would be in a title
        return piece if piece.kind == "word" and not folded else None

    def _look(self, text: str, markup: bool = False) -> Look:
        text = clean(text)
        # A word such as 3rd or iPhone that is common enough to be one subword has a translation.
        core = text.rstrip(".,;:!?")
        learned = core.isalnum() and not core.isdigit() and core in self._config.vocabulary.ids
        masked = mask(text, self._glossary, self._protect and not learned, markup)
        runs = _LETTERS.findall(masked.bare)
        letters = "".join(runs)
        case = "lower" if letters[:1].islower() else "title" if letters[:1].isupper() else "none"
        case = "upper" if letters.isupper() else case
        symbol = masked.bare == MASK and masked.things()[0].kind == "symbol"
        ornament = symbol and not _UNIT.search(text)
        ends = masked.stop or masked.cut or ornament or not masked.bare or text == "|"
        joins = OPENING.search(text) or (self._glossary and self._glossary.may_go_on([text]))
        return Look(masked, runs[0] if runs else "", case, ornament, not (ends or joins))

    def _pieces(self, text: str, style: Style) -> tuple[tuple[Piece, ...], str]:
        """The pieces, and the quotes that are open after them."""
        pieces: list[Piece] = []
        look = self.look(text, True) if style.markup else self.look(text)  # as they are cached
        first, quotes, parts = style.first, style.quotes, look.masked.parts
        for part in parts:
            if isinstance(part, Thing):
                pieces.append(Piece(*part))
                continue
            tokens, quotes = self._tokens(part, style.following, quotes)
            things = iter(part.things)
            for number, token in enumerate(tokens, 1):
                if token == MASK:
                    pieces.append(Piece(*next(things)))
                    continue
                goes_on = style.goes_on and part is parts[-1] and number == len(tokens)
                pieces += self._read(token, style.fold, first, goes_on)
                first = first and pieces[-1].kind != "word"
        if self._protect and sum([len(piece.ids) or 1 for piece in pieces]) > _MOST_SUBWORDS:
            return (Piece("name", clean(text), known=False),), style.quotes  # it is no word
        return tuple(pieces), quotes

    def _tokens(self, run: Run, following: str, quotes: str) -> tuple[list[str], str]:
        tokens: list[str] = []
        for word in _DASH.sub(lambda dash: f"{dash[0]} ", self.normalised(run.text)).split():
            cut, quotes = self._tokenizer.word(word, following, quotes)
            for token in map(unescape, cut.split(" ")):
                tokens += [token] if token.isalpha() and MASK not in token else self._parts(token)
        return tokens, quotes

    def _parts(self, token: str) -> list[str]:
        """A token cut at masks, dashes and marks that the model never saw, which spoil a word."""
        if len(token) == 1 or not (self._protect or MASK in token):
            return [token]
        marks = {mark for mark in _MARKS.findall(token) if mark not in self._encoder.alphabet}
        if not marks and MASK not in token and "—" not in token:
            return [token]
        cuts = regex.escape("".join(sorted(marks - set("'\"&") | {"—"})))
        return [part for part in regex.split(rf"-?({MASK})-?|([{cuts}]+)", token) if part]

    def _read(self, token: str, fold: bool, first: bool, goes_on: bool) -> Iterator[Piece]:
        if not any(map(str.isalnum, token)):
            ids = self._encoder.word(escape(token))
            seen = self._config.vocabulary.unknown not in ids
            yield Piece("punctuation" if seen else "unseen", token, ids)
        elif self._protect and _UNSPACED.search(token):
            runs = self._encoder.runs(token)
            for number, (run, seen) in enumerate(runs, 1):
                ids = self._encoder.word(escape(run), goes_on or number < len(runs))
                yield Piece("word", run, ids) if seen else Piece("name", run, known=False)
        else:
            yield self._word(token, fold, first, goes_on)

    def _word(self, token: str, fold: bool, first: bool, goes_on: bool) -> Piece:
        casing, form, shouted = self.casing, token, False
        lettered = token[0].isalpha() and not unspaced(token)
        known = not lettered or casing.knows(token)
        if self._protect and token[0].isupper() and casing.is_name(token, first or fold):
            return Piece("name", token, known=known)
        if fold and not (first and token.istitle()):
            form = casing.usual(token)
        elif known and token[0].isupper() and not casing.has_form(token):
            shouted = token.isupper() and len(token) > 1
            form = casing.usual(token) if shouted or not first else token
        if first:
            form = casing.opening(form)
        for spelling in (form, form.lower()):
            ids = self._encoder.word(escape(spelling), goes_on)
            if self._config.vocabulary.unknown not in ids:
                return Piece("word", token.lower(), ids, known, shouted)
        return Piece("name" if self._protect else "word", token, ids, known=False)
