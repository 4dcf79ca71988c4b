"""Real runs on a GPU. They are skipped on a machine without one."""

import json
import os
import signal
from pathlib import Path

import pytest

from tests.commands import DEMO, demo, run, start, wait_for
from tests.conftest import RECIPES
from tests.networks import ARCHS

GPU = {"CUDA_VISIBLE_DEVICES": os.environ["TEST_GPUS"]}
pytestmark = pytest.mark.skipif(
    not (GPU["CUDA_VISIBLE_DEVICES"] and Path("/dev/nvidiactl").exists()), reason="no GPU"
)


def run_on_gpu(*command, **options):
    return run(*command, "--device cuda", env=GPU, **options)


@pytest.mark.parametrize("name", ARCHS)
def test_a_gpu_translates_and_scores_as_a_cpu_does(trained, data, name):
    model, text = ("-m", trained(name)), demo("test.es", 100)
    modes = ["", "--batch-size 1", *(["--stream"] if name not in ("seq2seq", "attention") else [])]
    for mode in modes:
        expected = run("translate --precision float32", mode, *model, stdin=text).out
        assert run_on_gpu("translate", mode, *model, stdin=text).out == expected
    found, expected = (
        each("score", *model, data / "valid.bpe").lines for each in (run_on_gpu, run)
    )
    assert [*map(float, found)] == pytest.approx([*map(float, expected)], abs=2e-4)


def test_a_small_model_stays_on_the_cpu_unless_a_gpu_is_named(model):
    command = "translate --precision int8 -m", model
    assert "float32" not in run(*command, stdin="Hola.\n", env=GPU).err
    assert "computing in float32" in run_on_gpu(*command, stdin="Hola.\n").err


@pytest.mark.parametrize("precision", ["", "--mixed-precision"])
@pytest.mark.parametrize(("name", "kind"), [("adaptive", "bpe"), ("eager-window", "eager")])
def test_a_model_from_a_gpu_translates_on_a_cpu(data, name, kind, precision):
    files = data / f"train.{kind}", "--codes", data / "codes"
    assert "on cuda" in run("train -l es,en -o m", RECIPES[name], precision, *files, env=GPU).err
    translated = run("translate -m m", DEMO / "test.es").out
    assert float(run("bleu --score-only", DEMO / "test.en", stdin=translated).out) > 80


def test_a_run_that_is_stopped_on_a_gpu_goes_on(data):
    command = "train --max-steps 300 --mixed-precision --log log -o m", data / "train.eager"
    with start(*command, "--device cuda", env=os.environ | GPU) as process:
        wait_for(lambda: Path("log").exists() and Path("log").stat().st_size)
        process.send_signal(signal.SIGTERM)
    assert Path("m.checkpoint").exists() and not Path("m").exists()
    assert "resuming" in run_on_gpu(*command).err
    assert json.loads(run("info --json m").out)["training"]["steps"] == 300
