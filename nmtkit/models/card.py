"""Everything in a model file but the weights. Reading it needs no torch."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from nmtkit.io.stored import Format, checked
from nmtkit.models.settings import Decoding, Shape
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.text.bpe import check_codes

FORMAT = Format("model", 1)


@dataclass(frozen=True)
class Card:
    shape: Shape
    vocabulary: Vocabulary
    decoding: Decoding
    languages: tuple[str, ...] | None
    codes: str | None
    longest_source: int  # tokens, in training
    stand_ins: tuple[str, ...]  # words that the training data copies, the surest first
    training: dict[str, Any]  # a record for people; nothing depends on it

    def __post_init__(self) -> None:
        if self.languages is not None and len(self.languages) != 2:
            raise ValueError("languages must be two")
        if self.codes is not None:
            check_codes(self.codes.split("\n"), "the model's codes")

    def record(self) -> dict[str, Any]:
        return {"model": asdict(self)}


def parse_card(record: Any) -> Card:
    card: Card = checked(Card, record["model"], "model")
    return card


def read_card(path: str | Path) -> tuple[Card, int]:
    """The card, and the file's format version."""
    with FORMAT.read(path, arrays=False) as (record, _):
        return parse_card(record), record["version"]


def describe(path: str | Path) -> dict[str, Any]:
    """What `info` shows."""
    card, version = read_card(path)
    return {
        "format": version,
        **asdict(card.shape),
        "languages": card.languages,
        "merges": None if card.codes is None else card.codes.count("\n"),
        "vocabulary": len(card.vocabulary),
        "decoding": asdict(card.decoding),
        "training": card.training,
    }
