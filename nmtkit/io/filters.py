"""Runs a function over every line, in order, in one process or several.

Control over the garbage collector.
"""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer

if TYPE_CHECKING:
    from concurrent.futures import Future

LineFunction = Callable[[str], str | None]  # None drops the line

_worker_function: LineFunction


def run_filter(
    reader: Reader, output: str | Path | None, function: LineFunction, workers: int = 1
) -> None:
    with open_writer(output) as writer:
        if workers > 1:
            for lines in _in_parallel(reader, function, workers):
                writer.lines(lines)
        else:
            for first, block in _numbered(reader):
                writer.lines(_apply(function, block, reader.name, first))


def _numbered(reader: Reader) -> Iterator[tuple[int, list[str]]]:
    first = 1
    for block in reader.blocks():
        yield first, block
        first += len(block)


def _apply(function: LineFunction, block: list[str], name: str, first: int) -> list[str]:
    results = []
    for number, line in enumerate(block, first):
        try:
            result = function(line)
        except LineError as error:
            raise error.at(name, number) from None
        if result is not None:
            results.append(result)
    return results


def _in_parallel(reader: Reader, function: LineFunction, workers: int) -> Iterator[list[str]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forked workers inherit the function with its caches; only the lines are sent.
    with ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (function,)) as pool:
        pending: deque[Future[list[str]]] = deque()
        try:
            for first, block in _numbered(reader):
                pending.append(pool.submit(_work, block, reader.name, first))
                while pending and (len(pending) > 2 * workers or reader.waiting()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise NmtkitError("a worker process was killed; try fewer --threads") from None


def _start_worker(function: LineFunction) -> None:
    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, args=(os.getppid(),), daemon=True).start()


def _follow_parent(parent: int) -> None:
    """An orphan would hold the pipeline open for ever."""
    pause = threading.Event()
    while os.getppid() == parent:
        pause.wait(0.5)
    os._exit(1)


def _work(block: list[str], name: str, first: int) -> list[str]:
    return _apply(_worker_function, block, name, first)


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """For work that makes millions of small objects and no cycles, which it would only slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
