"""The options that choose a model or an engine for raw text, and opening what they name."""

from typing import TYPE_CHECKING, Any

import click

from nmtkit.backends.engines.settings import (
    CHAT_TIMEOUT,
    COMMAND_TIMEOUT,
    KEY_VARIABLE,
    MAX_TIMEOUT,
    EngineSettings,
)
from nmtkit.cli.options import (
    NumberInRange,
    combine_decorators,
    langs_option,
    make_language_parser,
    models_option,
    runtime_options,
)
from nmtkit.errors import NmtkitError

if TYPE_CHECKING:
    from nmtkit.backends.base import Backend

backend_options = combine_decorators(
    models_option(help="The model, or a project folder. Repeat it for an ensemble."),
    runtime_options,
    click.option(
        "--engine",
        metavar="COMMAND|URL",
        help="In place of -m: a line filter, or an OpenAI-compatible chat server, "
        f"whose key is {KEY_VARIABLE}.",
    ),
    langs_option(callback=make_language_parser(2, as_typed=True), help="The engine's languages."),
    click.option("--engine-model", metavar="NAME", help="The model that the server is to use."),
    click.option(
        "--engine-timeout",
        type=NumberInRange(click.FloatRange(0, MAX_TIMEOUT, min_open=True)),
        metavar="SECONDS",
        help=f"Give up on a silent engine.  [default: {COMMAND_TIMEOUT}; a server: {CHAT_TIMEOUT}]",
    ),
)


def open_backend(
    models: tuple[str, ...],
    engine: str | None,
    langs: tuple[str, str] | None,
    engine_model: str | None,
    engine_timeout: float | None,
    threads: int,
    **settings: Any,
) -> "Backend":
    """Load the model or open the engine that the options name, for the rest of the command."""
    from nmtkit.backends.loading import load_backend, open_engine
    from nmtkit.models.device import use_threads

    if bool(models) == (engine is not None):
        raise click.UsageError(
            "give either a model with -m, or an outside translator with --engine"
        )
    if engine is None:
        if langs or engine_model or engine_timeout:
            raise click.UsageError("-l, --engine-model and --engine-timeout are only for --engine")
        use_threads(threads)
        return load_backend(models, **settings)
    if not langs:
        raise click.UsageError("--engine needs its languages, as in -l en,ca")
    if given := [name for name, value in settings.items() if value not in (None, False)]:
        raise click.UsageError(f"--{given[0].replace('_', '-')} is for a model, not for --engine")
    named = EngineSettings(engine, engine_model or "", engine_timeout)
    try:
        named.check()
    except NmtkitError as error:
        raise click.UsageError(f"--engine {error}") from None
    backend = open_engine(named, langs)
    click.get_current_context().with_resource(backend.open_run())
    return backend
