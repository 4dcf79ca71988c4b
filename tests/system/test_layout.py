import ast
import subprocess
import sys
from pathlib import Path

import nmtkit
from tests.commands import DEMO, ROOT, demo

LEVELS = {"text": 1, "models": 2, "pipeline": 4, "cli": 5, "click": 5}
LEVELS |= dict.fromkeys(("training", "search", "metrics", "align"), 3)


def test_imports_point_one_way():
    files = list((ROOT / "nmtkit").glob("*/*.py"))
    assert len(files) > 50
    for path in files:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", node.names[0].name).removeprefix("nmtkit.")
                assert LEVELS.get(name.split(".")[0], 0) <= LEVELS[path.parent.name], (path, name)


def test_the_public_names():
    assert [getattr(nmtkit, name).__name__ for name in nmtkit.__all__] == [
        "LiveTranslator",
        "NmtkitError",
        "Translator",
    ]


def test_the_demo_corpus_is_its_grammars_and_does_not_leak():
    Path("generate.py").write_bytes((DEMO / "generate.py").read_bytes())
    subprocess.run([sys.executable, "generate.py"], check=True)
    for path in DEMO.glob("*.e[sn]"):
        assert Path(path.name).read_bytes() == path.read_bytes()
    assert set(demo("test.es").splitlines()).isdisjoint(demo("train.es").splitlines())
