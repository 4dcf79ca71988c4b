"""A sentence as a network reads it, with all that was taken out and must go back in.

Chooses the token that the model reads in place of something that it must only move.

In order of choice: the text itself, where the model has learned to copy it; a trained
placeholder; and in a version 1 model, which has none, a word that it nearly always copies.
A term is read in the target language, so that the words around it can agree with it.

Puts one sentence together from the pieces of its words.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from nmtkit.backends.native.words import WordPiece
from nmtkit.markup.segment import Segment, Span, flatten_segment, list_spans
from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import PLAIN_TYPOGRAPHY
from nmtkit.search.constraints import MAX_CONSTRAINTS, PlaceholderConstraint
from nmtkit.segment.tags import InlineTag
from nmtkit.segment.words import Word
from nmtkit.text.bpe import MARKER
from nmtkit.text.patterns import CLOSING_MARKS
from nmtkit.text.tokenizer import escape


@dataclass(slots=True)
class EncodedSentence:
    """While its words are still arriving, the search may read only the first `ready` ids."""

    source: list[Word] = field(default_factory=list)
    lead: list[str | Span] = field(default_factory=list)  # what stands before its first token
    ids: list[int] = field(default_factory=list)
    ready: int = 0
    closed: bool = False
    slots: list[PlaceholderConstraint] = field(default_factory=list)
    originals: list[Segment] = field(default_factory=list)  # what each slot stands for
    tags: list[InlineTag] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # of its tokens, as `Token` has them
    starts: list[int] = field(default_factory=list)  # where each token begins in `ids`
    words: int = 0  # the tokens that the model is to translate
    unknown: list[str] = field(default_factory=list)  # words that it never saw
    shouted: list[str] = field(default_factory=list)  # the keys of words in capitals among others
    names: dict[str, str] = field(default_factory=dict)  # as they are written, by their keys
    case: str = ""  # upper, or else title or lower by its first letter, if that says anything
    curly_quotes: bool = False
    stop: str = ""  # the punctuation that ends it

    def add(self, key: str, ids: tuple[int, ...]) -> None:
        self.keys.append(key)
        self.starts.append(len(self.ids))
        self.ids += ids


def slot_key(number: int) -> str:
    """A slot's key, on both sides."""
    return f"\0{number}"


_FEW = 4  # placeholders; with no more, neighbours must share one
_FUNCTION_WORDS, _FUNCTION_LETTERS = 100, 3  # among the commonest target words, the short ones


