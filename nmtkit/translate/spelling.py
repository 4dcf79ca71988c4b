"""Restoring the letters that a pretrained model cannot write, from the words that people have used.

Until it is tuned, t5-small writes `nderungen` for `Änderungen`, since its vocabulary has no `Ä`.
"""

import re
from collections.abc import Sequence

from nmtkit.backends.base import Backend
from nmtkit.formats.document import Unit

_WORD = re.compile(r"[^\W\d_]+")
_CEDILLAS = str.maketrans("şţŞŢ", "șțȘȚ")
_STEM = 5  # letters by which a word is recognised in any inflection or compound


class LetterRestorer:
    """Spells a model's words as the targets of some known units have them."""

    def __init__(self, known: Sequence[Unit], backend: Backend) -> None:
        words = {word for unit in known for word in _WORD.findall(unit.target)}
        stems = {word[:_STEM].lower() for word in words}
        self._repairs: dict[str, str] = {}
        for word in sorted(word for word in words if not word.isascii()):
            lost = backend.find_unwritable(word)
            kept = [n for n, letter in enumerate(word) if letter not in lost][:_STEM]
            stem = "".join(word[n] for n in kept)
            if lost and len(stem) == _STEM and stem.lower() not in stems:
                self._repairs[stem] = word[: kept[-1] + 1]

        # t5-small also writes Romanian's comma as a cedilla, as old keyboards did.
        letters = set("".join(words))
        self._variants = _CEDILLAS if letters & set("șț") and not letters & set("şţ") else {}

    def restore(self, text: str, source: str) -> str:
        """Return a translation with its lost letters. A word of its source stays as it is."""

        def respell(found: re.Match[str]) -> str:
            if found[0] in source:
                return found[0]
            stem, rest = found[0][:_STEM], found[0][_STEM:]
            return (self._repairs.get(stem, stem) + rest).translate(self._variants)

        return _WORD.sub(respell, text)
