import click

from nmtkit.cli.stage import OUTPUT, Stage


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
