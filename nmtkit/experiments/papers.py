"""The experiments of Sutskever et al. (2014) and Press and Smith (2018), and BLEU against lag.

An experiment is a function that takes a runner and the stem of its output files' names. It yields
the rows of its table with the headings first, or returns None if it only draws a plot.
"""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.experiments.runs import DryRunner, ExperimentRunner
from nmtkit.io.writer import write_lines
from nmtkit.project.settings import MakeSettings

Rows = Iterator[Sequence[object]]


def compare_source_orders(runner: ExperimentRunner, stem: str) -> Rows:
    """Score seq2seq with its source reversed and in the usual order."""
    yield "source", "bleu"
    yield "reversed", runner.score_run(ARCH="seq2seq")
    forward = runner.extend_train_flags("--no-reverse")
    yield "forward", runner.score_run(ARCH="seq2seq", TRAIN_FLAGS=forward)


def compare_depths(runner: ExperimentRunner, stem: str) -> Rows:
    """Score seq2seq with one, two and four layers."""
    yield "layers", "bleu"
    for layers in (1, 2, 4):
        usual = runner.settings.preset == "default" and layers == 2  # the other experiments' model
        flags = runner.extend_train_flags("" if usual else f"--layers {layers}")
        yield layers, runner.score_run(ARCH="seq2seq", TRAIN_FLAGS=flags)


def compare_ensembles(runner: ExperimentRunner, stem: str) -> Rows:
    """Score one seq2seq model and an ensemble of three, at three beam sizes."""
    yield "models", "beam", "bleu"
    seed = int(runner.settings.seed)
    others = [runner.train_model(ARCH="seq2seq", SEED=seed + i) for i in (1, 2)]
    flags = " ".join(f"-m {model}" for model in others)
    for beam in (1, 2, 12):
        yield 1, beam, runner.score_run(ARCH="seq2seq", BEAM=beam)
    for beam in (1, 2, 12):
        yield 3, beam, runner.score_run(ARCH="seq2seq", BEAM=beam, DECODE_FLAGS=flags)


def compare_rescoring_weights(runner: ExperimentRunner, stem: str) -> Rows:
    """Score the eager model's 10-best lists after rescoring by seq2seq, with three weights.

    The paper rescores the lists of a phrase-based system, whose place the eager model takes.
    """
    yield "system", "bleu"
    source, references = runner.prepare_test_set()
    compute, lists = runner.settings.compute, f"{stem}.nbest"
    base, rescorer = (runner.train_model(ARCH=arch) for arch in ("eager", "seq2seq"))
    runner.run_nmtkit("translate", "-m", base, *compute, "--nbest", 10, source, "-o", lists)
    for weight in (0, 0.5, 1):
        options = "--raw", "--best", "--weight", weight, "--source", source
        best = runner.run_nmtkit("rescore", "-m", rescorer, *compute, *options, lists)
        yield f"eager 10-best, seq2seq weight {weight}", runner.score_text(best, references)


def plot_bleu_by_length(runner: ExperimentRunner, stem: str) -> None:
    """Plot BLEU by source length for seq2seq in both source orders, and for attention."""
    tables = [f"{stem}-{name}.txt" for name in ("reversed", "forward", "attention")]
    runner.score_by_length(tables[0], ARCH="seq2seq")
    forward = runner.extend_train_flags("--no-reverse")
    runner.score_by_length(tables[1], ARCH="seq2seq", TRAIN_FLAGS=forward)
    runner.score_by_length(tables[2], ARCH="attention")
    names = "seq2seq reversed,seq2seq forward,attention"
    runner.run_nmtkit("plot", "lengths", *tables, "--names", names, "-o", f"{stem}.png")


def plot_sentence_vectors(runner: ExperimentRunner, stem: str) -> None:
    """Plot seq2seq's vectors of the PCA_SENTENCES by their first two principal components."""
    sentences = Path(" ".join(shlex.split(runner.settings.pca_sentences))).expanduser()
    model = "-m", runner.train_model(ARCH="seq2seq"), *runner.settings.compute
    runner.run_nmtkit("embed", "--raw", "--pca", 2, *model, sentences, "-o", f"{stem}.txt")
    runner.run_nmtkit("plot", "pca", f"{stem}.txt", "--labels", sentences, "-o", f"{stem}.png")


