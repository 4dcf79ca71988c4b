"""The base class of the commands, which protects their inputs and handles a closed pipe."""

import logging
import os
import signal
import stat
from typing import Any

import click

from nmtkit.errors import Stopped
from nmtkit.io.writer import compute_umask, find_descriptor, tighten_umask
from nmtkit.report import log

# A Stage recognises its file parameters by these types. They check nothing: the reader and the
# writer report a file that cannot be opened, with exit status 1.
INPUT = click.Path(readable=False, allow_dash=True)
OUTPUT = click.Path(readable=False, allow_dash=True)

_STDIN, _STDOUT, _STDERR = 0, 1, 2


def _apply_quiet(context: click.Context, parameter: click.Parameter, quiet: bool) -> None:
    if quiet:
        log.setLevel(logging.ERROR)


quiet_option = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=_apply_quiet,
    help="Write only errors and skipped files to standard error.",
)


def is_written_over(source: str | os.PathLike[str] | int, output: str | None) -> bool:
    """Return whether an input and an output are the same regular file.

    `-` and None stand for the standard streams, and a number is a file descriptor.
    """
    try:
        read = os.stat(_STDIN if source == "-" else source)  # noqa: PTH116
        written = os.stat(_STDOUT if output is None or output == "-" else output)  # noqa: PTH116
    except OSError:
        return False
    return stat.S_ISREG(written.st_mode) and os.path.samestat(read, written)


def _find_output_conflict(outputs: list[str], to_stdout: bool) -> str | None:
    """Return an error message if writing one output would erase another, or else None."""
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
    """A command that has --quiet, never overwrites its inputs, and ends silently on a closed pipe.

    Its new files get permissions that are no more open than those of its inputs.
    """

    allow_extra_args = True  # so that `invoke` can say what to do with them

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        quiet_option(self)

    def list_inputs(self, params: dict[str, Any]) -> list[str]:
        """Return the paths of the files that the command will read."""
        return self._list_paths(params, INPUT)

    def find_replaceable_input(self, params: dict[str, Any], output: str) -> str | None:
        """Return the input that this output is allowed to overwrite. By default there is none."""
        return None

    def invoke(self, ctx: click.Context) -> Any:
        """Check the command's files, restrict the permissions of new ones, and run the command."""
        if ctx.args:
            message = f"too many arguments ({' '.join(ctx.args)})"
            if "file" in ctx.params:
                message += "; it reads one FILE or standard input, and -o names the output"
            ctx.fail(message)
        inputs = self.list_inputs(ctx.params)
        if problem := self._find_file_conflict(ctx.params, inputs):
            ctx.fail(problem)
        if "-" in inputs and os.isatty(_STDIN):
            log.info("reading what you type, since no file was named; Ctrl-D ends it")
        # A translation need not be as private as its model.
        sources = set(inputs).difference(ctx.params.get("models", ()))
        tighten_umask(compute_umask(_STDIN if path == "-" else path for path in sources))
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise Stopped(signal.SIGPIPE) from None

    def _list_paths(self, params: dict[str, Any], kind: click.Path) -> list[str]:
        """Return the paths given to all parameters of the type INPUT, or to all of type OUTPUT."""
        paths: list[str] = []
        for parameter in self.params:
            if parameter.name and parameter.type is kind:
                value = params[parameter.name]
                paths += value if isinstance(value, tuple) else [value]
        return list(filter(None, paths))

    def _find_file_conflict(self, params: dict[str, Any], inputs: list[str]) -> str | None:
        """Return an error message if two of the command's files are the same, or else None."""
        outputs = self._list_paths(params, OUTPUT)
        if inputs.count("-") > 1:
            return "only one input can be standard input; name a file"
        if problem := _find_output_conflict(outputs, to_stdout=params.get("output") is None):
            return problem
        for path in inputs:
            if params.get("output") in (None, "-") and is_written_over(path, None):
                name = "standard input" if path == "-" else path
                return f"{name} is also standard output; if `>` did that, the shell has emptied it"
            for output in outputs:
                clashes = is_written_over(path, output)
                if clashes and path != self.find_replaceable_input(params, output):
                    return f"{output} is also an input; choose another"
        return None
