"""Takes keyboard accelerators, as in `_File` and `E&xit`, out of labels, and puts them back.

The model sees a label without its mark, in training and in translating alike.
"""

from typing import NamedTuple

import regex

from nmtkit.formats.breaking import UNSPACED
from nmtkit.markup.segment import Invalid

_LONGEST_LABEL = 100  # characters
_MARK = regex.compile(r"(?<![_&])[_&](?=[\p{L}\d])(?!\w+;)")  # not __init or &amp;
# A plain word with a mark. A lower-case word that has one deep inside is an identifier.
_MARKED_WORD = regex.compile(
    r"(?<=^|[\s(\[>]|\p{L}[-/'’])(?:"
    r"(?<mark>[_&])(?:\p{Lu}\p{Ll}*|\p{Lu}{2,4}|\d+|(?<small>\p{Ll}+))"
    r"|(?:\p{Lu}\p{Ll}*|(?<small>\p{Ll}))(?<mark>[_&])\p{Ll}+"
    r"|(?<small>\p{Ll}+)(?<mark>&)\p{Ll}+"
    r")(?=$|[\s:,?!…)\]<'’/-]|\.(?!\w))"
)
_ENTITY = regex.compile(r"&#?\w+;")
_APPENDED = regex.compile(r" ?[(（][_&][A-Za-z0-9][)）]")  # ファイル(_F)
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
    return plain, Accelerator(word["mark"], plain[place], _count(word["mark"], plain))


def without_accelerators(message: str, translation: str) -> tuple[str, str]:
    """`File` and `Fichier` for `_File` and `_Fichier`."""
    plain, accelerator = take_out(message)
    if not accelerator:
        return message, translation
    if _APPENDED.search(translation) and not _APPENDED.search(message):
        return plain, _APPENDED.sub("", translation, 1)
    # A word that the translator kept is an identifier: e_shoff, or in a longer message X_orig.
    word = _MARKED_WORD.search(message)[0]
    if word in translation and (word.islower() or (" " in message and not word[1].isupper())):
        return message, translation
    places = [
        found.start() for found in _MARK.finditer(translation) if found[0] == accelerator.mark
    ]
    if len(places) == 1:
        translation = translation[: places[0]] + translation[places[0] + 1 :]
    return plain, translation


def put_back(text: str, accelerator: Accelerator) -> str:
    """Mark the same key if the translation has it, and else its first letter that is plain.

    Chinese and Japanese are not typed letter by letter, nor is Korean, so they get `(_F)`.
    """
    mark, key, marks = accelerator
    if _count(mark, text) > marks:  # a model that was trained with the marks writes its own
        text = _MARK.sub(lambda found: found[0].replace(mark, ""), text)
    if _count(mark, text) > marks:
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


def _count(mark: str, text: str) -> int:
    return text.count(mark) - (len(_ENTITY.findall(text)) if mark == "&" else 0)
