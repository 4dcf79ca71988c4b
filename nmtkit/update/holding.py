"""Leaving out the units that get no translation, where a copy of the source would stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from nmtkit.formats.document import Unit
from nmtkit.formats.record import Part
from nmtkit.quality.issues import Translation, has_issue
from nmtkit.text.plurals import PLURAL_CATEGORIES
from nmtkit.update.apply import Merge, record_failure
from nmtkit.update.documents import BATCH, UnitTranslator
from nmtkit.update.plan import TRANSLATING, Action

# What follows the key of a list, or of a message with plural forms.
_MEMBER = re.compile(
    rf"(?:/|^)\[.*|/\*.*|^\*/.*|[/_](?:{'|'.join(PLURAL_CATEGORIES)})\Z", re.DOTALL
)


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

    def hold_unmatched(self, actions: Sequence[Action]) -> None:
        """Hold what a language without a model finds no match for.

        A new list or plural message is written whole or not at all, and a list that is there keeps
        its length. A draft of an earlier source is not held, since it may break the program.
        """
        merge, failures = self._merge, self._find_failures(actions)

        def has_text(action: Action) -> bool:
            return action.target is not None and bool(merge.targets[action.target].text)

        for group in self._group(actions):
            held = [action for action in group if failures.get(action) and not action.is_stale]
            if held and not any(map(has_text, group)):
                held = [action for action in group if action.verb in (*TRANSLATING, "copy")]
            elif not merge.has_notes:
                held = [a for a in held if a.target is not None or not self._get_part(a).is_bound]
            for action in held:
                action.hold(merge.is_bilingual)

    def keep_drafts(self, actions: Sequence[Action]) -> list[Translation]:
        """Keep each draft of today's source that could not be redone, and return the failures.

        One whose new draft is withheld goes, as that is how older gibberish is got rid of.
        """
        redone = [a for a in actions if a.state in ("draft", "doubtful") and not a.is_stale]
        held = []
        for action, failures in self._find_failures(redone).items():
            if any(has_issue(failure.issues, "untranslated") for failure in failures):
                action.hold(self._merge.is_bilingual)
                held += failures
        return held

    def hold_failures(self, actions: Sequence[Action]) -> list[Translation]:
        """Hold the new entries that a model has no draft for, and return its failures for them.

        In a list or a plural message that has any other text, the source stands in instead.
        """
        if any(part.text[:1] == "*" and not part.units for part in self._merge.sources):
            return []  # a YAML alias needs its anchor
        failures, held = self._find_failures(actions), list[Translation]()
        for group in self._group(actions):
            wanted = [failures[action] for action in group if action in failures]
            if wanted and all(wanted) and all(action.target is None for action in group):
                for action in group:
                    row = action.row
                    action.hold(is_bilingual=False)
                    if own := failures.get(action):
                        held += own
                        action.row = record_failure(row, own[0])
        return held

    def _find_failures(self, actions: Sequence[Action]) -> dict[Action, list[Translation]]:
        """Translate what these actions want, and return for each of them what got no text."""
        wanted = {a: self._get_part(a).units for a in actions if a.verb in TRANSLATING}
        self.translate([unit for units in wanted.values() for unit in units], known=self._known)
        return {
            action: [found for unit in units if not (found := self._found[_identify(unit)]).text]
            for action, units in wanted.items()
        }

    def _group(self, actions: Sequence[Action]) -> Iterable[list[Action]]:
        """Group the actions whose parts make no sense without each other."""
        parts = {action: self._get_part(action) for action in actions if action.source is not None}
        # An entry such as {"message": …, "placeholders": …} has one text, and facts about it.
        texts = Counter(key for part in parts.values() if part.units for key in _list_parents(part))
        groups = defaultdict(list)
        for action, part in parts.items():
            entries = (key for key in reversed(_list_parents(part)) if texts[key])
            entry = next(entries, None) if find_group(part) == part.key else None
            key = entry if entry and texts[entry] == 1 else find_group(part)
            groups[part.key if self._merge.is_bilingual else key].append(action)
        return groups.values()

    def _get_part(self, action: Action) -> Part:
        return self._merge.sources[action.source or 0]


def _list_parents(part: Part) -> list[str]:
    """List the keys of the entries that a part lies in, the outermost first."""
    return list(accumulate(part.key.split("/")[:-1], "{}/{}".format))


def find_group(part: Part) -> str:
    """Return the key of the list or the plural message that a part belongs to, or else its own."""
    return _MEMBER.sub("", part.key)


def _identify(unit: Unit) -> tuple[object, ...]:
    """Return what a unit's translation depends on. Its line differs in the merged file."""
    return unit.id, unit.source, unit.syntax, unit.context
