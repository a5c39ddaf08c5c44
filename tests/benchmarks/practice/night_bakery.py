"""A dice worker-placement game, held in nested dictionaries."""

from explorer import Game, Move, State, decision, forbids, option, rule

RECIPES = {
    "loaf": {"needs": {"flour": 2}, "heat": 1, "points": 3},
    "bun": {"needs": {"flour": 1, "butter": 1}, "heat": 3, "points": 4},
    "cake": {"needs": {"flour": 3, "butter": 2}, "heat": 5, "points": 10},
}
ROOM = {"mill": 2, "dairy": 1, "loaf": 1, "bun": 1, "cake": 1, "street": 99}


def yields(place, die):
    if place == "mill":
        return {"flour": (die + 1) // 2}
    return {"butter": 2 if die <= 3 else 1} if place == "dairy" else {}


def baker(view, rng):
    """Bake the dearest thing you can. Otherwise fetch what is short, with the lowest die."""
    s = view.state
    pantry = s.bakers[view.seat_to_move]["pantry"]

    def worth(move):
        _, die, place = str(move).split()
        if place in RECIPES:
            return RECIPES[place]["points"] - int(die) / 10
        goods = yields(place, int(die)).items()
        useful = sum(n * (1.6 if pantry[good] < 3 else 0.4) for good, n in goods)
        return (1 if place == "street" else useful) - int(die) / 10

    return max(view.legal(), key=lambda move: (worth(move), rng.random()))


class NightBakery(Game):
    """Send your dice to the mill, the dairy and the ovens, and fill the shelves by dawn."""

    players = option(2, "How many play.", 2, 3)
    nights = option(7, "Rounds in the game.", 2, 10)

    def setup(self):
        s = State(
            bakers={
                seat: {"dice": [], "pantry": {"flour": 1, "butter": 0}}
                for seat in range(self.players)
            },
            town={},
            round=0,
            leader=0,
            scores=[0] * self.players,
        )
        s.then(self.dusk)
        return s

    @rule
    def dusk(self, s):
        """Each night everyone rolls three dice. The player furthest behind places first."""
        s.round += 1
        s.town = {place: [] for place in ROOM}
        s.leader = min(range(self.players), key=lambda p: (s.scores[p], p == s.leader))
        order = [(s.leader + i) % self.players for i in range(self.players)]
        for seat in order * 3:
            s.roll(self.rolled, seat)
        for seat in order * 3:
            s.ask(seat, self.shift)
        s.then(self.dusk if s.round < self.nights else self.dawn)

    def rolled(self, s, seat, die):
        s.bakers[seat]["dice"] = sorted([*s.bakers[seat]["dice"], die])
        s.say("dusk", "{seat} rolls {die}.", seat=seat, die=die)

    @decision("send a die to work")
    def shift(self, s, seat):
        """Send a die to work. The mill gives half its pips in flour, rounded up. The dairy gives
        2 butter for a die up to 3, or else 1. An oven bakes, and the street pays 1 point."""
        dice = sorted(set(s.bakers[seat]["dice"]))
        return [Move("send", die, place) for die in dice for place in ROOM]

    @forbids("send")
    def crowding(self, s, seat, die, place):
        """The mill has room for two dice, and the dairy and each oven for one. A full place
        still takes a die that is higher than all those there."""
        if len(s.town[place]) >= ROOM[place] and die <= max(s.town[place]):
            return f"You need more than {max(s.town[place])} to squeeze in."
        return None

    @forbids("send")
    def recipes(self, s, seat, die, place):
        """A loaf takes 2 flour, for 3 points. A bun takes 1 flour, 1 butter and a die of 3 or more,
        for 4. A cake takes 3 flour, 2 butter and a die of 5 or more, for 10."""
        if place not in RECIPES:
            return None
        if die < RECIPES[place]["heat"]:
            return f"A {die} is too cool for a {place}."
        pantry = s.bakers[seat]["pantry"]
        short = [good for good, n in RECIPES[place]["needs"].items() if pantry[good] < n]
        return f"You are short of {' and '.join(short)}." if short else None

    def send(self, s, seat, die, place):
        me = s.bakers[seat]
        me["dice"].remove(die)
        s.town[place].append(die)
        for good, n in yields(place, die).items():
            me["pantry"][good] += n
        if place in RECIPES:
            for good, n in RECIPES[place]["needs"].items():
                me["pantry"][good] -= n
            s.scores[seat] += RECIPES[place]["points"]
        elif place == "street":
            s.scores[seat] += 1
        s.say("shift", "{seat} sends a {die} to the {place}.", seat=seat, die=die, place=place)

    @rule
    def dawn(self, s):
        """After {nights} nights, the highest score wins."""
        winners = [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]
        s.end("dawn", winners, say="The town's favourite is {seat}.")

    def bots(self):
        return {"baker": baker}
