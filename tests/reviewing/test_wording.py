"""The words of hints and reviews, in small games whose best moves are plain."""

from click.testing import CliRunner

import explorer
from explorer import Game, Move, State, decision
from explorer.cli import main
from explorer.coach.reviewing.judging import exact_reason, finished
from explorer.coach.reviewing.solver import solution_for


class Raiders(Game):
    """Red robs one of the others, and the richest wins."""

    players = 3
    sides = [(0,), (1, 2)]

    def setup(self):
        s = State(scores=[2, 1, 3])
        s.ask(0, self.turn)
        return s

    @decision("rob someone")
    def turn(self, s, seat):
        """Take another's coins."""
        return [Move("rob", 1), Move("rob", 2)]

    def rob(self, s, seat, victim):
        s.scores[seat], s.scores[victim] = s.scores[seat] + s.scores[victim], 0
        s.end("turn", [0] if victim == 2 else [1, 2])


def test_a_hint_and_a_review_call_a_seat_by_its_colour():
    t = Raiders().start(0)
    assert explorer.hint(t.view(0)).text == "Play `rob Yellow`. `rob Yellow` wins at once."
    t.play("rob 1")
    (mistake,) = explorer.review(t, 0, jobs=1).mistakes
    assert mistake.text.startswith("`rob Yellow` was better than `rob Blue`.")
    assert "rob 1" not in mistake.text and mistake.better == "rob 2"


class Stall(Game):
    """One prize is on sale. A turn begins with a wage, and ends with a pass."""

    def setup(self):
        s = State(scores=[0, 0], sold=False)
        s.then(self.begin, 0)
        s.then(self.begin, 1)
        s.then(lambda s: s.end("turn", [s.scores.index(max(s.scores))]))
        return s

    def begin(self, s, seat):
        s.say("turn", "{seat} earns a wage.", seat=seat)
        s.ask(seat, self.turn)

    @decision("buy or pass")
    def turn(self, s, seat):
        """Buy the prize, or pass."""
        return [Move("pass")] + [Move("buy")] * (not s.sold)

    def buy(self, s, seat):
        s.scores[seat], s.sold = 1, True
        s.ask(seat, self.turn)

    def pass_(self, s, seat):
        s.say("turn", "{seat} passes.", seat=seat)


def test_what_comes_either_way_is_no_reason():
    t = Stall().start(0)
    for move in ("pass", "buy", "pass"):
        t.play(move)
    view = explorer.View(t.line()[0].position, 0)
    said = " ".join(finished(exact_reason(view, Move("pass"), Move("buy"), solution_for([view]))))
    assert "On average Red ends with 1.0 points after `buy`" in said and "wage" not in said


def test_an_unknown_bot_in_a_command_is_told_how_to_name_a_function():
    result = CliRunner().invoke(main, ["simulate", "pig", "--bots", "thumb"])
    assert result.exit_code and "file.py:name" in result.output
