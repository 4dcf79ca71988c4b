import sys
from pathlib import Path

import pytest

from nmtkit.align import fast_align
from tests.commands import refusal, run, write

PAIRS = "a ||| <eps>\tx\xa0y z\n\tlonely\nb\tw\n"


def write_fake_program(body):
    """Write a fake fast_align, whose `body` finds its input in `lines`. Return its environment."""
    head = f"#!{sys.executable}\nimport os, sys\nlines = open(sys.argv[2]).readlines()\n"
    write("fake", head + body).chmod(0o755)
    return {"FAST_ALIGN": str(Path("fake").absolute())}


def test_it_sees_only_ids_whole_pairs_and_one_thread():
    env = write_fake_program(
        "open('seen', 'w').write(os.environ['OMP_NUM_THREADS'] + '\\n' + ''.join(lines))\n"
        "print('0-0\\n' * len(lines), end='')"
    )
    result = run("align", stdin=PAIRS, env=env)
    assert result.lines == ["a ||| <eps>\tx\xa0y z\t0-0", "\tlonely\t", "b\tw\t0-0"]
    assert Path("seen").read_text() == "1\n1 2 3 ||| 4 5\n7 ||| 8\n"
    assert "aligning with fast_align" in result.err


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("", "wrote 0 lines for 2 pairs"),
        ("print('0-0\\n0-', end='')", "wrote 1 lines"),
        ("os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("sys.exit('no luck')", "status 1: 'no luck'"),
        ("print('0-0\\n0-0')", "did not write its table"),
    ],
)
def test_failures_are_named_and_leave_nothing(body, message):
    assert message in refusal(
        "align -o out --save-model table", stdin=PAIRS, env=write_fake_program(body)
    )
    assert [path.name for path in Path().iterdir()] == ["fake"]


def test_impossible_links():
    env = write_fake_program("print('0-0\\n5-5')")
    assert "impossible" in refusal("align", stdin=PAIRS, env=env)


def test_a_missing_program():
    assert "not a program" in refusal("align", stdin=PAIRS, env={"FAST_ALIGN": "nowhere"})
    bare = {"PATH": "/nowhere", "FAST_ALIGN": ""}
    assert "not on PATH" in refusal("align --backend fast_align", stdin=PAIRS, env=bare)
    assert "builtin" in run("align", stdin=PAIRS, env=bare).err


@pytest.mark.skipif(not fast_align.find_program(), reason="fast_align is not installed")
def test_the_real_program(data):
    text = PAIRS + (data / "valid.bpe").read_text()
    learned = run("align --links-only --save-model table", stdin=text)
    assert learned.lines[1] == "" and all(learned.lines[3:]) and len(learned.lines) == 203
    again = run("align --links-only --model table", stdin=text)
    assert again.out == learned.out and "fast_align" in again.err
