"""Lays a sentence's translation back over its fragments, and puts each cue together again."""

from collections.abc import Iterator
from itertools import groupby

from nmtkit.formats.breaking import UNSPACED, share, width, words
from nmtkit.formats.subtitles.fragments import Fragment
from nmtkit.formats.subtitles.sentences import without_ellipses
from nmtkit.formats.subtitles.syntax import LINE_BREAK, CueSyntax, still_open


def lay_over(sentence: list[Fragment], target: str, syntax: CueSyntax) -> tuple[str, ...]:
    """Give each fragment its part of the translation. The result is any doubt about that."""
    cues = [list(own) for _, own in groupby(sentence, lambda fragment: fragment.cue)]
    weights = [[max(1, width(fragment.plain)) for fragment in own] for own in cues]
    shares = share(words(target), [sum(own) for own in weights])
    parts = [
        "".join(part).strip(" ")
        for given, own in zip(shares, weights, strict=True)
        for part in share(given, own)
    ]
    dots = [dots for _, dots in without_ellipses(sentence)]
    for fragment, part, ending in zip(sentence, _balanced(parts, syntax), dots, strict=True):
        fragment.target = part and part + ending
    if all(shares):
        return ()
    # A cue without text would be a gap on the screen, so the last words stay on it.
    last = [own for own, given in zip(cues, shares, strict=True) if given][-1][0]
    for own, given in zip(cues, shares, strict=True):
        if not given:
            own[0].target = last.target
    return ("fewer words than cues, so the last word is repeated",)


def _balanced(parts: list[str], syntax: CueSyntax) -> Iterator[str]:
    """Tags that are open at the end of a part are closed there, and opened again in the next."""
    reopened = ""
    for part in parts:
        if part:
            part = reopened + part
            opened = still_open(syntax.tag.findall(part))
            part += "".join(f"</{tag.name}>" for tag in reversed(opened))
            reopened = "".join(tag.text for tag in opened)
        yield part


def cue_text(fragments: list[Fragment], syntax: CueSyntax) -> str:
    parts = []
    previous = None
    for fragment in fragments:
        parts += [_lead_in(previous, fragment, syntax), fragment.shown, fragment.after]
        previous = fragment if fragment.shown else previous
    text = "".join(parts)
    changed = any(fragment.target is not None for fragment in fragments)
    return text.replace("-->", syntax.arrow) if changed else text


def _lead_in(previous: Fragment | None, fragment: Fragment, syntax: CueSyntax) -> str:
    """What stands before a fragment, with the spaces that the translation's script wants."""
    if previous is None or (previous.target is None and fragment.target is None):
        return fragment.before
    pieces = syntax.pieces(fragment.before)
    tags, between = "".join(pieces[1::2]), "".join(pieces[::2])
    if not fragment.shown:
        return tags  # its line, or its space, is not needed
    if between.strip(" ") or LINE_BREAK.search(tags):
        return fragment.before
    left, right = (syntax.tag.sub("", one.shown) for one in (previous, fragment))
    if UNSPACED.match(left[-1:]) and UNSPACED.match(right):
        return tags
    return fragment.before if between else tags + " "
