import numpy as np
import torch

from nmtkit.io.reader import Reader
from nmtkit.models.networks.network import build_network
from nmtkit.training.data.preparation import prepare_training
from nmtkit.training.data.store import read_corpus
from nmtkit.training.initialisation import initialise_from_counts
from nmtkit.training.job import TrainingJob, choose_preset
from tests.commands import write

NOUNS = {"dog": "chien", "cat": "chat", "man": "homme", "hat": "chapeau", "bus": "car"}


def test_a_word_starts_nearest_to_its_translation():
    lines = [f"the {a} sees a {b}\tle {NOUNS[a]} voit un {NOUNS[b]}" for a in NOUNS for b in NOUNS]
    preset = choose_preset("attention", "default", {"hidden": 8, "augment": 0})
    corpus = read_corpus(Reader(write("pairs", "\n".join(lines))), preset.shape)
    config, corpus, links = prepare_training(TrainingJob(None, None, preset), corpus, None)
    torch.manual_seed(1)
    network, vocabulary = build_network(config.shape, config.vocabulary), config.vocabulary
    initialise_from_counts(network, corpus, links)
    table = network.embeddings.tables[0].detach().numpy()
    nearest = np.argmax(table[vocabulary.encode(NOUNS)] @ table[: vocabulary.outputs].T, 1)
    assert vocabulary.decode(nearest) == list(NOUNS.values())
