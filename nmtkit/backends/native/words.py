"""Encodes one source word for a network: in the case that it knows, or as a name to be copied."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from nmtkit.backends.native.subwords import SubwordEncoder
from nmtkit.markup.masking import MaskedRun, classify_masked, split_masked_runs
from nmtkit.markup.segment import Segment, Span, flatten_segment
from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import Profile, hash_word
from nmtkit.text.patterns import UNSPACED, starts_with_unspaced_script
from nmtkit.text.records import CACHE_SIZE
from nmtkit.text.sentence_ends import MASK
from nmtkit.text.tokenizer import Tokenizer, escape, unescape
from nmtkit.text.words import NEGATED, expand_contraction

_MAX_SUBWORDS = 64  # anything longer is no word
_MARKS = regex.compile(r"[^\w\u200c\u200d-]")
_DIALOGUE_DASH = regex.compile(r"^[-–—]+(?=\p{Lu})")
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_EVERYDAY = 400  # a contraction among this many commonest words is the corpus's own
_SHORTEST_STEM, _LONGEST_ENDING = 4, 3


class Truecaser:
    """Knows which words a model's corpus had, and in which case it wrote them."""

    def __init__(self, profile: Profile, count_subwords: Callable[[str], int]) -> None:
        self._profile, self._count_subwords = profile, count_subwords
        self._spellings: dict[str, tuple[str, ...]] = {}
        for word in profile.words:
            self._spellings[word.lower()] = (*self._spellings.get(word.lower(), ()), word)

    def _list_spellings(self, word: str) -> tuple[str, ...]:
        """List the ways in which the corpus capitalises a word, the usual one first."""
        lower = word.lower()
        return self._spellings.get(lower) or tuple(
            "".join(c.upper() if i in capitals else c for i, c in enumerate(lower))
            for capitals in self._profile.rare_words.get(hash_word(lower), ())
        )

    def knows(self, word: str) -> bool:
        """Say whether a word was seen in training, in any case."""
        most = self._profile.known_subwords
        return bool(
            self._list_spellings(word) or (most and self._count_subwords(word.lower()) <= most)
        )

    def has_spelling(self, word: str) -> bool:
        """Say whether the corpus has a word with exactly these capitals."""
        return word in self._list_spellings(word)

    def truecase(self, word: str, default: str = "") -> str:
        """Return a word in its usual case. An unknown one becomes `default`, or lower case."""
        spellings = self._list_spellings(word)
        return spellings[0] if spellings else default or word.lower()

    def is_everyday(self, word: str, among: int) -> bool:
        """Say whether a word is `among` the commonest, and usually in lower case."""
        return (
            self._profile.ranks.get(word.lower(), among) < among and self.truecase(word).islower()
        )

    def truecase_opening(self, word: str) -> str:
        """Spell a sentence's first word as the corpus would, unless that takes more subwords."""
        share, lower = self._profile.capitalised, word.lower()
        if share < 0.05:
            return self.truecase(word)
        if share > 0.8 and word == lower:
            word = word[0].upper() + word[1:]
        is_plain = self._profile.lowers_openings and self._list_spellings(word)[:1] == (lower,)
        if is_plain and self._count_subwords(lower) < self._count_subwords(word):
            return lower
        return word

    def is_name(self, word: str, first: bool) -> bool:
        """Say whether a capitalised word should be copied, since the model could only garble it.

        With `first`, its place or a heading would give it a capital in any case.
        """
        profile, lower = self._profile, word.lower()
        if profile.names_copied < 0.5 or self._count_subwords(self.truecase(word, word)) == 1:
            return False
        if not self.knows(word):
            return not (first and self._has_known_stem(lower))
        if self.truecase(word).islower():
            return False
        if translations := profile.translations.get(lower):
            return translations[0] == lower
        return profile.rare_copied.get(hash_word(word), not first)

    def _has_known_stem(self, word: str) -> bool:
        """Say whether a word is an ordinary known one with an ending, or holds one by a hyphen."""
        lengths = range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word))
        stems = [word[:length] for length in lengths] + word.split("-")
        return any(form.islower() for stem in stems for form in self._list_spellings(stem)[:1])


class WordPiece(NamedTuple):
    """A part of a source word: a token that the network reads, or something kept from it."""

    kind: str  # word, punctuation, unseen (punctuation), name, tag, or that of a protected span
    text: str  # a word's is in lower case
    ids: tuple[int, ...] = ()
    content: Segment = ()  # what the translation gets, unless the model translates it
    known: bool = True
    written: str = ""  # a word with its capitals, where the model reads it without them


class WordContext(NamedTuple):
    """What the encoding of a word depends on, besides the word."""

    ignores_case: bool = False  # its case says nothing, as in a heading
    first: bool = False  # of the words of its sentence
    following: str = "A"  # tells the tokeniser whether a full stop belongs to an abbreviation
    goes_on: bool = False
    quotes: str = ""  # those that are open
    protect: bool = True


