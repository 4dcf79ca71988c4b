"""The `decode` and `translate` stages, from a reader to a writer."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader, as_it_arrives
from nmtkit.io.source import Source
from nmtkit.io.writer import Writer, open_writer
from nmtkit.metrics.latency import Instance
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.text.nbest import Entry
from nmtkit.translate.review import Review
from nmtkit.translate.segmented import source_windows

if TYPE_CHECKING:
    from nmtkit.translate.lines import Lines
    from nmtkit.translate.session import Session

Typing = Callable[[Iterable[str], Callable[[str], str], Callable[[str], None] | None], None]


def _entry(number: int, text: str, hypothesis: Hypothesis) -> str:
    return str(Entry(number, text, f"nmt= {hypothesis.log_probability:.4f}", hypothesis.score))


def decode(
    reader: Reader, writer: Writer, decoder: Decoder, nbest: int | None, force: bool
) -> None:
    def spelled(hypothesis: Hypothesis) -> str:
        return " ".join(decoder.config.vocabulary.decode(hypothesis.tokens))

    first = 0
    for sources in source_windows(reader, decoder, force):
        found = decoder.search(sources, nbest)
        if nbest:
            writer.lines(_entry(n, spelled(h), h) for n, f in enumerate(found, first) for h in f)
        else:
            writer.lines(spelled(hypotheses[0]) for hypotheses in found)
        first += len(sources)


class Delays:
    """Writes each line's record, with its reference if there is a file of them."""

    def __init__(self, writer: Writer, references: Reader | None) -> None:
        self._writer = writer
        self._references = iter(references) if references else None
        self._count = 0

    def __call__(self, instance: Instance) -> None:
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
    reader: Reader, writer: Writer, lines: "Lines", size: int, review: Review, delays: Delays | None
) -> None:
    """`size` lines are sorted by length together."""
    from nmtkit.translate.source.chunks import Chunk

    number = 0
    for window in reader.windows(lambda line: (line, lines.prepare(line)), size):
        found = lines.translate([sentences for _, sentences in window])
        writer.lines(translation.text for translation in found)
        for (line, _), translation in zip(window, found, strict=True):
            review.add(number := number + 1, line, translation)
            if delays:  # nothing was written before the whole line had been read
                words, read = translation.text.split(), sum(Chunk("", w).size for w in line.split())
                delays(Instance(" ".join(words), [read] * len(words), read))
    lines.doubts.warn()


def translate_nbest(reader: Reader, writer: Writer, lines: "Lines", size: int, nbest: int) -> None:
    """`lines` must not split them."""
    number = 0
    for window in reader.windows(lambda line: lines.prepare(line)[0], size):
        for sentence, found in zip(window, lines.search(window, nbest), strict=True):
            texts: dict[str, Hypothesis] = {}
            for hypothesis in found:
                text = " ".join(lines.spell([(sentence, hypothesis)]).split())
                texts.setdefault(text.replace("|||", "&#124;" * 3), hypothesis)
            writer.lines(_entry(number, text, hypothesis) for text, hypothesis in texts.items())
            number += 1


def stream(
    source: Source, writer: Writer, session: "Session", pause: float | None, typing: "Typing | None"
) -> None:
    """A `pause` of that many seconds ends a sentence. `typing` takes over at a keyboard."""
    try:
        if typing:
            typing(source.text(), session.feed, None if writer.shown else writer.text)
        else:
            for text in as_it_arrives(source):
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
    session.doubts.warn()
