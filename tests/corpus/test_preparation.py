from pathlib import Path

from tests.commands import refusal, run, write


def test_clean_says_what_it_dropped():
    lines = ["a b\tc", "\tx", "a b c d e f\tx y z", "aa bb cc dd\tx", "Held out!\tx y", "a b\tc"]
    write("test.tsv", "held out\tother\n")
    result = run(
        "clean --max-length 5 --max-ratio 3 --exclude test.tsv --unique", stdin="\n".join(lines)
    )
    assert result.lines == ["a b\tc"]
    for reason in ("kept 1 of 6", "blank side", "longer than 5", "ratio", "excluded", "repeated"):
        assert reason in result.err


def sets(lines, seed=1):
    run(f"split --valid 10 --test 5 --seed {seed} -o sets", stdin="\n".join(lines))
    return [Path(f"sets/{p}.tsv").read_text().splitlines() for p in ("train", "valid", "test")]


def test_split_leaks_no_source():
    lines = [f"{form}\tt{i}" for i in range(100) for form in (f"s{i}.", f"S{i}!", f"s{i}.")]
    parts = sets(lines)
    assert list(map(len, parts)) == [85 * 3, 10, 5]
    sources = [{line.split("\t")[1] for line in part} for part in parts]
    assert len(set.union(*sources)) == sum(map(len, sources)) == 100
    assert sets(lines) == parts != sets(lines, seed=2)


def test_split_needs_enough_sources():
    assert "too few" in refusal("split -o sets", stdin="a\tb\n")
    assert not Path("sets").exists()
