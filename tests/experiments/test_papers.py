from pathlib import Path
from types import SimpleNamespace

from nmtkit.experiments import papers
from tests.commands import run, write
from tests.project.making import FOLDER, make, planned, product, rows


def test_an_experiment_is_a_table_of_ordinary_runs(project):
    path, text = make("-j2", "experiment-reversal").split("\n", 1)
    assert Path(FOLDER, path).read_text() == text
    assert [row["source"] for row in rows(text)] == ["reversed", "forward"]
    assert "needs 2 model(s)" in make("-n", "experiment-reversal")
    assert planned("ARCH=seq2seq", "score") == set()
    assert make("-s", "ARCH=seq2seq", "score").strip() == rows(text)[0]["bleu"]
    assert len(list(product("merges100").glob("seq2seq-*/trained.model"))) == 2


def test_a_dry_run_says_what_the_experiments_cost(project):
    # 6 seq2seq, 1 attention, 1 adaptive, 1 late marker, 1 taught, and two for each count of pads
    said = make("-n", "experiments", "MAX_STEPS=", "MAX_SECONDS=360", "PADS=2 3")
    assert "needs 14 model(s)" in said and "1.4 hours" in said


class Echo:
    """A fake runner, for which a stream's score is the model and the options that it was given."""

    settings = SimpleNamespace(compute=[], pads="1")

    def prepare_test_set(self):
        return "source", "references"

    def train_model(self, **variables):
        return "/".join(variables.values())

    score_run = train_model

    def run_nmtkit(self, command, *words):
        return '{"AL": 1, "LAAL": 2}' if command == "latency" else " ".join(words[1:-3])

    def score_text(self, translations, references):
        return translations


def test_each_point_of_the_latency_table_is_measured_as_it_is_named():
    heading, *cells = papers.compare_latencies(Echo(), "stem")
    found = {(row[0], row[5]): dict(zip(heading, row, strict=True)) for row in cells}
    assert [n for system, n in found if system == "adaptive --latency"] == [2, 3, 4, 5, 6]
    for point, measured in {
        ("adaptive --latency", 4): "adaptive/yes --stream --latency 4",
        ("adaptive --wait-k", 3): "adaptive/yes --stream --wait-k 3",
        ("eager-window --beam 1", "1"): "eager-window/1 --stream --beam 1",
    }.items():
        assert [found[point][name] for name in ("bleu", "AL", "LAAL")] == [
            measured,
            "1.000",
            "2.000",
        ]
    assert found["adaptive, whole sentences", "-"]["bleu"] == "adaptive/yes"


def test_the_latency_plot_needs_only_a_table():
    table = "system\tLAAL\tbleu\tsetting\nlive\t2.1\t30\tk1\nlive\t3\t33\tk2\nwhole\t-\t35\t-\n"
    run("plot latency -o plot.svg", write("table", table))
    assert all(f">{text}" in Path("plot.svg").read_text() for text in ("LAAL", "k2", "whole"))
