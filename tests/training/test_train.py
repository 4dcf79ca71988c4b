import json
import re
import resource
import signal
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from tests.commands import DEMO, demo, pipe, refusal, run, start, wait_for, write

TINY = "train --embedding 8 --hidden 16 --batch-size 4"


def read_record(model):
    return json.loads(run("info --json", model).out)["training"]


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("eager", 70),
        ("eager-window", 85),
        ("attention", 85),
        ("adaptive", 85),
        ("seq2seq", 25),
        ("paper", 40),
    ],
)
def test_each_architecture_learns_the_demo_corpus(trained, name, least):
    """Each bound lies far below what any seed reaches, and fluent but unrelated text scores 3."""
    commands = ["translate -m", trained(name)], ["bleu --score-only", DEMO / "test.en"]
    assert float(pipe(demo("test.es"), *commands)) > least


def test_the_paper_preset_runs_at_full_size(data):
    valid = write("valid", "".join((data / "valid.eager").read_text().splitlines(True)[:2]))
    run("train --preset paper --batch-size 2 --max-steps 2 -o m", valid, "--valid", valid)
    found = json.loads(run("info --json m").out)
    assert (found["layers"], found["hidden"], found["embedding"]) == (4, 1000, 500)
    assert found["training"]["steps"] == 2 and found["training"]["parameters"] > 32e6
    Path("m").unlink()


def test_a_pipe_gives_the_same_bytes_and_another_seed_does_not(data):
    pairs = data / "valid.eager"
    run(TINY, "--max-steps 5 -o a", pairs)
    result = run(TINY, "--max-steps 5 -o b", stdin=pairs.read_text() + "blank\t\n")
    run(TINY, "--max-steps 5 --seed 2 -o c", pairs)
    assert Path("a").read_bytes() == Path("b").read_bytes() != Path("c").read_bytes()
    assert "skipped 1 pair(s)" in result.err and result.out == ""


def test_patience_stops_and_the_best_weights_are_kept(data):
    pairs = write("few", "".join((data / "valid.eager").read_text().splitlines(True)[:20]))
    settings = "--valid-every 10 --patience 2 --learning-rate 0.1 --set augment=0"
    settings += " --set dropout=0 --set input_dropout=0"
    run(TINY, settings, "--log log -o m", pairs)
    events = [json.loads(line) for line in Path("log").read_text().splitlines()]
    losses = {event["step"]: event["loss"] for event in events if event["event"] == "valid"}
    found = read_record("m")
    assert found["stopped_by"] == "patience"
    assert losses[found["best_step"]] == min(losses.values())
    *earlier, stalled, last = losses.values()
    assert min(stalled, last) > min(earlier) - 0.0021  # neither gained the 0.001 that counts
    run(TINY, settings, f"--max-steps {found['best_step']} --set schedule=plateau -o best", pairs)
    np.testing.assert_equal(load_file("m"), load_file("best"))


def test_a_time_budget_stops(data):
    run(TINY, "--max-seconds 0.3 -o m", data / "valid.eager")
    assert read_record("m")["stopped_by"] == "budget" and read_record("m")["seconds"] >= 0.3


