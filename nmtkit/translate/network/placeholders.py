"""Chooses the token that the model reads in place of something that it must only move.

In order of choice: the text itself, where the model has learned to copy it; a trained
placeholder; and in a version 1 model, which has none, a word that it nearly always copies.
A term is read in the target language, so that the words around it can agree with it.
"""

from collections.abc import Callable

from nmtkit.markup.segment import Segment, spans_of
from nmtkit.models.config import ModelConfig
from nmtkit.search.constraints import MOST_SLOTS, Slot
from nmtkit.text.bpe import MARKER
from nmtkit.text.tokenizer import escape
from nmtkit.translate.network.pieces import Piece
from nmtkit.translate.network.sentence import Sentence, slot_key

_FEW = 4  # placeholders; with no more, neighbours must share one
_FUNCTION_WORDS, _FUNCTION_LETTERS = 100, 3  # among the commonest target words, the short ones


class Placeholders:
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

    def itself(self, piece: Piece) -> int | None:
        """The token that spells it, if the model is to read that."""
        vocabulary = self._vocabulary
        token = vocabulary.ids.get(escape(piece.text), vocabulary.unknown)
        shared = vocabulary.first_word <= token < vocabulary.outputs and token not in self._foreign
        if vocabulary.placeholders:
            copies = piece.text in self._copied
        else:
            copies = not (piece.kind == "number" and self._has_small) or token in self._numbers
        return token if shared and copies and piece.kind != "term" else None

    def add(self, sentence: Sentence, piece: Piece) -> bool:
        """Append a slot for it, unless the model has no token for one."""
        if piece.kind == "term" and self._add_term(sentence, piece):
            return True
        number = piece.kind == "number" or (
            not self._vocabulary.placeholders and piece.text[0].isdigit()
        )
        token, pool = self.itself(piece), self._numbers if number else self._copies
        if len(sentence.slots) == MOST_SLOTS or (token is None and not pool):
            return False
        if token is None:
            token = min(pool, key=sentence.ids.count)
        sentence.slots.append(Slot(token, len(sentence.ids), _begun_by(token, sentence)))
        sentence.originals.append(())
        sentence.add(slot_key(len(sentence.slots) - 1), (token,))
        self.extend(sentence, piece.content)
        return True

    def _add_term(self, sentence: Sentence, piece: Piece) -> bool:
        """Append a slot for each of its subwords, if the model can read and write it."""
        translated = spans_of(piece.content)[0].name != piece.text
        ids = self._encode_target(piece.text) if self._reads_terms and translated else []
        first = len(sentence.slots)
        if not ids or first + len(ids) > MOST_SLOTS or not self._can_write(ids):
            return False
        after, position = _begun_by(ids[0], sentence), len(sentence.ids) + len(ids) - 1
        for part, token in enumerate(ids, 1):
            sentence.slots.append(Slot(token, position, after, part))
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

    def extend(self, sentence: Sentence, content: Segment) -> None:
        """Let the last slot stand for this too."""
        if _keeps_order(content):
            earlier = enumerate(sentence.originals[:-1])
            after = sum(1 << n for n, other in earlier if _keeps_order(other))
            sentence.slots[-1] = sentence.slots[-1]._replace(after=sentence.slots[-1].after | after)
        sentence.originals[-1] += content


def _begun_by(token: int, sentence: Sentence) -> int:
    """A bit for each slot that this token would fill first."""
    slots = enumerate(sentence.slots)
    return sum(1 << n for n, slot in slots if slot.token == token and slot.part < 2)


def _keeps_order(content: Segment) -> bool:
    return any(span.ordered for span in spans_of(content))
