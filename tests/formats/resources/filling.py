"""Fills files by a function on their text, with no model."""

from pathlib import Path

from nmtkit.formats.document import ReadOptions
from nmtkit.formats.registry import identify_format, read_document
from nmtkit.io.reader import BytesSource
from nmtkit.markup.segment import InvalidTranslation, build_segment
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review
from nmtkit.quality.spans import check_translation
from nmtkit.update.documents import fill_document
from nmtkit.update.file import Updater
from nmtkit.update.tree import translate_tree

EN_FR = ("en", "fr")


def rewrite(text, syntax, function):
    """Apply the function to each stretch of text, also inside the spans."""
    parts = []
    for part in syntax.parse(text):
        if isinstance(part, str):
            part = function(part) if part.strip() else part
        else:
            for start, end, inner in reversed(part.flows):
                flow = rewrite(part.text[start:end], inner, function)
                part = part._replace(text=part.text[:start] + flow + part.text[end:], flows=())
        parts.append(part)
    return syntax.write(build_segment(parts))


class ToyTranslator:
    def __init__(self, function=str.upper, warnings=()):
        self.function, self.warnings = function, warnings
        self.asked, self.listed = [], []

    def __call__(self, units, known):
        self.asked += [unit.source for unit in units]
        return list(map(self.translate_unit, units))

    def translate_unit(self, unit):
        try:
            text = rewrite(unit.source, unit.syntax, self.function)
            check_translation(unit.source, text, unit.syntax)
        except InvalidTranslation as reason:
            return Translation.from_failure(str(reason))
        return Translation(text, tuple(Issue("format", warning) for warning in self.warnings))

    def updater(self, languages=EN_FR, **options):
        return Updater(self, Review(self.listed.append), ReadOptions(languages), **options)


def read(name, content, languages=()):
    data = content.encode() if isinstance(content, str) else content
    return read_document(identify_format(name), BytesSource(name, data), ReadOptions(languages))


def sources(name, content):
    return {unit.id: unit.source for unit in read(name, content).list_units()}


def filled(name, content, function=str.upper, languages=EN_FR, warnings=()):
    document = read(name, content, languages)
    fill_document(document, document.list_untranslated(), ToyTranslator(function, warnings))
    return document.serialise().decode() if isinstance(content, str) else document.serialise()


def update(source, target, function=str.upper, **options):
    """Update a file or a tree, and return the translator, which notes what it was asked for."""
    translator = ToyTranslator(function)
    updater = translator.updater(**options)
    if Path(source).is_dir():
        translator.failed = translate_tree(Path(source), Path(target), updater, None)
    else:
        updater.update(identify_format(source), source, Path(target))
    return translator


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def text(name):
    return Path(name).read_bytes().decode()


def edit(name, old, new):
    assert old in text(name)
    put({name: text(name).replace(old, new)})
