"""Toy models, and a way to run a document through one."""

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
from nmtkit.update.output import OutputFile
from tests.translate.toy import ToyBackend

_KEPT = r"(<[^<>]*>|\{[^{}]*\}|&\w+;|%\S*|\$\w+|(?<!\w)[-/]\S+)"


def upper(line):
    """Translate into capitals, and keep what is not language."""
    parts = re.split(_KEPT, line)
    parts[::2] = map(str.upper, parts[::2])
    return "".join(parts)


class Unmasked(ToyBackend):
    """A toy backend whose function sees the spans as written, and may lose or invent some."""

    def result(self, segment):
        self.asked.append(flatten_segment(segment))
        answer = self.function(flatten_segment(segment))
        text, issues, *_ = answer if isinstance(answer, Translation) else Translation(answer)
        spans = {span.text: span for span in list_spans(segment)}
        pattern = "|".join(map(re.escape, sorted(spans, key=len, reverse=True))) or "(?!)"
        parts = (spans.get(part, part) for part in re.split(f"({pattern})", text))
        return base.Result(build_segment(parts), issues=issues)


class Result(NamedTuple):
    data: bytes
    asked: list[str]
    review: list[dict]

    @property
    def text(self):
        return self.data.decode()


def translated(kind, content, model=upper, languages=("en", "fr"), masked=False):
    """Translate a file over itself. The model is a function, a table, or its one answer."""
    path = Path(f"document.{kind}")
    path.write_bytes(content.encode() if isinstance(content, str) else content)

    def answer(line):
        if callable(model):
            return model(line)
        return model if isinstance(model, str) else model[line]

    backend = (ToyBackend if masked else Unmasked)(answer, languages)
    options = TranslateOptions(base.DecodeOptions(protect=masked, split=masked))
    translate = partial(Translator(backend).translate_units, options=options)
    with open_review("review.jsonl") as review:
        translate_document(
            kind, str(path), OutputFile(path, path), translate, review, ReadOptions(languages)
        )
    records = [json.loads(line) for line in Path("review.jsonl").read_bytes().splitlines()]
    return Result(path.read_bytes(), backend.asked, records)
