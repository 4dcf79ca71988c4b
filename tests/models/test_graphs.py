"""Deriving graphs, storing them, and refusing those that are not plain computation."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from nmtkit.models.file import FORMAT, load_model
from nmtkit.models.tracing.graphs import trace
from nmtkit.models.tracing.recorder import Untraceable
from tests.commands import ROOT, refusal, run, write
from tests.networks import ARCHS, tiny_model

V1 = ROOT / "tests/stored/v1"


def hide_torch():
    for name in [name for name in sys.modules if name.partition(".")[0] == "torch"]:
        sys.modules[name] = None


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x: x.new_zeros(len(x)), "len()"),
        (lambda x: x * (2 * x.shape[0]), "computes with one"),
        (lambda x: x * x.sum(0).item(), "takes numbers out"),
        (lambda x: x + 1 if x.shape[0] > 2 else x, "size"),
        (lambda x: x.add_(1), "torch's add_"),
        (lambda x: x.erf(), "torch's erf"),
        (lambda x, other=torch.ones(1): x + other, "neither an input nor a weight"),  # noqa: B008
    ],
)
def test_what_a_graph_cannot_hold_is_noticed(function, reason):
    examples = [[[torch.ones(size)]] for size in (2, 3)]
    with pytest.raises(Untraceable, match=reason):
        trace(lambda group: [[function(*group)]], examples, {})


@pytest.mark.parametrize("arch", ARCHS)
def test_graphs_are_stored_and_hold_no_weights(arch):
    model = tiny_model(arch, hidden=256)
    model.save("m")
    assert load_model("m").graphs == model.graphs != {}
    assert Path("m").stat().st_size < sum(w.nbytes for w in model.weights.values()) + 60_000


def replace_first_node(node):
    return lambda graph: graph.update(nodes=[node, *graph["nodes"][1:]])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (replace_first_node(["Loop", [], ["x"], {}]), "invalid enum value 'Loop'"),
        (replace_first_node(["com.microsoft:EPContext", [], ["x"], {}]), "invalid enum value"),
        (replace_first_node(["Abs", ["i0"], ["x"], {}, "ai.onnx.contrib"]), "at most length 4"),
        (replace_first_node(["Abs", ["i0"], ["x"], {"location": "other"}]), "got str"),
        (lambda graph: graph.update(external_data={"location": "other"}), "unknown field"),
        (lambda graph: graph["constants"].update(c0=["float32", "other"]), "invalid enum"),
        (lambda graph: graph.update(outputs=[graph["outputs"][0], ["other"]]), "not run: 'other'"),
        (lambda graph: graph["inputs"].pop(), "does not run"),
    ],
)
def test_a_model_file_stays_data(change, reason):
    model = tiny_model("attention")
    record = model.to_record()
    step = record["graphs"]["step"]
    step["inputs"] = list(step["inputs"])
    change(step)
    FORMAT.write("m", record, model.weights)
    write("other", "not a model's business")
    message = refusal("decode -m m", stdin="a b\n")
    assert "m is damaged" in message and reason in message


def test_upgrading_frees_an_old_model_from_torch():
    shutil.copy(V1 / "eager-window.model", "m")
    pairs = V1 / "pairs.tsv"
    expected = [float(line) for line in run("score --raw -m m", pairs).lines]
    assert "nmtkit upgrade" in refusal("score --raw -m m", pairs, before=hide_torch)
    assert "pip install torch" in refusal("upgrade m", before=hide_torch)
    run("upgrade m")
    found = run("score --raw -m m", pairs, before=hide_torch).lines
    assert list(map(float, found)) == pytest.approx(expected, abs=1e-3)
    new, old = load_model("m").config, load_model(V1 / "eager-window.model").config
    assert replace(new, profile=old.profile) == old


def test_training_without_torch_says_how_to_install_it():
    assert "pip install torch" in refusal("train -o m", stdin="a\tb\n", before=hide_torch)
