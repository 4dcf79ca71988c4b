"""The options that commands share, and the types of their values."""

import codecs
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from nmtkit.cli.stage import INPUT, OUTPUT
from nmtkit.errors import NmtkitError
from nmtkit.markup.detection import MARKUPS

F = TypeVar("F", bound=Callable[..., Any])


class NumberInRange(click.ParamType):  # type: ignore[type-arg]  # generic in the latest clicks only
    """A number in a range. Unlike click's own ranges, it refuses NaN and keeps out of --help."""

    name = "number"

    def __init__(self, allowed: click.IntRange | click.FloatRange) -> None:
        allowed.name = "whole number" if isinstance(allowed, click.IntRange) else "number"
        self._allowed = allowed

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = self._allowed.convert(value, param, ctx)
        if isinstance(number, float) and math.isnan(number):
            self.fail(f"{value!r} is not a valid number.", param, ctx)
        return number


COUNT = NumberInRange(click.IntRange(min=1))
AMOUNT = NumberInRange(click.IntRange(min=0))
_REAL = NumberInRange(click.FloatRange())

# Each of these is `click.option` with the type and the look in --help of one kind of value.
count_option = partial(click.option, type=COUNT, metavar="N", show_default=True)
amount_option = partial(click.option, type=AMOUNT, metavar="N", show_default=True)
input_file_option = partial(click.option, type=INPUT, metavar="FILE")
min_quality_option = partial(
    click.option, "--min-quality", type=NumberInRange(click.IntRange(0, 100)), metavar="N"
)
output_file_option = partial(click.option, type=OUTPUT, metavar="FILE")


def combine_decorators(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Return one decorator that applies all of these, as if they were written in this order."""

    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def make_language_parser(*counts: int, as_typed: bool = False) -> Callable[..., Any]:
    """Return an option callback that parses one of these `counts` of comma-separated languages.

    The callback returns normalised language codes, or with `as_typed` the locales as given.
    """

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


def _parse_encoding(name: str) -> str | None:
    """Return the canonical name of a text encoding, and refuse an unknown one."""
    if not name:
        return None
    try:
        "".encode(name)  # codecs.lookup also knows codecs that are not for text, such as hex
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name


langs_option = partial(
    click.option, "-l", "--langs", callback=make_language_parser(2), metavar="LANG,LANG"
)
file_argument = click.argument("file", type=INPUT, default="-")
output_option = output_file_option(
    "-o", "--output", help="Write to FILE, which is replaced only on success."
)
in_and_out = combine_decorators(file_argument, output_option)
config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="[default: nmtkit.toml, here or in a folder above]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
threads_option = count_option("--threads", default=1, help="Use N cores.")
device_option = click.option(
    "--device",
    metavar="NAME",
    help="cpu, cuda or cuda:N.  [default: a GPU for training and for large models]",
)
encoding_option = click.option(
    "--encoding",
    type=_parse_encoding,
    metavar="NAME",
    help="The input's encoding, such as cp1252.  [default: UTF-8]",
)
markup_option = click.option(
    "--markup",
    type=click.Choice(MARKUPS),
    default="auto",
    show_default=True,
    help="The markup inside strings. auto detects it from the file or the text.",
)
models_option = partial(input_file_option, "-m", "--model", "models", multiple=True)
runtime_options = combine_decorators(
    count_option("--batch-size", help="Process N sentences at once.  [default: 512]"),
    threads_option,
    device_option,
)
model_options = combine_decorators(
    models_option(required=True, help="The model. Repeat it for an ensemble."), runtime_options
)
search_options = combine_decorators(
    count_option("--beam", help="Beam width.  [default: the model's]"),
    count_option("--nbest", help="Write Moses n-best lists of N translations."),
    click.option("--reward", type=_REAL, metavar="R", help="Add R to the score for each token."),
    amount_option("--padding-limit", help="Let an eager model write at most N ε."),
    amount_option("--spi", help="Put at most N ε into an eager model's source."),
    click.option(
        "--precision",
        type=click.Choice(["int8", "float32"]),
        help="[default: int8 on a CPU, where it is faster]",
    ),
    click.option("--exact", is_flag=True, help="Search without pruning, in float32."),
)
force_option = click.option(
    "--force", is_flag=True, help="Accept text that looks untokenised or wrongly segmented."
)
raw_options = combine_decorators(
    click.option("--raw", is_flag=True, help="Take raw text, not BPE text."), force_option
)
start_pads_option = click.option(
    "--start-pads",
    type=NumberInRange(click.IntRange(0, 1000)),
    default=3,
    show_default=True,
    metavar="N",
    help="Read N source tokens before writing the first.",
)
