"""Translates cues sentence by sentence, and lays each translation back over its slots."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from nmtkit.io.source import Source
from nmtkit.translate.documents.breaking import UNSPACED, joined, share, width, words
from nmtkit.translate.documents.editing import Edit, Invalid, edited, translations_of
from nmtkit.translate.documents.subtitles.cues import Cue, Line, Syntax, read_lines
from nmtkit.translate.documents.subtitles.sentences import Sentences, without_ellipses
from nmtkit.translate.documents.subtitles.slots import ENTITY, Slot, slots_of, tag_name
from nmtkit.translate.review import Review, Translate, Translation


def translate_subtitles(
    find_cues: Callable[[list[Line], str], Iterable[Cue]],
    syntax: Syntax,
    file: Source,
    translate: Translate,
    review: Review,
    languages: tuple[str, str],
) -> bytes:
    """The file with the text of its cues translated."""
    text, lines = read_lines(file)
    cues = list(find_cues(lines, file.name))
    slots = [
        slot
        for index, cue in enumerate(cues)
        for slot in slots_of(text[cue.start : cue.end], index, syntax.tag)
    ]
    sentences = list(Sentences(slots, cues, syntax.tag, languages[0]))
    sources = [_source(sentence, syntax) for sentence in sentences]
    translations = translations_of(sources, translate)
    for sentence, source in zip(sentences, sources, strict=True):
        target, doubts = translations[source]
        try:
            if target != source:
                doubts += _lay_over(sentence, _checked(source, target, syntax), syntax)
        except Invalid as reason:
            doubts += (f"left untranslated: {reason}",)
        review.add(cues[sentence[0].cue].line, source, Translation(target, doubts))
    edits = [
        Edit(cues[index].start, cues[index].end, _cue_text(list(own), syntax))
        for index, own in groupby(slots, lambda slot: slot.cue)
    ]
    return edited(text, edits).encode()


def _source(sentence: list[Slot], syntax: Syntax) -> str:
    """The sentence as one line. A tag inside a word, as in karaoke, does not divide the word."""
    parts: list[list[str]] = []
    previous = None
    for slot, (text, _) in zip(sentence, without_ellipses(sentence), strict=True):
        if slot.cue != previous or syntax.tag.sub("", slot.before):
            parts.append([])
        parts[-1].append(text)
        previous = slot.cue
    pieces = _pieces(joined(["".join(part) for part in parts]), syntax)
    pieces[::2] = (ENTITY.sub(_character, text) for text in pieces[::2])
    return "".join(pieces)


def _character(entity: re.Match[str]) -> str:
    """The model reads `don't` for `don&#39;t`. What could be syntax stays an entity."""
    character = html.unescape(entity[0]).replace("\xa0", " ")
    plain = len(character) == 1 and character.isprintable() and character not in "<>&{}\\"
    return character if plain else entity[0]


def _pieces(text: str, syntax: Syntax) -> list[str]:
    """Text and tags in turn."""
    return re.split(f"({syntax.tag.pattern})", text, flags=syntax.tag.flags)


def _checked(source: str, target: str, syntax: Syntax) -> str:
    """The translation, escaped so that it has no syntax but the source's tags."""
    given, pieces = _pieces(source, syntax), _pieces(target, syntax)
    plain = "".join(pieces[::2]).strip()
    if not any(map(str.isalnum, plain)) or plain.isdecimal():
        raise Invalid("the translation has no words")
    if sorted(pieces[1::2]) != sorted(given[1::2]) or _still_open(pieces[1::2]):
        raise Invalid("the translation's tags are not the source's")
    if len(syntax.reserved.findall(target)) > len(syntax.reserved.findall(source)):
        raise Invalid("the translation would be read as markup or a timing")
    pieces[::2] = map(syntax.escape, pieces[::2])
    return "".join(pieces)


def _still_open(tags: list[str]) -> list[str]:
    opened: list[str] = []
    for tag in tags:
        name, opens = tag_name(tag)
        if opens:
            opened.append(tag)
        elif not opened or tag_name(opened.pop())[0] != name:
            raise Invalid("the translation's tags are not nested")
    return opened


def _lay_over(sentence: list[Slot], target: str, syntax: Syntax) -> tuple[str, ...]:
    """Give each slot its part of the translation. The result is any doubt about that."""
    cues = [list(own) for _, own in groupby(sentence, lambda slot: slot.cue)]
    weights = [[max(1, width(slot.plain)) for slot in own] for own in cues]
    shares = share(words(target), [sum(own) for own in weights])
    parts = [
        "".join(part).strip(" ")
        for given, own in zip(shares, weights, strict=True)
        for part in share(given, own)
    ]
    dots = [dots for _, dots in without_ellipses(sentence)]
    for slot, part, ending in zip(sentence, _balanced(parts, syntax), dots, strict=True):
        slot.target = part and part + ending
    if all(shares):
        return ()
    # A cue without text would be a gap on the screen, so the last words stay on it.
    last = [own for own, given in zip(cues, shares, strict=True) if given][-1][0]
    for own, given in zip(cues, shares, strict=True):
        if not given:
            own[0].target = last.target
    return ("fewer words than cues, so the last word is repeated",)


def _balanced(parts: list[str], syntax: Syntax) -> Iterator[str]:
    """Tags that are open at the end of a part are closed there, and opened again in the next."""
    opened: list[str] = []
    for part in parts:
        if part:
            part = "".join(opened) + part
            opened = _still_open(syntax.tag.findall(part))
            part += "".join(f"</{tag_name(tag)[0]}>" for tag in reversed(opened))
        yield part


def _cue_text(slots: list[Slot], syntax: Syntax) -> str:
    parts = []
    previous = None
    for slot in slots:
        parts += [_lead_in(previous, slot, syntax), _shown(slot), slot.after]
        previous = slot if _shown(slot) else previous
    text = "".join(parts)
    changed = any(slot.target is not None for slot in slots)
    return text.replace("-->", syntax.arrow) if changed else text


def _shown(slot: Slot) -> str:
    return slot.source if slot.target is None else slot.target


def _lead_in(previous: Slot | None, slot: Slot, syntax: Syntax) -> str:
    """What stands before a slot, with the spaces that the translation's script wants."""
    if previous is None or (previous.target is None and slot.target is None):
        return slot.before
    pieces = _pieces(slot.before, syntax)
    tags, between = "".join(pieces[1::2]), "".join(pieces[::2])
    if not _shown(slot):
        return tags  # its line, or its space, is not needed
    if between.strip(" "):
        return slot.before
    left, right = (syntax.tag.sub("", _shown(one)) for one in (previous, slot))
    if UNSPACED.match(left[-1:]) and UNSPACED.match(right):
        return tags
    return slot.before if between else tags + " "