class PlaceholderTokens:
    def __init__(self, config: ModelConfig, encode_target: Callable[[str], list[int]]) -> None:
        self._encode_target, self._reads_terms = encode_target, config.profile.reads_terms
        self._vocabulary = vocabulary = config.vocabulary
        self._foreign = frozenset(vocabulary.target_only)
        self._copied = frozenset(config.profile.copied)
        words = [word for word in config.stand_ins if not word.isdigit()]
        numbers = [word for word in config.stand_ins if word.isdigit() and word != "1"]
        # A year brings its own associations along, so small numbers serve where there are any.
        numbers = [number for number in numbers if len(number) < 3] or numbers
        self._copies = vocabulary.of_kind("copy") or vocabulary.encode(words or numbers)
        self._numbers = vocabulary.of_kind("number") or vocabulary.encode(numbers) or self._copies
        self._has_small = any(len(number) < 3 for number in numbers)
        self.are_few = len(vocabulary.of_kind("copy")) <= _FEW

    def itself(self, piece: WordPiece) -> int | None:
        """The token that spells it, if the model is to read that."""
        vocabulary = self._vocabulary
        token = vocabulary.ids.get(escape(piece.text), vocabulary.unknown)
        shared = vocabulary.first_word <= token < vocabulary.outputs and token not in self._foreign
        if vocabulary.placeholders:
            copies = piece.text in self._copied
        else:
            copies = not (piece.kind == "number" and self._has_small) or token in self._numbers
        return token if shared and copies and piece.kind != "term" else None

    def add(self, sentence: EncodedSentence, piece: WordPiece) -> bool:
        """Append a slot for it, unless the model has no token for one."""
        if piece.kind == "term" and self._add_term(sentence, piece):
            return True
        number = piece.kind == "number" or (
            not self._vocabulary.placeholders and piece.text[0].isdigit()
        )
        token, pool = self.itself(piece), self._numbers if number else self._copies
        if len(sentence.slots) == MAX_CONSTRAINTS or (token is None and not pool):
            return False
        if token is None:
            token = min(pool, key=sentence.ids.count)
        sentence.slots.append(
            PlaceholderConstraint(token, len(sentence.ids), _begun_by(token, sentence))
        )
        sentence.originals.append(())
        sentence.add(slot_key(len(sentence.slots) - 1), (token,))
        self.extend(sentence, piece.content)
        return True

    def _add_term(self, sentence: EncodedSentence, piece: WordPiece) -> bool:
        """Append a slot for each of its subwords, if the model can read and write it."""
        translated = list_spans(piece.content)[0].name != piece.text
        ids = self._encode_target(piece.text) if self._reads_terms and translated else []
        first = len(sentence.slots)
        if not ids or first + len(ids) > MAX_CONSTRAINTS or not self._can_write(ids):
            return False
        after, position = _begun_by(ids[0], sentence), len(sentence.ids) + len(ids) - 1
        for part, token in enumerate(ids, 1):
            sentence.slots.append(PlaceholderConstraint(token, position, after, part))
            sentence.originals.append(piece.content if part == 1 else ())
            after = 1 << len(sentence.slots) - 1
        sentence.add(slot_key(first), tuple(ids))
        return True

    def _can_write(self, term: list[int]) -> bool:
        """Its first token begins it, so that must not be a word which any sentence may need."""
        vocabulary = self._vocabulary
        common = term[0] < vocabulary.first_word + _FUNCTION_WORDS
        function_word = common and len(vocabulary.tokens[term[0]]) <= _FUNCTION_LETTERS
        in_pieces = vocabulary.tokens[term[0]].endswith(MARKER)
        return max(term) < vocabulary.outputs and (in_pieces or len(term) == 1 or not function_word)

    def extend(self, sentence: EncodedSentence, content: Segment) -> None:
        """Let the last slot stand for this too."""
        if _keeps_order(content):
            earlier = enumerate(sentence.originals[:-1])
            after = sum(1 << n for n, other in earlier if _keeps_order(other))
            sentence.slots[-1] = sentence.slots[-1]._replace(after=sentence.slots[-1].after | after)
        sentence.originals[-1] += content


def _begun_by(token: int, sentence: EncodedSentence) -> int:
    """A bit for each slot that this token would fill first."""
    slots = enumerate(sentence.slots)
    return sum(1 << n for n, slot in slots if slot.token == token and slot.part < 2)


def _keeps_order(content: Segment) -> bool:
    return any(span.ordered for span in list_spans(content))


_OPENERS = {closer: opener for opener, closer in CLOSING_MARKS.items()}
_CURLY = frozenset("“”„")
_LONGEST_SLOT = 1000  # characters; neighbours are joined up to this
STRAIGHT = str.maketrans(
    {mark: PLAIN_TYPOGRAPHY[mark] for mark in PLAIN_TYPOGRAPHY.keys() & {*CLOSING_MARKS, *_OPENERS}}
)


