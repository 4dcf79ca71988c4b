"""Translates one message, with its shape, its accelerator and its format directives."""

from collections.abc import Mapping, Set

from nmtkit.corpus.gettext.accelerators import take_out
from nmtkit.translate.documents.editing import Invalid
from nmtkit.translate.documents.po.accelerators import put_back
from nmtkit.translate.documents.po.directives import checked
from nmtkit.translate.documents.po.shape import blocks_of, reshaped
from nmtkit.translate.review import Translation


def texts_of(message: str) -> list[str]:
    """The lines that the model must translate for this message."""
    return [block.text for block in blocks_of(take_out(message)[0]) if block.text]


def translated(
    message: str, flags: Set[str], translations: Mapping[str, Translation]
) -> Translation:
    """The message's translation, from those of `texts_of(message)`."""
    doubts: list[str] = []

    def translation(text: str) -> str:
        found = translations[text]
        if not found.text or (any(map(str.isalnum, text)) > any(map(str.isalnum, found.text))):
            raise Invalid("the translation has no words")
        doubts.extend(found.doubts)
        return found.text

    plain, accelerator = take_out(message)
    text = reshaped(blocks_of(plain), translation)
    if accelerator:
        text = put_back(text, accelerator)
    return Translation(checked(message, text, flags), tuple(dict.fromkeys(doubts)))
