"""Long patterns, which would slow every start although plain text never needs them."""

from functools import cached_property
from typing import Any

import regex


class LazyPattern:
    """A `regex` pattern that is compiled when it is first used."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def _compiled(self) -> Any:
        return regex.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._compiled, name)
