"""Positions are the same situation if their contents are, whatever holds them."""

from collections import deque

import numpy as np
import pytest

import explorer
from explorer import Game, Move, State, decision
from explorer.engine.play.position import after


class Plain:
    def __init__(self, count):
        self.count, self.itself = count, self


class Slotted:
    __slots__ = ("count",)

    def __init__(self, count):
        self.count = count


class Compared(Slotted):
    __slots__ = ()
    __hash__ = None

    def __eq__(self, other):
        return self.count == other.count


def counting(holder):
    class Counting(Game):
        """Add 1 or 2. Reach 4 to win."""

        def setup(self):
            s = State(total=0, held=holder(0))
            s.ask(0, self.turn, s.held)
            return s

        @decision("add")
        def turn(self, s, seat, held):
            """Add 1 or 2."""
            return [Move("add", 1), Move("add", 2)]

        def add(self, s, seat, n):
            s.total += n
            s.held = holder(n if s.total < 3 else 0)
            if s.total >= 4:
                s.end("turn", [seat], say="{seat} wins.")
            else:
                s.ask(1 - seat, self.turn, s.held)

    return Counting()


HOLDERS = [Plain, Slotted, Compared, lambda n: deque([n]), lambda n: np.array([n, n])]


@pytest.mark.parametrize("holder", HOLDERS)
def test_lines_that_meet_are_one_situation(holder):
    start = counting(holder).opening()
    one, two = (after(start, Move("add", n)) for n in (1, 2))
    met = {after(one, Move("add", 2)).situation(), after(two, Move("add", 1)).situation()}
    assert len(met) == 1 and one.situation(["held"]) != two.situation(["held"])


@pytest.mark.parametrize("holder", HOLDERS)
def test_the_checks_take_a_copy_of_any_object_for_the_same(holder):
    assert explorer.check(counting(holder)).ok
