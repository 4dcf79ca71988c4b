import pytest

from nmtkit.models.settings import Recipe
from nmtkit.training.job import choose_preset
from nmtkit.training.loop.run import Schedule, TrainingPosition


def test_a_budget_warms_up_holds_and_decays():
    schedule = Schedule(Recipe(learning_rate=1.0, max_seconds=100), 10)
    rates = [schedule.compute_rate(TrainingPosition(seconds=s)) for s in (1, 2, 10, 100)]
    assert rates == pytest.approx([0.5, 1, 1, 0])
    assert (
        0
        < schedule.compute_rate(TrainingPosition(seconds=90))
        < schedule.compute_rate(TrainingPosition(seconds=70))
        < 1
    )


def test_the_eager_paper_halves_on_plateaus_after_step_200_000():
    schedule, at, rates = (
        Schedule(choose_preset("eager", "paper", {}).recipe, 10),
        TrainingPosition(),
        [],
    )
    for at.step, loss in ((6500, 3.0), (13_000, 3.1), (201_500, 3.1), (208_000, 2.0)):
        assert schedule.is_validation_due(at)
        schedule.record_validation(at, loss)
        rates.append(schedule.compute_rate(at))
    assert rates == [20, 20, 10, 10] and at.best_step == 208_000


def test_the_seq2seq_paper_halves_every_half_epoch_after_the_fifth():
    schedule = Schedule(choose_preset("seq2seq", "paper", {}).recipe, 10)
    assert [schedule.compute_rate(TrainingPosition(epochs=e)) for e in (0, 4.9, 5.1, 5.6)] == [
        0.7,
        0.7,
        0.35,
        0.175,
    ]
    assert schedule.find_stop_reason(TrainingPosition(epochs=7.5)) == "budget"
