"""Barges carry goods between six towns, and every sale lowers the price."""

from dataclasses import dataclass

from explorer import Game, Move, State, decision, option, rule
from explorer.components import GraphBoard, Turns

CANALS = "Lock-Farm, Lock-Pit, Lock-Port, Farm-Mill, Mill-Pit, Pit-Kiln, Kiln-Port"
MAKES = {"Farm": "hay", "Pit": "coal", "Kiln": "tile"}
BUYER = {"hay": "Port", "coal": "Farm", "tile": "Mill"}
TOP_PRICE = {"hay": 6, "coal": 5, "tile": 7}


@dataclass
class Barge:
    town: str = "Lock"
    cargo: tuple = ()
    room: int = 2


class CanalTraders(Game):
    """Haul hay, coal and tiles, and be the richest after 24 rounds."""

    players = option(3, "How many barges there are.", 2, 4)
    turns = Turns(24)

    def setup(self):
        s = State(board=GraphBoard(CANALS), prices=dict(TOP_PRICE), scores=[3] * self.players)
        s.barges = [Barge() for _ in range(self.players)]
        self.turns.start(s, self.turn, after_round=self.market_day)
        return s

    @decision("sail, load or refit")
    def turn(self, s, seat):
        """Sail to a neighbouring town, load one crate, or refit your barge."""
        barge, coins = s.barges[seat], s.scores[seat]
        moves = [Move("sail", town) for town in s.board.neighbours(barge.town)]
        if barge.town in MAKES and len(barge.cargo) < barge.room and coins >= 1:
            moves.append(Move("load"))
        if barge.town == "Lock" and barge.room == 2 and coins >= 2:
            moves.append(Move("refit"))
        return moves

    @rule
    def sail(self, s, seat, town):
        """Hay sells on reaching Port, coal at Farm, tile at Mill. Each sale cuts the price by 1."""
        barge = s.barges[seat]
        barge.town = town
        s.say("sail", "{seat} sails to {town}.", seat=seat, town=town)
        for good in barge.cargo:
            if BUYER[good] == town:
                s.scores[seat] += s.prices[good]
                s.say(
                    "sail", "{seat} sells {good} for {n}.", seat=seat, good=good, n=s.prices[good]
                )
                s.prices[good] = max(1, s.prices[good] - 1)
        barge.cargo = tuple(good for good in barge.cargo if BUYER[good] != town)

    @rule
    def load(self, s, seat):
        """Pay a coin for hay at Farm, coal at Pit or tile at Kiln. A barge holds two crates."""
        barge = s.barges[seat]
        barge.cargo += (MAKES[barge.town],)
        s.scores[seat] -= 1
        s.say("load", "{seat} loads {good}.", seat=seat, good=barge.cargo[-1])

    @rule
    def refit(self, s, seat):
        """Once, at Lock, pay two coins to make room for four crates."""
        s.barges[seat].room = 4
        s.scores[seat] -= 2
        s.say("refit", "{seat} refits.", seat=seat)

    def market_day(self, s):
        s.chance("demand", dict.fromkeys(BUYER, 1), self.demand)

    @rule
    def demand(self, s, good):
        """After each round a random good rises by 1, but not above its starting price."""
        s.prices[good] = min(TOP_PRICE[good], s.prices[good] + 1)
        s.say("demand", "The price of {good} is {n}.", good=good, n=s.prices[good])

    def bots(self):
        return {"haul": haul}


def haul(view, rng):
    """Load whenever you can, then sail for the nearest buyer, or for more goods if empty."""
    s, moves = view.state, view.legal()
    if any(move.kind == "load" for move in moves):
        return "load"
    goals = [BUYER[good] for good in s.barges[view.seat_to_move].cargo] or list(MAKES)
    sails = [move for move in moves if move.kind == "sail"]
    rng.shuffle(sails)
    return min(sails, key=lambda move: min(s.board.distance(move.parts[0], g) for g in goals))
