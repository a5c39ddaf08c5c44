"""A simulation and a timeline both run the rules as Python would."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

import pytest
from scipy.stats import chisquare

import explorer
from explorer import Card, Game, Move, State, decision, forbids, rule
from explorer.analysis.simulation.playing import TRACE_POINTS, Lineup, play
from explorer.examples.liars_dice import LiarsDice
from explorer.examples.sealed_bids import SealedBids

GAMES = [
    *(explorer.load(name, turn_limit=250) for name in explorer.catalogue()),
    LiarsDice(),
    SealedBids(),
]


def reads_its_view(view, rng):
    return rng.choice(view.legal())


def on_a_timeline(game, seed, bot="random"):
    timeline = game.start(seed)
    curve = [tuple(timeline.scores)]
    while timeline.actor is not None:
        timeline.play(explorer.bot_move(timeline, bot))
        curve.append(tuple(timeline.scores))
    return timeline, curve


@pytest.mark.parametrize("bot", ["random", reads_its_view])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_simulated_game_is_that_of_a_timeline(game, bot):
    simulated = play(Lineup.of(game, bot), 2, traced=True)
    timeline, curve = on_a_timeline(game, 2, bot)
    assert (simulated.moves, simulated.outcome) == (timeline.history, timeline.outcome)
    assert simulated.rounds == timeline.node.position.round()
    places = (i * (len(curve) - 1) / (TRACE_POINTS - 1) for i in range(TRACE_POINTS))
    assert simulated.trace == [curve[round(place)] for place in places]


class Archery(Game):
    """Red has two turns in which to hit the target."""

    def setup(self):
        s = State(shots=0, hits=0)
        for _ in range(2):
            s.ask(0, self.turn)
            s.then(self.tally)
        s.then(self.finish)
        return s

    @decision("shoot or rest")
    def turn(self, s, seat):
        """Red shoots or rests. A shot hits on a 4 or more."""
        return [Move("shoot"), Move("rest")]

    def rest(self, s, seat):
        s.say("turn", "{seat} rests.", seat=seat)

    def shoot(self, s, seat):
        s.roll(self.land)

    def land(self, s, die):
        s.shots, s.hits = s.shots + 1, s.hits + (die >= 4)

    @rule
    def tally(self, s):
        """After each turn, the share of hits is called out."""
        s.say("tally", "Red has hit with {share:.0%} of the shots.", share=s.hits / s.shots)

    @rule
    def finish(self, s):
        """Red wins with a hit, and otherwise Blue does."""
        s.end("finish", [0 if s.hits else 1], say="{seat} wins.")


class Market(Game):
    """Red buys goods, and needs two kinds in the ledger."""

    def setup(self):
        s = State(stock=defaultdict(int))
        s.ask(0, self.turn)
        s.then(self.audit)
        return s

    @decision("buy")
    def turn(self, s, seat):
        """Red buys wool or salt."""
        return [Move("buy", "wool"), Move("buy", "salt")]

    def buy(self, s, seat, goods):
        s.stock[goods] += 1
        s.say("turn", "{seat} buys {x}, and has {n} gold.", seat=seat, x=goods, n=s.stock["gold"])

    @rule
    def audit(self, s):
        """Red wins if the ledger lists two kinds of goods, and otherwise Blue does."""
        s.end("audit", [0 if len(s.stock) == 2 else 1], say="{seat} wins.")


def test_an_error_in_the_narration_stops_a_simulation_just_before_it():
    with pytest.raises(explorer.SimulationError, match="ZeroDivisionError") as caught:
        explorer.simulate(Archery, games=50, jobs=1)
    with pytest.raises(ZeroDivisionError):
        caught.value.timeline().play("rest")


def test_what_the_narration_reads_is_read_in_a_simulation_too():
    assert explorer.simulate(Market, games=20, jobs=1).win_rate(0).value == 1


@dataclass
class Hero:
    wounds: int = 0

    def bleed(self, s):
        self.wounds += 1


class Duel(Game):
    """Each way of holding on to a hero across a decision deals it one wound."""

    def setup(self):
        s = State(heroes=[Hero(), Hero()], bag={"miss": 1, "hit": 0})
        s.champion = s.heroes[0]
        s.table.add("pile", [Card("A"), Card("B")])
        s.table.add("spent")
        queue = [1]
        s.ask(0, self.turn)
        s.then(self.strike, s.heroes[0])
        s.then(s.heroes[0].bleed)
        s.then(self.count, s.table["spent"], queue)
        s.then(self.count, (), queue)
        s.chance("bag", s.bag, self.drawn, [s.champion])
        s.then(self.finish)
        return s

    @decision("attack")
    def turn(self, s, seat):
        """Red attacks."""
        return [Move("attack", "high"), Move("attack", "low")]

    def attack(self, s, seat, where):
        s.champion.wounds += 1
        s.table.deal("pile", "spent")
        s.bag.update(miss=0, hit=1)

    def strike(self, s, hero):
        hero.wounds += 1

    def count(self, s, spent, queue):
        s.heroes[0].wounds += len(spent) + (queue.pop() if queue else 0)

    def drawn(self, s, heroes, outcome):
        heroes[0].wounds += outcome == "hit"

    def scores(self, s):
        return [hero.wounds for hero in s.heroes]

    @rule
    def finish(self, s):
        """Then the game ends."""
        s.end("finish")


def test_an_object_that_is_held_in_two_places_stays_one_object():
    timeline = Duel().start(1)
    for move in timeline.legal():  # the second finds the position as the first did
        timeline.play(move)
        assert timeline.scores == [6, 0]
        timeline.back()
        assert timeline.scores == [0, 0]
    assert explorer.simulate(Duel, games=5, jobs=1).score(0).value == 6
    assert explorer.check(Duel).ok


def test_check_finds_a_game_that_depends_on_not_being_copied():
    class Closes(Market):
        def setup(self):
            s = State(stock=defaultdict(int))
            s.ask(0, self.turn)
            s.then(lambda now: now.end("audit", [0 if s.stock else 1]))
            return s

    assert "Does a lambda hold on to s" in explorer.check(Closes)["play"].detail


class Lottery(Game[State]):
    """Five legal numbers among many, one of them offered three times."""

    numbers = 10

    def setup(self):
        s = State()
        s.ask(0, self.turn)
        return s

    @decision("choose")
    def turn(self, s, seat):
        """Choose a number."""
        return [Move("choose", n) for n in (0, 0, *range(self.numbers))]

    @forbids("choose")
    def low(self, s, seat, number):
        """It is under five."""
        return "Too high." if number >= 5 else None

    def choose(self, s, seat, number):
        s.end("turn")


@pytest.mark.parametrize("numbers", [5, 10, 60])
def test_the_random_bot_is_even_among_the_legal_moves(numbers):
    game = type("Wide", (Lottery,), {"numbers": numbers})()
    lineup, view, rng = Lineup.of(game, "random"), game.start(0).view(0), Random(1)
    for counts in (
        Counter(play(lineup, seed).moves[0] for seed in range(2000)),
        Counter(view.random_move(rng) for _ in range(2000)),
    ):
        assert sorted(counts) == [f"choose {n}" for n in range(5)]
        assert chisquare(list(counts.values())).pvalue > 0.001
