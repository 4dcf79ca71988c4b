from pathlib import Path

import click

from nmtkit.cli.stage import Stage


@click.command(cls=Stage, context_settings={"ignore_unknown_options": True})
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("make_arguments", nargs=-1, type=click.UNPROCESSED)
def nightly(folder: Path, make_arguments: tuple[str, ...]) -> None:
    """Run a project's `make publish` for cron: locked, logged, and silent on success.

    \b
    nmtkit nightly ~/en-fr MAX_SECONDS=3600
    """
    from nmtkit.project.nightly import run_nightly

    run_nightly(folder, make_arguments)
