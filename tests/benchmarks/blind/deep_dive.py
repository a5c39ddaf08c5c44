"""Pearl Divers: the pearls are richer further down, but every stroke costs a roll of air."""

from explorer import Game, Move, State, decision, forbids, option, rule
from explorer.components import Turns


def careful_diver(view, rng):
    """Sink to depth three, gather there, and surface when a bad roll is likely to end the dive."""
    s = view.state
    if s.bag and s.air - s.depth <= 4:
        return "surface"
    return "sink" if s.depth < 3 and s.air - s.depth > 7 else "gather"


class DeepDive(Game):
    """Bring up the most pearls without running out of air."""

    players = option(3, "How many play.", 2, 4)
    dives = option(4, "Dives for each player.", 3, 6)
    lungs = option(18, "Air at the start of a dive.", 12, 24)
    turns = Turns(dives)

    def setup(self):
        s = State(scores=[0] * self.players, air=0, depth=0, bag=0)
        s.beds = {"depth 1": 2, "depth 2": 4, "depth 3": 7, "depth 4": 11, "depth 5": 16}
        self.turns.start(s, self.dive, after_round=self.tide)
        return s

    @rule
    def dive(self, s, seat):
        """A dive starts at depth 1, with {lungs} air and an empty bag."""
        s.air, s.depth, s.bag = self.lungs, 1, 0
        s.say("dive", "{seat} dives.", seat=seat)
        s.ask(seat, self.stroke)

    @decision("sink, gather or surface")
    def stroke(self, s, seat):
        """Sink one level, gather pearls where you are, or surface."""
        return [Move("sink"), Move("gather"), Move("surface")]

    @forbids("sink")
    def sea_floor(self, s, seat):
        """Nobody may sink below depth 5."""
        return "You are on the sea floor." if s.depth == 5 else None

    @forbids("surface")
    def pride(self, s, seat):
        """You may not surface with an empty bag."""
        return None if s.bag else "Your bag is empty."

    @rule
    def sink(self, s, seat):
        """To sink, go down one level and roll a four-sided die for air."""
        s.depth += 1
        s.say("sink", "{seat} sinks to depth {n}.", seat=seat, n=s.depth)
        s.roll(self.breathe, seat, sides=4)

    @rule
    def gather(self, s, seat):
        """To gather, bag the bed's yield and roll a six-sided die for air. The yield then falls
        by 1 for everyone, but never below 1.
        """
        bed = f"depth {s.depth}"
        s.bag += s.beds[bed]
        s.beds[bed] = max(1, s.beds[bed] - 1)
        s.say("gather", "{seat} now carries {n:# pearl}.", seat=seat, n=s.bag)
        s.roll(self.breathe, seat)

    @rule
    def breathe(self, s, seat, roll):
        """Lose the air that you roll. With less air than your depth, you lose the bag and dive."""
        s.air -= roll
        if s.air < s.depth:
            s.bag = 0
            s.say("breathe", "{seat} rolls {n}, and comes up with nothing.", seat=seat, n=roll)
        else:
            s.say("breathe", "{seat} rolls {n}, and has {air} air.", seat=seat, n=roll, air=s.air)
            s.ask(seat, self.stroke)

    @rule
    def surface(self, s, seat):
        """Surfacing ends your dive, and scores the pearls in your bag."""
        s.scores[seat] += s.bag
        s.say("surface", "{seat} surfaces with {n:# pearl}.", seat=seat, n=s.bag)

    @rule
    def tide(self, s):
        """After each round, every bed's yield rises by 1."""
        s.beds = {bed: pearls + 1 for bed, pearls in s.beds.items()}
        s.say("tide", "The tide feeds the beds.")

    def bots(self):
        return {"careful-diver": careful_diver}
