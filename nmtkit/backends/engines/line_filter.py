"""Runs a command that is a line filter, without a shell and without trusting its output."""

import os
import re
import select
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from nmtkit.backends.engines.settings import COMMAND_TIMEOUT, EngineSettings
from nmtkit.errors import EngineOutage, NmtkitError, isolate_faults, quote
from nmtkit.report import log

_RARE = 100  # a command that fails on more than one in so many lines is broken
_GROWTH, _SLACK = 20, 1 << 20  # the most output: so many times the input, and so many bytes more
_SHELL_SYNTAX = re.compile(r"^(?:[|&;<]|\d?>|\$|~|\w+=)|;$")


class _FilterFault(Exception):
    """A crash or a wrong count of lines, which one line of the input may have caused."""

    def __init__(self, fault: str, advice: str) -> None:
        super().__init__(fault)
        self.advice = advice


def _is_filter_fault(error: Exception) -> bool:
    return isinstance(error, _FilterFault)


class LineFilter:
    """A command that writes one line for each line that it reads."""

    def __init__(self, settings: EngineSettings, locales: tuple[str, str]) -> None:
        self._command, self._folder = settings.build_command(locales), settings.folder
        self._timeout = settings.timeout or COMMAND_TIMEOUT
        self._name = f"the engine {quote(self._command[0], 200)}"
        self._keeps_blanks = True  # until it is seen to drop or fill a blank line

    def translate(self, lines: Sequence[str]) -> list[str]:
        """Return the command's line for each of these, which are not blank.

        Apertium dies on about one sentence in ten thousand. Such a rare one gets an empty line.
        """
        try:
            return self._translate_all(lines)
        except _FilterFault as fault:
            found = self._translate_halves(lines, max(len(lines) // _RARE, 1))
            culprits = [line for line, text in zip(lines, found, strict=False) if text is None]
            if len(found) < len(lines) or not 0 < len(culprits) < len(lines):
                raise NmtkitError(f"{fault}; {fault.advice}") from None
            if len(lines) < _RARE:
                advice = f"it fails only on {quote(culprits[0], 200)}, so translate that otherwise"
                raise NmtkitError(f"{fault}; {advice}") from None
        for line in culprits:
            log.error("%s is left untranslated: %s fails on it", quote(line, 200), self._name)
        return [text or "" for text in found]

    def _translate_halves(self, lines: Sequence[str], most_faults: int) -> list[str | None]:
        """Halve a failed batch until each line that fails stands alone, and give it None.

        The list ends early once too many lines have failed.
        """
        found: list[str | None] = []
        middle = len(lines) // 2
        for half in (lines[:middle], lines[middle:]) if middle else ():
            for text in isolate_faults(self._translate_all, half, _is_filter_fault):
                if isinstance(text, Exception) and found.count(None) == most_faults:
                    return found
                found.append(None if isinstance(text, Exception) else text)
        return found

    def _translate_all(self, lines: Sequence[str], is_padded: bool = False) -> list[str]:
        """Run the command on these lines, and make sure which of its lines answers which.

        Blank lines are put between them, since Apertium would move words across a line end.
        """
        step = 2 if self._keeps_blanks else 1
        wanted = step * (len(lines) - 1) + 1
        output = self._run(("\n" * step).join(lines) + "\n")
        found = output.removesuffix("\n").split("\n") if output else []
        if len(found) not in (wanted, len(lines)):
            raise _FilterFault(
                f"{self._name} wrote {len(found):,} line(s) for {wanted:,}",
                "it must write one line for each, and any message to standard error",
            )
        if len(found) < wanted or (step == 2 and "".join(found[1::2]).strip()):
            self._keeps_blanks = False
            try:
                return self._translate_all(lines, is_padded)
            except _FilterFault:
                self._keeps_blanks = True  # the count had only chanced to fit
                raise
        if not (output.endswith("\n") or is_padded):  # a further line shows if it was cut short
            return self._translate_all([*lines, lines[0]], is_padded=True)[:-1]
        return found[::step]

    def _run(self, text: str) -> str:
        # Files in place of pipes let the command read and complain at its own pace.
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as messages:
            size = given.write(text.encode())
            given.seek(0)
            with self._start(given, messages) as process:
                try:
                    output = self._read_output(process, _GROWTH * size + _SLACK)
                except BaseException:
                    with suppress(OSError):  # also the other programs of its pipeline
                        os.killpg(process.pid, signal.SIGKILL)
                    raise
            if process.returncode:
                crash = self._describe_crash(process.returncode, messages)
                raise _FilterFault(crash, self._advise("try it by itself"))
        try:
            return output.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise NmtkitError(f"{self._name} wrote text that is not UTF-8; make it do so") from None

    def _start(self, given: IO[bytes], messages: IO[bytes]) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                self._command,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=messages,
                cwd=self._folder,
                process_group=0,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            advice = self._advise("install it, or give its path")
            raise EngineOutage(f"cannot run {self._name}: {reason}; {advice}") from None

    def _read_output(self, process: subprocess.Popen[bytes], limit: int) -> bytearray:
        """Read all that the command writes, and wait for its end."""
        assert process.stdout
        output = bytearray()
        while select.select([process.stdout], [], [], self._timeout)[0]:
            if not (chunk := os.read(process.stdout.fileno(), 1 << 16)):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(self._timeout)
                    return output
                break
            output += chunk
            if len(output) > limit:
                raise EngineOutage(f"{self._name} writes far more than it reads; is it a filter?")
        raise EngineOutage(
            f"{self._name} wrote nothing for {self._timeout:g} s, and was stopped; "
            "if it is only slow, raise engine-timeout"
        )

    def _describe_crash(self, status: int, messages: IO[bytes]) -> str:
        """Say how the command ended, with the end of what it wrote to standard error."""
        messages.seek(max(messages.seek(0, os.SEEK_END) - 300, 0))
        said = " ".join(messages.read().decode(errors="replace").split())
        ending = f"failed with status {status}" if status > 0 else f"died of signal {-status}"
        saying = f", saying {quote(said, 300)}" if said else ""
        return f"{self._name} {ending}{saying}"

    def _advise(self, usual: str) -> str:
        needs_shell = any(map(_SHELL_SYNTAX.search, self._command))
        return (
            "it runs without a shell, so put shell syntax into a script" if needs_shell else usual
        )
