"""`make bench`: writes the tables of docs/research/speed.md."""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import headline, stages
from tests.benchmarks.inputs import NMTKIT, Inputs
from tests.benchmarks.measure import ONE_THREAD, in_turn, once
from tests.benchmarks.memory import large_memory, memory
from tests.benchmarks.pretrained import pretrained


def start_up(inputs, model):
    line = inputs.folder / "line"
    line.write_text("a@@ b\n")
    commands = "--help", "bpe undo"
    costs = in_turn([([*NMTKIT, *command.split()], line) for command in commands], 9)
    for command, cost in zip(commands, costs, strict=True):
        print(f"- `{command}`: {cost.seconds:.2f} s")
    with inputs["test"].open("rb") as file:
        words = file.readline().rstrip() + b" " + file.readline().rstrip() + b" "
    began, pipes = time.perf_counter(), dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*NMTKIT, "translate", "--stream", "-m", model], **pipes) as process:
        os.write(process.stdin.fileno(), words)
        process.stdout.read(1)
        print(f"- from launch to the first live word: {time.perf_counter() - began:.2f} s")
        process.communicate()


def long_lines(inputs, model):
    words, line = inputs["test"].read_text("utf-8").split(), inputs.folder / "line"
    for count in (1000, 10_000, 100_000):
        line.write_text(" ".join(itertools.islice(itertools.cycle(words), count)), "utf-8")
        cost = once([*NMTKIT, "translate", "--stream", "--beam", "1", "-m", model], line)
        print(f"- one live line of {count:,} words: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


def rates(inputs, model):
    command = [sys.executable, "-m", "tests.benchmarks.rates", inputs["eager"], model]
    subprocess.run([*command, inputs["test"]], check=True, env=os.environ | ONE_THREAD)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "codes", "model"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--langs", required=True)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--times", type=int, nargs="+", default=[1], help="the stages' input sizes")
    parser.add_argument("--only", default="headline", help="a pattern of parts, or . for all")
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)

    def chosen(name):
        return re.search(given.only, name)

    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(given.data, given.codes, given.langs, Path(folder), 1)
        if parts := [
            part for part in (*headline.PARTS, pretrained) if chosen(f"headline {part.__name__}")
        ]:
            print(headline.HEADER)
        for part in parts:
            part(inputs, given.model, given.runs)
        cases = stages.cases(given.langs, given.codes, given.model)
        if cases := [case for case in cases if chosen(f"stages {case.stage} {case.peer}")]:
            print(f"\n{stages.HEADER}")
        for case, times in itertools.product(cases, given.times):
            print("|", " | ".join(stages.measure(case, inputs.repeated(times), given.runs)), "|")
        print()
        for part in (start_up, rates, long_lines, memory, large_memory):
            if chosen(f"details {part.__name__}"):
                part(inputs, given.model)


main()
