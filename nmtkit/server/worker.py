"""The process that translates for one language pair.

It reads the pair, and then batches of queries, until its input ends. As a process of its own, it
loads without holding up any request, and its end gives all of its memory back.
"""

import gc
import logging
import os
import resource
import signal
import sys
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from nmtkit.errors import EngineOutage, NmtkitError, isolate_faults
from nmtkit.formats.document import Unit
from nmtkit.models.device import use_threads
from nmtkit.quality.issues import Translation
from nmtkit.report import log
from nmtkit.server.messages import Answer, LanguagePair, Query, WorkerReply

_Translate = Callable[[Sequence[Unit]], list[Translation]]


def _load_model(pair: LanguagePair) -> _Translate:
    from nmtkit.translate.translator import Translator

    translator = Translator(pair.model, glossary=pair.glossary or None, memory=pair.memory)
    if translator.backend.languages != (pair.source, pair.target):
        raise NmtkitError(f"{pair.model} has other languages now; start the server again")
    memory = translator.options.memory and translator.options.memory.with_pinned_corpora()
    options = translator.options._replace(memory=memory, min_quality=0)
    options.load_concordance()
    return partial(translator.translate_units, options=options)


def _load_app_language(pair: LanguagePair) -> tuple[_Translate, bool]:
    """Load a language as `sync` does, and tell if any of its files could not be read."""
    from nmtkit.app.app import App
    from nmtkit.app.config import read_config
    from nmtkit.app.drafting import Drafter

    app = App(replace(read_config(Path(pair.config)), min_quality=0))
    memory = app.list_memory(app.summarise(app.list_files(pair.target)))
    drafter = Drafter(app, pair.target, lambda: memory, dry_run=False)
    drafter.load()
    if drafter.model_name == "failed":
        raise NmtkitError("its model failed, as the server's log says")
    return partial(drafter, known=()), bool(app.failures)


def _answer(translate: _Translate, queries: Sequence[Query]) -> list[Answer]:
    """Translate a batch, so that a text's fault costs only that text."""
    found: list[Translation | Exception] = []
    try:
        for outcome in isolate_faults(
            lambda batch: translate(list(map(_make_unit, batch))),
            queries,
            lambda error: not isinstance(error, EngineOutage),
        ):
            found.append(outcome)  # one by one, so that an outage leaves the earlier ones
    except EngineOutage as outage:
        found += [outage] * (len(queries) - len(found))
    return list(map(_make_answer, queries, found))


def _make_answer(query: Query, outcome: Translation | Exception) -> Answer:
    if isinstance(outcome, Exception):
        return Answer.from_failure(query, _describe_error(outcome), is_servers_fault=True)
    if not outcome.text:
        return Answer(query.text, 0, "source", outcome.issues)
    return Answer(outcome.text, outcome.quality or 0, outcome.origin, outcome.issues)


def _make_unit(query: Query) -> Unit:
    text = unicodedata.normalize("NFC", query.text)
    return Unit("", text, query.choose_syntax(), note=query.context)


def _describe_error(error: Exception) -> str:
    is_known = isinstance(error, NmtkitError | OSError)
    text = str(error) if is_known else f"{error!r:.200}, which is a bug"
    return text.encode(errors="replace").decode()


def _measure_size() -> int:
    """Return the bytes of memory that this process holds, or on macOS the most that it has held."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


def main() -> None:
    """Serve one pair. The arguments are the number of threads and the level of the log."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)  # the server first finishes its requests
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that no library can print into the replies

    def reply(**fields: Any) -> None:
        replies.write(msgspec.json.encode(WorkerReply(_measure_size(), **fields)) + b"\n")
        replies.flush()

    threads, level = map(int, sys.argv[1:])
    use_threads(threads)
    pair = msgspec.json.decode(sys.stdin.buffer.readline(), type=LanguagePair)
    logging.basicConfig(format=f"nmtkit: {pair}: %(message)s")
    log.setLevel(level)
    try:
        translate, is_partial = (
            _load_app_language(pair) if pair.config else (_load_model(pair), False)
        )
    except Exception as error:
        reply(error=_describe_error(error))
        return
    # From here on, an error is a part of some answer, and its line in the log would quote a text.
    log.addFilter(lambda record: record.levelno != logging.ERROR)
    gc.freeze()  # so that no request waits while the model and the memory are searched for cycles
    reply(is_partial=is_partial)
    for line in sys.stdin.buffer:
        reply(answers=_answer(translate, msgspec.json.decode(line, type=list[Query])))


if __name__ == "__main__":
    try:
        main()
    finally:  # unloading a runtime is slow, and a server that has gone is no error to report
        os._exit(0)
