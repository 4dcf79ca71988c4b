"""The plural messages of resource files, whose forms are entries such as `one` or `file_one`."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from nmtkit.formats.document import Fault
from nmtkit.formats.entries import Entry, KeyPath, walk_entries
from nmtkit.text.plurals import PLURAL_CATEGORIES, PluralForm, list_cldr_forms

_ANY_FORM = PluralForm("", (1,))  # of a text whose numbers are unknown, so that it needs no count
_SUFFIX = re.compile(rf"_({'|'.join(PLURAL_CATEGORIES)}|plural|\d)\Z")  # also i18next's older ones
_COUNT = re.compile(r"\{\W*[cC]ount\b")  # the placeholder by which i18next, Rails and Hugo choose


class PluralGroup(NamedTuple):
    """The forms of one message."""

    keys: KeyPath  # of their parent
    parent: Entry
    stem: str  # what their keys begin with, as i18next's `file_`
    forms: dict[str, Entry]  # by category

    def find_lacking_forms(
        self, language: str, written: Collection[str], line: int
    ) -> Iterator[Fault]:
        """Yield a fault for each form that a translation with the categories `written` lacks.

        `other` stands in well enough for fractions and millions, but i18next does not use it so.
        """
        key = ".".join(filter(None, (*self.keys, self.stem.rstrip("_"))))
        for category, form in list_cldr_forms(language).items():
            if category not in written and (self.stem or not form.is_rare):
                detail = form.describe_lack()
                yield Fault(line, key, "plural-form" if form.numbers else "plural-wording", detail)


def is_plural_parent(entry: Entry) -> bool:
    """Tell whether all of an entry's children are plural forms."""
    return bool(entry.children) and all(c.key in PLURAL_CATEGORIES for c in entry.children or ())


def find_plural_groups(root: Entry) -> Iterator[PluralGroup]:
    """Yield a file's plural messages. A lone `other` is one only if it has a count."""
    for keys, parent in walk_entries(root):
        texts = {child.key: child for child in parent.children or () if child.value_span}
        for key, other in texts.items():
            stem = key.removesuffix("other")
            is_form = stem.endswith("_") if stem else is_plural_parent(parent)
            if stem == key or not is_form or stem.endswith("_ordinal_"):
                continue
            forms = {c: texts[stem + c] for c in PLURAL_CATEGORIES if stem + c in texts}
            if "one" in forms or _COUNT.search(other.value) or parent.key.startswith("plurals/"):
                if stem and stem[:-1] in texts:  # i18next falls back on the plain key
                    forms.setdefault("one", texts[stem[:-1]])
                yield PluralGroup(keys, parent, stem, forms)


def pair_other_forms(
    keys: KeyPath, source: Entry, target: Entry, forms: Mapping[str, PluralForm]
) -> Iterator[tuple[KeyPath, Entry, Entry, PluralForm]]:
    """Yield the texts that a translation has under other plural keys than its source.

    Each comes with its key path, the source's plural or only text, and its own form.
    """
    known = {child.key: child for child in source.children or ()}
    if target.children is None and is_plural_parent(source) and "other" in known:
        yield keys, known["other"], target, _ANY_FORM
    for child in (one for one in target.children or () if one.key not in known):
        path, suffix = (*keys, child.key), _SUFFIX.search(child.key)
        stem = child.key[: suffix.start()] if suffix else child.key
        names = (f"{stem}_other", f"{stem}_plural", stem)
        original = next((known[name] for name in names if name in known), None)
        if is_plural_parent(target):
            yield path, known.get("other", source), child, forms.get(child.key, _ANY_FORM)
        elif original and not target.is_list:
            yield path, original, child, forms.get(suffix[1] if suffix else "", _ANY_FORM)
