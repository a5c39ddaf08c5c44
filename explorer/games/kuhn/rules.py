"""The rules of Kuhn poker."""

from explorer import Card, Game, Move, State, decision, rule


class Pot(State):
    stakes: list[int]
    net: list[int]


class Kuhn(Game[Pot], origin="published", odds="told"):
    """Poker with three cards and one bet: the smallest game in which bluffing pays."""

    title, designer, score_name = "Kuhn poker", "Harold W. Kuhn", "chips"
    how_to_win = (
        "Take the pot: show the higher card, or bet so that the other player folds. A king beats "
        "a queen, which beats a jack."
    )
    presets, tags = {"tiny": {}}, ("collect", "bluffing")

    def setup(self) -> Pot:
        s = Pot(stakes=[1, 1], net=[0, 0])
        s.table.add("deck", map(Card, "JQK"))
        for seat in (0, 1):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        s.then(self.deal)
        return s

    @rule
    def deal(self, s: Pot) -> None:
        """Each player antes 1 chip and is dealt one of J, Q and K. The third stays unseen."""
        for seat in (0, 1):
            card = s.table.deal("deck", f"hand {seat}")
            s.say("deal", "{seat} antes 1 and gets {card}.", seat=seat, card=card)
        s.ask(0, self.open)

    @decision("check or bet")
    def open(self, s: Pot, seat: int) -> list[Move]:
        """Until someone bets, each in turn may check or bet 1 chip. Red is first."""
        return [Move("check"), Move("bet")]

    @decision("call or fold")
    def answer(self, s: Pot, seat: int) -> list[Move]:
        """A player facing a bet calls it with 1 chip, or folds."""
        return [Move("call"), Move("fold")]

    def check(self, s: Pot, seat: int) -> None:
        s.say("open", "{seat} checks.", seat=seat)
        if seat == 0:
            s.ask(1, self.open)
        else:
            self.showdown(s)

    def bet(self, s: Pot, seat: int) -> None:
        s.stakes[seat] += 1
        s.say("open", "{seat} bets 1.", seat=seat)
        s.ask(1 - seat, self.answer)

    def call(self, s: Pot, seat: int) -> None:
        s.stakes[seat] += 1
        s.say("answer", "{seat} calls.", seat=seat)
        self.showdown(s)

    @rule
    def fold(self, s: Pot, seat: int) -> None:
        """A player who folds loses the ante, and no card is shown."""
        s.say("fold", "{seat} folds.", seat=seat)
        self.pay(s, 1 - seat, "fold")

    @rule
    def showdown(self, s: Pot) -> None:
        """After two checks or a call, the cards are shown and the higher takes the pot."""
        red, blue = (s.table.reveal(f"hand {seat}").card.face for seat in (0, 1))
        s.say("showdown", "Red shows {red}, and Blue shows {blue}.", red=red, blue=blue)
        self.pay(s, int("JQK".index(blue) > "JQK".index(red)), "showdown")

    def pay(self, s: Pot, winner: int, why: str) -> None:
        s.net[winner], s.net[1 - winner] = s.stakes[1 - winner], -s.stakes[1 - winner]
        s.end(why, [winner], say="{seat} wins {n:# chip}.", n=s.net[winner])

    def scores(self, s: Pot) -> list[int]:
        return s.net
