import click

from nmtkit.cli.stage import INPUT, OUTPUT, Stage
from nmtkit.report import log


@click.command(cls=Stage)
@click.argument("model", type=INPUT)
@click.option("-o", "--output", type=OUTPUT, metavar="FILE", help="[default: replace MODEL]")
def upgrade(model: str, output: str | None) -> None:
    """Rewrite an older model file, so that it quotes less of its corpus and runs without torch.

    Addresses, keys and rare names are taken out. Upgrading itself needs torch.

    \b
    nmtkit upgrade en-fr.model
    """
    from nmtkit.models.device import choose_device, require_torch, use_threads

    require_torch("upgrading a model")
    from nmtkit.models.file import load_model
    from nmtkit.training.finishing import prepare_for_saving

    use_threads(1)
    choose_device("cpu")
    prepare_for_saving(load_model(model)).save(output or model)
    log.info("wrote %s", output or model)
