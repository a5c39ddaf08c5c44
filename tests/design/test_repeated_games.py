"""Bots that play one game over and over must not pass for a sure result."""

import explorer
from explorer import Game, Move, State, decision, option


class Ladder(Game):
    """The seats are even, but for a tie, which Red wins. Bots that always take the most tie."""

    luck = option(False, "A die is thrown first, to no effect.")

    def setup(self):
        s = State(scores=[0, 0])
        if self.luck:
            s.roll(lambda s, die: None)
        for seat in (0, 1) * 8:
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn", [int(s.scores[1] > s.scores[0])]))
        return s

    @decision("climb")
    def turn(self, s, seat):
        """Climb up to 40 rungs."""
        return [Move("climb", rungs) for rungs in range(1, 41)]

    def climb(self, s, seat, rungs):
        s.scores[seat] += rungs

    def bots(self):
        return {"most": lambda view, rng: "climb 40"}


def test_a_simulation_says_that_its_games_were_one():
    same = "played the very same game 12 times"
    assert same in explorer.simulate(Ladder, 12, "most", jobs=1).conclusion
    assert same in explorer.compare(Ladder(), Ladder(), 12, "most", jobs=1).conclusion
    assert "same game" not in explorer.simulate(Ladder, 12, "random", jobs=1).conclusion
    assert "same game" not in explorer.simulate(Ladder(luck=True), 12, "most", jobs=1).conclusion


def test_a_report_varies_the_openings_and_says_so():
    report = explorer.report(Ladder, games=300, parts=["seats"], jobs=1)
    assert 1 / 2 + 1 / 80 in report["seats"]["Red"]  # the first moves tie once in 40
    assert "most after 2 random moves" in report["seats"].basis
    assert "begins with 2 random moves" in " ".join(str(report).split())


def test_an_edge_stops_at_what_is_possible():
    run = explorer.simulate(Ladder, 12, "most", jobs=1)
    assert run.edge(0).high == 0.5 and run.edge(1).low == -0.5
    assert "to +50.0)" in run.conclusion
