"""What each architecture is and can do. The commands and make ask here; torch is not needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

from nmtkit.models import presets
from nmtkit.models.settings import NetworkShape, Preset

DEFAULT = "eager"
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
            "default": partial(presets.without_attention, batch_size=32),
            "paper": presets.press_and_smith,
        },
        trains_on="eager",
        rules="eager",
        streams=True,
    ),
    "eager-window": Architecture(
        "nmtkit.models.networks.window:EagerWindow",
        {
            "default": partial(presets.with_attention, batch_size=32),
            "paper": presets.press_and_smith,
        },
        trains_on="eager",
        rules="eager",
        streams=True,
        merges=8000,
        fewest_layers=2,
    ),
    "seq2seq": Architecture(
        "nmtkit.models.networks.seq2seq:Seq2Seq",
        {
            "default": partial(presets.without_attention, batch_size=48, reverse=True),
            "paper": presets.sutskever,
        },
        can_reverse=True,
    ),
    "attention": Architecture(
        "nmtkit.models.networks.attention:AttentionModel",
        {"default": partial(presets.with_attention, batch_size=48), "paper": presets.large},
        merges=8000,
        fewest_layers=2,
        two_way=True,
    ),
    "adaptive": Architecture(
        "nmtkit.models.networks.adaptive:Adaptive",
        {"default": partial(presets.with_attention, batch_size=48), "paper": presets.large},
        rules="prefix",
        streams=True,
        merges=8000,
        fewest_layers=2,
    ),
}


def architecture(name: str) -> Architecture:
    """The entry of that name, or ValueError."""
    if name not in ARCHITECTURES:
        raise ValueError(f"arch must be one of {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[name]
