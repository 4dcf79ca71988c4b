"""The figures that matter most, each as a row beside what it is compared with."""

import json
import os
import shlex
import statistics
import subprocess
import sys

from tests.benchmarks.inputs import NMTKIT
from tests.benchmarks.measure import in_turn, once

HEADER = "| What | nmtkit | Compared with | Theirs | Their time ÷ ours |\n" + "|---" * 5 + "|"
_LINES, _LIVE_LINES, _STEPS = 10_000, 300, 150
_NETWORK = "--arch eager-window --embedding 96 --hidden 192 --layers 2 --batch-size 32"


def _command(variable, **fields):
    """The command in that variable of the environment, or an empty list."""
    return [word.format(**fields) for word in shlex.split(os.environ.get(variable, ""))]


def row(what, peer, shown, times):
    theirs = [peer, shown[1], f"{times[1] / times[0]:.2f}"] if len(times) > 1 else [""] * 3
    print("|", " | ".join([what, shown[0], *theirs]), "|")


def _head(source, count, path):
    path.write_bytes(b"".join(source.read_bytes().splitlines(keepends=True)[:count]))
    return path


def described(cost):
    return f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB"


def one_sentence(inputs, model, runs):
    line = _head(inputs["test"], 1, inputs.folder / "line")
    commands = [*NMTKIT, "translate", "-m", model], [sys.executable, "-c", "import torch"]
    costs = in_turn([(command, line) for command in commands], 3 * runs)
    row("One sentence", "`import torch`", [*map(described, costs)], [c.seconds for c in costs])


def live(inputs, model, runs):
    """The mean over all words, with start-up taken out."""
    few, many = (_head(inputs["test"], n, inputs.folder / f"{n}") for n in (1, 1 + _LIVE_LINES))
    words = len(many.read_bytes().split()) - len(few.read_bytes().split())
    command = [*NMTKIT, "translate", "--stream", "--beam", "1", "-m", model]
    start, whole = in_turn([(command, few), (command, many)], runs)
    each = (whole.seconds - start.seconds) / words
    row("Live and greedy, for each word", "", [f"{each * 1e3:.2f} ms"], [each])


def _bleu(inputs, output, segmented):
    """Of the first copy of the test set."""
    references = inputs.data / "test.reference"
    text = _head(output, len(references.read_bytes().splitlines()), output).read_bytes()
    undo = [["bpe", "undo"], ["detokenize", "-l", inputs.languages.split(",")[1]]]
    for stage in [*(undo if segmented else []), ["bleu", "--json", references]]:
        text = subprocess.run([*NMTKIT, *stage], input=text, capture_output=True, check=True).stdout
    return json.loads(text)["score"]


def throughput(inputs, model, runs):
    """The peer takes BPE text, as `decode` does. `translate` also does the work around that."""
    many = inputs.repeated(-(-_LINES // len(inputs["test"].read_bytes().splitlines())))
    raw, cut, theirs = many["test"], many["test.bpe"], inputs.folder / "peer.bpe"
    codes = os.environ.get("CTRANSLATE2_CODES", inputs.codes)
    once([*NMTKIT, "bpe", "apply", "-c", codes], many["test.tok"], theirs)
    lines = len(raw.read_bytes().splitlines())
    outputs = [inputs.folder / name for name in ("decoded", "translated", "theirs")]
    for beam in (5, 1):
        options = "-m", model, "--beam", str(beam)
        peer = _command("CTRANSLATE2", beam=beam, input=theirs)
        commands = [*NMTKIT, "decode", *options], [*NMTKIT, "translate", *options], peer
        jobs = [job for job in zip(commands, (cut, raw, theirs), outputs, strict=True) if job[0]]
        costs = in_turn(jobs, runs)
        shown = [
            f"{described(cost)}, BLEU {_bleu(inputs, output, source != raw):.1f}"
            for cost, (_, source, output) in zip(costs, jobs, strict=True)
        ]
        for i, stage in enumerate(("decode", "translate")):
            times = [cost.seconds for cost in (costs[i], *costs[2:])]
            what = f"`{stage} --beam {beam}`, {lines:,} lines"
            row(what, "CTranslate2, int8", [shown[i], *shown[2:]], times)


def _training_rate(inputs, threads):
    """Steps a second by the clock, from the log, which leaves out start-up and warming up."""
    log, model = inputs.folder / "log", inputs.folder / "trained"
    log.unlink(missing_ok=True)
    options = f"{_NETWORK} --max-steps {_STEPS} --set valid_every={_STEPS} --threads {threads}"
    options += " --max-seconds 30"
    once([*NMTKIT, "train", *options.split(), "--log", log, "-o", model], inputs["eager"])
    events = map(json.loads, log.read_text("utf-8").splitlines())
    reports = [event for event in events if event["event"] == "train"]
    first, last = reports[0] if len(reports) > 1 else {"step": 0, "seconds": 0}, reports[-1]
    return (last["step"] - first["step"]) / (last["seconds"] - first["seconds"])


def training(inputs, model, runs):
    def rate_row(what, peer, *rates):
        row(what, peer, [f"{r:.1f} steps a second" for r in rates], [1 / r for r in rates])

    rounds = [[_training_rate(inputs, threads) for threads in (1, 2)] for _ in range(runs)]
    one, two = map(statistics.median, zip(*rounds, strict=True))
    rate_row("`train --arch eager-window`", "", one)
    rate_row("The same on two threads", "one thread", two, one)


PARTS = one_sentence, live, throughput, training
