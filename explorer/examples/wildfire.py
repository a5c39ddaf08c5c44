"""A co-operative game on a map, of the kind of Matt Leacock's Pandemic. The rules are ours."""

from typing import Any

from explorer import Game, Move, Sight, State, decision, option, rule
from explorer.components import Deck, GraphBoard, Turns

ROADS = """Camp-Ford, Camp-Mill, Camp-Pines, Ford-Marsh, Ford-Mill, Mill-Ridge, Pines-Ridge,
    Pines-Cliff, Cliff-Tower, Ridge-Tower"""
SMALL = "Camp-Ford, Camp-Mill, Mill-Ridge"


class Wildfire(Game[Any]):
    """Keep the valley from burning until the rain comes. You all win, or you all lose."""

    how_to_win = "Last {rounds} rounds with fewer than {limit:# blaze}."
    tags = ("co-operative",)
    presets = {"tiny": {"small": True, "rounds": 2}}

    players = option(2, "How many play.", 2, 4)
    rounds = option(5, "Rounds until the rain.", 1, 20)
    sparks = option(2, "Cards turned up after each turn.", 1, 4)
    limit = option(3, "Blazes that lose the game.", 1, 9)
    small = option(False, "Play on four places.")
    wind, turns = Deck(hand=None), Turns(rounds)

    @property
    def sides(self) -> list[range]:
        return [range(self.players)]

    def setup(self) -> State:
        valley = GraphBoard(SMALL if self.small else ROADS, empty=0)  # each place's flames
        s = State(valley=valley, crew=["Camp"] * self.players, blazes=0)
        self.wind.add(s, list(valley))
        self.wind.turn_up(s, self.burn, count=3)
        self.turns.start(s, self.turn, after_turn=self.spread, then=self.ending)
        return s

    def turn(self, s: Any, seat: int) -> None:
        s.ask(seat, self.action)
        s.ask(seat, self.action)

    @decision("take an action")
    def action(self, s: Any, seat: int) -> list[Move]:
        """A turn is two actions: walk along a road, put out the flames where you are, or pass."""
        moves = [Move("walk", place) for place in s.valley.neighbours(s.crew[seat])]
        return [*moves, Move("douse", s.crew[seat]) if s.valley[s.crew[seat]] else Move("pass")]

    def walk(self, s: Any, seat: int, place: str) -> None:
        s.crew[seat] = place
        s.say("action", "{seat} walks to the {place}.", seat=seat, place=place)

    def douse(self, s: Any, seat: int, place: str) -> None:
        s.valley[place] = 0
        s.say("action", "{seat} puts out the {place}.", seat=seat, place=place)

    def spread(self, s: Any, seat: int) -> None:
        self.wind.turn_up(s, self.burn, count=self.sparks)

    @rule
    def burn(self, s: Any, turned: Sight) -> None:
        """Three cards are turned up at the start, and {sparks} after each turn. Each adds a flame
        to its place. A place that has two already blazes instead: each neighbour with fewer than
        two gets a flame."""
        for place in (card.face for card in turned.cards):
            blazes = s.valley[place] == 2
            s.blazes += blazes
            s.say("burn", "The {at} blazes." if blazes else "A flame at the {at}.", at=place)
            for near in s.valley.neighbours(place) if blazes else [place]:
                s.valley[near] = min(2, s.valley[near] + 1)
        if s.blazes >= self.limit:
            s.end("ending", say="The valley is lost.")

    @rule
    def ending(self, s: Any) -> None:
        """Everyone loses at {limit:# blaze}, or wins when the rain comes after round {rounds}."""
        s.end("ending", range(self.players), say="The rain comes, and the valley is saved.")
