import pytest
import torch

from nmtkit.models.inference import prepare
from nmtkit.models.vocabulary import END_ID
from tests.networks import ARCHS, tiny_model

SOURCE = torch.tensor([[2, 3, 4, 0, 1, 2, 2, 3, 4, 4, 3, 0]])
PREVIOUS = torch.tensor([[0, 1, 3, 4, 2, 0, 3, 1, 2, 4, 2, 3]])


@torch.no_grad()
def whole(network, source=SOURCE):
    output = network(source, PREVIOUS, network.start([[2, 3, 4]]))
    return network.lexicon.logits(output.features[0]).log_softmax(1)


@pytest.mark.parametrize("changes", [{}, {"residual": False, "tanh": True, "tied": False}], ids=str)
@pytest.mark.parametrize("arch", ARCHS)
@torch.no_grad()
def test_single_steps_give_what_training_computes(arch, changes):
    network = tiny_model(arch, **changes).network
    expected = whole(network)
    prepare(network)
    state = network.start([[2, 3, 4]])
    for t, scores in enumerate(expected):
        found, state = network.step(state, SOURCE[:, t], PREVIOUS[:, t])
        assert torch.allclose(found[0].log_softmax(0), scores, atol=1e-4)


@pytest.mark.parametrize("arch", ["eager", "eager-window"])
def test_an_eager_model_never_sees_ahead(arch):
    network, other = tiny_model(arch).network, SOURCE.clone()
    other[0, 7] = 2
    same = torch.isclose(whole(network), whole(network, other)).all(1)
    assert same[:7].all() and not same[7]


@pytest.mark.parametrize("arch", ["eager", "eager-window"])
def test_an_eager_state_does_not_grow(arch):
    network = tiny_model(arch).network
    first = network.start([[]])
    last = network(SOURCE, PREVIOUS, first).state
    assert [part.shape for part in last] == [part.shape for part in first]


def test_reversal_reads_the_source_backwards():
    forward, backward = (tiny_model("seq2seq", reverse=r).network for r in (False, True))
    assert torch.equal(forward.start([[2, 3, 4]])[0], backward.start([[4, 3, 2]])[0])
    source = torch.tensor([[2, 3, 4, END_ID]])
    assert not torch.equal(forward.encode(source)[0], backward.encode(source)[0])