def compare_eager_with_attention(runner: ExperimentRunner, stem: str) -> Rows:
    """Score the eager and the attention model in each direction, and plot BLEU by length."""
    archs = "eager", "attention"
    yield "direction", *archs
    for pair in runner.settings.directions.split():
        yield pair, *(runner.score_run(ARCH=arch, **_parse_direction(pair)) for arch in archs)
        tables = [f"{stem}-{pair}-{arch}.txt" for arch in archs]
        for arch, table in zip(archs, tables, strict=True):
            runner.score_by_length(table, ARCH=arch, **_parse_direction(pair))
        labels = "--names", ",".join(archs), "--title", pair
        runner.run_nmtkit("plot", "lengths", *tables, *labels, "-o", f"{stem}-{pair}.png")


def compare_teachers(runner: ExperimentRunner, stem: str) -> Rows:
    """Score the eager model on people's translations and on the attention model's, beside that."""
    yield "system", "targets", "bleu"
    yield "attention", "people", runner.score_run(ARCH="attention")
    yield "eager", "people", runner.score_run(ARCH="eager")
    taught = {"ARCH": "eager", "TEACHER": runner.train_model(ARCH="attention")}
    yield "eager", "teacher", runner.score_run(**taught)
    if runner.settings.mono:
        yield "eager", "teacher, with MONO", runner.score_run(**taught, MONO=runner.settings.mono)


def compare_start_pads(runner: ExperimentRunner, stem: str) -> Rows:
    """Score both eager architectures with each number of start pads in PADS."""
    archs = "eager", "eager-window"
    yield "start_pads", *archs
    for count in runner.settings.pads.split():
        yield count, *(runner.score_run(ARCH=arch, START_PADS=count) for arch in archs)


def compare_eager_searches(runner: ExperimentRunner, stem: str) -> Rows:
    """Score the eager model's search with several padding limits and source padding injections.

    The paper's search needs a model that was trained with the paper's late end marker.
    """
    yield "padding_limit", "spi", "bleu"
    late = runner.extend_train_flags("--set early_marker=false")
    for limit, spi in (3, 0), (3, 2), (3, 4), (3, 8), (3, 12), (0, 8), (1, 8), (1000, 8):
        flags = f"--reward 0 --padding-limit {limit} --spi {spi}"
        bleu = runner.score_run(ARCH="eager", TUNE="no", TRAIN_FLAGS=late, DECODE_FLAGS=flags)
        yield limit, spi, bleu


def count_epsilons(runner: ExperimentRunner, stem: str) -> Rows:
    """Tabulate the share of ε tokens in each language pair, for 0 to 5 start pads."""
    yield "corpus", "pair", *(f"pads_{count}" for count in range(6))  # as `make stats` has them
    for item in runner.settings.language_pairs.split():
        corpus, _, pair = item.rpartition(":")
        table = runner.run_make("stats", CORPUS=corpus, START_PADS=0, **_parse_direction(pair))
        yield corpus, pair, *(line.split("\t")[1] for line in table.split("\n")[1:])


