import numpy as np
import pytest
import torch

from nmtkit.models.onnx.runtime import OnnxRuntime
from nmtkit.models.torch_runtime import TorchRuntime
from nmtkit.models.vocabulary import END_ID
from tests.networks import ARCHS, start_sentence, tiny_model, tiny_network

SOURCE = torch.tensor([[2, 3, 4, 0, 1, 2, 2, 3, 4, 4, 3, 0]])
PREVIOUS = torch.tensor([[0, 1, 3, 4, 2, 0, 3, 1, 2, 4, 2, 3]])


@torch.no_grad()
def score_all_steps(network, source=SOURCE):
    output = network(source, PREVIOUS, *start_sentence(network, [2, 3, 4]))
    return network.embeddings.compute_logits(output.features[0]).log_softmax(1)


@pytest.mark.parametrize("build", [OnnxRuntime, lambda model: TorchRuntime(model, "cpu")])
@pytest.mark.parametrize("changes", [{}, {"residual": False, "tanh": True, "tied": False}], ids=str)
@pytest.mark.parametrize("arch", ARCHS)
@torch.no_grad()
def test_single_steps_give_what_training_computes(arch, changes, build):
    network = tiny_network(arch, **changes)
    source = SOURCE.clamp_min(1) if arch == "adaptive" else SOURCE  # there, the tokens visible
    expected = score_all_steps(network, source)
    runtime = build(tiny_model(arch, **changes))
    state = runtime.start([[2, 3, 4]])
    for t, scores in enumerate(expected):
        found, state = runtime.compute_distribution(
            state, source[:, t].numpy(), PREVIOUS[:, t].numpy()
        )
        assert found[0] == pytest.approx(scores.numpy(), abs=1e-4)


def test_reordering_leaves_the_encoders_output_where_it_is():
    runtime = TorchRuntime(tiny_model("attention"), "cpu")
    state = runtime.start([[2, 3], [4]])
    assert state.memory and runtime.reorder(state, np.array([0, 0, 1])).memory is state.memory


@pytest.mark.parametrize("arch", ["eager", "eager-window"])
def test_an_eager_model_never_sees_ahead(arch):
    network, other = tiny_network(arch), SOURCE.clone()
    other[0, 7] = 2
    same = torch.isclose(score_all_steps(network), score_all_steps(network, other)).all(1)
    assert same[:7].all() and not same[7]


@pytest.mark.parametrize("arch", ["eager", "eager-window"])
def test_an_eager_state_does_not_grow(arch):
    network = tiny_network(arch)
    first = network.make_initial_state(1)
    last = network(SOURCE, PREVIOUS, first, None).state
    assert [part.shape for part in last] == [part.shape for part in first]


def test_reversal_reads_the_source_backwards():
    forward, backward = (tiny_network("seq2seq", reverse=r) for r in (False, True))
    expected = start_sentence(forward, [2, 3, 4])[0][0]
    assert torch.equal(start_sentence(backward, [4, 3, 2])[0][0], expected)
    source = torch.tensor([[2, 3, 4, END_ID]])
    assert not torch.equal(forward.encode(source)[0][0], backward.encode(source)[0][0])
