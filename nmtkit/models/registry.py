"""The presets that the registry hands out. Each function takes the architecture's name.

What each architecture is and can do. The commands and make ask here; torch is not needed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from nmtkit.models.settings import Decoding, NetworkShape, Preset, Recipe

_PRUNED = Decoding(reward=0.6, margin=2.5)
_AUGMENT = 0.15
_PLAIN_SGD = Recipe(optimizer="sgd", smoothing=0.0, sampled=0.0, weight_decay=0.0)


def with_attention(arch: str, batch_size: int) -> Preset:
    """For a CPU, and a network that can look back at its source."""
    shape = NetworkShape(arch, embedding=96, hidden=192, layers=2, dropout=0.15, input_dropout=0.15)
    return Preset(shape, Recipe(batch_size=batch_size, augment=_AUGMENT, from_counts=True), _PRUNED)


def without_attention(arch: str, batch_size: int, reverse: bool = False) -> Preset:
    """For a CPU. With no look at the source, the state must hold its words, and needs room."""
    shape = NetworkShape(arch, 128, 256, 2, dropout=0.1, input_dropout=0.1, reverse=reverse)
    recipe = Recipe(learning_rate=3e-3, batch_size=batch_size, augment=_AUGMENT)
    return Preset(shape, recipe, _PRUNED)


def sutskever(arch: str) -> Preset:
    """The configuration of Sutskever, Vinyals and Le (2014)."""
    return Preset(
        NetworkShape(arch, 1000, 1000, 4, residual=False, tied=False, uniform=0.08, reverse=True),
        replace(
            _PLAIN_SGD,
            learning_rate=0.7,
            schedule="epochs",
            max_epochs=7.5,
            batch_size=128,
            per_sentence=True,
            clip=5.0,
        ),
        Decoding(beam=12),
    )


def press_and_smith(arch: str) -> Preset:
    """The configuration of Press and Smith (2018)."""
    shape = NetworkShape(arch, 500, 1000, 4, dropout=0.1, input_dropout=0.15, word_dropout=0.1)
    return Preset(
        replace(shape, residual=False, tanh=True, early_marker=False),
        replace(
            _PLAIN_SGD,
            learning_rate=20.0,
            schedule="plateau",
            hold_steps=200_000,
            valid_every=6500,
            batch_size=200,
            bptt=60,
            clip=0.25,
            weight_decay=1.2e-6,
            activation_penalty=1.0,
            change_penalty=1.0,
        ),
        Decoding(padding_limit=3, spi=4),
    )


def large(arch: str) -> Preset:
    """Our own recipe at the size of Press and Smith's model."""
    return Preset(
        NetworkShape(arch, 500, 1000, 4, dropout=0.1, input_dropout=0.1, keys=256),
        Recipe(
            learning_rate=5e-4, batch_size=128, weight_decay=0.01, sampled=0.0, valid_every=6500
        ),
        Decoding(),
    )


DEFAULT_ARCHITECTURE = "eager"
MAX_SOURCE = 4096  # tokens, for a network that keeps its whole source


@dataclass(frozen=True)
class Architecture:
    """One entry of the registry."""

    network: str  # `module:class`, imported only when a network is built
    presets: Mapping[str, Callable[[str], Preset]]
    trains_on: Literal["bpe", "eager"] = "bpe"  # pairs from `bpe apply`, or `epsilon-insert`
    rules: Literal["sentence", "eager", "prefix"] = "sentence"  # when the search may read and write
    streams: bool = False
    merges: int = 4000
    fewest_layers: int = 1
    two_way: bool = False  # each direction of the encoder has half of the hidden size
    can_reverse: bool = False

    @property
    def writes_epsilon(self) -> bool:
        return self.trains_on == "eager"

    @property
    def has_policy(self) -> bool:
        return self.rules == "prefix"

    def check(self, shape: NetworkShape) -> None:
        """Raise ValueError for a shape that this network cannot have."""
        if shape.layers < self.fewest_layers:
            raise ValueError(f"{shape.arch} needs at least {self.fewest_layers} layers")
        if self.two_way and shape.hidden % 2:
            raise ValueError("hidden must be even, since the encoder has two directions")
        if shape.reverse and not self.can_reverse:
            raise ValueError(f"{shape.arch} cannot reverse its source")


ARCHITECTURES = {
    "eager": Architecture(
        "nmtkit.models.networks.eager:Eager",
        {
            "default": partial(without_attention, batch_size=32),
            "paper": press_and_smith,
        },
        trains_on="eager",
        rules="eager",
        streams=True,
    ),
    "eager-window": Architecture(
        "nmtkit.models.networks.eager:EagerWindow",
        {
            "default": partial(with_attention, batch_size=32),
            "paper": press_and_smith,
        },
        trains_on="eager",
        rules="eager",
        streams=True,
        merges=8000,
        fewest_layers=2,
    ),
    "seq2seq": Architecture(
        "nmtkit.models.networks.encoder_decoder:Seq2Seq",
        {
            "default": partial(without_attention, batch_size=48, reverse=True),
            "paper": sutskever,
        },
        can_reverse=True,
    ),
    "attention": Architecture(
        "nmtkit.models.networks.encoder_decoder:AttentionModel",
        {"default": partial(with_attention, batch_size=48), "paper": large},
        merges=8000,
        fewest_layers=2,
        two_way=True,
    ),
    "adaptive": Architecture(
        "nmtkit.models.networks.adaptive:Adaptive",
        {"default": partial(with_attention, batch_size=48), "paper": large},
        rules="prefix",
        streams=True,
        merges=8000,
        fewest_layers=2,
    ),
}


def get_architecture(name: str) -> Architecture:
    """The entry of that name, or ValueError."""
    if name not in ARCHITECTURES:
        raise ValueError(f"arch must be one of {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[name]
