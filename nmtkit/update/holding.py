"""Leaving out the units that get no translation, where a copy of the source would stand."""

import re
from collections import defaultdict
from collections.abc import Sequence

from nmtkit.formats.document import Unit
from nmtkit.formats.record import Part
from nmtkit.quality.issues import Translation
from nmtkit.text.plurals import PLURAL_CATEGORIES
from nmtkit.update.apply import Merge
from nmtkit.update.documents import BATCH, UnitTranslator
from nmtkit.update.plan import TRANSLATING, Action

_LIST_ITEM = re.compile(r"(?:^|/)[*\[]")
# What follows the key of a list, or of a message with plural forms.
_MEMBER = re.compile(rf"/[*\[].*|[/_](?:{'|'.join(PLURAL_CATEGORIES)})\Z", re.DOTALL)


class Holding:
    """Translates what a plan wants ahead of `apply`, so that parts without a draft can be held."""

    def __init__(self, merge: Merge, translate: UnitTranslator, known: Sequence[Unit]) -> None:
        self._merge, self._translate, self._known = merge, translate, known
        self._found: dict[tuple[object, ...], Translation] = {}

    def translate(self, units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
        """Translate units, each of them only once."""
        new = [unit for unit in units if _identify(unit) not in self._found]
        for batch in (new[start : start + BATCH] for start in range(0, len(new), BATCH)):
            found = self._translate(batch, known=known)
            self._found.update(zip(map(_identify, batch), found, strict=True))
        return [self._found[_identify(unit)] for unit in units]

    def hold_failures(
        self, actions: Sequence[Action], has_model: bool
    ) -> list[tuple[Unit, Translation]]:
        """Hold the parts that get no draft, and return their units that failed.

        A new plural message is written whole or not at all, and a list keeps its length. A draft
        of an earlier source is not held, since it may break the program. Nor is any older draft
        that a model has failed to redo, since that may be just as bad.
        """
        merge = self._merge
        parts = {a: merge.sources[a.source] for a in actions if a.source is not None}
        wanted = {a: part.units for a, part in parts.items() if a.verb in TRANSLATING}
        self.translate([unit for units in wanted.values() for unit in units], known=self._known)
        failures = {
            action: [(u, found) for u in units if not (found := self._found[_identify(u)]).text]
            for action, units in wanted.items()
        }
        groups = defaultdict(list)
        for action, part in parts.items():
            groups[part.key if merge.is_bilingual else find_group(part)].append(action)

        def has_text(action: Action) -> bool:
            return action.target is not None and bool(merge.targets[action.target].text)

        for group in groups.values():
            held = [a for a in group if failures.get(a) and not a.is_stale]
            if has_model:
                # The source can stand in for one item of a list, so that the others are not lost.
                is_list = any(_LIST_ITEM.search(parts[a].key) for a in group)
                is_partial = is_list and any(a in wanted and a not in held for a in group)
                held = [a for a in held if not (is_partial or has_text(a))]
            if held and not any(map(has_text, group)):
                held = [action for action in group if action.verb in (*TRANSLATING, "copy")]
            elif not merge.has_notes:
                held = [a for a in held if a.target is not None or not parts[a].is_bound]
            for action in held:
                action.hold(merge.is_bilingual)
        return [failure for a, own in failures.items() if a.is_held for failure in own]


def find_group(part: Part) -> str:
    """Return the key of the list or the plural message that a part belongs to, or else its own."""
    return _MEMBER.sub("", part.key)


def _identify(unit: Unit) -> tuple[object, ...]:
    """Return what a unit's translation depends on. Its line differs in the merged file."""
    return unit.id, unit.source, unit.syntax, unit.context
