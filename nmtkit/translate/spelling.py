"""Restoring the letters that a pretrained model cannot write, from the words that people have used.

Until it is tuned, t5-small writes `nderungen` for `Änderungen`, since its vocabulary has no `Ä`.
"""

import re
from collections.abc import Sequence

from nmtkit.backends.base import Backend
from nmtkit.formats.document import Unit
from nmtkit.quality.issues import Translation

_WORD = re.compile(r"[^\W\d_]+")
_CEDILLAS = str.maketrans("şţŞŢ", "șțȘȚ")
_STEM = 5  # letters by which a word is recognised in any inflection or compound


def restore_letters(
    translations: Sequence[Translation],
    units: Sequence[Unit],
    known: Sequence[Unit],
    backend: Backend,
) -> list[Translation]:
    """Return the units' translations, with words spelled as in the `known` units' targets."""
    words = {word for unit in known for word in _WORD.findall(unit.target)}
    stems = {word[:_STEM].lower() for word in words}
    repairs = {}
    for word in sorted(word for word in words if not word.isascii()):
        lost = backend.find_unwritable(word)
        kept = [n for n, letter in enumerate(word) if letter not in lost][:_STEM]
        stem = "".join(word[n] for n in kept)
        if lost and len(stem) == _STEM and stem.lower() not in stems:
            repairs[stem] = word[: kept[-1] + 1]

    # t5-small also writes Romanian's comma as a cedilla, as old keyboards did.
    letters = set("".join(words))
    variants = _CEDILLAS if letters & set("șț") and not letters & set("şţ") else {}

    def repair(text: str, source: str) -> str:
        def respell(found: re.Match[str]) -> str:
            stem, rest = found[0][:_STEM], found[0][_STEM:]
            return (
                found[0]
                if found[0] in source
                else (repairs.get(stem, stem) + rest).translate(variants)
            )

        return _WORD.sub(respell, text)

    pairs = zip(translations, units, strict=True)
    return [one._replace(text=repair(one.text, unit.source)) for one, unit in pairs]
