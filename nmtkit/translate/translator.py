"""The one translator, which the command, both Python classes, `tune` and `publish` use."""

import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from nmtkit.backends.base import Backend, DecodeOptions, Request, Result
from nmtkit.backends.loading import Models, load_backend
from nmtkit.errors import LineError, NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import PLAIN, Syntax
from nmtkit.memory.loader import GLOSSARY_FILE, MemoryLoader, MemoryPaths, select_similar_units
from nmtkit.quality.issues import Translation
from nmtkit.quality.review import Report, Review
from nmtkit.segment.glossary import Glossary, GlossaryTerms
from nmtkit.segment.sentences import Segmenter, Sentence
from nmtkit.translate.units import ParsedUnit, assemble_translation, parse_unit


class TranslateOptions(NamedTuple):
    """The options of one call. None of them needs anything to be loaded again."""

    search: DecodeOptions = DecodeOptions()
    glossary: Glossary | None = None
    markup: str = "auto"  # of lines; a unit has its own syntax
    memory: MemoryLoader | None = None

    @property
    def remembers(self) -> bool:
        return bool(self.memory and not self.memory.is_empty)

    def with_document(self, units: Iterable[Unit]) -> "TranslateOptions":
        """The approved ones among a document's units serve the others."""
        return self._replace(memory=self.memory and self.memory.with_units(units))


