"""`nmtkit make`: what the rules in project/make call where they need a condition or a loop."""

import os
import shlex
import sys
from pathlib import Path

import click

from nmtkit.io.reader import Reader
from nmtkit.io.writer import write_lines
from nmtkit.project import inputs
from nmtkit.project.plan import build_plan
from nmtkit.project.settings import read_settings

_PATH = click.Path(path_type=Path)
_output = click.option("-o", "--output", type=_PATH, required=True)


@click.group(hidden=True)
def make() -> None:
    """Run a step that only the make rules call. These are no part of the public interface."""


@make.command()
def plan() -> None:
    """Check the settings, and write the variables that follow from them."""
    click.echo(os.fsencode(build_plan(read_settings())))


@make.command()
def checksums() -> None:
    """Write the corpus files' names and checksums, so that new data can be told from old."""
    sys.stdout.buffer.write(inputs.describe_inputs(read_settings()))


@make.command()
@click.argument("variable")
def stamp(variable: str) -> None:
    """Write a digest of the state of a set's files, for `confirm` to check once they are read."""
    click.echo(inputs.stamp_set(read_settings(), variable))


@make.command()
@click.argument("variable")
@click.argument("before")
def confirm(variable: str, before: str) -> None:
    """Fail unless what was read since `stamp` has the recorded checksums."""
    inputs.confirm_set(read_settings(), variable, before)


@make.command()
@click.argument("pairs", type=_PATH)
def held_out_size(pairs: Path) -> None:
    """Say how many pairs to set aside for a missing VALID or TEST."""
    click.echo(inputs.choose_held_out_size(read_settings(), pairs))


@make.command()
@click.argument("pairs", type=_PATH)
def held_out(pairs: Path) -> None:
    """Write a held-out set that was drawn earlier, unless the corpus is now read in another way."""
    sys.stdout.buffer.write(inputs.read_held_out(read_settings(), pairs))


@make.command()
@click.argument("name")
@click.option("--table", type=_PATH, required=True)
@click.option("--mirror", default="")
@_output
def fetch(name: str, table: Path, mirror: str, output: Path) -> None:
    """Download a public file that a table of checksums lists."""
    from nmtkit.experiments.download import download_listed

    download_listed(name, table, mirror, str(output))


@make.command()
def memory() -> None:
    """Bring the index beside the published model up to date."""
    from nmtkit.cli.corpus import build_corpus_options, pair
    from nmtkit.memory.index import CorpusSpec
    from nmtkit.project.publishing import publish_memory

    settings = read_settings()
    arguments, swapped = inputs.build_pair_arguments(settings, "TRAIN")
    given = pair.make_context("pair", shlex.split(arguments)).params
    publish_memory(settings, CorpusSpec(given["files"], build_corpus_options(given), swapped))


@make.command()
@click.argument("pairs", type=_PATH)
def correct(pairs: Path) -> None:
    """Write the pairs, with the folder's corrections in place of the pairs they supersede."""
    from nmtkit.project.publishing import apply_corrections

    write_lines(None, apply_corrections(read_settings(), pairs))


@make.command()
@click.argument("held_out", type=_PATH, nargs=2)
def drop_held_out(held_out: tuple[Path, Path]) -> None:
    """Copy pairs, except those that differ from a held-out one only in numbers or placeholders."""
    from nmtkit.io.reader import Reader
    from nmtkit.project.publishing import drop_variants

    write_lines(None, drop_variants(Reader("-"), [line for p in held_out for line in Reader(p)]))


@make.command()
@click.argument("model", type=_PATH)
@click.argument("pairs", type=_PATH)
@click.argument("held_out", type=_PATH, nargs=2)
def translate_with_memory(model: Path, pairs: Path, held_out: tuple[Path, Path]) -> None:
    """Translate the test set, with all pairs but the validation and test sets as the memory."""
    from nmtkit.models.device import use_threads
    from nmtkit.project.publishing import load_memory_without
    from nmtkit.text.records import split_pair
    from nmtkit.translate.translator import Translator

    settings = read_settings()
    use_threads(int(settings.threads))
    valid, test = (list(Reader(path).parse_lines(split_pair)) for path in held_out)
    beam = int(settings.beam) if settings.beam else None
    translator = Translator(model, beam=beam, device=settings.device or None)
    load_memory_without(translator, pairs, valid + test)
    write_lines(None, translator.translate(source for source, _ in test))


@make.command()
def teaching_checksums() -> None:
    """Write the checksums of the teacher and of MONO."""
    from nmtkit.project import teaching

    click.echo(teaching.hash_inputs(read_settings()), nl=False)


@make.command()
@click.argument("pairs", type=_PATH)
@click.option("--mono", is_flag=True)
def teach(pairs: Path, mono: bool) -> None:
    """Write the pairs' sources, and with --mono the lines of MONO, with the teacher's targets."""
    from nmtkit.project import teaching

    write_lines(None, teaching.translate_by_teacher(read_settings(), pairs, mono))


@make.command()
def copy_start() -> None:
    """Keep a copy of the model that a run starts from."""
    from nmtkit.project import start

    start.copy_start_model(read_settings())


@make.command()
@click.argument("model", type=_PATH)
def shrink(model: Path) -> None:
    """Rewrite a pretrained model so that it holds only what fine-tuning has changed."""
    from nmtkit.project import start

    start.shrink_work_models(read_settings(), model)


@make.command()
@click.argument("pairs", type=_PATH)
def check_test_size(pairs: Path) -> None:
    """Warn if the test set is too small for its score to mean anything."""
    from nmtkit.project import publishing

    publishing.warn_if_too_few(publishing.read_scoring_pairs(Reader(pairs)), "test")


@make.command()
@click.argument("base", type=_PATH)
@click.argument("published", type=_PATH)
def publish_untuned(base: Path, published: Path) -> None:
    """Publish the base of a folder that has no corpus."""
    from nmtkit.project import publishing

    publishing.publish_untuned(base, published)


@make.command()
def record_run() -> None:
    """Record that a warm run has been through `publish`."""
    from nmtkit.project import start

    start.record_published_run(read_settings())


@make.command()
@click.argument("model", type=_PATH)
def codes(model: Path) -> None:
    """Write a model's BPE codes."""
    from nmtkit.models.file import read_model_codes

    click.echo(read_model_codes(model).encode())


@make.command()
@click.argument("model", type=_PATH)
@click.argument("pairs", type=_PATH)
def robustness(model: Path, pairs: Path) -> None:
    """Score a model on raw pairs in each altered form, such as capitals, markup or speech."""
    from nmtkit.experiments.robustness import measure_robustness

    write_lines(None, measure_robustness(read_settings(), model, pairs))


@make.command()
@click.argument("name", required=False)
@_output
def experiments(name: str | None, output: Path) -> None:
    """Run one experiment, or all of them."""
    from nmtkit.experiments.papers import run_experiments

    for line in run_experiments(read_settings(), name, output):
        click.echo(os.fsencode(line))


@make.command()
@click.argument("name", required=False)
def estimate(name: str | None) -> None:
    """Say how many models one experiment, or all of them, would train."""
    from nmtkit.experiments.papers import estimate_cost

    click.echo(estimate_cost(read_settings(), name))
