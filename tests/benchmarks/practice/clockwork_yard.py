"""An engine builder for two, with a market of machines."""

from typing import NamedTuple

from explorer import Game, Move, State, decision, forbids, highest, rule
from explorer.components import Market, Turns


class Machine(NamedTuple):
    cost: int
    copies: int
    coins: int = 0
    toys: int = 0
    fame: int = 0


MACHINES = {
    "Crank": Machine(3, 7, coins=1),
    "Boiler": Machine(6, 5, coins=2, fame=1),
    "Lathe": Machine(4, 6, toys=1),
    "Loom": Machine(8, 4, coins=1, toys=2),
    "Cuckoo": Machine(5, 5, fame=4),
    "Orrery": Machine(12, 5, fame=11),
}


class ClockworkYard(Game):
    """Build machines that make coins and toys. The most fame after 20 rounds wins."""

    market, turns = Market(4), Turns(20)

    def setup(self):
        s = State(coins=[4, 5], scores=[0, 0], income=[2, 2], output=[0, 0])
        for seat in (0, 1):
            s.table.add(f"yard {seat}", seen_by=(0, 1))
        s.table.add("discard", seen_by=(0, 1))
        self.market.add(s, {name: machine.copies for name, machine in MACHINES.items()})
        self.turns.start(s, self.turn, then=self.fair)
        return s

    @decision("build, work or exhibit")
    def turn(self, s, seat):
        """Build a machine from the market, work for your income, or exhibit your toys."""
        return [*self.market.moves(s, "build"), Move("work"), Move("exhibit")]

    @forbids("build")
    def price(self, s, seat, card):
        """A machine must be paid for in full."""
        cost = MACHINES[card.face].cost
        return f"It costs {cost}." if cost > s.coins[seat] else None

    def build(self, s, seat, card):
        machine = MACHINES[card.face]
        s.coins[seat] -= machine.cost
        s.income[seat] += machine.coins
        s.output[seat] += machine.toys
        s.scores[seat] += machine.fame
        self.market.take(s, seat, card, to="yard")

    def work(self, s, seat):
        s.coins[seat] += s.income[seat]
        s.say("turn", "{seat} earns {n:# coin}.", seat=seat, n=s.income[seat])

    @rule
    def exhibit(self, s, seat):
        """Score 1 fame for each toy that your machines make. The oldest offer is scrapped."""
        s.scores[seat] += s.output[seat]
        s.say("exhibit", "{seat} shows {n:# toy}.", seat=seat, n=s.output[seat])
        if self.market.cards(s):
            self.market.sweep(s, "discard", 1)

    @rule
    def fair(self, s):
        """After 20 rounds the most fame wins. Coins break a tie."""
        s.end("fair", highest(list(zip(s.scores, s.coins, strict=True))), say="{seat} wins.")

    def bots(self):
        return {"engine-first": engine_first}


def engine_first(view, rng):
    """Build up income for half the game, then toys and fame. Exhibit near the end."""
    s, seat = view.state, view.seat_to_move

    def worth(move):
        if move.kind != "build":
            return 1 if move.kind == "work" else s.output[seat] * 1.5 * (s.round > 16)
        machine = MACHINES[move.parts[0].face]
        return 2 * machine.coins if s.round <= 10 else machine.fame + 3 * machine.toys

    return max(view.legal(), key=worth)
