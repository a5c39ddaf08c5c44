"""Turn order."""

import pytest

from explorer import Game, Move, State, decision
from explorer.components import Turns, seat_moves
from tests.components.helpers import clicks, drawn, log, played, words


class Ring(Game):
    players, turns = 4, Turns(3)

    def setup(self):
        s = State(scores=[0] * 4, ended=0)
        self.turns.start(s, self.turn, after_round=self.tidy)
        return s

    def tidy(self, s):
        s.ended += 1

    @decision("act")
    def turn(self, s, seat):
        """Do something to the order of play."""
        own = [Move("do", what) for what in ("skip", "reverse", "again", "stop")]
        return [
            *own,
            *seat_moves("oust", self.turns.others(s)),
            *map(Move, ("pass", "last", "win")),
        ]

    def do(self, s, seat, what):
        getattr(self.turns, what)(s)

    def oust(self, s, seat, other):
        self.turns.eliminate(s, other)

    def last(self, s, seat):
        self.turns.stop(s, finish_round=True)

    def win(self, s, seat):
        s.scores[seat] += 1


@pytest.mark.parametrize(
    ("moves", "seats"),
    [
        ("pass, pass, pass, pass", [1, 2, 3, 0]),
        ("do skip, pass, pass, pass", [2, 3, 0, 1]),
        ("pass, do reverse, pass, do skip", [1, 0, 3, 1]),
        ("do again, do again, pass", [0, 0, 1]),
        ("oust Blue, do skip, pass", [2, 0, 2]),
        ("pass, oust Red, pass, pass", [1, 2, 3, 1]),
        ("win, last, pass, pass", [1, 2, 3, None]),
        ("do stop", [None]),
    ],
)
def test_whose_turn_is_next(moves, seats):
    t, asked = played(Ring()), []
    for move in moves.split(", "):
        t.play(move)
        asked.append(t.actor)
    assert asked == seats


def test_the_rounds_are_counted_and_the_best_score_wins():
    t = played(Ring(), "pass", "win", "win", *["pass"] * 8)
    assert (t.view(0).state.round, t.view(0).state.ended, t.outcome) == (3, 2, None)
    t.play("pass")
    assert (t.outcome.winners, t.view(0).state.ended) == ({1, 2}, 3)


def test_the_lowest_score_or_the_last_side_left_wins():
    class Low(Ring):
        lowest_wins = True

    class Teams(Ring):
        sides = [(0, 2), (1, 3)]

    assert played(Low(), "win", "win", "do stop").outcome.winners == {2, 3}
    assert played(Teams(), "oust Blue", "oust Green").outcome.winners == {0, 2}
    assert played(Ring(), "oust Blue", "oust Green", "oust Yellow").outcome.winners == {0}


def test_a_new_leader_begins_the_next_round():
    class Passing(Ring):
        def tidy(self, s):
            self.turns.lead(s, s.round)

    t = played(Passing(), *["pass"] * 7)
    assert (t.actor, t.view(0).state.round) == (0, 2)
    t.play("pass")
    assert (t.actor, t.view(0).state.round) == (2, 3)


def test_the_order_is_told_and_drawn_and_a_mat_can_be_clicked():
    t = played(Ring(), "oust Blue", "do skip", "do reverse")
    assert {"Blue is out.", "Green misses a turn.", "The order of play is reversed."} <= {*log(t)}
    assert {"out", "reversed"} <= {*words(drawn(t, 3))}
    assert clicks(drawn(t, 3), "move") == ["oust Red", "oust Yellow"]
