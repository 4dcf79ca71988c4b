"""Chooses the token that the model reads in place of something that it must only move.

In order of choice: the text itself, where the model has learned to copy it; a trained
placeholder; and in a version 1 model, which has none, a word that it nearly always copies.
"""

from nmtkit.markup.segment import Segment, spans_of
from nmtkit.models.config import ModelConfig
from nmtkit.search.constraints import MOST_SLOTS, Slot
from nmtkit.text.tokenizer import escape
from nmtkit.translate.network.pieces import Piece
from nmtkit.translate.network.sentence import Sentence, slot_key


class Placeholders:
    def __init__(self, config: ModelConfig) -> None:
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
        number = piece.kind == "number" or (
            not self._vocabulary.placeholders and piece.text[0].isdigit()
        )
        token, pool = self.itself(piece), self._numbers if number else self._copies
        if len(sentence.slots) == MOST_SLOTS or (token is None and not pool):
            return False
        if token is None:
            token = min(pool, key=sentence.ids.count)
        same = sum(1 << n for n, slot in enumerate(sentence.slots) if slot.token == token)
        sentence.slots.append(Slot(token, len(sentence.ids), same))
        sentence.originals.append(())
        sentence.add(slot_key(len(sentence.slots) - 1), (token,))
        self.extend(sentence, piece.content)
        return True

    def extend(self, sentence: Sentence, content: Segment) -> None:
        """Let the last slot stand for this too."""
        if _keeps_order(content):
            earlier = enumerate(sentence.originals[:-1])
            after = sum(1 << n for n, other in earlier if _keeps_order(other))
            sentence.slots[-1] = sentence.slots[-1]._replace(after=sentence.slots[-1].after | after)
        sentence.originals[-1] += content


def _keeps_order(content: Segment) -> bool:
    return any(span.ordered for span in spans_of(content))
