import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.text.nbest import parse_entry, read_nbest_lists
from tests.commands import write


@pytest.mark.parametrize(
    "line", ["0 ||| a b ||| lm= -1 tm= 2 3 ||| -0.4100 ||| 0-0", "3 |||  ||| nmt= 0 ||| 0.0000"]
)
def test_round_trip(line):
    assert str(parse_entry(line)) == line


def test_unsorted_lists_are_refused():
    with pytest.raises(NmtkitError, match="line 2: the ids go down"):
        list(read_nbest_lists(Reader(write("n", "1 ||| a ||| f ||| 0\n0 ||| a ||| f ||| 0\n"))))


@given(st.lists(st.sampled_from(["0", "-1", "nan", "1e999", "²", "a", "", "|||", "9" * 5000])))
def test_any_line_gives_an_entry_or_a_message(fields):
    try:
        entry = parse_entry(" ||| ".join(fields))
    except LineError as error:
        assert len(str(error)) < 200
    else:
        assert parse_entry(str(entry)).sentence == entry.sentence >= 0