class Builder:
    """`outside` lists the quotes and brackets that opened before the sentence's first token."""

    def __init__(self, placeholders: PlaceholderTokens, outside: list[str]) -> None:
        self.sentence = EncodedSentence()
        self._placeholders, self._outside = placeholders, outside
        self._growing = ""  # the kind of the last piece, if its slot may take the next one too
        self._inner = 0  # brackets that the model has seen open

    def add(self, word: Word, pieces: tuple[WordPiece, ...]) -> None:
        sentence = self.sentence
        space = word.space if sentence.source else ""
        sentence.source.append(word)
        for piece in pieces:
            if piece.kind == "word":
                self._add_word(piece)
            elif piece.kind == "tag":
                (tag,) = piece.content
                assert isinstance(tag, Span)
                self._add_tag(piece.content, tag.kind, tag.name, space, piece is pieces[-1])
            elif piece.kind in ("punctuation", "unseen"):
                self._add_punctuation(piece, word, space, piece is pieces[-1])
            else:
                self._add_protected(piece, space)
            space = ""
        if sentence.words:
            sentence.ready = len(sentence.ids) - bool(self._growing)

    def close(self) -> None:
        sentence = self.sentence
        if not (sentence.words and sentence.ids):  # there is nothing for the model to translate
            sentence.ids, sentence.slots, sentence.words = [], [], 0
        sentence.ready, sentence.closed = len(sentence.ids), True

    def _add_word(self, piece: WordPiece) -> None:
        sentence = self.sentence
        if not piece.known:
            sentence.unknown.append(piece.text)
        sentence.add(piece.text, piece.ids)
        sentence.words += 1
        self._growing = ""

    def _add_punctuation(self, piece: WordPiece, word: Word, space: str, last: bool) -> None:
        """The model gets it, unless it is a quote or a bracket around the whole, or unseen."""
        sentence, mark = self.sentence, piece.text
        sentence.curly_quotes |= not _CURLY.isdisjoint(word.bare)
        if not sentence.keys and not mark.startswith(("¿", "¡")):
            if mark in CLOSING_MARKS:
                self._outside[:] = [*self._outside[-8:], mark.translate(STRAIGHT)]
            sentence.lead += space, _as_written(mark, word.bare, first=True)
            return
        closes = mark in _OPENERS and not (space and mark in "\"'") and not self._inner
        if closes and self._outside[-1:] == [_OPENERS[mark].translate(STRAIGHT)]:
            self._outside.pop()
            written = _as_written(mark, word.bare, first=False)
            self._add_tag((written,), "close", _OPENERS.get(written, written), space, last)
        elif piece.kind == "punctuation":
            self._inner = max(0, self._inner + (mark in "([") - (mark in ")]"))
            sentence.add(mark, piece.ids)
            self._growing = ""
        elif mark in _OPENERS and not space:
            self._add_tag((mark,), "close", _OPENERS[mark], space, last)
        else:
            self._add_tag((mark,), "open" if mark in CLOSING_MARKS else "void", mark, space, last)

    def _add_tag(self, content: Segment, kind: str, name: str, space: str, last: bool) -> None:
        sentence = self.sentence
        if sentence.keys:
            sentence.tags.append(
                InlineTag(content, kind, name, len(sentence.keys), bool(space), last)
            )
            self._growing = ""
        else:
            sentence.lead += space, *content

    def _add_protected(self, piece: WordPiece, space: str) -> None:
        sentence, placeholders = self.sentence, self._placeholders
        if not piece.known:
            sentence.unknown.append(piece.text)
        if piece.kind == "term":  # unlike other spans, it is translated
            sentence.words = sentence.words or 1
        grows = piece.kind != "term" and placeholders.itself(piece) is None
        if grows and self._joins(piece):
            placeholders.extend(sentence, (space, *piece.content))
        elif placeholders.add(sentence, piece):
            self._growing = piece.kind if grows else ""
        else:  # the model has no placeholder for it, so it is placed as a tag is
            sentence.tags.append(
                InlineTag(piece.content, "void", "", len(sentence.keys), True, True)
            )
            self._growing = ""

    def _joins(self, piece: WordPiece) -> bool:
        """Neighbours such as a first and a last name, or `1 000 €`, move as one."""
        if not self._growing or {self._growing, piece.kind} == {"name", "number"}:
            return False
        last = self.sentence.originals[-1]
        guessed = all(span.guessed for span in list_spans(last + piece.content))
        return (guessed or self._placeholders.are_few) and len(
            flatten_segment(last)
        ) < _LONGEST_SLOT


def _as_written(mark: str, word: str, first: bool) -> str:
    """A quote as the user typed it, before it was brought into the model's form."""
    same = [typed for typed in word if mark in (typed, typed.translate(STRAIGHT))]
    return same[0 if first else -1] if same else mark
