"""Translation models as Unix pipeline stages.

The names in `__all__` are the public Python interface. The subpackages are internal.
"""

from typing import TYPE_CHECKING

from nmtkit.errors import NmtkitError

if TYPE_CHECKING:
    from nmtkit.translate.live import LiveTranslator
    from nmtkit.translate.translator import Translator

__version__ = "0.1.0"
__all__ = ["LiveTranslator", "NmtkitError", "Translator"]


def __getattr__(name: str) -> object:
    # Loaded on demand, since they bring in NumPy and the tokeniser.
    if name in ("LiveTranslator", "Translator"):
        from nmtkit.translate import live, translator

        return getattr(live if name == "LiveTranslator" else translator, name)
    raise AttributeError(f"module 'nmtkit' has no attribute {name!r}")
