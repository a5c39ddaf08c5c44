"""Canal Shares: bid in secret for shares in three canals, and sell before the others do."""

import explorer
from explorer import Move, decision, option, rule
from explorer.components import SecretChoice

CANALS = ("North", "Coast", "Vale")


def value_buyer(view, rng):
    """Bid the price plus half the days left. Sell when short of cash, or on the last day."""
    s, me, moves = view.state, view.seat, view.legal()
    left = view.game.days - s.round
    if moves[0].kind == "bid":
        target = s.price[s.lot] + left // 2
        return min(moves, key=lambda move: abs(move.parts[0] - target))
    sales = [move for move in moves if move.kind == "sell"]
    if sales and (s.cash[me] < 6 or left == 0):
        return max(sales, key=lambda move: s.price[move.parts[0]])
    return "hold"


class CanalShares(explorer.Game):
    """End with the most money, by buying canal shares cheaply and selling them well."""

    players = option(4, "How many play.", 3, 4)
    days = option(9, "Trading days.", 5, 12)
    bid = SecretChoice("seal a bid")

    def setup(self):
        n = self.players
        s = explorer.State(round=0, lot=None, cash=[20] * n, price=dict.fromkeys(CANALS, 5))
        s.shares = [{c: int(c == CANALS[seat % 3]) for c in CANALS} for seat in range(n)]
        for _ in range(self.days):
            s.chance("lot", dict.fromkeys(CANALS, 1), self.auction)
        s.then(self.closing)
        return s

    def scores(self, s):
        worth = [sum(held[c] * (s.price[c] // 2) for c in CANALS) for held in s.shares]
        return [cash + extra for cash, extra in zip(s.cash, worth, strict=True)]

    def order(self, s):
        return [(s.round - 1 + i) % self.players for i in range(self.players)]

    def bids(self, s, seat):
        return range(min(s.cash[seat], 15) + 1)

    @rule
    def auction(self, s, canal):
        """Each day a share in a random canal is offered. Everyone bids up to 15 of their cash."""
        s.round, s.lot = s.round + 1, canal
        s.say("auction", "Day {n}: a {canal} share is offered.", n=s.round, canal=canal)
        self.bid.ask(s, self.bids, self.hammer)

    @rule
    def hammer(self, s, bids):
        """The highest bidder pays and takes the share. Ties go by the day's order, which rotates.
        The canal's price rises by 2, and it pays 2 on every share held.
        """
        buyer = max(self.order(s), key=bids.get)
        s.cash[buyer] -= bids[buyer]
        s.shares[buyer][s.lot] += 1
        s.price[s.lot] += 2
        s.say("hammer", "{seat} buys the share for {n}.", seat=buyer, n=bids[buyer])
        for seat in self.order(s):
            s.cash[seat] += 2 * s.shares[seat][s.lot]
            s.ask(seat, self.trade)

    @decision("sell or hold")
    def trade(self, s, seat):
        """In the day's order, each player may sell a share at its price, which then falls by 2."""
        return [Move("hold"), *(Move("sell", c) for c in CANALS if s.shares[seat][c])]

    def hold(self, s, seat):
        s.say("trade", "{seat} holds.", seat=seat)

    def sell(self, s, seat, canal):
        s.say("trade", "{seat} sells {canal} for {n}.", seat=seat, canal=canal, n=s.price[canal])
        s.shares[seat][canal] -= 1
        s.cash[seat] += s.price[canal]
        s.price[canal] = max(0, s.price[canal] - 2)

    @rule
    def closing(self, s):
        """After {days:# day}, shares fetch half their price, rounded down. The most money wins."""
        money = self.scores(s)
        richest = [seat for seat, total in enumerate(money) if total == max(money)]
        s.end("closing", richest, say="The most money is held by {seat}.")

    def bots(self):
        return {"value-buyer": value_buyer}
