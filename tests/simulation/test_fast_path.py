"""The fast path and the narrated path play the same games."""

from collections import Counter
from functools import partial
from random import Random

import pytest
from scipy.stats import chisquare

import explorer
from explorer import Card, Game, Move, State, decision, forbids
from explorer.analysis.simulation.playing import TRACE_POINTS, Lineup, play, play_in_full
from explorer.engine.chance import stream
from explorer.engine.random_bot import lucks
from explorer.examples.liars_dice import LiarsDice
from explorer.examples.sealed_bids import SealedBids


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


VARIANTS = [
    *(
        explorer.load(n, preset, turn_limit=300)
        for n in explorer.catalogue()
        for preset in (None, *explorer.load(n).presets)
    ),
    LiarsDice(),
    SealedBids(),
]


@pytest.mark.parametrize("game", VARIANTS, ids=repr)
def test_the_fast_path_gets_there_without_falling_back(game):
    asks_who_saw = getattr(game.options, "open_armies_fight", False)
    start, moves = game.opening().hushed(bare=not asks_who_saw), []
    ending = start.rush(partial(stream, 7), lucks(7, bool), moves)
    assert (*ending, moves) == play_in_full(Lineup.of(game, "random"), 7)[:4]


def test_a_rule_that_asks_who_saw_a_card_still_gets_the_truth():
    class Peeping(Game[State]):
        def setup(self):
            s = State()
            s.table.add("deck", [Card("A"), Card("B")])
            s.ask(0, self.turn)
            return s

        @decision("choose")
        def turn(self, s, seat):
            """Show the top card to win, or don't."""
            return [Move("show"), Move("hide")]

        def show(self, s, seat):
            s.table.reveal("deck", at=0)
            self.hide(s, seat)

        def hide(self, s, seat):
            s.end("turn", [0] if s.table.seen("deck", explorer.SPECTATOR)[0].public else [])

    lineup = Lineup.of(Peeping(), "random")
    games = [play(lineup, seed) for seed in range(20)]
    assert {(*g.moves, *g.outcome.winners) for g in games} == {("show", 0), ("hide",)}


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
