"""A move's notation and parts are its own, whatever moves were made before it."""

from collections import namedtuple
from enum import Enum

import pytest

from explorer import Card, Game, IllegalMove, Move, State, decision


def test_equal_parts_of_other_types_keep_their_own_notation():
    assert [Move("keep", part) for part in (1, True, 1.0)] == ["keep 1", "keep True", "keep 1.0"]


def test_a_part_whose_class_is_written_again_in_a_notebook_is_of_the_new_class():
    Move("go", namedtuple("Square", "x y")(1, 2))
    assert Move("go", namedtuple("Square", "row column")(1, 2)).parts[0].row == 1


Firm = Enum("Firm", "IRON COAL SALT")


class Shop(Game):
    def setup(self):
        s = State()
        s.ask(0, self.turn)
        return s

    @decision("buy")
    def turn(self, s, seat):
        """Buy something."""
        pair = Card("A"), Card("B")
        return [Move("buy", Firm.IRON), Move("buy", pair), Move("buy", Firm.SALT, text="gamble")]

    def buy(self, s, seat, goods):
        s.end("turn")


@pytest.mark.parametrize(
    ("typed", "place"), [("buy Firm.IRON", 0), ("buy iron", 0), ("buy A B", 1)]
)
def test_an_enum_or_a_tuple_may_be_typed_in_short(typed, place):
    timeline = Shop().start(0)
    move = timeline.legal()[place]
    timeline.play(typed)
    assert timeline.view(0).history == [(0, move)]


@pytest.mark.parametrize("typed", ["buy COAL", "buy SALT"])
def test_a_short_form_names_no_part_that_the_notation_leaves_out(typed):
    with pytest.raises(IllegalMove):
        Shop().start(0).play(typed)
