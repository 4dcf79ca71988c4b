"""How a model is trained: the settings, and the presets that fill them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from nmtkit.io.stored import checked, require
from nmtkit.models.card import read_card
from nmtkit.models.settings import Arch, Decoding, Shape


@dataclass(frozen=True)
class Recipe:
    optimizer: Literal["adamw", "sgd"] = "adamw"
    learning_rate: float = 4e-3
    schedule: Literal["budget", "plateau", "epochs"] = "budget"
    batch_size: int = 32  # rows or sentences, in each process
    bptt: int = 30  # eager models: steps in a batch
    accumulate: int = 1  # batches in an update
    per_sentence: bool = False  # the loss is divided by sentences, not tokens
    clip: float = 1.0
    weight_decay: float = 0.1
    smoothing: float = 0.1
    sampled: float = 0.1  # share of the softmax drawn at each step; 0 uses all of it
    activation_penalty: float = 0.0
    change_penalty: float = 0.0
    hold_steps: int = 0  # plateau: no halving before this step
    valid_every: int | None = None
    patience: int | None = None  # validations without a gain before stopping
    max_steps: int | None = None
    max_seconds: float | None = None
    max_epochs: float | None = None
    mixed_precision: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        require(self, 1, names="batch_size bptt accumulate valid_every patience max_steps")
        require(self, 1e-12, names="learning_rate clip max_seconds max_epochs")
        require(self, 0, names="weight_decay activation_penalty change_penalty hold_steps")
        require(self, 0, 0.5, names="smoothing sampled")
        require(self, 0, 2**63, names="seed")

    @property
    def budgeted(self) -> bool:
        return bool(self.max_steps or self.max_seconds or self.max_epochs)


@dataclass(frozen=True)
class Preset:
    shape: Shape
    recipe: Recipe
    decoding: Decoding

    def changed(self, settings: Mapping[str, Any]) -> "Preset":
        """With fields of the shape or the recipe replaced."""
        shape, recipe = asdict(self.shape), asdict(self.recipe)
        for name, value in settings.items():
            if name not in SETTINGS:
                raise ValueError(f"no setting is called {name}; there are {', '.join(SETTINGS)}")
            (shape if name in shape else recipe)[name] = value
        return Preset(checked(Shape, shape, ""), checked(Recipe, recipe, ""), self.decoding)


SETTINGS = [f.name for f in fields(Shape) + fields(Recipe) if f.name not in ("arch", "start_pads")]


def parse_setting(text: str) -> tuple[str, Any]:
    """`name=value`, where the value is a number, true, false, null or a word."""
    name, _, value = text.partition("=")
    try:
        return name.replace("-", "_"), json.loads(value)
    except ValueError:
        return name.replace("-", "_"), value


def _cpu(arch: Arch) -> Preset:
    decoding = Decoding(reward=0.6, margin=2.5)
    if arch in ("eager-window", "attention"):
        shape = Shape(arch, embedding=96, hidden=192, layers=2, dropout=0.15, input_dropout=0.15)
        return Preset(shape, Recipe(batch_size=32 if shape.eager else 48), decoding)
    # With no look at the source, the state must hold its words, and needs more room.
    shape = Shape(arch, 128, 256, 2, dropout=0.1, input_dropout=0.1, reverse=arch == "seq2seq")
    return Preset(shape, Recipe(learning_rate=3e-3, batch_size=32 if shape.eager else 48), decoding)


def _paper(arch: Arch) -> Preset:
    plain = Recipe(optimizer="sgd", smoothing=0.0, sampled=0.0, weight_decay=0.0)
    if arch == "seq2seq":
        return Preset(
            Shape(arch, 1000, 1000, 4, residual=False, tied=False, uniform=0.08, reverse=True),
            replace(
                plain,
                learning_rate=0.7,
                schedule="epochs",
                max_epochs=7.5,
                batch_size=128,
                per_sentence=True,
                clip=5.0,
            ),
            Decoding(beam=12),
        )
    if arch == "attention":  # our baseline, at the eager paper's size
        return Preset(
            Shape(arch, 500, 1000, 4, dropout=0.1, input_dropout=0.1, keys=256),
            Recipe(
                learning_rate=5e-4, batch_size=128, weight_decay=0.01, sampled=0.0, valid_every=6500
            ),
            Decoding(),
        )
    shape = Shape(arch, 500, 1000, 4, dropout=0.1, input_dropout=0.15, word_dropout=0.1)
    return Preset(
        replace(shape, residual=False, tanh=True, early_marker=False),
        replace(
            plain,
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


def choose_preset(
    arch: Arch | None, name: str, settings: Mapping[str, Any], init_from: str | None = None
) -> Preset:
    """A preset with the user's changes, or ValueError. Fine-tuning keeps the old shape."""
    make = _paper if name == "paper" else _cpu
    if init_from is None:
        preset = make(arch or "eager").changed(settings)
        if preset.shape.reverse and preset.shape.arch != "seq2seq":
            raise ValueError("only seq2seq can reverse its source")
        return preset
    old = read_card(init_from)[0]
    base = make(old.shape.arch).recipe
    gentle = replace(base, learning_rate=base.learning_rate / 4)
    preset = Preset(old.shape, gentle, old.decoding).changed(settings)
    if preset.shape != old.shape or arch not in (None, old.shape.arch):
        raise ValueError(f"--init-from keeps the architecture and the sizes of {init_from}")
    return preset
