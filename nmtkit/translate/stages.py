"""The stages for plain text: `translate` by lines, n-best or live, and `estimate`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from nmtkit.backends.base import RankedTranslation, Result
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.filters import pause_garbage_collection
from nmtkit.io.reader import Reader, Source, stream_text
from nmtkit.io.writer import Writer, open_writer
from nmtkit.metrics.latency import LatencyInstance
from nmtkit.quality.issues import Translation
from nmtkit.quality.review import Review
from nmtkit.report import log
from nmtkit.segment.sentences import ParsedUnit
from nmtkit.segment.words import count_words
from nmtkit.text.nbest import NbestEntry, build_nbest_entry
from nmtkit.text.records import split_pair
from nmtkit.translate.assembly import assemble_translation
from nmtkit.translate.live import LiveSession
from nmtkit.translate.translator import TranslateOptions, Translator

# Takes the typed text, the function that translates it, and any function that saves the output.
Terminal = Callable[[Iterable[str], Callable[[str], str], Callable[[str], None] | None], None]


class DelaysWriter:
    """Writes when each line's words were given out, with its reference if there are any."""

    def __init__(self, writer: Writer, references: Reader | None) -> None:
        self._writer = writer
        self._references = iter(references) if references else None
        self._count = 0

    def __call__(self, instance: LatencyInstance) -> None:
        if self._references:
            if (reference := next(self._references, None)) is None:
                raise NmtkitError("the source has more lines than the file given to --reference")
            instance = replace(instance, reference=" ".join(reference.split()))
        self._writer.write_lines([instance.to_json(self._count)])
        self._count += 1

    def close(self) -> None:
        """Refuse references that are left over."""
        if self._references and next(self._references, None) is not None:
            raise NmtkitError("the source has fewer lines than the file given to --reference")


@contextmanager
def open_delays(path: str | None, references: str | None) -> Iterator[DelaysWriter | None]:
    """Give the writer for the file that `--delays` names, or None if it names none."""
    if path is None:
        yield None
        return
    with open_writer(path) as writer:
        delays = DelaysWriter(writer, Reader(references) if references else None)
        yield delays
        delays.close()


def translate_text(
    reader: Reader,
    writer: Writer,
    translator: Translator,
    options: TranslateOptions,
    review: Review,
    delays: DelaysWriter | None,
) -> None:
    """Write one translation for each line, a window of lines at a time."""
    number, size = 0, translator.backend.window
    for window in reader.read_windows(
        lambda line: (line, translator.parse_line(line, options)), size
    ):
        with pause_garbage_collection():
            found = translator.translate_lines([parsed for _, parsed in window], options)
        writer.write_lines(translation.text for translation in found)
        for (line, _), translation in zip(window, found, strict=True):
            review.add(number := number + 1, line, translation)
            if delays:  # nothing was written before the whole line had been read
                words, read = translation.text.split(), count_words(line)
                delays(LatencyInstance(" ".join(words), [read] * len(words), read))


def estimate_pairs(
    reader: Reader,
    writer: Writer,
    translator: Translator,
    options: TranslateOptions,
    min_quality: int | None,
) -> None:
    """Write each pair's quality and kinds of issue, or else the pairs that have `min_quality`."""

    def parse(line: str) -> tuple[str, ParsedUnit, str]:
        source, text = split_pair(line)
        return line, translator.parse_line(source, options), text

    total = kept = 0
    for window in reader.read_windows(parse, translator.backend.window):
        lines, units, texts = zip(*window, strict=True)
        with pause_garbage_collection():
            found = translator.assess_lines(units, texts, options)
        if min_quality is None:
            writer.write_lines(map(_format_estimate, found))
            continue
        good = [a for a, b in zip(lines, found, strict=True) if _passes(b, min_quality)]
        writer.write_lines(good)
        total, kept = total + len(lines), kept + len(good)
    if min_quality is not None:
        log.info("%s", f"kept {kept:,} of {total:,} pairs")


def _passes(translation: Translation, min_quality: int) -> bool:
    """Say whether a pair is good enough to keep. One with an error is not, whatever its words."""
    has_error = any(issue.severity == "error" for issue in translation.issues)
    return (translation.quality or 0) >= min_quality and not has_error


def _format_estimate(translation: Translation) -> str:
    """Return a line of `estimate`, which is blank for a blank pair."""
    kinds = ",".join(dict.fromkeys(issue.kind for issue in translation.issues))
    return "" if translation.quality is None else f"{translation.quality}\t{kinds}"


def translate_nbest(
    reader: Reader, writer: Writer, translator: Translator, options: TranslateOptions, nbest: int
) -> None:
    """Write an n-best list for each line, which is taken as one sentence so that it has one."""
    backend, number = translator.backend, 0
    options = options._replace(decoding=options.decoding._replace(split=False), markup="none")
    for lines in reader.read_windows(
        partial(translator.parse_line, options=options), backend.window
    ):
        sentences = [sentence for line in lines for sentence in line.list_sentences()]
        lists = iter(backend.translate_nbest(sentences, options.decoding, nbest))
        for line in lines:
            entries: dict[str, NbestEntry] = {}
            ranked = next(lists) if line.list_sentences() else [RankedTranslation(())]
            for segment, *scores in ranked:
                found = assemble_translation(line, iter([Result(segment)]), backend.languages[1])
                text = " ".join((found.text or line.source).split()).replace("|||", "&#124;" * 3)
                entries.setdefault(text, build_nbest_entry(number, text, *scores))
            writer.write_lines(map(str, entries.values()))
            number += 1


def translate_live(
    source: Source,
    writer: Writer,
    session: LiveSession,
    pause: float | None,
    terminal: Terminal | None,
) -> None:
    """Translate text as it arrives, or as it is typed at a `terminal`.

    A `pause` of that many seconds ends a sentence.
    """
    try:
        if terminal:
            terminal(
                source.read_text_chunks(),
                session.feed,
                None if writer.is_terminal else writer.write_text,
            )
        else:
            for text in stream_text(source):
                # Small pieces, so that a long backlog does not hold up the first words.
                for start in range(0, len(text), 16):
                    waiting = max(len(text) - start - 16, 0)
                    if settled := session.feed(text[start : start + 16], waiting):
                        writer.write_text(settled)
                if pause and source.is_paused(pause):
                    writer.write_text(session.flush())
        writer.write_text(session.finish())
    except LineError as error:
        writer.write_text(session.take_settled())
        raise error.at(source.name, session.faulty_line or session.lines + 1) from None
