"""A trained model, and its file."""

from dataclasses import dataclass
from pathlib import Path

import torch

from nmtkit.io.stored import Arrays
from nmtkit.models.attention import AttentionModel
from nmtkit.models.card import FORMAT, Card, parse_card
from nmtkit.models.eager import Eager
from nmtkit.models.network import Network
from nmtkit.models.seq2seq import Seq2Seq
from nmtkit.models.settings import Shape
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.models.window import EagerWindow

_NETWORKS: dict[str, type[Network]] = {
    "eager": Eager,
    "eager-window": EagerWindow,
    "seq2seq": Seq2Seq,
    "attention": AttentionModel,
}


def build(shape: Shape, vocabulary: Vocabulary) -> Network:
    return _NETWORKS[shape.arch](shape, vocabulary)


def weights(network: Network) -> Arrays:
    return {name: part.cpu().numpy().copy() for name, part in network.state_dict().items()}


def set_weights(network: Network, arrays: Arrays, assign: bool = False) -> None:
    tensors = {name: torch.from_numpy(array).float() for name, array in arrays.items()}
    if not all(part.isfinite().all() for part in tensors.values()):
        raise ValueError("some weights are not finite")
    try:
        network.load_state_dict(tensors, assign=assign)
    except RuntimeError:
        raise ValueError("its weights do not fit its settings") from None


@dataclass(frozen=True)
class Model:
    card: Card
    network: Network

    def save(self, path: str | Path) -> None:
        FORMAT.write(path, self.card.record(), weights(self.network))


def load_model(path: str | Path, device: torch.device | None = None) -> Model:
    with FORMAT.read(path) as (record, arrays):
        card = parse_card(record)
        with torch.device("meta"):  # allocates nothing for sizes that the weights may not bear out
            network = build(card.shape, card.vocabulary)
        set_weights(network, arrays, assign=True)
    return Model(card, network.to(device).eval())
