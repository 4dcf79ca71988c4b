"""Stand-ins for a model, and a way to run a document through one."""

import json
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nmtkit.formats.document import Reading, Translation
from nmtkit.translate.documents import translate_document
from nmtkit.translate.review import open_review
from tests.formats.adapter import translate_units

_KEPT = r"(<[^<>]*>|\{[^{}]*\}|&\w+;|%\S*|\$\w+|(?<!\w)[-/]\S+)"


def upper(line):
    """Translates into capitals, and keeps what is not language."""
    parts = re.split(_KEPT, line)
    parts[::2] = map(str.upper, parts[::2])
    return "".join(parts)


class Result(NamedTuple):
    data: bytes
    asked: list[str]
    review: list[dict]

    @property
    def text(self):
        return self.data.decode()


def translated(kind, content, model=upper, languages=("en", "fr")):
    """Translates a file over itself. The model is a function, a table, or its one answer."""
    path = Path(f"document.{kind}")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    asked = []

    def answer(line):
        if callable(model):
            return model(line)
        return model if isinstance(model, str) else model[line]

    def translate(lines):
        asked.extend(lines)
        assert not any("\n" in line or "\r" in line for line in lines)
        answers = map(answer, lines)
        return [one if isinstance(one, Translation) else Translation(one) for one in answers]

    with open_review("review.jsonl") as review:
        translate_document(
            kind,
            str(path),
            str(path),
            partial(translate_units, translate),
            review,
            Reading(languages),
        )
    records = [json.loads(line) for line in Path("review.jsonl").read_bytes().splitlines()]
    return Result(path.read_bytes(), asked, records)
