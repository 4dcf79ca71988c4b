"""Notices input that is not the raw text that `translate` takes it for."""

import re
from collections.abc import Iterator

from nmtkit.io.reader import Reader
from nmtkit.report import log

_SAMPLE = 200  # lines
_SEGMENTED = re.compile(r"\w@@ \w")
# How a document's first lines look, by the --format that reads it.
_DOCUMENTS = {
    "po": re.compile(r'^msgid +".*\n(?:(?:"|msgid_plural ).*\n)*msgstr', re.MULTILINE),
    "srt": re.compile(r"\A\s*\d+\s*\n\d+:\d+:\d+[,.]\d+ *-->"),
    "vtt": re.compile(r"\AWEBVTT\b"),
}


class RawReader(Reader):
    """Warns if the first lines are BPE text, or, with `guessed`, a catalogue or subtitles.

    `guessed` says that the user did not state the format.
    """

    def __init__(self, path: str, guessed: bool) -> None:
        super().__init__(path)
        self._guessed = guessed

    def blocks(self) -> Iterator[list[str]]:
        for number, block in enumerate(super().blocks()):
            if not number:
                self._examine("\n".join(block[:_SAMPLE]))
            yield block

    def _examine(self, text: str) -> None:
        if _SEGMENTED.search(text):
            log.warning(
                "%s has the subword marker @@; `translate` takes raw text, and `decode` BPE text",
                self.name,
            )
        for kind, start in _DOCUMENTS.items():
            if self._guessed and start.search(text):
                log.warning(
                    "%s looks like %s, but is translated line by line; give --format %s, or text",
                    *(self.name, kind.upper(), kind),
                )
