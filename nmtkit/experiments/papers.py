"""The experiments of Sutskever et al. (2014) and Press and Smith (2018), and BLEU against lag.

Each takes the runs and the stem of its files' names. It gives the rows of its table, headings
first, or none if it only draws.
"""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import write_lines
from nmtkit.project.runs import DryRuns, Runs
from nmtkit.project.settings import MakeSettings

Rows = Iterator[Sequence[object]]


def reversal(runs: Runs, stem: str) -> Rows:
    yield "source", "bleu"
    yield "reversed", runs.bleu(ARCH="seq2seq")
    yield "forward", runs.bleu(ARCH="seq2seq", TRAIN_FLAGS=runs.train_flags("--no-reverse"))


def depth(runs: Runs, stem: str) -> Rows:
    yield "layers", "bleu"
    for layers in (1, 2, 4):
        usual = runs.settings.preset == "default" and layers == 2  # the other experiments' model
        flags = runs.train_flags("" if usual else f"--layers {layers}")
        yield layers, runs.bleu(ARCH="seq2seq", TRAIN_FLAGS=flags)


def ensemble(runs: Runs, stem: str) -> Rows:
    yield "models", "beam", "bleu"
    others = [runs.model(ARCH="seq2seq", SEED=int(runs.settings.seed) + i) for i in (1, 2)]
    flags = " ".join(f"-m {model}" for model in others)
    for beam in (1, 2, 12):
        yield 1, beam, runs.bleu(ARCH="seq2seq", BEAM=beam)
    for beam in (1, 2, 12):
        yield 3, beam, runs.bleu(ARCH="seq2seq", BEAM=beam, DECODE_FLAGS=flags)


def rescoring(runs: Runs, stem: str) -> Rows:
    """The paper rescores a phrase-based system's lists; here the eager model stands in for it."""
    yield "system", "bleu"
    source, references = runs.test_set()
    compute, lists = runs.settings.compute, f"{stem}.nbest"
    base, judge = (runs.model(ARCH=arch) for arch in ("eager", "seq2seq"))
    runs.nmtkit("translate", "-m", base, *compute, "--nbest", 10, source, "-o", lists)
    for weight in (0, 0.5, 1):
        options = "--raw", "--best", "--weight", weight, "--source", source
        best = runs.nmtkit("rescore", "-m", judge, *compute, *options, lists)
        yield f"eager 10-best, seq2seq weight {weight}", runs.measure(best, references)


def lengths(runs: Runs, stem: str) -> None:
    tables = [f"{stem}-{name}.txt" for name in ("reversed", "forward", "attention")]
    runs.by_length(tables[0], ARCH="seq2seq")
    runs.by_length(tables[1], ARCH="seq2seq", TRAIN_FLAGS=runs.train_flags("--no-reverse"))
    runs.by_length(tables[2], ARCH="attention")
    names = "seq2seq reversed,seq2seq forward,attention"
    runs.nmtkit("plot", "lengths", *tables, "--names", names, "-o", f"{stem}.png")


def pca(runs: Runs, stem: str) -> None:
    sentences = Path(" ".join(shlex.split(runs.settings.pca_sentences))).expanduser()
    model = "-m", runs.model(ARCH="seq2seq"), *runs.settings.compute
    runs.nmtkit("embed", "--raw", "--pca", 2, *model, sentences, "-o", f"{stem}.txt")
    runs.nmtkit("plot", "pca", f"{stem}.txt", "--labels", sentences, "-o", f"{stem}.png")


def eager(runs: Runs, stem: str) -> Rows:
    archs = "eager", "attention"
    yield "direction", *archs
    for pair in runs.settings.directions.split():
        yield pair, *(runs.bleu(ARCH=arch, **_direction(pair)) for arch in archs)
        tables = [f"{stem}-{pair}-{arch}.txt" for arch in archs]
        for arch, table in zip(archs, tables, strict=True):
            runs.by_length(table, ARCH=arch, **_direction(pair))
        labels = "--names", ",".join(archs), "--title", pair
        runs.nmtkit("plot", "lengths", *tables, *labels, "-o", f"{stem}-{pair}.png")


def pads(runs: Runs, stem: str) -> Rows:
    archs = "eager", "eager-window"
    yield "start_pads", *archs
    for count in runs.settings.pads.split():
        yield count, *(runs.bleu(ARCH=arch, START_PADS=count) for arch in archs)


