"""Latency in words, as SimulEval defines it, and the delays file that it can score too."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader, zip_lines
from nmtkit.io.typed import convert_checked
from nmtkit.report import log


@dataclass(frozen=True)
class LatencyInstance:
    """One line's translation, and how many source words had been read as each word was written."""

    prediction: str
    delays: Sequence[int | float]
    source_length: int
    reference: str | None = None

    def to_json(self, index: int) -> str:
        """Format the instance as a line of JSON for the delays file."""
        record = {"index": index} | {k: v for k, v in vars(self).items() if v is not None}
        return json.dumps(record)


class Timeline:
    """A record of when each word of a line was written, which is when its last character was."""

    def __init__(self) -> None:
        self._words: list[str] = []
        self._delays: list[int] = []
        self._inside_word = False

    def add(self, text: str, read: int) -> None:
        """Record more of the translation, written when `read` source words had been read."""
        if not text:
            return
        if self._inside_word and not text[0].isspace():
            self._delays.pop()
            text = self._words.pop() + text
        self._words += (fresh := text.split())
        self._delays += [read] * len(fresh)
        self._inside_word = not text[-1].isspace()

    def to_instance(self, read: int) -> LatencyInstance:
        """Return the line's words and delays, given that its source had `read` words."""
        return LatencyInstance(" ".join(self._words), self._delays, read)


def parse_instance(line: str) -> LatencyInstance:
    """Parse one line of a delays file, or raise LineError."""
    try:
        instance: LatencyInstance = convert_checked(LatencyInstance, json.loads(line), "record")
        if instance.delays and not 0 < instance.source_length < 1 << 53:
            raise ValueError
        if not all(abs(delay) < 1e300 for delay in instance.delays):
            raise ValueError
    except (RecursionError, ValueError):
        raise LineError("not a record of delays; `nmtkit translate --delays` writes them") from None
    return instance


def read_instances(delays: Reader, references: Reader | None) -> list[LatencyInstance]:
    """Read a delays file. The references come from their own file if given, or else from it."""
    instances = list(delays.parse_lines(parse_instance))
    if references:
        lines = zip_lines((delays.name, [""] * len(instances)), (references.name, references))
        # SimulEval counts a reference's words by single spaces.
        texts = [" ".join(text.split()) for _, text in lines]
        return [replace(i, reference=text) for i, text in zip(instances, texts, strict=True)]
    if any(instance.reference is None for instance in instances):
        raise NmtkitError(f"{delays.name} holds no references; name their file after it")
    return instances


def _compute_average_lagging(
    delays: Sequence[float], source_length: int, target_length: float
) -> float:
    """Return the mean lag in words behind an ideal translator, until the source is all read."""
    end = next((i for i, delay in enumerate(delays, 1) if delay >= source_length), len(delays))
    return fmean(delay - i * source_length / target_length for i, delay in enumerate(delays[:end]))


def measure_sentence_latency(
    delays: Sequence[float], source_length: int, reference_length: float
) -> dict[str, float]:
    """Return one sentence's AL, LAAL, AP and DAL, given the delay of each word written."""
    pace = source_length / len(delays)
    paced = [delays[0]]
    for delay in delays[1:]:
        paced.append(max(delay, paced[-1] + pace))
    return {
        "AL": _compute_average_lagging(delays, source_length, reference_length),
        "LAAL": _compute_average_lagging(delays, source_length, max(len(delays), reference_length)),
        "AP": sum(delays) / (source_length * reference_length),
        "DAL": fmean(delay - i * pace for i, delay in enumerate(paced)),
    }


def measure_corpus_latency(instances: Sequence[LatencyInstance]) -> dict[str, float]:
    """Return the mean of each latency metric, over the lines that have a translation."""
    rows = [
        measure_sentence_latency(i.delays, i.source_length, len((i.reference or "").split(" ")))
        for i in instances
        if i.delays
    ]
    if not rows:
        raise NmtkitError("no line has a translation, so there is no latency to measure")
    if len(rows) < len(instances):
        log.info("left out %d lines with no translation", len(instances) - len(rows))
    return {name: fmean(row[name] for row in rows) for name in rows[0]}
