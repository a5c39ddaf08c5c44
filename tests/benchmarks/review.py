"""Whether a review finds blunders and spares best moves: `python -m tests.benchmarks.review`.

Name `solved`, `large` or `time` to run one part, and then some games or seeds. The review's own
solver is switched off in the first two, so that it is the games played on that are measured.
"""

import sys
from random import Random
from statistics import fmean
from time import perf_counter, process_time

import explorer
from explorer.analysis.statistics.estimates import rate
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.analysis.what_if.tryouts import Tryouts, spread_of, worth
from explorer.coach.reviewing.judging import Judge, finished
from explorer.coach.reviewing.reviewer import Reviewer
from explorer.coach.reviewing.solver import solution_for
from explorer.engine.play.aims import aim_of
from tests.benchmarks.practice import small_games
from tests.design import genres

BLUNDER = 0.4  # in spreads of a game's result: 20 points of the chance of winning
SOLVED = {
    "pig": lambda: explorer.load("pig", goal=20),
    "kuhn": lambda: explorer.load("kuhn"),
    "tic-tac-toe": lambda: explorer.load("tic-tac-toe"),
    "golf": genres.Golf,
    "flood": genres.Flood,
    "sowing": small_games.Sowing,
}
LARGE = {
    "boss-for-two": lambda: explorer.load("boss", players=2),
    "boss": lambda: explorer.load("boss"),
    "banquet": small_games.Banquet,
    "refusals": small_games.Refusals,
    "trumps": small_games.Trumps,
}
BEST, PLANTED, MOST_GAMES, GAMES_OF_LARGE = 50, 25, 300, 24


def bot_game(game, seed, slips=0.0):
    t, rng = game.start(seed), Random(seed)
    while t.actor is not None:
        t.play(rng.choice(t.legal()) if rng.random() < slips else explorer.bot_move(t, usual(game)))
    return t


def usual(game):
    return next(iter(game.bots()), "random")


def choices(t):
    positions = (node.position for node in t.line()[:-1])
    return [explorer.View(at, at.actor) for at in positions if len(at.legal()) > 1]


def blames(judge, view, move):
    return finished(judge.verdict(view, move))


def against_the_solver(game):
    """Whether each best move was blamed, and each blunder. Each game gives one of each at most."""
    best, planted, spread = [], [], spread_of(aim_of(game))
    for seed in range(MOST_GAMES):
        rng, views = Random(seed), choices(bot_game(game, seed, slips=0.2))
        solution, judge = solution_for(views), Judge(game, usual(game), seed)
        known = [(view, exact) for view in views if solution and (exact := solution.at(view))]
        if known and len(best) < BEST:
            view, exact = rng.choice(known)
            best.append(bool(blames(judge, view, rng.choice(exact.best))))
        blunders = [
            (view, move)
            for view, exact in known
            for move, value in exact.moves.items()
            if max(exact.moves.values()) - value >= BLUNDER * spread
        ]
        if blunders and len(planted) < PLANTED:
            planted.append(bool(blames(judge, *rng.choice(blunders))))
        if len(best) == BEST and len(planted) == PLANTED:
            break
    return best, planted


def against_many_games(game):
    """The same where nothing is exact. Other games, with another seed, stand in for the truth.

    The worst and the best of six moves are found in 16 worlds, and must differ in 200 more.
    """
    best, planted, aim = [], [], aim_of(game)
    for seed in range(GAMES_OF_LARGE):
        rng = Random(seed)
        view, judge = rng.choice(choices(bot_game(game, seed))), Judge(game, usual(game), seed)
        tryouts = Tryouts(view, Rollouts(game, judge.players, 10**6 + seed))

        def value(move, worlds, tryouts=tryouts):
            return fmean(worth(aim, finished(tryouts.end(move, n))) for n in worlds) / spread_of(
                aim
            )

        some = rng.sample(view.legal(), min(5, len(view.legal())))
        first = {move: value(move, range(16)) for move in (judge.liked(view)[0], *some)}
        bad, good = min(first, key=first.get), max(first, key=first.get)
        gaps = (
            value(good, worlds) - value(bad, worlds)
            for worlds in (range(16), range(30, 70), range(70, 270))
        )
        if not all(gap >= bar * BLUNDER for gap, bar in zip(gaps, (1, 0.7, 1), strict=True)):
            continue
        planted.append(bool(blames(judge, view, bad)))
        # A move that was not among the six may be better still, so a verdict is checked.
        verdict = blames(judge, view, good)
        best.append(
            bool(verdict) and value(verdict.better, range(70, 270)) <= value(good, range(70, 270))
        )
    return best, planted


def timed(seed, slips):
    """The whole review of Red's game of The Boss, in one process."""
    t, start, first = bot_game(explorer.load("boss"), seed, slips), process_time(), []
    reviewer, began = Reviewer(t, 0), perf_counter()
    reviewer.watchers.append(lambda: reviewer.mistakes and first.append(process_time() - start))
    reviewer.solve()
    reviewer.sample("sensible", jobs=1)
    soon = f"the first after {first[0]:.1f} s" if first else "so none came first"
    took = f"{process_time() - start:.0f} s of CPU ({perf_counter() - began:.0f} s by the clock)"
    print(f"Seed {seed}, {slips:.0%} random moves: {took}. {reviewer.summary[:-1]}, {soon}.")
    return reviewer


def share(found):
    return f"{sum(found)} of {len(found)}, {rate(found):.1%}" if found else "none tried"


def main(part=None, *names):
    for title, games, measure in (
        ("solved", SOLVED, against_the_solver),
        ("large", LARGE, against_many_games),
    ):
        if part in (None, title):
            spared, found = [], []
            for name in names or games:
                best, planted = measure(games[name]())
                spared, found = spared + best, found + planted
                print(
                    f"{name:12} blunders found: {share(planted)}; best moves blamed: {share(best)}",
                    flush=True,
                )
            print(f"{'all':12} blunders found: {share(found)}; best moves blamed: {share(spared)}")
    if part in (None, "time"):
        for seed in names or (1, 2, 3):
            timed(int(seed), 0.15)


if __name__ == "__main__":
    main(*sys.argv[1:])
