"""A shortcut chooses the move that the umpire would, and only plain decisions get one."""

from functools import partial
from random import Random

import pytest

import explorer
from explorer import Card, Game, Move, Must, State, decision, forbids, obliges
from explorer.engine.chance import stream

CARDS = {face: Card(face) for face in "ABCDEFGH"}
LOW, EVEN = ([CARDS[face] for face in faces] for faces in ("ABCD", "BDFH"))


class Shed(Game):
    pack = tuple(CARDS.values())

    def setup(self):
        s = State(turns=0)
        s.table.add("hand", self.pack, held=True, seen_by=0)
        s.table.add("pile")
        s.ask(0, self.turn)
        return s

    @decision("play")
    def turn(self, s, seat):
        """Play a card."""
        return [Move("play", card) for card in s.table["hand"]]

    def play(self, s, seat, card):
        s.table.move("hand", "pile", card)
        self.rest(s, seat)

    def rest(self, s, seat, *parts):
        s.turns += 1
        s.ask(0, self.turn) if s.turns < 6 else s.end("turn")


class Copies(Shed):
    pack = Shed.pack * 2


class Sealed(Shed):
    def turn(self, s, seat):
        zone = "hand"
        return [Move("play", slip, secret=True) for slip in s.table[zone]]


class Obliged(Shed):
    @obliges("play")
    def low(self, s, seat):
        """A low card on every other turn."""
        return Must("hand", LOW, "Low.") if s.turns % 2 else None

    @obliges("play")
    def even(self, s, seat):
        """Start with two even cards."""
        return Must("hand", EVEN, "Even.") if s.turns < 2 else None

    @obliges("rest")
    def other_kind(self, s, seat):
        """This binds no card play."""
        return Must("hand", LOW[:1], "The first.")


class ObligedByThePile(Shed):
    @obliges("play")
    def stay_low(self, s, seat):
        """A low card is followed by another, early on."""
        return Must("pile", LOW, "Low.") if s.turns < 3 else None


class Forbidden(Obliged):
    pack = Copies.pack

    @forbids("play")
    def no_d(self, s, seat, card):
        """Never a D."""
        return "No." if card.face == "D" else None


class Menu(Shed):
    def turn(self, s, seat):
        return [Move("rest"), Move("rest", 1, 2), *(Move("rest", n) for n in range(30))]

    @forbids("rest")
    def small(self, s, seat, number=0, more=0):
        """No more than the turns so far."""
        return "Too much." if number > s.turns else None


class TwoBacks(Shed):
    pack = (*Shed.pack, Card("A", "red"), Card("B", "red"))


class Filtered(Shed):
    def turn(self, s, seat):
        return [Move("play", card) for card in s.table["hand"] if card.face != "A"]


class Renamed(Shed):
    def turn(self, s, seat):
        return [Move("play", card, text="any") for card in s.table["hand"]]


class TwoReturns(Shed):
    def turn(self, s, seat):
        if s.turns == 2:
            return [Move("rest")]
        return [Move("play", card) for card in s.table["hand"]]


class AnotherPart(Shed):
    def turn(self, s, seat):
        return [Move("rest", seat) for card in s.table["hand"]]


class RepeatingMenu(Shed):
    def turn(self, s, seat):
        return [Move("rest", 1), Move("rest", 1), Move("rest", 2)]


class ObligedMenu(Obliged):
    def turn(self, s, seat):
        return [Move("rest", card) for card in LOW]


class GrowingMenu(Shed):
    def turn(self, s, seat):
        return [Move("rest", n) for n in range(2 + locals()["s"].turns)]


QUICK = [Shed, Copies, Sealed, Obliged, ObligedByThePile, Forbidden, Menu]
OTHERS = [
    TwoBacks, Filtered, Renamed, TwoReturns, AnotherPart, RepeatingMenu, ObligedMenu, GrowingMenu,
]  # fmt: skip


@pytest.mark.parametrize("kind", QUICK + OTHERS)
def test_rushing_makes_the_umpire_s_moves(kind):
    opening, rng = kind().opening(), Random(1)
    start = opening.hushed(bare=True)
    assert bool(start.shortcuts) == (kind in QUICK)
    for _ in range(150):
        luck = [rng.getrandbits(rng.choice([64, 64, 34, 8])) for _ in range(6)]
        position, expected, made = opening.copy(), [], []
        for bits in luck:
            expected.append(position.lucky_move(bits))
            position.apply(expected[-1])
        start.rush(partial(stream, 0), iter(luck), made)
        assert [(m, m.parts, m.secret) for m in made] == [(m, m.parts, m.secret) for m in expected]


def test_a_decision_replaced_on_one_game_is_the_one_asked():
    game = Menu()
    game.turn = lambda s, seat: [Move("rest", 0)]
    made = []
    game.opening().hushed(bare=True).rush(None, iter([2**60 + 1] * 6), made)
    assert made == ["rest 0"] * 6


@pytest.mark.parametrize("kind", [Shed, Menu])
def test_a_dead_end_is_still_reported(kind):
    class Stuck(kind):
        @forbids("play", "rest")
        def tired(self, s, seat, *parts):
            """Nothing after two turns."""
            return "No." if s.turns == 2 else None

    with pytest.raises(explorer.SimulationError, match=r"step 2.*dead end"):
        explorer.simulate(Stuck(), 1, "random", jobs=1)


@pytest.mark.parametrize(("name", "count"), [("spades", 3), ("tic-tac-toe", 1)])
def test_the_benchmarks_games_take_their_shortcuts(name, count):
    assert len(explorer.load(name).opening().hushed(bare=True).shortcuts) == count
