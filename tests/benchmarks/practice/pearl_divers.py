"""A push-your-luck game for three, with two bags to draw from."""

from explorer import Game, Move, State, decision, highest, rule
from explorer.components import Turns

BAGS = {
    "reef": {"seed": 6, "white": 4, "eel": 3},
    "trench": {"white": 2, "pink": 3, "black": 2, "eel": 5},
}
PEARLS = {"seed": 1, "white": 2, "pink": 4, "black": 7}


class PearlDivers(Game):
    """Dive for pearls, and come up before the second eel bites."""

    players = 3
    turns = Turns(4)

    def setup(self):
        s = State(scores=[0, 0, 0], haul=0, bites=0, baskets=[2, 2, 2], bags={})
        self.refill(s)
        self.turns.start(s, self.turn, after_round=self.refill, then=self.weigh_in)
        return s

    @rule
    def refill(self, s):
        """Both bags are refilled for each round. What is drawn stays out until then."""
        s.bags = {name: dict(bag) for name, bag in BAGS.items()}

    @decision("dive or surface")
    def turn(self, s, seat):
        """Draw from the reef or the trench, send up a basket, or surface with your haul."""
        moves = [Move("dive", name) for name, bag in s.bags.items() if any(bag.values())]
        if s.haul and s.baskets[seat]:
            moves.append(Move("basket"))
        return [*moves, Move("surface")]

    def dive(self, s, seat, bag):
        s.chance(bag, {find: n for find, n in s.bags[bag].items() if n}, self.found, seat, bag)

    @rule
    def found(self, s, seat, bag, find):
        """Pearls are worth 1, 2, 4 or 7. A second eel ends the turn, and the haul is lost."""
        s.say("found", "{seat} draws: {find}.", seat=seat, find=find)
        s.bags[bag][find] -= 1
        s.haul += PEARLS.get(find, 0)
        s.bites += find == "eel"
        if s.bites == 2:
            s.haul = s.bites = 0
        else:
            s.ask(seat, self.turn)

    @rule
    def basket(self, s, seat):
        """Twice a game, a diver may bank the haul and stay down."""
        s.say("basket", "{seat} sends up {n}.", seat=seat, n=s.haul)
        s.baskets[seat] -= 1
        s.scores[seat] += s.haul
        s.haul = 0
        s.ask(seat, self.turn)

    def surface(self, s, seat):
        s.say("turn", "{seat} surfaces with {n}.", seat=seat, n=s.haul)
        s.scores[seat] += s.haul
        s.haul = s.bites = 0

    @rule
    def weigh_in(self, s):
        """After four rounds, the highest score wins."""
        s.end("weigh-in", highest(s.scores), say="{seat} wins.")

    def bots(self):
        return {"once-bitten": once_bitten}


def once_bitten(view, rng):
    """Try the trench until bitten, then the reef. Once bitten, bank a haul of 5."""
    s, legal = view.state, view.legal()
    if s.bites and s.haul >= 5:
        return "basket" if "basket" in legal else "surface"
    dive = "dive reef" if s.bites else "dive trench"
    return dive if dive in legal else "surface"
