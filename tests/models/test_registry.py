from tests.commands import SEED, refusal, run, write
from tests.models.toy import register


def test_a_new_architecture_is_one_class_and_one_entry():
    pairs = write("pairs", "uno\tone\ndos\ttwo\n" * 8)
    options = "--arch toy --embedding 8 --hidden 16 --max-steps 60 --learning-rate 0.03 -o m"
    assert "will need torch" in run(f"train --seed {SEED}", options, pairs, before=register).err
    assert run("decode -m m", stdin="dos\nuno\n", before=register).lines == ["two", "one"]
    assert "arch must be one of" in refusal("decode -m m")


def test_a_shape_must_suit_its_architecture():
    for options, reason in {
        "--arch attention --hidden 9": "must be even",
        "--arch eager-window --layers 1": "at least 2 layers",
        "--reverse": "cannot reverse",
        "--set dropout=2": "dropout: expected float <= 0.9",
    }.items():
        assert reason in run("train -o m", options, status=2).err
