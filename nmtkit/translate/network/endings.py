"""Gives a translation the ending of its source: its kind of stop, and its closing quotes."""

from nmtkit.markup.segment import text_of
from nmtkit.text.scripts import PAIRS, STOPS
from nmtkit.translate.network.sentence import Sentence
from nmtkit.translate.tags import Token

ENDING = STOPS | {'"', "..."}  # the keys of the tokens that may yet be changed
_PAIRED = {*PAIRS, *PAIRS.values()}


def settled_ending(body: list[Token], ending: list[Token], sentence: Sentence) -> list[Token]:
    """What follows the `body`, given the `ending` that the model wrote."""
    stopless = STOPS.isdisjoint([key[-1] for key in sentence.keys[-3:]])
    if body and (stopless or text_of(body[-1].content).endswith(".")):
        ending = [token for token in ending if token.key not in ".。"]
    if sentence.stop[:1] in ("?", "!", "…") and sentence.keys[-1] in ENDING:
        ending = _with_stop(ending, sentence.stop)
    opened = _unclosed([token.key for token in body + ending])
    if not opened or _unclosed(sentence.keys):
        return ending
    if opened[-1] == '"' and ending and ending[-1].key == '"':  # it closes nothing
        ending, opened = ending[:-1], opened[:-1]
    closers = [Token(" " * (mark == "«"), (PAIRS[mark],), PAIRS[mark]) for mark in reversed(opened)]
    return closers + ending


def _with_stop(ending: list[Token], stop: str) -> list[Token]:
    """The source's stop in place of a full stop, or of several marks."""
    stops = [token for token in ending if token.key != '"']
    if len(stops) < 2 and all(token.key != "." for token in stops):
        return ending
    first = ending.index(stops[0])
    quotes = [token for token in ending[first:] if token.key == '"']
    return [*ending[:first], stops[0]._replace(content=(stop,)), *quotes]


def _unclosed(keys: list[str]) -> list[str]:
    """The quotes and brackets that are open after these tokens."""
    opened: list[str] = []
    for key in filter(_PAIRED.__contains__, keys):
        if opened and key == PAIRS[opened[-1]]:
            opened.pop()
        elif key in PAIRS and key not in "'‘":  # those are apostrophes too
            opened.append(key)
    return opened
