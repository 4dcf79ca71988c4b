"""Carrying out a plan on a file whose entries have keys.

The source gives the entries, and the target gives their text, comments and layout. What is to be
translated is first copied from the source, and the merged file is then filled like any other.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from nmtkit.formats.document import Edit, Unit, edit_range
from nmtkit.formats.entries import Entry, EntryDocument, identify_children, list_leaves
from nmtkit.formats.record import Part, RecordRow
from nmtkit.formats.resources.resource import ResourceFile
from nmtkit.text.plurals import PLURAL_CATEGORIES
from nmtkit.update.apply import Filler, Merge, MergedFile, Parser
from nmtkit.update.borrowing import Loan
from nmtkit.update.plan import TRANSLATING, Action
from nmtkit.update.splicing import Child, Splicer


class KeyedMerge(Merge):
    """The merge of a source's entries into its translation, which may be the same document.

    `borrowed` has the text for those source leaves that the target translates in another place.
    """

    def __init__(
        self,
        source: EntryDocument,
        target: EntryDocument | None,
        rows: Sequence[RecordRow],
        borrowed: Mapping[Entry, Loan],
    ) -> None:
        self._source, self._target, self._other = source, target, target or source
        self._source_leaves = [leaf for leaf in source.parts if not leaf.is_obsolete]
        self._target_leaves = list(target.parts) if target else []
        self.sources = list(map(self._view_as_source, self._source_leaves))
        self.targets = list(target.parts.values()) if target else []
        self.targets += [
            source.parts[leaf]._replace(text=text, units=(), line=1)
            for leaf, (text, _) in borrowed.items()
        ]
        self._lenders = {leaf: loan.renamed for leaf, loan in borrowed.items() if loan.renamed}
        self._ranks = {row.key: rank for rank, row in reversed(list(enumerate(rows)))}
        self.is_bilingual = source.is_bilingual
        self._splicer = Splicer(source, self._other)
        self._by_source: dict[Entry, Action] = {}
        self._by_target: dict[Entry, Action] = {}
        self._placed: dict[str, deque[Action]] = defaultdict(deque)  # by key, in the file's order
        self._pruned: dict[Action, Part] = {}  # the leaves that stay without a source
        self._reopened: set[Action] = set()

    def _view_as_source(self, leaf: Entry) -> Part:
        """Return a leaf's part as a source. A translation that it has itself replaces a draft."""
        part = self._source.parts[leaf]
        if part.original is None or self._source is self._target:
            return part._replace(text=leaf.value, original=None)
        basis = leaf.target and "\n".join([*sorted(leaf.states), leaf.target])
        units = part.units if "empty" in leaf.states else ()
        return part._replace(text=leaf.value, units=units, basis=basis, original=None)

    def copy_text(self, target: int) -> str:
        if isinstance(self._other, ResourceFile) and target < len(self._target_leaves):
            return self._other.copy_value(self._target_leaves[target])
        return self.targets[target].text

    def list_forms(self, action: Action) -> list[Unit]:
        if not self.is_bilingual or action.source is None:
            return super().list_forms(action)
        source, old = self._source_leaves[action.source], self._get_old(action)
        own = self._other.list_forms(old) if old else []
        if old and old.value == source.value and not old.is_obsolete:
            return own
        forms = self._source.list_forms(source)
        texts = [form.target for form in own[: len(forms)]] + [""] * len(forms)
        return [form._replace(target=text) for form, text in zip(forms, texts, strict=False)]

    def write(self, actions: Sequence[Action], fill: Filler, parse: Parser) -> MergedFile:
        placed: dict[Action, Part | None] = {}
        for action in actions:
            old = self._get_old(action)
            if action.source is not None:
                self._by_source[self._source_leaves[action.source]] = action
            if old:
                self._by_target[old] = action
            elif action.verb == "keep":  # it is borrowed, or accepted as absent
                placed[action] = None if action.target is None else self.targets[action.target]
        text, file = self._splicer.finish(self._merge_roots()), self._other.file
        is_changed = not self._target or text != file.text
        content = self._other.encode(self._source.add_declarations(text)) if is_changed else None
        wanted = any(a.verb in TRANSLATING for queue in self._placed.values() for a in queue)
        approves = any(action.approval for action in actions)
        document = self._other
        if is_changed or wanted or approves:
            document = parse(content or file.encode(text), type(self._source))
        for leaf, action in self._locate(document) if approves else ():
            if action.approval:
                document.approve(leaf, action.approval)
        is_filled = wanted and self._fill(document, fill)
        is_blank = not (self._target or is_filled) and document.declare_language()
        if is_filled or approves or is_blank:
            content = document.serialise()
            document = parse(content, type(self._source))
        found = {action: document.parts[leaf] for leaf, action in self._locate(document)}
        # A person's entry may have got a new key along with its parent or its plural forms.
        moved = {action: part for action, part in self._pruned.items() if action not in found}
        return MergedFile(content, found | placed | moved)

    def _locate(self, document: EntryDocument) -> Iterator[tuple[Entry, Action]]:
        """Yield each leaf of the merged file with the action that put it there."""
        queues = {key: iter(queue) for key, queue in self._placed.items()}
        for leaf, part in document.parts.items():
            if part.key in queues and (action := next(queues[part.key], None)):
                yield leaf, action

    def _fill(self, document: EntryDocument, fill: Filler) -> bool:
        """Translate the wanted leaves of the merged file, and tell whether that changed any."""
        leaves = [pair for pair in self._locate(document) if pair[1].verb in TRANSLATING]
        for leaf, action in leaves:
            if action in self._reopened:
                document.reopen(leaf)
        empty = {unit.id: unit for unit in document.list_untranslated()}
        wanted = {a: [empty[u.id] for u in leaf.units if u.id in empty] for leaf, a in leaves}
        for action, units in () if self.is_bilingual else wanted.items():
            # Only the source knows which plural form an entry is, and what its other forms say.
            originals = zip(units, self.sources[action.source or 0].units, strict=False)
            units[:] = [unit._replace(source=o.source, syntax=o.syntax) for unit, o in originals]
        is_filled = fill(document, wanted)
        # An older draft would be just as bad, and would hide that its unit is missing.
        cleared = [leaf for leaf, a in leaves if a.is_withheld and a in self._reopened]
        for leaf in cleared:
            document.clear(leaf)
        return is_filled or bool(cleared)

    def _get_old(self, action: Action) -> Entry | None:
        """Return the target's leaf that an action is about, if the file has one."""
        is_real = action.target is not None and action.target < len(self._target_leaves)
        return self._target_leaves[action.target or 0] if is_real else None

    def _place(self, document: EntryDocument, leaf: Entry, action: Action) -> None:
        self._placed[document.parts[leaf].key].append(action)

    def _merge_roots(self) -> str:
        """Return the whole text of the merged file."""
        source, target, text = self._source.root, self._other.root, self._other.file.text
        if not self._target:
            return text[: source.start] + (self._copy(source) or "") + text[source.end :]
        if not target.children and (target.children is None or source.key != target.key):
            merged = self._splicer.adapt(self._copy(source) or "", source, "")
        else:
            merged = self._merge(source, target) or ""
        return text[: target.start] + merged + text[self._splicer.find_end(target) :]

    def _merge(self, source: Entry, target: Entry) -> str | None:
        """Return the text for a source entry in the place of a target's, or None for no text."""
        if source.children is None and target.children is None:
            return self._merge_leaves(source, target)
        if (
            source.optional
            and source.is_list
            and not self._holds_text(target)
            and self._is_copied(source)
        ):
            return None  # a translation does not need it, and an empty one would override it
        if self._can_merge_children(source, target):
            return self._splicer.join(source, target, self._merge_children(source, target))
        if source.is_list == target.is_list and source.children and target.children:
            return self._replace(source, target)  # they differ only in YAML's style
        # A person's text in another structure stays, and the source's units are reported.
        if not self._holds_text(target):
            return self._replace(source, target)
        text = self._prune(target) or ""
        return self._splicer.rename(text, target.key, source.key) or text

    def _can_merge_children(self, source: Entry, target: Entry) -> bool:
        """Tell whether both entries have children, and the source's would fit into the target."""
        if source.children is None or target.children is None or source.is_list != target.is_list:
            return False
        if source.style == target.style:
            return True
        actions = [self._by_source[leaf] for leaf in list_leaves(source)]
        inside = set(list_leaves(target))
        return all(a.verb == "keep" and self._get_old(a) in inside for a in actions)

    def _replace(self, source: Entry, target: Entry) -> str | None:
        """Return a copy of a source entry for a target's place, after any comments inside that."""
        text, space = self._copy(source), self._splicer.get_indentation(target)
        comments = self._splicer.list_comments(target) if "\n" in space else []
        return text and space.join([*comments, self._splicer.adapt(text, source, space)])

    def _merge_leaves(self, source: Entry, target: Entry) -> str | None:
        """Leave a target's leaf as it is if it still fits its source, and else build it anew."""
        action = self._by_source[source]
        own = self._get_text(source, target) if self._get_old(action) is target else None
        if own is not None and self._is_in_place(action, source, target):
            return self._keep_leaf(source, own, action)
        if action.verb == "copy" and source.optional and not self._is_item(source):
            return None
        text = self._replace(source, target)
        if text is None and own is not None:  # the two could not be grafted
            return self._keep_leaf(source, own, action)
        return text

    def _get_text(self, source: Entry, target: Entry) -> str | None:
        """Return a target leaf's text under its source's key, or None if it must be built anew."""
        text = self._splicer.get_text(target)
        if source.key == target.key or self._is_item(source):
            return text
        if self._source.is_bilingual:
            return None
        return self._splicer.rename(text, target.key, source.key)

    def _is_in_place(self, action: Action, source: Entry, target: Entry) -> bool:
        """Tell whether a target's leaf can stay, with its text or to be filled where it is."""
        if target.is_obsolete or not source.flags <= target.flags:
            return False
        if not self._source.is_bilingual:
            return action.verb == "keep"
        is_supplied = source is not target and bool(source.target) and action.verb != "keep"
        return source.value == target.value and not (is_supplied and action.verb != "complete")

    def _is_item(self, leaf: Entry) -> bool:
        return self._source.parts[leaf].key.endswith("*")

    def _keep_leaf(self, source: Entry, text: str, action: Action) -> str:
        self._place(self._source, source, action)
        if action.verb == "draft":
            self._reopened.add(action)
        return text

    def _copy(self, source: Entry) -> str | None:
        """Return a source entry's text, with the texts that its leaves bring from elsewhere."""
        text = self._source.file.text
        if source.children is None:
            if source not in self._by_source:  # it is obsolete, or an empty root
                return text[source.start : source.end]
            if (copy := self._copy_leaf(source)) is not None:
                self._place(self._source, source, self._by_source[source])
            return copy
        children = [(None if self._is_needless(c) else self._copy(c), c) for c in source.children]
        edits = [Edit(child.start, child.end, new) for new, child in children if new is not None]
        if len(edits) == len(children):
            return edit_range(text, source.start, source.end, edits)
        if not edits and source is not self._source.root:
            return None
        splicer = Splicer(self._source, self._source)
        return splicer.join(source, source, [Child(new, child) for new, child in children])

    def _is_needless(self, source: Entry) -> bool:
        """Tell whether an entry belongs in no translation, as one with `translatable="false"`."""
        if not source.optional or any(leaf.units for leaf in list_leaves(source)):
            return False
        return not self._brings_text(source)

    def _copy_leaf(self, source: Entry) -> str | None:
        """Return a source leaf's text as its action wants it, or None if it gets no place."""
        action = self._by_source[source]
        old, text = self._get_old(action), self._source.file.text[source.start : source.end]
        if action.verb == "restore" and isinstance(self._source, ResourceFile):
            return self._source.paste_value(source, action.row.text) or text
        if action.verb in ("keep", "complete"):
            if not old:
                return None
            is_copy = action.row.state == "copy" and not self._source.is_bilingual
            grafted = text if is_copy else self._source.graft(source, self._other, old, True)
            return grafted or (None if self._source.is_bilingual else self._get_text(source, old))
        # A person's note stays with a new draft, and so do the other languages' texts.
        if old and (action.has_own_frame or self._other.is_multilingual):
            self._reopened.add(action)
            return self._source.graft(source, self._other, old, False) or text
        return text

    def _merge_children(self, source: Entry, target: Entry) -> list[Child]:
        """Return the children of a merged entry, each new one after that which it follows."""
        sources = [child for child in source.children or () if not child.is_obsolete]
        partners = self._pair_children(source, target)
        paired = {old: child for child, old in partners.items()}
        olds = [old for old in target.children or () if old in paired]
        if source.is_list or self._has_recorded_order(olds):
            olds = [partners[child] for child in sources if child in partners]
        new = _group_after([(partners.get(child), child) for child in sources])
        others = _group_after(
            [(old if old in paired else None, old) for old in target.children or ()]
        )
        space = self._splicer.choose_spacing(source, target)
        taken = {child.key for child in [*sources, *(target.children or ())]}
        stems = {  # the new keys for i18next's plural forms, where `file_other` has been renamed
            old.key.removesuffix("other") + category: key
            for child, old in partners.items()
            if child.key != old.key and child.key.endswith("_other") and old.key.endswith("_other")
            for category in PLURAL_CATEGORIES
            if (key := child.key.removesuffix("other") + category) not in taken
        }
        children = []
        for old in [None, *olds]:
            if old:
                children.append(Child(self._merge(paired[old], old), old))
            for child in new[old]:
                if (not child.optional or self._brings_text(child)) and (text := self._copy(child)):
                    children.append(Child(self._splicer.adapt(text, child, space)))
            children += [Child(self._follow_stem(other, stems), other) for other in others[old]]
        return children

    def _follow_stem(self, target: Entry, keys: Mapping[str, str]) -> str | None:
        """Prune an entry without a source, and give it any new key that `keys` has for it."""
        text = self._prune(target)
        return (text and self._splicer.rename(text, target.key, keys.get(target.key, ""))) or text

    def _pair_children(self, source: Entry, target: Entry) -> dict[Entry, Entry]:
        """Map a source entry's children to the target's: by key, or else by where their text is."""
        by_key = {key: old for key, old in identify_children(target) if key is not None}
        children = [pair for pair in identify_children(source) if not pair[1].is_obsolete]
        partners = {child: by_key[key] for key, child in children if key in by_key}
        free = set(target.children or ()) - set(partners.values())
        holders = {leaf: old for old in free for leaf in list_leaves(old)}
        for _, child in children:
            for leaf in () if child in partners or not holders else list_leaves(child):
                action = self._by_source.get(leaf)
                own = (action and self._get_old(action)) or self._lenders.get(leaf)
                old = holders.get(own) if own else None
                if not old or old not in free:
                    continue
                if leaf in self._lenders or self._may_take_over(child, old, source.is_list):
                    partners[child] = old
                    free.remove(old)
                    break
        return partners

    def _may_take_over(self, source: Entry, old: Entry, is_item: bool) -> bool:
        """Tell whether a source entry is a target's under another key, and takes its comments."""
        is_alike = (source.children is None, source.style) == (old.children is None, old.style)
        if is_item:
            return (source.children is None) == (old.children is None)
        # What people have added goes along, such as plural forms that the source lacks.
        actions = [self._by_target[leaf] for leaf in list_leaves(old)]
        kept = [a for a in actions if a.source is None and a.verb == "keep"]
        leaving = {self._source_leaves[a.source] for a in actions if a.source is not None}
        is_whole = not any(a.row.source for a in kept) and leaving <= set(list_leaves(source))
        return is_alike and (is_whole or not kept)

    def _has_recorded_order(self, olds: Sequence[Entry]) -> bool:
        """Tell whether entries stand as their sources did, so that no person has sorted them."""
        ranks = []
        for old in olds:
            keys = (self._other.parts[leaf].key for leaf in list_leaves(old))
            if found := [self._ranks[key] for key in keys if key in self._ranks]:
                ranks.append(min(found))
            elif old.children != []:
                return False
        return all(a < b for a, b in pairwise(ranks))

    def _is_copied(self, source: Entry) -> bool:
        return all(self._by_source[leaf].verb == "copy" for leaf in list_leaves(source))

    def _brings_text(self, source: Entry) -> bool:
        return any(self._get_old(self._by_source[leaf]) for leaf in list_leaves(source))

    def _stays(self, leaf: Entry) -> bool:
        """Tell whether a target's leaf stays although it has no source."""
        action = self._by_target[leaf]
        return action.source is None and (action.verb == "keep" or self._other.is_multilingual)

    def _holds_text(self, target: Entry) -> bool:
        leaves = list_leaves(target)
        return any(self._stays(leaf) and self._other.parts[leaf].text for leaf in leaves)

    def _prune(self, target: Entry, keeps_copies: bool = False) -> str | None:
        """Return what stays of a target entry that has no source, or None if nothing does.

        A person's text may need what stands beside it: copies such as an `id`, and plural forms.
        """
        if target.children is None:
            action = self._by_target[target]
            is_needed = action.row.state == "copy" or target.key in PLURAL_CATEGORIES
            if not (self._stays(target) or (keeps_copies and is_needed and action.source is None)):
                return None
            self._place(self._other, target, action)
            self._pruned[action] = self._other.parts[target]
            return self._splicer.get_text(target)
        leaves = list_leaves(target)
        if leaves and not (keeps_copies or target.notes) and not any(map(self._stays, leaves)):
            return None
        children = [Child(self._prune(old, not target.notes), old) for old in target.children]
        if leaves and not target.notes and all(child.text is None for child in children):
            return None
        return self._splicer.join(None, target, children)


def _group_after(pairs: Iterable[tuple[Entry | None, Entry]]) -> dict[Entry | None, list[Entry]]:
    """Group the entries that have no partner by the partner of the last entry that has one."""
    groups: dict[Entry | None, list[Entry]] = defaultdict(list)
    previous = None
    for partner, entry in pairs:
        if partner:
            previous = partner
        else:
            groups[previous].append(entry)
    return groups
