"""The list of translations that a person should look at."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.writer import Writer, open_writer
from nmtkit.quality.issues import Issue, Translation
from nmtkit.report import log

FOREIGN = Issue("other-language")  # a reason for doubt

Report = Callable[[dict[str, Any]], object]


class Review:
    """Reports each translation in doubt, or only counts them."""

    def __init__(self, report: Report | None) -> None:
        if not (report is None or callable(report)):
            raise NmtkitError("`review` is a function, such as a list's append")
        self._report = report
        self.total = self.doubted = self._foreign = 0
        self._origins: Counter[str] = Counter()

    def add(self, line: int, source: str, translation: Translation, **place: str) -> None:
        """`line` counts from 1. In a document, it is where the entry or the cue begins."""
        self.total += 1
        self.doubted += bool(translation.issues)
        if translation.text and translation.origin in ("model", "memory"):
            remembered = "exact" if translation.is_exact else "near"
            self._origins[remembered if translation.origin == "memory" else "new"] += 1
        self._foreign += FOREIGN in translation.issues
        if translation.issues and self._report:
            reason = "; ".join(issue.describe() for issue in translation.issues)
            record = {"line": line, "reason": reason, "source": source, "output": translation.text}
            self._report(record | place | _origin(translation))

    def add_unit(self, file: str, unit: Unit, translation: Translation) -> None:
        self.add(unit.line, unit.source, translation, file=file, key=unit.id)

    def count_origins(self, always: bool) -> None:
        """Say how much came from the memory."""
        exact, near, new = (self._origins[name] for name in ("exact", "near", "new"))
        if exact or near or (always and new):
            log.info("%s", f"{exact:,} exact, {near:,} near and {new:,} new")

    def warn_of_language(self) -> None:
        if 2 * self._foreign > self.total:
            log.warning(
                "most of the input is not in the model's source language; are the two swapped?"
            )


def _origin(translation: Translation) -> dict[str, Any]:
    if translation.origin != "memory":
        return {"origin": translation.origin}
    return {"origin": "memory", "similarity": translation.similarity, "match": translation.match}


def _write(writer: Writer, record: dict[str, Any]) -> None:
    writer.lines([json.dumps(record, ensure_ascii=False)])


@contextmanager
def open_review(path: str | None, remembers: bool = False) -> Iterator[Review]:
    """Without a file, one line on standard error gives the count of those in doubt."""
    with open_writer(path) if path else nullcontext() as writer:
        review = Review(partial(_write, writer) if writer else None)
        yield review
    review.count_origins(remembers)
    review.warn_of_language()
    if review.doubted and not path:
        count = f"{review.doubted:,} of {review.total:,}"
        log.warning("%s translation(s) are in doubt; --review FILE lists them", count)
