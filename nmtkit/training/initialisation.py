"""Starts a new network from the corpus's counts, so that it begins as a word-for-word translator.

Tokens with like neighbours get like embeddings, by an SVD of their positive mutual information
(Levy and Goldberg 2014). Each source token then moves towards the tokens that it is linked to.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from nmtkit.io.spool import Ints
from nmtkit.models.networks.layers import SourceAttention
from nmtkit.models.networks.network import Network
from nmtkit.training.data.store import TrainingCorpus

_MOST_TOKENS = 1_500_000  # of each side
_NORM = 0.8  # of an embedding
_SHORT_CUT = 0.8  # how much of the embedding that attention finds goes straight to the output
_NOISE = 0.5  # keeps tokens with the same neighbours apart
_TOWARDS_LINKS = 0.7  # for a token that only sources have


@torch.no_grad()
def initialise_from_counts(network: Network, corpus: TrainingCorpus, links: Ints) -> None:
    """`links` has a row for each link: the ids of its source token and of its target token."""
    vocabulary, ids = network.vocabulary, corpus.renumbering(network.vocabulary)
    size, width = len(vocabulary), network.shape.embedding
    pairs = corpus.chosen[:: len(corpus.target.ids) // _MOST_TOKENS + 1]
    source, target = (ids[side.joined(pairs)] for side in (corpus.source, corpus.target))
    in_source, in_target = (np.bincount(side, minlength=size) for side in (source, target))

    vectors = _by_neighbours(np.concatenate([source, target]), size, width)
    vectors = normalize(vectors + _NOISE * normalize(torch.randn(size, width)))
    linked = normalize(_sparse(*_counted(*links.T), (size, size)) @ vectors)
    pull = _TOWARDS_LINKS * in_source / np.maximum(in_source + in_target, 1)
    vectors = normalize(vectors.lerp(linked, torch.tensor(pull).float()[:, None]))

    for table in network.embeddings.tables:
        table.copy_(_NORM * vectors)
    frequency = (in_target[: vocabulary.outputs] + 1) / in_target.mean()
    network.embeddings.bias.copy_(torch.tensor(frequency).log())
    for module in network.modules():
        if isinstance(module, SourceAttention):
            module.late.weight[-width:] += _SHORT_CUT * torch.eye(width)


def _by_neighbours(text: Ints, size: int, width: int) -> Tensor:
    """(size, width): a unit vector for each token, or zeros for one that the text lacks."""
    left, right = text[:-1], text[1:]
    token, context, count = _counted(np.append(right, left), np.append(left, right + size))
    of_token = np.bincount(token, count)
    of_context = np.bincount(context, count) ** 0.75
    information = np.log(count * of_context.sum() / of_token[token] / of_context[context]).clip(0)
    information /= np.sqrt(np.bincount(token, information**2) + 1e-9)[token]
    matrix = _sparse(token, context, information, (size, 2 * size))
    u, singular, _ = torch.svd_lowrank(matrix, min(width + 8, size))
    found = (u * singular.sqrt())[:, 1 : width + 1]  # the first is much the same for all tokens
    return normalize(torch.nn.functional.pad(found, (0, width - found.shape[1])))


def _counted(rows: Ints, columns: Ints) -> tuple[Ints, Ints, Ints]:
    """The different cells, and how often each occurs."""
    cells, counts = np.unique(rows << 32 | columns, return_counts=True)
    return cells >> 32, cells & 0xFFFFFFFF, counts


def _sparse(rows: Ints, columns: Ints, values: np.ndarray, shape: tuple[int, int]) -> Tensor:
    cells = torch.tensor(np.stack([rows, columns]))
    return torch.sparse_coo_tensor(
        cells, torch.tensor(values).float(), shape, check_invariants=True, is_coalesced=True
    )
