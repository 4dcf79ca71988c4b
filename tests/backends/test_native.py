"""How the native backend reads and writes sentences, with a small config and no network."""

import re
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.backends.base import DecodeOptions
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.backends.native.reading import SentenceReader
from nmtkit.backends.native.writing import SentenceWriter
from nmtkit.io.reader import Reader
from nmtkit.markup import masking
from nmtkit.markup.segment import flatten_segment, list_spans
from nmtkit.models.config import ModelConfig, guess_profile
from nmtkit.models.profile import Profile
from nmtkit.models.settings import Decoding, NetworkShape
from nmtkit.models.vocabulary import Vocabulary
from nmtkit.segment.sentences import Segmenter, Sentence
from nmtkit.text import bpe
from nmtkit.text.records import PLACEHOLDERS
from nmtkit.text.tokenizer import Tokenizer
from nmtkit.training.profile.measure import measure_profile

ENGLISH = """A dog runs.
Two dogs sit on a child's hand in the U.S.
A man lives on the white house with 30 books and two "good" dogs.
The man sits in the White House, he said."""
CHINESE = "无法打开文件。\n无法创建目录。\n文件不存在！\n请访问目录获取帮助。"


def config_of(text, language, folder):
    lines = list(map(Tokenizer(language), text.splitlines() * 5))
    (folder / "text").write_text("\n".join(lines))
    codes = "\n".join(bpe.learn(Reader(folder / "text"), 1000))
    sources = [bpe.BpeSegmenter(codes)(line).split() for line in lines]
    letters = {letter + end for letter in set(text) - set(" \n'\"") for end in ("", "@@")}
    words = sorted(letters.union(*sources))
    names = [name for names in PLACEHOLDERS.values() for name in names]
    vocabulary = Vocabulary.from_counts(words, [1] * len(words), [1] * len(words), names)
    profile = replace(measure_profile([(source, source) for source in sources], []), boundaries={})
    shape = NetworkShape("adaptive", 8, 8, 2)
    return ModelConfig(shape, vocabulary, Decoding(), (language, "fr"), codes, 20, (), {}, profile)


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return Preprocessor(config_of(ENGLISH, "en", tmp_path_factory.mktemp("en")))


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    return Preprocessor(config_of(CHINESE, "zh", tmp_path_factory.mktemp("zh")))


def sentences(preprocessor, text, look_ahead=False):
    pieces = Segmenter(preprocessor.languages[0], preprocessor).split_line((text,), look_ahead)
    requests = [piece for piece in pieces if isinstance(piece, Sentence)]
    read = (SentenceReader(preprocessor, r, DecodeOptions()).feed(r.words, True) for r in requests)
    return [sentence for found in read for sentence in found if sentence.ids]


def originals(preprocessor, text, look_ahead=False):
    found = sentences(preprocessor, text, look_ahead)
    return [flatten_segment(one.content) for sentence in found for one in sentence.placeholders]


def written(preprocessor, text, translation):
    """What comes out if the model writes these subwords."""
    (sentence,) = sentences(preprocessor, text)
    writer = SentenceWriter(preprocessor, sentence, True)
    words = (preprocessor.subwords.encode_word(word) for word in translation.split())
    writer.write([(token, 99) for word in words for token in word])
    return flatten_segment(writer.close())


def read(preprocessor, text):
    decode = preprocessor.config.vocabulary.decode
    return [bpe.join(decode(sentence.ids)) for sentence in sentences(preprocessor, text)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A dog runs. a man sits.", 2),
        ("A man lives in the U.S. Two dogs sit.", 2),
        ("A dog runs! a man sits? 30 dogs sit.", 3),
        ('"A dog runs." "A man sits."', 2),
        ("A DOG RUNS. A MAN SITS.", 2),
        ("A man lives on Mt. Fuji with approx. 30 books.", 1),
        ("Mr. White and Dr. J. Smith sit, e.g. on books etc. and dogs.", 1),
        ("A man lives in the U.S. Senate.", 1),
        ('"A dog runs?" he said.', 1),
        ("A... dog runs… a man sits.", 2),
        ("A dog runs on Main St. The man sits.", 2),
        ("A MAN SITS ON MT. FUJI.", 1),
        ("A man sits ? on books.", 1),
        ("Dogs (*.txt);;Books (*)", 2),
    ],
)
def test_sentence_ends(english, text, count):
    assert len(sentences(english, text)) == count


def test_typography_is_that_of_the_corpus(english):
    plain = read(english, """A child's "good" dog runs...""")
    assert read(english, "A child’s “good” d\u00adog runs…") == plain


def test_a_number_is_one_or_many(english):
    assert read(english, "30 dogs and 1 000 books") == ["<number1> dogs and <number2> books"]
    assert read(english, "A 7-dog house") == ["A <number1> dog house"]


def test_a_name_in_an_ordinary_sentence_keeps_its_capitals(english):
    assert read(english, "The White House lives on.") == ["The White House lives on ."]
    assert read(english, "The Man Sits In The Dog House.")[0].startswith("The man sits in the dog")


def test_a_subword_that_the_vocabulary_lacks_is_split(english):
    subwords = bpe.BpeSegmenter(english.config.codes)("book dol").split()
    assert not set(subwords) <= set(english.config.vocabulary.tokens)
    assert (
        bpe.join(english.config.vocabulary.decode(english.subwords.encode(subwords))) == "book dol"
    )
    assert read(english, "A book dol") == ["A book dol"]


