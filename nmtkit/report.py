"""Progress on standard error: a bar on a terminal, a few plain lines elsewhere."""

import logging
import sys
from typing import Any

log = logging.getLogger("nmtkit")


class Progress:
    """Shows how far a long job has come. Silent unless `log` is enabled for INFO."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._bar: Any = None
        if log.isEnabledFor(logging.INFO) and sys.stderr.isatty():
            from tqdm import tqdm

            layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
            self._bar = tqdm(total=1.0, desc=label, bar_format=layout, leave=False)

    def update(self, fraction: float, status: str = "") -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(status, refresh=False)
            self._bar.update(min(fraction, 1.0) - self._bar.n)

    def say(self, message: str) -> None:
        """Write a line that stays, above the bar if there is one."""
        self.clear()
        log.info("%s", message)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
