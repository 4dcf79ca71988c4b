"""Each stage as a whole process, beside its peer where that is installed."""

import filecmp
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.inputs import NMTKIT
from tests.benchmarks.measure import in_turn

HEADER = "| Stage | Lines | s | MB | Peer | s | MB | Peer's time ÷ ours |\n" + "|---" * 8 + "|"


class Case(NamedTuple):
    stage: str
    options: list
    input: str
    peer: str = ""
    peer_command: str | None = None  # {input}, {output} and {codes} are filled in
    peer_input: str | None = None
    same_bytes: bool = False


def cases(languages, codes, model):
    tools, language = shlex.quote(str(Path(sys.executable).parent)), languages.split(",")[0]
    moses = "sacremoses", f"{tools}/sacremoses -q -l {language} -j 1 tokenize"
    learn = "subword-nmt", f"{tools}/subword-nmt learn-bpe -s 4000 --min-frequency 5"
    apply = "subword-nmt", f"{tools}/subword-nmt apply-bpe -c {{codes}}"
    program = shutil.which(os.environ.get("FAST_ALIGN", "fast_align"))
    aligner = "fast_align", program and f"{shlex.quote(program)} -i {{input}} -d -o -v"
    opennmt = "OpenNMT-py", os.environ.get("OPENNMT", "").replace("{beam}", "5")
    return [
        Case("pair", [], "pairs"),
        Case("clean", [], "pairs"),
        Case("tokenize", ["-l", language], "text", *moses),
        Case("tokenize --moses", ["-l", language], "text", *moses, same_bytes=True),
        Case("detokenize", ["-l", language], "text.tok"),
        Case("bpe learn", ["--merges", "4000"], "both.tok", *learn),
        Case("bpe apply", ["-c", codes], "text.tok", *apply, same_bytes=True),
        Case("bpe undo", [], "pairs.bpe"),
        Case("align --backend builtin", ["--links-only"], "pairs.bpe", *aligner, "bars"),
        Case("epsilon-insert", [], "aligned"),
        Case("train --max-steps 1", ["-o", "{scratch}"], "eager"),
        Case("decode --beam 5", ["-m", model], "test.bpe", *opennmt),
        Case("translate --beam 5", ["-m", model], "test"),
    ]


def measure(case, inputs, runs):
    """One row of the table."""
    ours, theirs, scratch = (inputs.folder / name for name in ("ours", "theirs", "scratch"))
    options = [scratch if option == "{scratch}" else option for option in case.options]
    jobs = [([*NMTKIT, *case.stage.split(), *options], inputs[case.input], ours)]
    if case.peer_command:
        source = inputs[case.peer_input or case.input]
        names = {"input": source, "output": scratch, "codes": inputs.codes}
        jobs.append(([w.format(**names) for w in shlex.split(case.peer_command)], source, theirs))
    own, *peers = in_turn(jobs, runs)
    with inputs[case.input].open("rb") as file:
        lines = sum(1 for _ in file)
    row = [f"`{case.stage}`", f"{lines:,}", f"{own.seconds:.2f}", f"{own.megabytes:.0f}"]
    for peer in peers:
        if case.same_bytes and not filecmp.cmp(ours, theirs, shallow=False):
            raise SystemExit(f"{case.stage} and {case.peer} wrote different bytes")
        row += [case.peer, f"{peer.seconds:.2f}", f"{peer.megabytes:.0f}"]
        row.append(f"{peer.seconds / own.seconds:.2f}")
    return row + [""] * (8 - len(row))
