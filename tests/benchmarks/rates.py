"""The share of the processor that training uses, and the work for each live word."""

import statistics
import sys
import time
from pathlib import Path

import numpy as np
import torch

from nmtkit import LiveTranslator
from nmtkit.io.reader import Reader
from nmtkit.models.device import choose_device, use_threads
from nmtkit.models.networks.network import build_network
from nmtkit.training.data.batches import IGNORED, StreamBatcher
from nmtkit.training.data.store import read_corpus
from nmtkit.training.job import choose_preset
from nmtkit.training.loop.parallel import ProcessGroup
from nmtkit.training.loop.run import TrainingPosition
from nmtkit.training.loop.trainer import Trainer, draw_candidates


def per_call(function, calls):
    began = time.perf_counter()
    for _ in range(calls):
        function()
    return (time.perf_counter() - began) / calls


def operations(network, batch, recipe):
    """Only matrix products that a step really does: one forward and two backward."""
    inner = [p for name, p in network.named_parameters() if p.dim() == 2 and "tables" not in name]
    outputs = network.vocabulary.outputs
    drawn = draw_candidates(batch.target, outputs, recipe.sampled, np.random.default_rng(0))
    softmax = network.shape.embedding * (len(drawn.ids) if drawn else outputs)
    scored = (batch.target != IGNORED).sum()
    return 6 * (batch.target.size * sum(p.numel() for p in inner) + scored * softmax)


def training(arch, pairs):
    preset = choose_preset(arch, "default", {})
    corpus, recipe = read_corpus(Reader(pairs), preset.shape), preset.recipe
    network = build_network(preset.shape, corpus.build_vocabulary())
    network.initialise()
    batches = StreamBatcher(corpus, network.vocabulary, recipe.batch_size, 1, recipe.bptt)
    trainer, at = (
        Trainer(network, recipe, batches, ProcessGroup(torch.device("cpu"))),
        TrainingPosition(),
    )
    work, square = operations(network, batches.get(0, 0), recipe), torch.randn(1024, 1024)
    steps, products = [], []
    for _ in range(7):
        steps.append(per_call(lambda: trainer.update(at, 1e-3), 15))
        products.append(per_call(lambda: square @ square, 10))
    rate, peak = work / statistics.median(steps), 2 * 1024**3 / statistics.median(products)
    speed = recipe.batch_size * recipe.bptt / statistics.median(steps)
    print(
        f"- `train --arch {arch}`: {speed:,.0f} positions a second, {rate / 1e9:.1f} GFLOP/s, "
        f"{rate / peak:.0%} of the matrix-product rate of {peak / 1e9:.1f}"
    )


def streaming(model, text, beam):
    live, times = LiveTranslator(model, beam=beam), []
    for line in Path(text).read_text("utf-8").splitlines()[:300]:
        for piece in (line + "\n").replace(" ", " \0").split("\0"):
            began = time.perf_counter()
            live.feed(piece)
            times.append(time.perf_counter() - began)
    median, high = np.percentile(times, [50, 99]) * 1000
    print(f"- `translate --stream --beam {beam}`: {median:.2f} ms a word, p99 {high:.1f} ms")


if __name__ == "__main__":
    pairs, model, text = sys.argv[1:]
    use_threads(1)
    choose_device("cpu")
    for arch in ("eager", "eager-window"):
        training(arch, pairs)
    for beam in (1, 5):
        streaming(model, text, beam)
