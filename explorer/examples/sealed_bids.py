"""Sealed bids, made at the same time. The rules are ours."""

from explorer import EVERYONE, Card, Game, Move, State, decision, forbids, option, rule


class Purses(State):
    scores: list[int]
    coins: list[int]


class SealedBids(Game[Purses]):
    """Bid in secret for one lot after another, from a purse that must last."""

    tags = ("collect", "auction")
    presets = {"tiny": {"players": 2, "lots": 2, "purse": 2}}

    players = option(3, "How many play.", 2, 5)
    lots = option(5, "Lots for sale. They are worth 2, 4, 6 and so on.", 1, 8)
    purse = option(8, "Coins that each player starts with.", 1, 12)
    price = option("highest", "The bid that the buyer pays.", choices=("highest", "second"))

    def setup(self) -> Purses:
        s = Purses(scores=[0] * self.players, coins=[self.purse] * self.players)
        s.table.add("lots", [Card(f"worth {2 * n}", "lot") for n in range(1, self.lots + 1)])
        s.table.add("for sale", seen_by=EVERYONE)
        s.table.add("gone", seen_by=EVERYONE)
        for seat in range(self.players):
            # A secret is always a card, so each player holds a slip for every possible bid.
            slips = [Card(str(n), "slip") for n in range(self.purse + 1)]
            s.table.add(f"slips {seat}", slips, seen_by=seat, held=True)
            s.table.add(f"bid {seat}", seen_by=seat)
        s.shuffle("lots")
        s.then(self.offer)
        return s

    @rule
    def offer(self, s: Purses) -> None:
        """The {lots:# lot} are shuffled, and come up for sale one at a time."""
        s.say("offer", "The next lot is {lot}.", lot=s.table.deal("lots", "for sale"))
        for seat in range(self.players):  # in turn, but unseen: the same as all at once
            s.ask(seat, self.seal)
        s.then(self.sale)

    @decision("seal a bid")
    def seal(self, s: Purses, seat: int) -> list[Move]:
        """Everyone seals a bid. None is seen until all are made."""
        return [Move("bid", slip, secret=True) for slip in s.table[f"slips {seat}"]]

    @forbids("bid")
    def afford(self, s: Purses, seat: int, slip: Card) -> str | None:
        """Each player starts with {purse:# coin}, and can't bid more than is left."""
        return f"The purse holds only {s.coins[seat]}." if int(slip.face) > s.coins[seat] else None

    def bid(self, s: Purses, seat: int, slip: Card) -> None:
        slips = f"slips {seat}"
        could_be = [other for other in s.table[slips] if not self.afford(s, seat, other)]
        sealed = s.table.move(slips, f"bid {seat}", slip, among=could_be)
        s.say("seal", "{seat} seals {slip}.", seat=seat, slip=sealed)

    @rule
    def sale(self, s: Purses) -> None:
        """The top bidder pays the {price} bid and scores the lot's worth. On a tie, nobody buys."""
        bids = [int(s.table.reveal(f"bid {seat}").card.face) for seat in range(self.players)]
        for seat, bid in enumerate(bids):
            s.say("sale", "{seat} bid {bid}.", seat=seat, bid=bid)
        s.frame()
        for seat in range(self.players):
            s.table.move(f"bid {seat}", f"slips {seat}")
            s.table.cover(f"bid {seat}")
        worth = int(s.table.move("for sale", "gone").card.face.split()[1])
        *_, second, highest = sorted(bids)
        if highest == second:
            s.say("sale", "A tie: nobody buys.")
        else:
            buyer, paid = bids.index(highest), highest if self.price == "highest" else second
            s.coins[buyer] -= paid
            s.scores[buyer] += worth
            s.say("sale", "{seat} pays {n:# coin} and scores {x}.", seat=buyer, n=paid, x=worth)
        s.then(self.offer if s.table["lots"] else self.richest)

    @rule
    def richest(self, s: Purses) -> None:
        """After the last lot, each coin left scores 1, and the highest score wins."""
        s.scores = [score + coins for score, coins in zip(s.scores, s.coins, strict=True)]
        best = [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]
        s.end("richest", best, say="With the coins left, {seat} scored most: {n}.", n=max(s.scores))
