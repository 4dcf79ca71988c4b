"""A pretrained model and its file. Reading and writing it needs neither torch nor transformers.

The weights are float32, under the names that CTranslate2 gives them. So one copy serves both
translation, which quantises it while loading, and fine-tuning.
"""

from dataclasses import asdict, dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays, StoredFormat, read_stored_kind
from nmtkit.io.typed import convert_checked
from nmtkit.io.writer import open_atomic
from nmtkit.models.profile import Profile

FORMAT = StoredFormat("pretrained model", 1)


@dataclass(frozen=True)
class Origin:
    """Where the model came from."""

    name: str
    revision: str  # the Hub's commit, or a digest of a folder's weights
    licence: str


@dataclass(frozen=True)
class PretrainedConfig:
    """Everything in the file but the weights and the SentencePiece models."""

    family: Literal["marian", "t5"]
    origin: Origin
    languages: tuple[str, str]
    prompt: tuple[str, ...]  # the tokens before each source, which ask for the target language
    vocabularies: tuple[tuple[str, ...], tuple[str, ...]]  # of the source and the target
    start: str  # the decoder's first input
    end: str
    unknown: str
    epsilon: float  # of layer normalisation
    longest: Annotated[int, Meta(ge=8)]  # the most tokens that it can read or write
    beam: Annotated[int, Meta(ge=1, le=10_000)] = 2
    confidence: Annotated[float, Meta(ge=-100, le=0)] = -0.6  # a lower score is in doubt
    profile: Profile = field(default_factory=Profile)  # of the pairs that it was fine-tuned on
    learned: tuple[int, ...] = ()  # a 32-bit digest of each pair that fine-tuning has met
    training: dict[str, Any] = field(default_factory=dict)  # a record for people


@dataclass(frozen=True)
class PretrainedModel:
    config: PretrainedConfig
    weights: Arrays  # tied weights are one array under several names
    sentencepiece: tuple[bytes, bytes]  # the models of the source and the target
    name: str = field(default="the model", compare=False)  # for messages

    def untied(self) -> tuple[Arrays, dict[str, str]]:
        """Each array under its first name, and what the other names stand for."""
        first: dict[int, str] = {}
        for name in sorted(self.weights):
            first.setdefault(id(self.weights[name]), name)
        arrays = {name: self.weights[name] for name in first.values()}
        others = sorted(self.weights.keys() - arrays.keys())
        return arrays, {name: first[id(self.weights[name])] for name in others}

    def encoded(self) -> bytes:
        arrays, aliases = self.untied()
        for side, model in zip(("source", "target"), self.sentencepiece, strict=True):
            arrays[f"{side}.spm"] = np.frombuffer(model, np.uint8)
        return FORMAT.encode(
            {"model": msgspec.to_builtins(self.config), "aliases": aliases}, arrays
        )

    def save(self, path: str | Path) -> None:
        with open_atomic(path) as file:
            file.write(self.encoded())


def require_extra(purpose: str, *modules: str) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise NmtkitError(
            f"{purpose} needs {missing[0]}, which is not installed; "
            "run `pip install '.[pretrained]'` in nmtkit's checkout"
        )


def is_pretrained(path: str | Path) -> bool:
    """Whether the file is of this kind. One that cannot be read is not."""
    return read_stored_kind(path) == FORMAT.kind


def load_pretrained(path: str | Path) -> PretrainedModel:
    require_extra(f"{path} is a pretrained model, so it", "ctranslate2", "sentencepiece")
    with FORMAT.read(path) as (record, arrays):
        config = convert_checked(PretrainedConfig, record["model"], "model")
        sentencepiece = arrays.pop("source.spm").tobytes(), arrays.pop("target.spm").tobytes()
        arrays |= {alias: arrays[name] for alias, name in record["aliases"].items()}
    return PretrainedModel(config, arrays, sentencepiece, str(path))


def read_pretrained_config(path: str | Path) -> tuple[PretrainedConfig, int]:
    """The config, and the file's format version."""
    with FORMAT.read(path, arrays=False) as (record, _):
        return convert_checked(PretrainedConfig, record["model"], "model"), record["version"]


def describe_pretrained(path: str | Path) -> dict[str, Any]:
    """What `info` shows."""
    config, version = read_pretrained_config(path)
    return {
        "format": version,
        "arch": config.family,
        "pretrained": asdict(config.origin),
        "languages": config.languages,
        "vocabulary": len(config.vocabularies[1]),
        "decoding": {"beam": config.beam, "confidence": config.confidence},
        "training": config.training,
    }
