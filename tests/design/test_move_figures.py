"""The figures of restricted play, in a game whose every line can be counted."""

from explorer import Game, Move, State, decision
from tests.design.quick import report_on


class Commute(Game):
    """Walk three days at 2 coins a day. On the fourth a ride costs 1."""

    players, lowest_wins, score_name = 1, True, "coins"

    def setup(self):
        s = State(scores=[0])
        for day in range(4):
            s.ask(0, self.turn, day)
        s.then(lambda s: s.end("turn", [0]))
        return s

    @decision("travel")
    def turn(self, s, seat, day):
        """Walk or, on the last day, ride."""
        return [Move("walk"), *[Move("ride")] * (day == 3)]

    def walk(self, s, seat):
        s.scores[0] += 2

    def ride(self, s, seat):
        s.scores[0] += 1


def moves(game):
    return report_on(game, lambda view, rng: view.legal()[-1], parts="moves", games=20)["moves"]


def test_a_move_is_taken_at_a_share_of_all_the_decisions_that_allow_it():
    part = moves(Commute)
    assert part["“walk” taken"].value == 3 / 4 and part["“ride” taken"].value == 1
    notes = {figure.name: figure.note for figure in part.figures}
    assert "; 0% of the" in notes["“walk” taken"] and "%" not in notes["“ride” taken"]


def test_a_change_in_score_has_its_unit_and_its_own_sign():
    part = moves(Commute)
    assert part["Never “ride”"].value == 2 - 1
    (line,) = (figure for figure in part.figures if figure.name == "Never “ride”")
    assert line.amount == "+1.00 coins" and line.note == "hurts"
    dominant = next(finding for finding in part.findings if finding.about == "ride")
    assert "never taking it changes a player's score by +1.00 coins" in dominant.text
