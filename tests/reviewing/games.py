"""Small games whose right answers can be worked out by hand."""

from explorer import Card, Game, Move, State, decision, option


class Doors(Game):
    """Solo. Left leads to three more doors, one of which wins. Right wins on an even roll."""

    players = 1

    def setup(self):
        s = State()
        s.ask(0, self.hall)
        return s

    @decision("choose a door")
    def hall(self, s, seat):
        """Go left or right."""
        return [Move("left"), Move("right")]

    @decision("open a door")
    def landing(self, s, seat):
        """Door 3 wins."""
        return [Move("open", door) for door in (1, 2, 3)]

    def left(self, s, seat):
        s.ask(0, self.landing)

    def right(self, s, seat):
        s.roll(self.rolled)

    def rolled(self, s, die):
        s.end("hall", [0] if die % 2 == 0 else [], say="The die decides.")

    def open(self, s, seat, door):
        s.end("landing", [0] if door == 3 else [], say="The door opens.")


class Bridge(Game):
    """Each seat crosses in turn, and falls if a die shows at most its way's risk.

    A seat that falls is out. The winners are the sides on which nobody fell.
    """

    players = option(3, "Players.", 1, 4)
    RISKS = {"bridge": 1, "ferry": 1, "ford": 5}

    def setup(self):
        s = State(fallen=[False] * self.players)
        for seat in range(self.players):
            s.ask(seat, self.bank)
        s.then(self.finish)
        return s

    @decision("choose a way across")
    def bank(self, s, seat):
        """Choose a way."""
        return [Move("cross", way) for way in self.RISKS]

    def cross(self, s, seat, way):
        s.roll(self.crossed, seat, way)

    def crossed(self, s, seat, way, die):
        s.fallen[seat] = die <= self.RISKS[way]
        s.say("bank", "{seat} is swept away." if s.fallen[seat] else "{seat} is over.", seat=seat)

    def finish(self, s):
        dry = (side for side in self.sides if not any(s.fallen[seat] for seat in side))
        s.end("bank", [seat for side in dry for seat in side])

    def bots(self):
        return {"careful": lambda view, rng: "cross bridge"}


class Together(Bridge):
    sides = ((0, 1, 2),)


class Teams(Bridge):
    players = 4
    sides = ((0, 2), (1, 3))


class Wet(Bridge):
    """Solo, for the lowest score: a fall costs six strokes."""

    players, lowest_wins, score_name = 1, True, "strokes"

    def scores(self, s):
        return [6 * s.fallen[0]]

    def finish(self, s):
        s.end("bank", [0])


class Chest(Game):
    """Red may open a chest, which holds one of its cards, or walk away for an even roll.

    Gold wins for Red and a snake for Blue. Green only watches, so that no solver takes the game.
    """

    players = 3
    gold = option(1, "Gold cards among the eight.", 0, 8)

    def setup(self):
        s = State()
        s.table.add("deck", [Card("gold")] * self.gold + [Card("snake")] * (8 - self.gold))
        s.table.add("chest")
        s.shuffle("deck")
        s.then(lambda s: s.table.deal("deck", "chest"))
        s.ask(0, self.cave)
        return s

    @decision("open the chest or walk away")
    def cave(self, s, seat):
        """Open the chest, or walk away."""
        return [Move("open", "chest"), Move("walk")]

    def open(self, s, seat, zone):
        found = s.table.reveal(zone)
        s.say("cave", "{seat} finds {card}.", seat=seat, card=found)
        s.end("cave", [0 if found.card.face == "gold" else 1])

    def walk(self, s, seat):
        s.roll(self.rolled)

    def rolled(self, s, die):
        s.end("cave", [0 if die % 2 == 0 else 2])

    def bots(self):
        return {"walker": lambda view, rng: "walk"}


class Bids(Game):
    """Solo. Each of 40 moves wins on a roll of twenty sides: high on a red stall is best."""

    players = 1

    @staticmethod
    def chance(colour, price):
        return (price + (8 if colour == "red" else 0)) / 20

    def setup(self):
        s = State()
        s.ask(0, self.market)
        return s

    @decision("bid")
    def market(self, s, seat):
        """Bid a price at a stall."""
        colours = "blue", "red", "green", "grey"
        return [Move("bid", colour, price) for colour in colours for price in range(1, 11)]

    def bid(self, s, seat, colour, price):
        odds = self.chance(colour, price)
        s.chance("sale", {"won": odds, "lost": round(1 - odds, 2)}, self.sold)

    def sold(self, s, result):
        s.end("market", [0] if result == "won" else [])


class Waiting(Doors):
    """Solo. It goes on until the player goes right."""

    @decision("wait or go")
    def hall(self, s, seat):
        """Wait, or go right."""
        return [Move("wait"), Move("right")]

    def wait(self, s, seat):
        s.ask(0, self.hall)
