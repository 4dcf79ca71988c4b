"""A sentence as a network reads it: ids, and all that was taken out and must go back in.

What the network must only move, such as code or a name, becomes a placeholder. Tags, and quotes
around the whole sentence, are kept from it altogether.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nmtkit.backends.native.words import WordPiece
from nmtkit.markup.segment import Segment, Span, flatten_segment, list_spans
from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import PLAIN_TYPOGRAPHY
from nmtkit.search.constraints import MAX_CONSTRAINTS, PlaceholderConstraint
from nmtkit.segment.tags import InlineTag
from nmtkit.segment.words import Word
from nmtkit.text.bpe import MARKER
from nmtkit.text.patterns import CLOSING_MARKS
from nmtkit.text.sentence_ends import MASK
from nmtkit.text.tokenizer import escape

_FEW_TOKENS = 4  # a model with no more placeholder tokens makes neighbours share one
_FUNCTION_WORDS, _FUNCTION_LETTERS = 100, 3  # among the commonest target words, the short ones
_LONGEST_PLACEHOLDER = 1000  # characters; neighbours are joined up to this
_OPENING_MARKS = {closer: opener for opener, closer in CLOSING_MARKS.items()}
_CURLY_QUOTES = frozenset("“”„")
_PAIRED_MARKS = PLAIN_TYPOGRAPHY.keys() & {*CLOSING_MARKS, *_OPENING_MARKS}
STRAIGHT_QUOTES = str.maketrans({mark: PLAIN_TYPOGRAPHY[mark] for mark in _PAIRED_MARKS})


class Placeholder(NamedTuple):
    """A token that the network must write once, and what the translation gets in its place."""

    constraint: PlaceholderConstraint
    content: Segment  # of a term's subwords, the first has all of it and the others none


@dataclass(slots=True)
class SourceCase:
    """The capitals that were taken off a sentence's words, and that its translation gets back."""

    style: Literal["upper", "title", "lower", ""] = ""  # all capitals, or else its first letter's
    in_capitals: list[str] = field(default_factory=list)  # keys of such words among ordinary ones
    names: dict[str, str] = field(default_factory=dict)  # as they are written, by their keys


@dataclass(slots=True)
class EncodedSentence:
    """A sentence's ids, which grow while its words arrive, and what the network does not see."""

    source: list[Word] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    ready: int = 0  # the ids that the search may read, since no later word can change them
    closed: bool = False
    # Each token's key, as `SpacedToken` has it, and where the token begins in `ids`.
    tokens: list[tuple[str, int]] = field(default_factory=list)
    word_count: int = 0  # the tokens that the model is to translate
    unknown: list[str] = field(default_factory=list)  # words that it never saw
    placeholders: list[Placeholder] = field(default_factory=list)
    lead: list[str | Span] = field(default_factory=list)  # what stands before the first token
    tags: list[InlineTag] = field(default_factory=list)
    case: SourceCase = field(default_factory=SourceCase)
    curly_quotes: bool = False
    stop: str = ""  # the punctuation that ends it

    @property
    def constraints(self) -> list[PlaceholderConstraint]:
        return [placeholder.constraint for placeholder in self.placeholders]

    @property
    def keys(self) -> list[str]:
        return [key for key, _ in self.tokens]

    def add_token(self, key: str, ids: Sequence[int]) -> None:
        self.tokens.append((key, len(self.ids)))
        self.ids += ids


def make_placeholder_key(number: int) -> str:
    """Return the key by which a sentence's placeholder is aligned with its copy in the output."""
    return f"{MASK}{number}"


