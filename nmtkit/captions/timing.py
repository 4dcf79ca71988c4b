"""When each line is shown and each cue begins and ends. The caller supplies all times, in seconds.

The timing follows an imagined reader, who takes the lines one after another at the reading speed.
A cue lasts from when the reader begins its first line until the reader begins the next cue. The
screen runs ahead: it also shows the line after the one being read, so that in normal speech every
word appears at once, and a line scrolls away only after it has been read.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nmtkit.captions.lines import CaptionLine, LineFiller
from nmtkit.formats.line_breaking import measure_width

SHORTEST_LINE = 1.0  # seconds that even one word takes to read
SHORTEST_GLANCE = 0.5  # seconds that a line stays after it has grown
SILENCE = 3.0  # seconds after the last word has been read, until the screen is cleared
LONGEST_LAG = 3.0  # seconds of unread text beyond which the reader has to hurry

_PAUSE = 1.5  # seconds without text that count as the end of a sentence
_LONGEST_CUE = 7.0  # seconds after which a cue takes no more words
_FASTEST_SPEECH = 500  # characters a second; text that comes faster is all one burst
_MOST_LIVE_LINES = 100  # a longer backlog is a prepared text, which there is no need to catch up on
_MOST_LINES = 2 * _MOST_LIVE_LINES


class TimedCue(NamedTuple):
    """A finished cue of one or two lines."""

    start: float
    end: float
    lines: tuple[str, ...]


@dataclass
class _PendingLine:
    """A line that the reader has not left yet."""

    line: CaptionLine
    unread: float  # seconds at the reading speed


class CueBuilder:
    """Turns bursts of text into the lines on a screen and into finished cues."""

    def __init__(self, width: int, reading_speed: float) -> None:
        self._filler = LineFiller(width)
        self._reading_speed = reading_speed  # columns a second
        self._pending: deque[_PendingLine] = deque()  # the reader is on the first
        self._previous: CaptionLine | None = None  # the line that the reader has just left
        self._cue_lines: list[str] = []  # those of the current cue that the reader has left
        self._cue_start = 0.0
        self._clock = 0.0  # the time up to which the reader has been followed
        self._idle_since = 0.0  # when the reader last had something to read
        self._haste = 1.0  # the factor on the reading speed
        self._last_arrival = self._cue_arrival = 0.0
        self._burst_end = -math.inf

    @property
    def screen(self) -> list[CaptionLine]:
        """The lines to show now, of which there are at most two."""
        lines = [self._previous, *(pending.line for pending in islice(self._pending, 2))]
        return [line for line in lines if line][-2:]

    @property
    def is_full(self) -> bool:
        """Whether so much text is waiting that the caller should wait, or call `skip_ahead`."""
        return len(self._pending) > _MOST_LINES

    def add(self, text: str, now: float) -> list[TimedCue]:
        """Take the text that has arrived at the time `now`, and return the cues that have ended."""
        cues = self.advance(now)
        if text.strip():
            self._note_arrival(len(text), now)
        for line in self._filler.add(text):
            if self._pending and self._pending[-1].line.number == line.number:
                self._update_line(self._pending[-1], line)
            else:
                self._append_line(line, now)
        if len(self._pending) > _MOST_LIVE_LINES:
            self._haste = 1.0
        return cues + self.advance(now)

    def advance(self, now: float) -> list[TimedCue]:
        """Let time pass until `now`, and return the cues that have ended."""
        cues, now = [], max(now, self._clock)
        while self._pending and self._read_line(self._pending[0], now):
            is_last = len(self._pending) == 1
            if is_last and now < self._idle_since + SILENCE:
                break
            self._previous = self._pending.popleft().line
            self._cue_lines.append(self._previous.text)
            if is_last:
                cues.append(self._end_cue(self._idle_since + SILENCE))
                self._filler.end_cue()
                self._previous = None
            elif self._pending[0].line.opens_cue:
                cues.append(self._end_cue(self._clock))
        self._clock = now
        return cues

    def skip_ahead(self) -> list[TimedCue]:
        """Return cues that lie in the future, until there is room for more text."""
        cues = []
        while self.is_full:
            cues += self.advance(self._clock + SHORTEST_LINE)
        return cues

    def finish(self) -> list[TimedCue]:
        """Return all the remaining cues. No text may be added afterwards."""
        return self.advance(math.inf)

    def _note_arrival(self, length: int, now: float) -> None:
        """Notice a pause before new text, and hurry over any older text that would hold it up."""
        if now - self._last_arrival >= _PAUSE or now - self._cue_arrival >= _LONGEST_CUE:
            self._filler.note_pause()
        if now > self._burst_end and len(self._pending) <= _MOST_LIVE_LINES:
            backlog = sum(pending.unread for pending in self._pending)
            self._haste = max(1.0, backlog / LONGEST_LAG)
        self._burst_end = max(self._burst_end, now) + length / _FASTEST_SPEECH
        self._last_arrival = now

    def _append_line(self, line: CaptionLine, now: float) -> None:
        if not self._pending:
            self._cue_start = self._clock
        if line.opens_cue:
            self._cue_arrival = now
        self._pending.append(_PendingLine(line, max(SHORTEST_LINE, self._time_reading(line))))

    def _update_line(self, pending: _PendingLine, line: CaptionLine) -> None:
        """Replace a line by its new text, and give the reader time for the difference."""
        if line.text != pending.line.text:
            before, after = self._time_reading(pending.line), self._time_reading(line)
            extra = max(SHORTEST_LINE, after) - max(SHORTEST_LINE, before)
            pending.unread = max(pending.unread + extra, after - before, SHORTEST_GLANCE)
            pending.line = line

    def _time_reading(self, line: CaptionLine) -> float:
        return measure_width(line.text) / self._reading_speed

    def _read_line(self, pending: _PendingLine, now: float) -> bool:
        """Let the reader go on with a line until `now`, and return whether it has been read."""
        end = self._clock + pending.unread / self._haste
        if pending.unread:
            self._clock = self._idle_since = min(end, now)
            pending.unread = (end - self._clock) * self._haste
        return end <= now

    def _end_cue(self, end: float) -> TimedCue:
        cue = TimedCue(self._cue_start, end, tuple(self._cue_lines))
        self._cue_start, self._cue_lines = end, []
        return cue
