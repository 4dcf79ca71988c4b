"""What tells units with the same source apart: their context, their key and their plural form."""

import re
from typing import NamedTuple

from nmtkit.text.plurals import PLURAL_CATEGORIES, choose_category, list_cldr_forms

# The end of an id such as `files_one`, `plurals/files.one` or gettext's `%d files[plural]`.
_FORM = re.compile(rf"[._\[]({'|'.join(PLURAL_CATEGORIES)}|plural)\]?(?:#\d+)?\Z")


class UnitContext(NamedTuple):
    """A unit's context, such as `msgctxt`, with its id and its whole source."""

    context: str = ""
    name: str = ""
    source: str = ""

    @property
    def is_msgid(self) -> bool:
        """Whether it is a gettext msgid, which is the singular if its entry has plural forms."""
        return bool(self.name) and self.name.rpartition("\x04")[2] == self.source

    @property
    def has_stated_meaning(self) -> bool:
        """Whether it has a context other than a Qt class, which only says where a text is shown."""
        return bool(self.context) and not self.name.startswith(f"{self.context}|")

    @property
    def plural_form(self) -> str:
        """The CLDR category or the word `plural` that ends its id, or else ""."""
        if self.is_msgid or not (found := _FORM.search(self.name)):
            return ""
        # The key `gender.other` of the text "Other" names no plural form.
        is_own_word = re.fullmatch(rf"(?i)(?:[a-z]+ )*{found[1]}\W*", self.source)
        return "" if is_own_word else found[1]


NO_CONTEXT = UnitContext()


def compare_plural_forms(unit: UnitContext, stored: UnitContext, language: str) -> int:
    """Return 1 if two units have the same plural form, -1 if they differ, and 0 if that is unknown.

    `language` is the target. Two units without any form count as the same.
    """
    forms = [unit.plural_form, stored.plural_form]
    if forms[0] == forms[1] or len(needed := list_cldr_forms(language)) == 1:
        return 1
    if not all(forms):
        plain, marked = (stored, unit) if forms[0] else (unit, stored)
        is_singular = plain.is_msgid or plain.name == _FORM.sub("", marked.name)
        return -1 if is_singular and marked.plural_form != "one" else 0
    # A msgid_plural is paired with the form for 3. French words a million like other plurals.
    same = {name: "other" for name, form in needed.items() if form.numbers and form.is_rare}
    same["plural"] = choose_category(3, language)
    return 1 if len({same.get(form, form) for form in forms}) == 1 else -1