class PlaceholderTokens:
    """Chooses the token that a model reads in place of something that it must only move.

    The first choice is the text itself, where the model has learned to copy it. Then comes a
    trained placeholder token, or in a version 1 model, which has none, a word that it nearly
    always copies. A term is read in the target language, so that its neighbours can agree with it.
    """

    def __init__(self, config: ModelConfig, encode_target: Callable[[str], list[int]]) -> None:
        self._encode_target, self._reads_terms = encode_target, config.profile.reads_terms
        self._vocabulary = vocabulary = config.vocabulary
        self._target_only = frozenset(vocabulary.target_only)
        self._copied = frozenset(config.profile.copied)
        words = [word for word in config.stand_ins if not word.isdigit()]
        numbers = [word for word in config.stand_ins if word.isdigit() and word != "1"]
        # A year brings its own associations along, so small numbers serve where there are any.
        numbers = [number for number in numbers if len(number) < 3] or numbers
        self._copies = vocabulary.get_placeholder_ids("copy") or vocabulary.encode(words or numbers)
        self._numbers = (
            vocabulary.get_placeholder_ids("number") or vocabulary.encode(numbers) or self._copies
        )
        self._has_small_numbers = any(len(number) < 3 for number in numbers)
        self.are_few = len(vocabulary.get_placeholder_ids("copy")) <= _FEW_TOKENS

    def find_own_token(self, piece: WordPiece) -> int | None:
        """Return the token that spells a piece, if the model has learned to copy that.

        For a plural form's count, it is a number that takes this form.
        """
        vocabulary = self._vocabulary
        for sample in (n for span in list_spans(piece.content) for n in span.samples):
            if token := self.find_own_token(WordPiece("number", sample)):
                return token
        token = vocabulary.ids.get(escape(piece.text), vocabulary.unknown)
        is_writable = vocabulary.first_word <= token < vocabulary.outputs
        if piece.kind == "term" or not is_writable or token in self._target_only:
            return None
        if vocabulary.placeholders:
            return token if piece.text in self._copied else None
        has_better_token = piece.kind == "number" and self._has_small_numbers
        return token if not has_better_token or token in self._numbers else None

    def add(self, sentence: EncodedSentence, piece: WordPiece) -> bool:
        """Append a placeholder for a piece, or return False if the model has no token for one."""
        if piece.kind == "term" and self._add_term(sentence, piece):
            return True
        is_number = piece.kind == "number" or (
            not self._vocabulary.placeholders and piece.text[0].isdigit()
        )
        token, pool = self.find_own_token(piece), self._numbers if is_number else self._copies
        if len(sentence.placeholders) == MAX_CONSTRAINTS or (token is None and not pool):
            return False
        if token is None:
            token = min(pool, key=sentence.ids.count)
        constraint = PlaceholderConstraint(token, len(sentence.ids), _mark_uses(token, sentence))
        sentence.add_token(make_placeholder_key(len(sentence.placeholders)), (token,))
        sentence.placeholders.append(Placeholder(constraint, ()))
        _extend_last_placeholder(sentence, piece.content)
        return True

    def _add_term(self, sentence: EncodedSentence, piece: WordPiece) -> bool:
        """Append a placeholder for each subword of a term, if the model can read and write it."""
        is_translated = list_spans(piece.content)[0].name != piece.text
        ids = self._encode_target(piece.text) if self._reads_terms and is_translated else []
        first = len(sentence.placeholders)
        if not ids or first + len(ids) > MAX_CONSTRAINTS or not self._can_write(ids):
            return False
        after, position = _mark_uses(ids[0], sentence), len(sentence.ids) + len(ids) - 1
        for part, token in enumerate(ids, 1):
            constraint = PlaceholderConstraint(token, position, after, part)
            after = 1 << len(sentence.placeholders)
            sentence.placeholders.append(
                Placeholder(constraint, piece.content if part == 1 else ())
            )
        sentence.add_token(make_placeholder_key(first), ids)
        return True

    def _can_write(self, term: list[int]) -> bool:
        """Say whether the search can be held to a term's ids.

        The first id commits it to the whole term, so that must not be a word that any sentence
        may need.
        """
        vocabulary = self._vocabulary
        is_common = term[0] < vocabulary.first_word + _FUNCTION_WORDS
        first = vocabulary.tokens[term[0]]
        is_function_word = is_common and len(first) <= _FUNCTION_LETTERS
        is_distinct = first.endswith(MARKER) or len(term) == 1 or not is_function_word
        return max(term) < vocabulary.outputs and is_distinct


def _extend_last_placeholder(sentence: EncodedSentence, content: Segment) -> None:
    """Let a sentence's last placeholder stand for this content too."""
    *earlier, (constraint, own) = sentence.placeholders
    if _has_positional_span(content):
        after = sum(
            1 << n for n, other in enumerate(earlier) if _has_positional_span(other.content)
        )
        constraint = constraint._replace(after=constraint.after | after)
    sentence.placeholders[-1] = Placeholder(constraint, own + content)


def _mark_uses(token: int, sentence: EncodedSentence) -> int:
    """Return a bit mask of the sentence's placeholders that begin with this token."""
    numbered = enumerate(sentence.constraints)
    return sum(1 << n for n, one in numbered if one.token == token and one.part < 2)


def _has_positional_span(content: Segment) -> bool:
    return any(span.ordered for span in list_spans(content))


