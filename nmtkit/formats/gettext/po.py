"""PO and POT files. Empty entries are filled and marked fuzzy, in the layout of gettext's tools."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Self

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import (
    Draft,
    Edit,
    Fault,
    ReadOptions,
    State,
    TextFile,
    Unit,
    apply_edits,
)
from nmtkit.formats.entries import Entry, EntryDocument, find_empty_forms
from nmtkit.formats.gettext.catalogue import (
    Catalogue,
    CatalogueEntry,
    CatalogueHeader,
    PoField,
    explain_line_breaks,
    parse_plural_forms,
)
from nmtkit.formats.gettext.parser import (
    PoParser,
    convert_escapes_to_utf8,
    escape_po_string,
    read_po_text,
)
from nmtkit.formats.gettext.writer import NEW_HEADER, format_keyword
from nmtkit.formats.line_breaking import to_one_line
from nmtkit.formats.locales import is_same_language
from nmtkit.io.reader import Source
from nmtkit.markup.format_strings import list_directives
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.report import log
from nmtkit.text.languages import GENERIC, to_base_code
from nmtkit.text.plurals import (
    PluralForm,
    PluralRule,
    count_usual_forms,
    find_gettext_rule,
    list_gettext_forms,
    list_php_forms,
)

# These are translators' comments, since that is the kind that `msgmerge` keeps.
_ISSUE_COMMENT, _MEMORY_COMMENT = "# nmtkit: ", "# nmtkit memory: "
_QUALITY_COMMENT = "# nmtkit quality: "
_OWN_COMMENTS = _ISSUE_COMMENT, _MEMORY_COMMENT, _QUALITY_COMMENT
_FUZZY = re.compile(r"[\s,]fuzzy(?![^\s,])")
_OBSOLETE = re.compile(r"^#~(?=[ \t])|^#~.*", re.MULTILINE)
_REVIVED = re.compile(r"^#~[ \t]+", re.MULTILINE)
_ENGLISH_PLURALS = "nplurals=2; plural=(n != 1);"


class PoFile(Catalogue, EntryDocument):
    """A PO or POT file, whose text is edited in place."""

    comment_pattern = r"#[^\r\n]*"
    is_bilingual = keys_hold_sources = has_blank_lines = True

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.text, self._charset = read_po_text(source, options.encoding)
        parser = PoParser(self.text, source.name, self._charset)
        super().__init__(source.name, parser.entries, options)
        self.file = TextFile(self.name, self.text, self._charset)
        self._faults = parser.faults
        self._leaves: dict[Entry, CatalogueEntry] = {}
        self._newline = "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"
        self._language = options.languages[1].replace("-", "_") if options.languages else GENERIC
        # Some projects keep an empty catalogue in the source language as their template.
        self._is_template = (
            bool(options.languages)
            and to_base_code(self.header.language) == to_base_code(options.languages[0])
            and to_base_code(self.header.language) != to_base_code(self._language)
            and not any(msgstr.value for entry in self.entries for msgstr in entry.msgstrs)
        )
        self._new_fields: dict[str, str] = {}  # for the header
        self._plurals: PluralRule | None = None
        self._waiting: dict[Unit, tuple[CatalogueEntry, list[Unit]]] = {}  # with each form's unit
        self._drafts: dict[Unit, Draft] = {}
        self._edits: list[Edit] = []

    def list_untranslated(self) -> list[Unit]:
        """List the empty entries' units. Refuse a catalogue with faults or in another language."""
        if self._faults:
            raise self._faults[0]
        self._check_language()
        self._plurals = self._choose_plural_rule()
        for entry in self.entries:
            if entry.state == "empty":
                forms = [unit._replace(target="") for unit in self.make_units(entry)]
                self._waiting |= dict.fromkeys(forms, (entry, forms))
        return list(self._waiting)

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Store a translation. A plural entry is written once all its forms have one."""
        entry, forms = self._waiting[unit]
        self._check_fillable(entry)
        self._drafts[unit] = draft
        if all(form in self._drafts for form in forms):
            drafts = [self._drafts[form] for form in forms]
            comment_edits = self._build_comment_edits(entry, drafts)
            self._edits += [*comment_edits, self._build_msgstr_edit(entry, drafts)]
        return ()

    def serialise(self) -> bytes:
        """Return the filled catalogue with a complete header, in its charset or else in UTF-8."""
        if not (self._edits or self._new_fields.get("Language")):
            log.info("%s: no entry was filled", self.name)
            return self.text.encode(self._charset)
        has_place = self.header.find_line("Language") or not self.header_entry
        if has_place and (self._is_template or not self.header["Language"]):
            self._new_fields["Language"] = "" if self._language == GENERIC else self._language
        declared = self.header.charset
        keeps_charset = self._can_keep_charset(declared)
        if not keeps_charset:
            if declared:
                log.info("%s: written as UTF-8 instead of %s", self.name, declared)
            self._new_fields["Content-Type"] = "text/plain; charset=UTF-8"
        header_edits = [self._build_header_edit()] if self._new_fields else []
        text = apply_edits(self.text, [*header_edits, *self._edits])
        if keeps_charset:
            return text.encode(declared)
        return convert_escapes_to_utf8(text, self._charset).encode()

    @cached_property
    def root(self) -> Entry:  # type: ignore[override]
        """The entries by key, so that a template can be merged into the catalogue."""
        children = [self._build_leaf(entry) for entry in self.entries]
        # msgfmt refuses a message that is also there as an obsolete one, so those count too.
        keys = {entry.key for entry in self.entries}
        for entry in self._parse_with_obsolete():
            if entry.msgid and entry.key not in keys:
                leaf = self._build_leaf(entry)
                leaf.start, leaf.is_obsolete = self.text.rfind("\n", 0, leaf.start) + 1, True
                children.append(leaf)
        children.sort(key=lambda leaf: leaf.start)
        header = self.header_entry
        opening = header.msgstrs[-1].end if header else len(self.text.rstrip())
        return Entry("", 0, len(self.text), children=children, opening=opening)

    def _build_leaf(self, entry: CatalogueEntry) -> Entry:
        """Turn an entry into a leaf, with all its plural forms as one text."""
        values = [msgstr.value for msgstr in entry.msgstrs]
        units = self.make_units(entry)
        start = entry.comments[0].start if entry.comments else entry.start
        source = "\n".join(filter(None, (entry.msgid, entry.msgid_plural)))
        leaf = Entry(entry.key, start, entry.msgstrs[-1].end, source, units=units)
        marked: State = "draft" if "fuzzy" in entry.flags else "approved"
        leaf.states = frozenset(marked if value else "empty" for value in values)
        # When a message becomes plural, `msgmerge` copies its translation into every form.
        leaf.target = "\n".join(values) if len(set(values)) > 1 else values[0]
        notes = _list_translators_comments(entry)
        leaf.notes = frozenset(note for note in notes if not note.startswith(_OWN_COMMENTS))
        leaf.flags = frozenset({" ".join(sorted(filter(_is_format_flag, entry.flags)))})
        self._leaves[leaf] = entry
        return leaf

    def graft(self, source: Entry, other: Self, target: Entry, keeps_text: bool) -> str | None:
        """Return the template's entry with a catalogue's comments and msgstrs, as msgmerge does."""
        new, old = self._leaves[source], other._leaves[target]
        flags = set(new.flags)
        comments = _list_translators_comments(old)
        comments += [note for note in _list_translators_comments(new) if note not in comments]
        comments += [line.value for line in new.find_comments("#.", "#:")]
        if keeps_text:
            flags = flags - {"fuzzy"} | {flag for flag in old.flags if not _is_format_flag(flag)}
            is_unfit = source.flags != target.flags and not _has_same_directives(
                source, old.msgstrs
            )
            if source.value != target.value or is_unfit:
                flags.add("fuzzy")
        if flags:
            comments.append("#, " + ", ".join(sorted(flags, key=lambda f: (f != "fuzzy", f))))
        lines = [*comments, *(line.value for line in old.find_comments("#|") if keeps_text)]
        holder, entry = (other, old) if keeps_text else (self, new)
        msgstrs = holder.text[entry.msgstrs[0].start : entry.msgstrs[-1].end]
        if keeps_text and (new.msgid_plural is None) != (old.msgid_plural is None):
            first, *others = (to_one_line(form.value) for form in old.msgstrs)
            lines[:0] = [f"# {form}" for form in others if form and form != first]
            keywords = [f"msgstr[{n}]" for n in range(len(other.forms))]
            keywords = keywords if new.msgid_plural else ["msgstr"]
            forms = (format_keyword(keyword, old.msgstrs[0].value) for keyword in keywords)
            msgstrs = self._newline.join(chain(*forms))
        message = self.text[new.start : new.msgstrs[0].start] + _REVIVED.sub("", msgstrs)
        return self._newline.join([*lines, message])

    @cached_property
    def forms(self) -> list[PluralForm]:
        """The plural forms of the header, or else of the language that the catalogue is to have."""
        if self._language == GENERIC:
            return super().forms
        with suppress(NmtkitError):  # `list_untranslated` refuses it, if it matters
            if not self._is_template:
                rule = parse_plural_forms(self.header["Plural-Forms"], self.name)
                return rule.list_forms(self._language)
        return list_gettext_forms(self._language)

    def list_translations(self, source: Self) -> Iterator[Unit]:
        return (unit for entry in self._list_compiled() for unit in self.make_units(entry))

    def list_faults(self, source: Self) -> Iterator[Fault]:
        """Yield what `msgfmt -c` refuses in the entries' frames, and any empty plural form."""
        yield from (Fault(fault.line, "", "invalid-file", fault.reason) for fault in self._faults)
        lines: dict[str, int] = {}
        for entry in self.entries:
            if (first := lines.setdefault(entry.key, entry.line)) != entry.line:
                detail = f"{quote(entry.msgid)} is already on line {first}"
                yield Fault(entry.line, entry.key, "duplicate-key", detail)
        compiled = list(self._list_compiled())
        for entry in compiled:
            texts = (msgstr.value for msgstr in entry.msgstrs if msgstr.value)
            if detail := explain_line_breaks(entry.msgid, *texts):
                yield Fault(entry.line, entry.key, "syntax", detail)
        yield from self._list_plural_faults([entry for entry in compiled if entry.msgid_plural])

    def _list_compiled(self) -> Iterator[CatalogueEntry]:
        """Yield the entries that `msgfmt` compiles, which leaves out the fuzzy and the empty."""
        kept = (e for e in self.entries if "fuzzy" not in e.flags and e.msgstrs[0].value)
        return (entry for entry in kept if not entry.is_credits)

    def _list_plural_faults(self, entries: Sequence[CatalogueEntry]) -> Iterator[Fault]:
        line = self.header_entry.line if self.header_entry else 1
        try:
            count = parse_plural_forms(self.header["Plural-Forms"], "it").count
        except NmtkitError as error:
            yield from [Fault(line, "", "plural-form", str(error))] if entries else ()
            return
        # PHP's rules are the oldest in use, and Hebrew does with two forms in them.
        needed = min(len(list_php_forms(self._language)), count_usual_forms(self._language))
        if entries and count == 2 < needed:
            detail = f"Plural-Forms has {count} forms, but the language needs {needed}"
            yield Fault(line, "", "plural-form", detail)
        # A header that disagrees with many entries is one mistake.
        unequal = [e for e in entries if len(e.msgstrs) != count]
        unequal = [e for e in unequal if len(e.msgstrs) > count or not self.forms[-1].numbers]
        for entry in unequal[:1]:
            detail = f"it has {len(entry.msgstrs)} plural forms, but Plural-Forms says {count}"
            others = f"; {len(unequal)} entries disagree with it" * (len(unequal) > 1)
            yield Fault(entry.line, entry.key, "plural-form", detail + others)
        for entry in entries:
            yield from find_empty_forms(self.make_units(entry))

    def approve(self, entry: Entry, texts: Sequence[str]) -> None:
        message = self._leaves[entry]
        self._unmark(message)
        if message.msgid_plural and not self.header["Plural-Forms"]:
            self._new_fields["Plural-Forms"] = self._find_usual_plural_forms() or _ENGLISH_PLURALS
        if list(texts) != [msgstr.value for msgstr in message.msgstrs]:
            self.reopen(entry)
            self._edits.append(self._build_msgstr_edit(message, list(map(Draft, texts))))

    def clear(self, entry: Entry) -> None:
        message = self._leaves[entry]
        self._unmark(message)
        self._edits.append(self._build_msgstr_edit(message, [Draft("")] * len(message.msgstrs)))

    def _unmark(self, message: CatalogueEntry) -> None:
        """Remove a draft's fuzzy flag, and nmtkit's comments on it."""
        flag_lines = [line for line in message.find_comments("#,") if _FUZZY.search(line.value)]
        self._edits += _remove_comments(message, *_OWN_COMMENTS, "#|")
        for line in flag_lines:
            if flags := [
                flag for flag in re.findall(r"[^\s,]+", line.value[2:]) if flag != "fuzzy"
            ]:
                self._edits.append(Edit(line.start, line.end, f"#, {', '.join(flags)}"))
            else:
                self._edits.append(Edit(line.start, line.end + len(self._newline), ""))

    def declare_language(self) -> bool:
        self.list_untranslated()  # which chooses the plural rule
        self._new_fields["Language"] = self._language
        return self._language != GENERIC

    def encode(self, text: str) -> bytes:
        """Encode a merged catalogue in its charset, or in UTF-8 if that lacks a character."""
        with suppress(UnicodeError):
            return text.encode(self._charset)
        return (
            convert_escapes_to_utf8(text, self._charset)
            .replace(f"charset={self.header.charset}", "charset=UTF-8", 1)
            .encode()
        )

    def reopen(self, entry: Entry) -> None:
        message = self._leaves[entry]
        message.msgstrs = [msgstr._replace(value="") for msgstr in message.msgstrs]

    def _parse_with_obsolete(self) -> list[CatalogueEntry]:
        """Parse the file again with its `#~` marks blanked. Return nothing if it has none."""
        text, marks = _OBSOLETE.subn(lambda mark: " " * len(mark[0]), self.text)
        try:
            return PoParser(text, self.name, self._charset).entries if marks else []
        except NmtkitError:  # obsolete entries are comments, so they may hold anything
            return []

    def _can_keep_charset(self, declared: str) -> bool:
        """Tell whether the declared charset is the file's real one, and has every new character."""
        with suppress(LookupError, UnicodeError):
            "".join(edit.text for edit in self._edits).encode(declared)
            return self.text.encode(declared) == self.text.encode(self._charset)
        return False

    def _check_language(self) -> None:
        """Refuse a catalogue whose header names another language than the model writes."""
        languages = self.header.language, self._language
        are_known = {"", GENERIC}.isdisjoint(map(to_base_code, languages))
        if are_known and not self._is_template and not is_same_language(*languages):
            raise NmtkitError(
                f"{self.name} is a catalogue for {quote(self.header['Language'])}, but the model "
                f"translates into {self._language}; use another model, or correct the Language "
                "header"
            )

    def _check_fillable(self, entry: CatalogueEntry) -> None:
        """Refuse to fill an entry that is no real message, or that `msgfmt` would then reject."""
        if entry.is_credits:
            raise InvalidTranslation("it is for the translators' names")
        if any("js-lingui-explicit-id" in line.value for line in entry.find_comments("#.")):
            raise InvalidTranslation("its msgid is a key, and its text is in another file")
        if entry.msgid_plural is None:
            return
        if self._plurals is None:
            raise InvalidTranslation("the header has no Plural-Forms")
        if any(msgstr.value for msgstr in entry.msgstrs[self._plurals.count :]):
            raise InvalidTranslation("it has more forms than the header's Plural-Forms")
        one, many = entry.msgid, entry.msgid_plural
        if (one[0] == "\n", one[-1] == "\n") != (many[:1] == "\n", many[-1:] == "\n"):
            raise InvalidTranslation(
                "msgid and msgid_plural do not begin and end with the same newlines"
            )

    def _find_usual_plural_forms(self) -> str | None:
        rule = find_gettext_rule(self._language)
        return rule and "nplurals={}; plural=({});".format(*rule)

    def _choose_plural_rule(self) -> PluralRule | None:
        """Return the header's plural rule, or else the language's, which the header then gets."""
        plural = [entry for entry in self.entries if entry.msgid_plural is not None]
        needed = any(entry.state == "empty" for entry in plural)
        if (declared := self.header["Plural-Forms"]) and not self._is_template:
            return parse_plural_forms(declared, self.name) if needed else None
        usual = self._find_usual_plural_forms()
        if not usual or not (needed or self.header.find_line("Plural-Forms")):
            return None
        rule = parse_plural_forms(usual, self.name)
        if any(len(entry.msgstrs) != rule.count for entry in plural if entry.state != "empty"):
            return None  # its translators follow another rule
        self._new_fields["Plural-Forms"] = usual
        return rule

    def _build_comment_edits(
        self, entry: CatalogueEntry, drafts: Sequence[Draft]
    ) -> Iterator[Edit]:
        """Yield the edits that mark an entry fuzzy, and note its quality, issues and match."""
        yield from _remove_comments(entry, *_OWN_COMMENTS)
        if has_own_match := bool(entry.find_comments(_MEMORY_COMMENT)):
            yield from _remove_comments(entry, "#|")
        start = _locate_comment(entry, "#.", "#:", "#,", "#=", "#|")
        if qualities := [draft.quality for draft in drafts if draft.quality is not None]:
            yield self._insert_line(start, f"{_QUALITY_COMMENT}{min(qualities)}")
        weakest = min(drafts, key=lambda draft: draft.similarity)
        if weakest.origin == "memory":
            yield self._insert_line(start, f"{_MEMORY_COMMENT}{weakest.similarity}%")
        comments = [comment for draft in drafts for comment in draft.comments]
        if issues := "; ".join(dict.fromkeys(comments)):
            yield self._insert_line(start, _ISSUE_COMMENT + to_one_line(issues))
        flag_lines = entry.find_comments("#,")  # the only ones that every version of gettext reads
        if not flag_lines:
            yield self._insert_line(_locate_comment(entry, "#|"), "#, fuzzy")
        elif not any(_FUZZY.search(line.value) for line in flag_lines):
            start = flag_lines[-1].start + len("#,")
            yield Edit(start, start, " fuzzy," if flag_lines[-1].value[2:].strip() else " fuzzy")
        if weakest.origin == "memory" and weakest.match not in (
            "",
            entry.msgid,
            entry.msgid_plural,
        ):
            if not has_own_match:
                yield from _remove_comments(entry, "#|")
            for line in format_keyword("msgid", weakest.match):  # as `msgmerge` shows a match
                yield self._insert_line(entry.start, f"#| {line}")

    def _insert_line(self, position: int, line: str) -> Edit:
        return Edit(position, position, line + self._newline)

    def _build_msgstr_edit(self, entry: CatalogueEntry, drafts: Sequence[Draft]) -> Edit:
        """Return the edit that writes an entry's empty forms, and keeps those that have text."""
        lines = []
        for index, draft in enumerate(drafts):
            keyword = "msgstr" if entry.msgid_plural is None else f"msgstr[{index}]"
            if index < len(entry.msgstrs) and (kept := entry.msgstrs[index]).value:
                lines.append(self.text[kept.start : kept.end])
            else:
                lines += format_keyword(keyword, draft.text, wrap="no-wrap" not in entry.flags)
        return Edit(entry.msgstrs[0].start, entry.msgstrs[-1].end, self._newline.join(lines))

    def _build_header_edit(self) -> Edit:
        """Return the edit that sets the header's new fields, or adds a header if there is none."""
        newline = self._newline
        if self.header_entry is None:
            fields = NEW_HEADER | self._new_fields
            value = "".join(f"{name}: {content}\n" for name, content in fields.items())
            return Edit(0, 0, newline.join(['msgid ""', *format_keyword("msgstr", value), "", ""]))
        value, start, end = self.header_entry.msgstrs[0]
        raw = self.text[start:end]
        keeps_layout = value.endswith("\n")
        for name, content in self._new_fields.items():
            old, new = CatalogueHeader(value).find_line(name), f"{name}: {content}"
            old_raw, new_raw = (f'"{escape_po_string(line)}\\n' for line in (old, new))
            if old:
                keeps_layout = keeps_layout and old_raw in raw
                raw = raw.replace(old_raw, new_raw, 1)
                value = f"\n{value}".replace(f"\n{old}", f"\n{new}", 1)[1:]
            else:
                raw += f'{newline}{new_raw}"'
                value = f"{value.rstrip()}\n{new}\n".lstrip()
        text = raw if keeps_layout else newline.join(format_keyword("msgstr", value))
        return Edit(start, end, text)


def _list_translators_comments(entry: CatalogueEntry) -> list[str]:
    return [line.value for line in entry.comments if line.value[1:2] not in (*".:,|=!~", "")]


def _is_format_flag(flag: str) -> bool:
    return flag.endswith("-format")


def _has_same_directives(source: Entry, msgstrs: Sequence[PoField]) -> bool:
    """Tell whether a translation's last form has the directives that its source's flags demand."""
    unit = source.units[-1]
    texts = unit.source, msgstrs[-1].value
    wanted, found = (list_directives(text, unit.syntax.grammar) for text in texts)
    return wanted == found


def _remove_comments(entry: CatalogueEntry, *prefixes: str) -> Iterator[Edit]:
    starts = [*(comment.start for comment in entry.comments), entry.start]
    for comment, end in zip(entry.comments, starts[1:], strict=True):
        if comment.value.startswith(prefixes):
            yield Edit(comment.start, end, "")


def _locate_comment(entry: CatalogueEntry, *prefixes: str) -> int:
    """Return the position of the first comment with such a prefix, or else of the first keyword."""
    return next((comment.start for comment in entry.find_comments(*prefixes)), entry.start)
