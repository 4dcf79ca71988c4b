"""The last steps before a model is written, by `train` or by `upgrade`."""

from dataclasses import replace

from nmtkit.models.file import Model
from nmtkit.models.networks.weights import weights, with_vocabulary
from nmtkit.models.tracing.graphs import with_graphs
from nmtkit.training.privacy import redacted


def finished(model: Model) -> Model:
    """With nothing private left to read, and with its graphs."""
    config = redacted(model.config)
    network = with_vocabulary(model, config.vocabulary)
    return with_graphs(replace(model, config=config, weights=weights(network)))
