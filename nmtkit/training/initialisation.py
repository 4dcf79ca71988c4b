"""Initialises a network from corpus counts, so that it begins as a word-for-word translator.

Tokens with similar neighbours get similar embeddings, by an SVD of their positive pointwise mutual
information (Levy and Goldberg 2014). Each source token then moves towards its aligned tokens.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

from nmtkit.io.spool import Ints
from nmtkit.models.networks.layers import SourceAttention
from nmtkit.models.networks.network import Network
from nmtkit.training.data.store import TrainingCorpus

_MAX_TOKENS = 1_500_000  # of each side
_NORM = 0.8  # of an embedding
_SHORT_CUT = 0.8  # how much of the embedding that attention finds goes straight to the output
_NOISE = 0.5  # keeps tokens with the same neighbours apart
_TOWARDS_LINKS = 0.7  # how far a token moves that occurs only in sources


@torch.no_grad()
def initialise_from_counts(network: Network, corpus: TrainingCorpus, links: Ints) -> None:
    """Set a new network's embeddings and output bias from the corpus's counts and word links.

    `links` has a row for each link: the ids of its source token and of its target token.
    """
    vocabulary, ids = network.vocabulary, corpus.map_ids(network.vocabulary)
    size, width = len(vocabulary), network.shape.embedding
    pairs = corpus.chosen[:: len(corpus.target.ids) // _MAX_TOKENS + 1]
    source, target = (ids[side.gather_ids(pairs)] for side in (corpus.source, corpus.target))
    in_source, in_target = (np.bincount(side, minlength=size) for side in (source, target))

    vectors = _embed_by_neighbours(np.concatenate([source, target]), size, width)
    vectors = normalize(vectors + _NOISE * normalize(torch.randn(size, width)))
    linked = normalize(_build_sparse_matrix(*_count_cells(*links.T), size, size) @ vectors)
    pull = _TOWARDS_LINKS * in_source / np.maximum(in_source + in_target, 1)
    vectors = normalize(vectors.lerp(linked, torch.tensor(pull).float()[:, None]))

    for table in network.embeddings.tables:
        table.copy_(_NORM * vectors)
    frequency = (in_target[: vocabulary.outputs] + 1) / in_target.mean()
    network.embeddings.bias.copy_(torch.tensor(frequency).log())
    for module in network.modules():
        if isinstance(module, SourceAttention):
            module.late.weight[-width:] += _SHORT_CUT * torch.eye(width)


def _embed_by_neighbours(text: Ints, size: int, width: int) -> Tensor:
    """Return (size, width) unit vectors that describe each token by its neighbours in the text."""
    left, right = text[:-1], text[1:]
    token, context, count = _count_cells(np.append(right, left), np.append(left, right + size))
    token_totals = np.bincount(token, count)
    context_totals = np.bincount(context, count) ** 0.75
    lift = count * context_totals.sum() / token_totals[token] / context_totals[context]
    pmi = np.log(lift).clip(0)
    pmi /= np.sqrt(np.bincount(token, pmi**2) + 1e-9)[token]
    matrix = _build_sparse_matrix(token, context, pmi, size, 2 * size)
    u, singular, _ = torch.svd_lowrank(matrix, min(width + 8, size))
    found = (u * singular.sqrt())[:, 1 : width + 1]  # the first is much the same for all tokens
    return normalize(pad(found, (0, width - found.shape[1])))


def _count_cells(rows: Ints, columns: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the distinct (row, column) pairs as two arrays, and how often each pair occurs."""
    cells, counts = np.unique(rows << 32 | columns, return_counts=True)
    return cells >> 32, cells & 0xFFFFFFFF, counts


def _build_sparse_matrix(rows: Ints, columns: Ints, values: np.ndarray, *shape: int) -> Tensor:
    cells = torch.tensor(np.stack([rows, columns]))
    return torch.sparse_coo_tensor(
        cells, torch.tensor(values).float(), shape, check_invariants=True, is_coalesced=True
    )
