"""The ONNX runtime against torch, which is the reference."""

import random
from dataclasses import replace

import numpy as np
import pytest

from nmtkit.models.file import load_model
from nmtkit.models.onnx.runtime import OnnxRuntime
from nmtkit.models.settings import Policy
from nmtkit.models.torch_runtime import TorchRuntime
from nmtkit.search.decoder import Decoder
from tests.networks import ARCHS, tiny_model

WORDS = "abcdefgh"


def draw_sentences(count, seed=0):
    draw = random.Random(seed)
    return [draw.choices(range(2, 10), k=draw.randint(1, 14)) for _ in range(count)]


def open_both(*models):
    onnx = Decoder(models, device="cpu", precision="float32")
    reference = Decoder([replace(model, graphs={}) for model in models], device="cpu")
    if len(models) == 1:
        assert (type(onnx.runtime), type(reference.runtime)) == (OnnxRuntime, TorchRuntime)
    return onnx, reference


def assert_same(found, expected):
    assert [(h.tokens, h.seen) for h in found] == [(h.tokens, h.seen) for h in expected]
    assert [h.score for h in found] == pytest.approx([h.score for h in expected], abs=1e-3)


@pytest.mark.parametrize("members", [1, 2])
@pytest.mark.parametrize("arch", ARCHS)
def test_the_runtimes_agree(arch, members):
    pads = {"start_pads": 1} if arch.startswith("eager") else {}
    onnx, reference = open_both(*(tiny_model(arch, WORDS, seed, **pads) for seed in range(members)))
    sources, targets = draw_sentences(12), draw_sentences(12, seed=1)
    assert_same(*([h for (h,) in decoder.search(sources, 1)] for decoder in (onnx, reference)))
    assert onnx.score(sources, targets) == pytest.approx(reference.score(sources, targets), 1e-4)
    np.testing.assert_allclose(onnx.embed(sources), reference.embed(sources), atol=1e-5)


def test_the_runtimes_agree_on_when_to_read():
    policy, sources = Policy(threshold=-1.0, pull=0.4), draw_sentences(8)
    arrivals = [list(range(1, len(source) + 2)) for source in sources]
    onnx, reference = open_both(tiny_model("adaptive", WORDS))
    expected = reference.simulate(sources, [()] * len(sources), arrivals, policy)
    assert len({seen for h in expected for seen in h.seen}) > 3
    assert_same(onnx.simulate(sources, [()] * len(sources), arrivals, policy), expected)

    def live(source):
        stream = onnx.stream(0, policy)
        for words in range(1, len(source) + 1):
            stream.feed(source[:words], (), words)
        return stream.finish(source, ())[1]

    assert_same([live(source) for source in sources], expected)


@pytest.mark.parametrize("name", [*ARCHS, "paper"])
def test_the_runtimes_agree_on_trained_models(name, trained, data):
    model = load_model(trained(name))
    lines = (data / "valid.source").read_text("utf-8").splitlines()[:60]
    sources = [model.config.vocabulary.encode(line.split()) for line in lines]
    assert_same(*([h for (h,) in decoder.search(sources, 1)] for decoder in open_both(model)))
