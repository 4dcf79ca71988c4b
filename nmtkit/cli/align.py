import click

from nmtkit.cli.options import in_and_out, threads_option
from nmtkit.cli.stage import INPUT, OUTPUT, Stage


@click.command(cls=Stage)
@in_and_out
@click.option(
    "--backend",
    type=click.Choice(["auto", "fast_align", "builtin"]),
    default="auto",
    help="auto is the saved table's own, or fast_align if FAST_ALIGN or PATH has it.",
)
@click.option("--links-only", is_flag=True, help="Write the links without the pairs.")
@click.option("--save-model", type=OUTPUT, metavar="FILE", help="Keep the learned table.")
@click.option("--model", type=INPUT, metavar="FILE", help="Use a saved table, and learn nothing.")
@threads_option
def align(
    file: str,
    output: str | None,
    backend: str,
    links_only: bool,
    save_model: str | None,
    model: str | None,
    threads: int,
) -> None:
    """Add word links to pairs, or to fast_align's `a ||| b`.

    --threads reaches fast_align only, whose links then differ from run to run.

    \b
    nmtkit align --save-model links train.bpe > train.aligned
    nmtkit align --model links valid.bpe > valid.aligned
    """
    from nmtkit.align.aligner import align_with_table, learn_and_align
    from nmtkit.io.reader import Reader
    from nmtkit.io.writer import open_writer

    if model and save_model:
        raise click.UsageError("--model learns nothing, so there is nothing for --save-model")
    with open_writer(output) as writer:
        if model:
            align_with_table(Reader(file), writer, backend, threads, links_only, model)
        else:
            learn_and_align(Reader(file), writer, backend, threads, links_only, save_model)
