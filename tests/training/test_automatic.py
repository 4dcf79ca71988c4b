import json

from nmtkit.models.registry import ARCHITECTURES
from nmtkit.training.automatic import choose_sizes_and_dropout
from tests.commands import run

PRESET = ARCHITECTURES["adaptive"].presets["default"]("adaptive")
CAPTIONS, TALKS, QUARTER_HOUR = 450e3, 3.6e6, 8.1e6  # target tokens


def test_dropout_follows_the_epochs():
    many, few = (
        choose_sizes_and_dropout(PRESET, size, QUARTER_HOUR, True) for size in (CAPTIONS, TALKS)
    )
    assert many["dropout"] >= 0.15 and few["dropout"] <= 0.02
    assert many["hidden"] == few["hidden"] == PRESET.shape.hidden


def test_the_network_grows_only_with_both_time_and_data():
    small, large = (
        choose_sizes_and_dropout(PRESET, size, 4 * QUARTER_HOUR, True) for size in (CAPTIONS, TALKS)
    )
    assert small["hidden"] == PRESET.shape.hidden < large["hidden"]


def test_the_users_options_win(data):
    command = "train --arch attention --max-steps 2 --hidden 16 --embedding 8 --set dropout=0.4"
    run(command, "-o m", data / "valid.bpe")
    found = json.loads(run("info --json m").out)
    assert (found["dropout"], found["hidden"], found["input_dropout"]) == (0.4, 16, 0)
