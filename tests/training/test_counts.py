import numpy as np
import torch

from nmtkit.io.reader import Reader
from nmtkit.models.networks.weights import build
from nmtkit.training.choices import choose_preset
from nmtkit.training.counts import start_from_counts
from nmtkit.training.job import Job
from nmtkit.training.preparation import prepare
from nmtkit.training.store import read_corpus
from tests.commands import write

NOUNS = {"dog": "chien", "cat": "chat", "man": "homme", "hat": "chapeau", "bus": "car"}


def test_a_word_starts_nearest_to_its_translation():
    lines = [f"the {a} sees a {b}\tle {NOUNS[a]} voit un {NOUNS[b]}" for a in NOUNS for b in NOUNS]
    preset = choose_preset("attention", "default", {"hidden": 8, "augment": 0})
    corpus = read_corpus(Reader(write("pairs", "\n".join(lines))), preset.shape)
    config, corpus, links = prepare(Job(None, None, preset), corpus, None)
    torch.manual_seed(1)
    network, vocabulary = build(config.shape, config.vocabulary), config.vocabulary
    start_from_counts(network, corpus, links)
    table = network.embeddings.tables[0].detach().numpy()
    nearest = np.argmax(table[vocabulary.encode(NOUNS)] @ table[: vocabulary.outputs].T, 1)
    assert vocabulary.decode(nearest) == list(NOUNS.values())
