"""A trained model and its file. Reading and writing it needs no torch."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays, StoredFormat
from nmtkit.io.typed import convert_checked
from nmtkit.models.config import ModelConfig, migrate_config
from nmtkit.models.graph import Graph
from nmtkit.models.pretrained.file import is_pretrained

FORMAT = StoredFormat("model", 3)

_REDACTED_NOTE = (
    "its tokens, and its corpus's common words with their translations, can be read in it"
)
_UNREDACTED_NOTE = "its corpus's rare words and addresses may be read in it; run `nmtkit upgrade`"


@dataclass(frozen=True)
class Model:
    """A trained model: its config, weights and graphs. Without graphs, it needs torch to run."""

    config: ModelConfig
    weights: Arrays
    name: str = field(default="the model", compare=False)  # for messages
    graphs: dict[str, Graph] = field(default_factory=dict)

    def to_record(self) -> dict[str, Any]:
        """Return the config and the graphs as the JSON data that the file stores."""
        record: dict[str, Any] = msgspec.to_builtins({"model": self.config, "graphs": self.graphs})
        return record

    def to_bytes(self) -> bytes:
        """Return the content of the model's file."""
        return FORMAT.encode(self.to_record(), self.weights)

    def save(self, path: str | Path) -> None:
        FORMAT.write(path, self.to_record(), self.weights)


def _refuse_pretrained(path: str | Path) -> None:
    """Raise NmtkitError if the file holds a pretrained model, and not one of nmtkit's own."""
    if is_pretrained(path):
        raise NmtkitError(
            f"{path} is a pretrained model, which takes only raw text and works alone; "
            "use `nmtkit translate` with this one model, or a model that nmtkit has trained"
        )


def load_model(path: str | Path) -> Model:
    """Load a model that nmtkit trained, of any version. A pretrained model is refused."""
    _refuse_pretrained(path)
    with FORMAT.read(path) as (record, arrays):
        config = migrate_config(record["model"], record["version"])
        graphs = convert_checked(dict[str, Graph], record.get("graphs", {}), "graphs")
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("some weights are not finite")
    return Model(config, arrays, str(path), graphs)


def read_config(path: str | Path) -> tuple[ModelConfig, int]:
    """Return a model file's config and its format version, without reading the weights."""
    _refuse_pretrained(path)
    with FORMAT.read(path, arrays=False) as (record, _):
        return migrate_config(record["model"], record["version"]), record["version"]


def read_model_codes(path: str | Path) -> str:
    """Return the BPE codes that a model file holds, or raise NmtkitError if it has none."""
    if codes := read_config(path)[0].codes:
        return codes
    raise NmtkitError(f"{path} was trained without --codes; name the file that `bpe learn` wrote")


def describe_model(path: str | Path) -> dict[str, Any]:
    """Return the facts about a model file that `nmtkit info` shows."""
    config, version = read_config(path)
    return {
        "format": version,
        **asdict(config.shape),
        "languages": config.languages,
        "merges": None if config.codes is None else config.codes.count("\n"),
        "vocabulary": len(config.vocabulary),
        "placeholders": config.vocabulary.placeholders,
        "holds": {
            "spelled_words": len(config.profile.words),
            "hashed_words": len(config.profile.rare_words),
            "note": _REDACTED_NOTE if config.profile.redacted else _UNREDACTED_NOTE,
        },
        "decoding": asdict(config.decoding),
        "quality_weights": "fitted" if config.quality.weights else "general",
        "training": config.training,
    }