class WordEncoder:
    """Tokenises, truecases and segments source words. `encode` caches its results."""

    def __init__(self, config: ModelConfig, subwords: SubwordEncoder, truecaser: Truecaser) -> None:
        assert config.languages
        self._subwords, self._truecaser = subwords, truecaser
        self._tokenizer = Tokenizer(config.languages[0])
        self._is_english, self._unknown = config.languages[0] == "en", config.vocabulary.unknown
        self._typography = str.maketrans(config.profile.typography)
        self.encode = lru_cache(CACHE_SIZE)(self._encode)
        self.encode_plain_word = lru_cache(CACHE_SIZE)(self._encode_plain_word)

    def _encode_plain_word(self, text: str) -> WordPiece | None:
        """Encode a run of letters inside a sentence, if it is just one known word to the model."""
        pieces, _ = self._encode((text,), *WordContext())
        return (
            pieces[0] if len(pieces) == 1 and pieces[0].kind == "word" and pieces[0].known else None
        )

    def normalise(self, text: str) -> str:
        """Replace quotes and other marks by those that the model's corpus has."""
        return text.translate(self._typography)

    def _encode(self, word: Segment, *settings: bool | str) -> tuple[tuple[WordPiece, ...], str]:
        """Return a word's pieces, and the quotes that are open after it.

        `settings` are the fields of a `WordContext`, which is built only where the cache misses.
        """
        context = WordContext._make(settings)
        pieces: list[WordPiece] = []
        quotes, runs = context.quotes, split_masked_runs(word)
        for run in runs:
            if isinstance(run, Span):
                pieces.append(WordPiece("tag", run.text, content=(run,)))
                continue
            tokens, quotes = self._tokenize(run, context, quotes)
            masked = iter(run.masked)
            for number, token in enumerate(tokens, 1):
                if token == MASK:
                    spans = next(masked)
                    pieces.append(
                        WordPiece(classify_masked(spans), flatten_segment(spans), (), spans)
                    )
                    continue
                first = context.first and all(piece.kind != "word" for piece in pieces)
                goes_on = context.goes_on and run is runs[-1] and number == len(tokens)
                pieces += self._encode_token(token, context._replace(first=first, goes_on=goes_on))
        if context.protect and sum([len(piece.ids) or 1 for piece in pieces]) > _MAX_SUBWORDS:
            return (WordPiece("name", flatten_segment(word), (), word, False),), context.quotes
        return tuple(pieces), quotes

    def _tokenize(self, run: MaskedRun, context: WordContext, quotes: str) -> tuple[list[str], str]:
        """Cut the text between two tags into tokens, and follow which quotes are open."""
        if run.text.isalpha() and run.text.isascii():
            return [run.text], quotes
        text = _DIALOGUE_DASH.sub(lambda dash: f"{dash[0]} ", self.normalise(run.text))
        if self._is_english:
            text = NEGATED.sub(self._expand_negation, text)
        tokens: list[str] = []
        for word in text.split():
            cut, quotes = self._tokenizer.tokenize_word(word, context.following, quotes)
            for token in map(unescape, cut.split(" ")):
                tokens += self._split_at_marks(token, context.protect)
        return tokens, quotes

    def _expand_negation(self, contraction: re.Match[str]) -> str:
        """Write a contraction such as `isn't` in full, unless the corpus itself often has it."""
        if all(self._truecaser.is_everyday(word, _EVERYDAY) for word in ("don", contraction[1])):
            return contraction[0]
        text = expand_contraction(contraction)
        joined = text.replace(" ", "")
        return joined if joined.lower() == "cannot" and self._truecaser.knows(joined) else text

    def _split_at_marks(self, token: str, protect: bool) -> list[str]:
        """Cut a token at masks, dashes and marks that the model never saw, which spoil a word."""
        if len(token) == 1 or not (protect or MASK in token):
            return [token]
        marks = {mark for mark in _MARKS.findall(token) if mark not in self._subwords.alphabet}
        if not marks and MASK not in token and "—" not in token:
            return [token]
        cuts = regex.escape("".join(sorted(marks - set("'\"&") | {"—"})))
        return [part for part in regex.split(rf"-?({MASK})-?|([{cuts}]+)", token) if part]

    def _encode_token(self, token: str, context: WordContext) -> Iterator[WordPiece]:
        """Yield the pieces of a punctuation mark, of text without spaces, or of a word."""
        if not any(map(str.isalnum, token)):
            ids = self._subwords.encode_word(escape(token))
            yield WordPiece("unseen" if self._unknown in ids else "punctuation", token, ids)
        elif context.protect and _UNSPACED.search(token):
            runs = self._subwords.split_by_alphabet(token)
            for number, (run, is_seen) in enumerate(runs, 1):
                if is_seen:
                    goes_on = context.goes_on or number < len(runs)
                    yield WordPiece("word", run, self._subwords.encode_word(escape(run), goes_on))
                else:
                    yield WordPiece("name", run, (), (run,), known=False)
        else:
            yield self._encode_word_or_name(token, context)

    def _encode_word_or_name(self, token: str, context: WordContext) -> WordPiece:
        """Encode a token in the case that the model knows, or mark it as a name to be copied."""
        truecaser, must_have_capital = self._truecaser, context.first or context.ignores_case
        known = (
            not token[0].isalpha()
            or bool(starts_with_unspaced_script(token))
            or truecaser.knows(token)
        )
        if context.protect and token[0].isupper() and truecaser.is_name(token, must_have_capital):
            return WordPiece("name", token, (), (token,), known)
        form = self._choose_case(token, known, context)
        for spelling in (form, form.lower()):
            ids = self._subwords.encode_word(escape(spelling), context.goes_on)
            if self._unknown not in ids:
                written = "" if spelling == token else token
                return WordPiece("word", token.lower(), ids, (), known, written)
        return WordPiece("name" if context.protect else "word", token, ids, (token,), known=False)

    def _choose_case(self, token: str, known: bool, context: WordContext) -> str:
        """Spell a word with the capitals that the model would expect in this place."""
        truecaser, form = self._truecaser, token
        if context.ignores_case and not (context.first and token.istitle()):
            form = truecaser.truecase(token)
        elif known and token[0].isupper() and not truecaser.has_spelling(token):
            is_in_capitals = token.isupper() and len(token) > 1
            form = truecaser.truecase(token) if is_in_capitals or not context.first else token
        return truecaser.truecase_opening(form) if context.first else form
