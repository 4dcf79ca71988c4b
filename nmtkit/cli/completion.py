import click
from click.shell_completion import get_completion_class

from nmtkit.cli.stage import Stage


@click.command(cls=Stage)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Write the script that completes commands and options in a shell.

    \b
    eval "$(nmtkit completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "nmtkit", "_NMTKIT_COMPLETE").source())
