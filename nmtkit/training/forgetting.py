"""Guards a model against fine-tuning on so few pairs that it forgets what it knew."""

from collections.abc import Mapping
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.report import log

_HANDFUL = 200  # pairs
_SMALL_SHARE = 0.1  # of the pairs that the model has learned from


def check_enough(pairs: int, record: Mapping[str, Any], model: str) -> None:
    """`record` is that of the model's own training."""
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
