"""What a game may give as its scores."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import explorer
from explorer import Game, Move, State, decision
from explorer.components import Turns


def scoring(result):
    class Scored(Game):
        turns = Turns(rounds=1)

        def setup(self):
            s = State()
            self.turns.start(s, self.turn)
            return s

        @decision("wait")
        def turn(self, s, seat):
            """Each player waits."""
            return [Move("wait")]

        def wait(self, s, seat):
            s.say("turn", "{seat} waits.", seat=seat)

        def scores(self, s):
            return result

    return Scored()


@pytest.mark.parametrize(
    "result",
    [{0: 7, 1: 3}, {1: 3, 0: 7}, Counter({1: 3, 0: 7}), (7, 3), np.array([7, 3]), [Fraction(7), 3]],
    ids=repr,
)
def test_scores_are_read_by_seat_and_decide_who_wins(result):
    t = scoring(result).start(1)
    t.play("wait")
    t.play("wait")
    assert t.view(0).scores == (7, 3) and t.outcome.winners == {0}


def test_check_accepts_a_dictionary_by_seat():
    assert explorer.check(scoring({1: 3, 0: 7}), games=1)["play"].status == "passed"


@pytest.mark.parametrize(
    "result",
    [[7], [7, 3, 1], {7, 3}, {"Ann": 7, "Bob": 3}, {1: 7, 2: 3}, ["7", "3"], [7, None], "73", 7],
    ids=repr,
)
def test_anything_else_is_an_error(result):
    game, error = scoring(result), "must return a list of 2 numbers, one a seat"
    with pytest.raises(ValueError, match=error):
        game.start(1).view(0).scores  # noqa: B018
    assert error in explorer.check(game, games=1)["play"].detail
