"""What the engines share: their languages, and what becomes of a run when one goes down."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, LagOptions
from nmtkit.errors import EngineOutage, NmtkitError, Stopped
from nmtkit.text.languages import to_base_code

_SPACES = re.compile(r"[^\S\u00a0\u202f\u3000]+")  # French and Japanese need these three


def tidy_output(text: str) -> str:
    """Return an engine's line in NFC, with single spaces between its words."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()


class EngineBackend(Backend):
    """An outside translator. It gives no scores, and nothing is known of its corpus."""

    reads_terms = True

    def __init__(self, locales: tuple[str, str]) -> None:
        self.locales = locales
        self.languages = to_base_code(locales[0]), to_base_code(locales[1])
        self._is_in_run = False
        self._outage: EngineOutage | Stopped | None = None

    def open_stream(self, options: DecodeOptions, lag: LagOptions) -> BackendStream:
        raise NmtkitError(
            "an engine reads a whole sentence before it writes, so it cannot stream; "
            "train with --arch adaptive, which the engine can teach (see docs/guides/engines.md)"
        )

    @contextmanager
    def open_run(self) -> Iterator[None]:
        self._is_in_run = True
        try:
            yield
        finally:
            self._is_in_run, self._outage = False, None

    @contextmanager
    def _watch_for_outage(self) -> Iterator[None]:
        """Surround a call of the engine. A run waits for one outage, and not once for each file."""
        if self._outage:
            raise self._outage
        try:
            yield
        except (EngineOutage, Stopped) as outage:
            self._outage = outage if self._is_in_run else None
            raise
