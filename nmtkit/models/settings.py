"""The settings that a model file stores."""

from dataclasses import dataclass
from typing import Literal

from nmtkit.io.stored import require

Arch = Literal["eager", "eager-window", "seq2seq", "attention"]


@dataclass(frozen=True)
class Shape:
    """The network. A new field needs a default that describes the models stored without it."""

    arch: Arch
    embedding: int
    hidden: int
    layers: int
    dropout: float = 0.0  # between and after the layers, one mask a sequence
    input_dropout: float = 0.0
    word_dropout: float = 0.0  # whole embedding rows
    residual: bool = True  # with layer normalisation and scaled embeddings
    tanh: bool = False  # before the output embedding
    tied: bool = True  # one matrix for source, target and output embeddings
    uniform: float = 0.0  # if set, all weights start uniform within ± this
    window: int = 16  # eager-window: source positions kept
    keys: int = 64  # eager-window and attention: size of a key
    start_pads: int = 0  # eager models: read from the data
    early_marker: bool = True  # eager models: the source's end marker precedes its ε
    reverse: bool = False  # seq2seq: the source is read backwards

    def __post_init__(self) -> None:
        require(self, 2, 65_536, names="embedding hidden window keys")
        require(self, 2 if self.arch in ("eager-window", "attention") else 1, 64, names="layers")
        require(self, 0, 0.9, names="dropout input_dropout word_dropout uniform")
        require(self, 0, 1000, names="start_pads")
        if self.arch == "attention" and self.hidden % 2:
            raise ValueError("hidden must be even, since the encoder has two directions")

    @property
    def eager(self) -> bool:
        return self.arch.startswith("eager")


@dataclass(frozen=True)
class Decoding:
    """The search."""

    beam: int = 5
    reward: float = 0.0  # added to the log-probability for each token but ε
    padding_limit: int | None = None  # eager models: most ε in a translation
    spi: int = 0  # eager models with the late marker: most ε injected into the source
    margin: float | None = None  # hypotheses this far behind the best are dropped

    def __post_init__(self) -> None:
        require(self, 1, 10_000, names="beam")
        require(self, -100, 100, names="reward")
        require(self, 0, 1_000_000, names="padding_limit spi margin")
