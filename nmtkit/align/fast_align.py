"""The fast_align program as a subprocess.

It is given ids, never text, since it takes `|||`, tabs and `<eps>` for its own markup. Its exit
status says little, so everything that comes back is checked.
"""

import os
import re
import shutil
import signal
import subprocess
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np

from nmtkit.align.bitext import NULL, AlignmentTable, Bitext
from nmtkit.align.links import parse_links
from nmtkit.errors import LineError, NmtkitError, quote

_ITS_NULL = "<eps>"


def find_program() -> str | None:
    """The program named by FAST_ALIGN, or else the one on PATH."""
    named = os.environ.get("FAST_ALIGN")
    found = shutil.which(named or "fast_align")
    if named and not found:
        raise NmtkitError(f"FAST_ALIGN is {named}, which is not a program; correct or unset it")
    return found


def _input_lines(bitext: Bitext, size: int) -> Iterator[str]:
    ids = [str(i) for i in range(size)]
    for part in bitext.parts():
        # One pair with a blank side would blank every line of its output.
        yield from (f"{s} ||| {t}\n" for s, t in bitext.spelled(part, ids) if s and t)


class FastAlign:
    """Runs the program, with its files in `folder`."""

    def __init__(self, program: str, threads: int, folder: Path) -> None:
        self._program = program
        self._environment = os.environ | {"OMP_NUM_THREADS": str(threads), "LC_ALL": "C"}
        self._corpus, self._links, self._table, self._log = (
            folder / name for name in ("corpus", "links", "table", "log")
        )

    def learn(self, bitext: Bitext, size: int, keep_table: bool) -> Iterator[str]:
        """Train on the corpus, and give its links."""
        with self._corpus.open("w") as file:  # it reads its input once for each pass
            file.writelines(_input_lines(bitext, size))
        # Its default threshold would drop most of the table.
        saving = ["-p", str(self._table), "-t", "-1e9"] if keep_table else []
        arguments = ["-i", str(self._corpus), "-d", "-o", "-v", *saving]
        with self._links.open("w") as links, self._run(arguments, subprocess.DEVNULL, links) as run:
            self._check_status(run.wait())
        expected = len(bitext.usable(range(len(bitext))))
        with self._links.open("rb") as written:
            count = sum(line.endswith(b"\n") for line in written)
        if count != expected:
            raise NmtkitError(
                f"fast_align wrote {count:,} lines for {expected:,} pairs; check the space left "
                "in TMPDIR, or use --backend builtin"
            )
        return self._read_links(bitext)

    def _read_links(self, bitext: Bitext) -> Iterator[str]:
        with self._links.open(errors="replace", newline="\n") as file:
            yield from _merged(bitext, file)

    def table(self, words: Sequence[str]) -> AlignmentTable:
        """What `learn` found, from the program's table and its log."""
        log = self._log.read_text(errors="replace")
        keys, logs = array("q"), array("d")
        try:
            tension = float(re.findall(r"final tension: (\S+)", log)[-1])
            ratio = float(re.findall(r"source length \* (\S+)", log)[-1])
            with self._table.open() as file:
                for line in file:
                    source, target, value = line.split("\t")
                    keys.append((NULL if source == _ITS_NULL else int(source)) << 32 | int(target))
                    logs.append(float(value))
            if not line.endswith("\n"):
                raise ValueError
        except (IndexError, OSError, UnboundLocalError, ValueError):
            raise NmtkitError(
                "fast_align did not write its table and settings whole; check the space left in "
                "TMPDIR, or use --backend builtin"
            ) from None
        order = np.argsort(keys)
        probabilities = np.maximum(np.exp(logs), 1e-30).astype(np.float32)[order]
        return AlignmentTable(
            "fast_align", tuple(words), np.array(keys)[order], probabilities, tension, ratio
        )

    @contextmanager
    def linker(self, table: AlignmentTable) -> Iterator[Callable[[Bitext], Iterator[str]]]:
        """Aligns new text under a saved table, with one process that answers line by line."""
        with self._table.open("w") as file:
            for key, value in zip(table.keys, np.log(table.probabilities), strict=True):
                file.write(f"{key >> 32 or _ITS_NULL}\t{key & 0xFFFFFFFF}\t{value:.7g}\n")
        arguments = ["-i", "-", "-d", "-f", str(self._table)]
        arguments += ["-T", str(table.tension), "-m", str(table.length_ratio)]
        with self._run(arguments, subprocess.PIPE, subprocess.PIPE) as run:

            def answer(line: str) -> str:
                assert run.stdin and run.stdout
                with suppress(BrokenPipeError):
                    os.write(run.stdin.fileno(), line.encode())
                reply = run.stdout.readline().decode(errors="replace")
                if not reply:
                    self._check_status(run.wait())
                if reply.count("|||") != 3:
                    raise NmtkitError(f"fast_align answered {quote(reply)}, which holds no links")
                return reply.split("|||")[2]

            size = len(table.words) + 1  # one more id stands for all unseen words
            yield lambda bitext: _merged(bitext, map(answer, _input_lines(bitext, size)))

    @contextmanager
    def _run(
        self, arguments: list[str], stdin: int, stdout: int | IO[Any]
    ) -> Iterator["subprocess.Popen[bytes]"]:
        with self._log.open("w") as log:
            try:
                run = subprocess.Popen(
                    [self._program, *arguments],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=log,
                    env=self._environment,
                )
            except OSError as error:
                raise NmtkitError(f"cannot run {self._program}: {error.strerror}") from None
        with run:
            try:
                yield run
            finally:
                run.kill()

    def _check_status(self, status: int) -> None:
        if status < 0:
            raise NmtkitError(
                f"fast_align was killed by signal {-status} ({signal.strsignal(-status)}), "
                "perhaps for want of memory; --backend builtin needs less"
            )
        if status:
            last = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise NmtkitError(f"fast_align failed with status {status}: {quote(last, 200)}")


def _merged(bitext: Bitext, answers: Iterator[str]) -> Iterator[str]:
    """Its answers, checked, with empty links for the pairs that it was not shown."""
    for n, m in zip(bitext.source.lengths, bitext.target.lengths, strict=True):
        links = next(answers).strip() if n and m else ""
        try:
            parse_links(links, int(n), int(m))
        except LineError:
            raise NmtkitError(f"fast_align wrote impossible links: {quote(links)}") from None
        yield links