class Translator:
    """Translates raw text, as `nmtkit translate` does. Several threads may share one.

    `model` is a model file, several for an ensemble, or a folder from `init`, which brings its
    memory and its glossary. `beam` defaults to the model's own setting, and `device` to a GPU only
    for a large model. `glossary` is a glossary file, or maps each term to its translation, or to
    None if it is to stay. `memory` is a corpus file or folder, a list of them of which the last
    wins, or False for none at all. `review` is called with a dict for each line in doubt: its
    `line`, `reason`, `source`, `output` and `origin`. Faults raise `NmtkitError`.
    """

    def __init__(
        self,
        model: Models | Backend,
        *,
        beam: int | None = None,
        device: str | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
        review: Report | None = None,
    ) -> None:
        self.review = Review(review)
        self.backend = model if isinstance(model, Backend) else load_backend(model, device)
        folder = self.backend.folder
        if folder and glossary is None and (folder / GLOSSARY_FILE).exists():
            glossary = folder / GLOSSARY_FILE
        self._memories = MemoryLoader(self.backend.languages, folder)
        self.options = self._changed(
            TranslateOptions(memory=self._memories), beam, glossary, memory
        )
        frontend = partial(Segmenter, self.backend.languages[0], self.backend.lexicon)
        self._frontend = lru_cache(4)(frontend)

    def translate(
        self,
        lines: Iterable[str],
        *,
        beam: int | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
    ) -> list[str]:
        """One translation for each line. What is given besides holds for this call alone."""
        if isinstance(lines, str):
            raise TypeError("translate() takes a list of lines, not one string")
        options = self._changed(self.options, beam, glossary, memory)
        lines, jobs = list(lines), []
        for number, line in enumerate(lines, 1):
            try:
                if not isinstance(line, str):
                    raise LineError(f"it is {type(line).__name__}, not a string")
                jobs.append(self.line_job(line.rstrip("\r\n"), options))
            except LineError as error:
                raise error.at("the text", number) from None
        found = self.translate_lines(jobs, options)
        for number, (line, translation) in enumerate(zip(lines, found, strict=True), 1):
            self.review.add(number, line, translation)
        return [translation.text for translation in found]

    # The rest is for nmtkit's own commands.

    def frontend(self, options: TranslateOptions) -> Segmenter:
        return self._frontend(options.glossary, options.search.protect, options.search.split)

    def line_job(self, line: str, options: TranslateOptions) -> ParsedUnit:
        """A line of plain text, ready for `translate_lines`, or LineError."""
        if line.endswith(" ") and not line[-2:-1].isspace():
            line = line[:-1]
        syntax = detect_syntax(line, options.markup) if options.search.protect else PLAIN
        job = self._job(unicodedata.normalize("NFC", line), syntax, options)
        return job._replace(checked=syntax != PLAIN)

    def translate_lines(
        self, jobs: Sequence[ParsedUnit], options: TranslateOptions
    ) -> list[Translation]:
        """A line whose translation fails the check stays as it is, and is in doubt."""
        found = self._translate(jobs, options)
        for place, (job, translation) in enumerate(zip(jobs, found, strict=True)):
            if job.source and not translation.text:
                found[place] = Translation(job.source, translation.issues, "source")
        return found

    def translate_units(
        self,
        units: Sequence[Unit],
        options: TranslateOptions | None = None,
        known: Sequence[Unit] = (),
    ) -> list[Translation]:
        """A unit that cannot be translated gets no text, and the reason as its doubt.

        `known` has the approved units of the same document, which serve as a memory too.
        """
        options = (options or self.options).with_document(select_similar_units(known, units))
        # Those that differ only in their place share a translation, unless a key may choose one.
        keys = [(u.source, u.syntax, u.context, options.remembers and u.id) for u in units]
        distinct = dict(zip(keys, units, strict=True))
        jobs, found = {}, {}
        for key, unit in distinct.items():
            try:
                jobs[key] = self._job(unit.source, unit.syntax, options)
            except LineError as error:
                found[key] = Translation.from_failure(str(error))
        translations = self._translate(list(jobs.values()), options, [distinct[k] for k in jobs])
        found |= zip(jobs, translations, strict=True)
        return [found[key] for key in keys]

    def corrected(
        self, units: Iterable[Unit], options: TranslateOptions | None = None
    ) -> list[Unit]:
        """Those for which, or for one of whose sentences, a correction has been saved."""
        options = options or self.options
        if not (corrections := options.memory and options.memory.corrections()):
            return []
        found = []
        for unit in units:
            with suppress(LineError):
                requests = self._job(unit.source, unit.syntax, options).requests()
                sentences = (corrections.exact(request.segment) for request in requests)
                if corrections.verbatim(unit.source) or any(sentences):
                    found.append(unit)
        return found

    def results(self, requests: Sequence[Sentence], options: TranslateOptions) -> list[Result]:
        return self.backend.translate(list(map(Request, requests)), options.search)

    def _job(self, text: str, syntax: Syntax, options: TranslateOptions) -> ParsedUnit:
        cut = partial(self.frontend(options).pieces, foresee=self.backend.foresees)
        job = parse_unit(text, syntax, cut)
        if not options.search.split:
            for request in job.requests():
                self.backend.check(request)
        return job

    def _translate(
        self, jobs: Sequence[ParsedUnit], options: TranslateOptions, units: Sequence[Unit] = ()
    ) -> list[Translation]:
        """`units` are those of the jobs, if they are from a document."""
        if memory := options.memory and options.memory.current():
            from nmtkit.translate.with_memory import Remembering

            return Remembering(memory, self.backend, options.search).translate(jobs, units)
        requests = [request for job in jobs for request in job.requests()]
        results = iter(self.results(requests, options))
        return [assemble_translation(job, results, self.backend.languages[1]) for job in jobs]

    def _changed(
        self,
        options: TranslateOptions,
        beam: int | None,
        glossary: GlossaryTerms | None,
        memory: MemoryPaths | None,
    ) -> TranslateOptions:
        if beam is not None:
            if not (isinstance(beam, int) and beam >= 1):
                raise NmtkitError(f"the beam is a whole number, 1 or more, not {beam!r}")
            options = options._replace(search=options.search._replace(beam=beam))
        if memory is not None:
            options = options._replace(memory=self._memories.with_paths(memory))
        if glossary is not None:
            options = options._replace(glossary=Glossary(glossary, self.backend.languages))
        return options
