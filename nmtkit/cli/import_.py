import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nmtkit.cli.options import language_codes
from nmtkit.cli.stage import OUTPUT, Stage
from nmtkit.report import log

if TYPE_CHECKING:
    from nmtkit.models.pretrained.file import PretrainedModel


@click.command("import", cls=Stage)
@click.argument("name")
@click.option(
    "-l",
    "--langs",
    required=True,
    callback=language_codes(2, as_typed=True),
    metavar="LANG,LANG",
    help="The source and the target language.",
)
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The model.")
@click.option("--revision", metavar="COMMIT", help="Of a model on the Hub.  [default: main]")
def import_(name: str, langs: tuple[str, str], output: str, revision: str | None) -> None:
    """Make a model file of a pretrained Marian (OPUS-MT) or T5 model.

    NAME is a folder, or a name on the Hugging Face Hub. None of the model's code is run.
    The file translates as it is, and `train --init-from` fine-tunes it.

    \b
    nmtkit import Helsinki-NLP/opus-mt-en-fr -l en,fr -o base.model
    """
    from nmtkit.training.job import lock_output

    if output == "-":
        raise click.UsageError("a model is a file; give -o a name")
    with lock_output(Path(output)):
        model = imported(name, langs, revision)
        model.save(output)
    log.info("wrote %s", output)


def imported(name: str, languages: Sequence[str], revision: str | None = None) -> "PretrainedModel":
    from nmtkit.models.device import require_torch
    from nmtkit.models.pretrained.file import require_extra

    require_extra("importing a model", "transformers", "ctranslate2", "sentencepiece")
    require_torch("importing a model")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "0" if os.isatty(2) else "1")
    from nmtkit.models.pretrained.importing import import_model

    model = import_model(name, (languages[0], languages[1]), revision)
    log.info("the licence of %s: %s", name, model.config.origin.licence)
    return model