class SentenceBuilder:
    """Puts one `EncodedSentence` together from the pieces of its words."""

    def __init__(self, tokens: PlaceholderTokens, outer_marks: list[str]) -> None:
        """Begin a sentence. `outer_marks` follows the quotes and brackets that open before it."""
        self.sentence = EncodedSentence()
        self._tokens, self._outer_marks = tokens, outer_marks
        self._growing = ""  # the kind of the last piece, if its placeholder may take the next too
        self._open_brackets = 0  # that the model has seen

    def add(self, word: Word, pieces: Sequence[WordPiece]) -> None:
        """Add each piece of a word as a token, a placeholder or a tag that is set aside."""
        sentence = self.sentence
        space = word.space if sentence.source else ""
        sentence.source.append(word)
        for piece in pieces:
            if not piece.known:
                sentence.unknown.append(piece.text)
            if piece.kind == "word":
                sentence.add_token(piece.text, piece.ids)
                sentence.word_count += 1
                self._growing = ""
            elif piece.kind == "tag":
                (tag,) = list_spans(piece.content)
                self._add_tag(piece.content, tag.kind, tag.name, space, piece is pieces[-1])
            elif piece.kind in ("punctuation", "unseen"):
                self._add_punctuation(piece, word, space, piece is pieces[-1])
            else:
                self._add_protected(piece, space)
            space = ""
        if sentence.word_count:
            sentence.ready = len(sentence.ids) - 1 if self._growing else len(sentence.ids)

    def add_plain_word(self, word: Word, piece: WordPiece) -> None:
        """Add a word that is one known piece, as `add` would, but faster."""
        sentence, self._growing = self.sentence, ""
        sentence.source.append(word)
        sentence.add_token(piece.text, piece.ids)
        sentence.word_count += 1
        sentence.ready, sentence.stop = len(sentence.ids), ""

    def close(self) -> None:
        """End the sentence. One without a word to translate keeps no ids, and will be copied."""
        sentence = self.sentence
        if not (sentence.word_count and sentence.ids):
            sentence.ids, sentence.placeholders, sentence.word_count = [], [], 0
        sentence.ready, sentence.closed = len(sentence.ids), True

    def _add_punctuation(self, piece: WordPiece, word: Word, space: str, last: bool) -> None:
        """Give the model a mark, unless it never saw it or it encloses the whole sentence."""
        sentence, mark = self.sentence, piece.text
        sentence.curly_quotes |= not _CURLY_QUOTES.isdisjoint(word.bare)
        if not sentence.tokens and not mark.startswith(("¿", "¡")):
            if mark in CLOSING_MARKS:
                self._outer_marks[:] = [*self._outer_marks[-8:], mark.translate(STRAIGHT_QUOTES)]
            sentence.lead += space, _find_typed_mark(mark, word.bare, first=True)
            return
        closes = (
            mark in _OPENING_MARKS and not (space and mark in "\"'") and not self._open_brackets
        )
        if closes and self._outer_marks[-1:] == [_OPENING_MARKS[mark].translate(STRAIGHT_QUOTES)]:
            self._outer_marks.pop()
            typed = _find_typed_mark(mark, word.bare, first=False)
            self._add_tag((typed,), "close", _OPENING_MARKS.get(typed, typed), space, last)
        elif piece.kind == "punctuation":
            if mark in "([":
                self._open_brackets += 1
            elif mark in ")]" and self._open_brackets:
                self._open_brackets -= 1
            sentence.add_token(mark, piece.ids)
            self._growing = ""
        elif mark in _OPENING_MARKS and not space:
            self._add_tag((mark,), "close", _OPENING_MARKS[mark], space, last)
        else:
            self._add_tag((mark,), "open" if mark in CLOSING_MARKS else "void", mark, space, last)

    def _add_tag(self, content: Segment, kind: str, name: str, space: str, last: bool) -> None:
        """Set a tag aside, with its place. `last` says that it ends its word."""
        sentence = self.sentence
        if sentence.tokens:
            tag = InlineTag(content, kind, name, len(sentence.tokens), bool(space), last)
            sentence.tags.append(tag)
            self._growing = ""
        else:
            sentence.lead += space, *content

    def _add_protected(self, piece: WordPiece, space: str) -> None:
        """Add a name, a term or a protected span, as a placeholder or as a part of the last one."""
        sentence = self.sentence
        if piece.kind == "term":  # unlike other spans, it is translated
            sentence.word_count = sentence.word_count or 1
        may_grow = piece.kind != "term" and self._tokens.find_own_token(piece) is None
        if may_grow and self._joins_last_placeholder(piece):
            _extend_last_placeholder(sentence, (space, *piece.content))
        elif self._tokens.add(sentence, piece):
            self._growing = piece.kind if may_grow else ""
        else:  # the model has no token for it, so it is placed as a tag is
            tag = InlineTag(piece.content, "void", "", len(sentence.tokens), True, True)
            sentence.tags.append(tag)
            self._growing = ""

    def _joins_last_placeholder(self, piece: WordPiece) -> bool:
        """Say whether a piece moves with the one before it, as a last name or `1 000 €` does."""
        if not self._growing or {self._growing, piece.kind} == {"name", "number"}:
            return False
        last = self.sentence.placeholders[-1].content
        may_share = self._tokens.are_few or all(s.guessed for s in list_spans(last + piece.content))
        return may_share and len(flatten_segment(last)) < _LONGEST_PLACEHOLDER


def _find_typed_mark(mark: str, word: str, first: bool) -> str:
    """Return a quote as the user typed it in a word, before it was normalised for the model."""
    same = [typed for typed in word if mark in (typed, typed.translate(STRAIGHT_QUOTES))]
    return same[0 if first else -1] if same else mark
