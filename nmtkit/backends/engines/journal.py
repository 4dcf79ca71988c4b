"""Keeps a chat server's answers during a run, so that a stopped run can be resumed."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from nmtkit.backends.engines.chat_client import ChatAnswer, ChatMessage
from nmtkit.io.writer import locate_cache

_KEPT_SECONDS = 7 * 86_400  # by then, the same name may stand for another model


class AnswerJournal:
    """A run's answers, in a private file that outlives only a run that did not finish."""

    def __init__(self, *identity: str) -> None:
        """`identity` tells this engine and its languages from others."""
        self._path = locate_cache("answers") / _hash(identity)
        self._answers: dict[str, ChatAnswer] = {}
        self._is_open = self._is_used = False

    @contextmanager
    def open(self) -> Iterator[None]:
        """Take up an earlier run's answers, and keep those that the `with` block adds."""
        with suppress(OSError):  # without a cache, a stopped run only has more to ask again
            for path in self._path.parent.iterdir():
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError):  # a kill may have cut it short
                    self._answers.update([msgspec.json.decode(line, type=tuple[str, ChatAnswer])])
        self._is_open = True
        try:
            yield
        finally:
            self._is_open, self._answers = False, {}

    def find(self, messages: Sequence[ChatMessage]) -> ChatAnswer | None:
        self._is_used = True
        return self._answers.get(_hash(messages))

    def add(self, messages: Sequence[ChatMessage], answer: ChatAnswer) -> None:
        if not self._is_open:
            return
        self._answers[key := _hash(messages)] = answer
        with suppress(OSError):
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with open(self._path, "ab", opener=_open_privately) as file:
                file.write(b"\n" + msgspec.json.encode((key, answer)))

    def delete(self) -> None:
        """Delete the file, unless this run had no use for it, as a dry run has none."""
        if self._is_used:
            with suppress(OSError):
                self._path.unlink()


def _open_privately(path: str | Path, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _hash(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:32]
