"""The options and the behaviour that commands share."""

import codecs
import logging
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from nmtkit.errors import NmtkitError, Stopped
from nmtkit.report import log

F = TypeVar("F", bound=Callable[..., Any])

# The reader and the writer report files that cannot be opened, with exit status 1.
INPUT = click.Path(readable=False, allow_dash=True)
OUTPUT = click.Path(readable=False, allow_dash=True)
COUNT = click.IntRange(min=1)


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


class Stage(click.Command):
    """A command that has --quiet, keeps its inputs safe, and ends silently on a closed pipe."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        quiet_option(self)

    def _paths(self, context: click.Context, kind: click.Path) -> list[str]:
        values = [context.params[p.name] for p in self.params if p.name and p.type is kind]
        return [
            v for value in values for v in (value if isinstance(value, tuple) else [value]) if v
        ]

    def may_replace(self, params: dict[str, Any], output: str) -> str | None:
        """The input that this output may be written over, if any."""
        return None

    def invoke(self, ctx: click.Context) -> Any:
        inputs, outputs = self._paths(ctx, INPUT), self._paths(ctx, OUTPUT)
        if inputs.count("-") > 1:
            raise click.UsageError("only one input can be standard input; name a file", ctx)
        if len({os.path.realpath(path) for path in outputs}) < len(outputs):
            raise click.UsageError("two outputs have the same name", ctx)
        for output in filter(os.path.isfile, outputs):
            for path in set(inputs) - {self.may_replace(ctx.params, output)}:
                with suppress(OSError):
                    status = os.fstat(0) if path == "-" else Path(path).stat()
                    if os.path.samestat(status, Path(output).stat()):
                        raise click.UsageError(f"{output} is also an input; choose another", ctx)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise Stopped(signal.SIGPIPE) from None


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def language_codes(*counts: int, as_typed: bool = False) -> Callable[..., Any]:
    def parse(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
        from nmtkit.text.languages import language

        if text is None:
            return None
        if len(text.split(",")) not in counts:
            raise click.BadParameter("give the source and the target language, as in en,fr")
        try:
            codes = tuple(map(language, text.split(",")))
        except NmtkitError as error:
            raise click.BadParameter(str(error)) from None
        return tuple(text.split(",")) if as_typed else codes

    return parse


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        return name and "".encode(name).decode(name) + codecs.lookup(name).name
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"unknown encoding {name!r}") from None


file_argument = click.argument("file", type=INPUT, default="-")
output_option = click.option(
    "-o", "--output", type=OUTPUT, metavar="FILE", help="Write here, whole or not at all."
)
in_and_out = stacked(file_argument, output_option)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
threads_option = click.option(
    "--threads", type=COUNT, default=1, show_default=True, metavar="N", help="Cores to use."
)
device_option = click.option(
    "--device", metavar="NAME", help="cpu, cuda or cuda:N.  [default: a GPU if there is one]"
)
encoding_option = click.option(
    "--encoding", callback=_encoding, metavar="NAME", help="Such as cp1252.  [default: UTF-8]"
)
language_options = stacked(
    click.option(
        "-l",
        "--langs",
        required=True,
        callback=language_codes(1, 2),
        metavar="LANG[,LANG]",
        help="One language for text, two for pairs.",
    ),
    click.option("--moses", is_flag=True, help="Give exactly what sacremoses gives."),
    threads_option,
)
