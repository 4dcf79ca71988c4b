"""Loads, in the process from which the tests' commands are forked, what each would load."""

import gc
import importlib
import os
import pkgutil

import nmtkit
from nmtkit.corpus import checks
from nmtkit.text.moses import _load_abbreviation_lists
from nmtkit.text.patterns import LazyPattern

_LIBRARIES = (
    "langcodes",
    "onnxruntime",
    "pytest",
    "sacrebleu",
    "sacremoses",
    "subword_nmt.learn_bpe",
    "torch._dynamo",
    "xopen",
)
# The commands read the registries when they are imported, and some tests add to those first.
_LEFT_OUT = ("nmtkit.__main__", "nmtkit.cli.", "nmtkit.metrics.plots", "nmtkit.server")

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
for library in _LIBRARIES:
    importlib.import_module(library)
for found in pkgutil.walk_packages(nmtkit.__path__, "nmtkit."):
    if not found.name.startswith(_LEFT_OUT):
        for value in vars(importlib.import_module(found.name)).values():
            if isinstance(value, LazyPattern):
                value.search("")
_load_abbreviation_lists()
checks._load_identifier()
gc.freeze()
