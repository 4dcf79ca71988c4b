"""Stand-ins for a model, and a way to run a document through one."""

import json
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nmtkit import Translator
from nmtkit.backends import base
from nmtkit.formats.document import ReadOptions
from nmtkit.markup.segment import build_segment, flatten_segment, list_spans
from nmtkit.quality.issues import Translation
from nmtkit.quality.review import open_review
from nmtkit.translate.translator import TranslateOptions
from nmtkit.update.documents import translate_document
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
        self.asked.append(flatten_segment(segment))
        answer = self.function(flatten_segment(segment))
        text, doubts, *_ = answer if isinstance(answer, Translation) else Translation(answer)
        spans = {span.text: span for span in list_spans(segment)}
        pattern = "|".join(map(re.escape, sorted(spans, key=len, reverse=True))) or "(?!)"
        parts = (spans.get(part, part) for part in re.split(f"({pattern})", text))
        return base.Result(build_segment(parts), issues=doubts)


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
    options = TranslateOptions(base.DecodeOptions(protect=masked, split=masked))
    translate = partial(Translator(stand_in).translate_units, options=options)
    with open_review("review.jsonl") as review:
        translate_document(kind, str(path), str(path), translate, review, ReadOptions(languages))
    records = [json.loads(line) for line in Path("review.jsonl").read_bytes().splitlines()]
    return Result(path.read_bytes(), stand_in.asked, records)
