"""Keyboard accelerators, as in `_File` and `E&xit`. The model sees a label without its mark."""

from typing import NamedTuple

import regex

from nmtkit.translate.documents.breaking import UNSPACED
from nmtkit.translate.documents.editing import Invalid

_LONGEST_LABEL = 100  # characters
_MARK = regex.compile(r"(?<![_&])[_&](?=[\p{L}\d])(?!\w+;)")
# A plain word with a mark. A lower-case word that has one deep inside is an identifier.
_MARKED_WORD = regex.compile(
    r"(?<=^|[\s(\[>]|\p{L}[-/'’])(?:"
    r"(?<mark>[_&])(?:\p{Lu}\p{Ll}*|\p{Lu}{2,4}|\d+|(?<small>\p{Ll}+))"
    r"|(?:\p{Lu}\p{Ll}*|(?<small>\p{Ll}))(?<mark>[_&])\p{Ll}+"
    r"|(?<small>\p{Ll}+)(?<mark>&)\p{Ll}+"
    r")(?=$|[\s:,?!…)\]<'’/-]|\.(?!\w))"
)
_PLAIN_WORD = regex.compile(
    r"<[^<>]*>(*SKIP)(*FAIL)"
    r"|(?<=^|[\s(\[>«“„¿¡]|\p{L}['’]|\b\p{L}+-)[\p{L}\p{M}\d]++(?![_/=]|\.\w)"
)
_ENDING = regex.compile(r"(?r)(?:</\w+>|[\s.…:：])*$")


class Accelerator(NamedTuple):
    mark: str
    key: str
    marks: int  # how many such signs the message has besides, as in `Drag && &Drop`


def take_out(message: str) -> tuple[str, Accelerator | None]:
    """The message without its accelerator, if it is a label that has one."""
    if len(message) > _LONGEST_LABEL or "\n" in message or len(_MARK.findall(message)) != 1:
        return message, None
    word = _MARKED_WORD.search(message)
    if not word or (word["small"] and word.start() and not message[0].isupper()):
        return message, None
    place = word.start("mark")
    plain = message[:place] + message[place + 1 :]
    return plain, Accelerator(word["mark"], plain[place], plain.count(word["mark"]))


def put_back(text: str, accelerator: Accelerator) -> str:
    """Mark the same key if the translation has it, and else its first letter that is plain.

    Chinese and Japanese are not typed letter by letter, nor is Korean, so they get `(_F)`.
    """
    mark, key, marks = accelerator
    if text.count(mark) > marks:  # a model that was trained with the marks writes its own
        text = _MARK.sub(lambda found: found[0].replace(mark, ""), text)
    if text.count(mark) > marks:
        raise Invalid(f"it has a {mark} that would be read as an accelerator")
    if UNSPACED.search(text) or regex.search(r"\p{Hangul}", text):
        end = _ENDING.search(text).start()
        return f"{text[:end]}({mark}{key.upper()}){text[end:]}"
    choices = [
        (letter.lower() != key.lower(), not letter.isascii(), place > word.start(), place)
        for word in _PLAIN_WORD.finditer(text)
        for place, letter in enumerate(word[0], word.start())
        if letter.isalnum()
    ]
    if not choices:
        raise Invalid("it has no letter for the accelerator")
    place = min(choices)[-1]
    return text[:place] + mark + text[place:]
