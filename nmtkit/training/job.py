"""What a `train` run is asked to do, and the checks that come before it. This needs no torch."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.io.typed import replace_checked
from nmtkit.io.writer import lock_scratch_file
from nmtkit.models.file import read_config
from nmtkit.models.registry import DEFAULT_ARCHITECTURE, get_architecture
from nmtkit.models.settings import NetworkShape, Preset, Recipe
from nmtkit.report import log
from nmtkit.text.lexicon import Conventions

# The names that `train --set` accepts.
SETTINGS = [
    f.name for f in fields(NetworkShape) + fields(Recipe) if f.name not in ("arch", "start_pads")
]
_HANDFUL = 200  # pairs
_SMALL_SHARE = 0.1  # of the pairs that a model has learned from


@dataclass(frozen=True)
class TrainingJob:
    """The files and settings of one run that trains one of nmtkit's own networks."""

    data: str | None
    output: Path
    preset: Preset
    valid: str | None = None
    focus: str | None = None  # those of the pairs that are from the domain to translate
    codes: str | None = None  # the text of the BPE codes, not their path
    languages: tuple[str, ...] | None = None
    init_from: str | None = None
    log: Path | None = None
    checkpoint_seconds: float = 60
    automatic: frozenset[str] = frozenset()  # settings that the user left open
    conventions: Conventions = field(default_factory=Conventions)  # from `mask`


def parse_setting(text: str) -> tuple[str, Any]:
    """Parse `name=value`, where the value is a number, true, false, null or a word."""
    name, _, value = text.partition("=")
    try:
        return name.replace("-", "_"), json.loads(value)
    except ValueError:
        return name.replace("-", "_"), value


def apply_settings(preset: Preset, settings: Mapping[str, Any]) -> Preset:
    """Return the preset with these fields replaced. Raise ValueError for a bad name or value."""
    if unknown := [name for name in settings if name not in SETTINGS]:
        raise ValueError(f"no setting is called {unknown[0]}; there are {', '.join(SETTINGS)}")
    sizes = {name: value for name, value in settings.items() if hasattr(preset.shape, name)}
    others = {name: value for name, value in settings.items() if name not in sizes}
    shape = replace_checked(preset.shape, **sizes)
    get_architecture(shape.arch).check(shape)
    return Preset(shape, replace_checked(preset.recipe, **others), preset.decoding)


def _look_up_preset(arch: str, name: str) -> Preset:
    presets = get_architecture(arch).presets
    if name not in presets:
        raise ValueError(f"{arch} has no {name} preset")
    return presets[name](arch)


def choose_preset(
    arch: str | None, name: str, settings: Mapping[str, Any], init_from: str | None = None
) -> Preset:
    """Return the named preset with the user's settings. Raise ValueError if they are invalid.

    Fine-tuning from `init_from` keeps that model's shape, and lowers the default learning rate.
    """
    if init_from is None:
        return apply_settings(_look_up_preset(arch or DEFAULT_ARCHITECTURE, name), settings)
    old = read_config(init_from)[0]
    base = _look_up_preset(old.shape.arch, name).recipe
    gentle = replace(base, learning_rate=base.learning_rate / 4)
    preset = apply_settings(Preset(old.shape, gentle, old.decoding), settings)
    if preset.shape != old.shape or arch not in (None, old.shape.arch):
        raise ValueError(f"--init-from keeps the architecture and the sizes of {init_from}")
    return preset


@contextmanager
def lock_output(output: Path) -> Iterator[None]:
    """Lock the model path against a second run, and refuse a path that cannot be written."""
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        raise NmtkitError(f"cannot write {output}; -o needs a file in a writable folder")
    is_leader = os.environ.get("RANK", "0") == "0"
    with lock_scratch_file(Path(f"{output}.lock"), output) if is_leader else nullcontext():
        yield


def check_enough_pairs(pairs: int, record: Mapping[str, Any], model: str) -> None:
    """Refuse, or warn of, fine-tuning on so few pairs that the model would forget its corpus.

    `record` is the model's training record, which says how many pairs it has learned from.
    """
    if pairs >= _SMALL_SHARE * record.get("pairs", 0):
        return
    if pairs < _HANDFUL:
        raise NmtkitError(
            f"training on {pairs} pair(s) alone would make {model} forget its corpus; use that "
            "model as it is, and give the pairs to `translate --memory`. If the corpus is yours, "
            "save them in its folder's corrections/, which its next training also learns"
        )
    log.warning(
        "%s will get worse at text unlike these %s pairs; to keep it, train on its corpus and "
        "these together, as `make publish WARM=yes` does",
        *(model, f"{pairs:,}"),
    )
