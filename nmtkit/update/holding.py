"""Leaving out the units that get no translation, where a copy of the source would stand."""

import re
from collections import defaultdict
from collections.abc import Sequence

from nmtkit.formats.document import Unit
from nmtkit.formats.record import Part
from nmtkit.quality.issues import Translation
from nmtkit.text.plurals import PLURAL_CATEGORIES
from nmtkit.update.apply import Merge
from nmtkit.update.documents import UnitTranslator
from nmtkit.update.plan import TRANSLATING, Action

# What follows the key of a list, or of a message with plural forms.
_MEMBER = re.compile(rf"/[*\[].*|[/_](?:{'|'.join(PLURAL_CATEGORIES)})\Z", re.DOTALL)


def hold_failures(
    merge: Merge, actions: Sequence[Action], translate: UnitTranslator, known: Sequence[Unit]
) -> UnitTranslator:
    """Translate what the plan wants, and hold the parts for which that fails.

    A new list or plural message is written whole or not at all, and a list that is there keeps its
    length. A draft of an earlier source is not held, since it may break the program.
    The result gives the same translations again, for `apply`.
    """
    parts = {a: merge.sources[a.source] for a in actions if a.source is not None}
    wanted = [unit for a, part in parts.items() if a.verb in TRANSLATING for unit in part.units]
    found = dict(zip(map(_identify, wanted), translate(wanted, known=known), strict=True))
    groups = defaultdict(list)
    for action, part in parts.items():
        groups[part.key if merge.is_bilingual else find_group(part)].append(action)

    def has_text(action: Action) -> bool:
        return action.target is not None and bool(merge.targets[action.target].text)

    def has_failed(action: Action) -> bool:
        units = parts[action].units if action.verb in TRANSLATING else ()
        return not all(found[_identify(unit)].text for unit in units)

    for group in groups.values():
        held = [a for a in group if has_failed(a) and not a.is_stale]
        if held and not any(map(has_text, group)):
            held = [action for action in group if action.verb in (*TRANSLATING, "copy")]
        elif not merge.has_notes:
            held = [a for a in held if a.target is not None or not parts[a].is_bound]
        for action in held:
            action.hold(merge.is_bilingual)

    def translate_again(units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
        if others := [unit for unit in units if _identify(unit) not in found]:
            found.update(zip(map(_identify, others), translate(others, known=known), strict=True))
        return [found[_identify(unit)] for unit in units]

    return translate_again


def find_group(part: Part) -> str:
    """Return the key of the list or the plural message that a part belongs to, or else its own."""
    return _MEMBER.sub("", part.key)


def _identify(unit: Unit) -> tuple[object, ...]:
    """Return what a unit's translation depends on. Its line differs in the merged file."""
    return unit.id, unit.source, unit.syntax, unit.context
