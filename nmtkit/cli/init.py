from pathlib import Path

import click

from nmtkit.cli.options import Stage, encoding_option, language_codes

_SETS = ("--corpus", "--valid", "--test")


class _Init(Stage):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let `--corpus A B` mean `--corpus A --corpus B`, which click has no way to declare."""
        spelled: list[str] = []
        for i, word in enumerate(args):
            if i > 1 and args[i - 2] in _SETS and not word.startswith("-") and Path(word).is_file():
                spelled.append(args[i - 2])
            spelled.append(word)
        return super().parse_args(ctx, spelled)


def _print_rules(context: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if wanted:
        from nmtkit.project.folder import rules_for_include

        click.echo(rules_for_include())
        context.exit()


@click.command(cls=_Init)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "-l", "--langs", required=True, callback=language_codes(2, as_typed=True),
    metavar="LANG,LANG", help="Source and target.",
)  # fmt: skip
@click.option(
    "--corpus", multiple=True, required=True, metavar="FILE [FILE]",
    help="Two text files, or one table, TMX or PO file.",
)  # fmt: skip
@click.option("--valid", multiple=True, metavar="FILE [FILE]", help="[default: a held-out sample]")
@click.option("--test", multiple=True, metavar="FILE [FILE]", help="[default: a held-out sample]")
@click.option("--columns", metavar="A,B", help="A table's source and target, as for `pair`.")
@encoding_option
@click.option(
    "--print-rules", is_flag=True, is_eager=True, expose_value=False, callback=_print_rules,
    help="Only say where the make rules are.",
)  # fmt: skip
def init(
    folder: Path,
    langs: tuple[str, ...],
    columns: str | None,
    encoding: str | None,
    **sets: tuple[str, ...],
) -> None:
    """Make a folder in which `make` trains on your own corpus.

    \b
    nmtkit init en-fr --langs en,fr --corpus texts.en texts.fr && make -C en-fr
    """
    from nmtkit.project.folder import create
    from nmtkit.report import log

    if any(len(files) > 2 for files in sets.values()):
        raise click.UsageError("a set is two text files or one table; `cat` joins several")
    create(folder, langs, {"train": sets.pop("corpus"), **sets}, columns, encoding)
    log.info("wrote %s; run `make` in that folder, or `make help`", folder / "Makefile")
