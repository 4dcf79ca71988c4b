"""Running the fast_align program as a subprocess.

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

_NULL_WORD = "<eps>"


def find_program() -> str | None:
    """Return the path of the program that FAST_ALIGN names, or else of fast_align on PATH."""
    named = os.environ.get("FAST_ALIGN")
    found = shutil.which(named or "fast_align")
    if named and not found:
        raise NmtkitError(f"FAST_ALIGN is {named}, which is not a program; correct or unset it")
    return found


def _format_input(bitext: Bitext, size: int) -> Iterator[str]:
    """Yield fast_align's input line for each complete pair, with ids below `size` as its words."""
    ids = [str(i) for i in range(size)]
    for part in bitext.split():
        # One pair with a blank side would blank every line of its output.
        yield from (f"{s} ||| {t}\n" for s, t in bitext.decode(part, ids) if s and t)


class FastAlign:
    """The fast_align program, with its temporary files in `folder`."""

    def __init__(self, program: str, threads: int, folder: Path) -> None:
        self._program = program
        self._environment = os.environ | {"OMP_NUM_THREADS": str(threads), "LC_ALL": "C"}
        self._corpus, self._links, self._table, self._log = (
            folder / name for name in ("corpus", "links", "table", "log")
        )

    def learn(self, bitext: Bitext, size: int, keep_table: bool) -> Iterator[str]:
        """Train on a corpus with `size` distinct ids, and return the links of each pair."""
        with self._corpus.open("w") as file:  # it reads its input once for each pass
            file.writelines(_format_input(bitext, size))
        # Its default threshold would drop most of the table.
        saving = ["-p", str(self._table), "-t", "-1e9"] if keep_table else []
        arguments = ["-i", str(self._corpus), "-d", "-o", "-v", *saving]
        with self._links.open("w") as links, self._run(arguments, subprocess.DEVNULL, links) as run:
            self._check_status(run.wait())
        expected = len(bitext.find_complete_pairs(range(len(bitext))))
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
            yield from _check_links(bitext, file)

    def read_table(self, words: Sequence[str]) -> AlignmentTable:
        """Read the table that `learn` kept, from the program's table file and its log."""
        log = self._log.read_text(errors="replace")
        keys, logs = array("q"), array("d")
        try:
            tension = float(re.findall(r"final tension: (\S+)", log)[-1])
            ratio = float(re.findall(r"source length \* (\S+)", log)[-1])
            with self._table.open() as file:
                for line in file:
                    source, target, value = line.split("\t")
                    keys.append((NULL if source == _NULL_WORD else int(source)) << 32 | int(target))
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
        ascending = np.array(keys)[order]
        return AlignmentTable("fast_align", tuple(words), ascending, probabilities, tension, ratio)

    @contextmanager
    def open_linker(self, table: AlignmentTable) -> Iterator[Callable[[Bitext], Iterator[str]]]:
        """Start the program with a saved table, and yield a function that aligns a `Bitext`."""
        with self._table.open("w") as file:
            for key, value in zip(table.keys, np.log(table.probabilities), strict=True):
                file.write(f"{key >> 32 or _NULL_WORD}\t{key & 0xFFFFFFFF}\t{value:.7g}\n")
        arguments = ["-i", "-", "-d", "-f", str(self._table)]
        arguments += ["-T", str(table.tension), "-m", str(table.length_ratio)]
        with self._run(arguments, subprocess.PIPE, subprocess.PIPE) as run:

            def align_line(line: str) -> str:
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
            yield lambda bitext: _check_links(bitext, map(align_line, _format_input(bitext, size)))

    @contextmanager
    def _run(
        self, arguments: list[str], stdin: int, stdout: int | IO[Any]
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """Start the program, logging its standard error, and kill it when the block ends."""
        with self._log.open("w") as log:
            command, env = [self._program, *arguments], self._environment
            try:
                run = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=log, env=env)
            except OSError as error:
                raise NmtkitError(f"cannot run {self._program}: {error.strerror}") from None
        with run:
            try:
                yield run
            finally:
                run.kill()

    def _check_status(self, status: int) -> None:
        """Raise NmtkitError with the cause if the program was killed or failed."""
        if status < 0:
            raise NmtkitError(
                f"fast_align was killed by signal {-status} ({signal.strsignal(-status)}), "
                "perhaps for want of memory; --backend builtin needs less"
            )
        if status:
            last = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise NmtkitError(f"fast_align failed with status {status}: {quote(last, 200)}")


def _check_links(bitext: Bitext, answers: Iterator[str]) -> Iterator[str]:
    """Yield fast_align's links for each pair, and raise NmtkitError for impossible ones.

    A pair with a blank side was not shown to the program, and gets no links.
    """
    for n, m in zip(bitext.source.lengths, bitext.target.lengths, strict=True):
        links = next(answers).strip() if n and m else ""
        try:
            parse_links(links, int(n), int(m))
        except LineError:
            raise NmtkitError(f"fast_align wrote impossible links: {quote(links)}") from None
        yield links