def search(runs: Runs, stem: str) -> Rows:
    """The paper's search needs a model with the paper's late end marker."""
    yield "padding_limit", "spi", "bleu"
    late = runs.train_flags("--set early_marker=false")
    for limit, spi in (3, 0), (3, 2), (3, 4), (3, 8), (3, 12), (0, 8), (1, 8), (1000, 8):
        flags = f"--reward 0 --padding-limit {limit} --spi {spi}"
        yield limit, spi, runs.bleu(ARCH="eager", TUNE="no", TRAIN_FLAGS=late, DECODE_FLAGS=flags)


def epsilon(runs: Runs, stem: str) -> Rows:
    yield "corpus", "pair", *(f"pads_{count}" for count in range(6))  # as `make stats` has them
    for item in runs.settings.language_pairs.split():
        corpus, _, pair = item.rpartition(":")
        table = runs.make("stats", CORPUS=corpus, START_PADS=0, **_direction(pair))
        yield corpus, pair, *(line.split("\t")[1] for line in table.split("\n")[1:])


def latency(runs: Runs, stem: str) -> Rows:
    """`setting` is what varies along a curve: the latency asked for, k, or the start pads."""
    yield "system", "start_pads", "AL", "bleu", "LAAL", "setting"
    source, references = runs.test_set()
    delays = f"{stem}.delays"

    def streamed(model: Path, flags: str) -> tuple[str, str, str]:
        options = *runs.settings.compute, "--stream", *flags.split(), "--delays", delays
        bleu = runs.measure(runs.nmtkit("translate", "-m", model, *options, source), references)
        lag = json.loads(runs.nmtkit("latency", "--json", delays, references))
        return f"{lag['AL']:.3f}", bleu, f"{lag['LAAL']:.3f}"

    # Only `tune` gives a model the policies that --latency chooses from.
    model = runs.model(ARCH="adaptive", TUNE="yes")
    for option, values in ("--latency", range(2, 7)), ("--wait-k", range(1, 7)):
        for value in values:
            yield f"adaptive {option}", "-", *streamed(model, f"{option} {value}"), value
    yield "adaptive, whole sentences", "-", "-", runs.bleu(ARCH="adaptive", TUNE="yes"), "-", "-"
    for flags in ("--beam 1", "--beam 5 --max-lag 1"):
        for count in runs.settings.pads.split():
            model = runs.model(ARCH="eager-window", START_PADS=count)
            yield f"eager-window {flags}", count, *streamed(model, flags), count
    yield "attention, whole sentences", "-", "-", runs.bleu(ARCH="attention"), "-", "-"


def _direction(pair: str) -> dict[str, str]:
    source, _, target = pair.partition("-")
    return {"SRC": source, "TRG": target}


_SUTSKEVER = reversal, depth, ensemble, rescoring, lengths, pca
_PRESS_AND_SMITH = eager, pads, search, epsilon, latency
EXPERIMENTS: dict[str, Callable[[Runs, str], Rows | None]] = {
    experiment.__name__: experiment for experiment in (*_SUTSKEVER, *_PRESS_AND_SMITH)
}


def _chosen(name: str | None) -> list[str]:
    if name and name not in EXPERIMENTS:
        raise NmtkitError(f"no experiment is called {name}; there are {', '.join(EXPERIMENTS)}")
    return [name] if name else list(EXPERIMENTS)


def estimate_cost(settings: MakeSettings, name: str | None) -> str:
    runs = DryRuns(settings)
    for chosen in _chosen(name):
        list(EXPERIMENTS[chosen](runs, chosen) or ())
    count, budget = len(runs.models), "until its patience runs out"
    if settings.max_steps:
        budget = f"for {settings.max_steps} steps"
    elif settings.max_seconds:
        hours = count * float(settings.max_seconds) / 3600
        budget = f"for {settings.max_seconds} s: {hours:.1f} hours, plus tuning and scoring"
    return f"# This needs {count} model(s), and trains each that is not there yet {budget}."


def run_experiments(settings: MakeSettings, name: str | None, folder: Path) -> Iterator[str]:
    """Run one experiment or all, and give the lines to show.

    They run one after another, since they share models and a time budget needs a core to itself.
    """
    names = _chosen(name)
    folder.mkdir(parents=True, exist_ok=True)
    runs = Runs(settings)
    for chosen in names:
        stem = str(folder / chosen)
        rows = EXPERIMENTS[chosen](runs, stem)
        if rows is None:
            yield f"{stem}.png"
            continue
        lines = ["\t".join(map(str, row)) for row in rows]
        write_lines(f"{stem}.tsv", lines)
        yield from (f"{stem}.tsv", *lines)
        if chosen == "latency":
            runs.nmtkit("plot", "latency", f"{stem}.tsv", "-o", f"{stem}.png")
    if not name:
        yield f"tables and plots: {folder}"
