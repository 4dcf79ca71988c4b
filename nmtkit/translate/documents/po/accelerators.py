"""Gives a translated label the keyboard accelerator that was taken out of its source."""

import regex

from nmtkit.corpus.gettext.accelerators import MARK, Accelerator
from nmtkit.translate.documents.breaking import UNSPACED
from nmtkit.translate.documents.editing import Invalid

_PLAIN_WORD = regex.compile(
    r"<[^<>]*>(*SKIP)(*FAIL)"
    r"|(?<=^|[\s(\[>«“„¿¡]|\p{L}['’]|\b\p{L}+-)[\p{L}\p{M}\d]++(?![_/=]|\.\w)"
)
_ENDING = regex.compile(r"(?r)(?:</\w+>|[\s.…:：])*$")


def put_back(text: str, accelerator: Accelerator) -> str:
    """Mark the same key if the translation has it, and else its first letter that is plain.

    Chinese and Japanese are not typed letter by letter, nor is Korean, so they get `(_F)`.
    """
    mark, key, marks = accelerator
    if text.count(mark) > marks:  # a model that was trained with the marks writes its own
        text = MARK.sub(lambda found: found[0].replace(mark, ""), text)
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
