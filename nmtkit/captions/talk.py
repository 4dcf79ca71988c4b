"""Captioning a talk as it happens. This is where the input, the clock and the signals meet."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, Queue
from threading import Thread

from nmtkit.captions.lines import CaptionLine
from nmtkit.captions.timing import CueBuilder
from nmtkit.captions.webvtt import VttWriter
from nmtkit.errors import LineError, Stopped
from nmtkit.io.reader import Source

_TICK = 0.05  # seconds between looks at the clock; new text does not wait for one
_GRACE = 0.25  # seconds after a signal in which text that is on its way is still taken


class _Feed:
    """The input, read in a thread, so that time can pass while no text comes."""

    def __init__(self, source: Source) -> None:
        self.is_open = True
        self.error: Exception | None = None  # what ended the input early
        self._bursts: Queue[str | None] = Queue(maxsize=1)
        Thread(target=self._read, args=(source,), daemon=True).start()

    def take_text(self) -> str:
        """Return the next burst, or "" if none comes within a tick."""
        try:
            text = self._bursts.get(timeout=_TICK)
        except Empty:
            return ""
        self.is_open = text is not None
        return text or ""

    def _read(self, source: Source) -> None:
        line = 1
        try:
            for text in source.read_text_chunks():
                self._bursts.put(text)
                line += text.count("\n")
        except Exception as error:
            self.error = error.at(source.name, line) if isinstance(error, LineError) else error
        self._bursts.put(None)


@contextmanager
def _defer_signals() -> Iterator[list[int]]:
    """Note a terminating signal in the yielded list, and raise it only after the `with` block."""
    caught: list[int] = []

    def note(number: int, _: object) -> None:
        caught.append(number)
        signal.signal(number, signal.SIG_DFL)  # so that a second one ends the command at once

    numbers = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    before = {n: signal.signal(n, note) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield caught
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if caught:
        raise Stopped(caught[0])


def caption_talk(
    source: Source,
    builder: CueBuilder,
    writer: VttWriter,
    show: Callable[[list[CaptionLine]], None] | None = None,
) -> None:
    """Write the cues of a source's text. Whatever ends the input, all text so far is written.

    `show` is given the screen's lines again and again. With it, text takes its time on the screen,
    and without it, cues are written as fast as text comes.
    """
    zero = time.monotonic()

    def add(text: str) -> None:
        writer.write_cues(builder.add(text, time.monotonic() - zero))

    with _defer_signals() as signals:
        feed = _Feed(source)
        while not signals and (feed.is_open or (show and builder.screen)):
            if feed.is_open and not builder.is_full:
                add(feed.take_text())
            else:
                time.sleep(_TICK)
                add("")
            if show:
                show(builder.screen)
            else:
                writer.write_cues(builder.skip_ahead())
        deadline = time.monotonic() + _GRACE
        while feed.is_open and time.monotonic() < deadline:
            add(feed.take_text())
        writer.write_cues(builder.finish())
    if feed.error:
        raise feed.error
