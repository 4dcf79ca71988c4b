"""Each command here gets a fresh interpreter, so that what it imports is its own doing."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from nmtkit.models.file import load_model
from tests.commands import ROOT, demo, write

PROGRAM = """
import sys
import nmtkit
from nmtkit.cli import cli

for command in sys.argv[1:]:
    cli.main(command.split(), standalone_mode=False)
print(nmtkit.Translator("published").translate(["El perro corre."])[0])
print(nmtkit.LiveTranslator("published").feed("El perro corre.\\n"), end="")
sys.exit("torch" in sys.modules)
"""


@pytest.mark.skipif(Path("/dev/nvidiactl").exists(), reason="only torch can try a GPU")
def test_only_training_imports_torch(trained, data):
    Path("m").symlink_to(trained("adaptive"))
    for name in ("valid.tsv", "valid.source"):
        write(name, "".join((data / name).read_text("utf-8").splitlines(keepends=True)[:20]))
    write("text", demo("test.es").partition("\n")[0])
    commands = [
        "translate -m m text -o whole",
        "translate -m m --stream text -o live",
        "decode -m m -m m valid.source -o decoded",
        "score --raw -m m valid.tsv -o scores",
        "embed -m m valid.source -o vectors",
        "tune --raw --beam 1 -m m valid.tsv -o tuned",
        "publish tuned --valid valid.tsv --test valid.tsv -o published",
    ]
    environment = os.environ | {"HOME": str(Path("home").absolute())}
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME"):
        environment.pop(name, None)
    Path("home").mkdir()
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM, *commands], capture_output=True, text=True, env=environment
    )
    assert result.returncode == 0, result.stderr
    assert all(result.stdout.splitlines()) and result.stdout.count("\n") == 2
    assert all(Path(command.split()[-1]).stat().st_size for command in commands)
    assert load_model("published").graphs == load_model("m").graphs
    assert not list(Path("home").iterdir())  # the runtime's telemetry would keep an identifier


def test_the_requirements_are_the_projects_without_torch():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    listed = (ROOT / "requirements-no-torch.txt").read_text("utf-8").splitlines()
    assert listed[2:] == [line for line in wanted if not line.startswith("torch")]
