"""Stand-ins for a model, and a way to run a document through one."""

import json
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nmtkit import Translator
from nmtkit.formats.document import Reading, Translation
from nmtkit.markup.segment import segment_of, spans_of, text_of
from nmtkit.translate import backend
from nmtkit.translate.documents import translate_document
from nmtkit.translate.review import open_review
from nmtkit.translate.translator import Options
from tests.translate.toy import ToyBackend

_KEPT = r"(<[^<>]*>|\{[^{}]*\}|&\w+;|%\S*|\$\w+|(?<!\w)[-/]\S+)"


def upper(line):
    """Translates into capitals, and keeps what is not language."""
    parts = re.split(_KEPT, line)
    parts[::2] = map(str.upper, parts[::2])
    return "".join(parts)


class Unmasked(ToyBackend):
    """Its function sees the spans as they are written, and may lose them or make some up."""

    def result(self, segment):
        self.asked.append(text_of(segment))
        answer = self.function(text_of(segment))
        text, doubts, *_ = answer if isinstance(answer, Translation) else Translation(answer)
        spans = {span.text: span for span in spans_of(segment)}
        pattern = "|".join(map(re.escape, sorted(spans, key=len, reverse=True))) or "(?!)"
        parts = (spans.get(part, part) for part in re.split(f"({pattern})", text))
        return backend.Result(segment_of(parts), doubts=doubts)


class Result(NamedTuple):
    data: bytes
    asked: list[str]
    review: list[dict]

    @property
    def text(self):
        return self.data.decode()


def translated(kind, content, model=upper, languages=("en", "fr"), masked=False):
    """Translates a file over itself. The model is a function, a table, or its one answer."""
    path = Path(f"document.{kind}")
    path.write_bytes(content.encode() if isinstance(content, str) else content)

    def answer(line):
        if callable(model):
            return model(line)
        return model if isinstance(model, str) else model[line]

    stand_in = (ToyBackend if masked else Unmasked)(answer, languages)
    options = Options(backend.Search(protect=masked, split=masked))
    translate = partial(Translator(stand_in).translate_units, options=options)
    with open_review("review.jsonl") as review:
        translate_document(kind, str(path), str(path), translate, review, Reading(languages))
    records = [json.loads(line) for line in Path("review.jsonl").read_bytes().splitlines()]
    return Result(path.read_bytes(), stand_in.asked, records)
