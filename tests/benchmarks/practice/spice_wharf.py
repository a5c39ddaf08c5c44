"""A trading game for three, in which every deal moves a price."""

from explorer import Game, Move, State, decision, forbids, highest, rule
from explorer.components import Turns

GOODS = ("clove", "mace", "pepper")


class SpiceWharf(Game):
    """Buy spices cheaply and sell them dearly. The richest trader wins."""

    players = 3
    turns = Turns(16)

    def setup(self):
        s = State(
            coins=[14, 15, 16],
            price=dict.fromkeys(GOODS, 4),
            sacks=[dict.fromkeys(GOODS, 0) for _ in range(3)],
        )
        self.turns.start(s, self.turn, after_round=self.ship, then=self.closing)
        return s

    def scores(self, s):
        return [
            coins + sum(n * (s.price[good] // 2) for good, n in sacks.items())
            for coins, sacks in zip(s.coins, s.sacks, strict=True)
        ]

    @decision("trade")
    def turn(self, s, seat):
        """Buy or sell one or two sacks of a spice, or pass. Each sack moves its price by 1."""
        deals = [Move(kind, good, n) for kind in ("buy", "sell") for good in GOODS for n in (1, 2)]
        return [*deals, Move("pass")]

    @forbids("buy")
    def means(self, s, seat, good, count):
        """A trader must pay in full, and has room for six sacks."""
        if sum(s.sacks[seat].values()) + count > 6:
            return "Your store is too full."
        return "You can't pay." if s.price[good] * count > s.coins[seat] else None

    @forbids("sell")
    def stock(self, s, seat, good, count):
        """A trader may sell only sacks in store."""
        return "You have too few sacks." if s.sacks[seat][good] < count else None

    def buy(self, s, seat, good, count):
        s.coins[seat] -= s.price[good] * count
        s.sacks[seat][good] += count
        s.price[good] = min(12, s.price[good] + count)
        s.say("turn", "{seat} buys {n} {good}.", seat=seat, n=count, good=good)

    def sell(self, s, seat, good, count):
        s.coins[seat] += (s.price[good] - 1) * count
        s.sacks[seat][good] -= count
        s.price[good] = max(2, s.price[good] - count)
        s.say("turn", "{seat} sells {n} {good}.", seat=seat, n=count, good=good)

    def ship(self, s):
        s.chance("ship", dict.fromkeys(GOODS, 1), self.demand)

    @rule
    def demand(self, s, good):
        """After each round a ship wants one spice, which rises by 2. The others fall by 1.

        Prices stay between 2 and 12. A sack sells for 1 less than its price.
        """
        for other in GOODS:
            s.price[other] = max(2, min(12, s.price[other] + (2 if other == good else -1)))
        s.say("demand", "A ship wants {good}.", good=good)

    @rule
    def closing(self, s):
        """After 16 rounds, sacks fetch half their price, rounded down. The richest wins."""
        s.end("closing", highest(self.scores(s)), say="{seat} wins.")

    def bots(self):
        return {"buy-low": buy_low}


def buy_low(view, rng):
    """Buy below 5, sell above it, and sell up near the end."""
    s = view.state

    def gain(move):
        if move.kind == "pass":
            return 0.1
        good, count = move.parts
        margin = s.price[good] - (5 if s.round < 14 else 1)
        return count * (margin if move.kind == "sell" else -margin)

    return max(view.legal(), key=lambda move: (gain(move), rng.random()))
