import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import count
from pathlib import Path

import nmtkit
from tests.commands import DEMO, ROOT, demo

LAYERS = (
    *(
        "cli",
        "server",
        "experiments",
        "app",
        "project",
        "training",
        "update",
        "translate",
        "backends",
    ),
    *("memory", "quality", "segment", "search", "metrics", "align"),
    *("captions", "corpus", "models", "formats", "markup", "text", "io"),
)
SOURCES = sorted((ROOT / "nmtkit").rglob("*.py"))
# The only folders that import these.
OWNERS = {"click": ["cli"], "torch": ["training", "models"], "aiohttp": ["server"]}


def imported(path):
    """Every name that a module imports, in full, wherever the statement stands."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*start, *module, alias.name] for alias in node.names)


def test_imports_point_down():
    assert {path.parent.name for path in ROOT.glob("nmtkit/*/__init__.py")} == set(LAYERS)
    for level, layer in enumerate(LAYERS):
        above = {*LAYERS[:level], *(set(nmtkit.__all__) - {"NmtkitError"})}
        for path in (ROOT / "nmtkit" / layer).rglob("*.py"):
            for top, *rest in imported(path):
                assert top != "nmtkit" or above.isdisjoint(rest[:1]), (path, rest)
                assert layer in OWNERS.get(top, LAYERS), (path, top)


def test_no_folder_has_a_cycle():
    """Among a folder's modules and sub-folders. `__init__` counts as one of its modules."""
    modules = {path.relative_to(ROOT).with_suffix("").parts: path for path in SOURCES}
    needs = defaultdict(set)
    for module, path in modules.items():
        for name in map(tuple, imported(path)):
            choices = name, (*name, "__init__"), name[:-1], (*name[:-1], "__init__")
            other = next((choice for choice in choices if choice in modules), module)
            if other not in (module, ("nmtkit", "__init__")):
                depth = next(n for n in count(1) if module[:n] != other[:n])
                needs["/".join(module[:depth])].add("/".join(other[:depth]))
    assert "nmtkit/search/beam" in needs["nmtkit/search/decoder"]
    TopologicalSorter(needs).prepare()


def test_each_public_class_name_has_one_meaning():
    homes = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert homes["Translator"] == ["nmtkit/translate/translator.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_the_search_and_the_registry_load_without_torch():
    paths = [*ROOT.glob("nmtkit/search/*.py"), ROOT / "nmtkit/models/registry.py"]
    names = ", ".join(f"nmtkit.{path.parent.name}.{path.stem}" for path in paths)
    program = f"import sys, {names}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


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
