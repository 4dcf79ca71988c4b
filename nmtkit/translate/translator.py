"""The one translator, which the command, both Python classes, `tune` and `publish` use."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import count
from typing import Any, NamedTuple, TypeVar

from nmtkit.backends.base import Backend, DecodeOptions, Request
from nmtkit.backends.loading import ModelPaths, load_backend
from nmtkit.errors import LineError, NmtkitError, describe_bug, isolate_faults, quote
from nmtkit.formats.document import Unit
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import PLAIN, Syntax
from nmtkit.memory.loader import GLOSSARY_FILE, MemoryLoader, MemoryPaths
from nmtkit.quality.concordance import Concordance
from nmtkit.quality.issues import MIN_QUALITY, Translation
from nmtkit.quality.plurals import flag_shared_forms
from nmtkit.quality.review import Review, ReviewCallback, build_record
from nmtkit.report import log
from nmtkit.segment.glossary import Glossary, GlossaryTerms
from nmtkit.segment.sentences import ParsedUnit, Segmenter, parse_unit
from nmtkit.translate.assembly import assemble_translation

T = TypeVar("T", Unit, ParsedUnit)

_MAX_ALL_FAILING = 8  # if more units than these all fail, the fault lies in none of them


class TranslateOptions(NamedTuple):
    """The options of one call. None of them needs anything to be loaded again."""

    decoding: DecodeOptions = DecodeOptions()
    glossary: Glossary | None = None
    markup: str = "auto"  # of lines; a unit has its own syntax
    memory: MemoryLoader | None = None
    min_quality: int = MIN_QUALITY  # a worse draft of a document's unit is withheld
    assesses: bool = True  # if nobody will see qualities and issues, the estimate can be spared

    @property
    def has_memory(self) -> bool:
        return bool(self.memory and not self.memory.is_empty)

    def load_concordance(self) -> Concordance | None:
        memory = self.memory and self.memory.load()
        return memory.concordance if memory else None

    def add_to_memory(
        self, units: Iterable[Unit], wanted: Sequence[Unit] = ()
    ) -> "TranslateOptions":
        """Return options whose memory also has the approved ones among these units."""
        return self._replace(memory=self.memory and self.memory.with_units(units, wanted))


class Translator:
    """Translates raw text, as `nmtkit translate` does. Several threads may share one.

    `model` is a model file, several for an ensemble, or a folder from `init`, which brings its
    memory and its glossary. `beam` defaults to the model's own setting, and `device` to a GPU only
    for a large model. `glossary` is a glossary file, or maps each term to its translation, or to
    None if it is to stay. `memory` is a corpus file or folder, a list of them of which the last
    wins, or False for none at all. `review` is called with a dict for each line that has issues:
    its `line`, `reason`, `source`, `output`, `origin`, `quality` and `issues`. Faults raise
    `NmtkitError`.
    """

    def __init__(
        self,
        model: ModelPaths | Backend,
        *,
        beam: int | None = None,
        device: str | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
        review: ReviewCallback | None = None,
    ) -> None:
        self.review = Review(review)
        self.backend = model if isinstance(model, Backend) else load_backend(model, device)
        folder = self.backend.folder
        if folder and glossary is None and (folder / GLOSSARY_FILE).exists():
            glossary = folder / GLOSSARY_FILE
        self._loader = MemoryLoader(self.backend.languages, folder)
        self.options = self._override(TranslateOptions(memory=self._loader), beam, glossary, memory)
        segmenter = partial(Segmenter, self.backend.languages[0], self.backend.lexicon)
        self._segmenters = lru_cache(4)(segmenter)
        self.estimator = self.backend.build_estimator()

    def translate(
        self,
        lines: Iterable[str],
        *,
        beam: int | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
    ) -> list[str]:
        """Return one translation for each line. The other arguments hold for this call alone."""
        options, lines = self._override(self.options, beam, glossary, memory), _list_lines(lines)
        options = options._replace(assesses=self.review.is_listed)
        found = self.translate_lines(self._parse_all(lines, options), options)
        self._add_to_review(lines, found)
        return [translation.text for translation in found]

    def draft(
        self,
        lines: Iterable[str],
        *,
        beam: int | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
    ) -> list[dict[str, Any]]:
        """Translate as `translate` does, and return for each line a dict such as `review` gets."""
        options, lines = self._override(self.options, beam, glossary, memory), _list_lines(lines)
        return self._report(lines, self.translate_lines(self._parse_all(lines, options), options))

    def estimate(
        self,
        sources: Iterable[str],
        translations: Iterable[str],
        *,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
    ) -> list[dict[str, Any]]:
        """Assess anyone's translations of these lines, and return dicts as `draft` does."""
        options = self._override(self.options, None, glossary, memory)
        sources, texts = _list_lines(sources), _list_lines(translations)
        if len(sources) != len(texts):
            raise NmtkitError(f"there are {len(sources)} sources, but {len(texts)} translations")
        found = self.assess_lines(self._parse_all(sources, options), texts, options)
        return self._report(sources, found)

    # The rest is for nmtkit's own commands.

    def get_segmenter(self, options: TranslateOptions) -> Segmenter:
        """Return the segmenter for these options, which keeps its caches from call to call."""
        return self._segmenters(options.glossary, options.decoding.protect, options.decoding.split)

    def parse_line(self, line: str, options: TranslateOptions) -> ParsedUnit:
        """Make a line of plain text ready for `translate_lines`, or raise LineError."""
        if line.endswith(" ") and not line[-2:-1].isspace():
            line = line[:-1]
        syntax = detect_syntax(line, options.markup) if options.decoding.protect else PLAIN
        unit = self._parse(unicodedata.normalize("NFC", line), syntax, options)
        return unit._replace(is_checked=syntax != PLAIN)

    def translate_lines(
        self, lines: Sequence[ParsedUnit], options: TranslateOptions
    ) -> list[Translation]:
        """Translate parsed lines. One that gets no translation stays as it is, with an issue."""
        found = _isolate_failures(partial(self._translate, options=options), lines)
        for place, (line, translation) in enumerate(zip(lines, found, strict=True)):
            if line.source and not translation.text:
                found[place] = Translation(line.source, translation.issues, "source")
            elif options.has_memory and "\n" in translation.text and "\n" not in line.source:
                from nmtkit.translate.with_memory import join_lines

                found[place] = translation._replace(text=join_lines(translation.text))
        return found

    def assess_lines(
        self, lines: Sequence[ParsedUnit], texts: Sequence[str], options: TranslateOptions
    ) -> list[Translation]:
        """Give anyone's translations of parsed lines their quality and their issues."""
        from nmtkit.translate.assessment import Assessor

        assessor = Assessor(
            self.backend, self.estimator, options.load_concordance(), options.glossary
        )
        return list(map(assessor.assess, lines, texts, self.translate_lines(lines, options)))

    def translate_units(
        self,
        units: Sequence[Unit],
        options: TranslateOptions | None = None,
        known: Sequence[Unit] = (),
    ) -> list[Translation]:
        """Translate a document's units. One that fails gets no text, and the reason as its issue.

        `known` has the approved units of the same document, which serve as a memory too.
        """
        options = (options or self.options).add_to_memory(known, units)
        # Units that differ only in their place share a translation, unless a key may choose one.
        reads_keys = options.has_memory or self.backend.reads_context
        keys = [(u.source, u.syntax, u.context, reads_keys and (u.id, u.note)) for u in units]
        distinct = dict(zip(keys, units, strict=True))
        translate = partial(self._parse_and_translate, options=options)
        found = dict(zip(distinct, _isolate_failures(translate, [*distinct.values()]), strict=True))
        drafts = [found[key].withhold_below(options.min_quality) for key in keys]
        return flag_shared_forms(units, drafts)

    def translate_sentences(
        self, units: Sequence[ParsedUnit], options: DecodeOptions
    ) -> list[Translation]:
        """Translate units by the backend alone, and without estimating their quality."""
        requests = [Request(one, parent=unit) for unit in units for one in unit.list_sentences()]
        results = iter(self.backend.translate(requests, options))
        return [assemble_translation(unit, results, self.backend.languages[1]) for unit in units]

    def list_corrections(
        self, units: Iterable[Unit], options: TranslateOptions | None = None
    ) -> list[str]:
        """Return for each unit one string of the saved corrections that apply to it, or ""."""
        options = options or self.options
        if not (corrections := options.memory and options.memory.load_corrections()):
            return ["" for _ in units]
        from nmtkit.memory.planning import describe_corrections

        found = []
        for unit in units:
            try:
                parsed = self._parse(unit.source, unit.syntax, options)
            except LineError:  # such a unit gets no translation
                found.append("")
                continue
            found.append(describe_corrections(corrections, parsed._replace(unit=unit)))
        return found

    def _parse_all(self, lines: Sequence[str], options: TranslateOptions) -> list[ParsedUnit]:
        parsed = []
        for number, line in enumerate(lines, 1):
            try:
                parsed.append(self.parse_line(line.rstrip("\r\n"), options))
            except LineError as error:
                raise error.at("the text", number) from None
        return parsed

    def _report(self, lines: Sequence[str], found: Sequence[Translation]) -> list[dict[str, Any]]:
        """Add the lines' translations to the review, and return their records."""
        self._add_to_review(lines, found)
        return list(map(build_record, count(1), lines, found))

    def _add_to_review(self, lines: Sequence[str], found: Sequence[Translation]) -> None:
        for number, (line, translation) in enumerate(zip(lines, found, strict=True), 1):
            self.review.add(number, line, translation)

    def _parse(self, text: str, syntax: Syntax, options: TranslateOptions) -> ParsedUnit:
        """Parse a text into sentences. If they may not be cut, refuse one that is too long."""
        split = partial(self.get_segmenter(options).split_line, look_ahead=self.backend.looks_ahead)
        unit = parse_unit(text, syntax, split, self.backend.languages[1])
        if not options.decoding.split:
            for sentence in unit.list_sentences():
                self.backend.check_length(sentence)
        return unit

    def _parse_and_translate(
        self, units: Sequence[Unit], options: TranslateOptions
    ) -> list[Translation]:
        """Translate a document's units, of which any that is past a limit fails by itself."""
        parsed, found = {}, {}
        for place, unit in enumerate(units):
            try:
                parsed[place] = self._parse(unit.source, unit.syntax, options)._replace(unit=unit)
            except LineError as error:
                found[place] = Translation.from_failure(str(error))
        translations = self._translate([*parsed.values()], options)
        found |= zip(parsed, translations, strict=True)
        return [found[place] for place in range(len(units))]

    def _translate(
        self, parsed: Sequence[ParsedUnit], options: TranslateOptions
    ) -> list[Translation]:
        """Translate with any memory, and assess."""
        if memory := options.memory and options.memory.load():
            # A translator without a memory never loads this.
            from nmtkit.translate.with_memory import MemoryStep

            found = MemoryStep(memory, self.backend, options.decoding).translate(parsed)
        else:
            found = self.translate_sentences(parsed, options.decoding)
        if not options.assesses:
            return found
        assess = partial(self.estimator.assess, memory=memory.concordance if memory else None)
        return list(map(assess, parsed, found))

    def _override(
        self,
        options: TranslateOptions,
        beam: int | None,
        glossary: GlossaryTerms | None,
        memory: MemoryPaths | None,
    ) -> TranslateOptions:
        """Return the options with those arguments of the public interface that are given."""
        if beam is not None:
            if not (isinstance(beam, int) and beam >= 1):
                raise NmtkitError(f"the beam is a whole number, 1 or more, not {beam!r}")
            options = options._replace(decoding=options.decoding._replace(beam=beam))
        if memory is not None:
            options = options._replace(memory=self._loader.with_paths(memory))
        if glossary is not None:
            options = options._replace(glossary=Glossary(glossary, self.backend.languages))
        return options


def _list_lines(lines: Iterable[str]) -> list[str]:
    """Make a list of an argument of the public interface, and refuse anything but strings."""
    if isinstance(lines, str):
        raise TypeError("give a list of lines, not one string")
    lines = list(lines)
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise LineError(f"it is {type(line).__name__}, not a string").at("the text", number)
    return lines


def _isolate_failures(
    translate: Callable[[Sequence[T]], list[Translation]], units: Sequence[T]
) -> list[Translation]:
    """Translate a batch so that a bug which one unit triggers costs only that unit.

    If every one of many units fails, the error is the run's, and is raised.
    """
    found = list(isolate_faults(translate, units, describe_bug))
    bugs = [(u, one) for u, one in zip(units, found, strict=True) if isinstance(one, Exception)]
    if len(bugs) == len(units) > _MAX_ALL_FAILING:
        raise bugs[0][1]
    for unit, bug in bugs:
        log.error("%s is left untranslated: %s", quote(unit.source), describe_bug(bug))
    return [
        Translation.from_failure(describe_bug(one)) if isinstance(one, Exception) else one
        for one in found
    ]
