import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import torch

pytest.importorskip("ctranslate2")

from nmtkit.errors import Stopped
from nmtkit.models.pretrained.file import load_pretrained
from nmtkit.models.pretrained.runtime import CTranslate2Runtime
from nmtkit.models.pretrained.tokenizer import PretrainedTokenizer
from nmtkit.training.finetune.data import FineTuningPair, mask_pairs
from nmtkit.training.finetune.job import FineTuningJob, choose_recipe
from nmtkit.training.finetune.trainer import FineTuner, fine_tune
from tests.commands import demo, refusal, run, write
from tests.training.loop.test_processes import make_ranks

SIDES = [demo(f"train.{side}", 40).splitlines() for side in ("es", "en")]
PAIRS = "".join(f"{source}\t{target}\n" for source, target in zip(*SIDES, strict=True))


@pytest.fixture
def base(pretrained):
    return pretrained() / "base.model"


def tuned(base, output, pairs=PAIRS, **settings):
    job = FineTuningJob(
        str(write("pairs", pairs)), Path(output), str(base), choose_recipe(settings)
    )
    fine_tune(job, torch.device("cpu"))
    return load_pretrained(output)


@pytest.mark.parametrize("kind", ["t5", "gated t5", "marian", "two vocabularies"])
def test_ctranslate2_scores_the_file_as_training_scored_its_network(pretrained, kind):
    """Also for a character that the base lacks, which gets a token."""
    base, (source, target) = pretrained(kind) / "base.model", ("el perro", "the dog ± Øle")
    once = tuned(base, "once", f"{source}\t{target}", max_steps=1, learning_rate=0.01)
    model = tuned(base, "m", f"{source}\t{target}", max_steps=12, learning_rate=0.01)
    config = model.config
    assert {"±", "Ø"} <= {*config.vocabularies[1]} - {*load_pretrained(base).config.vocabularies[1]}
    tokenizers = list(map(PretrainedTokenizer, model.sentencepiece, config.vocabularies))
    tokens = (
        [*config.prompt, *tokenizers[0].encode(source), config.end],
        tokenizers[1].encode(target),
    )
    translator = CTranslate2Runtime(model, "cpu", "float32").translator
    loss = -np.mean(translator.score_batch([tokens[0]], [tokens[1]])[0].log_probs)
    assert loss == pytest.approx(config.training["validation_loss"], abs=0.01)
    assert loss < once.config.training["validation_loss"]


def test_pairs_are_shown_as_translate_shows_them(base):
    pairs = [
        FineTuningPair("<copy2> come <number1>", "<number1> eats <copy2>"),
        FineTuningPair("a < b y <copy1>", "<copy1> and a < b"),
        FineTuningPair("come <copy1>", "eats"),
    ]
    assert mask_pairs(load_pretrained(base), pairs) == [
        ("X1 come X2", "X2 eats X1"),
        ("a X1 b y X2", "X2 and a X1 b"),
    ]


def test_an_interrupted_run_ends_as_an_unbroken_one(base, monkeypatch):
    tuned(base, "unbroken", max_steps=8)
    update, steps = FineTuner.update, []

    def interrupted(self, at, rate):
        steps.append(at.step)
        if at.step == 4:
            signal.raise_signal(signal.SIGTERM)
        return update(self, at, rate)

    monkeypatch.setattr(FineTuner, "update", interrupted)
    with pytest.raises(Stopped):
        tuned(base, "m", max_steps=8)
    tuned(base, "m", max_steps=8)
    assert steps == list(range(8))
    assert Path("m").read_bytes() == Path("unbroken").read_bytes()


def test_a_second_night_begins_with_the_pairs_that_the_first_did_not_reach(base):
    first = tuned(base, "first", max_steps=1, batch_size=4).config
    second = tuned("first", "second", max_steps=1, batch_size=4).config
    assert len(first.learned) == 4
    assert len(second.learned) == 8 and set(first.learned) < set(second.learned)


def test_two_ranks_learn_what_one_does_with_twice_the_batch(base):
    alone = tuned(base, "alone", max_steps=3, batch_size=4, optimizer="sgd", learning_rate=0.1)
    command = (
        "train pairs -o m --max-steps 3 --batch-size 2 --set optimizer=sgd --learning-rate 0.1"
    )
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda rank: run(command, "--init-from", base, env=rank), make_ranks()))
    assert json.loads(run("info --json m").out)["training"]["processes"] == 2
    # The factors are stored in int8, and a value halfway between two steps may round either way.
    adapter, steps_apart = load_pretrained("m").weights.adapter, []
    for name, array in alone.weights.adapter.items():
        if array.dtype == np.int8:
            steps_apart += list(np.abs(array.astype(int) - adapter[name]).flat)
        elif name.endswith("_scale"):
            np.testing.assert_allclose(127 / adapter[name], 127 / array, atol=1e-5)
        else:
            np.testing.assert_allclose(adapter[name], array, atol=1e-5)
    assert max(steps_apart) <= 1 and np.mean(steps_apart) < 1e-3


def test_what_does_not_fit_a_pretrained_model_is_refused(base):
    command = "train -o m --init-from", base
    assert "raw pairs" in refusal(*command, stdin="el per@@ ro\tthe do@@ g\n")
    assert "is for es,en" in refusal(*command, "-l en,es", stdin=PAIRS)
    assert "no setting hidden" in run(*command, "--hidden 8", status=2).err
    assert not os.listdir()  # noqa: PTH208
