"""The commands that make and run a project folder: `init`, `publish`, `nightly` and `download`."""

from pathlib import Path

import click

from nmtkit.cli.options import (
    device_option,
    encoding_option,
    make_language_parser,
    markup_option,
    threads_option,
)
from nmtkit.cli.stage import INPUT, OUTPUT, Stage
from nmtkit.report import log

_SETS = ("--corpus", "--valid", "--test", "--extra")


class _Init(Stage):
    """The `init` command, whose options for sets take any number of files."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let `--corpus A B` mean `--corpus A --corpus B`, which click has no way to declare."""
        valued = {o for p in self.params if not getattr(p, "is_flag", True) for o in p.opts}
        owners: dict[int, str] = {}  # for each free word, the option that it follows
        option = ""
        for i, word in enumerate(args):
            if i and args[i - 1] in valued:
                continue
            if word.startswith("-"):
                option = word.partition("=")[0]
            else:
                owners[i] = option
        # If every free word follows a set, then one of them is FOLDER.
        if all(owner in _SETS for owner in owners.values()):
            owners.pop(max((i for i in owners if not Path(args[i]).is_file()), default=-1), None)
        spelled = [f"{owners[i]}={w}" if owners.get(i) in _SETS else w for i, w in enumerate(args)]
        return super().parse_args(ctx, spelled)


def _print_rules(context: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    """Write the path of the make rules and exit, if --print-rules was given."""
    if wanted:
        from nmtkit.project.folder import RULES_FILE

        click.echo(str(RULES_FILE).replace(" ", r"\ "))  # as make's `include` needs it
        context.exit()


@click.command(cls=_Init)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "-l", "--langs", required=True, callback=make_language_parser(2, as_typed=True),
    metavar="LANG,LANG", help="Source and target.",
)  # fmt: skip
@click.option(
    "--corpus", multiple=True, metavar="FILE...",
    help="Two text files; or tables, TMX, PO or MO files, or folders of them.",
)  # fmt: skip
@click.option("--valid", multiple=True, metavar="FILE...", help="[default: a held-out sample]")
@click.option("--test", multiple=True, metavar="FILE...", help="[default: a held-out sample]")
@click.option("--extra", multiple=True, metavar="FILE...", help="Others' pairs, which only train.")
@click.option("--base", metavar="MODEL", help="Start from this model file, or name for `import`.")
@click.option("--columns", metavar="A,B", help="A table's source and target, as for `pair`.")
@encoding_option
@markup_option
@click.option(
    "--print-rules", is_flag=True, is_eager=True, expose_value=False, callback=_print_rules,
    help="Only say where the make rules are.",
)  # fmt: skip
def init(
    folder: Path,
    langs: tuple[str, ...],
    base: str | None,
    columns: str | None,
    encoding: str | None,
    markup: str,
    **sets: tuple[str, ...],
) -> None:
    """Make a folder in which `make` trains on your own corpus.

    With --base and no corpus, the folder translates at once, with that model as it is.

    \b
    nmtkit init en-fr --langs en,fr --corpus texts.en texts.fr && make -C en-fr
    """
    from nmtkit.cli.model_files import list_import_inputs
    from nmtkit.io.writer import compute_umask, restrict_new_files
    from nmtkit.project.init import NewFolder, find_corpus_fault
    from nmtkit.project.start import import_pretrained, is_model_file

    sets = {"train": sets.pop("corpus"), **sets}
    if not sets["train"] and (not base or any(sets.values())):
        raise click.UsageError("give --corpus, or only a --base to use as it is")
    new = NewFolder(folder, langs, sets, encoding)
    if base and is_model_file(base):
        new.link_base(Path(base).expanduser())
    elif base:  # a name or a folder is imported now, so that make needs no network
        with restrict_new_files(compute_umask(list_import_inputs(base))):
            new.store_base(import_pretrained(base, langs))
    new.create(columns, markup)
    if not sets["train"]:
        new.publish_base()
        log.info(
            "wrote %s, for `translate -m`; to tune its base, set TRAIN in its Makefile", folder
        )
        return
    # Only a warning, since the files may yet be filled, and the Makefile given options for them.
    faults = (
        find_corpus_fault(files, langs, columns, encoding) for files in sets.values() if files
    )
    if fault := next(filter(None, faults), None):
        log.warning("%s", fault)
        log.warning(
            "wrote %s, but make will stop at that; correct the file, or put options for `pair` in "
            "its PAIR_FLAGS, or run init again with another folder",
            folder / "Makefile",
        )
    else:
        log.info("wrote %s; run `make` in that folder, or `make help`", folder / "Makefile")


@click.command(cls=Stage)
@click.argument("model", type=INPUT)
@click.option("--valid", type=INPUT, required=True, metavar="PAIRS", help="Raw pairs to judge by.")
@click.option(
    "--test", type=INPUT, metavar="PAIRS", help="Record the score on these raw pairs, and the date."
)
@click.option(
    "--memory", type=INPUT, metavar="PAIRS", help="Also test with these, less the held-out ones."
)
@click.option(
    "-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="The model in use."
)
@click.option("--base", type=INPUT, metavar="MODEL", help="Take this instead, unless it is worse.")
@click.option("--history", type=OUTPUT, metavar="FILE", help="A table to append the scores to.")
@threads_option
@device_option
def publish(
    model: str,
    valid: str,
    test: str | None,
    memory: str | None,
    output: str,
    base: str | None,
    history: str | None,
    threads: int,
    device: str | None,
) -> None:
    """Replace the model in use, unless the new one scores lower.

    \b
    nmtkit publish new.model --valid valid.tsv -o published.model --history history.tsv
    """
    from nmtkit.io.reader import Reader
    from nmtkit.models.device import use_threads
    from nmtkit.project import publishing

    use_threads(threads)
    pairs = Path(memory) if memory else None
    table = Path(history) if history else None
    rival = Path(base) if base else None
    judging = publishing.read_scoring_pairs(Reader(valid))
    testing = publishing.read_scoring_pairs(Reader(test)) if test else None
    publishing.publish(Path(model), Path(output), judging, testing, table, device, pairs, rival)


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


@click.command(cls=Stage)
@click.argument("address")
@click.option("--sha256", required=True, metavar="HEX", help="What the content must hash to.")
@click.option("--member", metavar="NAME", help="Take this file out of a zip archive.")
@click.option(
    "-o", "--output", type=OUTPUT, required=True, metavar="FILE", help="Where to keep it."
)
def download(address: str, sha256: str, member: str | None, output: str) -> None:
    """Fetch a corpus file from a URL or a path, and check it.

    \b
    nmtkit download https://example.org/train.en.gz --sha256 5f2b… -o train.en.gz
    """
    from nmtkit.experiments.download import download

    download(address, sha256, output, member)
