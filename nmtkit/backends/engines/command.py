"""The engine that is a line filter, such as Apertium. It runs for each batch, without a shell."""

import os
import re
import select
import signal
import subprocess
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO

from nmtkit.align.lexical import LexicalTable
from nmtkit.backends.base import DecodeOptions, Request, Result
from nmtkit.backends.engines.backend import EngineBackend, tidy_output
from nmtkit.backends.engines.settings import COMMAND_TIMEOUT, EngineSettings
from nmtkit.backends.placeholders import MASKING_STYLES, MaskedSegment, has_words
from nmtkit.backends.tags import list_tagged_phrases, restore_tags, strip_tags
from nmtkit.errors import EngineOutage, NmtkitError, quote
from nmtkit.markup.segment import Segment, is_tag
from nmtkit.memory.terms import list_words, substitute_terms
from nmtkit.quality.issues import Issue
from nmtkit.segment.case import restore_case_and_stop
from nmtkit.text.sentence_ends import LETTERS

_BATCH = 1000  # sentences for one run of the command
_GROWTH, _SLACK = 20, 1 << 20  # the most output: so many times the input, and so many bytes more
_SHELL_SYNTAX = re.compile(r"^(?:[|&;<]|\d?>|\$|~|\w+=)|;$")
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1b\x7f]")


class LineFilter:
    """A command that writes one line for each line that it reads."""

    def __init__(self, settings: EngineSettings, locales: Sequence[str]) -> None:
        self._command, self._folder = settings.build_command(locales), settings.folder
        self._timeout = settings.timeout or COMMAND_TIMEOUT
        self._name = f"the engine {quote(self._command[0], 200)}"
        self._keeps_blanks = True  # until it is seen to drop or fill a blank line

    def translate(self, lines: Sequence[str]) -> list[str]:
        """Return the command's line for each of these, which are not blank.

        Blank lines are put between them, since Apertium would move words across a line end.
        """
        step = 2 if self._keeps_blanks else 1
        wanted = step * (len(lines) - 1) + 1
        found = self._run(("\n" * step).join(lines) + "\n")
        if len(found) == wanted and not (step == 2 and "".join(found[1::2]).strip()):
            return found[::step]
        if len(found) in (wanted, len(lines)):  # only a run without them shows which line is which
            self._keeps_blanks = False
            return self.translate(lines)
        raise NmtkitError(
            f"{self._name} wrote {len(found):,} line(s) for {wanted:,}; "
            "it must write one line for each, and any message to standard error"
        )

    def _run(self, text: str) -> list[str]:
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
                raise NmtkitError(self._explain_crash(process.returncode, messages))
        try:
            decoded = output.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise NmtkitError(f"{self._name} wrote text that is not UTF-8; make it do so") from None
        return decoded.removesuffix("\n").split("\n") if decoded else []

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
        except OSError as error:
            advice = self._advise("install it, or give its path")
            raise EngineOutage(f"cannot run {self._name}: {error.strerror}; {advice}") from None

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

    def _explain_crash(self, status: int, messages: IO[bytes]) -> str:
        """Say how the command ended, with the end of what it wrote to standard error."""
        messages.seek(max(messages.seek(0, os.SEEK_END) - 300, 0))
        said = " ".join(messages.read().decode(errors="replace").split())
        ending = f"failed with status {status}" if status > 0 else f"died of signal {-status}"
        saying = f", saying {quote(said, 300)}" if said else ""
        return f"{self._name} {ending}{saying}; {self._advise('try it by itself')}"

    def _advise(self, usual: str) -> str:
        needs_shell = any(map(_SHELL_SYNTAX.search, self._command))
        return (
            "it runs without a shell, so put shell syntax into a script" if needs_shell else usual
        )


class CommandBackend(EngineBackend):
    """Translates with a line filter, which sees no tags, and names in place of spans."""

    def __init__(self, settings: EngineSettings, locales: tuple[str, str]) -> None:
        super().__init__(locales)
        self._filter = LineFilter(settings, locales)

    def translate(self, requests: Sequence[Request], options: DecodeOptions) -> list[Result]:
        """Translate sentences without their tags, and put those back. Matches play no part."""
        sources = {n: one.segment for n, one in enumerate(requests) if has_words(one.segment)}
        found = self._try_each_style({n: strip_tags(source) for n, source in sources.items()})
        sources = {n: source for n, source in sources.items() if found[n].is_translated}
        tagged = [source for source in sources.values() if any(map(is_tag, source))]
        phrases = self._ask(list_tagged_phrases(tagged))
        words = [*map(list_words, tagged), *(requests[n].terms for n in sources)]
        table = self.build_lexical_table(set().union(*words))
        for n, source in sources.items():
            segment = restore_tags(source, found[n].segment, phrases, table)
            found[n] = found[n]._replace(
                segment=substitute_terms(segment, requests[n].terms, table)
            )
        copies = (Result(request.segment, origin="source") for request in requests)
        return [found.get(n, copy) for n, copy in enumerate(copies)]

    def build_lexical_table(self, words: Collection[str]) -> LexicalTable:
        return {
            word: LETTERS.findall(text.lower()) for word, text in self._ask(sorted(words)).items()
        }

    def _try_each_style(self, sources: Mapping[int, Segment]) -> dict[int, Result]:
        """Translate segments, and mask in the next style those whose spans do not come back."""
        found: dict[int, Result] = {}
        outputs: dict[str, str] = {}
        for style in MASKING_STYLES:
            masked = {n: MaskedSegment(one, style) for n, one in sources.items() if n not in found}
            outputs |= self._ask(one.text for one in masked.values() if one.text not in outputs)
            for n, one in masked.items():
                is_last = style == MASKING_STYLES[-1]
                if result := self._read_line(sources[n], one, outputs[one.text], is_last):
                    found[n] = result
        return found

    def _read_line(
        self, source: Segment, masked: MaskedSegment, output: str, repairs: bool
    ) -> Result | None:
        """Return the result for a line of output, or None if its spans call for another try."""
        if not output or _CONTROL.search(output):
            fault = "a control character" if output else "an empty line"
            return Result.from_failure(source, f"the engine wrote {fault}")
        issues: tuple[Issue, ...] = ()
        if (segment := masked.unmask(output)) is None:
            if not repairs:
                return None
            segment, issues = masked.unmask_with_repair(output), (Issue("misplaced-placeholder"),)
        return Result(restore_case_and_stop(source, segment, self.languages[1]), issues=issues)

    def _ask(self, texts: Iterable[str]) -> dict[str, str]:
        """Return the filter's translation of each distinct text."""
        distinct, outputs = list(dict.fromkeys(texts)), list[str]()
        for start in range(0, len(distinct), _BATCH):
            lines = [" ".join(text.split()) for text in distinct[start : start + _BATCH]]
            with self._watch_for_outage():
                outputs += self._filter.translate(lines)
        return dict(zip(distinct, map(tidy_output, outputs), strict=True))
