"""The command that answers other programs over HTTP, `serve`, and the options of any server."""

import gc
import os
from functools import partial
from pathlib import Path

import click

from nmtkit.cli.options import (
    NumberInRange,
    config_option,
    count_option,
    input_file_option,
    models_option,
)
from nmtkit.cli.stage import Stage
from nmtkit.errors import NmtkitError, require_extra

_KEY_VARIABLE = "NMTKIT_API_KEY"

host_option = click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help=f"Any other than this machine's own needs a key in {_KEY_VARIABLE}.",
)
port_option = partial(
    click.option, "--port", type=NumberInRange(click.IntRange(0, 65535)), metavar="N"
)


def take_api_key(host: str, content: str) -> str:
    """Remove the server's key from the environment and return it. It may be empty on localhost.

    `content` names what the key protects, for the error if there is none.
    """
    from nmtkit.server.http import is_loopback

    key = os.environ.pop(_KEY_VARIABLE, "").strip()  # no worker or engine needs to see it
    if not (key or is_loopback(host)):
        raise NmtkitError(
            f"other machines could read {content} at {host or 'every address'}; "
            f"put a key into {_KEY_VARIABLE}, or leave out --host"
        )
    return key


@click.command(cls=Stage)
@models_option(help="A model or a project folder. Repeat it for other languages.")
@input_file_option("--glossary", help="A table of terms and their translations, for one -m.")
@input_file_option(
    "--memory", multiple=True, metavar="PATH", help="A translation memory, for one -m."
)
@config_option
@host_option
@port_option(default=5000, show_default=True, help="0 takes a free one.")
@count_option("--max-memory", default=2048, metavar="MB", help="Unload languages beyond this.")
@count_option("--threads", default=1, help="Use N cores for each language.")
def serve(
    models: tuple[str, ...],
    glossary: str | None,
    memory: tuple[str, ...],
    config: Path | None,
    host: str,
    port: int,
    max_memory: int,
    threads: int,
) -> None:
    """Answer the LibreTranslate and DeepL APIs, for models or for every language of nmtkit.toml.

    If NMTKIT_API_KEY is set, clients must send that key, and can then also save corrections.

    \b
    nmtkit serve -m en-fr -m en-de --port 5000
    curl localhost:5000/translate -d q=Save -d source=en -d target=fr
    """
    if models and config:
        raise click.UsageError("give -m or --config, not both")
    if (glossary or memory) and len(models) != 1:
        raise click.UsageError("--glossary and --memory need exactly one -m; a folder has its own")
    require_extra("serve", "serving", "aiohttp")
    from nmtkit.app.config import locate_config
    from nmtkit.server import apis
    from nmtkit.server.inventory import AppInventory, Inventory, ModelInventory

    key = take_api_key(host, "the translation memory")
    inventory: Inventory = (
        ModelInventory(models, glossary or "", memory)
        if models
        else AppInventory(locate_config(config))
    )
    gc.set_threshold(2000, 10, 10)  # the one for short commands would let garbage pile up
    apis.serve(inventory, host, port, key, max_memory << 20, threads)
