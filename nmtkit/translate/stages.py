"""The `translate` stage for plain text, from a reader to a writer."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from nmtkit.backends.base import Result
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader, Source, stream_text
from nmtkit.io.writer import Writer, open_writer
from nmtkit.metrics.latency import LatencyInstance
from nmtkit.quality.review import Review
from nmtkit.segment.words import count_words
from nmtkit.text.nbest import NbestEntry, build_nbest_entry
from nmtkit.translate.live import LiveSession
from nmtkit.translate.translator import TranslateOptions, Translator
from nmtkit.translate.units import assemble_translation

Typing = Callable[[Iterable[str], Callable[[str], str], Callable[[str], None] | None], None]


class Delays:
    """Writes each line's record, with its reference if there is a file of them."""

    def __init__(self, writer: Writer, references: Reader | None) -> None:
        self._writer = writer
        self._references = iter(references) if references else None
        self._count = 0

    def __call__(self, instance: LatencyInstance) -> None:
        if self._references:
            if (reference := next(self._references, None)) is None:
                raise NmtkitError("the source has more lines than the file given to --reference")
            instance = replace(instance, reference=" ".join(reference.split()))
        self._writer.lines([instance.line(self._count)])
        self._count += 1

    def close(self) -> None:
        if self._references and next(self._references, None) is not None:
            raise NmtkitError("the source has fewer lines than the file given to --reference")


@contextmanager
def open_delays(path: str | None, references: str | None) -> Iterator[Delays | None]:
    if path is None:
        yield None
        return
    with open_writer(path) as writer:
        delays = Delays(writer, Reader(references) if references else None)
        yield delays
        delays.close()


def translate(
    reader: Reader,
    writer: Writer,
    translator: Translator,
    options: TranslateOptions,
    review: Review,
    delays: Delays | None,
) -> None:
    number, size = 0, translator.backend.window
    for window in reader.windows(lambda line: (line, translator.line_job(line, options)), size):
        found = translator.translate_lines([job for _, job in window], options)
        writer.lines(translation.text for translation in found)
        for (line, _), translation in zip(window, found, strict=True):
            review.add(number := number + 1, line, translation)
            if delays:  # nothing was written before the whole line had been read
                words, read = translation.text.split(), count_words(line)
                delays(LatencyInstance(" ".join(words), [read] * len(words), read))


def translate_nbest(
    reader: Reader, writer: Writer, translator: Translator, options: TranslateOptions, nbest: int
) -> None:
    """Each line is one sentence, so that its translations can be ranked."""
    backend, number = translator.backend, 0
    options = options._replace(search=options.search._replace(split=False), markup="none")
    for jobs in reader.windows(lambda line: translator.line_job(line, options), backend.window):
        requests = [request for job in jobs for request in job.requests()]
        lists = iter(backend.nbest(requests, options.search, nbest))
        for job in jobs:
            entries: dict[str, NbestEntry] = {}
            for segment, *scores in next(lists) if any(job.requests()) else [((), 0.0, 0.0)]:
                text = (
                    assemble_translation(job, iter([Result(segment)]), backend.languages[1]).text
                    or job.source
                )
                text = " ".join(text.split()).replace("|||", "&#124;" * 3)
                entries.setdefault(text, build_nbest_entry(number, text, *scores))
            writer.lines(map(str, entries.values()))
            number += 1


def stream(
    source: Source, writer: Writer, session: LiveSession, pause: float | None, typing: Typing | None
) -> None:
    """A `pause` of that many seconds ends a sentence. `typing` takes over at a keyboard."""
    try:
        if typing:
            typing(source.text(), session.feed, None if writer.shown else writer.text)
        else:
            for text in stream_text(source):
                # Small pieces, so that a long backlog does not hold up the first words.
                for start in range(0, len(text), 16):
                    if settled := session.feed(text[start : start + 16]):
                        writer.text(settled)
                if pause and source.waiting(pause):
                    writer.text(session.flush())
        writer.text(session.finish())
    except LineError as error:
        writer.text(session.settled())
        raise error.at(source.name, session.faulty_line or session.lines + 1) from None