def test_a_version_1_model_reads_stand_ins(english):
    tokens = english.config.vocabulary.tokens
    words = [token for token in tokens if not token.startswith("<")]
    vocabulary = Vocabulary.from_counts(words, [1] * len(words), [1] * len(words))
    config = replace(
        english.config,
        vocabulary=vocabulary,
        stand_ins=("30", "house"),
        profile=guess_profile(Profile(), vocabulary),
    )
    older, text = Preprocessor(config), "A dog runs on 7 {x} and 12."
    assert read(older, text) == ["A dog runs on 30 and 30 ."]
    assert len(sentences(older, "A man lives in the U.S. A dog runs.")) == 2
    assert read(older, "A {x} runs on 7") == ["A house runs on 30"]
    assert written(older, "A {x} runs on 7", "30 dogs and house") == "7 dogs and {x}"


@pytest.mark.parametrize(
    "thing",
    [
        r"C:\Program Files (x86)\My App\a.txt",
        r"C:\Documents and Settings\Ann Lee\My Documents",
        r"C:\Program Files",
        r"D:\my books\Old Dog 2.pdf",
        r"\\server\share\old books\a.txt",
        r"%APPDATA%\My App",
        r"C:\temp",
        *("github.com/user/repo", "s3://bucket/data", "git+ssh://host", "src/main/files"),
        *("B<--force>", "C<git add>", ":package:", ":func:`open`", "``make all``", "argv[0]"),
        *("%[1]s", "%<name>s", "%q#T", "%0:s", "{0:dd MMM yyyy}", "{day, date, short}"),
        *("`find . -name old | head`", "{{ user | title }}", "`a   b`", "`%s'", "(*.png *.jpg)"),
        *("<file>", "<file name>", "<revision-range>", "<FILE>", "<src>:<dst>"),
    ],
)
def test_what_is_not_plainly_words_is_one_span(english, thing):
    for text in ("A dog runs on {}.", "{} sits on the house, and a\\b", 'A man sits on "{}" and'):
        (sentence,) = sentences(english, text.format(thing))
        assert flatten_segment(sentence.placeholders[0].content) == thing and not sentence.tags


def test_a_path_ends_where_it_may(english):
    assert originals(english, r"A dog on C:\a and D:\b runs") == [r"C:\a", r"D:\b"]
    assert originals(english, r"A dog on C:\a. The\b runs")[0] == r"C:\a"
    assert originals(english, r'A dog on "C:\a\my old books" runs') == [r"C:\a\my old books"]


@pytest.mark.parametrize(
    "text",
    [
        "A <note> dog runs. A man </note> sits.",
        "<note> A dog runs. </note>",
        "A <Note> dog </note> runs.",
        "A <name>dog</name> runs <br> on <x/> the <v Ann> house <b> and <para>books",
    ],
)
def test_a_tag_is_no_argument(english, text):
    assert not any(sentence.placeholders for sentence in sentences(english, text))


def test_a_whole_line_shows_a_closing_tag_however_far(english):
    text = "A <note> dog" + " and a man" * 10 + " </note> sit on <file>."
    (sentence,) = sentences(english, text, look_ahead=True)
    assert [flatten_segment(tag.content) for tag in sentence.tags] == ["<note>", "</note>"]
    assert originals(english, text, look_ahead=True) == ["<file>"]


def test_no_mark_is_made_up(english):
    starred = Preprocessor(replace(english.config, vocabulary=with_token(english, "*dogs*")))
    assert written(starred, "Two dogs", "Two *dogs*") == "Two dogs"


def with_token(preprocessor, token):
    words = [
        *preprocessor.config.vocabulary.tokens[preprocessor.config.vocabulary.first_word :],
        token,
    ]
    words.remove("<unk>")
    return Vocabulary.from_counts(words, [1] * len(words), [1] * len(words))


def test_a_contraction_leaves_no_stump(english):
    assert read(english, "A dog isn't") == read(english, "A dog is not")
    assert read(english, "A dog won’t") == read(english, "A dog will not")


@pytest.mark.parametrize(
    ("text", "translation", "expected"),
    [
        ("A man sits on Books", "A man on books", "A man on Books"),
        ("A Man Sits On Books", "A man on books", "A man on books"),
        ("Two dogs sit", '" dogs " sit', '"Dogs" sit'),
        ("two dogs sit", "Two dogs", "two dogs"),
    ],
)
def test_capitals_follow_the_source(english, text, translation, expected):
    assert written(english, text, translation.replace('"', "&quot;")) == expected


def test_text_without_spaces(chinese):
    assert len(sentences(chinese, "无法打开文件。无法创建目录。文件不存在！")) == 3
    found = originals(chinese, "请访问https://example.org/help获取{name}帮助鰯。")
    assert found == ["https://example.org/help", "{name}", "鰯"]


@given(st.text(alphabet=sorted(set(CHINESE) - set("\n。！")), min_size=1, max_size=20))
def test_unspaced_text_is_read_in_parts_as_it_would_be_whole(chinese, text):
    assert sentences(chinese, text)[0].ids == chinese.encode(text, 0)


@given(
    st.from_regex(
        r"[(\"]?[wWaCé文ℹ]{1,4}(['’-][aAsℹ]{1,2}){0,2}[)\"]?[.,;:!?]{0,2}", fullmatch=True
    )
)
def test_the_patterns_find_nothing_in_an_ordinary_word(word):
    quick = masking.guess_spans(word)
    with mock.patch.object(masking, "ORDINARY", re.compile("")):
        assert list_spans(masking.guess_spans(word)) == list_spans(quick)


def test_it_is_read_before_its_end(chinese):
    chunks = Segmenter("zh", chinese).scanner.chunker.cut("目录无法")
    assert [chunk.text for chunk in chunks] == ["目录", "无法"]
