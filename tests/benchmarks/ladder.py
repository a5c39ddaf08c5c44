"""Each game's ladder: one side plays a challenger, and every other side the bot a rung below.

    python -m tests.benchmarks.ladder [GAME-ID ...] [--scale N] [--jobs N]

The challenger takes each side in turn. `--scale` multiplies every number of games.
"""

import argparse
import sys
import time

from joblib import Parallel, delayed

import explorer
from explorer.analysis.statistics.estimates import mean, rate
from explorer.bots.asking import choice_of
from explorer.bots.lookup import find_bot
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.streams import stream

SEED = 1
# Options, then (challenger, the others, games). Long games are shortened.
LADDERS = {
    "tic-tac-toe": ({}, [("search:30", "random", 100), ("search:120", "search:30", 30)]),
    "kuhn": (
        {},
        [
            ("equilibrium", "random", 1000),
            ("search:20", "random", 300),
            ("search:20", "equilibrium", 300),
        ],
    ),
    "pig": (
        {"goal": 50},
        [
            ("hold-at-20", "random", 200),
            ("search:20", "random", 40),
            ("search:20", "hold-at-20", 20),
        ],
    ),
    "boss": (
        {"players": 2},
        [("sensible", "random", 20), ("search:20", "random", 16), ("search:20", "sensible", 8)],
    ),
    "soul-tokens": (
        {},
        [("sensible", "random", 40), ("search:20", "random", 12), ("search:20", "sensible", 4)],
    ),
    "spades": (
        {"hands": 1},
        [("sensible", "random", 40), ("search:20", "random", 12), ("search:20", "sensible", 12)],
    ),
    "sail-boat": ({}, [("stay-at-home", "random", 40), ("search:20", "random", 12)]),
}


def duel(game, challenger, others, number):
    """Game `number`: the challenger's share of the win, its score, and whether it finished."""
    side = game.sides[number % len(game.sides)]
    bots = [find_bot(game, challenger if seat in side else others) for seat in range(game.players)]
    position, seed = game.opening(), SEED * 1_000_000 + number
    while position.actor is not None:
        if position.actor is explorer.CHANCE:
            position.apply(position.draw(stream(seed, *position.chance_stream())))
        else:
            position.apply(position.judge(choice_of(bots[position.actor], position, seed))[0])
    share = aim_of(game).shares(position.outcome, split_draws=True)[side[0]]
    return share, position.scores()[side[0]], position.outcome.finished


def rung(game, challenger, others, games, jobs=1):
    """The challenger's share of the wins and its mean score, and the unfinished games."""
    results = Parallel(jobs)(delayed(duel)(game, challenger, others, n) for n in range(games))
    shares, scores, finished = zip(*results, strict=True)
    return rate(shares), mean(scores), finished.count(False)


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help=f"of: {', '.join(LADDERS)}")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--rung", nargs=3, metavar=("CHALLENGER", "OTHERS", "GAMES"))
    asked = parser.parse_args(arguments)
    print("| Game | Challenger | Others | Games | Unfinished | Wins | Mean score | Verdict | s |")
    for name in asked.games or LADDERS:
        options, rungs = LADDERS.get(name, ({}, []))
        game = explorer.load(name, **options)
        for challenger, others, games in [asked.rung] if asked.rung else rungs:
            games, start = max(2, round(int(games) * asked.scale)), time.perf_counter()
            wins, score, unfinished = rung(game, challenger, others, games, asked.jobs)
            fair = aim_of(game).fair_share(0)
            verdict = "above" if wins.low > fair else "below" if wins.high < fair else "can't tell"
            print(
                f"| {name} | {challenger} | {others} | {games} | {unfinished} "
                f"| {wins.value:.0%} ({wins.low:.0%} to {wins.high:.0%}) "
                f"| {score.value:.2f} ± {score.high - score.value:.2f} | {verdict} "
                f"| {time.perf_counter() - start:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
