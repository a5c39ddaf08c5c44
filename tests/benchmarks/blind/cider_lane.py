"""Cider Lane: place workers to turn apples and wood into cider, and cider into coins."""

from dataclasses import dataclass

from explorer import Game, Move, State, decision, forbids, option, rule

# Each place has a cost and a gain.
PLACES = {
    "orchard": ({}, {"apples": 3}),
    "hedge": ({}, {"apples": 2}),
    "forest": ({}, {"wood": 2}),
    "yard": ({}, {"apples": 1, "wood": 1}),
    "nursery": ({"apples": 1, "coins": 1}, {"trees": 1}),
    "press": ({"apples": 4, "wood": 1}, {"cider": 2}),
    "kitchen": ({"apples": 2, "wood": 1}, {"cider": 1}),
    "stall": ({"apples": 2}, {"coins": 3}),
    "inn": ({"cider": 1}, {"coins": 6}),
    "barge": ({"cider": 2, "wood": 1}, {"coins": 14}),
}


@dataclass
class Farm:
    apples: int = 1
    wood: int = 0
    cider: int = 0
    trees: int = 0
    coins: int = 2


def bookkeeper(view, rng):
    """Go where the gain most exceeds the cost, at rough prices."""
    farm, left = view.state.farms[view.seat], view.game.seasons - view.state.round
    price = {"apples": 1, "wood": 1.2 if farm.wood < 2 else 0.3, "cider": 4.5, "coins": 1}
    price["trees"] = 1.2 * left

    def profit(move):
        cost, gain = PLACES[move.parts[0]] if move.kind == "work" else ({}, {"coins": 1})
        return sum(price[good] * (gain.get(good, 0) - cost.get(good, 0)) for good in price)

    return max(view.legal(), key=profit)


class CiderLane(Game):
    """Run the richest cider farm on the lane."""

    players = 3
    seasons = option(6, "Seasons in a game.", 3, 9)

    def setup(self):
        s = State(farms=[Farm() for _ in range(3)], taken=[], round=0)
        s.then(self.season)
        return s

    def scores(self, s):
        return [farm.coins + 2 * farm.cider for farm in s.farms]

    @rule
    def season(self, s):
        """Each season the workers come home, each tree gives an apple, and the lead moves left."""
        s.round, s.taken = s.round + 1, []
        for farm in s.farms:
            farm.apples += farm.trees
        s.say("season", "Season {n} begins.", n=s.round)
        for turn in range(9):
            s.ask((s.round - 1 + turn) % 3, self.turn)
        s.then(self.season if s.round < self.seasons else self.reckoning)

    @decision("place a worker")
    def turn(self, s, seat):
        """In turn, send each of your three workers to a free place, or to do chores for a coin."""
        return [*(Move("work", place) for place in PLACES if place not in s.taken), Move("chores")]

    @forbids("work")
    def no_credit(self, s, seat, place):
        """You must pay a place's whole cost."""
        short = [good for good, n in PLACES[place][0].items() if getattr(s.farms[seat], good) < n]
        return f"You need more {short[0]}." if short else None

    def work(self, s, seat, place):
        farm, (cost, gain) = s.farms[seat], PLACES[place]
        for good in [*cost, *gain]:
            setattr(farm, good, getattr(farm, good) + gain.get(good, 0) - cost.get(good, 0))
        s.taken.append(place)
        s.say("turn", "{seat} works at the {place}.", seat=seat, place=place)

    def chores(self, s, seat):
        s.farms[seat].coins += 1
        s.say("turn", "{seat} does chores for a coin.", seat=seat)

    @rule
    def reckoning(self, s):
        """After {seasons:# season}, unsold cider fetches 2 coins each. The richest farm wins."""
        scores = self.scores(s)
        winners = [seat for seat in range(3) if scores[seat] == max(scores)]
        s.end("reckoning", winners, say="The prize goes to {seat}.")

    def bots(self):
        return {"bookkeeper": bookkeeper}
