import os
from pathlib import Path

import click

from nmtkit.cli.options import language_codes
from nmtkit.cli.stage import OUTPUT, Stage
from nmtkit.report import log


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
    from nmtkit.models.device import require_torch
    from nmtkit.models.pretrained.file import require_extra
    from nmtkit.training.job import exclusive

    if output == "-":
        raise click.UsageError("a model is a file; give -o a name")
    require_extra("importing a model", "transformers", "ctranslate2", "sentencepiece")
    require_torch("importing a model")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", str(int(not os.isatty(2))))
    from nmtkit.models.pretrained.importing import import_model

    with exclusive(Path(output)):
        model = import_model(name, langs, revision)
        model.save(output)
    log.info("wrote %s; the model's licence: %s", output, model.config.origin.licence)
