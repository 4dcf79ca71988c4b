"""From a preset and the user's options to the settings of one run."""

import json
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from nmtkit.io.typed import changed
from nmtkit.models.file import read_config
from nmtkit.models.registry import DEFAULT, architecture
from nmtkit.models.settings import NetworkShape, Preset, Recipe

SETTINGS = [
    f.name for f in fields(NetworkShape) + fields(Recipe) if f.name not in ("arch", "start_pads")
]


def parse_setting(text: str) -> tuple[str, Any]:
    """`name=value`, where the value is a number, true, false, null or a word."""
    name, _, value = text.partition("=")
    try:
        return name.replace("-", "_"), json.loads(value)
    except ValueError:
        return name.replace("-", "_"), value


def with_settings(preset: Preset, settings: Mapping[str, Any]) -> Preset:
    """The preset with fields of its shape or its recipe replaced, or ValueError."""
    if unknown := [name for name in settings if name not in SETTINGS]:
        raise ValueError(f"no setting is called {unknown[0]}; there are {', '.join(SETTINGS)}")
    sizes = {name: value for name, value in settings.items() if hasattr(preset.shape, name)}
    others = {name: value for name, value in settings.items() if name not in sizes}
    shape = changed(preset.shape, **sizes)
    architecture(shape.arch).check(shape)
    return Preset(shape, changed(preset.recipe, **others), preset.decoding)


def _named_preset(arch: str, name: str) -> Preset:
    presets = architecture(arch).presets
    if name not in presets:
        raise ValueError(f"{arch} has no {name} preset")
    return presets[name](arch)


def choose_preset(
    arch: str | None, name: str, settings: Mapping[str, Any], init_from: str | None = None
) -> Preset:
    """A preset with the user's changes, or ValueError. Fine-tuning keeps the old shape."""
    if init_from is None:
        return with_settings(_named_preset(arch or DEFAULT, name), settings)
    old = read_config(init_from)[0]
    base = _named_preset(old.shape.arch, name).recipe
    gentle = replace(base, learning_rate=base.learning_rate / 4)
    preset = with_settings(Preset(old.shape, gentle, old.decoding), settings)
    if preset.shape != old.shape or arch not in (None, old.shape.arch):
        raise ValueError(f"--init-from keeps the architecture and the sizes of {init_from}")
    return preset
