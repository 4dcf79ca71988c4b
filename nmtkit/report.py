"""The package's logger, and progress on standard error: a bar on a terminal, or plain lines."""

import logging
import sys
from typing import Any

log = logging.getLogger("nmtkit")

NOTICE = logging.ERROR + 1  # above the level that --quiet sets, though it is no error


def notify(message: str, *args: object) -> None:
    """Log what a user must see even under --quiet, though it does not make the run fail."""
    log.log(NOTICE, message, *args)


class Progress:
    """A progress bar for a long job, drawn only on a terminal and if `log` is enabled for INFO."""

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
        """Log a permanent line, above the bar if there is one."""
        self.clear()
        log.info("%s", message)

    def clear(self) -> None:
        """Erase the bar until its next update, so that other output does not run into it."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
