"""A trained model and its file. Reading and writing it needs no torch."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from nmtkit.io.stored import Arrays, Format
from nmtkit.io.typed import checked
from nmtkit.models.config import ModelConfig
from nmtkit.models.graph import Graph

FORMAT = Format("model", 2)


@dataclass(frozen=True)
class Model:
    """A config and the weights that go with it. Without graphs, it needs torch to run."""

    config: ModelConfig
    weights: Arrays
    name: str = field(default="the model", compare=False)  # for messages
    graphs: dict[str, Graph] = field(default_factory=dict)

    def record(self) -> dict[str, Any]:
        return {
            "model": msgspec.to_builtins(self.config),
            "graphs": msgspec.to_builtins(self.graphs),
        }

    def save(self, path: str | Path) -> None:
        FORMAT.write(path, self.record(), self.weights)


def load_model(path: str | Path) -> Model:
    with FORMAT.read(path) as (record, arrays):
        config = checked(ModelConfig, record["model"], "model")
        graphs = checked(dict[str, Graph], record.get("graphs", {}), "graphs")
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("some weights are not finite")
    return Model(config, arrays, str(path), graphs)


def read_config(path: str | Path) -> tuple[ModelConfig, int]:
    """The config, and the file's format version."""
    with FORMAT.read(path, arrays=False) as (record, _):
        return checked(ModelConfig, record["model"], "model"), record["version"]


def describe(path: str | Path) -> dict[str, Any]:
    """What `info` shows."""
    config, version = read_config(path)
    return {
        "format": version,
        **asdict(config.shape),
        "languages": config.languages,
        "merges": None if config.codes is None else config.codes.count("\n"),
        "vocabulary": len(config.vocabulary),
        "placeholders": config.vocabulary.placeholders,
        "decoding": asdict(config.decoding),
        "training": config.training,
    }
