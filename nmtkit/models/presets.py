"""The presets that the registry hands out. Each function takes the architecture's name."""

from dataclasses import replace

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
