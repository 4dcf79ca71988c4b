import numpy as np
import pytest
import torch

from nmtkit.models.settings import Recipe
from nmtkit.training.data.batches import IGNORED, TrainingBatch
from nmtkit.training.loop.trainer import Objective, draw_candidates
from tests.networks import ARCHS, tiny_network

BATCH = TrainingBatch(
    *np.array([[[2, 3, 4, 0]], [[0, 3, 1, 2]], [[IGNORED, 1, 2, 0]], [[2, 3, 4, 1]]])
)


@pytest.mark.parametrize("arch", ARCHS)
def test_gradients_are_those_of_torchs_smoothed_cross_entropy(arch):
    network = tiny_network(arch)
    source, previous, target, given = map(torch.tensor, BATCH)
    features = network(given, previous, *network.begin(source, None)).features
    plain = torch.nn.functional.cross_entropy(
        network.embeddings.compute_logits(features[0]),
        target[0],
        ignore_index=IGNORED,
        reduction="sum",
        label_smoothing=0.1,
    )
    fused = Objective(network, Recipe(smoothing=0.1))(BATCH, None)[0]
    trained = [part for part in network.parameters() if part.requires_grad]
    gradients = [torch.autograd.grad(loss, trained) for loss in (fused, plain)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_sampled_outputs_stand_for_all_of_them():
    random, mass = np.random.default_rng(0), np.linspace(1, 2, 5000)
    draws = [draw_candidates(np.array([4321]), 5000, 0.1, random) for _ in range(200)]
    assert all(4321 in draw.ids and len(draw.ids) < 1200 for draw in draws)
    estimates = [mass[draw.ids] @ draw.weights for draw in draws]
    assert np.mean(estimates) == pytest.approx(mass.sum(), rel=0.01)
