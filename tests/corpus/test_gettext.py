import struct

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from nmtkit.formats.gettext.catalogue import parse_plural_forms
from nmtkit.formats.gettext.message import split_message_pair
from tests.commands import refusal, run
from tests.corpus.files import pairs, po

PO = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "Open "
"%s\n"
msgstr "Ouvrir %s\n"

#, fuzzy
msgid "Guess"
msgstr "Devine"

msgid "Untranslated"
msgstr ""

msgid "One file"
msgid_plural "%d files"
msgstr[0] "Un fichier"
msgstr[1] "%d fichiers"
"""


def test_po():
    expected = ["Open %s\tOuvrir %s", "One file\tUn fichier", "%d files\t%d fichiers"]
    assert pairs(PO, "fr.po") == expected
    with pytest.raises(NmtkitError, match="cut short"):
        pairs(PO[:-5], "fr.po")


@pytest.mark.parametrize("sign", ",=!")
def test_every_spelling_of_flags(sign):
    assert pairs(po(f'#{sign} fuzzy\nmsgid "a"\nmsgstr "b"', ("c", "d")), "a.po") == ["c\td"]


def test_the_language_header_sets_the_direction():
    text = 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "one"\nmsgstr "un"\n'
    assert run("pair --format po -l fr,en", stdin=text).lines == ["un\tone"]
    assert "translates into fr" in refusal("pair --format po -l en,de", stdin=text)


@pytest.mark.parametrize(
    ("charset", "word"), [("KOI8-R", "Файл"), ("ISO-8859-2", "Łódź"), ("SHIFT_JIS", "表")]
)
def test_the_declared_charset(charset, word):
    text = po(("File", word), header=f"Content-Type: text/plain; charset={charset}\\n")
    compiled = polib.pofile(text, encoding=charset).to_binary()
    assert pairs(text.encode(charset), "a.po") == pairs(compiled, "a.mo") == [f"File\t{word}"]
    assert pairs(text.encode(), "converted.po") == [f"File\t{word}"]


@pytest.mark.parametrize(
    ("rule", "forms"),
    [
        (
            "6; plural=n==0?0 : n==1?1 : n==2?2 : n%100>=3 && n%100<=10?3 : n%100>=11?4 : 5",
            "13",
        ),
        ("4; plural=(n%100==1 ? 1 : n%100==2 ? 2 : n%100==3 || n%100==4 ? 3 : 0);", "13"),
        ("3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;", "01"),
        ("1; plural=0;", "0"),
    ],
    ids=["ar", "sl", "cs", "ja"],
)
def test_plurals_go_by_the_rule(rule, forms):
    translations = "".join(f'\nmsgstr[{i}] "{i}"' for i in range(int(rule[0])))
    text = po(
        'msgid "one"\nmsgid_plural "many"' + translations, header=f"Plural-Forms: nplurals={rule}"
    )
    messages = ["one", "many"][-len(forms) :]
    assert pairs(text, "a.po") == [f"{m}\t{form}" for m, form in zip(messages, forms, strict=True)]


@pytest.mark.parametrize("rule", ["exit()", "n/0", "n", "(" * 500, "EXPRESSION"])
def test_a_rule_that_is_not_one(rule):
    with pytest.raises(NmtkitError, match="Plural-Forms"):
        parse_plural_forms(f"nplurals=2; plural={rule};", "a.po")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (b'msgid "a"\nmsgstr "' + b'\\"' * 100_000, "line 5: a string is not closed"),
        (b'msgid "a"', "line 4: a message has no msgstr"),
        (b'msgid "a"\nmsgstr', "line 5: a string in double quotes"),
        (b'msgid "a"\nmsgstr "b"c"', "line 5: a quote inside"),
        (b'msgid "a"\nmsgstr "\xe9"', "line 5: not valid UTF-8"),
        (b"<<<<<<< HEAD", "line 4: not valid PO"),
        (b'mgsid "a"\nmsgstr "b"', "line 4: not valid PO"),
    ],
    ids=range(7),
)
def test_a_damaged_catalogue_is_refused_with_its_line(entry, message):
    with pytest.raises(NmtkitError, match=message):
        pairs(po().encode() + b"\n" + entry, "a.po")


def test_what_gettext_allows_and_polib_does_not():
    text = po('#comment\nmsgid"a\\033"\nmsgstr "b\u2028c\\a"  # why')
    assert pairs(text, "a.po") == ["a\x1b\tb\u2028c\a"]


def test_what_msgfmt_refuses_but_other_tools_write():
    misnumbered = 'msgid "b"\nmsgid_plural "bs"\nmsgstr[1] "ys"\nmsgstr[0] "y"'
    text = po(("C:\\dos", "l\\'a"), misnumbered, ("\\303\\251\\0", "e"))
    assert pairs(text, "a.po") == ["C:\\dos\tl\\'a", "é\te"]


@pytest.mark.parametrize(
    ("charset", "written", "value"),
    [
        ("ISO-8859-1", r"\351t\xe9", "été"),
        ("KOI8-R", r"\304\301", "да"),
        ("ISO-8859-1", r"\303\251", "é"),  # as UTF-8 is read when it is not escaped
        ("UTF-8", r"\351", r"\xe9"),
    ],
)
def test_escaped_bytes_are_in_the_declared_charset(charset, written, value):
    text = po(("a", written), header=f"Content-Type: text/plain; charset={charset}\\n")
    assert pairs(text, "a.po") == [f"a\t{value}"]


def test_mo_gives_the_pairs_of_po_without_contexts_or_credits():
    plural = 'msgid "b"\nmsgid_plural "bs"\nmsgstr[0] "y"\nmsgstr[1] "ys"'
    text = po(plural, 'msgctxt "menu"\nmsgid "c"\nmsgstr "z"', ("translator-credits", "A. Name"))
    compiled = polib.pofile(text).to_binary()
    assert pairs(compiled, "a.mo") == pairs(text, "a.po") == ["b\ty", "bs\tys", "c\tz"]


def system_dependent(order):
    """An MO file whose one message has a macro: header, three tables, two strings, the text."""
    numbers = [0x950412DE, 1, 0, 48, 48, 0, 48, 1, 48, 1, 56, 60, 7, 104, 64, 84]
    numbers += [111, 1, 0, 7, 0xFFFFFFFF, 119, 1, 0, 10, 0xFFFFFFFF]
    return struct.pack(f"{order}26I", *numbers) + b"PRIu64\0% files\0% fichiers\0"


@pytest.mark.parametrize("order", "<>")
def test_system_dependent_messages(order):
    assert pairs(system_dependent(order), "a.mo") == ["%<PRIu64> files\t%<PRIu64> fichiers"]
    with pytest.raises(NmtkitError, match="truncated"):
        pairs(system_dependent(order)[:-3], "a.mo")


@given(st.integers(0, 103), st.binary(min_size=1, max_size=4))
def test_any_damage_to_the_tables_of_mo_gives_pairs_or_a_message(place, damage):
    data = bytearray(system_dependent("<"))
    data[place : place + len(damage)] = damage
    try:
        assert all(line.count("\t") == 1 for line in pairs(bytes(data), "a.mo") if line)
    except NmtkitError as error:
        assert "a.mo" in str(error)
        assert not 12 <= place <= 24, "no message needs these tables"


@given(st.integers(121, 128), st.sampled_from("xyz"))
def test_damage_to_the_text_of_mo_shows_in_its_pair(place, letter):
    data = bytearray(system_dependent("<"))
    data[place] = ord(letter)
    assert pairs(bytes(data), "a.mo") == [f"%<PRIu64> files\t%<PRIu64> {data[121:129].decode()}"]


@pytest.mark.parametrize(
    ("message", "translation", "expected"),
    [
        ("_File", "_Fichier", ("File", "Fichier")),
        ("E&xit", "&Quitter", ("Exit", "Quitter")),
        ("Save a_s…", "Enregistrer _sous…", ("Save as…", "Enregistrer sous…")),
        ("_Open", "Ouvrir", ("Open", "Ouvrir")),
        ("_OK", "_OK", ("OK", "OK")),
        ("&File", "ファイル(&F)", ("File", "ファイル")),
        ("no file_name", "pas de nom_fichier", None),
        ("no _start", "pas de _start", None),
        ("back up as X_orig", "sauver en X_orig", None),
        ("Needs _gp", "Il faut _gp", None),
        ("e_shoff", "e_shoff", None),
        ("_start", "_start", None),
        ("Page_Up", "Bild_auf", None),
        ("Q&A", "Q&R", None),
        ("Cut &amp; paste", "Couper &amp; coller", None),
        ("Cut & paste", "Couper & coller", None),
    ],
)
def test_accelerators_go_and_identifiers_stay(message, translation, expected):
    assert list(split_message_pair(message, translation)) == [expected or (message, translation)]


@pytest.mark.parametrize(
    ("message", "translation", "expected"),
    [
        (
            r"One.\n\nTwo\nmore.\n",
            r"Un.\n\nDeux de plus.\n",
            ["One.\tUn.", "Two more.\tDeux de plus."],
        ),
        (
            r"  -a  all\n  -b  be\n        brief",
            r"  -a  tout\n  -b  bref",
            ["all\ttout", "be brief\tbref"],
        ),
        (
            r"Name: %s\nSize: %d",
            r"Nom : %s\nTaille : %d",
            ["Name: %s\tNom : %s", "Size: %d\tTaille : %d"],
        ),
        (r"a red\ncar", r"une voiture\nrouge", ["a red car\tune voiture rouge"]),
        (r"-a  x\n-b  y", r"-b  y\n-a  x", ["-a x -b y\t-b y -a x"]),
        (r"One.\nTwo.", r"Un et deux.", ["One. Two.\tUn et deux."]),
    ],
    ids=range(6),
)
def test_messages_are_split_where_both_sides_split_alike(message, translation, expected):
    assert pairs(po((message, translation)), "a.po") == expected
