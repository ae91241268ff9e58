import pytest

from bot.chat.steady_time import SteadyTime

YEAR = 365 * 86400
wrong_by = pytest.mark.parametrize("error", [YEAR, -YEAR, 300, -300])


class Machine:
    def __init__(self, error=0):
        self.true, self.error, self.awake = 1_800_000_000, error, 0
        self.time = SteadyTime(lambda: self.true + self.error, lambda: self.awake)
        self.check()

    def check(self):
        return self.time.check(self.true)

    def run(self, seconds):
        self.true += seconds
        self.awake += seconds


@wrong_by
@pytest.mark.parametrize("discord_answers", [True, False])
def test_a_clock_that_is_wrong_for_a_while_changes_nothing(error, discord_answers):
    machine = Machine()
    for machine.error in (error, error, 0, 0):
        machine.run(300)
        assert machine.time.now() == machine.true
        if discord_answers:
            assert machine.check() == 0
    assert machine.time.doubted != discord_answers


@wrong_by
def test_a_clock_that_starts_wrong_is_never_believed(error):
    machine = Machine(error)
    assert machine.time.now() == machine.true
    machine.run(600)
    machine.error = 0
    assert (machine.time.now(), machine.check(), machine.time.doubted) == (machine.true, 0, False)


def test_a_sleep_is_believed_once_discord_confirms_it():
    machine = Machine()
    machine.true += 7200
    assert machine.time.doubted
    assert (machine.check(), machine.time.now()) == (7200, machine.true)


def test_a_clock_that_is_not_in_doubt_ignores_a_late_answer():
    machine = Machine()
    assert (machine.time.check(machine.true - 600), machine.time.now()) == (0, machine.true)
