"""Chooses the syntax of a string, by the user's word or by the string itself."""

from nmtkit.markup.segment import PLAIN, Syntax

MARKUPS = ("auto", "none")


def syntax_for(text: str, markup: str = "auto") -> Syntax:
    """The syntax that `markup` names. For `auto`, the one that the text unmistakably has."""
    return PLAIN
