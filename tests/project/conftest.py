import shutil
from pathlib import Path

import pytest

from tests.commands import ROOT, write
from tests.project.making import CORPUS, FOLDER, init, make, table


@pytest.fixture(scope="session")
def finished(once):
    def build(base):
        base.mkdir()
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(base)
            for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS"):
                patch.delenv(name, raising=False)
            write(CORPUS, table(0, 150))
            init()
            write("output", make("-j2"))

    return once("project", build)


@pytest.fixture
def project(finished):
    """A copy of a folder in which make has run, with a corpus of its own."""
    shutil.copytree(finished, ".", symlinks=True, dirs_exist_ok=True)
    link = Path(FOLDER, "corpus", "train.1")
    link.unlink()
    link.symlink_to(CORPUS.absolute())


@pytest.fixture
def checkout():
    """What make needs of a fresh clone."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, ".")
    for name in ("bin", "data"):
        shutil.copytree(ROOT / name, name)
    Path("nmtkit").symlink_to(ROOT / "nmtkit")
