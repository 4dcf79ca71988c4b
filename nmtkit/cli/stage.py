"""What every command does with its files before it starts, and when its pipe closes."""

import logging
import os
import signal
import stat
from typing import Any

import click

from nmtkit.errors import Stopped
from nmtkit.io.writer import compute_umask, find_descriptor, tighten_umask
from nmtkit.report import log

# The types by which a Stage knows its files. The reader and the writer report those that cannot
# be opened, with exit status 1.
INPUT = click.Path(readable=False, allow_dash=True)
OUTPUT = click.Path(readable=False, allow_dash=True)

_STDIN, _STDOUT, _STDERR = 0, 1, 2


def _be_quiet(context: click.Context, parameter: click.Parameter, quiet: bool) -> None:
    if quiet:
        log.setLevel(logging.ERROR)


quiet_option = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=_be_quiet,
    help="Write nothing but errors to standard error.",
)


def is_written_over(source: str | os.PathLike[str] | int, output: str | None) -> bool:
    """Whether an input and an output are one regular file. `-` and None are standard streams."""
    try:
        read = os.stat(_STDIN if source == "-" else source)  # noqa: PTH116
        written = os.stat(_STDOUT if output is None or output == "-" else output)  # noqa: PTH116
    except OSError:
        return False
    return stat.S_ISREG(written.st_mode) and os.path.samestat(read, written)


def _shared_output(outputs: list[str], to_stdout: bool) -> str | None:
    """What is wrong, if replacing one output would lose what is written to another."""
    descriptors = {path: _STDOUT if path == "-" else find_descriptor(path) for path in outputs}
    files = [path for path in outputs if descriptors[path] is None]
    if len(descriptors) < len(outputs) or len(set(map(os.path.realpath, files))) < len(files):
        return "two outputs have the same name"
    streams = {*descriptors.values(), _STDERR, _STDOUT if to_stdout else None}
    for path in files:
        if any(stream and is_written_over(stream, path) for stream in streams):
            return f"{path} is also where the shell sends this command's output; choose another"
    return None


class Stage(click.Command):
    """A command that has --quiet, keeps its inputs safe, and ends silently on a closed pipe."""

    allow_extra_args = True  # so that `invoke` can say what to do with them

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        quiet_option(self)

    def inputs(self, params: dict[str, Any]) -> list[str]:
        """The files that the command will read."""
        return self._paths(params, INPUT)

    def may_replace(self, params: dict[str, Any], output: str) -> str | None:
        """The input that this output may be written over, if any."""
        return None

    def invoke(self, ctx: click.Context) -> Any:
        inputs = self.inputs(ctx.params)
        if fault := self._extra_arguments(ctx) or self._clash(ctx.params, inputs):
            raise click.UsageError(fault, ctx)
        if "-" in inputs and os.isatty(_STDIN):
            log.info("reading what you type, since no file was named; Ctrl-D ends it")
        # A translation is no copy of its model.
        sources = set(inputs).difference(ctx.params.get("models", ()))
        tighten_umask(compute_umask(_STDIN if path == "-" else path for path in sources))
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise Stopped(signal.SIGPIPE) from None

    def _paths(self, params: dict[str, Any], kind: click.Path) -> list[str]:
        paths: list[str] = []
        for parameter in self.params:
            if parameter.name and parameter.type is kind:
                value = params[parameter.name]
                paths += value if isinstance(value, tuple) else [value]
        return list(filter(None, paths))

    def _extra_arguments(self, context: click.Context) -> str | None:
        if not context.args:
            return None
        fault = f"too many arguments ({' '.join(context.args)})"
        if "file" in context.params:
            fault += "; it reads one FILE or standard input, and -o names the output"
        return fault

    def _clash(self, params: dict[str, Any], inputs: list[str]) -> str | None:
        """What is wrong, if two of the command's files are the same."""
        outputs = self._paths(params, OUTPUT)
        if inputs.count("-") > 1:
            return "only one input can be standard input; name a file"
        if fault := _shared_output(outputs, to_stdout=params.get("output") is None):
            return fault
        for path in inputs:
            if params.get("output") in (None, "-") and is_written_over(path, None):
                name = "standard input" if path == "-" else path
                return f"{name} is also standard output; if `>` did that, the shell has emptied it"
            for output in outputs:
                if is_written_over(path, output) and path != self.may_replace(params, output):
                    return f"{output} is also an input; choose another"
        return None
