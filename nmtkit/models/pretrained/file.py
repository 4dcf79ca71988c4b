"""A pretrained model and its file. Reading and writing it needs neither torch nor transformers.

A version 1 file holds all weights in float32. A version 2 file holds the parts that `weights.py`
describes. It is *standalone* if the int8 matrices are among them, and then translates anywhere
by itself. Only make's work files and a folder's `base.model` leave those out.
"""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

from nmtkit.errors import require_extra
from nmtkit.io.stored import StoredFormat, read_stored_kind, select_arrays
from nmtkit.io.typed import convert_checked
from nmtkit.io.writer import open_atomic
from nmtkit.models.pretrained.bases import BaseReference, HubSource
from nmtkit.models.pretrained.weights import SplitWeights, Weights, tie_weights
from nmtkit.models.profile import Profile, QualityFit

FORMAT = StoredFormat("pretrained model", 2)


@dataclass(frozen=True)
class Origin:
    """Where a pretrained model was imported from."""

    name: str
    revision: str  # the Hub's commit, or `sha256:` and a digest of a folder's weights
    licence: str


@dataclass(frozen=True)
class PretrainedConfig:
    """Everything in a pretrained model's file but the weights and the SentencePiece models."""

    family: Literal["marian", "t5"]
    origin: Origin
    languages: tuple[str, str]
    prompt: tuple[str, ...]  # the tokens before each source, which ask for the target language
    vocabularies: tuple[tuple[str, ...], tuple[str, ...]]  # of the source and the target
    start: str  # the decoder's first input
    end: str
    unknown: str
    epsilon: float  # of layer normalisation
    longest: Annotated[int, Meta(ge=8)]  # the most tokens that the model can read or write
    beam: Annotated[int, Meta(ge=1, le=10_000)] = 2
    quality: QualityFit = field(default_factory=QualityFit)
    profile: Profile = field(default_factory=Profile)  # of the pairs that it was fine-tuned on
    learned: tuple[int, ...] = ()  # a 32-bit digest of each pair that fine-tuning has met
    training: dict[str, Any] = field(default_factory=dict)  # the record that `info` shows


@dataclass(frozen=True)
class PretrainedModel:
    """A Marian or T5 model in memory, as it was imported or fine-tuned."""

    config: PretrainedConfig
    weights: Weights  # in float32
    sentencepiece: tuple[bytes, bytes]  # the models of the source and the target
    name: str = field(default="the model", compare=False)  # for messages

    def split_weights(self, locales: tuple[str, str] | None = None) -> SplitWeights:
        """Return the weights as a base and an adapter. Whole float32 weights become a new base.

        `locales` are those that `import` was given, which it needs to download that base again.
        """
        if isinstance(self.weights, SplitWeights):
            return self.weights
        config, origin = self.config, self.config.origin
        # A tuned version 1 file has its updates merged in, so no download gives its weights.
        is_on_hub = not origin.revision.startswith("sha256:") and "steps" not in config.training
        source = HubSource(origin.name, origin.revision, locales or config.languages)
        return SplitWeights.from_float32(self.weights, source if is_on_hub else None, self.name)

    def to_bytes(self, standalone: bool = True) -> bytes:
        """Return the content of the model's file.

        Without `standalone`, the int8 matrices are left out, provided that the store has the base.
        """
        weights = self.split_weights()
        standalone = standalone or not weights.base.path.is_file()
        parts = {"small": weights.small_arrays, "adapter": weights.adapter}
        if standalone:
            parts["int8"] = weights.quantise()
        arrays = {f"{part}/{name}": array for part in parts for name, array in parts[part].items()}
        source_model, target_model = self.sentencepiece
        arrays["source.spm"] = np.frombuffer(source_model, np.uint8)
        if target_model != source_model:
            arrays["target.spm"] = np.frombuffer(target_model, np.uint8)
        record = {
            "model": self.config,
            "aliases": weights.aliases,
            "base": weights.base,
            "standalone": standalone,
        }
        return FORMAT.encode(msgspec.to_builtins(record), arrays)

    def save(self, path: str | Path, standalone: bool = True) -> None:
        """Write the model's file, whole or not at all. `standalone` is as for `to_bytes`."""
        with open_atomic(path) as file:
            file.write(self.to_bytes(standalone))


def is_pretrained(path: str | Path) -> bool:
    """Return whether a file is a pretrained model. One that cannot be read is not."""
    return read_stored_kind(path) == FORMAT.kind


def load_pretrained(path: str | Path) -> PretrainedModel:
    """Read a pretrained model's file of any version, without touching the base store."""
    require_extra(
        "pretrained", f"{path} is a pretrained model, so it", "ctranslate2", "sentencepiece"
    )
    with FORMAT.read(path) as (record, arrays):
        config = convert_checked(PretrainedConfig, record["model"], "model")
        source_model = arrays.pop("source.spm")
        sentencepiece = source_model.tobytes(), arrays.pop("target.spm", source_model).tobytes()
        weights: Weights
        if record["version"] == 1:
            weights = tie_weights(arrays, record["aliases"])
        else:
            weights = SplitWeights(
                base=convert_checked(BaseReference, record["base"], "base"),
                small_arrays=select_arrays(arrays, "small"),
                aliases=convert_checked(dict[str, str], record["aliases"], "aliases"),
                adapter=select_arrays(arrays, "adapter"),
                int8_matrices=select_arrays(arrays, "int8"),
                name=str(path),
            )
    return PretrainedModel(config, weights, sentencepiece, str(path))


def read_pretrained_config(path: str | Path) -> PretrainedConfig:
    """Return a pretrained model's config, without reading its weights."""
    with FORMAT.read(path, arrays=False) as (record, _):
        config: PretrainedConfig = convert_checked(PretrainedConfig, record["model"], "model")
    return config


def describe_pretrained(path: str | Path) -> dict[str, Any]:
    """Return the facts about a pretrained model's file that `info` shows."""
    with FORMAT.read(path, arrays=False) as (record, _):
        config = convert_checked(PretrainedConfig, record["model"], "model")
    return {
        "format": record["version"],
        "arch": config.family,
        "pretrained": asdict(config.origin),
        "standalone": record.get("standalone", True),
        "languages": config.languages,
        "vocabulary": len(config.vocabularies[1]),
        "decoding": {"beam": config.beam},
        "quality_weights": "fitted" if config.quality.weights else "general",
        "training": config.training,
    }
