"""The list of translations that a person should look at."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from nmtkit.io.writer import Writer, open_writer
from nmtkit.report import log


class Translation(NamedTuple):
    text: str
    doubts: tuple[str, ...] = ()  # each a reason, such as "low confidence"


Translate = Callable[[Sequence[str]], list[Translation]]  # one translation for each line


class Review:
    """Writes a JSON line for each translation in doubt, or only counts them."""

    def __init__(self, writer: Writer | None) -> None:
        self._writer = writer
        self.total = self.doubted = 0

    def add(self, line: int, source: str, translation: Translation) -> None:
        """`line` counts from 1. In a document, it is where the entry or the cue begins."""
        self.total += 1
        self.doubted += bool(translation.doubts)
        if translation.doubts and self._writer:
            reason = "; ".join(translation.doubts)
            record = {"line": line, "reason": reason, "source": source, "output": translation.text}
            self._writer.lines([json.dumps(record, ensure_ascii=False)])


@contextmanager
def open_review(path: str | None) -> Iterator[Review]:
    """Without a file, one line on standard error gives the count."""
    with open_writer(path) if path else nullcontext() as writer:
        review = Review(writer)
        yield review
    if review.doubted and not path:
        count = f"{review.doubted:,} of {review.total:,}"
        log.warning("%s translation(s) are in doubt; --review FILE lists them", count)