def compare_latencies(runner: ExperimentRunner, stem: str) -> Rows:
    """Measure BLEU and lag for the live models, and BLEU for whole sentences beside them.

    The column `setting` is what varies along a curve: the latency asked for, k, or the start pads.
    """
    yield "system", "start_pads", "AL", "bleu", "LAAL", "setting"
    source, references = runner.prepare_test_set()
    delays = f"{stem}.delays"

    def measure_stream(model: Path, flags: str) -> tuple[str, str, str]:
        """Stream the test set through a model, and return its AL, BLEU and LAAL."""
        options = *runner.settings.compute, "--stream", *flags.split(), "--delays", delays
        translations = runner.run_nmtkit("translate", "-m", model, *options, source)
        bleu = runner.score_text(translations, references)
        lag = json.loads(runner.run_nmtkit("latency", "--json", delays, references))
        return f"{lag['AL']:.3f}", bleu, f"{lag['LAAL']:.3f}"

    # Only `tune` gives a model the policies that --latency chooses from.
    model = runner.train_model(ARCH="adaptive", TUNE="yes")
    for option, values in ("--latency", range(2, 7)), ("--wait-k", range(1, 7)):
        for value in values:
            yield f"adaptive {option}", "-", *measure_stream(model, f"{option} {value}"), value
    bleu = runner.score_run(ARCH="adaptive", TUNE="yes")
    yield "adaptive, whole sentences", "-", "-", bleu, "-", "-"
    for flags in ("--beam 1", "--beam 5 --max-lag 1"):
        for count in runner.settings.pads.split():
            model = runner.train_model(ARCH="eager-window", START_PADS=count)
            yield f"eager-window {flags}", count, *measure_stream(model, flags), count
    yield "attention, whole sentences", "-", "-", runner.score_run(ARCH="attention"), "-", "-"


def _parse_direction(pair: str) -> dict[str, str]:
    """Return the make variables SRC and TRG for a direction such as `en-fr`."""
    source, _, target = pair.partition("-")
    return {"SRC": source, "TRG": target}


EXPERIMENTS: dict[str, Callable[[ExperimentRunner, str], Rows | None]] = {
    # Sutskever et al. (2014)
    "reversal": compare_source_orders,
    "depth": compare_depths,
    "ensemble": compare_ensembles,
    "rescoring": compare_rescoring_weights,
    "lengths": plot_bleu_by_length,
    "pca": plot_sentence_vectors,
    # Press and Smith (2018)
    "eager": compare_eager_with_attention,
    "pads": compare_start_pads,
    "search": compare_eager_searches,
    "epsilon": count_epsilons,
    "latency": compare_latencies,
    "teacher": compare_teachers,
}


def _choose_experiments(name: str | None) -> list[str]:
    """Return the names of the experiments to run: the given one, or all of them."""
    if name and name not in EXPERIMENTS:
        raise NmtkitError(f"no experiment is called {name}; there are {', '.join(EXPERIMENTS)}")
    return [name] if name else list(EXPERIMENTS)


def estimate_cost(settings: MakeSettings, name: str | None) -> str:
    """Return a comment that says how many models one experiment or all train, and for how long."""
    runner = DryRunner(settings)
    for chosen in _choose_experiments(name):
        list(EXPERIMENTS[chosen](runner, chosen) or ())
    count, budget = len(runner.models), "until its patience runs out"
    if settings.max_steps:
        budget = f"for {settings.max_steps} steps"
    elif settings.max_seconds:
        hours = count * float(settings.max_seconds) / 3600
        budget = f"for {settings.max_seconds} s: {hours:.1f} hours, plus tuning and scoring"
    return f"# This needs {count} model(s), and trains each that is not there yet {budget}."


def run_experiments(settings: MakeSettings, name: str | None, folder: Path) -> Iterator[str]:
    """Run one experiment or all, write their results into `folder`, and yield lines to print.

    Experiments run in turn, since they share models and a time budget needs a core to itself.
    """
    names = _choose_experiments(name)
    folder.mkdir(parents=True, exist_ok=True)
    runner = ExperimentRunner(settings)
    for chosen in names:
        stem = str(folder / chosen)
        rows = EXPERIMENTS[chosen](runner, stem)
        if rows is None:
            yield f"{stem}.png"
            continue
        lines = ["\t".join(map(str, row)) for row in rows]
        write_lines(f"{stem}.tsv", lines)
        yield from (f"{stem}.tsv", *lines)
        if chosen == "latency":
            runner.run_nmtkit("plot", "latency", f"{stem}.tsv", "-o", f"{stem}.png")
    if not name:
        yield f"tables and plots: {folder}"
