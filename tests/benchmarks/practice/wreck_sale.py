"""An auction game in which it pays to be outbid."""

from dataclasses import dataclass, field

from explorer import Game, Move, State, decision, option, rule

CARGOES = ("rum", "silk", "tea")
MONOPOLY = 6


@dataclass(frozen=True)
class Lot:
    cargo: str
    worth: int

    def __str__(self):
        return f"{self.cargo} worth {self.worth}"


@dataclass
class Merchant:
    coins: int = 18
    lots: list = field(default_factory=list)

    def count(self, cargo):
        return sum(lot.cargo == cargo for lot in self.lots)


def appraiser(view, rng):
    """Bid about two thirds of a lot's worth, and more for a cargo already in store."""
    s = view.state
    me = s.merchants[view.seat_to_move]
    limit = 2 * (s.lot.worth + 2 + me.count(s.lot.cargo)) // 3
    if len(s.unsold) < 3:
        limit += 2
    bids = [f"bid {n}" for n in (limit - 1, limit) if not view.why_not(f"bid {n}")]
    return rng.choice(bids) if bids else "pass"


class WreckSale(Game):
    """Buy the cargo of a wreck, and run up the price of what you don't want."""

    players = option(4, "How many play.", 3, 4)

    def setup(self):
        s = State(
            merchants=[Merchant() for _ in range(self.players)],
            unsold=[Lot(cargo, worth) for cargo in CARGOES for worth in (2, 4, 6, 8)],
            lot=None,
            bids=[],
            leader=0,
            scores=[0] * self.players,
        )
        s.then(self.haul)
        return s

    @rule
    def haul(self, s):
        """The twelve lots come ashore one at a time, in random order."""
        if s.unsold:
            s.chance("lot", {str(lot): 1 for lot in s.unsold}, self.put_up)
        else:
            s.then(self.reckoning)

    def put_up(self, s, name):
        s.lot, s.bids = next(lot for lot in s.unsold if str(lot) == name), []
        s.unsold.remove(s.lot)
        s.say("haul", "The next lot is {lot}.", lot=name)
        for i in range(self.players):
            s.ask((s.leader + i) % self.players, self.bidding)
        s.then(self.hammer)
        s.then(self.haul)

    @decision("bid or pass")
    def bidding(self, s, seat):
        """Starting with the last buyer, each player has one chance to bid higher, up to 12."""
        high = s.bids[-1][1] if s.bids else 0
        most = min(12, s.merchants[seat].coins)
        return [Move("pass"), *(Move("bid", n) for n in range(high + 1, most + 1))]

    def bid(self, s, seat, coins):
        s.bids.append((seat, coins))
        s.say("bidding", "{seat} bids {coins}.", seat=seat, coins=coins)

    def pass_(self, s, seat):
        s.say("bidding", "{seat} passes.", seat=seat)

    @rule
    def hammer(self, s):
        """The top bidder pays for the lot. The runner-up gets half their own bid from the bank."""
        if not s.bids:
            s.say("hammer", "Nobody bids, and the tide takes the lot.")
            return
        s.leader, price = s.bids[-1]
        s.merchants[s.leader].coins -= price
        s.merchants[s.leader].lots.append(s.lot)
        s.scores[s.leader] += s.lot.worth
        s.say("hammer", "Sold to {seat} for {price}.", seat=s.leader, price=price)
        if len(s.bids) > 1:
            seat, coins = s.bids[-2]
            s.merchants[seat].coins += coins // 2
            s.say("hammer", "{seat} gets {n:# coin} as runner-up.", seat=seat, n=coins // 2)

    @rule
    def reckoning(self, s):
        """Score your lots, 1 for every 2 coins, and 6 for each cargo of which you alone have
        the most lots. The highest score wins."""
        for seat, merchant in enumerate(s.merchants):
            s.scores[seat] += merchant.coins // 2
        for cargo in CARGOES:
            counts = [merchant.count(cargo) for merchant in s.merchants]
            if counts.count(max(counts)) == 1:
                s.scores[counts.index(max(counts))] += MONOPOLY
        winners = [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]
        s.end("reckoning", winners, say="The sale is won by {seat}.")

    def bots(self):
        return {"appraiser": appraiser}
