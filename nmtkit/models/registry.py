"""The registry of architectures: what each trains on, whether it streams, and its presets.

The commands and the make rules ask here, so this module needs no torch.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from nmtkit.models.settings import Decoding, NetworkShape, Preset, Recipe

_PRUNED_SEARCH = Decoding(reward=0.6, margin=2.5)
_AUGMENT = 0.15
_PLAIN_SGD = Recipe(optimizer="sgd", smoothing=0.0, sampled=0.0, weight_decay=0.0)

DEFAULT_ARCHITECTURE = "eager"
MAX_SOURCE = 4096  # tokens, for a network that keeps its whole source


def build_attention_preset(arch: str, batch_size: int) -> Preset:
    """Return the default preset, sized for a CPU, of an architecture with attention."""
    shape = NetworkShape(arch, embedding=96, hidden=192, layers=2, dropout=0.15, input_dropout=0.15)
    recipe = Recipe(batch_size=batch_size, augment=_AUGMENT, from_counts=True)
    return Preset(shape, recipe, _PRUNED_SEARCH)


def build_plain_preset(arch: str, batch_size: int, reverse: bool = False) -> Preset:
    """Return the default preset, sized for a CPU, of an architecture without attention.

    The network is wider, since its state alone must hold the source's words.
    """
    shape = NetworkShape(arch, 128, 256, 2, dropout=0.1, input_dropout=0.1, reverse=reverse)
    recipe = Recipe(learning_rate=3e-3, batch_size=batch_size, augment=_AUGMENT)
    return Preset(shape, recipe, _PRUNED_SEARCH)


def build_eager_preset(arch: str) -> Preset:
    """Return the default preset of the paper's eager model, which must learn the most by heart."""
    preset = build_plain_preset(arch, batch_size=32)
    return replace(preset, recipe=replace(preset.recipe, learning_rate=5e-3, from_counts=True))


def build_sutskever_preset(arch: str) -> Preset:
    """Return the configuration of Sutskever, Vinyals and Le (2014)."""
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


def build_press_smith_preset(arch: str) -> Preset:
    """Return the configuration of Press and Smith (2018)."""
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


def build_large_preset(arch: str) -> Preset:
    """Return nmtkit's own recipe at the size of Press and Smith's model."""
    return Preset(
        NetworkShape(arch, 500, 1000, 4, dropout=0.1, input_dropout=0.1, keys=256),
        Recipe(
            learning_rate=5e-4, batch_size=128, weight_decay=0.01, sampled=0.0, valid_every=6500
        ),
        Decoding(),
    )


@dataclass(frozen=True)
class Architecture:
    """An entry of the registry: an architecture's network class, presets and abilities."""

    network: str  # `module:class`, imported only when a network is built
    presets: Mapping[str, Callable[[str], Preset]]  # each takes the architecture's name
    trains_on: Literal["bpe", "eager"] = "bpe"  # pairs from `bpe apply`, or `epsilon-insert`
    has_policy: bool = False  # whether it translates from a prefix, under a read/write policy
    merges: int = 4000  # the default number of BPE merges
    min_layers: int = 1
    is_bidirectional: bool = False  # each direction of the encoder has half of the hidden size
    can_reverse: bool = False

    @property
    def writes_epsilon(self) -> bool:
        return self.trains_on == "eager"

    @property
    def streams(self) -> bool:
        """Whether the network can translate a sentence that is still arriving."""
        return self.writes_epsilon or self.has_policy

    def check(self, shape: NetworkShape) -> None:
        """Raise ValueError for a shape that this network cannot have."""
        if shape.layers < self.min_layers:
            raise ValueError(f"{shape.arch} needs at least {self.min_layers} layers")
        if self.is_bidirectional and shape.hidden % 2:
            raise ValueError("hidden must be even, since the encoder has two directions")
        if shape.reverse and not self.can_reverse:
            raise ValueError(f"{shape.arch} cannot reverse its source")


ARCHITECTURES = {
    "eager": Architecture(
        "nmtkit.models.networks.eager:Eager",
        {"default": build_eager_preset, "paper": build_press_smith_preset},
        trains_on="eager",
        merges=8000,
    ),
    "eager-window": Architecture(
        "nmtkit.models.networks.eager:EagerWindow",
        {
            "default": partial(build_attention_preset, batch_size=32),
            "paper": build_press_smith_preset,
        },
        trains_on="eager",
        merges=8000,
        min_layers=2,
    ),
    "seq2seq": Architecture(
        "nmtkit.models.networks.encoder_decoder:Seq2Seq",
        {
            "default": partial(build_plain_preset, batch_size=48, reverse=True),
            "paper": build_sutskever_preset,
        },
        can_reverse=True,
    ),
    "attention": Architecture(
        "nmtkit.models.networks.encoder_decoder:AttentionModel",
        {"default": partial(build_attention_preset, batch_size=48), "paper": build_large_preset},
        merges=8000,
        min_layers=2,
        is_bidirectional=True,
    ),
    "adaptive": Architecture(
        "nmtkit.models.networks.adaptive:Adaptive",
        {"default": partial(build_attention_preset, batch_size=48), "paper": build_large_preset},
        has_policy=True,
        merges=8000,
        min_layers=2,
    ),
}


def get_architecture(name: str) -> Architecture:
    if name not in ARCHITECTURES:
        raise ValueError(f"arch must be one of {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[name]