@pytest.mark.parametrize(
    ("arch", "kind", "number"),
    [("eager-window", "eager", signal.SIGTERM), ("adaptive", "bpe", signal.SIGKILL)],
)
def test_a_resumed_run_ends_as_an_unbroken_one(data, arch, kind, number):
    command = TINY, f"--arch {arch} --max-steps 120 --checkpoint-seconds 0", data / f"valid.{kind}"
    process = start(*command, "-o broken --log broken.log")
    wait_for(Path("broken.checkpoint").exists)
    process.send_signal(signal.SIGSTOP)
    assert "another run" in refusal(*command, "-o broken")
    process.send_signal(number)
    process.send_signal(signal.SIGCONT)
    process.communicate()
    assert process.returncode == -number and not Path("broken").exists()
    write("other.checkpoint", Path("broken.checkpoint").read_bytes())

    rare = "--checkpoint-seconds 60"
    assert "resuming from step" in run(*command, rare, "-o broken --log broken.log").err
    run(*command, rare, "-o whole --log whole.log")
    assert Path("broken").read_bytes() == Path("whole").read_bytes()
    logs = [Path(f"{name}.log").read_text().splitlines() for name in ("broken", "whole")]
    assert [json.loads(s)["step"] for s in logs[0]] == [json.loads(s)["step"] for s in logs[1]]
    assert not Path("broken.checkpoint").exists()

    warning = run(*command, "--max-steps 2 -o other").err
    assert re.search(r"other data or settings \(.*max_steps\)", warning)
    assert read_record("other")["steps"] == 2
    assert Path("other.checkpoint.old").exists()


def test_a_damaged_checkpoint_does_not_block(data):
    write("m.checkpoint", "rubbish")
    assert "starts afresh" in run(TINY, "--max-steps 2 -o m", data / "valid.eager").err


def test_nan_and_a_full_disk_keep_the_old_model(data):
    old = write("m", "old")
    command = TINY, "--max-steps 20 -o m", data / "valid.eager"
    assert "NaN" in refusal(*command, "--learning-rate 1e30")
    assert "cannot write m" in refusal(*command, before=limit_file_size)
    assert old.read_text() == "old" and list(Path().iterdir()) == [old]


def test_fine_tuning_starts_from_the_old_model(data, model):
    pairs = write("new", (data / "valid.eager").read_text() + "perro <eps>\t<start> d\n")
    run("train --max-steps 2 --learning-rate 1e-9 -o m --init-from", model, pairs)
    assert read_record("m")["validation_loss"] < 1
    old, new = (load_file(path) for path in (model, "m"))
    kept = [name for name in old if name.startswith("stack.")]
    assert kept and all(np.allclose(old[name], new[name], atol=1e-6) for name in kept)
    assert "keeps" in run("train --hidden 8 -o m --init-from", model, pairs, status=2).err


def test_fine_tuning_on_a_handful_is_refused_with_advice(data, model):
    pairs = "".join((data / "valid.eager").read_text().splitlines(keepends=True)[:5])
    assert "corrections/" in refusal("train -o m --init-from", model, stdin=pairs)
    assert not Path("m").exists()


def test_fine_tuning_learns_a_new_character(data, trained):
    pairs = write("new", (data / "valid.bpe").read_text() + "El ж come .\tThe щ eats .\n" * 60)
    run("train --max-steps 60 --learning-rate 0.01 -o m --init-from", trained("adaptive"), pairs)
    targets = [f"The {word} eats ." for word in ("щ", "dog", "cat")]
    scores = pipe("".join(f"El ж come .\t{target}\n" for target in targets), "score --force -m m")
    taught, *others = map(float, scores.split())
    assert taught > max(others)


def test_mistakes_are_named(data):
    command = TINY, "--max-steps 1 -o m"
    assert "epsilon-insert" in refusal(*command, data / "valid.bpe")
    assert "reserved" in refusal(*command, "--arch seq2seq", data / "valid.eager")
    assert "earlier stage" in refusal(*command)
    assert "line 2: 0 start pads" in refusal(*command, stdin="a b\t<start> x\na\tx\n")
    codes = write("codes", "#version: 0.2\na b\n")
    assert "do not fit the codes" in refusal(*command, data / "valid.eager", "--codes", codes)
    swapped = write("swapped", run("pair --columns 2,1", data / "valid.bpe").out)
    assert "swapped" in refusal(*command, "--arch seq2seq", data / "valid.bpe", "--valid", swapped)
    assert "CUDA" in refusal(*command, "--device cpu --mixed-precision")
    assert "no setting is called x" in run(*command, "--set x=1", status=2).err
