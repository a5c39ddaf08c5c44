"""An error names the code that raised it, and its line."""

import pytest

import explorer

SOURCE = '''from explorer import Game, Move, State, decision


class Steps(Game):
    """Take three steps."""

    def setup(self):
        s = State(steps=0)
        s.ask(0, self.turn)
        return s

    @decision("step")
    def turn(self, s, seat):
        """Walk or run."""
        return [Move("go", "walk"), Move("go", "run")]

    def go(self, s, seat, pace):
        s.steps += 1
        if s.steps == 3:
            s.end("turn", [seat])
        else:
            s.ask(1 - seat, self.turn)
'''
ENDING = 's.end("turn", [seat])', 's.end("turn", [s.best])'
LISTING = '"run")]', '"run")][: s.most]'


@pytest.fixture
def broken(tmp_path):
    def write(old="", new=""):
        (tmp_path / "steps.py").write_text(SOURCE.replace(old, new))
        return str(tmp_path / "steps.py")

    return write


def message(run, *args, jobs=1):
    with pytest.raises(explorer.SimulationError) as caught:
        run(*args, jobs=jobs)
    return str(caught.value)


@pytest.mark.parametrize(
    ("run", "jobs"), [(explorer.simulate, 1), (explorer.simulate, 2), (explorer.learn, 1)]
)
def test_an_error_in_the_rules_has_its_file_and_line(broken, run, jobs):
    told = message(run, broken(*ENDING), 4, jobs=jobs)
    assert "rules raised AttributeError" in told
    assert told.endswith(f"\nsteps.py, line 20, in go:\n    {ENDING[1]}")


def test_a_bot_is_not_blamed_for_the_rules_that_it_runs(broken):
    told = message(explorer.simulate, broken(*ENDING), 4, "search:20")
    assert "In a move that Red's bot search:20 was trying out, the rules raised Attr" in told
    assert "steps.py, line 20" in told
    told = message(explorer.simulate, broken(*LISTING), 4, "random")
    assert "step 0: The rules raised AttributeError" in told and "steps.py, line 15" in told


def test_a_bot_is_blamed_for_its_own_slip(broken):
    def careless(view, rng):
        view.imagine({}).apply(None)

    told = message(explorer.simulate, broken(), 4, careless)
    assert "Red's bot careless raised" in told and "view.imagine({}).apply(None)" in told
