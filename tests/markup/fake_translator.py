"""Translates by a function on texts, through nothing but a syntax."""

import re

from hypothesis import strategies as st

from nmtkit.formats.document import Draft
from nmtkit.markup.segment import build_segment
from nmtkit.quality.spans import check_translation

# Texts that are full of what is markup in one syntax or another.
SIGNS = [*"<>&\"'*`\n_[]()\\|#{}:!-~$ ", "<b>", "</b>", "&amp;", "**", "``", "1. ", "a", "é"]
awkward = st.lists(st.sampled_from(SIGNS), max_size=8).map("".join)


def change_words(text):
    return re.sub(r"[^\W\d_]+", lambda word: word[0].upper(), text)


def translated(source, syntax, change=change_words):
    parts = []
    for part in syntax.parse(source):
        if isinstance(part, str):
            parts.append(change(part))
            continue
        text = part.text
        for start, end, inner in reversed(part.flows):
            text = text[:start] + translated(text[start:end], inner, change) + text[end:]
        parts.append(part._replace(text=text))
    if build_segment(parts) == syntax.parse(source):
        return source
    translation = syntax.write(build_segment(parts))
    check_translation(source, translation, syntax)
    return translation


def filled(document, change=change_words):
    """A document's content with every unit translated."""
    for unit in document.list_units():
        document.fill(unit, Draft(translated(unit.source, unit.syntax, change)))
    return document.serialise()
