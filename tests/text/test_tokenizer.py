import subprocess
import sys
import unicodedata
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacremoses import MosesDetokenizer, MosesTokenizer, NonbreakingPrefixes

from nmtkit.errors import LineError
from nmtkit.text.languages import validate_language as checked_code
from nmtkit.text.moses import MosesRules, make_exact_tokenizer
from nmtkit.text.records import MAX_WORD, RESERVED, check_word, split_tokens
from nmtkit.text.tokenizer import Detokenizer, Tokenizer
from tests.commands import demo, pipe, refusal, run

PIECES = [*"aAé5 .,'\"’“”-@&|<>()%$:?/\xa0", " ", " ", "Mr.", "No.", "...", "<eps>", "n't", "l'"]
texts = st.lists(st.sampled_from([*PIECES, "DOTMULTI", "\u0301", "\u200d", "@@"])).map("".join)
languages = st.sampled_from(["en", "fr", "de", "ko"])
COMMON = [*"aAé5..,'`\"-([)%$:?’„“…", "Mr", "No", "pp", "bzw", "s"]
common_words = st.lists(st.sampled_from(COMMON), min_size=1, max_size=6).map("".join)
load_rules = cache(MosesRules)


@cache
def make_tokenizers(language):
    kinds = Tokenizer, Detokenizer, make_exact_tokenizer, MosesTokenizer
    return [kind(language) for kind in kinds]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "L’amitié, c'est l'été."),
        ("en", "“Go!” she said."),
        ("en", "He said \"it's fine\", didn't he?"),
        ("de", "Er sagte: „Komm!“ und ging."),
        ("en", "Meet at 12:30, or see https://example.org/a?b=1&c=2."),
        ("en", "Write to a.b@example.org (today)."),
        ("en", "Hello {name}, you have %d files in %(place)s."),
        ("en", "Type &amp; or DOTMULTI or <eps> or a|b."),
        ("en", "It costs $5.50 and/or 10%."),
        ("en", "foo@@ bar @@"),
        ("es", "¿Qué pasa? ¡Nada!"),
        ("th", "น้ำ ที่นี่"),
        ("en", "A family 👨\u200d👩\u200d👧 and soft\xadware."),
        ("fa", "می\u200cخواهم"),
        ("ko", "나는 학교에 간다."),
    ],
)
def test_text_comes_back(language, text):
    tokenize, detokenize, *_ = make_tokenizers(language)
    assert detokenize(tokenize(text)) == text


def test_ordinary_text_gets_moses_tokens():
    text = "The man's dog (a \"big\" one) isn't here, Mr. Smith."
    assert make_tokenizers("en")[0](text) == MosesTokenizer("en").tokenize(text, return_str=True)


def test_decomposed_accents_come_back_composed():
    text = unicodedata.normalize("NFD", "Herr Müller.\n")
    assert pipe(text, "tokenize -l de", "detokenize -l de") == "Herr Müller.\n"


@given(languages, texts)
def test_nothing_is_lost_and_nothing_reads_as_markup(language, text):
    tokenize, detokenize, *_ = make_tokenizers(language)
    cut = tokenize(text)
    assert not any(t.endswith("@@") or t in RESERVED or "|" in t for t in split_tokens(cut))
    assert "".join(detokenize(cut).split()) == "".join(unicodedata.normalize("NFC", text).split())


@given(languages, texts)
def test_moses_mode_is_sacremoses(language, text):
    *_, exact, library = make_tokenizers(language)
    assert exact(text) == library.tokenize(text, return_str=True)


@pytest.mark.parametrize("language", ["en", "fr", "de", "it", "ko"])
def test_the_usual_punctuation_is_cut_and_joined_as_sacremoses_does(language):
    tokenize, detokenize, _, library = make_tokenizers(language)
    joiner = MosesDetokenizer(language)
    for word, mark, after in product(["dog", "Mr", "No", "bzw", "t-shirt"], ["", *".,;:!?"], "aA1"):
        cut = library.tokenize(f"{word}{mark} {after}")
        assert tokenize(f"{word}{mark} {after}").split() == cut
        assert detokenize(" ".join(cut)) == joiner.detokenize(cut)
    assert detokenize("l&apos; eau") == joiner.detokenize(["l&apos;", "eau"])


def test_every_abbreviation_of_sacremoses_keeps_its_full_stop():
    lists = NonbreakingPrefixes()
    for language in set(lists.available_langs.values()):
        rules = MosesRules(language)
        for word in {line.split()[0] for line in lists.words(language) if line.isascii()}:
            for context in "0A":
                cut = rules.tokenizer.tokenize(f"A {word}. {context}", escape=False)[1:-1]
                assert rules.cut_word(f"{word}.", context) == cut


