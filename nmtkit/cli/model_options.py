"""The options of the commands that run a model."""

from typing import TYPE_CHECKING, Any

import click

from nmtkit.cli.options import AMOUNT, COUNT, Number, device_option, stacked, threads_option
from nmtkit.cli.stage import INPUT

if TYPE_CHECKING:
    from nmtkit.search.decoder import Decoder


_REAL = Number(click.FloatRange())

model_options = stacked(
    click.option(
        "-m",
        "--model",
        "models",
        type=INPUT,
        multiple=True,
        required=True,
        metavar="FILE",
        help="The model. Repeat it for an ensemble. translate also takes a folder from init.",
    ),
    click.option(
        "--batch-size", type=COUNT, metavar="N", help="Sentences at once.  [default: 512]"
    ),
    threads_option,
    device_option,
)
search_options = stacked(
    click.option("--beam", type=COUNT, metavar="N", help="Beam width.  [default: the model's]"),
    click.option("--nbest", type=COUNT, metavar="N", help="Write Moses lists of N translations."),
    click.option("--reward", type=_REAL, metavar="R", help="Added to the score for each token."),
    click.option(
        "--padding-limit", type=AMOUNT, metavar="N", help="Eager models: most ε in a translation."
    ),
    click.option(
        "--spi", type=AMOUNT, metavar="N", help="Eager models: most ε put into the source."
    ),
    click.option(
        "--precision",
        type=click.Choice(["int8", "float32"]),
        help="[default: int8 on a CPU, where it is faster]",
    ),
    click.option("--exact", is_flag=True, help="Keep even hopeless hypotheses, in float32."),
)
force_option = click.option(
    "--force", is_flag=True, help="Accept text that looks untokenised or wrongly segmented."
)
raw_options = stacked(
    click.option("--raw", is_flag=True, help="Take raw text, not BPE text."), force_option
)


def load_decoder(
    models: tuple[str, ...], threads: int, device: str | None, **settings: Any
) -> "Decoder":
    from nmtkit.models.device import use_threads
    from nmtkit.search.decoder import Decoder

    use_threads(threads)
    return Decoder.load(models, device, **settings)
