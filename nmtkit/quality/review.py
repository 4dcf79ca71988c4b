"""The review: the list of translations with issues, which a person should look at."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.writer import Writer, open_writer
from nmtkit.quality.issues import Translation, has_issue
from nmtkit.report import log

ReviewCallback = Callable[[dict[str, Any]], object]


def build_record(line: int, source: str, translation: Translation, **place: str) -> dict[str, Any]:
    """Return a translation's fields, as the review and the Python interface give them."""
    reason = "; ".join(issue.describe() for issue in translation.issues)
    record = {"line": line, "reason": reason, "source": source, "output": translation.text}
    record |= {**place, "origin": translation.origin}
    if translation.origin == "memory":
        record |= {"similarity": translation.similarity, "match": translation.match}
    issues = [issue.to_record() for issue in translation.issues]
    return record | {"quality": translation.quality, "issues": issues}


class Review:
    """Counts all translations, and reports each one that has issues to a callback."""

    def __init__(self, report: ReviewCallback | None) -> None:
        if not (report is None or callable(report)):
            raise NmtkitError("`review` is a function, such as a list's append")
        self._report = report
        self._total = self._with_issues = self._in_other_language = self._withheld = 0
        self._origins: Counter[str] = Counter()

    @property
    def is_listed(self) -> bool:
        return self._report is not None

    def add(self, line: int, source: str, translation: Translation) -> None:
        """Count a line's translation, and report it if it has issues. `line` counts from 1."""
        self.count(translation)
        self._list(line, source, translation)

    def count(self, translation: Translation) -> None:
        """Count a translation that this run has made."""
        self._total += 1
        if translation.text and translation.origin == "model":
            self._origins["new"] += 1
        elif translation.text and translation.origin == "memory":
            self._origins["exact" if translation.is_exact else "near"] += 1
        if has_issue(translation.issues, "other-language"):
            self._in_other_language += 1
        self._withheld += has_issue(translation.issues, "withheld")

    def list_unit(self, file: str, unit: Unit, translation: Translation) -> None:
        """Report a document's unit if it has issues, whether or not this run has translated it."""
        self._list(unit.line, unit.source, translation, file=file, key=unit.id)

    def _list(self, line: int, source: str, translation: Translation, **place: str) -> None:
        self._with_issues += bool(translation.issues)
        if self._report and translation.issues:
            self._report(build_record(line, source, translation, **place))

    def log_summary(self, has_memory: bool) -> None:
        """Say how much came from the memory, and warn of issues that no file has listed."""
        exact, near, new = (self._origins[name] for name in ("exact", "near", "new"))
        if exact or near or (has_memory and new):
            log.info("%s", f"{exact:,} exact, {near:,} near and {new:,} new")
        if 2 * self._in_other_language > self._total:
            log.warning(
                "most of the input is not in the model's source language; are the two swapped?"
            )
        if self._withheld:
            log.warning(
                "%s draft(s) are withheld for their low quality, and their units stay missing; "
                "--min-quality 0 writes them",
                f"{self._withheld:,}",
            )
        if self._with_issues and not self._report:
            count = f"{self._with_issues:,}"
            count += f" of {self._total:,}" if self._total >= self._with_issues else ""
            log.warning("%s translation(s) are in doubt; --review FILE lists them", count)


def _write_record(writer: Writer, record: dict[str, Any]) -> None:
    writer.write_lines([json.dumps(record, ensure_ascii=False)])


@contextmanager
def open_review(path: str | None, has_memory: bool = False) -> Iterator[Review]:
    """Give a review that writes JSON lines to `path`, if there is one, and then logs its counts."""
    with open_writer(path) if path else nullcontext() as writer:
        review = Review(partial(_write_record, writer) if writer else None)
        yield review
    review.log_summary(has_memory)
