"""Control over the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes millions of small objects and no cycles, which it would only slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
