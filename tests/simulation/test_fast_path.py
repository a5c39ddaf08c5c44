"""The fast path and the narrated path play the same games."""

from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

import explorer
from explorer import Game, Move, State, decision, forbids
from explorer.analysis.simulation.playing import TRACE_POINTS, Lineup, play


def narrated(game, seed):
    timeline = game.start(seed)
    curve = [tuple(timeline.scores)]
    while timeline.actor is not None:
        timeline.play(explorer.bot_move(timeline))
        curve.append(tuple(timeline.scores))
    return timeline, curve


@pytest.mark.parametrize("turn_limit", [5, 21, 22, 250])  # luck comes 21 decisions at a time
@pytest.mark.parametrize("name", explorer.catalogue())
def test_both_paths_play_the_same_game(name, turn_limit):
    game = explorer.load(name, turn_limit=turn_limit)
    for seed in range(3):
        fast = play(Lineup.of(game, "random"), seed, traced=True)
        timeline, curve = narrated(game, seed)
        assert (fast.moves, fast.outcome) == (timeline.history, timeline.outcome)
        assert fast.rounds == timeline.node.position.round()
        places = (i * (len(curve) - 1) / (TRACE_POINTS - 1) for i in range(TRACE_POINTS))
        assert fast.trace == [curve[round(place)] for place in places]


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
