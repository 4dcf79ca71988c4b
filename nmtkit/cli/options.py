"""The options that commands share, and the types of their values."""

import codecs
import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

from nmtkit.cli.stage import INPUT, OUTPUT
from nmtkit.errors import NmtkitError
from nmtkit.markup.detection import MARKUPS

F = TypeVar("F", bound=Callable[..., Any])


class Number(click.ParamType):  # type: ignore[type-arg]  # generic in the latest clicks only
    """One of click's ranges, less NaN, which they let through, and their notation in --help."""

    name = "number"

    def __init__(self, allowed: click.IntRange | click.FloatRange) -> None:
        allowed.name = "whole number" if isinstance(allowed, click.IntRange) else "number"
        self._allowed = allowed

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = self._allowed.convert(value, param, ctx)
        if isinstance(number, float) and math.isnan(number):
            self.fail(f"{value!r} is not a valid number.", param, ctx)
        return number


COUNT = Number(click.IntRange(min=1))
AMOUNT = Number(click.IntRange(min=0))
START_PADS = Number(click.IntRange(0, 1000))


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several decorators as one."""

    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def language_codes(*counts: int, as_typed: bool = False) -> Callable[..., Any]:
    """A callback for so many codes with commas between. `as_typed` keeps their regions."""

    def parse(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
        from nmtkit.text.languages import validate_language

        if text is None:
            return None
        if len(text.split(",")) not in counts:
            raise click.BadParameter("give the source and the target language, as in en,fr")
        try:
            codes = tuple(map(validate_language, text.split(",")))
        except NmtkitError as error:
            raise click.BadParameter(str(error)) from None
        return tuple(text.split(",")) if as_typed else codes

    return parse


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if not name:
        return None
    try:
        "".encode(name)  # codecs.lookup also knows codecs that are not for text, such as hex
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name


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
    "--device",
    metavar="NAME",
    help="cpu, cuda or cuda:N.  [default: any GPU for training, and for a large model]",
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


markup_option = click.option(
    "--markup",
    type=click.Choice(MARKUPS),
    default="auto",
    show_default=True,
    help="The syntax inside strings. auto follows the file, or else what is unmistakable.",
)