@given(st.sampled_from(["en", "fr", "it", "ga", "de"]), common_words, st.sampled_from("aA0"))
def test_common_words_are_cut_and_attached_as_by_the_library(language, word, context):
    rules = load_rules(language)
    cut = rules.tokenizer.tokenize(f"A {word} {context}", escape=False)[1:-1]
    assert rules.cut_word(word, context) == cut
    for token in {word, *cut} - {"@-@"}:
        joined = rules.detokenizer.detokenize(["a", token, "a"], unescape=False)
        assert rules.find_attachment(token) == (joined[1] != " ", joined[-2] != " ")


def test_each_common_character_is_classed_as_by_the_library():
    rules = load_rules("en")
    for character in [*map(chr, range(0x21, 0x7F)), *map(chr, range(0xA1, 0x100)), *"Œœǂ"]:
        for word in f"a{character}a", f"a'{character}", f"a.{character}.":
            cut = rules.tokenizer.tokenize(f"A {word} A", escape=False)[1:-1]
            assert rules.cut_word(word, "A") == cut
        assert (rules.classify_context(character) == "a") == rules.tokenizer.islower(character)
        assert rules.is_currency(character) == (character in rules.detokenizer.IsSc)


def test_common_text_does_not_load_sacremoses():
    program = """import sys, nmtkit.translate.translator
from nmtkit.text.tokenizer import Detokenizer, Tokenizer
print(Detokenizer("fr")(Tokenizer("en")(sys.argv[1])), "sacremoses" in sys.modules)"""
    text = 'Yes, Mr. Lévy (a "T-Shirt" fan) pays $1,000... or not.'
    found = subprocess.check_output([sys.executable, "-c", program, text], text=True)
    assert found == f"{text} False\n"


def test_moses_commands_are_sacremoses():
    lines = ["L’amitié à 12:30.", "", "“Go!” she said &amp; left."]
    cut = [MosesTokenizer("en").tokenize(line, return_str=True) for line in lines]
    assert run("tokenize --moses -l en", stdin="\n".join(lines)).lines == cut
    joined = [MosesDetokenizer("en").detokenize(line.split()) for line in cut]
    assert run("detokenize --moses -l en", stdin="\n".join(cut)).lines == joined


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        *((code, "am 3. Mai", "am 3. Mai") for code in ("DE", "deu", "de-DE")),
        *((code, "학교에 간다.", "학교에 간다 .") for code in ("ko", "kor", "ko-KR")),
        ("en", "on 3. May", "on 3 . May"),
    ],
)
def test_language_codes(code, text, expected):
    assert run("tokenize -l", code, stdin=text).lines == [expected]


def test_three_letter_codes():
    codes = "tur ara ukr cmn tgl tl twi yue fil-PH und"
    assert " ".join(map(checked_code, codes.split())) == "tr ar uk zh tl tl tw yue tl und"


@pytest.mark.parametrize("unit", ["b", "a&", "&", "é'"])
def test_the_limit_of_a_word_counts_the_characters_typed(unit):
    tokenize, detokenize, exact, _ = make_tokenizers("en")
    word = (unit * MAX_WORD)[:MAX_WORD]
    check_word(max(split_tokens(tokenize(word)), key=len))  # as BPE does
    assert detokenize(tokenize(word)) == word
    for function in tokenize, exact:
        with pytest.raises(LineError, match="4,096"):
            function(word + "b")


def test_an_unknown_language_is_refused():
    assert "unknown language 'xx'" in run("tokenize -l xx", status=2).err


def test_columns_must_fit_the_languages():
    assert "line 2: 3 columns" in refusal("tokenize -l en,fr", stdin="a\tb\na\tb\tc\n")
    assert "two languages" in refusal("tokenize -l en", stdin="a\tb\n")


def test_workers_keep_the_order_and_the_line_numbers():
    text = demo("train.es") * 3
    assert pipe(text, "tokenize -l es --threads 2") == pipe(text, "tokenize -l es")
    assert "line 18001" in refusal("tokenize -l es --threads 2", stdin=text + "a\tb\n")


@pytest.mark.parametrize("line", ["in an adult'", "about 5,", "he said.' "])
def test_moses_at_the_end_of_a_line(line):
    assert make_exact_tokenizer("en")(line) == MosesTokenizer("en").tokenize(line, return_str=True)
