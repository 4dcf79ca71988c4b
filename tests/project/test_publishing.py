from pathlib import Path

from tests.commands import run


def test_only_a_model_that_is_no_worse_is_published(trained, data):
    weak, strong = trained("seq2seq"), trained("attention")
    for candidate in (weak, strong, weak, strong):
        run("publish -o live --history history", candidate, "--valid", data / "valid.tsv")
    decisions = [line.split("\t")[-1] for line in Path("history").read_text().splitlines()]
    assert decisions == ["decision", "published", "published", "rejected", "unchanged"]
    assert Path("live").read_bytes() == strong.read_bytes()
